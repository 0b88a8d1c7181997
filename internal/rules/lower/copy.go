package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has Python's module copy.

func (s *scope) shallowCopy(v *value) *value {
	v = s.notNone(v)
	switch {
	case v.hasClass():
		return s.copyInstance(v, "__copy__", func(_ *scope, attribute *value) *value { return attribute })
	case v.flavour.isDict():
		return s.dictCopy(v)
	case v.flavour.isMutable():
		return s.materialize(s.copyOf(v))
	}
	s.checkCopyable(s.open(v))
	return v
}

// checkCopyable refuses what is not a number, None or a sequence.
func (l *lowering) checkCopyable(v *value) {
	if !v.isNumber() && !v.isInteger() && !v.isSequence() && v.kind != noneKind && v.kind != neverKind {
		l.refuse("%s is copied", describe(v))
	}
}

// deepCopy is Python's. Where one list is met twice, Python's copy has one list twice too. The code gives up on that,
// so it keeps the addresses of those that it has met.
func (s *scope) deepCopy(v *value) *value {
	const firstRoom = 16
	met := s.emptyVector(tupleFlavour, lengthType, integer(firstRoom))
	return s.deepCopyOf(s.materialize(v), met)
}

func (s *scope) deepCopyOf(v, met *value) *value {
	if isVariant(v) {
		return s.across(func(v []*value) *value { return s.stepFor(v[0]).deepCopyOf(v[0], met) }, v)
	}
	v = s.open(v)
	if v.hasClass() {
		return s.deepCopyOfInstance(v, met)
	}
	if t := s.typeOf(v); t != nil && !t.needsDeepCopy() && v.kind != moveKind && v.kind != sumKind {
		return v
	}
	switch v.kind {
	case maybeKind:
		return s.choose(func(give func(*value)) {
			s.unlessNone(v, func(v *value) { give(s.deepCopyOf(v, met)) })
			give(none)
		})
	case tupleKind:
		copied := tuple()
		for i, item := range v.items {
			copied.items = append(copied.items, s.step(i).deepCopyOf(item, met))
		}
		return copied
	case dictKind:
		s.meetOnce(v, met)
		if v.flavour == defaultFlavour {
			s.useFactory(s.factoryOf(v))
		}
		return s.dictOfEntries(v.flavour, s.deepCopyOfItems(s.entries(v), met))
	}
	s.checkCopyable(v)
	if v.flavour.isMutable() {
		s.meetOnce(v, met)
	}
	if v.flavour.isSet() { // its members cannot change
		return s.materialize(s.copyOf(v))
	}
	return s.materialize(s.rope(v.flavour, s.deepCopyOfItems(s.array(v), met)))
}

// deepCopyOfItems gives a tuple or an array, only to be read, of copies of the items of an array.
func (s *scope) deepCopyOfItems(array, met *value) *value {
	if !array.item.needsDeepCopy() {
		return array
	}
	copyAt := func(i *value) *value { return s.step(callbackStep).deepCopyOf(s.rawItem(array, i), met) }
	return s.gather(&stream{count: array.length, at: copyAt})
}

// meetOnce adds a container to a vector of addresses, and gives up if it is there already.
func (l *lowering) meetOnce(container, met *value) {
	address := number(container.word, anyNatural)
	if container.kind == arrayKind {
		// An empty array takes no room, so it shares its address with the next. Being odd sets it apart from that one.
		address = l.plus(address, l.boolean(l.truthOf(container).Not()))
	}
	earlier := l.array(met)
	l.eachIndex(earlier.length, func(i *value) {
		l.giveUpIf(ir.Compare(ir.Equal, l.rawItem(earlier, i).word, address.word))
	})
	l.appendItem(met, address)
}

// sameContainer is Python's a is b, for lists, sets and dicts that the code has made.
func (l *lowering) sameContainer(a, b *value) ir.Test {
	if slices.ContainsFunc(slices.Concat(a.makers, b.makers), l.here().isKeptByCache) {
		l.refuse("is compares what a cache keeps") // which gives one list where the code makes two
	}
	if !slices.ContainsFunc(a.makers, func(maker site) bool { return slices.Contains(b.makers, maker) }) {
		return neverHolds
	}
	l.requireOwnCopies(a.makers)
	l.requireOwnCopies(b.makers)
	l.requireItems(slices.Concat(a.makers, b.makers), never, a.kind != dictKind) // so each has a header of its own
	return ir.Compare(ir.Equal, a.word, b.word)
}
