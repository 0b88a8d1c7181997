package runs

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// skipper rewrites a loop in this form:
//
//	loop {
//		more = mostSkipped
//		the old turn, which also finds the slope of each register, and lowers more at each test
//		give the moves of this turn the count more + 1
//		add more times its slope to each register that outlives the turn
//	}
type skipper struct {
	*loop
	more ir.Operand // how many turns after this one are sure to take the same path

	// slopes has that of each varying register. Most are written in one place, and their slope is often a constant.
	// The others have a register for it, which is written wherever they are.
	slopes        map[ir.Reg]ir.Operand
	hasOwnedSlope registerSet
}

func (l *loop) rewrite() {
	turn := l.turn()
	l.body.Instrs = nil
	w := writer{l.Draft, l.body}
	s := &skipper{loop: l, slopes: maps.Clone(l.steps), hasOwnedSlope: registerSet{}}
	s.more = w.op(ir.Copy, ir.Constant(mostSkipped), zero)
	firstMove := w.op(ir.Copy, l.Output, zero)

	var lasting []ir.Reg
	for _, reg := range slices.Sorted(maps.Keys(l.varying)) {
		_, isCounter := l.steps[reg]
		if isCounter || l.readAfter[reg] {
			lasting = append(lasting, reg)
		}
		if !isCounter && (l.readAfter[reg] || len(l.writes[reg]) > 1) {
			s.slopes[reg] = w.op(ir.Copy, zero, zero) // which is right if this turn leaves the register alone
			s.hasOwnedSlope[reg] = true
		}
	}

	s.copyTurn(w, turn)
	s.storeCounts(w, firstMove)
	for _, reg := range lasting {
		register := ir.Operand{Reg: reg}
		w.update(register, ir.Add, register, w.op(ir.Mul, s.more, s.slopes[reg]))
	}
	w.jumpIf(ir.Test{}, l.body)
}

// slope gives 0 for a constant, and for a register that does not vary.
func (s *skipper) slope(o ir.Operand) ir.Operand { return s.slopes[o.Reg] }

// copyTurn writes some instructions of the old turn, each with those that follow its slope or limit the run.
func (s *skipper) copyTurn(w writer, instrs []ir.Instr) {
	for _, in := range instrs {
		if s.isExit(&in) {
			w.emit(in)
			s.limitKnown(w, in.Test.Not())
			continue
		}
		s.limit(w, in.Test)
		if s.varying[in.To] {
			s.followSlope(w, in)
		}
		w.emit(in)
		if move := s.Moves[in.Body]; move != nil {
			move.cellSlope = s.slope(move.Cell)
			move.pointsSlope = s.slope(move.Points)
		} else if in.Body != nil {
			inner := in.Body.Instrs
			in.Body.Instrs = nil
			s.copyTurn(writer{s.Draft, in.Body}, inner)
		}
	}
}

// followSlope finds the slope of the result of an instruction that is about to run.
func (s *skipper) followSlope(w writer, in ir.Instr) {
	if _, isCounter := s.steps[in.To]; isCounter {
		return
	}
	slope := s.slopeOfResult(w, in)
	if s.hasOwnedSlope[in.To] {
		w.update(s.slopes[in.To], ir.Copy, slope, zero)
		return
	}
	s.slopes[in.To] = slope
}

// slopeOfResult gives a constant or a new register. The arithmetic wraps just as that of the values does.
func (s *skipper) slopeOfResult(w writer, in ir.Instr) ir.Operand {
	a, b := s.slope(in.A), s.slope(in.B)
	switch {
	case a == zero && b == zero:
		return zero
	case in.Op == ir.Mul && a == zero:
		return w.arithmetic(ir.Mul, in.A, b)
	case in.Op == ir.Mul || in.Op == ir.Shl:
		return w.arithmetic(in.Op, a, in.B)
	case in.Op == ir.Select:
		chosen := w.register()
		w.emit(ir.Instr{Op: ir.Select, To: chosen.Reg, Test: in.Test, A: a, B: b})
		return chosen
	}
	return w.arithmetic(in.Op, a, b)
}

// storeCounts gives their count to the moves that this turn has written, from an address on.
func (s *skipper) storeCounts(w writer, move ir.Operand) {
	count := w.op(ir.Add, s.more, one)
	done := w.nested(ir.Block)
	each := done.nested(ir.Loop)
	each.jumpIf(ir.Compare(ir.Equal, move, s.Output), done.code)
	each.emit(ir.Instr{Op: ir.Store, A: move, Offset: game.MoveCount * ir.WordBytes, B: count})
	each.update(move, ir.Add, move, ir.Constant(game.RunWidth*ir.WordBytes))
	each.jumpIf(ir.Test{}, each.code)
}
