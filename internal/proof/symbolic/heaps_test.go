package symbolic

import (
	"testing"

	"github.com/grundy-dev/grundy/internal/proof/arith"
)

var anyHeaps = Scope{Inputs: []Input{{Ints: natural.Ints, List: true, AnyLength: true}}}

// heapRules makes rules that run one line for each heap h[i] of a list h.
func heapRules(line string) string {
	return "def moves(h):\n for i in range(len(h)):\n  " + line
}

func TestAListOfAnyLengthIsTheGameOfOneHeap(t *testing.T) {
	start := begin(t, heapRules("if h[i] > 1: yield sorted(h[:i] + (h[i] - 2, 1) + h[i+1:])"), anyHeaps)
	if !start.OverHeaps || start.Size != 1 {
		t.Fatalf("OverHeaps is %v, and Size is %d", start.OverHeaps, start.Size)
	}
	heap := start.Free[0]
	g := start.Game(t.Context(), start.Free)
	if len(g.Moves) != 1 || len(g.Moves[0].Parts) != 2 {
		t.Fatalf("want one move, to two heaps; got %v", g.Moves)
	}
	move := g.Moves[0]
	checkEquivalent(t, "the move", move.Holds, arith.Less(arith.Number(1), heap))
	if !move.Parts[0].Cells[0].Same(heap.Shift(-2)) || !move.Parts[1].Cells[0].Same(arith.Number(1)) {
		t.Error("the move does not leave the heaps h[i] - 2 and 1")
	}
	if f := start.Read(t.Context(), "xor(v + 1 for v in h) == 0", start.Free, true); !f.Value.Same(heap.Shift(1)) {
		t.Error("each heap v should add v + 1 to the formula's nim-sum")
	}
}

func TestRefusesHeapsThatAreNotIndependent(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"yield h[:i] + (0,)", "changes more than one item"},
		{"yield h[:i] + (h[0],) + h[i+1:]", "a loop over itself"},
		{"yield h[:i] + ((sorted(h[:i] + (0,)) + list(h[i+1:]))[i],) + h[i+1:]", "this use of a list of any length"},
		{"yield h[:i] + (i,) + h[i+1:]", "this use of a list of any length"},
		{"if len(h) > 2: yield h[:i] + h[i+1:]", "this use of a list of any length"},
		{"for v in h: yield h[:i] + (v,) + h[i+1:]", "a loop over itself"},
		{"if h[i]: return [h[:i] + h[i+1:]]", "a break or a return"},
	} {
		t.Run(c.line, func(t *testing.T) {
			_, err := follow(t, loadSource(t, heapRules(c.line)), anyHeaps)
			checkRefusal(t, err, c.want)
		})
	}
}
