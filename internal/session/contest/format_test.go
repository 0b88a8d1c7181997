package contest

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
)

func TestTemplates(t *testing.T) {
	names := []string{"a", "k", "s"}
	values := []eval.Value{eval.Tuple(eval.Int(4), eval.Int(5)), eval.Int(3), eval.Str("ab")}
	module := eval.NewModule(t.Context(), eval.Config{})
	compile := func(field string) (eval.Value, error) { return module.Lambda("test", field, names, nil) }
	for text, want := range map[string]string{
		UsualTemplate(names, values): "2 3\n4 5\nab\n",
		`{k}\t{s}\n`:                 "3\tab\n",
		"{[a, a]}":                   "4 5\n4 5\n",
		"{{{len({k, 3})}}}":          "{1}\n",
	} {
		template, err := ParseTemplate(text, compile)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if got, err := template.Fill(module, values); got != want || err != nil {
			t.Errorf("%s gives %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"k", "{k", "{{k}}"} {
		if _, err := ParseTemplate(text, compile); err == nil {
			t.Errorf("%s passes as a template", text)
		}
	}
}

func TestWords(t *testing.T) {
	words, err := ParseWords("Bob, Alice")
	if err != nil {
		t.Fatal(err)
	}
	if outcome, known := words.Read("BOB"); outcome != game.Win || !known {
		t.Errorf("BOB is a %v, and known is %t", outcome, known)
	}
	if _, known := words.Read("First"); known {
		t.Error("a usual word is read beside those that were given")
	}
	if loss, draw := words.For(game.Loss), words.For(game.Draw); loss != "Alice" || draw != "" {
		t.Errorf("a loss is %q, and a draw %q", loss, draw)
	}
	for _, text := range []string{"A", "A,a", "A,,B", "A,B,C,D"} {
		if _, err := ParseWords(text); err == nil {
			t.Errorf("%s passes", text)
		}
	}
}

func TestACommandIsSplitWithoutAShell(t *testing.T) {
	program, err := NewProgram(`python3 "my solution.py" -x'a b'`, time.Second)
	if want := []string{"python3", "my solution.py", "-xa b"}; err != nil || !slices.Equal(program.Command, want) {
		t.Errorf("got %q, %v; want %q", program.Command, err, want)
	}
	if _, err := NewProgram("make && ./solution", time.Second); err == nil {
		t.Error("a shell's operator passes")
	}
}

// heapRow gives a position of the game in which multiples of 10 are lost.
func heapRow(n int) session.Row {
	row := session.Row{Point: []eval.Value{eval.Int(int64(n))}}
	row.Outcome = game.Win
	if n%10 == 0 {
		row.Outcome = game.Loss
	}
	return row
}

func TestASampleIsBalancedAndHasNoRepeats(t *testing.T) {
	var rows []session.Row
	for n := range 100 {
		rows = append(rows, heapRow(n))
	}
	pool := NewPool(20, rand.New(rand.NewPCG(1, 2)))
	pool.Add(rows[:50])
	if pool.IsBalanced() {
		t.Error("five lost positions are taken for half of twenty")
	}
	pool.Add(rows)
	distinct := map[int64]bool{}
	lost := 0
	for _, row := range pool.Sample() {
		distinct[row.Point[0].Int()] = true
		if row.Outcome == game.Loss {
			lost++
		}
	}
	if !pool.IsBalanced() || len(distinct) != 20 || lost != 10 {
		t.Errorf("got %d distinct positions, %d of them lost", len(distinct), lost)
	}
}
