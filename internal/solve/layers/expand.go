package layers

import (
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/grundy-dev/grundy/internal/game"
)

// To expand a part is to list the moves of its positions. The keys that they lead to are gathered in a chunk, and each
// full chunk is sorted and written as a run. A link is the index in the run of the key that one move leads to.

const (
	batchSize   = 256 // positions that are expanded at a time
	linksPerKey = 4   // that a chunk has room for; several moves lead to one key
)

// expansion is one step's making of a piece of moves.
type expansion struct {
	*workspace
	layer   *layer
	runKeys int
	made    *moves
	links   linker
}

// expand makes the moves of the keys in hand.
func (w *workspace) expand(ctx context.Context, s step) (_ *moves, err error) {
	if w.expander == nil {
		w.expander, err = w.game.NewExpander(ctx)
		if err != nil {
			return nil, err
		}
	}
	e := &expansion{workspace: w, layer: w.plan.Layers[s.Layer], runKeys: s.RunKeys, made: &moves{HasLinks: s.Links}}
	e.startRun()
	name := w.plan.pieceName(e.layer, s.Part, movesPiece)
	e.made.Piece, err = w.writer.write(w.store, name, w.layout.width, func() error {
		var positions [batchSize]game.Position
		for batch := range slices.Chunk(w.keys.items, batchSize*w.layout.width) {
			w.layout.unpack(&w.parents, batch)
			for i := range w.parents.lengths {
				positions[i] = w.layout.position(&w.parents, i)
			}
			if err := e.addPositions(ctx, positions[:len(w.parents.lengths)]); err != nil {
				return err
			}
		}
		return e.writeRun()
	})
	return e.made, err
}

func (e *expansion) startRun() {
	e.chunk.empty()
	e.indices.empty()
	e.shapes.empty()
	e.recent.forget()
	e.links.reset()
}

func (e *expansion) addPositions(ctx context.Context, positions []game.Position) error {
	if e.expanding != nil {
		e.expanding(e.spelledOut(positions[0]))
	}
	for len(positions) > 0 {
		err := e.expander.Expand(ctx, positions, &e.out)
		if misfit, is := errors.AsType[*game.Misfit](err); is {
			return &lessonError{lesson{Unpacked: 1, Positions: thinned(misfit.Positions, mostTaught)}}
		}
		if err != nil {
			return err
		}
		keys, err := e.successorKeys(positions)
		if err != nil {
			return err
		}
		if err := e.addMoves(keys); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		positions = positions[len(e.out.Nodes):]
	}
	return nil
}

// addMoves adds the nodes of e.out to the run, given the keys that their moves lead to.
func (e *expansion) addMoves(keys []uint64) error {
	width := e.layout.width
	count := len(keys) / width
	mostLinks := linksPerKey * e.runKeys
	isFull := len(e.chunk.items)/width+count > e.runKeys
	if isFull || len(e.indices.items)+count > mostLinks || len(e.shapes.items) > mostLinks {
		if err := e.writeRun(); err != nil {
			return err
		}
	}
	if !e.made.HasLinks {
		e.indices.empty()
	}
	held, linked := len(e.chunk.items), len(e.indices.items)
	if err := e.chunk.resize(e.budget, held+len(keys)); err != nil {
		return err
	}
	if err := e.indices.resize(e.budget, linked+count); err != nil {
		return err
	}
	held = e.recent.add(e.chunk.items, held, keys, width, e.indices.items[linked:])
	e.chunk.items = e.chunk.items[:held]
	if !e.made.HasLinks {
		return nil
	}
	return e.addShapes()
}

// writeRun empties the chunk into a run.
func (e *expansion) writeRun() (err error) {
	if len(e.chunk.items) == 0 && len(e.shapes.items) == 0 {
		return nil
	}
	width := e.layout.width
	var keys []uint64
	var ranks []uint32
	if e.made.HasLinks {
		keys, ranks, err = e.sorter.ranked(e.chunk.items, width)
	} else {
		keys, err = e.sorter.distinct(e.chunk.items, width)
	}
	if err != nil {
		return err
	}

	r := run{Count: len(keys) / width}
	for rest := keys; len(rest) > 0; {
		s := e.firstSpan(rest)
		s.Samples = samplesOf(rest[:s.Count*width], width, r.Count)
		s.Blocks, err = e.addKeys(rest[:s.Count*width], width)
		if err != nil {
			return err
		}
		r.Spans = append(r.Spans, s)
		rest = rest[s.Count*width:]
	}
	if e.made.HasLinks {
		r.Links, err = e.addLinks(ranks, r.Count)
	}
	e.made.Runs = append(e.made.Runs, r)
	e.startRun()
	return err
}

// firstSpan gives the grade and the count of the first of some sorted keys, which are in one layer.
func (e *expansion) firstSpan(keys []uint64) span {
	width := e.layout.width
	count := len(keys) / width
	if e.scheme.ByDepth {
		return span{Grade: e.layer.Grade + 1, Count: count}
	}
	gradeAt := func(i int) int64 { return e.layout.gradeOf(keyAt(keys, width, i)) }
	grade := gradeAt(0)
	return span{Grade: grade, Count: sort.Search(count, func(i int) bool { return gradeAt(i) != grade })}
}

// recentBits gives the size of recentKeys, which should fit the processor's cache.
const recentBits = 12

// recentKeys holds keys of the chunk that were met lately, so that most repeats never reach the sort. It works because
// near neighbours share most of their successors. Each key has just one place where it can be remembered.
type recentKeys [1 << recentBits]struct {
	key   uint64 // the key if it has one word, and otherwise its hash
	index uint64 // in the chunk
}

// noKey is not a key, since it has all 64 bits.
const noKey = 1<<64 - 1

func (r *recentKeys) forget() {
	for i := range r {
		r[i].key = noKey
	}
}

// add puts in a chunk, after the words that it holds, those of some keys that are not seen to be there.
// It sets the index in the chunk of each of the keys, and gives the count of words that the chunk then holds.
func (r *recentKeys) add(chunk []uint64, held int, keys []uint64, width int, indices []uint32) int {
	if width > 1 {
		return r.addWide(chunk, held, keys, width, indices)
	}
	// Whether a key is new cannot be foreseen, so this does the same work either way, and needs no branch.
	next := uint64(held)
	indices = indices[:len(keys)]
	for i, key := range keys {
		slot := &r[key*hashMultiplier>>(64-recentBits)]
		var isNew uint64
		if slot.key != key {
			isNew = 1
		}
		index := slot.index + (next-slot.index)*isNew
		chunk[next] = key
		next += isNew
		slot.key, slot.index = key, index
		indices[i] = uint32(index)
	}
	return int(next)
}

func (r *recentKeys) addWide(chunk []uint64, held int, keys []uint64, width int, indices []uint32) int {
	next := held / width
	for i := range indices {
		key := keyAt(keys, width, i)
		hash := hashOf(key) >> 1 // so that it is not noKey
		slot := &r[hash>>(keyWordBits-recentBits)]
		if slot.key != hash || !slices.Equal(key, keyAt(chunk, width, int(slot.index))) {
			slot.key, slot.index = hash, uint64(next)
			copy(chunk[next*width:], key)
			next++
		}
		indices[i] = uint32(slot.index)
	}
	return next * width
}
