package partizan

import (
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// Relation is how one value stands to another.
type Relation string

// The relations.
const (
	Less     Relation = "<"
	Equal    Relation = "="
	Greater  Relation = ">"
	Confused Relation = "||" // neither is at most the other
)

// Compare gives the relation of g to h.
func (s *Store) Compare(g, h *Value) Relation {
	switch {
	case g == h:
		return Equal
	case s.atMost(g, h):
		return Less
	case s.atMost(h, g):
		return Greater
	}
	return Confused
}

// Class says who wins a game.
type Class string

// The outcome classes.
const (
	LeftWins     Class = "L"
	RightWins    Class = "R"
	NextWins     Class = "N" // whoever moves first
	PreviousWins Class = "P" // whoever moves second
)

var classes = map[Relation]Class{Greater: LeftWins, Less: RightWins, Confused: NextWins, Equal: PreviousWins}

// Class gives the outcome class of a value.
func (s *Store) Class(v *Value) Class { return classes[s.Compare(v, s.zero)] }

// WinsFirst reports whether a player wins who moves first.
func (c Class) WinsFirst(side game.Side) bool {
	return c == NextWins || c == LeftWins && side == game.Left || c == RightWins && side == game.Right
}

// AsGood reports whether g is at least as good as h for one player.
func (s *Store) AsGood(side game.Side, g, h *Value) bool {
	if side == game.Left {
		return s.atMost(h, g)
	}
	return s.atMost(g, h)
}

// atMost reports whether g <= h. Either may be the draft.
func (s *Store) atMost(g, h *Value) bool {
	// The stops settle most comparisons: they rise with the value, and a value lies infinitesimally near their span.
	switch {
	case g == h || g.leftStop.less(h.rightStop):
		return true
	case h.leftStop.less(g.leftStop) || h.rightStop.less(g.rightStop):
		return false
	case g.isSimple && h.isSimple:
		// They have the same number. Two ups exceed every nimber, and one up exceeds all but *.
		ups, star := h.ups-g.ups, g.star^h.star
		return ups > 1 || ups == 1 && star != 1
	case g == &s.draft:
		return s.atMostWithDraft(g, h, h, draftIsAtMost)
	case h == &s.draft:
		return s.atMostWithDraft(g, h, g, draftIsAtLeast)
	}
	key := pairKey(g, h)
	if holds, known := s.comparisons.find(key); known {
		return holds
	}
	holds := s.atMostByOptions(g, h)
	s.comparisons.remember(key, holds)
	return holds
}

// atMostByOptions is the definition: g <= h unless Left has a move in g to h or more, or Right one in h to g or less.
func (s *Store) atMostByOptions(g, h *Value) bool {
	s.step()
	left, _ := s.options(g)
	for _, option := range left {
		if s.atMost(h, option) {
			return false
		}
	}
	_, right := s.options(h)
	for _, option := range right {
		if s.atMost(option, g) {
			return false
		}
	}
	return true
}

// verdicts has two bits for each comparison of a value with the draft: whether it is known, and whether it holds.
type verdicts uint8

// Each of these is the bit that says that a comparison is known. The next bit says that it holds.
const (
	draftIsAtMost  verdicts = 1 << 0
	draftIsAtLeast verdicts = 1 << 2
)

// atMostWithDraft is atMost where one of the two is the draft. That is soon gone, so the other keeps the result.
func (s *Store) atMostWithDraft(g, h, other *Value, known verdicts) bool {
	holds := known << 1
	if other.draftSeen != s.drafts {
		other.draftSeen = s.drafts
		other.draftVerdicts = 0
	}
	if other.draftVerdicts&known == 0 {
		if s.atMostByOptions(g, h) {
			other.draftVerdicts |= holds
		}
		other.draftVerdicts |= known
	}
	return other.draftVerdicts&holds != 0
}

// comparisonCache remembers comparisons. Each has one slot, and a newer one takes that over. Most are soon asked for
// again or never, so this forgets little that matters, and takes a fraction of the memory of a map.
type comparisonCache struct {
	slots     []uint64 // a pairKey shifted up by one, and a last bit that says whether it holds
	shift     int      // takes a hash to a slot
	writes    int      // since the slots were made
	mostSlots int
}

func newComparisonCache(memory int64) comparisonCache {
	const firstSlots, bytesPerSlot, shareOfMemory = 1 << 8, 8, 8
	c := comparisonCache{mostSlots: int(min(memory/bytesPerSlot/shareOfMemory, 1<<30))}
	c.resize(firstSlots)
	return c
}

// fibonacciHash is 2^64 over the golden ratio. The top bits of a product with it depend on all the bits of a key.
const fibonacciHash = 0x9e3779b97f4a7c15

func (c *comparisonCache) slot(key uint64) *uint64 { return &c.slots[key*fibonacciHash>>c.shift] }

func (c *comparisonCache) find(key uint64) (holds, known bool) {
	entry := *c.slot(key)
	return entry&1 != 0, entry>>1 == key
}

func (c *comparisonCache) remember(key uint64, holds bool) {
	c.writes++
	if c.writes > len(c.slots) && 2*len(c.slots) <= c.mostSlots {
		c.resize(2 * len(c.slots))
	}
	entry := key << 1
	if holds {
		entry |= 1
	}
	*c.slot(key) = entry
}

// resize takes a power of two.
func (c *comparisonCache) resize(count int) {
	old := c.slots
	c.slots = make([]uint64, count)
	c.shift = bits.LeadingZeros64(uint64(count)) + 1
	c.writes = 0
	for _, entry := range old {
		*c.slot(entry >> 1) = entry
	}
}
