package grundy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

var errClosed = errors.New("grundy: the solver is closed")

// goGame presents a Go program's game to the solver. A position's one word is
// its number in the order in which positions were met.
type goGame[P comparable] struct {
	Game[P]
	judge     Judge[P]
	scorer    Scorer[P]
	splitter  Splitter[P]
	symmetric Symmetric[P]
	misere    bool

	mu        sync.RWMutex
	numbers   map[P]int64
	positions []P
	memory    int64 // estimated, of numbers and positions
	allowed   int64
}

// newGoGame takes its share of the memory out of limits: three quarters, since
// a position costs far more in a Go map than its number does in the solver's table.
func newGoGame[P comparable](rules Game[P], misere bool, limits *game.Limits) (*goGame[P], error) {
	g := &goGame[P]{Game: rules, misere: misere, numbers: map[P]int64{}, allowed: limits.Memory / 4 * 3}
	limits.Memory -= g.allowed
	g.judge, _ = rules.(Judge[P])
	g.scorer, _ = rules.(Scorer[P])
	g.splitter, _ = rules.(Splitter[P])
	g.symmetric, _ = rules.(Symmetric[P])
	if err := cmp.Or(g.checkCombination(), g.checkSignatures()); err != nil {
		return nil, err
	}
	return g, nil
}

// checkCombination fails if the game has two traits that do not go together.
func (g *goGame[P]) checkCombination() error {
	switch {
	case g.scorer != nil && g.misere:
		return diag.Inputf("a scoring game has no misère form").Fixf("negate its points instead")
	case g.scorer != nil && g.judge != nil:
		return diag.Inputf("a game cannot be both a Judge and a Scorer").
			Fixf("keep FinalPoints: the sign of the score is the outcome")
	case g.splitter != nil && (g.scorer != nil || g.judge != nil):
		return diag.Inputf("a Splitter cannot also be a Judge or a Scorer").
			Fixf("remove Split: only a game that ends by running out of moves is a sum of its parts")
	}
	return nil
}

// checkSignatures fails if the game has a method that is named as in one of the optional interfaces, but
// does not satisfy it. That method would be passed over in silence, and another game solved.
func (g *goGame[P]) checkSignatures() error {
	isUsed := map[string]bool{
		"Result":      g.judge != nil,
		"FinalPoints": g.scorer != nil,
		"Split":       g.splitter != nil,
		"Canonical":   g.symmetric != nil,
	}
	given := reflect.TypeOf(g.Game)
	for name, used := range isUsed {
		_, onValue := given.MethodByName(name)
		_, onPointer := reflect.PointerTo(given).MethodByName(name)
		if !used && (onValue || onPointer) {
			return diag.Inputf("%T has a method %s that the solver cannot use", g.Game, name).
				Fixf("give it the signature that package grundy documents, " +
					"pass a pointer if it has a pointer receiver, or rename it")
		}
	}
	return nil
}

func (g *goGame[P]) Traits() game.Traits {
	return game.Traits{Misere: g.misere, Scoring: g.scorer != nil, Judged: g.judge != nil}
}

func (g *goGame[P]) Describe(p game.Position) string { return fmt.Sprint(g.position(p)) }

func (g *goGame[P]) NewExpander(context.Context) (game.Expander, error) { return goExpander[P]{g}, nil }

func (g *goGame[P]) position(p game.Position) P {
	g.mu.RLock()
	defer g.mu.RUnlock()
	return g.positions[p[0]]
}

// number gives that of a position's representative, and a new one if that has not been met.
func (g *goGame[P]) number(position P) int64 {
	if g.symmetric != nil {
		position = g.symmetric.Canonical(position)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	n, known := g.numbers[position]
	if !known {
		n = int64(len(g.positions))
		g.numbers[position] = n
		g.positions = append(g.positions, position)
		g.memory += bytesToKeep(&g.positions[n])
	}
	return n
}

// bytesToKeep estimates the memory of a position in numbers and in positions.
func bytesToKeep[P any](position *P) int64 {
	// It is held twice, and its number once. A map and a slice both grow by doubling, so each may be half empty.
	const numberBytes, slack = 8, 2
	v := reflect.ValueOf(position).Elem()
	return slack*(2*int64(v.Type().Size())+numberBytes) + stringBytes(v)
}

// stringBytes counts the bytes that a position holds outside itself.
func stringBytes(v reflect.Value) (bytes int64) {
	switch v.Kind() {
	case reflect.String:
		return int64(v.Len())
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += stringBytes(v.Field(i))
		}
	case reflect.Array:
		if holdsNumbers := v.Type().Elem().Kind() <= reflect.Complex128; holdsNumbers {
			return 0 // without a look at each square of a board
		}
		for i := range v.Len() {
			bytes += stringBytes(v.Index(i))
		}
	}
	return bytes
}

func (g *goGame[P]) state(position P) game.State {
	if g.splitter == nil {
		return game.State{{g.number(position)}}
	}
	var state game.State
	for _, part := range g.splitter.Split(position) {
		state = append(state, game.Position{g.number(part)})
	}
	return state
}

func (g *goGame[P]) final(position P) (game.Final, int64) {
	if g.scorer != nil {
		if points, ended := g.scorer.FinalPoints(position); ended {
			return game.FinalPoints, points
		}
	} else if g.judge != nil {
		if outcome, ended := g.judge.Result(position); ended {
			return game.FinalOf(game.Outcome(outcome)), 0
		}
	}
	return game.NotFinal, 0
}

func (g *goGame[P]) distinctMoves(position P) []Move[P] {
	if final, _ := g.final(position); final != game.NotFinal {
		return nil
	}
	var moves []Move[P]
	seen := map[Move[P]]bool{}
	for _, move := range g.Moves(position) {
		if !seen[move] {
			seen[move] = true
			moves = append(moves, move)
		}
	}
	return moves
}

// goExpander is the game.Expander of a goGame. It takes one position a call.
type goExpander[P comparable] struct{ *goGame[P] }

func (e goExpander[P]) Close() {}

func (e goExpander[P]) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	position := e.position(positions[0])
	if final, points := e.final(position); final != game.NotFinal {
		out.AddFinal(final, points)
		return nil
	}
	for _, move := range e.Moves(position) {
		if move.Points != 0 && e.scorer == nil {
			return diag.Inputf("a move from %v has points, but the game is not played for them", position).
				Fixf("give the game a FinalPoints method, which makes it a Scorer")
		}
		out.AddMove(game.Move{To: e.state(move.To), Again: move.Again, Points: move.Points})
	}
	out.EndNode()
	e.mu.RLock()
	defer e.mu.RUnlock()
	if e.memory > e.allowed {
		count := diag.Count(int64(len(e.positions)), "position")
		return diag.Limitf("the memory limit was reached after %s, at %v", count, position).
			Fixf("raise Limits.Memory, or check that play ends")
	}
	return nil
}
