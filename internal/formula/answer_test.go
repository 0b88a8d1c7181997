package formula

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// contestAnswers are written as contestants would. The score is the first item of a list, less the second.
var contestAnswers = []string{
	`score % (10**9 + 7), (sum(a) + score) >> 1, score << 2, score & 5, score | 1, score ** 2, 100000 * 100000 - score`,
	`f"Case {len(a)}: {'First' if score > 0 else 'Second'} {abs(score)}{score == 0}"`,
	`["Tie", "Ann", "Ben"][(score > 0) - (score < 0)], ("no", "yes")[0 < score <= 2]`,
	`"by " + str(-score) + "!" if score not in (0, 2, -1) else (score, "exactly")`,
	`{"win": "A", "loss": "B", "draw": -1}[outcome], outcome in (WIN, DRAW), outcome`,
}

// Each program must print what CPython makes of its answer.
func TestAProgramPrintsWhatItsAnswerSays(t *testing.T) {
	score := Subtract.Of(At.Of(list, Number(0)), At.Of(list, Number(1)))
	meanings := Meanings{
		Names: map[string]*Term{"a": list, "score": score},
		Outcomes: map[string]*Term{
			"win": above.Of(score, Number(0)), "loss": below.Of(score, Number(0)), "draw": Equal.Of(score, Number(0)),
		},
	}
	const count, middle = 9, 4
	input := fmt.Sprintln(count)
	for first := range count {
		input += fmt.Sprintln(2, first, middle)
	}
	run := func(t *testing.T, dir string, commands ...[]string) (output []byte) {
		for _, words := range commands {
			mayBeMissing := !strings.Contains(words[0], "/") && os.Getenv("CI") == ""
			if _, err := exec.LookPath(words[0]); err != nil && mayBeMissing {
				t.Skip(err)
			}
			cmd := exec.Command(words[0], words[1:]...)
			cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
			var err error
			output, err = cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %v\n%s", words, err, output)
			}
		}
		return output
	}

	// The languages differ only in arithmetic and in joining text. So those that are slow to compile get one program.
	for _, c := range toolchains {
		t.Run(string(c.language), func(t *testing.T) {
			t.Parallel()
			answers := contestAnswers
			if c.language != Python {
				answers = []string{"(" + strings.Join(contestAnswers[:2], "), (") + ")"}
			}
			for _, answer := range answers {
				cases, err := ReadAnswer(answer, meanings)
				if err != nil {
					t.Fatal(err)
				}
				reads := []Read{{Name: "n"}, {Name: "a", Sort: List, Length: Variable("n", Int, 0, true)}}
				source, _, err := Program{Reads: reads, Counted: true, Cases: cases}.Source(c.language)
				if err != nil {
					t.Fatal(err)
				}
				dir := t.TempDir()
				if err := os.WriteFile(filepath.Join(dir, c.file), []byte(source), 0o600); err != nil {
					t.Fatal(err)
				}
				want := run(t, dir, []string{"python3", "-c", fmt.Sprintf(plainAnswers, count, middle, answer)})
				if got := run(t, dir, c.commands...); string(got) != string(want) {
					t.Errorf("%s prints\n%swant\n%s", answer, got, want)
				}
			}
		})
	}
}

const plainAnswers = `
def text(v): return " ".join(map(text, v)) if isinstance(v, tuple) else str(v)
WIN, LOSS, DRAW = "win", "loss", "draw"
for first in range(%d):
    a = [first, %d]
    score = a[0] - a[1]
    outcome = WIN if score > 0 else LOSS if score < 0 else DRAW
    print(text((%s)))
`

func TestAnAnswerWithNoFormulaIsRefused(t *testing.T) {
	meanings := Meanings{Names: map[string]*Term{"a": list, "score": Sum.Of(list)}}
	for _, answer := range []string{
		"score / 2", "2 ** score", "score + 10**30", "score + 1 // 0", `f"{score:5}"`, "str((score, 1))", `"a" * score`,
		"score in a", "outcome", "score + 2 ** -1", "()",
	} {
		if cases, err := ReadAnswer(answer, meanings); err == nil {
			t.Errorf("%s gives %v", answer, cases)
		}
	}
}
