package native

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/rules/lower"
)

// plain runs the typed form one instruction at a time.
type plain struct{ registers, words []int64 }

func (p *plain) value(o typed.Operand) int64 {
	if o.Reg == 0 {
		return o.Const
	}
	return p.registers[o.Reg]
}

func (p *plain) holds(t typed.Test) bool {
	a, b := p.value(t.A), p.value(t.B)
	return [...]bool{true, a == b, a < b, uint64(a) < uint64(b)}[t.Is/2] == (t.Is%2 == 0)
}

// run returns the label that the code jumped to, if that is outside it.
func (p *plain) run(code *typed.Code) *typed.Code {
	for _, in := range code.Instrs {
		switch a, b := p.value(in.A), p.value(in.B); in.Op {
		case typed.Block, typed.Loop:
			label := p.run(in.Body)
			for in.Op == typed.Loop && label == in.Body {
				label = p.run(in.Body)
			}
			if label != nil && label != in.Body {
				return label
			}
		case typed.Jump:
			if !p.holds(in.Test) {
				continue
			} else if in.Body != nil {
				p.run(in.Body)
			}
			return in.Label
		case typed.Store:
			p.words[(a+in.Offset)/8] = b
		case typed.Load:
			p.registers[in.To] = p.words[(a+in.Offset)/8]
		case typed.Select:
			p.registers[in.To] = map[bool]int64{true: a, false: b}[p.holds(in.Test)]
		default:
			p.registers[in.To] = meanings[in.Op](a, b)
		}
	}
	return nil
}

func float(word int64) float64 { return math.Float64frombits(uint64(word)) }
func word(f float64) int64     { return int64(math.Float64bits(f)) }

var meanings = map[typed.Op]func(a, b int64) int64{
	typed.Copy:         func(a, _ int64) int64 { return a },
	typed.Add:          func(a, b int64) int64 { return a + b },
	typed.Sub:          func(a, b int64) int64 { return a - b },
	typed.Mul:          func(a, b int64) int64 { return a * b },
	typed.Quo:          func(a, b int64) int64 { return a / b },
	typed.Rem:          func(a, b int64) int64 { return a % b },
	typed.Quo32:        func(a, b int64) int64 { return int64(uint32(a) / uint32(b)) },
	typed.Rem32:        func(a, b int64) int64 { return int64(uint32(a) % uint32(b)) },
	typed.And:          func(a, b int64) int64 { return a & b },
	typed.Or:           func(a, b int64) int64 { return a | b },
	typed.Xor:          func(a, b int64) int64 { return a ^ b },
	typed.Shl:          func(a, b int64) int64 { return a << (b & 63) },
	typed.Shr:          func(a, b int64) int64 { return a >> (b & 63) },
	typed.LeadingZeros: func(a, _ int64) int64 { return int64(bits.LeadingZeros64(uint64(a))) },
	typed.OnesCount:    func(a, _ int64) int64 { return int64(bits.OnesCount64(uint64(a))) },
	typed.FloatAdd:     func(a, b int64) int64 { return word(float(a) + float(b)) },
	typed.FloatSub:     func(a, b int64) int64 { return word(float(a) - float(b)) },
	typed.FloatMul:     func(a, b int64) int64 { return word(float(a) * float(b)) },
	typed.FloatDiv:     func(a, b int64) int64 { return word(float(a) / float(b)) },
	typed.FloatSqrt:    func(a, _ int64) int64 { return word(math.Sqrt(float(a))) },
	typed.FloatFloor:   func(a, _ int64) int64 { return word(math.Floor(float(a))) },
	typed.FloatCeil:    func(a, _ int64) int64 { return word(math.Ceil(float(a))) },
	typed.FloatLess:    func(a, b int64) int64 { return map[bool]int64{true: 1}[float(a) < float(b)] },
	typed.FloatEqual:   func(a, b int64) int64 { return map[bool]int64{true: 1}[float(a) == float(b)] },
	typed.ToFloat:      func(a, _ int64) int64 { return word(float64(a)) },
	typed.FromFloat: func(a, _ int64) int64 {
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
