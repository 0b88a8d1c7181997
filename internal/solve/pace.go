package solve

// pace chooses the size of a worker's batches. Large ones share the costs of a step among many positions. But their
// moves should stay in the processor's cache, and they may make the worker search positions twice.
type pace struct {
	size int

	// Since the size was last chosen:
	positions int
	words     int // that those took on the stack, roughly
	wasted    int // positions that were in an earlier batch too, or that needed a call of their own
}

const (
	largestBatch = 256
	batchWords   = 2048 // that a batch should take on the stack, at most

	// The size is chosen again after so many positions, or so many words.
	pacePositions = 1 << 10
	paceWords     = 1 << 16

	// Batches shrink if more than one position in muchWaste is wasted, and grow at one in littleWaste.
	muchWaste   = 8
	littleWaste = 32
)

// note counts a batch that has been expanded.
func (p *pace) note(positions, entries int) {
	p.positions += positions
	p.words += positions + entries
	if p.positions < pacePositions && p.words < paceWords {
		return
	}
	size := p.size
	switch {
	case p.wasted > p.positions/muchWaste:
		size /= 2
	case p.wasted <= p.positions/littleWaste:
		size *= 2
	}
	size = min(size, largestBatch, batchWords*p.positions/p.words)
	*p = pace{size: max(size, 1)}
}
