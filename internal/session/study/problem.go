package study

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// Subject is what a formula says of a position. It names the formula's function too.
type Subject string

// The subjects.
const (
	Losing Subject = "losing"
	Drawn  Subject = "drawn"
	Grundy Subject = "grundy"
	Score  Subject = "score"
)

// IsCondition reports whether a formula for the subject is true or false, and not a number.
func (s Subject) IsCondition() bool { return s == Losing || s == Drawn }

// of gives the subject's value, which is absent if the position has none.
func (s Subject) of(v game.Value) eval.Value {
	if s.IsCondition() {
		return eval.Bool(v.Outcome == map[Subject]game.Outcome{Losing: game.Loss, Drawn: game.Draw}[s])
	}
	if n := v.Number(game.Measure(s)); n != nil {
		return eval.BigInt(n)
	}
	return eval.Value{}
}

// names lists what an expression sees: the entry's parameters, and then the swept settings.
func (st *Study) names() (names []string) {
	for _, p := range st.Domain.Entry().Parameters {
		names = append(names, p.Name)
	}
	for _, axis := range st.Domain.Axes[:st.Domain.Sweeps] {
		if slices.Contains(names, axis.Name) {
			axis.Name += "_setting"
		}
		names = append(names, axis.Name)
	}
	return names
}

// values gives a value for each of the names.
func (st *Study) values(row *session.Row) []eval.Value {
	return slices.Concat(st.Domain.Entry().Grouped(row.Arguments), row.Point[:st.Domain.Sweeps])
}

// cell gives a value as a formula sees it, or reports that it cannot.
func cell(v eval.Value) (items []int64, sort formula.Sort, ok bool) {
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
			n, sort, ok := cell(item)
			if !ok || sort != formula.Int || max(n[0], -n[0]) > formula.Largest>>12 {
				return nil, formula.List, false
			}
			items = append(items, n[0])
		}
		return items, formula.List, true
	}
	return nil, formula.Int, false
}

// table is the positions that a search sees. A row's ID is its index in records.
type table struct {
	*Study
	records    []record
	cells      [][][]int64 // by record; nil if a formula cannot see it
	variables  []search.Variable
	columns    []int // each variable's index among the names
	parameters []formula.Parameter
	// The records run from those within the ranges, through the nearer ones, to the farthest.
	within, nearer int
}

// newTable takes as variables the names whose values vary, and are ints, lists of them or strings.
func (st *Study) newTable(within []record) *table {
	t, entry := &table{Study: st, within: len(within)}, st.Domain.Entry()
	values := make([][]eval.Value, len(within))
	for i := range within {
		values[i] = st.values(&within[i].Row)
	}
	for column, name := range st.names() {
		_, sort, usable := cell(values[0][column])
		varies, natural, letters := false, true, map[rune]bool{}
		for _, row := range values {
			items, own, ok := cell(row[column])
			usable, varies = usable && ok && own == sort, varies || shape.Compare(row[column], values[0][column]) != 0
			for _, n := range items {
				natural = natural && n >= 0
				if sort == formula.Text {
					letters[rune(n)] = true
				}
			}
		}
		parameter := formula.Parameter{Name: name, Sort: sort}
		if column < len(entry.Parameters) {
			parameter.Starred = entry.Parameters[column].Kind == eval.VarPositional
			if !entry.Parameters[column].Default.IsAbsent() {
				parameter.Default = shape.Text(entry.Parameters[column].Default)
			}
		}
		t.parameters = append(t.parameters, parameter)
		if usable && varies {
			variable := search.Variable{Name: name, Leaf: formula.Variable(name, sort, len(t.variables), natural)}
			for letter := range letters {
				variable.Alphabet = append(variable.Alphabet, letter)
			}
			slices.Sort(variable.Alphabet)
			t.variables, t.columns = append(t.variables, variable), append(t.columns, column)
		}
	}
	t.add(within, nil)
	return t
}

// add appends records. Those that were the farthest no longer are.
func (t *table) add(nearer, farthest []record) {
	if len(nearer)+len(farthest) > 0 {
		t.nearer = len(t.records) + len(nearer)
	}
	for _, r := range slices.Concat(nearer, farthest) {
		cells, values := [][]int64{}, t.values(&r.Row)
		for _, column := range t.columns {
			items, _, ok := cell(values[column])
			cells = append(cells, items)
			if !ok {
				cells = nil
				break
			}
		}
		t.records, t.cells = append(t.records, r), append(t.cells, cells)
	}
}

// problem poses a subject. It gives nil if some position within the ranges has no such value.
func (t *table) problem(subject Subject) *search.Problem {
	p := &search.Problem{Variables: t.variables, Constants: t.constants()}
	if subject.IsCondition() {
		p.Sort = formula.Bool
	}
	for id, r := range t.records {
		value, _, ok := cell(subject.of(r.Value))
		switch {
		case !ok && id < t.within:
			return nil
		case !ok || t.cells[id] == nil:
		case id < t.within:
			p.Within = append(p.Within, search.Row{Cells: t.cells[id], Value: value[0], ID: id})
		case id < t.nearer:
			p.Beyond = append(p.Beyond, search.Row{Cells: t.cells[id], Value: value[0], ID: id})
		default:
			p.HeldOut = append(p.HeldOut, search.Row{Cells: t.cells[id], Value: value[0], ID: id})
		}
	}
	return p
}

// constants gives the first few numbers, above the smallest, that the rules or the fixed words name.
func (t *table) constants() (found []int64) {
	note := func(v eval.Value) {
		items, sort, _ := cell(v)
		for _, n := range items {
			if sort != formula.Text && n > 2 && n < 1000 && len(found) < 3 && !slices.Contains(found, n) {
				found = append(found, n)
			}
		}
	}
	for _, axis := range t.Domain.Axes {
		note(axis.Fixed)
	}
	for _, name := range t.Session.Rules.Parameters() {
		if v, _ := t.Session.Rules.Module().Global(name); !slices.Contains(t.names(), name) {
			note(v)
		}
	}
	syntax.Inspect(t.Session.Rules.Syntax().Module, func(node syntax.Node) bool {
		if constant, is := node.(*syntax.Constant); is {
			v, _ := eval.Literal(constant)
			note(v)
		}
		_, assigns := node.(*syntax.Assign)
		def, is := node.(*syntax.FunctionDef)
		return !assigns && (!is || def.Name != "show")
	})
	return found
}
