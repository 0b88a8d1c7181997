package builtin

import (
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

func chomp(setting) *Theory {
	// bite gives the winning one, or nil in a lost position, for the shapes that are settled.
	bite := func(p Position) (c Choice, settled bool) {
		rows := slices.DeleteFunc(numbersOf(p), func(row *big.Int) bool { return row.Sign() == 0 })
		height := big.NewInt(int64(len(rows)))
		switch {
		case len(rows) == 0 || !slices.IsSortedFunc(numbersOf(p), func(a, b *big.Int) int { return b.Cmp(a) }):
			return nil, false
		case len(rows) == 1 || rows[1].Cmp(one) == 0: // two arms, which are Nim heaps
			if less(height, rows[0]) {
				return choice(1, add(height, one)), true
			}
			return when(less(rows[0], height), choice(add(rows[0], one), 1)), true
		case rows[0].Cmp(height) == 0:
			return choice(2, 2), true
		case len(rows) == 2 && rows[0].Cmp(rows[1]) == 0:
			return choice(2, rows[1]), true
		}
		return when(less(add(rows[1], one), rows[0]), choice(1, add(rows[1], big.NewInt(2)))), len(rows) == 2
	}
	return &Theory{
		Name: "the rules for two rows and for two arms",
		Statement: "Two rows lose exactly when the top is one longer. A bar of two thin arms loses exactly when they are equal, " +
			"so any bar that is as tall as it is wide, and has more than those arms, wins.",
		Work: func(p Position) float64 {
			return overNaturals(0, func(sizes []float64) float64 {
				if _, settled := bite(p); !settled {
					return Outside
				}
				positions, total := box(sizes)
				for i, size := range sizes {
					positions /= min(float64(i+1), size+1)
				}
				return positions * total * float64(len(sizes))
			})(p)
		},
		Value: always(func(p Position) game.Value {
			c, _ := bite(p)
			return winsIf(c != nil)
		}),
		Best: only(func(p Position, _ *big.Int) Choice {
			c, _ := bite(p)
			return c
		}),
		Any: func(p Position) Choice { return when(less(one, p[0].BigInt()), choice(1, p[0].BigInt())) },
	}
}

func cram(setting) *Theory {
	// settled gives the outcome where the board is mirrored, or is one domino from that.
	settled := func(p Position) game.Value {
		rows, columns, free := int(p[0].Int()), int(p[1].Int()), p[2].BigInt()
		last := (rows-1)*(columns+1) + columns - 1
		var odd, middle []int // the free squares whose images are not, and the dominoes that are their own images
		for square := range last + 1 {
			if free.Bit(square) == 1 && free.Bit(last-square) == 0 {
				odd = append(odd, square)
			} else if step := last - 2*square; free.Bit(square) == 1 && (step == 0 || step == 1 || step == columns+1) {
				middle = append(middle, step)
			}
		}
		switch {
		case slices.Contains(middle, 0): // a domino on the centre square overlaps its image
			return Unknown
		case odd == nil:
			return winsIf(middle != nil)
		case middle == nil && len(odd) == 2 && (odd[1]-odd[0] == 1 || odd[1]-odd[0] == columns+1):
			return winsIf(true)
		}
		return Unknown
	}
	return &Theory{
		Name: "the mirror strategy",
		Statement: "If the free squares look the same after a half turn, and no domino fits across the centre, the second player " +
			"answers each domino with its image, and wins.",
		Value: always(settled),
		Join:  joinRegions,
		Work: func(p Position) float64 {
			return overNaturals(3, func(sizes []float64) float64 {
				if min(sizes[0], sizes[1]) < 1 || max(sizes[0], sizes[1]) > 26 || p[2].BigInt().BitLen() >= int(sizes[0]*(sizes[1]+1)) {
					return Outside
				}
				squares := 0
				for bit := range p[2].BigInt().BitLen() {
					squares += int(p[2].BigInt().Bit(bit))
					if bit%int(p[1].Int()+1) == int(p[1].Int()) && p[2].BigInt().Bit(bit) == 1 {
						return Outside
					}
				}
				return exponential(1.75, squares) * 2 * positionWork
			})(p)
		},
	}
}

// joinRegions puts parts of one board together, if no square of one is or touches a square of another.
func joinRegions(parts []Position) Position {
	all := new(big.Int)
	for _, p := range parts {
		if len(p) != 3 || p[0] != parts[0][0] || p[1] != parts[0][1] || p[1].Kind() != eval.KindInt || p[1].Int() < 1 || p[1].Int() > 26 || !p[2].IsInteger() {
			return nil
		}
		free := p[2].BigInt()
		for _, step := range []uint{0, 1, uint(p[1].Int()) + 1} {
			near := new(big.Int).Lsh(free, step)
			if near.And(near.Or(near, new(big.Int).Rsh(free, step)), all).Sign() != 0 {
				return nil
			}
		}
		all.Or(all, free)
	}
	return Position{parts[0][0], parts[0][1], eval.BigInt(all)}
}
