package ssa

import "github.com/grundy-dev/grundy/internal/rules/ir"

// Program is an ir.Program as graphs.
type Program struct {
	Main      *Func
	Functions []*Func
	Endings   []Ending // the first is empty
	Data      []int64
}

// Ending is a way to leave the program that needs no register: it stores some constants, such as a status.
type Ending []Word

// Word is a constant, and the address in the header at which it is stored.
type Word struct{ Address, Value int64 }

// Func is the graph of one function.
type Func struct {
	// Blocks starts with the entry. Only an edge to the header of a loop goes backward, and the blocks of a loop are
	// together.
	Blocks          []*Block
	Params, Results int
	ValueCount      int // every Value.ID is below this

	data      []int64 // the program's
	constants map[int64]*Value
	unused    []Value // values are allocated many at a time
}

// Block is a run of values that is entered only at its start. Each successor of a Branch has no other predecessor,
// so there is always a block in which to put the code for one edge.
type Block struct {
	Index  int // in Func.Blocks
	Phis   []*Value
	Values []*Value // the last is a Goto, a Branch, a Return or an Exit
	Preds  []*Block
	Succs  []*Block

	Loop      *Loop   // the innermost that it is in, or nil
	Frequency float64 // a guess at how many times it runs for each call
	IsRare    bool    // it can be reached only by ways that are seldom taken

	// The tree of dominators. A block dominates those that can be reached only through it.
	dominator               *Block
	firstChild, nextSibling *Block
	treeIndex, treeSize     int // its place in a walk of the tree, and the number of blocks that it dominates

	// Most blocks are small, and need no more room than this for their slices.
	fewValues          [2]*Value
	fewPreds, fewSuccs [2]*Block
}

// Loop is a header, and the blocks that can go back to it. The header's first predecessor is the only way in.
type Loop struct {
	Header, Last *Block
	Outer        *Loop
	changes      parts  // of the memory
	firstMember  *Block // see findLoops
}

// Value is an operation, and its result if it has one.
type Value struct {
	Op ir.Op
	// Is compares the first two Args of a Select, a Guard or a Branch. A Select then gives the third or the fourth.
	Is ir.Relation
	// InData says that a Load or a Store has been proved to lie in the header or the data.
	InData bool
	ID     int32
	Uses   int32 // as RemoveDead last counted them
	Aux    int64 // the offset of a Load or a Store, the function of a Call, and see the operations below
	Args   []*Value
	Block  *Block // nil for a constant

	replacement *Value // what its users are to use instead
	bounds             // at the point that the simplifier has reached
	origin      parts  // see findOrigins
	lastFact    int32  // an index in simplifier.facts, or 0
	nextInTable *Value
	twoArgs     [2]*Value // room for Args
}

// The operations that a graph has beside those of package ir. It has no Copy, Block, Loop or Jump.
// An Exit leaves by the ending Aux.
const (
	Const      = ir.Exit + 1 + iota // Aux
	Param                           // the function's argument number Aux
	Result                          // result number Aux of the last Call
	Phi                             // the one of Args that goes with the predecessor from which its block was entered
	Guard                           // if its test holds, leaves the program by the ending Aux
	Goto                            // goes to the block's one successor
	Branch                          // goes to the first successor if its test holds, and otherwise to the second
	Return                          // gives Args to the caller
	unresolved                      // a variable's value at the start of a block, until that has been worked out
	// FirstFreeOp and those after it are for a back end to define.
	FirstFreeOp
)

// firstIsRare is the Aux of a Branch whose test seldom holds.
const firstIsRare = 1

// MostOffset is the largest offset of a Load or a Store in a graph.
const MostOffset = 2048

// End returns the value that ends the block.
func (b *Block) End() *Value { return b.Values[len(b.Values)-1] }

// allValues goes through the phis, and then the other values.
func (b *Block) allValues(yield func(*Value) bool) {
	for _, list := range [2][]*Value{b.Phis, b.Values} {
		for _, v := range list {
			if !yield(v) {
				return
			}
		}
	}
}

// IsHeader reports whether a loop starts at the block.
func (b *Block) IsHeader() bool { return b.Loop != nil && b.Loop.Header == b }

// Dominates reports whether every path to another block goes through this one.
func (b *Block) Dominates(other *Block) bool {
	return uint(other.treeIndex-b.treeIndex) < uint(b.treeSize)
}

// Contains reports whether a block is in the loop, or in one within it.
func (l *Loop) Contains(b *Block) bool { return l.Header.Index <= b.Index && b.Index <= l.Last.Index }

// IsConst reports whether the value is the constant n.
func (v *Value) IsConst(n int64) bool { return v.Op == Const && v.Aux == n }

// WithConst takes apart an operation whose second operand is a constant. It reports false for any other value.
func (v *Value) WithConst(op ir.Op) (x *Value, n int64, ok bool) {
	if v.Op != op || v.Args[1].Op != Const {
		return nil, 0, false
	}
	return v.Args[0], v.Args[1].Aux, true
}

// SplitSum gives the value as x + n, where n may be 0. For a constant, x is nil.
func (v *Value) SplitSum() (x *Value, n int64) {
	if v.Op == Const {
		return nil, v.Aux
	}
	if x, n, ok := v.WithConst(ir.Add); ok {
		return x, n
	}
	return v, 0
}

// HasEffect reports whether the value is more than a result: it must run even if nothing uses it.
func (v *Value) HasEffect() bool {
	switch v.Op {
	case ir.Store, ir.Call, ir.Exit, Guard, Goto, Branch, Return:
		return true
	}
	return false
}

// isMovable reports whether the value depends on its operands alone, and cannot trap.
func (v *Value) isMovable() bool {
	switch v.Op {
	case ir.Quo, ir.Rem, ir.Quo32, ir.Rem32:
		return false
	}
	return v.Op <= ir.Select
}

// SetArgs replaces the operands.
func (v *Value) SetArgs(args ...*Value) { v.Args = append(v.twoArgs[:0], args...) }

// current follows the value's replacements.
func (v *Value) current() *Value {
	last := v
	for last.replacement != nil {
		last = last.replacement
	}
	if last != v {
		v.replacement = last
	}
	return last
}

func (v *Value) updateArgs() {
	for i, arg := range v.Args {
		if arg.replacement != nil {
			v.Args[i] = arg.current()
		}
	}
}

// newValue makes a value for a block, but does not add it to that.
func (f *Func) newValue(b *Block, op ir.Op, args ...*Value) *Value {
	const atOnce = 128
	if len(f.unused) == 0 {
		f.unused = make([]Value, atOnce)
	}
	v := &f.unused[0]
	f.unused = f.unused[1:]
	v.Op = op
	v.ID = int32(f.ValueCount)
	v.Block = b
	v.bounds = anyWord
	v.origin = noOrigin
	v.SetArgs(args...)
	f.ValueCount++
	return v
}

// constant returns the function's one value for a number.
func (f *Func) constant(n int64) *Value {
	v := f.constants[n]
	if v == nil {
		v = f.newValue(nil, Const)
		v.Aux = n
		v.bounds = bounds{n, n}
		f.constants[n] = v
	}
	return v
}

func newBlock() *Block {
	b := new(Block)
	b.Values, b.Preds, b.Succs = b.fewValues[:0], b.fewPreds[:0], b.fewSuccs[:0]
	return b
}

func link(from, to *Block) {
	from.Succs = append(from.Succs, to)
	to.Preds = append(to.Preds, from)
}
