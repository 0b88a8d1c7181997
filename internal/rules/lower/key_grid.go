package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// keyGrid finds the keys of a constant dict with no search, where they are small ints, characters, or tuples of those.
// Each such part of a key is a coordinate, and the grid has a cell for each combination of them.
type keyGrid struct {
	sample eval.Value // a key, whose form they all have
	axes   []bounds   // of each coordinate
	cells  []int64    // the index of each cell's key, or noKey; the last coordinate varies fastest
}

const noKey = -1

// newKeyGrid gives nil for keys that do not suit one. They must be sorted, and there must be some.
func newKeyGrid(keys []eval.Value) *keyGrid {
	const mostCellsPerKey, cellsAnyway = 16, 1024
	grid := &keyGrid{sample: keys[0]}
	points := make([][]int64, len(keys))
	for i, key := range keys {
		var fits bool
		points[i], fits = appendCoordinates(nil, key, grid.sample)
		if !fits {
			return nil
		}
		for axis, x := range points[i] {
			if i == 0 {
				grid.axes = append(grid.axes, bounds{x, x})
			}
			grid.axes[axis] = grid.axes[axis].union(bounds{x, x})
		}
	}
	size := int64(1)
	for _, axis := range grid.axes {
		size *= axis.count()
		if size > int64(max(cellsAnyway, mostCellsPerKey*len(keys))) {
			return nil
		}
	}
	grid.cells = slices.Repeat([]int64{noKey}, int(size))
	for i, point := range points {
		cell := int64(0)
		for axis, x := range point {
			cell = cell*grid.axes[axis].count() + x - grid.axes[axis].low
		}
		grid.cells[cell] = int64(i)
	}
	return grid
}

// count gives how many numbers some moderate bounds allow.
func (b bounds) count() int64 { return b.high - b.low + 1 }

// appendCoordinates adds those of a key, and reports whether it has the form of a sample.
func appendCoordinates(point []int64, key, sample eval.Value) ([]int64, bool) {
	const mostCoordinate = 1 << 30
	switch {
	case key.IsInt() && sample.IsInt():
		return append(point, key.Int()), -mostCoordinate < key.Int() && key.Int() < mostCoordinate
	case key.Kind() == eval.KindStr && sample.Kind() == eval.KindStr:
		text := []rune(key.Str())
		if len(text) != 1 {
			return nil, false
		}
		return append(point, int64(text[0])), true
	case key.Type() != eval.TupleType || sample.Type() != eval.TupleType || len(key.Items()) != len(sample.Items()):
		return nil, false
	}
	for i, item := range key.Items() {
		var fits bool
		point, fits = appendCoordinates(point, item, sample.Items()[i])
		if !fits {
			return nil, false
		}
	}
	return point, true
}

// coordinates gives those of a key that is sought. It reports false if that is not sure to have the form of a sample.
func (l *lowering) coordinates(key *value, sample eval.Value) (point []*value, fits bool) {
	key = l.open(key)
	switch {
	case sample.IsInt():
		return []*value{key}, key.kind == intKind
	case sample.Kind() == eval.KindStr:
		return key.items, key.isCharacter()
	case key.flavour != tupleFlavour || !key.isSequence() || !l.length(key).is(int64(len(sample.Items()))):
		return nil, false
	}
	for i, item := range sample.Items() {
		more, fits := l.coordinates(l.rawItem(key, integer(int64(i))), item)
		if !fits {
			return nil, false
		}
		point = append(point, more...)
	}
	return point, true
}

// indexByGrid gives the index of a key, or jumps. It gives nil if the grid cannot be used for the key.
func (l *lowering) indexByGrid(grid *keyGrid, key *value, absent *label) *value {
	point, fits := l.coordinates(key, grid.sample)
	if !fits {
		return nil
	}
	cell := integer(0)
	for i, axis := range grid.axes {
		x := point[i]
		l.jumpIf(relate(ir.Less, x, integer(axis.low)), absent)
		l.jumpIf(relate(ir.Less, integer(axis.high), x), absent)
		offset := l.minus(number(x.word, x.intersection(axis)), integer(axis.low))
		cell = l.plus(l.product(cell, integer(axis.count())), offset)
	}
	if !slices.Contains(grid.cells, noKey) { // the cells are in the order of the keys
		return cell
	}
	indices := tuple()
	for _, index := range grid.cells {
		indices.items = append(indices.items, integer(index))
	}
	index := l.rawItem(indices, cell)
	l.jumpIf(relate(ir.Equal, index, integer(noKey)), absent)
	return number(index.word, index.intersection(anyNatural))
}
