package eval

import "iter"

// Set holds the members of a set or frozenset. The zero Set is empty. It probes and grows exactly as CPython's does,
// since rules often depend, unawares, on the order in which members come out. So none of its numbers may be tuned.
type Set struct {
	table   []setSlot
	used    int // how many slots hold members
	filled  int // how many hold members or are vacated
	popFrom int // where pop looks next
}

// setSlot with no key is either empty or vacated. A search ends at an empty slot, but goes on past a vacated one.
type setSlot struct {
	hash int64 // reservedHash if it is vacated
	key  Value
}

const setSlotBytes = hashBytes + valueBytes

// Value returns the members as a set.
func (s *Set) Value() Value { return pointerValue(KindSet, s) }

// Frozen returns the members as a frozenset. s must not change afterwards.
func (s *Set) Frozen() Value { return pointerValue(KindFrozenSet, s) }

// Len counts the members.
func (s *Set) Len() int { return s.used }

// NewSet makes a set of the items of an iterable, which may be absent.
func (t *Thread) NewSet(iterable Value) *Set {
	s := t.emptySet()
	if !iterable.IsAbsent() {
		s.update(t, iterable)
	}
	return s
}

func (t *Thread) emptySet() *Set { return t.slabs.sets.one(t) }

func (v Value) isSet() bool { return v.Kind() == KindSet || v.Kind() == KindFrozenSet }

// neighbours is how many slots after each place are tried too, if the table has them all.
const neighbours = 9

// emptySlotFor is probe in a table with no vacated slot, for a key that it is known to lack.
func emptySlotFor(table []setSlot, hash int64) *setSlot {
	for p := startProbing(hash, len(table)); ; p = p.next() {
		last := p.place
		if p.place+neighbours <= p.mask {
			last += neighbours
		}
		for place := p.place; place <= last; place++ {
			if table[place].key.IsAbsent() {
				return &table[place]
			}
		}
	}
}

// probe returns the slot that holds a key or, failing that, one that could.
func (s *Set) probe(t *Thread, key Value, hash int64) *setSlot {
	var vacated *setSlot
	table := s.table
	for p := startProbing(hash, len(table)); ; p = p.next() {
		run := table[p.place : p.place+1]
		if p.place+neighbours <= p.mask {
			run = table[p.place : p.place+neighbours+1]
		}
		for k := range run {
			switch slot := &run[k]; {
			case !slot.key.IsAbsent():
				if slot.hash == hash && (slot.key == key || t.Equal(slot.key, key)) {
					return slot
				}
			case slot.hash == reservedHash:
				vacated = slot
			case vacated != nil:
				return vacated
			default:
				return slot
			}
		}
		t.Work(1)
	}
}

// Add adds a member.
func (s *Set) Add(t *Thread, v Value) { s.insert(t, v, t.Hash(v)) }

func (s *Set) insert(t *Thread, key Value, hash int64) {
	if s.table == nil {
		s.table = t.slabs.setSlots.cut(t, minTableSize)
	}
	slot := s.probe(t, key, hash)
	if !slot.key.IsAbsent() {
		return
	}
	s.used++
	if slot.hash != reservedHash {
		s.filled++
	}
	*slot = setSlot{hash, key}
	if isCrowded(s.filled, len(s.table)) {
		s.grow(t)
	}
}

// insertNew is insert for a set that has no vacated slot, and a key that it is known to lack.
func (s *Set) insertNew(t *Thread, member setSlot) {
	if s.table == nil {
		s.table = t.slabs.setSlots.cut(t, minTableSize)
	}
	*emptySlotFor(s.table, member.hash) = member
	s.used++
	s.filled++
	if isCrowded(s.filled, len(s.table)) {
		s.grow(t)
	}
}

func (s *Set) grow(t *Thread) {
	const large = 50_000 // beyond this a set grows more slowly
	if s.used > large {
		s.resize(t, s.used*2)
	} else {
		s.resize(t, s.used*4)
	}
}

// isCrowded reports whether a table is three fifths full, and so must grow.
func isCrowded(filled, tableSize int) bool { return filled*5 >= (tableSize-1)*3 }

// resize moves the members to the smallest table that has more than so many slots.
func (s *Set) resize(t *Thread, least int) {
	size := minTableSize
	for size <= least {
		size *= 2
	}
	t.Reserve(size, setSlotBytes)
	larger := t.slabs.setSlots.cut(t, size)
	for _, slot := range s.table {
		if !slot.key.IsAbsent() {
			*emptySlotFor(larger, slot.hash) = slot
		}
	}
	s.table, s.filled = larger, s.used
}

// find returns the slot of a member, or nil. A set is sought as the frozenset that it equals.
func (s *Set) find(t *Thread, v Value) *setSlot {
	if v.Kind() == KindSet {
		v = v.Set().Frozen()
	}
	hash := t.Hash(v) // which may raise, even if the set is empty
	if s.used == 0 {
		return nil
	}
	if slot := s.probe(t, v, hash); !slot.key.IsAbsent() {
		return slot
	}
	return nil
}

// Has reports whether v is a member.
func (s *Set) Has(t *Thread, v Value) bool { return s.find(t, v) != nil }

// discard removes a member, and reports whether it was there.
func (s *Set) discard(t *Thread, v Value) bool {
	slot := s.find(t, v)
	if slot == nil {
		return false
	}
	s.vacate(slot)
	return true
}

func (s *Set) vacate(slot *setSlot) {
	*slot = setSlot{hash: reservedHash}
	s.used--
}

func (s *Set) pop() Value {
	if s.used == 0 {
		panic(Raise(KeyError, "pop from an empty set"))
	}
	for {
		s.popFrom &= len(s.table) - 1 // wrap round
		slot := &s.table[s.popFrom]
		s.popFrom++
		if key := slot.key; !key.IsAbsent() {
			s.vacate(slot)
			return key
		}
	}
}

// update adds the items of an iterable.
func (s *Set) update(t *Thread, iterable Value) {
	switch {
	case iterable.isSet():
		s.merge(t, iterable.Set())
	case iterable.Kind() == KindTuple: // which needs no closure
		t.Work(iterable.length())
		for _, item := range iterable.tuple() {
			s.Add(t, item)
		}
	default:
		t.Each(iterable, func(item Value) bool {
			s.Add(t, item)
			return true
		})
	}
}

// tableSize counts the table of the zero Set, which is not made until it is needed, as the smallest.
func (s *Set) tableSize() int { return max(len(s.table), minTableSize) }

// merge adds the members of another set. It grows at most once, before it starts.
func (s *Set) merge(t *Thread, other *Set) {
	if isCrowded(s.filled+other.used, s.tableSize()) {
		s.resize(t, (s.used+other.used)*2)
	}
	t.Work(len(other.table))
	canCopyTable := s.filled == 0 && s.tableSize() == len(other.table) && other.filled == other.used
	if canCopyTable {
		s.table = t.slabs.setSlots.cut(t, len(other.table))
		copy(s.table, other.table)
		s.used = other.used
		s.filled = other.used
		return
	}
	wasEmpty := s.filled == 0
	for _, slot := range other.table {
		switch {
		case slot.key.IsAbsent():
		case wasEmpty:
			s.insertNew(t, slot)
		default:
			s.insert(t, slot.key, slot.hash)
		}
	}
}

// All goes through the members.
func (s *Set) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for _, slot := range s.table {
			if !slot.key.IsAbsent() && !yield(slot.key) {
				return
			}
		}
	}
}

// hasSlot is Has for a member of another set, whose hash is known.
func (s *Set) hasSlot(t *Thread, member setSlot) bool {
	return s.used > 0 && !s.probe(t, member.key, member.hash).key.IsAbsent()
}
