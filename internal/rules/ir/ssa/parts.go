package ssa

import "github.com/grundy-dev/grundy/internal/rules/ir"

// parts is a set of the parts of the memory, which ir.Program lists. Accesses to different parts cannot meet.
type parts uint8

const (
	inHeader parts = 1 << iota
	inNodes
	inInput
	inHeap
	inOutput

	partCount       = iota
	anyPart   parts = 1<<partCount - 1

	// A value's origin is the one part from whose address it was made, anyPart, or one of these.
	unseen   parts = 0
	noOrigin parts = anyPart + 1 // a plain number, or an address that was loaded or passed
)

// partAt has the part whose address is in each word of the header that holds one.
var partAt = [ir.DataAt / ir.WordBytes]parts{
	ir.InputAt / ir.WordBytes:   inInput,
	ir.NodesAt / ir.WordBytes:   inNodes,
	ir.HeapAt / ir.WordBytes:    inHeap,
	ir.HeapEndAt / ir.WordBytes: inHeap,
	ir.OutputAt / ir.WordBytes:  inOutput,
}

// findOrigins gives each value its origin, and each loop the parts that it may change.
func (f *Func) findOrigins() {
	for _, b := range f.Blocks {
		for v := range b.allValues {
			v.origin = unseen
		}
	}
	// A phi at first takes the origin of the operands that have been seen. If a later one differs, it has any.
	for again := true; again; {
		for _, b := range f.Blocks {
			for v := range b.allValues {
				v.origin = commonOrigin(v.origin, originOf(v))
			}
		}
		again = false
		for _, b := range f.Blocks {
			for _, phi := range b.Phis {
				again = again || commonOrigin(phi.origin, originOf(phi)) != phi.origin
			}
		}
	}
	for _, b := range f.Blocks {
		var changed parts
		for _, v := range b.Values {
			changed |= v.changes()
		}
		for loop := b.Loop; loop != nil; loop = loop.Outer {
			loop.changes |= changed
		}
	}
}

func commonOrigin(a, b parts) parts {
	switch {
	case a == unseen:
		return b
	case b == unseen, a == b:
		return a
	}
	return anyPart
}

func originOf(v *Value) parts {
	switch v.Op {
	case ir.Load:
		if address, ok := v.inHeader(); ok && partAt[address/ir.WordBytes] != 0 {
			return partAt[address/ir.WordBytes]
		}
		return noOrigin
	case Phi:
		origin := unseen
		for _, arg := range v.Args {
			origin = commonOrigin(origin, arg.origin)
		}
		return origin
	case ir.Select:
		return commonOrigin(v.Args[2].origin, v.Args[3].origin)
	case ir.Add:
		for i, arg := range v.Args {
			if arg.origin == noOrigin {
				return v.Args[1-i].origin
			}
		}
	case ir.Sub:
		a, b := v.Args[0], v.Args[1]
		if b.Op == Const {
			return a.origin
		}
		if a.origin == b.origin && a.origin != anyPart { // a distance within one part
			return noOrigin
		}
	}
	for _, arg := range v.Args {
		if arg.origin != noOrigin {
			return anyPart
		}
	}
	return noOrigin
}

// inHeader gives the address of a Load or a Store, if that is a constant one in the header.
func (v *Value) inHeader() (address int64, ok bool) {
	address = v.Args[0].Aux + v.Aux
	return address, v.Args[0].Op == Const && uint64(address) < ir.DataAt
}

// reaches gives the parts in which a Load or a Store may lie.
func (v *Value) reaches() parts {
	if _, ok := v.inHeader(); ok {
		return inHeader
	}
	if origin := v.Args[0].origin; origin != noOrigin {
		return origin
	}
	return anyPart
}

// changes gives the parts of the memory that a value may change.
func (v *Value) changes() parts {
	switch v.Op {
	case ir.Store:
		return v.reaches()
	case ir.Call:
		return anyPart
	}
	return 0
}
