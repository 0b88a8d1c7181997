package table

import (
	"math/big"
	"sync"

	"github.com/grundy-dev/grundy/internal/game"
)

// Codec writes the values of one game as words, and reads them back. It is safe for concurrent use.
type Codec struct {
	traits game.Traits

	mu        sync.RWMutex
	bigScores []*big.Int // those that do not fit a word
}

// smallScoreBits is the size of the largest score that a word holds. Two such can be added without overflow.
const smallScoreBits = 60

// NewCodec returns the codec of a kind of game.
func NewCodec(traits game.Traits) *Codec { return &Codec{traits: traits} }

// BigScores gives the scores that words refer to by index, for a checkpoint. No worker may be at work.
func (c *Codec) BigScores() []*big.Int { return c.bigScores }

// RestoreBigScores gives a new codec what BigScores gave.
func (c *Codec) RestoreBigScores(scores []*big.Int) { c.bigScores = append(c.bigScores, scores...) }

func (c *Codec) packScore(score int64) uint64 {
	if -1<<smallScoreBits < score && score < 1<<smallScoreBits {
		return uint64(score)<<scoreAt | Solved
	}
	return c.packBigScore(big.NewInt(score))
}

func (c *Codec) packBigScore(score *big.Int) uint64 {
	if score.BitLen() <= smallScoreBits {
		return uint64(score.Int64())<<scoreAt | Solved
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bigScores = append(c.bigScores, score)
	return uint64(len(c.bigScores)-1)<<scoreAt | bigScore | Solved
}

func (c *Codec) unpackScore(word uint64) *big.Int {
	if word&bigScore == 0 {
		return big.NewInt(smallScoreOf(word))
	}
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.bigScores[word>>scoreAt]
}

// Unpack reads a value.
func (c *Codec) Unpack(word uint64) game.Value {
	value := game.Value{Grundy: game.None, Remoteness: game.None}
	if c.traits.Scoring {
		value.Score = c.unpackScore(word)
		value.Outcome = game.Outcome(value.Score.Sign())
		return value
	}
	outcome, remoteness := Unrank(word)
	value.Outcome = outcome
	if outcome != game.Draw && word&Splits == 0 {
		value.Remoteness = int64(remoteness)
	}
	if word&NoGrundy == 0 {
		value.Grundy = int64(grundyOf(word))
	}
	return value
}

// Ending gives the value of a node of an expansion that has no moves.
func (c *Codec) Ending(node game.Node, out *game.Expansion) uint64 {
	switch {
	case node.Final == game.FinalBigPoints:
		return c.packBigScore(out.Big[node.Points])
	case c.traits.Scoring:
		return c.packScore(node.Points)
	}
	outcome := node.Final.Outcome(c.traits)
	if c.traits.Misere || c.traits.Judged {
		return RankOf(outcome, 0) | NoGrundy | Solved
	}
	return RankOf(outcome, 0) | Solved
}

// AppendHeader adds the entries that come before the parts of a move in a General node of an expansion.
func (c *Codec) AppendHeader(entries []uint64, header game.Header, out *game.Expansion) []uint64 {
	word := uint64(header.Parts())<<headerPartsAt | Solved
	if header.Again() {
		word |= headerAgain
	}
	if !c.traits.Scoring {
		return append(entries, word)
	}
	if header.HasBigPoints() {
		return append(entries, word, c.packBigScore(out.Big[header.Points]))
	}
	return append(entries, word, c.packScore(header.Points))
}

// HeaderSize counts the entries that AppendHeader adds.
func (c *Codec) HeaderSize() int {
	if c.traits.Scoring {
		return 2
	}
	return 1
}
