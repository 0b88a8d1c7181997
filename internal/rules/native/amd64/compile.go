// Package amd64 turns the graphs of package ssa into machine code. The code needs BMI1, BMI2, LZCNT, POPCNT and SSE4.1.
//
// The code is called at its start, with the program's memory in r15 and the top of a stack of its own in rax.
// It may change any register but rsp. It leaves 1 in rax if it trapped, and otherwise 0.
//
// No access reaches outside the memory: each address is checked, unless that has been proved needless.
// To spare most checks, the last Slack bytes of the memory are reached only by an offset from an earlier address.
// The words just below the memory, which a program cannot reach, are the Context.
//
// A function goes through these steps:
//
//	patterns.go   finds the values that one instruction can do together, and the addresses that need a check
//	liveness.go   finds where each value is needed
//	allocate.go   gives each a register, or a word in the frame
//	blocks.go     writes the frame, the jumps and the calls
//	values.go     writes the other values, with arithmetic.go and divide.go
//
// instructions.go chooses the form of each instruction, which assembler.go and opcodes.go encode.
// Package native tests all of this on random code.
package amd64

import (
	"unsafe"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

const wordBytes = ir.WordBytes

// Slack is the number of bytes that the memory must have beyond Context.Limit.
const Slack = 2 * ssa.MostOffset

// Context lies just below a program's memory.
type Context struct {
	Limit       int64   // an address that is not below this is a trap; it must be past the program's data
	StackBottom uintptr // a call whose frame would be below this is a trap
	callerStack uintptr // the value of rsp on entry
}

// contextField gives the field at an offset in the Context.
func contextField(offset uintptr) operand {
	return memoryBase.plus(int64(offset) - int64(unsafe.Sizeof(Context{})))
}

var (
	limit       = contextField(unsafe.Offsetof(Context{}.Limit))
	stackBottom = contextField(unsafe.Offsetof(Context{}.StackBottom))
	callerStack = contextField(unsafe.Offsetof(Context{}.callerStack))
)

// Code is a compiled program. It may be put at any multiple of 64 bytes.
type Code struct {
	Bytes      []byte
	StackWords int // enough for ir.MostDepth calls
}

// compiler writes the code of one program.
type compiler struct {
	assembler
	program *ssa.Program
	trap    label
	entries label // the first function's; those of the others follow
	endings label // likewise

	reciprocals     label
	usesReciprocals bool
}

// function is the work on one graph.
type function struct {
	*compiler
	*ssa.Func
	details []detail // by Value.ID

	lifetimes []lifetime // by Value.ID
	spans     []span
	starts    []int32       // the first point of each block, and the point after the last
	taken     []registerSet // at each point

	// From rsp up, a frame has the arguments and results of the calls that the function makes, the registers that
	// it saves round those, and its spilled values. The return address follows, and then the caller's frame.
	callWords, frameWords int

	blockLabels label
	moves       [][]move // by Block.Index: those that set the phis of its successor
	flags       flagsOf
	outOfLine   []func() // each writes code that is seldom run, after the blocks
}

// Compile changes the graphs as it works.
func Compile(program *ssa.Program) Code {
	const bytesPerValue = 8 // a guess
	c := &compiler{program: program}
	c.code = make([]byte, 0, bytesPerValue*program.Main.ValueCount)
	c.poolLabels = map[int64]label{}
	c.trap = c.newLabels(1)
	c.reciprocals = c.newLabels(1)
	c.entries = c.newLabels(len(program.Functions))
	c.endings = c.newLabels(len(program.Endings))

	c.move(callerStack, rsp.operand())
	c.load(rsp, rax.operand())
	mainWords := c.function(program.Main)
	mostWords := 0
	for i, graph := range program.Functions {
		c.align(codeAlignment)
		c.bind(c.entries + label(i))
		mostWords = max(mostWords, c.function(graph))
	}
	for i, ending := range program.Endings {
		c.bind(c.endings + label(i))
		for _, word := range ending {
			c.move(memoryBase.plus(word.Address), number(word.Value))
		}
		c.leave(0)
	}
	c.bind(c.trap)
	c.leave(1)
	if c.usesReciprocals {
		c.writeReciprocals()
	}
	return Code{Bytes: c.finish(), StackWords: mainWords + ir.MostDepth*mostWords}
}

// function writes one, and returns the words of stack that it needs: its frame, and the return address of a call.
func (c *compiler) function(graph *ssa.Func) (stackWords int) {
	f := &function{compiler: c, Func: graph}
	f.matchPatterns()
	f.makeRoomForCalls()
	f.allocate()
	f.writeBlocks()
	return f.frameWords + 1
}

// leave returns to Go, from any depth.
func (c *compiler) leave(trapped int64) {
	c.load(rax, number(trapped))
	c.load(rsp, callerStack)
	c.put(opReturn)
}
