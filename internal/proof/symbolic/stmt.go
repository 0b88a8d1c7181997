package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// loop is the innermost loop's turn.
type loop struct {
	began  *path
	broken *arith.Cond // where this turn breaks, given that it began
}

// block runs statements. It leaves the path on which their end is reached.
func (m *machine) block(body []syntax.Stmt) {
	for _, statement := range body {
		if m.path.impossible() {
			return
		}
		m.at = statement
		m.stmt(statement)
	}
}

func (m *machine) leave() { m.path = m.path.and(arith.False) }

// since says where the present path is taken, given an earlier one. No loop lies between them.
func (m *machine) since(earlier *path) *arith.Cond {
	holds, _ := condition(m.path.beyond(earlier))
	return holds
}

func (m *machine) stmt(statement syntax.Stmt) {
	switch s := statement.(type) {
	case *syntax.Pass:
	case *syntax.ExprStmt:
		m.expr(s.Value)
	case *syntax.Assign:
		v := m.expr(s.Value)
		for _, target := range s.Targets {
			m.assign(target, v)
		}
	case *syntax.AnnAssign:
		if s.Value != nil {
			m.assign(s.Target, m.expr(s.Value))
		}
	case *syntax.AugAssign:
		m.update(s)
	case *syntax.FunctionDef:
		if len(s.DecoratorList) > 0 {
			m.refuse("a decorator within a function")
		}
		m.write(s.Name, m.closure(s, s.Args))
	case *syntax.Return:
		v := m.expr(s.Value)
		m.frame.returns = append(m.frame.returns, layer{m.path, v})
		m.leave()
	case *syntax.Break:
		m.frame.loop.broken = arith.Or(m.frame.loop.broken, m.since(m.frame.loop.began))
		m.leave()
	case *syntax.Continue:
		m.leave()
	case *syntax.Raise:
		m.failIf(arith.True)
		m.leave()
	case *syntax.Assert:
		m.assert(s)
	case *syntax.If:
		m.branch(m.truth(m.expr(s.Test)), s.Body, s.OrElse)
	case *syntax.For:
		m.forLoop(s)
	case *syntax.While:
		m.whileLoop(s)
	default:
		m.refuse("this kind of statement")
	}
}

func (m *machine) assert(s *syntax.Assert) {
	if m.inStart && m.heap != nil {
		// Little can be asked of a list of any length, so the assert is left out.
		// The claim then covers lists that start refuses, too.
		m.refuseChange(m.effects.OfExpression(m.frame.file, m.frame.scope, s.Test, m.lookUpForEffects))
		return
	}
	fails := arith.Not(m.truth(m.expr(s.Test)))
	if m.inStart {
		m.excluded = append(m.excluded, m.whenever(fails))
	} else {
		m.failIf(fails)
	}
}

func (m *machine) branch(test *arith.Cond, then, otherwise []syntax.Stmt) {
	before, reached, whole := m.path, arith.False, true
	for i, holds := range []*arith.Cond{test, arith.Not(test)} {
		began := before.and(holds)
		m.path = began
		m.block([][]syntax.Stmt{then, otherwise}[i])
		reached, whole = arith.Or(reached, m.since(before)), whole && m.path == began
	}
	if m.path = before; !whole {
		m.path = before.and(reached)
	}
}

func (m *machine) assign(target syntax.Expr, v value) {
	var targets []syntax.Expr
	switch t := target.(type) {
	case *syntax.Name:
		m.write(t.ID, v)
		return
	case *syntax.Subscript:
		m.setItem(m.expr(t.Value), m.expr(t.Slice), v)
		return
	case *syntax.Tuple:
		targets = t.Elts
	case *syntax.List:
		targets = t.Elts
	default:
		m.refuse("this kind of assignment")
	}
	m.across(v, func(v value) value {
		values := m.plain(v)
		if len(values) != len(targets) {
			m.refuse("an assignment of %d values to %d names", len(values), len(targets))
		}
		for i, v := range values {
			m.assign(targets[i], v)
		}
		return nil
	})
}

// update runs x += y and its kin.
func (m *machine) update(s *syntax.AugAssign) {
	item, isItem := s.Target.(*syntax.Subscript)
	if !isItem {
		if updated, isNew := m.updated(s, m.expr(s.Target)); isNew {
			m.assign(s.Target, updated)
		}
		return
	}
	// Python works out the list and the index once, before the value.
	container, key := m.expr(item.Value), m.expr(item.Slice)
	updated, isNew := m.updated(s, m.getItem(container, key))
	list, isSequence := container.(*sequence)
	if isNew || !isSequence || list.class != eval.ListType {
		m.setItem(container, key, updated)
	}
}

// updated gives the value after an augmented assignment, and whether that is another object.
func (m *machine) updated(s *syntax.AugAssign, old value) (updated value, isNew bool) {
	changes := len(m.changes)
	operand := m.expr(s.Value)
	list, isSequence := old.(*sequence)
	_, isEither := old.(either)
	known, isKnown := old.(eval.Value)
	extends := isSequence && (list.class == eval.ListType && s.Op == syntax.Add || list.class == eval.SetType && s.Op == syntax.BitOr)
	// The list is assigned to its target again, which only matters if the operand has changed something.
	if extends && !slices.ContainsFunc(m.changes[changes:], m.mayBeTarget(s.Target)) {
		m.extend(list, operand)
		return list, false
	}
	if isSequence && list.class != eval.TupleType || isEither || isKnown && known.Kind() != eval.KindStr {
		m.refuse("this change to a list")
	}
	return m.binary(s.Op, old, operand), true
}

// mayBeTarget gives a test of whether a change rebinds a name. An item that is a list cannot be assigned at all.
func (m *machine) mayBeTarget(target syntax.Expr) func(place) bool {
	name, isName := target.(*syntax.Name)
	return func(changed place) bool { return isName && changed.frame == m.frame && changed.name == name.ID }
}

// assigned lists the names that some statements bind.
func assigned(body ...syntax.Stmt) (names []string) {
	for _, statement := range body {
		syntax.Inspect(statement, func(node syntax.Node) bool {
			if name, is := node.(*syntax.Name); is && name.Ctx == syntax.Store {
				names = append(names, name.ID)
			} else if def, is := node.(*syntax.FunctionDef); is {
				names = append(names, def.Name)
			}
			return true
		})
	}
	return names
}

// holds reports whether some statements have one that passes a test.
func holds(test func(syntax.Node) bool, nodes ...syntax.Stmt) (found bool) {
	for _, statement := range nodes {
		syntax.Inspect(statement, func(node syntax.Node) bool { found = found || test(node); return !found })
	}
	return found
}

func leavesEarly(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.Break, *syntax.Return:
		return true
	}
	return false
}

// turns follows the turns of one loop.
type turns struct {
	*machine
	before           *path
	body             []syntax.Stmt
	broken, returned *arith.Cond // in the turns so far
}

// take runs one turn, or all the turns of the one loop step that the path has entered.
func (t *turns) take(bind func()) {
	f, outer := t.frame, t.frame.loop
	there, loops := condition(t.path.beyond(t.before))
	t.path = t.path.and(arith.Not(arith.Or(t.broken, t.returned)))
	reached, settle := t.since(t.before), func(*arith.Cond) {}
	if loops != nil {
		for _, name := range assigned(t.body...) {
			t.write(name, carried{})
		}
	}
	notYet := arith.True
	if loops != nil && holds(leavesEarly, t.body...) {
		if len(loops) > 1 || loops[0] == anyHeap {
			t.refuse("a break or a return in this loop")
		}
		notYet, settle = arith.Later()
		t.path = t.path.and(notYet)
	}
	turn, returns := &loop{t.path, arith.False}, len(f.returns)
	f.loop = turn
	bind()
	t.block(t.body)
	f.loop = outer
	returned := arith.False
	for i := range f.returns[returns:] {
		r := &f.returns[returns+i]
		holds, _ := condition(r.path.beyond(turn.began))
		if returned = arith.Or(returned, holds); loops == nil {
			continue
		} else if !t.isKnown(r.value) {
			t.refuse("a return, from this loop, of something that depends on the position")
		}
		r.path = t.before.and(arith.Exists(arith.And(reached, notYet, holds), loops...))
	}
	if notYet != arith.True {
		settle(arith.Not(arith.Earlier(arith.And(there, arith.Or(turn.broken, returned)), loops[0])))
	}
	t.broken = arith.Or(t.broken, arith.Exists(arith.And(reached, notYet, turn.broken), loops...))
	t.returned = arith.Or(t.returned, arith.Exists(arith.And(reached, notYet, returned), loops...))
}

func (m *machine) forLoop(s *syntax.For) {
	iterable, t := m.expr(s.Iter), &turns{m, m.path, s.Body, arith.False, arith.False}
	// Where the order of the turns is not known, none may leave anything for another, or end the loop.
	_, isEither := iterable.(either)
	items, is := iterable.(*sequence)
	unordered := isEither || isSet(iterable) || is && !m.isPlain(items)
	if unordered && holds(leavesEarly, s.Body...) || len(s.OrElse) > 0 {
		m.refuse("a break, a return or an else in this loop")
	}
	forget := func() {
		for _, name := range assigned(s) {
			if unordered {
				m.write(name, carried{})
			}
		}
	}
	m.over(iterable, false, func(item value) { t.take(func() { forget(); m.assign(s.Target, item) }) })
	m.path = t.before.and(arith.Not(t.returned))
	forget()
}

// whileLoop takes a loop whose last statement steps a counter as one over an endless range. It unrolls any other.
func (m *machine) whileLoop(s *syntax.While) {
	body := slices.Concat([]syntax.Stmt{&syntax.If{Span: s.Span, Test: s.Test, OrElse: []syntax.Stmt{&syntax.Break{}}}}, s.Body)
	t := &turns{m, m.path, body, arith.False, arith.False}
	name, step := m.counter(s.Body)
	if len(s.OrElse) > 0 {
		m.refuse("an else in this loop")
	} else if name != "" {
		track := arith.Fresh()
		n := m.term(m.read(name)).Plus(arith.Variable(track).Times(step))
		m.enter(&path{holds: arith.True, loop: true, track: track})
		t.take(func() { m.write(name, n) })
		m.path = t.before
		m.failIf(arith.Not(arith.Or(t.broken, t.returned)))
	}
	for turn := 0; name == "" && arith.Or(t.broken, t.returned) != arith.True; turn++ {
		if turn == mostCases {
			m.at = s
			m.refuse("a while loop, unless its last statement adds a constant to its counter")
		}
		t.take(func() {})
		m.path = t.before
	}
	m.path = t.before.and(arith.Not(t.returned))
}

// counter finds the variable that a body's last statement, and no other, changes by a constant.
func (m *machine) counter(body []syntax.Stmt) (name string, step int64) {
	last, is := body[len(body)-1].(*syntax.AugAssign)
	if !is || last.Op != syntax.Add && last.Op != syntax.Sub || holds(func(node syntax.Node) bool { _, is := node.(*syntax.Continue); return is }, body...) {
		return "", 0
	}
	target, isName := last.Target.(*syntax.Name)
	by, isLiteral := eval.Literal(last.Value)
	if !isName || !isLiteral || by.Kind() != eval.KindInt || slices.Contains(assigned(body[:len(body)-1]...), target.ID) {
		return "", 0
	}
	return target.ID, by.Int() * map[syntax.Operator]int64{syntax.Add: 1, syntax.Sub: -1}[last.Op]
}
