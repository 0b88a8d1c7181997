package numbers

import (
	"math/big"
	"math/bits"
	"time"
)

// Big is arithmetic that can be stopped. One operation of math/big on millions of digits takes minutes, and
// nothing ends it. So Big cuts such work into pieces of some milliseconds, and calls Check before each.
// No operation changes its operands.
type Big struct {
	// Check ends the work by panicking.
	Check func()
}

// pieceWords is the size of the largest operands that go to math/big whole.
const pieceWords = 1 << 13

// split gives the words of |x| from an index up, and those below it. Both share the memory of x.
func split(x *big.Int, at int) (high, low *big.Int) {
	words := x.Bits()
	at = min(at, len(words))
	return new(big.Int).SetBits(words[at:]), new(big.Int).SetBits(words[:at:at])
}

// join shifts high up by some words and adds low, in the memory of high.
func join(high, low *big.Int, words int) *big.Int {
	high.Lsh(high, uint(words)*bits.UintSize)
	return high.Add(high, low)
}

// magnitude gives |x|, which shares the memory of x.
func magnitude(x *big.Int) *big.Int { return new(big.Int).SetBits(x.Bits()) }

// isQuick reports whether long multiplication of numbers of these sizes takes no longer than a piece should.
func isQuick(wordsX, wordsY int) bool {
	const quickSteps = 1 << 23
	bothAreShort := max(wordsX, wordsY) <= pieceWords
	takesFewSteps := int64(wordsX)*int64(wordsY) <= quickSteps
	isLinear := min(wordsX, wordsY) <= 2 // to cut it up would cost as much as to do it
	return bothAreShort || takesFewSteps || isLinear
}

// Mul gives x * y.
func (b Big) Mul(x, y *big.Int) *big.Int {
	if len(x.Bits()) < len(y.Bits()) {
		x, y = y, x
	}
	b.Check()
	if isQuick(len(x.Bits()), len(y.Bits())) {
		return new(big.Int).Mul(x, y)
	}
	product := b.mulByHalves(x, y)
	if x.Sign() != y.Sign() {
		product.Neg(product)
	}
	return product
}

// mulByHalves gives |x * y| by Karatsuba's method, as math/big would. x is no shorter than y.
// Of the four products of halves, the two in the middle are needed only as a sum, and one product gives that:
//
//	xHigh*yLow + xLow*yHigh = (xHigh + xLow)(yHigh + yLow) - xHigh*yHigh - xLow*yLow
func (b Big) mulByHalves(x, y *big.Int) *big.Int {
	half := len(x.Bits()) / 2
	xHigh, xLow := split(x, half)
	if len(y.Bits()) <= half {
		return join(b.Mul(xHigh, magnitude(y)), b.Mul(xLow, magnitude(y)), half)
	}
	// A square is quicker than a product, and math/big knows one by its pointers.
	xSum := new(big.Int).Add(xHigh, xLow)
	yHigh, yLow := xHigh, xLow
	ySum := xSum
	if x != y {
		yHigh, yLow = split(y, half)
		ySum = new(big.Int).Add(yHigh, yLow)
	}
	middle := b.Mul(xSum, ySum)
	high := b.Mul(xHigh, yHigh)
	low := b.Mul(xLow, yLow)
	middle.Sub(middle, high)
	middle.Sub(middle, low)
	return join(join(high, middle, half), low, half)
}

// Pow gives x to a power that is not negative, by squaring once for each bit of the power.
func (b Big) Pow(x *big.Int, power int) *big.Int {
	result := big.NewInt(1)
	for bit := bits.Len(uint(power)) - 1; bit >= 0; bit-- {
		result = b.Mul(result, result)
		if power>>bit&1 == 1 {
			result = b.Mul(result, x)
		}
	}
	return result
}

// QuoRem divides, and rounds toward zero. y must not be 0.
func (b Big) QuoRem(x, y *big.Int) (quotient, rest *big.Int) {
	b.Check()
	quotientWords := len(x.Bits()) - len(y.Bits())
	if quotientWords <= 0 || isQuick(quotientWords, len(y.Bits())) {
		return new(big.Int).QuoRem(x, y, new(big.Int))
	}
	quotient, rest = b.divideInSteps(magnitude(x), magnitude(y))
	if x.Sign() != y.Sign() {
		quotient.Neg(quotient)
	}
	if x.Sign() < 0 {
		rest.Neg(rest)
	}
	return quotient, rest
}

// divideInSteps divides positive numbers, by way of smaller divisions.
func (b Big) divideInSteps(x, y *big.Int) (quotient, rest *big.Int) {
	const guardWords = 2
	quotientWords := len(x.Bits()) - len(y.Bits())
	ignored := len(y.Bits()) - quotientWords - guardWords
	if ignored <= 0 {
		// This is long division, with two very large digits.
		half := quotientWords / 2
		xHigh, xLow := split(x, half)
		high, carried := b.QuoRem(xHigh, y)
		low, rest := b.QuoRem(join(carried, xLow, half), y)
		return join(high, low, half), rest
	}
	// A short quotient hardly depends on the low words. Without them it is right, or too large by 1.
	xHigh, _ := split(x, ignored)
	yHigh, _ := split(y, ignored)
	quotient, _ = b.QuoRem(xHigh, yHigh)
	rest = new(big.Int).Sub(x, b.Mul(quotient, y))
	for rest.Sign() < 0 {
		quotient.Sub(quotient, big.NewInt(1))
		rest.Add(rest, y)
	}
	return quotient, rest
}

// Sqrt gives the square root, rounded down, of a number that is not negative.
func (b Big) Sqrt(x *big.Int) *big.Int {
	const quickBits = 1 << 12
	if x.BitLen() <= quickBits {
		return new(big.Int).Sqrt(x)
	}
	// The root of the upper half, shifted up, is a guess with half of the digits right. One step of Newton's method,
	// to (x/guess + guess) / 2, doubles those. That step never falls short, so the result is only ever lowered.
	shift := uint(x.BitLen()/4 - 1)
	guess := b.Sqrt(new(big.Int).Rsh(x, 2*shift))
	root, _ := b.QuoRem(new(big.Int).Rsh(x, shift), guess)
	root.Add(root, guess.Lsh(guess, shift))
	root.Rsh(root, 1)
	for b.Mul(root, root).Cmp(x) > 0 {
		root.Sub(root, big.NewInt(1))
	}
	return root
}

// Await runs work that cannot be cut into pieces, and calls Check while it waits.
// If Check panics, the work is left to run to its end unseen.
func (b Big) Await(work func()) {
	const checkEvery = 20 * time.Millisecond
	b.Check()
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	tick := time.NewTicker(checkEvery)
	defer tick.Stop()
	for {
		select {
		case <-done:
			return
		case <-tick.C:
			b.Check()
		}
	}
}
