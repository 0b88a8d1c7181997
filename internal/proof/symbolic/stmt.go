package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// block runs some statements. It leaves the machine on the path on which their end is reached.
func (m *machine) block(body []syntax.Stmt) {
	for _, statement := range body {
		if m.path.impossible() {
			return
		}
		m.at = statement
		m.stmt(statement)
	}
}

func (m *machine) stmt(statement syntax.Stmt) {
	switch s := statement.(type) {
	case *syntax.Pass:
	case *syntax.ExprStmt:
		m.expr(s.Value)
	case *syntax.Assign:
		v := m.expr(s.Value)
		if len(s.Targets) > 1 {
			m.refuseGenerator(v)
		}
		for _, target := range s.Targets {
			m.assign(target, v)
		}
	case *syntax.AnnAssign:
		if s.Value != nil {
			m.assign(s.Target, m.expr(s.Value))
		}
	case *syntax.AugAssign:
		m.augmentedAssign(s)
	case *syntax.FunctionDef:
		if len(s.DecoratorList) > 0 {
			m.refuse("a decorator within a function")
		}
		m.write(s.Name, m.newClosure(s, s.Args))
	case *syntax.Return:
		v := m.expr(s.Value)
		m.frame.returns = append(m.frame.returns, layer{path: m.path, value: v})
		m.endPath()
	case *syntax.Break:
		turn := m.frame.turn
		turn.breaks = arith.Or(turn.breaks, m.since(turn.began))
		m.endPath()
	case *syntax.Continue:
		m.endPath()
	case *syntax.Raise:
		m.failIf(arith.True)
		m.endPath()
	case *syntax.Assert:
		m.assert(s)
	case *syntax.Delete:
		m.deleteItems(s)
	case *syntax.If:
		m.ifStatement(s)
	case *syntax.For:
		m.forLoop(s)
	case *syntax.While:
		m.whileLoop(s)
	default:
		m.refuse("this kind of statement")
	}
}

// assert is a fault where it fails. In start, though, it says which inputs are positions, and so narrows the claim.
func (m *machine) assert(s *syntax.Assert) {
	if m.inStart && m.heap != nil {
		// Little can be asked of a list of any length, so the assert is left out.
		// More is then proved than is claimed: the claim is only of the lists that start accepts.
		m.refuseImpureExpression(s.Test)
		m.skippedAssert = true
		return
	}
	fails := arith.Not(m.truth(m.expr(s.Test)))
	if m.inStart {
		_, open := condition(m.path.beyond(nil))
		m.refuseUnknownsOfTurns(open)
		e := exclusion{fails: m.whenever(fails), faultsBefore: len(m.faults), isInLoop: open != nil}
		m.excluded = append(m.excluded, e)
		if m.reading != nil { // its faults are checked outside the scope too, since they may bear on what is in it
			m.path = m.path.and(arith.Not(fails))
		}
	} else {
		m.failIf(fails)
	}
}

// ifStatement runs both arms, and goes on wherever one of them reaches its end.
func (m *machine) ifStatement(s *syntax.If) {
	test := m.truth(m.expr(s.Test))
	thenEnds, thenAlwaysEnds := m.arm(test, s.Body)
	elseEnds, elseAlwaysEnds := m.arm(arith.Not(test), s.OrElse)
	if !thenAlwaysEnds || !elseAlwaysEnds {
		m.path = m.path.and(arith.Or(thenEnds, elseEnds))
	}
}

// arm runs some statements where a condition holds. It gives where their end is reached, and reports whether that is
// wherever they begin, as it is if they have no return, break, continue or raise.
func (m *machine) arm(holds *arith.Cond, body []syntax.Stmt) (ends *arith.Cond, alwaysEnds bool) {
	before := m.path
	began := before.and(holds)
	m.path = began
	m.block(body)
	ends = m.since(before)
	alwaysEnds = m.path == began
	m.path = before
	return ends, alwaysEnds
}
