package partizan

import "slices"

// Add gives g + h.
func (s *Store) Add(g, h *Value) *Value {
	if g.id > h.id {
		g, h = h, g
	}
	if g == s.zero { // which has the least id
		return h
	}
	key := pairKey(g, h)
	if id, known := s.sums[key]; known {
		return s.byID[id]
	}
	sum := s.newSum(g, h)
	s.sums[key] = sum.id
	return sum
}

func (s *Store) newSum(g, h *Value) *Value {
	s.step()
	if g.isSimple && h.isSimple {
		return s.simple(g.leftStop.Add(h.leftStop), g.ups+h.ups, g.star^h.star)
	}
	if g.negative == h {
		return s.zero
	}
	gLeft, gRight := s.options(g)
	hLeft, hRight := s.options(h)
	left := s.optionsOfSum(gLeft, h, hLeft, g)
	right := s.optionsOfSum(gRight, h, hRight, g)
	if g.IsNumber() || h.IsNumber() { // a number only shifts a form, which stays canonical
		return s.intern(left, right)
	}
	return s.simplify(left, right)
}

// optionsOfSum gives one player's options in g + h, from those in g and those in h.
func (s *Store) optionsOfSum(inG []*Value, h *Value, inH []*Value, g *Value) []*Value {
	options := make([]*Value, 0, len(inG)+len(inH))
	for _, option := range inG {
		options = append(options, s.Add(option, h))
	}
	for _, option := range inH {
		options = append(options, s.Add(g, option))
	}
	return options
}

// Sum adds any number of values.
func (s *Store) Sum(values ...*Value) *Value {
	// The forms in between stay smallest if opposites cancel first, and the simple values come last, all at once.
	simple := s.zero
	var others []*Value
	for _, v := range values {
		if v.isSimple {
			simple = s.Add(simple, v)
		} else if opposite := slices.Index(others, s.Neg(v)); opposite >= 0 {
			others = slices.Delete(others, opposite, opposite+1)
		} else {
			others = append(others, v)
		}
	}
	sortByID(others)
	sum := s.zero
	for _, v := range others {
		sum = s.Add(sum, v)
	}
	return s.Add(sum, simple)
}

// Neg gives -v: the same game with the players swapped.
func (s *Store) Neg(v *Value) *Value {
	if v.negative != nil {
		return v.negative
	}
	if v.isSimple {
		v.negative = s.simple(v.leftStop.Neg(), -v.ups, v.star)
	} else {
		v.negative = s.intern(s.negatives(v.right), s.negatives(v.left))
	}
	v.negative.negative = v
	return v.negative
}

func (s *Store) negatives(values []*Value) []*Value {
	negatives := make([]*Value, len(values))
	for i, v := range values {
		negatives[i] = s.Neg(v)
	}
	return negatives
}
