package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A dict is a vector of entries, each a tuple of a key and a value, in the order in which the keys were added.
// A key is found by going through the entries from the last, since most dicts are small, and recent keys are sought
// most. A large dict also has an index, which says where to start (see dict_index.go).
//
// The header of a dict starts as that of a vector. These are the offsets of its other words, and its size.
const (
	// changeCount moves on whenever a key is added or removed, so that a loop can see that. It may start as any number.
	// A deque has it too.
	changeCount = vectorBytes + ir.WordBytes*iota
	indexRoom   // the entries for which the index has room; 0 if there is no index
	indexSlots  // the address of the index
	indexedSize // the entries that are in it
	dictBytes
)

// spareEntries is the room that a new dict has for more entries.
const spareEntries = 8

// dictOfArray makes a dict of a new array of entries with distinct keys. Only the first of them are in use.
func (l *lowering) dictOfArray(f flavour, entries, used *value) *value {
	header := l.reserve(ir.Constant(dictBytes))
	l.store(header, indexRoom, zero)
	l.storeWords(header, vectorData, []ir.Operand{entries.word, used.word, entries.length.word})
	return &value{kind: dictKind, flavour: f, item: entries.item, makers: entries.makers, word: header}
}

// dictOfEntries makes a dict of a tuple or an array of entries, whose keys are distinct.
func (s *scope) dictOfEntries(f flavour, entries *value) *value {
	makers := []site{s.site}
	s.requireItems(makers, s.itemType([]*value{entries}), sameLength)
	used := s.length(entries)
	array := s.allocate(tupleFlavour, s.guessedItems(s.site), s.plus(used, integer(spareEntries)))
	array.makers = makers
	s.copyItems(array, integer(0), entries)
	return s.dictOfArray(f, array, used)
}

func (s *scope) emptyDict(f flavour) *value { return s.dictOfEntries(f, tuple()) }

// entryVector gives a dict as the vector of its entries.
func entryVector(dict *value) *value {
	return &value{kind: vectorKind, flavour: tupleFlavour, item: dict.item, makers: dict.makers, word: dict.word}
}

// entries gives those of a dict as an array, as they are now.
func (l *lowering) entries(dict *value) *value { return l.array(entryVector(dict)) }

// keyAt gives the key of the entry at an address.
func (l *lowering) keyAt(dict *value, entry ir.Operand) *value {
	return l.loadValue(dict.item.items[0], entry, 0)
}

// entryValue gives the value of the entry at an address.
func (l *lowering) entryValue(dict *value, entry ir.Operand) *value {
	key, v := dict.item.items[0], dict.item.items[1]
	return l.loadValue(v, entry, bytesOf(key.width()))
}

func (l *lowering) storeEntryValue(dict *value, entry ir.Operand, to *value) {
	key, v := dict.item.items[0], dict.item.items[1]
	l.storeWords(entry, bytesOf(key.width()), l.words(to, v))
}

// asKey prepares a value to be sought in a dict.
func (l *lowering) asKey(key *value) *value {
	key = l.materialize(key)
	if t := l.typeOf(key); t == nil || t.holdsMutable() || t.holdsFloat() {
		l.refuse("a key of a dict is not made of ints, strings and tuples")
	}
	return key
}

func (t *typ) holdsFloat() bool {
	for _, item := range t.items {
		if item.holdsFloat() {
			return true
		}
	}
	return t.kind == floatKind
}

// findEntry gives the address of the entry that has a key, or jumps. The key comes from asKey.
func (l *lowering) findEntry(dict, key *value, absent *label) ir.Operand {
	if dict.item.kind == neverKind {
		l.jump(absent)
	}
	entries := l.entries(dict)
	// Entries of no words all have one address, so the loop counts them.
	left := l.copied(entries.length.word)
	if dict.makers == nil {
		l.spendFuel(left) // a constant table has no index
	} else {
		l.when(needsIndex(entries), func() { l.set(left, l.entriesToSearch(dict, entries, key)) })
	}
	entry := l.copied(l.address(entries, number(left, anyLength)))
	l.plainLoop(func(found *label) {
		if dict.item.width() == 0 {
			l.jumpIf(isZero(left), absent)
			l.decrement(left)
		} else {
			l.jumpIf(ir.Compare(ir.Equal, entry, entries.word), absent)
			l.addTo(entry, ir.Constant(-bytesOf(dict.item.width())))
		}
		l.jumpIf(l.equal(l.keyAt(dict, entry), key), found)
	})
	return entry
}

// ifFound lowers one way for a key that a dict has, with the address of its entry, and another for a key that it lacks.
func (l *lowering) ifFound(dict, key *value, found func(entry ir.Operand), absent func()) {
	l.block(func(done *label) {
		l.block(func(lacks *label) {
			found(l.findEntry(dict, key, lacks))
			l.jump(done)
		})
		absent()
	})
}

// valueOr gives the value of a key, or what absent gives if the dict lacks it.
func (l *lowering) valueOr(dict, key *value, absent func() *value) *value {
	return l.choose(func(give func(*value)) {
		l.ifFound(dict, key, func(entry ir.Operand) { give(l.entryValue(dict, entry)) }, func() { give(absent()) })
	})
}

// hasKey is Python's key in dict.
func (l *lowering) hasKey(dict, key *value) ir.Test {
	key = l.asKey(key)
	return l.truthOf(l.decide(func(no *label) { l.findEntry(dict, key, no) }))
}

// addEntry adds a key that a dict lacks, and gives the address of its entry. The dict must be able to hold it.
func (l *lowering) addEntry(dict, key, v *value) ir.Operand {
	array, last := l.lengthen(entryVector(dict), integer(1))
	entry := l.address(array, last)
	l.storeWords(entry, 0, l.words(tuple(key, v), dict.item))
	l.countChange(dict)
	return entry
}

// removeEntry takes out the entry at an address.
func (l *lowering) removeEntry(dict *value, entry ir.Operand) {
	entries := l.entries(dict)
	next := l.op(ir.Add, entry, ir.Constant(bytesOf(dict.item.width())))
	wordsAfter := l.toWords(l.op(ir.Sub, l.address(entries, entries.length), next))
	l.copyWords(entry, next, number(wordsAfter, anyLength))
	l.shorten(dict, l.minus(entries.length, integer(1)))
}

// shorten drops the entries of a dict from an index on.
func (l *lowering) shorten(dict, length *value) {
	l.store(dict.word, vectorLength, length.word)
	l.store(dict.word, indexRoom, zero)
	l.countChange(dict)
}

// countChange moves on the changeCount of a dict or a deque.
func (l *lowering) countChange(container *value) {
	l.store(container.word, changeCount, l.op(ir.Add, l.load(container.word, changeCount), one))
}

// changeableDict gives a dict that is about to be changed, and makes sure that it can hold entries of a type.
func (s *scope) changeableDict(dict *value, entry *typ) *value {
	return s.changeable(s.open(dict), entry, sameLength)
}

// setEntry is Python's dict[key] = v.
func (s *scope) setEntry(dict, key, v *value) {
	key = s.asKey(key)
	v = s.materialize(v)
	s.checkUsual(key, v)
	dict = s.changeableDict(dict, s.typeOf(tuple(key, v)))
	replace := func(entry ir.Operand) { s.storeEntryValue(dict, entry, v) }
	s.ifFound(dict, key, replace, func() { s.addEntry(dict, key, v) })
}

// entryOrDefault gives the address of a key's entry. A defaultdict adds one if it must, and a plain dict gives up.
// A Counter gives 0, which is no address.
func (s *scope) entryOrDefault(dict, key *value) ir.Operand {
	entry := s.register()
	s.ifFound(dict, key, func(found ir.Operand) { s.set(entry, found) }, func() {
		switch {
		case dict.flavour == counterFlavour:
			s.set(entry, zero)
		case dict.flavour == defaultFlavour && dict.makers != nil:
			s.set(entry, s.addDefault(dict, key))
		default:
			s.giveUp()
		}
	})
	return entry
}

// valueOrZero gives the value at what entryOrDefault gave.
func (s *scope) valueOrZero(dict *value, entry ir.Operand) *value {
	if dict.flavour != counterFlavour {
		return s.entryValue(dict, entry)
	}
	return s.choose(func(give func(*value)) {
		if dict.item.kind != neverKind {
			s.when(nonZero(entry), func() { give(s.entryValue(dict, entry)) })
		}
		give(integer(0))
	})
}

// dictItem is Python's dict[key].
func (s *scope) dictItem(dict, key *value) *value {
	return s.asUsual(key, s.valueOrZero(dict, s.entryOrDefault(dict, s.asKey(key))))
}

// changeEntry is Python's dict[key] = change(dict[key]), as in dict[key] += 1. It seeks the key just once.
func (s *scope) changeEntry(dict, key *value, change func(old *value) *value) {
	dict = s.changeableDict(dict, never)
	key = s.asKey(key)
	entry := s.entryOrDefault(dict, key)
	old := s.asUsual(key, s.valueOrZero(dict, entry))
	before := s.changes
	v := s.materialize(change(old))
	if s.changes != before { // the entry may have moved
		s.setEntry(dict, key, v)
		return
	}
	s.changeableDict(dict, s.typeOf(tuple(key, v)))
	if dict.flavour != counterFlavour {
		s.storeEntryValue(dict, entry, v)
		return
	}
	s.ifElse(nonZero(entry), func() { s.storeEntryValue(dict, entry, v) }, func() { s.addEntry(dict, key, v) })
}

// deleteEntry is Python's del dict[key]. A Counter takes a missing key for no fault.
func (s *scope) deleteEntry(dict, key *value) {
	var fallback *value
	if dict.flavour == counterFlavour {
		fallback = integer(0)
	}
	s.dictPop(dict, key, fallback)
}
