package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/grundy-dev/grundy/internal/cluster"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve"
	"github.com/grundy-dev/grundy/internal/solve/layers"
	"github.com/grundy-dev/grundy/internal/solve/store"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// To pack a table takes about half as long as to solve its game. So a build by tasks has one more round, in which each
// step packs one run of the table into a piece. The driver only joins those.

// packedRun is the result of such a step.
type packedRun struct {
	IsPacked bool   `json:"packed"` // if not, the run is left to the driver
	Checksum uint32 `json:"checksum"`
}

func packedRunName(run int) string { return fmt.Sprint("table-", run) }

// fillTable hands a solver's positions to a table.
func (r *layerRounds) fillTable(ctx context.Context, solver *solve.Solver, table *store.Writer) error {
	sizes := solver.Runs()
	if len(sizes) <= 1 {
		r.driver.Dismiss()
		return solver.Each(ctx, table.Add)
	}
	packed, err := r.packRuns(ctx, sizes)
	if err != nil {
		return err
	}
	r.driver.Dismiss()
	for run := range sizes {
		if err := cmp.Or(r.addRun(ctx, solver, table, run, packed[run]), ctx.Err()); err != nil {
			return r.driver.Explain(err)
		}
	}
	return nil
}

// packRuns has the tasks pack runs of some sizes. The largest come first, so that the tasks end at about the same time.
func (r *layerRounds) packRuns(ctx context.Context, sizes []int64) ([]packedRun, error) {
	runOfStep := make([]int, len(sizes))
	for run := range runOfStep {
		runOfStep[run] = run
	}
	slices.SortStableFunc(runOfStep, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	data, _ := json.Marshal(runOfStep) // they are ints
	round := cluster.Round{ID: fmt.Sprint("table", store.PackedRunFormat), Data: slices.Insert(data, 0, tableRoundMark)}
	packed := make([]packedRun, len(sizes))
	err := r.driver.Run(ctx, round, len(sizes), func(step int, result []byte) error {
		return json.Unmarshal(result, &packed[runOfStep[step]])
	})
	return packed, err
}

// addRun adds a run from its piece. If that is damaged, or no task could make it, the driver packs the run itself.
// Only it can have the layers' own pieces made again.
func (r *layerRounds) addRun(
	ctx context.Context, solver *solve.Solver, table *store.Writer, run int, packed packedRun,
) error {
	if piece, err := r.folder.OpenPiece(packedRunName(run)); err == nil {
		defer piece.Close()
		checksum := crc32.NewIEEE()
		size, err := io.Copy(checksum, contextReader{ctx, piece})
		if err == nil && packed.IsPacked && checksum.Sum32() == packed.Checksum {
			return table.AddPackedRun(contextReader{ctx, io.NewSectionReader(piece, 0, size)})
		}
	}
	isFirst := true
	return solver.EachOfRun(ctx, run, func(p game.Position, v game.Value) error {
		err := table.Add(p, v, isFirst)
		isFirst = false
		return err
	})
}

// contextReader stops when a context ends.
type contextReader struct {
	ctx  context.Context
	from io.Reader
}

func (r contextReader) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.from.Read(into)
}

// packRun is a step of that round, for a task.
func (l *layerStepper) packRun(ctx context.Context, round []byte, step int) ([]byte, error) {
	var runOfStep []int
	if err := json.Unmarshal(round, &runOfStep); err != nil {
		return nil, err
	}
	run := runOfStep[step]
	l.closeWorker() // for its memory
	if err := l.prepareGame(ctx); err != nil {
		return nil, err
	}
	limits := l.options.Limits
	limits.Memory = l.threadMemory
	solver := solve.New(l.game, limits)
	defer solver.Close()
	solver.Cluster = solvedLayers{l.store, l.threadMemory}

	checksum := crc32.NewIEEE()
	_, err := solver.Solve(ctx, []game.State{l.game.Encode(l.root)}) // this only reads the plan
	if err == nil {
		each := func(add func(game.Position, game.Value) error) error { return solver.EachOfRun(ctx, run, add) }
		err = l.store.Write(packedRunName(run), func(piece io.Writer) error {
			return store.PackRun(io.MultiWriter(piece, checksum), each)
		})
	}
	if err != nil && !errors.Is(err, errOnlyDriverMends) && !errors.Is(err, offheap.ErrFull) {
		return nil, err
	}
	return json.Marshal(packedRun{IsPacked: err == nil, Checksum: checksum.Sum32()})
}

// solvedLayers is a layers.Cluster whose solve is finished, and which can only be read.
type solvedLayers struct {
	pieceStore
	memory int64
}

var errOnlyDriverMends = errors.New("a piece is damaged, and only the driver can have it made again")

func (solvedLayers) Write(string, func(io.Writer) error) error { return errOnlyDriverMends }

// Remove is asked of the pieces that the plan lists as garbage, which the driver has removed already.
func (solvedLayers) Remove(string) error { return nil }

func (solvedLayers) Run(context.Context, layers.Round) ([][]byte, error) {
	return nil, errOnlyDriverMends
}

func (solvedLayers) Tasks() int { return 1 }

func (s solvedLayers) Memory() int64 { return s.memory }

func (solvedLayers) Room() (free int64, known bool) { return 0, false }
