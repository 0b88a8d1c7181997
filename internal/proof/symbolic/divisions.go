package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// No automaton can divide one unknown by another, or multiply two. In a Reading each such result is a new unknown, and
// a Division notes what it stands for. All that the machine gives is then right if each of those unknowns has its true
// value. It is for the checker to say what is known of those values.

// Division says that Dividend == Quotient * Divisor + Remainder and 0 <= Remainder < Divisor, if Divisor is above 0.
//
// For // and %, the quotient and the remainder are made of new unknowns. For a product, the dividend is a new unknown
// and the remainder is 0, and the Division says nothing if a factor is negative.
type Division struct {
	Dividend, Divisor, Quotient, Remainder arith.Term
	IsProduct                              bool
	// Tracks are those of the new unknowns: the product's, or the remainder's and then the quotient's.
	Tracks []int

	// OfMove says that the new unknowns belong to a family of moves, and may differ from one of those to the next.
	// Otherwise they depend on the position alone.
	OfMove bool
	Loops  []int // the tracks of the loops on whose turn it depends
	// Alike are earlier divisions whose divisor may be the same. One that is not OfMove has none that is.
	Alike []*Division
	// IsOfStrides says that Dividend is a loop's track, whose turns are the multiples of Divisor. The checker knows
	// those that lie near the dividend of Alike[0]. No proof rests on this field.
	IsOfStrides bool

	finished bool // it was made for the end of one move, and is of no use to others
}

// divideByUnknown gives a // by or a % by. A negative divisor counts as an error.
func (m *machine) divideByUnknown(op syntax.Operator, a, by arith.Term) arith.Term {
	m.failIf(arith.AtMost(by, arith.Number(0)))
	a, multiples := m.withoutMultiples(a, by)
	d := m.earlierDivision(func(d *Division) bool { return !d.IsProduct && d.Dividend.Same(a) && d.Divisor.Same(by) })
	if d == nil {
		remainder, size := newUnknown(), newUnknown()
		// A track holds no negative number, and the quotient has the sign of the dividend.
		quotient := arith.If(arith.Less(a, arith.Number(0)), size.Times(-1), size)
		d = &Division{Dividend: a, Divisor: by, Quotient: quotient, Remainder: remainder}
		d.Tracks = slices.Concat(remainder.Tracks(), size.Tracks())
		m.addDivision(d, a, by)
	}
	if op == syntax.Mod {
		return d.Remainder
	}
	return d.Quotient.Plus(multiples)
}

// isMultiple says that a number is a multiple of an unknown. It has the checker compare that number with another, so
// that the multiples which lie near the other are known. A divisor below 1 counts as an error.
func (m *machine) isMultiple(n, of, near arith.Term) *arith.Cond {
	division := func(dividend arith.Term) *Division {
		remainder := m.divideByUnknown(syntax.Mod, dividend, of)
		return m.earlierDivision(func(d *Division) bool { return d.Remainder.Same(remainder) })
	}
	other := division(near)
	own := division(n)
	own.Alike, own.IsOfStrides = []*Division{other}, true
	return arith.Equal(own.Remainder, arith.Number(0))
}

// withoutMultiples takes out of a term the products that are known multiples of a divisor.
// So a == rest + multiples * by.
func (m *machine) withoutMultiples(a, by arith.Term) (rest, multiples arith.Term) {
	for _, d := range m.reading.Divisions {
		if !d.IsProduct || !d.Divisor.Same(by) {
			continue
		}
		for _, sign := range []int64{1, -1} {
			less := a.Minus(d.Dividend.Times(sign))
			if len(less.Tracks()) < len(a.Tracks()) {
				a = less
				multiples = multiples.Plus(d.Quotient.Times(sign))
			}
		}
	}
	return a, multiples
}

// multiplyUnknowns gives a * b. A negative factor counts as an error.
func (m *machine) multiplyUnknowns(a, b arith.Term) arith.Term {
	m.failIf(arith.Or(arith.Less(a, arith.Number(0)), arith.Less(b, arith.Number(0))))
	if m.earlierDivision(func(d *Division) bool { return d.Divisor.Same(a) }) != nil {
		a, b = b, a // so that the product can be compared with that division
	}
	d := m.earlierDivision(func(d *Division) bool { return d.IsProduct && d.Quotient.Same(a) && d.Divisor.Same(b) })
	if d == nil {
		product := newUnknown()
		d = &Division{Dividend: product, Divisor: b, Quotient: a, IsProduct: true, Tracks: product.Tracks()}
		m.addDivision(d, a, b)
	}
	return d.Dividend
}

func newUnknown() arith.Term { return arith.Variable(arith.Fresh()) }

// earlierDivision finds one that is still in use and passes a test, or gives nil.
func (m *machine) earlierDivision(test func(*Division) bool) *Division {
	for _, d := range m.reading.Divisions {
		if !d.finished && test(d) {
			return d
		}
	}
	return nil
}

// addDivision notes a new division, which is worked out from two operands.
func (m *machine) addDivision(d *Division, a, b arith.Term) {
	read := slices.Concat(a.Tracks(), b.Tracks())
	isRead := func(track int) bool { return slices.Contains(read, track) }
	for _, earlier := range m.reading.Divisions {
		if slices.ContainsFunc(earlier.Tracks, isRead) {
			read = append(read, earlier.Loops...)
		}
	}
	_, open := condition(m.path.beyond(nil))
	d.Loops = slices.DeleteFunc(open, func(track int) bool { return !isRead(track) })
	d.OfMove = len(d.Loops) > 0 || m.reading.atEndOfMove

	isOtherLoop := func(track int) bool { return !slices.Contains(d.Loops, track) }
	for _, earlier := range m.reading.Divisions {
		mayBeAlike := slices.Equal(earlier.Divisor.Tracks(), d.Divisor.Tracks())
		if mayBeAlike && !earlier.finished && !slices.ContainsFunc(earlier.Loops, isOtherLoop) {
			d.Alike = append(d.Alike, earlier)
		}
	}
	// Each comparison takes tracks, and one with a dividend that has nothing in common seldom tells anything.
	isUnrelated := func(other *Division) bool {
		return !other.IsProduct && len(a.Minus(other.Dividend).Tracks()) >= len(a.Tracks())+len(other.Dividend.Tracks())
	}
	if !d.IsProduct {
		d.Alike = slices.DeleteFunc(d.Alike, isUnrelated)
	}
	m.reading.Divisions = append(m.reading.Divisions, d)
}

// refuseUnknownsOfTurns is called where a statement is made about all the turns of some loops. A new unknown has one
// value, so it cannot stand for a result in each of them. Nor can the track of an item stand for a whole block.
func (m *machine) refuseUnknownsOfTurns(loops []int) {
	if m.reading == nil {
		return
	}
	isLoop := func(track int) bool { return slices.Contains(loops, track) }
	if list := m.reading.List; list != nil && isLoop(list.Item) {
		m.refuseUseOfHeaps()
	}
	for _, d := range m.reading.Divisions {
		if slices.ContainsFunc(d.Loops, isLoop) {
			m.refuse("a question about all the turns of a loop that divides or multiplies by an unknown")
		}
	}
}

// strides is a range whose step is not a constant. All that can be done with it is to go through it.
type strides struct {
	start, stop arith.Term
	size        arith.Term // of a step
	sign        int64
}

// newStrides gives range(start, stop, step). It counts as an error if the step has not the sign that it seems to have.
func (m *machine) newStrides(start, stop, step arith.Term) strides {
	r := strides{start: start, stop: stop, size: step, sign: 1}
	if _, high := step.Bounds(); high <= 0 {
		r.size = step.Times(-1)
		r.sign = -1
	}
	m.failIf(arith.AtMost(r.size, arith.Number(0)))
	return r
}

func (m *machine) eachStride(r strides, visit func(item value)) {
	track := arith.Fresh()
	inTurn := func(value) {
		item := r.start.Plus(m.multiplyUnknowns(arith.Variable(track), r.size).Times(r.sign))
		m.under(arith.Less(item.Times(r.sign), r.stop.Times(r.sign)), func() { visit(item) })
	}
	m.visitBeyond(inTurn, nil, loopStep(track, arith.True))
}
