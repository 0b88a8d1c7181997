package heap

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// A code has a digit for each number of tokens that a move may take. The digit before the point is for taking none.
// Each bit of a digit allows one number of parts to be left:
//
//	bit      8      4     2     1
//	parts  three   two   one   none
//
// So in 0.77, which is Kayles, a move takes 1 or 2 tokens, and leaves two heaps, one or none.
const (
	codeDigits  = "0123456789abcdef"
	noSplitBits = 0b0011
)

// LooksLikeCode reports whether a word is meant as a code, even if it is a bad one.
func LooksLikeCode(word string) bool {
	code := regexp.MustCompile(`^(\d+\.\w*|[cC]?\.\d\w*|[cC]?\.[0-9a-fA-F]+)$`)
	return code.MatchString(word) && !strings.HasSuffix(word, ".py")
}

// Parse reads an octal or hexadecimal code, such as 0.77, .137 or 0.3f.
func Parse(code string) (Game, error) {
	var g Game
	bad := func(at int, format string, args ...any) *diag.Error {
		return diag.Inputf(format, args...).At(diag.Place{Source: code, Column: at + 1})
	}
	point := strings.IndexByte(code, '.')
	if point < 0 || point > 1 {
		return g, bad(0, "a code has one digit at most before its point").Fixf("write it as in 0.77 or 4.07")
	}
	for at, letter := range strings.ToLower(code) {
		if at == point {
			continue
		}
		digit := strings.IndexRune(codeDigits, letter)
		if digit < 0 {
			return g, bad(at, "%c is not a digit of a code", letter).Fixf("use 0 to 7 or, for splits in three, up to f")
		}
		take := max(at-point, 0)
		if take == 0 && digit&noSplitBits != 0 {
			return g, bad(at, "a move that takes nothing must split its heap").Fixf("put 0, 4, 8 or c before the point")
		}
		for parts := range g.Leaves {
			if digit&(1<<parts) != 0 {
				g.Leaves[parts] = append(g.Leaves[parts], take)
			}
		}
	}
	return g, nil
}

// String names the game exactly: equal games have equal names. A checkpoint knows its game by this name.
func (g Game) String() string {
	switch {
	case g.Misere:
		return g.nameOfMoves() + ", misere"
	case g.Outcomes:
		return g.nameOfMoves() + ", outcomes"
	}
	return g.nameOfMoves()
}

func (g Game) nameOfMoves() string {
	switch {
	case g.Squares:
		return "subtract-a-square"
	case g.Unequal:
		return "grundys-game"
	case g.isSubtraction():
		var amounts []string
		for _, take := range g.Leaves[1] {
			amounts = append(amounts, strconv.Itoa(take))
		}
		return "subtraction " + strings.Join(amounts, ",")
	}
	return g.code()
}

// code undoes Parse.
func (g Game) code() string {
	digits := make([]int, g.mostTaken()+1)
	for parts, takes := range g.Leaves {
		for _, take := range takes {
			digits[take] |= 1 << parts
		}
	}
	code := fmt.Appendf(nil, "%x.", digits[0])
	for _, digit := range digits[1:] {
		code = append(code, codeDigits[digit])
	}
	return string(code)
}
