package layers

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// merge makes a layer of some runs. The keys are cut into ranges, and each worker takes
// a range at a time: it reads those keys from every run, sorts them, and stores each once.
func (j *Job) merge(ctx context.Context, runs []run, runStore *spillStore, layout *table.Layout) (*layer, error) {
	merged := &layer{layout: layout, grades: noGrades}
	cuts := cutIntoRanges(runs, j.rangeKeys(len(runs)))
	ranges := len(cuts) - 1
	extents := make([][]*extent, ranges)
	grades := make([]Grades, ranges)
	err := j.share(ctx, ranges, func(w *workspace, tasks *tasks) error {
		for i := range tasks.each {
			keys, err := w.distinctKeys(runs, runStore, cuts[i], cuts[i+1])
			if err != nil {
				return err
			}
			grades[i] = w.gradesOfKeys(merged, keys)
			extents[i], err = storeKeys(j.store, keys, extentKeys, &w.encoded)
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	merged.extents = slices.Concat(extents...)
	for _, e := range merged.extents {
		merged.count += int64(e.count)
	}
	for _, ofRange := range grades {
		merged.grades.add(ofRange)
	}
	return merged, nil
}

// rangeKeys is about how many keys a range should have. Beside the extents that start in it, a range needs part
// of one more from each run. Long ranges make that waste matter less, but each must be sorted in memory.
func (j *Job) rangeKeys(runs int) int {
	const (
		bytesPerKey = 16 // with room to sort it
		fewestKeys  = 1 << 16
	)
	affordable := int(min(j.memoryForMerging()/bytesPerKey/int64(j.config.Workers), math.MaxInt32))
	return max(fewestKeys, min(runs*extentKeys/2, affordable))
}

// cutIntoRanges gives the first key of each range, and then a number above all keys.
func cutIntoRanges(runs []run, rangeKeys int) []uint64 {
	extents := slices.Concat(runs...)
	slices.SortFunc(extents, func(a, b *extent) int { return cmp.Compare(a.first, b.first) })
	cuts := []uint64{0}
	size := 0 // of the extents that start in the last range
	for _, e := range extents {
		size += e.count
		if size > rangeKeys && e.first > cuts[len(cuts)-1] {
			cuts = append(cuts, e.first)
			size = e.count
		}
	}
	return append(cuts, math.MaxUint64)
}

// distinctKeys gives the keys of some runs that are at least low and under high, in order and each once.
func (w *workspace) distinctKeys(runs []run, runStore *spillStore, low, high uint64) ([]uint64, error) {
	budget := w.job.config.Budget
	w.keys = w.keys[:0]
	for _, extents := range runs {
		for _, e := range extents[firstReaching(extents, low):] {
			if e.first >= high {
				break
			}
			keys, err := w.children.readKeys(runStore, e)
			if err != nil {
				return nil, err
			}
			start, _ := slices.BinarySearch(keys, low)
			end, _ := slices.BinarySearch(keys, high)
			w.keys, err = offheap.Append(budget, w.keys, keys[start:end]...)
			if err != nil {
				return nil, err
			}
		}
	}
	spare, err := offheap.Grow(budget, w.spare[:0], len(w.keys))
	if err != nil {
		return nil, err
	}
	w.spare = spare[:cap(spare)]
	sortKeys(w.keys, w.spare)
	return slices.Compact(w.keys), nil
}

func (w *workspace) gradesOfKeys(l *layer, keys []uint64) Grades {
	grades := noGrades
	for batch := range slices.Chunk(keys, batchSize) {
		for _, p := range w.positionsOf(l, batch) {
			grades.add(gradesOf(p))
		}
	}
	return grades
}
