package builtin

import (
	"context"
	"iter"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Position is the arguments of the rules' function moves.
type Position = []eval.Value

// Choice is what the rules' function move takes after the position.
type Choice = []eval.Value

// Theory is what is known of one game, with its settings. It is for one goroutine at a time.
type Theory struct {
	Name      string
	Statement string

	// Work is roughly how many moves a search from a position would make, or Outside.
	// The other functions take only positions for which it is not Outside.
	Work func(Position) float64
	// Value may fail on a limit, or give Unknown.
	Value func(context.Context, Position) (game.Value, error)

	// A game that can have too many moves to list has Best and Any.

	// Best gives moves to the Grundy value target, so to lost positions if that is 0. A theory that knows no Grundy
	// values ignores target, and gives winning moves or, in a scoring game, best ones.
	Best func(p Position, target *big.Int) iter.Seq[Choice]
	// Complete says that Best gives every such move.
	Complete bool
	// Any gives one move, or nil if there is none. An empty Choice says that there is one, but it was not found.
	Any func(Position) Choice

	// Each of these may be nil.

	// Join gives one position that is the same game as a sum, or else nil.
	Join func(parts []Position) Position
	// Heaps gives the Nim heaps that a position amounts to.
	Heaps func(Position) []*big.Int
	// Reason applies the statement to a position, in a sentence. It may give "".
	Reason func(Position) string

	stopper *stopper
}

// Unknown is the Value of a position that a theory does not settle.
var Unknown = game.Value{Outcome: game.Draw, Grundy: game.None, Remoteness: math.MinInt64}

// loadedGame is what a theory is made from: a built-in game, with the user's settings and limits.
type loadedGame struct {
	*stopper
	name   string
	file   *rules.File
	limits game.Limits
}

func (g loadedGame) misere() bool { return g.file.Traits.Misere }

// parameter gives the value of a global of the rules, which the user may have set.
func parameter(file *rules.File, name string) eval.Value {
	v, _ := file.Module().Global(name)
	return v
}

// play is the ways of playing a game in which its theory holds.
type play int

const (
	normalPlay play = iota
	normalOrMisere
	forPoints
)

func (p play) covers(traits game.Traits) bool {
	if p == forPoints {
		return traits.Scoring
	}
	return !traits.Scoring && (p == normalOrMisere || !traits.Misere)
}

// theories holds a maker for each game. A maker gives nil for settings that leave its conditions.
var theories = map[string]struct {
	play play
	make func(loadedGame) *Theory
}{
	"bash":              {normalOrMisere, bashTheory},
	"chomp":             {normalPlay, chompTheory},
	"cram":              {normalPlay, cramTheory},
	"dawsons-chess":     {normalPlay, heapTheory(dawsonChoice)},
	"deleting-divisors": {normalPlay, divisorsTheory},
	"die-tipping":       {normalOrMisere, shiftingTheory},
	"digital-deletions": {normalPlay, deletionsTheory},
	"euclid":            {normalPlay, euclidTheory},
	"fibonacci-nim":     {normalPlay, fibonacciTheory},
	"game-of-sum":       {forPoints, gameOfSumTheory},
	"grundys-game":      {normalPlay, heapTheory(grundyChoice)},
	"integer-game":      {normalPlay, integerGameTheory},
	"kayles":            {normalPlay, heapTheory(kaylesChoice)},
	"laskers-nim":       {normalPlay, laskerTheory},
	"moores-nim":        {normalPlay, mooreTheory},
	"multiplication":    {normalPlay, multiplicationTheory},
	"nim":               {normalOrMisere, nimTheory},
	"no-repeat":         {normalOrMisere, shiftingTheory},
	"octal":             {normalOrMisere, heapTheory(octalChoice)},
	"palindrome":        {forPoints, palindromeTheory},
	"pick-and-cut":      {forPoints, pickAndCutTheory},
	"queen":             {normalPlay, wythoffTheory(1)},
	"redistribute":      {normalPlay, redistributeTheory},
	"staircase-nim":     {normalPlay, staircaseTheory},
	"subtract-a-square": {normalOrMisere, heapTheory(nil)},
	"subtraction":       {normalOrMisere, shiftingTheory},
	"turning-turtles":   {normalPlay, turtlesTheory},
	"wythoff":           {normalPlay, wythoffTheory(0)},
}

// For returns the theory of a built-in game, or nil if none holds for it as it has been loaded.
func For(name string, file *rules.File, limits game.Limits) *Theory {
	maker, known := theories[name]
	if !known || !maker.play.covers(file.Traits) {
		return nil
	}
	stop := &stopper{ctx: context.Background()}
	t := maker.make(loadedGame{stopper: stop, name: name, file: file, limits: limits})
	if t == nil {
		return nil
	}
	t.stopper = stop
	t.dropHugeReasons()
	return t
}
