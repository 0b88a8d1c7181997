package contest

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// A template does not say which of its fields are ints, strings or lists. So it is read back by trial: each choice of
// a form for the parameters is tried on the whole input, and stands only if the template then writes that input again.
// That also checks the fields which are no parameters, such as {len(a)}.
//
// One word could be a string or a list of one item, and rules often run on either without an error. It is taken for a
// string, as on the command line. If it is all digits, and the rules accept both, the user must say which.

// form is how the field of a parameter is read.
type form struct {
	layout layout // asNumber, asList, asText, asRows or asTextGrid
	// The count of rows is the value of an earlier field, plus an offset.
	countField int
	offset     int
}

// Source is a judge's input, to be read by a template.
type Source struct {
	Lines []string
	Count int // of its positions, or AnyCount
	// FirstLine is the number of the first of the lines, for messages.
	FirstLine int
}

// AnyCount is the Count of an input whose positions go on to its end.
const AnyCount = -1

// ReadBack gives the positions that the template wrote. Its fields must have been compiled in a module, over some
// parameters. If there are several ways to read the input, it takes the plainest that accepts passes.
func (t *Template) ReadBack(
	ctx context.Context, module *eval.Module, parameters []eval.Parameter, source Source, accepts func([]Case) bool,
) ([]Case, error) {
	r := &templateReader{Template: t, Source: source, module: module, parameters: parameters}
	choices, err := r.prepare()
	if err != nil {
		return nil, err
	}
	const mostTried = 200_000
	var refused []Case
	startsWell := false // some reading gives cases that the rules accept, before it stops fitting
	tried := 0
	for forms := range eachChoice(choices) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tried++
		if tried > mostTried {
			return nil, diag.Inputf("there are too many ways to read the input by %v", inputOption).
				Fixf("annotate the parameters, as in: def moves(a: tuple, s: str, k: int)")
		}
		module.SetContext(ctx)
		cases, fits := r.readAll(forms)
		switch {
		case !fits:
			startsWell = startsWell || len(cases) > 0 && accepts(cases)
		case accepts(cases):
			return cases, r.refuseIfAmbiguous(forms, choices, accepts)
		case refused == nil:
			refused = cases
		}
	}
	if refused != nil && !startsWell { // to solve them will show what the rules have against them
		return refused, nil
	}
	return nil, r.misfit
}

// refuseIfAmbiguous fails if the trial that has just ended took digits for text, and they do as well as numbers.
func (r *templateReader) refuseIfAmbiguous(forms []form, choices [][]form, accepts func([]Case) bool) error {
	asNumbers := map[layout]layout{asText: asList, asTextGrid: asRows}
	for i, hasDigits := range slices.Clone(r.hasDigitsAsText) {
		if !hasDigits {
			continue
		}
		rival := slices.Clone(forms)
		rival[i].layout = asNumbers[forms[i].layout]
		if !slices.Contains(choices[i], rival[i]) {
			continue
		}
		if cases, fits := r.readAll(rival); fits && accepts(cases) {
			name := r.parameters[i].Name
			text, numbers := "str", "tuple"
			if forms[i].layout == asTextGrid {
				text, numbers = "TextGrid", "Grid"
			}
			return diag.Inputf("the input does not show whether %s holds digits as text, or numbers", name).
				Fixf("annotate it, as %s: %s or as %s: %s", name, text, name, numbers)
		}
	}
	return nil
}

// prepare finds the field of each parameter, and gives the forms that it may have.
func (r *templateReader) prepare() (choices [][]form, err error) {
	r.splitLines()
	for _, p := range r.parameters {
		field := slices.Index(r.sources, p.Name)
		if field < 0 && p.Default.IsAbsent() {
			return nil, diag.Inputf("%v has no field {%s}, so no position can be read from it", inputOption, p.Name).
				Fixf("give each parameter a field that holds just its name")
		}
		r.fieldOf = append(r.fieldOf, field)
		choices = append(choices, r.formsOf(p, field))
	}
	return choices, nil
}

// trialOrder has the layouts of a field, from the plainest.
var trialOrder = []layout{asNumber, asText, asList, asTextGrid, asRows, asTree, asGrid}

// formsOf lists the plainest first.
func (r *templateReader) formsOf(p eval.Parameter, field int) (forms []form) {
	if field < 0 {
		return []form{{}}
	}
	layouts := layoutsOf(p)
	mayBeRows := slices.Contains(layouts, asRows)
	if mayBeRows && input.KindOf(p) == "" {
		layouts = append(layouts, asTextGrid)
	}
	for _, l := range trialOrder {
		if !slices.Contains(layouts, l) {
			continue
		}
		if l == asTree || l == asGrid {
			l = asRows
		}
		if l != asRows && l != asTextGrid {
			forms = append(forms, form{layout: l})
			continue
		}
		for earlier := range field {
			if r.standsAlone(field) { // the offset of -1 is for the edges of a tree, after its count of vertices
				forms = append(forms, form{l, earlier, 0}, form{l, earlier, -1})
			}
		}
	}
	return forms
}

// eachChoice goes through the ways to take one form from each list. It reuses the slice that it yields.
func eachChoice(choices [][]form) iter.Seq[[]form] {
	return func(yield func([]form) bool) {
		chosen := make([]form, len(choices))
		var chooseFrom func(i int) bool
		chooseFrom = func(i int) bool {
			if i == len(choices) {
				return yield(chosen)
			}
			for _, chosen[i] = range choices[i] {
				if !chooseFrom(i + 1) {
					return false
				}
			}
			return true
		}
		chooseFrom(0)
	}
}

// templateLine is a line of a template.
type templateLine struct {
	texts  []string // one before each field, and one after the last
	fields []int    // their indices in the template
}

// splitLines leaves out those that are blank.
func (r *templateReader) splitLines() {
	line := templateLine{}
	for i, text := range r.texts {
		pieces := strings.Split(text, "\n")
		for _, piece := range pieces[:len(pieces)-1] {
			line.texts = append(line.texts, piece)
			if line.fields != nil || strings.TrimSpace(piece) != "" {
				r.templateLines = append(r.templateLines, line)
			}
			line = templateLine{}
		}
		if i < len(r.fields) { // the last text ends in a new line, so nothing is left of it
			line.texts = append(line.texts, pieces[len(pieces)-1])
			line.fields = append(line.fields, i)
		}
	}
}

// standsAlone reports whether a field has a line to itself.
func (r *templateReader) standsAlone(field int) bool {
	return slices.ContainsFunc(r.templateLines, func(line templateLine) bool {
		return slices.Equal(line.fields, []int{field}) && strings.TrimSpace(strings.Join(line.texts, "")) == ""
	})
}

// spell writes a line of the template as it was typed.
func (r *templateReader) spell(line templateLine) string {
	text := line.texts[0]
	for i, field := range line.fields {
		text += "{" + r.sources[field] + "}" + line.texts[i+1]
	}
	return text
}
