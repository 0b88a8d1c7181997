package arith

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/automaton"
)

// Cond is a statement about the numbers on some tracks.
type Cond struct {
	kind   kind
	terms  []Term
	parts  []*Cond
	tracks []int // those that are bound

	// The automaton of a member, which only one system may have.
	system *automaton.System
	set    func(*automaton.Engine) *automaton.DFA
}

type kind uint8

const (
	all kind = iota
	some
	opposite
	zero
	atMostZero
	exists
	member
	later
)

// True and False are what any statement that is plainly so comes to.
var (
	True  = &Cond{kind: all}
	False = &Cond{kind: some}
)

// Truth gives True or False.
func Truth(holds bool) *Cond {
	if holds {
		return True
	}
	return False
}

func joined(kind kind, unit, decider *Cond, parts []*Cond) *Cond {
	c := &Cond{kind: kind}
	for _, p := range parts {
		if p == decider {
			return p
		} else if p != unit && !slices.Contains(c.parts, p) {
			c.parts = append(c.parts, p)
		}
	}
	switch len(c.parts) {
	case 0:
		return unit
	case 1:
		return c.parts[0]
	}
	return c
}

// And holds if all do.
func And(parts ...*Cond) *Cond { return joined(all, True, False, parts) }

// Or holds if one does.
func Or(parts ...*Cond) *Cond { return joined(some, False, True, parts) }

// Not holds if c does not.
func Not(c *Cond) *Cond {
	switch {
	case c == True || c == False:
		return Truth(c == False)
	case c.kind == opposite:
		return c.parts[0]
	}
	return &Cond{kind: opposite, parts: []*Cond{c}}
}

// Choose is a where a test holds, and b elsewhere.
func Choose(test, a, b *Cond) *Cond {
	if a == b {
		return a
	}
	return Or(And(test, a), And(Not(test), b))
}

// Equal compares two terms.
func Equal(a, b Term) *Cond {
	d := a.Minus(b)
	if n, is := d.Constant(); is {
		return Truth(n == 0)
	} else if low, high := d.Bounds(); low > 0 || high < 0 {
		return False
	}
	return &Cond{kind: zero, terms: []Term{d}}
}

// AtMost compares two terms.
func AtMost(a, b Term) *Cond {
	d := a.Minus(b)
	if n, is := d.Constant(); is {
		return Truth(n <= 0)
	} else if low, high := d.Bounds(); low > 0 || high <= 0 {
		return Truth(high <= 0)
	}
	return &Cond{kind: atMostZero, terms: []Term{d}}
}

// Less compares two terms.
func Less(a, b Term) *Cond { return AtMost(a.Shift(1), b) }

// Exists holds if c does for some numbers on these tracks. Outside c the tracks keep their meaning.
func Exists(c *Cond, tracks ...int) *Cond {
	if c == True || c == False || len(tracks) == 0 {
		return c
	}
	return &Cond{kind: exists, parts: []*Cond{c}, tracks: tracks}
}

// Earlier holds if c does for a lower number on a track than the one that is there.
func Earlier(c *Cond, track int) *Cond {
	other := Fresh()
	return Exists(And(Less(Variable(other), Variable(track)), Exists(And(Equal(Variable(track), Variable(other)), c), track)), other)
}

// In holds if no term is negative, and an automaton on tracks from 0 accepts them.
func In(set *automaton.DFA, terms ...Term) *Cond {
	if set.IsEmpty() {
		return False
	}
	return &Cond{kind: member, terms: terms, set: func(e *automaton.Engine) *automaton.DFA { return e.Widen(set, automaton.Numbered(len(terms))) }}
}

// Tally is a test of the digits of a term that is not negative, as automaton.Engine.Tally makes it.
func Tally(system automaton.System, t Term, length bool, limit, cycle int, wanted func(int) bool) *Cond {
	return &Cond{kind: member, terms: []Term{t}, system: &system, set: func(e *automaton.Engine) *automaton.DFA { return e.Tally(length, limit, cycle, wanted) }}
}

// Later gives a statement that can be used before settle says what it is.
func Later() (c *Cond, settle func(*Cond)) {
	c = &Cond{kind: later}
	return c, func(is *Cond) { c.parts = []*Cond{is} }
}
