package layers

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// ErrNotLayered says that the game has no layers, or that they do not suit it. Another solver must do the work.
var ErrNotLayered = errors.New("the game has no layers")

// Config is what a job needs from whoever runs it.
type Config struct {
	Codec    *table.Codec
	Budget   *offheap.Budget
	Memory   int64 // the bytes of the budget that the job plans to use
	MaxDepth int64 // moves in one line of play
	Workers  int
	// Expander lends a worker its expander, and the expansion for that to write in.
	Expander func(ctx context.Context, worker int) (game.Expander, *game.Expansion, error)
	// Positions is kept at the count of positions that have been listed, for other goroutines to read.
	Positions *atomic.Int64
	// Expanding is shown a position now and then, by any worker. It must copy what it keeps.
	Expanding func(game.Position)
}

// Job is the solve of one position by layers, which may be unfinished.
type Job struct {
	config Config
	root   game.Position
	layers []*layer
	listed bool        // the last layer is the last of the game
	store  *spillStore // holds the layers' extents
	reader reader      // for what is read between the steps, or after them

	workspaces []*workspace // one for each worker, while Solve runs
	compared   int64        // keys read to show that layers are apart
}

// NewJob returns a job that has done nothing yet. Close it to release its memory.
func NewJob(root game.Position, config Config) *Job {
	j := &Job{config: config, root: slices.Clone(root)}
	j.store = &spillStore{budget: config.Budget, quota: j.memoryForLayers()}
	return j
}

// The planned memory is shared out as follows. Runs are held only while a layer is listed. The keys of a merge
// and the chunks of the other steps use the same arrays, at different times.

func (j *Job) memoryForLayers() int64 { return j.config.Memory * 3 / 10 }

func (j *Job) memoryForRuns() int64 { return j.config.Memory / 8 }

func (j *Job) memoryForMerging() int64 { return j.config.Memory / 4 }

func (j *Job) memoryForChunks() int64 { return j.config.Memory * 2 / 5 }

// chunkKeys is how many keys a worker sorts at a time.
func (j *Job) chunkKeys() int {
	const (
		bytesPerKey = 64 // with room to sort it, its tags, and the entries that wait for its value
		mostKeys    = 1 << 20
	)
	affordable := j.memoryForChunks() / int64(j.config.Workers) / bytesPerKey
	return int(min(max(affordable, extentKeys), mostKeys))
}

// chunkKeysFor is chunkKeys, or fewer for a small layer, so that most of that memory stays untouched.
func (j *Job) chunkKeysFor(l *layer) int {
	return int(min(int64(j.chunkKeys()), max(l.count/4, 4*extentKeys)))
}

// Root gives the position that is being solved.
func (j *Job) Root() game.Position { return j.root }

// IsSolved reports whether every layer has its values. It may be called on nil.
func (j *Job) IsSolved() bool { return j != nil && j.listed && j.layers[0].valued }

// Close releases the job's memory, and its file.
func (j *Job) Close() {
	j.store.clear()
	j.config.Positions.Store(0)
}

// Solve goes on from wherever the job stopped. It calls afterStep whenever the job is fit to be saved.
func (j *Job) Solve(ctx context.Context, afterStep func() error) error {
	defer j.freeWorkspaces()
	if err := j.makeWorkspaces(); err != nil {
		return err
	}
	for !j.IsSolved() {
		if err := j.step(ctx); err != nil {
			return err
		}
		if err := afterStep(); err != nil {
			return err
		}
	}
	return nil
}

// step lists or values one layer.
func (j *Job) step(ctx context.Context) error {
	if len(j.layers) == 0 {
		return j.listRoot()
	}
	if !j.listed {
		return j.listNext(ctx)
	}
	depth := len(j.layers) - 1
	for j.layers[depth].valued {
		depth--
	}
	return j.valueLayer(ctx, depth)
}

func (j *Job) add(l *layer) {
	j.layers = append(j.layers, l)
	j.config.Positions.Add(l.count)
}
