package builtin

import (
	"math"
	"math/big"
)

// divisors is the game in which a move subtracts from a number a divisor other than 1 and itself.
// A position is the number, and a choice is the divisor.
//
// Every move from an odd number gives an even one that has an odd divisor, and to subtract that gives an odd number
// again. So odd numbers lose, and those even ones win. From a power of 2, the only move that does not hand over such a
// win is to halve it. The number 2 has no move, so the odd powers lose.
type divisors struct{ loadedGame }

func divisorsTheory(loaded loadedGame) *Theory {
	t := &Theory{
		Name: "the parity rule",
		Statement: "An odd number loses, and so does 2 to an odd power. " +
			"Any other wins: by subtracting an odd divisor, or, from 2 to an even power, half.",
		Work: overNaturals(1, func(sizes []float64) float64 { return sizes[0] * math.Sqrt(sizes[0]) / 2 }),
		Any:  divisors{loaded}.anyMove,
	}
	return t.decidedBy(winningDivisor)
}

func winningDivisor(p Position) Choice {
	n := p[0].BigInt()
	twos := n.TrailingZeroBits()
	if twos == 0 {
		return nil
	}
	if odd := new(big.Int).Rsh(n, twos); less(one, odd) {
		return choice(odd)
	}
	return ifLegal(twos%2 == 0, choice(new(big.Int).Rsh(n, 1)))
}

// anyMove has to factor the number, which may be too hard.
func (g divisors) anyMove(p Position) Choice {
	n := p[0].BigInt()
	if divisor := g.findDivisor(n); divisor != nil {
		return choice(divisor)
	}
	if n.IsUint64() || g.isPrime(n) {
		return nil
	}
	return Choice{} // there is a move, but it was not found
}

// isPrime is exact below 2^64, and beyond that has no known exception.
func (g divisors) isPrime(n *big.Int) (prime bool) {
	const quickBits = 1 << 10
	if n.BitLen() <= quickBits {
		return n.ProbablyPrime(0)
	}
	g.arithmetic().Await(func() { prime = n.ProbablyPrime(0) })
	return prime
}

// findDivisor gives one other than 1 and n, or nil.
// Below 2^64 it misses none. Beyond, it gives up after a fraction of a second.
func (g divisors) findDivisor(n *big.Int) *big.Int {
	const leastComposite = 4
	if less(n, big.NewInt(leastComposite)) || g.isPrime(n) {
		return nil
	}
	for _, small := range []int64{2, 3, 5, 7} {
		if g.mod(n, big.NewInt(small)).Sign() == 0 {
			return big.NewInt(small)
		}
	}
	return g.pollardRho(n)
}

// pollardRho looks for a divisor of a composite number. It follows x -> x^2 + c modulo n at two speeds. Modulo a prime
// factor the two soon meet, and then their difference shares that factor with n. If they meet modulo all of n at once,
// it tries the next c.
func (g divisors) pollardRho(n *big.Int) *big.Int {
	const budgetBits = 1 << 23 // the steps, times the length of n
	stepsLeft := budgetBits / n.BitLen()
	mayGoOn := func() bool { return n.IsUint64() || stepsLeft > 0 }

	scratch := new(big.Int)
	step := func(x, c *big.Int) {
		scratch.Mul(x, x)
		scratch.Add(scratch, c)
		x.Mod(scratch, n)
	}
	for c := big.NewInt(1); mayGoOn(); c.Add(c, one) {
		slow, fast := big.NewInt(2), big.NewInt(2)
		common := big.NewInt(1)
		for equal(common, one) && mayGoOn() {
			g.check()
			step(slow, c)
			step(fast, c)
			step(fast, c)
			common.GCD(nil, nil, scratch.Sub(slow, fast), n)
			stepsLeft--
		}
		if less(one, common) && less(common, n) {
			return common
		}
	}
	return nil
}
