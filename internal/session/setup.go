package session

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// A start may set up the game in globals, so that a position means something else after each call of it.
// Each position carries its setup, and a session solves those of one setup at a time.

// start gives the first position for the arguments of start, and goes on with the globals that start leaves.
func (s *Session) start(ctx context.Context, args []eval.Value) (rules.State, error) {
	file, state, err := s.Rules.Start(ctx, args)
	if err != nil {
		return nil, err
	}
	s.switchTo(file)
	return state, nil
}

// switchTo keeps what has been solved only if it holds with the file's setup too.
func (s *Session) switchTo(file *rules.File) {
	if !file.Setup().Same(s.Rules.Setup()) {
		s.forget()
	}
	s.Rules = file
}

// enterSetup goes back to the setup of a state, if a later start has made another.
func (s *Session) enterSetup(ctx context.Context, state rules.State) error {
	if len(state) == 0 || state[0].Setup.Same(s.Rules.Setup()) {
		return nil
	}
	file, err := s.Rules.WithSetup(ctx, state[0].Setup)
	if err != nil {
		return err
	}
	s.switchTo(file)
	return nil
}

// sameSetup counts the states, from the first on, that can be solved together.
func sameSetup(states []rules.State) int {
	first := setupOf(states[0])
	other := slices.IndexFunc(states, func(state rules.State) bool { return !setupOf(state).Same(first) })
	if other < 0 {
		return len(states)
	}
	return other
}

// setupOf gives the one that all of a state's parts have, which may be nil.
func setupOf(state rules.State) *rules.Setup {
	if len(state) == 0 {
		return nil
	}
	return state[0].Setup
}
