package table

import "github.com/grundy-dev/grundy/internal/game"

// Pack undoes Unpack, for the value of a position from which no sum can be reached.
func (c *Codec) Pack(value game.Value) uint64 {
	if c.traits.Scoring {
		return c.packBigScore(value.Score)
	}
	word := RankOf(value.Outcome, uint32(value.Remoteness)) | Solved
	if value.Grundy == game.None {
		return word | NoGrundy
	}
	return word | uint64(value.Grundy)<<grundyAt
}
