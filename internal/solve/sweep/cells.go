package sweep

import (
	"math/big"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// The value of a cell is a signed number of 16, 32 or 64 bits:
//
//	| rank | Grundy value, in GrundyBits |
//
// A higher rank is better for the player to move. In a scoring game it is the score. In any other, a win has the top
// rank less its remoteness, a loss has the negative of that, and a draw has 0. So in both, what a move is worth
// to its player is the negative of the rank that it leads to.

// form says how values are held. Resume files hold the names of its fields.
type form struct {
	Bits       int
	GrundyBits int
	Scoring    bool
	HasGrundy  bool
}

// mostScoreBits keeps the sum of a score and of some points far within a word.
const mostScoreBits = 60

func firstForm(traits game.Traits) form {
	const narrowest, firstGrundyBits = 16, 4
	f := form{Bits: narrowest, Scoring: traits.Scoring, HasGrundy: hasGrundy(traits)}
	if f.HasGrundy {
		f.GrundyBits = firstGrundyBits
	}
	return f
}

// top gives the highest rank.
func (f form) top() int64 { return 1<<min(f.Bits-1-f.GrundyBits, mostScoreBits) - 1 }

func (f form) grundyMask() int64 { return 1<<f.GrundyBits - 1 }

// needs is what a form must hold.
type needs struct {
	size   int64 // of a score, or one more than a remoteness
	grundy int64
}

func (f form) needsOf(word int64) needs {
	rank := word >> f.GrundyBits
	size := max(rank, -rank)
	if !f.Scoring && rank != 0 {
		size = f.top() - size + 1
	}
	return needs{size, word & f.grundyMask()}
}

// holding gives the narrowest form, no narrower than this one, that meets some needs with a little to spare.
// It shares its other bits evenly between the two parts. It reports false if there is none.
func (f form) holding(n needs) (form, bool) {
	const signBits, spareBits, widest = 1, 1, 64
	rankBits := signBits + bits.Len64(uint64(n.size))
	grundyBits := bits.Len64(uint64(n.grundy))
	for f.Bits < widest && rankBits+grundyBits+spareBits > f.Bits {
		f.Bits *= 2
	}
	if f.HasGrundy {
		f.GrundyBits = grundyBits + (f.Bits-rankBits-grundyBits)/2
	}
	return f, n.size <= f.top()
}

// rewrite gives a value of this form as another holds it.
func (f form) rewrite(word int64, as form) int64 {
	rank := word >> f.GrundyBits
	if !f.Scoring {
		rank += signOf(rank) * (as.top() - f.top())
	}
	return rank<<as.GrundyBits | word&f.grundyMask()
}

func signOf(n int64) int64 { return min(max(n, -1), 1) }

func (f form) unpack(word int64) game.Value {
	rank := word >> f.GrundyBits
	value := game.Value{Outcome: game.Outcome(signOf(rank)), Grundy: game.None, Remoteness: game.None}
	if f.Scoring {
		value.Score = big.NewInt(rank)
	} else if rank != 0 {
		value.Remoteness = f.top() - max(rank, -rank)
	}
	if f.HasGrundy {
		value.Grundy = word & f.grundyMask()
	}
	return value
}

// cells has the values of so many cells from a base on. One that is not solved holds 0.
type cells struct {
	form
	base, count int64
	// Only the array of the form's size is used.
	narrow []int16
	medium []int32
	wide   []int64
}

func (c *cells) allocate(budget *offheap.Budget) (err error) {
	switch c.Bits {
	case 16:
		c.narrow, err = offheap.Make[int16](budget, int(c.count))
	case 32:
		c.medium, err = offheap.Make[int32](budget, int(c.count))
	default:
		c.wide, err = offheap.Make[int64](budget, int(c.count))
	}
	return err
}

func (c *cells) free(budget *offheap.Budget) {
	offheap.Free(budget, c.narrow)
	offheap.Free(budget, c.medium)
	offheap.Free(budget, c.wide)
	c.narrow, c.medium, c.wide = nil, nil, nil
}

func (c *cells) get(cell int64) int64 {
	switch c.Bits {
	case 16:
		return int64(c.narrow[cell-c.base])
	case 32:
		return int64(c.medium[cell-c.base])
	}
	return c.wide[cell-c.base]
}

func (c *cells) put(cell, word int64) {
	switch c.Bits {
	case 16:
		c.narrow[cell-c.base] = int16(word)
	case 32:
		c.medium[cell-c.base] = int32(word)
	default:
		c.wide[cell-c.base] = word
	}
}

// needsBelow gives what the values of the cells below one need.
func (c *cells) needsBelow(end int64) (all needs) {
	for cell := c.base; cell < end; cell++ {
		one := c.needsOf(c.get(cell))
		all = needs{max(all.size, one.size), max(all.grundy, one.grundy)}
	}
	return all
}

// widen changes to a form that meets some needs, and also holds the values of the cells below end.
func (c *cells) widen(budget *offheap.Budget, more needs, end int64) error {
	if !c.Scoring { // a score that has not fitted is larger than all that have
		old := c.needsBelow(end)
		more = needs{max(more.size, old.size), max(more.grundy, old.grundy)}
	}
	wider := *c
	var fits bool
	wider.form, fits = c.holding(more)
	if !fits {
		return ErrUnsuited
	}
	isInPlace := wider.Bits == c.Bits
	if !isInPlace {
		wider = cells{form: wider.form, base: c.base, count: c.count}
		if wider.allocate(budget) != nil {
			return ErrUnsuited
		}
	}
	for cell := c.base; cell < end; cell++ {
		if word := c.get(cell); word != 0 {
			wider.put(cell, c.rewrite(word, wider.form))
		}
	}
	if !isInPlace {
		c.free(budget)
	}
	*c = wider
	return nil
}
