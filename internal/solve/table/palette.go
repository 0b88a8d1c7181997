package table

import (
	"errors"
	"math/bits"
	"sync"
)

// A narrow slot has no room for a cell, and holds its code instead. A code is 0 for an empty cell, then one for each
// worker's mark, and then one for each value that has been met. Most games have only a few hundred values.
const (
	codeBits       = 12
	codeMask       = 1<<codeBits - 1
	firstValueCode = 64
)

// ErrPaletteFull says that a game has too many different values for narrow slots.
var ErrPaletteFull = errors.New("there is no code left for a value")

// Palette gives cells their codes. It is safe for concurrent use.
type Palette struct {
	// cells gives the cell of each code. It is read without the lock, since a code is used only once that is set.
	cells [1 << codeBits]uint64

	mu    sync.Mutex
	codes map[uint64]uint64 // of the values
}

// NewPalette returns a palette that has no values yet.
func NewPalette() *Palette {
	p := &Palette{codes: map[uint64]uint64{}}
	for code := 1; code < firstValueCode; code++ {
		p.cells[code] = 1 << code
	}
	return p
}

// codeOfMark gives the code of a cell that has one mark.
func codeOfMark(mark uint64) uint64 { return uint64(bits.TrailingZeros64(mark)) }

// codeOf gives the code of a value, or 0 if there is none left for it.
func (p *Palette) codeOf(value uint64) uint64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	code, known := p.codes[value]
	if !known && firstValueCode+len(p.codes) < len(p.cells) {
		code = uint64(firstValueCode + len(p.codes))
		p.cells[code] = value
		p.codes[value] = code
	}
	return code
}

func (p *Palette) isFull() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return firstValueCode+len(p.codes) == len(p.cells)
}

// recentCodes remembers codes for one goroutine, which so has seldom to take the lock. A value has one place in it.
type recentCodes [1 << codeBits]uint16

// codeOf is Palette.codeOf.
func (r *recentCodes) codeOf(p *Palette, value uint64) uint64 {
	recent := &r[value*mixFirst>>(64-codeBits)]
	if p.cells[*recent&codeMask] != value {
		p.recall(recent, value)
	}
	return uint64(*recent)
}

// recall is kept out of line so that recentCodes.codeOf can be inlined.
//
//go:noinline
func (p *Palette) recall(recent *uint16, value uint64) { *recent = uint16(p.codeOf(value)) }
