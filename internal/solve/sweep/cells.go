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

// holding gives the narrowest form, no narrower than this one, that meets some needs with a little to spare.
// Most of its other bits go to the rank, which tends to grow faster.
// It reports false if there is none.
func (f form) holding(n needs) (form, bool) {
	const signBits, spareBits, widest = 1, 1, 64
	rankBits := signBits + bits.Len64(uint64(n.size))
	grundyBits := bits.Len64(uint64(n.grundy))
	for f.Bits < widest && rankBits+grundyBits+spareBits > f.Bits {
		f.Bits *= 2
	}
	if f.HasGrundy {
		f.GrundyBits = grundyBits + (f.Bits-rankBits-grundyBits)/3
	}
	return f, n.size <= f.top()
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

	populated chan struct{} // is closed when populate is done, if that has been called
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

// populate has another goroutine get the pages of the values from the system, ahead of their use.
func (c *cells) populate() {
	narrow, medium, wide := c.narrow, c.medium, c.wide
	done := make(chan struct{})
	c.populated = done
	go func() {
		offheap.Populate(narrow)
		offheap.Populate(medium)
		offheap.Populate(wide)
		close(done)
	}()
}

func (c *cells) free(budget *offheap.Budget) {
	if c.populated != nil {
		<-c.populated
	}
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
func (c *cells) needsBelow(end int64) needs {
	switch c.Bits {
	case 16:
		return needsOf(c.form, c.narrow[:end-c.base])
	case 32:
		return needsOf(c.form, c.medium[:end-c.base])
	}
	return needsOf(c.form, c.wide[:end-c.base])
}

// needsOf leaves out the size of scores. A score that has not fitted is larger than all that have.
func needsOf[Word word](f form, words []Word) (all needs) {
	if f.Scoring {
		return all
	}
	shift, mask := uint(f.GrundyBits)&bitMask, f.grundyMask()
	leastBelow := uint64(f.top() - 1) // one less than the least size of a rank, where that of 0 wraps out of the way
	for _, word := range words {
		rank := int64(word) >> shift
		leastBelow = min(leastBelow, uint64(max(rank, -rank)-1))
		all.grundy = max(all.grundy, int64(word)&mask)
	}
	all.size = f.top() - int64(leastBelow)
	return all
}

// widen changes to a form that meets some needs, and also holds the values of the cells below end.
func (c *cells) widen(budget *offheap.Budget, more needs, end int64) error {
	old := c.needsBelow(end)
	wider := *c
	var fits bool
	wider.form, fits = c.holding(needs{max(more.size, old.size), max(more.grundy, old.grundy)})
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
	var rise int64 // of the rank of a win
	if !c.Scoring {
		rise = wider.top() - c.top()
	}
	mask := c.grundyMask()
	for cell := c.base; cell < end; cell++ {
		if word := c.get(cell); word != 0 {
			rank := word >> c.GrundyBits
			wider.put(cell, (rank+signOf(rank)*rise)<<wider.GrundyBits|word&mask)
		}
	}
	if !isInPlace {
		c.free(budget)
	}
	*c = wider
	return nil
}
