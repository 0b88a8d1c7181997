package sudden

import (
	"context"
	"encoding/binary"

	"github.com/grundy-dev/grundy/internal/game"
)

// standing is how near a part is to ending the game. A sum has the greatest of its parts' standings.
type standing int8

const (
	notOver standing = iota // and its moves have not been looked at
	quiet
	threat
	overAndWon
	overAndLost
)

// value gives all that a standing tells. It leaves the outcome of a quiet sum open.
func (s standing) value() game.Value {
	value := game.Value{Grundy: game.None, Remoteness: game.None}
	switch s {
	case threat:
		value.Outcome, value.Remoteness = game.Win, 1
	case overAndWon:
		value.Outcome, value.Remoteness = game.Win, 0
	case overAndLost:
		value.Outcome, value.Remoteness = game.Loss, 0
	}
	return value
}

// mostRemembered bounds the standings that one sorter keeps, at some tens of megabytes.
const mostRemembered = 1 << 20

// sorter finds the standings of parts. It is for one goroutine.
type sorter struct {
	game.Expander
	out   game.Expansion
	inner moveList // of the part that ofPart is looking at
	known map[string]standing
	key   []byte
}

func newSorter(ctx context.Context, g game.Game) (*sorter, error) {
	expander, err := g.NewExpander(ctx)
	if err != nil {
		return nil, err
	}
	return &sorter{Expander: expander, known: map[string]standing{}}, nil
}

func (s *sorter) ofSum(ctx context.Context, state game.State) (standing, error) {
	greatest := quiet
	for _, part := range state {
		found, err := s.ofPart(ctx, part)
		if err != nil {
			return found, err
		}
		greatest = max(greatest, found)
	}
	return greatest, nil
}

func (s *sorter) ofPart(ctx context.Context, part game.Position) (standing, error) {
	found, err := s.verdictOn(ctx, part)
	if found != notOver || err != nil {
		return found, err
	}
	if err := s.list(ctx, part, &s.inner); err != nil {
		return found, err
	}
	found = quiet
	for _, next := range s.inner.parts {
		nextStanding, err := s.verdictOn(ctx, next)
		if err != nil {
			return found, err
		}
		if nextStanding == overAndLost {
			found = threat
			break
		}
	}
	s.remember(part, found)
	return found, nil
}

// verdictOn tells whether a part is over. If it is not, that may give notOver, or a standing that is known.
func (s *sorter) verdictOn(ctx context.Context, part game.Position) (standing, error) {
	found, isKnown := s.known[string(s.keyOf(part))]
	if isKnown {
		return found, nil
	}
	if err := s.expand(ctx, part); err != nil {
		return found, err
	}
	switch s.out.Nodes[0].Final {
	case game.FinalWin:
		found = overAndWon
	case game.FinalLoss:
		found = overAndLost
	}
	s.remember(part, found)
	return found, nil
}

// moveList holds the moves of a part, in memory that outlasts the expander's next call.
type moveList struct {
	words []int64
	parts game.State // those that the moves leave, one move after another
	ends  []int      // for each move, where its parts end
}

// list overwrites a list with the moves of a part.
func (s *sorter) list(ctx context.Context, part game.Position, moves *moveList) error {
	if err := s.expand(ctx, part); err != nil {
		return err
	}
	moves.words = append(moves.words[:0], s.out.NodeWords(0)...)
	moves.parts, moves.ends = moves.parts[:0], moves.ends[:0]
	width := int(s.out.Nodes[0].Width)
	for words := moves.words; len(words) > 0; {
		var header game.Header
		header, words = game.CutHeader(words, width)
		if header.Again() {
			return ErrNeedsAll
		}
		for range header.Parts() {
			var next game.Position
			next, words = game.CutPart(words, width)
			moves.parts = append(moves.parts, next)
		}
		moves.ends = append(moves.ends, len(moves.parts))
	}
	return nil
}

func (s *sorter) expand(ctx context.Context, part game.Position) error {
	return s.Expand(ctx, []game.Position{part}, &s.out)
}

func (s *sorter) remember(part game.Position, found standing) {
	if len(s.known) >= mostRemembered {
		clear(s.known)
	}
	s.known[string(s.keyOf(part))] = found
}

// keyOf gives bytes that hold until its next call.
func (s *sorter) keyOf(part game.Position) []byte {
	s.key = s.key[:0]
	for _, word := range part {
		s.key = binary.AppendVarint(s.key, word)
	}
	return s.key
}
