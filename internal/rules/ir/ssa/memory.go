package ssa

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// memory is what the simplifier knows of the memory's contents: the words that were last loaded and stored.
type memory struct {
	versions versions
	words    []knownWord // the latest last
}

// versions has a number for each part of the memory. It is the same at two points only if that part is.
type versions [partCount]int32

const mostKnownWords = 48

// knownWord says that the word at base + offset holds a value. The base is nil for a constant address.
type knownWord struct {
	base   *Value
	offset int64
	value  *Value
	parts  parts
}

// change gives some parts a new version, because of a value.
func (m *memory) change(changed parts, cause *Value) {
	for ; changed != 0; changed &= changed - 1 {
		m.versions[bits.TrailingZeros8(uint8(changed))] = cause.ID + 1
	}
}

// forget drops all that is known of some parts, because of a value.
func (m *memory) forget(changed parts, cause *Value) {
	m.change(changed, cause)
	m.words = slices.DeleteFunc(m.words, func(word knownWord) bool { return word.parts&changed != 0 })
}

// differences gives the parts whose versions differ from the present ones.
func (m *memory) differences(other versions) (differing parts) {
	for i, version := range other {
		if version != m.versions[i] {
			differing |= 1 << i
		}
	}
	return differing
}

func (m *memory) remember(word knownWord) {
	if len(m.words) == mostKnownWords {
		m.words = slices.Delete(m.words, 0, mostKnownWords/4)
	}
	m.words = append(m.words, word)
}

// locate gives the word that a Load or a Store reaches, and notes whether it lies in the header or the data.
func (s *simplifier) locate(access *Value) knownWord {
	address := access.Args[0]
	dataEnd := ir.DataAt + ir.WordBytes*int64(len(s.data))
	// Bounds rely on the program's keeping its rules. So that a faulty one can change nothing outside its memory, they
	// are not trusted for a Store.
	if access.Op == ir.Load || address.Op == Const {
		access.InData = access.InData || address.within(bounds{0, dataEnd - ir.WordBytes - access.Aux})
	}
	base, offset := address.SplitSum()
	return knownWord{base: base, offset: offset + access.Aux, parts: access.reaches()}
}

func (s *simplifier) load(v *Value) {
	word := s.locate(v)
	if table := s.tableOf(v); table != nil {
		s.lookUp(v, table)
		return
	}
	for _, known := range s.memory.words {
		if known.base == word.base && known.offset == word.offset {
			v.replacement = known.value
			return
		}
	}
	word.value = v
	s.memory.remember(word)
	s.keep(v)
}

// tableOf gives the words of the data among which a Load surely lies, or nil.
func (s *simplifier) tableOf(load *Value) []int64 {
	address := load.Args[0]
	first := ir.DataAt - load.Aux
	if !address.within(bounds{first, first + ir.WordBytes*int64(len(s.data)-1)}) {
		return nil
	}
	return s.data[(address.low-first)/ir.WordBytes : (address.high-first)/ir.WordBytes+1]
}

// lookUp treats a Load from a table as a pure value, since the data never change.
func (s *simplifier) lookUp(v *Value, table []int64) {
	const mostScanned = 256
	if len(table) <= mostScanned {
		v.bounds = bounds{slices.Min(table), slices.Max(table)}
	}
	if v.low == v.high {
		v.replacement = s.constant(v.low)
		return
	}
	if same := s.findOrAdd(v); same != v {
		v.replacement = same
		return
	}
	s.keep(v)
}

// store forgets every word but those that are surely elsewhere: in another part, or at another offset from its base.
func (s *simplifier) store(v *Value) {
	word := s.locate(v)
	word.value = v.Args[1]
	s.memory.change(word.parts, v)
	s.memory.words = slices.DeleteFunc(s.memory.words, func(known knownWord) bool {
		if known.base == word.base {
			return known.offset == word.offset
		}
		return known.parts&word.parts != 0
	})
	s.memory.remember(word)
	s.keep(v)
}
