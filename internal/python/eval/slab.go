package eval

import (
	"runtime/metrics"
	"slices"
	"unsafe"
)

// Rules make small values at a great rate, and drop nearly all of them at once. To ask Go for each one is slow, so a
// thread cuts them from slabs, each of which is one allocation. No slab is ever used twice, so a value is safe for as
// long as anything holds it.
//
// The price is that a value that is kept keeps its whole slab, and all that the dead values in that slab point to.
// Four rules bound that waste:
//
//   - A thread takes none in its first calls. Many threads, such as those that check machine code, make few more.
//   - Between calls from the host, the slabs in hand are dropped now and then. Otherwise each might lead to the last.
//   - One call takes only so many slabs. After that, each value has its own allocation.
//   - No slab is taken while much of the heap is live, as it is when the rules keep what they make.
const (
	slabBytes = 8 << 10
	// mostFromSlab is the size of the largest request that is cut from a slab.
	mostFromSlab = slabBytes / 2

	callsBeforeSlabs  = 1000
	slabsBetweenDrops = 64
	slabsPerCall      = 512
	slabsBetweenLooks = 128 // at the size of the live heap

	mostLiveWithSlabs = 32 << 20
	// The live heap must also be within one part in so many of the memory limit.
	limitPerLiveByte = 8
)

// slabs has one for each type that is made often.
type slabs struct {
	values     slab[Value]
	bytes      slab[byte]
	lists      slab[list]
	sets       slab[Set]
	setSlots   slab[setSlot]
	dicts      slab[Dict]
	entries    slab[entry]
	places     slab[uint32]
	objects    slab[object]
	generators slab[generator]
	cursors    slab[cursor]
	instances  []any // a *slab[instance[T]] for each T that MakeIn has been asked for
}

// slabCounts is what decides whether a thread may take another slab.
type slabCounts struct {
	calls                        int // from the host
	sinceDrop, inCall, sinceLook int
	heapIsLarge                  bool
}

// slab is zeroed memory, of which the first part has been handed out.
type slab[T any] struct {
	memory []T
	used   int
}

// cut is make([]T, count).
func (s *slab[T]) cut(t *Thread, count int) []T {
	start := s.used
	end := start + count
	if end > len(s.memory) {
		return s.cutFromNew(t, count)
	}
	s.used = end
	return s.memory[start:end:end]
}

// one is new(T).
func (s *slab[T]) one(t *Thread) *T { return &s.cut(t, 1)[0] }

func (s *slab[T]) cutFromNew(t *Thread, count int) []T {
	var item T
	size := int(unsafe.Sizeof(item))
	if count > mostFromSlab/size || !t.mayTakeSlab() {
		return make([]T, count)
	}
	const headerBytes = 8 // which Go adds, and which would push the slab into the next size
	s.memory = make([]T, (slabBytes-headerBytes)/size)
	s.used = count
	return s.memory[:count:count]
}

func (t *Thread) mayTakeSlab() bool {
	counts := &t.slabCounts
	if counts.calls < callsBeforeSlabs || counts.inCall >= slabsPerCall {
		return false
	}
	counts.sinceLook++
	if counts.heapIsLarge {
		// Each request comes here now, so the looks are spaced by as many of those as the slabs would have served.
		const requestsPerSlab = 256
		if counts.sinceLook >= slabsBetweenLooks*requestsPerSlab {
			t.lookAtHeap()
		}
		return false
	}
	if counts.sinceLook >= slabsBetweenLooks {
		t.lookAtHeap()
	}
	counts.inCall++
	counts.sinceDrop++
	return true
}

func (t *Thread) lookAtHeap() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	t.slabCounts.sinceLook = 0
	t.slabCounts.heapIsLarge = int64(live[0].Value.Uint64()) > min(mostLiveWithSlabs, t.limits.Memory/limitPerLiveByte)
}

// beginSlabs is called at the start of each call from the host.
func (t *Thread) beginSlabs() {
	t.slabCounts.calls++
	t.slabCounts.inCall = 0
	if t.slabCounts.sinceDrop >= slabsBetweenDrops {
		t.slabCounts.sinceDrop = 0
		t.slabs = slabs{}
		t.forgetOldCalls()
	}
}

// forgetOldCalls clears what calls that have ended left in their frames and on the stack, since that keeps its slabs.
func (t *Thread) forgetOldCalls() {
	const usualArguments = 256
	if cap(t.args) > usualArguments {
		t.args = slices.Clone(t.args)
	}
	clear(t.args[len(t.args):cap(t.args)])
	for _, f := range t.pool[t.pooled:] {
		if f.code == nil { // it has not been used since the last time, and so nor have those after it
			break
		}
		clear(f.slots[:cap(f.slots)])
		*f = frame{t: t, slots: f.slots}
	}
}

// NewItems is make([]Value, count), but quicker for a few. Call Reserve first if there may be many.
func (t *Thread) NewItems(count int) []Value { return t.slabs.values.cut(t, count) }

// cloneItems is slices.Clone.
func (t *Thread) cloneItems(items []Value) []Value {
	clone := t.NewItems(len(items))
	copyItems(clone, items)
	return clone
}

// copyItems is copy, for two slices that do not overlap. A loop is quicker than Go's copy for a few.
func copyItems(to, from []Value) {
	const few = 8
	if len(from) > few {
		copy(to, from)
		return
	}
	to = to[:len(from)]
	//lint:ignore S1001 the loop is the point
	for i, item := range from {
		to[i] = item
	}
}

// pair makes a tuple of two.
func (t *Thread) pair(first, second Value) Value {
	items := t.NewItems(2)
	items[0], items[1] = first, second
	return Value{unsafe.Pointer(&items[0]), tupleBits | 2}
}

// newList is List.
func (t *Thread) newList(items []Value) Value {
	l := t.slabs.lists.one(t)
	l.items = items
	return pointerValue(KindList, l)
}

// NewText gives room for the bytes of a str. Once they are written, ASCIIText makes the str.
func (t *Thread) NewText(length int) []byte { return t.slabs.bytes.cut(t, length) }

// ASCIIText makes a str of bytes that are all ASCII. It keeps them, so they must not change afterwards.
func ASCIIText(text []byte) Value { return asciiStr(unsafe.String(unsafe.SliceData(text), len(text))) }

// MakeIn is Make, but quicker, for a class whose instances are made often and soon dropped.
func (c *Class[T]) MakeIn(t *Thread, data T) Value {
	var own *slab[instance[T]]
	for _, other := range t.slabs.instances {
		if s, isOwn := other.(*slab[instance[T]]); isOwn {
			own = s
			break
		}
	}
	if own == nil {
		own = new(slab[instance[T]])
		t.slabs.instances = append(t.slabs.instances, own)
	}
	made := own.one(t)
	made.typ, made.data = &c.Type, data
	return pointerValue(KindObject, made)
}
