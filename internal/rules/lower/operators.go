package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// binary applies an operator, by the types of its operands.
func (s *scope) binary(op eval.Op, a, b *value) *value {
	if isVariant(a) || isVariant(b) {
		return s.across(func(v []*value) *value { return s.binary(op, v[0], v[1]) }, a, b)
	}
	a, b = s.notNone(a), s.notNone(b)
	if a.hasClass() || b.hasClass() {
		if result := s.instanceBinary(op, a, b); result != nil {
			return result
		}
	}
	if both, known := asConstants(a, b); known && !s.isConstantView(a, b) {
		return s.foldFresh(func(t *eval.Thread) eval.Value { return t.Binary(op, both[0], both[1]) })
	}
	if op == eval.Mod && a.flavour == textFlavour {
		return s.percentFormat(a, b)
	}
	a, b = s.viewsAsSets(s.open(a), s.open(b))
	switch {
	case a.flavour.isDict() && b.flavour.isDict():
		return s.combineDicts(op, a, b)
	case s.needsLongs(op, a, b):
		return s.longArithmetic(op, a, b)
	case a.kind == intKind && b.kind == intKind && op != eval.MatMul:
		return s.intArithmetic(op, a, b)
	case a.isNumber() && b.isNumber():
		return s.floatArithmetic(op, a, b)
	case a.kind == longKind || b.kind == longKind: // with a float, or as a count
		return s.binary(op, s.narrowed(a), s.narrowed(b))
	case a.flavour.isSet() && b.flavour.isSet() && isSetOperator(op):
		return s.combineSets(op, a, b)
	case a.flavour.isSet() || b.flavour.isSet():
		// A set is held as a sequence, but has no + or *.
	case op == eval.Add && a.isSequence() && a.flavour == b.flavour:
		return s.rope(a.flavour, a, b)
	case op == eval.Mul && a.isSequence() && b.kind == intKind:
		return s.repeated(a, b)
	case op == eval.Mul && b.isSequence() && a.kind == intKind:
		return s.repeated(b, a)
	}
	s.refuseBigInt(a)
	s.refuseBigInt(b)
	s.refuse("%v is used on %s and %s", op, describe(a), describe(b))
	return nil
}

func (l *lowering) intArithmetic(op eval.Op, a, b *value) *value {
	switch op {
	case eval.Add:
		return l.plus(a, b)
	case eval.Sub:
		return l.minus(a, b)
	case eval.Mul:
		return l.product(a, b)
	case eval.FloorDiv:
		return l.floorDiv(a, b)
	case eval.Mod:
		return l.modulo(a, b)
	case eval.And:
		return l.bitwise(ir.And, a, b)
	case eval.Or:
		return l.bitwise(ir.Or, a, b)
	case eval.Xor:
		return l.bitwise(ir.Xor, a, b)
	case eval.LShift:
		return l.shiftLeft(a, b)
	case eval.RShift:
		return l.shiftRight(a, b)
	case eval.Pow:
		return l.power(a, b)
	}
	return l.floatArithmetic(op, a, b) // a / b
}

// unary applies an operator. Those of arithmetic are written as binary ones.
func (s *scope) unary(op syntax.Operator, v *value) *value {
	if isVariant(v) {
		return s.across(func(v []*value) *value { return s.unary(op, v[0]) }, v)
	}
	if defines(v.instanceType(), unaryNames[op]) {
		return s.onlySpecial(v, unaryNames[op])
	}
	if v.flavour == counterFlavour && (op == syntax.UAdd || op == syntax.USub) {
		return s.signedCounter(op, v)
	}
	switch op {
	case syntax.Not:
		return s.boolean(s.truthOf(v).Not())
	case syntax.Invert:
		return s.binary(eval.Sub, integer(-1), s.asInteger(v))
	case syntax.USub:
		if s.notNone(v).kind == floatKind {
			return s.binary(eval.Mul, integer(-1), v) // which gives -0.0 for 0.0, as 0 - v would not
		}
		return s.binary(eval.Sub, integer(0), v)
	}
	return s.binary(eval.Mul, integer(1), s.asInteger(v))
}
