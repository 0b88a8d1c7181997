package lower

import (
	"cmp"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the methods of str that seek another string. An argument that is left out is nil.

// window gives the part of a string between the optional arguments start and end of a method, and where it starts.
func (s *scope) window(text, sought, start, end *value) (part, offset *value) {
	if given(start) == nil && given(end) == nil {
		return text, integer(0)
	}
	// Python does not find even an empty string in a window that starts past the end, which is not modelled.
	s.giveUpIf(s.truthOf(sought).Not())
	array := s.array(s.indexable(text))
	from, to := s.sliceBounds(cmp.Or(start, none), cmp.Or(end, none), array.length)
	return s.section(array, from, to), from
}

// finder is find, rfind, index or rindex.
type finder struct{ fromRight, raises bool }

func (how finder) find(s *scope, text, sought, start, end *value) *value {
	sought = s.keptText(sought)
	part, offset := s.window(text, sought, start, end)
	at := how.firstPlace(s, part, sought)
	if how.raises {
		return s.plus(s.limited(at, anyNatural), offset)
	}
	shifted := s.plus(at, offset)
	return number(s.pick(relate(ir.Less, at, integer(0)), at.word, shifted.word), at.union(shifted.bounds))
}

// firstPlace gives the index at which a search meets a string, or -1.
func (how finder) firstPlace(s *scope, text, sought *value) *value {
	if !how.fromRight {
		return s.findText(text, sought, integer(0))
	}
	text = s.array(s.indexable(text))
	sought = s.indexable(sought)
	lastPlace := s.minus(text.length, s.length(sought))
	return s.choose(func(give func(*value)) {
		s.eachIndex(s.greatest(s.plus(lastPlace, integer(1)), integer(0)), func(i *value) {
			at := number(s.minus(lastPlace, i).word, bounds{0, max(lastPlace.high, 0)})
			s.block(func(differs *label) {
				tail := s.section(text, at, text.length)
				s.eachPair(sought, tail, func(x, y *value) { s.jumpIfUnequal(x, y, differs) })
				give(at)
			})
		})
		give(integer(-1))
	})
}

// partition is the method partition or rpartition.
func (how finder) partition(s *scope, text, separator *value) *value {
	text = s.array(s.indexable(text))
	separator = s.keptText(separator)
	s.giveUpIf(s.truthOf(separator).Not())
	at := how.firstPlace(s, text, separator)
	isAbsent := relate(ir.Less, at, integer(0))
	cut := text.length
	if how.fromRight {
		cut = integer(0)
	}
	start := number(s.pick(isAbsent, cut.word, at.word), anyLength)
	stop := number(s.pick(isAbsent, cut.word, s.plus(at, s.length(separator)).word), anyLength)
	return tuple(s.section(text, integer(0), start), s.section(text, start, stop), s.section(text, stop, text.length))
}

func (s *scope) textCount(text, sought, start, end *value) *value {
	sought = s.keptText(sought)
	text, _ = s.window(text, sought, start, end)
	if s.length(sought).is(1) {
		return s.countOf(text, sought)
	}
	total := s.copied(zero)
	s.eachMatch(s.array(text), sought, integer(everyMatch), func(_, _ *value) { s.increment(total) })
	return number(total, anyLength)
}

// hasAffix is the method startswith or endswith, for one end. It takes a string or a tuple of them.
func (which ends) hasAffix(s *scope, text, affixes, start, end *value) *value {
	text = s.materialize(text)
	if s.notNone(affixes).flavour != tupleFlavour {
		affixes = tuple(affixes)
	}
	return s.decide(func(no *label) {
		s.block(func(yes *label) {
			s.each(affixes, func(affix *value) {
				affix = s.keptText(affix)
				part, _ := s.window(text, affix, start, end)
				s.jumpIf(which.matches(s, part, affix), yes)
			})
			s.jump(no)
		})
	})
}

// matches gives the condition that one end of a string is another string. Both have been materialized.
func (which ends) matches(s *scope, text, affix *value) ir.Test {
	if which.left {
		return s.equal(s.getSlice(text, none, s.length(affix), none), affix)
	}
	start := s.greatest(s.minus(s.length(text), s.length(affix)), integer(0))
	return s.equal(s.getSlice(text, start, none, none), affix)
}

// removeAffix is the method removeprefix or removesuffix.
func (which ends) removeAffix(s *scope, text, affix *value) *value {
	text = s.array(s.indexable(text))
	affix = s.keptText(affix)
	removed := number(s.pick(which.matches(s, text, affix), s.length(affix).word, zero), anyLength)
	if which.left {
		return s.section(text, removed, text.length)
	}
	return s.section(text, integer(0), s.minus(text.length, removed))
}

// sequenceIndex is the method index of a tuple or a list.
func (s *scope) sequenceIndex(sequence, item, start, end *value) *value {
	if start == nil {
		return s.indexOf(sequence, item)
	}
	if end != nil {
		end = s.asInt(end) // None is not taken here, as it is in a slice
	}
	array := s.array(s.indexable(sequence))
	from, to := s.sliceBounds(s.asInt(start), cmp.Or(end, none), array.length)
	return s.plus(s.indexOf(s.section(array, from, to), item), from)
}
