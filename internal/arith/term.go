// Package arith holds statements about unbounded ints, and decides them with automata.
//
// A Term (term.go) is a linear sum of variables, which range over the numbers
// from 0, and of functions of other terms. A Cond (cond.go) joins comparisons and
// quantifiers. compile.go turns a Cond into the automaton of the values that satisfy it.
package arith

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/automaton"
)

// Term is an int. The zero Term is 0. Making one too large fails, as automaton.Try reports.
type Term struct {
	parts    []part // by their atoms' tracks
	constant int64
}

type part struct {
	*atom
	weight int64
}

type function uint8

const (
	variable function = iota
	choice            // a if test, else b
	quotient          // a // by
	bitwise           // the truth table by, of a and b, which are not negative
	lowest            // the lowest set bit of a, which is not negative
	metallic          // a, which is not negative, times the root of x*x = by*x + 1, rounded down
)

type atom struct {
	track     int
	function  function
	test      *Cond
	a, b      Term
	by        int64
	low, high float64
}

// firstFresh is above the tracks that callers number themselves.
const firstFresh = 1 << 10

var tracks atomic.Int64

func (a atom) term() Term {
	if a.track == 0 && a.function != variable {
		a.track = Fresh()
	}
	return Term{parts: []part{{&a, 1}}}
}

// Fresh gives a track that nothing else uses.
func Fresh() int { return firstFresh + int(tracks.Add(1)) }

// Variable is the number on a track.
func Variable(track int) Term { return atom{track: track, high: math.Inf(1)}.term() }

// Largest bounds a constant.
const Largest = 1 << 55

// ErrTooLarge is the error of a constant or a factor that is too large.
var ErrTooLarge = errors.New("a number is too large for a proof")

// Number is a constant.
func Number(n int64) Term {
	if n > Largest || n < -Largest {
		automaton.Fail(ErrTooLarge)
	}
	return Term{constant: n}
}

// Constant gives the value of a term that has no variable.
func (t Term) Constant() (int64, bool) { return t.constant, len(t.parts) == 0 }

// Same reports whether two terms are written alike.
func (t Term) Same(u Term) bool {
	n, is := t.Minus(u).Constant()
	return is && n == 0
}

// Key is the same for terms that are written alike.
func (t Term) Key() string {
	key := fmt.Sprint(t.constant)
	for _, p := range t.parts {
		key += fmt.Sprint(" ", p.track, " ", p.weight)
	}
	return key
}

// Plus adds.
func (t Term) Plus(u Term) Term {
	sum := Number(t.constant + u.constant)
	all := slices.Concat(t.parts, u.parts)
	slices.SortStableFunc(all, func(a, b part) int { return a.track - b.track })
	for _, p := range all {
		if last := len(sum.parts) - 1; last >= 0 && sum.parts[last].track == p.track {
			sum.parts[last].weight += p.weight
		} else {
			sum.parts = append(sum.parts, p)
		}
	}
	sum.parts = slices.DeleteFunc(sum.parts, func(p part) bool { return p.weight == 0 })
	return sum
}

// Minus subtracts.
func (t Term) Minus(u Term) Term { return t.Plus(u.Times(-1)) }

// Shift adds a constant.
func (t Term) Shift(n int64) Term { return t.Plus(Number(n)) }

// Times multiplies by a constant.
func (t Term) Times(n int64) Term {
	scale := func(m int64) int64 {
		product := new(big.Int).Mul(big.NewInt(m), big.NewInt(n))
		if product.BitLen() > 55 {
			automaton.Fail(ErrTooLarge)
		}
		return product.Int64()
	}
	scaled := Term{constant: scale(t.constant)}
	for i := 0; i < len(t.parts) && n != 0; i++ {
		scaled.parts = append(scaled.parts, part{t.parts[i].atom, scale(t.parts[i].weight)})
	}
	return scaled
}

// Bounds gives numbers between which the term lies. They may be infinite.
func (t Term) Bounds() (low, high float64) {
	low, high = float64(t.constant), float64(t.constant)
	for _, p := range t.parts {
		a, b := p.low*float64(p.weight), p.high*float64(p.weight)
		low, high = low+min(a, b), high+max(a, b)
	}
	// Floats count exactly only so far.
	if exact := float64(1 << 50); math.Abs(low) > exact || math.Abs(float64(t.constant)) > exact {
		low = math.Inf(-1)
	}
	if exact := float64(1 << 50); math.Abs(high) > exact || math.Abs(float64(t.constant)) > exact {
		high = math.Inf(1)
	}
	return low, high
}

func (t Term) natural() bool {
	low, _ := t.Bounds()
	return low >= 0
}

// If is one term where a test holds, and another elsewhere.
func If(test *Cond, a, b Term) Term {
	if test == True || a.Same(b) {
		return a
	} else if test == False {
		return b
	}
	aLow, aHigh := a.Bounds()
	bLow, bHigh := b.Bounds()
	return atom{function: choice, test: test, a: a, b: b, low: min(aLow, bLow), high: max(aHigh, bHigh)}.term()
}

// within is a term that is known to lie between two numbers.
func within(t Term, low, high float64) Term {
	if len(t.parts) == 0 {
		return t
	}
	return atom{function: choice, test: True, a: t, low: low, high: high}.term()
}

// Abs is the size of a term.
func Abs(t Term) Term {
	if t.natural() {
		return t
	}
	low, high := t.Bounds()
	return within(If(Less(t, Term{}), t.Times(-1), t), 0, max(high, -low))
}

// DivMod is Python's divmod, by a constant other than 0.
func DivMod(t Term, by int64) (Term, Term) {
	if by < 0 {
		q, r := DivMod(t.Times(-1), -by)
		return q, r.Times(-1)
	} else if n, is := t.Constant(); is {
		r := (n%by + by) % by
		return Number((n - r) / by), Number(r)
	} else if by == 1 {
		return t, Term{}
	}
	if q, is := scaledDown(t, by); is {
		return q, within(t.Minus(q.Times(by)), 0, float64(by-1))
	}
	low, high := t.Bounds()
	q := atom{function: quotient, a: t, by: by, low: math.Floor(low / float64(by)), high: math.Floor(high / float64(by))}.term()
	return q, within(t.Minus(q.Times(by)), 0, float64(by-1))
}

// scaledDown divides exactly, but for one multiple of a root: rounding that down twice is rounding it down once.
func scaledDown(t Term, by int64) (q Term, ok bool) {
	roots := 0
	for _, p := range t.parts {
		if p.weight%by == 0 {
			q = q.Plus(Term{parts: []part{{p.atom, p.weight / by}}})
		} else if inner, exact := scaledDown(p.a, by); p.function == metallic && p.weight == 1 && exact && inner.Times(by).Same(p.a) {
			q, roots = q.Plus(atom{function: metallic, a: inner, by: p.by, high: math.Inf(1)}.term()), roots+1
		} else {
			return q, false
		}
	}
	return q.Shift(t.constant / by), roots <= 1 && t.constant%by == 0
}

// The truth tables for Bitwise: bit 2*a + b is the result for two bits.
const (
	BitAnd = 0b1000
	BitOr  = 0b1110
	BitXor = 0b0110
)

// Bitwise combines two terms bit by bit. It takes a negative one as 0.
func Bitwise(table int64, a, b Term) Term {
	_, aHigh := a.Bounds()
	_, bHigh := b.Bounds()
	high := max(aHigh, 0) + max(bHigh, 0)
	if table == BitAnd {
		high = max(min(aHigh, bHigh), 0)
	}
	return atom{function: bitwise, a: clamped(a), b: clamped(b), by: table, high: high}.term()
}

func clamped(t Term) Term {
	if t.natural() {
		return t
	}
	return If(Less(t, Term{}), Term{}, t)
}

// LowestBit is t & -t.
func LowestBit(t Term) Term { return atom{function: lowest, a: Abs(t), high: math.Inf(1)}.term() }

// Root is isqrt(square * t * t). It reports false unless the root of square is rational, or a
// small rational multiple of that of radix * radix + 4 for a small radix.
func Root(square int64, t Term) (Term, bool) {
	t = Abs(t)
	for radix := int64(0); radix <= 6 && square < 1<<20; radix++ {
		for times := int64(1); times <= 12; times++ {
			for over := int64(1); over <= 12; over++ {
				if square*over*over != (radix*radix+4)*times*times {
					continue
				}
				whole := t.Times(2 * times)
				if radix > 0 { // twice the root of x*x = radix*x + 1 is radix + √(radix*radix + 4)
					whole = atom{function: metallic, a: whole, by: radix, high: math.Inf(1)}.term().Minus(t.Times(radix * times))
				}
				root, _ := DivMod(whole, over)
				return root, true
			}
		}
	}
	return Term{}, false
}
