package study

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// table is the positions that a search sees, with their values in the form that formulas read.
//
// The records are in three runs. A search fits the first, may fit the second, and keeps the third to test with:
//
//	| within the ranges | nearer ones beyond them | the farthest |
//	0                   beyondFrom                farthestFrom
type table struct {
	study                    *Study
	records                  []record
	beyondFrom, farthestFrom int

	parameters []formula.Parameter // one for each of the study's names
	variables  []search.Variable   // the parameters that a formula may use
	columns    []int               // each variable's index among the parameters
	cells      [][][]int64         // by record and variable; nil for a record that a formula cannot read
}

// newTable takes as variables the names whose values vary, and are ints, lists of them or strings.
func (st *Study) newTable(within []record) *table {
	t := &table{study: st, beyondFrom: len(within)}
	rows := make([][]eval.Value, len(within))
	for i := range within {
		rows[i] = st.values(&within[i].Row)
	}
	for column, name := range st.names() {
		summary := summarizeColumn(rows, column)
		t.parameters = append(t.parameters, st.formulaParameter(column, name, summary.sort))
		if summary.readable && summary.varies {
			leaf := formula.Variable(name, summary.sort, len(t.variables), summary.natural)
			t.variables = append(t.variables, search.Variable{Name: name, Leaf: leaf, Alphabet: summary.alphabet})
			t.columns = append(t.columns, column)
		}
	}
	t.add(within, nil)
	return t
}

// columnSummary is what all the values of one name have in common.
type columnSummary struct {
	sort     formula.Sort // of the first
	readable bool         // a formula can read each, and each has that sort
	varies   bool
	natural  bool   // no number in them is negative
	alphabet []rune // their letters, in order, if they are strings
}

func summarizeColumn(rows [][]eval.Value, column int) columnSummary {
	first := rows[0][column]
	_, sort, _ := cellOf(first)
	summary := columnSummary{sort: sort, readable: true, natural: true}
	letters := map[rune]bool{}
	for _, row := range rows {
		items, ownSort, ok := cellOf(row[column])
		summary.readable = summary.readable && ok && ownSort == sort
		summary.varies = summary.varies || shape.Compare(row[column], first) != 0
		for _, n := range items {
			summary.natural = summary.natural && n >= 0
			if sort == formula.Text {
				letters[rune(n)] = true
			}
		}
	}
	summary.alphabet = slices.Sorted(maps.Keys(letters))
	return summary
}

// formulaParameter declares one of the names as the rules do, with its star or its default.
func (st *Study) formulaParameter(column int, name string, sort formula.Sort) formula.Parameter {
	parameter := formula.Parameter{Name: name, Sort: sort}
	declared := st.Domain.Entry().Parameters
	if isSetting := column >= len(declared); isSetting {
		return parameter
	}
	parameter.Starred = declared[column].Kind == eval.VarPositional
	if hasDefault(declared[column]) {
		parameter.Default = shape.Text(declared[column].Default)
	}
	return parameter
}

// largestItem bounds the items of a list more tightly than an int, to leave room for their sum.
const largestItem = formula.Largest >> 12

// cellOf gives a value as a formula reads it: an int, the items of a list, or the code points of a string.
// It reports false for any other value, and for numbers that are too large.
func cellOf(v eval.Value) (items []int64, sort formula.Sort, ok bool) {
	switch v.Kind() {
	case eval.KindInt, eval.KindBool:
		n := eval.ToInteger(v).Int()
		return []int64{n}, formula.Int, -formula.Largest < n && n < formula.Largest
	case eval.KindStr:
		for _, letter := range v.Str() {
			items = append(items, int64(letter))
		}
		return items, formula.Text, true
	case eval.KindTuple, eval.KindList:
		for _, item := range v.Items() {
			n, sort, ok := cellOf(item)
			if !ok || sort != formula.Int || n[0] < -largestItem || n[0] > largestItem {
				return nil, formula.List, false
			}
			items = append(items, n[0])
		}
		return items, formula.List, true
	}
	return nil, formula.Int, false
}

// add appends records. If there are any, those that were the farthest now count as nearer.
func (t *table) add(nearer, farthest []record) {
	if len(nearer)+len(farthest) > 0 {
		t.farthestFrom = len(t.records) + len(nearer)
	}
	for _, r := range slices.Concat(nearer, farthest) {
		t.records = append(t.records, r)
		t.cells = append(t.cells, t.cellsOf(&r.Row))
	}
}

// cellsOf gives a cell for each variable, or nil if one cannot be read.
func (t *table) cellsOf(row *session.Row) [][]int64 {
	values := t.study.values(row)
	cells := make([][]int64, len(t.columns))
	for i, column := range t.columns {
		items, _, ok := cellOf(values[column])
		if !ok {
			return nil
		}
		cells[i] = items
	}
	return cells
}

// largestWithin gives the size of the largest position within the ranges.
func (t *table) largestWithin() size { return t.records[t.beyondFrom-1].size }

// emptyProblem gives a problem about a subject, with no rows yet.
func (t *table) emptyProblem(subject Subject) *search.Problem {
	p := &search.Problem{Variables: t.variables, Constants: t.study.constants()}
	if subject.IsCondition() {
		p.Sort = formula.Bool
	}
	return p
}

// problem poses a subject. It gives nil if some position within the ranges has no value that a formula could give.
// The ID of each row is the index of its record.
func (t *table) problem(subject Subject) *search.Problem {
	p := t.emptyProblem(subject)
	for id, r := range t.records {
		value, _, ok := cellOf(subject.of(r.Value))
		if !ok && id < t.beyondFrom {
			return nil
		}
		if !ok || t.cells[id] == nil {
			continue
		}
		row := search.Row{Cells: t.cells[id], Value: value[0], ID: id}
		switch {
		case id < t.beyondFrom:
			p.Within = append(p.Within, row)
		case id < t.farthestFrom:
			p.Beyond = append(p.Beyond, row)
		default:
			p.HeldOut = append(p.HeldOut, row)
		}
	}
	return p
}

// constants gives the first few numbers that the ranges or the rules name, since a formula may well need them.
func (st *Study) constants() (found []int64) {
	const (
		mostConstants = 3
		smallest      = 3 // the search tries the smaller ones anyway
		largest       = 999
	)
	for _, v := range st.namedValues() {
		items, sort, _ := cellOf(v)
		if sort == formula.Text {
			continue
		}
		for _, n := range items {
			if smallest <= n && n <= largest && len(found) < mostConstants && !slices.Contains(found, n) {
				found = append(found, n)
			}
		}
	}
	return found
}

// namedValues lists the fixed words of the ranges, then the settings that do not vary, then the rules' literals.
func (st *Study) namedValues() (values []eval.Value) {
	for _, axis := range st.Domain.Axes {
		values = append(values, axis.Fixed)
	}
	file := st.Session.Rules
	for _, setting := range file.Parameters() {
		if !slices.Contains(st.names(), setting) {
			v, _ := file.Module().Global(setting)
			values = append(values, v)
		}
	}
	syntax.Inspect(file.Syntax().Module, func(node syntax.Node) bool {
		if constant, isConstant := node.(*syntax.Constant); isConstant {
			v, _ := eval.Literal(constant)
			values = append(values, v)
		}
		_, assigns := node.(*syntax.Assign) // this may be the default of a setting that has another value now
		return !assigns && !isShow(node)
	})
	return values
}
