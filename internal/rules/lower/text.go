package lower

import (
	"math"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

func (s *scope) mustText(v *value) *value {
	if v = s.open(s.some(v)); v.flavour == tupleFlavour {
		s.refuse("a tuple stands where a string could")
	} else if v.flavour != textFlavour {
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

// text is Python's str(v).
func (s *scope) text(v *value) *value {
	if constant, known := v.python(); known {
		return lift(s.fold(func(t *eval.Thread) eval.Value { return eval.Str(t.Str(constant)) }))
	} else if v.kind == intKind && v.flavour == plainInt {
		return s.digits(v, 10, "")
	} else if v.flavour != textFlavour {
		s.refuse("%s is made a string", describe(v))
	}
	return v
}

// digits writes an int in a base up to 10, with a prefix after any sign.
func (s *scope) digits(v *value, base int64, prefix string) *value {
	if v.within(bounds{0, base - 1}) && prefix == "" {
		return character(s.plus(v, integer('0')))
	}
	size := s.magnitude(v)
	array, rest, first := s.allocate(textFlavour, codePoint, integer(68)), s.copied(size.word), s.copied(ir.Constant(68))
	prepend := func(code *value) {
		s.update(first, ir.Sub, first, ir.Constant(1))
		s.storeItem(array, number(first, anyLength), code)
	}
	s.spin(func(exit *label) {
		left := number(s.copied(rest), bounds{0, max(size.high, 1)})
		prepend(s.plus(s.divide(left, integer(base), true), integer('0')))
		s.set(rest, s.divide(left, integer(base), false).word)
		s.jumpIf(ir.Compare(ir.Equal, rest, ir.Constant(0)), exit)
	})
	for i := len(prefix) - 1; i >= 0; i-- {
		prepend(integer(int64(prefix[i])))
	}
	s.when(relate(ir.Less, v, integer(0)), func() { prepend(integer('-')) })
	return s.section(array, number(first, bounds{0, 67}), array.length)
}

// parse is Python's int(text, base), for plain digits. The evaluator takes any other.
func (s *scope) parse(text, base *value) *value {
	text, base = s.indexable(s.mustText(text)), s.limited(base, bounds{2, 10})
	digit := func(i *value) *value {
		d := s.minus(s.rawItem(text, i), integer('0'))
		s.giveUpIf(relate(ir.NotBelow, d, base))
		return number(d.word, bounds{0, base.high - 1})
	}
	length := s.limited(s.length(text), bounds{1, math.MaxInt64})
	if length.high == 1 {
		return digit(integer(0))
	}
	text, total, natural := s.array(text), s.copied(ir.Constant(0)), bounds{0, math.MaxInt64}
	s.times(length, func(i *value) { s.set(total, s.plus(s.product(number(total, natural), base), digit(i)).word) })
	return number(total, natural)
}

// findText gives the first index, from one on, at which a string holds another, or -1.
func (s *scope) findText(text, sought, from *value) *value {
	text, sought = s.array(s.indexable(text)), s.indexable(s.mustText(sought))
	length := s.length(sought)
	return s.choose(func(give func(*value)) {
		places := s.greatest(s.plus(s.minus(s.minus(text.length, length), from), integer(1)), integer(0))
		s.times(places, func(i *value) {
			at := s.plus(from, i)
			s.block(func(differs *label) {
				s.pairs(sought, s.section(text, at, text.length), func(x, y *value) { s.differ(x, y, differs) })
				give(at)
			})
		})
		give(integer(-1))
	})
}

// eachMatch goes through the places where a string holds another, with no overlap, up to a number of them.
func (s *scope) eachMatch(text, sought, most *value, visit func(from, at *value)) (end *value) {
	length := s.length(sought)
	s.giveUpIf(relate(ir.Equal, length, integer(0)))
	from, left := s.copied(ir.Constant(0)), s.copied(most.word)
	s.spin(func(exit *label) {
		s.jumpIf(ir.Compare(ir.Equal, left, ir.Constant(0)), exit)
		start := number(s.copied(from), anyLength)
		at := s.findText(text, sought, start)
		s.jumpIf(relate(ir.Less, at, integer(0)), exit)
		visit(start, number(at.word, anyLength))
		s.set(from, s.plus(at, length).word)
		s.update(left, ir.Sub, left, ir.Constant(1))
	})
	return number(from, anyLength)
}

// builder gathers the pieces of a string.
func (s *scope) builder(room *value) (add func(piece *value), vector *value) {
	vector = s.vector(s.allocate(textFlavour, codePoint, room))
	s.store(vector.word, vectorLength, ir.Constant(0))
	return func(piece *value) {
		for _, part := range s.pieces(s.mustText(piece)) {
			if length := s.length(part); length.high > 0 {
				array, first := s.lengthen(vector, length)
				s.copyItems(array, first, part)
			}
		}
	}, vector
}

func (s *scope) joinText(separator, items *value) *value {
	separator, items = s.settle(separator), s.indexable(s.collect(tupleFlavour, items))
	if items.kind == tupleKind {
		var parts []*value
		for _, item := range items.items {
			parts = append(parts, separator, s.mustText(item))
		}
		return s.rope(textFlavour, parts[min(1, len(parts)):]...)
	} else if s.length(separator).high == 0 && items.item.flavour == textFlavour && items.item.kind == tupleKind && len(items.item.items) == 1 {
		return s.rope(textFlavour, &value{kind: arrayKind, flavour: textFlavour, word: items.word, length: items.length, item: codePoint, makers: items.makers})
	}
	add, vector := s.builder(items.length)
	s.times(items.length, func(i *value) {
		s.when(relate(ir.NotEqual, i, integer(0)), func() { add(separator) })
		add(s.rawItem(items, i))
	})
	return s.array(vector)
}

func stripping(left, right bool) builtin {
	return builtin{"self characters", func(s *scope, a []*value) *value {
		text, characters := s.array(a[0]), s.settle(s.mustText(a[1]))
		start, stop := s.copied(ir.Constant(0)), s.copied(text.length.word)
		trim := func(end ir.Operand, look, step int64) {
			s.burn(text.length.word)
			s.spin(func(exit *label) {
				s.jumpIf(ir.Compare(ir.NotLess, start, stop), exit)
				s.jumpIf(s.contains(characters, s.item(text, s.plus(number(end, anyLength), integer(look)))).Not(), exit)
				s.update(end, ir.Add, end, ir.Constant(step))
			})
		}
		if left {
			trim(start, 0, 1)
		}
		if right {
			trim(stop, -1, -1)
		}
		return s.section(text, number(start, anyLength), number(stop, anyLength))
	}}
}

func init() {
	for name, b := range map[string]builtin{
		"strip": stripping(true, true), "lstrip": stripping(true, false), "rstrip": stripping(false, true),
		"join": {"self items", func(s *scope, a []*value) *value { return s.joinText(a[0], a[1]) }},
		"find": {"self sought", func(s *scope, a []*value) *value { return s.findText(a[0], a[1], integer(0)) }},
		"index": {"self sought", func(s *scope, a []*value) *value {
			return s.limited(s.findText(a[0], a[1], integer(0)), bounds{0, math.MaxInt64})
		}},
		"count": {"self sought", func(s *scope, a []*value) *value {
			sought := s.settle(s.mustText(a[1]))
			if s.length(sought).bounds == (bounds{1, 1}) {
				return s.countOf(a[0], sought)
			}
			total := s.copied(ir.Constant(0))
			s.eachMatch(s.array(a[0]), sought, integer(-1), func(_, _ *value) { s.update(total, ir.Add, total, ir.Constant(1)) })
			return number(total, anyLength)
		}},
		"replace": {"self old new count=", func(s *scope, a []*value) *value {
			text, old, replacement := s.array(a[0]), s.settle(s.mustText(a[1])), s.settle(s.mustText(a[2]))
			add, vector := s.builder(text.length)
			end := s.eachMatch(text, old, s.index(or(a[3], integer(-1))), func(from, at *value) {
				add(s.section(text, from, at))
				add(replacement)
			})
			add(s.section(text, end, text.length))
			return s.array(vector)
		}},
		"split": {"self sep", func(s *scope, a []*value) *value {
			text := s.array(a[0])
			parts := s.vector(s.allocate(tupleFlavour, &typ{kind: arrayKind, flavour: textFlavour, bounds: anyLength, items: []*typ{codePoint}}, integer(0)))
			end := s.eachMatch(text, s.settle(s.mustText(a[1])), integer(-1), func(from, at *value) { s.insert(parts, nil, s.section(text, from, at)) })
			s.insert(parts, nil, s.section(text, end, text.length))
			return s.rope(listFlavour, parts)
		}},
		"startswith": {"self prefix", func(s *scope, a []*value) *value {
			prefix := s.settle(s.mustText(a[1]))
			return s.boolean(s.equal(s.getSlice(a[0], none, s.length(prefix), none), prefix))
		}},
		"endswith": {"self suffix", func(s *scope, a []*value) *value {
			text, suffix := s.settle(a[0]), s.settle(s.mustText(a[1]))
			start := s.greatest(s.minus(s.length(text), s.length(suffix)), integer(0))
			return s.boolean(s.equal(s.getSlice(text, start, none, none), suffix))
		}},
	} {
		methods["str."+name] = b
	}
}
