package ops

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Position reads typed words. With at, they fill the parameters of moves even if there is a start.
func (s *Session) Position(ctx context.Context, words []string, at bool) (Position, error) {
	if s.saved != nil && len(words) == 0 {
		words, at = s.saved.Position, s.saved.At
	}
	p, err := s.position(ctx, words, at)
	if err != nil && s.builtIn != "" && !at && len(s.Sweeps) == 0 {
		err = s.withUsage(err)
	}
	return p, err
}

func (s *Session) position(ctx context.Context, words []string, at bool) (Position, error) {
	if len(s.Sweeps) > 0 {
		return Position{}, diag.Inputf("--set %s runs through a range, which takes a table", s.Sweeps[0].Name).Fixf("give one value, or use grundy table")
	}
	terms, err := input.Terms(words)
	if err != nil {
		return Position{}, err
	}
	for _, word := range words {
		if span, _ := s.reader(ctx).Range(word); span != nil && !s.isGraph && !slices.ContainsFunc(s.Entry(at).Parameters, input.WantsText) {
			return Position{}, diag.Inputf("%s is a range, and this takes one position", word).Fixf("give one value, or use grundy table; a saved table holds all that its position can reach")
		}
	}
	inputs, reader, entry := make([][]eval.Value, len(terms)), s.reader(ctx), s.Entry(at)
	for i, term := range terms {
		if len(term) == 1 && strings.HasPrefix(term[0], "Sum(") && entry.Name == "moves" {
			entry.Parameters = []eval.Parameter{{}}
		}
		if inputs[i], err = reader.Arguments(entry, term); err != nil {
			return Position{}, err
		}
	}
	return s.PositionOf(ctx, inputs, at)
}
