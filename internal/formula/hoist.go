package formula

import (
	"slices"
	"strings"
)

// answerCode is the body of a program's answer: some named parts, and then the cases that use them.
type answerCode struct {
	parts []Part
	cases []Case
}

func (c answerCode) terms() (terms []*Term) {
	for _, part := range c.parts {
		terms = append(terms, part.Term)
	}
	for _, one := range c.cases {
		terms = append(terms, one.When, one.Value)
	}
	return slices.DeleteFunc(terms, func(t *Term) bool { return t == nil })
}

// hoisted names what a loop would work out anew for each item, such as the max(a) in sum(x == max(a) for x in a).
func hoisted(cases []Case, taken []string) answerCode {
	h := &hoister{taken: taken, leaves: map[string]*Term{}}
	for _, t := range (answerCode{cases: cases}).terms() {
		t.Walk(func(part *Term) bool {
			if part.Op.leaf != notLeaf {
				h.taken = append(h.taken, textOf(part.Op.python))
			}
			return true
		})
	}
	cases = slices.Clone(cases)
	for i := range cases {
		cases[i].When = h.rewrite(cases[i].When, false)
		cases[i].Value = h.rewrite(cases[i].Value, false)
	}
	return answerCode{parts: h.parts, cases: cases}
}

type hoister struct {
	taken  []string
	parts  []Part
	leaves map[string]*Term // of the parts, by how those are written
}

func (h *hoister) rewrite(t *Term, inLoop bool) *Term {
	if t == nil {
		return nil
	}
	if inLoop && t.IsClosed() && t.isWorthHoisting() {
		return h.leafFor(t)
	}
	if t.Op.leaf != notLeaf {
		return t
	}
	a := h.rewrite(t.A, inLoop)
	b := h.rewrite(t.B, inLoop || t.loops())
	return &Term{Op: t.Op, A: a, B: b, C: h.rewrite(t.C, inLoop), Cost: t.Cost}
}

func (h *hoister) leafFor(t *Term) *Term {
	text := t.String()
	if h.leaves[text] == nil {
		value := h.rewrite(t, false)
		name := unusedNoun(t, h.taken)
		h.taken = append(h.taken, name)
		h.parts = append(h.parts, Part{Name: name, Term: value})
		h.leaves[text] = Variable(name, t.Sort(), 0, t.isNatural(false))
	}
	return h.leaves[text]
}

// loops reports whether a term works out its B for each item of its A.
func (t *Term) loops() bool { return t.Op.isComprehension() || t.Op.folds }

// isWorthHoisting reports whether a term may go through a list. A Table is not named, since Python may be able to go
// through it only once.
func (t *Term) isWorthHoisting() bool {
	if t.isDefined() {
		return true
	}
	return t.A != nil && t.A.Sort() != Int && t.A.Sort() != Bool && t.Sort() != Table
}

// isSlow reports whether a term goes through a list for each item of one, or takes time that grows with a number.
func isSlow(whole *Term) (slow bool) {
	whole.Walk(func(t *Term) bool {
		for _, helper := range []string{"rimeFactors(", "primesUpTo(", "bestSubsetSum("} {
			slow = slow || strings.Contains(t.Op.c, helper)
		}
		if t.loops() {
			t.B.Walk(func(inner *Term) bool {
				isQuick := inner.Op == At || inner.Op == Length || inner.Op == RowAt || inner.isDefined()
				slow = slow || inner.isWorthHoisting() && !isQuick && inner.A.Op != tuple && inner.A.Op != bracketed
				return true
			})
		}
		return true
	})
	return slow
}
