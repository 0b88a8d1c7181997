package contest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

const inputOption = diag.Option("input")

// Reads says how a program reads what the template writes. Each example has the value of each field at one position.
// They show which number of the input gives the length of a list, as n - 1 gives that of a tree's edges.
func (t *Template) Reads(parameters []formula.Parameter, examples [][]eval.Value) ([]formula.Read, error) {
	plan := &readPlan{template: t, examples: examples, names: make([]string, len(t.fields))}
	var reads []formula.Read
	for i, text := range t.texts {
		if t.touchesField(i) {
			return nil, diag.Inputf("a program cannot tell the fields of %v from what is next to them", inputOption).
				Fixf("put a space or \\n on both sides of each field")
		}
		reads = append(reads, make([]formula.Read, len(strings.Fields(text)))...)
		if i == len(t.fields) {
			break
		}
		read, err := plan.read(i, parameters)
		if err != nil {
			return nil, err
		}
		reads = append(reads, read)
	}
	return reads, nil
}

// touchesField reports whether no white space parts one of the texts from a field beside it.
func (t *Template) touchesField(i int) bool {
	text := t.texts[i]
	if text == "" {
		return i > 0
	}
	touchesLeft := i > 0 && strings.TrimLeft(text, " \t\n") == text
	touchesRight := i < len(t.fields) && strings.TrimRight(text, " \t\n") == text
	return touchesLeft || touchesRight
}

type readPlan struct {
	template *Template
	examples [][]eval.Value
	names    []string // of the variable that each field so far is read into
}

func (p *readPlan) read(field int, parameters []formula.Parameter) (read formula.Read, err error) {
	source := p.template.sources[field]
	isNamed := func(name string) func(formula.Parameter) bool {
		return func(parameter formula.Parameter) bool { return parameter.Name == name }
	}
	read.Name = fmt.Sprint("field", field+1)
	for slices.ContainsFunc(parameters, isNamed(read.Name)) {
		read.Name += "_"
	}
	if i := slices.IndexFunc(parameters, isNamed(source)); i >= 0 && !slices.Contains(p.names, source) {
		read.Name, read.Sort = source, parameters[i].Sort
	}
	if slices.ContainsFunc(p.examples, func(example []eval.Value) bool { return !isWords(example[field], read.Sort) }) {
		return read, diag.Inputf("a program cannot read {%s} back from %v", source, inputOption).
			Fixf("let each field be an int, or a parameter that is a list, a table, or a word that is never empty")
	}
	p.names[field] = read.Name
	if read.Sort == formula.Int || read.Sort == formula.Text {
		return read, nil
	}
	read.Length = p.size(field, "len("+source+")", lengthOf, true)
	if read.Length == nil {
		return read, unknownSize("len(" + source + ")")
	}
	if read.Sort == formula.Table {
		read.Width = p.size(field, "len("+source+"[0])", widthOf, false)
		if read.Width == nil {
			return read, unknownSize("len(" + source + "[0])")
		}
	}
	return read, nil
}

func unknownSize(size string) error {
	return diag.Inputf("the input does not say %s before the items", size).Fixf("add {%s} to %v", size, inputOption)
}

// isWords reports whether a value is of some sort, and is written as one word for each int or string in it.
func isWords(v eval.Value, sort formula.Sort) bool {
	switch sort {
	case formula.Int:
		return v.IsInteger() && v.Kind() != eval.KindBool
	case formula.Text:
		return v.Kind() == eval.KindStr && len(strings.Fields(v.Str())) == 1
	}
	item := map[formula.Sort]formula.Sort{
		formula.List: formula.Int, formula.Table: formula.List, formula.TextTable: formula.Text,
	}[sort]
	isSequence := v.Kind() == eval.KindTuple || v.Kind() == eval.KindList
	return isSequence && !slices.ContainsFunc(v.Items(), func(v eval.Value) bool { return !isWords(v, item) })
}

// A measurer gives a size of a list, and whether the list shows it.
type measurer func(list eval.Value) (size int64, shown bool)

func lengthOf(list eval.Value) (int64, bool) { return int64(len(list.Items())), true }

func widthOf(rows eval.Value) (int64, bool) {
	if len(rows.Items()) == 0 {
		return 0, false
	}
	return lengthOf(rows.Items()[0])
}

// size gives a term for a size of a field, or nil. The best is from an earlier field that spells it. Next, if the size
// varies, comes a field that keeps in step with it. If it does not, a field that equals it does, if trustEqual is set.
func (p *readPlan) size(field int, spelling string, measure measurer, trustEqual bool) (size *formula.Term) {
	fixed, isFixed := p.difference(field, measure, func([]eval.Value) int64 { return 0 })
	for earlier := range field {
		if p.examples[0][earlier].Kind() != eval.KindInt {
			continue
		}
		offset, inStep := p.difference(field, measure, func(example []eval.Value) int64 { return example[earlier].Int() })
		if !inStep {
			continue
		}
		term := formula.Variable(p.names[earlier], formula.Int, 0, false)
		if offset > 0 {
			term = formula.Add.Of(term, formula.Number(offset))
		} else if offset < 0 {
			term = formula.Subtract.Of(term, formula.Number(-offset))
		}
		if strings.Contains(p.template.sources[earlier], spelling) {
			return term
		}
		if size == nil && (!isFixed || trustEqual && offset == 0) {
			size = term
		}
	}
	if size == nil && isFixed {
		return formula.Number(fixed)
	}
	return size
}

// difference gives a field's size less some number, if that is the same in all the examples.
func (p *readPlan) difference(field int, measure measurer, number func([]eval.Value) int64) (offset int64, same bool) {
	for _, example := range p.examples {
		size, shown := measure(example[field])
		if !shown {
			continue
		}
		if same && size-number(example) != offset {
			return 0, false
		}
		offset, same = size-number(example), true
	}
	return offset, same
}
