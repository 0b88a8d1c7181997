package rules

import (
	"context"

	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// InEarlierShapes gives the games that release 1 may have made in place of this one. A resume file holds the words of
// positions, and so can be read only in its own shape. The caller must close them.
//
// Release 1 had no shape.Long. It also lowered fewer rules, and lowering may widen the shape that was sampled.
func (g *Game) InEarlierShapes(ctx context.Context) []*Game {
	newGame := func() *Game {
		codec := &shape.Codec{Shape: g.sampled.WithoutLongs(), Classes: g.codec.Classes}
		return &Game{file: g.file, codec: codec, sampled: codec.Shape, form: g.form}
	}
	lowered := newGame()
	lowered.chooseTier(ctx)
	return []*Game{lowered, newGame()}
}
