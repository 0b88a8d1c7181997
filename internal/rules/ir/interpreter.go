package ir

import (
	"math"
	"math/bits"
)

// Run runs a program one instruction at a time, on a memory that the caller has laid out, data and all.
// Where machine code would trap, it panics. It is meant to be plainly right, and is not quick.
func (p *Program) Run(memory []int64) {
	m := &machine{functions: p.Functions, registers: make([]int64, p.Registers+1), memory: memory}
	m.run(p.Code)
}

// machine is the state of a running function.
type machine struct {
	functions []*Function
	depth     int // the number of calls under way
	registers []int64
	memory    []int64
}

// outside is the label to which Exit goes. No code is in it.
var outside = new(Code)

// run returns the label outside the code to which it jumped, or nil if it came to its end.
func (m *machine) run(code *Code) *Code {
	for _, in := range code.Instrs {
		if label := m.step(in); label != nil {
			return label
		}
	}
	return nil
}

// step runs one instruction. It returns the label to go to, or nil to go on to the next instruction.
func (m *machine) step(in Instr) *Code {
	a, b := m.value(in.A), m.value(in.B)
	switch in.Op {
	case Block:
		if label := m.run(in.Body); label != in.Body {
			return label
		}
	case Loop:
		label := in.Body
		for label == in.Body {
			label = m.run(in.Body)
		}
		return label
	case Jump:
		if !m.holds(in.Test) {
			return nil
		}
		if in.Body != nil {
			if label := m.run(in.Body); label != nil {
				return label
			}
		}
		return in.Label
	case Call:
		return m.call(in.Call)
	case Exit:
		return outside
	case Store:
		m.memory[(a+in.Offset)/WordBytes] = b
	case Load:
		m.registers[in.To] = m.memory[(a+in.Offset)/WordBytes]
	case Select:
		if m.holds(in.Test) {
			m.registers[in.To] = a
		} else {
			m.registers[in.To] = b
		}
	default:
		m.registers[in.To] = in.Op.Apply(a, b)
	}
	return nil
}

// call runs a function. It returns outside if that left the program, and otherwise nil.
func (m *machine) call(site *CallSite) *Code {
	if m.depth == MostDepth {
		panic("ir: too many calls are under way")
	}
	f := m.functions[site.Function]
	callee := &machine{functions: m.functions, depth: m.depth + 1, memory: m.memory}
	callee.registers = make([]int64, f.Registers+1)
	for i, arg := range site.Args {
		callee.registers[1+i] = m.value(arg)
	}
	if callee.run(f.Code) == outside {
		return outside
	}
	for i, to := range site.Results {
		m.registers[to] = callee.registers[f.Results[i]]
	}
	return nil
}

func (m *machine) value(o Operand) int64 {
	if o.IsConstant() {
		return o.Const
	}
	return m.registers[o.Reg]
}

func (m *machine) holds(t Test) bool { return t.Is.Holds(m.value(t.A), m.value(t.B)) }

// Holds reports whether a stands in the relation to b.
func (r Relation) Holds(a, b int64) bool {
	switch r {
	case Always:
		return true
	case Equal:
		return a == b
	case Less:
		return a < b
	case Below:
		return uint64(a) < uint64(b)
	}
	return !r.Not().Holds(a, b)
}

// Apply gives the result of an operation that comes before Select. It panics on a division by 0.
func (op Op) Apply(a, b int64) int64 { return meanings[op](a, b) }

// shiftMask keeps the part of a shift's count that is used.
const shiftMask = 63

// meanings has the result of each operation that depends on its operands alone.
var meanings = [...]func(a, b int64) int64{
	Copy:            func(a, _ int64) int64 { return a },
	Add:             func(a, b int64) int64 { return a + b },
	Sub:             func(a, b int64) int64 { return a - b },
	Mul:             func(a, b int64) int64 { return a * b },
	MulHigh:         mulHigh,
	MulHighUnsigned: mulHighUnsigned,
	Quo:             func(a, b int64) int64 { return a / b },
	Rem:             func(a, b int64) int64 { return a % b },
	Quo32:           func(a, b int64) int64 { return int64(uint32(a) / uint32(b)) },
	Rem32:           func(a, b int64) int64 { return int64(uint32(a) % uint32(b)) },
	And:             func(a, b int64) int64 { return a & b },
	Or:              func(a, b int64) int64 { return a | b },
	Xor:             func(a, b int64) int64 { return a ^ b },
	Shl:             func(a, b int64) int64 { return a << (b & shiftMask) },
	Shr:             func(a, b int64) int64 { return a >> (b & shiftMask) },
	ShrUnsigned:     func(a, b int64) int64 { return int64(uint64(a) >> (b & shiftMask)) },
	TrailingZeros:   func(a, _ int64) int64 { return int64(bits.TrailingZeros64(uint64(a))) },
	LeadingZeros:    func(a, _ int64) int64 { return int64(bits.LeadingZeros64(uint64(a))) },
	OnesCount:       func(a, _ int64) int64 { return int64(bits.OnesCount64(uint64(a))) },
	FloatAdd:        func(a, b int64) int64 { return FloatWord(WordFloat(a) + WordFloat(b)) },
	FloatSub:        func(a, b int64) int64 { return FloatWord(WordFloat(a) - WordFloat(b)) },
	FloatMul:        func(a, b int64) int64 { return FloatWord(WordFloat(a) * WordFloat(b)) },
	FloatDiv:        func(a, b int64) int64 { return FloatWord(WordFloat(a) / WordFloat(b)) },
	FloatSqrt:       func(a, _ int64) int64 { return FloatWord(math.Sqrt(WordFloat(a))) },
	FloatFloor:      func(a, _ int64) int64 { return FloatWord(math.Floor(WordFloat(a))) },
	FloatCeil:       func(a, _ int64) int64 { return FloatWord(math.Ceil(WordFloat(a))) },
	FloatLess:       func(a, b int64) int64 { return boolWord(WordFloat(a) < WordFloat(b)) },
	FloatEqual:      func(a, b int64) int64 { return boolWord(WordFloat(a) == WordFloat(b)) },
	ToFloat:         func(a, _ int64) int64 { return FloatWord(float64(a)) },
	FromFloat:       func(a, _ int64) int64 { return truncate(WordFloat(a)) },
}

func mulHighUnsigned(a, b int64) int64 {
	high, _ := bits.Mul64(uint64(a), uint64(b))
	return int64(high)
}

// mulHigh corrects the unsigned product, in which a negative factor counts as 2**64 more than it is.
func mulHigh(a, b int64) int64 {
	high := mulHighUnsigned(a, b)
	if a < 0 {
		high -= b
	}
	if b < 0 {
		high -= a
	}
	return high
}

// FloatWord returns the word that holds a float.
func FloatWord(f float64) int64 { return int64(math.Float64bits(f)) }

// WordFloat returns the float that a word holds.
func WordFloat(word int64) float64 { return math.Float64frombits(uint64(word)) }

func boolWord(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// truncate rounds toward 0. It gives the nearest int64 for a float beyond their range, and 0 for a NaN.
func truncate(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= 1<<63:
		return math.MaxInt64
	case f <= -1<<63:
		return math.MinInt64
	}
	return int64(f)
}
