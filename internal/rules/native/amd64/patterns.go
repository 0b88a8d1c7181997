package amd64

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/ir/ssa"
)

// The operations that do the work of several of a graph's.
const (
	scaledSum   = ssa.FirstFreeOp + iota // the last of Args, shifted, plus any first, plus Aux
	andNot                               // the second of Args, without the bits of the first
	lowestBit                            // x & -x
	noLowestBit                          // x & (x-1)
)

// detail is what a value's code depends on, beside the value.
type detail struct {
	shift   uint8    // of a scaledSum's last operand, or of an address
	test    testKind // of a Select, a Guard or a Branch
	checked bool     // a Load or a Store must check its address
}

// testKind says what a test does with its two operands. All but the first then compare the result with 0.
type testKind uint8

const (
	comparison testKind = iota
	commonBits          // a & b
	oneBit              // a >> b & 1
	remainder           // a % b, of 32-bit numbers
)

// mostShift is the most by which an address can shift its index.
const mostShift = 3

// matchPatterns changes the graph to use the processor's own operations.
func (f *function) matchPatterns() {
	f.details = make([]detail, f.ValueCount)
	f.planAccesses()
	f.RemoveDead()
	// Users go before their operands, so that they see those as they were.
	for _, b := range slices.Backward(f.Blocks) {
		for _, v := range slices.Backward(b.Values) {
			switch v.Op {
			case ir.Add:
				f.matchSum(v)
			case ir.Mul:
				f.matchProduct(v)
			case ir.And:
				matchAnd(v)
			case ir.Select, ssa.Guard, ssa.Branch:
				f.matchTest(v)
			}
		}
	}
	f.RemoveDead()
}

// check is the latest of an address base + offset.
type check struct {
	block  *ssa.Block
	offset int64
}

// planAccesses decides which loads and stores need a check. One that passes shows that the Slack bytes from its address
// on are there too, so later ones near it need none. Those take their address apart, to save working it out.
func (f *function) planAccesses() {
	checks := make([]check, f.ValueCount) // by the ID of the base
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op != ir.Load && v.Op != ir.Store {
				continue
			}
			base, offset := v.Args[0].SplitSum()
			if base == nil {
				f.details[v.ID].checked = !v.InData
				continue
			}
			last := &checks[base.ID]
			distance := uint64(offset + v.Aux - last.offset)
			isNear := last.block != nil && last.block.Dominates(b) && distance <= Slack-wordBytes
			if !isNear && !v.InData {
				f.details[v.ID].checked = true
				*last = check{b, offset}
				continue
			}
			if !fits32(offset + v.Aux) {
				continue
			}
			v.Aux += offset
			v.Args[0] = base
			if v.InData {
				v.Args[0], f.details[v.ID].shift = asIndex(base)
			}
		}
	}
}

// asIndex gives a value as one that an address can shift.
func asIndex(v *ssa.Value) (index *ssa.Value, shift uint8) {
	if x, n, ok := v.WithConst(ir.Shl); ok && uint64(n) <= mostShift {
		return x, uint8(n)
	}
	return v, 0
}

// isOnlyFor reports whether a value can become part of its user at no cost: it has no other, and runs as often.
func isOnlyFor(v, user *ssa.Value) bool {
	return v.Uses == 1 && v.Block != nil && v.Block.Loop == user.Block.Loop
}

func (f *function) matchSum(v *ssa.Value) {
	sum, offset := v.SplitSum()
	if !fits32(offset) || sum != v && !isOnlyFor(sum, v) {
		return
	}
	if index, shift := asIndex(sum); shift > 0 {
		f.setScaledSum(v, shift, offset, index)
		return
	}
	if sum.Op != ir.Add || sum.Args[0].Op == ssa.Const || sum.Args[1].Op == ssa.Const {
		return
	}
	for i, term := range sum.Args {
		if index, shift := asIndex(term); shift > 0 && term.Block.Loop == v.Block.Loop {
			f.setScaledSum(v, shift, offset, sum.Args[1-i], index)
			return
		}
	}
	if sum != v {
		f.setScaledSum(v, 0, offset, sum.Args[0], sum.Args[1])
	}
}

func (f *function) matchProduct(v *ssa.Value) {
	for shift := range uint8(mostShift + 1) {
		if v.Args[1].IsConst(1<<shift + 1) {
			f.setScaledSum(v, shift, 0, v.Args[0], v.Args[0])
			return
		}
	}
}

func (f *function) setScaledSum(v *ssa.Value, shift uint8, offset int64, args ...*ssa.Value) {
	v.Op = scaledSum
	v.Aux = offset
	v.SetArgs(args...)
	f.details[v.ID].shift = shift
}

func matchAnd(v *ssa.Value) {
	for i, a := range v.Args {
		other := v.Args[1-i]
		switch {
		case a.Op == ir.Xor && a.Args[1].IsConst(-1):
			v.Op = andNot
			v.SetArgs(a.Args[0], other)
		case a.Op == ir.Sub && a.Args[0].IsConst(0) && a.Args[1] == other:
			v.Op = lowestBit
			v.SetArgs(other)
		case a.Op == ir.Add && a.Args[0] == other && a.Args[1].IsConst(-1):
			v.Op = noLowestBit
			v.SetArgs(other)
		default:
			continue
		}
		return
	}
}

// matchTest finds the tests of whether an And or a remainder is 0.
func (f *function) matchTest(v *ssa.Value) {
	tested := v.Args[0]
	if !v.Is.IsEquality() || !v.Args[1].IsConst(0) || tested.Block == nil || tested.Block.Loop != v.Block.Loop {
		return
	}
	var kind testKind
	switch {
	case tested.Op == ir.Rem32 && tested.Uses == 1 && f.isInInnerLoop(v):
		kind = remainder
	case tested.Op != ir.And:
		return
	case tested.Args[1].IsConst(1) && isRightShift(tested.Args[0]) && isOnlyFor(tested.Args[0], v):
		tested = tested.Args[0]
		kind = oneBit
	default:
		kind = commonBits
	}
	v.Args[0], v.Args[1] = tested.Args[0], tested.Args[1]
	f.details[v.ID].test = kind
}

func isRightShift(v *ssa.Value) bool { return v.Op == ir.Shr || v.Op == ir.ShrUnsigned }
