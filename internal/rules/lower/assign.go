package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

func (s *scope) assignment(node syntax.Expr, targets ...syntax.Expr) {
	if len(targets) == 1 {
		s.assignTo(targets[0], s.materialize(s.assignedValue(node, targets[0])))
		return
	}
	v := s.materialize(s.expr(node))
	for _, target := range targets {
		s.assignTo(target, v)
	}
}

// assignTo assigns a value that has been materialized.
func (s *scope) assignTo(target syntax.Expr, v *value) {
	switch n := target.(type) {
	case *syntax.Name:
		s.bind(n.ID, v)
	case *syntax.Starred:
		s.assignTo(n.Value, v)
	case *syntax.Tuple:
		s.at(n).unpack(n.Elts, v)
	case *syntax.List:
		s.at(n).unpack(n.Elts, v)
	case *syntax.Subscript:
		container := s.expr(n.Value)
		if slice, isSlice := n.Slice.(*syntax.Slice); isSlice {
			lower, upper := s.exprOrNone(slice.Lower), s.exprOrNone(slice.Upper)
			if slice.Step == nil {
				s.at(n).setSlice(container, lower, upper, v)
			} else {
				s.at(n).setSteppedSlice(container, lower, upper, s.expr(slice.Step), v)
			}
			return
		}
		key := s.expr(n.Slice)
		s.foreseeIndex(container, key)
		s.at(n).setItem(container, key, v)
	case *syntax.Attribute:
		s.at(n).setAttribute(s.expr(n.Value), n.Attr, v)
	}
}

func isStarred(node syntax.Expr) bool {
	_, is := node.(*syntax.Starred)
	return is
}

// unpack assigns the items of an iterable to some targets, of which one may be starred.
// All the items are read before any is assigned, since a target may be a place in the same list.
func (s *scope) unpack(targets []syntax.Expr, iterable *value) {
	if isVariant(iterable) {
		s.eachAlternative(iterable, func(iterable *value) { s.unpack(targets, iterable) })
		return
	}
	v := s.open(s.inOrder(iterable))
	if !v.isSequence() || v.flavour == textFlavour {
		v = s.collect(tupleFlavour, v)
	}
	v = s.indexable(v)
	length := s.length(v)

	count := int64(len(targets))
	star := int64(slices.IndexFunc(targets, isStarred))
	if star < 0 {
		s.giveUpIf(relate(ir.NotEqual, length, integer(count)))
	} else {
		s.giveUpIf(relate(ir.Less, length, integer(count-1)))
	}

	items := make([]*value, count)
	for i := range count {
		fromEnd := s.minus(length, integer(count-i)) // the index for this target, counting from the last
		switch {
		case star < 0 || i < star:
			items[i] = s.rawItem(v, integer(i))
		case i > star:
			items[i] = s.rawItem(v, fromEnd)
		default:
			middle := s.getSlice(s.rope(tupleFlavour, v), integer(i), s.plus(fromEnd, integer(1)), none)
			items[i] = s.materialize(s.rope(listFlavour, middle))
		}
	}
	for i, target := range targets {
		s.assignTo(target, items[i])
	}
}

func (s *scope) augmentedAssignment(n *syntax.AugAssign) {
	op := eval.OpOf(n.Op)
	switch target := n.Target.(type) {
	case *syntax.Name:
		old := s.readName(target.ID)
		if op == eval.Add && old.flavour == textFlavour {
			s.bind(target.ID, s.inPlace(op, old, s.assignedValue(n.Value, target)))
			return
		}
		s.bind(target.ID, s.inPlace(op, old, s.expr(n.Value)))
	case *syntax.Subscript:
		container := s.materialize(s.expr(target.Value))
		key := s.expr(target.Slice)
		s.foreseeItem(container, key)
		if dict := s.notNone(container); dict.flavour.isDict() {
			s.changeEntry(dict, key, func(old *value) *value { return s.inPlace(op, old, s.expr(n.Value)) })
			return
		}
		old := s.getItem(container, key)
		s.setItem(container, key, s.inPlace(op, old, s.expr(n.Value)))
	case *syntax.Attribute:
		instance := s.materialize(s.expr(target.Value))
		old := s.at(target).attribute(instance, target.Attr)
		s.setAttribute(instance, target.Attr, s.inPlace(op, old, s.expr(n.Value)))
	}
}

// inPlace applies an operator such as +=, which changes a list or a set, and makes a new value of anything else.
func (s *scope) inPlace(op eval.Op, old, operand *value) *value {
	if isVariant(old) || isVariant(operand) {
		return s.across(func(v []*value) *value { return s.inPlace(op, v[0], v[1]) }, old, operand)
	}
	if name := "__i" + operatorNames[op] + "__"; defines(s.notNone(old).instanceType(), name) {
		return s.onlySpecial(s.notNone(old), name, operand)
	}
	old = s.notNone(old)
	switch {
	case old.flavour.isDict():
		s.updateDict(op, old, operand)
	case (old.flavour == listFlavour || old.flavour == dequeFlavour) && op == eval.Add:
		s.listExtend(old, operand)
	case old.flavour == setFlavour && operand.flavour.isSet() && isSetOperator(op):
		s.updateSet(op, old, operand)
	case old.flavour == listFlavour && op == eval.Mul:
		s.setSlice(old, none, none, s.repeated(old, s.asInt(operand)))
	case old.flavour.isMutable():
		s.refuse("%v= is used on %s", op, describe(old))
	default:
		return s.binary(op, old, operand)
	}
	return old
}

func (s *scope) delete(target syntax.Expr) {
	if name, isName := target.(*syntax.Name); isName {
		s.readName(name.ID) // which gives up if it has no value
		s.bind(name.ID, unset)
		return
	}
	n, isSubscript := target.(*syntax.Subscript)
	if !isSubscript {
		s.refuse("an attribute, or a tuple of targets, is deleted")
	}
	container := s.expr(n.Value)
	if slice, isSlice := n.Slice.(*syntax.Slice); isSlice && slice.Step == nil {
		s.setSlice(container, s.exprOrNone(slice.Lower), s.exprOrNone(slice.Upper), tuple())
		return
	}
	if dict := s.notNone(container); dict.flavour.isDict() {
		s.deleteEntry(dict, s.expr(n.Slice))
		return
	}
	if instance := s.notNone(container); instance.isInstance() {
		s.onlySpecial(instance, "__delitem__", s.expr(n.Slice))
		return
	}
	s.listPop(container, s.expr(n.Slice))
}
