package rules

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Game is a rule file as a solver sees it, with its positions in one shape.
type Game struct {
	file       *File
	codec      *shape.Codec
	form       *shape.Form  // the file's, when the game was made
	sampled    *shape.Shape // that of the codec, before lowering widened it
	starts     []eval.Value // a few of the positions that it was made for
	dropsNames bool         // as the file did when the game was made
	tier
}

// Game makes a game whose shape suits some states, and those that follow them.
// Any other state can be solved in it too, but more slowly. It suits all that an
// earlier game did, unless that is nil.
func (f *File) Game(ctx context.Context, samples []State, earlier *Game) (*Game, error) {
	positions, err := f.sample(ctx, samples)
	if err != nil {
		return nil, err
	}
	positions = f.widening.widened(positions)
	if earlier != nil {
		positions = shape.Join(positions, earlier.codec.Shape)
	}
	var starts []eval.Value
	if len(samples) > 0 {
		for _, part := range slices.Concat(samples[0], samples[len(samples)-1]) {
			starts = append(starts, part.Rep)
		}
	}
	g := f.newGame(positions, starts)
	g.chooseTier(ctx)
	return g, nil
}

// newGame makes a game of a shape, in the file's present form. Its rules are not yet lowered.
func (f *File) newGame(positions *shape.Shape, starts []eval.Value) *Game {
	return &Game{
		file:       f,
		codec:      &shape.Codec{Shape: positions, Classes: f.Classes()},
		form:       f.Form(),
		sampled:    positions,
		starts:     starts,
		dropsNames: f.choice.dropsNames.Load(),
	}
}

// Suits reports whether a game that was made for a state too would have the same shape and form.
func (g *Game) Suits(state State) bool {
	if g.form != g.file.Form() || g.dropsNames != g.file.choice.dropsNames.Load() {
		return false
	}
	for _, part := range state {
		if g.codec.Fits(part.Rep) {
			continue
		}
		// Some positions fit no shape, such as those with huge ints, and do not widen it either.
		widened := shape.Join(g.codec.Shape, shape.Of(part.Rep))
		if widened.String() != g.codec.Shape.String() {
			return false
		}
	}
	return true
}

// Encode writes a state as a solver takes it.
func (g *Game) Encode(state State) game.State {
	if g.file.Traits.Partizan {
		return game.State{Turned(state.Turn(), g.EncodeParts(state))}
	}
	return g.EncodeParts(state)
}

// EncodeParts writes a state's representatives as words.
func (g *Game) EncodeParts(state State) game.State {
	encoded := make(game.State, len(state))
	for i, part := range state {
		if direct := g.file.options.Direct; direct != nil {
			encoded[i] = direct.Encode(part.Rep)
		} else {
			encoded[i] = g.codec.Append(nil, part.Rep)
		}
	}
	return encoded
}

// Shape gives that of the positions.
func (g *Game) Shape() *shape.Shape { return g.codec.Shape }

// Traits implements game.Game.
func (g *Game) Traits() game.Traits {
	traits := g.file.Traits
	traits.Judged = traits.Judged || traits.Partizan // so that a solver gives no Grundy value
	return traits
}

// Describe implements game.Game.
func (g *Game) Describe(p game.Position) string {
	if g.file.Traits.Partizan {
		return g.describeTurned(p)
	}
	return g.describePart(p)
}

func (g *Game) describePart(p game.Position) (text string) {
	if direct := g.file.options.Direct; direct != nil {
		return direct.Describe(p)
	}
	// Any goroutine may ask, so the position is read on a thread of its own.
	module := eval.NewModule(context.Background(), eval.Config{})
	module.Try(func(t *eval.Thread) { text = g.file.PartText(g.codec.Read(t, p)) })
	return text
}
