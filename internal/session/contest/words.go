package contest

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// Words are what a program prints when the first player wins, loses and draws. The last may be left out,
// and one word may stand for two outcomes. Nil stands for the usual ones.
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
	refusal := diag.Inputf("give words for a win, a loss and perhaps a draw, not all the same, as in Alice,Bob")
	words := Words{} // not nil, which would hold the usual words
	for word := range strings.SplitSeq(text, ",") {
		word = strings.TrimSpace(word)
		if word == "" {
			return nil, refusal
		}
		words = append(words, word)
	}
	differs := func(word string) bool { return !strings.EqualFold(word, words[0]) }
	if !slices.ContainsFunc(words, differs) || len(words) > len(wordOrder) {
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

// Means reports whether a word stands for an outcome, in upper or lower case.
func (w Words) Means(word string, outcome game.Outcome) bool {
	matches := func(candidate string) bool { return strings.EqualFold(candidate, strings.TrimSpace(word)) }
	return slices.ContainsFunc(w.all(outcome), matches)
}

// Read gives the first outcome that a word stands for.
func (w Words) Read(word string) (outcome game.Outcome, known bool) {
	for _, outcome := range wordOrder {
		if w.Means(word, outcome) {
			return outcome, true
		}
	}
	return 0, false
}

// NoWordForDraw is the error for a drawn position, where Words has only two.
func NoWordForDraw(position string) error {
	const option = diag.Option("words")
	return diag.Inputf("%s is a draw, and %v has no word for that", position, option).
		Fixf("give three, as in: %v First,Second,Draw", option)
}
