package eval

import "iter"

// Dict holds the entries of a dict in order of insertion. The zero Dict is empty.
type Dict struct {
	Subtype *Type // nil for a plain dict; its Base is DictType
	Extra   Value // for the subtype's use, such as a default factory

	entries []entry // in order of insertion; those with no key have been deleted
	// index is the hash table. A place holds 0 if it was never used, and otherwise 1 more than an index in entries.
	// Removing an entry leaves its place as it is, so that the keys beyond it can still be found. A place may
	// therefore lead to a deleted entry, to a later one, or past the end.
	index  []uint32
	first  int // no entry before this is live
	live   int // how many entries have keys
	filled int // how many places of index are not 0
	added  int // how many keys have ever been added
}

type entry struct {
	hash       int64
	key, value Value
}

func (e *entry) holds(t *Thread, key Value) bool {
	return e.key == key || !e.key.IsAbsent() && t.Equal(e.key, key)
}

const entryBytes = hashBytes + 2*valueBytes

// Value returns the dict as a Python value.
func (d *Dict) Value() Value { return pointerValue(KindDict, d) }

// NewDict is new(Dict), but quicker.
func (t *Thread) NewDict() *Dict { return t.slabs.dicts.one(t) }

// Len counts the entries.
func (d *Dict) Len() int { return d.live }

// probe returns a key's entry or, failing that, the place in the index for it.
func (d *Dict) probe(t *Thread, key Value, hash int64) (*entry, uint64) {
	if d.index == nil {
		return nil, 0
	}
	for p := startProbing(hash, len(d.index)); ; p = p.next() {
		number := int(d.index[p.place])
		if number == 0 {
			return nil, p.place
		}
		if number <= len(d.entries) {
			if e := &d.entries[number-1]; e.hash == hash && e.holds(t, key) {
				return e, p.place
			}
		}
		t.Work(1)
	}
}

// Get looks a key up.
func (d *Dict) Get(t *Thread, key Value) (Value, bool) {
	if e, _ := d.probe(t, key, t.Hash(key)); e != nil {
		return e.value, true
	}
	return Value{}, false
}

// Key returns the key of the dict that equals a given one, as 1 equals True.
func (d *Dict) Key(t *Thread, key Value) (Value, bool) {
	if e, _ := d.probe(t, key, t.Hash(key)); e != nil {
		return e.key, true
	}
	return Value{}, false
}

// EndKey returns the last key or the first, of a dict that is not empty.
func (d *Dict) EndKey(last bool) Value {
	at, step := d.first, 1
	if last {
		at, step = len(d.entries)-1, -1
	}
	for d.entries[at].key.IsAbsent() {
		at += step
	}
	return d.entries[at].key
}

// Set adds or replaces an entry.
func (d *Dict) Set(t *Thread, key, v Value) {
	hash := t.Hash(key)
	e, place := d.probe(t, key, hash)
	if e != nil {
		e.value = v
		return
	}
	if d.filled*3 >= len(d.index)*2 { // two thirds full
		d.rebuild(t)
		_, place = d.probe(t, key, hash)
	}
	d.entries = append(d.entries, entry{hash, key, v})
	d.index[place] = uint32(len(d.entries))
	d.live++
	d.filled++
	d.added++
}

// rebuild drops the deleted entries, and makes an index that is at most a third full.
func (d *Dict) rebuild(t *Thread) {
	size := minTableSize
	for size < 3*d.live {
		size *= 2
	}
	t.Reserve(size, entryBytes)
	entries := t.slabs.entries.cut(t, size*2/3+1)[:0] // as many as there can be before the next rebuilding
	index := t.slabs.places.cut(t, size)
	for _, e := range d.entries {
		if e.key.IsAbsent() {
			continue
		}
		p := startProbing(e.hash, size)
		for index[p.place] != 0 {
			p = p.next()
		}
		entries = append(entries, e)
		index[p.place] = uint32(len(entries))
	}
	d.entries = entries
	d.index = index
	d.first = 0
	d.filled = d.live
}

// Delete removes a key, and returns its value.
func (d *Dict) Delete(t *Thread, key Value) (Value, bool) {
	e, _ := d.probe(t, key, t.Hash(key))
	if e == nil {
		return Value{}, false
	}
	v := e.value
	*e = entry{}
	d.live--
	return v, true
}

// Pop removes the last entry or the first.
func (d *Dict) Pop(last bool) (key, v Value, ok bool) {
	for d.live > 0 {
		if e := d.cutEnd(last); !e.key.IsAbsent() {
			d.live--
			return e.key, e.value, true
		}
	}
	return Value{}, Value{}, false
}

// cutEnd takes off the last entry or the first, which may be a deleted one.
func (d *Dict) cutEnd(last bool) entry {
	at := d.first
	if last {
		at = len(d.entries) - 1
	}
	e := d.entries[at]
	d.entries[at] = entry{}
	if last {
		d.entries = d.entries[:at]
	} else {
		d.first++
	}
	return e
}

// Update adds the entries of a dict, or an iterable of pairs. An absent source has none.
func (d *Dict) Update(t *Thread, source Value) {
	if source.IsAbsent() {
		return
	}
	source = t.entriesOf(source)
	if source.Kind() == KindDict {
		for key, v := range source.Dict().All() {
			d.Set(t, key, v)
		}
		return
	}
	t.Each(source, func(item Value) bool {
		pair := t.take(item, 3) // one more than a pair shows whether there are too many
		if len(pair) != 2 {
			panic(Raise(ValueError, "a dict is made from pairs, not from %s", t.Repr(item)))
		}
		d.Set(t, pair[0], pair[1])
		return true
	})
}

// Copy makes a shallow copy, with the same Subtype and Extra.
func (d *Dict) Copy(t *Thread) *Dict {
	t.Reserve(len(d.entries), entryBytes)
	clone := t.NewDict()
	*clone = *d
	if d.index != nil {
		const spare = 1 // a copy is often made to have a key added
		clone.entries = append(t.slabs.entries.cut(t, len(d.entries)+spare)[:0], d.entries...)
		clone.index = append(t.slabs.places.cut(t, len(d.index))[:0], d.index...)
	}
	return clone
}

// Clear removes every entry.
func (d *Dict) Clear() { *d = Dict{Subtype: d.Subtype, Extra: d.Extra, added: d.added} }

// All goes through the entries.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for _, e := range d.entries {
			if !e.key.IsAbsent() && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// iterate gives what item makes of each entry. It raises where CPython notices that the dict has changed meanwhile.
func (d *Dict) iterate(t *Thread, item func(*Thread, entry) Value, backward bool) Next {
	at, step := d.first-1, 1
	if backward {
		at, step = len(d.entries), -1
	}
	size := d.live
	added := d.added
	left := size // how many items are still to come
	return func() (Value, bool) {
		if d.Subtype != nil && d.Subtype.Ordered {
			if left == 0 { // an OrderedDict does not look for changes after its last key
				return Value{}, false
			}
			if d.added != added {
				panic(Raise(RuntimeError, "%s mutated during iteration", d.Subtype.Name).Fixf(loopOverCopy))
			}
		}
		if d.live != size {
			panic(Raise(RuntimeError, "dictionary changed size during iteration").Fixf(loopOverCopy))
		}
		for at += step; 0 <= at && at < len(d.entries); at += step {
			if d.entries[at].key.IsAbsent() {
				continue
			}
			if left == 0 {
				panic(Raise(RuntimeError, "dictionary keys changed during iteration").Fixf(loopOverCopy))
			}
			left--
			return item(t, d.entries[at]), true
		}
		return Value{}, false
	}
}

const loopOverCopy = "loop over a copy, made with list(...)"
