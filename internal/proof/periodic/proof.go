package periodic

import (
	"errors"

	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Proof shows that some values repeat. Its JSON is a stored format, which docs/formats.md describes.
type Proof struct {
	// First is the inputs that the claim is about. They are those of start or, with At, of moves.
	// It has one rule for each residue, in order, which says what the first state is.
	First Kind `json:"first"`
	At    bool `json:"at,omitempty"`
	// Claim says how the values of First repeat.
	Claim Period `json:"claim"`
	// Outcomes says that a value is 0 for a loss and 1 for a win, and not a Grundy value.
	Outcomes bool `json:"outcomes,omitempty"`

	Kinds   []Kind `json:"kinds"`
	Modulus int    `json:"modulus"`
	Regular int    `json:"regular"` // the first heap, of every kind, from which the rules hold
	Period  Period `json:"repeats"` // of all the kinds together

	Small []Valued `json:"small"`
	// Mask only makes the check quicker. It is best if few values have an even count of ones under it.
	Mask uint16 `json:"mask"`
}

// Period says that from heap Preperiod on, the value Length further on is the same.
type Period struct {
	Preperiod int `json:"preperiod"`
	Length    int `json:"period"`
}

// Kind is a kind of heap. Heap n is Position, with n added to the int that Cell says.
type Kind struct {
	Position Position `json:"position"`
	Cell     int      `json:"cell"`
	Rules    []Rule   `json:"rules"`
	// Play ends since each move lowers n * len(Kinds) + Rank.
	Rank   int      `json:"rank,omitempty"`
	Values []uint16 `json:"values,omitempty"` // up to the end of the first period
}

// Rule gives moves from each heap n whose remainder by the modulus is Residue. They share n - Take tokens among some
// heaps in every way, and leave Fixed too. With no Heaps, the one move leaves just Fixed.
type Rule struct {
	Residue  int        `json:"residue,omitempty"`
	Take     int        `json:"take"`
	Heaps    []int      `json:"heaps"`              // the index in Kinds of each
	Residues []int      `json:"residues,omitempty"` // that each of the heaps but the last must have
	Fixed    []Position `json:"fixed,omitempty"`
}

// Valued is a small position, and its value.
type Valued struct {
	Position Position `json:"position"`
	Value    uint16   `json:"value"`
}

// Position is a tuple of arguments. It is stored as a Python literal.
type Position struct{ Args eval.Value }

// MarshalText writes the literal.
func (p Position) MarshalText() ([]byte, error) { return []byte(shape.Text(p.Args)), nil }

// UnmarshalText reads one.
func (p *Position) UnmarshalText(text []byte) error {
	_, expression, err := syntax.ParseExpr("a position", string(text))
	if err != nil {
		return err
	}
	p.Args, _ = eval.Literal(expression)
	if !p.isPlain() {
		return errors.New("a position is not a tuple of ints and words")
	}
	return nil
}

func (p Position) isPlain() bool {
	if p.Args.IsAbsent() || p.Args.Kind() != eval.KindTuple {
		return false
	}
	_, _, isPlain := symbolic.Skeleton(p.Args)
	return isPlain
}

// Family gives the kind's heaps.
func (k Kind) Family() symbolic.Family { return symbolic.Family{Args: k.Position.Args, Cell: k.Cell} }

// The bounds of a well-formed proof, within which no sum or product of its numbers overflows.
const (
	mostKinds   = 64
	mostModulus = 12
	mostHeaps   = 3 // that a rule leaves
	mostFixed   = 8 // positions that a rule leaves
	mostTake    = 1 << 20
	mostRank    = 1 << 28
)

// extremes gives the most tokens that a rule of the kinds takes or adds, and the most heaps that one leaves, or 1.
func (p *Proof) extremes() (taken, added, heaps int) {
	heaps = 1
	for _, kind := range p.Kinds {
		for _, rule := range kind.Rules {
			taken = max(taken, rule.Take)
			added = max(added, -rule.Take)
			heaps = max(heaps, len(rule.Heaps))
		}
	}
	return taken, added, heaps
}

// Splits reports whether a rule leaves more than one heap.
func (p *Proof) Splits() bool {
	_, _, heaps := p.extremes()
	return heaps > 1
}

// reach gives the first heap n from which the package's argument holds: n - p is regular, and n >= s(e + p) + t.
func (p *Proof) reach() int {
	taken, _, heaps := p.extremes()
	return max(p.Regular+p.Period.Length, heaps*(p.Period.Preperiod+p.Period.Length)+taken)
}

// reduce gives the heap, before the end of the first period, that has the same value as heap n.
func (p Period) reduce(n int) int {
	if n < p.Preperiod {
		return n
	}
	return p.Preperiod + (n-p.Preperiod)%p.Length
}

// supposed gives the supposed value of heap n of a kind.
func (p *Proof) supposed(kind, n int) uint16 { return p.Kinds[kind].Values[p.Period.reduce(n)] }
