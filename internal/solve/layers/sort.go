package layers

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// array is a large buffer whose memory counts against a budget.
type array[T offheap.Plain] struct{ items []T }

// resize gives the array a length, and keeps the items that it had.
func (a *array[T]) resize(budget *offheap.Budget, length int) (err error) {
	a.items, err = offheap.Grow(budget, a.items, length-len(a.items))
	if err == nil {
		a.items = a.items[:length]
	}
	return err
}

func (a *array[T]) add(budget *offheap.Budget, items []T) (err error) {
	a.items, err = offheap.Append(budget, a.items, items...)
	return err
}

func (a *array[T]) empty() { a.items = a.items[:0] }

func (a *array[T]) free(budget *offheap.Budget) {
	offheap.Free(budget, a.items)
	a.items = nil
}

// keySorter sorts keys of any width, for one goroutine.
type keySorter struct {
	budget          *offheap.Budget
	spare           array[uint64]
	column          array[uint64] // one word of each wide key
	tags, spareTags array[uint32]
}

func (s *keySorter) free() {
	s.spare.free(s.budget)
	s.column.free(s.budget)
	s.tags.free(s.budget)
	s.spareTags.free(s.budget)
}

// distinct sorts keys in place, and gives each once.
func (s *keySorter) distinct(keys []uint64, width int) ([]uint64, error) {
	if width > 1 {
		sorted, _, err := s.ranked(keys, width)
		return sorted, err
	}
	if err := s.spare.resize(s.budget, len(keys)); err != nil {
		return nil, err
	}
	sortKeys(keys, s.spare.items)
	return slices.Compact(keys), nil
}

// ranked is distinct, and also gives the index in the result of each key as it was given.
// The ranks hold until the next call.
func (s *keySorter) ranked(keys []uint64, width int) (sorted []uint64, ranks []uint32, err error) {
	count := len(keys) / width
	if count == 0 {
		return keys, nil, nil
	}
	if err := s.reserve(count, width); err != nil {
		return nil, nil, err
	}
	tags := s.tags.items
	for i := range tags {
		tags[i] = uint32(i)
	}
	ranks = s.spareTags.items // which the sort is done with by then
	if width > 1 {
		s.sortByWord(keys, width, 0, 0, count)
		return s.compactWide(keys, width, ranks), ranks, nil
	}
	sortPairs(keys, s.spare.items, tags, s.spareTags.items)
	last := 0
	for i, key := range keys {
		if key != keys[last] {
			last++
		}
		keys[last] = key
		ranks[tags[i]] = uint32(last)
	}
	return keys[:last+1], ranks, nil
}

func (s *keySorter) reserve(count, width int) error {
	if err := s.spare.resize(s.budget, count*width); err != nil {
		return err
	}
	if err := s.tags.resize(s.budget, count); err != nil {
		return err
	}
	if err := s.spareTags.resize(s.budget, count); err != nil || width == 1 {
		return err
	}
	return s.column.resize(s.budget, count)
}

// sortByWord sorts a stretch of the tags, whose keys agree before some word. The keys stay where they are.
func (s *keySorter) sortByWord(keys []uint64, width, word, from, to int) {
	column, tags := s.column.items[from:to], s.tags.items[from:to]
	for i, tag := range tags {
		column[i] = keys[int(tag)*width+word]
	}
	sortPairs(column, s.spare.items[from:to], tags, s.spareTags.items[from:to])
	if word == width-1 {
		return
	}
	for start := 0; start < len(column); {
		end := start + 1
		for end < len(column) && column[end] == column[start] {
			end++
		}
		if end-start > 1 {
			s.sortByWord(keys, width, word+1, from+start, from+end)
		}
		start = end
	}
}

// compactWide puts keys in the order of the tags, each once.
func (s *keySorter) compactWide(keys []uint64, width int, ranks []uint32) []uint64 {
	// This loop has no branch that depends on a key, so its waits for memory overlap.
	sorted := s.spare.items
	for i, tag := range s.tags.items {
		for word := range width {
			sorted[i*width+word] = keys[int(tag)*width+word]
		}
	}
	last := 0
	copy(keys, sorted[:width])
	for i, tag := range s.tags.items {
		var differing uint64
		for word := range width {
			differing |= sorted[i*width+word] ^ keys[last*width+word]
		}
		if differing != 0 {
			last++
		}
		for word := range width {
			keys[last*width+word] = sorted[i*width+word]
		}
		ranks[tag] = uint32(last)
	}
	return keys[:(last+1)*width]
}
