package study

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
)

// Printed is what a judge prints, in terms of the formulas of a report.
type Printed struct {
	Cases    []formula.Case
	Formulas []*Formula // those that it rests on
}

// Printed puts a report's formulas together as a judge's format asks. It gives nil if one of those was not found.
// The report must be about the one measure that the format needs, or about the outcome and the score.
func (st *Study) Printed(r *Report, format contest.Format) (*Printed, error) {
	p := &Printed{}
	bodies := map[Subject]*formula.Term{Drawn: formula.False}
	meanings := formula.Meanings{Names: st.namedConstants()}
	lacksDraws := false
	for _, f := range r.formulasToPrint() {
		drawsAsWin := format.Answer == nil && format.Words.For(game.Draw) == format.Words.For(game.Win)
		if f.Subject == Drawn && (drawsAsWin || f.Status == session.NotFound) {
			lacksDraws = !drawsAsWin
			continue
		}
		if f.Status == session.NotFound {
			return nil, nil
		}
		p.Formulas = append(p.Formulas, f)
		bodies[f.Subject] = f.Body
		for _, parameter := range f.Parameters {
			meanings.Names[parameter.Name] = formula.Variable(parameter.Name, parameter.Sort, 0, false)
		}
	}
	if grundy := bodies[Grundy]; grundy != nil {
		meanings.Names[string(Grundy)] = grundy
		bodies[Losing] = formula.Compare(formula.Equal, grundy, 0)
	}
	if score := bodies[Score]; score != nil {
		meanings.Names[string(Score)] = score
		bodies[Losing] = formula.Compare(formula.AtMost, score, -1)
		bodies[Drawn] = formula.Compare(formula.Equal, score, 0)
	}
	losing, drawn := bodies[Losing], bodies[Drawn]
	meanings.Outcomes = map[string]*formula.Term{"loss": losing, "draw": drawn, "win": formula.Not(losing)}
	if drawn != formula.False {
		meanings.Outcomes["win"] = formula.Not(formula.Or(losing, drawn))
	}

	var err error
	switch {
	case lacksDraws:
		return p.withoutDraws(format, meanings), nil
	case format.Answer != nil:
		p.Cases, err = formula.ReadAnswer(format.Answer.Text, meanings)
	case format.IsNumeric():
		p.Cases = []formula.Case{{Value: bodies[Subject(format.Of)]}}
	default:
		isDrawn := func(row session.Row) bool { return row.Outcome == game.Draw }
		p.Cases, err = wordCases(format.Words, losing, drawn, slices.ContainsFunc(r.Rows, isDrawn))
	}
	return p, err
}

// formulasToPrint gives that for the score alone, if it is no worse than the others, since it tells the outcome too.
func (r *Report) formulasToPrint() []*Formula {
	i := slices.IndexFunc(r.Formulas, func(f *Formula) bool { return f.Subject == Score })
	if i < 0 || len(r.Formulas) == 1 {
		return r.Formulas
	}
	others := slices.Concat(r.Formulas[:i], r.Formulas[i+1:])
	isDoubtful := func(f *Formula) bool {
		return f.Status == session.NotFound || f.Status == session.Guessed || f.Failure != nil
	}
	score := r.Formulas[i]
	if score.Status == session.NotFound || isDoubtful(score) && !slices.ContainsFunc(others, isDoubtful) {
		return others
	}
	return []*Formula{score}
}

// namedConstants gives the ints that the rules assign at their top level, such as a modulus.
func (st *Study) namedConstants() map[string]*formula.Term {
	terms := map[string]*formula.Term{}
	module := st.Session.Rules.Module()
	for _, name := range st.Session.Rules.Parameters() {
		v, _ := module.Global(name)
		if v.Kind() == eval.KindInt && !module.Rebound(name) && !slices.Contains(st.names(), name) {
			terms[name] = formula.Number(v.Int())
		}
	}
	return terms
}

// withoutDraws fills in an answer that need not tell a draw from a win. For any other it gives nil.
func (p *Printed) withoutDraws(format contest.Format, meanings formula.Meanings) *Printed {
	if format.Answer == nil {
		return nil
	}
	meanings.Outcomes = map[string]*formula.Term{"loss": meanings.Outcomes["loss"]}
	cases, err := formula.ReadAnswer(format.Answer.Text, meanings)
	if err != nil {
		return nil
	}
	p.Cases = cases
	return p
}

// wordCases needs no word for a draw unless one has been met. A formula for the score leaves that open.
func wordCases(words contest.Words, losing, drawn *formula.Term, hasDraws bool) ([]formula.Case, error) {
	cases := []formula.Case{{When: losing, Word: words.For(game.Loss)}}
	if drawn != formula.False && words.For(game.Draw) == "" && hasDraws {
		return nil, contest.NoWordForDraw("some position")
	}
	if drawn != formula.False && words.For(game.Draw) != "" {
		cases = append(cases, formula.Case{When: drawn, Word: words.For(game.Draw)})
	}
	return append(cases, formula.Case{Word: words.For(game.Win)}), nil
}

// Function gives what is printed as one function, if that is always a number.
func (p *Printed) Function() (f formula.Function, isNumber bool) {
	f = p.Formulas[0].Function
	f.Name, f.Body = "answer", nil
	for _, c := range slices.Backward(p.Cases) {
		switch {
		case c.Value == nil || c.Continues:
			return f, false
		case c.When == nil:
			f.Body = c.Value
		default:
			f.Body = formula.If(c.When, c.Value, f.Body)
		}
	}
	return f, true
}

// Submission makes a whole program, which reads positions in a judge's format.
func (st *Study) Submission(
	ctx context.Context, report *Report, printed *Printed, format contest.Format,
) (*formula.Program, error) {
	template, err := st.template(format, &report.Rows[0])
	if err != nil {
		return nil, err
	}
	const mostExamples = 2000
	var examples [][]eval.Value
	st.Session.Rules.Module().SetContext(ctx)
	for i := 0; i < len(report.Rows); i += len(report.Rows)/mostExamples + 1 {
		values, err := st.thawed(&report.Rows[i])
		if err != nil {
			return nil, err
		}
		fields, err := template.Values(st.Session.Rules.Module(), values)
		if err != nil {
			return nil, err
		}
		examples = append(examples, fields)
	}
	parameters := printed.Formulas[0].Parameters
	program := &formula.Program{Counted: format.Counted, Cases: printed.Cases}
	program.Reads, err = template.Reads(parameters, examples)
	if err != nil {
		return nil, err
	}
	for _, parameter := range parameters {
		isRead := slices.ContainsFunc(program.Reads, func(read formula.Read) bool { return read.Name == parameter.Name })
		if !isRead && program.Uses(parameter.Name) {
			const option = diag.Option("input")
			return nil, diag.Inputf("the answer needs %s, which the program would not read", parameter.Name).
				Fixf("add {%s} to %v", parameter.Name, option)
		}
	}
	for _, f := range printed.Formulas {
		program.Comments = append(program.Comments, string(f.Subject)+": "+strings.Join(strings.Fields(f.Comment), " "))
		for _, block := range f.Prelude {
			if !slices.Contains(program.Prelude, block) {
				program.Prelude = append(program.Prelude, block)
			}
		}
	}
	return program, nil
}

// Answer gives what a judge prints for a row of a domain, and its text.
func Answer(
	ctx context.Context, domain *session.Domain, answer *contest.Answer, row *session.Row,
) (eval.Value, string, error) {
	st := &Study{Domain: domain}
	return answer.Of(ctx, st.names(), st.values(row), row.Value)
}
