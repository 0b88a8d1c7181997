package runs

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// registerSet has true for each of its registers.
type registerSet map[ir.Reg]bool

// loop is what is known of one loop.
//
// An exit is a Jump that leaves the loop. Its Body runs once, with the registers as they truly are in that turn,
// so it counts as code after the loop.
type loop struct {
	*Draft
	body *ir.Code

	labels    map[*ir.Code]bool      // of the blocks within
	instrs    []*ir.Instr            // all that a turn may run, but for the last jump
	writes    map[ir.Reg][]*ir.Instr // those of them that write each register, except the fuel
	steps     map[ir.Reg]ir.Operand  // what each turn adds to each counter
	varying   registerSet            // may differ between two turns that take the same path
	readAfter registerSet            // is written in the loop, and read outside it
}

// readLoop gives nil unless a loop makes moves, and they come in runs. It is given the reads of the whole program.
func (d *Draft) readLoop(body *ir.Code, allReads map[ir.Reg]int) *loop {
	if len(body.Instrs) == 0 {
		return nil
	}
	last := body.Instrs[len(body.Instrs)-1]
	if last.Op != ir.Jump || last.Label != body || last.Test.Is != ir.Always || last.Body != nil {
		return nil
	}
	l := &loop{Draft: d, body: body, labels: map[*ir.Code]bool{}, writes: map[ir.Reg][]*ir.Instr{}}
	isMove := func(in *ir.Instr) bool { return d.Moves[in.Body] != nil }
	if !l.collect(l.turn()) || !slices.ContainsFunc(l.instrs, isMove) || !l.findCounters() {
		return nil
	}
	l.findVarying()
	if slices.ContainsFunc(l.instrs, l.isNotAffine) {
		return nil
	}
	l.findReadAfter(allReads)
	return l
}

// turn gives the instructions of the body, without the jump that starts it again.
func (l *loop) turn() []ir.Instr { return l.body.Instrs[:len(l.body.Instrs)-1] }

func (l *loop) isExit(in *ir.Instr) bool { return in.Op == ir.Jump && !l.labels[in.Label] }

// collect lists the instructions. It reports false if one has an effect, or is or starts a loop.
func (l *loop) collect(instrs []ir.Instr) bool {
	for i := range instrs {
		in := &instrs[i]
		l.instrs = append(l.instrs, in)
		switch {
		case in.Op <= ir.Load:
			if in.To != l.Fuel.Reg {
				l.writes[in.To] = append(l.writes[in.To], in)
			}
			continue
		case in.Op == ir.Block:
			l.labels[in.Body] = true
		case in.Op != ir.Jump || in.Label == l.body:
			return false
		case l.isExit(in):
			if in.Body != nil && l.takesPart(in.Body) {
				return false
			}
			continue
		}
		if in.Body != nil && !l.collect(in.Body.Instrs) {
			return false
		}
	}
	return true
}

// takesPart reports whether the Body of an exit makes a move, or may stay in the loop after all.
func (l *loop) takesPart(code *ir.Code) (does bool) {
	walk(code, func(in *ir.Instr) {
		does = does || l.labels[in.Label] || in.Label == l.body || l.Moves[in.Body] != nil
	})
	return does
}

// findCounters reports whether every register that hands a value from one turn to the next is a counter.
func (l *loop) findCounters() bool {
	carried := registerSet{}
	l.findCarried(l.turn(), registerSet{}, map[*ir.Code]registerSet{}, carried)
	l.steps = map[ir.Reg]ir.Operand{}
	for reg := range carried {
		step, isCounter := l.stepOf(reg, carried)
		if !isCounter {
			return false
		}
		l.steps[reg] = step
	}
	return true
}

// findCarried adds to carried the registers that the loop writes, and that a turn may read before it has done so.
// It takes the registers that are surely written before some instructions, and gives those after them, or nil if
// their end is not reached. It keeps in atLabel those that are surely written on every way to each label.
func (l *loop) findCarried(instrs []ir.Instr, written registerSet, atLabel map[*ir.Code]registerSet,
	carried registerSet) registerSet {
	for i := 0; i < len(instrs) && written != nil; i++ {
		in := &instrs[i]
		for _, operand := range l.operands(in) {
			if l.writes[operand.Reg] != nil && !written[operand.Reg] {
				carried[operand.Reg] = true
			}
		}
		switch in.Op {
		case ir.Block:
			atEnd := l.findCarried(in.Body.Instrs, written, atLabel, carried)
			written = common(atEnd, atLabel[in.Body])
		case ir.Jump:
			if !l.isExit(in) {
				onTheWay := maps.Clone(written)
				if in.Body != nil {
					onTheWay = l.findCarried(in.Body.Instrs, onTheWay, atLabel, carried)
				}
				atLabel[in.Label] = common(onTheWay, atLabel[in.Label])
			}
			if in.Test.Is == ir.Always {
				return nil
			}
		default:
			written[in.To] = true
		}
	}
	return written
}

// common gives what is written on both of two ways, in the memory of one. A way that is never taken is nil.
func common(a, b registerSet) registerSet {
	if a == nil {
		return b
	}
	if b != nil {
		maps.DeleteFunc(a, func(reg ir.Reg, _ bool) bool { return !b[reg] })
	}
	return a
}

// stepOf reports whether every turn adds the same to a register, and gives that.
// The sum may be made in another register, and then copied back.
func (l *loop) stepOf(reg ir.Reg, carried registerSet) (step ir.Operand, isCounter bool) {
	if len(l.writes[reg]) != 1 {
		return zero, false
	}
	sum := l.writes[reg][0]
	if !l.isInEveryTurn(sum) {
		return zero, false
	}
	if sum.Op == ir.Copy && len(l.writes[sum.A.Reg]) == 1 && !carried[sum.A.Reg] {
		sum = l.writes[sum.A.Reg][0]
	}
	switch {
	case sum.A.Reg != reg || l.writes[sum.B.Reg] != nil:
		return zero, false
	case sum.Op == ir.Sub && sum.B.IsConstant():
		return ir.Constant(-sum.B.Const), true
	}
	return sum.B, sum.Op == ir.Add
}

// isInEveryTurn reports whether an instruction is in no block. Then only an exit can pass over it.
func (l *loop) isInEveryTurn(in *ir.Instr) bool {
	for i := range l.body.Instrs {
		if in == &l.body.Instrs[i] {
			return true
		}
	}
	return false
}

// findVarying finds the registers that are computed from a counter. To be chosen by a test on one is not enough,
// since the turns of a run all find the same result.
func (l *loop) findVarying() {
	l.varying = registerSet{}
	for reg := range l.steps {
		l.varying[reg] = true
	}
	for before := 0; len(l.varying) > before; {
		before = len(l.varying)
		for _, in := range l.instrs {
			if in.To != 0 && (l.varying[in.A.Reg] || l.varying[in.B.Reg]) {
				l.varying[in.To] = true
			}
		}
	}
}

// isNotAffine reports whether an instruction may make something of a counter that is not an affine function of it.
func (l *loop) isNotAffine(in *ir.Instr) bool {
	if move := l.Moves[in.Body]; move != nil {
		return l.varying[move.Again.Reg]
	}
	aVaries, bVaries := l.varying[in.A.Reg], l.varying[in.B.Reg]
	if in.To == l.Fuel.Reg {
		return bVaries
	}
	switch in.Op {
	case ir.Copy, ir.Add, ir.Sub, ir.Select:
		return false
	case ir.Mul:
		return aVaries && bVaries
	case ir.Shl:
		return bVaries
	}
	return aVaries || bVaries
}

func (l *loop) findReadAfter(allReads map[ir.Reg]int) {
	reads := map[ir.Reg]int{}
	for _, in := range l.instrs {
		for _, operand := range l.operands(in) {
			reads[operand.Reg]++
		}
	}
	l.readAfter = registerSet{}
	for reg := range l.writes {
		l.readAfter[reg] = allReads[reg] > reads[reg]
	}
}
