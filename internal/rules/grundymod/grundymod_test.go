package grundymod

import (
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// evaluate gives the value of an expression that may use the module.
func evaluate(t *testing.T, expression string) (eval.Value, error) {
	t.Helper()
	source := "from grundy import Move, Sum, Outcome, WIN, LOSS, DRAW\nvalue = " + expression
	program, err := eval.Compile("test.py", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	module, err := program.Run(t.Context(), eval.Config{Libraries: Libraries()})
	if err != nil {
		return eval.Value{}, err
	}
	value, _ := module.Global("value")
	return value, nil
}

func TestWhatRulesSee(t *testing.T) {
	for _, c := range []struct{ expression, want string }{
		{"Move(3)", "Move(to=3, label=None, points=0, again=False)"},
		{"Move(3, 'a', again=True).label", "'a'"},
		{"Move(3) == Move(to=3), Move(3) == Move(4), Move(3) == 3", "(True, False, False)"},
		{"len({Move(3), Move(3)})", "1"},
		{"Sum(1, (2, 3)), Sum(4).parts", "(Sum(1, (2, 3)), (4,))"},
		{"WIN, LOSS.name, DRAW.value, Outcome.WIN is WIN", "(Outcome.WIN, 'LOSS', 'draw', True)"},
	} {
		got, err := evaluate(t, "repr(("+c.expression+"))")
		if err != nil {
			t.Errorf("%s: %v", c.expression, err)
		} else if got.Str() != c.want {
			t.Errorf("%s is %s; want %s", c.expression, got.Str(), c.want)
		}
	}
}

func TestAStarReplacesOnlyTheNamesOfRelease1(t *testing.T) {
	old := []string{"Move", "Sum", "Outcome", "WIN", "LOSS", "DRAW"}
	for name := range Library.Members() {
		for source, wantOwn := range map[string]bool{
			name + " = 1\nfrom grundy import *": !slices.Contains(old, name),
			"from grundy import *":              false,
		} {
			program, err := eval.Compile("test.py", []byte(source))
			if err != nil {
				t.Fatal(err)
			}
			module, err := program.Run(t.Context(), eval.Config{Libraries: Libraries()})
			if err != nil {
				t.Fatal(err)
			}
			if _, isBound := module.Global(name); !isBound || IsOwn(module, name) != wantOwn {
				t.Errorf("after %q, %s is bound: %v; it should be the file's own: %v", source, name, isBound, wantOwn)
			}
		}
	}
}

func TestMisuseRaises(t *testing.T) {
	for _, expression := range []string{"Move()", "Move(1).size", "Move(1) < Move(2)", "Sum(1).to", "WIN.to"} {
		if _, err := evaluate(t, expression); err == nil {
			t.Errorf("%s raises no error", expression)
		}
	}
}

func TestGoReadsAMove(t *testing.T) {
	value, err := evaluate(t, "Move(5, points=2)")
	if err != nil {
		t.Fatal(err)
	}
	want := Move{To: eval.Int(5), Label: eval.None, Points: eval.Int(2), Again: eval.False}
	if got := MoveClass.Of(value); got == nil || *got != want {
		t.Errorf("got %v; want %v", got, want)
	}
}
