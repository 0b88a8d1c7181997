package ssa

import (
	"math/bits"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// simplifier walks the tree of dominators, so that all it has seen on the way to a block is true there. It folds
// constants, applies the rules of algebra.go, reuses values that have been computed, and drops tests that are decided.
type simplifier struct {
	*Func
	knowledge
	memory     memory
	savedWords []knownWord // those of the memory at the end of each block on the way here
	table      []*Value    // the pure values so far, in chains by their hash
	reached    []bool      // by Block.Index
	// versions has that of the memory at the end of each block.
	versions []versions
	// isLast says that no pass follows, which could know better bounds. Only then are divisions rewritten.
	isLast bool

	block *Block
	kept  []*Value // the block's new values
}

func (f *Func) simplify(isLast bool) {
	f.findOrigins()
	s := &simplifier{Func: f, isLast: isLast}
	s.reached = make([]bool, len(f.Blocks))
	s.versions = make([]versions, len(f.Blocks))
	s.facts = make([]fact, 1)
	s.table = make([]*Value, 1<<bits.Len(uint(f.ValueCount/2)))
	s.visit(f.Blocks[0])
	f.tidy()
}

func (s *simplifier) visit(b *Block) {
	changes := len(s.changes)
	s.reached[b.Index] = true
	s.enter(b)
	for _, v := range b.Values {
		v.updateArgs()
		for i, arg := range v.Args {
			if arg.low == arg.high && arg.Op != Const {
				v.Args[i] = s.constant(arg.low)
			}
		}
		s.statement(v)
		if v.Op == ir.Exit {
			break
		}
	}
	b.Values = append(b.Values[:0], s.kept...)
	s.versions[b.Index] = s.memory.versions
	saved := len(s.savedWords)
	s.savedWords = append(s.savedWords, s.memory.words...)
	for child := b.firstChild; child != nil; child = child.nextSibling {
		if slices.ContainsFunc(child.Preds, func(pred *Block) bool { return s.leadsTo(pred, child) }) {
			s.memory = memory{s.versions[b.Index], append(s.memory.words[:0], s.savedWords[saved:]...)}
			s.visit(child)
		}
	}
	s.savedWords = s.savedWords[:saved]
	s.forgetSince(changes)
}

// leadsTo reports whether a forward edge can still be taken.
func (s *simplifier) leadsTo(from, to *Block) bool {
	return s.reached[from.Index] && slices.Contains(from.Succs, to)
}

// enter learns what it can from the ways into a block.
func (s *simplifier) enter(b *Block) {
	s.block = b
	s.kept = s.kept[:0]
	if len(b.Preds) == 1 && b.Preds[0].End().Op == Branch {
		branch := b.Preds[0].End()
		is := branch.Is
		if b == b.Preds[0].Succs[1] {
			is = is.Not()
		}
		s.assume(is, branch.Args[0], branch.Args[1])
	}
	if b.IsHeader() {
		s.memory.forget(b.Loop.changes, b.End())
		for _, phi := range b.Phis {
			phi.updateArgs()
			phi.bounds = loopBounds(phi)
		}
		return
	}
	var changed parts
	for i, pred := range slices.Backward(b.Preds) {
		if !s.leadsTo(pred, b) {
			b.removePred(i)
			continue
		}
		changed |= s.memory.differences(s.versions[pred.Index])
	}
	s.memory.forget(changed, b.End())
	b.Phis = slices.DeleteFunc(b.Phis, (*Value).replaceIfTrivial)
	for _, phi := range b.Phis {
		phi.updateArgs()
		phi.bounds = phi.Args[0].bounds
		for _, arg := range phi.Args {
			phi.bounds = phi.union(arg.bounds)
		}
	}
}

// loopBounds gives those of a phi at a loop's header. The values that come round the loop have not been visited yet.
// They have the bounds that an earlier pass found, or anyWord.
func loopBounds(phi *Value) bounds {
	result := phi.Args[0].bounds
	for _, next := range phi.Args[1:] {
		x, step := next.SplitSum()
		isCounted := x == phi && next.bounds != anyWord // so the sum does not wrap
		switch {
		case next == phi:
		case isCounted && step > 0:
			result.high = max(result.high, next.high)
		case isCounted && step < 0:
			result.low = min(result.low, next.low)
		default:
			result = result.union(next.bounds)
		}
	}
	return result
}

// statement keeps a value of the block, changes it, or replaces it.
func (s *simplifier) statement(v *Value) {
	switch v.Op {
	case Guard:
		s.guard(v)
	case Branch:
		s.branch(v)
	case ir.Load:
		s.load(v)
	case ir.Store:
		s.store(v)
	case ir.Call:
		s.memory.forget(anyPart, v)
		s.keep(v)
	case Param, Result, Goto, Return, ir.Exit:
		s.keep(v)
	default:
		if better := s.pure(v); better != v {
			v.replacement = better
		}
	}
}

func (s *simplifier) keep(v *Value) { s.kept = append(s.kept, v) }

func (s *simplifier) guard(v *Value) {
	s.simplifyTest(v)
	switch v.Is {
	case ir.Never:
		return
	case ir.Always:
		v.Op = ir.Exit
		v.Args = nil
		s.block.Succs = nil
	default:
		s.assume(v.Is.Not(), v.Args[0], v.Args[1])
	}
	s.keep(v)
}

func (s *simplifier) branch(v *Value) {
	s.simplifyTest(v)
	s.keep(v)
	switch v.Is {
	case ir.Always:
		s.block.Succs = s.block.Succs[:1]
	case ir.Never:
		s.block.Succs = s.block.Succs[1:]
	default:
		return
	}
	s.block.endWithGoto()
}

// pure gives the simplest value that equals one without effects. If that is the value itself, it has been kept.
func (s *simplifier) pure(v *Value) *Value {
	if v.Op == ir.Select {
		s.simplifyTest(v)
	}
	v.canonicalize()
	b := boundsOf(v)
	if b.low == b.high {
		return s.constant(b.low)
	}
	same := s.rewrite(v)
	if same == nil {
		same = s.findOrAdd(v)
	}
	if same != v {
		s.narrow(same, b)
		return same
	}
	v.bounds = b
	v.origin = originOf(v)
	s.keep(v)
	return v
}

// op gives the value of an operation on two values.
func (s *simplifier) op(op ir.Op, a, b *Value) *Value { return s.pure(s.newValue(s.block, op, a, b)) }

// opConst gives the value of an operation on a value and a constant.
func (s *simplifier) opConst(op ir.Op, a *Value, n int64) *Value { return s.op(op, a, s.constant(n)) }

// findOrAdd gives an equal value that is computed on every way here. If there is none, it adds this one to the table.
func (s *simplifier) findOrAdd(v *Value) *Value {
	const mixer = 0x9e3779b97f4a7c15
	hash := uint64(v.Op)
	for _, arg := range v.Args {
		hash = (hash<<8 + uint64(arg.ID)) * mixer
	}
	slot := &s.table[hash>>32&uint64(len(s.table)-1)]
	for ; *slot != nil; slot = &(*slot).nextInTable {
		old := *slot
		if old.Op != v.Op || old.Is != v.Is || old.Aux != v.Aux || !slices.Equal(old.Args, v.Args) {
			continue
		}
		if old.Block.Dominates(s.block) {
			return old
		}
		// The walk has left the old value's part of the tree for good.
		v.nextInTable = old.nextInTable
		*slot = v
		return v
	}
	v.nextInTable = nil
	*slot = v
	return v
}
