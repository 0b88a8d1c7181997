package parts

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// comprehension reads a list or set comprehension, or a generator expression.
func (r *reader) comprehension(node syntax.Node, item syntax.Expr, clauses []*syntax.Comprehension) (result value) {
	source := r.peek(clauses[0].Iter)
	if is[many](source) {
		source = r.expr(clauses[0].Iter)
	}
	items, isMany := source.(many)
	goesThroughList := is[list](source) || isMany && items.perItem
	r.within(node, r.frame, func(f *frame) {
		if goesThroughList && (r.turn != nil || r.inCanonical) {
			result = r.remade(node, item, clauses, source)
			return
		}
		if is[foreign](source) {
			result = source
			return
		}
		r.collect(f, item, clauses, r.asMany(clauses[0].Iter, source))
		result = f.yielded
	})
	if l, isList := result.(list); isList {
		return l.copied(listClass)
	}
	return result
}

// collect reads the first of some clauses, which goes through some items, and all within it.
func (r *reader) collect(f *frame, item syntax.Expr, clauses []*syntax.Comprehension, items many) {
	clause := clauses[0]
	r.each(f.scope.Node, clause.Iter, items, func(next value) {
		r.assign(clause.Target, next)
		for _, test := range clause.Ifs {
			r.requireOwn(test, r.peek(test))
		}
		if len(clauses) > 1 {
			r.collect(f, item, clauses[1:], r.iterable(clauses[1].Iter))
			return
		}
		f.yielded = r.extended(item, f.yielded, r.turn != f.turn, many{}.with(r.expr(item)))
	})
}

// remade reads a comprehension that makes the list anew within a turn. It may drop the items that fail a test, or
// treat the singled-out one apart by its index. Anything else that goes through all the items is foreign.
func (r *reader) remade(node syntax.Node, item syntax.Expr, clauses []*syntax.Comprehension, source value) value {
	if len(clauses) > 1 {
		return foreign{node}
	}
	clause := clauses[0]
	if l, isList := source.(list); isList {
		bare := func(n syntax.Node) string {
			return strings.NewReplacer(" ", "", "(", "", ")", "").Replace(r.code.Source(n))
		}
		test, isOfItem := r.itemTest(clause.Target, clause.Ifs...)
		if !isOfItem || !isFlat(item) || !isFlat(clause.Target) || bare(item) != bare(clause.Target) {
			return foreign{node}
		}
		return r.filtered(node, l, test)
	}
	items := source.(many)
	if !items.inOrder || r.inCanonical || !r.turn.knowsIndex {
		return foreign{node}
	}
	// Each of the others must be kept as it is.
	r.assign(clause.Target, asOther(items.items[0]))
	other, isOther := r.expr(item).(otherItem)
	if !isOther || r.passes(clause.Ifs) != truth(true) {
		return foreign{node}
	}
	r.assign(clause.Target, foreign{})
	r.assign(clause.Target, items.items[0])
	l := wholeList(other.field)
	l.added = true
	switch passes := r.passes(clause.Ifs); {
	case passes == truth(false):
		return l.withOwn(0)
	case passes == truth(true) && isOwn(r.expr(item)):
		return l.withOwn(1)
	}
	return foreign{node}
}

// isFlat reports whether an expression is a name, or a tuple of names.
func isFlat(node syntax.Expr) bool {
	names := []syntax.Expr{node}
	if display, isTuple := node.(*syntax.Tuple); isTuple {
		names = display.Elts
	}
	return !slices.ContainsFunc(names, func(name syntax.Expr) bool { return !is[*syntax.Name](name) })
}

// asOther describes, for any other item, what a loop gives for the singled-out one.
func asOther(v value) value {
	switch v := v.(type) {
	case index:
		if v.plus == 0 {
			return otherIndex{}
		}
	case own:
		if v.field > 0 {
			return otherItem{v.field - 1}
		}
	case tuple:
		var other tuple
		for _, item := range v.items {
			other.items = append(other.items, asOther(item))
		}
		return other
	}
	return foreign{}
}

// passes gives the truth of some tests together, or nil if that is not known.
func (r *reader) passes(tests []syntax.Expr) value {
	all := truth(true)
	for _, test := range tests {
		holds, isKnown := r.expr(test).(truth)
		if !isKnown {
			return nil
		}
		all = all && holds
	}
	return all
}

// itemTest is a Python condition on one item, which is assigned to a target. It reads no other variable.
type itemTest struct{ target, test string }

// itemTest makes one of some conditions. It reports false if they read a variable that is not in the target.
func (r *reader) itemTest(target syntax.Expr, conditions ...syntax.Expr) (_ itemTest, ok bool) {
	ok = true
	var texts []string
	for _, condition := range conditions {
		texts = append(texts, "("+r.code.Source(condition)+")")
		syntax.Inspect(condition, func(node syntax.Node) bool {
			if name, isName := node.(*syntax.Name); isName && countUses(target, name.ID) == 0 {
				_, isLocal := r.frame.local(name.ID)
				ok = ok && !isLocal
			}
			return ok
		})
	}
	return itemTest{target: "(" + r.code.Source(target) + ")", test: strings.Join(texts, " and ")}, ok
}

// filtered describes a list from which the items that fail a test are dropped.
func (r *reader) filtered(at syntax.Node, l list, keeps itemTest) value {
	switch {
	case keeps.test == "":
		return l
	case len(r.Lists) > 1 || l.lead > 0:
		return foreign{at}
	case !r.inCanonical: // what canonical drops is never played in
		r.requireOfMovers(keeps)
	}
	// The others are no longer at their indices, but the order still tells where to put what a move leaves.
	l.count = unknownCount // so that withOwn leaves the most as it is, since a filter adds no item
	return l.withOwn(unknownCount)
}

// requireOfMovers notes a test that each item which has a move must pass.
func (r *reader) requireOfMovers(test itemTest) {
	if !slices.Contains(r.moversPass, test) {
		r.moversPass = append(r.moversPass, test)
	}
}
