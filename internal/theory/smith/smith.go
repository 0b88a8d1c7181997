// Package smith finds Smith's generalised Grundy values, for impartial games with cycles in normal play.
//
// A position has the finite value m if m is the mex of its options' finite values, and from each option that has no
// value below m a move leads back to a position that was given m earlier. It then plays as a Nim heap of m in any sum,
// since a move that does not lower the value can be undone. Any other position is infinite, and all that matters of it
// is which finite values its moves reach. The method is that of Fraenkel and Yesha: a round for each value.
//
// To keep a win is not enough where play can go round, so each finite position also has a depth: see Distance.
package smith

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/listing"
)

type node = listing.Node

// Values holds those of a graph's nodes.
type Values struct {
	moves  [][]node
	finite []int32 // or game.None
	// depth counts, for a finite node, how often an opponent can make a move that has to be undone, plus 1.
	// It depends on nothing but the play from that node.
	depth []int32
}

// Update finds the values of the nodes that are new since the last call. The moves of the others must be as they were.
// After an error the values are of no further use.
func (v *Values) Update(ctx context.Context, moves [][]node) error {
	first := node(len(v.finite))
	v.moves = moves
	added := len(moves) - len(v.finite)
	v.finite = append(v.finite, slices.Repeat([]int32{game.None}, added)...)
	v.depth = append(v.depth, make([]int32, added)...)
	l := newLabelling(v, first)
	for value := int32(0); len(l.candidates) > 0; value++ {
		if err := l.round(ctx, value); err != nil {
			return err
		}
	}
	return nil
}

// Of gives the value of a sum of nodes.
func (v *Values) Of(parts ...node) *game.Smith {
	sum := &game.Smith{}
	for _, part := range parts {
		sum = sum.Plus(v.ofNode(part))
	}
	return sum
}

func (v *Values) ofNode(n node) *game.Smith {
	value := &game.Smith{Finite: int64(v.finite[n])}
	if !value.IsInfinite() {
		return value
	}
	for _, next := range v.moves[n] {
		if v.finite[next] != game.None {
			value.Reaches = append(value.Reaches, int64(v.finite[next]))
		}
	}
	slices.Sort(value.Reaches)
	value.Reaches = slices.Compact(value.Reaches)
	return value
}

// Distance measures how far a sum of finite nodes is from its end. Where no move splits a part, a player wins by always
// moving to the sum of value 0 that has the least.
//
// If the opponent then lowers the value of a part, some reply lowers that of another, and the total of the values
// falls. Any other move can be undone by one to the same value and a smaller depth. So the distance falls each turn.
type Distance struct {
	values, depths int64
	parts          int // that have a move
}

// Compare is negative if this distance is the less.
func (d Distance) Compare(other Distance) int {
	return cmp.Or(cmp.Compare(d.values, other.values), cmp.Compare(d.depths, other.depths))
}

// CompareMoves orders two winning moves from a sum at this distance, by the distances that they leave.
//
// A move that splits a part in two may raise the distance, so it comes first whatever it leaves. Play has only so many
// of those, since a split on a cycle would make the graph infinite. After the last, the distance falls each turn.
func (d Distance) CompareMoves(x, y Distance) int {
	gainOfX, gainOfY := max(x.parts-d.parts, 0), max(y.parts-d.parts, 0)
	return cmp.Or(cmp.Compare(gainOfY, gainOfX), x.Compare(y))
}

// Distance gives that of a sum. Of one with an infinite part, it means no more than its count of parts.
func (v *Values) Distance(parts ...node) (d Distance) {
	for _, part := range parts {
		if len(v.moves[part]) == 0 { // a move may leave any number of these, and must be no worse for it
			continue
		}
		d.parts++
		d.values += int64(v.finite[part])
		d.depths += int64(v.depth[part])
	}
	return d
}
