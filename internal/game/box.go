package game

// Axis is one side of a Box: the range of one word of the positions.
type Axis struct {
	Word      int // its index in a position
	Low, High int64
	Rises     bool // play takes the word towards High, and not towards Low
}

// Size counts the values of the word.
func (a Axis) Size() int64 { return a.High - a.Low + 1 }

// Box numbers all the positions whose words lie within some ranges. It has an axis for each word.
//
// The number of a position is its cell. A cell has a digit for each axis, the first the most significant, and each
// digit is the distance of its word from the end that play goes towards. So where a box suits a game, every move
// leads to a lower cell.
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
		word := p[axis.Word]
		if word < axis.Low || word > axis.High {
			return 0, false
		}
		digit := word - axis.Low
		if axis.Rises {
			digit = axis.High - word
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
	return p
}
