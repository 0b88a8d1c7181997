package study

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// An alphabet that is guessed from the text of the rules may have letters that start refuses, or lack some that it
// takes. This file asks the rules themselves, for each string in turn.

const (
	digits = "0123456789"
	// commonLetters are tried beside those that the rules name. A few stand for all the small or the capital ones.
	commonLetters = digits + "abcdzABCDZ"
	// unusedLetter is in no problem. If the rules take it, they take any letter.
	unusedLetter = '\u00a7'
	// fewestLetters is how many an alphabet has, if the rules take so many.
	fewestLetters = 3
)

// learnAlphabets gives the letters of each parameter's range, which are nil if it has numbers. It also gives, by name,
// the letters to try beyond the ranges: a formula must not come to depend on there being so few.
func (t trial) learnAlphabets(ctx context.Context, r *reading) (alphabets [][]rune, more map[string][]rune) {
	more = map[string][]rune{}
	for i, k := range r.kinds {
		axis := t.axisOf(i, k, nil, nil)
		if axis.Alphabet != nil && !t.alphabetGiven {
			axis.Alphabet, more[axis.Name] = t.learnAlphabet(ctx, r, i)
		}
		alphabets = append(alphabets, axis.Alphabet)
	}
	return alphabets, more
}

func (t trial) learnAlphabet(ctx context.Context, r *reading, i int) (few, all []rune) {
	guessed := []rune(t.alphabet)
	_, words := literalsOf(t.session.Rules.Syntax())
	named := strings.Join(words, "")
	if taken := t.wordsTaken(ctx, r, i, words); taken != "" {
		letters := distinctLetters([]rune(taken))
		return letters, letters
	}
	few, all = guessed, withMoreLetters(guessed, named)
	if !t.takesLetter(ctx, r, i, unusedLetter) {
		taken := distinctLetters([]rune(commonLetters + t.alphabet + named))
		taken = slices.DeleteFunc(taken, func(letter rune) bool { return !t.takesLetter(ctx, r, i, letter) })
		if ctx.Err() == nil { // else some letters have had no fair try
			few, all = fewOf(taken, guessed), taken
		}
	}
	isSpelled := func(p point) bool { return strings.Trim(string(lettersOf(p[i])), string(few)) == "" }
	if !slices.ContainsFunc(r.taken, isSpelled) { // start asks for certain letters
		few = nil
		for j := 0; j < len(r.taken) && len(few) < fewestLetters; j++ {
			few = distinctLetters(append(few, lettersOf(r.taken[j][i])...))
		}
	}
	return few, distinctLetters(slices.Concat(few, all))
}

// wordsTaken joins the words of the rules that start takes for a string, if it has taken nothing else, as for the name
// of a player. It adds an example of each. Otherwise it gives "".
func (t trial) wordsTaken(ctx context.Context, r *reading, i int, words []string) (joined string) {
	isOther := func(p point) bool { return p[i].Kind() != eval.KindStr || !slices.Contains(words, p[i].Str()) }
	if slices.ContainsFunc(r.taken, isOther) {
		return ""
	}
	for _, word := range words {
		if p := withValue(r.taken[0], i, eval.Str(word)); t.takes(ctx, r, p) {
			r.taken = append(r.taken, p)
			joined += word
		}
	}
	return joined
}

// takesLetter reports whether the rules work on an example that has some letter in the place of another.
func (t trial) takesLetter(ctx context.Context, r *reading, i int, letter rune) bool {
	const mostExamples = 12
	if slices.ContainsFunc(r.taken, func(p point) bool { return slices.Contains(lettersOf(p[i]), letter) }) {
		return true
	}
	for _, p := range r.taken[max(len(r.taken)-mostExamples, 0):] {
		for _, old := range distinctLetters(lettersOf(p[i])) {
			if _, err := t.movesAt(ctx, r, withValue(p, i, withLetter(p[i], old, letter))); err == nil {
				return true
			}
		}
	}
	return false
}

// withLetter replaces a letter throughout a string or a grid.
func withLetter(v eval.Value, old, letter rune) eval.Value {
	if v.Kind() == eval.KindStr {
		return eval.Str(strings.ReplaceAll(v.Str(), string(old), string(letter)))
	}
	rows := itemsOf(v)
	for i, row := range rows {
		rows[i] = withLetter(row, old, letter)
	}
	return eval.Tuple(rows...)
}

// fewOf picks from the letters that the rules take so few that strings of some length can all be solved.
func fewOf(all, guessed []rune) []rune {
	const mostKeptWhole, fewestDigits = 5, 4
	few := slices.DeleteFunc(slices.Clone(guessed), func(letter rune) bool { return !slices.Contains(all, letter) })
	wanted := fewestLetters
	switch {
	case len(all) <= mostKeptWhole:
		wanted = len(all)
	case len(few) > 1 && len(few) == len(guessed):
		return few
	case unicode.IsDigit(all[0]): // which may stand beside a mark for a missing one
		wanted = fewestDigits
	}
	for _, letter := range all {
		if len(few) < wanted && !slices.Contains(few, letter) {
			few = append(few, letter)
		}
	}
	slices.Sort(few)
	return few
}

// withMoreLetters widens the guessed alphabets that stand for all digits or all letters.
func withMoreLetters(guessed []rune, named string) []rune {
	// Letters that the rules name are all that there are, unless they are only a mark after the digits.
	areNamed := len(guessed) < fewestLetters || strings.ContainsAny(named, string(guessed[:fewestLetters]))
	if areNamed && !strings.Contains(named, digits) {
		return guessed
	}
	return []rune(strings.NewReplacer("0123", digits, "0459", digits, "abc", "abcdz").Replace(string(guessed)))
}

// distinctLetters keeps the first of each.
func distinctLetters(letters []rune) (distinct []rune) {
	for _, letter := range letters {
		if !slices.Contains(distinct, letter) {
			distinct = append(distinct, letter)
		}
	}
	return distinct
}
