package builtin

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

const digits = "0123456789"

// overText makes a Work function for positions that start with a string of some letters.
func overText(alphabet string, work func(string) float64) func(Position) float64 {
	return func(p Position) float64 {
		if p[0].Kind() != eval.KindStr || strings.Trim(p[0].Str(), alphabet) != "" {
			return Outside
		}
		return work(p[0].Str())
	}
}

func exponential(base float64, power int) float64 { return math.Pow(base, float64(power)) }

func integerGame(setting) *Theory {
	// count gives how many digits leave each remainder by 3, and what their sum leaves.
	count := func(p Position) (counts [3]int64, rest int) {
		for _, digit := range []byte(p[0].Str()) {
			counts[digit%3]++ // '0' is a multiple of 3
			rest = (rest + int(digit)) % 3
		}
		return counts, rest
	}
	legal := func(p Position, _ *big.Int) iter.Seq[Choice] {
		return func(yield func(Choice) bool) {
			_, rest := count(p)
			for i, digit := range []byte(p[0].Str()) {
				if int(digit%3) == rest && !yield(choice(i+1)) {
					return
				}
			}
		}
	}
	length := func(p Position) int64 {
		if counts, rest := count(p); rest == 0 {
			return counts[0]
		} else if counts[rest] > 0 {
			return counts[0] + 1
		}
		return 0
	}
	return &Theory{
		Name: "counting the moves",
		Statement: "After the first move the sum is a multiple of 3, so only the digits 0, 3, 6 and 9 can go, one by one. " +
			"Every game from here is equally long, and its length decides.",
		Complete: true,
		Work:     overText(digits, func(s string) float64 { return exponential(2, len(s)) * float64(len(s)*len(s)) }),
		Reason:   func(p Position) string { return fmt.Sprintf("Here that length is %d.", length(p)) },
		Value: always(func(p Position) game.Value {
			value := game.OfGrundy(length(p) % 2)
			value.Remoteness = length(p)
			return value
		}),
		Best: func(p Position, target *big.Int) iter.Seq[Choice] {
			if target.Cmp(big.NewInt((length(p)+1)%2)) != 0 {
				return func(func(Choice) bool) {}
			}
			return legal(p, target)
		},
		Any: func(p Position) Choice {
			for c := range legal(p, nil) {
				return c
			}
			return nil
		},
	}
}

// deletionTable holds the value of every string of some length, by the number that it spells.
type deletionTable struct{ grundy, rank []uint8 }

const mostDigits = 7

// extendDeletions extends the tables by one length. A rank is a loss's remoteness, or the complement of a win's.
func extendDeletions(ctx context.Context, tables []deletionTable) ([]deletionTable, error) {
	length := len(tables)
	size := int(exponential(10, length))
	t := deletionTable{make([]uint8, size), make([]uint8, size)}
	for n := 0; n < size && length > 0; n++ {
		options, best := uint64(0), uint8(math.MaxUint8)
		for place, unit, prefix := length-1, 1, n; place >= 0; place, unit, prefix = place-1, unit*10, prefix/10 {
			if prefix%10 == 0 {
				options, best = options|1<<tables[place].grundy[prefix/10], min(best, tables[place].rank[prefix/10])
			}
			for to := n - prefix%10*unit; to < n; to += unit {
				options, best = options|1<<(t.grundy[to]&63), min(best, t.rank[to])
			}
		}
		for ; options&1 != 0; options >>= 1 { // there are at most 63 moves
			t.grundy[n]++
		}
		t.rank[n] = ^best + 1
		if best < 128 {
			t.rank[n] = ^(best + 1)
		}
		if n%(1<<16) == 0 && ctx.Err() != nil {
			return tables, ctx.Err()
		}
	}
	return append(tables, t), nil
}

func deletions(setting) *Theory {
	var tables []deletionTable
	return &Theory{
		Name:      "a table of all strings",
		Statement: "Every move gives a shorter string or a smaller number, so one pass in rising order finds every value.",
		Work: overText(digits, func(s string) float64 {
			if len(s) > mostDigits {
				return Outside
			}
			work := 100.0
			for _, digit := range s {
				work *= float64(digit-'0') + 1
			}
			return work
		}),
		Value: func(ctx context.Context, p Position) (_ game.Value, err error) {
			n, text := 0, p[0].Str()
			for len(tables) <= len(text) {
				tables, err = extendDeletions(ctx, tables)
				if err != nil {
					return Unknown, err
				}
			}
			for _, digit := range text {
				n = 10*n + int(digit-'0')
			}
			value, rank := game.OfGrundy(int64(tables[len(text)].grundy[n])), tables[len(text)].rank[n]
			value.Remoteness = int64(min(rank, ^rank))
			return value, nil
		},
	}
}

// mostPalindrome is the longest string whose table is made.
const mostPalindrome = 6000

func palindrome(setting) *Theory {
	// scores[pairs][unequal][middle][justReversed], for pairs + unequal below its length
	var scores [][][2][2]int16
	extend := func(size int) {
		scores = make([][][2][2]int16, size)
		for pairs := range scores {
			scores[pairs] = make([][2][2]int16, size-pairs)
			for unequal := range scores[pairs] {
				for middle := range 2 {
					best := int16(math.MinInt16)
					if pairs > 0 {
						best = -1 - scores[pairs-1][unequal+1][middle][0]
					}
					if unequal > 0 {
						best = max(best, -1-scores[pairs][unequal-1][middle][0])
					}
					if middle > 0 {
						best = max(best, -1-scores[pairs][unequal][0][0])
					}
					if best == math.MinInt16 {
						best = 0
					}
					scores[pairs][unequal][middle] = [2]int16{best, best}
					if unequal > 0 {
						scores[pairs][unequal][middle][0] = max(best, -best)
					}
				}
			}
		}
	}
	return &Theory{
		Name: "counting mirrored pairs",
		Statement: "All that matters is how many mirrored pairs are 00, how many are unequal, whether the middle is 0, " +
			"and whether the string was just reversed. A table over those gives the score.",
		Work: overText("01", func(s string) float64 {
			if len(s) > mostPalindrome {
				return Outside
			}
			return exponential(2, strings.Count(s, "0")) * float64(4*len(s)*len(s))
		}),
		Value: always(func(p Position) game.Value {
			s, counts := p[0].Str(), [3]int{}
			for i := range len(s) / 2 {
				counts[s[i]-'0'+s[len(s)-1-i]-'0']++
			}
			if len(scores) <= len(s)/2 {
				extend(len(s)/2 + 1)
			}
			middle := strings.Count(s[len(s)/2:(len(s)+1)/2], "0")
			return scored(int64(scores[counts[0]][counts[1]][middle][eval.Bool(p[1].Truth()).Int()]))
		}),
	}
}
