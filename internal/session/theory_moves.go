package session

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/theory/builtin"
)

// theoryMoves takes an answer's best moves from the theory, without going through the others: there may be 10^18.
type theoryMoves struct {
	*Session
	answer *Answer
	most   int // moves to keep; any more are only counted
}

func (t *theoryMoves) construct(ctx context.Context) error {
	if isPlainLoss(t.answer.Value) {
		return t.takeAny(ctx)
	}
	for _, part := range t.distinctParts() {
		if err := t.takeBest(ctx, part); err != nil {
			return err
		}
	}
	if !t.theory.Complete && t.answer.Partial {
		t.answer.BestCount = game.None
	}
	return nil
}

// distinctParts gives the index of the first of each kind of part, since equal parts have the same moves.
func (t *theoryMoves) distinctParts() (indices []int) {
	seen := map[string]bool{}
	for i := range t.answer.State {
		key := t.answer.State[i : i+1].Key()
		if !seen[key] {
			indices = append(indices, i)
		}
		seen[key] = true
	}
	return indices
}

// takeAny takes one move of a lost position, in which any is as good as another.
func (t *theoryMoves) takeAny(ctx context.Context) (err error) {
	a := t.answer
	for _, part := range t.distinctParts() {
		choice := t.theory.Any(a.State[part].Args.Items())
		if choice == nil {
			continue
		}
		a.Partial = true
		// An empty choice says that there is a move, but that it was not found. Another part may have one.
		if len(choice) > 0 {
			err = t.take(ctx, part, choice)
			break
		}
	}
	if a.Partial {
		a.BestCount = game.None
	}
	return err
}

// takeBest takes the best moves in one part.
func (t *theoryMoves) takeBest(ctx context.Context, part int) error {
	a := t.answer
	position := a.State[part].Args.Items()
	// A move wins if it leaves a nim-sum of 0, so the part must come to equal the nim-sum of all the others.
	target := new(big.Int)
	if len(a.State) > 1 {
		own, err := t.theory.Value(ctx, position)
		if err != nil {
			return err
		}
		target = numbers.NimSum(own.Number(game.GrundyMeasure), a.Number(game.GrundyMeasure))
	}
	for choice := range t.theory.Best(position, target) {
		if err := t.take(ctx, part, slices.Clone(choice)); err != nil {
			return err
		}
		if !t.theory.Complete && len(a.Choices) == t.most { // counting the rest would tell nothing
			break
		}
	}
	return nil
}

// take counts a best move and, unless there are enough, has the rules make it.
func (t *theoryMoves) take(ctx context.Context, part int, choice builtin.Choice) error {
	a := t.answer
	a.Partial = true
	a.BestCount++
	if len(a.Choices) >= t.most {
		return nil
	}
	move, err := t.Rules.Choose(ctx, a.State, part, choice)
	if err != nil {
		return err
	}
	worth := game.Value{Outcome: a.Outcome, Grundy: game.None, Remoteness: a.Remoteness, Score: a.Score}
	a.Choices = append(a.Choices, Choice{Move: move, Next: afterBestMove(a.Value, move.Points), Worth: worth})
	a.Best++
	return nil
}

// afterBestMove gives the value that a best move leads to, from the value before it. points may be nil.
func afterBestMove(before game.Value, points *big.Int) game.Value {
	if before.Score != nil {
		// The score before is the points less the score after, so the score after is the points less the one before.
		return game.Worth(before, points, false)
	}
	after := outcomeAlone(-before.Outcome)
	if before.Remoteness > 0 {
		after.Remoteness = before.Remoteness - 1
	}
	if before.Outcome == game.Win && before.Grundy != game.None {
		after.Grundy = 0
	}
	return after
}
