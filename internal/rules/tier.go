package rules

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
)

type tier struct{}

func (g *Game) chooseTier(context.Context) {}

// Tier says how the rules are run.
func (g *Game) Tier() (name string, details []string) { return "evaluator", nil }

// Close releases the compiled rules.
func (g *Game) Close() {}

// NewExpander implements game.Game.
func (g *Game) NewExpander(context.Context) (game.Expander, error) { return &evaluator{Game: g}, nil }
