package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A routine that is behind a cache keeps its results in a memo, without which it might take exponential time.
// A memo is a hash table with chains. One table may have the entries of several routines.
//
// That of an inner function lies in the scratch space. All other routines share one that lasts from call to call of
// the program. Its header is within that of the memory, and the rest takes the upper half of the scratch space.
// When that is full the program asks for room, and starts the memo afresh.

// The offsets of the words of a memo's header, and its size.
const (
	memoChains = ir.WordBytes * iota // the address of the first entry of each chain, or 0
	memoSize                         // how many chains there are, which is 0 or a power of two
	memoCount                        // of the entries
	memoBytes
)

// The offsets of the further words of the lasting memo's header.
const (
	memoFree  = memoBytes + ir.WordBytes*iota // the address of the free part of its space
	memoStart                                 // the address of its space; 0 if that holds nothing
	memoEnd
)

// lastingMemo is the address of that header.
var lastingMemo = ir.Constant(ir.KeptAt)

// The offsets of the words of an entry. Those of the result follow those of the key.
const (
	entryNext = ir.WordBytes * iota
	entryHash
	entryRoutine
	entryKey
)

// startScratch gives the end of the scratch space, as the program starts. It empties the lasting memo if the parts
// of the memory have moved.
func (l *lowering) startScratch() ir.Operand {
	start, end := l.header(ir.HeapAt), l.header(ir.HeapEndAt)
	if !l.guesses.hasLastingMemo {
		return end
	}
	half := l.op(ir.Shr, l.toWords(l.op(ir.Sub, end, start)), one)
	middle := l.op(ir.Add, start, l.toBytes(half))
	startMoved := l.op(ir.Xor, l.load(lastingMemo, memoStart), middle)
	endMoved := l.op(ir.Xor, l.load(lastingMemo, memoEnd), end)
	moved := l.op(ir.Or, startMoved, endMoved)
	l.when(nonZero(moved), func() {
		l.storeWords(lastingMemo, memoChains, []ir.Operand{zero, zero, zero, middle, middle, end})
	})
	return middle
}

// scratchEnd gives the same address, within a routine.
func (l *lowering) scratchEnd() ir.Operand {
	if l.guesses.hasLastingMemo {
		return l.load(lastingMemo, memoStart)
	}
	return l.header(ir.HeapEndAt)
}

// newMemo makes an empty one in the scratch space, and gives its address.
func (l *lowering) newMemo() *value {
	header := l.reserve(ir.Constant(memoBytes))
	l.storeWords(header, memoChains, []ir.Operand{zero, zero, zero})
	return number(header, anyNatural)
}

// memoised lowers the body of a cached routine, whose scope this is. Like a return, leave does not come back.
func (s *scope) memoised(r *routine, leave func(result *value)) {
	header := lastingMemo
	if cache := r.definition.cache; cache != nil {
		header = s.get(cache.memo).word
	} else {
		requireFlag(&s.guesses.hasLastingMemo)
	}
	key := s.memoKey(r)
	keyType := s.typeOf(key)
	hash := s.hash(key)
	s.block(func(absent *label) {
		entry := s.findInMemo(r, header, key, hash, absent)
		leave(s.notNever(s.loadValue(r.result, entry, entryKey+bytesOf(keyType.width()))))
	})

	result := s.choose(func(give func(*value)) {
		s.functionBody(func(v *value) {
			give(fromWords(r.result, s.wordsAs(r.resultKey(), r.result, s.materialize(v))))
		})
	})
	result = fromWords(r.result, s.words(result, r.result))
	add := func(keep func(*value) *value) {
		words := slices.Concat([]ir.Operand{hash, ir.Constant(int64(r.index))},
			s.words(keep(key), keyType), s.words(keep(result), r.result))
		s.addToMemo(header, words)
	}
	if r.definition.cache != nil {
		add(unchanged)
	} else {
		s.inLastingSpace(func() { add(s.copiedWhole) })
	}
	leave(result)
}

// memoKey gives a tuple of the arguments that may differ between the calls of a routine, whose scope this is.
func (s *scope) memoKey(r *routine) *value {
	key := tuple()
	for _, in := range r.inputs {
		if !in.isParameter || in.typ == nil {
			continue
		}
		v := s.get(in.variable)
		switch {
		case v.kind != objectKind:
			key.items = append(key.items, v)
		case r.definition.cache != nil: // no attribute changes while that cache is in use, so the address will do
			key.items = append(key.items, number(v.word, anyNatural))
		}
		// An object that the lasting memo is given has no attributes, so one is as good as another.
	}
	return key
}

// notNever gives up on a value of the type that has none.
func (l *lowering) notNever(v *value) *value {
	if v.kind == neverKind {
		l.giveUp()
	}
	return v
}

// findInMemo gives the address of a routine's entry for a key, or jumps.
func (l *lowering) findInMemo(r *routine, header ir.Operand, key *value, hash ir.Operand, absent *label) ir.Operand {
	l.jumpIf(isZero(l.load(header, memoSize)), absent)
	entry := l.copied(l.chainOf(header, hash)) // its first word is taken for an entryNext
	l.plainLoop(func(found *label) {
		l.set(entry, l.load(entry, entryNext))
		l.jumpIf(isZero(entry), absent)
		l.block(func(other *label) {
			l.jumpIf(ir.Compare(ir.NotEqual, l.load(entry, entryHash), hash), other)
			l.jumpIf(ir.Compare(ir.NotEqual, l.load(entry, entryRoutine), ir.Constant(int64(r.index))), other)
			l.jumpIfUnequal(l.loadValue(l.typeOf(key), entry, entryKey), key, other)
			l.jump(found)
		})
	})
	return entry
}

// chainOf gives the address at which the chain of a hash starts.
func (l *lowering) chainOf(header, hash ir.Operand) ir.Operand {
	const mixedBits = 32 // the high half of a hash is the better mixed
	index := l.op(ir.And, l.op(ir.Shr, hash, ir.Constant(mixedBits)), l.op(ir.Sub, l.load(header, memoSize), one))
	return l.op(ir.Add, l.load(header, memoChains), l.toBytes(index))
}

// addToMemo adds an entry, which has some words from its entryHash on.
func (l *lowering) addToMemo(header ir.Operand, words []ir.Operand) {
	entry := l.reserve(ir.Constant(entryHash + bytesOf(len(words))))
	l.storeWords(entry, entryHash, words)
	count := l.load(header, memoCount)
	l.when(ir.Compare(ir.NotLess, count, l.load(header, memoSize)), func() { l.growMemo(header) })
	l.store(header, memoCount, l.op(ir.Add, count, one))
	l.linkEntry(header, entry)
}

func (l *lowering) linkEntry(header, entry ir.Operand) {
	chain := l.chainOf(header, l.load(entry, entryHash))
	l.store(entry, entryNext, l.load(chain, 0))
	l.store(chain, 0, entry)
}

// growMemo moves the entries of a memo to more chains.
func (l *lowering) growMemo(header ir.Operand) {
	const firstSize, growth = 16, 4
	oldChains := l.load(header, memoChains)
	oldSize := number(l.load(header, memoSize), anyLength)
	size := l.greatest(l.product(oldSize, integer(growth)), integer(firstSize))
	chains := l.allocate(tupleFlavour, lengthType, size)
	l.eachIndex(chains.length, func(i *value) { l.storeItem(chains, i, integer(0)) })
	l.storeWords(header, memoChains, []ir.Operand{chains.word, size.word})
	l.eachIndex(oldSize, func(i *value) {
		entry := l.copied(l.load(l.op(ir.Add, oldChains, l.toBytes(i.word)), 0))
		l.plainLoop(func(exit *label) {
			l.jumpIf(isZero(entry), exit)
			next := l.load(entry, entryNext)
			l.linkEntry(header, entry)
			l.set(entry, next)
		})
	})
}

// inLastingSpace lowers code that changes the lasting memo, and takes its memory from the memo's own space.
// If that code gives up or needs room, it leaves the memo marked as empty.
func (l *lowering) inLastingSpace(body func()) {
	heap, heapEnd := l.heap, l.heapEnd
	defer func() { l.heap, l.heapEnd = heap, heapEnd }()
	l.heap = l.load(lastingMemo, memoFree)
	l.heapEnd = l.load(lastingMemo, memoEnd)
	l.store(lastingMemo, memoStart, zero)
	body()
	l.store(lastingMemo, memoFree, l.heap)
	l.store(lastingMemo, memoStart, heapEnd)
}
