package gametest

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
)

// Packable makes any game a game.Packable. Its keys have no bit to spare, so a solver meets many misfits.
type Packable struct {
	game.Game
	WordBits int // the most bits in a word of a key

	Packings atomic.Int64 // that have been made
	Open     atomic.Int64 // packings, and expanders of them, that have not been closed
	Expanded atomic.Int64 // keys
}

// packed writes a position as a string of bits: its length, and then each word, with the sign as its lowest bit.
type packed struct {
	*Packable
	widths []int // of those fields
}

// fieldsOf gives what the key of a position holds.
func fieldsOf(p game.Position) []uint64 {
	fields := []uint64{uint64(len(p))}
	for _, word := range p {
		fields = append(fields, uint64(word<<1^word>>63))
	}
	return fields
}

// Pack implements game.Packable. It gives nil if a word needs all of its 64 bits.
func (g *Packable) Pack(_ context.Context, positions []game.Position, earlier game.Packed) game.Packed {
	widths := []int{1}
	if earlier != nil {
		widths = slices.Clone(earlier.(*packed).widths)
	}
	for _, p := range positions {
		for i, field := range fieldsOf(p) {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], bits.Len64(field))
		}
	}
	if slices.Contains(widths, 64) {
		return nil
	}
	g.Packings.Add(1)
	g.Open.Add(1)
	return &packed{Packable: g, widths: widths}
}

func (g *packed) Close() { g.Open.Add(-1) }

func (g *packed) Describe(key game.Position) string { return g.Game.Describe(g.Position(nil, key)) }

func (g *packed) KeyBits() (sizes []int) {
	total := 0
	for _, width := range g.widths {
		total += width
	}
	for ; total > 0; total -= g.WordBits {
		sizes = append(sizes, min(total, g.WordBits))
	}
	return sizes
}

func (g *packed) Key(into, p game.Position) (key game.Position, fits bool) {
	key = append(into[:0], make(game.Position, len(g.KeyBits()))...)
	at := 0
	for i, field := range fieldsOf(p) {
		if i == len(g.widths) || bits.Len64(field) > g.widths[i] {
			return nil, false
		}
		for bit := range g.widths[i] {
			key[at/g.WordBits] |= int64(field>>bit&1) << (at % g.WordBits)
			at++
		}
	}
	return key, true
}

func (g *packed) Position(into, key game.Position) game.Position {
	at := 0
	read := func(width int) (field int64) {
		for bit := range width {
			field |= key[at/g.WordBits] >> (at % g.WordBits) & 1 << bit
			at++
		}
		return field
	}
	into = into[:0]
	for i := range read(g.widths[0]) {
		field := read(g.widths[1+i])
		into = append(into, field>>1^-(field&1))
	}
	return into
}

func (g *packed) NewExpander(ctx context.Context) (game.Expander, error) {
	inner, err := g.Game.NewExpander(ctx)
	if err != nil {
		return nil, err
	}
	g.Open.Add(1)
	return &keyExpander{game: g, inner: inner}, nil
}

type keyExpander struct {
	game     *packed
	inner    game.Expander
	unpacked game.Expansion
}

func (e *keyExpander) Close() {
	e.game.Open.Add(-1)
	e.inner.Close()
}

// Expand takes several keys, as compiled rules do. It stops before one that fails, unless that is the first.
func (e *keyExpander) Expand(ctx context.Context, keys []game.Position, out *game.Expansion) error {
	const mostKeys = 20
	out.Reset()
	for i, key := range keys[:min(len(keys), mostKeys)] {
		err := e.addNode(ctx, key, out)
		if err != nil && i == 0 {
			return err
		}
		if err != nil {
			break
		}
		e.game.Expanded.Add(1)
	}
	return nil
}

func (e *keyExpander) addNode(ctx context.Context, key game.Position, out *game.Expansion) error {
	if err := e.inner.Expand(ctx, []game.Position{e.game.Position(nil, key)}, &e.unpacked); err != nil {
		return err
	}
	node := e.unpacked.Nodes[0]
	if node.Final == game.FinalBigPoints {
		out.Big = append(out.Big, e.unpacked.Big[node.Points])
		node.Points = int64(len(out.Big) - 1)
	}
	if node.Final != game.NotFinal {
		out.AddFinal(node.Final, node.Points)
		return nil
	}
	moves := e.unpacked.Moves(0)
	for _, move := range moves {
		for i, part := range move.To {
			partKey, fits := e.game.Key(nil, part)
			if !fits {
				return &game.Misfit{Positions: []game.Position{slices.Clone(part)}}
			}
			move.To[i] = partKey
		}
	}
	for _, move := range moves {
		out.AddMove(move)
	}
	out.EndNode()
	if node.Width != game.General {
		out.Simplify()
	}
	return nil
}
