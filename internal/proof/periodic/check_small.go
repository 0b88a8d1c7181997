package periodic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// This file has check 1: the small positions have the values that are listed for them.

// settleForm lets the rules find out whether they want lists or tuples, which all the checks depend on.
func (c *checker) settleForm() {
	const someInput, someMoves = 64, 64
	must(c.file.FirstMoves(c.ctx, c.firstState(someInput), someMoves, func(rules.Move) bool { return true }))
}

// checkSmall takes them in order, so that each one's value follows from those before it.
func (c *checker) checkSmall() {
	const atMoves = true
	_, parameters := c.file.Entry(atMoves)
	for _, small := range c.Small {
		args := small.Position.Args
		require(eval.Takes(parameters, len(args.Items())), "a small position is not one of the rules")
		require(c.valueFromMoves(args, c.movesFrom(args)) == small.Value, "the value of a small position is wrong")
		c.small[shape.Key(args)] = small.Value
	}
}

// stateAt gives the state of a position that is in its canonical form.
func stateAt(args eval.Value) rules.State { return rules.State{{Args: args, Rep: args}} }

// movesFrom gives the states that a position's moves lead to.
func (c *checker) movesFrom(args eval.Value) (states []rules.State) {
	moves, err := c.file.Moves(c.ctx, stateAt(args))
	must(err)
	for _, move := range moves {
		require(!move.Again, "a move gives another turn")
		states = append(states, move.To)
	}
	return states
}

// firstState gives that of input n.
func (c *checker) firstState(n int) rules.State {
	args := c.First.Family().Member(int64(n)).Items()
	_, parameters := c.file.Entry(c.At)
	require(eval.Takes(parameters, len(args)), "its inputs are not those of the rules")
	if c.At {
		state, err := c.file.At(c.ctx, args)
		must(err)
		return state
	}
	_, state, err := c.file.Start(c.ctx, args)
	must(err)
	return state
}

// valueFromMoves gives that of a position, from those of the small states that its moves lead to.
func (c *checker) valueFromMoves(args eval.Value, states []rules.State) uint16 {
	if c.Outcomes && len(states) == 0 {
		ending, _, err := c.file.Ending(c.ctx, stateAt(args))
		must(err)
		require(ending.Outcome != game.Draw, "play can end in a draw")
		return outcomeValue(ending.Outcome == game.Win)
	}
	var options []uint16
	for _, state := range states {
		options = append(options, c.valueOfSmall(state))
	}
	if c.Outcomes {
		return outcomeValue(slices.Contains(options, 0))
	}
	var mex uint16
	for slices.Contains(options, mex) {
		mex++
		require(mex != 0, "a Grundy value is above 65,535")
	}
	return mex
}

func outcomeValue(wins bool) uint16 {
	if wins {
		return 1
	}
	return 0
}

// valueOfSmall gives that of a sum of small positions.
func (c *checker) valueOfSmall(state rules.State) (nimSum uint16) {
	require(!c.Outcomes || len(state) == 1, "a move leaves a sum, and the outcomes of its parts do not settle that")
	for _, part := range state {
		nimSum ^= c.listedValue(part.Rep)
	}
	return nimSum
}

// valueOfFixed gives the nim-sum of a rule's fixed positions.
func (c *checker) valueOfFixed(rule Rule) (nimSum uint16) {
	for _, fixed := range rule.Fixed {
		nimSum ^= c.listedValue(fixed.Args)
	}
	return nimSum
}

func (c *checker) listedValue(args eval.Value) uint16 {
	value, isListed := c.small[shape.Key(args)]
	require(isListed, "a small position is not listed, or is listed too late")
	return value
}
