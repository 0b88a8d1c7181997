package contest

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// templateReader reads a source by a template, with one form for each parameter at a time.
type templateReader struct {
	*Template
	Source
	module        *eval.Module
	parameters    []eval.Parameter
	fieldOf       []int // for each parameter, the first field that is just its name, or -1
	templateLines []templateLine
	patterns      map[string]*regexp.Regexp

	// misfit is the fault of the trial that came furthest, by its count of cases and then of the template's lines.
	misfit         *diag.Error
	misfitProgress []int

	// The trial in hand.
	forms       []form
	next        int          // the index of a line
	cases       int          // that have been read
	linesFitted int          // of the template, in this position
	words       []string     // what stood in each field of this position
	values      []eval.Value // of the parameters
	// hasDigitsAsText says, for each parameter, whether any word that it took for text could be a number.
	hasDigitsAsText []bool
}

// readAll reports whether the whole source is positions in some forms. If it is not, it gives those that were read.
func (r *templateReader) readAll(forms []form) (cases []Case, fits bool) {
	r.forms, r.next, r.cases = forms, 0, 0
	r.hasDigitsAsText = make([]bool, len(forms))
	for len(cases) != r.Count && (r.Count != AnyCount || !r.isRestBlank()) {
		first := r.next
		if !r.readPosition() {
			return cases, false
		}
		cases = append(cases, Case{Line: first, Words: r.typedWords()})
		r.cases++
	}
	if !r.isRestBlank() {
		r.skipBlankLines()
		return cases, r.fail("comes after the %s that the input announces", diag.Count(int64(r.Count), "case"))
	}
	return cases, true
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func (r *templateReader) isRestBlank() bool {
	return !slices.ContainsFunc(r.Lines[r.next:], func(line string) bool { return !isBlank(line) })
}

func (r *templateReader) skipBlankLines() {
	for r.next < len(r.Lines) && isBlank(r.Lines[r.next]) {
		r.next++
	}
}

// fail notes what is wrong with the next line, and gives false.
func (r *templateReader) fail(format string, args ...any) bool {
	progress := []int{r.cases, r.linesFitted}
	if slices.Compare(progress, r.misfitProgress) <= 0 {
		return false
	}
	const longestShown = 60
	fault := diag.Inputf("the input ends within a case")
	if r.next < len(r.Lines) {
		line := diag.Clip(strings.TrimSpace(r.Lines[r.next]), longestShown)
		fault = diag.Inputf("line %d, %q, "+format, append([]any{r.FirstLine + r.next, line}, args...)...)
	}
	r.misfit = fault.Fixf("make %v match the input, line for line; %v says that a count of cases comes first",
		inputOption, diag.Option("counted"))
	r.misfitProgress = progress
	return false
}

// endsEarly is fail, where there is no next line.
func (r *templateReader) endsEarly() bool { return r.fail("is missing") }

func (r *templateReader) readPosition() bool {
	first := r.next
	r.linesFitted = 0
	if first == len(r.Lines) {
		return r.endsEarly()
	}
	r.words = make([]string, len(r.fields))
	r.values = make([]eval.Value, len(r.parameters))
	for i, p := range r.parameters {
		r.values[i] = p.Default
	}
	for _, line := range r.templateLines {
		if !r.readLine(line) {
			return false
		}
		r.linesFitted++
	}
	written, err := r.Fill(r.module, r.values)
	given := strings.Join(r.Lines[first:r.next], "\n")
	if err == nil && r.next > first && slices.Equal(strings.Fields(written), strings.Fields(given)) {
		return true
	}
	r.next = max(r.next-1, first)
	return r.fail("ends a case whose sizes, or other fields, are not those that %v would write", inputOption)
}

// formOf gives the parameter that a field is read into, and its form. Any other field is taken for one word.
func (r *templateReader) formOf(field int) (parameter int, _ form) {
	parameter = slices.Index(r.fieldOf, field)
	if parameter < 0 {
		return parameter, form{layout: asNumber}
	}
	return parameter, r.forms[parameter]
}

func (r *templateReader) readLine(line templateLine) bool {
	if len(line.fields) == 1 {
		if parameter, f := r.formOf(line.fields[0]); f.layout == asRows || f.layout == asTextGrid {
			return r.readRows(parameter, f)
		}
	}
	pattern := r.pattern(line)
	if !pattern.MatchString("") {
		r.skipBlankLines()
	}
	var match []string
	if r.next < len(r.Lines) {
		match = pattern.FindStringSubmatch(strings.TrimSpace(r.Lines[r.next]))
	}
	fits := match != nil
	for i := 0; fits && i < len(line.fields); i++ {
		fits = r.readField(line.fields[i], match[i+1])
	}
	if !fits {
		return r.fail("does not fit %s", r.spell(line))
	}
	r.next++
	return true
}

// pattern matches a line without the spaces at its ends, and has a group for each field.
func (r *templateReader) pattern(line templateLine) *regexp.Regexp {
	literal := func(text string) string {
		return spaces.ReplaceAllString(regexp.QuoteMeta(text), `(?:\s+|^|$$)`) // an empty list may leave one at an end
	}
	source := "^" + literal(line.texts[0])
	for i, field := range line.fields {
		parameter, f := r.formOf(field)
		group := `(\S+)`
		switch {
		case f.layout == asList, len(line.fields) == 1 && (f.layout == asText || parameter < 0):
			group = `(.*?)`
		case f.layout == asText:
			group = `(\S*)`
		}
		source += group + literal(line.texts[i+1])
	}
	source += "$"
	if r.patterns == nil {
		r.patterns = map[string]*regexp.Regexp{}
	}
	if r.patterns[source] == nil {
		r.patterns[source] = regexp.MustCompile(source)
	}
	return r.patterns[source]
}

var spaces = regexp.MustCompile(`\s+`)

func (r *templateReader) readField(field int, text string) bool {
	r.words[field] = text
	parameter, f := r.formOf(field)
	switch {
	case parameter < 0:
	case f.layout == asText:
		r.values[parameter] = r.textOf(parameter, text)
		// Several words are a list, unless an annotation says otherwise.
		return !spaces.MatchString(text) || input.WantsText(r.parameters[parameter])
	case f.layout == asList:
		r.values[parameter] = listOf(text)
	case text == "True" || text == "False":
		r.values[parameter] = eval.Bool(text == "True")
	case isNumber(text):
		r.values[parameter] = numberOf(text)
	default:
		return false
	}
	return true
}

func (r *templateReader) readRows(parameter int, f form) bool {
	count, err := strconv.Atoi(r.words[f.countField])
	if err != nil || count+f.offset < 0 {
		return r.fail("comes with no count of its rows")
	}
	var rows []eval.Value
	for range count + f.offset {
		r.skipBlankLines()
		if r.next == len(r.Lines) {
			return r.endsEarly()
		}
		row := strings.TrimSpace(r.Lines[r.next])
		switch {
		case f.layout == asRows:
			rows = append(rows, listOf(row))
		case spaces.MatchString(row) && input.KindOf(r.parameters[parameter]) != input.TextGrid:
			return false // several words are a list, and that form reports any fault
		default:
			rows = append(rows, r.textOf(parameter, row))
		}
		r.next++
	}
	r.values[parameter] = eval.Tuple(rows...)
	return true
}

// textOf takes a word of a parameter for a string.
func (r *templateReader) textOf(parameter int, word string) eval.Value {
	if isNumber(word) {
		r.hasDigitsAsText[parameter] = true
	}
	return eval.Str(word)
}

func numberOf(word string) eval.Value {
	const decimal = 10
	n, _ := new(big.Int).SetString(word, decimal) // isNumber has passed it
	return eval.BigInt(n)
}

// listOf gives the words of a line. Unless all are numbers, they are strings.
func listOf(line string) eval.Value {
	words := strings.Fields(line)
	itemOf := numberOf
	if slices.ContainsFunc(words, func(word string) bool { return !isNumber(word) }) {
		itemOf = eval.Str
	}
	items := make([]eval.Value, len(words))
	for i, word := range words {
		items[i] = itemOf(word)
	}
	return eval.Tuple(items...)
}

// typedWords gives the position that was read last, as it would be typed.
func (r *templateReader) typedWords() (words []string) {
	count := len(r.parameters)
	for count > 0 && r.fieldOf[count-1] < 0 { // the last ones may keep their defaults
		count--
	}
	for i, v := range r.values[:count] {
		if r.parameters[i].Kind != eval.VarPositional || len(r.parameters) == 1 {
			words = append(words, shape.Text(v))
			continue
		}
		for _, item := range v.Items() {
			words = append(words, shape.Text(item))
		}
	}
	return words
}
