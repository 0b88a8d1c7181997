package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file decides which sets are masks. All that may meet in one variable or list must be made alike.

// setUniverse gives the universe of the sets that are made at a site, or nil if they are not masks. A set that never
// changes stays an array unless it was made from masks, since it often has cells that are off the board.
func (l *lowering) setUniverse(maker site) *universe {
	if !l.guesses.resized[maker] || l.guesses.unmasked[maker] {
		return nil
	}
	return l.universeFor(l.guessedItems(maker))
}

// materializeMask builds a set whose mask is still in registers.
func (l *lowering) materializeMask(v *value) *value {
	l.requireItems([]site{v.maker}, v.item, newLength)
	if u := l.setUniverse(v.maker); u != nil {
		return l.storedMask(v, u)
	}
	members := l.pieces(frozenMask(v.universe, v.mask))
	return l.materializeMutable(&value{kind: ropeKind, flavour: setFlavour, maker: v.maker, items: members})
}

// storedMask makes a set that can be changed, of a rope or a mask.
func (l *lowering) storedMask(v *value, u *universe) *value {
	words := l.maskOf(v, u, mustBeWithin)
	address := l.reserve(ir.Constant(bytesOf(len(words))))
	l.storeWords(address, 0, words)
	return maskFromWords(maskType(setFlavour, u, []site{v.maker}), []ir.Operand{address})
}

// unmask makes sure that the sets made at some sites are arrays, and starts again if they were not.
func (l *lowering) unmask(makers []site) {
	isMasked := func(maker site) bool { return !l.guesses.unmasked[maker] }
	if !slices.ContainsFunc(makers, isMasked) {
		return
	}
	for _, maker := range makers {
		l.guesses.unmasked[maker] = true
	}
	startAgain()
}

// joinMasks is join for two sets of one flavour, of which at least the second is a mask.
func (l *lowering) joinMasks(a, b *typ) *typ {
	if b.flavour == setFlavour {
		return l.joinStoredMasks(a, b)
	}
	if a.universe == b.universe || a.kind == arrayKind && a.item().kind == neverKind {
		return b
	}
	return l.join(membersType(a), membersType(b))
}

// joinStoredMasks widens the guesses until two sets are made alike, as joinMutable does.
func (l *lowering) joinStoredMasks(a, b *typ) *typ {
	if a.makers == nil { // a constant, which has no address of a mask
		return nil
	}
	joined := l.joinMutable(a, b)
	if joined == nil {
		return nil
	}
	if a.universe != b.universe {
		l.unmask(joined.makers)
		return nil
	}
	return maskType(setFlavour, b.universe, joined.makers)
}

// upToDateSet is the part of upToDate that says whether sets are masks.
func (l *lowering) upToDateSet(t *typ) *typ {
	u := l.setUniverse(t.makers[0])
	if slices.ContainsFunc(t.makers, func(maker site) bool { return l.setUniverse(maker) != u }) {
		l.unmask(t.makers)
	}
	if u != nil {
		return maskType(setFlavour, u, t.makers)
	}
	if t.kind == maskKind {
		return &typ{kind: vectorKind, flavour: setFlavour, bounds: anyLength, items: t.items, makers: t.makers}
	}
	return t
}

// membersType gives the type of a frozenset as an array.
func membersType(t *typ) *typ { return arrayType(t.flavour, t.bounds, t.item()) }
