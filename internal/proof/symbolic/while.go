package symbolic

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A while loop runs for an unknown turn, as loops.go says, if it has a counter: a variable that each whole turn changes
// in the same way. Its value at the beginning of any turn can then be written down. Any other loop is unrolled.

// counter is a statement "name op= amount", or "name = name op amount", whose amount is a literal or a name.
type counter struct {
	name   string
	op     syntax.Operator
	amount syntax.Expr
	isLast bool // in the loop's body
}

// whileLoop takes "while test: body" as an endless loop whose turns begin with "if not test: break".
func (m *machine) whileLoop(s *syntax.While) {
	if len(s.OrElse) > 0 {
		m.refuse("an else in this loop")
	}
	breakUnlessTest := &syntax.If{Span: s.Span, Test: s.Test, OrElse: []syntax.Stmt{&syntax.Break{}}}
	l := m.newLoop(append([]syntax.Stmt{breakUnlessTest}, s.Body...))
	if c, found := findCounter(s); !found || !l.runWithCounter(s, c) {
		l.unroll(s)
	}
	l.finish()
}

// runWithCounter reports false, and has done nothing, if it cannot write down the values of the counter.
func (l *loop) runWithCounter(s *syntax.While, c counter) bool {
	m := l.m
	first, isNumber := m.read(c.name).(arith.Term)
	amount, movesByNumber := m.expr(c.amount).(arith.Term)
	if !isNumber || !movesByNumber {
		return false
	}
	start, hasConstantStart := first.Constant()
	n, hasConstantAmount := amount.Constant()
	if c.op == syntax.LShift && hasConstantAmount && n >= 0 && n < shiftLimit {
		c.op, n = syntax.Mult, 1<<n
	}
	adds := c.op == syntax.Add || c.op == syntax.Sub
	multipliesByBase := c.op == syntax.Mult && hasConstantAmount && n >= 2 && n <= automaton.MostRadix
	track := arith.Fresh()
	turn := arith.Variable(track)
	switch {
	case !(adds && c.isLast) && m.seemsShort(s):
		return false
	case adds && hasConstantAmount: // the track counts the turns
		l.runTurns(loopStep(track, arith.True), c.name, first.Plus(turn.Times(signOf(c.op)*n)))
	case multipliesByBase && hasConstantStart: // it holds the power
		l.runTurns(loopStep(track, isPower(turn, n)), c.name, turn.Times(start))
	case adds && m.reading != nil && !mayLeaveLoop(s.Body) && onlyReads(s.Test):
		m.runStrides(s, c, first, amount)
	default:
		return false
	}
	return true
}

// seemsShort reports whether a loop compares only constants at first. To unroll it can then follow more.
func (m *machine) seemsShort(s *syntax.While) bool {
	return is[*syntax.Compare](s.Test) && onlyReads(s.Test) && m.isKnown(m.expr(s.Test))
}

// runTurns runs an unknown turn, at whose beginning the counter has some value.
func (l *loop) runTurns(turns *path, name string, count arith.Term) {
	m := l.m
	m.enter(turns)
	l.takeTurn(func() { m.write(name, count) })
	m.path = l.before
	m.failIf(arith.Not(l.left())) // a loop that never ends counts as an error
}

// isPower says that a number is 1, base, base ** 2 or so on. In that base, its digits then add up to 1.
func isPower(t arith.Term, base int64) *arith.Cond {
	const moreThanOne = 2 // the automaton counts this far, and stays there
	isOne := func(sum int) bool { return sum == 1 }
	if base&(base-1) != 0 {
		return arith.Tally(automaton.System{Radix: int(base)}, t, false, moreThanOne, 1, isOne)
	}
	// Binary can read the powers of 4 or 8 too, and goes with more of what else the rules may do.
	zeros := int64(bits.TrailingZeros64(uint64(base)))
	fillsDigits := bitCount{of: t, isLength: true, plus: -1}.modulo(zeros)
	hasOneBit := arith.Tally(automaton.Binary, t, false, moreThanOne, 1, isOne)
	return arith.And(hasOneBit, arith.Equal(fillsDigits, arith.Number(0)))
}

// runStrides runs a loop whose counter moves by an unknown amount, as in Euclid's game.
//
// The track holds how far the counter has moved, and the test is read at every distance. Unless it holds up to some
// distance and fails from there on, that counts as an error. The turns are then just the distances at which it holds,
// and which are multiples of the amount.
func (m *machine) runStrides(s *syntax.While, c counter, first, amount arith.Term) {
	before, track := m.path, arith.Fresh()
	count := first.Plus(arith.Variable(track).Times(signOf(c.op)))
	m.enter(loopStep(track, arith.True))
	m.forget(assignedNames(s.Body...))
	m.write(c.name, count)

	goesOn := m.truth(m.expr(s.Test))
	m.refuseUnknownsOfTurns([]int{track})
	stops := arith.Not(goesOn)
	m.failIf(arith.Or(arith.Not(arith.Exists(stops, track)), arith.And(goesOn, arith.Earlier(stops, track))))

	m.under(goesOn, func() {
		nearZero := first.Minus(amount) // a winning move is most often made in one of the last turns down to 0
		m.path = m.path.and(m.isMultiple(arith.Variable(track), amount, nearZero))
		m.block(s.Body)
	})
	m.path = before
}

// onlyReads reports whether an expression is sure to change nothing, so that it may be run more often than Python does.
func onlyReads(e syntax.Expr) bool {
	mayChange := false
	syntax.Inspect(e, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.Call, *syntax.NamedExpr, *syntax.Yield, *syntax.YieldFrom:
			mayChange = true
		}
		return !mayChange
	})
	return !mayChange
}

// unroll takes the turns of a while loop one by one, until it has plainly been left at every position.
func (l *loop) unroll(s *syntax.While) {
	m := l.m
	for turns := 0; l.left() != arith.True; turns++ {
		if turns == mostCases {
			m.at = s
			m.refuse("a while loop, unless each turn moves its counter by the same amount or constant factor")
		}
		l.takeTurn(func() {})
		m.path = l.before
	}
}

// findCounter finds the last statement of a loop's body that is a counter. No continue may skip it, and nothing else in
// the loop may assign its name or its amount.
func findCounter(s *syntax.While) (c counter, found bool) {
	if hasStatement[*syntax.Continue](s.Body) {
		return c, false
	}
	for i, statement := range slices.Backward(s.Body) {
		c, isUpdate := asUpdate(statement)
		if !isUpdate {
			continue
		}
		others := slices.Concat(assignedNames(s.Test), assignedNames(s.Body[:i]...), assignedNames(s.Body[i+1:]...))
		literal, isLiteral := eval.Literal(c.amount)
		isSteady := isLiteral && literal.Kind() == eval.KindInt
		if name, isName := c.amount.(*syntax.Name); isName {
			isSteady = name.ID != c.name && !slices.Contains(others, name.ID)
		}
		if isSteady && !slices.Contains(others, c.name) {
			c.isLast = i == len(s.Body)-1
			return c, true
		}
	}
	return c, false
}

// asUpdate takes apart "name op= amount" or "name = name op amount".
func asUpdate(statement syntax.Stmt) (c counter, isUpdate bool) {
	switch s := statement.(type) {
	case *syntax.AugAssign:
		if target, isName := s.Target.(*syntax.Name); isName {
			return counter{name: target.ID, op: s.Op, amount: s.Value}, true
		}
	case *syntax.Assign:
		target, isName := s.Targets[0].(*syntax.Name)
		operation, isOperation := s.Value.(*syntax.BinOp)
		if !isName || !isOperation || len(s.Targets) > 1 {
			return c, false
		}
		if old, isName := operation.Left.(*syntax.Name); isName && old.ID == target.ID {
			return counter{name: target.ID, op: operation.Op, amount: operation.Right}, true
		}
	}
	return c, false
}
