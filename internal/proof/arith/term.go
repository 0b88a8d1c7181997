package arith

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// Term is an int: a constant plus a weighted sum of atoms. The zero Term is 0. A Term is not changed once it is made.
type Term struct {
	parts    []part // in the order of their atoms' tracks, each atom once, and none with the weight 0
	constant int64
}

// part is an atom times a weight.
type part struct {
	*atom
	weight int64
}

// atom is a variable, or a function of other terms.
type atom struct {
	// track tells atoms apart. For a variable it is the track that holds it. A function gets a fresh one, which no
	// automaton reads, and which is higher than those of the functions in its arguments.
	track    int
	function function

	// The arguments. The comment of each function says which it has.
	test *Cond
	a, b Term
	by   int64
	long *big.Int

	low, high float64 // the atom always lies between these, which may be infinite
}

type function uint8

const (
	variable function = iota
	choice            // a if test holds, and otherwise b
	quotient          // a divided by by, which is positive, and rounded down
	bitwise           // the truth table by, applied to the bits of a and b, which are not negative
	lowest            // the lowest set bit of a, which is not negative
	metallic          // a, which is not negative, times the positive root of x*x = by*x + 1, and rounded down
	literal           // long, which is positive, and too large to be the constant of a term
)

// term gives the term that is just this atom.
func (a *atom) term() Term {
	return Term{parts: []part{{atom: a, weight: 1}}}
}

// apply gives the term of a function, which is an atom of its own.
func apply(a atom) Term {
	a.track = Fresh()
	return a.term()
}

// firstFresh is above the tracks that callers number themselves.
const firstFresh = 1 << 10

var freshTracks atomic.Int64

// Fresh gives a track that nothing else uses. It is higher than all that it has given before.
func Fresh() int { return firstFresh + int(freshTracks.Add(1)) }

// Variable is the number on a track.
func Variable(track int) Term {
	a := &atom{track: track, function: variable, high: math.Inf(1)}
	return a.term()
}

// Largest bounds the size of a constant or a weight. It leaves room to add two of them in an int64, and to write one in
// any system of digits.
const Largest = 1 << largestBits

const largestBits = 55

// ErrTooLarge is the error of a constant or a factor that is too large.
var ErrTooLarge = errors.New("a number is too large for a proof")

// checked gives n, and fails if it is larger than Largest.
func checked(n int64) int64 {
	if n > Largest || n < -Largest {
		automaton.Fail(ErrTooLarge)
	}
	return n
}

// checkedProduct gives m times n, and fails if that is as large as Largest.
func checkedProduct(m, n int64) int64 {
	product := new(big.Int).Mul(big.NewInt(m), big.NewInt(n))
	if product.BitLen() > largestBits {
		automaton.Fail(ErrTooLarge)
	}
	return product.Int64()
}

// Number is a constant.
func Number(n int64) Term { return Term{constant: checked(n)} }

// Constant gives the value of a term that has no atoms, and reports whether it is such a term. Any other gives 0.
func (t Term) Constant() (int64, bool) {
	if len(t.parts) > 0 {
		return 0, false
	}
	return t.constant, true
}

// asVariable gives the track of a term that is just a variable, and reports whether it is such a term.
func (t Term) asVariable() (track int, ok bool) {
	if len(t.parts) != 1 || t.constant != 0 {
		return 0, false
	}
	p := t.parts[0]
	return p.track, p.function == variable && p.weight == 1
}

// Same reports whether two terms are written alike. Terms that are not may still be equal.
func (t Term) Same(u Term) bool {
	difference, isConstant := t.Minus(u).Constant()
	return isConstant && difference == 0
}

// Key is the same for exactly those terms that are written alike.
func (t Term) Key() string {
	key := fmt.Sprint(t.constant)
	for _, p := range t.parts {
		key += fmt.Sprint(" ", p.track, " ", p.weight)
	}
	return key
}

// Plus gives t + u.
func (t Term) Plus(u Term) Term {
	sum := Number(t.constant + u.constant)
	parts := slices.Concat(t.parts, u.parts)
	slices.SortStableFunc(parts, func(a, b part) int { return a.track - b.track })
	for _, p := range parts {
		last := len(sum.parts) - 1
		if last >= 0 && sum.parts[last].track == p.track {
			sum.parts[last].weight = checked(sum.parts[last].weight + p.weight)
		} else {
			sum.parts = append(sum.parts, p)
		}
	}
	sum.parts = slices.DeleteFunc(sum.parts, func(p part) bool { return p.weight == 0 })
	return sum
}

// Minus gives t - u.
func (t Term) Minus(u Term) Term { return t.Plus(u.Times(-1)) }

// Shift gives t + n.
func (t Term) Shift(n int64) Term { return t.Plus(Number(n)) }

// Times gives t * n.
func (t Term) Times(n int64) Term {
	if n == 0 {
		return Term{}
	}
	product := Term{constant: checkedProduct(t.constant, n)}
	for _, p := range t.parts {
		product.parts = append(product.parts, part{atom: p.atom, weight: checkedProduct(p.weight, n)})
	}
	return product
}

// Bounds gives numbers between which the term always lies. They may be infinite, and need not be the closest.
func (t Term) Bounds() (low, high float64) {
	noLow, noHigh := math.Inf(-1), math.Inf(1)
	low = exactSum(0, float64(t.constant), noLow)
	high = exactSum(0, float64(t.constant), noHigh)
	for _, p := range t.parts {
		a, b := p.low*float64(p.weight), p.high*float64(p.weight)
		low = exactSum(low, min(a, b), noLow)
		high = exactSum(high, max(a, b), noHigh)
	}
	return low, high
}

// mostExact is well within the ints that a float64 holds exactly.
const mostExact = 1 << 50

// exactSum adds to a bound. If the addend or the sum is so large that it may have been rounded, it gives up the bound
// and returns unbounded. To test only the total would not do, since large addends may cancel and leave their errors.
func exactSum(bound, addend, unbounded float64) float64 {
	sum := bound + addend
	if math.Abs(addend) > mostExact || math.Abs(sum) > mostExact {
		return unbounded
	}
	return sum
}

// isNatural reports whether the bounds of a term show that it is never negative.
func (t Term) isNatural() bool {
	low, _ := t.Bounds()
	return low >= 0
}
