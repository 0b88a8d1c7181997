package lower

import (
	"github.com/grundy-dev/grundy/internal/python/stdlib"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// withStatement lowers `with suppress(...)` as a try whose except does nothing, and `with nullcontext()` as its body.
func (s *scope) withStatement(n *syntax.With) {
	const otherManager = "a with statement is not a plain use of suppress or nullcontext"
	item, body := n.Items[0], n.Body
	if len(n.Items) > 1 {
		body = []syntax.Stmt{&syntax.With{Span: n.Span, Items: n.Items[1:], Body: n.Body}}
	}
	call, isCall := item.ContextExpr.(*syntax.Call)
	if n.IsAsync || !isCall || call.Keywords != nil || item.OptionalVars != nil {
		s.refuse(otherManager)
	}
	manager, _ := s.expr(call.Func).asConstant()
	isSuppress := manager == stdlib.SuppressType.Value()
	if len(call.Args) == 0 && (isSuppress || manager == stdlib.NullContextType.Value()) {
		s.statements(body)
		return
	}
	if !isSuppress {
		s.refuse(otherManager)
	}
	for _, caught := range call.Args {
		if s.exceptionNamed(caught) == nil {
			s.refuse("suppress is given something other than the name of an exception")
		}
	}
	handler := &syntax.ExceptHandler{Span: call.Span, Type: &syntax.Tuple{Span: call.Span, Elts: call.Args}}
	s.tryExcept(&syntax.Try{Span: n.Span, Body: body, Handlers: []*syntax.ExceptHandler{handler}})
}
