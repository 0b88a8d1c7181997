package contest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Case is a position of a judge's input, as it would be typed.
type Case struct {
	Line  int // the index of its first
	Words []string
}

// layout is how UsualTemplate writes a parameter.
type layout int

const (
	asNumber   layout = iota // on the first line
	asList                   // its length on the first line, and its items on a line of their own
	asText                   // on a line of its own
	asRows                   // their count on the first line, and then each on a line
	asTree                   // like rows, with 1 more than their count
	asGrid                   // like rows, with their width after their count
	asTextGrid               // like a grid, whose rows are strings
)

// Readings gives each way in which some lines are so many positions, written as UsualTemplate has it.
// There may be several, since a parameter without an annotation could be of any kind.
func Readings(lines []string, count int, parameters []eval.Parameter) (readings [][]Case) {
	const mostParameters = 8 // the layouts to try grow fourfold with each
	if len(parameters) == 0 || len(parameters) > mostParameters {
		return nil
	}
	var try func(layouts []layout)
	try = func(layouts []layout) {
		if len(layouts) < len(parameters) {
			for _, next := range layoutsOf(parameters[len(layouts)]) {
				try(append(slices.Clip(layouts), next))
			}
			return
		}
		r := &caseReader{lines: lines, parameters: parameters, layouts: layouts}
		cases := r.all(count)
		isSame := func(other []Case) bool {
			return slices.EqualFunc(cases, other, func(a, b Case) bool { return slices.Equal(a.Words, b.Words) })
		}
		if cases != nil && !slices.ContainsFunc(readings, isSame) {
			readings = append(readings, cases)
		}
	}
	try(nil)
	return readings
}

func layoutsOf(p eval.Parameter) []layout {
	byKind := map[input.Kind]layout{
		input.Permutation: asList, input.Graph: asRows, input.Tree: asTree, input.Grid: asGrid, input.TextGrid: asTextGrid,
	}
	if l, hasKind := byKind[input.KindOf(p)]; hasKind {
		return []layout{l}
	}
	switch {
	case p.Kind == eval.VarPositional || input.WantsSequence(p):
		return []layout{asList, asRows}
	case input.WantsText(p):
		return []layout{asText}
	case p.Annotation == "int":
		return []layout{asNumber}
	}
	return []layout{asNumber, asList, asText, asRows}
}

// caseReader reads the lines in one layout for each parameter.
type caseReader struct {
	lines      []string
	parameters []eval.Parameter
	layouts    []layout

	next   int
	failed bool
}

// all gives the cases, or nil unless the lines hold just so many.
func (r *caseReader) all(count int) (cases []Case) {
	for len(cases) < count && !r.failed {
		first := r.next
		cases = append(cases, Case{Line: first, Words: r.position()})
	}
	if r.failed || strings.TrimSpace(strings.Join(r.lines[r.next:], "")) != "" {
		return nil
	}
	return cases
}

func (r *caseReader) line() string {
	if r.next == len(r.lines) {
		r.failed = true
		return ""
	}
	r.next++
	return strings.TrimSpace(r.lines[r.next-1])
}

func (r *caseReader) position() (words []string) {
	var header []string
	if slices.ContainsFunc(r.layouts, func(l layout) bool { return l != asText }) {
		header = strings.Fields(r.line())
	}
	for i, l := range r.layouts {
		if l == asText {
			words = append(words, eval.Quote(r.line()))
			continue
		}
		if len(header) == 0 || !isNumber(header[0]) {
			r.failed = true
			return nil
		}
		number := header[0]
		header = header[1:]
		if (l == asGrid || l == asTextGrid) && len(header) > 0 {
			header = header[1:] // the rows show their width
		}
		switch {
		case l == asNumber:
			words = append(words, number)
		case r.parameters[i].Kind == eval.VarPositional && len(r.layouts) > 1:
			words = append(words, r.items(l, number)...)
		default:
			words = append(words, tupleOf(r.items(l, number)))
		}
	}
	r.failed = r.failed || len(header) > 0
	return words
}

// items reads those of a list, or its rows. One row of one item is left to be read as a list.
func (r *caseReader) items(l layout, length string) (items []string) {
	count, err := strconv.Atoi(length)
	if l == asTree {
		count--
	}
	if l == asList || count == 0 {
		items = literals(r.line())
	}
	for l == asTextGrid && len(items) < count && !r.failed {
		items = append(items, eval.Quote(r.line()))
	}
	for l != asList && len(items) < count && !r.failed {
		row := literals(r.line())
		r.failed = r.failed || l == asRows && len(row) == 1 && count == 1
		items = append(items, tupleOf(row))
	}
	r.failed = r.failed || err != nil || len(items) != count
	return items
}

// literals gives the words of a line in Python. Unless all are numbers, they are strings.
func literals(line string) []string {
	words := strings.Fields(line)
	if slices.ContainsFunc(words, func(word string) bool { return !isNumber(word) }) {
		for i, word := range words {
			words[i] = eval.Quote(word)
		}
	}
	return words
}

// isNumber reports whether a word is an int as Python writes it, and so has no leading zero.
func isNumber(word string) bool {
	digits := strings.TrimPrefix(word, "-")
	return digits == "0" || digits != "" && digits[0] != '0' && strings.Trim(digits, "0123456789") == ""
}

func tupleOf(items []string) string {
	if len(items) == 0 {
		return "()"
	}
	return "(" + strings.Join(items, ",") + ",)"
}
