package builtin

import (
	"fmt"
	"iter"
	"math"
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// golden gives floor(k * phi), exactly: (k + sqrt(5 k^2)) / 2.
func (s setting) golden(k *big.Int) *big.Int {
	square := s.arithmetic().Mul(k, k)
	root := s.arithmetic().Sqrt(square.Mul(square, big.NewInt(5)))
	return root.Rsh(root.Add(root, k), 1)
}

// partner gives the heap that loses beside a given one.
func (s setting) partner(x *big.Int) *big.Int {
	below := sub(s.golden(x), x) // floor(x / phi)
	if k := add(below, one); s.golden(k).Cmp(x) == 0 {
		return add(x, k)
	}
	return below
}

// wythoff makes the theory of a board whose corner is (origin, origin).
func wythoff(origin int64) func(setting) *Theory {
	heaps := func(p Position) (x, y *big.Int) {
		return sub(p[0].BigInt(), big.NewInt(origin)), sub(p[1].BigInt(), big.NewInt(origin))
	}
	return func(s setting) *Theory {
		return &Theory{
			Name: "Wythoff's theorem",
			Statement: "Counted from the corner, the lost positions are (floor(k phi), floor(k phi) + k) and their mirror images, " +
				"where phi is the golden ratio.",
			Complete: true,
			Work: overNaturals(2, func(sizes []float64) float64 {
				if min(sizes[0], sizes[1]) < float64(origin) {
					return Outside
				}
				positions, total := box(sizes)
				return positions * (total*2/3 + positionWork)
			}),
			Value: always(func(p Position) game.Value {
				x, y := heaps(p)
				return winsIf(s.partner(x).Cmp(y) != 0)
			}),
			Best: func(p Position, _ *big.Int) iter.Seq[Choice] {
				return func(yield func(Choice) bool) {
					x, y := heaps(p)
					apart := sub(x, y)
					both := sub(map[bool]*big.Int{true: x, false: y}[apart.Sign() < 0], s.golden(apart.Abs(apart)))
					for _, take := range [][2]*big.Int{{sub(x, s.partner(y)), zero}, {zero, sub(y, s.partner(x))}, {both, both}} {
						if add(take[0], take[1]).Sign() > 0 && !yield(choice(take[0], take[1])) {
							return
						}
					}
				}
			},
			Any: func(p Position) Choice {
				x, y := heaps(p)
				return when(x.Sign()+y.Sign() > 0, choice(x.Sign(), 1-x.Sign()))
			},
			Reason: func(p Position) string {
				x, y := heaps(p)
				k := new(big.Int).Abs(sub(x, y))
				low := add(s.golden(k), big.NewInt(origin))
				return fmt.Sprintf("Here the two differ by k = %v, and the lost pair with that difference is (%v, %v).", k, low, add(low, k))
			},
		}
	}
}

// leastTerm gives the smallest of the Fibonacci numbers, no two of them neighbours, that add up to a positive n.
func (s setting) leastTerm(n *big.Int) *big.Int {
	term, next := big.NewInt(1), big.NewInt(2)
	for !less(n, next) {
		s.check()
		term, next = next, add(term, next)
	}
	for ; n.Cmp(term) != 0; term, next = sub(next, term), term {
		s.check()
		if less(term, n) {
			n = sub(n, term)
		}
	}
	return term
}

func fibonacci(s setting) *Theory {
	wins := func(p Position) bool { return eval.Sign(p[0]) > 0 && !less(p[1].BigInt(), s.leastTerm(p[0].BigInt())) }
	return &Theory{
		Name: "Whinihan's theorem",
		Statement: "Write the heap as a sum of Fibonacci numbers, no two of them neighbours. " +
			"The player to move wins exactly when they may take the smallest, and wins by taking it.",
		Work:  overNaturals(2, func(sizes []float64) float64 { return sizes[0] * sizes[0] * (sizes[0]/6 + positionWork) }),
		Value: always(func(p Position) game.Value { return winsIf(wins(p)) }),
		Any:   func(p Position) Choice { return when(eval.Sign(p[0])*eval.Sign(p[1]) > 0, choice(1)) },
		Best: only(func(p Position, _ *big.Int) Choice {
			if !wins(p) {
				return nil
			}
			return choice(s.leastTerm(p[0].BigInt()))
		}),
		Reason: func(p Position) string {
			if eval.Sign(p[0]) == 0 {
				return ""
			}
			return fmt.Sprintf("Here the smallest is %v, and the player may take up to %v.", s.leastTerm(p[0].BigInt()), p[1].BigInt())
		},
	}
}

func euclid(s setting) *Theory {
	sorted := func(p Position) (small, large *big.Int) {
		if less(p[0].BigInt(), p[1].BigInt()) {
			return p[0].BigInt(), p[1].BigInt()
		}
		return p[1].BigInt(), p[0].BigInt()
	}
	wins := func(small, large *big.Int) bool {
		return small.Sign() > 0 && (small.Cmp(large) == 0 || less(s.golden(small), large))
	}
	return &Theory{
		Name:      "the theorem of Cole and Davie",
		Statement: "The player to move wins exactly when the numbers are equal, or the larger is more than the golden ratio times the smaller.",
		Complete:  true,
		Work: func(p Position) float64 {
			return overNaturals(2, func([]float64) (work float64) {
				if hasHugeNumber(p) {
					return math.Inf(1)
				}
				for small, large := sorted(p); small.Sign() > 0 && work <= QuickWork; small, large = s.mod(large, small), small {
					times, _ := new(big.Int).Div(large, small).Float64()
					work += times * (times + positionWork) * float64(1+small.BitLen()/60*100)
				}
				return work
			})(p)
		},
		Value: always(func(p Position) game.Value { return winsIf(wins(sorted(p))) }),
		Any: func(p Position) Choice {
			small, _ := sorted(p)
			return when(small.Sign() > 0, choice(small))
		},
		Best: only(func(p Position, _ *big.Int) Choice {
			small, large := sorted(p)
			if !wins(small, large) {
				return nil
			}
			rest := s.mod(large, small)
			if wins(rest, small) { // then leave the opponent the one move, which goes there
				rest.Add(rest, small)
			}
			return choice(sub(large, rest))
		}),
	}
}

func multiplication(s setting) *Theory {
	strict := s.parameter("strict")
	if strict != eval.True && strict != eval.False {
		return nil
	}
	return &Theory{
		Name: "the rule of 18",
		Statement: "A product from which a 9 reaches the target wins. One from which even a 2 gives such a product loses. " +
			"These zones alternate, each pair 18 times as far from the target.",
		Work: overNaturals(2, func(sizes []float64) float64 {
			if sizes[0] == 0 {
				return Outside
			}
			if sizes[1] > 1e18 {
				return math.Inf(1)
			}
			return math.Pow(math.Log(sizes[1]/sizes[0]+1)+3, 4) // the products have no prime above 7
		}),
		Value: always(func(p Position) game.Value {
			// short is 1 less than the factor that is still needed.
			short, wins := sub(add(p[1].BigInt(), strict.BigInt()), one), false
			// Only a positive quotient matters, so it may be rounded toward zero.
			short, _ = s.arithmetic().QuoRem(short, p[0].BigInt())
			for ; short.Sign() > 0; wins = !wins {
				s.check()
				short.Div(short, big.NewInt(map[bool]int64{false: 9, true: 2}[wins]))
			}
			return winsIf(wins)
		}),
	}
}

// isPrime is exact below 2^64, and beyond that has no known exception.
func (s setting) isPrime(n *big.Int) (prime bool) {
	const quickBits = 1 << 10
	if n.BitLen() <= quickBits {
		return n.ProbablyPrime(0)
	}
	s.arithmetic().Await(func() { prime = n.ProbablyPrime(0) })
	return prime
}

// divisorOf finds one other than 1 and n, by Pollard's rho, or gives nil. Below
// 2^64 it misses none; beyond, it gives up after a fraction of a second.
func (s setting) divisorOf(n *big.Int) *big.Int {
	if n.BitLen() < 3 || s.isPrime(n) {
		return nil
	}
	for _, small := range []int64{2, 3, 5, 7} {
		if s.mod(n, big.NewInt(small)).Sign() == 0 {
			return big.NewInt(small)
		}
	}
	budget := 1 << 23 / n.BitLen()
	for c := big.NewInt(1); n.IsUint64() || budget > 0; c.Add(c, one) {
		slow, fast, common, scratch := big.NewInt(2), big.NewInt(2), big.NewInt(1), new(big.Int)
		step := func(x *big.Int) { x.Mod(scratch.Add(scratch.Mul(x, x), c), n) }
		for ; common.Cmp(one) == 0 && (n.IsUint64() || budget > 0); budget-- {
			s.check()
			step(slow)
			step(fast)
			step(fast)
			common.GCD(nil, nil, scratch.Sub(slow, fast), n)
		}
		if less(one, common) && less(common, n) {
			return common
		}
	}
	return nil
}

func divisors(s setting) *Theory {
	// winning gives what to subtract, or nil in a lost position.
	winning := func(n *big.Int) *big.Int {
		twos := n.TrailingZeroBits()
		if odd := new(big.Int).Rsh(n, twos); twos > 0 && less(one, odd) {
			return odd
		}
		if twos > 0 && twos%2 == 0 {
			return new(big.Int).Rsh(n, 1)
		}
		return nil
	}
	return &Theory{
		Name: "the parity rule",
		Statement: "An odd number loses, and so does 2 to an odd power. Any other wins: by subtracting an odd divisor, " +
			"or, from 2 to an even power, half.",
		Work:  overNaturals(1, func(sizes []float64) float64 { return sizes[0] * math.Sqrt(sizes[0]) / 2 }),
		Value: always(func(p Position) game.Value { return winsIf(winning(p[0].BigInt()) != nil) }),
		Best: only(func(p Position, _ *big.Int) Choice {
			if d := winning(p[0].BigInt()); d != nil {
				return choice(d)
			}
			return nil
		}),
		Any: func(p Position) Choice {
			if d := s.divisorOf(p[0].BigInt()); d != nil {
				return choice(d)
			}
			return when(!p[0].BigInt().IsUint64() && !s.isPrime(p[0].BigInt()), Choice{})
		},
	}
}
