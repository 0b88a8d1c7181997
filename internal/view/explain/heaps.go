package explain

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// explainTheory applies a built-in game's theory to a position of one part.
func (e *explainer) explainTheory() {
	theory := e.session.Theory(e.State)
	if theory == nil {
		return
	}
	position := e.State[0].Args.Items()
	reason := ""
	if theory.Reason != nil {
		reason = theory.Reason(position)
	}
	saysNothingOfIt := reason == "" && theory.Heaps == nil
	if saysNothingOfIt && !e.ByTheory { // a bare statement is worth giving only if the answer rests on it
		return
	}
	if e.lines != nil {
		e.say("")
	}
	e.say("By %s: %s %s", theory.Name, theory.Statement, diag.Clip(reason, longestReason))
	if theory.Heaps == nil {
		return
	}
	heaps := theory.Heaps(position)
	noCaptions := make([]string, len(heaps))
	e.writeInBinary(noCaptions, heaps)
	if e.Outcome != game.Win {
		e.explainZeroSum(heaps)
		return
	}
	afterBest := e.To(e.Choices[0])[0].Args.Items()
	e.explainWinningMove(heaps, theory.Heaps(afterBest))
}

// explainSum takes each part as a Nim heap the size of its Grundy value.
func (e *explainer) explainSum(ctx context.Context) error {
	heaps, movedPart, err := e.valuesOfParts(ctx)
	if err != nil {
		return err
	}
	if e.ByTheory {
		e.say("Each part's Grundy value is known by %s: %s", e.Method, e.session.Theory(e.State).Statement)
	}
	e.say("By the Sprague-Grundy theorem, each part plays as a Nim heap the size of its Grundy value. " +
		"The whole is lost exactly when the nim-sum of those heaps, their binary sum with no carries, is 0.")
	captions := make([]string, len(e.State))
	for i := range e.State {
		captions[i] = diag.Clip(e.session.Rules.Text(e.State[i:i+1]), longestPart) + " is a heap of "
	}
	e.writeInBinary(captions, heaps)
	if e.Outcome != game.Win {
		e.explainZeroSum(heaps)
		return nil
	}
	if len(e.Choices) == 0 { // a proof may give the value, and no move
		return nil
	}
	after := slices.Clone(heaps)
	after[e.Choices[0].From] = movedPart
	e.explainWinningMove(heaps, after)
	return nil
}

// valuesOfParts gives the Grundy value of each part of a sum, and that of what the best move leaves of its part.
func (e *explainer) valuesOfParts(ctx context.Context) (parts []*big.Int, movedPart *big.Int, err error) {
	var moved rules.State // empty if the answer lists no move
	if len(e.Choices) > 0 {
		moved = e.Choices[0].Move.To
	}
	states := []rules.State{moved}
	for i := range e.State {
		states = append(states, e.State[i:i+1])
	}
	findings, err := e.session.Values(ctx, states)
	if err != nil {
		return nil, nil, err
	}
	for _, finding := range findings[1:] {
		parts = append(parts, finding.Number(game.GrundyMeasure))
	}
	return parts, findings[0].Number(game.GrundyMeasure), nil
}

// explainWinningMove says how the best move makes the nim-sum 0.
func (e *explainer) explainWinningMove(before, after []*big.Int) {
	best := e.Choices[0]
	change := ""
	if i, isOne := onlyChange(before, after); isOne {
		change = diag.Clip(fmt.Sprintf("turns the heap of %v into %v, which ", before[i], after[i]), longestNumbers)
	}
	e.say("Some column has an odd number of ones. One move (%s) %smakes every column even.", e.moveText(best), change)
	if e.pairsOff(e.To(best), after) {
		e.say("After that the %s", copyingAdvice)
	}
}

// onlyChange gives the index at which two lists of heaps differ, if they differ at just one.
func onlyChange(before, after []*big.Int) (index int, isOne bool) {
	if len(before) != len(after) {
		return 0, false
	}
	changes := 0
	for i := range before {
		if before[i].Cmp(after[i]) != 0 {
			index = i
			changes++
		}
	}
	return index, changes == 1
}

// explainZeroSum says why the position is lost.
func (e *explainer) explainZeroSum(heaps []*big.Int) {
	e.say("Every column has an even number of ones. " +
		"Any move changes one heap, and so spoils that, and the opponent can then restore it.")
	if e.pairsOff(e.State, heaps) {
		e.say("Indeed the %s", copyingAdvice)
	}
}

const copyingAdvice = "parts pair off, " +
	"so the winner can simply copy each of the opponent's moves in the other of the pair."

// pairsOff reports whether a state, which amounts to some heaps, is made of one or more equal pairs.
// In a sum the parts themselves must be equal, since equal Grundy values do not give equal moves.
func (e *explainer) pairsOff(state rules.State, heaps []*big.Int) bool {
	counts := map[string]int{}
	if e.isSum() {
		for i := range state {
			counts[state[i:i+1].RepKey()]++
		}
	} else {
		for _, heap := range heaps {
			if heap.Sign() > 0 {
				counts[heap.String()]++
			}
		}
	}
	for _, count := range counts {
		if count%2 == 1 {
			return false
		}
	}
	return len(counts) > 0
}
