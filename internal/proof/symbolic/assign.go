package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func (m *machine) assign(target syntax.Expr, v value) {
	switch t := target.(type) {
	case *syntax.Name:
		m.write(t.ID, v)
	case *syntax.Subscript:
		container := m.expr(t.Value)
		key := m.expr(t.Slice)
		m.setItem(container, key, v)
	case *syntax.Tuple:
		m.unpack(t.Elts, v)
	case *syntax.List:
		m.unpack(t.Elts, v)
	default:
		m.refuse("this kind of assignment")
	}
}

// unpack runs a, b = v.
func (m *machine) unpack(targets []syntax.Expr, v value) {
	m.eachSide(v, func(side value) {
		items := m.fixedItems(side)
		if len(items) != len(targets) {
			m.refuse("an assignment of %d values to %d names", len(items), len(targets))
		}
		for i, item := range items {
			m.assign(targets[i], item)
		}
	})
}

// augmentedAssign runs x += y and its kin.
//
// Python extends a list in place, and then assigns the same list to the target again. That assignment changes nothing,
// so it is left out. A loop could not otherwise add to a list by +=, and a list could not be an item of another.
func (m *machine) augmentedAssign(s *syntax.AugAssign) {
	item, isItem := s.Target.(*syntax.Subscript)
	if !isItem {
		result, inPlace := m.augment(s, m.expr(s.Target))
		if !inPlace {
			m.assign(s.Target, result)
		}
		return
	}
	// Python works out the container and the key once, before the operand.
	container := m.expr(item.Value)
	key := m.expr(item.Slice)
	result, inPlace := m.augment(s, m.getItem(container, key))

	// In a tuple even the assignment of the same item is an error, which setItem refuses.
	outer, isSequence := container.(*sequence)
	isInList := isSequence && outer.class == eval.ListType
	if !inPlace || !isInList {
		m.setItem(container, key, result)
	}
}

// augment evaluates the operand of an augmented assignment, and applies it to the target's old value.
// It reports whether the result is that same object, changed in place.
func (m *machine) augment(s *syntax.AugAssign, old value) (result value, inPlace bool) {
	began := m.now()
	operand := m.expr(s.Value)
	if list, isSequence := old.(*sequence); isSequence && extendsInPlace(s.Op, list) && !m.wasRebound(s.Target, began) {
		m.eachSide(operand, func(side value) {
			if isSet(list) && !isSet(side) {
				m.refuse("this change to a list")
			}
		})
		m.extend(list, operand)
		return list, true
	}
	if mayChangeInPlace(old) {
		m.refuse("this change to a list")
	}
	return m.binary(s.Op, old, operand), false
}

// extendsInPlace reports whether an augmented assignment is += on a list, or |= on a set.
func extendsInPlace(op syntax.Operator, s *sequence) bool {
	return op == syntax.Add && s.class == eval.ListType || op == syntax.BitOr && s.class == eval.SetType
}

// mayChangeInPlace reports whether x op= y may differ from x = x op y.
func mayChangeInPlace(x value) bool {
	switch x := x.(type) {
	case *sequence:
		return x.class != eval.TupleType
	case eval.Value:
		return x.Kind() != eval.KindStr
	}
	return is[either](x)
}

// wasRebound reports whether a target is a name that has been assigned since some moment, as := in the operand can do.
// To assign the old list to it again would then be a change.
func (m *machine) wasRebound(target syntax.Expr, since moment) bool {
	name, isName := target.(*syntax.Name)
	return isName && slices.Contains(m.changes[since.changes:], place{frame: m.frame, name: name.ID})
}
