package match

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A menu lists the moves of only the first of some equal parts of a sum, and rules often list only one of two mirror
// images. The others lead to the same sum in another order, which matters only to someone who looks at a board.

// HasParts reports whether a move says truly which part of a state it is made in, and how many it leaves there.
func HasParts(state rules.State, move rules.Move) bool {
	return move.From < len(state) && len(move.To) == len(state)-1+move.Count
}

// EqualParts lists the parts of a state in which a move could be made, its own first.
func EqualParts(state rules.State, move rules.Move) []int {
	parts := []int{move.From}
	for i, part := range state {
		if i != move.From && shape.Compare(part.Args, state[move.From].Args) == 0 {
			parts = append(parts, i)
		}
	}
	return parts
}

// Variant gives a move as it is made in one of its EqualParts. If it is mirrored, what it leaves there is in
// the opposite order, and it has no label, since that would speak of the other end.
func Variant(move rules.Move, part int, mirrored bool) rules.Move {
	end := move.From + move.Count
	left := slices.Clone(move.To[move.From:end])
	if mirrored {
		slices.Reverse(left)
		move.Label = ""
	}
	others := slices.Concat(move.To[:move.From], move.To[end:])
	if part != move.From { // the equal part takes the place of the move's own
		equal := part
		if part > move.From {
			equal--
		}
		whole := slices.Insert(slices.Clone(others), move.From, others[equal])
		others = slices.Delete(whole, part, part+1)
	}
	move.To, move.From = slices.Insert(others, part, left...), part
	return move
}

// ExactVariant is Exact for a Variant.
func (menu *Menu) ExactVariant(index, part int, mirrored bool) string {
	switch {
	case mirrored:
		return fmt.Sprintf("#%d in part %d mirrored", index+1, part+1)
	case part != menu.Moves[index].From:
		return fmt.Sprintf("#%d in part %d", index+1, part+1)
	}
	return menu.Exact(index)
}

var variantText = regexp.MustCompile(`^#(\d{1,9}) in part (\d{1,9})( mirrored)?$`)

// variant reads what ExactVariant gives.
func (menu *Menu) variant(text string) (move rules.Move, found bool) {
	words := variantText.FindStringSubmatch(text)
	if words == nil {
		return move, false
	}
	place, _ := strconv.Atoi(words[1]) // the pattern allows only numbers that fit
	part, _ := strconv.Atoi(words[2])
	if place < 1 || place > len(menu.Moves) {
		return move, false
	}
	move = menu.Moves[place-1]
	if !HasParts(menu.state, move) || !slices.Contains(EqualParts(menu.state, move), part-1) {
		return move, false
	}
	return Variant(move, part-1, words[3] != ""), true
}
