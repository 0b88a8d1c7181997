package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// row is a region of cards or squares, side by side. It may grow and shrink.
type row struct {
	items  []string
	names  []string // nil for cards that go by the noun and a number
	noun   string
	offset int // is added to the number of each card
	// isIdle says that the cards only show numbers, and are not to be clicked.
	isIdle bool

	last   []int            // the cards that the last move changed
	ghosts map[int][]string // those that it took, by the index of the card that they lay before
}

func (r *row) name(card int) string {
	if card < len(r.names) {
		return r.names[card]
	}
	return cmp.Or(r.noun, "place") + " " + r.number(card)
}

func (r *row) number(card int) string { return strconv.Itoa(r.offset + card + 1) }

// caption gives what stands below a card.
func (r *row) caption(card int) string {
	switch {
	case card >= len(r.names):
		return r.number(card)
	case r.names[card] == r.items[card]:
		return ""
	}
	return r.names[card]
}

func (r *row) size() int                   { return len(r.items) }
func (r *row) allMarks() []string          { return r.items }
func (r *row) follow(left []region) region { return only(left) }

func (r *row) lay(s *style) *Board {
	const lineHeight = 1 + labelRoom
	b := &Board{Height: lineHeight}
	var x float64
	// next finds room for a card, on a new line if need be.
	next := func(item, caption string) Cell {
		width := max(widthFor(item), labelWidth(caption)+labelLetter)
		if x > 0 && x+width > float64(s.Across+1) {
			x = 0
			b.Height += lineHeight
		}
		cell := Cell{Shape: Square, X: x + width/2, Y: b.Height - lineHeight + 0.5, Width: width, Height: 1}
		s.put(&cell, item)
		x += width
		b.Width = max(b.Width, x)
		return cell
	}
	var ghosts []Cell
	for card := range len(r.items) + 1 {
		for _, item := range r.ghosts[card] {
			ghost := next(item, "")
			ghost.Name, ghost.Gone, ghost.Last = "taken", true, true
			ghosts = append(ghosts, ghost)
		}
		if card == len(r.items) {
			break
		}
		cell := next(r.items[card], r.caption(card))
		cell.Name = r.name(card)
		cell.Last = slices.Contains(r.last, card)
		if !r.isIdle {
			cell.key = cell.Name
		}
		b.Cells = append(b.Cells, cell)
		if caption := r.caption(card); caption != "" {
			b.Labels = append(b.Labels, Label{X: cell.X, Y: cell.Y + (1+labelRoom)/2, Text: caption})
		}
	}
	b.Cells = append(b.Cells, ghosts...)
	return b
}

func itemsOf(left []*row) (items []string) {
	for _, r := range left {
		items = append(items, r.items...)
	}
	return items
}

func (r *row) changes(left []region) (ways []change) {
	after := as[*row](left)
	items := itemsOf(after)
	switch {
	case r.isIdle:
		return r.idleChanges(items)
	case len(items) == len(r.items) && len(after) > 1 && slices.Equal(items, r.items):
		return r.cutChanges(len(after[0].items))
	case len(items) == len(r.items):
		return markChanges(r.items, items, r.name)
	}
	if len(lacking(r.items, items)) == 0 && len(items) > len(r.items) {
		return []change{{words: r.additionWords(items)}}
	}
	for _, cards := range r.takings(after) {
		c := patchOf(cards, r.name)
		c.words = r.takingWords(cards, c.words, len(r.items)-len(cards) == len(items))
		isRun := cards[len(cards)-1]-cards[0] == len(cards)-1
		if isRun && cards[0] == 0 {
			c.inner = append(c.inner, cards[len(cards)-1])
		}
		if isRun && cards[len(cards)-1] == len(r.items)-1 {
			c.inner = append(c.inner, cards[0])
		}
		ways = append(ways, c)
	}
	return ways
}

func (r *row) additionWords(items []string) string {
	added := lacking(items, r.items)
	if head, tail := commonEnds(r.items, items); head+tail == len(r.items) {
		added = span(head, len(items)-tail)
	}
	return "add " + strings.Join(pick(items, added), " ") + " at " + r.name(added[0])
}

func (r *row) takingWords(cards []int, places string, isTaken bool) string {
	const mostNamed = 4
	verb := "replace "
	if isTaken {
		verb = "take "
	}
	items := pick(r.items, cards)
	if len(cards) > mostNamed || slices.Contains(items, blank) {
		return verb + places
	}
	return verb + strings.Join(items, " ") + " (" + places + ")"
}

// idleChanges gives the change of some numbers in words alone.
func (r *row) idleChanges(items []string) []change {
	if len(items) != len(r.items) {
		return nil
	}
	c := change{touched: differing(r.items, items)}
	if len(c.touched) == 0 {
		return nil
	}
	var words []string
	for _, card := range c.touched {
		words = append(words, r.name(card)+" to "+items[card])
	}
	c.words = "change " + withAnd(words)
	return []change{c}
}

// cutChanges gives the change that only cuts the row in two, before a card.
func (r *row) cutChanges(card int) []change {
	if card >= len(r.items) {
		return nil
	}
	asks := []string{"Click the card that is to start a new row."}
	words := "cut before " + r.name(card)
	return []change{{clicks: each(card), asks: asks, touched: span(card, len(r.items)), words: words}}
}

// takings gives the cards that a move may have taken or replaced. Among equal cards, there are several choices.
func (r *row) takings(after []*row) (choices [][]int) {
	items := itemsOf(after)
	count := len(r.items) - len(items)
	for first := 0; count > 0 && first <= len(items); first++ {
		isAtCut := len(after) < 2 || first == len(after[0].items)
		if isAtCut && replacedAt(r.items, items, first, count) {
			choices = append(choices, span(first, first+count))
		}
	}
	if len(choices) > 0 {
		return choices
	}
	first, tail := commonEnds(r.items, items)
	cards := span(first, len(r.items)-tail)
	// The rules may have put the cards in order again.
	if missing := lacking(r.items, items); len(missing) > 0 && len(missing) < len(cards) {
		cards = missing
	}
	if len(cards) == 0 {
		return nil
	}
	return [][]int{cards}
}

// commonEnds counts the items with which two lists both start, and those of the rest with which both end.
func commonEnds(a, b []string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

func (r *row) trace(left []region, _ int) {
	after := as[*row](left)
	if len(after) == 0 {
		return
	}
	items, first := itemsOf(after), after[0]
	if len(items) == len(r.items) && len(after) == 1 {
		first.last = differing(r.items, items)
		return
	}
	choices := r.takings(after)
	onlyTakes := len(choices) > 0 && len(choices[0]) == len(r.items)-len(items)
	if !onlyTakes {
		head, tail := commonEnds(r.items, items)
		first.last = span(head, len(items)-tail)
		return
	}
	ghosts := map[int][]string{}
	for i, card := range choices[0] {
		before := min(card-i, len(first.items))
		ghosts[before] = append(ghosts[before], r.items[card])
	}
	first.ghosts = ghosts
}
