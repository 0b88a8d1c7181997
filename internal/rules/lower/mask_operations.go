package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// These are the operations on sets that are quick on masks. Each that gives a value gives nil where it does not apply,
// and the operation is then done on arrays.

// asMask makes a mask of another, or a frozenset of members that a universe has room for.
func (s *scope) asMask(f flavour, items *value) *value {
	if items.kind == maskKind {
		return s.newMask(f, items.universe, s.maskWords(items))
	}
	if f != frozenFlavour || !s.guesses.hasMasks() || !s.open(items).isSequence() {
		return nil
	}
	var u *universe
	s.eachType(items, func(t *typ) { u = s.universeFor(t) })
	if u == nil || !s.holdsMembers(items, u) {
		return nil
	}
	return s.newMask(f, u, s.maskOf(items, u, mustBeWithin))
}

// listedFor gives the items of an iterable as a sequence if they are to be combined with a mask, so that their type is
// known.
func (s *scope) listedFor(set, iterable *value) *value {
	if set.kind != maskKind || iterable.flavour.isSet() {
		return iterable
	}
	return s.step(operandStep).collect(tupleFlavour, iterable)
}

// combineMasks is combineSets where one of two sequences is a mask.
func (s *scope) combineMasks(op eval.Op, set, other *value) *value {
	u := set.universe
	if set.kind != maskKind {
		u = other.universe
	}
	keepsOutsiders := op == eval.Sub && set.kind != maskKind
	if u == nil || keepsOutsiders || !s.holdsMembers(set, u) || !s.holdsMembers(other, u) {
		return nil
	}
	isStrict := op == eval.Or || op == eval.Xor
	words := s.combineWords(op, s.maskOf(set, u, isStrict), s.maskOf(other, u, isStrict))
	return s.newMask(set.flavour, u, words)
}

func (l *lowering) combineWords(op eval.Op, a, b []ir.Operand) []ir.Operand {
	words := make([]ir.Operand, len(a))
	for i := range words {
		switch op {
		case eval.Or:
			words[i] = l.op(ir.Or, a[i], b[i])
		case eval.And:
			words[i] = l.op(ir.And, a[i], b[i])
		case eval.Xor:
			words[i] = l.op(ir.Xor, a[i], b[i])
		default:
			words[i] = l.op(ir.And, a[i], l.op(ir.Xor, b[i], ir.Constant(-1)))
		}
	}
	return words
}

// binaryExpr lowers an operator and its operands. A set that is written out just to be combined with a mask, as in
// cells - {a, b}, is not made: its items are enough.
func (s *scope) binaryExpr(n *syntax.BinOp) *value {
	op := eval.OpOf(n.Op)
	left := s.expr(n.Left)
	if left.kind == maskKind && isSetOperator(op) {
		switch right := n.Right.(type) {
		case *syntax.Set:
			return s.combineSets(op, left, s.at(right).display(tupleFlavour, right.Elts))
		case *syntax.SetComp:
			return s.combineSets(op, left, s.at(right).comprehension(right, right.Generators, right.Elt))
		}
	}
	right := s.expr(n.Right)
	s.foreseeDivision(op, left, right)
	return s.binary(op, left, right)
}

// isMemberFor reports whether a set is a mask, and an item has the form of its members.
func (l *lowering) isMemberFor(set, item *value) bool {
	return set.kind == maskKind && set.universe.holds(l.typeOf(item))
}

// maskContains is Python's member in set.
func (l *lowering) maskContains(set, member *value) ir.Test {
	return l.truthOf(l.decide(func(no *label) {
		bit := l.memberBit(set.universe, member, func(outside ir.Test) { l.jumpIf(outside, no) })
		l.jumpIf(l.anyBit(l.combineWords(eval.And, l.maskWords(set), bit)).Not(), no)
	}))
}

// masksDiffer is Python's a != b, for two masks of one universe.
func (l *lowering) masksDiffer(a, b *value) ir.Test {
	return l.anyBit(l.combineWords(eval.Xor, l.maskWords(a), l.maskWords(b)))
}

// isSubsetOfMask is isSubset where the second set is a mask.
func (s *scope) isSubsetOfMask(op syntax.Operator, a, b *value) ir.Test {
	return s.truthOf(s.decide(func(no *label) {
		if op == syntax.Lt {
			s.jumpIf(relate(ir.NotLess, s.length(a), s.length(b)), no)
		}
		if isMaskOf(a, b.universe) {
			s.jumpIf(s.anyBit(s.combineWords(eval.Sub, s.maskWords(a), s.maskWords(b))), no)
			return
		}
		s.eachRawItem(a, func(item *value) { s.jumpIf(s.contains(b, item).Not(), no) })
	}))
}

// changeMask combines a set with the items of a sequence in place, and reports whether it could.
func (s *scope) changeMask(op eval.Op, set, items *value) bool {
	if set.kind != maskKind || set.makers == nil {
		return false
	}
	combined := s.combineMasks(op, set, items)
	if combined == nil {
		return false
	}
	s.refuseIfCached(set.makers)
	s.changes++
	s.noteChangeOf(set)
	s.storeWords(set.word, 0, combined.mask)
	return true
}
