package ir

import (
	"math"
	"math/bits"
)

// Run runs a program one instruction at a time, on a memory that the caller has laid out, data and all.
// Where machine code would trap, it panics. It is meant to be plainly right, and is not quick.
func (p *Program) Run(memory []int64) {
	m := &machine{registers: make([]int64, p.Registers+1), memory: memory}
	m.run(p.Code)
}

// machine is the state of a running program.
type machine struct {
	registers []int64
	memory    []int64
}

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
		m.registers[in.To] = meanings[in.Op](a, b)
	}
	return nil
}

func (m *machine) value(o Operand) int64 {
	if o.IsConstant() {
		return o.Const
	}
	return m.registers[o.Reg]
}

func (m *machine) holds(t Test) bool {
	a, b := m.value(t.A), m.value(t.B)
	switch t.Is {
	case Always:
		return true
	case Equal:
		return a == b
	case Less:
		return a < b
	case Below:
		return uint64(a) < uint64(b)
	}
	return !m.holds(t.Not())
}

// shiftMask keeps the part of a shift's count that is used.
const shiftMask = 63

// meanings has the result of each operation that depends on its operands alone.
var meanings = [...]func(a, b int64) int64{
	Copy:         func(a, _ int64) int64 { return a },
	Add:          func(a, b int64) int64 { return a + b },
	Sub:          func(a, b int64) int64 { return a - b },
	Mul:          func(a, b int64) int64 { return a * b },
	Quo:          func(a, b int64) int64 { return a / b },
	Rem:          func(a, b int64) int64 { return a % b },
	Quo32:        func(a, b int64) int64 { return int64(uint32(a) / uint32(b)) },
	Rem32:        func(a, b int64) int64 { return int64(uint32(a) % uint32(b)) },
	And:          func(a, b int64) int64 { return a & b },
	Or:           func(a, b int64) int64 { return a | b },
	Xor:          func(a, b int64) int64 { return a ^ b },
	Shl:          func(a, b int64) int64 { return a << (b & shiftMask) },
	Shr:          func(a, b int64) int64 { return a >> (b & shiftMask) },
	LeadingZeros: func(a, _ int64) int64 { return int64(bits.LeadingZeros64(uint64(a))) },
	OnesCount:    func(a, _ int64) int64 { return int64(bits.OnesCount64(uint64(a))) },
	FloatAdd:     func(a, b int64) int64 { return FloatWord(WordFloat(a) + WordFloat(b)) },
	FloatSub:     func(a, b int64) int64 { return FloatWord(WordFloat(a) - WordFloat(b)) },
	FloatMul:     func(a, b int64) int64 { return FloatWord(WordFloat(a) * WordFloat(b)) },
	FloatDiv:     func(a, b int64) int64 { return FloatWord(WordFloat(a) / WordFloat(b)) },
	FloatSqrt:    func(a, _ int64) int64 { return FloatWord(math.Sqrt(WordFloat(a))) },
	FloatFloor:   func(a, _ int64) int64 { return FloatWord(math.Floor(WordFloat(a))) },
	FloatCeil:    func(a, _ int64) int64 { return FloatWord(math.Ceil(WordFloat(a))) },
	FloatLess:    func(a, b int64) int64 { return boolWord(WordFloat(a) < WordFloat(b)) },
	FloatEqual:   func(a, b int64) int64 { return boolWord(WordFloat(a) == WordFloat(b)) },
	ToFloat:      func(a, _ int64) int64 { return FloatWord(float64(a)) },
	FromFloat:    func(a, _ int64) int64 { return truncate(WordFloat(a)) },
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
