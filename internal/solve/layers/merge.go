package layers

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// merge lists a part: it reads the part's range from every run that leads into its layer, and sorts those keys.
func (w *workspace) merge(ctx context.Context, s step, r *result) (err error) {
	l := w.plan.Layers[s.Layer]
	width := w.layout.width
	if err := w.gatherKeys(ctx, s); err != nil {
		return err
	}
	keys, err := w.sorter.distinct(w.keys.items, width)
	if err != nil {
		return err
	}
	if len(keys) == 0 { // the part was cut at a key that some run had
		return errUnsteady
	}
	w.keys.items = keys

	r.Count = int64(len(keys) / width)
	r.Marks = w.marksOf(l, keys)
	if w.scheme.ByDepth && !l.Parts[s.Part].Listed {
		r.Compared, err = w.checkApart(ctx, w.plan.Layers[:s.Layer], r.Marks)
		if err != nil {
			return err
		}
	}
	r.Keys, err = w.writeKeys(w.plan.pieceName(l, s.Part, keysPiece), keys, width)
	return err
}

// gatherKeys takes in hand the keys of a part, as often as the runs have them.
func (w *workspace) gatherKeys(ctx context.Context, s step) error {
	l := w.plan.Layers[s.Layer]
	w.keys.empty()
	addKeys := func(keys []uint64) error { return w.keys.add(w.budget, keys) }
	if s.Layer == 0 {
		root, _ := w.keyOf(w.plan.Root) // it has one, since the scheme was made for it
		return addKeys(root)
	}
	for _, source := range w.plan.sourcesOf(l) {
		err := source.eachSpan(l, func(piece *ref, _ int, span *span) error {
			return cmp.Or(w.eachKeys(piece, span.Blocks, l.rangeOf(s.Part), addKeys), ctx.Err())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// marksOf bounds some sorted keys of a layer.
func (w *workspace) marksOf(l *layer, keys []uint64) marks {
	width := w.layout.width
	m := marks{First: slices.Clone(keys[:width]), Last: slices.Clone(keys[len(keys)-width:])}
	if !w.scheme.ByDepth {
		m.LowGrade, m.HighGrade = l.Grade, l.Grade
		return m
	}
	if w.scheme.Grading == nil { // every grade is 0
		return m
	}
	m.LowGrade, m.HighGrade = math.MaxInt64, math.MinInt64
	for batch := range slices.Chunk(keys, batchSize*width) {
		w.layout.unpack(&w.parents, batch)
		grades := w.scheme.Grading.ofRows(&w.grades, w.layout, &w.parents)
		m.LowGrade = min(m.LowGrade, slices.Min(grades))
		m.HighGrade = max(m.HighGrade, slices.Max(grades))
	}
	return m
}

// checkApart fails with a lesson if an earlier layer has one of the keys in hand, whose marks are given.
// Such a position would be counted twice, and might be on a cycle. It counts the keys that it has read.
func (w *workspace) checkApart(ctx context.Context, earlier []*layer, m marks) (compared int64, err error) {
	width := w.layout.width
	within := keyRange{Low: m.First, High: slices.Clone(m.Last)}
	within.High[width-1]++ // the word has a bit to spare
	for _, l := range slices.Backward(earlier) {
		own := w.keys.items // those that are not below what has been read of the layer
		compare := func(keys []uint64) error {
			compared += int64(len(keys) / width)
			var share bool
			own, share = skipPast(own, keys, width)
			if share {
				return &lessonError{lesson{Repeats: true}}
			}
			return ctx.Err()
		}
		for _, part := range l.Parts {
			if !part.Marks.overlap(m) {
				continue
			}
			if err := w.eachKeys(part.Keys, part.Keys.allBlocks(), within, compare); err != nil {
				return 0, err
			}
		}
	}
	return compared, nil
}

// skipPast reports whether two sorted lists share a key. If not, it gives the keys of the first that are above the
// second. It takes time by the keys of the second, and by only the logarithm of those that it skips.
func skipPast(own, others []uint64, width int) (rest []uint64, share bool) {
	for len(others) > 0 {
		// One list is often far denser than the other, so this takes strides that double, and then searches the last.
		reach := width
		for reach < len(own) && slices.Compare(own[reach-width:reach], others[:width]) < 0 {
			own = own[reach:]
			reach *= 2
		}
		if reach > width || len(own) == width {
			own = own[countBelow(own[:min(reach, len(own))], others[:width])*width:]
		}
		if len(own) == 0 {
			break
		}
		if slices.Equal(own[:width], others[:width]) {
			return nil, true
		}
		others = others[width:]
	}
	return own, false
}
