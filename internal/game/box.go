package game

// Axis is one side of a Box: the range of one coordinate of the positions. Resume files hold the names of its fields.
type Axis struct {
	Word int // the index in a position of the word that is the coordinate
	// IsTotal makes the coordinate the sum of all the words instead, from which that word then follows.
	// That suits games in which stones go from one heap to another. At most one axis of a box has it.
	IsTotal   bool
	Low, High int64
	Rises     bool // play takes the coordinate towards High, and not towards Low
}

// Of gives the coordinate of a position.
func (a Axis) Of(p Position) int64 {
	if a.IsTotal {
		return Total(p)
	}
	return p[a.Word]
}

// Total adds up the words of a position.
func Total(p Position) (total int64) {
	for _, word := range p {
		total += word
	}
	return total
}

// Size counts the values of the coordinate.
func (a Axis) Size() int64 { return a.High - a.Low + 1 }

// Box numbers all the positions whose coordinates lie within some ranges. It has an axis for each word.
//
// The number of a position is its cell. A cell has a digit for each axis, the first the most significant, and each
// digit is the distance of its coordinate from the end that play goes towards. So where a box suits a game,
// every move leads to a lower cell.
type Box []Axis

// MostCells is the largest volume that a box may have.
const MostCells = 1<<31 - 1

// Volume counts the cells. It gives MostCells + 1 if they are more than MostCells.
func (b Box) Volume() int64 {
	volume := int64(1)
	for _, axis := range b {
		if axis.Size() > MostCells/volume {
			return MostCells + 1
		}
		volume *= axis.Size()
	}
	return volume
}

// Stride gives the difference between two cells that are neighbours along an axis.
func (b Box) Stride(axis int) int64 { return b[axis+1:].Volume() }

// Cell gives the number of a position, and reports whether that is in the box.
func (b Box) Cell(p Position) (cell int64, inside bool) {
	if len(p) != len(b) {
		return 0, false
	}
	for _, axis := range b {
		coordinate := axis.Of(p)
		if coordinate < axis.Low || coordinate > axis.High {
			return 0, false
		}
		digit := coordinate - axis.Low
		if axis.Rises {
			digit = axis.High - coordinate
		}
		cell = cell*axis.Size() + digit
	}
	return cell, true
}

// Position is the inverse of Cell. It reuses the memory of into.
func (b Box) Position(into Position, cell int64) Position {
	p := append(into[:0], make(Position, len(b))...)
	for i := len(b) - 1; i >= 0; i-- {
		axis := b[i]
		digit := cell % axis.Size()
		cell /= axis.Size()
		p[axis.Word] = axis.Low + digit
		if axis.Rises {
			p[axis.Word] = axis.High - digit
		}
	}
	for _, axis := range b {
		if axis.IsTotal {
			others := Total(p) - p[axis.Word]
			p[axis.Word] -= others
		}
	}
	return p
}
