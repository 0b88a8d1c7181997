package match

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// A record of play is written with no list of moves in sight. So a number in it never means a place in that list,
// as it may for Read, unless it has a # before it.

var (
	squareRun  = regexp.MustCompile(`^(\pL\d+){2,}$`)
	nextSquare = regexp.MustCompile(`\pL\d+`)
)

// SplitRecord cuts a record of play into its moves. They are parted by commas, or else by spaces. Moves that are
// digits or squares, as in 4453 or a1b2, need nothing between them.
func (m *Match) SplitRecord(ctx context.Context, record string) ([]string, error) {
	record = strings.TrimSpace(record)
	if moves := splitAtCommas(record); len(moves) > 1 {
		return slices.DeleteFunc(moves, func(move string) bool { return move == "" }), nil
	}
	menu, err := m.Menu(ctx)
	if err != nil {
		return nil, err
	}
	isWhole := func(move rules.Move) bool { return strings.EqualFold(move.Label, record) }
	words := input.Fields(record)
	switch {
	case record == "":
		return nil, nil
	case slices.ContainsFunc(menu.Moves, isWhole) || words[0] == "to":
		return []string{record}, nil
	case bareNumber.MatchString(record) && menu.goesByDigits():
		return strings.Split(record, ""), nil
	case squareRun.MatchString(record):
		return nextSquare.FindAllString(record, -1), nil
	case len(words) > 1 && menu.startsLabel(words[0]):
		return []string{record}, nil
	}
	return words, nil
}

// splitAtCommas cuts text at those that are outside brackets, and trims each piece.
func splitAtCommas(text string) (pieces []string) {
	depth, from := 0, 0
	for i, character := range text {
		switch {
		case strings.ContainsRune("([{", character):
			depth++
		case strings.ContainsRune(")]}", character):
			depth--
		case character == ',' && depth == 0:
			pieces = append(pieces, strings.TrimSpace(text[from:i]))
			from = i + 1
		}
	}
	return append(pieces, strings.TrimSpace(text[from:]))
}

// goesByDigits reports whether each move's label has just one number, of one digit.
func (menu *Menu) goesByDigits() bool {
	lacksDigit := func(move rules.Move) bool { return len(onlyNumber(move.Label)) != 1 }
	return len(menu.Moves) > 0 && !slices.ContainsFunc(menu.Moves, lacksDigit)
}

// startsLabel reports whether a word is the first of a longer label, as "column" is.
func (menu *Menu) startsLabel(word string) bool {
	return !bareNumber.MatchString(word) && slices.ContainsFunc(menu.Moves, func(move rules.Move) bool {
		return strings.HasPrefix(strings.ToLower(move.Label), strings.ToLower(word)+" ")
	})
}

// PlayRecord makes some moves. It gives each again as Read takes it. An error names the first that is illegal.
func (m *Match) PlayRecord(ctx context.Context, record []string) (exact []string, err error) {
	for i, text := range record {
		move, typed, err := m.readRecorded(ctx, strings.TrimSpace(text))
		if err != nil {
			return nil, m.atMove(err, i+1, text)
		}
		exact = append(exact, typed)
		m.Play(move)
	}
	return exact, nil
}

// atMove says which move of a record an error is about. A fault of the rules keeps its own cause.
func (m *Match) atMove(err error, number int, text string) error {
	fault := diag.From(err)
	if fault.Kind != diag.Input || fault.Place.Line > 0 {
		return fault.Notef("at move %d", number)
	}
	const format = "move %d (%s) is illegal: %s"
	illegal := diag.Inputf(format, number, diag.Clip(text, longestQuote), fault.Message).Fixf("%s", fault.Fix)
	return illegal.Notef("the position before it is %s", diag.Clip(m.Rules.Text(m.Now.State), longestQuote))
}

func (m *Match) readRecorded(ctx context.Context, text string) (move rules.Move, exact string, err error) {
	menu, err := m.Menu(ctx)
	if err != nil {
		return move, "", err
	}
	if menu.Listed && len(menu.Moves) == 0 {
		return move, "", diag.Inputf("the game is over").Fixf("leave out that move, and any after it")
	}
	if bareNumber.MatchString(text) && !menu.ByLabel {
		text, err = menu.meantBy(text)
		if err != nil {
			return move, "", err
		}
	}
	move, err = m.Read(ctx, text, menu)
	return move, text, err
}

// meantBy gives the move that a number in a record stands for: the one whose label has it or, where moves have no
// labels, the one that leads to it.
func (menu *Menu) meantBy(number string) (string, error) {
	isLabelled := func(move rules.Move) bool { return move.Label != "" }
	if !slices.ContainsFunc(menu.Moves, isLabelled) {
		return "to " + number, nil
	}
	var meant, names []string
	for i, move := range menu.Moves {
		names = append(names, menu.name(move))
		if onlyNumber(move.Label) == number {
			meant = append(meant, menu.Exact(i))
		}
	}
	if len(meant) == 1 {
		return meant[0], nil
	}
	fault := diag.Inputf("no move has that number alone")
	if len(meant) > 1 {
		fault = diag.Inputf("that could mean any of %s", diag.Count(int64(len(meant)), "move"))
	}
	return "", fault.Fixf("the moves are %s", inWords(names))
}
