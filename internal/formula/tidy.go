package formula

import "slices"

// A term that was put together from parts may say things in more words than a person would. The rewritings here never
// change its value.

// Tidy rewrites a term as a person would write it. So sum(x > 1 for x in a) == 0 becomes all(x <= 1 for x in a).
func Tidy(t *Term) *Term {
	if tidy := tidied(t); tidy != t {
		return tidy.Costing(t.Cost)
	}
	return t
}

// tidied rewrites a term's operands, and then the term. It gives the same term if nothing changes.
func tidied(t *Term) *Term {
	if t == nil || t.A == nil {
		return t
	}
	a, b, c := tidied(t.A), tidied(t.B), tidied(t.C)
	if a != t.A || b != t.B || c != t.C {
		t = &Term{Op: t.Op, A: a, B: b, C: c, Cost: t.Cost}
	}
	rewritings := []func(*Term) *Term{tidyComparison, tidyChoice, tidySummary, tidyPair, tidyMap, tidyNegations}
	for _, rewrite := range rewritings {
		if tidy := rewrite(t); tidy != nil {
			return tidy
		}
	}
	return t
}

// tidyChoice takes a constant condition or side out of a choice, or what both of its sides add. It may give nil.
func tidyChoice(t *Term) *Term {
	isTruth := func(part *Term) bool { return part != nil && part.Sort() == Bool && part.isConstant() }
	hasTruth := isTruth(t.A) || isTruth(t.B) || isTruth(t.C)
	truthOf := func(part *Term) *Term { // If knows True and False by identity, and this may be a copy
		if isTruth(part) {
			return []*Term{False, True}[part.Op.number]
		}
		return part
	}
	switch {
	case hasTruth && t.Op == and:
		return And(truthOf(t.A), truthOf(t.B))
	case hasTruth && t.Op == or:
		return Or(truthOf(t.A), truthOf(t.B))
	case hasTruth && (t.Op == chooseBool || t.Op == chooseInt):
		return If(truthOf(t.A), truthOf(t.B), truthOf(t.C))
	case t.Op != chooseInt:
		return nil
	}
	then, otherwise := asDifference(t.B), asDifference(t.C)
	isSum := then.Op == Add || then.Op == Subtract
	if isSum && then.Op == otherwise.Op && then.B.String() == otherwise.B.String() {
		return then.Op.Of(If(t.A, then.A, otherwise.A), then.B)
	}
	return nil
}

// asDifference writes -a as 0 - a, and leaves any other term as it is.
func asDifference(t *Term) *Term {
	if t.Op == Negate {
		return Subtract.Of(Number(0), t.A)
	}
	return t
}

// tidySummary leaves out a step that makes no difference to a summary, as in len(sorted(a)). It may give nil.
func tidySummary(t *Term) *Term {
	list := t.A
	ignoresOrder := t.Op == Length || t.Op == Sum || t.Op == NimSum || t.Op == Least || t.Op == Most
	switch {
	case ignoresOrder && list.Op == Sorted, t.Op == Length && list.Op == Map:
		return t.Op.Of(list.A)
	case t.Op == Length && list.Op.python == oddPlaces.op(List).python:
		return Divide.By(Length.Of(list.A), 2)
	case t.Op.python == secondHalf.op(List).python && list.Op == Sorted:
		return From(List).Of(list, Divide.By(Length.Of(list.A), 2))
	}
	return nil
}

// tidyNegations takes the signs out of max(-a, -b), and of a choice between -a and -b. It may give nil.
func tidyNegations(t *Term) *Term {
	switch {
	case t.Op == Max && t.A.Op == Negate && t.B.Op == Negate:
		return Negate.Of(Min.Of(t.A.A, t.B.A))
	case t.Op == Min && t.A.Op == Negate && t.B.Op == Negate:
		return Negate.Of(Max.Of(t.A.A, t.B.A))
	case t.Op == chooseInt && t.B.Op == Negate && t.C.Op == Negate:
		return Negate.Of(If(t.A, t.B.A, t.C.A))
	}
	return nil
}

// tidyMap makes one comprehension of two, if the inner one only picks a field of each row. It may give nil.
func tidyMap(t *Term) *Term {
	if t.Op != Map || t.A.Op != mapRows || t.A.B.Op.leaf != fieldLeaf {
		return nil
	}
	hasLoop := false // which may have fields of its own
	t.B.Walk(func(part *Term) bool {
		hasLoop = hasLoop || part.loops()
		return true
	})
	if hasLoop {
		return nil
	}
	return mapRows.Of(t.A.A, t.B.Replace(map[*Term]*Term{t.C: t.A.B}), t.A.C)
}

// tidyPair writes an operation that takes no notice of its operands' order over a and b, if it has min(a, b) and
// max(a, b). It may give nil.
func tidyPair(t *Term) *Term {
	if t.B == nil || t.A.B == nil || t.A.A != t.B.A || t.A.B != t.B.B {
		return nil
	}
	isRising, isFalling := t.A.Op == Min && t.B.Op == Max, t.A.Op == Max && t.B.Op == Min
	orderless := []*Op{Add, Xor, Multiply, BitAnd, BitOr, Gcd, Distance, Equal, unequal, EuclidPairs}
	switch {
	case (isRising || isFalling) && slices.Contains(orderless, t.Op):
		return t.Op.Of(t.A.A, t.A.B)
	case isFalling && t.Op == Subtract:
		return Distance.Of(t.A.A, t.A.B)
	}
	return nil
}

// Clauses gives the conditions and the values that a term joins by "and", "or" and "if", from the left.
func (t *Term) Clauses() (clauses []*Term) {
	isJoint := func(t *Term) bool {
		return t.Op == and || t.Op == or || t.Op == Same || t.Op == chooseBool || t.Op == chooseInt
	}
	var add func(part *Term, isJoined bool)
	add = func(part *Term, isJoined bool) {
		if part == nil || !part.IsClosed() {
			return
		}
		if isJoined && !isJoint(part) {
			clauses = append(clauses, part)
		}
		if !part.IsSummary() {
			add(part.A, isJoint(part))
			add(part.B, isJoint(part))
			add(part.C, isJoint(part))
		}
	}
	add(t, false)
	return clauses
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
