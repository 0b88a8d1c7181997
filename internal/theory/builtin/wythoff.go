package builtin

import (
	"fmt"
	"iter"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
)

// wythoff is the game in which a move takes from one of two heaps, or the same from both.
// A position is the two heaps, each plus origin. A choice is what to take from each.
//
// The lost pairs are (floor(k phi), floor(k phi) + k) for k from 0. Each positive number is in just one of them
// (Beatty's theorem), and each difference k too. So each row, column and diagonal has just one lost position.
type wythoff struct {
	loadedGame
	origin int
}

// wythoffTheory is for a board whose corner is (origin, origin).
func wythoffTheory(origin int) func(loadedGame) *Theory {
	return func(loaded loadedGame) *Theory {
		g := wythoff{loaded, origin}
		return &Theory{
			Name: "Wythoff's theorem",
			Statement: "Counted from the corner, the lost positions are (floor(k phi), floor(k phi) + k) " +
				"and their mirror images, where phi is the golden ratio.",
			Work:     overNaturals(2, g.work),
			Value:    infallible(g.value),
			Best:     g.winningMoves,
			Complete: true,
			Any:      g.anyMove,
			Reason:   g.reason,
		}
	}
}

// timesPhi gives floor(k phi) exactly, as (k + sqrt(5 k^2)) / 2. To round the root down first does not change that.
func (s *stopper) timesPhi(k *big.Int) *big.Int {
	square := s.arithmetic().Mul(k, k)
	square.Mul(square, big.NewInt(5))
	twice := s.arithmetic().Sqrt(square)
	twice.Add(twice, k)
	return twice.Rsh(twice, 1)
}

func (g wythoff) heaps(p Position) (x, y *big.Int) {
	origin := bigOf(g.origin)
	return sub(p[0].BigInt(), origin), sub(p[1].BigInt(), origin)
}

func (g wythoff) work(sizes []float64) float64 {
	if min(sizes[0], sizes[1]) < float64(g.origin) {
		return Outside
	}
	usualMoves := sum(sizes) * 2 / 3
	return positionsWithin(sizes) * (usualMoves + positionWork)
}

// partner gives the heap that loses beside x.
func (g wythoff) partner(x *big.Int) *big.Int {
	overPhi := sub(g.timesPhi(x), x) // floor(x / phi), since 1 / phi is phi - 1
	// Only this k can have floor(k phi) = x. If it does, x is the smaller of its pair, and otherwise the larger.
	if k := add(overPhi, one); equal(g.timesPhi(k), x) {
		return add(x, k)
	}
	return overPhi
}

func (g wythoff) value(p Position) game.Value {
	x, y := g.heaps(p)
	return winsIf(!equal(g.partner(x), y))
}

// winningMoves goes to the lost position of the row, of the column and of the diagonal, where that lies ahead.
func (g wythoff) winningMoves(p Position, _ *big.Int) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		x, y := g.heaps(p)
		if take := sub(x, g.partner(y)); take.Sign() > 0 && !yield(choice(take, 0)) {
			return
		}
		if take := sub(y, g.partner(x)); take.Sign() > 0 && !yield(choice(0, take)) {
			return
		}
		small, large := ordered(x, y)
		if take := sub(small, g.timesPhi(sub(large, small))); take.Sign() > 0 {
			yield(choice(take, take))
		}
	}
}

func (g wythoff) anyMove(p Position) Choice {
	x, y := g.heaps(p)
	if x.Sign() > 0 {
		return choice(1, 0)
	}
	return ifLegal(y.Sign() > 0, choice(0, 1))
}

func (g wythoff) reason(p Position) string {
	small, large := ordered(g.heaps(p))
	k := sub(large, small)
	low := add(g.timesPhi(k), bigOf(g.origin))
	return fmt.Sprintf("Here the two differ by k = %v, and the lost pair with that difference is (%v, %v).",
		k, low, add(low, k))
}
