package contest

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// Words are what a program prints when the first player wins, loses and draws. The last may be left out.
// Nil stands for the usual ones.
type Words []string

// wordOrder gives the outcome of each place in Words.
var wordOrder = []game.Outcome{game.Win, game.Loss, game.Draw}

// usualWords are all understood, and the first of each outcome is the one that is written.
var usualWords = map[game.Outcome][]string{
	game.Win:  {"First", "Alice", "Yes", "Win", "True"},
	game.Loss: {"Second", "Bob", "No", "Lose", "Loss", "False"},
	game.Draw: {"Draw", "Tie"},
}

// ParseWords reads WIN,LOSS or WIN,LOSS,DRAW.
func ParseWords(text string) (Words, error) {
	refusal := diag.Inputf("give different words for a win, a loss and perhaps a draw, as in Alice,Bob")
	words := Words{} // not nil, which would hold the usual words
	for word := range strings.SplitSeq(text, ",") {
		word = strings.TrimSpace(word)
		if _, repeated := words.Read(word); repeated || word == "" {
			return nil, refusal
		}
		words = append(words, word)
	}
	if len(words) < 2 || len(words) > len(wordOrder) {
		return nil, refusal
	}
	return words, nil
}

// all gives the words that stand for an outcome.
func (w Words) all(outcome game.Outcome) []string {
	if w == nil {
		return usualWords[outcome]
	}
	if i := slices.Index(wordOrder, outcome); i < len(w) {
		return w[i : i+1]
	}
	return nil
}

// For gives the word for an outcome, or "" if there is none.
func (w Words) For(outcome game.Outcome) string {
	if words := w.all(outcome); len(words) > 0 {
		return words[0]
	}
	return ""
}

// Read gives the outcome that a word stands for, in upper or lower case.
func (w Words) Read(word string) (outcome game.Outcome, known bool) {
	matches := func(candidate string) bool { return strings.EqualFold(candidate, strings.TrimSpace(word)) }
	for _, outcome := range wordOrder {
		if slices.ContainsFunc(w.all(outcome), matches) {
			return outcome, true
		}
	}
	return 0, false
}
