package rules

import "context"

// InEarlierShapes gives the games that release 1 may have made in place of this one. A resume file holds the words of
// positions, and so can be read only in its own shape. The caller must close them.
//
// Release 1 had no shape.Long. It also lowered fewer rules, and lowering may widen the shape that was sampled.
func (g *Game) InEarlierShapes(ctx context.Context) []*Game {
	short := g.sampled.WithoutLongs()
	lowered := g.file.newGame(short, g.starts)
	lowered.chooseTier(ctx)
	return []*Game{lowered, g.file.newGame(short, g.starts)}
}
