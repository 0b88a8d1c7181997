package ops

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Match is a game being played. Player 0 moves first.
type Match struct {
	*Session
	Now    Position
	Player int // to move
	Turns  []Turn

	chance   *rand.Rand
	patience time.Duration // for a full solve
}

// Solve gives a full answer if that comes soon, and otherwise a quick one.
func (m *Match) Solve(ctx context.Context, p Position, query Query) (*Answer, error) {
	brief, cancel := context.WithTimeout(ctx, m.patience)
	defer cancel()
	a, err := m.Session.Solve(brief, p, query)
	if err == nil || ctx.Err() != nil || diag.From(err).Kind != diag.Limit {
		return a, err
	}
	m.patience, query.Quick = 100*time.Millisecond, true
	return m.Session.Solve(ctx, p, query)
}

// Turn is a move that has been made. Its To is the whole state after it.
type Turn struct {
	rules.Move
	Before Position
	Player int
}

// NewMatch starts a match. The seed decides the machine's lapses.
func (s *Session) NewMatch(start Position, seed uint64) *Match {
	return &Match{Session: s, Now: start, chance: rand.New(rand.NewPCG(seed, 0)), patience: 1500 * time.Millisecond}
}

// Play makes a move from Options, Read or Choose.
func (m *Match) Play(move rules.Move) {
	m.Turns = append(m.Turns, Turn{move, m.Now, m.Player})
	if m.Now.State = move.To; !move.Again {
		m.Player = 1 - m.Player
	}
}

// Undo takes back the last move.
func (m *Match) Undo() {
	last := m.Turns[len(m.Turns)-1]
	m.Now, m.Player, m.Turns = last.Before, last.Player, m.Turns[:len(m.Turns)-1]
}

// Points gives what a player's moves have scored.
func (m *Match) Points(player int) *big.Int {
	total := new(big.Int)
	for _, turn := range m.Turns {
		if turn.Player == player && turn.Points != nil {
			total.Add(total, turn.Points)
		}
	}
	return total
}

// mostOptions is the most moves that are offered in a game whose theory can check a typed one.
const mostOptions = 2000

// Options lists the moves in the order of the rules, which gives nothing away.
// If there are too many, it gives none, and false.
func (m *Match) Options(ctx context.Context) (moves []rules.Move, listed bool, err error) {
	if m.canChoose() && m.work(m.Now.State) > m.quickWork() {
		// Even the first few moves can be long in coming, as a huge number's divisors are.
		brief, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
		defer cancel()
		if count, err := m.Rules.CountMoves(brief, m.Now.State, mostOptions); err != nil || count == mostOptions {
			return nil, false, ctx.Err()
		}
	}
	moves, err = m.Rules.Moves(ctx, m.Now.State)
	return moves, true, err
}

func (m *Match) canChoose() bool { return m.builtIn != "" && m.Rules.ChoiceSize() > 0 }

// Ending is how a match has ended.
type Ending struct {
	Winner   int      // game.None for a draw
	Lead     *big.Int // player 0's, in a scoring game
	Repeated bool     // by the same position occurring three times
}

// Ended returns the ending, or nil while play goes on.
func (m *Match) Ended(ctx context.Context) (*Ending, error) {
	key, times := m.Now.State.RepKey(), 1
	for _, turn := range m.Turns[max(0, len(m.Turns)-1000):] {
		if turn.Player == m.Player && turn.Before.State.RepKey() == key {
			times++
		}
	}
	if times >= 3 {
		return &Ending{Winner: game.None, Repeated: true}, nil
	}
	if m.work(m.Now.State) <= m.quickWork() {
		if count, err := m.Rules.CountMoves(ctx, m.Now.State, 1); count > 0 || err != nil {
			return nil, err
		}
	} else if moves, listed, err := m.Options(ctx); len(moves) > 0 || err != nil {
		return nil, err
	} else if !listed && m.theory.Best == nil {
		return nil, nil
	}
	a, err := m.Solve(ctx, m.Now, Query{Best: 1})
	if err != nil || !a.Over() {
		return nil, err
	}
	ending, outcome := new(Ending), int(a.Outcome)*(1-2*m.Player)
	if a.Score != nil {
		ending.Lead = new(big.Int).Mul(a.Score, big.NewInt(int64(1-2*m.Player)))
		outcome = ending.Lead.Add(ending.Lead, m.Points(0)).Sub(ending.Lead, m.Points(1)).Sign()
	}
	ending.Winner = [...]int{1, game.None, 0}[outcome+1]
	return ending, nil
}

// mostTraps is the most moves whose replies are counted.
const mostTraps = 200

// Choose picks the machine's move. With a chance of lapse, from 0 to 1, that is
// any move. Otherwise it wins as quickly as it can or, where it cannot win,
// leaves the opponent the fewest good replies.
func (m *Match) Choose(ctx context.Context, lapse float64) (rules.Move, error) {
	lapses := m.chance.Float64() < lapse
	if lapses {
		if moves, _, err := m.Options(ctx); len(moves) > 0 || err != nil {
			return append(moves, rules.Move{})[m.chance.IntN(max(len(moves), 1))], err
		}
	}
	a, err := m.Solve(ctx, m.Now, Query{Best: mostTraps})
	if err == nil && a.Method == byPruning && a.Outcome == game.Win && len(a.Choices) > 0 && m.hasSeen(a.To(a.Choices[0])) {
		// A pruned search's move may keep a win and bring it no nearer.
		a, err = m.Session.Solve(ctx, m.Now, Query{Best: mostTraps})
	}
	if err != nil {
		return rules.Move{}, err
	} else if len(a.Choices) == 0 {
		return rules.Move{}, errNoMoveFound
	} else if a.Method == byPruning {
		return a.Choices[0].Within(a.State), nil
	}
	if a.Partial && (lapses || a.Outcome == game.Loss && a.Score == nil) {
		if err := m.widen(ctx, a); err != nil {
			return rules.Move{}, err
		}
	}
	candidates := a.Choices[:a.Best]
	if a.Outcome == game.Loss && a.Score == nil {
		candidates = a.Choices
	}
	best := candidates[0]
	if lapses {
		best = candidates[m.chance.IntN(len(candidates))]
	} else if a.Outcome != game.Win && len(candidates) > 1 {
		best, err = m.bestTrap(ctx, a, candidates[:min(len(candidates), mostTraps)])
	}
	return best.Within(a.State), err
}

func (m *Match) hasSeen(state rules.State) bool {
	key := state.RepKey()
	return m.Now.State.RepKey() == key || slices.ContainsFunc(m.Turns, func(turn Turn) bool { return turn.Before.State.RepKey() == key })
}

// widen gives a theory's answer more moves to choose among: all, if they can be listed, and else one more.
func (m *Match) widen(ctx context.Context, a *Answer) error {
	if _, listed, err := m.Options(ctx); err != nil || listed && a.Outcome == game.Loss {
		a.Choices = a.Choices[:0]
		return m.Rules.EachMove(ctx, a.State, func(move rules.Move) bool {
			a.Choices = append(a.Choices, Choice{Move: move})
			return true
		})
	}
	if m.theory.Any != nil && a.Outcome == game.Win {
		if choice := m.theory.Any(a.State[0].Args.Items()); len(choice) > 0 {
			move, err := m.Rules.Choose(ctx, a.State, 0, choice)
			a.Choices, a.Best = []Choice{{Move: move}}, 1
			return err
		}
	}
	return nil
}

// bestTrap finds the move after which the opponent has the fewest good replies, and of those the most bad ones.
func (m *Match) bestTrap(ctx context.Context, a *Answer, candidates []Choice) (best Choice, err error) {
	var least []int64
	best = candidates[0]
	for _, c := range candidates {
		if _, known, err := m.theoryValue(ctx, a.To(c)); a.ByTheory && (!known || err != nil) {
			continue
		}
		reply, err := m.Solve(ctx, Position{State: a.To(c)}, Query{Best: 1})
		if err != nil {
			return best, err
		}
		// A move that ends the game, or keeps the turn, gives the opponent no chance to go wrong.
		counts := []int64{max(reply.BestCount, int64(reply.Best)), -int64(len(reply.Choices))}
		if reply.Over() || c.Again || !reply.Partial && reply.Best == len(reply.Choices) {
			counts[0] += 1 << 40
		}
		if least == nil || slices.Compare(counts, least) < 0 {
			best, least = c, counts
		}
	}
	return best, nil
}

// Slip is a move that gave something away.
type Slip struct {
	Number    int // of the turn, from 1
	Turn      Turn
	Had, Left game.Value // for the player who made it
	Better    rules.Move
}

// Review finds the moves on which the game turned.
func (m *Match) Review(ctx context.Context) (slips []Slip, err error) {
	for i, turn := range m.Turns {
		var values [2]game.Value
		for k, state := range []rules.State{turn.Before.State, turn.To} {
			a, err := m.Solve(ctx, Position{State: state}, Query{Best: 1})
			if err != nil {
				return slips, err
			}
			values[k] = a.Value
		}
		had, left := values[0], game.Worth(values[1], turn.Points, turn.Again)
		if had.Score == nil && left.Outcome < had.Outcome || had.Score != nil && left.Score.Cmp(had.Score) < 0 {
			a, err := m.Solve(ctx, turn.Before, Query{Best: 1})
			if err != nil {
				return slips, err
			}
			slips = append(slips, Slip{Number: i + 1, Turn: turn, Had: had, Left: left, Better: a.Choices[0].Within(a.State)})
		}
	}
	return slips, nil
}
