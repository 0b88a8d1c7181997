package symbolic

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// mostDepth bounds the calls within one another, and so any recursion.
const mostDepth = 24

func (m *machine) closure(node syntax.Node, parameters *syntax.Arguments) value {
	c := closure{node: node, outer: m.frame}
	for _, given := range parameters.Defaults {
		c.defaults = append(c.defaults, frozen(m.keep(m.expr(given))))
	}
	return c
}

func (m *machine) callNode(n *syntax.Call) value {
	var fn value
	if attribute, isAttribute := n.Func.(*syntax.Attribute); isAttribute {
		fn = m.attribute(attribute)
	} else {
		fn = m.expr(n.Func)
	}
	named := map[string]value{}
	args := m.newSequence(eval.TupleType)
	for _, arg := range n.Args {
		if starred, is := arg.(*syntax.Starred); is {
			m.extend(args, m.expr(starred.Value))
		} else {
			args.items = append(args.items, layer{nil, m.expr(arg)})
		}
	}
	for _, keyword := range n.Keywords {
		if named[keyword.Arg] = m.expr(keyword.Value); keyword.Arg == "" {
			m.refuse("a call with **")
		}
	}
	return m.call(fn, args, named)
}

// newMove makes a Move. Its label has been worked out, and has no further bearing on who wins.
func (m *machine) newMove(args []value, named map[string]value) value {
	fields := []string{"to", "label", "points", "again"}
	given := map[string]value{}
	for i, arg := range args[:min(len(args), len(fields))] {
		given[fields[i]] = arg
	}
	for _, field := range fields {
		if arg, found := named[field]; found {
			given[field] = arg
		}
	}
	if _, hasTo := given["to"]; !hasTo || len(given) != len(args)+len(named) {
		m.refuse("a call with these arguments")
	}
	points, hasPoints := given["points"]
	again, hasAgain := given["again"]
	// Only a number will do for again, since a list could gain an item before the solver looks at it.
	if hasPoints && !m.term(points).Same(arith.Term{}) || hasAgain && !m.term(again).Same(arith.Term{}) {
		m.refuse("a move with points, or with another turn")
	}
	return move{m.keep(given["to"])}
}

func (m *machine) apply(fn value, args ...value) value {
	return m.call(fn, m.newSequence(eval.TupleType, args...), nil)
}

func (m *machine) call(fn value, args *sequence, named map[string]value) value {
	switch fn := fn.(type) {
	case closure:
		return m.run(fn, args, named)
	case method:
		return m.across(fn.self, func(self value) value { return m.method(self, fn.name, m.arguments(args), len(named) > 0) })
	case eval.Value:
		if effects.IsCache(fn) {
			return m.callCached(fn, args, named)
		} else if fn.Kind() == eval.KindFunction {
			f := fn.Function()
			c := closure{node: f.Scope().Node, outer: &frame{file: f.File(), lookup: f.Lookup}}
			for _, p := range f.Parameters() {
				if !p.Default.IsAbsent() && p.Kind <= eval.Positional {
					c.defaults = append(c.defaults, m.shared(p.Default))
				}
			}
			return m.run(c, args, named)
		} else if fn == grundymod.SumClass.Value() {
			if len(named) > 0 {
				m.refuse("a call with these arguments")
			}
			return sum{args}
		} else if fn == grundymod.MoveClass.Value() {
			return m.newMove(m.arguments(args), named)
		}
		return m.builtin(fn, m.arguments(args), named)
	}
	m.refuse("a call of this")
	return nil
}

// callCached does without the cache. That is the same as long as nothing changes or uses up what it keeps.
func (m *machine) callCached(cache eval.Value, args *sequence, named map[string]value) value {
	if !isHashable(args) || slices.ContainsFunc(slices.Collect(maps.Values(named)), func(v value) bool { return !isHashable(v) }) {
		m.refuse("a cached function that is given a list or a set")
	}
	return frozen(m.keep(m.call(m.thread.GetAttr(cache, "__wrapped__"), args, named)))
}

// arguments gives those of a call, as they are: lists are not copied.
func (m *machine) arguments(args *sequence) (values []value) {
	if !m.isPlain(args) {
		m.refuse("a call whose count of arguments depends on the position")
	}
	for _, item := range args.items {
		values = append(values, item.value)
	}
	return values
}

func (m *machine) run(c closure, args *sequence, named map[string]value) value {
	caller, before, at := m.frame, m.path, m.at
	f := &frame{file: c.outer.file, scope: c.outer.file.Scope(c.node), variables: map[string][]layer{}, outer: c.outer}
	if caller != nil {
		if f.depth = caller.depth + 1; f.depth > mostDepth {
			m.refuse("a recursion")
		}
	}
	var parameters *syntax.Arguments
	var body []syntax.Stmt
	if def, is := c.node.(*syntax.FunctionDef); is {
		parameters, body = def.Args, def.Body
	} else {
		lambda := c.node.(*syntax.Lambda)
		parameters, body = lambda.Args, []syntax.Stmt{&syntax.Return{Span: lambda.Span, Value: lambda.Body}}
	}
	bound := m.bind(parameters, c.defaults, args, named)
	m.frame = f
	for name, v := range bound {
		m.write(name, v)
	}
	if f.scope.Yields {
		f.yields = m.newSequence(eval.ListType)
	}
	m.block(body)
	if !m.path.impossible() {
		f.returns = append(f.returns, layer{m.path, eval.None})
	}
	m.path = before
	var result value
	for _, r := range slices.Backward(f.returns) {
		taken, _ := condition(r.path.beyond(before))
		result = m.merge(taken, r.value, result)
	}
	if m.frame, m.at = caller, at; f.yields != nil {
		f.yields.lazy, result = true, f.yields
	}
	return result
}

func (m *machine) bind(parameters *syntax.Arguments, defaults []value, args *sequence, named map[string]value) map[string]value {
	names, bound := slices.Concat(parameters.PosOnlyArgs, parameters.Args), map[string]value{}
	if parameters.VarArg != nil && len(names) == 0 && hasOthers(args) && len(named) == 0 {
		return map[string]value{parameters.VarArg.Arg: args}
	}
	values, used := m.arguments(args), 0
	for i, name := range names {
		if given, found := named[name.Arg]; i < len(values) {
			bound[name.Arg] = values[i]
		} else if found {
			bound[name.Arg], used = given, used+1
		} else if spare := i - len(names) + len(defaults); spare >= 0 {
			bound[name.Arg] = defaults[spare]
		}
	}
	if len(bound) < len(names) || used < len(named) || len(values) > len(names) && parameters.VarArg == nil || len(parameters.KwOnlyArgs) > 0 || parameters.KwArg != nil {
		m.refuse("a call with these arguments")
	} else if parameters.VarArg != nil {
		bound[parameters.VarArg.Arg] = m.newSequence(eval.TupleType, values[min(len(names), len(values)):]...)
	}
	return bound
}

func (m *machine) method(self value, name string, args []value, named bool) value {
	s, isSequence := m.keep(self).(*sequence)
	known, isKnown := self.(eval.Value)
	switch {
	case named:
	case isSequence && len(args) == 1 && (name == "append" && s.class == eval.ListType || name == "add" && s.class == eval.SetType):
		m.add(s, args[0])
		return eval.None
	case isSequence && len(args) == 1 && (name == "extend" && s.class == eval.ListType || name == "update" && s.class == eval.SetType):
		m.extend(s, args[0])
		return eval.None
	case isSequence && len(args) == 0 && name == "copy":
		return m.collect(s.class, s)
	case isSequence && len(args) == 0 && name == "sort":
		for i, v := range m.plain(m.sorted(s)) {
			m.setItem(s, arith.Number(int64(i)), v)
		}
		return eval.None
	case isSequence && len(args) == 1 && name == "count":
		total := arith.Term{}
		m.counted(s, func(item value, there *arith.Cond) {
			total = total.Plus(m.term(arith.And(there, m.equal(item, args[0]))))
		})
		return total
	case isSequence && len(args) == 1 && name == "index":
		place := arith.Term{}
		for i, item := range slices.Backward(m.plain(s)) {
			place = arith.If(m.equal(item, args[0]), arith.Number(int64(i)), place)
		}
		m.failIf(arith.Not(m.contains(s, args[0])))
		return place
	case isNumber(self) && len(args) == 0 && (name == "bit_count" || name == "bit_length") && !m.isKnown(self):
		return tally{of: arith.Abs(m.term(self)), length: name == "bit_length"}
	case isKnown && known.Kind() == eval.KindDict && name == "get" && len(args) > 0:
		return m.lookUp(known, args[0], append(args, eval.None)[1])
	case isKnown && known.Kind() == eval.KindStr && name == "format":
		return m.formatted(func(t *eval.Thread, operands []eval.Value) { t.Call(t.GetAttr(known, name), operands...) }, args...)
	case isKnown && known.Kind() == eval.KindStr && name == "join" && len(args) == 1 && !m.isKnown(args[0]):
		return m.joined(args[0])
	case isKnown && known.Kind() == eval.KindStr || isNumber(self) || slices.Contains([]string{"items", "keys", "values", "count", "index", "union", "difference", "intersection"}, name):
		if all, ok := m.lowerAll(slices.Insert(args, 0, self)...); ok {
			return frozenItems(m.lift(m.thread.Call(m.thread.GetAttr(all[0], name), all[1:]...)))
		}
	}
	m.refuse("this call of %s", name)
	return nil
}
