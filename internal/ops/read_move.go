package ops

import (
	"context"
	"errors"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

var errNoMoveFound = diag.Limitf("there is a move, but none could be found in time").Fixf("take a smaller position")

// Read finds the move that a person means: by its number among the options, by
// its label or a part that only it has, or by the position that it leads to.
func (m *Match) Read(ctx context.Context, text string, options []rules.Move, listed bool) (rules.Move, error) {
	text = strings.Join(strings.Fields(text), " ")
	if n, err := strconv.Atoi(text); err == nil && 1 <= n && n <= len(options) {
		return options[n-1], nil
	}
	typed, explicit := strings.CutPrefix(text, "to ")
	sameLabel := func(move rules.Move) bool { return strings.EqualFold(move.Label, text) }
	if move, found, err := m.oneOf(options, sameLabel); found {
		return move, err
	}
	target, unreadable := m.position(ctx, input.Fields(typed), true)
	wordy := unreadable == nil && !explicit && slices.ContainsFunc(target.State, holdsWords) && !slices.ContainsFunc(m.Now.State, holdsWords)
	if unreadable == nil && !wordy {
		for _, key := range []func(rules.State) string{rules.State.Key, rules.State.RepKey} {
			if i := slices.IndexFunc(options, func(move rules.Move) bool { return key(move.To) == key(target.State) }); i >= 0 {
				return options[i], nil
			}
		}
	}
	if move, found, err := m.oneOf(options, func(move rules.Move) bool {
		return !explicit && strings.Contains(strings.ToLower(move.Label)+" ", strings.ToLower(text)+" ") && strings.ContainsFunc(text, isLetter)
	}); found {
		return move, err
	}
	if (unreadable != nil || wordy || strings.ContainsFunc(typed, isLetter) && strings.Contains(typed, " ")) && !explicit {
		return m.byNumbers(ctx, text, options, listed)
	} else if unreadable != nil {
		return rules.Move{}, unreadable
	} else if move, found := m.byTarget(ctx, target.State); found {
		return move, nil
	}
	return rules.Move{}, m.illegal("no move leads from %s to %s", diag.Clip(m.Rules.Text(m.Now.State), 80), diag.Clip(m.Rules.Text(target.State), 80))
}

func isLetter(r rune) bool { return r > '9' && !strings.ContainsRune("[]{}", r) }

func holdsWords(part rules.Part) bool {
	var holds func(eval.Value) bool
	holds = func(v eval.Value) bool {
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

func (m *Match) oneOf(options []rules.Move, matches func(rules.Move) bool) (move rules.Move, found bool, err error) {
	matching := slices.DeleteFunc(slices.Clone(options), func(move rules.Move) bool { return !matches(move) })
	if len(matching) > 1 {
		return move, true, diag.Inputf("that could mean any of %s", diag.Count(int64(len(matching)), "move")).Fixf("type the number of one, or \"to\" and the new position")
	} else if len(matching) == 1 {
		return matching[0], true, nil
	}
	return move, false, nil
}

// byNumbers takes the numbers in a label as a choice, which the rules check.
func (m *Match) byNumbers(ctx context.Context, text string, options []rules.Move, listed bool) (rules.Move, error) {
	var choice []eval.Value
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(text, -1) {
		n, _ := new(big.Int).SetString(digits, 10)
		choice = append(choice, eval.BigInt(n))
	}
	fault := m.illegal("%q is not a move here", diag.Clip(text, 80))
	var legal []rules.Move
	for part := 0; part < len(m.Now.State) && m.canChoose(); part++ {
		// A label leaves out a number that is 0.
		for _, padded := range [][]eval.Value{choice, append(slices.Clip(choice), eval.Int(0)), append([]eval.Value{eval.Int(0)}, choice...)} {
			if len(padded) != m.Rules.ChoiceSize() {
				continue
			}
			move, err := m.Rules.Choose(ctx, m.Now.State, part, padded)
			if err == nil && strings.EqualFold(move.Label, text) {
				legal = append(legal, move.Within(m.Now.State))
			} else if errors.Is(err, rules.ErrExcluded) && len(padded) == len(choice) {
				fault.Message, fault.Notes = "that is not legal: "+err.Error(), nil
			}
		}
	}
	if move, found, err := m.oneOf(legal, func(rules.Move) bool { return true }); found {
		return move, err
	}
	var labels []string
	for _, option := range options {
		labels = append(labels, option.Label)
	}
	if near := diag.Nearest(text, labels); near != "" && listed && fault.Notes != nil {
		fault.Fixf("did you mean %s?", near)
	}
	return rules.Move{}, fault
}

// byTarget finds the choice that leads to a state, where there are too many to
// go through. It tries the numbers that the difference suggests, and the rules check each.
func (m *Match) byTarget(ctx context.Context, target rules.State) (move rules.Move, found bool) {
	now, size := m.Now.State, m.Rules.ChoiceSize()
	part := 0
	for part+1 < len(now) && part < len(target) && now[part:part+1].Key() == target[part:part+1].Key() {
		part++
	}
	count := len(target) - len(now) + 1
	if !m.canChoose() || len(now) == 0 || count < 0 || part+count > len(target) {
		return move, false
	}
	for _, choice := range choicesOf(suggestedNumbers(now[part], target[part:part+count]), size) {
		move, err := m.Rules.Choose(ctx, now, part, choice)
		if move = move.Within(now); err == nil && move.To.Key() == target.Key() {
			return move, true
		}
	}
	return move, false
}

func suggestedNumbers(from rules.Part, to rules.State) []eval.Value {
	values := []eval.Value{eval.Int(0), eval.Int(1), eval.Int(2)}
	add := func(n *big.Int) {
		values = append(values, eval.BigInt(n.Abs(n)), eval.BigInt(new(big.Int).Add(n, big.NewInt(1))), eval.BigInt(new(big.Int).Add(n, big.NewInt(2))))
	}
	var compare func(a, b eval.Value)
	compare = func(a, b eval.Value) {
		switch {
		case a.IsInteger() && b.IsInteger():
			add(new(big.Int).Sub(a.BigInt(), b.BigInt()))
			add(new(big.Int).Set(b.BigInt()))
		case b.IsInteger():
			add(new(big.Int).Set(b.BigInt()))
		case a.Kind() == b.Kind() && (a.Kind() == eval.KindTuple || a.Kind() == eval.KindStr):
			x, y := itemsOf(a), itemsOf(b)
			add(big.NewInt(int64(len(x) - len(y))))
			for i, differences := 0, 0; i < len(x) && differences < 2; i++ {
				if i >= len(y) || !eval.Identical(x[i], y[i]) {
					if values, differences = append(values, eval.Int(int64(i+1))), differences+1; i < len(y) && x[i].Kind() != eval.KindStr {
						compare(x[i], y[i])
					}
				}
			}
		}
	}
	for _, part := range to {
		values = append(values, part.Args)
		compare(from.Args, part.Args)
	}
	return values
}

func itemsOf(v eval.Value) (items []eval.Value) {
	if v.Kind() == eval.KindTuple {
		return v.Items()
	}
	for _, r := range v.Str() {
		items = append(items, eval.Str(string(r)))
	}
	return items
}

func choicesOf(values []eval.Value, size int) [][]eval.Value {
	choices := [][]eval.Value{nil}
	for range size {
		var longer [][]eval.Value
		for _, choice := range choices {
			for _, v := range values {
				longer = append(longer, append(slices.Clip(choice), v))
			}
		}
		choices = longer
	}
	return choices
}
