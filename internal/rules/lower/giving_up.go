package lower

import (
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// To tell a user why the evaluator has so much to do, a program can be made that says where it gives up.

// traceAt is where such a program leaves the number of that place, from 1. The driver has read this word by then.
const traceAt = ir.InputAt

// givingUpAt gives the code that notes the current node, on the way to giving up.
func (l *lowering) givingUpAt() *ir.Code {
	l.program.traced = append(l.program.traced, l.current)
	place := ir.Constant(int64(len(l.program.traced)))
	return &ir.Code{Instrs: []ir.Instr{{Op: ir.Store, A: zero, Offset: traceAt, B: place}}}
}

// FindGivingUp gives the place in the rules at which a program such as another gives up on a position.
func FindGivingUp(rules Rules, other *Program, position []int64) (place diag.Place, found bool) {
	g := guessesBeside(rules, other)
	g.traces = true
	program, err := settle(rules, g, false)
	if err != nil {
		return diag.Place{}, false
	}
	node := program.nodeOfGivingUp(position)
	if node == nil {
		return diag.Place{}, false
	}
	return rules.Module.Unwrap(rules.Moves).File().Place(node), true
}

// nodeOfGivingUp runs a program that traces, by the interpreter. It gives nil if that does not give up.
func (p *Program) nodeOfGivingUp(position []int64) syntax.Node {
	// The output has no check, so the interpreter panics where a position has very many moves.
	defer func() { _ = recover() }()
	const partWords = 1 << 18 // of the scratch space, and of the output
	memory := append(make([]int64, ir.DataAt/ir.WordBytes), p.Data...)
	header := func(at int) *int64 { return &memory[at/ir.WordBytes] }
	addPart := func(at int, words []int64) {
		*header(at) = bytesOf(len(memory))
		memory = append(memory, words...)
	}
	addPart(ir.NodesAt, make([]int64, ir.NodeBytes/ir.WordBytes))
	addPart(ir.InputAt, append([]int64{int64(len(position))}, position...))
	addPart(ir.HeapAt, make([]int64, partWords))
	addPart(ir.OutputAt, make([]int64, partWords))
	*header(ir.HeapEndAt) = *header(ir.OutputAt)
	*header(ir.CountAt) = 1
	p.Run(memory)
	if *header(ir.StatusAt) != ir.GaveUp {
		return nil
	}
	return p.traced[*header(traceAt)-1]
}
