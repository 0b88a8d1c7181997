package amd64

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

// codeAlignment is that of functions.
const codeAlignment = 16

// mostRepeated is the most values in a loop's header that is written again at the loop's end, to save a jump.
const mostRepeated = 8

func frameWord(index int) operand { return rsp.plus(wordBytes * int64(index)) }

// callerWord gives one of the words through which the function gets its arguments, and gives its results.
func (f *function) callerWord(index int) operand { return frameWord(f.frameWords + 1 + index) }

func (f *function) makeRoomForCalls() {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.Call {
				callee := f.program.Functions[v.Aux]
				f.callWords = max(f.callWords, callee.Params, callee.Results)
				f.frameWords = f.callWords + bits.OnesCount16(uint16(allocatable))
			}
		}
	}
}

func (f *function) writeBlocks() {
	f.arithmetic(sub, rsp.operand(), number(wordBytes*int64(f.frameWords)))
	if f.Func != f.program.Main {
		// A word must be left below the frame, for the return address of a call.
		f.arithmetic(compare, rsp.operand(), stackBottom)
		f.jump(ifNotAbove, f.trap)
	}
	f.blockLabels = f.newLabels(len(f.Blocks))
	f.findMoves()
	written := f.layOut()
	for i, b := range written {
		var next *ssa.Block
		if i+1 < len(written) {
			next = written[i+1]
		}
		f.bind(f.blockLabels + label(b.Index))
		f.writeBlock(b, next)
	}
	for _, write := range f.outOfLine {
		write()
	}
}

// layOut gives the blocks that have code. The rare ones go last, so that the others need not jump over them.
func (f *function) layOut() []*ssa.Block {
	var usual, rare []*ssa.Block
	for _, b := range f.Blocks {
		switch {
		case f.isEmpty(b):
		case b.IsRare:
			rare = append(rare, b)
		default:
			usual = append(usual, b)
		}
	}
	return append(usual, rare...)
}

// isEmpty reports whether a block has no code, so that jumps can pass it by.
func (f *function) isEmpty(b *ssa.Block) bool {
	return b.Values[0].Op == ssa.Goto && len(f.moves[b.Index]) == 0 && b.Index > 0 && !b.IsHeader()
}

// destination gives the first block with code on the way through one.
func (f *function) destination(b *ssa.Block) *ssa.Block {
	for f.isEmpty(b) {
		b = b.Succs[0]
	}
	return b
}

// writeBlock is told which block comes next in the code, if any.
func (f *function) writeBlock(b, next *ssa.Block) {
	f.flags = flagsOf{}
	for i, v := range b.Values[:len(b.Values)-1] {
		if v.Op == ir.Call {
			f.call(v, f.taken[f.starts[b.Index]+pointsPerValue*int32(i)+1])
			continue
		}
		f.value(v)
	}
	switch end := b.End(); end.Op {
	case ssa.Goto:
		f.moveAtOnce(slices.Clone(f.moves[b.Index]))
		to := f.destination(b.Succs[0])
		if to.Index <= b.Index && len(to.Values) <= mostRepeated && len(to.Succs) == 2 {
			f.writeBlock(to, next)
			return
		}
		f.jumpTo(always, to, next)
	case ssa.Branch:
		f.branch(b, next)
	case ir.Exit:
		f.jump(always, f.endings+label(end.Aux))
	case ssa.Return:
		for i, result := range end.Args {
			f.move(f.callerWord(i), f.place(result))
		}
		f.arithmetic(add, rsp.operand(), number(wordBytes*int64(f.frameWords)))
		f.put(opReturn)
	}
}

// branch takes the likelier way by one jump, where neither comes next.
func (f *function) branch(b, next *ssa.Block) {
	when := f.test(b.End())
	first, second := f.destination(b.Succs[0]), f.destination(b.Succs[1])
	if first == next || second != next && b.Succs[1].Frequency > b.Succs[0].Frequency {
		first, second = second, first
		when = when.not()
	}
	f.jumpTo(when, first, nil)
	f.jumpTo(always, second, next)
}

func (f *function) jumpTo(when condition, to, next *ssa.Block) {
	if to != next {
		f.jump(when, f.blockLabels+label(to.Index))
	}
}

// call saves the registers that are needed afterwards, since the callee may use any.
func (f *function) call(v *ssa.Value, needed registerSet) {
	for i, arg := range v.Args {
		f.move(frameWord(i), f.place(arg))
	}
	var saved []register
	for ; needed != 0; needed &= needed - 1 {
		saved = append(saved, register(bits.TrailingZeros16(uint16(needed))))
	}
	for i, r := range saved {
		f.move(frameWord(f.callWords+i), r.operand())
	}
	f.put(opCall)
	f.refer(f.entries + label(v.Aux))
	for i, r := range saved {
		f.load(r, frameWord(f.callWords+i))
	}
}

type move struct{ to, from operand }

func (f *function) findMoves() {
	f.moves = make([][]move, len(f.Blocks))
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			to := f.place(phi)
			for i, arg := range phi.Args {
				if from := f.place(arg); from != to {
					pred := b.Preds[i].Index
					f.moves[pred] = append(f.moves[pred], move{to, from})
				}
			}
		}
	}
}

// moveAtOnce makes moves as if all were read before any was written.
func (f *function) moveAtOnce(moves []move) {
	// A cycle is broken by putting one word aside in xmm1, since a move may need the scratch register.
	putAside := operand{}
	isFree := func(m move) bool {
		return !slices.ContainsFunc(moves, func(other move) bool { return other.from == m.to })
	}
	for len(moves) > 0 {
		i := slices.IndexFunc(moves, isFree)
		if i < 0 {
			i = 0
			f.instruction(opToXMM, xmm1, moves[0].to)
			for j := range moves {
				if moves[j].from == moves[0].to {
					moves[j].from = putAside
				}
			}
		}
		if moves[i].from == putAside {
			f.instruction(opFromXMM, xmm1, moves[i].to)
		} else {
			f.move(moves[i].to, moves[i].from)
		}
		moves = slices.Delete(moves, i, i+1)
	}
}
