package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// raiseStatement does not return.
func (s *scope) raiseStatement(n *syntax.Raise) {
	node := n.Exc
	call, isCall := node.(*syntax.Call)
	if isCall {
		node = call.Func
	}
	exception := s.exceptionNamed(node)
	isPlain := exception != nil && n.Cause == nil && !defines(exception, "__new__") && (!isCall || call.Keywords == nil)
	if !isPlain || s.handlers.find(exception) == nil {
		s.giveUp()
	}
	var args arguments
	if isCall {
		for _, message := range call.Args {
			args.positional = append(args.positional, argument{value: s.moveLabel(message)}) // nothing reads it
		}
	}
	if defines(exception, "__init__") {
		init := s.definitionOf(lift(lookUpMember(exception, "__init__").Function.Or(eval.None)))
		if init == nil || !onlyKeepsArguments(init.syntax) || inheritsCode(exception) {
			s.giveUp()
		}
		s.matchFields(init.signature.Parameters, args.after(none))
	}
	s.raise(exception)
}

// onlyKeepsArguments reports whether the __init__ of an exception does nothing but hand names and constants to
// super().__init__, and put those in attributes.
func onlyKeepsArguments(init *syntax.Scope) bool {
	def, isDef := init.Node.(*syntax.FunctionDef)
	if !isDef || def.Args.VarArg != nil || len(init.Locals) == 0 {
		return false
	}
	isOther := func(node syntax.Expr) bool {
		name, isName := node.(*syntax.Name)
		_, isConstant := node.(*syntax.Constant)
		return !isConstant && !(isName && slices.Contains(init.Locals, name.ID))
	}
	return !slices.ContainsFunc(def.Body, func(statement syntax.Stmt) bool {
		switch n := statement.(type) {
		case *syntax.Assign:
			target, isAttribute := n.Targets[0].(*syntax.Attribute)
			isOwn := isAttribute && sameSyntax(target.Value, &syntax.Name{ID: init.Locals[0]})
			return len(n.Targets) > 1 || !isOwn || isOther(n.Value)
		case *syntax.ExprStmt:
			call, isCall := n.Value.(*syntax.Call)
			if isCall && isSuperInit(call.Func) {
				return call.Keywords != nil || slices.ContainsFunc(call.Args, isOther)
			}
		}
		return !doesNothing(statement)
	})
}

func isSuperInit(node syntax.Expr) bool {
	method, isMethod := node.(*syntax.Attribute)
	if !isMethod || method.Attr != "__init__" {
		return false
	}
	call, isCall := method.Value.(*syntax.Call)
	return isCall && call.Args == nil && sameSyntax(call.Func, &syntax.Name{ID: "super"})
}

// inheritsCode reports whether an exception has more than one __init__ of the rules, or a __setattr__.
func inheritsCode(exception *eval.Type) bool {
	next := exception.User.LookupAfter(lookUpMember(exception, "__init__").Owner, "__init__")
	return next.Kind == eval.MethodMember || defines(exception, "__setattr__")
}
