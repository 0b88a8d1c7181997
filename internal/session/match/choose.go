package match

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

var errNoMoveFound = diag.Limitf("there is a move, but none could be found in time").Fixf("take a smaller position")

// solveFunc is a way to solve a position, such as Match.Solve, which falls back on a pruned search.
type solveFunc func(context.Context, session.Position, session.Query) (*session.Answer, error)

// Choose picks the machine's move. With a chance of lapse, from 0 to 1, that is
// any move, and otherwise a best one. A machine that never lapses takes the time
// that it needs. Any other only looks ahead in a game that it cannot solve soon.
func (m *Match) Choose(ctx context.Context, lapse float64) (rules.Move, error) {
	if lapse <= 0 {
		return m.bestMove(ctx, m.solveOrWarn, false)
	}
	lapses := m.chance.Float64() < lapse
	if lapses {
		moves, _, err := m.Options(ctx)
		if err != nil {
			return rules.Move{}, err
		}
		if len(moves) > 0 {
			return moves[m.chance.IntN(len(moves))], nil
		}
	}
	if move, isProved, err := m.provedMove(ctx, lapses); isProved {
		return move, err
	}
	brief, cancel := context.WithTimeout(ctx, firstPatience)
	defer cancel()
	// Trying a search again at every move would be slow, and would let the clock decide how a seed plays.
	if !m.tooLarge || m.theoryVouches(brief) {
		move, err := m.bestMove(brief, m.Session.Solve, lapses)
		if !gaveUp(ctx, err) {
			return move, err
		}
		m.foundTooLarge()
	}
	moves, err := m.firstMoves(ctx, m.Now.State)
	if err != nil || len(moves) == 0 {
		return rules.Move{}, cmp.Or(err, error(errNoMoveFound))
	}
	m.chance.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	if lapses {
		return moves[0], nil
	}
	move, _, err := m.lookAhead(ctx, moves)
	return move, err
}

// theoryVouches reports whether a theory answers the present position, or knows that a search will be quick.
func (m *Match) theoryVouches(ctx context.Context) bool {
	if m.Theory(m.Now.State) == nil {
		return false
	}
	if !m.IsBeyondSearch(m.Now.State) {
		return true
	}
	_, known, err := m.TheoryValue(ctx, m.Now.State)
	return known && err == nil
}

// slowTime is how long a perfect move may take before Match.Slow is called.
const slowTime = 5 * time.Second

// solveOrWarn is Solve, but calls Slow, once in a match, if that takes long.
func (m *Match) solveOrWarn(ctx context.Context, p session.Position, query session.Query) (*session.Answer, error) {
	if m.Slow == nil {
		return m.Solve(ctx, p, query)
	}
	called := make(chan struct{})
	timer := time.AfterFunc(slowTime, func() {
		m.Slow()
		close(called)
	})
	a, err := m.Solve(ctx, p, query)
	if !timer.Stop() {
		<-called
		m.Slow = nil
	}
	return a, err
}

// Replies are counted for no more than mostTraps moves, and for no further move once mostReplies have been listed.
const (
	mostTraps   = 200
	mostReplies = 4000
)

// bestMove wins as quickly as it can or, where it cannot win, leaves the opponent the fewest
// good replies. With lapses, which is for moves too many to list, it takes any that a theory gives.
func (m *Match) bestMove(ctx context.Context, solve solveFunc, lapses bool) (rules.Move, error) {
	if move, isProved, err := m.provedMove(ctx, lapses); isProved {
		return move, err
	}
	a, err := solve(ctx, m.Now, session.Query{Best: mostTraps})
	if err == nil && m.winGoesRound(a) {
		a, err = m.Session.Solve(ctx, m.Now, session.Query{Best: mostTraps})
	}
	if err != nil {
		return rules.Move{}, err
	}
	if len(a.Choices) == 0 {
		return rules.Move{}, errNoMoveFound
	}
	if a.MayStall {
		return m.improvePruned(ctx, a)
	}
	lost := a.Outcome == game.Loss && a.Score == nil
	if a.Partial && (lapses || lost) {
		if err := m.widen(ctx, a); err != nil {
			return rules.Move{}, err
		}
	}
	candidates := a.Choices[:a.Best]
	if lost {
		candidates = a.Choices
	}
	if lapses {
		return candidates[m.chance.IntN(len(candidates))].Within(a.State), nil
	}
	if a.Outcome == game.Win || len(candidates) == 1 {
		return candidates[0].Within(a.State), nil
	}
	if err := m.sortTraps(ctx, solve, a, candidates[:min(len(candidates), mostTraps)]); err != nil {
		return rules.Move{}, err
	}
	if lost {
		return m.firstThatHoldsOut(ctx, a, candidates)
	}
	return candidates[0].Within(a.State), nil
}

// winGoesRound reports whether a pruned search's move, which may keep a win and bring it no nearer, repeats a position.
func (m *Match) winGoesRound(a *session.Answer) bool {
	if !a.MayStall || a.Outcome != game.Win || len(a.Choices) == 0 {
		return false
	}
	key := a.To(a.Choices[0]).RepKey()
	isSame := func(turn Turn) bool { return turn.Before.State.RepKey() == key }
	return m.Now.State.RepKey() == key || slices.ContainsFunc(m.Turns, isSame)
}

// unweighed makes a choice of a move whose worth is not known.
func unweighed(move rules.Move) session.Choice {
	return session.Choice{Move: move, Worth: game.Value{Grundy: game.None, Remoteness: game.None}}
}

// improvePruned gives a pruned search's move. That search does not tell a quick
// win or loss from a slow one, so a move that plainly does better is preferred.
func (m *Match) improvePruned(ctx context.Context, a *session.Answer) (rules.Move, error) {
	found := a.Choices[0].Move
	if a.Score != nil || a.Outcome == game.Draw {
		return found.Within(a.State), nil
	}
	candidates := []session.Choice{unweighed(found)}
	err := m.Rules.FirstMoves(ctx, a.State, mostOptions, func(move rules.Move) bool {
		candidates = append(candidates, unweighed(move))
		return true
	})
	if err != nil {
		return rules.Move{}, err
	}
	if a.Outcome == game.Loss {
		return m.firstThatHoldsOut(ctx, a, candidates)
	}
	for _, c := range candidates {
		value, over, err := m.Rules.Ending(ctx, a.To(c))
		if err != nil || over && game.Worth(value, nil, c.Again).Outcome == game.Win {
			return c.Within(a.State), err
		}
	}
	return found.Within(a.State), nil
}

// widen gives a theory's answer more moves to choose among: all, if they can be listed, and else one more.
func (m *Match) widen(ctx context.Context, a *session.Answer) error {
	_, listed, err := m.Options(ctx)
	if err != nil {
		return err
	}
	if listed && a.Outcome == game.Loss {
		a.Choices = a.Choices[:0]
		return m.Rules.EachMove(ctx, a.State, func(move rules.Move) bool {
			a.Choices = append(a.Choices, unweighed(move))
			return true
		})
	}
	if theory := m.Theory(a.State); theory != nil && theory.Any != nil && a.Outcome == game.Win {
		if choice := theory.Any(a.State[0].Args.Items()); len(choice) > 0 {
			move, err := m.Rules.Choose(ctx, a.State, 0, choice)
			a.Choices, a.Best = []session.Choice{unweighed(move)}, 1
			return err
		}
	}
	return nil
}

// trap is a move, and what it leaves the opponent.
type trap struct {
	session.Choice
	canFail   bool // the opponent has a reply that goes wrong
	good, all int64
}

// sortTraps puts first the moves after which the opponent has the fewest good replies, and of those the most bad ones.
func (m *Match) sortTraps(ctx context.Context, solve solveFunc, a *session.Answer, candidates []session.Choice) error {
	var traps []trap
	var unknown []session.Choice
	replies := 0
	for _, c := range candidates {
		if replies >= mostReplies {
			unknown = append(unknown, c)
			continue
		}
		if a.ByTheory {
			if _, known, err := m.TheoryValue(ctx, a.To(c)); !known || err != nil {
				unknown = append(unknown, c)
				continue
			}
		}
		reply, err := solve(ctx, session.Position{State: a.To(c)}, session.Query{Best: 1})
		if err != nil {
			return err
		}
		replies += len(reply.Choices)
		// A move that ends the game, or keeps the turn, gives the opponent no chance to go wrong.
		canFail := !c.Again && (reply.Partial || reply.Best < len(reply.Choices))
		traps = append(traps, trap{c, canFail, max(reply.BestCount, int64(reply.Best)), int64(len(reply.Choices))})
	}
	slices.SortStableFunc(traps, func(x, y trap) int {
		switch {
		case x.canFail == y.canFail:
			return cmp.Or(cmp.Compare(x.good, y.good), cmp.Compare(y.all, x.all))
		case x.canFail:
			return -1
		}
		return 1
	})
	for i, t := range traps {
		candidates[i] = t.Choice
	}
	copy(candidates[len(traps):], unknown)
	return nil
}

// plainSight is the length, in moves of both players, of a loss that anyone is taken to see: a win in one or in two.
const plainSight = 4

// firstThatHoldsOut gives the first of a lost position's moves whose loss is not
// in plain sight or, if there is none, the first of those that last longest.
func (m *Match) firstThatHoldsOut(
	ctx context.Context, a *session.Answer, candidates []session.Choice,
) (rules.Move, error) {
	var best rules.Move
	var longest int64
	for _, c := range candidates {
		move, length := c.Within(a.State), c.Worth.Remoteness
		if length == game.None {
			var err error
			length, err = m.lengthOfLoss(ctx, move)
			if err != nil {
				return move, err
			}
		}
		if length > plainSight {
			return move, nil
		}
		if length > longest {
			best, longest = move, length
		}
	}
	return best, nil
}
