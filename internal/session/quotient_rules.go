package session

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// workPerMoveRead is about what the evaluator takes to list a move, in the steps of package misere.
const workPerMoveRead = 200

// heapReader reads the moves of each heap from rules that are not known to be a code's.
type heapReader struct {
	file *rules.File
	read [][][]int // by heap: the parts that each move leaves
}

// moves is misere.Rules.Moves.
func (r *heapReader) moves(ctx context.Context, n int, visit func(parts []int)) error {
	for len(r.read) <= n {
		moves, err := r.readHeap(ctx, len(r.read))
		if err != nil {
			return err
		}
		r.read = append(r.read, moves)
	}
	for _, parts := range r.read[n] {
		visit(parts)
	}
	return nil
}

func (r *heapReader) readHeap(ctx context.Context, n int) (left [][]int, err error) {
	state, err := r.file.At(ctx, []eval.Value{eval.Int(int64(n))})
	if err != nil {
		return nil, err
	}
	moves, err := r.file.Moves(ctx, state)
	if err != nil {
		return nil, err
	}
	for _, move := range moves {
		if move.Again {
			return nil, diag.Inputf("a move from %d keeps the turn, so the game has no misère quotient", n).
				At(diag.Place{File: r.file.Name}).Fixf("use solve or table, with %v", diag.Option("misere"))
		}
		parts, err := r.smallerHeaps(ctx, n, move.To)
		if err != nil {
			return nil, err
		}
		left = append(left, parts)
	}
	return left, nil
}

// smallerHeaps gives those that a move from heap n leaves. Any other part must have no move, and is left out.
func (r *heapReader) smallerHeaps(ctx context.Context, n int, state rules.State) (heaps []int, err error) {
	for _, part := range state {
		if size, isHeap := heapOf(part); isHeap && heap.Size(size) < n {
			heaps = append(heaps, heap.Size(size))
			continue
		}
		count, err := r.file.CountMoves(ctx, rules.State{part}, 1)
		if err != nil {
			return nil, err
		}
		if count > 0 {
			const longestPart = 60
			text := diag.Clip(r.file.PartText(part.Args), longestPart)
			const message = "a move from %d leaves %s, and a quotient needs every move to leave smaller heaps"
			return nil, diag.Inputf(message, n, text).
				At(diag.Place{File: r.file.Name}).Fixf("let the number count what is left, down to 0")
		}
	}
	return heaps, nil
}
