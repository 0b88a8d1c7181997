package runs

import "github.com/grundy-dev/grundy/internal/rules/ir"

// Registers wrap, and a value that wraps within a run would change a test unforeseen. So the program gives up unless
// the values that it tests, and their slopes, are moderate. They then stay below 2^60 + 2^29 * 2^31 = 2^61 in size.
const (
	mostSkipped = 1 << 29
	mostValue   = 1 << 60
	mostSlope   = 1 << 31
	// A larger constant compares with all those values as mostConstant does, and the difference from that fits a word.
	mostConstant = 1 << 62
)

// side is an operand of a test, with its slope.
type side struct{ value, slope ir.Operand }

// varies reports whether a test may change its result within a run.
func (s *skipper) varies(test ir.Test) bool {
	return !test.IsConstant() && (s.slope(test.A) != zero || s.slope(test.B) != zero)
}

// side gives up unless an operand is moderate.
func (s *skipper) side(w writer, o ir.Operand) side {
	if o.IsConstant() {
		return side{value: ir.Constant(min(max(o.Const, -mostConstant), mostConstant))}
	}
	s.requireWithin(w, o, mostValue)
	s.requireWithin(w, s.slope(o), mostSlope)
	return side{o, s.slope(o)}
}

// requireWithin gives up unless a number is from -most to most.
func (s *skipper) requireWithin(w writer, o ir.Operand, most int64) {
	if o.IsConstant() && -most <= o.Const && o.Const <= most {
		return
	}
	raised := w.op(ir.Add, o, ir.Constant(most))
	w.jumpIf(ir.Compare(ir.Below, ir.Constant(2*most), raised), s.Stuck)
}

// limit ends the run before a test changes its result.
func (s *skipper) limit(w writer, test ir.Test) {
	if !s.varies(test) {
		return
	}
	a, b := s.side(w, test.A), s.side(w, test.B)
	s.keepOrder(w, a, b)
	switch test.Is {
	case ir.Equal, ir.NotEqual:
		s.keepOrder(w, b, a)
	case ir.Below, ir.NotBelow: // the order of unsigned numbers follows from their signs, and their order as signed
		s.keepOrder(w, a, side{})
		s.keepOrder(w, b, side{})
	}
}

// limitKnown is limit for a test that is known to hold, which takes less code.
func (s *skipper) limitKnown(w writer, test ir.Test) {
	switch {
	case !s.varies(test):
	case test.Is == ir.Less:
		s.keepGap(w, s.side(w, test.A), s.side(w, test.B), 1)
	case test.Is == ir.NotLess:
		s.keepGap(w, s.side(w, test.B), s.side(w, test.A), 0)
	default:
		s.limit(w, test)
	}
}

// keepOrder ends the run before a < b changes its result.
func (s *skipper) keepOrder(w writer, a, b side) {
	if a.slope == b.slope {
		return
	}
	done := w.nested(ir.Block)
	less := done.nested(ir.Block)
	less.jumpIf(ir.Compare(ir.NotLess, a.value, b.value), less.code)
	s.keepGap(less, a, b, 1)
	less.jumpIf(ir.Test{}, done.code)
	s.keepGap(done, b, a, 0)
}

// keepGap ends the run before upper - lower falls below a gap. It is not below that now.
func (s *skipper) keepGap(w writer, lower, upper side, gap int64) {
	closing := w.arithmetic(ir.Sub, lower.slope, upper.slope)
	if closing.IsConstant() && closing.Const <= 0 {
		return
	}
	if !closing.IsConstant() {
		w = w.nested(ir.Block)
		w.jumpIf(ir.Compare(ir.Less, closing, one), w.code)
	}
	turns := w.op(ir.Sub, upper.value, lower.value)
	if gap != 0 {
		turns = w.op(ir.Sub, turns, ir.Constant(gap))
	}
	if closing != one {
		turns = w.op(ir.Quo, turns, closing)
	}
	w.emit(ir.Instr{Op: ir.Select, To: s.more.Reg, Test: ir.Compare(ir.Less, turns, s.more), A: turns, B: s.more})
}
