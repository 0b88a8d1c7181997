package shape

import (
	"math"
	"strings"
)

// Shape is the type of a value in a position. The shape of a whole position describes the arguments of moves: a Tuple,
// or a Seq where they vary in number. Its JSON is a stored format.
type Shape struct {
	Kind  Kind     `json:"kind"`
	Items []*Shape `json:"items,omitempty"`
}

// Kind is the form that a value takes in words. Saved tables hold these numbers, and words in this layout.
type Kind uint8

const (
	// Any is a value of any kind that a position may hold, behind a tag. Compiled rules neither read nor write it.
	Any Kind = iota
	// Int is one word, which is never Escape. A bool is taken as 0 or 1.
	Int
	// Bool is one word, 0 or 1.
	Bool
	// None takes no words.
	None
	// Str is its length, then its code points.
	Str
	// Tuple is its Items, one after another.
	Tuple
	// Seq is a tuple of any length: the length, then each item as Items[0].
	Seq
	// Set is a frozenset: its size, then each member as Items[0], in rising order of their words, compared as signed
	// numbers from the first on.
	Set
	// Optional is 1 and then Items[0], or, for None, 0 and then as many zeros as Items[0] has words if that number is
	// fixed.
	Optional
	// Nothing has no values. It is the shape of the items of what has only been seen empty.
	Nothing
)

// Escape is the first word of a position that does not fit its game's shape, such as one that holds a huge int.
// The position follows as Any.
const Escape = math.MinInt64

// A value of the kind Any starts with a word that holds a signed number n and a tag:
//
//	bits 63 to 3   bits 2 to 0
//	n              tag
const (
	tagInt   = iota // n is the int itself
	tagNone         // n is 0
	tagStr          // n code points follow
	tagTuple        // n items follow, each as Any
	tagSet          // n members follow, each as Any, in the order of a Set
	tagBig          // n/2 digits of 32 bits follow, the highest first; n is odd if the int is negative

	tagBits = 3
	tagMask = 1<<tagBits - 1

	bigDigitBytes = 4
)

var anyShape = &Shape{Kind: Any}

// IsOpenEnded reports whether, as the last thing in a position, a value of this shape is written without its length,
// which the position's own length tells. So with the shape tuple[int, str], the position (7, "ab") is 7 97 98.
func (s *Shape) IsOpenEnded() bool {
	hasItems := s.Kind == Seq || s.Kind == Set
	return s.Kind == Str || hasItems && s.Items[0].Width() > 0
}

// IsWellFormed reports whether a shape from elsewhere has a known kind, and the items that its kind needs.
func (s *Shape) IsWellFormed() bool {
	if s == nil || s.Kind > Nothing {
		return false
	}
	for _, item := range s.Items {
		if !item.IsWellFormed() {
			return false
		}
	}
	needsOneItem := s.Kind == Seq || s.Kind == Set || s.Kind == Optional
	return !needsOneItem || len(s.Items) == 1
}

// varyingWidth is the Width of a shape whose values do not all take the same number of words.
const varyingWidth = -1

// Width returns the number of words of every value of this shape, or -1 if that varies.
func (s *Shape) Width() int {
	switch s.Kind {
	case None, Nothing:
		return 0
	case Int, Bool:
		return 1
	case Tuple, Optional:
		total := 0
		if s.Kind == Optional {
			total = 1 // the word that says whether there is a value
		}
		for _, item := range s.Items {
			width := item.Width()
			if width == varyingWidth {
				return varyingWidth
			}
			total += width
		}
		return total
	}
	return varyingWidth
}

// padding gives how many zeros follow the first, where an Optional is None.
func (s *Shape) padding() int { return max(s.Items[0].Width(), 0) }

var simpleNames = map[Kind]string{Any: "object", Int: "int", Bool: "bool", None: "None", Str: "str", Nothing: "Never"}

// String writes the shape as a Python annotation.
func (s *Shape) String() string {
	items := make([]string, len(s.Items))
	for i, item := range s.Items {
		items[i] = item.String()
	}
	switch s.Kind {
	case Tuple:
		return "tuple[" + strings.Join(items, ", ") + "]"
	case Seq:
		return "tuple[" + items[0] + ", ...]"
	case Set:
		return "frozenset[" + items[0] + "]"
	case Optional:
		return items[0] + " | None"
	}
	return simpleNames[s.Kind]
}
