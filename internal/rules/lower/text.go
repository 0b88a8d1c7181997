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
	v = s.open(s.notNone(v))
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
	if constant, known := v.asConstant(); known {
		return s.fold(func(t *eval.Thread) eval.Value { return eval.Str(t.Str(constant)) })
	}
	if v.isPlainInt() {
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
	const room = 68 // enough for 64 binary digits, a prefix and a sign
	if v.within(bounds{0, min(base, 10) - 1}) && prefix == "" {
		return character(s.plus(v, integer('0')))
	}
	size := s.magnitude(v)
	buffer := s.allocate(textFlavour, codePoint, integer(room))
	unwritten := s.copied(size.word)
	first := s.copied(ir.Constant(room))
	prepend := func(code *value) {
		s.decrement(first)
		s.storeItem(buffer, number(first, anyLength), code)
	}
	s.plainLoop(func(exit *label) {
		n := number(s.copied(unwritten), bounds{0, max(size.high, 1)})
		digit := s.modulo(n, integer(base))
		offset := s.pick(relate(ir.Less, digit, integer(10)), ir.Constant('0'), ir.Constant('a'-10))
		prepend(s.plus(digit, number(offset, bounds{'0', 'a'})))
		s.set(unwritten, s.floorDiv(n, integer(base)).word)
		s.jumpIf(isZero(unwritten), exit)
	})
	for _, code := range slices.Backward([]byte(prefix)) {
		prepend(integer(int64(code)))
	}
	s.when(relate(ir.Less, v, integer(0)), func() { prepend(integer('-')) })
	return s.section(buffer, number(first, bounds{0, room - 1}), buffer.length)
}

// toFloatValue is Python's float.
func (s *scope) toFloatValue(x *value) *value { return float(s.toFloat(s.notText(x))) }

// toInt is Python's int. The base is nil if it is left out.
func (s *scope) toInt(x, base *value) *value {
	if v := s.notNone(x); v.flavour == textFlavour || base != nil {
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
