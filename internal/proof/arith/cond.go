package arith

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// Cond is a statement about the numbers on some tracks. One may be a part of many others, and is compiled only once.
type Cond struct {
	kind kind

	// The comment of each kind says which of these it has.
	parts  []*Cond
	terms  []Term
	tracks []int
	set    func(*automaton.Engine) *automaton.DFA // on tracks from 0, one for each term
	system *automaton.System                      // the only one in which set can be made, or nil if any will do
}

type kind uint8

const (
	all        kind = iota // all the parts hold
	some                   // at least one of the parts holds
	opposite               // the one part does not hold
	zero                   // the one term is 0
	atMostZero             // the one term is at most 0
	exists                 // the one part holds for some numbers on the tracks
	member                 // no term is negative, and the set accepts them
	later                  // the one part holds; it is given after the statement is made
)

// True and False are what any statement that is plainly so comes to. A statement that is neither of these may still be
// always true, or always false: only a Compiler can tell.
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

// And holds where all the parts do.
func And(parts ...*Cond) *Cond { return connect(all, True, False, parts) }

// Or holds where at least one of the parts does.
func Or(parts ...*Cond) *Cond { return connect(some, False, True, parts) }

// connect makes an "and" or an "or". A part that is neutral changes nothing, and one that is decisive is the answer.
func connect(connective kind, neutral, decisive *Cond, parts []*Cond) *Cond {
	var kept []*Cond
	for _, p := range parts {
		if p == decisive {
			return decisive
		}
		if p != neutral && !slices.Contains(kept, p) {
			kept = append(kept, p)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return &Cond{kind: connective, parts: kept}
}

// Not holds where c does not.
func Not(c *Cond) *Cond {
	switch {
	case c == True:
		return False
	case c == False:
		return True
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

// Equal says that a == b.
func Equal(a, b Term) *Cond {
	difference := a.Minus(b)
	if n, isConstant := difference.Constant(); isConstant {
		return Truth(n == 0)
	}
	if low, high := difference.Bounds(); low > 0 || high < 0 {
		return False
	}
	return &Cond{kind: zero, terms: []Term{difference}}
}

// AtMost says that a <= b.
func AtMost(a, b Term) *Cond {
	difference := a.Minus(b)
	if n, isConstant := difference.Constant(); isConstant {
		return Truth(n <= 0)
	}
	low, high := difference.Bounds()
	switch {
	case high <= 0:
		return True
	case low > 0:
		return False
	}
	return &Cond{kind: atMostZero, terms: []Term{difference}}
}

// Less says that a < b.
func Less(a, b Term) *Cond { return AtMost(a.Shift(1), b) }

// Exists holds if c does for some numbers on these tracks. Outside c the tracks keep their meaning.
func Exists(c *Cond, tracks ...int) *Cond {
	if c == True || c == False || len(tracks) == 0 {
		return c
	}
	return &Cond{kind: exists, parts: []*Cond{c}, tracks: tracks}
}

// Earlier holds if c does for a lower number on a track than the one that is there. With x on the track, it is
//
//	there is y with y < x and (there is x with x == y and c).
//
// The inner x hides the outer one, and so c is read at y without being rewritten.
func Earlier(c *Cond, track int) *Cond {
	other := Fresh()
	x, y := Variable(track), Variable(other)
	holdsAtY := Exists(And(Equal(x, y), c), track)
	return Exists(And(Less(y, x), holdsAtY), other)
}

// In holds if no term is negative, and an automaton on tracks from 0 accepts them.
func In(set *automaton.DFA, terms ...Term) *Cond {
	if set.IsEmpty() {
		return False
	}
	widened := func(e *automaton.Engine) *automaton.DFA { return e.Widen(set, automaton.Numbered(len(terms))) }
	return &Cond{kind: member, terms: terms, set: widened}
}

// Tally holds if a term is not negative, and its digits in a system pass the test that automaton.Engine.Tally makes.
func Tally(system automaton.System, t Term, length bool, limit, cycle int, wanted func(int) bool) *Cond {
	set := func(e *automaton.Engine) *automaton.DFA { return e.Tally(length, limit, cycle, wanted) }
	return &Cond{kind: member, terms: []Term{t}, set: set, system: &system}
}

// Later gives a statement that can be made a part of others before settle says what it is.
// That must be done before any of them is compiled.
func Later() (c *Cond, settle func(*Cond)) {
	c = &Cond{kind: later}
	return c, func(meaning *Cond) { c.parts = []*Cond{meaning} }
}
