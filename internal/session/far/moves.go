package far

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// The symbolic rules give a few families of moves. A move is a family and a turn: the numbers of its loops, such as
// k in "for k in range(n)". So moves can be counted, picked and solved for, and none need be listed.

// reader is the symbolic rules, for the positions of one form.
type reader struct {
	mover
	start  *symbolic.Start
	bounds []symbolic.Bound // of the cells
	moves  []symbolic.Move
	// fault says where the rules may raise an error. It is nil if a proof has ruled that out.
	fault *arith.Cond
	// shared remembers the automata that serve all positions. It is nil until it is needed.
	shared *arith.Compiler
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

// turns lists those at which a family has a move.
func (s *site) turns(move symbolic.Move) *automaton.Listing {
	// An automaton that reads the position too serves every position, but each track doubles its size.
	const mostTracks = 5
	if len(s.tracks)+len(move.Loops) > mostTracks {
		return s.turnsWhere(move, arith.True)
	}
	if s.shared == nil {
		s.shared = arith.NewCompiler(s.ctx, automaton.Binary)
	}
	s.shared.SetContext(s.ctx)
	tracks := append(automaton.Numbered(len(s.tracks)), move.Loops...)
	return s.shared.List(s.shared.Widen(s.shared.Compile(move.Holds), tracks), s.tracks...)
}

// turnsWhere lists those at which a further statement holds too.
func (s *site) turnsWhere(move symbolic.Move, also *arith.Cond) *automaton.Listing {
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
		before, _ := s.start.Ints(s.part.Rep)
		parts = [][]eval.Value{s.start.Arrange(family.Arrangement, before, s.heap, parts)}
	}
	for i, ints := range parts {
		parts[i] = s.start.Arguments(ints)
	}
	move, err := s.moveTo(s.ctx, s.part, parts)
	if err != nil {
		automaton.Fail(err)
	}
	return move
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
