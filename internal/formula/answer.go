package formula

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Meanings says what the names in a judge's answer stand for.
type Meanings struct {
	Names    map[string]*Term // the inputs, and the formulas for numbers such as score
	Outcomes map[string]*Term // the condition for each of win, loss and draw; nil if those are not known
}

// ReadAnswer turns a Python expression for what a judge prints into the cases of a program.
func ReadAnswer(text string, meanings Meanings) ([]Case, error) {
	file, expression, err := syntax.ParseExpr(answerOption.String(), text)
	if err != nil {
		return nil, err
	}
	r := &answerReader{Meanings: meanings}
	cases := r.cases(expression, nil)
	if r.refused != nil {
		span := r.refused.Range()
		part := file.Text[span.Start:span.End]
		return nil, diag.Inputf("%s, in %v, cannot be written as a formula", part, answerOption).
			Fixf("use the inputs, ints, + - * // %% ^, comparisons, if and else, abs, min, max, sum, len and xor")
	}
	return cases, nil
}

const answerOption = diag.Option("answer")

type answerReader struct {
	Meanings
	refused syntax.Expr // the first part that has no term
}

// refuse notes an expression, and gives a term to go on with.
func (r *answerReader) refuse(e syntax.Expr) *Term {
	if r.refused == nil {
		r.refused = e
	}
	return Number(0)
}

// cases reads an answer that is given if a condition holds, or always if that is nil.
func (r *answerReader) cases(e syntax.Expr, when *Term) []Case {
	if choice, isChoice := e.(*syntax.IfExp); isChoice {
		test := r.condition(choice.Test)
		if when != nil {
			test = And(when, test)
		}
		return append(r.cases(choice.Body, test), r.cases(choice.OrElse, when)...)
	}
	if word, isWord := wordOf(e); isWord {
		return []Case{{When: when, Word: word}}
	}
	if name, isName := e.(*syntax.Name); isName && name.ID == "outcome" && r.Outcomes != nil {
		return r.wordCases(when, []string{"loss", "draw", "win"}, r.Outcomes["loss"], r.Outcomes["draw"])
	}
	value := r.term(e)
	if value.Sort() == Bool {
		return r.wordCases(when, []string{"True", "False"}, value)
	}
	return []Case{{When: when, Value: r.number(e)}}
}

// wordCases gives a word for each test, and the last word where none of them holds.
func (r *answerReader) wordCases(when *Term, words []string, tests ...*Term) (cases []Case) {
	for i, test := range tests {
		if when != nil {
			test = And(when, test)
		}
		cases = append(cases, Case{When: test, Word: words[i]})
	}
	return append(cases, Case{When: when, Word: words[len(tests)]})
}

// wordOf gives the text of a string, or of a name such as WIN.
func wordOf(e syntax.Expr) (word string, isWord bool) {
	switch e := e.(type) {
	case *syntax.Name:
		word, isWord = map[string]string{"WIN": "win", "LOSS": "loss", "DRAW": "draw"}[e.ID]
	case *syntax.Constant:
		word, isWord = e.Value.(string)
	}
	return word, isWord
}

func (r *answerReader) number(e syntax.Expr) *Term {
	t := r.term(e)
	if t.Sort() == Bool {
		return Count.Of(t)
	}
	if t.Sort() != Int {
		return r.refuse(e)
	}
	return t
}

func (r *answerReader) condition(e syntax.Expr) *Term {
	if t := r.term(e); t.Sort() == Bool {
		return t
	}
	return unequal.Of(r.number(e), Number(0))
}

func (r *answerReader) term(e syntax.Expr) *Term {
	switch e := e.(type) {
	case *syntax.Name:
		if t := r.Names[e.ID]; t != nil {
			return t
		}
	case *syntax.Constant:
		if v, _ := eval.Literal(e); v.Kind() == eval.KindInt {
			return Number(v.Int())
		}
	case *syntax.BinOp:
		ops := map[syntax.Operator]*Op{
			syntax.Add: Add, syntax.Sub: Subtract, syntax.Mult: Multiply,
			syntax.FloorDiv: Divide, syntax.Mod: Remainder, syntax.BitXor: Xor,
		}
		if op := ops[e.Op]; op != nil {
			return op.Of(r.number(e.Left), r.number(e.Right))
		}
	case *syntax.UnaryOp:
		if e.Op == syntax.USub {
			return Negate.Of(r.number(e.Operand))
		}
		if e.Op == syntax.Not {
			return Not(r.condition(e.Operand))
		}
	case *syntax.BoolOp:
		return r.joined(e)
	case *syntax.IfExp:
		return chooseInt.Of(r.condition(e.Test), r.number(e.Body), r.number(e.OrElse))
	case *syntax.Compare:
		return r.comparison(e)
	case *syntax.Subscript:
		if list := r.term(e.Value); list.Sort() == List {
			return At.Of(list, r.number(e.Slice))
		}
	case *syntax.Call:
		return r.call(e)
	}
	return r.refuse(e)
}

// joined reads "and" and "or". Between ints those give an int, so they are refused there.
func (r *answerReader) joined(e *syntax.BoolOp) (whole *Term) {
	for _, operand := range e.Values {
		t := r.term(operand)
		switch {
		case t.Sort() != Bool:
			return r.refuse(e)
		case whole == nil:
			whole = t
		case e.Op == syntax.And:
			whole = And(whole, t)
		default:
			whole = Or(whole, t)
		}
	}
	return whole
}

func (r *answerReader) comparison(e *syntax.Compare) *Term {
	relations := map[syntax.Operator]*Op{
		syntax.Eq: Equal, syntax.NotEq: unequal,
		syntax.Lt: below, syntax.LtE: AtMost, syntax.Gt: above, syntax.GtE: atLeast,
	}
	relation := relations[e.Ops[0]]
	if relation == nil || len(e.Ops) > 1 {
		return r.refuse(e)
	}
	if name, isName := e.Left.(*syntax.Name); !isName || name.ID != "outcome" {
		return relation.Of(r.number(e.Left), r.number(e.Comparators[0]))
	}
	word, _ := wordOf(e.Comparators[0])
	test := r.Outcomes[word]
	if test == nil || relation != Equal && relation != unequal {
		return r.refuse(e)
	}
	return negatedIf(relation == unequal, test)
}

func (r *answerReader) call(e *syntax.Call) *Term {
	function, isNamed := e.Func.(*syntax.Name)
	if !isNamed || len(e.Keywords) > 0 || len(e.Args) == 0 {
		return r.refuse(e)
	}
	if pairwise := map[string]*Op{"min": Min, "max": Max}[function.ID]; pairwise != nil && len(e.Args) > 1 {
		best := r.number(e.Args[0])
		for _, other := range e.Args[1:] {
			best = pairwise.Of(best, r.number(other))
		}
		return best
	}
	argument := r.term(e.Args[0])
	summary := map[string]*Op{"sum": Sum, "len": Length, "min": Least, "max": Most, "xor": NimSum}[function.ID]
	switch {
	case len(e.Args) > 1:
	case function.ID == "int":
		return r.number(e.Args[0])
	case function.ID == "abs":
		return Distance.Of(r.number(e.Args[0]), Number(0))
	case summary != nil && argument.Sort() == List, summary == Length && argument.Sort() == Text:
		return summary.Of(argument)
	case summary == Length && slices.Contains([]Sort{Table, TextTable}, argument.Sort()):
		return Height.Of(argument)
	}
	return r.refuse(e)
}
