package lower

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A string is a sequence of code points. This file turns strings into other values, and back.

// asText gives a value that must be a string, and gives up if it is not. But it refuses a tuple, since Python allows
// one in some such places, as in startswith.
func (s *scope) asText(v *value) *value {
	v = s.onlyIf(s.notNone(v), func(v *value) bool { return v.flavour == textFlavour })
	v = s.open(s.plain(s.notNone(v)))
	if v.flavour == tupleFlavour {
		s.refuse("a tuple stands where a string could")
	}
	if v.flavour != textFlavour {
		s.giveUp()
	}
	return v
}

func (s *scope) notText(v *value) *value {
	if v.flavour == textFlavour {
		s.refuse("a string stands where a number could")
	}
	return v
}

func (s *scope) ord(c *value) *value {
	text := s.indexable(s.asText(c))
	s.giveUpIf(relate(ir.NotEqual, s.length(text), integer(1)))
	return s.rawItem(text, integer(0))
}

func (s *scope) chr(code *value) *value {
	const firstSurrogate = 0xd800
	return character(s.limited(s.asInt(code), bounds{0, firstSurrogate - 1}))
}

// str is Python's.
func (s *scope) str(v *value) *value {
	if isVariant(v) {
		return s.across(func(v []*value) *value { return s.str(v[0]) }, v)
	}
	if constant, known := v.asConstant(); known {
		return s.fold(func(t *eval.Thread) eval.Value { return eval.Str(t.Str(constant)) })
	}
	if v.hasClass() {
		return s.textOfInstance(v)
	}
	if v.isPlainInt() || v.kind == longKind {
		return s.digits(v, 10, "")
	}
	if v.kind == maybeKind {
		return s.choose(func(give func(*value)) {
			s.unlessNone(v, func(v *value) { give(s.str(v)) })
			give(s.str(none))
		})
	}
	if v.flavour != textFlavour {
		return s.repr(v)
	}
	return v
}

// digits writes an int in a base up to 16, with a prefix after any sign. It fills a buffer from the end.
func (s *scope) digits(v *value, base int64, prefix string) *value {
	const room = 130 // enough for the binary digits of a long, a prefix and a sign
	if v.kind == intKind && v.within(bounds{0, min(base, 10) - 1}) && prefix == "" {
		return character(s.plus(v, integer('0')))
	}
	buffer := s.allocate(textFlavour, codePoint, integer(room))
	first := s.copied(ir.Constant(room))
	prepend := func(code *value) {
		s.decrement(first)
		s.storeItem(buffer, number(first, anyLength), code)
	}
	s.eachDigit(s.abs(v), base, func(digit *value) {
		offset := s.pick(relate(ir.Less, digit, integer(10)), ir.Constant('0'), ir.Constant('a'-10))
		prepend(s.plus(digit, number(offset, bounds{'0', 'a'})))
	})
	for _, code := range slices.Backward([]byte(prefix)) {
		prepend(integer(int64(code)))
	}
	s.when(s.less(v, integer(0)), func() { prepend(integer('-')) })
	return s.section(buffer, number(first, bounds{0, room - 1}), buffer.length)
}

// eachDigit goes through those of an int or a long that is not negative, from the last.
func (l *lowering) eachDigit(n *value, base int64, body func(digit *value)) {
	if n.kind == longKind {
		rest := l.newLongRegisters(n)
		l.plainLoop(func(exit *label) {
			both := l.longDivision(rest.value(), integer(base))
			body(both.items[1])
			l.assign(rest, l.longWords(both.items[0]))
			l.jumpIf(l.anyBit(rest).Not(), exit)
		})
		return
	}
	rest := l.copied(n.word)
	l.plainLoop(func(exit *label) {
		now := number(l.copied(rest), bounds{0, max(n.high, 1)})
		body(l.modulo(now, integer(base)))
		l.set(rest, l.floorDiv(now, integer(base)).word)
		l.jumpIf(isZero(rest), exit)
	})
}

// toFloatValue is Python's float.
func (s *scope) toFloatValue(x *value) *value { return float(s.toFloat(s.notText(x))) }

// toInt is Python's int. The base is nil if it is left out.
func (s *scope) toInt(x, base *value) *value {
	v := s.notNone(x)
	if v.flavour == textFlavour && base == nil {
		s.foreseeInt(v)
	}
	if v.flavour == textFlavour || base != nil {
		return s.parseInt(v, s.intOr(base, 10))
	}
	return s.rounded(ir.Copy, x)
}

// parseInt reads digits after any minus sign, in a base up to 10. It gives up on anything else, such as a space.
func (s *scope) parseInt(text, base *value) *value {
	text = s.indexable(s.asText(text))
	base = s.limited(base, bounds{2, 10})
	length := s.limited(s.length(text), bounds{1, math.MaxInt64})
	if length.high == 1 {
		return s.digitAt(text, integer(0), base)
	}
	array := s.array(text)
	hasSign := relate(ir.Equal, s.rawItem(array, integer(0)), integer('-'))
	digits := s.section(array, s.boolean(hasSign), length)
	s.giveUpIf(s.truthOf(digits).Not())
	total := s.copied(zero)
	s.eachIndex(digits.length, func(i *value) {
		shifted := s.product(number(total, anyNatural), base)
		s.set(total, s.plus(shifted, s.digitAt(digits, i, base)).word)
	})
	return number(s.pick(hasSign, s.op(ir.Sub, zero, total), total), bounds{-math.MaxInt64, math.MaxInt64})
}

func (l *lowering) digitAt(text, index, base *value) *value {
	digit := l.minus(l.rawItem(text, index), integer('0'))
	l.giveUpIf(relate(ir.NotBelow, digit, base))
	return number(digit.word, bounds{0, base.high - 1})
}
