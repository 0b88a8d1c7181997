package board

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
)

// survey is a sample of a game's moves, from which a plan is made.
type survey struct {
	start rules.State
	steps []step
}

// step is a move from one part to some others.
type step struct {
	before      rules.Part
	after       []rules.Part
	mover, next int // players
}

// The size of a survey. It is bounded by counts, so that the same match always gets the same board.
// The time limit is only for rules that are very slow.
const (
	linesPlayed    = 8
	longestLine    = 30
	movesListed    = 500 // from one position
	allMovesListed = 6000
	movesKept      = 5 // of those from one position
	turnsKept      = 200
	surveyTime     = 2 * time.Second
)

// takeSurvey gathers the moves that a match has made and can now make, and plays some random lines from its start.
// A fault in the rules only ends a line: it is reported if the match itself meets it.
func takeSurvey(ctx context.Context, m *match.Match, present []rules.Move) *survey {
	first, _ := m.At(0)
	s := &survey{start: first.State}
	ctx, cancel := context.WithTimeout(ctx, surveyTime)
	defer cancel()
	chance := rand.New(rand.NewPCG(1, 1))
	listed := 0
	// Even the first moves of a huge position may be slow to list.
	isHuge := m.IsBeyondSearch(first.State) || m.HasUnlistedMoves(ctx, first.State)
	for line := 0; line < linesPlayed && listed < allMovesListed && !isHuge; line++ {
		state, player := first.State, 0
		for range longestLine {
			var moves []rules.Move
			err := m.Rules.FirstMoves(ctx, state, movesListed, func(move rules.Move) bool {
				moves = append(moves, move)
				return len(moves) < allMovesListed
			})
			listed += len(moves)
			if err != nil || len(moves) == 0 {
				break
			}
			chance.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
			for _, move := range moves[:min(len(moves), movesKept)] {
				s.add(state, move.Within(state), player)
			}
			state, player = moves[0].Within(state).To, playerAfter(player, moves[0])
		}
	}
	for _, turn := range m.Turns[max(0, len(m.Turns)-turnsKept):] {
		s.add(turn.Before.State, turn.Move, turn.Player)
	}
	for _, move := range present[:min(len(present), allMovesListed)] {
		s.add(m.Now.State, move, m.Player)
	}
	return s
}

func (s *survey) add(state rules.State, move rules.Move, player int) {
	if match.HasParts(state, move) {
		after := move.To[move.From : move.From+move.Count]
		s.steps = append(s.steps, step{state[move.From], after, player, playerAfter(player, move)})
	}
}

func playerAfter(player int, move rules.Move) int {
	if move.Again {
		return player
	}
	return 1 - player
}
