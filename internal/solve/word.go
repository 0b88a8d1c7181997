package solve

import (
	"math/big"
	"sync"

	"github.com/grundy-dev/grundy/internal/game"
)

// A solved position's value is one word, with its lowest bit set:
//
//	bits   win-or-lose games        scoring games
//	0      solved                   solved
//	1      has no Grundy value      the score is in Solver.scores
//	2      a sum can be reached     the score, signed, or its index,
//	3-31   the Grundy value           from bit 2 up
//	32-63  the rank
//
// The rank of a loss is its remoteness, that of a win the complement of its
// remoteness, and that of a draw lies between. So the best move is always the
// one to the least word.
const (
	solved    = 1 << 0
	noGrundy  = 1 << 1
	splits    = 1 << 2
	grundyAt  = 3
	rankAt    = 32
	drawRank  = 1 << 31
	bigScore  = 1 << 1
	scoreAt   = 2
	mostScore = 1 << 60
)

func rankOf(outcome game.Outcome, remoteness uint32) uint64 {
	return uint64([...]uint32{remoteness, drawRank, ^remoteness}[outcome+1]) << rankAt
}

func unrank(word uint64) (game.Outcome, uint32) {
	switch rank := uint32(word >> rankAt); {
	case rank < drawRank:
		return game.Loss, rank
	case rank > drawRank:
		return game.Win, ^rank
	}
	return game.Draw, 0
}

// swapped gives a value as the other player sees it.
func swapped(word uint64) uint64 {
	outcome, remoteness := unrank(word)
	return uint64(uint32(word)) | rankOf(-outcome, remoteness)
}

// sumWord is the value of a sum whose parts' Grundy values have a given nim-sum.
func sumWord(nimSum uint32) uint64 {
	word := solved | splits | uint64(nimSum)<<grundyAt
	if nimSum != 0 {
		word |= rankOf(game.Win, 0)
	}
	return word
}

// bigScores holds the scores that do not fit a word.
type bigScores struct {
	mu   sync.RWMutex
	list []*big.Int
}

func (b *bigScores) small(n int64) uint64 {
	if -mostScore < n && n < mostScore {
		return uint64(n)<<scoreAt | solved
	}
	return b.word(big.NewInt(n))
}

func (b *bigScores) word(n *big.Int) uint64 {
	if n.BitLen() <= 60 {
		return uint64(n.Int64())<<scoreAt | solved
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.list = append(b.list, n)
	return uint64(len(b.list)-1)<<scoreAt | bigScore | solved
}

func (b *bigScores) number(word uint64) *big.Int {
	if word&bigScore == 0 {
		return big.NewInt(int64(word) >> scoreAt)
	}
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.list[word>>scoreAt]
}

func (s *Solver) unpack(word uint64) game.Value {
	value := game.Value{Grundy: game.None, Remoteness: game.None}
	if s.traits.Scoring {
		value.Score = s.scores.number(word)
		value.Outcome = game.Outcome(value.Score.Sign())
		return value
	}
	outcome, remoteness := unrank(word)
	value.Outcome = outcome
	if outcome != game.Draw && word&splits == 0 {
		value.Remoteness = int64(remoteness)
	}
	if word&noGrundy == 0 {
		value.Grundy = int64(uint32(word) >> grundyAt)
	}
	return value
}

// ending is the value of a position with no moves.
func (s *Solver) ending(node game.Node, out *game.Expansion) uint64 {
	switch {
	case node.Final == game.FinalBigPoints:
		return s.scores.word(out.Big[node.Points])
	case s.traits.Scoring:
		return s.scores.small(node.Points)
	}
	outcome := [...]game.Outcome{game.NotFinal: game.Loss, game.FinalWin: game.Win, game.FinalLoss: game.Loss, game.FinalDraw: game.Draw}[node.Final]
	if s.traits.Misere {
		outcome = -outcome
	}
	if s.traits.Misere || s.traits.Judged {
		return rankOf(outcome, 0) | noGrundy | solved
	}
	return rankOf(outcome, 0) | solved
}
