package lower

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

const (
	// pauseBytes is the output after which a call returns, so that it is read while it is in the cache.
	pauseBytes = 64 << 10
	// fullFuel is the steps that one call may take, which is a fraction of a second.
	fullFuel = 1 << 27
	// pauseFuel is the fuel below which a call starts no new position, so that each has nearly all of it.
	pauseFuel = fullFuel - fullFuel/16
)

// The driver's own work has no syntax. These nodes stand for its parts, so that each has guesses of its own.
var resultCall, movesCall, movesLoop, moveWriting syntax.Pass

// These are the same for the function right of a partizan game.
var rightCall, rightLoop, rightWriting syntax.Pass

// driver lowers the whole program, which has this form:
//
//	block gaveUp {
//		block needsRoom {
//			block paused {
//				loop { expand a position; return if it was the last; go round again unless it is time to pause }
//			}
//			status = Paused; return
//		}
//		status = NeedsRoom; return
//	}
//	status = GaveUp; return
func (l *lowering) driver() {
	l.learnMix()
	l.output = l.header(ir.OutputAt)
	l.heapEnd = l.startScratch()
	l.heap = l.register()
	l.fuel = l.register()
	input := l.header(ir.InputAt)
	nodes := l.header(ir.NodesAt)
	l.set(l.fuel, ir.Constant(fullFuel))

	l.gaveUp = new(ir.Code)
	l.needsRoom = new(ir.Code)
	paused := new(ir.Code)
	l.exitBlock(l.gaveUp, ir.GaveUp, func() {
		l.exitBlock(l.needsRoom, ir.NeedsRoom, func() {
			l.exitBlock(paused, ir.Paused, func() { l.loopOverPositions(input, nodes, paused) })
		})
	})
}

// header loads a word of the memory's header.
func (l *lowering) header(at int64) ir.Operand { return l.load(zero, at) }

// exitBlock lowers a block after which the program returns with a status.
func (l *lowering) exitBlock(code *ir.Code, status int64, body func()) {
	l.emit(ir.Instr{Op: ir.Block, Body: code})
	l.within(code, body)
	l.store(zero, ir.StatusAt, ir.Constant(status))
	l.emit(ir.Instr{Op: ir.Jump, Label: l.program.Code})
}

// loopOverPositions lowers the main loop. The registers input and node hold addresses, which it moves on.
func (l *lowering) loopOverPositions(input, node ir.Operand, paused *ir.Code) {
	top := new(ir.Code)
	l.emit(ir.Instr{Op: ir.Loop, Body: top})
	l.within(top, func() {
		l.set(l.heap, l.header(ir.HeapAt))
		l.expand(input, node)

		left := l.op(ir.Sub, l.header(ir.CountAt), one)
		l.store(zero, ir.CountAt, left)
		l.leaveIf(isZero(left), l.program.Code)

		positionBytes := l.toBytes(l.load(input, 0))
		l.addTo(input, l.op(ir.Add, positionBytes, wordSize))
		l.addTo(node, ir.Constant(ir.NodeBytes))

		l.leaveIf(ir.Compare(ir.Less, l.fuel, ir.Constant(pauseFuel)), paused)
		l.leaveIf(ir.Compare(ir.Less, l.outputBytes(), ir.Constant(pauseBytes)), top)
	})
}

// outputBytes gives the size of the output so far.
func (l *lowering) outputBytes() ir.Operand { return l.op(ir.Sub, l.output, l.header(ir.OutputAt)) }

// expand lowers the work on one position: its verdict or its moves, and its game.Node.
func (l *lowering) expand(input, node ir.Operand) {
	if l.boxing != nil {
		l.listCells(input, node)
		return
	}
	width := l.nodeWidth()
	position := l.readPosition(input)
	l.store(node, ir.NodeFinal, ir.Constant(int64(game.NotFinal)))
	l.store(node, ir.NodePoints, zero)
	l.judgeOrMove(position, width, func(verdict *value) { l.storeVerdict(node, verdict) })
	l.store(node, ir.NodeEnd, l.toWords(l.outputBytes()))
	l.store(node, ir.NodeWidth, ir.Constant(width))
}

// judgeOrMove lowers the calls of the rules on a position. It hands any verdict to judge, or else writes the moves.
func (l *lowering) judgeOrMove(position *value, width int64, judge func(verdict *value)) {
	s := &scope{lowering: l}
	// argumentsAt gives the arguments for a call, which has its own copy of whatever can be changed.
	argumentsAt := func(call syntax.Node) arguments {
		dressed := s.at(call).step(operandStep).dress(position, l.program.Shape)
		return starred(s.at(call).step(gatherStep).asGiven(dressed, l.Form))
	}
	l.block(func(end *label) {
		if !l.Result.IsAbsent() {
			s.at(&resultCall).callThen(lift(l.Result), argumentsAt(&resultCall), func(verdict *value) {
				l.unlessNone(verdict, func(verdict *value) {
					l.eachAlternative(verdict, judge)
					l.jump(end)
				})
			})
		}
		writeMoves := func(function eval.Value, call, loop, writing syntax.Node) {
			s.at(call).callThen(lift(function), argumentsAt(call), func(moves *value) {
				l.unlessNone(moves, func(moves *value) {
					s.at(loop).each(moves, func(move *value) { s.at(writing).writeMove(move, width) })
				})
			})
		}
		writeMoves(l.Moves, &movesCall, &movesLoop, &moveWriting)
		if !l.Right.IsAbsent() {
			l.sideFlag = game.FlagRight
			writeMoves(l.Right, &rightCall, &rightLoop, &rightWriting)
		}
	})
}

// generalWidth is the Width of a game.Node whose moves each have a header.
const generalWidth = 0

// nodeWidth gives the Width of each game.Node, which says how its moves are laid out.
func (l *lowering) nodeWidth() int64 {
	if l.guesses.generalMoves || !l.Right.IsAbsent() {
		return generalWidth
	}
	if l.keys.plan != nil {
		return int64(len(l.keys.plan.KeyBits()))
	}
	if width := l.program.Shape.Width(); width > 0 {
		return int64(width)
	}
	return game.Varied
}

// storeVerdict puts what result returned in a game.Node.
func (l *lowering) storeVerdict(node ir.Operand, verdict *value) {
	verdict = l.narrowed(verdict)
	switch {
	case l.Traits.Scoring && verdict.isPlainInt():
		l.store(node, ir.NodePoints, verdict.word)
		l.store(node, ir.NodeFinal, ir.Constant(int64(game.FinalPoints)))
	case !l.Traits.Scoring && verdict.kind == outcomeKind:
		l.store(node, ir.NodeFinal, verdict.word)
	default:
		l.giveUp()
	}
}
