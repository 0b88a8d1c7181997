package layers

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
)

// Release 1 saved a job as each layer followed by its extents. Its layers went by depth, and each had keys of one word
// in a table.Layout of its own. Resume files hold these types by the names of their fields, so those must not change.

// SavedLayer is all of such a layer but its extents.
type SavedLayer struct {
	Shortest  int // with Low and High, the box of its layout
	Low, High []int64
	Valued    bool
}

// SavedExtent is some keys of a layer, as decodeWords reads them, and their values, as a valueCoder does.
type SavedExtent struct {
	First        uint64
	Count        int
	Keys, Values []byte
}

// release1 is such a checkpoint. A scheme can be chosen only once all its positions have been seen,
// so until then each extent waits in the store, behind its first key and the size of its keys.
type release1 struct {
	isListed bool // the last layer is the last of the game
	layers   []oldLayer
	bounds   bounds
}

type oldLayer struct {
	layout  *table.Layout
	valued  bool
	extents []oldExtent
}

type oldExtent struct {
	name        string
	count, size int
}

// RestoreRelease1 begins to give a new job a checkpoint of release 1.
func (j *Job) RestoreRelease1(isListed bool) { j.release1 = &release1{isListed: isListed} }

// RestoreLayer adds a layer of that.
func (j *Job) RestoreLayer(saved *SavedLayer) {
	layout := table.NewLayout(table.Box{Shortest: saved.Shortest, Low: saved.Low, High: saved.High})
	j.release1.layers = append(j.release1.layers, oldLayer{layout: layout, valued: saved.Valued})
}

// RestoreExtent adds an extent to the last layer.
func (j *Job) RestoreExtent(saved *SavedExtent) error {
	old := j.release1
	last := &old.layers[len(old.layers)-1]
	bytes := binary.LittleEndian.AppendUint64(nil, saved.First)
	bytes = binary.LittleEndian.AppendUint64(bytes, uint64(len(saved.Keys)))
	bytes = slices.Concat(bytes, saved.Keys, saved.Values)
	name := fmt.Sprintf("old%d.%d", len(old.layers), len(last.extents))
	e := oldExtent{name: name, count: saved.Count, size: len(bytes)}
	last.extents = append(last.extents, e)
	last.eachPosition(e, bytes, old.bounds.add)
	return j.spill.extend(e.name, bytes)
}

// eachPosition visits those of an extent, given its bytes, and gives the bytes of its values.
func (l *oldLayer) eachPosition(e oldExtent, bytes []byte, visit func(game.Position)) (values []byte) {
	first := binary.LittleEndian.Uint64(bytes)
	keyBytes := binary.LittleEndian.Uint64(bytes[wordBytes:])
	bytes = bytes[2*wordBytes:]
	keys := make([]uint64, e.count)
	decodeWords(keys, first, bytes)
	var p game.Position
	for _, key := range keys {
		p = l.layout.Position(p, key)
		visit(p)
	}
	return bytes[keyBytes:]
}

// takeInRelease1 makes a plan of the checkpoint. Both forms of key are in the order of positions, so nothing is sorted.
func (j *Job) takeInRelease1(ctx context.Context) error {
	old := j.release1
	if len(old.layers) == 0 {
		j.release1 = nil
		return j.startAfresh(ctx, lesson{})
	}
	s, err := survey(ctx, j.config.Game, j.root, nil)
	if err != nil {
		return err
	}
	// The sample is for the layers that are still to come.
	player := &player{game: j.config.Game}
	player.scheme = scheme{ByDepth: true, Grading: findGrading(s.positions, s.moves).grading, Layers: s.longest + 1}
	if err := player.layOut(&old.bounds, s.positions, 0); err != nil {
		return err
	}
	w := newWorkspace(j.store, j.config.Budget, j.config.Codec)
	defer w.release()
	w.player = player
	w.plan = &plan{Version: PlanVersion, Root: j.root, Scheme: player.scheme}
	partKeys := sizesFor(memoryForSteps(j.config.Memory)/int64(j.workers()), 1, player.layout.width).room / 2
	for depth, from := range old.layers {
		isLast := depth == len(old.layers)-1
		l := &layer{Grade: int64(depth)}
		if !isLast {
			l.Targets = []int64{l.Grade + 1}
		}
		if err := w.convertLayer(ctx, l, &from, partKeys); err != nil {
			return err
		}
		for _, part := range l.Parts {
			part.Expanded = !isLast || old.isListed
		}
		w.plan.Layers = append(w.plan.Layers, l)
		for _, e := range from.extents {
			w.plan.Garbage = append(w.plan.Garbage, e.name)
		}
	}
	j.plan, j.player, j.release1 = w.plan, player, nil
	return j.commit()
}

// convertLayer gives a layer the parts that hold an old one, each of about so many keys.
func (w *workspace) convertLayer(ctx context.Context, l *layer, from *oldLayer, partKeys int) error {
	const mostPartKeys = 1 << 20
	for i, e := range from.extents {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := w.addExtent(from, e); err != nil {
			return err
		}
		count := len(w.keys.items) / w.layout.width
		if count+e.count <= min(partKeys, mostPartKeys) && i+1 < len(from.extents) {
			continue
		}
		if err := w.addPart(l, from.valued); err != nil {
			return err
		}
	}
	return nil
}

// addExtent adds an extent's keys and values to those in hand.
func (w *workspace) addExtent(from *oldLayer, e oldExtent) error {
	r := &w.reader
	err := r.read(w.store, &ref{Name: e.name}, func() error { return r.readAt(&r.bytes, e.size, 0) })
	if err != nil {
		return err
	}
	w.parents.reset()
	values := from.eachPosition(e, r.bytes, func(p game.Position) { w.layout.addRow(&w.parents, p) })
	keys, _ := w.layout.keys(&w.scratch, &w.parents) // they fit, since the layout was made for them
	if err := w.keys.add(w.budget, keys); err != nil || !from.valued {
		return err
	}
	return w.values.add(w.budget, w.valueCoder.decode(values))
}

// addPart makes a layer's next part of the keys and values in hand.
func (w *workspace) addPart(l *layer, valued bool) (err error) {
	width := w.layout.width
	p := &part{Count: int64(len(w.keys.items) / width), Listed: true, Marks: w.marksOf(l, w.keys.items)}
	index := len(l.Parts)
	if index > 0 {
		p.Low = p.Marks.First
	}
	l.Parts = append(l.Parts, p)
	p.Keys, err = w.writeKeys(w.plan.pieceName(l, index, keysPiece), w.keys.items, width)
	if err == nil && valued {
		p.Values, err = w.writeValues(w.plan.pieceName(l, index, valuesPiece), w.values.items)
	}
	w.keys.empty()
	w.values.empty()
	return err
}
