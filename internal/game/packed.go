package game

import (
	"context"
	"fmt"
)

// Packable is a Game that can also be played on keys. A key is a position packed into a few words, as bit fields.
// The rules then read and write keys directly, so no move is ever spelled out as a position.
//
// How to pack is learned from sample positions, so it is a guess. A solver that meets a Misfit packs again.
type Packable interface {
	Game
	// Pack gives a packed form of the game that has a key for each of some positions, and for every position that an
	// earlier form has a key for, unless that is nil. It gives nil if there is no such form, or if it would be no
	// quicker than the game itself. It may take some milliseconds, since it compiles the rules.
	Pack(ctx context.Context, positions []Position, earlier Packed) Packed
}

// Packed is a game whose positions are the keys of another's: its expanders take keys, and give keys. Two positions
// have the same key exactly when they are the same. The order of keys means nothing.
type Packed interface {
	Game
	// KeyBits gives the size of each word of a key, which is at most 63 bits. No word of a key is negative.
	KeyBits() []int
	// Key packs a position into the memory of into. It reports false if the position has no key.
	Key(into, p Position) (key Position, fits bool)
	// Position is the inverse of Key.
	Position(into, key Position) Position
	// Close releases the machine code. The expanders must be closed first.
	Close()
}

// Misfit is the error of a Packed game's expander where the first key has moves to positions that have no key.
type Misfit struct {
	Positions []Position // some of those, not packed
}

func (m *Misfit) Error() string { return fmt.Sprintf("%d positions have no key", len(m.Positions)) }
