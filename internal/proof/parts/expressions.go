package parts

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// expr describes the value of an expression.
func (r *reader) expr(node syntax.Expr) value {
	r.work++
	if r.work > mostWork || r.variables == nil {
		r.refuse(node, "code that is too hard to follow")
	}
	v := r.describe(node)
	if is[foreign](v) && r.mayUseIterator(node) {
		r.refuseUse(node, v, "this, which may depend on more than one item")
	}
	return v
}

// labelBuiltins are those that may be given what is foreign. They do not go through an iterator.
var labelBuiltins = []string{"chr", "format", "len", "ord", "print", "repr", "str"}

// mayUseIterator reports whether an expression whose value is foreign may use up a part of an iterator. How much it
// uses would then be foreign too. Its operands have been looked at already.
func (r *reader) mayUseIterator(node syntax.Expr) (may bool) {
	switch n := node.(type) {
	case *syntax.JoinedStr, *syntax.FormattedValue, *syntax.BinOp, *syntax.Subscript:
		return false
	case *syntax.Call:
		method, isMethod := n.Func.(*syntax.Attribute)
		return !r.followed[n] && !slices.Contains(labelBuiltins, r.builtin(n)) && !(isMethod && method.Attr == "format")
	}
	syntax.Inspect(node, func(inner syntax.Node) bool {
		switch n := inner.(type) {
		case *syntax.Call, *syntax.Comprehension, *syntax.Starred:
			may = true
		case *syntax.Compare:
			may = may || slices.Contains(n.Ops, syntax.In) || slices.Contains(n.Ops, syntax.NotIn)
		}
		return !may
	})
	return may
}

func (r *reader) describe(node syntax.Expr) value {
	switch n := node.(type) {
	case *syntax.Name:
		return r.read(n)
	case *syntax.Tuple:
		return r.display(n, n.Elts, false)
	case *syntax.List:
		return r.display(n, n.Elts, true)
	case *syntax.BinOp:
		return r.binary(n)
	case *syntax.Compare:
		return r.compare(n)
	case *syntax.IfExp:
		return r.conditional(n)
	case *syntax.Subscript:
		return r.subscript(n)
	case *syntax.Call:
		return r.call(n)
	case *syntax.Lambda:
		return r.newFunction(n, n.Args)
	case *syntax.ListComp:
		return r.comprehension(n, n.Elt, n.Generators)
	case *syntax.GeneratorExp:
		return r.comprehension(n, n.Elt, n.Generators)
	case *syntax.SetComp:
		return r.asSet(n, r.comprehension(n, n.Elt, n.Generators))
	case *syntax.DictComp:
		if r.isClosed(n, r.frame, map[syntax.Node]bool{}) {
			return own{}
		}
		return foreign{n}
	case *syntax.NamedExpr, *syntax.Yield, *syntax.YieldFrom, *syntax.Await:
		r.refuse(n, "this expression")
	}
	var operands []value
	syntax.Children(node, func(child syntax.Node) { operands = append(operands, r.expr(child.(syntax.Expr))) })
	return r.computedFrom(node, operands...)
}

func (r *reader) values(nodes []syntax.Expr) (values []value) {
	for _, node := range nodes {
		values = append(values, r.expr(node))
	}
	return values
}

// computedFrom describes what any code at all makes of some values.
func (r *reader) computedFrom(node syntax.Node, operands ...value) value {
	for _, operand := range operands {
		if f, isForeign := operand.(foreign); isForeign && f.from != nil {
			return f
		}
		f, isFunction := operand.(function)
		if isFunction && r.isClosed(f.node, f.outer, map[syntax.Node]bool{}) {
			continue
		}
		if !isOwn(operand) {
			return foreign{node}
		}
	}
	return own{}
}

// display reads (a, b) or [a, b], in which a * may spread a list.
func (r *reader) display(node syntax.Node, items []syntax.Expr, isList bool) value {
	var whole value = tuple{}
	for _, item := range items {
		var more value
		if starred, isStarred := item.(*syntax.Starred); isStarred {
			more = r.peek(starred.Value)
		} else {
			more = tuple{items: []value{r.expr(item)}}
		}
		whole = r.joined(node, whole, more)
	}
	switch v := whole.(type) {
	case tuple:
		v.isList = isList
		return v
	case list:
		return v.copied(classOf(isList))
	}
	return whole
}

func classOf(isList bool) class {
	if isList {
		return listClass
	}
	return tupleClass
}

// copied describes a new list or tuple with the same items.
func (l list) copied(c class) list {
	l.class, l.aliased = c, false
	return l
}

func (r *reader) binary(n *syntax.BinOp) value {
	a, b := r.peek(n.Left), r.peek(n.Right)
	if i, isIndex := a.(index); isIndex && (n.Op == syntax.Add || n.Op == syntax.Sub) {
		amount, isSmall := smallInt(n.Right)
		if n.Op == syntax.Sub {
			amount = -amount
		}
		if isSmall {
			return index{i.plus + amount}
		}
	}
	if n.Op == syntax.Add {
		return r.concatenate(n, a, b)
	}
	return r.computedFrom(n, a, b)
}

// smallInt gives the value of the literals 0 and 1, which are all that is ever added to an index.
func smallInt(node syntax.Expr) (int64, bool) {
	v, isLiteral := eval.Literal(node)
	if !isLiteral || v.Kind() != eval.KindInt {
		return 0, false
	}
	return v.Int(), v.Int() == 0 || v.Int() == 1
}

// concatenate reads a + b.
func (r *reader) concatenate(at syntax.Node, a, b value) value {
	isGiven := func(v value) bool { return is[list](v) && v.(list).class == givenClass }
	isList := func(v value) bool {
		display, isDisplay := v.(tuple)
		return isDisplay && display.isList || is[many](v) || is[list](v) && v.(list).class == listClass
	}
	if isGiven(a) && isList(b) || isList(a) && isGiven(b) {
		r.WantsLists = true
	}
	return r.joined(at, a, b)
}

// joined describes the items of one value followed by those of another.
func (r *reader) joined(at syntax.Node, a, b value) value {
	var whole value
	switch {
	case is[list](a):
		whole = r.appended(a.(list), b)
	case is[list](b):
		whole = r.prepended(a, b.(list))
	case is[tuple](a) && is[tuple](b):
		first, second := a.(tuple), b.(tuple)
		first.items = slices.Concat(first.items, second.items)
		return first
	case is[many](a) && is[many](b) && !(isOwn(a) && isOwn(b)):
		whole = join(a, b)
		if both, isMany := whole.(many); isMany {
			both.inOrder, both.aliased = false, false
			return both
		}
	}
	if l, isList := whole.(list); isList {
		return l.copied(l.class)
	}
	return r.computedFrom(at, a, b)
}

// appended describes a list with more items after it. It gives nil if that is not a list that can be followed.
func (r *reader) appended(l list, more value) value {
	other, isList := more.(list)
	if !isList {
		if !isOwn(more) {
			return nil
		}
		if l.after && l.order == InPlace {
			l.order = AtEnd
		}
		l.added = true
		return l.withOwn(addCounts(l.count, ownCount(more)))
	}
	isTwice := l.before && other.before || l.after && other.after
	if other.field != l.field || isTwice || other.lead > 0 {
		return nil
	}
	l.order = max(l.order, other.order)
	if l.after {
		l.order = Unknown
	}
	l.before, l.after, l.added = l.before || other.before, l.after || other.after, l.added || other.added
	return l.withOwn(addCounts(l.count, other.count))
}

// prepended is appended, for items before a list.
func (r *reader) prepended(more value, l list) value {
	count := ownCount(more)
	switch {
	case !isOwn(more) || l.lead > 0:
		return nil
	case count == 0:
		return l
	case r.isVariadic && r.isFixedFields(more):
		l.lead = count
		return l
	case l.before && l.order == InPlace:
		l.order = AtFront
	}
	l.added = true
	return l.withOwn(addCounts(l.count, count))
}

// isFixedFields reports whether a value is a display of all the fields before the last.
func (r *reader) isFixedFields(v value) bool {
	display, isDisplay := v.(tuple)
	if !isDisplay || len(display.items) != r.Fields-1 {
		return false
	}
	for field, item := range display.items {
		if !same(item, own{field + 1}) {
			return false
		}
	}
	return true
}

// compare knows whether an index is that of the singled-out item.
func (r *reader) compare(n *syntax.Compare) value {
	operands := r.values(append([]syntax.Expr{n.Left}, n.Comparators...))
	if len(n.Ops) == 1 && (n.Ops[0] == syntax.Eq || n.Ops[0] == syntax.NotEq) {
		a, b := operands[0], operands[1]
		if is[otherIndex](a) {
			a, b = b, a
		}
		if same(a, index{}) && (same(b, index{}) || is[otherIndex](b)) {
			return truth(is[index](b) == (n.Ops[0] == syntax.Eq))
		}
	}
	return r.computedFrom(n, operands...)
}

func (r *reader) conditional(n *syntax.IfExp) value {
	test := r.peek(n.Test)
	if holds, isKnown := test.(truth); isKnown {
		if holds {
			return r.expr(n.Body)
		}
		return r.expr(n.OrElse)
	}
	a, b := r.expr(n.Body), r.expr(n.OrElse)
	if !isOwn(test) {
		return r.computedFrom(n, test)
	}
	return join(a, b)
}

func (r *reader) subscript(n *syntax.Subscript) value {
	container := r.peek(n.Value)
	if display, isDisplay := container.(tuple); isDisplay {
		if i, isSmall := smallInt(n.Slice); isSmall && int(i) < len(display.items) {
			return asHeld(display.items[i])
		}
	}
	l, isList := container.(list)
	if !isList {
		return r.computedFrom(n, container, r.expr(n.Slice))
	}
	if bounds, isSlice := n.Slice.(*syntax.Slice); isSlice {
		return r.slice(n, l, bounds)
	}
	switch key := r.expr(n.Slice); {
	case l.isAligned() && same(key, index{}):
		return own{l.ownItem}
	case l.isAligned() && is[otherIndex](key):
		return otherItem{l.field}
	}
	return foreign{n}
}

// slice reads l[:], l[:i] and l[i+1:].
func (r *reader) slice(n *syntax.Subscript, l list, bounds *syntax.Slice) value {
	lower, upper := bounds.Lower, bounds.Upper
	if lower != nil {
		if start, isSmall := smallInt(lower); isSmall && start == 0 {
			lower = nil
		}
	}
	l = l.copied(l.class)
	switch {
	case bounds.Step != nil:
	case lower == nil && upper == nil:
		return l
	case !l.isAligned():
	case lower == nil && same(r.expr(upper), index{}):
		l.after = false
		return l.withOwn(0)
	case upper == nil && same(r.expr(lower), index{plus: 1}):
		l.before = false
		return l.withOwn(0)
	}
	return foreign{n}
}
