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
	return nameParts(t, nextPart, taken)
}

// nameParts names the parts that pick gives, until it gives nil.
func nameParts(t *Term, pick func(whole *Term) *Term, taken []string) (parts []Part, body *Term) {
	t.Walk(func(part *Term) bool {
		if part.Op.leaf != notLeaf {
			taken = append(taken, textOf(part.Op.python))
		}
		return true
	})
	taken = append(taken, t.Definitions()...)
	body = t
	for {
		next := pick(body)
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
		shortestAlone = 20
		longestLine   = 80
	)
	parts := nameableParts(whole)
	if at := slices.IndexFunc(parts, (*Term).isDefined); at >= 0 {
		return parts[at]
	}
	if repeated := nextRepeated(whole); repeated != nil {
		return repeated
	}
	at := slices.IndexFunc(parts, func(t *Term) bool { return t.IsSummary() && len(t.String()) >= shortestAlone })
	wholeLength := len(whole.String())
	if at < 0 || wholeLength <= longestLine {
		return nil
	}
	if isMostOfIt := wholeLength-len(parts[at].String()) < shortestAlone; isMostOfIt {
		return nil
	}
	return parts[at]
}

// nextRepeated picks the long part that a term repeats most often, and of those the outermost. It may give nil.
func nextRepeated(whole *Term) (repeated *Term) {
	const shortestRepeated = 16
	parts := nameableParts(whole)
	uses := map[string]int{}
	for _, t := range parts {
		uses[t.String()]++
	}
	mostUses := 1
	for _, t := range parts {
		if text := t.String(); uses[text] > mostUses && len(text) >= shortestRepeated {
			repeated, mostUses = t, uses[text]
		}
	}
	return repeated
}

// nameableParts gives the user's own expressions in a term, and its Ints and Lists that have a value of their own.
func nameableParts(whole *Term) (parts []*Term) {
	whole.Walk(func(t *Term) bool {
		isNumber := t.Sort() == Int && t.Op != link && t.Op != lastLink
		// A Map of Bools has to stay where it is counted, and a tuple of Ints is short.
		isList := t.Sort() == List && t.Ordered() && t.Op != tuple && t.Op != bracketed && !t.mapsToBools()
		if t.isDefined() || (isNumber || isList) && t != whole && t.IsClosed() {
			parts = append(parts, t)
		}
		return true
	})
	return parts
}

// unusedNoun names a part by what it is, with a number if that name is taken.
func unusedNoun(t *Term, taken []string) string {
	noun := cmp.Or(t.Op.noun, "part")
	if t.Sort() == List {
		noun = cmp.Or(t.Op.noun, "values")
	}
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
	if t.Definitions() != nil {
		return plain
	}
	parts, body := nameParts(t, nextRepeated, nil)
	named := body.String()
	for _, part := range slices.Backward(parts) { // each has a function of its own, since it may use an earlier one
		named = fmt.Sprintf("(lambda %s: %s)(%s)", part.Name, named, part)
	}
	if len(named) < len(plain) {
		return named
	}
	return plain
}

// Called writes a call of a function that is not known. It is for messages, and has no value.
func Called(name string, arguments ...*Term) *Term {
	op := &Op{python: "7 " + name + "($a)"}
	return op.Of(commaChain(arguments))
}
