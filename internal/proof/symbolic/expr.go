package symbolic

import (
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// stepsPerExpression is what one expression counts for in the evaluator's own steps, by which it notices an interrupt.
const stepsPerExpression = 20

// expr gives the value of an expression. One that is left out, as in a bare return, is None.
func (m *machine) expr(node syntax.Expr) value {
	if node == nil {
		return eval.None
	}
	outer := m.at
	m.at = node
	m.work++
	if m.work > mostWork {
		m.refuse("rules that take so many steps")
	}
	m.thread.Work(stepsPerExpression)
	began := m.now()
	mismatches := m.module.Mismatches()
	v := m.evaluate(node)
	// Play that came here might go on with lists in place of its tuples (package rules), and get another value.
	if m.module.Mismatches() != mismatches {
		m.refuse("code that meets another type than it expects, as when a list is compared with a tuple")
	}
	m.noteGenerators(v, began)
	m.at = outer
	return v
}

// evaluate is expr without its bookkeeping. Go works out the arguments of a call from left to right, as Python does.
func (m *machine) evaluate(node syntax.Expr) value {
	switch n := node.(type) {
	case *syntax.Constant:
		if v, isLiteral := eval.Literal(n); isLiteral {
			return m.lift(v)
		}
	case *syntax.Name:
		return m.read(n.ID)
	case *syntax.NamedExpr:
		v := m.expr(n.Value)
		inComprehension := m.frame.scope == nil // where := would assign a variable of the function around it
		if !inComprehension {
			m.write(n.Target.ID, v)
			return v
		}
	case *syntax.BinOp:
		return m.binary(n.Op, m.expr(n.Left), m.expr(n.Right))
	case *syntax.UnaryOp:
		return m.unary(n.Op, m.expr(n.Operand))
	case *syntax.BoolOp:
		return m.andOr(n.Op, n.Values)
	case *syntax.IfExp:
		return m.choose(m.truth(m.expr(n.Test)),
			func() value { return m.expr(n.Body) },
			func() value { return m.expr(n.OrElse) })
	case *syntax.Compare:
		return m.comparisons(m.expr(n.Left), n.Ops, n.Comparators)
	case *syntax.Tuple:
		return m.sequenceLiteral(eval.TupleType, n.Elts)
	case *syntax.List:
		return m.sequenceLiteral(eval.ListType, n.Elts)
	case *syntax.Set:
		return m.sequenceLiteral(eval.SetType, n.Elts)
	case *syntax.Dict:
		return m.dictLiteral(n)
	case *syntax.ListComp:
		return m.comprehension(eval.ListType, n.Elt, n.Generators)
	case *syntax.SetComp:
		return m.comprehension(eval.SetType, n.Elt, n.Generators)
	case *syntax.GeneratorExp:
		return asGenerator(m.comprehension(eval.ListType, n.Elt, n.Generators))
	case *syntax.Subscript:
		return m.subscript(n)
	case *syntax.Attribute:
		v := m.attribute(n)
		if is[method](v) { // there may be no such method, and only a call would show that
			m.refuse("this attribute")
		}
		return v
	case *syntax.Call:
		return m.callExpression(n)
	case *syntax.Lambda:
		return m.newClosure(n, n.Args)
	case *syntax.JoinedStr:
		return m.fString(n)
	case *syntax.Yield:
		m.yield(m.expr(n.Value))
		return eval.None
	case *syntax.YieldFrom:
		return m.yieldFrom(m.expr(n.Value))
	}
	m.refuse("this kind of expression")
	return nil
}

func (m *machine) yieldFrom(iterable value) value {
	repeats := withoutRepeats
	if m.yieldsToSolver() {
		repeats = withRepeats // a move that is listed twice is still one move
	}
	m.iterate(iterable, repeats, m.yield)
	return unknown{} // what the other generator returned
}

// attribute gives a member of a known object that is no container, such as a module. Any other is taken for a method.
func (m *machine) attribute(n *syntax.Attribute) value {
	self := m.expr(n.Value)
	known, isKnown := self.(eval.Value)
	if isKnown && known.Kind() == eval.KindObject && known.Type().Len == nil {
		return m.liftKept(m.thread.GetAttr(known, n.Attr))
	}
	return method{self, n.Attr}
}

// andOr gives "a and b and ..." or "a or b or ...". Each operand runs only on the path on which Python gets to it.
func (m *machine) andOr(op syntax.Operator, operands []syntax.Expr) value {
	first := m.expr(operands[0])
	if len(operands) == 1 {
		return first
	}
	goesOn := m.truth(first)
	if op == syntax.Or {
		goesOn = arith.Not(goesOn)
		first = withoutNone(first) // None never ends an or
	}
	if is[*arith.Cond](first) {
		first = arith.Truth(op == syntax.Or) // a bool that ends an or is True, and one that ends an and is False
	}
	rest := m.valueUnder(goesOn, func() value { return m.andOr(op, operands[1:]) })
	return m.merge(goesOn, rest, first)
}

// comparisons gives a chain such as left < b <= c, which ends at the first comparison that fails.
func (m *machine) comparisons(left value, ops []syntax.Operator, operands []syntax.Expr) value {
	right := m.expr(operands[0])
	first := m.compare(ops[0], left, right)
	if len(ops) == 1 {
		return first
	}
	goesOn := m.truth(first)
	rest := m.valueUnder(goesOn, func() value { return m.comparisons(right, ops[1:], operands[1:]) })
	return m.merge(goesOn, rest, arith.False)
}

func (m *machine) sequenceLiteral(class *eval.Type, elements []syntax.Expr) *sequence {
	s := m.newSequence(class)
	for _, element := range elements {
		if starred, isStarred := element.(*syntax.Starred); isStarred {
			m.extend(s, m.expr(starred.Value))
		} else {
			m.add(s, m.expr(element))
		}
	}
	return s
}

// dictLiteral makes a dict of the evaluator, so all that is in it must be known.
func (m *machine) dictLiteral(n *syntax.Dict) value {
	dict := new(eval.Dict)
	for i, keyNode := range n.Keys {
		key := m.expr(keyNode)
		item := m.keep(m.expr(n.Values[i]))
		entry, isKnown := m.lowerAll(key, item)
		isUnpacking := keyNode == nil // as in {**other}
		if isUnpacking || !isKnown {
			m.refuse("a dict that depends on the position")
		}
		dict.Set(m.thread, entry[0], entry[1])
	}
	return dict.Value()
}

// comprehension runs its clauses as loops, one within another, in a frame of their own.
func (m *machine) comprehension(class *eval.Type, element syntax.Expr, clauses []*syntax.Comprehension) *sequence {
	first := m.expr(clauses[0].Iter) // which Python works out in the outer frame
	return m.comprehensionOver(first, class, element, clauses)
}

// comprehensionOver is comprehension, given the iterable of the first clause.
func (m *machine) comprehensionOver(
	first value, class *eval.Type, element syntax.Expr, clauses []*syntax.Comprehension,
) *sequence {
	result := m.newSequence(class)
	var runClause func(i int, iterable value)
	runClause = func(i int, iterable value) {
		began := m.now()
		takeItem := func(item value) {
			m.refuseLeftOut(item)
			m.assign(clauses[i].Target, item)
			if !m.narrowPath(clauses[i].Ifs) {
				return
			}
			if i+1 < len(clauses) {
				runClause(i+1, m.expr(clauses[i+1].Iter))
			} else {
				m.add(result, m.expr(element))
			}
		}
		iterable = m.asIndices(iterable)
		if m.readsEachItem(iterable, element, clauses) {
			m.each(iterable, takeItem)
			result.isDistinct = isDistinct(iterable) && keepsItems(element, clauses)
			if isSet(result) && result.isDistinct {
				m.shuffle(result)
			}
		} else {
			m.loopOver(m.lookingBack(iterable, hasIndexBelow(element)), repeatsFor(result), result, takeItem)
		}
		mayHaveRepeated := isSet(result) && (isSet(iterable) || is[either](iterable))
		if mayHaveRepeated {
			m.refuseChangeOfOtherLists(result, began)
		}
	}
	outer := m.frame
	m.frame = comprehensionFrame(outer, clauses)
	runClause(0, first)
	m.frame = outer
	return result
}

func comprehensionFrame(outer *frame, clauses []*syntax.Comprehension) *frame {
	f := &frame{file: outer.file, variables: map[string][]layer{}, outer: outer, depth: outer.depth}
	for _, clause := range clauses {
		f.targets = append(f.targets, assignedNames(clause.Target)...)
	}
	return f
}

// refuseChangeOfOtherLists is called after a loop that may have taken a turn twice. The set that it fills is the same
// for that, but no other older list would be.
func (m *machine) refuseChangeOfOtherLists(filled *sequence, began moment) {
	for _, changed := range m.changes[began.changes:] {
		if began.hadList(changed) && changed.list != filled {
			m.refuse("a set comprehension over a set that changes a list")
		}
	}
}

// narrowPath adds some tests to the present path, one after another. It reports false once that is plainly never taken.
func (m *machine) narrowPath(tests []syntax.Expr) bool {
	for _, test := range tests {
		holds := m.truth(m.expr(test))
		m.path = m.path.and(holds)
		if m.path.impossible() {
			return false
		}
	}
	return true
}
