package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// The members of a set are kept in the order of shape.Compare. That is Python's own order where Python has one, and
// otherwise puts None first, then numbers, strings, tuples and sets. Sets go by their members, as tuples do.

// memberLess gives the condition that one member goes before another.
func (l *lowering) memberLess(a, b *value) ir.Test {
	if x, y := l.open(a), l.open(b); x.isCharacter() && y.isCharacter() {
		a, b = x.items[0], y.items[0]
	}
	if a.kind == intKind && b.kind == intKind {
		return relate(ir.Less, a, b)
	}
	return l.truthOf(l.decide(func(no *label) {
		l.block(func(yes *label) {
			l.jumpByMemberOrder(a, b, yes, no)
			l.jump(no)
		})
	}))
}

// jumpByMemberOrder jumps if a goes before or after b, and goes on if they are equal.
func (l *lowering) jumpByMemberOrder(a, b *value, before, after *label) {
	a = l.open(a)
	b = l.open(b)
	switch {
	case a.kind == maybeKind:
		l.ifElse(nonZero(a.word),
			func() { l.jumpByMemberOrder(a.inner(), b, before, after) },
			func() { l.jumpByMemberOrder(none, b, before, after) })
	case b.kind == maybeKind:
		l.jumpByMemberOrder(b, a, after, before)
	case a.kind == neverKind || b.kind == neverKind:
		l.giveUp() // this code never runs
	case memberRank(a) == unranked || memberRank(b) == unranked:
		l.jumpByOrder(a, b, before, after)
	case memberRank(a) < memberRank(b):
		l.jump(before)
	case memberRank(a) > memberRank(b):
		l.jump(after)
	case a.kind == intKind:
		l.jumpByOrder(a, b, before, after)
	case a.isSequence():
		a = l.indexable(a)
		b = l.indexable(b)
		l.eachPair(a, b, func(x, y *value) { l.jumpByMemberOrder(x, y, before, after) })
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
	case v.kind == intKind:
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
