package board

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

const (
	askStone = "Click a stone to take it, with all after it."
	askHeap  = "Click a heap."
	askSplit = "Click the stone that is to start a new heap."
)

func sumOf(sizes []string) *big.Int {
	total := new(big.Int)
	for _, size := range sizes {
		if n, isNumber := new(big.Int).SetString(size, 10); isNumber {
			total.Add(total, n)
		}
	}
	return total
}

// lost gives how much less some heaps hold than one did.
func lost(was string, is ...string) *big.Int {
	return new(big.Int).Sub(sumOf([]string{was}), sumOf(is))
}

func (h *heaps) changes(left []region) (ways []change) {
	sizes := sizesOf(as[*heaps](left))
	if len(h.sizes) == 1 && !slices.Equal(h.sizes, sizes) {
		return h.changesOfOne(0, sizes, len(left) == len(sizes))
	}
	if h.keepsPlaces(sizes) {
		changed := differing(h.sizes, sizes)
		return h.changesOfSeveral(changed, pick(sizes, changed))
	}
	// One heap may have been dropped, or split where it lies.
	for heap := 0; heap < len(h.sizes) && !h.isSorted; heap++ {
		if replacedAt(h.sizes, sizes, heap, 1) {
			tail := len(h.sizes) - heap - 1
			ways = append(ways, h.changesOfOne(heap, sizes[heap:len(sizes)-tail], false)...)
		}
	}
	if len(ways) > 0 {
		return ways
	}
	return h.changesInAnyOrder(lacking(h.sizes, sizes), pick(sizes, lacking(sizes, h.sizes)))
}

// changesInAnyOrder gives the ways in which some heaps, or any as large, give place to heaps of other sizes.
func (h *heaps) changesInAnyOrder(gone []int, come []string) (ways []change) {
	equals := func(heap int) []int {
		return slices.DeleteFunc(span(0, len(h.sizes)), func(other int) bool { return h.sizes[other] != h.sizes[heap] })
	}
	if len(gone) == 0 {
		return nil
	}
	if len(gone) == 1 {
		for _, heap := range equals(gone[0]) {
			ways = append(ways, h.changesOfOne(heap, come, false)...)
		}
		return ways
	}
	c := change{anyOrder: true}
	for _, heap := range gone {
		var cells []int
		for _, equal := range equals(heap) {
			cells = append(cells, h.countCell(equal))
		}
		c.clicks = append(c.clicks, cells)
		c.asks = append(c.asks, "Click the number of each heap that your move changes.")
		c.touched = append(c.touched, h.whole(heap)...)
	}
	c.words = "take the heaps of " + withAnd(pick(h.sizes, gone))
	if len(come) > 0 {
		c.words = fmt.Sprintf("turn %s into %s", withAnd(pick(h.sizes, gone)), withAnd(come))
	}
	return []change{c}
}

// changesOfSeveral gives the change in which each of some heaps gets another size.
func (h *heaps) changesOfSeveral(changed []int, sizes []string) []change {
	if len(changed) == 0 {
		return nil
	}
	if len(changed) == 1 {
		return h.changesOfOne(changed[0], sizes, false)
	}
	all := change{anyOrder: true}
	var words []string
	for i, heap := range changed {
		c := h.resized(heap, sizes[i])
		words = append(words, c.words)
		all.touched = append(all.touched, c.touched...)
		if lost(h.sizes[heap], sizes[i]).Sign() < 0 {
			all.further = append(all.further, c.clicks...)
			continue
		}
		all.clicks = append(all.clicks, c.clicks...)
		all.asks = append(all.asks, c.asks...)
	}
	if len(all.clicks) == 0 {
		all.clicks, all.further = all.further, nil
	}
	for i := 1; i < len(all.asks); i++ {
		all.asks[i] = "Click in another heap, to take from that too."
	}
	all.words = withAnd(words)
	return []change{all}
}

// resized gives the change of a heap to another size.
func (h *heaps) resized(heap int, size string) change {
	taken := lost(h.sizes[heap], size)
	c := change{clicks: [][]int{h.whole(heap)}, asks: []string{askHeap}, touched: []int{h.countCell(heap)}}
	if taken.Sign() < 0 {
		c.words = fmt.Sprintf("add %v to %s", taken.Neg(taken), h.inSentence(heap))
		return c
	}
	c.words = fmt.Sprintf("take %v from %s", taken, h.inSentence(heap))
	if isDrawn(h.sizes[heap]) && isDrawn(size) && taken.Sign() > 0 {
		c.touched = h.whole(heap)[1+stonesIn(size):]
		c.clicks, c.asks = each(c.touched[0]), []string{askStone}
	}
	return c
}

func (h *heaps) inSentence(heap int) string {
	if h.first < 0 && len(h.names) == 0 {
		return "the " + h.name(heap)
	}
	return h.name(heap)
}

// changesOfOne gives the ways in which a heap becomes some others. isSum says that those have no order of their own.
func (h *heaps) changesOfOne(heap int, parts []string, isSum bool) []change {
	if len(parts) == 0 {
		parts = []string{"0"}
	}
	c := h.resized(heap, parts[0])
	taken := lost(h.sizes[heap], parts...)
	if len(parts) > 1 {
		c = h.split(heap, parts, taken)
	}
	if h.first >= 0 && (len(h.sizes) > 1 || len(h.names) == 0) {
		c.where = h.name(heap)
	}
	if isSum && len(parts) == 2 && taken.Sign() == 0 {
		mirrored := h.split(heap, []string{parts[1], parts[0]}, taken)
		mirrored.mirror = asItIs
		return []change{c, mirrored}
	}
	isInRow := h.item != "" && isDrawn(h.sizes[heap]) && taken.Sign() > 0 && isDrawn(parts[0]) && len(c.touched) > 0
	if !isInRow {
		return []change{c}
	}
	// Stones that lie in a row are picked by the two ends of their run.
	words, where := c.words, c.where
	c = patchOf(c.touched, func(int) string { return "" })
	c.words, c.where, c.isPatch = words, where, false
	c.asks = []string{"Click the first " + h.item + " to take.", "Click the last " + h.item + " to take."}
	if !isSum {
		return []change{c}
	}
	mirrored := c
	mirrored.mirror = func(cell int) int { return h.countCell(heap) + h.countCell(heap+1) - cell }
	if len(parts) > 1 {
		reversed := slices.Clone(parts)
		slices.Reverse(reversed)
		mirrored.words = h.split(heap, reversed, taken).words
	}
	return []change{c, mirrored}
}

// split gives the change of a heap into several. What is taken lies after the first of those.
func (h *heaps) split(heap int, parts []string, taken *big.Int) change {
	into := strings.Join(parts, " + ")
	c := change{clicks: [][]int{h.whole(heap)}, asks: []string{askHeap}, touched: []int{h.countCell(heap)}}
	c.words = fmt.Sprintf("split %s into %s", h.inSentence(heap), into)
	if taken.Sign() > 0 {
		c.words = fmt.Sprintf("take %v from %s, leaving %s", taken, h.inSentence(heap), into)
	}
	stones, kept := h.whole(heap)[1:], stonesIn(parts[0])
	fits := isDrawn(h.sizes[heap]) && taken.Sign() >= 0 && !slices.ContainsFunc(parts, func(size string) bool {
		return !isDrawn(size)
	})
	if !fits || kept >= len(stones) {
		return c
	}
	c.clicks, c.asks, c.touched = each(stones[kept]), []string{askSplit}, stones[kept:]
	if taken.Sign() > 0 {
		c.asks, c.touched = []string{"Click the first stone to take."}, c.touched[:taken.Int64()]
	}
	return c
}
