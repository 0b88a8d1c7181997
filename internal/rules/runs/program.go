package runs

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Draft is a program whose moves are not written yet. In place of each it has a Block with an empty Body.
type Draft struct {
	Program *ir.Program
	Moves   map[*ir.Code]*Move // by that Body
	Output  ir.Operand         // holds the address of the next move
	Fuel    ir.Operand         // counts steps down, and is read only to give up. A turn that is skipped takes none.
	Stuck   *ir.Code           // a label around all the moves, at which the program gives up on a cell
}

// Move is a place in the code that makes a move.
type Move struct {
	Cell, Points, Again ir.Operand

	cellSlope, pointsSlope ir.Operand
}

var (
	zero = ir.Constant(0)
	one  = ir.Constant(1)
)

// Finish makes runs of the loops that it can, and writes the moves as a game.Listing has them. It gives their width.
func (d *Draft) Finish() (width int) {
	width = game.CellWidth
	for _, move := range d.Moves {
		if move.Points != zero || move.Again != zero {
			width = game.PrizeWidth
		}
	}
	// All the loops are read before any is changed.
	reads := d.countReads(d.Program.Code)
	var loops []*loop
	walk(d.Program.Code, func(in *ir.Instr) {
		if in.Op != ir.Loop {
			return
		}
		if l := d.readLoop(in.Body, reads); l != nil {
			loops = append(loops, l)
		}
	})
	for _, l := range loops {
		l.rewrite()
		width = game.RunWidth
	}
	for code, move := range d.Moves {
		writer{d, code}.writeMove(move, width)
	}
	return width
}

// walk visits every instruction of some code, at any depth.
func walk(code *ir.Code, visit func(in *ir.Instr)) {
	for i := range code.Instrs {
		in := &code.Instrs[i]
		visit(in)
		if in.Body != nil {
			walk(in.Body, visit)
		}
	}
}

// operands gives what an instruction reads, apart from what its Body does.
func (d *Draft) operands(in *ir.Instr) []ir.Operand {
	if in.Call != nil {
		return in.Call.Args
	}
	if move := d.Moves[in.Body]; move != nil {
		return []ir.Operand{move.Cell, move.Points, move.Again}
	}
	return []ir.Operand{in.A, in.B, in.Test.A, in.Test.B}
}

// countReads counts the places in some code that read each register.
func (d *Draft) countReads(code *ir.Code) map[ir.Reg]int {
	reads := map[ir.Reg]int{}
	walk(code, func(in *ir.Instr) {
		for _, operand := range d.operands(in) {
			reads[operand.Reg]++
		}
	})
	return reads
}

// writer adds instructions to some code of a draft.
type writer struct {
	draft *Draft
	code  *ir.Code
}

func (w writer) emit(in ir.Instr) { w.code.Instrs = append(w.code.Instrs, in) }

func (w writer) register() ir.Operand {
	w.draft.Program.Registers++
	return ir.Operand{Reg: ir.Reg(w.draft.Program.Registers)}
}

// update changes a register.
func (w writer) update(to ir.Operand, op ir.Op, a, b ir.Operand) {
	w.emit(ir.Instr{Op: op, To: to.Reg, A: a, B: b})
}

// op gives the result of an operation, in a new register.
func (w writer) op(op ir.Op, a, b ir.Operand) ir.Operand {
	to := w.register()
	w.update(to, op, a, b)
	return to
}

// arithmetic is op for Copy, Add, Sub, Mul and Shl. It gives a constant if the operands are constants.
func (w writer) arithmetic(op ir.Op, a, b ir.Operand) ir.Operand {
	if !a.IsConstant() || !b.IsConstant() {
		return w.op(op, a, b)
	}
	const shiftMask = 63
	switch op {
	case ir.Add:
		return ir.Constant(a.Const + b.Const)
	case ir.Sub:
		return ir.Constant(a.Const - b.Const)
	case ir.Mul:
		return ir.Constant(a.Const * b.Const)
	case ir.Shl:
		return ir.Constant(a.Const << (b.Const & shiftMask))
	}
	return a
}

func (w writer) jumpIf(test ir.Test, to *ir.Code) {
	w.emit(ir.Instr{Op: ir.Jump, Test: test, Label: to})
}

// nested adds a Block or a Loop, and gives the writer of its Body.
func (w writer) nested(op ir.Op) writer {
	body := new(ir.Code)
	w.emit(ir.Instr{Op: op, Body: body})
	return writer{w.draft, body}
}

// writeMove writes a move as a run of one. If it is the first of more, its loop stores their count later.
func (w writer) writeMove(move *Move, width int) {
	words := [game.RunWidth]ir.Operand{
		game.MoveCell:       move.Cell,
		game.MovePrize:      w.arithmetic(ir.Add, w.arithmetic(ir.Shl, move.Points, one), move.Again),
		game.MoveCount:      one,
		game.MoveCellStep:   move.cellSlope,
		game.MovePointsStep: move.pointsSlope,
	}
	output := w.draft.Output
	for i := width - 1; i >= 0; i-- { // the farthest first, so that one check of the address may serve for all
		w.emit(ir.Instr{Op: ir.Store, A: output, Offset: int64(i) * ir.WordBytes, B: words[i]})
	}
	w.update(output, ir.Add, output, ir.Constant(int64(width)*ir.WordBytes))
}
