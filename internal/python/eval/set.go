package eval

import (
	"iter"
	"slices"
)

// Set holds the members of a set or frozenset. The zero Set is empty. It probes
// and grows as CPython's does, since rules often lean, unawares, on small ints
// coming out in order.
type Set struct {
	table  []setSlot
	used   int
	filled int // used, and those that were
	finger int // where pop looks next
}

// setSlot with no key is empty or, if its hash is -1, vacated.
type setSlot struct {
	hash int64
	key  Value
}

const setSlotBytes = valueBytes + 8

// Value returns the members as a set.
func (s *Set) Value() Value { return pointerValue(KindSet, s) }

// Frozen returns the members as a frozenset. s must not change afterwards.
func (s *Set) Frozen() Value { return pointerValue(KindFrozenSet, s) }

// Len counts the members.
func (s *Set) Len() int { return s.used }

// NewSet makes a set of the items of an iterable, which may be absent.
func (t *Thread) NewSet(iterable Value) *Set {
	s := new(Set)
	if !iterable.IsAbsent() {
		s.update(t, iterable)
	}
	return s
}

func (v Value) isSet() bool { return v.Kind() == KindSet || v.Kind() == KindFrozenSet }

// probe returns the slot that holds a key or, failing that, one that could.
func (s *Set) probe(t *Thread, key Value, hash int64) *setSlot {
	const linear = 9
	var vacated *setSlot
	table := s.table
	mask := uint64(len(table) - 1)
	for i, perturb := uint64(hash)&mask, uint64(hash); ; i = (i*5 + 1 + perturb) & mask {
		run := table[i : i+1]
		if i+linear <= mask {
			run = table[i : i+linear+1]
		}
		for k := range run {
			switch slot := &run[k]; {
			case !slot.key.IsAbsent():
				if slot.hash == hash && t.Equal(slot.key, key) {
					return slot
				}
			case slot.hash == -1:
				vacated = slot
			case vacated != nil:
				return vacated
			default:
				return slot
			}
		}
		perturb >>= 5
		t.Work(1)
	}
}

// Add adds a member.
func (s *Set) Add(t *Thread, v Value) { s.insert(t, v, t.Hash(v)) }

func (s *Set) insert(t *Thread, key Value, hash int64) {
	if s.table == nil {
		s.table = make([]setSlot, 8)
	}
	slot := s.probe(t, key, hash)
	if !slot.key.IsAbsent() {
		return
	}
	s.used++
	if slot.hash != -1 {
		s.filled++
	}
	*slot = (setSlot{hash, key})
	if s.filled*5 < (len(s.table)-1)*3 {
		return
	}
	if s.used > 50000 {
		s.resize(t, s.used*2)
	} else {
		s.resize(t, s.used*4)
	}
}

func (s *Set) resize(t *Thread, least int) {
	size := 8
	for size <= least {
		size *= 2
	}
	t.Reserve(size, setSlotBytes)
	larger := Set{table: make([]setSlot, size)}
	for _, slot := range s.table {
		if !slot.key.IsAbsent() {
			*larger.probe(t, slot.key, slot.hash) = slot
		}
	}
	s.table, s.filled = larger.table, s.used
}

// find returns the slot of a member, or nil. A set is sought as the frozenset that it equals.
func (s *Set) find(t *Thread, v Value) *setSlot {
	if v.Kind() == KindSet {
		v = v.Set().Frozen()
	}
	if hash := t.Hash(v); s.used > 0 {
		if slot := s.probe(t, v, hash); !slot.key.IsAbsent() {
			return slot
		}
	}
	return nil
}

// Has reports whether v is a member.
func (s *Set) Has(t *Thread, v Value) bool { return s.find(t, v) != nil }

func (s *Set) discard(t *Thread, v Value) bool {
	slot := s.find(t, v)
	if slot != nil {
		*slot = setSlot{hash: -1}
		s.used--
	}
	return slot != nil
}

func (s *Set) pop() Value {
	if s.used == 0 {
		panic(Raise(KeyError, "pop from an empty set"))
	}
	for ; ; s.finger++ {
		s.finger &= len(s.table) - 1
		if key := s.table[s.finger].key; !key.IsAbsent() {
			s.table[s.finger] = setSlot{hash: -1}
			s.used--
			s.finger++
			return key
		}
	}
}

func (s *Set) update(t *Thread, iterable Value) {
	if !iterable.isSet() {
		t.Each(iterable, func(item Value) bool {
			s.Add(t, item)
			return true
		})
		return
	}
	other := iterable.Set()
	if (s.filled+other.used)*5 >= (max(len(s.table), 8)-1)*3 {
		s.resize(t, (s.used+other.used)*2)
	}
	t.Work(len(other.table))
	if s.filled == 0 && max(len(s.table), 8) == len(other.table) && other.filled == other.used {
		s.table, s.used, s.filled = slices.Clone(other.table), other.used, other.used
		return
	}
	for _, slot := range other.table {
		if !slot.key.IsAbsent() {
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

func (s *Set) iterate() Next {
	at, size := 0, s.used
	return func() (Value, bool) {
		if s.used != size {
			panic(Raise(RuntimeError, "Set changed size during iteration").Fixf("loop over a copy, made with list(...)"))
		}
		for at < len(s.table) {
			at++
			if !s.table[at-1].key.IsAbsent() {
				return s.table[at-1].key, true
			}
		}
		return Value{}, false
	}
}
