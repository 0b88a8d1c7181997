package session

import (
	"context"
	"errors"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Position is a state, and how it was asked for.
type Position struct {
	State rules.State
	// Inputs holds what start was given, for each position of a sum. It is nil if start was not called.
	Inputs [][]eval.Value
}

// Entry gives the function that a typed position fills. With at, that is always moves.
func (s *Session) Entry(at bool) input.Entry {
	name, parameters := s.Rules.Entry(at)
	return input.Entry{Name: name, Parameters: parameters}
}

// PositionOf makes the sum of some positions, each given by the arguments of the entry.
func (s *Session) PositionOf(ctx context.Context, inputs [][]eval.Value, at bool) (p Position, err error) {
	if len(inputs) > 1 {
		if err := s.Rules.CanSum(); err != nil {
			return p, err
		}
	}
	stateOf := s.Rules.At
	if s.Entry(at).Name == "start" {
		stateOf = s.start
		p.Inputs = inputs
	}
	for _, args := range inputs {
		state, err := stateOf(ctx, args)
		if s.isGraph && errors.Is(err, rules.ErrExcluded) {
			return p, s.unknownNode(err)
		}
		if err != nil {
			return p, err
		}
		if len(p.State) > 0 && len(state) > 0 && !setupOf(state).Same(setupOf(p.State)) {
			return p, s.Rules.MixedSetups()
		}
		p.State = append(p.State, state...)
	}
	return p, nil
}

// unknownNode points an error at the graph file, since the rules that raised it are not the user's.
func (s *Session) unknownNode(err error) error {
	fault := diag.From(err).At(diag.Place{File: s.Name})
	fault.Notes = nil
	return fault.Fixf("name a node as the file does; grundy table %s lists them", s.Name)
}

// mostPartsShown is how many parts of a sum are drawn.
const mostPartsShown = 20

// Show gives the rules' picture of a position, or "" if they have none.
func (s *Session) Show(ctx context.Context, p Position) (string, error) {
	if err := s.enterSetup(ctx, p.State); err != nil {
		return "", err
	}
	var inputs []eval.Value
	if len(p.Inputs) == 1 {
		inputs = p.Inputs[0]
	}
	state := s.joined(p.State)
	if s.playsDominoes() {
		state = wholeBoards(state)
	}
	var pictures []string
	for _, part := range state[:min(len(state), mostPartsShown)] {
		picture, err := s.Rules.Show(ctx, part, inputs)
		if err != nil || picture == "" {
			return "", err
		}
		pictures = append(pictures, strings.TrimRight(picture, "\n"))
	}
	if len(state) > mostPartsShown {
		pictures = append(pictures, "...")
	}
	// Pictures of several lines need something between them.
	if len(pictures) > 1 && strings.Contains(pictures[0], "\n") {
		return strings.Join(pictures, "\n+\n"), nil
	}
	return strings.Join(pictures, "\n"), nil
}
