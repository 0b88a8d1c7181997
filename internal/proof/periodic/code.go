package periodic

import (
	"context"
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// Code gives the octal or hexadecimal game in which heap n has just the moves of the first position for the input n,
// at every size. Positions that have no move are left out of both, so the two are the same in misère play as well.
// The inputs must start at 0 or 1.
func Code(ctx context.Context, file *rules.File, inputs Inputs) (code heap.Game, err error) {
	err = tryInTime(ctx, func(ctx context.Context) {
		reading := codeReading{finder: readForm(ctx, file, inputs), low: int(plainInts(inputs.Args)[inputs.Cell])}
		reading.readRules()
		reading.compareSmallHeaps()
		code = reading.code
	})
	return code, err
}

// codeReading compares a game's form with a code.
type codeReading struct {
	*finder
	low    int // the first input
	margin int // the input whose first position is heap 0 of the one kind
	code   heap.Game
}

func (r *codeReading) requireCode(holds bool) {
	if !holds {
		automaton.Fail(r.obstacle("the moves are not those of an octal or hexadecimal code"))
	}
}

// live leaves out of some positions those that have no move.
func (r *codeReading) live(parts []eval.Value) []eval.Value {
	return slices.DeleteFunc(parts, func(args eval.Value) bool {
		count, err := r.file.CountMoves(r.ctx, stateAt(args), 1)
		must(err)
		return count == 0
	})
}

// readRules gives the code a move for each rule. The two then have the same moves at all large heaps, but for the
// code's splits with a part below the margin.
func (r *codeReading) readRules() {
	r.requireCode(len(r.Kinds) == 1 && r.Modulus == 1 && !r.file.Traits.Judged && isBetween(0, r.low, 1))
	first := r.First.Rules[0]
	r.margin = r.low + first.Take
	r.requireCode(r.margin >= 1 && len(first.Heaps) == 1 && len(r.live(first.fixedArguments())) == 0)
	for _, rule := range r.Kinds[0].Rules {
		parts := len(rule.Heaps)
		take := rule.Take - (parts-1)*r.margin
		takesEnough := take > 0 || take == 0 && parts > 1
		r.requireCode(parts > 0 && takesEnough && len(r.live(rule.fixedArguments())) == 0)
		r.code.Leaves[parts] = append(r.code.Leaves[parts], take)
	}
	for parts, takes := range r.code.Leaves {
		r.code.Leaves[parts] = slices.Compact(slices.Sorted(slices.Values(takes)))
	}
}

// compareSmallHeaps compares the moves of each heap up to one that is regular and has room for every move of the code.
// If the splits with a part below the margin give nothing new there, they do not at any larger heap.
// On the way it finds the heaps that a move may take whole.
func (r *codeReading) compareSmallHeaps() {
	taken, _, _ := r.extremes()
	last := r.Regular + 2*(taken+mostHeaps*r.margin)
	heaps := make([][]eval.Value, last+1) // the position of each size, or none if that has no move
	for n := r.low; n <= last; n++ {
		heaps[n] = r.live(repsOf(r.firstState(n - r.low)))
		r.requireCode(len(heaps[n]) == 0 || len(heaps[n]) == 1 && n > 0)
		inFile := map[string]bool{}
		for _, args := range heaps[n] {
			for _, state := range r.boundedMovesFrom(args) {
				inFile[sumKey(r.live(repsOf(state)))] = true
			}
		}
		inCode := map[string]bool{}
		for parts, takes := range r.code.Leaves {
			for _, take := range takes {
				r.addSharings(inCode, heaps, nil, parts, n-take)
			}
		}
		if nothing := sumKey(nil); inFile[nothing] && !inCode[nothing] && n < last {
			r.code.Leaves[0] = append(r.code.Leaves[0], n)
			inCode[nothing] = true
		}
		r.requireCode(maps.Equal(inFile, inCode))
	}
	// A heap that may just as well be left empty as left with no move is written in the usual way.
	for _, take := range r.code.Leaves[1] {
		isLeftEmpty := slices.ContainsFunc(heaps[take], r.canBeTakenWhole)
		if isLeftEmpty && !slices.Contains(r.code.Leaves[0], take) {
			r.code.Leaves[0] = append(r.code.Leaves[0], take)
		}
	}
	slices.Sort(r.code.Leaves[0])
}

// canBeTakenWhole reports whether a position has a move after which there is none.
func (r *codeReading) canBeTakenWhole(args eval.Value) bool {
	return slices.ContainsFunc(r.movesFrom(args), func(to rules.State) bool { return len(r.live(repsOf(to))) == 0 })
}

// addSharings adds the key of each way to share some tokens among so many heaps that are not empty, beside some others.
func (r *codeReading) addSharings(keys map[string]bool, heaps [][]eval.Value, others []eval.Value, parts, tokens int) {
	r.spend(1)
	if parts == 0 && tokens == 0 {
		keys[sumKey(others)] = true
	}
	if parts == 1 && tokens > 0 {
		keys[sumKey(slices.Concat(others, heaps[tokens]))] = true
	}
	for size := 1; parts > 1 && size*parts <= tokens; size++ {
		r.addSharings(keys, heaps, slices.Concat(others, heaps[size]), parts-1, tokens-size)
	}
}
