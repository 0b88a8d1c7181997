package layers

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// Config is what a job needs from whoever runs it.
type Config struct {
	Game     game.Game
	Codec    *table.Codec
	Budget   *offheap.Budget
	Memory   int64 // the bytes of the budget that the job plans to use
	MaxDepth int64 // moves in one line of play
	Workers  int
	// Cluster, unless it is nil, runs the steps and holds the pieces. The job keeps its plan there too.
	Cluster Cluster
	// OnlyByDepth refuses a game in which a move may pass over a layer.
	OnlyByDepth bool

	Status *Status
	// Expanding, unless it is nil, is shown a position now and then, by any worker.
	Expanding func(game.Position)
	// Warn, unless it is nil, is told once if the disk seems too small. The job goes on.
	Warn func(*diag.Error)
}

// Job is the solve of one position by layers, which may be unfinished.
type Job struct {
	config Config
	root   game.Position
	plan   *plan   // nil until the job has been prepared or restored
	player *player // of the plan's scheme; nil until the job has been prepared
	solved bool
	// isMending is set from when a solved job finds a piece damaged, until it has made that again.
	isMending bool

	store  Store
	spill  *spillStore // the store, unless there is a cluster
	reader pieces      // for what is read between the rounds, or after them

	workspaces []*workspace // one for each worker, while Solve runs
	damage     map[string]int
	release1   *release1 // a checkpoint that is yet to be taken in
	watch
}

// NewJob returns a job that has done nothing yet. Close it to release its memory.
func NewJob(root game.Position, config Config) *Job {
	j := &Job{config: config, root: slices.Clone(root), store: config.Cluster, damage: map[string]int{}}
	if config.Cluster == nil {
		j.spill = newSpillStore(config.Budget, j.memoryForPieces())
		j.store = j.spill
	}
	j.reader.store = j.store
	return j
}

// Root gives the position that is being solved.
func (j *Job) Root() game.Position { return j.root }

// IsSolved reports whether every layer has had its values. It may be called on nil.
func (j *Job) IsSolved() bool { return j != nil && j.solved }

// Close releases the job's memory, and its file. It leaves a cluster's pieces where they are.
func (j *Job) Close() {
	if j.spill != nil {
		j.spill.clear()
	}
	j.player.close()
	j.player = nil
	j.config.Status.reset()
}

// Prepare takes up the plan that there is, or makes one. It takes little time or memory, and refuses most games that
// layers do not suit. Solve calls it if need be.
func (j *Job) Prepare(ctx context.Context) (err error) {
	if j.player != nil {
		return nil
	}
	if j.release1 != nil {
		return j.takeInRelease1(ctx)
	}
	if j.plan == nil && j.config.Cluster != nil {
		if err := j.loadPlan(); err != nil {
			return err
		}
	}
	if j.plan == nil {
		return j.startAfresh(ctx, lesson{})
	}
	j.player, err = newPlayer(ctx, j.config.Game, j.plan.Scheme)
	if err == errOtherKeys { // the plan is of another version of Grundy
		return j.startAfresh(ctx, j.plan.Learned)
	}
	return err
}

// startAfresh drops all the work so far, and makes a plan with a scheme that has learned from it.
// If it fails, the job is as it was.
func (j *Job) startAfresh(ctx context.Context, learned lesson) error {
	next := &plan{Version: PlanVersion, Root: j.root, Learned: learned}
	if j.plan != nil {
		next.Attempt = j.plan.Attempt + 1
		next.Garbage = j.plan.pieceNames()
	}
	if next.Attempt >= mostAttempts {
		return errOutgrown
	}
	player, err := choosePlayer(ctx, j.config.Game, j.root, learned)
	if err != nil {
		return err
	}
	if j.config.OnlyByDepth && !player.scheme.ByDepth {
		player.close()
		return ErrNotByDepth
	}
	first := &layer{Parts: []*part{{Count: 1}}}
	if !player.scheme.ByDepth {
		_, first.Grade = player.keyOf(j.root)
	}
	next.Scheme = player.scheme
	next.Layers = []*layer{first}

	j.releaseWorkspaces()
	j.player.close()
	j.plan, j.player = next, player
	j.watch.restart()
	return j.commit()
}

// Solve goes on from wherever the job stopped. It calls afterRound whenever the job is fit to be saved.
func (j *Job) Solve(ctx context.Context, afterRound func() error) error {
	defer j.releaseWorkspaces()
	if err := j.Prepare(ctx); err != nil {
		return err
	}
	for {
		if err := j.checkSuited(); err != nil {
			return err
		}
		steps := j.plan.nextRound(j.sizes())
		j.report(steps)
		if steps == nil {
			j.solved = true
			return nil
		}
		err := j.runRound(ctx, steps)
		if errors.Is(err, offheap.ErrFull) && len(j.workspaces) > 1 {
			j.halveWorkers()
			continue
		}
		if err != nil {
			return err
		}
		if err := afterRound(); err != nil {
			return err
		}
	}
}

// runRound runs some steps, and brings the plan up to date.
func (j *Job) runRound(ctx context.Context, steps []step) error {
	run := j.runHere
	if j.config.Cluster != nil {
		run = j.runOnCluster
	}
	results, err := run(ctx, steps)
	if err != nil {
		return err
	}
	isSteady := j.plan.record(steps, results)
	for _, r := range results {
		if r.Refusal != "" {
			return Refusal(r.Refusal)
		}
		if r.Lesson != nil {
			return j.learn(ctx, r.Lesson)
		}
	}
	if !isSteady {
		return errUnsteady
	}
	if j.plan.hasComparedTooMuch() {
		return j.learn(ctx, &lesson{Repeats: true})
	}

	var damaged []string
	for _, r := range results {
		if r.Damaged != "" && !slices.Contains(damaged, r.Damaged) {
			damaged = append(damaged, r.Damaged)
		}
	}
	if damaged != nil {
		if err := j.forgetDamaged(damaged); err != nil {
			return err
		}
	}
	j.plan.tidy()
	return j.commit()
}

func (j *Job) learn(ctx context.Context, more *lesson) error {
	if j.solved { // a piece was being made again, and the scheme had suited it before
		return errUnsteady
	}
	learned := j.plan.Learned
	learned.add(more)
	return j.startAfresh(ctx, learned)
}

// forgetDamaged has the plan forget some pieces, and any others that are missing, so that they are made again.
func (j *Job) forgetDamaged(names []string) error {
	const mostTimes = 5
	for _, name := range names {
		j.damage[name]++
		if j.damage[name] > mostTimes {
			return diag.Limitf("the piece %s of the layers is damaged each time that it is made", name).
				Fixf("check the disk that holds the work")
		}
	}
	j.plan.eachPiece(func(piece *ref, _ string) bool {
		return slices.Contains(names, piece.Name) || j.reader.reader.read(j.store, piece, doNothing) != nil
	})
	return nil
}

func doNothing() error { return nil }

// commit removes the plan's garbage. With a cluster it first saves the plan, which then never names a removed piece.
func (j *Job) commit() error {
	if j.config.Cluster != nil {
		if err := j.savePlan(); err != nil {
			return err
		}
	}
	return j.removeGarbage()
}

func (j *Job) removeGarbage() error {
	for _, name := range j.plan.Garbage {
		if err := j.store.Remove(name); err != nil {
			return err
		}
	}
	j.plan.Garbage = nil
	return nil
}
