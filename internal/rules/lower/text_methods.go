package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the methods of str. An argument that is left out is nil.

// keptText is asText for an argument that is used more than once.
func (s *scope) keptText(v *value) *value { return s.materialize(s.asText(v)) }

// findText gives the first index, from one on, at which a string holds another, or -1.
func (s *scope) findText(text, sought, from *value) *value {
	text = s.array(s.indexable(text))
	sought = s.indexable(s.asText(sought))
	length := s.length(sought)
	return s.choose(func(give func(*value)) {
		lastPlace := s.minus(text.length, length)
		places := s.greatest(s.plus(s.minus(lastPlace, from), integer(1)), integer(0))
		s.eachIndex(places, func(i *value) {
			at := s.plus(from, i)
			s.block(func(differs *label) {
				tail := s.section(text, at, text.length)
				s.eachPair(sought, tail, func(x, y *value) { s.jumpIfUnequal(x, y, differs) })
				give(at)
			})
		})
		give(integer(-1))
	})
}

// everyMatch is the limit for eachMatch that is never reached, as it is for Python's replace.
const everyMatch = -1

// eachMatch goes through the places where a string holds another, with no overlap, up to a number of them.
// It gives visit the index after the match before, and that of this match. It returns the index after the last.
func (s *scope) eachMatch(text, sought, most *value, visit func(from, at *value)) (end *value) {
	length := s.length(sought)
	s.giveUpIf(relate(ir.Equal, length, integer(0)))
	from := s.copied(zero)
	left := s.copied(most.word)
	s.plainLoop(func(exit *label) {
		s.jumpIf(isZero(left), exit)
		start := number(s.copied(from), anyLength)
		at := s.findText(text, sought, start)
		s.jumpIf(relate(ir.Less, at, integer(0)), exit)
		visit(start, number(at.word, anyLength))
		s.set(from, s.plus(at, length).word)
		s.decrement(left)
	})
	return number(from, anyLength)
}

func (s *scope) textReplace(text, old, replacement, count *value) *value {
	text = s.array(text)
	old = s.keptText(old)
	replacement = s.keptText(replacement)
	result := s.emptyVector(textFlavour, codePoint, text.length)
	end := s.eachMatch(text, old, s.intOr(count, everyMatch), func(from, at *value) {
		s.appendText(result, s.section(text, from, at))
		s.appendText(result, replacement)
	})
	s.appendText(result, s.section(text, end, text.length))
	return s.array(result)
}

// appendText adds a string to a vector of code points.
func (s *scope) appendText(vector, text *value) {
	for _, piece := range s.pieces(s.asText(text)) {
		if length := s.length(piece); length.high > 0 {
			array, first := s.lengthen(vector, length)
			s.copyItems(array, first, piece)
		}
	}
}

var anyText = arrayType(textFlavour, anyLength, codePoint)

func (s *scope) textSplit(text, separator, most *value) *value {
	if given(separator) == nil {
		if most != nil {
			s.refuse("split is given a limit, and no separator")
		}
		return s.splitAtSpaces(text)
	}
	text = s.array(text)
	parts := s.vector(s.allocate(tupleFlavour, anyText, integer(0)))
	end := s.eachMatch(text, s.keptText(separator), s.intOr(most, everyMatch), func(from, at *value) {
		s.appendItem(parts, s.section(text, from, at))
	})
	s.appendItem(parts, s.section(text, end, text.length))
	return s.rope(listFlavour, parts)
}

func (s *scope) textJoin(separator, iterable *value) *value {
	separator = s.materialize(separator)
	items := s.indexable(s.collect(tupleFlavour, iterable))
	if items.kind == tupleKind {
		var parts []*value
		for i, item := range items.items {
			if i > 0 {
				parts = append(parts, separator)
			}
			parts = append(parts, s.asText(item))
		}
		return s.rope(textFlavour, parts...)
	}
	if s.length(separator).high == 0 && isCharacterType(items.item) {
		// An array of characters has the same words as their string.
		text := &value{kind: arrayKind, flavour: textFlavour, item: codePoint, word: items.word, length: items.length}
		text.makers = items.makers
		return s.rope(textFlavour, text)
	}
	result := s.emptyVector(textFlavour, codePoint, items.length)
	s.eachIndex(items.length, func(i *value) {
		s.when(relate(ir.NotEqual, i, integer(0)), func() { s.appendText(result, separator) })
		s.appendText(result, s.rawItem(items, i))
	})
	return s.array(result)
}

func isCharacterType(t *typ) bool {
	return t.kind == tupleKind && t.flavour == textFlavour && len(t.items) == 1
}

// ends says which ends of a string are stripped.
type ends struct{ left, right bool }

func (which ends) strip(s *scope, text, unwanted *value) *value {
	text = s.array(text)
	isUnwanted := func(c *value) ir.Test { return s.isIn(spaces, c.items[0]) }
	if given(unwanted) != nil {
		unwanted = s.keptText(unwanted)
		isUnwanted = func(c *value) ir.Test { return s.contains(unwanted, c) }
	}
	start := s.copied(zero)
	stop := s.copied(text.length.word)
	// trim moves start or stop by a step, while the character at an offset from it is unwanted.
	trim := func(end ir.Operand, offset, step int64) {
		s.spendFuel(text.length.word)
		s.plainLoop(func(exit *label) {
			s.jumpIf(ir.Compare(ir.NotLess, start, stop), exit)
			c := s.item(text, s.plus(number(end, anyLength), integer(offset)))
			s.jumpIf(isUnwanted(c).Not(), exit)
			s.addTo(end, ir.Constant(step))
		})
	}
	if which.left {
		trim(start, 0, 1)
	}
	if which.right {
		trim(stop, -1, -1)
	}
	return s.section(text, number(start, anyLength), number(stop, anyLength))
}
