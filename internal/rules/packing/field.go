package packing

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// WordBits is the most bits in a word of a key, so that none is negative.
const WordBits = 63

// Form is how a Field packs its values.
//
// Each form makes a list of pieces, which are unsigned numbers of at most WordBits. The pieces are then put side by
// side in the field's words, as its Places say.
type Form uint8

const (
	// Fixed has one value, and so no pieces.
	Fixed Form = iota
	// Number has one piece: the code that Numbers gives the int or letter.
	Number
	// Tuple has the words of each item's field.
	Tuple
	// Optional has 1 and the words of the item's field or, for None, as many zeros.
	Optional
	// Run is a sequence whose items share a field of at most one word. The first piece is the code of the length.
	// Each other piece holds the next PerPiece items, the first in the lowest bits, and zeros past the last.
	Run
	// Sorted is a sequence of numbers in order, as one piece. The item at index i sets the bit at i plus its code.
	// Where the items fall, the codes are counted from the top.
	Sorted
	// Members is a set, with a bit for each member of its Universe. Each piece holds the next WordBits of them.
	Members
)

// Field is the plan of one part of a position: the values that it allows, and how it packs them.
// The fields of a Plan must not be changed.
type Field struct {
	Shape *shape.Shape // of the values; it is nil for a letter of a string
	Form  Form

	Only    []int64  // the words of the one value that has been seen, while there is no other
	Numbers Numbers  // for an int, a bool or a letter
	Length  Numbers  // for a string, a set or a tuple
	Items   []*Field // one for each item of a tuple of fixed length, or else one for all
	Falls   bool     // no item of a sequence is greater than the one before it
	rises   bool     // no item is less than the one before it
	variety variety

	Words    []int    // the number of bits in each of the field's words
	Places   []Place  // of each piece
	universe Universe // of Members
	perPiece int      // of a Run
}

// variety is how many different values a field allows.
type variety uint8

const (
	noValue variety = iota
	oneValue
	manyValues
)

// Place is where a piece lies in the words of its field. A piece of no bits lies nowhere.
type Place struct{ Word, Shift, Bits int }

// Mask has as many low bits set as the piece has.
func (p Place) Mask() int64 { return lowBits(p.Bits) }

func lowBits(count int) int64 { return int64(uint64(1)<<count - 1) }

// newField makes a field for a shape, which allows no value yet. It gives nil if the shape cannot be packed.
func newField(s *shape.Shape) *Field {
	f := &Field{Shape: s, rises: true, Falls: true}
	switch s.Kind {
	case shape.Int, shape.Bool, shape.None, shape.Nothing:
	case shape.Str:
		f.Items = []*Field{{Numbers: Numbers{listsLetters: true}}}
	case shape.Tuple, shape.Seq, shape.Set, shape.Optional:
		for _, item := range s.Items {
			f.Items = append(f.Items, newField(item))
		}
		if slices.Contains(f.Items, nil) {
			return nil
		}
	default:
		return nil
	}
	return f
}

// kind gives that of the field's shape, and takes a letter as an int.
func (f *Field) kind() shape.Kind {
	if f.Shape == nil {
		return shape.Int
	}
	return f.Shape.Kind
}

func (f *Field) isNumber() bool { return f.kind() == shape.Int || f.kind() == shape.Bool }

// hasLengthWord reports whether the words of a value start with its length.
func (f *Field) hasLengthWord() bool {
	return f.kind() == shape.Str || f.kind() == shape.Seq || f.kind() == shape.Set
}

// Item gives the one field of the items of a sequence, a set or an Optional.
func (f *Field) Item() *Field { return f.Items[0] }

// Bits gives the size of all the field's words together.
func (f *Field) Bits() (total int) {
	for _, bits := range f.Words {
		total += bits
	}
	return total
}

// PerPiece gives how many items of a Run share a piece.
func (f *Field) PerPiece() int { return f.perPiece }

// PacksLike reports whether two fields allow the same values, and give each the same bits.
func (f *Field) PacksLike(other *Field) bool {
	switch {
	case f == other:
		return true
	case f.Form != other.Form || f.kind() != other.kind() || (f.Shape == nil) != (other.Shape == nil):
		return false
	case f.Form == Fixed:
		return slices.Equal(f.Only, other.Only) && (f.Shape == nil || f.Shape.String() == other.Shape.String())
	case f.Form == Members:
		return f.Shape.String() == other.Shape.String() && f.universe.Equal(other.universe)
	}
	return f.Numbers.equal(other.Numbers) &&
		f.Length.equal(other.Length) &&
		f.Falls == other.Falls &&
		slices.EqualFunc(f.Items, other.Items, (*Field).PacksLike)
}

// clone copies a field and those within it. The other slices are shared, since they are replaced and never changed.
func (f *Field) clone() *Field {
	c := *f
	c.Items = make([]*Field, len(f.Items))
	for i, item := range f.Items {
		c.Items[i] = item.clone()
	}
	return &c
}
