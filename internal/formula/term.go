package formula

// Term is an operation and its operands. It is never changed once it is made, so terms may share their parts.
//
// A comprehension has its list in A, its body in B, and in C the leaf that names its items.
// A choice has its condition in A, and its two values in B and C.
type Term struct {
	Op      *Op
	A, B, C *Term
	// Cost is how long it feels to a reader. That is the sum over its parts, unless its maker says otherwise.
	Cost int
}

// Sort gives the term's type.
func (t *Term) Sort() Sort { return t.Op.Sort }

// Ordered reports whether a list can be indexed and sliced.
func (t *Term) Ordered() bool { return !t.Op.Unordered }

// Costing returns a copy of the term with another cost.
func (t *Term) Costing(cost int) *Term {
	copied := *t
	copied.Cost = cost
	return &copied
}

// Replace puts other terms in the place of some. Terms are told apart by identity, not by how they are written.
func (t *Term) Replace(with map[*Term]*Term) *Term {
	if t == nil {
		return nil
	}
	if other := with[t]; other != nil {
		return other
	}
	a := t.A.Replace(with)
	b := t.B.Replace(with)
	c := t.C.Replace(with)
	if a == t.A && b == t.B && c == t.C {
		return t
	}
	return &Term{Op: t.Op, A: a, B: b, C: c, Cost: t.Cost}
}

// Uses reports whether a term is or holds another.
func (t *Term) Uses(part *Term) bool {
	if t == nil {
		return false
	}
	return t == part || t.A.Uses(part) || t.B.Uses(part) || t.C.Uses(part)
}

// IsLinear reports whether a proof can follow all of the term.
func (t *Term) IsLinear() bool {
	if t == nil {
		return true
	}
	if t.Op.isComprehension() && t.B.Op.tally {
		return false
	}
	return t.Op.IsLinear(t.A, t.B) && t.A.IsLinear() && t.B.IsLinear() && t.C.IsLinear()
}

// freeIndex finds an Index leaf that no comprehension within the term binds, or gives nil.
func (t *Term) freeIndex() *Term {
	if t == nil || t.Op.leaf == indexLeaf {
		return t
	}
	if t.Op.isComprehension() {
		return t.A.freeIndex()
	}
	for _, operand := range []*Term{t.A, t.B, t.C} {
		if found := operand.freeIndex(); found != nil {
			return found
		}
	}
	return nil
}

// isNatural reports whether a term, or each of its items, cannot be negative. naturalItem says so of an Element.
func (t *Term) isNatural(naturalItem bool) bool {
	switch {
	case t == nil || t.Op.sign == neverNegative || t.Sort() == Bool:
		return true
	case t.Op.leaf == elementLeaf:
		return naturalItem
	case t.Op == mapRows:
		return t.B.isNatural(false)
	case t.Op == Map:
		return t.B.isNatural(t.A.isNatural(naturalItem))
	case t.Op.isComprehension() || t.Op == At: // these only pick from their list
		return t.A.isNatural(naturalItem)
	}
	return t.Op.sign == keepsSign && t.A.isNatural(naturalItem) && t.B.isNatural(naturalItem)
}
