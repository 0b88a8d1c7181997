package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// The members of a set are kept in the order of shape.Compare. That is Python's own order where Python has one, and
// otherwise puts None first, then numbers, strings, tuples and sets. Sets go by their members, as tuples do.

// memberOrder is that order, or the one of their words in a position, which puts a shorter sequence first.
type memberOrder struct{ shorterFirst bool }

// memberLess gives the condition that one member goes before another.
func (l *lowering) memberLess(a, b *value) ir.Test { return l.goesBefore(a, b, memberOrder{}) }

// keyLess is memberLess for the keys of two entries of a dict.
func (l *lowering) keyLess(a, b *value) ir.Test { return l.memberLess(a.items[0], b.items[0]) }

// wordsLess gives the condition that the words of one plain value go before those of another.
func (l *lowering) wordsLess(a, b *value) ir.Test {
	return l.goesBefore(a, b, memberOrder{shorterFirst: true})
}

func (l *lowering) goesBefore(a, b *value, order memberOrder) ir.Test {
	if x, y := l.open(a), l.open(b); x.isCharacter() && y.isCharacter() {
		a, b = x.items[0], y.items[0]
	}
	if a.kind == intKind && b.kind == intKind {
		return relate(ir.Less, a, b)
	}
	return l.truthOf(l.decide(func(no *label) {
		l.block(func(yes *label) {
			l.jumpByMemberOrder(a, b, order, yes, no)
			l.jump(no)
		})
	}))
}

// jumpByMemberOrder jumps if a goes before or after b, and goes on if they are equal.
func (l *lowering) jumpByMemberOrder(a, b *value, order memberOrder, before, after *label) {
	if isVariant(a) || isVariant(b) {
		l.eachPairOfAlternatives(a, b, func(a, b *value) { l.jumpByMemberOrder(a, b, order, before, after) })
		return
	}
	a = l.open(a)
	b = l.open(b)
	switch {
	case a.kind == maybeKind:
		l.ifElse(nonZero(a.word),
			func() { l.jumpByMemberOrder(a.inner(), b, order, before, after) },
			func() { l.jumpByMemberOrder(none, b, order, before, after) })
	case b.kind == maybeKind:
		l.jumpByMemberOrder(b, a, order, after, before)
	case a.kind == neverKind || b.kind == neverKind:
		l.giveUp() // this code never runs
	case isPlainMember(b) && l.plain(b) == b && !a.hasClass() && memberRank(a) != unranked:
		l.jump(before) // a member of an enum follows all that has no class
	case isPlainMember(a) && l.plain(a) == a && !b.hasClass() && memberRank(b) != unranked:
		l.jump(after)
	case a.isInstance() || b.isInstance():
		l.jumpByMemberOrder(l.asOrderedMember(a, b), l.asOrderedMember(b, a), order, before, after)
	case memberRank(a) == unranked || memberRank(b) == unranked:
		l.jumpByOrder(a, b, before, after)
	case memberRank(a) < memberRank(b):
		l.jump(before)
	case memberRank(a) > memberRank(b):
		l.jump(after)
	case a.isInteger():
		l.jumpByOrder(a, b, before, after)
	case a.isSequence():
		a = l.indexable(a)
		b = l.indexable(b)
		if order.shorterFirst {
			l.jumpByOrder(l.length(a), l.length(b), before, after)
		}
		l.eachPair(a, b, func(x, y *value) { l.jumpByMemberOrder(x, y, order, before, after) })
		l.jumpByOrder(l.length(a), l.length(b), before, after)
	}
}

// The ranks of members, by which those of different types are ordered.
const (
	unranked = iota
	noneRank
	numberRank
	textRank
	tupleRank
	setRank
)

func memberRank(v *value) int {
	switch {
	case v.kind == noneKind:
		return noneRank
	case v.isInteger():
		return numberRank
	case v.flavour == textFlavour:
		return textRank
	case v.flavour == tupleFlavour && v.isSequence():
		return tupleRank
	case v.flavour.isSet():
		return setRank
	}
	return unranked
}
