package builtin

import (
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// In Cram a position is the rows, the columns, and a number with a bit for each free square.
// Each row has a spare bit after it, which is never set. On 2 by 3 the bits are:
//
//	0 1 2 (3)
//	4 5 6 (7)
//
// So neighbours are 1 or columns + 1 apart, and a half turn takes square i to square last - i, its image.

// longestCramSide is the most rows or columns, as the rules have it.
const longestCramSide = 26

func cramTheory(loadedGame) *Theory {
	return &Theory{
		Name: "the mirror strategy",
		Statement: "If the free squares look the same after a half turn, and no domino fits across the centre, " +
			"the second player answers each domino with its image, and wins.",
		Work:  cramWork,
		Value: infallible(cramValue),
		Join:  JoinRegions,
	}
}

func cramWork(p Position) float64 {
	const growthPerSquare = 1.75
	sizes, ok := sizesOf(p, 3)
	if !ok || min(sizes[0], sizes[1]) < 1 || max(sizes[0], sizes[1]) > longestCramSide {
		return Outside
	}
	rows, columns := int(p[0].Int()), int(p[1].Int())
	free := p[2].BigInt()
	if free.BitLen() >= rows*(columns+1) {
		return Outside
	}
	squares := 0
	for bit := range free.BitLen() {
		if free.Bit(bit) == 0 {
			continue
		}
		if isSpare := bit%(columns+1) == columns; isSpare {
			return Outside
		}
		squares++
	}
	return power(growthPerSquare, squares) * 2 * positionWork
}

// cramValue gives the outcome where the mirror strategy applies, or will after one domino. Otherwise it gives Unknown.
func cramValue(p Position) game.Value {
	rows, columns := int(p[0].Int()), int(p[1].Int())
	free := p[2].BigInt()
	last := (rows-1)*(columns+1) + columns - 1
	areNeighbours := func(low, high int) bool { return high-low == 1 || high-low == columns+1 }

	var unmatched []int // the free squares whose images are not free
	fitsAcrossCentre := false
	for square := range last + 1 {
		if free.Bit(square) == 0 {
			continue
		}
		switch image := last - square; {
		case image == square:
			return Unknown // a domino on the centre square overlaps its image
		case free.Bit(image) == 0:
			unmatched = append(unmatched, square)
		case areNeighbours(square, image):
			fitsAcrossCentre = true
		}
	}
	if len(unmatched) == 0 {
		// The domino across the centre is its own image. Whoever lays it can then mirror the other player.
		return winsIf(fitsAcrossCentre)
	}
	oneDominoMatches := len(unmatched) == 2 && areNeighbours(unmatched[0], unmatched[1])
	if oneDominoMatches && !fitsAcrossCentre {
		return winsIf(true)
	}
	return Unknown
}

// JoinRegions puts parts of one board together, if no square of one is or touches a square of another.
// The rules split a board into its regions, but the mirror strategy needs to see them all.
func JoinRegions(parts []Position) Position {
	all := new(big.Int)
	for _, p := range parts {
		if !isRegionBeside(p, parts[0]) {
			return nil
		}
		columns, free := uint(p[1].Int()), p[2].BigInt()
		if overlap := new(big.Int).And(withNeighbours(free, columns), all); overlap.Sign() != 0 {
			return nil
		}
		all.Or(all, free)
	}
	return Position{parts[0][0], parts[0][1], eval.BigInt(all)}
}

// isRegionBeside reports whether p is on the same board as another part. Work has not seen either yet.
func isRegionBeside(p, other Position) bool {
	if len(p) != 3 || p[0] != other[0] || p[1] != other[1] {
		return false
	}
	columns := p[1]
	return columns.Kind() == eval.KindInt && 1 <= columns.Int() && columns.Int() <= longestCramSide && p[2].IsInteger()
}

// withNeighbours gives some squares and all that touch them.
func withNeighbours(squares *big.Int, columns uint) *big.Int {
	grown := new(big.Int).Set(squares)
	for _, step := range []uint{1, columns + 1} {
		grown.Or(grown, new(big.Int).Lsh(squares, step))
		grown.Or(grown, new(big.Int).Rsh(squares, step))
	}
	return grown
}
