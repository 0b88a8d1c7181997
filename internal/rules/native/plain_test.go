package native

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/rules/lower"
)

// plain runs the typed form one instruction at a time.
type plain struct{ registers, words []int64 }

func (p *plain) value(o lower.Operand) int64 {
	if o.Reg == 0 {
		return o.Const
	}
	return p.registers[o.Reg]
}

func (p *plain) holds(t lower.Test) bool {
	a, b := p.value(t.A), p.value(t.B)
	return [...]bool{true, a == b, a < b, uint64(a) < uint64(b)}[t.Is/2] == (t.Is%2 == 0)
}

// run returns the label that the code jumped to, if that is outside it.
func (p *plain) run(code *lower.Code) *lower.Code {
	for _, in := range code.Instrs {
		switch a, b := p.value(in.A), p.value(in.B); in.Op {
		case lower.Block, lower.Loop:
			label := p.run(in.Body)
			for in.Op == lower.Loop && label == in.Body {
				label = p.run(in.Body)
			}
			if label != nil && label != in.Body {
				return label
			}
		case lower.Jump:
			if !p.holds(in.Test) {
				continue
			} else if in.Body != nil {
				p.run(in.Body)
			}
			return in.Label
		case lower.Store:
			p.words[(a+in.Offset)/8] = b
		case lower.Load:
			p.registers[in.To] = p.words[(a+in.Offset)/8]
		case lower.Select:
			p.registers[in.To] = map[bool]int64{true: a, false: b}[p.holds(in.Test)]
		default:
			p.registers[in.To] = meanings[in.Op](a, b)
		}
	}
	return nil
}

func float(word int64) float64 { return math.Float64frombits(uint64(word)) }
func word(f float64) int64     { return int64(math.Float64bits(f)) }

var meanings = map[lower.Op]func(a, b int64) int64{
	lower.Copy:         func(a, _ int64) int64 { return a },
	lower.Add:          func(a, b int64) int64 { return a + b },
	lower.Sub:          func(a, b int64) int64 { return a - b },
	lower.Mul:          func(a, b int64) int64 { return a * b },
	lower.Quo:          func(a, b int64) int64 { return a / b },
	lower.Rem:          func(a, b int64) int64 { return a % b },
	lower.Quo32:        func(a, b int64) int64 { return int64(uint32(a) / uint32(b)) },
	lower.Rem32:        func(a, b int64) int64 { return int64(uint32(a) % uint32(b)) },
	lower.And:          func(a, b int64) int64 { return a & b },
	lower.Or:           func(a, b int64) int64 { return a | b },
	lower.Xor:          func(a, b int64) int64 { return a ^ b },
	lower.Shl:          func(a, b int64) int64 { return a << (b & 63) },
	lower.Shr:          func(a, b int64) int64 { return a >> (b & 63) },
	lower.LeadingZeros: func(a, _ int64) int64 { return int64(bits.LeadingZeros64(uint64(a))) },
	lower.OnesCount:    func(a, _ int64) int64 { return int64(bits.OnesCount64(uint64(a))) },
	lower.FloatAdd:     func(a, b int64) int64 { return word(float(a) + float(b)) },
	lower.FloatSub:     func(a, b int64) int64 { return word(float(a) - float(b)) },
	lower.FloatMul:     func(a, b int64) int64 { return word(float(a) * float(b)) },
	lower.FloatDiv:     func(a, b int64) int64 { return word(float(a) / float(b)) },
	lower.FloatSqrt:    func(a, _ int64) int64 { return word(math.Sqrt(float(a))) },
	lower.FloatFloor:   func(a, _ int64) int64 { return word(math.Floor(float(a))) },
	lower.FloatCeil:    func(a, _ int64) int64 { return word(math.Ceil(float(a))) },
	lower.FloatLess:    func(a, b int64) int64 { return map[bool]int64{true: 1}[float(a) < float(b)] },
	lower.FloatEqual:   func(a, b int64) int64 { return map[bool]int64{true: 1}[float(a) == float(b)] },
	lower.ToFloat:      func(a, _ int64) int64 { return word(float64(a)) },
	lower.FromFloat: func(a, _ int64) int64 {
		switch f := float(a); {
		case math.IsNaN(f):
			return 0
		case f >= 1<<63:
			return math.MaxInt64
		default:
			return int64(max(f, -1<<63))
		}
	},
}
