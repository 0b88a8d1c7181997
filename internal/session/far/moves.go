package far

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// The symbolic rules give a few families of moves. A move is a family and a turn: the numbers of its loops, such as k in
// "for k in range(n)". So moves can be counted, picked and solved for, and none need be listed.

// reader is the symbolic rules, for the positions of one form.
type reader struct {
	file   *rules.File
	start  *symbolic.Start
	bounds []symbolic.Bound // of the cells
	moves  []symbolic.Move
	// fault says where the rules may raise an error. It is nil if a proof has ruled that out.
	fault *arith.Cond
	// sortsHeaps says that the rules keep their list of any length in order.
	sortsHeaps bool
}

// subgame is what a family of moves is about: a whole position or, in a list of any length, one heap.
type subgame struct {
	tracks []*big.Int // a number for each cell that is not fixed
	heap   int        // its index among the position's ints, if it is a heap
}

// subgames gives those of a position. It reports false if that has another form, or is outside the bounds.
func (r *reader) subgames(args eval.Value) (all []subgame, fits bool) {
	ints, fits := r.start.Ints(args)
	if !fits {
		return nil, false
	}
	heapCell, _ := r.start.HeapCell()
	for i, cells := range cellsOfSubgames(r.start, ints) {
		g := subgame{heap: heapCell + i}
		for k, bound := range r.bounds {
			order := cells[k].Cmp(big.NewInt(bound.Low))
			if order < 0 || bound.Fixed && order > 0 {
				return nil, false
			}
			if !bound.Fixed {
				g.tracks = append(g.tracks, new(big.Int).Sub(cells[k], big.NewInt(min(bound.Low, 0))))
			}
		}
		all = append(all, g)
	}
	return all, len(all) > 0
}

// cellsOfSubgames gives the cells of each, from all the ints of a position.
func cellsOfSubgames[Int any](start *symbolic.Start, ints []Int) (all [][]Int) {
	first, hasHeaps := start.HeapCell()
	if !hasHeaps {
		return [][]Int{ints}
	}
	end := first + len(ints) - (start.Size - 1)
	for i := first; i < end; i++ {
		all = append(all, slices.Concat(ints[:first], ints[i:i+1], ints[end:]))
	}
	return all
}

// loopsOf gives the tracks of a family's turns, in the order in which an automaton has them.
func loopsOf(move symbolic.Move) []int { return slices.Sorted(slices.Values(move.Loops)) }

// site is one subgame of a position, with its numbers put into the rules. It is for use within automaton.Try.
type site struct {
	*reader
	subgame
	ctx      context.Context
	part     rules.Part
	compiler *arith.Compiler
	known    *arith.Known
}

func (r *reader) at(ctx context.Context, system automaton.System, part rules.Part, g subgame) *site {
	compiler := arith.NewCompiler(ctx, system)
	known := compiler.Knowing(automaton.Numbered(len(g.tracks)), g.tracks)
	if r.fault != nil && known.Holds(r.fault) {
		automaton.Fail(diag.Inputf("the rules may raise an error"))
	}
	return &site{reader: r, subgame: g, ctx: ctx, part: part, compiler: compiler, known: known}
}

// turns lists those at which a family has a move, and a further statement holds.
func (s *site) turns(move symbolic.Move, also *arith.Cond) *automaton.Listing {
	set := s.compiler.Compile(s.known.Cond(arith.And(move.Holds, also)))
	return s.compiler.List(s.compiler.Widen(set, loopsOf(move)))
}

// move makes that of a family at a turn.
func (s *site) move(family symbolic.Move, turn []*big.Int) rules.Move {
	known := s.known.With(loopsOf(family), turn)
	var parts [][]eval.Value
	for _, part := range family.Parts {
		if !known.Holds(part.There) {
			continue
		}
		var cells []eval.Value
		for _, cell := range part.Cells {
			cells = append(cells, eval.BigInt(known.Value(cell)))
		}
		parts = append(parts, cells)
	}
	if _, hasHeaps := s.start.HeapCell(); hasHeaps {
		parts = [][]eval.Value{s.inPlaceOfHeap(parts)}
	}
	var move rules.Move
	for _, ints := range parts {
		args := keepingBools(s.part.Rep, eval.Tuple(s.start.Arguments(ints)...))
		state, err := s.file.At(s.ctx, args.Items())
		if err != nil {
			automaton.Fail(err)
		}
		move.To = append(move.To, state...)
	}
	move.Count = len(move.To)
	return move
}

// inPlaceOfHeap gives all the ints of the position in which the subgame's heap has become those of some parts.
func (s *site) inPlaceOfHeap(parts [][]eval.Value) []eval.Value {
	first, _ := s.start.HeapCell()
	before, _ := s.start.Ints(s.part.Rep)
	var ints []eval.Value
	for i, n := range before {
		if i != s.heap {
			ints = append(ints, eval.BigInt(n))
			continue
		}
		for _, cells := range parts {
			ints = append(ints, cells[first])
		}
	}
	if s.sortsHeaps {
		heaps := ints[first : first+len(ints)-(s.start.Size-1)]
		slices.SortFunc(heaps, func(a, b eval.Value) int { return a.BigInt().Cmp(b.BigInt()) })
	}
	return ints
}

// keepingBools writes 0 and 1 as bools wherever an earlier position has a bool, which the symbolic rules take as an int.
func keepingBools(earlier, v eval.Value) eval.Value {
	if earlier.Kind() == eval.KindBool && (v == eval.Int(0) || v == eval.Int(1)) {
		return eval.Bool(v.Truth())
	}
	if !isList(earlier) || !isList(v) || len(earlier.Items()) != len(v.Items()) {
		return v
	}
	items := slices.Clone(v.Items())
	for i, item := range items {
		items[i] = keepingBools(earlier.Items()[i], item)
	}
	return eval.Tuple(items...)
}

// fromBothEnds gives the first and the last few turns of a listing, or all if there are no more.
func fromBothEnds(turns *automaton.Listing, few int) (picked [][]*big.Int, areAll bool) {
	count := turns.Count()
	areAll = count.Cmp(big.NewInt(int64(2*few))) <= 0
	for i := range int64(2 * few) {
		index := big.NewInt(i)
		if index.Cmp(count) >= 0 {
			break
		}
		if !areAll && i >= int64(few) {
			index.Add(count, big.NewInt(i-int64(2*few)))
		}
		picked = append(picked, turns.At(index))
	}
	return picked, areAll
}

// readerFor gives one that needs no proof, or nil if the rules cannot be read at a position.
func (a *answerer) readerFor(ctx context.Context, part rules.Part) *reader {
	for _, anyLength := range []bool{true, false} {
		scope, fits := scopeAround(a.Entry(atMoves).Grouped(part.Rep.Items()), anyLength)
		if !fits {
			continue
		}
		key := fmt.Sprint(scope)
		if _, isTried := a.readers[key]; !isTried {
			r := newReader(ctx, a.Rules, scope)
			if ctx.Err() != nil {
				return nil
			}
			if r != nil && anyLength {
				r.sortsHeaps = a.sketchOf(part, a.Reach(ctx, part)).isKeptSorted()
			}
			a.readers[key] = r
		}
		if r := a.readers[key]; r != nil {
			return r
		}
	}
	return nil
}

// mostCellsRead is the longest list whose items each get an unknown. The work grows with its square.
const mostCellsRead = 64

// scopeAround gives a scope in which every int of some arguments is unknown.
func scopeAround(arguments []eval.Value, anyLength bool) (scope symbolic.Scope, fits bool) {
	scope.At = true
	lists := 0
	for _, v := range arguments {
		in := symbolic.Input{List: isList(v), AnyLength: isList(v) && anyLength}
		items := []eval.Value{v}
		if in.List {
			items = v.Items()
			lists++
		}
		var bound symbolic.Bound
		for _, item := range items {
			if !item.IsInteger() {
				return scope, false
			}
			bound.Low = min(bound.Low, clamped(item.BigInt(), lowestLow, 0))
		}
		if in.AnyLength {
			items = []eval.Value{v}
		}
		if len(items) > mostCellsRead {
			return scope, false
		}
		in.Ints = slices.Repeat([]symbolic.Bound{bound}, len(items))
		scope.Inputs = append(scope.Inputs, in)
	}
	return scope, !anyLength || lists == 1
}

// newReader gives nil if the rules cannot be read. The scope must be for moves, so that its inputs are the cells.
func newReader(ctx context.Context, file *rules.File, scope symbolic.Scope) (r *reader) {
	err := automaton.Try(func() {
		start := symbolic.Begin(ctx, file, scope)
		g := start.Game(ctx, start.Free)
		r = &reader{file: file, start: start, bounds: start.Bounds, moves: g.Moves, fault: g.Fault}
	})
	if err != nil {
		return nil
	}
	return r
}
