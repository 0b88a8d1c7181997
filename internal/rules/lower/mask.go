package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/packing"
)

// In a keyed program, a set whose members lie in a universe is a mask. That is a guess, and the code gives up on a
// member that would lie outside. A frozenset keeps its mask in registers. A set keeps it in memory once it has been
// materialized, so that every name for it sees a change.
//
// This file makes masks and reads them, and mask_operations.go has what is quick on them. All other code gets a mask as
// the sorted array of its members.

// newMask makes a set or a frozenset of some words.
func (s *scope) newMask(f flavour, u *universe, words []ir.Operand) *value {
	v := frozenMask(u, words)
	v.flavour = f
	v.maker = s.site
	return v
}

func frozenMask(u *universe, words []ir.Operand) *value {
	return &value{kind: maskKind, flavour: frozenFlavour, universe: u, item: u.item, mask: words}
}

// isUnbuiltMask reports whether a value is a set that can be changed, but has not been materialized.
func (v *value) isUnbuiltMask() bool {
	return v.kind == maskKind && v.flavour == setFlavour && v.makers == nil
}

func maskType(f flavour, u *universe, makers []site) *typ {
	length := bounds{0, int64(u.Size())}
	return &typ{kind: maskKind, flavour: f, bounds: length, items: []*typ{u.item}, makers: makers, universe: u}
}

func maskFromWords(t *typ, words []ir.Operand) *value {
	u := t.universe
	if t.flavour == frozenFlavour {
		return frozenMask(u, words[:u.words()])
	}
	return &value{kind: maskKind, flavour: setFlavour, universe: u, item: u.item, word: words[0], makers: t.makers}
}

// maskWords gives those of a mask, as they are now.
func (l *lowering) maskWords(v *value) []ir.Operand {
	if v.makers == nil {
		return v.mask
	}
	return l.loadWords(v.word, 0, v.universe.words())
}

// unpackMembers makes a value of a set in a key.
func (l *lowering) unpackMembers(f *packing.Field, pieces []ir.Operand) *value {
	u := findUniverse(l.guesses.universes, f)
	v := frozenMask(u, pieces)
	if l.universeFor(u.item) == nil {
		return l.maskMembers(v)
	}
	return v
}

func (l *lowering) packMembers(v *value, f *packing.Field) []ir.Operand {
	return l.maskOf(v, findUniverse(l.guesses.universes, f), mustBeWithin)
}

func isMaskOf(v *value, u *universe) bool { return v.kind == maskKind && v.universe == u }

// What maskOf does with a member that lies outside the universe.
const (
	mustBeWithin = true  // it gives up
	mayBeOutside = false // it leaves that out
)

// maskOf gives the words for the items of a sequence, which must have the form of members.
func (l *lowering) maskOf(v *value, u *universe, isStrict bool) []ir.Operand {
	if isMaskOf(v, u) {
		return l.maskWords(v)
	}
	words := l.registers(u.words())
	l.assign(words, make([]ir.Operand, len(words)))
	l.eachRawItem(v, func(member *value) {
		l.block(func(skip *label) {
			outside := func(test ir.Test) { l.jumpIf(test, skip) }
			if isStrict {
				outside = l.giveUpIf
			}
			for i, bit := range l.memberBit(u, member, outside) {
				l.update(words[i], ir.Or, words[i], bit)
			}
		})
	})
	return words
}

// eachType gives visit the type of each item of a sequence, or nil for one that has none.
func (l *lowering) eachType(v *value, visit func(*typ)) {
	v = l.open(v)
	switch v.kind {
	case ropeKind:
		for _, piece := range v.items {
			l.eachType(piece, visit)
		}
	case tupleKind:
		for _, item := range v.items {
			visit(l.typeOf(item))
		}
	default:
		if v.item.kind != neverKind {
			visit(v.item)
		}
	}
}

// holdsMembers reports whether a value is a sequence, all of whose items have the form of members.
func (l *lowering) holdsMembers(v *value, u *universe) bool {
	v = l.open(v)
	holds := v.isSequence() && v.flavour != textFlavour
	if holds {
		l.eachType(v, func(t *typ) { holds = holds && u.holds(t) })
	}
	return holds
}

// maskLength counts the members.
func (l *lowering) maskLength(v *value) *value {
	total := integer(0)
	for _, word := range l.maskWords(v) {
		total = l.plus(total, number(l.unaryOp(ir.OnesCount, word), bounds{0, packing.WordBits}))
	}
	return number(total.word, bounds{0, int64(v.universe.Size())})
}

// anyBit gives the condition that some words are not all zeros.
func (l *lowering) anyBit(words []ir.Operand) ir.Test {
	all := zero
	for _, word := range words {
		all = l.united(all, word)
	}
	return relate(ir.NotEqual, number(all, anyInt), integer(0))
}
