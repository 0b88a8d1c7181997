package formula

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A long formula is easier to read as a few short lines, each of which names a part.

// LongestReadable is the most characters of a formula that is worth reading.
const LongestReadable = 240

// Part is a part of a formula, and its name.
type Part struct {
	Name string
	Term *Term
}

// Defined makes the leaf that reads a column of a Frame, whose values a user's Python expression gives.
func Defined(name, expression string, sort Sort, column int) *Term {
	op := Op{Sort: sort, Cost: 1, python: "7 (" + strings.ReplaceAll(expression, "$", `\x24`) + ")", nonlinear: true}
	op.leaf = variableLeaf
	op.number = int64(column)
	op.noun = name
	return op.Of()
}

func (t *Term) isDefined() bool { return t.Op.leaf == variableLeaf && t.Op.noun != "" }

// Definitions gives the names of the user's own expressions and functions in a term. Only Python can spell those.
func (t *Term) Definitions() (names []string) {
	t.Walk(func(part *Term) bool {
		name := part.Op.borrows
		if part.isDefined() {
			name = part.Op.noun
		}
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
		return true
	})
	return names
}

// Walk visits a term and then, unless visit returns false, each of its operands in the same way.
func (t *Term) Walk(visit func(*Term) bool) {
	if t != nil && visit(t) {
		t.A.Walk(visit)
		t.B.Walk(visit)
		t.C.Walk(visit)
	}
}

// IsClosed reports whether a term has a value outside any comprehension.
func (t *Term) IsClosed() bool {
	switch {
	case t == nil:
		return true
	case t.Op.leaf == elementLeaf || t.Op.leaf == indexLeaf || t.Op.leaf == fieldLeaf:
		return false
	case t.Op.isComprehension() || t.Op.folds:
		return t.A.IsClosed()
	}
	return t.A.IsClosed() && t.B.IsClosed() && t.C.IsClosed()
}

// IsSummary reports whether a term makes an Int or a Bool of a list.
func (t *Term) IsSummary() bool { return t.Op.reduce != nil || t.Op.folds }

// String writes the part's term in Python.
func (p Part) String() string {
	text := p.Term.String()
	if p.Term.isDefined() {
		return text[1 : len(text)-1] // without its parentheses
	}
	return text
}

// NameParts gives names to the user's own expressions, to the long parts that a term repeats, and to the long summaries
// of a term that would not fit on a line. A part uses only those before it. No name is one of taken.
func NameParts(t *Term, taken ...string) (parts []Part, body *Term) {
	t.Walk(func(part *Term) bool {
		if part.Op.leaf != notLeaf {
			taken = append(taken, textOf(part.Op.python))
		}
		return true
	})
	taken = append(taken, t.Definitions()...)
	body = t
	for {
		next := nextPart(body)
		if next == nil {
			break
		}
		name := next.Op.noun
		if !next.isDefined() {
			name = unusedNoun(next, taken)
		}
		taken = append(taken, name)
		leaf := Variable(name, next.Sort(), 0, next.isNatural(false))
		body = body.replaceText(next.String(), leaf)
		parts = append(parts, Part{Name: name, Term: next})
	}
	return parts, body
}

// nextPart picks the next part of a term to name, or gives nil.
func nextPart(whole *Term) *Term {
	const (
		shortestRepeated = 16
		shortestAlone    = 20
		longestLine      = 80
	)
	var defined, candidates, summaries []*Term
	uses := map[string]int{}
	whole.Walk(func(t *Term) bool {
		isNumber := t.Sort() == Int && t.Op != link && t.Op != lastLink
		if t.isDefined() {
			defined = append(defined, t)
		} else if isNumber && t != whole && t.IsClosed() {
			uses[t.String()]++
			candidates = append(candidates, t)
		}
		return true
	})
	if defined != nil {
		return defined[0]
	}
	for _, t := range candidates {
		text := t.String()
		if uses[text] > 1 && len(text) >= shortestRepeated {
			return t
		}
		if t.IsSummary() && len(text) >= shortestAlone {
			summaries = append(summaries, t)
		}
	}
	wholeLength := len(whole.String())
	if summaries == nil || wholeLength <= longestLine {
		return nil
	}
	if isMostOfIt := wholeLength-len(summaries[0].String()) < shortestAlone; isMostOfIt {
		return nil
	}
	return summaries[0]
}

// unusedNoun names a part by what it is, with a number if that name is taken.
func unusedNoun(t *Term, taken []string) string {
	noun := cmp.Or(t.Op.noun, "part")
	if t.countsItems() {
		noun = "count"
	}
	name := noun
	for n := 2; slices.Contains(taken, name); n++ {
		name = fmt.Sprint(noun, n)
	}
	return name
}

// replaceText puts a leaf in the place of each part that is written in some way.
func (t *Term) replaceText(text string, leaf *Term) *Term {
	with := map[*Term]*Term{}
	t.Walk(func(part *Term) bool {
		if part.Sort() == leaf.Sort() && part.Op != lastLink && part.String() == text {
			with[part] = leaf
		}
		return true
	})
	return t.Replace(with)
}

// Expression writes a term as one Python expression. If that is too long to read, it names the repeated parts.
func (t *Term) Expression() string {
	plain := t.String()
	if len(plain) <= LongestReadable {
		return plain
	}
	parts, body := NameParts(t)
	if parts == nil || t.Definitions() != nil {
		return plain
	}
	var names, values []string
	for _, part := range parts {
		names = append(names, part.Name)
		values = append(values, part.String())
	}
	named := fmt.Sprintf("(lambda %s: %s)(%s)", strings.Join(names, ", "), body, strings.Join(values, ", "))
	if len(named) < len(plain) {
		return named
	}
	return plain
}

// Tidy rewrites the comparisons of a term whose variables were replaced, as a person would write them. So
// sum(x > 1 for x in a) == 0 becomes all(x <= 1 for x in a).
func Tidy(t *Term) *Term {
	with := map[*Term]*Term{}
	t.Walk(func(part *Term) bool {
		if tidy := tidyComparison(part); tidy != nil {
			with[part] = tidy
		}
		return with[part] == nil
	})
	return t.Replace(with).Costing(t.Cost)
}

// tidyComparison gives a plainer form of a comparison of a count, or nil if it has none.
func tidyComparison(t *Term) *Term {
	if t.Sort() != Bool || t.B == nil || t.A.Sort() != Int {
		return nil
	}
	left, right := t.A, t.B
	if t.Op == Equal || t.Op == unequal {
		if right.countsItems() {
			left, right = right, left
		}
		if left.countsItems() && right.Op == Length && right.A.String() == left.A.A.String() {
			return negatedIf(t.Op == unequal, All.Of(left.A))
		}
	}
	if !right.isConstant() || !left.countsItems() && left.Op != Count {
		return nil
	}
	isNone := Compare(Equal, left, 0)
	switch n := right.Op.number; {
	case n == 0 && (t.Op == Equal || t.Op == AtMost || t.Op == unequal || t.Op == above):
		return negatedIf(t.Op == unequal || t.Op == above, isNone)
	case n == 1 && left.Op == Count && (t.Op == Equal || t.Op == unequal):
		return negatedIf(t.Op == Equal, isNone)
	}
	return nil
}

func negatedIf(negate bool, t *Term) *Term {
	if negate {
		return Not(t)
	}
	return t
}

// Called writes a call of a function that is not known. It is for messages, and has no value.
func Called(name string, arguments ...*Term) *Term {
	op := &Op{python: "7 " + name + "($a)"}
	return op.Of(commaChain(arguments))
}
