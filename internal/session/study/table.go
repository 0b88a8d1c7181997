package study

import (
	"context"
	"slices"
	"strings"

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
	ctx                      context.Context // in which the user's features run
	records                  []record
	beyondFrom, farthestFrom int

	parameters []formula.Parameter // one for each of the study's names
	variables  []search.Variable   // the parameters that a formula may use
	columns    []int               // each variable's index among the parameters and then the features
	cells      [][][]int64         // by record and variable; nil for a record that a formula cannot read

	constants []int64
	mentions  search.Mentions
}

// newTable takes as variables the names whose values vary and that a formula can read, and the user's features.
func (st *Study) newTable(ctx context.Context, within []record) (*table, error) {
	t := &table{study: st, ctx: ctx, beyondFrom: len(within), constants: st.constants(), mentions: st.mentions()}
	st.addHelpers(&t.mentions)
	rows := make([][]eval.Value, len(within))
	for i := range within {
		var err error
		rows[i], err = st.withFeatures(ctx, st.values(&within[i].Row))
		if err != nil {
			return nil, err
		}
	}
	addVariable := func(column int, name string, leaf *formula.Term, summary columnSummary) {
		if summary.readable && summary.varies {
			v := search.Variable{Name: name, Leaf: leaf, Alphabet: summary.alphabet, Fillers: t.fillers(summary.alphabet)}
			t.variables = append(t.variables, v)
			t.columns = append(t.columns, column)
		}
	}
	for column, name := range st.names() {
		summary := summarizeColumn(rows, column)
		t.parameters = append(t.parameters, st.formulaParameter(column, name, summary.sort))
		addVariable(column, name, formula.Variable(name, summary.sort, len(t.variables), summary.natural), summary)
	}
	for i, f := range st.features {
		column := len(t.parameters) + i
		summary := summarizeColumn(rows, column)
		addVariable(column, f.name, formula.Defined(f.name, f.guess.Expression, summary.sort, len(t.variables)), summary)
	}
	t.records = slices.Clone(within)
	t.farthestFrom = len(within)
	for _, values := range rows {
		t.cells = append(t.cells, t.cellsOf(values))
	}
	return t, nil
}

// fillers gives the letters that were picked to stand for all that the rules do not mention. Binary strings have none.
func (t *table) fillers(alphabet []rune) []rune {
	// The letters of a set such as "aeiou" stand for each other.
	isSet := func(word string) bool { return len(word) > longestShort }
	mentioned := strings.Join(slices.DeleteFunc(slices.Clone(t.mentions.Words), isSet), "")
	if !t.study.alphabetGiven && mentioned == "" && letterSet(t.study.Session.Rules.Syntax()) != "" {
		return alphabet
	}
	isMentioned := func(letter rune) bool { return strings.ContainsRune(mentioned, letter) }
	others := slices.DeleteFunc(slices.Clone(alphabet), isMentioned)
	if t.study.alphabetGiven || len(others) == len(alphabet) || len(others) == 0 || string(alphabet) == "01" {
		return nil
	}
	return others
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
		parameter.Default = defaultText(declared[column].Default)
	}
	return parameter
}

// defaultText writes a default for a formula, which stands alone and so cannot name a class of the rules. It reads
// nothing of such a value, so None will do for that.
func defaultText(v eval.Value) string {
	if holdsInstance(v) {
		return "None"
	}
	return shape.Text(v)
}

func holdsInstance(v eval.Value) bool {
	hasItems := v.Kind() == eval.KindTuple || v.Kind() == eval.KindList
	return v.Kind() == eval.KindObject || hasItems && slices.ContainsFunc(v.Items(), holdsInstance)
}

// add appends records. If there are any, those that were the farthest now count as nearer.
func (t *table) add(nearer, farthest []record) {
	if len(nearer)+len(farthest) > 0 {
		t.farthestFrom = len(t.records) + len(nearer)
	}
	t.addTests(slices.Concat(nearer, farthest))
}

// addTests appends records to the farthest.
func (t *table) addTests(records []record) {
	for _, r := range records {
		t.records = append(t.records, r)
		t.cells = append(t.cells, t.cellsOfRow(&r.Row))
	}
}

// cellsAt gives the cells of a point, or nil if it has none.
func (t *table) cellsAt(p point) [][]int64 {
	args, err := t.study.Domain.Arguments(p)
	if err != nil {
		return nil
	}
	return t.cellsOfRow(&session.Row{Point: p, Arguments: args})
}

// cellsOfRow gives nil if a feature of the user's fails on a row. Beyond the ranges that is no error.
func (t *table) cellsOfRow(row *session.Row) [][]int64 {
	values, err := t.study.withFeatures(t.ctx, t.study.values(row))
	if err != nil {
		return nil
	}
	return t.cellsOf(values)
}

// cellsOf gives a cell for each variable, or nil if one cannot be read.
func (t *table) cellsOf(values []eval.Value) [][]int64 {
	cells := make([][]int64, len(t.columns))
	for i, column := range t.columns {
		items, ok := cellAs(values[column], t.variables[i].Leaf.Sort())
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
	p := &search.Problem{Variables: t.variables, Constants: t.constants, Mentions: t.mentions}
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
		if sort != formula.Int && sort != formula.List {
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
