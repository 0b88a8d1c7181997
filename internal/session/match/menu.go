package match

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/rules"
)

const (
	// mostOptions is the most moves that are offered in a position that a theory answers, and
	// mostPlainOptions in any other position of a game whose rules can check a typed move.
	mostOptions      = 2000
	mostPlainOptions = 100_000
	// listingTime is how long the moves of a position that a theory answers are waited for.
	// Even the first few can be long in coming, as a huge number's divisors are.
	listingTime = 300 * time.Millisecond
)

// Options lists the moves in the order of the rules, which gives nothing away.
// If there are too many, it gives none, and false.
func (m *Match) Options(ctx context.Context) (moves []rules.Move, listed bool, err error) {
	switch {
	case m.hasUnlistedMoves(ctx):
		return nil, false, nil
	case m.canChoose() && m.Theory(m.Now.State) == nil:
		count, err := m.Rules.CountMoves(ctx, m.Now.State, mostPlainOptions)
		if err != nil || count == mostPlainOptions {
			return nil, false, err
		}
	case m.canChoose() && m.IsBeyondSearch(m.Now.State):
		brief, cancel := context.WithTimeout(ctx, listingTime)
		defer cancel()
		count, err := m.Rules.CountMoves(brief, m.Now.State, mostOptions)
		if err != nil || count == mostOptions {
			return nil, false, ctx.Err()
		}
	}
	moves, err = m.Rules.Moves(ctx, m.Now.State)
	return moves, true, err
}

func (m *Match) canChoose() bool { return m.IsBuiltIn() && m.Rules.ChoiceSize() > 0 }

// Menu is the moves that a person may make, and what picks each.
type Menu struct {
	Moves  []rules.Move
	Listed bool // false if there are too many, and Moves is empty
	// ByLabel says that the moves go by the board's numbers, as the columns of Connect Four do.
	// A number alone then means a label, and otherwise a place in the list. #2 is always the second place.
	ByLabel bool
	// Keys holds what to show beside each move. Typing it picks that move.
	Keys []string

	state rules.State
	text  func(rules.State) string
}

// Menu lists the present moves.
func (m *Match) Menu(ctx context.Context) (*Menu, error) {
	moves, listed, err := m.Options(ctx)
	if err != nil {
		return nil, err
	}
	menu := &Menu{Moves: moves, Listed: listed, state: m.Now.State, text: m.Rules.Text}
	uses := map[string]int{}
	for _, move := range moves {
		uses[onlyNumber(move.Label)]++
	}
	menu.ByLabel = m.goesByLabel(ctx, moves, uses)
	for i, move := range moves {
		key := strconv.Itoa(i + 1)
		if menu.ByLabel {
			key = "#" + key
			if number := onlyNumber(move.Label); number != "" && uses[number] == 1 {
				key = number
			}
		}
		menu.Keys = append(menu.Keys, key)
	}
	return menu, nil
}

// Exact gives what picks a move with no second reading.
func (menu *Menu) Exact(index int) string {
	if menu.ByLabel {
		return menu.Keys[index]
	}
	return "#" + menu.Keys[index]
}

var (
	numberWord = regexp.MustCompile(`\b\d+\b`)
	bareNumber = regexp.MustCompile(`^\d+$`)
	bareLabel  = regexp.MustCompile(`^\s*#?\d+\s*$`)
	placeLabel = regexp.MustCompile(`(?i)\b(column|col|pit|hole|house|square|cell|slot)\W*\d+\b`)
)

// onlyNumber gives the number in a label that has just one, and otherwise "".
func onlyNumber(label string) string {
	if numbers := numberWord.FindAllString(label, 2); len(numbers) == 1 {
		return numbers[0]
	}
	return ""
}

// goesByLabel reports whether a label is just a number, or the labels' numbers
// tell places on a board apart. uses counts the labels that have each only number.
func (m *Match) goesByLabel(ctx context.Context, moves []rules.Move, uses map[string]int) bool {
	if slices.ContainsFunc(moves, func(move rules.Move) bool { return bareLabel.MatchString(move.Label) }) {
		return true
	}
	if len(m.Now.State) != 1 || uses[""] == len(moves) {
		return false
	}
	ruler := m.boardNumbers(ctx)
	for _, move := range moves {
		only := onlyNumber(move.Label)
		if only != "" && uses[only] > 1 {
			return false
		}
		if only != "" && placeLabel.MatchString(move.Label) {
			continue
		}
		for _, number := range numberWord.FindAllString(move.Label, -1) {
			if !slices.Contains(ruler, number) {
				return false
			}
		}
	}
	return true
}

// boardNumbers gives the numbers that the picture of the match's first position, or a line of it, counts off.
// Later pictures are not asked, as seeds or stones that happen to count up would change what a number means.
func (m *Match) boardNumbers(ctx context.Context) []string {
	if m.pictured {
		return m.ruler
	}
	m.pictured = true
	first := m.Now
	if len(m.Turns) > 0 {
		first = m.Turns[0].Before
	}
	picture, _ := m.Show(ctx, first) // a fault in show is reported where the picture is drawn
	for _, part := range append(strings.Split(picture, "\n"), picture) {
		if numbers := numberWord.FindAllString(part, -1); countsUp(numbers) {
			m.ruler = append(m.ruler, numbers...)
		}
	}
	return m.ruler
}

// countsUp reports whether there are several small numbers, each larger than the last.
// There may be gaps, since a mark hides the number of its square.
func countsUp(numbers []string) bool {
	const fewest, largest = 3, 1000
	last := -1
	for _, digits := range numbers {
		n, err := strconv.Atoi(digits)
		if err != nil || n <= last || n > largest {
			return false
		}
		last = n
	}
	return len(numbers) >= fewest
}

// name gives a move's label or, without one, where it leads.
func (menu *Menu) name(move rules.Move) string {
	if move.Label != "" {
		return move.Label
	}
	return "to " + menu.text(move.To)
}

// rival finds a move that a person may mean by a number, other than the one that is picked.
func (menu *Menu) rival(number string, picked rules.Move) (name string, found bool) {
	mentions := func(move rules.Move) bool {
		if move.Label == "" {
			return menu.text(move.To) == number
		}
		return strings.Contains(move.Label, number) && slices.Contains(numberWord.FindAllString(move.Label, -1), number)
	}
	if mentions(picked) {
		return "", false
	}
	var names []string
	for _, move := range menu.Moves {
		if !mentions(move) {
			continue
		}
		if move.Label == "" || onlyNumber(move.Label) != "" {
			return menu.name(move), true
		}
		names = append(names, move.Label)
	}
	// Among labels of several numbers, as in Nim, one number says nothing unless a single label has it.
	if len(names) == 1 {
		return names[0], true
	}
	return "", false
}

// Warning says, of a list whose numbers could be taken for other moves, which they mean. It is "" for any other list.
func (menu *Menu) Warning() string {
	const mostTried = 30
	for i := 0; i < min(len(menu.Moves), mostTried) && !menu.ByLabel; i++ {
		if other, found := menu.rival(menu.Keys[i], menu.Moves[i]); found {
			const format = "A number alone picks from this list: %s is %q, not %q."
			return fmt.Sprintf(format, menu.Keys[i], menu.name(menu.Moves[i]), other)
		}
	}
	return ""
}

// Note says how typed text was read, if it is a place in the list that could be taken for another move.
func (menu *Menu) Note(text string) string {
	index := menu.Find(text)
	if index < 0 || menu.ByLabel || !bareNumber.MatchString(strings.TrimSpace(text)) {
		return ""
	}
	other, found := menu.rival(menu.Keys[index], menu.Moves[index])
	if !found {
		return ""
	}
	return fmt.Sprintf("%s was read as a place in the list. For %q, undo and type that.", menu.Keys[index], other)
}

// Find gives the index of the move whose key, or whose place after a #, some text is, or else -1.
func (menu *Menu) Find(text string) int {
	text = strings.TrimSpace(text)
	if index := slices.Index(menu.Keys, text); index >= 0 {
		return index
	}
	digits, marked := strings.CutPrefix(text, "#")
	isLabel := func(move rules.Move) bool { return move.Label == text }
	if menu.ByLabel && !marked || slices.ContainsFunc(menu.Moves, isLabel) {
		return -1
	}
	place, err := strconv.Atoi(digits)
	if err != nil || place < 1 || place > len(menu.Moves) {
		return -1
	}
	return place - 1
}
