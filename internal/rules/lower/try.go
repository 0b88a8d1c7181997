package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// No exception exists when the code runs. Where Python would raise, the code gives up, which is always right.
// But the few errors that rules catch as a matter of course are lowered as jumps to the except clause instead.
// That is done only from the try's own function and from those that it inlines by plain calls: not from a generator,
// a routine, or a function that a builtin calls, where the error would leave other work half done.

// handlers are the except clauses of a try.
type handlers struct {
	clauses []exceptClause
	outer   *handlers // of the try around it
}

type exceptClause struct {
	catches []*eval.Type // nil for all
	start   *label       // nil if the clause cannot be lowered, so the code must give up
}

// raise lowers an error of a type. It does not return.
func (s *scope) raise(exception *eval.Type) {
	if to := s.handlers.find(exception); to != nil {
		s.jump(to)
	}
	s.giveUp()
}

// find gives the start of the clause that catches an exception, or nil.
func (h *handlers) find(exception *eval.Type) *label {
	for ; h != nil; h = h.outer {
		for _, clause := range h.clauses {
			if clause.catches == nil || slices.ContainsFunc(clause.catches, exception.IsSubtype) {
				return clause.start
			}
		}
	}
	return nil
}

// withoutHandlers gives the scope for code whose errors are not followed to a try.
func (s *scope) withoutHandlers() *scope {
	inner := *s
	inner.handlers = nil
	return &inner
}

func (s *scope) tryStatement(n *syntax.Try) {
	if n.IsStar {
		s.refuse("a try has an except*")
	}
	if n.FinalBody == nil {
		s.tryExcept(n)
		return
	}
	if s.syntax.Yields && holdsYield(n) { // Python runs the finally if the generator is dropped
		s.refuse("a try with a finally has a yield")
	}
	// An error that the try does not catch gives up, so these are all the ways out of it.
	final := func() { s.statements(n.FinalBody) }
	inner := *s
	inner.handlers = &handlers{}
	s.block(func(end *label) {
		inner.detour(&inner.onBreak, final, func() {
			inner.detour(&inner.onContinue, final, func() {
				s.returningThrough(final, func() { inner.tryExcept(n) })
				final()
				s.jump(end)
			})
		})
	})
}

func holdsYield(node syntax.Node) (found bool) {
	syntax.Inspect(node, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.Yield, *syntax.YieldFrom:
			found = true
		}
		return !found
	})
	return found
}

// detour lowers a body that does not come to its end. Its jumps to a label first go through some other code.
func (s *scope) detour(target **label, through, body func()) {
	to := *target
	s.block(func(before *label) {
		*target = before
		body()
	})
	through()
	s.jump(to)
}

// returningThrough lowers a body whose returns first go through some other code.
func (s *scope) returningThrough(through, body func()) {
	onReturn := s.onReturn
	var detoured func(*value)
	detoured = func(v *value) {
		v = s.materialize(v)
		s.onReturn = onReturn
		defer func() { s.onReturn = detoured }()
		through()
		onReturn(v)
	}
	s.onReturn = detoured
	defer func() { s.onReturn = onReturn }()
	body()
}

// tryExcept lowers a try, but for its finally. Each clause follows a block, to whose end its errors jump.
func (s *scope) tryExcept(n *syntax.Try) {
	inner := *s
	inner.handlers = &handlers{clauses: make([]exceptClause, len(n.Handlers)), outer: s.handlers}
	s.block(func(end *label) {
		var lowerFrom func(i int)
		lowerFrom = func(i int) {
			if i == len(n.Handlers) {
				inner.statements(n.Body)
				s.statements(n.OrElse)
				return
			}
			s.block(func(start *label) {
				inner.handlers.clauses[i] = s.exceptClause(n.Handlers[i], start)
				lowerFrom(i + 1)
				s.jump(end)
			})
			s.exceptBody(n.Handlers[i])
		}
		lowerFrom(0)
	})
}

// exceptBody lowers that of a clause. Its name for the exception is left unset, so the code gives up if it uses that.
func (s *scope) exceptBody(n *syntax.ExceptHandler) {
	if n.Name == "" {
		s.statements(n.Body)
		return
	}
	if assignments(s.syntax.Node, n.Name) > 0 { // Python unsets it again on every way out
		s.refuse("%s is both an exception and a variable", n.Name)
	}
	s.bind(n.Name, unset)
	s.statements(n.Body)
}

// exceptClause reads what a clause catches. If that is not plain to see, whatever comes to it gives up.
func (s *scope) exceptClause(n *syntax.ExceptHandler, start *label) exceptClause {
	if s.guesses.catchesNothing {
		return exceptClause{}
	}
	s.guesses.catches = true
	if n.Type == nil {
		return exceptClause{start: start}
	}
	nodes := []syntax.Expr{n.Type}
	if several, isTuple := n.Type.(*syntax.Tuple); isTuple && len(several.Elts) > 0 {
		nodes = several.Elts
	}
	clause := exceptClause{start: start}
	for _, node := range nodes {
		exception := s.exceptionNamed(node)
		if exception == nil {
			return exceptClause{}
		}
		clause.catches = append(clause.catches, exception)
	}
	return clause
}

// exceptionNamed gives the type of exception that a global or a builtin is, or nil.
func (s *scope) exceptionNamed(node syntax.Expr) *eval.Type {
	name, isName := node.(*syntax.Name)
	if !isName {
		return nil
	}
	if _, isLocal := s.findLocal(name.ID); isLocal || s.syntax.Owner(name.ID).Rebound(name.ID) {
		return nil
	}
	v, found := s.function.Lookup(name.ID)
	base, _ := eval.LookupBuiltin("BaseException")
	if !found || v.Kind() != eval.KindType || !v.AsType().IsSubtype(base.AsType()) {
		return nil
	}
	return v.AsType()
}
