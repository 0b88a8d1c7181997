package layers

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// sample is a little of a game, found by random play. A scheme is guessed from it.
type sample struct {
	positions []game.Position // the root is the first
	moves     []move
	longest   int  // game, in moves
	repeats   bool // some position was reached by lines of different lengths
}

// move joins two positions of a sample, by their indices.
type move struct{ from, to int }

// A survey plays leastGames at least, and goes on until it has kept so many moves or words, or listed so many words.
const (
	leastGames      = 2
	mostKeptMoves   = 8000
	mostKeptWords   = 1 << 18
	mostListedWords = 1 << 22
	movesPerVisit   = 8 // that are kept
	mostFaults      = 3
)

// surveyor takes a sample.
type surveyor struct {
	sample
	expander game.Expander
	out      game.Expansion
	chance   *rand.Rand

	indices map[uint64]int // of the positions, by their hashes
	depths  []int          // of each, or unknownDepth
	kept    int            // words
	listed  int            // words
	faults  int            // of the rules
}

const unknownDepth = -1

// survey plays random games from the root, and one from each of some other positions that play reaches.
// They are the same each time. It fails with ErrNotLayered if a move makes a sum, or a game is too long.
func survey(ctx context.Context, g game.Game, root game.Position, others []game.Position) (*sample, error) {
	expander, err := g.NewExpander(ctx)
	if err != nil {
		return nil, err
	}
	defer expander.Close()
	s := &surveyor{expander: expander, chance: rand.New(rand.NewPCG(1, 1)), indices: map[uint64]int{}}
	s.indexOf(root, 0)
	for _, p := range others {
		if err := s.play(ctx, s.indexOf(p, unknownDepth), unknownDepth); err != nil {
			return nil, err
		}
	}
	for games := 0; games < leastGames || !s.hasEnough(games); games++ {
		if err := s.play(ctx, 0, 0); err != nil {
			return nil, err
		}
	}
	return &s.sample, nil
}

func (s *surveyor) hasEnough(games int) bool {
	return len(s.moves)+games >= mostKeptMoves || s.kept >= mostKeptWords || s.listed >= mostListedWords
}

// play plays one game on from a position. With unknownDepth, it keeps every move of that first position.
func (s *surveyor) play(ctx context.Context, at, depth int) error {
	for length := 0; s.faults < mostFaults; length++ {
		s.longest = max(s.longest, length)
		if length > MostLayers {
			return errTooLong
		}
		// A fault is left for the solve to meet, which may be spared it by a checkpoint.
		if s.expander.Expand(ctx, s.positions[at:at+1], &s.out) != nil {
			s.faults++
			break
		}
		s.listed += int(s.out.Nodes[0].End)
		moves := s.out.Moves(0)
		if len(moves) == 0 || ctx.Err() != nil {
			break
		}
		s.chance.Shuffle(len(moves), func(i, k int) { moves[i], moves[k] = moves[k], moves[i] })
		if length > 0 || depth != unknownDepth {
			moves = moves[:min(len(moves), movesPerVisit)]
		}
		if depth != unknownDepth {
			depth++
		}
		for _, m := range moves {
			if len(m.To) != 1 {
				return errSums
			}
			if len(m.To[0]) > mostColumns {
				return errTooWide
			}
			s.moves = append(s.moves, move{from: at, to: s.indexOf(m.To[0], depth)})
		}
		at = s.moves[len(s.moves)-1].to
	}
	return ctx.Err()
}

// indexOf adds a position to the sample, unless it is there.
func (s *surveyor) indexOf(p game.Position, depth int) int {
	hash := HashOf(p)
	index, found := s.indices[hash]
	if !found || !slices.Equal(p, s.positions[index]) {
		index = len(s.positions)
		s.indices[hash] = index
		s.positions = append(s.positions, slices.Clone(p))
		s.depths = append(s.depths, depth)
		s.kept += len(p)
	}
	if s.depths[index] == unknownDepth {
		s.depths[index] = depth
	}
	if depth != unknownDepth && depth != s.depths[index] {
		s.repeats = true
	}
	return index
}

// HashOf tells positions apart well enough for a guess.
func HashOf(p game.Position) uint64 {
	hash := uint64(len(p))
	for _, word := range p {
		hash = mix(hash*hashMultiplier+1, uint64(word))
	}
	return hash
}
