package match

import (
	"context"
	"errors"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Read finds the move that a person means: by its key in the menu, by its label
// or a part that only it has, or by the position that it leads to.
func (m *Match) Read(ctx context.Context, text string, menu *Menu) (rules.Move, error) {
	text = strings.Join(strings.Fields(text), " ")
	if index := menu.Find(text); index >= 0 {
		return menu.Moves[index], nil
	}
	if move, found := menu.variant(text); found {
		return move, nil
	}
	sameLabel := func(move rules.Move) bool { return text != "" && strings.EqualFold(move.Label, text) }
	if move, found, err := menu.oneOf(menu.Moves, sameLabel); found {
		return move, err
	}
	isNumber := bareNumber.MatchString(text)
	if isNumber && menu.ByLabel {
		return m.byBoardNumber(ctx, text, menu)
	}
	typed, explicit := strings.CutPrefix(text, "to ")
	target, unreadable := m.PlainPosition(ctx, input.Fields(typed))
	wordy := unreadable == nil && !explicit &&
		slices.ContainsFunc(target.State, holdsWords) && !slices.ContainsFunc(m.Now.State, holdsWords)
	if unreadable == nil && !wordy {
		if move, found := menu.leadingTo(target.State); found {
			return move, menu.checkPosition(text, move)
		}
	}
	partOfLabel := func(move rules.Move) bool {
		return strings.Contains(strings.ToLower(move.Label)+" ", strings.ToLower(text)+" ")
	}
	hasLetter := strings.ContainsFunc(typed, isLetter)
	if !explicit && hasLetter {
		if move, found, err := menu.oneOf(menu.Moves, partOfLabel); found {
			return move, err
		}
	}
	likeLabel := hasLetter && (strings.Contains(typed, " ") || menu.hasLabelLike(text))
	switch {
	case isNumber && menu.Listed:
		return rules.Move{}, m.notInList(text, menu)
	case !explicit && (unreadable != nil || wordy || likeLabel):
		return m.byNumbers(ctx, text, menu)
	case unreadable != nil:
		return rules.Move{}, unreadable
	}
	if move, found := m.byTarget(ctx, target.State); found {
		return move, nil
	}
	from, to := diag.Clip(m.Rules.Text(m.Now.State), longestQuote), diag.Clip(m.Rules.Text(target.State), longestQuote)
	return rules.Move{}, m.illegal("no move leads from %s to %s", from, to)
}

// longestQuote is how many characters of a position or a typed move a message repeats.
const longestQuote = 80

// leadingTo finds a move to a state as it is shown or, failing that, to one that is the same in effect.
func (menu *Menu) leadingTo(target rules.State) (move rules.Move, found bool) {
	for _, key := range []func(rules.State) string{rules.State.Key, rules.State.RepKey} {
		wanted := key(target.WithTurn(game.Neither)) // what is typed does not say who moves next
		leadsThere := func(move rules.Move) bool { return key(move.To.WithTurn(game.Neither)) == wanted }
		if i := slices.IndexFunc(menu.Moves, leadsThere); i >= 0 {
			return menu.Moves[i], true
		}
	}
	return move, false
}

// checkPosition fails if a number that was read as the position after a move is also in another move's label.
func (menu *Menu) checkPosition(text string, move rules.Move) error {
	if !bareNumber.MatchString(text) {
		return nil
	}
	if other, found := menu.rival(text, move); found {
		return diag.Inputf("%s could mean %q or \"to %s\"", text, other, text).Fixf("type one of those")
	}
	return nil
}

// hasLabelLike reports whether some text is a square's name, as b2 is, in a game whose moves have such names.
func (menu *Menu) hasLabelLike(text string) bool {
	isSquare := func(move rules.Move) bool { return squareName.MatchString(move.Label) }
	return squareName.MatchString(text) && slices.ContainsFunc(menu.Moves, isSquare)
}

var squareName = regexp.MustCompile(`^\pL\d+$`)

// notInList explains a number that is neither a place in the list nor a position that a move leads to.
func (m *Match) notInList(number string, menu *Menu) error {
	count := diag.Count(int64(len(menu.Moves)), "move")
	fault := m.illegal("the list has %s, and none leads to %s", count, diag.Clip(number, longestQuote))
	if label, found := menu.rival(number, rules.Move{}); found {
		fault.Fixf("did you mean %s?", label)
	}
	return fault
}

// byBoardNumber reads a number that is no move's key, where numbers mean labels.
func (m *Match) byBoardNumber(ctx context.Context, number string, menu *Menu) (rules.Move, error) {
	hasNumber := func(move rules.Move) bool { return onlyNumber(move.Label) == number }
	if move, found, err := menu.oneOf(menu.Moves, hasNumber); found {
		return move, err
	}
	// The move would be named as the others are: column 1, beside column 2.
	label := number
	if i := slices.IndexFunc(menu.Moves, func(move rules.Move) bool { return onlyNumber(move.Label) != "" }); i >= 0 {
		label = numberWord.ReplaceAllString(menu.Moves[i].Label, number)
	}
	// A built-in game's list may leave out the mirror images of its moves.
	legal, reason := m.chooseByLabel(ctx, label)
	if len(legal) > 0 {
		return legal[0], nil
	}
	fault := diag.Inputf("%s cannot be played now", diag.Clip(label, longestQuote))
	if reason != nil {
		fault.Message += ": " + reason.Error()
	}
	return rules.Move{}, fault.Fixf("the moves are %s", inWords(menu.Keys))
}

// inWords lists the first few of some items, as in "2, 3 and 4".
func inWords(items []string) string {
	const most = 20
	if len(items) > most {
		items = append(items[:most:most], diag.Grouped(int64(len(items)-most))+" more")
	}
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func isLetter(r rune) bool { return r > '9' && !strings.ContainsRune("[]{}", r) }

func holdsWords(part rules.Part) bool {
	var holds func(eval.Value) bool
	holds = func(v eval.Value) bool {
		if object := shape.ObjectOf(v); object != nil {
			return holds(object.Plain)
		}
		return v.Kind() == eval.KindStr || v.Kind() == eval.KindTuple && slices.ContainsFunc(v.Items(), holds)
	}
	return holds(part.Args)
}

func (m *Match) illegal(format string, args ...any) *diag.Error {
	fault := diag.Inputf(format, args...).Fixf("type a move's number or name, or \"to\" and the new position")
	if rules := m.About().Rules; rules != "" {
		fault.Notef("the rules: %s", diag.Clip(rules, 400))
	}
	return fault
}

// oneOf finds the move that matches, and fails if several do.
func (menu *Menu) oneOf(moves []rules.Move, matches func(rules.Move) bool) (move rules.Move, found bool, err error) {
	matching := slices.DeleteFunc(slices.Clone(moves), func(move rules.Move) bool { return !matches(move) })
	switch len(matching) {
	case 0:
		return move, false, nil
	case 1:
		return matching[0], true, nil
	}
	fault := diag.Inputf("that could mean any of %s", diag.Count(int64(len(matching)), "move"))
	if !menu.Listed {
		return move, true, fault.Fixf("type \"to\" and the new position")
	}
	return move, true, fault.Fixf("type what the list shows beside one, or \"to\" and the new position")
}

// byNumbers reads a label that is not in the menu, which may be too long to list, or else explains it.
func (m *Match) byNumbers(ctx context.Context, text string, menu *Menu) (rules.Move, error) {
	legal, reason := m.chooseByLabel(ctx, text)
	if move, found, err := menu.oneOf(legal, func(rules.Move) bool { return true }); found {
		return move, err
	}
	fault := m.illegal("%q is not a move here", diag.Clip(text, longestQuote))
	if reason != nil {
		fault.Message, fault.Notes = "that is not legal: "+reason.Error(), nil
		return rules.Move{}, fault
	}
	var labels []string
	for _, move := range menu.Moves {
		labels = append(labels, move.Label)
	}
	// A square that is taken is no slip of the finger for the one beside it.
	if near := diag.Nearest(text, labels); near != "" && !menu.hasLabelLike(text) {
		fault.Fixf("did you mean %s?", near)
	}
	return rules.Move{}, fault
}

var digitRun = regexp.MustCompile(`\d+`)

// chooseByLabel takes the numbers in a label as a choice, which a built-in game's
// rules check. It gives the moves with that label, and the rules' reason for refusing one.
func (m *Match) chooseByLabel(ctx context.Context, label string) (legal []rules.Move, reason error) {
	var choice []eval.Value
	for _, digits := range digitRun.FindAllString(label, -1) {
		n, _ := new(big.Int).SetString(digits, 10)
		choice = append(choice, eval.BigInt(n))
	}
	// A label leaves out a number that is 0.
	zero := []eval.Value{eval.Int(0)}
	readings := [][]eval.Value{choice, slices.Concat(choice, zero), slices.Concat(zero, choice)}
	for part := 0; part < len(m.Now.State) && m.canChoose(); part++ {
		for _, reading := range readings {
			if len(reading) != m.Rules.ChoiceSize() {
				continue
			}
			move, err := m.Rules.Choose(ctx, m.Now.State, part, reading)
			if err == nil && strings.EqualFold(move.Label, label) {
				legal = append(legal, move.Within(m.Now.State))
			} else if errors.Is(err, rules.ErrExcluded) && len(reading) == len(choice) {
				reason = err
			}
		}
	}
	return legal, reason
}
