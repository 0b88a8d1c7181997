package partizan

import "github.com/grundy-dev/grundy/internal/game"

// AtomicWeight says about how many ups an all-small game is worth. It gives nil for any other game.
// A game is all-small if, wherever one player can move, so can the other.
func (s *Store) AtomicWeight(v *Value) *Value {
	switch {
	case !v.isAllSmall:
		return nil
	case v.isSimple:
		return s.Number(Integer(v.ups))
	}
	weight := s.weights[v]
	if weight == nil {
		weight = s.weigh(v)
		s.weights[v] = weight
	}
	return weight
}

// weigh applies the atomic weight calculus: the weight is {Left's weights - 2 | Right's weights + 2}, unless that is an
// integer. It is then 0 for a game that is confused with a remote star. For one that is greater it is the greatest
// integer that fits between those options, and for one that is less, the least.
func (s *Store) weigh(v *Value) *Value {
	const shift = 2
	left, right := s.shiftedWeights(v.left, -shift), s.shiftedWeights(v.right, shift)
	plain := s.Make(left, right)
	if !plain.IsNumber() || !plain.leftStop.IsInteger() {
		return plain
	}
	switch s.Compare(v, s.Star(v.starBound+1)) {
	case Greater:
		return s.lastInteger(game.Right, right, bestForRight(right).floor().Add(Integer(1)), Integer(-1))
	case Less:
		return s.lastInteger(game.Left, left, bestForLeft(left).floor().Sub(Integer(1)), Integer(1))
	}
	return s.zero
}

func (s *Store) shiftedWeights(options []*Value, shift int64) []*Value {
	weights := make([]*Value, len(options))
	for i, option := range options {
		weights[i] = s.Add(s.AtomicWeight(option), s.Number(Integer(shift)))
	}
	return weights
}

// lastInteger starts at an integer that a player can reach by some options, and steps to the first that they cannot.
func (s *Store) lastInteger(side game.Side, options []*Value, n, step Number) *Value {
	for s.canReach(side, options, s.Number(n)) {
		n = n.Add(step)
	}
	return s.Number(n)
}
