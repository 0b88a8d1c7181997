package board

import (
	"slices"
	"strings"
	"unicode"

	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

func wordsIn(text string) []string {
	isApart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(text), isApart)
}

// namedIn gives the cells that a text names, in its order.
func (s *sheet) namedIn(f *figure, text string) (clicks [][]int) {
	const mostWords = 6 // in a name
	words := wordsIn(text)
	for len(words) > 0 {
		length := min(mostWords, len(words))
		for length > 1 && s.keys[f][strings.Join(words[:length], " ")] == nil {
			length--
		}
		if cells := s.keys[f][strings.Join(words[:length], " ")]; cells != nil {
			clicks = append(clicks, cells)
		}
		words = words[length:]
	}
	return clicks
}

// declared finds the cells that the rules give. It leaves out any that is not there.
func (s *sheet) declared(f *figure, given []grundymod.Cell) (clicks [][]int) {
	for _, cell := range given {
		if cell.Name != "" {
			clicks = append(clicks, s.namedIn(f, cell.Name)...)
		} else if cells := s.onBoard(f.regions[0], []int{cell.Index}); len(cells) > 0 {
			clicks = append(clicks, cells)
		}
	}
	return clicks
}

func (s *sheet) takeNamedClicks(t *attempt) {
	drawing := t.figure.drawing
	named := s.namedIn(t.figure, t.move.Label)
	if drawing != nil && drawing.Clicks != nil {
		named = s.declared(t.figure, drawing.Clicks[t.move.Label])
		t.clicks, t.further, t.isPatch = nil, nil, false
	}
	// Rules that do not draw the board may name its cells in another way. So those must be cells that the move changes.
	isUntouched := func(cells []int) bool { return !slices.Contains(t.touched, cells[0]) }
	if len(named) == 0 || drawing == nil && slices.ContainsFunc(named, isUntouched) {
		return
	}
	if len(named) != len(t.clicks) || t.isPatch {
		t.asks = nil
	}
	t.anyOrder = t.anyOrder && len(named) == 2
	t.clicks, t.further, t.isPatch, t.isNamed = named, nil, false, true
}

// preferLabels leaves a move such as "reverse" to its name, in a game whose other moves name their cells.
func preferLabels(attempts []attempt) {
	if !slices.ContainsFunc(attempts, func(t attempt) bool { return t.isNamed }) {
		return
	}
	for i, t := range attempts {
		if t.isPatch && t.move.Label != "" {
			attempts[i].clicks, attempts[i].isPatch = nil, false
		}
	}
}
