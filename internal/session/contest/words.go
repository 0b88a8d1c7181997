package contest

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// Words are what a program prints when the first player wins, loses and draws. Nil stands for the usual ones.
type Words []string

var usual = [3][]string{
	{"First", "Alice", "Yes", "Win", "True"},
	{"Second", "Bob", "No", "Lose", "Loss", "False"},
	{"Draw", "Tie"},
}

// ParseWords reads WIN,LOSS or WIN,LOSS,DRAW.
func ParseWords(text string) (words Words, err error) {
	for word := range strings.SplitSeq(text, ",") {
		if _, repeated := words.Read(word); strings.TrimSpace(word) == "" || words != nil && repeated {
			words = nil
			break
		}
		words = append(words, strings.TrimSpace(word))
	}
	if len(words) < 2 || len(words) > 3 {
		return nil, diag.Inputf("give different words for a win, a loss and perhaps a draw, as in Alice,Bob")
	}
	return words, nil
}

var outcomes = []game.Outcome{game.Win, game.Loss, game.Draw}

// For gives the word for an outcome, or "" if there is none.
func (w Words) For(outcome game.Outcome) string {
	i := slices.Index(outcomes, outcome)
	if w == nil {
		return usual[i][0]
	}
	return append(w[:len(w):len(w)], "")[i]
}

// Read gives the outcome that a word stands for, in any case.
func (w Words) Read(word string) (game.Outcome, bool) {
	is := func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(word)) }
	for i, outcome := range outcomes {
		if w == nil && slices.ContainsFunc(usual[i], is) || i < len(w) && is(w[i]) {
			return outcome, true
		}
	}
	return 0, false
}
