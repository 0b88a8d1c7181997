package formula

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Meanings says what the names in a judge's answer stand for.
type Meanings struct {
	Names    map[string]*Term // the inputs, the rules' constants, and the formulas for numbers such as score
	Outcomes map[string]*Term // the condition for each of win, loss and draw; as far as those are known
}

// ReadAnswer turns a Python expression for what a judge prints into the cases of a program.
func ReadAnswer(text string, meanings Meanings) ([]Case, error) {
	file, expression, err := syntax.ParseExpr(answerOption.String(), text)
	if err != nil {
		return nil, err
	}
	r := &answerReader{Meanings: meanings}
	cases := casesOf(r.printed(expression))
	if r.refused != nil {
		span := r.refused.Range()
		part := file.Text[span.Start:span.End]
		return nil, diag.Inputf("%s, in %v, cannot be written as a formula", part, answerOption).
			Fixf("use the inputs, ints, + - * // %% ^ & |, comparisons, if and else, " +
				"abs, min, max, sum, len and xor; for several words or numbers, a tuple or an f-string")
	}
	return cases, nil
}

const (
	answerOption = diag.Option("answer")
	outcomeName  = "outcome"
)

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
		return r.arithmetic(e)
	case *syntax.UnaryOp:
		if e.Op == syntax.USub {
			return negative(r.number(e.Operand))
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

// negative keeps a constant one.
func negative(t *Term) *Term {
	if t.isConstant() && t.Op.number >= 0 {
		return Number(-t.Op.number)
	}
	return Negate.Of(t)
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

// comparison reads a chain of them.
func (r *answerReader) comparison(e *syntax.Compare) (whole *Term) {
	left := e.Left
	for i, right := range e.Comparators {
		whole = both(whole, r.relate(e, e.Ops[i], left, right))
		left = right
	}
	return whole
}

// relate reads one comparison within an expression.
func (r *answerReader) relate(within syntax.Expr, op syntax.Operator, left, right syntax.Expr) *Term {
	if items := itemsOf(right); len(items) > 0 && (op == syntax.In || op == syntax.NotIn) {
		isAmong := r.relate(within, syntax.Eq, left, items[0])
		for _, item := range items[1:] {
			isAmong = Or(isAmong, r.relate(within, syntax.Eq, left, item))
		}
		return negatedIf(op == syntax.NotIn, isAmong)
	}
	relations := map[syntax.Operator]*Op{
		syntax.Eq: Equal, syntax.NotEq: unequal,
		syntax.Lt: below, syntax.LtE: AtMost, syntax.Gt: above, syntax.GtE: atLeast,
	}
	relation := relations[op]
	if name, isName := left.(*syntax.Name); relation != nil && (!isName || name.ID != outcomeName) {
		return relation.Of(r.number(left), r.number(right))
	}
	word, _ := wordOf(right)
	test := r.Outcomes[word]
	if test == nil || relation != Equal && relation != unequal {
		r.refuse(within)
		return False
	}
	return negatedIf(relation == unequal, test)
}

// arithmetic works out an operation on two constants at once, since C++ might do that in 32 bits.
func (r *answerReader) arithmetic(e *syntax.BinOp) *Term {
	left, right := r.number(e.Left), r.number(e.Right)
	if left.isConstant() && right.isConstant() {
		return r.constant(e, left.Op.number, right.Op.number)
	}
	ops := map[syntax.Operator]*Op{
		syntax.Add: Add, syntax.Sub: Subtract, syntax.Mult: Multiply, syntax.FloorDiv: Divide, syntax.Mod: Remainder,
		syntax.BitXor: Xor, syntax.BitAnd: BitAnd, syntax.BitOr: BitOr,
	}
	if op := ops[e.Op]; op != nil {
		return op.Of(left, right)
	}
	const mostShift = 62
	count := right.Op.number
	switch {
	case !right.isConstant() || count < 0 || count > mostShift:
	case e.Op == syntax.RShift:
		return Divide.Of(left, Number(1<<count))
	case e.Op == syntax.LShift:
		return Multiply.Of(left, Number(1<<count))
	case e.Op == syntax.Pow && count == 2:
		return Multiply.Of(left, left)
	}
	return r.refuse(e)
}

// constant refuses a result that is no int of 64 bits.
func (r *answerReader) constant(e *syntax.BinOp, left, right int64) *Term {
	const mostExponent = 64 // so that no huge number is made
	if (e.Op == syntax.Pow || e.Op == syntax.LShift) && right > mostExponent {
		return r.refuse(e)
	}
	var v eval.Value
	err := eval.NewModule(context.Background(), eval.Config{}).Try(func(t *eval.Thread) {
		v = t.Binary(eval.OpOf(e.Op), eval.Int(left), eval.Int(right))
	})
	if err != nil || v.Kind() != eval.KindInt {
		return r.refuse(e)
	}
	return Number(v.Int())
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
