package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// mentions reads the rules for the tests, the expressions and the words that a formula may well repeat.
func (st *Study) mentions() (m search.Mentions) {
	const (
		mostShapes  = 16
		mostWords   = 6
		longestWord = 10
		decimal     = int64(10)
	)
	file := st.Session.Rules.Syntax()
	var texts []string
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Constant:
			word, _ := n.Value.(string)
			isWord := word != "" && len(word) <= longestWord && !strings.ContainsAny(word, " \n")
			if isWord && len(m.Words) < mostWords && !slices.Contains(m.Words, word) {
				m.Words = append(m.Words, word)
			}
			m.Digits = m.Digits || n.Value == decimal
		case *syntax.Name:
			m.Digits = m.Digits || n.ID == "str"
			m.LetterCodes = m.LetterCodes || n.ID == "ord"
		case syntax.Expr:
			for _, shape := range st.shapesOf(n) {
				if text := shape.Term.String(); !slices.Contains(texts, text) && len(texts) < mostShapes {
					texts = append(texts, text)
					m.Shapes = append(m.Shapes, shape)
				}
			}
		}
		return !isShow(node)
	})
	return m
}

// shapesOf gives an expression as a shape, if it is arithmetic that says more than x + 1 or x < y does. A remainder
// gives its test for 0 too, since rules often write that as "if x % k".
func (st *Study) shapesOf(e syntax.Expr) []search.Shape {
	const mostHoles = 3
	r := &shapeReader{Study: st, holes: map[string]*formula.Term{}}
	t := r.read(e)
	if !r.isTelling || len(r.inOrder) == 0 || len(r.inOrder) > mostHoles {
		return nil
	}
	shapes := []search.Shape{{Term: t, Holes: r.inOrder}}
	if t.Op == formula.Remainder {
		shapes = append(shapes, search.Shape{Term: formula.Compare(formula.Equal, t, 0), Holes: r.inOrder})
	}
	return shapes
}

// shapeReader turns an expression into a term. Each part that is not arithmetic becomes a hole.
type shapeReader struct {
	*Study
	holes     map[string]*formula.Term // by their text
	inOrder   []*formula.Term
	isTelling bool
}

var (
	arithmeticOps = map[syntax.Operator]*formula.Op{
		syntax.Add: formula.Add, syntax.Sub: formula.Subtract, syntax.Mult: formula.Multiply,
		syntax.Mod: formula.Remainder, syntax.FloorDiv: formula.Divide,
		syntax.BitAnd: formula.BitAnd, syntax.BitOr: formula.BitOr, syntax.BitXor: formula.Xor,
	}
	calledOps = map[string]*formula.Op{"gcd": formula.Gcd, "min": formula.Min, "max": formula.Max}
)

// read gives an Int or a Bool.
func (r *shapeReader) read(e syntax.Expr) *formula.Term {
	switch n := e.(type) {
	case *syntax.Constant:
		if value, isInt := n.Value.(int64); isInt {
			return formula.Number(value)
		}
	case *syntax.Name:
		v, _ := r.Session.Rules.Module().Global(n.ID)
		if v.Kind() == eval.KindInt && !slices.Contains(r.names(), n.ID) {
			return formula.Number(v.Int())
		}
	case *syntax.BinOp:
		if op := arithmeticOps[n.Op]; op != nil {
			r.isTelling = r.isTelling || op != formula.Add && op != formula.Subtract
			return op.Of(r.readInt(n.Left), r.readInt(n.Right))
		}
	case *syntax.Call:
		if name, isName := n.Func.(*syntax.Name); isName && calledOps[name.ID] != nil && len(n.Args) == 2 {
			r.isTelling = true
			return calledOps[name.ID].Of(r.readInt(n.Args[0]), r.readInt(n.Args[1]))
		}
	case *syntax.Compare:
		if test := r.readComparison(n); test != nil {
			return test
		}
	}
	return r.holeFor(e)
}

func (r *shapeReader) readInt(e syntax.Expr) *formula.Term {
	t := r.read(e)
	if t.Sort() == formula.Bool {
		return formula.Count.Of(t)
	}
	return t
}

// readComparison gives nil for "in" and "is".
func (r *shapeReader) readComparison(c *syntax.Compare) *formula.Term {
	const leastTelling = 2 // the search tries the smaller constants anyway
	all := formula.True
	left := r.readInt(c.Left)
	for i, operator := range c.Ops {
		right := r.readInt(c.Comparators[i])
		n, isConstant := right.Constant()
		r.isTelling = r.isTelling || isConstant && n >= leastTelling || left.Op == formula.Add
		var test *formula.Term
		switch operator {
		case syntax.Eq, syntax.NotEq: // a count of one gives that of the other
			test = formula.Equal.Of(left, right)
		case syntax.LtE:
			test = formula.AtMost.Of(left, right)
		case syntax.Gt:
			test = formula.Not(formula.AtMost.Of(left, right))
		case syntax.GtE:
			test = formula.AtMost.Of(right, left)
		case syntax.Lt:
			test = formula.Not(formula.AtMost.Of(right, left))
		default:
			r.isTelling = false
			return nil
		}
		all = formula.And(all, test)
		left = right
	}
	return all
}

func (r *shapeReader) holeFor(e syntax.Expr) *formula.Term {
	span := e.Range()
	text := r.Session.Rules.Syntax().Text[span.Start:span.End]
	if r.holes[text] == nil {
		r.holes[text] = newHole(len(r.inOrder))
		r.inOrder = append(r.inOrder, r.holes[text])
	}
	return r.holes[text]
}

func newHole(number int) *formula.Term {
	return formula.Variable(fmt.Sprint("hole", number), formula.Int, 0, false)
}
