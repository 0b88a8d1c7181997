package layers

import (
	"math"
	"slices"
)

// sizesFor cuts work to suit tasks that each have so many bytes, and keys of a width.
func sizesFor(memory int64, tasks, width int) sizes {
	const (
		// For each key that it can sort, a workspace has three arrays of keys, and others of tags, links and values.
		keyArrays  = 3
		otherBytes = 48
		leastRoom  = 1 << 10
		mostRoom   = 1 << 27 // so that the index of a key, or of a link, fits 31 bits
	)
	room := memory / int64(keyArrays*wordBytes*width+otherBytes)
	return sizes{room: int(min(max(room, leastRoom), mostRoom)), tasks: tasks}
}

// runKeys is how many of the keys that a part leads to are sorted at a time.
func (s sizes) runKeys(p *part) int {
	const usualKeys = 1 << 22
	return int(min(int64(s.room), max(usualKeys, 2*p.Count)))
}

// partsFor gives the count of parts for a layer, whose runs have so many keys.
func (s sizes) partsFor(keys int64) int64 {
	const (
		// Small parts suit the processor's cache. But each reads from every run, and there are about as many of those.
		// So parts grow with the root of the layer's size, which leaves about keysPerRead for each pair.
		usualKeys   = 1 << 18
		keysPerRead = 8 * blockItems
		// A task gets several parts, so that all end at about the same time, unless that makes them tiny.
		partsPerTask = 4
		tinyKeys     = 1 << 13
	)
	size := max(usualKeys, int64(math.Sqrt(float64(keys)*keysPerRead)))
	size = min(size, int64(s.room/2)) // samples do not cut exactly
	tasks := int64(s.tasks)
	parts := (keys + size - 1) / size
	if tasks > 1 {
		parts = max(parts, min(partsPerTask*tasks, keys/tinyKeys))
	}
	if parts > tasks {
		parts = (parts + tasks - 1) / tasks * tasks
	}
	return max(parts, 1)
}

// cut gives a layer its parts, which have about the same share of the runs that lead into it.
func (p *plan) cut(l *layer, s sizes) {
	type weighted struct {
		key    []uint64
		weight float64 // the keys that it stands for
	}
	width := p.Scheme.Columns.keyWidth()
	var samples []weighted
	var keys int64
	for _, source := range p.sourcesOf(l) {
		source.eachSpan(l, func(_ *ref, _ int, s *span) error {
			keys += int64(s.Count)
			for key := range slices.Chunk(s.Samples, width) {
				samples = append(samples, weighted{key, float64(s.Count) / float64(len(s.Samples)/width)})
			}
			return nil
		})
	}
	slices.SortStableFunc(samples, func(a, b weighted) int { return slices.Compare(a.key, b.key) })

	// A part starts at a sample that is above the one before it, so none is empty.
	share := float64(keys) / float64(s.partsFor(keys))
	l.Parts = []*part{{}}
	var before, start float64 // the weights before this sample, and before the last part
	for i, sample := range samples {
		last := l.Parts[len(l.Parts)-1]
		isDue := before+sample.weight/2 >= share*float64(len(l.Parts))
		if isDue && i > 0 && !slices.Equal(sample.key, samples[i-1].key) {
			last = &part{Low: slices.Clone(sample.key)}
			l.Parts = append(l.Parts, last)
			start = before
		}
		before += sample.weight
		last.Count = int64(before - start)
	}
}

// samplesOf gives evenly spaced keys of a span, which is some share of a run.
func samplesOf(keys []uint64, width int, share float64) (samples []uint64) {
	const samplesPerRun = 256
	count := len(keys) / width
	stride := max(count/int(math.Ceil(share*samplesPerRun)), 1)
	// Runs are much alike. If each were sampled from its first key on, the samples would bunch.
	const halfWord = 32
	first := int(hashOf(keys[len(keys)-width:]) >> halfWord % uint64(stride))
	for i := first; i < count; i += stride {
		samples = append(samples, keyAt(keys, width, i)...)
	}
	return samples
}
