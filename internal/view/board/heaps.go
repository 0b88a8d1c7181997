package board

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// heaps is a region of heaps, one below another. The cells of each are its count, and then its stones.
type heaps struct {
	sizes []string // in digits
	names []string // nil for heaps that go by the noun and a number
	noun  string
	first int // how many heaps of a sum come before these; -1 if this is the only heap
	// item is the noun for the stones of heaps that lie in rows, and is otherwise "".
	item     string
	isSorted bool // the rules put the heaps in order after each move

	taken, added map[int]int // by the last move, for each heap
}

// mostStones is the size of the largest heap that is drawn. A larger one has only its count.
const mostStones = 100

// itemShapes has the items that do not look like stones.
var itemShapes = map[string]Shape{"pin": Pin, "square": Square}

// stonesIn gives how many are drawn for a size.
func stonesIn(size string) int {
	n, err := strconv.Atoi(size)
	if err != nil || n < 0 || n > mostStones {
		return 0
	}
	return n
}

func isDrawn(size string) bool { return size == "0" || stonesIn(size) > 0 }

func (h *heaps) name(heap int) string {
	noun := cmp.Or(h.noun, "heap")
	switch {
	case heap < len(h.names):
		return h.names[heap]
	case h.first < 0:
		return noun
	}
	return noun + " " + strconv.Itoa(h.first+heap+1)
}

// countCell gives the index of a heap's first cell.
func (h *heaps) countCell(heap int) (cell int) {
	for _, size := range h.sizes[:heap] {
		cell += 1 + stonesIn(size)
	}
	return cell
}

func (h *heaps) size() int { return h.countCell(len(h.sizes)) }

// whole gives all the cells of a heap.
func (h *heaps) whole(heap int) []int { return span(h.countCell(heap), h.countCell(heap+1)) }

func (h *heaps) follow(left []region) region { return only(left) }

func (h *heaps) lay(s *style) *Board {
	const (
		stoneSize = 0.84
		groupSize = 5 // stones, after which there is a gap, so that they can be counted at a glance
		groupGap  = 0.25
		heapGap   = 0.25
	)
	b := &Board{}
	margin, countWidth := 0.0, widthFor("00")
	if len(h.names) == 0 { // the heaps of a sum are laid out one by one, and must line up
		margin = labelWidth(cmp.Or(h.noun, "heap") + " 0")
	}
	for heap, size := range h.sizes {
		margin = max(margin, labelWidth(h.name(heap)))
		countWidth = max(countWidth, widthFor(size))
	}
	margin += heapGap
	// Where room is short, the stones lie below their heap's name and count, so that they are large enough to tap.
	stonesX, stonesBelow := margin+countWidth+heapGap, 0
	if s.isCramped {
		stonesX, stonesBelow = 0, 1
	}
	item := cmp.Or(h.item, "stone")
	shape := cmp.Or(itemShapes[item], Stone)
	var ghosts []Cell
	for heap, size := range h.sizes {
		name, y := h.name(heap), b.Height+0.5
		b.Labels = append(b.Labels, Label{Y: y, Text: name, Starts: true})
		count := Cell{Shape: Count, X: margin + countWidth/2, Y: y, Width: countWidth, Height: stoneSize, Name: name}
		s.put(&count, size)
		count.Last = h.taken[heap] > 0 || h.added[heap] > 0
		b.Cells = append(b.Cells, count)
		b.Width = max(b.Width, margin+countWidth)

		stones, shown := stonesIn(size), 0
		if isDrawn(size) {
			shown = min(stones+h.taken[heap], mostStones)
		}
		for i := range shown {
			place := i % s.Across
			stone := Cell{Shape: shape, Y: y + float64(stonesBelow+i/s.Across), Width: stoneSize, Height: stoneSize}
			stone.X = stonesX + float64(place) + float64(place/groupSize)*groupGap + 0.5
			stone.Name = fmt.Sprintf("%s, %s %d", name, item, i+1)
			stone.Last = i >= stones-h.added[heap]
			stone.Gone = i >= stones
			b.Width = max(b.Width, stone.X+0.5)
			if stone.Gone {
				ghosts = append(ghosts, stone)
				continue
			}
			if h.item != "" && len(h.sizes) == 1 {
				stone.key = fmt.Sprint(item, " ", i+1)
			}
			b.Cells = append(b.Cells, stone)
		}
		lines := max(1, stonesBelow+(shown+s.Across-1)/s.Across)
		b.Height += float64(lines) + heapGap
	}
	b.Height = max(0, b.Height-heapGap)
	b.Cells = append(b.Cells, ghosts...)
	return b
}

func sizesOf(left []*heaps) (sizes []string) {
	for _, h := range left {
		sizes = append(sizes, h.sizes...)
	}
	return sizes
}

func (h *heaps) trace(left []region, _ int) {
	after := as[*heaps](left)
	sizes := sizesOf(after)
	for _, other := range after {
		other.taken, other.added = map[int]int{}, map[int]int{}
	}
	// mark notes a difference at one of all the heaps that are left.
	mark := func(heap int, was, is []string) {
		difference := sumOf(is).Sub(sumOf(is), sumOf(was))
		amount := int(min(max(difference.Int64(), -mostStones), mostStones))
		if !difference.IsInt64() {
			amount = difference.Sign()
		}
		for _, other := range after {
			if 0 <= heap && heap < len(other.sizes) {
				other.taken[heap], other.added[heap] = max(-amount, 0), max(amount, 0)
			}
			heap -= len(other.sizes)
		}
	}
	if h.keepsPlaces(sizes) {
		for _, heap := range differing(h.sizes, sizes) {
			mark(heap, h.sizes[heap:heap+1], sizes[heap:heap+1])
		}
		return
	}
	gone, come := lacking(h.sizes, sizes), lacking(sizes, h.sizes)
	isFilled := func(heap int) bool { return sizes[heap] != "0" }
	if len(come) > 0 {
		mark(come[max(0, slices.IndexFunc(come, isFilled))], pick(h.sizes, gone), pick(sizes, come))
	}
}

// keepsPlaces reports whether each of some sizes is what has become of the heap in its place.
func (h *heaps) keepsPlaces(sizes []string) bool { return len(sizes) == len(h.sizes) && !h.isSorted }
