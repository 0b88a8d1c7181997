package rules

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Game is a rule file as a solver sees it, with its positions in one shape.
type Game struct {
	file  *File
	codec *shape.Codec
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
	if earlier != nil {
		positions = shape.Join(positions, earlier.codec.Shape)
	}
	g := &Game{file: f, codec: &shape.Codec{Shape: positions}}
	g.chooseTier(ctx)
	return g, nil
}

// sample finds the shape of the positions along a few lines of play.
func (f *File) sample(ctx context.Context, states []State) (*shape.Shape, error) {
	const lines, length, breadth = 3, 12, 24
	in, joined := f.main, &shape.Shape{Kind: shape.Nothing}
	parts := slices.Concat(states...)
	for _, part := range parts {
		joined = shape.Join(joined, shape.Of(part.Rep))
	}
	for line := 0; line < lines && len(parts) > 0; line++ {
		at := parts[(len(parts)-1)*line/(lines-1)].Rep
		for step := range length {
			var next []eval.Value
			err := in.try(ctx, at, func(t *eval.Thread) {
				if final, _ := in.verdict(t, at); final == game.NotFinal {
					in.eachMove(t, at, func(move *Move) bool {
						for _, part := range move.To {
							joined, next = shape.Join(joined, shape.Of(part.Rep)), append(next, part.Rep)
						}
						return len(next) < breadth
					})
				}
			})
			if err != nil && (step == 0 && len(states) == 1 || diag.From(err).Kind != diag.Input) { // the solver reports a later mistake, if it comes to it
				return nil, err
			}
			if len(next) == 0 {
				break
			}
			at = next[(len(next)-1)*line/(lines-1)]
		}
	}
	return joined, nil
}

// Suits reports whether a state has the game's shape.
func (g *Game) Suits(state State) bool {
	return !slices.ContainsFunc(state, func(part Part) bool {
		return !g.codec.Fits(part.Rep) && shape.Join(g.codec.Shape, shape.Of(part.Rep)).String() != g.codec.Shape.String()
	})
}

// Encode writes a state's representatives as words.
func (g *Game) Encode(state State) game.State {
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
func (g *Game) Traits() game.Traits { return g.file.Traits }

// Describe implements game.Game.
func (g *Game) Describe(p game.Position) (text string) {
	if direct := g.file.options.Direct; direct != nil {
		return direct.Describe(p)
	}
	eval.NewModule(context.Background(), eval.Config{}).Try(func(t *eval.Thread) { text = g.file.PartText(g.codec.Read(t, p)) })
	return text
}

// evaluator expands positions by running the Python.
type evaluator struct {
	*Game
	in    *instance
	words []int64
	parts game.State
}

func (e *evaluator) Close() {}

func (e *evaluator) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) (err error) {
	if e.in == nil {
		e.in, err = e.file.newInstance(ctx, nil)
		if err != nil {
			return err
		}
	}
	out.Reset()
	var args eval.Value
	if err := e.in.try(ctx, args, func(t *eval.Thread) { args = e.codec.Read(t, positions[0]) }); err != nil {
		return err
	}
	named := args
	if len(positions[0]) > game.MostWordsShown && holdsHugeNumber(args) {
		named = eval.Value{}
	}
	return e.in.try(ctx, named, func(t *eval.Thread) {
		switch final, points := e.in.verdict(t, args); {
		case final == game.NotFinal:
			count := 0
			e.in.eachMove(t, args, func(move *Move) bool {
				e.add(t, move, out)
				count++
				if count == out.Enough {
					out.Cut = true
				}
				return count != out.Enough
			})
			out.EndNode()
			out.Simplify()
		case points == nil:
			out.AddFinal(final, 0)
		case points.IsInt64():
			out.AddFinal(final, points.Int64())
		default:
			out.Big = []*big.Int{points}
			out.AddFinal(game.FinalBigPoints, 0)
		}
	})
}

func (e *evaluator) add(t *eval.Thread, move *Move, out *game.Expansion) {
	e.words, e.parts = e.words[:0], e.parts[:0]
	for _, part := range move.To {
		start := len(e.words)
		reserveForNumbers(t, part.Rep)
		e.words = e.codec.Append(e.words, part.Rep)
		e.parts = append(e.parts, e.words[start:])
	}
	added := game.Move{To: e.parts, Again: move.Again}
	if move.points.Kind() == eval.KindBig {
		added.BigPoints = move.points.BigInt()
	} else {
		added.Points = move.points.Int()
	}
	if need := len(out.Words) + len(e.words) + len(e.parts) + 2; need > cap(out.Words) {
		t.Reserve(need, 10)
	}
	out.AddMove(added)
}

// holdsHugeNumber reports whether a value has an int that would take too long to write in a message.
func holdsHugeNumber(v eval.Value) bool {
	const bitsPerWord = 32 // as a position holds a huge int
	switch v.Kind() {
	case eval.KindBig:
		return v.BigInt().BitLen() > bitsPerWord*game.MostWordsShown
	case eval.KindTuple:
		return slices.ContainsFunc(v.Items(), holdsHugeNumber)
	}
	return false
}

// reserveForNumbers checks that there is room to write the huge ints among a position's arguments as words.
func reserveForNumbers(t *eval.Thread, args eval.Value) {
	// An int takes twice its size as words, and more while their slice grows.
	const bytesPerBit = 1
	for _, arg := range args.Items() {
		if arg.Kind() == eval.KindBig {
			t.Reserve(arg.BigInt().BitLen(), bytesPerBit)
		}
	}
}
