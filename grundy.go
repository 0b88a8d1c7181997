// Package grundy solves two-player games with no chance and nothing hidden. It
// says who wins, how soon and by which moves, so it is also a perfect opponent.
//
// Define a game in Go with [Game] and solve it with a [Solver], or load one from
// a Python rule file with [LoadRules]. Such [Rules] also have tables, formulas,
// checks, periods and misère quotients. [Evaluate] gives the values of games.
//
// Everything is seen from the player to move. Where the players' moves differ,
// the turn is part of the position. A player with no move loses, and endless
// play is a draw.
package grundy

import (
	"errors"
	"math/big"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// Outcome is the result of best play, for the player to move.
type Outcome int8

// The outcomes, from worst to best.
const (
	Loss = Outcome(game.Loss)
	Draw = Outcome(game.Draw)
	Win  = Outcome(game.Win)
)

// String gives "win", "loss" or "draw".
func (o Outcome) String() string { return game.Outcome(o).String() }

// Value is what a position, or a move, is worth under best play.
type Value struct {
	Outcome Outcome
	// Grundy is the Grundy value, or -1. A position has one in normal play, if
	// its game has no results of its own and no points, and no extra turn or
	// cycle can be reached. A move has none.
	Grundy int64
	// Remoteness is the number of moves left if the winner hurries and the loser
	// stalls, or -1. Draws and scoring games have none, and nor does a position
	// that is settled by the Grundy values of several parts.
	Remoteness int64
	// Score is the mover's points less the opponent's from here on in a scoring
	// game, and nil in any other.
	Score *big.Int
}

func publicValue(v game.Value) Value {
	value := Value{Outcome: Outcome(v.Outcome), Grundy: v.Grundy, Remoteness: v.Remoteness}
	if v.Score != nil {
		value.Score = new(big.Int).Set(v.Score)
	}
	return value
}

// Answer is a solved position.
type Answer[P any] struct {
	Value
	// Choices holds every distinct move, from best to worst: the quickest win
	// first, and the slowest loss before other losses. It is empty once play
	// has ended.
	Choices []Choice[P]
	// Best is the start of Choices: the moves that keep the win, the draw or the
	// score, or, in a lost position, those that hold out longest.
	Best []Choice[P]
	// Positions counts the distinct positions solved so far.
	Positions int64
	// Partial says that Choices holds only some of the moves. That happens only
	// where a proof answers for a position of some [Rules].
	Partial bool
}

// Choice is a move that has been weighed.
type Choice[P any] struct {
	To    P
	Label string
	Again bool // the same player moves next
	// Worth is the move's value for the player who makes it. Its remoteness and
	// score count the move itself.
	Worth Value
}

// Limits bound a solve. A field that is 0 takes its default. The context bounds
// the total time.
type Limits struct {
	// Threads is the number of goroutines at work. By default a rule file uses
	// every core, and a Go game one: ask for more only if its methods are safe
	// for concurrent use.
	Threads int
	// Memory is in bytes; by default, half of what the machine or its container has.
	Memory int64
	// MaxDepth is the longest line of play, in moves; by default 20 million.
	MaxDepth int64
	// MaxCalls is the most nested calls in a rule file; by default 10,000.
	MaxCalls int
	// CallTimeout is the longest call into a rule file; by default 10 seconds.
	CallTimeout time.Duration
}

// ErrLimit matches, under [errors.Is], the error of a solve that reached one of
// its [Limits]. A solve that its context ended matches the context's error.
var ErrLimit = errors.New("a limit was reached")

type limitError struct{ error }

func (e limitError) Is(target error) bool { return target == ErrLimit }
func (e limitError) Unwrap() error        { return e.error }

func publicError(err error) error {
	if err != nil && diag.From(err).Kind == diag.Limit {
		return limitError{err}
	}
	return err
}
