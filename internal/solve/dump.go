package solve

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Each hands over every solved position. They come in runs, each in the order of game.Order; first marks a run's first.
// With Wholes, a position is a whole sum, as Whole writes it.
func (s *Solver) Each(ctx context.Context, visit func(p game.Position, v game.Value, first bool) error) error {
	if whole := s.whole.Load(); whole != nil {
		return whole.Each(ctx, visit)
	}
	if !s.layers.isSolved() {
		return s.eachInTable(ctx, visit)
	}
	var p game.Position
	l := s.layers
	for _, in := range l.list {
		for k, e := range in.extents {
			keys, err := l.reader.read(&l.shelf, e)
			values, failed := l.shelf.get(e.values, &l.reader.buffers[1])
			err = errors.Join(err, failed, ctx.Err())
			for i := 0; i < len(keys) && err == nil; i++ {
				p = in.layout.position(p, keys[i])
				err = visit(p, s.unpack(valueAt(values, i)), k == 0 && i == 0)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Wholes reports whether sums have had to be searched as wholes.
func (s *Solver) Wholes() bool { return s.whole.Load() != nil }

func (s *Solver) eachInTable(ctx context.Context, visit func(game.Position, game.Value, bool) error) (err error) {
	t := s.table
	var order []uint64 // the positions' numbers where they have those, and otherwise their references
	defer func() { offheap.Free(s.budget, order) }()
	var p, q game.Position
	for reference := range t.references() {
		if item := reference; t.load(reference)&solved != 0 {
			if t.layout != nil && t.slots > 0 {
				item = unscramble(t.load(reference - 2))
			}
			order, err = offheap.Append(s.budget, order, item)
			if err != nil {
				return err
			}
		}
	}
	if t.layout != nil {
		slices.Sort(order)
	} else {
		slices.SortFunc(order, func(a, b uint64) int {
			p, q = t.position(p, a), t.position(q, b)
			return game.Order(p, q)
		})
	}
	for i := 0; i < len(order) && err == nil; i++ {
		reference := order[i]
		if t.layout != nil && t.slots > 0 {
			reference = t.claim(new(inserter), scramble(reference))
		}
		p = t.position(p, reference)
		err = visit(p, s.unpack(t.load(reference)), i == 0)
		if i%extentKeys == 0 && err == nil {
			err = ctx.Err()
		}
	}
	return err
}

// A dump is a stream of these. Only the program that wrote it reads it.
type dumped struct {
	Scores []*big.Int
	Root   game.Position
	Listed bool
	Layer  *dumpedLayer
	Extent *dumpedExtent
	Solved []int64 // for each position of the table, its length, its words and its value
	Wholes bool    // the rest is of sums taken as wholes
	// The graph that is being listed. Nodes is as Solved is, with a node's cell for its value.
	Nodes         []int64
	Entries, Ends []uint64
}

type dumpedLayer struct {
	Shortest  int
	Low, High []int64
	Grades    grades
	Valued    bool
}

type dumpedExtent struct {
	First, Last  uint64
	Count        int
	Keys, Values []byte
}

// Dump writes what has been solved, for Restore. Only a Checkpoint may call it during a solve.
func (s *Solver) Dump(w io.Writer) (err error) {
	out := gob.NewEncoder(w)
	write := func(d dumped) (ok bool) {
		if err == nil && s.Checkpoint.isOverdue() {
			err = context.DeadlineExceeded
		}
		if err == nil {
			err = out.Encode(d)
		}
		return err == nil
	}
	if s.Wholes() {
		write(dumped{Wholes: true})
		s = s.whole.Load()
	}
	l := s.layers
	write(dumped{Scores: s.scores.list})
	if l == nil {
		s.dumpTable(write)
		return err
	}
	write(dumped{Root: l.root, Listed: l.listed})
	for _, in := range l.list {
		write(dumped{Layer: &dumpedLayer{in.layout.shortest, in.layout.low, in.layout.high, in.grades, in.valued}})
		for _, e := range in.extents {
			keys, failed := l.shelf.get(e.keys, &l.reader.buffers[0])
			values, also := l.shelf.get(e.values, &l.reader.buffers[1])
			err = errors.Join(err, failed, also)
			if !write(dumped{Extent: &dumpedExtent{e.first, e.last, e.count, keys, values}}) {
				return err
			}
		}
	}
	return err
}

func (s *Solver) dumpTable(write func(dumped) (ok bool)) {
	var words []int64
	var p game.Position
	add := func(reference uint64) (full bool) {
		p = s.table.position(p, reference)
		words = append(append(append(words, int64(len(p))), p...), int64(s.table.load(reference)))
		return len(words) > extentKeys
	}
	for _, reference := range s.nodes {
		if add(reference) {
			if !write(dumped{Nodes: words}) {
				return
			}
			words = words[:0]
		}
	}
	write(dumped{Nodes: words})
	words = words[:0]
	for reference := range s.table.references() {
		if s.table.load(reference)&solved != 0 && add(reference) {
			if !write(dumped{Solved: words}) {
				return
			}
			words = words[:0]
		}
	}
	write(dumped{Solved: words})
	if s.graph != nil {
		for some := range slices.Chunk(s.graph.entries, extentKeys) {
			write(dumped{Entries: some})
		}
		for some := range slices.Chunk(s.graph.ends, extentKeys) {
			write(dumped{Ends: some})
		}
	}
}

// restoreCells puts dumped positions in the table, and makes them the graph's next nodes if they are nodes.
func (s *Solver) restoreCells(words []int64, areNodes bool) (err error) {
	for w := s.workers[0]; len(words) > 0 && err == nil; words = words[2+words[0]:] {
		err = w.push(words[:1+words[0]], game.Varied)
		if err != nil {
			break
		}
		reference, cell := w.stack[0], uint64(words[1+words[0]])
		w.stack = w.stack[:0]
		if reference&solved != 0 { // it came as a node
			continue
		}
		s.table.cells[reference>>1] = cell
		if areNodes {
			s.nodes, err = offheap.Append(s.budget, s.nodes, reference)
		}
		s.positions.Add(int64(cell & solved))
	}
	return err
}

// Restore reads a dump of the same game into a new solver.
func (s *Solver) Restore(r io.Reader) error { return s.restore(gob.NewDecoder(r)) }

func (s *Solver) restore(in *gob.Decoder) (err error) {
	s.world.RLock()
	defer s.world.RUnlock()
	extend := func(list *[]uint64, more []uint64) {
		*list, err = offheap.Grow(s.budget, *list, len(more))
		if err == nil {
			*list = append(*list, more...)
		}
	}
	for err == nil {
		var d dumped
		err = in.Decode(&d)
		if err == io.EOF {
			return nil
		}
		switch l := s.layers; {
		case err != nil:
		case d.Wholes:
			return s.ofWholes().restore(in)
		case d.Nodes != nil:
			s.cyclic, err = true, s.ownGraph().restoreCells(d.Nodes, true)
		case d.Entries != nil:
			extend(&s.graph.entries, d.Entries)
		case d.Ends != nil:
			extend(&s.graph.ends, d.Ends)
		case d.Root != nil:
			s.layers = s.newLayers(d.Root)
			s.layers.listed = d.Listed
		case d.Layer != nil:
			l.list = append(l.list, &layer{layout: newLayout(box{d.Layer.Shortest, d.Layer.Low, d.Layer.High}), grades: d.Layer.Grades, valued: d.Layer.Valued})
		case d.Extent != nil:
			e, last := &extent{first: d.Extent.First, last: d.Extent.Last, count: d.Extent.Count}, l.list[len(l.list)-1]
			e.keys, err = l.shelf.put(d.Extent.Keys)
			if err == nil && last.valued {
				e.values, err = l.shelf.put(d.Extent.Values)
			}
			last.extents, last.count = append(last.extents, e), last.count+int64(e.count)
			s.inLayers.Add(int64(e.count))
		default:
			s.scores.list = append(s.scores.list, d.Scores...)
			err = s.restoreCells(d.Solved, false)
		}
	}
	return err
}
