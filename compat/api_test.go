package compat

import (
	"context"
	"math/big"
	"time"

	"github.com/grundy-dev/grundy"
)

// This file compiles only while the library has every name of release 1, with the type that it had.

// Functions and methods.
var (
	_ func(grundy.Game[int], grundy.Options) (*grundy.Solver[int], error)         = grundy.NewSolver[int]
	_ func(*grundy.Solver[int], context.Context, int) (grundy.Answer[int], error) = (*grundy.Solver[int]).Solve
	_ func(*grundy.Solver[int])                                                   = (*grundy.Solver[int]).Close

	_ func(context.Context, string, []byte, grundy.RuleOptions) (*grundy.Rules, error) = grundy.LoadRules
	_ func(context.Context, string, grundy.Limits) (*grundy.Rules, error)              = grundy.OpenTable

	_ func(*grundy.Rules, context.Context, ...any) (grundy.Position, error) = (*grundy.Rules).Start
	_ func(*grundy.Rules, context.Context, string) (grundy.Position, error) = (*grundy.Rules).Parse
	_ func(*grundy.Rules, context.Context, grundy.Position) (answer, error) = (*grundy.Rules).Solve
	_ func(*grundy.Rules)                                                   = (*grundy.Rules).Close

	_ func(grundy.Position) string  = grundy.Position.String
	_ func(grundy.Position) [][]any = grundy.Position.Parts
	_ func(grundy.Outcome) string   = grundy.Outcome.String
	_ *error                        = &grundy.ErrLimit
)

type answer = grundy.Answer[grundy.Position]

// The interfaces, each assigned both ways, since a method more would break a program as a method less does.
type (
	game interface {
		Moves(int) []grundy.Move[int]
	}
	judge interface {
		Result(int) (grundy.Outcome, bool)
	}
	scorer    interface{ FinalPoints(int) (int64, bool) }
	splitter  interface{ Split(int) []int }
	symmetric interface{ Canonical(int) int }
)

var (
	_ game      = grundy.Game[int](game(nil))
	_ judge     = grundy.Judge[int](judge(nil))
	_ scorer    = grundy.Scorer[int](scorer(nil))
	_ splitter  = grundy.Splitter[int](splitter(nil))
	_ symmetric = grundy.Symmetric[int](symmetric(nil))
)

// The outcomes are constants of an int8.
var (
	_ = [...]grundy.Outcome{grundy.Loss, grundy.Draw, grundy.Win}
	_ = isInt8[grundy.Outcome]
)

const _ = grundy.Loss + grundy.Draw + grundy.Win

func isInt8[T ~int8]() {}

// Fields. A pointer has the type of its field exactly, where a value might be converted.
var (
	_ *int    = &new(grundy.Move[int]).To
	_ *string = &new(grundy.Move[int]).Label
	_ *int64  = &new(grundy.Move[int]).Points
	_ *bool   = &new(grundy.Move[int]).Again

	_ *grundy.Outcome = &new(grundy.Value).Outcome
	_ *int64          = &new(grundy.Value).Grundy
	_ *int64          = &new(grundy.Value).Remoteness
	_ **big.Int       = &new(grundy.Value).Score

	_ *grundy.Value           = &new(grundy.Answer[[]int]).Value
	_ *grundy.Outcome         = &new(grundy.Answer[[]int]).Outcome // Value is embedded
	_ *[]grundy.Choice[[]int] = &new(grundy.Answer[[]int]).Choices
	_ *[]grundy.Choice[[]int] = &new(grundy.Answer[[]int]).Best
	_ *int64                  = &new(grundy.Answer[[]int]).Positions

	_ *[]int        = &new(grundy.Choice[[]int]).To
	_ *string       = &new(grundy.Choice[[]int]).Label
	_ *bool         = &new(grundy.Choice[[]int]).Again
	_ *grundy.Value = &new(grundy.Choice[[]int]).Worth

	_ *int           = &new(grundy.Limits).Threads
	_ *int64         = &new(grundy.Limits).Memory
	_ *int64         = &new(grundy.Limits).MaxDepth
	_ *int           = &new(grundy.Limits).MaxCalls
	_ *time.Duration = &new(grundy.Limits).CallTimeout

	_ *bool          = &new(grundy.Options).Misere
	_ *grundy.Limits = &new(grundy.Options).Limits

	_ *map[string]any = &new(grundy.RuleOptions).Set
	_ *bool           = &new(grundy.RuleOptions).Misere
	_ *grundy.Limits  = &new(grundy.RuleOptions).Limits
)

// The types that could be compared with ==, or be the key of a map.
var (
	_ map[grundy.Move[int]]bool
	_ map[grundy.Value]bool
	_ map[grundy.Choice[int]]bool
	_ map[grundy.Limits]bool
	_ map[grundy.Options]bool
)
