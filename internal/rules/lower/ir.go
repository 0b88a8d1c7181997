// Package lower lowers rules to a typed form: structured code over 64-bit
// registers and a flat memory.
//
// It runs the rules symbolically. Parameters and constant tables are folded,
// functions and generators are inlined where they are used, and tuples live in
// registers. Each int has known bounds, so most need no overflow check. Wherever
// Python would raise or need a big int, the code gives up on that position,
// which is then left to the evaluator. Whatever cannot be lowered at all
// refuses the whole file, with its line.
//
// What a pass cannot know when it needs it, such as the type of a variable that
// a loop changes, it guesses narrowly. A wrong guess is widened (lower.go), and
// the pass starts again.
package lower

// Reg is a register, from 1.
type Reg int32

// Operand is a register or, if that is 0, a constant.
type Operand struct {
	Reg   Reg
	Const int64
}

func literal(n int64) Operand { return Operand{Const: n} }

// Op is what an instruction does.
type Op uint8

// The operations. Arithmetic wraps, division truncates, and floats are held as their bits.
const (
	Copy Op = iota
	Add
	Sub
	Mul
	Quo
	Rem
	Quo32 // of operands known to be unsigned 32-bit numbers
	Rem32
	And
	Or
	Xor
	Shl
	Shr
	LeadingZeros
	OnesCount
	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	FloatSqrt
	FloatFloor
	FloatCeil
	FloatLess
	FloatEqual
	ToFloat
	FromFloat // truncates, and saturates
	Select    // A if Test holds, else B
	Load      // from address A + Offset
	Store     // B at address A + Offset
	Block     // runs Body; a jump to Label leaves it
	Loop      // runs Body; a jump to Label starts it again
	Jump      // if Test holds, runs Body and goes to Label
)

// Relation is how a Test compares. Flipping its lowest bit negates it.
type Relation uint8

// The relations.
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

// Test is a condition.
type Test struct {
	Is   Relation
	A, B Operand
}

func (t Test) not() Test { return Test{t.Is ^ 1, t.A, t.B} }

// Instr is an instruction.
type Instr struct {
	Op     Op
	To     Reg
	A, B   Operand
	Offset int64
	Test   Test
	Body   *Code
	Label  *Code // the Body of a Block or a Loop around this instruction
}

// Code is a run of instructions.
type Code struct{ Instrs []Instr }

// A program's memory starts with a header, through which it is called. It reads
// Count positions from Input, each behind its length, and for each writes a
// game.Node at Nodes and the words of its moves from Output on. Output is last
// in memory, so that running past its end is a trap.
const (
	CountAt   = 8 * iota // the positions left; it falls as each is done
	InputAt              // addresses, in bytes
	NodesAt              //
	HeapAt               // scratch space, which each position uses afresh
	HeapEndAt            //
	OutputAt             //
	StatusAt             // why the program returned with positions left
	DataAt               // where Program.Data goes
)

// The statuses.
const (
	GaveUp    = 1 // the evaluator must expand the next position
	NeedsRoom = 2 // its scratch space is too small
	Paused    = 3 // the output is large enough for one call
)

// NarrowBits is the size of the words that a narrow program takes, as unsigned numbers.
const NarrowBits = 31
