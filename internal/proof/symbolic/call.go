package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/params"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// A call of a Python function runs its body there and then, on the caller's path.
// Positional arguments are held in a tuple, and keyword arguments in a map that is called named.

func (m *machine) callExpression(n *syntax.Call) value {
	var fn value
	if attribute, isAttribute := n.Func.(*syntax.Attribute); isAttribute {
		fn = m.attribute(attribute) // which expr would refuse, if it is a method
	} else {
		fn = m.expr(n.Func)
	}
	args := m.newTuple()
	for _, arg := range n.Args {
		if starred, isStarred := arg.(*syntax.Starred); isStarred {
			m.extend(args, m.expr(starred.Value))
		} else {
			args.appendAlways(m.expr(arg)) // add would refuse a generator
		}
	}
	named := map[string]value{}
	for _, keyword := range n.Keywords {
		named[keyword.Arg] = m.expr(keyword.Value)
		if keyword.Arg == "" {
			m.refuse("a call with **")
		}
	}
	return m.call(fn, args, named)
}

// apply calls a function on some positional arguments.
func (m *machine) apply(fn value, args ...value) value { return m.call(fn, m.newTuple(args...), nil) }

func (m *machine) call(fn value, args *sequence, named map[string]value) value {
	switch fn := fn.(type) {
	case closure:
		return m.callClosure(fn, args, named)
	case method:
		return m.mapSides(fn.self, func(self value) value {
			return m.callMethod(self, fn.name, m.fixedArguments(args), named)
		})
	case eval.Value:
		return m.callKnown(fn, args, named)
	}
	m.refuse("a call of this")
	return nil
}

// callKnown calls a function or a class of the evaluator.
func (m *machine) callKnown(fn eval.Value, args *sequence, named map[string]value) value {
	switch {
	case effects.IsCache(fn):
		return m.callCached(fn, args, named)
	case fn.Kind() == eval.KindFunction:
		return m.callClosure(m.liftFunction(fn.Function()), args, named)
	case fn == grundymod.SumClass.Value():
		if len(named) > 0 {
			m.refuseArguments()
		}
		return sum{parts: args}
	case fn == grundymod.MoveClass.Value():
		return m.newMove(m.fixedArguments(args), named)
	}
	return m.callBuiltin(fn, m.fixedArguments(args), named)
}

// callCached does without the cache. That is the same as long as the cache holds only true results, nothing
// changes or uses up those, and the arguments can be its keys.
func (m *machine) callCached(cache eval.Value, args *sequence, named map[string]value) value {
	areKeys := isCacheKey(args)
	for _, arg := range named {
		areKeys = areKeys && isCacheKey(arg)
	}
	if !areKeys {
		m.refuse("a cached function that is given a list or a set")
	}
	if !m.effects.IsTransparent(cache) {
		m.refuse("a cache that holds what its function would not give now")
	}
	wrapped := m.thread.GetAttr(cache, "__wrapped__")
	return m.keep(m.call(wrapped, args, named))
}

var moveSignature = params.Parse(grundymod.MoveParameters)

// newMove makes a Move. Its label has been worked out, and has no further bearing on who wins.
func (m *machine) newMove(args []value, named map[string]value) value {
	given, _ := m.match(moveSignature, args, named)
	for _, field := range []string{"points", "again"} {
		// Only a number will do even for again, since an empty list could gain an item before the solver looks at it.
		if v, isGiven := given[field]; isGiven && !m.isZero(v) {
			m.refuse("a move with points, or with another turn")
		}
	}
	m.refuseGenerator(given["to"])
	return move{to: given["to"], hasUnhashableLabel: m.mayBeUnhashable(given["label"])}
}

// newClosure runs a def or a lambda, which works out the defaults.
func (m *machine) newClosure(node syntax.Node, parameters *syntax.Arguments) closure {
	c := closure{node: node, outer: m.frame}
	for _, expression := range parameters.Defaults {
		c.defaults = append(c.defaults, m.keep(m.expr(expression)))
	}
	return c
}

// liftFunction gives the closure of a function that the evaluator has made.
func (m *machine) liftFunction(f *eval.Function) closure {
	c := closure{node: f.Scope().Node, outer: &frame{file: f.File(), lookUp: f.Lookup}}
	for _, p := range f.Parameters() {
		if !p.Default.IsAbsent() && p.Kind <= eval.Positional {
			c.defaults = append(c.defaults, m.liftKept(p.Default))
		}
	}
	return c
}

// code gives a function's parameters and its body. That of a lambda is one return.
func (c closure) code() (*syntax.Arguments, []syntax.Stmt) {
	if def, isDef := c.node.(*syntax.FunctionDef); isDef {
		return def.Args, def.Body
	}
	lambda := c.node.(*syntax.Lambda)
	return lambda.Args, []syntax.Stmt{&syntax.Return{Span: lambda.Span, Value: lambda.Body}}
}

func (m *machine) callClosure(c closure, args *sequence, named map[string]value) value {
	f := m.newFrame(c)
	parameters, body := c.code()
	variables := m.bind(parameters, c.defaults, args, named)

	caller, at := m.frame, m.at
	m.frame = f
	for name, v := range variables {
		m.write(name, v)
	}
	if f.scope.Yields {
		f.yields = m.newList()
	}
	result := m.runFunctionBody(body)
	m.frame, m.at = caller, at

	if f.scope.Yields {
		return asGenerator(f.yields)
	}
	return result
}

func (m *machine) newFrame(c closure) *frame {
	file := c.outer.file
	f := &frame{file: file, scope: file.Scope(c.node), variables: map[string][]layer{}, outer: c.outer}
	if m.frame != nil {
		f.depth = m.frame.depth + 1
	}
	if f.depth > mostDepth {
		m.refuse("a recursion")
	}
	return f
}

// runFunctionBody runs the present frame's statements, and merges what they return.
// Where they take no return they have raised an error, so the caller can go on with its whole path.
func (m *machine) runFunctionBody(body []syntax.Stmt) value {
	before := m.path
	m.block(body)
	returns := m.frame.returns
	if !m.path.impossible() {
		returns = append(returns, layer{path: m.path, value: eval.None})
	}
	m.path = before

	var result value
	for _, r := range slices.Backward(returns) {
		taken, _ := condition(r.path.beyond(before))
		result = m.merge(taken, r.value, result)
	}
	return result
}
