package rules

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// slowReports expands a position three times, in a file whose evaluator has already run for long.
func slowReports(t *testing.T, body string, options Options, position eval.Value) (reports []string) {
	t.Helper()
	options.Slow = &SlowWatch{Tell: func(why *diag.Error) { reports = append(reports, why.Report()) }}
	options.Slow.spent.Store(int64(longEvaluation))
	f, err := Load(ctx, "f.py", []byte("def moves(n):\n"+body), options)
	if err != nil {
		t.Fatal(err)
	}
	start, _ := f.At(ctx, []eval.Value{eval.Int(1)})
	g, err := f.Game(ctx, []State{start}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	expander, _ := g.NewExpander(ctx)
	defer expander.Close()
	state, _ := f.At(ctx, []eval.Value{position})
	for range 3 {
		if err := expander.Expand(ctx, g.Encode(state), new(game.Expansion)); err != nil {
			t.Fatal(err)
		}
	}
	return reports
}

const breaksOutOfSet = "    for k in {n, n + 1}:\n        if k < 0:\n            break\n        n += 1\n    return []\n"

func TestALongRunInTheEvaluatorIsExplainedOnce(t *testing.T) {
	for name, c := range map[string]struct {
		body     string
		position eval.Value
		want     []string
	}{
		"refused": {breaksOutOfSet, eval.Int(5), []string{"f.py:2:5", "has a break", "fix: loop over sorted(...)"}},
		"given up": {
			"    m = n + 1\n    if (m << 100 * n) % 3 == 5:\n        yield 0\n",
			eval.Int(5), []string{"f.py:3:9", "positions such as 5", "over 126 bits", "fix: "},
		},
		"another type": {"    return []\n", eval.Str("a"), []string{"f.py:1", "the first ones were tuple[int]", "fix: "}},
	} {
		reports := slowReports(t, c.body, Options{}, c.position)
		if len(reports) != 1 {
			t.Fatalf("%s: got %q", name, reports)
		}
		for _, part := range c.want {
			if !strings.Contains(reports[0], part) {
				t.Errorf("%s: %q is not in\n%s", name, part, reports[0])
			}
		}
	}
}

func TestNothingIsSaidOfAnEvaluatorThatIsNotUsedOrWasAskedFor(t *testing.T) {
	if reports := slowReports(t, "    return range(n)\n", Options{}, eval.Int(5)); reports != nil {
		t.Errorf("native rules got %q", reports)
	}
	if reports := slowReports(t, breaksOutOfSet, Options{Evaluate: true}, eval.Int(5)); reports != nil {
		t.Errorf("with Evaluate, got %q", reports)
	}
}
