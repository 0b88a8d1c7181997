package solve

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Estimate is how a game grows.
type Estimate struct {
	Positions     int64 // at Depth moves from the first
	Depth, Length int   // Length is that of the longest of some random games
	Ratio         float64
	Digits        float64 // of the count of all positions: a guess
}

// Growth counts the positions of the first few moves, and takes their rate of growth to fall to 1 by the end of play.
// It reports false if the game has sums, or positions that recur at another depth, or if it cannot tell.
func Growth(ctx context.Context, g game.Game, root game.Position) (e Estimate, ok bool) {
	const mostWork = 150_000
	expander, err := g.NewExpander(ctx)
	if err != nil {
		return e, false
	}
	defer expander.Close()
	var out game.Expansion
	work := 0
	next := func(p game.Position) (successors []game.Position) {
		ok = ok && ctx.Err() == nil && expander.Expand(ctx, []game.Position{p}, &out) == nil
		if !ok {
			return nil
		}
		for _, move := range out.Moves(0) {
			ok, work = ok && len(move.To) == 1, work+1
			if ok {
				successors = append(successors, slices.Clone(move.To[0]))
			}
		}
		return successors
	}
	depths, layer := map[string]int{}, []game.Position{root}
	for ok = true; ok && len(layer) > 0; {
		var found []game.Position
		for i := 0; i < len(layer) && work < mostWork; i++ {
			for _, p := range next(layer[i]) {
				if depth, seen := depths[fmt.Sprint(p)]; !seen {
					depths[fmt.Sprint(p)], found = e.Depth, append(found, p)
				} else if depth != e.Depth {
					return e, false
				}
			}
		}
		if work >= mostWork {
			break
		}
		e.Depth, e.Positions, e.Ratio, layer = e.Depth+1, int64(len(found)), float64(len(found))/float64(len(layer)), found
	}
	chance := rand.New(rand.NewPCG(1, 1))
	for work = 0; work < mostWork/4 && ok && len(layer) > 0; work++ {
		length := 0
		for moves := next(root); len(moves) > 0 && length < 1000; length++ {
			moves = next(moves[chance.IntN(len(moves))])
		}
		e.Length = max(e.Length, length)
	}
	e.Digits = math.Log10(float64(e.Positions))
	for depth := e.Depth; depth < e.Length; depth++ {
		e.Digits += math.Log10(e.Ratio) * math.Pow(float64(e.Length-depth)/float64(e.Length-e.Depth), 2)
	}
	return e, ok && len(layer) > 0 && e.Depth > 2
}
