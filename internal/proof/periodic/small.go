package periodic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// mostSmall bounds the small positions of a proof.
const mostSmall = 1 << 16

// listSmall values the small positions, and lists each after all that it leads to.
func (f *finder) listSmall() {
	begun := map[string]bool{}
	for n := range f.Regular {
		for _, kind := range f.Kinds {
			f.addSmall(kind.Family().Member(int64(n)), begun)
		}
		for _, part := range f.firstState(n) {
			f.addSmall(part.Rep, begun)
		}
	}
	for _, kind := range append(slices.Clip(f.Kinds), f.First) {
		for _, rule := range kind.Rules {
			for _, fixed := range rule.Fixed {
				f.addSmall(fixed.Args, begun)
			}
		}
	}
}

// addSmall lists a position, unless that has been done. Begun holds the keys of all that it has been called for.
func (f *finder) addSmall(args eval.Value, begun map[string]bool) {
	key := shape.Key(args)
	if _, isListed := f.small[key]; isListed {
		return
	}
	if begun[key] || len(begun) == mostSmall {
		automaton.Fail(f.obstacle("play from a small heap may not end"))
	}
	begun[key] = true
	plainInts(args)
	states := f.boundedMovesFrom(args)
	for _, state := range states {
		for _, part := range state {
			f.addSmall(part.Rep, begun)
		}
	}
	value := f.valueFromMoves(args, states)
	f.small[key] = value
	f.Small = append(f.Small, Valued{Position{args}, value})
}
