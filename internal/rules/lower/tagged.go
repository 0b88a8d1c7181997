package lower

import (
	"math"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// The plain value of a place of the kind Any is the array of its words, which start with a tag. This file makes the
// rules' value of those, by the guess of mix.go, and those of the rules' value.

var (
	anyWord = &typ{kind: intKind, bounds: anyInt}
	// besideTag holds the ints that fit in a word with a tag.
	besideTag = bounds{math.MinInt64>>shape.TagBits + 1, math.MaxInt64 >> shape.TagBits}
)

// takeTagged loads the word at the address in a register, and moves that on. It gives the word, its tag and its number.
func (l *lowering) takeTagged(cursor ir.Operand) (word, tag, n ir.Operand) {
	word = l.load(cursor, 0)
	l.addTo(cursor, wordSize)
	return word, l.op(ir.And, word, ir.Constant(shape.TagMask)), l.op(ir.Shr, word, ir.Constant(shape.TagBits))
}

func isTag(tag ir.Operand, wanted int64) ir.Test {
	return ir.Compare(ir.Equal, tag, ir.Constant(wanted))
}

// readTagged is read for the kind Any. It only finds where the value ends.
func (l *lowering) readTagged(cursor ir.Operand) *value {
	start := l.copied(cursor)
	unread := l.copied(one) // values
	l.plainLoop(func(exit *label) {
		_, tag, n := l.takeTagged(cursor)
		l.giveUpIf(isTag(tag, shape.TagBig))
		l.addTo(cursor, l.pick(isTag(tag, shape.TagStr), l.toBytes(n), zero))
		held := l.pick(isTag(tag, shape.TagObject), one, zero)
		held = l.pick(isTag(tag, shape.TagTuple), n, l.pick(isTag(tag, shape.TagSet), n, held))
		l.addTo(unread, l.op(ir.Sub, held, one))
		l.jumpIf(isZero(unread), exit)
	})
	length := number(l.toWords(l.op(ir.Sub, cursor, start)), anyLength)
	return &value{kind: arrayKind, flavour: taggedFlavour, item: anyWord, word: start, length: length}
}

// dressTagged is dress for the kind Any.
func (s *scope) dressTagged(words *value) *value {
	return s.parseTagged(s.copied(words.word), &s.guesses.mix)
}

// parseTagged makes a value of the words at the address in a register, and moves that past them.
func (s *scope) parseTagged(cursor ir.Operand, m *mix) *value {
	word, tag, n := s.takeTagged(cursor)
	count := number(n, anyLength)
	return s.choose(func(give func(*value)) {
		offer := func(allowed bool, test ir.Test, parse func() *value) {
			if allowed {
				s.when(test, func() { give(parse()) })
			}
		}
		offer(m.hasInt, isTag(tag, shape.TagInt), func() *value { return number(n, besideTag) })
		offer(m.hasText, isTag(tag, shape.TagStr), func() *value {
			return s.readInPlace(textFlavour, codePoint, count, cursor)
		})
		offer(m.hasNone, isTag(tag, shape.TagNone), func() *value { return none })
		offer(m.items != nil, isTag(tag, shape.TagTuple), func() *value {
			return s.step(callbackStep).parseItems(cursor, count, m.items)
		})
		offer(m.members != nil, isTag(tag, shape.TagSet), func() *value {
			inner := s.step(operandStep)
			return inner.newSet(frozenFlavour, inner.step(callbackStep).parseItems(cursor, count, m.members))
		})
		for i, object := range m.objects {
			offer(true, isTag(word, object.class.TaggedWord()), func() *value {
				return s.step(factoryStep).itemStep(i).parseObject(cursor, object)
			})
		}
		s.giveUp()
	})
}

func (s *scope) parseItems(cursor ir.Operand, count *value, m *mix) *value {
	next := func(*value) *value { return s.step(callbackStep).parseTagged(cursor, m) }
	return s.gather(&stream{count: count, at: next})
}

// parseObject is parseTagged for what follows the first word of an enum member or a dict.
func (s *scope) parseObject(cursor ir.Operand, object *objectMix) *value {
	_, _, n := s.takeTagged(cursor)
	as := &shape.Shape{Kind: object.class.Kind, Class: object.class}
	if as.Kind == shape.Enum {
		return s.dress(number(n, bounds{0, int64(len(as.Class.Parts) - 1)}), as)
	}
	pairs := s.gather(&stream{count: number(n, anyLength), at: func(*value) *value {
		s.takeTagged(cursor) // that of the pair
		key := s.step(callbackStep).parseTagged(cursor, &object.keys)
		return tuple(key, s.step(operandStep).parseTagged(cursor, &object.values))
	}})
	return s.dictOfEntries(s.flavourOfClass(as.Class), pairs)
}

// undressTagged is undress for the kind Any.
func (s *scope) undressTagged(v *value) *value {
	s.guesses.mixGrew = false
	words := s.taggedWords(s.materialize(v), &s.guesses.mix)
	if s.guesses.mixGrew {
		startAgain()
	}
	return words
}

// taggedWords gives the array of a value's words, and widens a mix to hold it.
func (s *scope) taggedWords(v *value, m *mix) *value {
	const firstRoom = 32
	words := s.emptyVector(taggedFlavour, anyWord, integer(firstRoom))
	s.appendTagged(words, v, m)
	return s.array(words)
}

// appendTag adds the word of a tag and a number to a vector.
func (l *lowering) appendTag(words *value, tag int64, n *value) {
	word := l.op(ir.Or, l.op(ir.Shl, n.word, ir.Constant(shape.TagBits)), ir.Constant(tag))
	l.appendItem(words, number(word, anyInt))
}

func (l *lowering) appendWords(words, more *value) {
	array, first := l.lengthen(words, l.length(more))
	l.copyItems(array, first, more)
}

// appendTagged is taggedWords, but adds to a vector.
func (s *scope) appendTagged(words, v *value, m *mix) {
	v = s.narrowed(s.open(v))
	switch {
	case v.kind == neverKind:
	case v.kind == variantKind:
		s.eachAlternative(v, func(v *value) { s.stepFor(v).appendTagged(words, v, m) })
	case v.kind == maybeKind:
		s.ifElse(nonZero(v.word),
			func() { s.appendTagged(words, v.inner(), m) },
			func() { s.appendTagged(words, none, m) })
	case v.kind == noneKind:
		s.allow(&m.hasNone)
		s.appendTag(words, shape.TagNone, integer(0))
	case v.isPlainInt():
		s.allow(&m.hasInt)
		s.appendTag(words, shape.TagInt, s.limited(v, besideTag))
	case v.kind == intKind:
		s.refuseBoolInMix()
	case v.hasClass() && (v.kind != tupleKind || !s.DropsNames):
		class := s.shapeOfInstance(v, newShape(shape.Nothing)).Class
		s.allowObject(m, class)
		s.appendItem(words, integer(class.TaggedWord()))
		s.appendTag(words, shape.TagInt, v)
	case v.kind == dictKind:
		s.appendTaggedDict(words, v, m)
	case v.flavour == textFlavour:
		s.allow(&m.hasText)
		s.appendTag(words, shape.TagStr, s.length(v))
		s.appendWords(words, v)
	case v.flavour.isSet():
		members := s.allowInner(&m.members)
		s.appendTag(words, shape.TagSet, s.length(v))
		unsorted := s.changedItems(v, func(s *scope, member *value) *value { return s.taggedWords(member, members) })
		s.eachRawItem(s.sortedCopy(unsorted, s.less), func(member *value) { s.appendWords(words, member) })
	case v.flavour == tupleFlavour || v.flavour == listFlavour:
		items := s.allowInner(&m.items)
		s.appendTag(words, shape.TagTuple, s.length(v))
		s.eachRawItem(v, func(item *value) { s.step(callbackStep).appendTagged(words, item, items) })
	default:
		s.refuse("this gives what a position cannot hold")
	}
}

func (s *scope) appendTaggedDict(words, dict *value, m *mix) {
	object := s.allowObject(m, s.classOfDict(dict))
	s.appendItem(words, integer(object.class.TaggedWord()))
	s.appendTag(words, shape.TagTuple, s.length(dict))
	s.eachRawItem(s.sortedByKey(dict), func(entry *value) {
		s.appendTag(words, shape.TagTuple, integer(2))
		s.step(callbackStep).appendTagged(words, entry.items[0], &object.keys)
		s.step(operandStep).appendTagged(words, entry.items[1], &object.values)
	})
}
