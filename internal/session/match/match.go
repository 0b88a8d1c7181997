// Package match plays a game: it lists a person's moves, reads the one that they type, and picks the machine's.
//
// A Match holds the moves so far, and asks its session for values. menu.go lists the moves, and read_move.go finds the
// one that was typed, with read_target.go where there are too many to list. choose.go picks the machine's move, with
// lookahead.go where there is no solution to go by. review.go gives hints, and the review after the game.
// proved.go does all this where a proof answers, and the moves may be too many to list.
// record.go reads the moves of a whole game so far, such as 4453.
// For a board, variant.go makes a move in an equal part or from the other end, and values.go weighs every move.
package match

import (
	"context"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
)

// Match is a game being played. Player 0 moves first.
type Match struct {
	*session.Session
	Now    session.Position
	Player int // to move
	Turns  []Turn
	// Slow, unless it is nil, is called when the machine has found that a perfect move may take long.
	Slow func()

	chance   *rand.Rand
	patience time.Duration // for a full solve
	tooLarge bool          // a full solve has run out of time or memory
	ruler    []string      // the numbers with which the first picture labels the board, once pictured is set
	pictured bool
}

// How long a full solve is waited for: at first, and once one has proved too large.
const (
	firstPatience = 1500 * time.Millisecond
	laterPatience = 100 * time.Millisecond
)

// Turn is a move that has been made. Its To is the whole state after it.
type Turn struct {
	rules.Move
	Before session.Position
	Player int
}

// New starts a match. The seed decides the machine's lapses.
func New(s *session.Session, start session.Position, seed uint64) *Match {
	return &Match{Session: s, Now: start, chance: rand.New(rand.NewPCG(seed, 0)), patience: firstPatience}
}

// Solve gives a full answer if that comes soon, and otherwise a quick one.
func (m *Match) Solve(ctx context.Context, p session.Position, query session.Query) (*session.Answer, error) {
	a, err := m.solveSoon(ctx, p, query)
	if !gaveUp(ctx, err) {
		return a, err
	}
	query.Quick = true
	return m.Session.Solve(ctx, p, query)
}

// solveSoon gives a full answer, or fails when its patience runs out.
func (m *Match) solveSoon(ctx context.Context, p session.Position, query session.Query) (*session.Answer, error) {
	brief, cancel := context.WithTimeout(ctx, m.patience)
	defer cancel()
	a, err := m.Session.Solve(brief, p, query)
	if gaveUp(ctx, err) {
		m.foundTooLarge()
	}
	return a, err
}

func (m *Match) foundTooLarge() {
	m.tooLarge, m.patience = true, min(m.patience, laterPatience)
}

// gaveUp reports whether some work met a limit of its own, while ctx still allows other work.
func gaveUp(ctx context.Context, err error) bool {
	return err != nil && ctx.Err() == nil && diag.From(err).Kind == diag.Limit
}

// Play makes a move from Menu, Read or Choose.
func (m *Match) Play(move rules.Move) {
	m.Turns = append(m.Turns, Turn{move, m.Now, m.Player})
	m.Now.State = move.To
	if !move.Again {
		m.Player = 1 - m.Player
	}
}

// Undo takes back the last move.
func (m *Match) Undo() {
	last := m.Turns[len(m.Turns)-1]
	m.Now = last.Before
	m.Player = last.Player
	m.Turns = m.Turns[:len(m.Turns)-1]
}

// Points gives what a player's moves have scored.
func (m *Match) Points(player int) *big.Int { return pointsOf(m.Turns, player) }

func pointsOf(turns []Turn, player int) *big.Int {
	total := new(big.Int)
	for _, turn := range turns {
		if turn.Player == player && turn.Points != nil {
			total.Add(total, turn.Points)
		}
	}
	return total
}

// withPoints turns the value of what is left to play, for a player, into that of the whole game after some turns.
func withPoints(rest game.Value, turns []Turn, player int) game.Value {
	if rest.Score == nil {
		return rest
	}
	lead := new(big.Int).Sub(pointsOf(turns, player), pointsOf(turns, 1-player))
	rest.Score = lead.Add(lead, rest.Score)
	rest.Outcome = game.Outcome(rest.Score.Sign())
	return rest
}

// Ending is how a match has ended.
type Ending struct {
	Winner   int  // game.None for a draw
	Repeated bool // by the same position occurring three times
	// Only a scoring game has these. The rules give the last position's worth as
	// one difference, Last, which is counted in the score of the player whom it favours.
	Scores [2]*big.Int
	Last   *big.Int
}

// Ended returns the ending, or nil while play goes on.
func (m *Match) Ended(ctx context.Context) (*Ending, error) {
	// A repetition is a draw of what is left to play. Points already scored stand.
	ending, rest := &Ending{Repeated: m.isThirdTime()}, game.Value{Outcome: game.Draw, Score: new(big.Int)}
	if !ending.Repeated {
		value, over, err := m.finalValue(ctx)
		if !over || err != nil {
			return nil, err
		}
		rest = value
	} else if m.Rules.AwardsDraws() {
		awarded, err := m.Rules.InsteadOfDraw(ctx, m.Now.State)
		if err != nil {
			return nil, err
		}
		rest.Outcome = awarded
	}
	if m.Rules.Traits.Scoring {
		favoured := m.Player
		if rest.Score.Sign() < 0 {
			favoured = 1 - m.Player
		}
		ending.Scores, ending.Last = [2]*big.Int{m.Points(0), m.Points(1)}, new(big.Int).Abs(rest.Score)
		ending.Scores[favoured].Add(ending.Scores[favoured], ending.Last)
		rest = withPoints(rest, m.Turns, m.Player)
	}
	switch rest.Outcome {
	case game.Win:
		ending.Winner = m.Player
	case game.Loss:
		ending.Winner = 1 - m.Player
	default:
		ending.Winner = game.None
	}
	return ending, nil
}

// rememberedTurns is how far back a repetition is looked for.
const rememberedTurns = 1000

func (m *Match) isThirdTime() bool {
	key, times := m.Now.State.RepKey(), 1
	for _, turn := range m.Turns[max(0, len(m.Turns)-rememberedTurns):] {
		if turn.Player == m.Player && turn.Before.State.RepKey() == key {
			times++
		}
	}
	return times >= 3
}

// finalValue is Rules.Ending for the present position, but asks the theory where the rules are slow to find a move.
func (m *Match) finalValue(ctx context.Context) (value game.Value, over bool, err error) {
	if m.hasUnlistedMoves(ctx) {
		return m.unlistedEnding(ctx)
	}
	if !m.canChoose() || !m.IsBeyondSearch(m.Now.State) {
		return m.Rules.Ending(ctx, m.Now.State)
	}
	brief, cancel := context.WithTimeout(ctx, listingTime)
	defer cancel()
	value, over, err = m.Rules.Ending(brief, m.Now.State)
	if !gaveUp(ctx, err) {
		return value, over, err
	}
	if m.Theory(m.Now.State).Best == nil {
		return m.Rules.Ending(ctx, m.Now.State)
	}
	a, err := m.Solve(ctx, m.Now, session.Query{Best: 1})
	if err != nil {
		return value, false, err
	}
	return a.Value, a.Over(), nil
}
