package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the methods of str that ask what kind each character is. They give up on any that is not ASCII.
// An argument that is left out is nil.

// letterClass is some ranges of code points.
type letterClass []bounds

var (
	lowerLetters = letterClass{{'a', 'z'}}
	upperLetters = letterClass{{'A', 'Z'}}
	anyLetters   = letterClass{{'a', 'z'}, {'A', 'Z'}}
	digitLetters = letterClass{{'0', '9'}}
	wordLetters  = letterClass{{'a', 'z'}, {'A', 'Z'}, {'0', '9'}}
	spaces       = letterClass{{'\t', '\r'}, {'\x1c', ' '}}
	// rareLineEnds end a line for splitlines, as \n does.
	rareLineEnds = letterClass{{'\v', '\r'}, {'\x1c', '\x1e'}}
)

const caseDistance = 'a' - 'A'

// isIn gives the condition that a code point is of a class.
func (l *lowering) isIn(class letterClass, code *value) ir.Test {
	const lastASCII = 0x7f
	code = l.limited(code, bounds{0, lastASCII})
	matches := integer(0)
	for _, run := range class {
		within := relate(ir.Below, l.minus(code, integer(run.low)), integer(run.count()))
		if len(class) == 1 {
			return within
		}
		matches = l.plus(matches, l.boolean(within))
	}
	return l.truthOf(matches)
}

// isAll is a method such as isdigit.
func (class letterClass) isAll(s *scope, text *value) *value {
	text = s.materialize(text)
	return s.decide(func(no *label) {
		s.jumpIf(s.truthOf(text).Not(), no)
		s.eachRawItem(text, func(code *value) { s.jumpIf(s.isIn(class, code).Not(), no) })
	})
}

// isCase gives the method islower or isupper.
func isCase(wanted, other letterClass) func(s *scope, text *value) *value {
	return func(s *scope, text *value) *value {
		return s.decide(func(no *label) {
			cased := s.copied(zero)
			s.eachRawItem(text, func(code *value) {
				s.jumpIf(s.isIn(other, code), no)
				s.addTo(cased, s.boolean(s.isIn(wanted, code)).word)
			})
			s.jumpIf(isZero(cased), no)
		})
	}
}

// caseChange is the method lower, upper or swapcase.
type caseChange struct{ lowers, raises bool }

func (how caseChange) of(s *scope, text *value) *value {
	return s.changedCodes(text, func(code *value) *value {
		changed := code
		if how.lowers {
			changed = s.plus(changed, s.product(s.boolean(s.isIn(upperLetters, code)), integer(caseDistance)))
		}
		if how.raises {
			changed = s.minus(changed, s.product(s.boolean(s.isIn(lowerLetters, code)), integer(caseDistance)))
		}
		return number(changed.word, codePoint.bounds)
	})
}

func (s *scope) capitalize(text *value) *value {
	text = s.materialize(text)
	first := caseChange{raises: true}.of(s, s.getSlice(text, none, integer(1), none))
	rest := caseChange{lowers: true}.of(s, s.getSlice(text, integer(1), none, none))
	return s.rope(textFlavour, first, rest)
}

// title raises each letter that follows no letter, and lowers the others.
func (s *scope) title(text *value) *value {
	followsLetter := s.copied(zero)
	return s.changedCodes(text, func(code *value) *value {
		isLetter := s.isIn(anyLetters, code)
		lower := s.op(ir.Or, code.word, ir.Constant(caseDistance)) // which is one bit
		cased := s.pick(nonZero(followsLetter), lower, s.op(ir.Sub, lower, ir.Constant(caseDistance)))
		s.set(followsLetter, s.boolean(isLetter).word)
		return number(s.pick(isLetter, cased, code.word), codePoint.bounds)
	})
}

// changedCodes gives a string with what change makes of each code point of another.
func (l *lowering) changedCodes(text *value, change func(code *value) *value) *value {
	text = l.indexable(text)
	if text.isCharacter() {
		return character(change(text.items[0]))
	}
	source := l.array(text)
	result := l.allocate(textFlavour, codePoint, source.length)
	l.eachIndex(source.length, func(i *value) { l.storeItem(result, i, change(l.rawItem(source, i))) })
	return result
}

// translate takes a constant table, as str.maketrans makes, from code points to code points.
func (s *scope) translate(text, table *value) *value {
	if !table.isConstantOf(eval.KindDict) || table.flavour != dictFlavour {
		s.refuse("translate is given a table that varies")
	}
	for _, to := range table.constant.Dict().All() {
		if !to.IsInt() || !integer(to.Int()).within(codePoint.bounds) {
			s.refuse("translate drops characters, or makes strings of them")
		}
	}
	return s.changedCodes(text, func(code *value) *value { return s.dictGet(table, code, code) })
}

// splitAtSpaces is the method split with no separator.
func (s *scope) splitAtSpaces(text *value) *value {
	text = s.array(text)
	words := s.vector(s.allocate(tupleFlavour, anyText, integer(0)))
	start := s.copied(zero)
	endWord := func(stop *value) {
		s.when(ir.Compare(ir.Less, start, stop.word), func() {
			s.appendItem(words, s.section(text, number(start, anyLength), stop))
		})
		s.set(start, s.plus(stop, integer(1)).word)
	}
	s.eachIndex(text.length, func(i *value) { s.when(s.isIn(spaces, s.rawItem(text, i)), func() { endWord(i) }) })
	endWord(text.length)
	return s.rope(listFlavour, words)
}

func (s *scope) splitLines(text *value) *value {
	text = s.array(text)
	s.eachRawItem(text, func(code *value) { s.giveUpIf(s.isIn(rareLineEnds, code)) })
	lines := s.indexable(s.textSplit(text, character(integer('\n')), nil))
	lastIsEmpty := s.boolean(s.truthOf(s.getItem(lines, integer(-1))).Not())
	return s.rope(listFlavour, s.section(lines, integer(0), s.minus(lines.length, lastIsEmpty)))
}
