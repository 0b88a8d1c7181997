package input

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Term is the axes of one position of a sum. Most tables have one term.
type Term []Axis

// Arguments makes those of the entry from a value of each axis.
func (t Term) Arguments(e Entry, values []eval.Value) ([]eval.Value, error) {
	last := len(t) - 1
	if last < 0 || !t[last].spread {
		return e.Assemble(slices.Clone(values))
	}
	args := slices.Concat(values[:last], values[last].Items())
	if !eval.Takes(e.Parameters, len(args)) {
		return nil, e.miscount(len(args))
	}
	return args, nil
}

// Term reads the words of one position of a table. Where it is not plain which parameter
// is the list or the string, it takes the one with which the rules take a position.
func (r *Reader) Term(e Entry, words []string, spec Ranges, rulesTake func(args []eval.Value) bool) (Term, error) {
	lengths, err := r.lengths(e, spec.Lengths)
	reading := termReading{Reader: r, entry: e, words: e.withoutDates(words), lengths: lengths, alphabet: spec.Alphabet}
	reading.alphabets = spec.Alphabets
	switch {
	case err != nil:
		return nil, err
	case len(lengths) == 0 && spec.Alphabet != "":
		return nil, diag.Inputf("%v needs %v", alphabetOption, lenOption).Fixf("add, say: %v 1..8", lenOption)
	case len(lengths) > 0 && len(e.Parameters) == 0:
		return nil, e.miscount(1)
	case lengths[unnamed] == nil:
		return reading.axes()
	}
	return reading.placeUnnamedLengths(rulesTake)
}

// termReading is one way to read a term's words.
type termReading struct {
	*Reader
	entry     Entry
	words     []string
	lengths   lengths
	alphabet  string
	alphabets map[string]string
}

// placeUnnamedLengths finds the one parameter that lengths with no name can be meant for, or else the one set of them.
func (t termReading) placeUnnamedLengths(rulesTake func([]eval.Value) bool) (Term, error) {
	candidates := t.sequenceParameters()
	var unplaced []string
	for _, p := range candidates {
		if t.lengths[p.Name] == nil {
			unplaced = append(unplaced, p.Name)
		}
	}
	if len(candidates) == 1 && len(unplaced) == 1 {
		return t.withUnnamedLengths(unplaced)
	}
	var singles [][]string
	for _, name := range unplaced {
		singles = append(singles, []string{name})
	}
	found := t.takenReadings(singles, rulesTake)
	if len(found) != 1 {
		found = t.takenReadings(setsOfSeveral(unplaced), rulesTake)
	}
	if len(found) != 1 {
		const format = "%v does not say which parameter of %s is the list or the string"
		return nil, diag.Inputf(format, lenOption, t.entry.signature()).
			Fixf("name it, as in: %v %s=1..4", lenOption, candidates[0].Name)
	}
	return found[0], nil
}

// withUnnamedLengths reads the words with those lengths for each of some parameters.
func (t termReading) withUnnamedLengths(names []string) (Term, error) {
	t.lengths = maps.Clone(t.lengths)
	for _, name := range names {
		t.lengths[name] = t.lengths[unnamed]
	}
	return t.axes()
}

// takenReadings tries each of some sets of parameters as the lists, and gives the terms that the rules take.
func (t termReading) takenReadings(sets [][]string, rulesTake func([]eval.Value) bool) (found []Term) {
	for _, names := range sets {
		term, err := t.withUnnamedLengths(names)
		if err == nil && term.isTaken(t.entry, rulesTake) {
			found = append(found, term)
		}
	}
	return found
}

// setsOfSeveral gives the subsets of two or more names, unless those would be too many to try.
func setsOfSeveral(names []string) [][]string {
	const mostNames = 6
	if len(names) > mostNames {
		return nil
	}
	sets := [][]string{nil}
	for _, name := range names {
		for _, set := range sets {
			sets = append(sets, append(slices.Clip(set), name))
		}
	}
	return slices.DeleteFunc(sets, func(set []string) bool { return len(set) < 2 })
}

// sequenceParameters gives those that are declared to be a string, if there is
// an alphabet, or else a list. If there are none, any parameter may be.
func (t termReading) sequenceParameters() (declared []eval.Parameter) {
	for _, p := range t.entry.Parameters {
		isList := WantsSequence(p) || p.Kind == eval.VarPositional
		if KindOf(p) != "" || t.alphabet != "" && WantsText(p) || t.alphabet == "" && isList {
			declared = append(declared, p)
		}
	}
	if len(declared) == 0 {
		return t.entry.Parameters
	}
	return declared
}

// isTaken tries a position from the middle of the ranges.
func (t Term) isTaken(e Entry, rulesTake func([]eval.Value) bool) bool {
	values := make([]eval.Value, len(t))
	for i, axis := range t {
		values[i] = axis.middle()
	}
	args, err := t.Arguments(e, values)
	return err == nil && rulesTake(args)
}

// axes makes one of each word, and one of each string, which takes no word.
func (t termReading) axes() (term Term, _ error) {
	parameters := t.entry.Parameters
	words := t.words
	hasLengths := func(i int) bool { return i < len(parameters) && t.lengths[parameters[i].Name] != nil }
	countsVertices := func(i int) bool { return !hasLengths(i) && hasLengths(i+1) && KindOf(parameters[i+1]) == Graph }
	for i := 0; len(words) > 0 || hasLengths(i) || countsVertices(i); i++ {
		p := t.entry.parameter(i)
		if len(words) == 0 && countsVertices(i) { // the graph's lengths say all that a range would
			term = append(term, Axis{Name: p.Name, Items: t.lengths[parameters[i+1].Name]})
			continue
		}
		letters := distinctLetters(cmp.Or(t.alphabets[p.Name], t.alphabet))
		axis := Axis{Name: p.Name, Lengths: t.lengths[p.Name]}
		if axis.Lengths != nil {
			axis.Kind = KindOf(p)
		}
		switch {
		case axis.Lengths == nil:
			axis.Name = t.axisName(i)
		case i >= len(parameters):
			return nil, diag.Inputf("%s has %v, so it takes one range, for all its items", p.Name, lenOption).
				Fixf("drop %s, or drop %v", words[0], lenOption)
		case !axis.Kind.takesItems():
			term = append(term, axis)
			continue
		case axis.Kind == TextGrid && letters == nil:
			return nil, diag.Inputf("%s is a grid of letters, so it needs %v", p.Name, alphabetOption).
				Fixf("add, say: %v '.#'", alphabetOption)
		case letters != nil && !WantsSequence(p) && axis.Kind != Grid:
			axis.Alphabet = letters
			term = append(term, axis)
			continue
		case len(words) == 0:
			return nil, diag.Inputf("%v needs a range for the items of %s", lenOption, p.Name).
				Fixf("give one, as in 1..7; for a string, give %v", alphabetOption)
		default:
			axis.spread = p.Kind == eval.VarPositional
		}
		if err := t.readValues(&axis, words[0], i); err != nil {
			return nil, err
		}
		words = words[1:]
		term = append(term, axis)
	}
	return term, t.checkUsed(term)
}

func distinctLetters(alphabet string) (letters []rune) {
	for _, letter := range text(alphabet).Str() {
		if !slices.Contains(letters, letter) {
			letters = append(letters, letter)
		}
	}
	return letters
}

// axisName names the word at an index for its parameter. Several words of one parameter are heaps[0], heaps[1] and on.
func (t termReading) axisName(index int) string {
	name := t.entry.parameter(index).Name
	last := len(t.entry.Parameters) - 1
	takesSeveral := t.entry.Variadic() || t.entry.Single() && len(t.words) != 1
	if index < last || !takesSeveral {
		return name
	}
	return fmt.Sprintf("%s[%d]", name, index-last)
}

// readValues gives an axis the range or the value that its word says.
func (t termReading) readValues(axis *Axis, word string, index int) error {
	p := t.entry.parameter(index)
	span, err := t.Range(word)
	if WantsText(p) && span != nil {
		return diag.Inputf("%s is a string, so it takes no range of numbers", p.Name).
			Fixf("write, say: %v 0123456789 %v 1..3", alphabetOption, lenOption)
	}
	if !WantsText(p) && (span != nil || err != nil) {
		axis.Items = span
		return err
	}
	value, err := t.value(t.entry, word, index, len(t.words))
	switch {
	case err != nil:
		return err
	case axis.Lengths == nil:
		axis.Fixed = value
	case value.IsInteger():
		axis.Items = &Range{Low: value.BigInt(), Count: 1}
	default:
		return diag.Inputf("the items of %s must be a range or a number, not %s", p.Name, word).
			Fixf("give one, as in 1..7")
	}
	return nil
}

// checkUsed fails if some lengths, or the alphabet, shape none of the axes.
func (t termReading) checkUsed(term Term) error {
	for i, p := range t.entry.Parameters {
		if t.lengths[p.Name] != nil && i >= len(term) {
			return diag.Inputf("%v is for %s, and the ranges stop before it", lenOption, p.Name).
				Fixf("give a value or LOW..HIGH for each of: %s", strings.Join(t.entry.Names(), " "))
		}
	}
	if t.alphabet != "" && !slices.ContainsFunc(term, func(a Axis) bool { return a.Alphabet != nil }) {
		return diag.Inputf("%v gives the letters of a string, and %v is for a list here", alphabetOption, lenOption).
			Fixf("drop %v", alphabetOption)
	}
	return nil
}
