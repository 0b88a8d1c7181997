package layers

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Lookup gives the value of a position as a word, if a layer has it. The job must be solved.
func (j *Job) Lookup(ctx context.Context, p game.Position) (value uint64, found bool, err error) {
	key, grade := j.player.keyOf(p)
	if key == nil {
		return 0, false, nil
	}
	own := marks{First: key, Last: key, LowGrade: grade, HighGrade: grade}
	for _, l := range j.plan.Layers {
		at, _ := slices.BinarySearchFunc(l.Parts, key, func(p *part, key []uint64) int {
			return slices.Compare(p.Marks.Last, key)
		})
		if at == len(l.Parts) || !l.Parts[at].Marks.overlap(own) {
			continue
		}
		err := j.mending(ctx, func() (err error) {
			value, found, err = j.reader.find(l.Parts[at], key)
			return err
		})
		if found || err != nil {
			return value, found, err
		}
	}
	return 0, false, nil
}

// find looks for a key that is not below the first of a part.
func (p *pieces) find(in *part, key []uint64) (value uint64, found bool, err error) {
	var block blockRange
	var index int
	err = p.reader.read(p.store, in.Keys, func() error {
		after, err := p.reader.search(in.Keys.allBlocks(), key)
		if err != nil {
			return err
		}
		block = blockRange{From: after - 1, To: after}
		return p.reader.each(block, func(first []uint64, bytes []byte) error {
			keys := p.keyDecoder.decode(first, bytes)
			index = countBelow(keys, key)
			found = index*len(key) < len(keys) && slices.Equal(keyAt(keys, len(key), index), key)
			return nil
		})
	})
	if err != nil || !found {
		return 0, false, err
	}
	err = p.eachValues(in.Values, block, func(values []uint64) error {
		value = values[index]
		return nil
	})
	return value, err == nil, err
}

// mending reads from a solved job. If that meets a damaged piece, it has the piece made again, and reads once more.
func (j *Job) mending(ctx context.Context, read func() error) error {
	for {
		if j.isMending {
			if err := j.Solve(ctx, doNothing); err != nil {
				return err
			}
			j.isMending = false
		}
		err := read()
		damage, isDamage := errors.AsType[*damagedError](err)
		if !isDamage {
			return err
		}
		if err := j.forgetDamaged([]string{damage.name}); err != nil {
			return err
		}
		j.isMending = true
	}
}

// OneRunUpTo is the most positions of a game that Each hands over as one run, though its layers go by depth.
// So a game that is small enough to be searched comes out the same, whichever way it was solved.
const OneRunUpTo = 1 << 21

// Each visits every position of a solved job with its value, until a visit fails. They come in runs, each in the order
// of game.Order; first marks a run's first. A large game of a few layers that go by depth has a run for each, and any
// other has one. So the runs depend on the game alone, and not on the memory, the workers or the scheme's guesses.
func (j *Job) Each(ctx context.Context, visit func(p game.Position, value uint64, first bool) error) error {
	for run := range j.layersOfRuns() {
		first := true
		err := j.EachOfRun(ctx, run, func(p game.Position, value uint64) error {
			err := visit(p, value, first)
			first = false
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// layersOfRuns gives the layers of each run.
func (j *Job) layersOfRuns() [][]*layer {
	together := len(j.plan.Layers)
	hasFewLayers := together <= thinLayers // a game of more may have been left to the search
	if j.plan.Scheme.ByDepth && hasFewLayers && j.plan.positions() > OneRunUpTo {
		together = 1
	}
	return slices.Collect(slices.Chunk(j.plan.Layers, together))
}

// Runs counts the positions of each run.
func (j *Job) Runs() (sizes []int64) {
	for _, layers := range j.layersOfRuns() {
		var size int64
		for _, l := range layers {
			size += l.positions()
		}
		sizes = append(sizes, size)
	}
	return sizes
}

// EachOfRun is Each for one run.
func (j *Job) EachOfRun(ctx context.Context, run int, visit func(p game.Position, value uint64) error) error {
	var cursors []*cursor
	for _, l := range j.layersOfRuns()[run] {
		c := &cursor{reader: &j.reader, mend: j.mending}
		for _, part := range l.Parts {
			c.lots = append(c.lots, lot{part, j.player.layout})
		}
		cursors = append(cursors, c)
	}
	if j.player.packed != nil || len(cursors) > j.mostCursors(j.player.layout) {
		return j.eachResorted(ctx, cursors, visit)
	}
	return eachInOrder(ctx, cursors, visit)
}
