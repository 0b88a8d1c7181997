package ssa

import "github.com/grundy-dev/grundy/internal/rules/ir"

// memory is what the simplifier knows of the memory's contents: the words that were last loaded and stored.
type memory struct {
	version int // it is the same at two points only if nothing is stored between them
	count   int
	words   [mostKnownWords]knownWord // the latest last
}

const mostKnownWords = 16

// knownWord says that the word at base + offset holds a value. The base is nil for a constant address.
type knownWord struct {
	base   *Value
	offset int64
	value  *Value
}

// forget drops all that is known, because of a value that may change any word.
func (m *memory) forget(cause *Value) {
	m.version = int(cause.ID) + 1
	m.count = 0
}

func (m *memory) remember(word knownWord) {
	if m.count == len(m.words) {
		m.count = copy(m.words[:], m.words[1:])
	}
	m.words[m.count] = word
	m.count++
}

// find gives the value at base + offset, or nil if it is not known.
func (m *memory) find(base *Value, offset int64) *Value {
	for _, word := range m.words[:m.count] {
		if word.base == base && word.offset == offset {
			return word.value
		}
	}
	return nil
}

// locate gives the address of a Load or a Store as a base and an offset, and notes whether it lies in the data.
func (s *simplifier) locate(access *Value) (base *Value, offset int64) {
	address := access.Args[0]
	access.InData = access.InData || address.within(bounds{0, s.dataEnd - ir.WordBytes - access.Aux})
	base, offset = address.SplitSum()
	return base, offset + access.Aux
}

func (s *simplifier) load(v *Value) {
	base, offset := s.locate(v)
	v.replacement = s.memory.find(base, offset)
	if v.replacement == nil {
		s.memory.remember(knownWord{base, offset, v})
		s.keep(v)
	}
}

// store forgets every word but those that are surely elsewhere: at the same base, and another offset.
func (s *simplifier) store(v *Value) {
	base, offset := s.locate(v)
	known := s.memory.words[:s.memory.count]
	s.memory.forget(v)
	for _, word := range known {
		if word.base == base && word.offset != offset {
			s.memory.remember(word)
		}
	}
	s.memory.remember(knownWord{base, offset, v.Args[1]})
	s.keep(v)
}
