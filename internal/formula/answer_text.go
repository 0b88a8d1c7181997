package formula

import (
	"regexp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// alternative is one thing that an answer may print: words and numbers, one after another.
// Of a list of them, the first whose condition holds is printed, and the last has no condition.
type alternative struct {
	when   *Term
	pieces []Case // each with a Word or a Value
}

func always(piece Case) []alternative { return []alternative{{pieces: []Case{piece}}} }

func alwaysWord(word string) []alternative { return always(Case{Word: word}) }

// both joins two conditions, either of which may be nil for always.
func both(a, b *Term) *Term {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return And(a, b)
}

// either prints one text if a test holds, and otherwise another.
func either(test *Term, then, otherwise []alternative) (all []alternative) {
	if test == False {
		return otherwise
	}
	for _, a := range then {
		all = append(all, alternative{both(test, a.when), a.pieces})
	}
	return append(all, otherwise...)
}

// followedBy prints one text and then another.
func followedBy(first, second []alternative) (all []alternative) {
	for _, a := range first {
		for _, b := range second {
			all = append(all, alternative{both(a.when, b.when), slices.Concat(a.pieces, b.pieces)})
		}
	}
	return all
}

// whiteSpace is printed as one space, since a judge takes any for the same, and check wants an answer on one line.
var whiteSpace = regexp.MustCompile(`\s+`)

// casesOf joins the words that are next to each other, as C++ needs.
func casesOf(alternatives []alternative) (cases []Case) {
	for _, a := range alternatives {
		var pieces []Case
		for _, piece := range a.pieces {
			last := len(pieces) - 1
			switch {
			case last >= 0 && pieces[last] == Case{}: // an empty word
				pieces[last] = piece
			case last >= 0 && piece.Value == nil && pieces[last].Value == nil:
				pieces[last].Word += piece.Word
			default:
				pieces = append(pieces, piece)
			}
		}
		for i := range pieces {
			pieces[i].Word = whiteSpace.ReplaceAllString(pieces[i].Word, " ")
			pieces[i].Continues = i < len(pieces)-1
		}
		pieces[0].When = a.when
		cases = append(cases, pieces...)
	}
	return cases
}

// printed reads a whole answer, or an item of one. The items of a tuple are printed with spaces between them.
func (r *answerReader) printed(e syntax.Expr) []alternative {
	items := itemsOf(e)
	if len(items) == 0 {
		return r.choice(e, r.printed)
	}
	all := r.printed(items[0])
	for _, item := range items[1:] {
		all = followedBy(followedBy(all, alwaysWord(" ")), r.printed(item))
	}
	return all
}

// itemsOf gives those of a tuple or a list that is written out, or nil.
func itemsOf(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.Tuple:
		return e.Elts
	case *syntax.List:
		return e.Elts
	}
	return nil
}

// choice reads an if and else, or a look-up in a list or a dict that is written out, with branch for what those hold.
// It leaves any other expression to plainStr.
func (r *answerReader) choice(e syntax.Expr, branch func(syntax.Expr) []alternative) []alternative {
	if choice, isChoice := e.(*syntax.IfExp); isChoice {
		return either(r.condition(choice.Test), branch(choice.Body), branch(choice.OrElse))
	}
	lookUp, isLookUp := e.(*syntax.Subscript)
	if !isLookUp {
		return r.plainStr(e)
	}
	values := itemsOf(lookUp.Value)
	dict, isDict := lookUp.Value.(*syntax.Dict)
	if isDict && !slices.Contains(dict.Keys, nil) {
		values = dict.Values
	}
	if len(values) == 0 {
		return r.plainStr(e)
	}
	isAt := func(i int) *Term {
		if isDict {
			return r.relate(lookUp, syntax.Eq, lookUp.Slice, dict.Keys[i])
		}
		index := r.number(lookUp.Slice)
		if !index.isNatural(false) { // Python counts a negative index from the end
			index = Remainder.Of(index, Number(int64(len(values))))
		}
		return Equal.Of(index, Number(int64(i)))
	}
	// Where the rules' answer would raise, the first value is printed. Of equal keys the last counts, as in Python.
	all := branch(values[0])
	for i := 1; i < len(values); i++ {
		all = either(isAt(i), branch(values[i]), all)
	}
	return all
}

// str reads an expression as Python's str would write it.
func (r *answerReader) str(e syntax.Expr) []alternative { return r.choice(e, r.str) }

// plainStr is str for an expression that is no choice.
func (r *answerReader) plainStr(e syntax.Expr) []alternative {
	if word, isWord := wordOf(e); isWord {
		return alwaysWord(word)
	}
	switch e := e.(type) {
	case *syntax.Name:
		if e.ID == outcomeName && r.Outcomes["draw"] != nil {
			winOrDraw := either(r.Outcomes["draw"], alwaysWord("draw"), alwaysWord("win"))
			return either(r.Outcomes["loss"], alwaysWord("loss"), winOrDraw)
		}
	case *syntax.JoinedStr:
		all := alwaysWord("")
		for _, piece := range e.Values {
			all = followedBy(all, r.str(piece))
		}
		return all
	case *syntax.FormattedValue:
		if e.Conversion == 0 && e.FormatSpec == nil {
			return r.str(e.Value)
		}
	case *syntax.BinOp:
		if e.Op == syntax.Add && isString(e) {
			return followedBy(r.str(e.Left), r.str(e.Right))
		}
	case *syntax.Call:
		if isString(e) {
			return r.str(e.Args[0])
		}
	}
	if value := r.term(e); value.Sort() == Bool {
		return either(value, alwaysWord("True"), alwaysWord("False"))
	}
	return always(Case{Value: r.number(e)})
}

// isString reports whether an expression plainly gives one.
func isString(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.JoinedStr:
		return true
	case *syntax.IfExp:
		return isString(e.Body)
	case *syntax.BinOp:
		return e.Op == syntax.Add && (isString(e.Left) || isString(e.Right))
	case *syntax.Call:
		function, isNamed := e.Func.(*syntax.Name)
		return isNamed && function.ID == "str" && len(e.Args) == 1 && len(e.Keywords) == 0
	}
	_, isWord := wordOf(e)
	return isWord
}
