package native

import (
	"bytes"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// functionName is that of a module's one exported function.
const functionName = "expand"

// exiting is the module's one global. It is 1 while the functions that are under way return because of an ir.Exit.
const exiting = 0

// encode writes a module with one page of memory. Its functions are the program's, and then the program's own code.
func encode(program *ir.Program) []byte {
	var types, typeIndexes, bodies [][]byte
	add := func(f *ir.Function, isMain bool) {
		index := new(encoder)
		index.number(len(types))
		typeIndexes = append(typeIndexes, index.bytes)
		types = append(types, encodeType(f))
		bodies = append(bodies, encodeFunction(f, isMain))
	}
	for _, f := range program.Functions {
		add(f, false)
	}
	add(program.Main(), true)

	const isFunction, isVariable = 0, 1
	export := new(encoder)
	export.sized([]byte(functionName))
	export.unsigned(isFunction, len(program.Functions))

	const magicAndVersion = "\x00asm\x01\x00\x00\x00"
	module := &encoder{bytes: []byte(magicAndVersion)}
	module.section(typeSection, types...)
	module.section(functionSection, typeIndexes...)
	module.section(memorySection, []byte{0, 1}) // with no upper limit, and one page at first
	module.section(globalSection, []byte{typeInt32, isVariable, opConst32, 0, opEnd})
	module.section(exportSection, export.bytes)
	module.section(codeSection, bodies...)
	return module.bytes
}

func (e *encoder) section(id byte, entries ...[]byte) {
	content := new(encoder)
	content.number(len(entries))
	content.put(bytes.Join(entries, nil)...)
	e.put(id)
	e.sized(content.bytes)
}

func encodeType(f *ir.Function) []byte {
	e := &encoder{bytes: []byte{typeFunction}}
	e.sized(bytes.Repeat([]byte{typeInt64}, f.Params))
	e.sized(bytes.Repeat([]byte{typeInt64}, len(f.Results)))
	return e.bytes
}

// local returns the number of the local that holds a register.
func local(r ir.Reg) int { return int(r) - 1 }

// encodeFunction writes the locals and the code of a function, behind their length.
func encodeFunction(f *ir.Function, isMain bool) []byte {
	e := &encoder{spare: f.Registers}
	e.number(1) // all the locals have one type
	e.number(f.Registers - f.Params + 1)
	e.put(typeInt64)
	if isMain {
		e.setExiting(0)
	}
	e.nested(opBlock, f.Code, func() { e.code(f.Code) })
	for _, result := range f.Results {
		e.operand(ir.Operand{Reg: result})
	}
	e.put(opEnd)

	body := new(encoder)
	body.sized(e.bytes)
	return body.bytes
}

func (e *encoder) setExiting(to int64) {
	e.signed(opConst32, to)
	e.unsigned(opGlobalSet, exiting)
}

// exit returns, and makes each caller do the same.
func (e *encoder) exit() {
	e.setExiting(1)
	e.branch(opBr, e.labels[0])
}

func (e *encoder) call(site *ir.CallSite) {
	for _, arg := range site.Args {
		e.operand(arg)
	}
	e.unsigned(opCall, site.Function)
	for i := len(site.Results) - 1; i >= 0; i-- {
		e.unsigned(opLocalSet, local(site.Results[i]))
	}
	e.unsigned(opGlobalGet, exiting)
	e.branch(opBrIf, e.labels[0])
}
