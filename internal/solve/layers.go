package solve

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// A game is layered if every way to a position is equally long, as when each move adds a stone.
// Its layers are listed from the first (forward.go), and then valued from the last
// (backward.go). Both work by sorting, on every core, and read a layer only in order. So
// layers stay compressed (extent.go), and go to disk when memory is short (shelf.go).

// errNotLayered says that the search must do the work after all.
var errNotLayered = errors.New("the game has no layers")

// layer is the positions that are so many moves from the first.
type layer struct {
	layout  *layout // numbers them
	extents []*extent
	count   int64
	grades  grades
	valued  bool
}

// grades bounds some measures of positions. Layers whose bounds do not meet have no position in common.
type grades struct{ Low, High [2]int64 }

var noGrades = grades{[2]int64{math.MaxInt64, math.MaxInt64}, [2]int64{math.MinInt64, math.MinInt64}}

func gradesOf(p game.Position) grades {
	var ones, sum int64
	for _, word := range p {
		ones, sum = ones+int64(bits.OnesCount64(uint64(word))), sum+word+1
	}
	return grades{[2]int64{ones, sum}, [2]int64{ones, sum}}
}

func (g *grades) add(o grades) {
	for i := range g.Low {
		g.Low[i], g.High[i] = min(g.Low[i], o.Low[i]), max(g.High[i], o.High[i])
	}
}

func (g grades) meets(o grades) bool {
	return g.Low[0] <= o.High[0] && o.Low[0] <= g.High[0] && g.Low[1] <= o.High[1] && o.Low[1] <= g.High[1]
}

// layers is a layered solve, which may be unfinished.
type layers struct {
	*Solver
	root   game.Position
	memory int64 // the bytes that it plans to use
	list   []*layer
	listed bool // the last layer is the last of the game
	shelf  shelf
	reader reader

	hands    []*hand
	compared int64 // keys read to show that layers are apart
}

// hand is a worker's memory for a layered solve.
type hand struct {
	*worker
	parents, children reader
	positions         [batch]game.Position
	words             []int64
	numbers           []uint64
	buffer            []byte
	keys, spare       []uint64
	// recent holds keys that were met lately, each plus 1. Near neighbours share most of their successors.
	recent [1 << recentBits]struct {
		key uint64
		tag uint32
	}
}

const (
	recentBits = 12
	batch      = 256 // positions that are expanded at a time
)

func (s *Solver) newLayers(root game.Position) *layers {
	// The search that came first keeps its table, and the Go heap needs room for buffers and their garbage.
	const heapBytes = 10 << 20
	memory := max(s.limits.Memory-s.budget.Held()-heapBytes, s.limits.Memory/4)
	return &layers{Solver: s, root: slices.Clone(root), memory: memory, shelf: shelf{budget: s.budget, quota: memory * 3 / 10}}
}

// chunkKeys is how many keys a worker sorts at a time.
func (l *layers) chunkKeys() int {
	return int(min(max(l.memory*2/5/int64(len(l.workers))/64, extentKeys), 1<<20))
}

// chunkFor is chunkKeys, or fewer for a small layer, whose memory then stays untouched.
func (l *layers) chunkFor(in *layer) int {
	return int(min(int64(l.chunkKeys()), max(in.count/4, 4*extentKeys)))
}

// solve goes on from wherever it stopped. It calls rest between two layers.
func (l *layers) solve(ctx context.Context, rest func() error) (err error) {
	defer func() {
		for _, h := range l.hands {
			offheap.Free(l.budget, h.keys)
			offheap.Free(l.budget, h.spare)
		}
		l.hands = nil
	}()
	for _, w := range l.workers {
		h := &hand{worker: w}
		l.hands = append(l.hands, h)
		if err == nil {
			h.keys, err = offheap.Make[uint64](l.budget, l.chunkKeys())
		}
		if err == nil {
			h.spare, err = offheap.Make[uint64](l.budget, l.chunkKeys())
		}
	}
	for err == nil && !l.listed {
		err = l.forward(ctx)
		if err == nil {
			err = rest()
		}
	}
	for depth := len(l.list) - 1; depth >= 0 && err == nil; depth-- {
		if !l.list[depth].valued {
			err = l.backward(ctx, depth)
			if err == nil {
				err = rest()
			}
		}
	}
	return err
}

func (l *layers) isSolved() bool { return l != nil && l.listed && l.list[0].valued }

// share runs work on each worker's hand, with a function that hands out the numbers below a count.
func (l *layers) share(ctx context.Context, count int, work func(h *hand, next func() (int, bool)) error) error {
	var taken atomic.Int64
	next := func() (int, bool) {
		i := int(taken.Add(1) - 1)
		return i, i < count && ctx.Err() == nil
	}
	err := l.inParallel(min(len(l.hands), max(count, 1)), func(i int, w *worker) error {
		err := w.hire(ctx)
		if err == nil {
			err = work(l.hands[i], next)
		}
		if err != nil {
			taken.Store(int64(count))
		}
		return err
	})
	if err == nil {
		return ctx.Err()
	}
	return err
}

// expandAll hands over the node of each position of an extent, with the words of its moves.
func (h *hand) expandAll(ctx context.Context, l *layers, in *layer, e *extent, visit func(node game.Node, words []int64) error) error {
	keys, err := h.parents.read(&l.shelf, e)
	for chunk := range slices.Chunk(keys, batch) {
		in.layout.positions(h.positions[:], &h.words, chunk)
		if h.attention.Load()&wantsProgress != 0 {
			h.attention.And(^wantsProgress)
			position := slices.Clone(h.positions[0])
			h.latest.Store(&position)
		}
		for rest := h.positions[:len(chunk)]; len(rest) > 0 && err == nil; rest = rest[len(h.out.Nodes):] {
			err = h.expander.Expand(ctx, rest, &h.out)
			if err != nil {
				return err
			}
			start := int64(0)
			for _, node := range h.out.Nodes {
				err = visit(node, h.out.Words[start:node.End])
				if err != nil {
					return err
				}
				start = node.End
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return err
}

// lookUp gives the value of a position, or 0 if no layer has it.
func (l *layers) lookUp(p game.Position) (uint64, error) {
	for _, in := range l.list {
		key, fits := in.layout.number(p)
		at := reaching(in.extents, key)
		if !fits || !in.grades.meets(gradesOf(p)) || at == len(in.extents) {
			continue
		}
		keys, err := l.reader.read(&l.shelf, in.extents[at])
		if i, found := slices.BinarySearch(keys, key); err != nil || found {
			values, failed := l.shelf.get(in.extents[at].values, &l.reader.buffers[1])
			err = errors.Join(err, failed)
			if err != nil {
				return 0, err
			}
			return valueAt(values, i), nil
		}
	}
	return 0, nil
}
