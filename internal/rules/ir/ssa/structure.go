package ssa

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Structured turns the graphs back into nested code, for WebAssembly and for the interpreter.
func (p *Program) Structured() *ir.Program {
	main := p.structure(p.Main)
	program := &ir.Program{Code: main.Code, Registers: main.Registers, Data: p.Data}
	for _, f := range p.Functions {
		program.Functions = append(program.Functions, p.structure(f))
	}
	return program
}

// structurer makes the code of one function.
type structurer struct {
	program   *Program
	graph     *Func
	function  *ir.Function
	registers []ir.Reg     // by Value.ID; 0 until one is needed
	before    []*ir.Code   // by Block.Index: the body of the ir.Block that ends where the block starts
	loops     []*ir.Code   // by the index of the header
	endings   []*ir.Code   // the body of the ir.Block after which each ending comes
	lastCall  *ir.CallSite // to which a Result belongs
}

func (p *Program) structure(f *Func) *ir.Function {
	s := &structurer{
		program:   p,
		graph:     f,
		function:  &ir.Function{Code: new(ir.Code), Params: f.Params, Registers: f.Params},
		registers: make([]ir.Reg, f.ValueCount),
		before:    make([]*ir.Code, len(f.Blocks)),
		loops:     make([]*ir.Code, len(f.Blocks)),
	}
	for range f.Results {
		s.function.Results = append(s.function.Results, s.newRegister())
	}
	code := s.function.Code
	for _, ending := range p.Endings {
		inner := new(ir.Code)
		s.endings = append(s.endings, inner)
		emit(code, ir.Instr{Op: ir.Block, Body: inner})
		for _, word := range ending {
			emit(code, ir.Instr{Op: ir.Store, A: ir.Constant(word.Address), B: ir.Constant(word.Value)})
		}
		emit(code, ir.Instr{Op: ir.Exit})
		code = inner
	}
	s.region(code, f.Blocks)
	return s.function
}

func emit(code *ir.Code, in ir.Instr) { code.Instrs = append(code.Instrs, in) }

// region writes the blocks of a function or of a loop. Each block, or inner loop, comes after an ir.Block that holds
// all those before it, so any of them can jump to it.
func (s *structurer) region(code *ir.Code, blocks []*Block) {
	var members []*Block
	for i := 0; i < len(blocks); i++ {
		members = append(members, blocks[i])
		if i > 0 && blocks[i].IsHeader() {
			i += blocks[i].Loop.Last.Index - blocks[i].Index
		}
	}
	for _, b := range members[1:] {
		s.before[b.Index] = new(ir.Code)
	}
	for i, b := range members {
		into := code
		if i+1 < len(members) {
			into = s.before[members[i+1].Index]
		}
		if i > 0 {
			emit(into, ir.Instr{Op: ir.Block, Body: s.before[b.Index]})
		}
		if i == 0 || !b.IsHeader() {
			for _, v := range b.Values {
				s.value(into, v)
			}
			continue
		}
		body := new(ir.Code)
		s.loops[b.Index] = body
		emit(into, ir.Instr{Op: ir.Loop, Body: body})
		s.region(body, s.graph.Blocks[b.Index:b.Loop.Last.Index+1])
	}
}

func (s *structurer) value(code *ir.Code, v *Value) {
	in := ir.Instr{Op: v.Op}
	switch v.Op {
	case Param:
		s.registers[v.ID] = ir.Reg(v.Aux + 1)
		return
	case Result:
		s.registers[v.ID] = s.lastCall.Results[v.Aux]
		return
	case ir.Call:
		s.lastCall = s.callSite(v)
		in.Call = s.lastCall
	case Guard:
		in = ir.Instr{Op: ir.Jump, Test: s.test(v), Label: s.endings[v.Aux]}
	case ir.Exit:
		in = ir.Instr{Op: ir.Jump, Label: s.endings[v.Aux]}
	case Goto:
		s.setPhis(code, v.Block, v.Block.Succs[0])
		in = ir.Instr{Op: ir.Jump, Label: s.label(v.Block, 0)}
	case Branch:
		emit(code, ir.Instr{Op: ir.Jump, Test: s.test(v), Label: s.label(v.Block, 0)})
		in = ir.Instr{Op: ir.Jump, Label: s.label(v.Block, 1)}
	case Return:
		for i, result := range v.Args {
			emit(code, ir.Instr{Op: ir.Copy, To: s.function.Results[i], A: s.operand(result)})
		}
		in = ir.Instr{Op: ir.Jump, Label: s.function.Code}
	case ir.Select:
		in = ir.Instr{Op: v.Op, Test: s.test(v), A: s.operand(v.Args[2]), B: s.operand(v.Args[3])}
	default:
		in.Offset = v.Aux
		in.A = s.operand(v.Args[0])
		if len(v.Args) > 1 {
			in.B = s.operand(v.Args[1])
		}
	}
	if !v.HasEffect() {
		in.To = s.operand(v).Reg
	}
	emit(code, in)
}

func (s *structurer) callSite(call *Value) *ir.CallSite {
	site := &ir.CallSite{Function: int(call.Aux)}
	for _, arg := range call.Args {
		site.Args = append(site.Args, s.operand(arg))
	}
	for range s.program.Functions[call.Aux].Results {
		site.Results = append(site.Results, s.newRegister())
	}
	return site
}

// setPhis copies through new registers, since one phi's operand may be another of the phis.
func (s *structurer) setPhis(code *ir.Code, from, to *Block) {
	edge := slices.Index(to.Preds, from)
	first := ir.Reg(s.function.Registers + 1)
	s.function.Registers += len(to.Phis)
	for i, phi := range to.Phis {
		emit(code, ir.Instr{Op: ir.Copy, To: first + ir.Reg(i), A: s.operand(phi.Args[edge])})
	}
	for i, phi := range to.Phis {
		emit(code, ir.Instr{Op: ir.Copy, To: s.operand(phi).Reg, A: ir.Operand{Reg: first + ir.Reg(i)}})
	}
}

// label gives that of a jump to one of a block's successors.
func (s *structurer) label(from *Block, successor int) *ir.Code {
	to := from.Succs[successor]
	if to.Index <= from.Index {
		return s.loops[to.Index]
	}
	return s.before[to.Index]
}

func (s *structurer) test(v *Value) ir.Test {
	return ir.Compare(v.Is, s.operand(v.Args[0]), s.operand(v.Args[1]))
}

func (s *structurer) operand(v *Value) ir.Operand {
	if v.Op == Const {
		return ir.Constant(v.Aux)
	}
	if s.registers[v.ID] == 0 {
		s.registers[v.ID] = s.newRegister()
	}
	return ir.Operand{Reg: s.registers[v.ID]}
}

func (s *structurer) newRegister() ir.Reg {
	s.function.Registers++
	return ir.Reg(s.function.Registers)
}
