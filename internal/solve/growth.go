package solve

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/layers"
)

// Estimate is how a game grows.
type Estimate struct {
	Positions int64   // at Depth moves from the first
	Depth     int     // as far as they were counted
	Length    int     // of the longest of some random games
	Ratio     float64 // of Positions to those a move before
	Digits    float64 // of the count of all positions: a guess
}

// The moves that Growth may list to count positions, and then to play random games.
const (
	countingWork = 150_000
	playingWork  = countingWork / 4
)

// Growth counts the positions of the first few moves, and takes their rate of growth to fall to 1 by the end of play.
// It reports false if the game has sums, or positions that recur at another depth, or if it cannot tell.
func Growth(ctx context.Context, g game.Game, root game.Position) (e Estimate, ok bool) {
	const leastDepth = 3
	expander, err := g.NewExpander(ctx)
	if err != nil {
		return e, false
	}
	defer expander.Close()
	s := &surveyor{expander: expander}
	if !s.countPositions(ctx, root, &e) || e.Depth < leastDepth {
		return e, false
	}
	e.Length, ok = s.longestRandomGame(ctx, root)

	// The logarithm of the ratio is taken to fall as the square of the share of play that is left.
	e.Digits = math.Log10(float64(e.Positions))
	for depth := e.Depth; depth < e.Length; depth++ {
		left := float64(e.Length-depth) / float64(e.Length-e.Depth)
		e.Digits += math.Log10(e.Ratio) * math.Pow(left, 2)
	}
	return e, ok
}

// surveyor looks at a little of a game.
type surveyor struct {
	expander game.Expander
	out      game.Expansion
	work     int // moves listed
}

// successors reports false if the rules fail, or a move leads to a sum.
func (s *surveyor) successors(ctx context.Context, p game.Position) (next []game.Position, ok bool) {
	if ctx.Err() != nil || s.expander.Expand(ctx, []game.Position{p}, &s.out) != nil {
		return nil, false
	}
	for _, move := range s.out.Moves(0) {
		if len(move.To) != 1 {
			return nil, false
		}
		s.work++
		next = append(next, slices.Clone(move.To[0]))
	}
	return next, true
}

// countPositions goes breadth first until its work is spent, and notes in e the last depth that it finished.
// It reports false if a position recurs at another depth, or if the game is so small that it ends first.
func (s *surveyor) countPositions(ctx context.Context, root game.Position, e *Estimate) bool {
	// This runs beside a solve that may have little memory. So it keeps hashes, and writes each layer as varints.
	depths := map[uint64]int32{}
	count := 1 // of the layer
	for layer := appendVarints(nil, root); count > 0; {
		var found []byte
		known := len(depths)
		for range count {
			var p game.Position
			p, layer = cutVarints(layer)
			successors, ok := s.successors(ctx, p)
			if !ok {
				return false
			}
			for _, next := range successors {
				hash := layers.HashOf(next)
				depth, seen := depths[hash]
				if seen && int(depth) != e.Depth {
					return false
				}
				if !seen {
					depths[hash] = int32(e.Depth)
					found = appendVarints(found, next)
				}
			}
			if s.work >= countingWork {
				return true
			}
		}
		e.Depth++
		e.Positions = int64(len(depths) - known)
		e.Ratio = float64(e.Positions) / float64(count)
		layer, count = found, int(e.Positions)
	}
	return false
}

// appendVarints writes a position behind its length.
func appendVarints(bytes []byte, p game.Position) []byte {
	bytes = binary.AppendUvarint(bytes, uint64(len(p)))
	for _, word := range p {
		bytes = binary.AppendVarint(bytes, word)
	}
	return bytes
}

// cutVarints undoes appendVarints, for the position at the front of some bytes.
func cutVarints(bytes []byte) (p game.Position, rest []byte) {
	length, size := binary.Uvarint(bytes)
	p, rest = make(game.Position, length), bytes[size:]
	for i := range p {
		p[i], size = binary.Varint(rest)
		rest = rest[size:]
	}
	return p, rest
}

// longestRandomGame plays games until its work is spent. They are the same each time.
func (s *surveyor) longestRandomGame(ctx context.Context, root game.Position) (longest int, ok bool) {
	const mostMoves = 1000
	chance := rand.New(rand.NewPCG(1, 1))
	for s.work = 0; s.work < playingWork; s.work++ {
		length := 0
		moves, ok := s.successors(ctx, root)
		for len(moves) > 0 && length < mostMoves {
			moves, ok = s.successors(ctx, moves[chance.IntN(len(moves))])
			length++
		}
		if !ok {
			return 0, false
		}
		longest = max(longest, length)
	}
	return longest, true
}
