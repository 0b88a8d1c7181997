package builtin

import (
	"math"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
)

// palindrome is the game in which a move pays 1 to turn a 0 into a 1, or reverses the string for free.
// A position is the string, and whether it was just reversed.
//
// Pair each digit with its mirror image. A reversal changes no count of pairs, and is legal just if some pair is
// unequal and the last move was not one. So those counts are all that matters.
type palindrome struct {
	// table[zeroPairs][unequalPairs][middleZeros] is for each sum of the two counts below its length.
	table [][][2]palindromeScores
}

// palindromeScores are those of the player to move.
type palindromeScores struct{ usual, justReversed int16 }

// longestPalindrome is the longest string whose table is made.
const longestPalindrome = 6000

func palindromeTheory(loadedGame) *Theory {
	g := &palindrome{}
	return &Theory{
		Name: "counting mirrored pairs",
		Statement: "All that matters is how many mirrored pairs are 00, how many are unequal, " +
			"whether the middle is 0, and whether the string was just reversed. A table over those gives the score.",
		Work:  overText("01", palindromeWork),
		Value: infallible(g.value),
	}
}

func palindromeWork(s string) float64 {
	const variants = 4 // of each string: reversed or not, and just reversed or not
	if len(s) > longestPalindrome {
		return Outside
	}
	return power(2, strings.Count(s, "0")) * float64(variants*len(s)*len(s))
}

func (g *palindrome) value(p Position) game.Value {
	s := p[0].Str()
	pairs := len(s) / 2
	var zeroPairs, unequalPairs int
	for i := range pairs {
		if s[i] != s[len(s)-1-i] {
			unequalPairs++
		} else if s[i] == '0' {
			zeroPairs++
		}
	}
	middleZeros := strings.Count(s[pairs:len(s)-pairs], "0")
	if len(g.table) <= pairs {
		g.makeTable(pairs + 1)
	}
	scores := g.table[zeroPairs][unequalPairs][middleZeros]
	if justReversed := p[1].Truth(); justReversed {
		return scored(int64(scores.justReversed))
	}
	return scored(int64(scores.usual))
}

// makeTable goes in an order in which every payment leads to an earlier entry.
func (g *palindrome) makeTable(size int) {
	g.table = make([][][2]palindromeScores, size)
	for zeroPairs := range g.table {
		entries := make([][2]palindromeScores, size-zeroPairs)
		g.table[zeroPairs] = entries
		for unequalPairs := range entries {
			for middleZeros := range 2 {
				paying := g.scoreByPaying(zeroPairs, unequalPairs, middleZeros)
				scores := palindromeScores{usual: paying, justReversed: paying}
				if unequalPairs > 0 {
					// To reverse leaves the opponent the same counts, and no choice but to pay.
					scores.usual = max(paying, -paying)
				}
				entries[unequalPairs][middleZeros] = scores
			}
		}
	}
}

// scoreByPaying gives the best score of a move that pays, or 0 if the game is over.
func (g *palindrome) scoreByPaying(zeroPairs, unequalPairs, middleZeros int) int16 {
	if zeroPairs+unequalPairs+middleZeros == 0 {
		return 0
	}
	opponents := int16(math.MaxInt16)
	if zeroPairs > 0 {
		opponents = g.table[zeroPairs-1][unequalPairs+1][middleZeros].usual
	}
	if unequalPairs > 0 {
		opponents = min(opponents, g.table[zeroPairs][unequalPairs-1][middleZeros].usual)
	}
	if middleZeros > 0 {
		opponents = min(opponents, g.table[zeroPairs][unequalPairs][0].usual)
	}
	return -1 - opponents
}
