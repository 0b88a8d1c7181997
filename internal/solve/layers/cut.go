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
	type sample struct {
		span  *span
		index int32
		keys  float32 // that it stands for
	}
	width := p.Scheme.Columns.keyWidth()
	keyOf := func(s sample) []uint64 { return keyAt(s.span.Samples, width, int(s.index)) }
	var spans []*span
	var keys int64
	count := 0
	for _, source := range p.sourcesOf(l) {
		source.eachSpan(l, func(_ *ref, _ int, s *span) error {
			spans = append(spans, s)
			keys += int64(s.Count)
			count += len(s.Samples) / width
			return nil
		})
	}
	samples := make([]sample, 0, count)
	for _, s := range spans {
		ofSpan := len(s.Samples) / width
		for i := range ofSpan {
			samples = append(samples, sample{span: s, index: int32(i), keys: float32(s.Count) / float32(ofSpan)})
		}
	}
	slices.SortFunc(samples, func(a, b sample) int { return slices.Compare(keyOf(a), keyOf(b)) })

	// A part starts at a sample that is above the one before it, so none is empty.
	share := float64(keys) / float64(s.partsFor(keys))
	l.Parts = []*part{{}}
	var before, start float64 // the keys before this sample, and before the last part
	for i, next := range samples {
		isDue := before+float64(next.keys)/2 >= share*float64(len(l.Parts))
		if isDue && i > 0 && !slices.Equal(keyOf(next), keyOf(samples[i-1])) {
			l.Parts = append(l.Parts, &part{Low: slices.Clone(keyOf(next))})
			start = before
		}
		before += float64(next.keys)
		l.Parts[len(l.Parts)-1].Count = int64(before - start)
	}
}

// samplesOf gives evenly spaced keys of a span, in a run of so many.
func samplesOf(keys []uint64, width, runKeys int) (samples []uint64) {
	// Short runs have fewer samples, since they are many where memory is short.
	const fewestSamples, mostSamples, usualStride = 64, 256, 1024
	count := len(keys) / width
	stride := runKeys / min(max(runKeys/usualStride, fewestSamples), mostSamples)
	stride = min(max(stride, 1), count)
	// Runs are much alike. If each were sampled from its first key on, the samples would bunch.
	first := int(hashOf(keys[len(keys)-width:]) >> halfWord % uint64(stride))
	for i := first; i < count; i += stride {
		samples = append(samples, keyAt(keys, width, i)...)
	}
	return samples
}
