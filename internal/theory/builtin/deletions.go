package builtin

import (
	"context"
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// deletions is the game in which a move lowers a digit, or erases a zero and all to its right.
// A position is a string of digits. No formula is used: there is a table for each length, from 0 up.
type deletions struct{ tables []deletionTable }

// deletionTable holds the value of every string of some length, by the number that it spells.
type deletionTable struct {
	grundy []uint8
	ranks  []rank
}

// mostDigits bounds the tables. It also keeps a string to 63 moves, so that a word has a bit for each Grundy value.
const mostDigits = 7

// rank is an outcome and a remoteness in one byte, such that the best move is the one to the least rank.
// A win is the complement of its remoteness.
//
//	0, 1, 2 ...        lost in 0, 1, 2 ... moves
//	... 253, 254       won in ... 2, 1 moves
type rank uint8

const leastWin rank = 128

func (r rank) remoteness() uint8 { return uint8(min(r, ^r)) }

// before gives the rank of a position whose best move leads to r.
func (r rank) before() rank {
	if r < leastWin {
		return ^(r + 1)
	}
	return ^r + 1
}

func deletionsTheory(loadedGame) *Theory {
	g := &deletions{}
	return &Theory{
		Name: "a table of all strings",
		Statement: "Every move gives a shorter string or a smaller number, " +
			"so one pass in rising order finds every value.",
		Work:  overText(decimalDigits, deletionsWork),
		Value: g.value,
	}
}

func deletionsWork(digits string) float64 {
	const perPosition = 100.0
	if len(digits) > mostDigits {
		return Outside
	}
	work := perPosition
	for _, digit := range digits {
		work *= float64(digit-'0') + 1
	}
	return work
}

func (g *deletions) value(ctx context.Context, p Position) (game.Value, error) {
	digits := p[0].Str()
	for len(g.tables) <= len(digits) {
		if err := g.addTable(ctx); err != nil {
			return Unknown, err
		}
	}
	n := 0
	for _, digit := range digits {
		n = 10*n + int(digit-'0')
	}
	table := g.tables[len(digits)]
	value := game.OfGrundy(int64(table.grundy[n]))
	value.Remoteness = int64(table.ranks[n].remoteness())
	return value, nil
}

// addTable makes the one for the next length.
func (g *deletions) addTable(ctx context.Context) error {
	const checkEvery = 1 << 16
	length := len(g.tables)
	size := int(power(10, length))
	table := deletionTable{make([]uint8, size), make([]rank, size)}
	if length > 0 { // the empty string is lost in 0 moves, which is what a new table says
		for n := range size {
			table.fill(n, g.tables)
			if n%checkEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	g.tables = append(g.tables, table)
	return nil
}

// fill finds the value of the string that spells n, from those of smaller numbers and of shorter strings.
func (t deletionTable) fill(n int, shorter []deletionTable) {
	const inWord = 63 // changes no value, but spares the shift a check
	var options uint64
	best := rank(math.MaxUint8)
	unit := 1   // what 1 is worth in this place
	prefix := n // the digits up to this place
	for place := len(shorter) - 1; place >= 0; place-- {
		digit := prefix % 10
		prefix /= 10
		if digit == 0 {
			options |= 1 << shorter[place].grundy[prefix]
			best = min(best, shorter[place].ranks[prefix])
		}
		for lowered := n - digit*unit; lowered < n; lowered += unit {
			options |= 1 << (t.grundy[lowered] & inWord)
			best = min(best, t.ranks[lowered])
		}
		unit *= 10
	}
	t.grundy[n] = uint8(bits.TrailingZeros64(^options))
	t.ranks[n] = best.before()
}
