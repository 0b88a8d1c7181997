package formula

import (
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// listProgram reads a counted input of lists, and prints an answer in which score stands for a term.
func listProgram(t *testing.T, answer string, score *Term) Program {
	cases, err := ReadAnswer(answer, Meanings{Names: map[string]*Term{"a": list, "score": score}})
	if err != nil {
		t.Fatal(err)
	}
	reads := []Read{{Name: "n"}, {}, {Name: "a", Sort: List, Length: Variable("n", Int, 0, true)}}
	return Program{Reads: reads, Counted: true, Cases: cases}
}

func TestAProgramTakesLongListsOfLargeNumbers(t *testing.T) {
	x := Element("x")
	aboveLeast := Sum.Of(Map.Of(list, Multiply.Of(Subtract.Of(x, Least.Of(list)), Number(1000)), x))
	program := listProgram(t, `"none" if score == 0 else (sum(a) - 3 * score) // 7 + sum(a) % 11`, aboveLeast)

	const length, largest = 100_000, 1_000_000_000_000_000_000
	input := fmt.Sprintf("2\n2 x\n5 5\n%d x\n1%s\n", length, strings.Repeat(fmt.Sprint(" ", int64(largest)), length-1))
	sum := new(big.Int).Mul(big.NewInt(largest), big.NewInt(length-1))
	sum.Add(sum, big.NewInt(1))
	want := new(big.Int).Sub(sum, big.NewInt(length))
	want.Sub(sum, want.Mul(want, big.NewInt(3*1000)))
	want.Div(want, big.NewInt(7))
	want.Add(want, new(big.Int).Mod(sum, big.NewInt(11)))

	for _, c := range toolchains {
		t.Run(string(c.language), func(t *testing.T) {
			if _, err := exec.LookPath(c.commands[0][0]); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			t.Parallel()
			source, caveats, err := program.Source(c.language)
			if err != nil || caveats != nil {
				t.Fatal(caveats, err)
			}
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, c.file), []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
			var output []byte
			for _, words := range c.commands {
				cmd := exec.Command(words[0], words[1:]...)
				cmd.Dir = dir
				cmd.Stdin = strings.NewReader(input)
				if output, err = cmd.CombinedOutput(); err != nil {
					t.Fatalf("%v: %v\n%.2000s\n%s", words, err, output, source)
				}
			}
			if string(output) != fmt.Sprintf("none\n%v\n", want) {
				t.Errorf("got %s; want none and %v, from\n%s", output, want, source)
			}
		})
	}
}

func TestAProgramSaysWhereItMayOverflowOrBeSlow(t *testing.T) {
	x := Element("x")
	for _, c := range []struct {
		language Language
		answer   string
		score    *Term
		caveat   string
	}{
		{CPP, "score * score", Sum.Of(list), "above 10^13"},
		{Go, "score * score", Sum.Of(list), ""},
		{Python, "score", Sum.Of(Map.Of(list, Count.Of(Holds.Of(list, Add.Of(x, x))), x)), "slow"},
	} {
		_, caveats, err := listProgram(t, c.answer, c.score).Source(c.language)
		said := strings.Join(caveats, " ")
		if err != nil || !strings.Contains(said, c.caveat) || c.caveat == "" && said != "" {
			t.Errorf("%s in %s: got %q, %v; want %q", c.answer, c.language, said, err, c.caveat)
		}
	}
}

// With 128 bits in C++, and with math/big in Go, every operation must still give what a Frame gives.
func TestWidenedSourceAgrees(t *testing.T) {
	rows, terms := evaluateEveryOp(t, 2, 40)
	for _, c := range toolchains[1:] {
		t.Run(string(c.language), func(t *testing.T) {
			if _, err := exec.LookPath(c.commands[0][0]); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			t.Parallel()
			source := strings.Replace(c.write(terms, rows), "using ll = long long", "using ll = __int128", 1)
			source = strings.Replace(source, "Items = vector<long long>", "Items = vector<__int128>", 1)
			source = strings.Replace(source, "gap << f(", "gap << (long long)f(", 1)
			if c.language == Go {
				source = c.write(widenedForGo(terms), rows)
			}
			lines := c.run(t, source)
			for i, e := range terms {
				if want := commaSeparated(e.values); lines[i] != want {
					t.Errorf("%s gives %s; want %s", e.term, lines[i], want)
				}
			}
		})
	}
}

func widenedForGo(terms []evaluated) (widened []evaluated) {
	for _, e := range terms {
		code, _, _ := answerCode{cases: []Case{{Value: e.term}}}.fitted(Go)
		e.term = code.cases[0].Value
		if e.term.Op.wide {
			e.term = (&Op{python: "7 $a.Int64()"}).Of(e.term)
		}
		// As one leaf, its wide parts are not given names of type int64.
		e.term = (&Op{Sort: e.term.Sort(), python: "7 (" + e.term.writtenIn(Go) + ")"}).Of()
		widened = append(widened, e)
	}
	return widened
}
