package shape

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// directRules gives values as rules may, with lists and sets, and with leaves that a DirectWriter must decline.
const directRules = objectRules + `
def unfrozen(pick, depth, hashable=False):
    items = lambda hashable: [unfrozen(pick, depth - 1, hashable) for _ in range(pick(4))]
    leaves = [0, 1, -1, 9, 0, 1, -1, 9, True, -2**63, 2**64, 0.5, "", "ab", "é", None, Color.RED, Color.GREEN]
    makers = [lambda: tuple(items(hashable)), lambda: frozenset(items(True)), lambda: Box(tuple(items(hashable)))]
    if not hashable:
        makers += [lambda: items(False), lambda: set(items(True)), lambda: draw(pick, depth)]
    if depth == 0 or pick(4) == 0:
        return leaves[pick(len(leaves))]
    return makers[pick(len(makers))]()
`

func TestDirectWriterAgreesWithTheCodec(t *testing.T) {
	program, err := eval.Compile("f.py", []byte(directRules))
	if err != nil {
		t.Fatal(err)
	}
	module, err := program.Run(t.Context(), eval.Config{Libraries: stdlib.Libraries()})
	if err != nil {
		t.Fatal(err)
	}
	chance := rand.New(rand.NewPCG(3, 3))
	pick := eval.Define("pick", "n", func(_ *eval.Thread, args []eval.Value) eval.Value {
		return eval.Int(chance.Int64N(args[0].Int()))
	})
	classes := FindClasses(module)
	unfrozen, _ := module.Global("unfrozen")
	written := 0
	check := func(thread *eval.Thread) {
		draw := func() eval.Value { return thread.Call(unfrozen, pick.Value(), eval.Int(1+chance.Int64N(2))) }
		given := eval.List(draw(), draw())
		frozen, bad := classes.Freeze(thread, given)
		other, otherBad := classes.Freeze(thread, eval.Tuple(draw(), draw()))
		if !otherBad.IsAbsent() {
			return
		}
		shapes := []*Shape{Of(other)}
		if bad.IsAbsent() {
			shapes = append(shapes, Of(frozen), Join(Of(frozen), Of(other)))
		}
		for _, s := range shapes {
			got, isWritten := NewDirectWriter(s, classes).Append(thread, []int64{7}, given)
			if !isWritten {
				continue
			}
			written++
			codec := &Codec{Shape: s}
			if !bad.IsAbsent() || !slices.Equal(got, codec.Append([]int64{7}, frozen)) || codec.HasIrregular() {
				t.Fatalf("%s as %v is written as %v", eval.Describe(given), s, got)
			}
		}
	}
	for range 8000 {
		if err := module.Try(check); err != nil {
			t.Fatal(err)
		}
	}
	if written < 800 {
		t.Errorf("only %d were written", written)
	}
}
