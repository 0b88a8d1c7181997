package layers

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Store keeps pieces under flat names of [a-z0-9.-]. It is safe for concurrent use.
// It need not check them, since every piece carries its own checksums.
type Store interface {
	// Write makes a piece, whole or not at all, in place of any that has the name.
	Write(name string, write func(io.Writer) error) error
	// Open fails with fs.ErrNotExist if there is no such piece.
	Open(name string) (Piece, error)
	// Remove does nothing if there is no such piece. Only a Job calls it, between rounds.
	Remove(name string) error
}

// Piece is an open piece.
type Piece interface {
	io.ReaderAt
	io.Closer
}

// Cluster has the steps of a Job run by other processes, which share its Store.
type Cluster interface {
	Store
	// Tasks counts the Workers.
	Tasks() int
	// Memory is the bytes that each has.
	Memory() int64
	// Room gives the bytes that the store can still take, if that is known.
	Room() (free int64, known bool)
	// Run has a Worker do each step of a round, and gives their results in order.
	Run(ctx context.Context, round Round) (results [][]byte, err error)
}

// Round is some steps that do not depend on each other. Any of them may be run twice, even at once.
type Round struct {
	ID        string // a hash of Data; a job that is started again gives its unfinished round the same one
	Data      []byte // for Worker.Do
	Steps     int
	Positions int64  // about how many the steps handle together
	Title     string // for people
}

// orders is what Round.Data holds, as JSON.
type orders struct {
	Plan  *plan
	Steps []step
}

// runOnCluster is runHere for a job that has a cluster.
func (j *Job) runOnCluster(ctx context.Context, steps []step) ([]result, error) {
	data, _ := json.Marshal(orders{Plan: j.plan, Steps: steps}) // it holds nothing that JSON cannot
	const idBytes = 12
	hash := sha256.Sum256(data)
	round := Round{ID: hex.EncodeToString(hash[:idBytes]), Data: data, Steps: len(steps), Title: j.stage}
	for _, s := range steps {
		round.Positions += j.plan.positionsOf(s)
	}
	texts, err := j.config.Cluster.Run(ctx, round)
	if err != nil {
		return nil, err
	}
	results := make([]result, len(steps))
	for i := range results {
		if err := json.Unmarshal(texts[i], &results[i]); err != nil {
			return nil, fmt.Errorf("the result of step %d of %s cannot be read: %w", i, round.Title, err)
		}
	}
	return results, nil
}

// Worker does the steps of a Job in another process. It is for one goroutine, and can be kept for many rounds.
type Worker struct {
	game  game.Game
	space *workspace

	data   []byte // of the last round
	orders orders // what that holds
	player *player
}

// NewWorker returns a worker that may use so many bytes. The game must have the rules and the shape of the job's.
func NewWorker(g game.Game, store Store, memory int64) *Worker {
	const leastMemory = 32 << 20 // a budget counts the Go heap of the whole process too
	budget := offheap.NewBudget(max(memory, leastMemory))
	return &Worker{game: g, space: newWorkspace(store, budget, table.NewCodec(g.Traits()))}
}

// Do runs one step of a round, and gives its result for Cluster.Run. An error is one of the rules, the store or the
// context. What the job can mend, such as a damaged piece, is told in the result.
func (w *Worker) Do(ctx context.Context, data []byte, step int) ([]byte, error) {
	if err := w.read(ctx, data); err != nil {
		return nil, err
	}
	if step < 0 || step >= len(w.orders.Steps) {
		return nil, fmt.Errorf("the round has no step %d", step)
	}
	result, err := w.space.do(ctx, w.player, w.orders.Plan, w.orders.Steps[step])
	if err != nil {
		return nil, err
	}
	if len(w.space.codec.BigScores()) > 0 { // a value holds the index of such a score, which only this process knows
		return nil, diag.Inputf("a score has passed 2^60, and such scores cannot be shared between processes").
			Fixf("solve the game without %v", diag.Option("work"))
	}
	return json.Marshal(result)
}

// read takes up a round, unless it is the last one again.
func (w *Worker) read(ctx context.Context, data []byte) error {
	if w.player != nil && bytes.Equal(data, w.data) {
		return nil
	}
	var next orders
	if err := json.Unmarshal(data, &next); err != nil {
		return fmt.Errorf("the round cannot be read: %w", err)
	}
	if next.Plan == nil || next.Plan.Version != PlanVersion {
		return errOtherVersion
	}
	if w.player == nil || !w.player.scheme.equal(next.Plan.Scheme) {
		w.closePlayer()
		player, err := newPlayer(ctx, w.game, next.Plan.Scheme)
		if errors.Is(err, errOtherKeys) {
			return errOtherVersion
		}
		if err != nil {
			return err
		}
		w.player = player
	}
	w.data = bytes.Clone(data)
	w.orders = next
	return nil
}

var errOtherVersion = diag.Inputf("the work was planned by another version of Grundy").
	Fixf("use the same Grundy on every machine")

func (w *Worker) closePlayer() {
	w.space.release()
	w.player.close()
	w.player = nil
}

// Close releases the worker's memory.
func (w *Worker) Close() { w.closePlayer() }
