package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// The index of a large dict is a hash table with linear probing. For each hash of a key it has the number of entries
// up to the last with that hash. A search goes back from there, so it nearly always ends at its first step.
//
// Only a search keeps the index: it first puts in the entries that have been added since the last one. So a copy of a
// dict, and a dict that has lost an entry, simply have none.

const (
	mostUnindexed = 24 // the entries of a dict that is searched with no index

	slotsPerEntry = 2 // at the least, so that a probe soon meets an empty slot

	// The offsets of a slot's words, and its size.
	slotCount = 0 // 0 if the slot is empty
	slotHash  = ir.WordBytes
	slotBytes = 2 * ir.WordBytes
)

// entriesToSearch gives a number of entries, from the first, such that none after them has a key.
func (l *lowering) entriesToSearch(dict, entries, key *value) ir.Operand {
	l.updateIndex(dict, entries)
	return l.load(l.findSlot(dict, l.hash(key)), slotCount)
}

// needsIndex gives the condition that a dict has so many entries that a search uses its index.
func needsIndex(entries *value) ir.Test {
	return relate(ir.Less, integer(mostUnindexed), entries.length)
}

// updateIndex makes sure that a dict has an index, with all its entries.
func (l *lowering) updateIndex(dict, entries *value) {
	isFull := ir.Compare(ir.Less, l.load(dict.word, indexRoom), entries.length.word)
	l.when(isFull, func() { l.newIndex(dict, entries.length) })

	indexed := l.copied(l.load(dict.word, indexedSize))
	l.plainLoop(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, indexed, entries.length.word), exit)
		hash := l.hash(l.keyAt(dict, l.address(entries, number(indexed, anyLength))))
		l.increment(indexed)
		l.storeWords(l.findSlot(dict, hash), slotCount, []ir.Operand{indexed, hash})
	})
	l.store(dict.word, indexedSize, indexed)
}

// newIndex gives a dict an empty index, with room for a power of two of entries that is above a length.
func (l *lowering) newIndex(dict, length *value) {
	bits := l.op(ir.Sub, ir.Constant(wordBits), l.unaryOp(ir.LeadingZeros, length.word))
	room := l.op(ir.Shl, one, bits)
	l.spendFuel(room)
	slots := l.reserve(l.op(ir.Mul, room, ir.Constant(slotsPerEntry*slotBytes)))
	l.storeWords(dict.word, indexRoom, []ir.Operand{room, slots, zero})
	slot := l.copied(slots)
	l.plainLoop(func(exit *label) {
		l.store(slot, slotCount, zero)
		l.addTo(slot, ir.Constant(slotBytes))
		l.jumpIf(ir.Compare(ir.NotLess, slot, l.heap), exit)
	})
}

// findSlot gives the address of the slot that has a hash, or else of the empty one where it would go.
func (l *lowering) findSlot(dict *value, hash ir.Operand) ir.Operand {
	const mixedBits = 32 // the high half of a product depends on most of its operands' bits
	slots := l.load(dict.word, indexSlots)
	bytes := l.op(ir.Mul, l.load(dict.word, indexRoom), ir.Constant(slotsPerEntry*slotBytes))
	mask := l.op(ir.Sub, bytes, ir.Constant(slotBytes))
	offset := l.op(ir.Shr, hash, ir.Constant(mixedBits))
	slot := l.register()
	l.plainLoop(func(exit *label) {
		l.set(slot, l.op(ir.Add, slots, l.op(ir.And, offset, mask)))
		l.jumpIf(ir.Compare(ir.Equal, l.load(slot, slotHash), hash), exit)
		l.jumpIf(isZero(l.load(slot, slotCount)), exit)
		l.addTo(offset, ir.Constant(slotBytes))
		l.decrement(l.fuel) // which the next loop of the rules checks
	})
	return slot
}

// hash gives one word for all keys that are equal, however they are held.
func (l *lowering) hash(key *value) ir.Operand {
	hash := l.copied(one)
	l.mixInto(hash, key)
	return hash
}

// mixInto changes a register by each int that a key holds, in turn.
func (l *lowering) mixInto(hash ir.Operand, key *value) {
	if isVariant(key) {
		l.eachAlternative(key, func(key *value) { l.mixInto(hash, key) })
		return
	}
	const (
		multiplier = -0x61c8864680b583eb // 2**64 over the golden ratio
		halfWord   = wordBits / 2
	)
	key = l.open(key)
	switch {
	case key.kind == intKind || key.kind == outcomeKind:
		// The high half is folded in, or keys that differ only there would crowd into a few slots.
		sum := l.op(ir.Add, hash, key.word)
		folded := l.op(ir.Xor, sum, l.op(ir.Shr, sum, ir.Constant(halfWord)))
		l.update(hash, ir.Mul, folded, ir.Constant(multiplier))
	case key.kind == longKind: // it must have the hash of an int that equals it
		l.mixInto(hash, l.lowWord(key))
	case key.kind == noneKind || key.kind == neverKind:
	case key.kind == maybeKind:
		l.when(nonZero(key.word), func() { l.mixInto(hash, key.inner()) })
	case key.isInstance() && l.plain(key) != key:
		l.mixInto(hash, l.plain(key))
	case key.isInstance():
		l.mixInto(hash, l.asSetMember(key))
	case key.kind == tupleKind:
		for _, item := range key.items {
			l.mixInto(hash, item)
		}
	case key.isSequence():
		array := l.array(key)
		l.eachIndex(array.length, func(i *value) { l.mixInto(hash, l.rawItem(array, i)) })
	default:
		l.refuse("%s is a key of a dict", describe(key))
	}
}
