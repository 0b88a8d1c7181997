package rules

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// The shape of a game's positions is learned along so many lines of play, of so many moves, from so many successors
// of each position. A resume file holds the shape that these gave, so a change to them must come with a new version.
const (
	sampleLines   = 3
	sampleLength  = 12
	sampleBreadth = 24
)

// sampler learns a shape.
type sampler struct {
	in    *instance
	shape *shape.Shape // that holds every position so far
}

// sample finds the shape of some states, and of the positions along a few lines of play from them.
func (f *File) sample(ctx context.Context, states []State) (*shape.Shape, error) {
	s := &sampler{in: f.main, shape: &shape.Shape{Kind: shape.Nothing}}
	var roots []eval.Value
	for _, part := range slices.Concat(states...) {
		s.include(part.Rep)
		roots = append(roots, part.Rep)
	}
	for line := range sampleLines {
		options := roots
		for step := 0; step < sampleLength && len(options) > 0; step++ {
			// The first line always takes the first option, the last line the last, and the others those between.
			position := options[(len(options)-1)*line/(sampleLines-1)]
			var err error
			options, err = s.successors(ctx, position)
			// The solver reports a mistake further on, if it comes to it. It would surely come to one at its only root.
			isOnlyRoot := step == 0 && len(states) == 1
			if err != nil && (isOnlyRoot || diag.From(err).Kind != diag.Input) {
				return nil, err
			}
		}
	}
	return s.shape, nil
}

func (s *sampler) include(position eval.Value) { s.shape = shape.Join(s.shape, shape.Of(position)) }

// successors includes the first few positions that one leads to, and gives them, even if the rules then fail.
func (s *sampler) successors(ctx context.Context, position eval.Value) (next []eval.Value, err error) {
	before := s.shape
	err = s.in.play(ctx, position, func(t *eval.Thread) {
		s.shape, next = before, nil
		s.in.eachLegalMove(t, position, func(move *Move) bool {
			for _, part := range move.To {
				s.include(part.Rep)
				next = append(next, part.Rep)
			}
			return len(next) < sampleBreadth
		})
	})
	return next, err
}
