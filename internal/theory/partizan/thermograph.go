package partizan

import "slices"

// Thermograph gives the stops of a game when each move is taxed by a temperature, from -1 up.
// Its two walls meet at the game's Temperature, and go on from there as one upright mast at its Mean.
type Thermograph struct {
	Temperature, Mean Number
	left, right       wall
}

// Left gives the corners of the left wall, from the bottom. It is upright above the last.
func (t *Thermograph) Left() []Corner { return t.left.corners() }

// Right is like Left.
func (t *Thermograph) Right() []Corner { return t.right.corners() }

// The signs of the two walls. Left's has the greater values.
const (
	leftSign  = 1
	rightSign = -1
)

// Thermograph gives that of a value.
func (s *Store) Thermograph(v *Value) *Thermograph {
	if v.isSimple {
		// More than two ups, or a nimber beyond *2, change neither wall.
		const most = 2
		v = s.simple(v.leftStop, max(-most, min(v.ups, most)), min(v.star, most))
	}
	t := s.thermographs[v]
	if t != nil {
		return t
	}
	s.step()
	if v.IsNumber() {
		x := v.leftStop
		t = &Thermograph{x.step().Neg(), x, numberWall(x, leftSign), numberWall(x, rightSign)}
	} else {
		left, right := s.options(v)
		t = meet(s.scaffold(left, leftSign), s.scaffold(right, rightSign))
	}
	s.thermographs[v] = t
	return t
}

// scaffold gives the best that a player gets from some options, after paying the tax and with the other to move.
func (s *Store) scaffold(options []*Value, sign int) (best wall) {
	for _, option := range options {
		facing := s.Thermograph(option).left
		if sign == leftSign {
			facing = s.Thermograph(option).right
		}
		if best == nil {
			best = facing
		} else {
			best = outermost(best, facing, sign)
		}
	}
	return best.tilted(-sign)
}

// meet follows two scaffolds up to where they meet, and puts the mast there. They do meet, since in the end Left's
// falls and Right's rises.
func meet(left, right wall) *Thermograph {
	t := &Thermograph{}
	for p, q := range inStep(left, right) {
		if !q.Value.less(p.Value) {
			mast := piece{Corner: p.Corner}
			t.Temperature, t.Mean = p.Temperature, p.Value
			t.left, t.right = t.left.with(mast), t.right.with(mast)
			break
		}
		t.left, t.right = t.left.with(p), t.right.with(q)
	}
	return t
}

// numberWall gives one wall of a number, without recursion, since a denominator may have any size.
//
// A number's temperature is minus its step. Below that the wall slants outwards, as far as the temperature of the
// player's option. From there down it is the same wall of the opponent's reply to that option, since the taxes cancel.
func numberWall(x Number, sign int) (w wall) {
	for {
		w = append(w, piece{Corner: Corner{x.step().Neg(), x}})
		if x.IsInteger() {
			break
		}
		option := x.Sub(x.step().times(sign))
		x = option.Add(option.step().times(sign))
		w = append(w, piece{Corner{option.step().Neg(), x}, -sign})
		if option.IsInteger() {
			break
		}
	}
	slices.Reverse(w)
	return w
}
