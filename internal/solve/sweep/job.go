package sweep

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// ErrUnsuited says that the game should be solved in some other way. The job can then only be closed.
var ErrUnsuited = errors.New("the game does not suit a sweep")

// errStuck says that the game cannot list the moves of the cell Job.next, which play reaches.
var errStuck = errors.New("a cell is stuck")

// mostPlans bounds the time that is spent on a game whose moves keep leaving its box.
const mostPlans = 24

// Config is what a job needs of its solver.
type Config struct {
	Game     game.Sweepable
	Budget   *offheap.Budget
	MaxDepth int64
	Workers  int
	// LeastWork is about the count of positions and moves below which a sweep does not repay compiling the rules.
	LeastWork int64

	Positions    *atomic.Int64                   // is kept at the count of those that have been solved
	Expanding    func(game.Position)             // is told of a position now and then
	SeemsEndless func(line []game.Position) bool // judges a line of play that has not ended
}

// Job is the sweep of all that can be reached from some roots. If it is stopped, it can go on later.
type Job struct {
	Config
	traits game.Traits
	roots  []game.Position
	survey *survey // nil in a job that has been restored, until it is needed
	plans  int

	box   game.Box
	team  *team // nil unless the job is at work
	marks marks

	// The first loop has done the cells above next. Once isReached, the second has done those below it.
	next      int64
	isReached bool
	reached   int64 // positions
	solved    int64
	cells     cells // which have memory once isReached
	kept      kept
	valuer    anyValuer // nil unless the second loop is at work
}

// NewJob gives nil if a game does not seem to suit a sweep. Beside the roots, the job takes in some known positions,
// and all that they lead to.
func NewJob(roots, known []game.Position, config Config) *Job {
	j := &Job{Config: config, traits: config.Game.Traits(), roots: slices.Concat(roots, known)}
	if j.startSurvey(roots) {
		j.box = j.survey.plan(nil, j.MaxDepth)
	}
	if j.box == nil || !j.isWorthwhile() || j.markRoots() != nil {
		j.Close()
		return nil
	}
	return j
}

// hasGrundy reports whether the positions have Grundy values.
func hasGrundy(traits game.Traits) bool { return !traits.Scoring && !traits.Misere && !traits.Judged }

// startSurvey plays from some of the roots, and reports whether the game may yet suit a sweep.
func (j *Job) startSurvey(starts []game.Position) bool {
	scout := j.Game.NewScout()
	if scout == nil {
		return false
	}
	s := &survey{scout: scout, hasGrundy: hasGrundy(j.traits)}
	j.survey = s
	for _, p := range j.roots {
		if !s.include(p) {
			return false
		}
	}
	for _, p := range starts {
		s.roots.add(p)
	}
	return s.play(starts)
}

// isWorthwhile judges the first box.
func (j *Job) isWorthwhile() bool {
	const workPerPosition = 4 // in moves
	s := j.survey
	work := j.box.Volume() * (workPerPosition + s.moves/s.positions)
	goesOn := s.unended != nil
	rises := slices.ContainsFunc(j.box, func(a game.Axis) bool { return a.Rises })
	if work < j.LeastWork && !(goesOn && rises) || s.isMostlyEmpty(j.box) {
		return false
	}
	return !goesOn || !j.SeemsEndless(s.unended)
}

// newMarks gives marks for a box. They may take only a small share of the memory, since the values take far more.
func (j *Job) newMarks(box game.Box) (marks, error) {
	const bytesPerWord, share = 8, 4
	words := wordsFor(box.Volume())
	if int64(words)*bytesPerWord > j.Budget.Room()/share {
		return nil, ErrUnsuited
	}
	m, err := offheap.Make[uint64](j.Budget, words)
	if err != nil {
		return nil, ErrUnsuited
	}
	return m, nil
}

// markRoots starts the first loop afresh.
func (j *Job) markRoots() (err error) {
	offheap.Free(j.Budget, j.marks)
	j.marks, err = j.newMarks(j.box)
	if err != nil {
		return err
	}
	j.next, j.reached = noCell, 0
	for _, p := range j.roots {
		cell, _ := j.box.Cell(p)
		j.marks.set(cell)
		j.next = max(j.next, cell)
	}
	j.kept.start(j.Budget)
	return nil
}

// Solve goes on with the job until it is done. It calls checkpoint now and then, at times when it may be saved.
func (j *Job) Solve(ctx context.Context, checkpoint func() error) error {
	for !j.IsSolved() {
		err := j.sweep(ctx, checkpoint)
		if err == errStuck {
			err = j.planAgain()
		}
		if err != nil {
			return err
		}
	}
	j.closeSurvey()
	return nil
}

// sweep does what is left of both loops, in the present box.
func (j *Job) sweep(ctx context.Context, checkpoint func() error) error {
	boxed := j.Game.InBox(ctx, j.box)
	if boxed == nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if boxed == nil {
		return ErrUnsuited
	}
	defer boxed.Close()
	var shown game.Position
	j.team = newTeam(boxed, j.Workers, func() error {
		shown = j.box.Position(shown, min(max(j.next, 0), j.box.Volume()-1))
		if cell, _ := j.box.Cell(shown); j.marks.has(cell) {
			j.Expanding(shown)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return checkpoint()
	})
	defer j.team.close()

	if !j.isReached {
		if err := j.reach(ctx); err != nil {
			return err
		}
	}
	return j.value(ctx)
}

// planAgain changes to a box that suits the moves of a cell that is stuck.
func (j *Job) planAgain() error {
	j.plans++
	if j.plans > mostPlans || j.survey == nil && !j.startSurvey(j.roots[:1]) {
		return ErrUnsuited
	}
	stuck := j.box.Position(nil, j.next)
	j.survey.include(stuck)
	if _, suits := j.survey.expand(stuck); !suits {
		return ErrUnsuited
	}
	earlier := j.box
	box := j.survey.plan(earlier, j.MaxDepth)
	if box == nil || slices.Equal(box, earlier) { // then it is stuck for some other reason
		return ErrUnsuited
	}
	j.box = box
	if !sameOrder(box, earlier) {
		return j.markRoots()
	}
	j.next, _ = box.Cell(stuck)
	j.kept.stop(j.Budget)
	return j.moveMarks(earlier)
}

// moveMarks carries the marks over from an earlier box, which has the same order.
func (j *Job) moveMarks(earlier game.Box) error {
	moved, err := j.newMarks(j.box)
	if err != nil {
		return err
	}
	// The cells of a block all move by the same distance. A block is all that the last axis to have changed spans.
	last := len(earlier) - 1
	for earlier[last] == j.box[last] {
		last--
	}
	blockSize := earlier[last:].Volume()
	var p game.Position
	for cell := j.marks.highest(0, earlier.Volume()-1); cell != noCell; {
		start := cell - cell%blockSize
		cell = j.marks.highest(0, start-1)
		p = earlier.Position(p, start)
		to, _ := j.box.Cell(p)
		for at := int64(0); at < blockSize; at += wordBits {
			word := j.marks.wordFrom(start+at) & upTo(min(blockSize-at, wordBits)-1)
			if word != 0 {
				moved.setWordFrom(to+at, word)
			}
		}
	}
	offheap.Free(j.Budget, j.marks)
	j.marks = moved
	return nil
}

// IsSolved reports whether every position has its value. It may be called on nil.
func (j *Job) IsSolved() bool { return j != nil && j.isReached && j.solved == j.reached }

func (j *Job) closeSurvey() {
	if j.survey != nil {
		j.survey.scout.Close()
		j.survey = nil
	}
}

// Close releases the job's memory.
func (j *Job) Close() {
	j.closeSurvey()
	j.kept.stop(j.Budget)
	j.cells.free(j.Budget)
	offheap.Free(j.Budget, j.marks)
	j.marks = nil
}
