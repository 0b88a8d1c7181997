package ir

import (
	"math"
	"testing"
	"unsafe"

	"github.com/grundy-dev/grundy/internal/game"
)

// The program sums the numbers from the first word of memory down to 1, and puts the total in the second.
func TestLoopAndBlock(t *testing.T) {
	n, total := Operand{Reg: 1}, Operand{Reg: 2}
	exit, top := new(Code), new(Code)
	top.Instrs = []Instr{
		{Op: Jump, Test: Compare(Equal, n, Constant(0)), Label: exit},
		{Op: Add, To: total.Reg, A: total, B: n},
		{Op: Sub, To: n.Reg, A: n, B: Constant(1)},
		{Op: Jump, Label: top},
	}
	exit.Instrs = []Instr{{Op: Loop, Body: top}}
	program := &Program{Registers: 2, Code: &Code{Instrs: []Instr{
		{Op: Load, To: n.Reg},
		{Op: Block, Body: exit},
		{Op: Store, B: total, Offset: WordBytes},
	}}}

	memory := []int64{10, 0}
	program.Run(memory)
	if memory[1] != 55 {
		t.Errorf("the total is %d, want 55", memory[1])
	}
}

// Lowering puts conversions in the body of a jump, and those may give up.
func TestJumpOutOfTheBodyOfAJump(t *testing.T) {
	whole, block := new(Code), new(Code)
	returning := &Code{Instrs: []Instr{{Op: Jump, Label: whole}}}
	block.Instrs = []Instr{{Op: Jump, Body: returning, Label: block}}
	whole.Instrs = []Instr{{Op: Block, Body: block}, {Op: Store, B: Constant(1)}}

	memory := []int64{0}
	(&Program{Code: whole}).Run(memory)
	if memory[0] != 0 {
		t.Error("the program went on after it had returned")
	}
}

func TestOperationsAtTheirEdges(t *testing.T) {
	for name, c := range map[string]struct {
		op         Op
		a, b, want int64
	}{
		"a sum wraps":                     {Add, math.MaxInt64, 1, math.MinInt64},
		"a quotient is truncated":         {Quo, -7, 2, -3},
		"a remainder has the sign of a":   {Rem, -7, 2, -1},
		"a shift right keeps the sign":    {Shr, -8, 1, -4},
		"a shift counts modulo 64":        {Shl, 1, 65, 2},
		"a large float saturates":         {FromFloat, FloatWord(1e30), 0, math.MaxInt64},
		"a NaN becomes 0":                 {FromFloat, FloatWord(math.NaN()), 0, 0},
		"the two zeros of floats are one": {FloatEqual, math.MinInt64, 0, 1},
	} {
		if got := meanings[c.op](c.a, c.b); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestRelations(t *testing.T) {
	for is, want := range map[Relation]bool{Always: true, Equal: false, Less: true, Below: false} {
		test := Compare(is, Constant(-1), Constant(1))
		m := new(machine)
		if m.holds(test) != want || m.holds(test.Not()) == want {
			t.Errorf("relation %d of -1 and 1 should be %v, and its negation %v", is, want, !want)
		}
	}
}

func TestNodeLayoutIsThatOfGame(t *testing.T) {
	var n game.Node
	got := [...]uintptr{
		unsafe.Offsetof(n.End), unsafe.Offsetof(n.Width), unsafe.Offsetof(n.Final), unsafe.Offsetof(n.Points),
		unsafe.Sizeof(n),
	}
	want := [...]uintptr{NodeEnd, NodeWidth, NodeFinal, NodePoints, NodeBytes}
	if got != want {
		t.Errorf("game.Node has the offsets and size %v, but programs take them for %v", got, want)
	}
}
