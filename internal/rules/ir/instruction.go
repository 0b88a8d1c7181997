// Package ir is the intermediate representation of rules: structured code over 64-bit registers and a flat memory.
// Package lower makes it from Python, package ssa optimises it, and package native compiles it to machine code.
// It knows nothing of those.
//
// A Program holds Code, which is a run of Instr. Code nests, as in WebAssembly: a jump can only leave a Block that it
// is in, or start again a Loop that it is in. A program may have Functions, which may be recursive.
// There are no calls back into Go.
//
//   - instruction.go has the instructions.
//   - program.go has Program, and the layout of the memory through which one is called.
//   - interpreter.go runs code one instruction at a time. It defines what each means, and tests hold the machine code
//     against it.
package ir

// Reg is the number of a register, from 1. A register holds one word, and starts as 0.
type Reg int32

// Operand is a register or, if Reg is 0, a constant.
type Operand struct {
	Reg   Reg
	Const int64
}

// Constant returns the operand that is always n.
func Constant(n int64) Operand { return Operand{Const: n} }

// IsConstant reports whether the operand is a constant, and not a register.
func (o Operand) IsConstant() bool { return o.Reg == 0 }

// Op is what an instruction does.
type Op uint8

// The operations. Those up to Load put a result in the register To. Arithmetic wraps, division truncates, and a float
// is held as its bits.
const (
	Copy Op = iota
	Add
	Sub
	Mul
	MulHigh         // the upper word of the product of signed numbers
	MulHighUnsigned // that of unsigned numbers
	Quo
	Rem
	Quo32 // Quo of operands that are known to be unsigned 32-bit numbers, which is quicker
	Rem32 // Rem of such operands
	And
	Or
	Xor
	Shl
	Shr // keeps the sign
	ShrUnsigned
	LeadingZeros  // 64 for 0
	TrailingZeros // 64 for 0
	OnesCount
	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	FloatSqrt
	FloatFloor
	FloatCeil
	FloatLess  // 1 or 0
	FloatEqual // 1 or 0
	ToFloat
	FromFloat // truncates, and saturates
	Select    // A if Test holds, else B
	Load      // the word at address A + Offset
	Store     // puts B at address A + Offset
	Block     // runs Body; a jump to Body leaves it
	Loop      // runs Body; a jump to Body starts it again
	Jump      // if Test holds, runs any Body and goes to Label
	Call      // runs Call.Function
	Exit      // leaves the whole program, from any depth of calls
)

// IsUnary reports whether an operation that comes before Select takes only the operand A.
func (op Op) IsUnary() bool {
	switch op {
	case Copy, LeadingZeros, TrailingZeros, OnesCount, FloatSqrt, FloatFloor, FloatCeil, ToFloat, FromFloat:
		return true
	}
	return false
}

// Relation is how a Test compares.
type Relation uint8

// The relations. Each even one is followed by its negation.
const (
	Always Relation = iota
	Never
	Equal
	NotEqual
	Less
	NotLess
	Below // less, as unsigned numbers
	NotBelow
)

// Not returns the opposite relation.
func (r Relation) Not() Relation { return r ^ 1 }

// IsNegation reports whether a relation is the second of its pair: Never, NotEqual, NotLess or NotBelow.
func (r Relation) IsNegation() bool { return r%2 == 1 }

// IsEquality reports whether a relation is Equal or NotEqual.
func (r Relation) IsEquality() bool { return r == Equal || r == NotEqual }

// Test is a condition. The zero Test always holds.
type Test struct {
	Is   Relation
	A, B Operand
}

// Compare returns the test that a stands in a relation to b.
func Compare(is Relation, a, b Operand) Test { return Test{is, a, b} }

// Not returns the opposite test.
func (t Test) Not() Test { return Test{t.Is.Not(), t.A, t.B} }

// IsConstant reports whether the test holds always or never.
func (t Test) IsConstant() bool { return t.Is == Always || t.Is == Never }

// Instr is an instruction. Its Op says which of the other fields it uses.
type Instr struct {
	Op     Op
	To     Reg
	A, B   Operand
	Offset int64
	Test   Test
	Body   *Code
	Label  *Code // the Body of a Block or a Loop around this instruction, or the function's Code, to return
	Call   *CallSite
}

// CallSite has the operands of a Call.
type CallSite struct {
	Function int       // an index in Program.Functions
	Args     []Operand // one for each parameter
	Results  []Reg     // one for each result, all different
}

// Code is a run of instructions.
type Code struct {
	Instrs []Instr
	// IsRare says, of a label, that jumps to it are seldom taken. That changes only how the machine code is laid out.
	IsRare bool
}
