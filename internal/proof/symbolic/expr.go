package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func (m *machine) expr(node syntax.Expr) value {
	if node == nil {
		return eval.None
	}
	outer := m.at
	if m.at, m.work = node, m.work+1; m.work > mostWork {
		m.refuse("rules that take so many steps")
	}
	m.thread.Work(20)
	began := m.now()
	v := m.evaluate(node)
	m.noteMade(v, began)
	m.at = outer
	return v
}

func (m *machine) evaluate(node syntax.Expr) value {
	switch n := node.(type) {
	case *syntax.Constant:
		if v, is := eval.Literal(n); is {
			return m.lift(v)
		}
	case *syntax.Name:
		return m.read(n.ID)
	case *syntax.NamedExpr:
		if v := m.expr(n.Value); m.frame.scope != nil {
			m.write(n.Target.ID, v)
			return v
		}
	case *syntax.BinOp:
		return m.binary(n.Op, m.expr(n.Left), m.expr(n.Right))
	case *syntax.UnaryOp:
		return m.unary(n.Op, m.expr(n.Operand))
	case *syntax.BoolOp:
		return m.shortCircuit(n.Op, n.Values)
	case *syntax.IfExp:
		test := m.truth(m.expr(n.Test))
		return m.merge(test, m.under(test, func() value { return m.expr(n.Body) }), m.under(arith.Not(test), func() value { return m.expr(n.OrElse) }))
	case *syntax.Compare:
		return m.chain(m.expr(n.Left), n.Ops, n.Comparators)
	case *syntax.Tuple:
		return m.display(eval.TupleType, n.Elts)
	case *syntax.List:
		return m.display(eval.ListType, n.Elts)
	case *syntax.Set:
		return m.display(eval.SetType, n.Elts)
	case *syntax.Dict:
		return m.dict(n)
	case *syntax.ListComp:
		return m.comprehension(eval.ListType, n.Elt, n.Generators)
	case *syntax.SetComp:
		return m.comprehension(eval.SetType, n.Elt, n.Generators)
	case *syntax.GeneratorExp:
		s := m.comprehension(eval.ListType, n.Elt, n.Generators)
		s.lazy = true
		return s
	case *syntax.Subscript:
		container := m.expr(n.Value)
		if cut, is := n.Slice.(*syntax.Slice); is {
			return m.getSlice(container, [3]value{m.expr(cut.Lower), m.expr(cut.Upper), m.expr(cut.Step)})
		}
		return m.getItem(container, m.expr(n.Slice))
	case *syntax.Attribute:
		v := m.attribute(n)
		if _, isMethod := v.(method); isMethod { // there may be no such method, and only a call would show that
			m.refuse("this attribute")
		}
		return v
	case *syntax.Call:
		return m.callNode(n)
	case *syntax.Lambda:
		return m.closure(n, n.Args)
	case *syntax.JoinedStr:
		return m.fString(n)
	case *syntax.Yield:
		m.add(m.frame.yields, m.yielded(m.expr(n.Value)))
		return eval.None
	case *syntax.YieldFrom:
		m.over(m.expr(n.Value), m.frame.depth == 0, func(v value) { m.add(m.frame.yields, m.yielded(v)) })
		return unknown{}
	}
	m.refuse("this kind of expression")
	return nil
}

// attribute gives a member of a module, or else a method.
func (m *machine) attribute(n *syntax.Attribute) value {
	self := m.expr(n.Value)
	if known, is := self.(eval.Value); is && known.Kind() == eval.KindObject && known.Type().Len == nil {
		return m.shared(m.thread.GetAttr(known, n.Attr))
	}
	return method{self, n.Attr}
}

func (m *machine) unary(op syntax.Operator, v value) value {
	if total, is := v.(nimSum); is && op == syntax.Not {
		return nimSum{total.of, true, total.isZero && !total.negated}
	}
	switch op {
	case syntax.Not:
		return arith.Not(m.truth(v))
	case syntax.USub:
		return m.term(v).Times(-1)
	case syntax.Invert:
		return m.term(v).Times(-1).Shift(-1)
	}
	return m.term(v)
}

func (m *machine) shortCircuit(op syntax.Operator, operands []syntax.Expr) value {
	first := m.expr(operands[0])
	if len(operands) == 1 {
		return first
	}
	goesOn := m.truth(first)
	if op == syntax.Or {
		goesOn = arith.Not(goesOn)
	}
	if _, is := first.(*arith.Cond); is {
		first = arith.Truth(op == syntax.Or)
	}
	return m.merge(goesOn, m.under(goesOn, func() value { return m.shortCircuit(op, operands[1:]) }), first)
}

func (m *machine) chain(left value, ops []syntax.Operator, operands []syntax.Expr) value {
	right := m.expr(operands[0])
	first := m.compare(ops[0], left, right)
	if len(ops) == 1 {
		return first
	}
	holds := m.truth(first)
	return m.merge(holds, m.under(holds, func() value { return m.chain(right, ops[1:], operands[1:]) }), arith.False)
}

func (m *machine) display(class *eval.Type, elements []syntax.Expr) *sequence {
	s := m.newSequence(class)
	for _, element := range elements {
		if starred, is := element.(*syntax.Starred); is {
			m.extend(s, m.expr(starred.Value))
		} else {
			m.add(s, m.expr(element))
		}
	}
	return s
}

func (m *machine) dict(n *syntax.Dict) value {
	dict := new(eval.Dict)
	for i, key := range n.Keys {
		entry, ok := m.lowerAll(m.expr(key), frozen(m.keep(m.expr(n.Values[i]))))
		if key == nil || !ok {
			m.refuse("a dict that depends on the position")
		}
		dict.Set(m.thread, entry[0], entry[1])
	}
	return dict.Value()
}

func (m *machine) comprehension(class *eval.Type, element syntax.Expr, clauses []*syntax.Comprehension) *sequence {
	s, outer, first := m.newSequence(class), m.frame, m.expr(clauses[0].Iter)
	m.frame = &frame{file: outer.file, variables: map[string][]layer{}, outer: outer, depth: outer.depth}
	var from func(i int, iterable value)
	from = func(i int, iterable value) {
		m.over(iterable, class == eval.SetType, func(item value) {
			m.assign(clauses[i].Target, item)
			for _, test := range clauses[i].Ifs {
				if m.path = m.path.and(m.truth(m.expr(test))); m.path.impossible() {
					return
				}
			}
			if i+1 < len(clauses) {
				from(i+1, m.expr(clauses[i+1].Iter))
			} else {
				m.add(s, m.expr(element))
			}
		})
	}
	from(0, first)
	m.frame = outer
	return s
}

// over is each, for a loop in which an item that came twice would count twice, unless repeats says that it would not.
func (m *machine) over(iterable value, repeats bool, visit func(value)) {
	m.across(iterable, func(v value) value {
		s, is := v.(*sequence)
		if known, isKnown := v.(eval.Value); isKnown && isSet(known) {
			s, is = m.newSequence(eval.SetType, m.members(known)...), true
		}
		if !is || s.class != eval.SetType || repeats {
			m.each(v, visit)
			return nil
		}
		// A member of a set counts where no earlier one equals it.
		earlier := m.newSequence(eval.ListType)
		m.counted(&sequence{class: eval.ListType, items: m.items(s), born: s.born}, func(item value, there *arith.Cond) {
			isNew, settle := arith.Later() // never plainly true, so that what is made of it has no known order
			settle(arith.Not(m.contains(earlier, item)))
			m.under(there, func() value { m.add(earlier, item); return nil })
			m.under(arith.And(there, isNew), func() value { visit(item); return nil })
		})
		return nil
	})
}
