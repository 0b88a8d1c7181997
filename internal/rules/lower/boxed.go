package lower

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/runs"
)

// A boxed program lists the moves of cells of a game.Box. It is called as any other program is, on one "position",
// whose words are the cells. The words of its one node are then:
//
//	| the count of cells listed | the steps taken | a word for each cell given | the moves |
//
// The last two parts are the Nodes and the Words of a game.Listing.
const (
	ListedAt = iota
	StepsAt
	ListingAt
)

const (
	// boxedFuel is the steps that a call may take. It is little, since a cell that play never reaches may use it all.
	boxedFuel = 1 << 24
	// A call starts no new cell once it has taken pauseSteps, or written pauseListBytes.
	pauseSteps     = 1 << 19
	pauseListBytes = 288 << 10
)

// boxing is what a pass over a boxed program needs.
type boxing struct {
	box           game.Box
	draft         runs.Draft
	cell          ir.Operand // that is being listed
	points, again *value     // of the move that is being written

	collections map[*syntax.FunctionDef]*collection // these last from pass to pass
}

// LowerBoxed makes a boxed program, and gives the width of its moves.
// It takes the shape from another program of the same rules, one that is not narrow.
func LowerBoxed(rules Rules, unboxed *Program, box game.Box) (program *Program, width int, err error) {
	g := newGuesses(rules.Module, unboxed.Shape)
	g.boolsAsInts = unboxed.boolsAsInts
	g.cautions = unboxed.cautions
	rules.boxing = &boxing{box: box, collections: map[*syntax.FunctionDef]*collection{}}
	program, err = settle(rules, g, false)
	if err != nil {
		return nil, 0, err
	}
	return program, rules.boxing.draft.Finish(), nil
}

// listCells lowers the work on the one position of a boxed program.
func (l *lowering) listCells(input, node ir.Operand) {
	l.set(l.fuel, ir.Constant(boxedFuel))
	header := l.copied(l.output)
	cellBytes := l.toBytes(l.load(input, 0))
	l.advance(bytesOf(ListingAt))
	l.addTo(l.output, cellBytes)
	firstMove := l.copied(l.output)
	doneBytes := l.copied(zero)

	l.plainLoop(func(exit *label) {
		l.set(l.heap, l.header(ir.HeapAt))
		l.boxing.cell = l.load(l.op(ir.Add, input, doneBytes), ir.WordBytes)
		final := l.listCell()
		moveBytes := l.op(ir.Sub, l.output, firstMove) // which is the count of words, shifted by game.NodeEndAt
		l.store(l.op(ir.Add, header, doneBytes), bytesOf(ListingAt), l.op(ir.Or, moveBytes, final))
		l.addTo(doneBytes, wordSize)
		l.jumpIf(ir.Compare(ir.Equal, doneBytes, cellBytes), exit)
		l.jumpIf(ir.Compare(ir.Less, l.fuel, ir.Constant(boxedFuel-pauseSteps)), exit)
		l.jumpIf(ir.Compare(ir.NotLess, moveBytes, ir.Constant(pauseListBytes)), exit)
	})

	l.store(header, bytesOf(ListedAt), l.toWords(doneBytes))
	l.store(header, bytesOf(StepsAt), l.op(ir.Sub, ir.Constant(boxedFuel), l.fuel))
	l.store(node, ir.NodeEnd, l.toWords(l.outputBytes()))
}

// listCell writes the moves of a cell, and gives its game.Final. To give up here only makes that game.Stuck.
func (l *lowering) listCell() (final ir.Operand) {
	final = l.copied(ir.Constant(int64(game.NotFinal)))
	start := l.copied(l.output)
	listed, stuck := new(ir.Code), &ir.Code{IsRare: true}
	l.boxing.draft = runs.Draft{
		Program: &l.program.Program,
		Moves:   map[*ir.Code]*runs.Move{},
		Output:  l.output,
		Fuel:    l.fuel,
		Stuck:   stuck,
	}
	gaveUp, values := l.gaveUp, l.values
	l.gaveUp = stuck
	l.emit(ir.Instr{Op: ir.Block, Body: listed})
	l.within(listed, func() {
		l.emit(ir.Instr{Op: ir.Block, Body: stuck})
		l.within(stuck, func() {
			l.judgeOrMove(l.readCell(), generalWidth, func(verdict *value) { l.listVerdict(final, verdict) })
			l.leaveIf(alwaysHolds, listed)
		})
		l.set(l.output, start)
		l.set(final, ir.Constant(int64(game.Stuck)))
	})
	l.gaveUp, l.values = gaveUp, values
	return final
}

// listVerdict puts what result returned in a register, and any points in the output.
func (l *lowering) listVerdict(final ir.Operand, verdict *value) {
	switch {
	case l.Traits.Scoring && verdict.isPlainInt():
		l.advance(l.writeWord(l.listedPoints(verdict).word, 0))
		l.set(final, ir.Constant(int64(game.FinalPoints)))
	case !l.Traits.Scoring && verdict.kind == outcomeKind:
		l.set(final, verdict.word)
	default:
		l.giveUp()
	}
}

func (l *lowering) listedPoints(points *value) *value {
	return l.limited(points, bounds{-game.MostListedPoints, game.MostListedPoints})
}

// listMove is writeMove for a boxed program.
func (s *scope) listMove(to, points, again *value) {
	if to.kind == sumKind {
		s.giveUp()
	}
	s.boxing.points = s.listedPoints(points)
	s.boxing.again = again
	s.writeCanonical(to)
}
