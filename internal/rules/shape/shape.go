package shape

import (
	"math"
	"slices"
	"strings"
)

// Shape is the type of a value in a position. The shape of a whole position describes the arguments of moves: a Tuple,
// or a Seq where they vary in number. Its JSON is a stored format.
type Shape struct {
	Kind  Kind     `json:"kind"`
	Items []*Shape `json:"items,omitempty"`
	Class *Class   `json:"class,omitempty"` // of a Record, an Enum or a Dict
}

// Kind is the form that a value takes in words. Saved tables hold these numbers, and words in this layout.
type Kind uint8

const (
	// Any is a value of any kind that a position may hold, behind a tag.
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

	// Each of the rest has the words of one of those above, which Plain gives.

	// Record is a frozen dataclass or a named tuple: the Tuple of its fields, whose shapes are the Items.
	Record
	// Enum is a member of an enum: the Int that is its index in Class.Parts.
	Enum
	// Dict is a dict, a Counter or a defaultdict: the Seq of its (key, value) pairs, with the keys in the order of
	// Compare. Items[0] is always a Tuple of two. A count of zero is an entry like any other.
	Dict

	// Long is an int of up to 126 bits. It has the words of the Tuple of two Ints n >> 63 and n & (2**63 - 1).
	Long
)

// Escape is the first word of a position that does not fit its game's shape, such as one that holds a huge int.
// The position follows as Any.
const Escape = math.MinInt64

// A value of the kind Any starts with a word that holds a signed number n and a tag:
//
//	bits 63 to 3   bits 2 to 0
//	n              tag
const (
	tagInt    = iota // n is the int itself
	tagNone          // n is 0
	tagStr           // n code points follow
	tagTuple         // n items follow, each as Any
	tagSet           // n members follow, each as Any, in the order of a Set
	tagBig           // n/2 digits of 32 bits follow, the highest first; n is odd if the int is negative
	tagObject        // n stands for the Class of a record, an enum member or a dict; its plain value follows, as Any

	tagBits = 3
	tagMask = 1<<tagBits - 1

	bigDigitBytes = 4
)

var anyShape = &Shape{Kind: Any}

// Plain gives the shape that has the same words as this one, but no Record, Enum, Dict or Long anywhere within it.
// It gives the shape itself, the same pointer, if that has none.
func (s *Shape) Plain() *Shape {
	if s.Kind == Long {
		return &Shape{Kind: Tuple, Items: []*Shape{{Kind: Int}, {Kind: Int}}}
	}
	plain := &Shape{Kind: s.plainKind()}
	for _, item := range s.Items {
		plain.Items = append(plain.Items, item.Plain())
	}
	if s.Class == nil && slices.Equal(plain.Items, s.Items) {
		return s
	}
	return plain
}

// plainKind is the Kind of Plain.
func (s *Shape) plainKind() Kind {
	if s.Class == nil {
		return s.Kind
	}
	return s.Class.plainKind()
}

// outerPlain is Plain for the shape itself, and leaves its items as they are.
func (s *Shape) outerPlain() Shape { return Shape{Kind: s.plainKind(), Items: s.Items} }

// IsOpenEnded reports whether, as the last thing in a position, a value of this shape is written without its length,
// which the position's own length tells. So with the shape tuple[int, str], the position (7, "ab") is 7 97 98.
func (s *Shape) IsOpenEnded() bool {
	hasItems := s.Kind == Seq || s.Kind == Set || s.Kind == Dict
	return s.Kind == Str || hasItems && s.Items[0].Width() > 0
}

// IsWellFormed reports whether a shape from elsewhere has a known kind, and the items that its kind needs.
func (s *Shape) IsWellFormed() bool {
	if s == nil || s.Kind > Long {
		return false
	}
	for _, item := range s.Items {
		if !item.IsWellFormed() {
			return false
		}
	}
	needsClass := s.Kind == Record || s.Kind == Enum || s.Kind == Dict
	if needsClass != (s.Class != nil) || needsClass && s.Class.Kind != s.Kind {
		return false
	}
	switch s.Kind {
	case Seq, Set, Optional:
		return len(s.Items) == 1
	case Record:
		return len(s.Items) == len(s.Class.Parts)
	case Dict:
		return len(s.Items) == 1 && s.Items[0].Kind == Tuple && len(s.Items[0].Items) == 2
	}
	return true
}

// varyingWidth is the Width of a shape whose values do not all take the same number of words.
const varyingWidth = -1

// Width returns the number of words of every value of this shape, or -1 if that varies.
func (s *Shape) Width() int {
	switch s.Kind {
	case None, Nothing:
		return 0
	case Int, Bool, Enum:
		return 1
	case Long:
		return 2
	case Tuple, Record, Optional:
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

// NoneWidth gives the number of words of an Optional that is None, all of which are zeros.
func (s *Shape) NoneWidth() int { return max(s.Width(), 1) }

var simpleNames = map[Kind]string{
	Any: "object", Int: "int", Long: "long int", Bool: "bool", None: "None", Str: "str", Nothing: "Never",
}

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
	case Record:
		for i, field := range s.Class.Parts {
			items[i] = field + ": " + items[i]
		}
		return s.Class.Name + "(" + strings.Join(items, ", ") + ")"
	case Enum:
		return s.Class.Name
	case Dict:
		name := s.Class.Name
		if s.Class.Factory != "" {
			name += "(" + s.Class.Factory + ")"
		}
		return name + strings.TrimPrefix(items[0], "tuple")
	}
	return simpleNames[s.Kind]
}
