package formula

// The comparisons of two Ints. Callers ask for the first two, and Compare and Not turn those into the others.
var (
	Equal   = relation("==", func(a, b int64) bool { return a == b })
	AtMost  = relation("<=", func(a, b int64) bool { return a <= b })
	unequal = relation("!=", func(a, b int64) bool { return a != b })
	above   = relation(">", func(a, b int64) bool { return a > b })
	below   = relation("<", func(a, b int64) bool { return a < b })
	atLeast = relation(">=", func(a, b int64) bool { return a >= b })
)

func relation(symbol string, holds func(a, b int64) bool) *Op {
	op := Op{Sort: Bool, python: "4 $a5 " + symbol + " $b5"}
	return binary(op, func(a, b int64) (int64, bool) { return truth(holds(a, b)), true })
}

// oppose records that each of two tests is the negation of the other.
func oppose(a, b *Op) { a.opposite, b.opposite = b, a }

func init() {
	oppose(Equal, unequal)
	oppose(AtMost, above)
	oppose(below, atLeast)
	oppose(Holds, lacks)
}

// Compare makes t == n or t <= n, as a person would write it. So a - b <= -1 becomes a < b.
func Compare(relation *Op, t *Term, n int64) *Term {
	cost := t.Cost + numberCost(n)
	// A count is never negative, so both relations to 0 say that there is none.
	if n == 0 && t.Op == Count {
		return Not(t.A)
	}
	if n == 0 && t.countsItems() {
		return Not(Any.Of(t.A)).Costing(cost)
	}

	s := sides{constant: n}
	s.gather(t, true)
	nextIsRound := s.constant == -1 || s.constant%100 == 99
	if relation == AtMost && nextIsRound {
		relation = below
		s.constant++
	}
	return relation.Of(termOrZero(s.left), Plus(termOrZero(s.right), s.constant)).Costing(cost)
}

// countsItems reports whether a term counts the items of a list that pass a test.
func (t *Term) countsItems() bool { return t.Op == Sum && t.A.mapsToBools() }

func (t *Term) mapsToBools() bool { return (t.Op == Map || t.Op == mapRows) && t.B.Sort() == Bool }

// sides are those of a comparison of left with right + constant. A side that has no term yet is nil.
type sides struct {
	left, right *Term
	constant    int64
}

// gather adds a term to one side. What the term subtracts goes to the other side, and its constants go to s.constant.
func (s *sides) gather(t *Term, onLeft bool) {
	switch {
	case t.isConstant():
		s.gatherConstant(t.Op.number, onLeft)
	case t.Op == Add:
		s.gather(t.A, onLeft)
		s.gather(t.B, onLeft)
	case t.Op == Subtract:
		s.gather(t.A, onLeft)
		s.gather(t.B, !onLeft)
	case t.Op == Between:
		s.gather(t.A, onLeft)
		s.gather(t.B, !onLeft)
		s.gatherConstant(1, !onLeft)
	case onLeft:
		s.left = addTo(s.left, t)
	default:
		s.right = addTo(s.right, t)
	}
}

func (s *sides) gatherConstant(n int64, onLeft bool) {
	if onLeft {
		s.constant -= n
	} else {
		s.constant += n
	}
}

// addTo adds a term to a sum, which is nil if it is empty.
func addTo(sum, t *Term) *Term {
	if sum == nil {
		return t
	}
	return Add.Of(sum, t)
}

func termOrZero(sum *Term) *Term {
	if sum == nil {
		return Number(0)
	}
	return sum
}
