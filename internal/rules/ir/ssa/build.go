package ssa

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// Build makes the graphs of a program.
func Build(program *ir.Program) *Program {
	p := &Program{Endings: []Ending{nil}, Data: program.Data}
	p.Main = p.build(program.Main(), true)
	for _, f := range program.Functions {
		p.Functions = append(p.Functions, p.build(f, false))
	}
	return p
}

// builder makes the graph of one function.
type builder struct {
	*Func
	program   *Program
	registers *variables
	targets   map[*ir.Code]target
	block     *Block // to which values are added; nil where the code cannot be reached
}

// target is where the jumps to a label go: to a block or, if that is nil, out of the program by an ending.
type target struct {
	block  *Block
	ending int64
}

func (p *Program) build(source *ir.Function, isMain bool) *Func {
	f := &Func{Params: source.Params, Results: len(source.Results), constants: map[int64]*Value{}}
	f.data = p.Data
	b := &builder{Func: f, program: p, registers: newVariables(f, source.Registers+1), targets: map[*ir.Code]target{}}
	b.start(newBlock())
	for i := range source.Params {
		param := b.add(Param)
		param.Aux = int64(i)
		b.write(ir.Reg(i+1), param)
	}
	var end target
	if !isMain {
		end.block = newBlock()
	}
	b.labelled(source.Code, end)
	if b.block != nil && isMain {
		b.goTo(end)
	}
	if b.block != nil {
		var results []*Value
		for _, r := range source.Results {
			results = append(results, b.read(ir.Operand{Reg: r}))
		}
		b.add(Return, results...)
	}
	f.findDominators()
	b.registers.resolve()
	f.tidy()
	return f
}

// start goes on in a new block.
func (b *builder) start(block *Block) {
	block.Index = len(b.Blocks)
	b.Blocks = append(b.Blocks, block)
	b.block = block
}

func (b *builder) add(op ir.Op, args ...*Value) *Value {
	v := b.newValue(b.block, op, args...)
	b.block.Values = append(b.block.Values, v)
	return v
}

func (b *builder) read(o ir.Operand) *Value {
	if o.IsConstant() {
		return b.constant(o.Const)
	}
	return b.registers.read(int(o.Reg), b.block)
}

func (b *builder) write(r ir.Reg, v *Value) { b.registers.write(int(r), b.block, v) }

// goTo ends the present block.
func (b *builder) goTo(to target) {
	if to.block == nil {
		b.add(ir.Exit).Aux = to.ending
	} else {
		b.add(Goto)
		link(b.block, to.block)
	}
	b.block = nil
}

// labelled builds code whose jumps go to a target at its end.
func (b *builder) labelled(code *ir.Code, end target) {
	b.targets[code] = end
	b.code(code)
	if end.block == nil || len(end.block.Preds) == 0 {
		return
	}
	if b.block != nil {
		b.goTo(end)
	}
	b.start(end.block)
}

func (b *builder) code(code *ir.Code) {
	for i := 0; i < len(code.Instrs) && b.block != nil; i++ {
		switch in := &code.Instrs[i]; in.Op {
		case ir.Block:
			end, isEnding := b.asEnding(code.Instrs[i+1:], nil)
			if !isEnding {
				end.block = newBlock()
			}
			b.labelled(in.Body, end)
		case ir.Loop:
			top := target{block: newBlock()}
			b.targets[in.Body] = top
			b.goTo(top)
			b.start(top.block)
			b.code(in.Body)
		case ir.Jump:
			b.jump(in)
		case ir.Exit:
			b.goTo(target{})
		case ir.Call:
			b.call(in.Call)
		default:
			b.operation(in)
		}
	}
}

// asEnding reports whether some instructions, and then a jump to any label, only store constants and leave the program.
func (b *builder) asEnding(instrs []ir.Instr, label *ir.Code) (target, bool) {
	var words Ending
	for i := range instrs {
		in := &instrs[i]
		isPlainJump := in.Op == ir.Jump && in.Test.Is == ir.Always && (in.Body == nil || len(in.Body.Instrs) == 0)
		switch {
		case in.Op == ir.Exit:
			return b.ending(words), true
		case isPlainJump:
			return b.endingAt(in.Label, words)
		case in.Op == ir.Store && in.A.IsConstant() && in.B.IsConstant() && uint64(in.A.Const+in.Offset) < ir.DataAt:
			words = append(words, Word{in.A.Const + in.Offset, in.B.Const})
		default:
			return target{}, false
		}
	}
	return b.endingAt(label, words)
}

// endingAt gives the ending that stores some words and goes to a label, if that label is an ending.
func (b *builder) endingAt(label *ir.Code, words Ending) (target, bool) {
	to, ok := b.targets[label]
	if !ok || to.block != nil {
		return target{}, false
	}
	if len(words) == 0 {
		return to, true
	}
	return b.ending(append(words, b.program.Endings[to.ending]...)), true
}

func (b *builder) ending(words Ending) target {
	p := b.program
	index := slices.IndexFunc(p.Endings, func(e Ending) bool { return slices.Equal(e, words) })
	if index < 0 {
		index = len(p.Endings)
		p.Endings = append(p.Endings, words)
	}
	return target{ending: int64(index)}
}

func (b *builder) jump(in *ir.Instr) {
	body := in.Body
	if body == nil {
		body = &ir.Code{}
	}
	take := func() {
		b.code(body)
		if b.block != nil {
			b.goTo(b.targets[in.Label])
		}
	}
	if in.Test.IsConstant() {
		if in.Test.Is == ir.Always {
			take()
		}
		return
	}
	test := b.add(Branch, b.read(in.Test.A), b.read(in.Test.B))
	test.Is = in.Test.Is
	if to, ok := b.asEnding(body.Instrs, in.Label); ok {
		test.Op = Guard
		test.Aux = to.ending
		return
	}
	if in.Label.IsRare {
		test.Aux = firstIsRare
	}
	taken, onward := newBlock(), newBlock()
	link(b.block, taken)
	link(b.block, onward)
	b.start(taken)
	take()
	b.start(onward)
}

func (b *builder) call(site *ir.CallSite) {
	args := make([]*Value, len(site.Args))
	for i, arg := range site.Args {
		args[i] = b.read(arg)
	}
	b.add(ir.Call, args...).Aux = int64(site.Function)
	for i, to := range site.Results {
		result := b.add(Result)
		result.Aux = int64(i)
		b.write(to, result)
	}
}

func (b *builder) operation(in *ir.Instr) {
	x := b.read(in.A)
	offset := in.Offset
	if uint64(offset) > MostOffset {
		x = b.add(ir.Add, x, b.constant(offset))
		offset = 0
	}
	var result *Value
	switch {
	case in.Op == ir.Store:
		b.add(ir.Store, x, b.read(in.B)).Aux = offset
		return
	case in.Op == ir.Load:
		result = b.add(ir.Load, x)
		result.Aux = offset
	case in.Op == ir.Copy, in.Op == ir.Select && in.Test.Is == ir.Always:
		result = x
	case in.Op == ir.Select && in.Test.Is == ir.Never:
		result = b.read(in.B)
	case in.Op == ir.Select:
		result = b.add(ir.Select, b.read(in.Test.A), b.read(in.Test.B), x, b.read(in.B))
		result.Is = in.Test.Is
	case in.Op.IsUnary():
		result = b.add(in.Op, x)
	default:
		result = b.add(in.Op, x, b.read(in.B))
	}
	b.write(in.To, result)
}
