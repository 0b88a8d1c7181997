package layers

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// successors is a game that is given by a function.
type successors func(game.Position) []game.Move

func (s successors) Traits() game.Traits                                { return game.Traits{} }
func (s successors) Describe(p game.Position) string                    { return fmt.Sprint(p) }
func (s successors) NewExpander(context.Context) (game.Expander, error) { return s, nil }
func (s successors) Close()                                             {}

func (s successors) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	for _, move := range s(positions[0]) {
		out.AddMove(move)
	}
	out.EndNode()
	out.Simplify()
	return nil
}

func moveTo(words ...int64) game.Move { return game.Move{To: game.State{words}} }

// newJob makes one with so many bytes of memory. With none, all its pieces go to disk.
func newJob(t *testing.T, g game.Game, root game.Position, memory int64) *Job {
	job := NewJob(root, Config{
		Game:     g,
		Codec:    table.NewCodec(g.Traits()),
		Budget:   offheap.NewBudget(1 << 30),
		Memory:   memory,
		MaxDepth: 1000,
		Workers:  2,
		Status:   new(Status),
	})
	t.Cleanup(job.Close)
	return job
}

// clearABit is a game whose remoteness is the count of the bits that are set.
var clearABit = successors(func(p game.Position) (moves []game.Move) {
	for bit := int64(1); bit <= p[0]; bit *= 2 {
		if p[0]&bit != 0 {
			moves = append(moves, moveTo(p[0]-bit))
		}
	}
	return moves
})

func TestLayersInMemoryAndOnDisk(t *testing.T) {
	const positions = 1 << 13
	for _, memory := range []int64{0, 1 << 26} {
		job := newJob(t, clearABit, game.Position{positions - 1}, memory)
		if err := job.Solve(t.Context(), doNothing); err != nil {
			t.Fatal(err)
		}
		if spilled := job.spill.file != nil; spilled != (memory == 0) {
			t.Errorf("with %d bytes, spilled is %v", memory, spilled)
		}
		for n := range int64(positions + 1) {
			word, found, err := job.Lookup(t.Context(), game.Position{n})
			if err != nil || found != (n < positions) {
				t.Fatalf("position %d: found is %v, %v", n, found, err)
			}
			if _, remoteness := table.Unrank(word); found && int(remoteness) != bits.OnesCount64(uint64(n)) {
				t.Fatalf("position %d has remoteness %d", n, remoteness)
			}
		}
	}
}

func TestMovesMayPassOverLayers(t *testing.T) {
	takeOneOrTwo := successors(func(p game.Position) (moves []game.Move) {
		for take := int64(1); take <= min(2, p[0]); take++ {
			moves = append(moves, moveTo(p[0]-take))
		}
		return moves
	})
	job := newJob(t, takeOneOrTwo, game.Position{30}, 1<<26)
	if err := job.Solve(t.Context(), doNothing); err != nil {
		t.Fatal(err)
	}
	for n := range int64(31) {
		word, _, err := job.Lookup(t.Context(), game.Position{n})
		if grundy := job.config.Codec.Unpack(word).Grundy; err != nil || grundy != n%3 {
			t.Errorf("position %d has the value %d, %v", n, grundy, err)
		}
	}

	job = newJob(t, takeOneOrTwo, game.Position{30}, 1<<26)
	job.config.OnlyByDepth = true
	if err := job.Solve(t.Context(), doNothing); !errors.Is(err, ErrNotByDepth) {
		t.Errorf("got %v", err)
	}
}

func TestPassesAreGradedBesideTheStones(t *testing.T) {
	placeOrPass := successors(func(p game.Position) (moves []game.Move) {
		board, passes := p[0], p[1]
		if passes == 2 {
			return nil
		}
		for _, move := range clearABit(p) {
			moves = append(moves, moveTo(move.To[0][0], 0))
		}
		return append(moves, moveTo(board, passes+1))
	})
	job := newJob(t, placeOrPass, game.Position{1<<8 - 1, 0}, 1<<26)
	err := job.Solve(t.Context(), doNothing)
	if positions := job.config.Status.Positions(); err != nil || positions != 3<<8 {
		t.Errorf("got %d positions, %v", positions, err)
	}
}

func TestProgressNamesEachLayer(t *testing.T) {
	job := newJob(t, clearABit, game.Position{1<<6 - 1}, 0)
	stages := map[string]bool{}
	err := job.Solve(t.Context(), func() error {
		progress := job.config.Status.Progress()
		stages[progress.Stage] = progress.Disk > 0
		return nil
	})
	if err != nil || !stages["listing layer 3 of 7"] || !stages["valuing layer 2 of 7"] {
		t.Errorf("got %v, %v", stages, err)
	}
	if progress := job.config.Status.Progress(); progress != nil {
		t.Errorf("a solved job has the progress %+v", progress)
	}
}

// shortOfMemory is a game whose rules run out of memory once, at some position.
type shortOfMemory struct {
	successors
	at     int64
	isOver *atomic.Bool
}

func (g shortOfMemory) NewExpander(context.Context) (game.Expander, error) { return g, nil }

func (g shortOfMemory) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	if positions[0][0] == g.at && !g.isOver.Swap(true) {
		return offheap.ErrFull
	}
	return g.successors.Expand(ctx, positions, out)
}

func TestARoundThatRunsOutOfMemoryIsTriedWithFewerWorkers(t *testing.T) {
	const positions = 1 << 12
	g := shortOfMemory{successors: clearABit, at: 0b111111, isOver: new(atomic.Bool)}
	g.isOver.Store(true) // until the game has been surveyed
	job := newJob(t, g, game.Position{positions - 1}, 0)
	err := job.Solve(t.Context(), func() error {
		if job.plan.Rounds == 1 {
			g.isOver.Store(false)
		}
		return nil
	})
	if got := job.config.Status.Positions(); err != nil || got != positions || job.config.Workers != 1 {
		t.Errorf("got %d positions with %d workers, %v", got, job.config.Workers, err)
	}
}

// connectFourLayers has the size of each layer of the 5 by 5 board.
var connectFourLayers = []int64{
	1, 5, 25, 95, 345, 1075, 3350, 9355, 25060, 60842, 139632, 299764, 596136, 1128408, 1948956, 3231341, 4769837,
	6789890, 8396345, 9955530, 9812925, 9020543, 6632480, 4345913, 2011598, 584249,
}

// planAfter gives a plan in which so many of those layers are listed.
func planAfter(listed int) *plan {
	p := &plan{Scheme: scheme{Layers: len(connectFourLayers)}}
	for _, count := range connectFourLayers[:listed] {
		only := &part{Count: count, Listed: true, Expanded: true, Keys: &ref{Size: 3 * count}}
		p.Layers = append(p.Layers, &layer{Parts: []*part{only}})
	}
	p.Layers = append(p.Layers, &layer{})
	return p
}

func TestTheOutlookIsNearTheTruth(t *testing.T) {
	const positions = 69_763_700
	for listed := 13; listed < len(connectFourLayers); listed++ {
		if guess := planAfter(listed).outlook().positions; guess < positions/2 || guess > 2*positions {
			t.Errorf("after %d layers, the guess is %.0f", listed, guess)
		}
	}
}

// smallDisk is a Cluster that only says how much room it has.
type smallDisk struct {
	Cluster
	free int64
}

func (d smallDisk) Room() (int64, bool) { return d.free, true }

func TestASmallDiskIsWarnedOfOnceAndEarly(t *testing.T) {
	for free, want := range map[int64]int{100 << 20: 1, 2 << 30: 0} {
		var warnings []string
		job := NewJob(nil, Config{Cluster: smallDisk{free: free}})
		job.config.Warn = func(fault *diag.Error) { warnings = append(warnings, fault.Report()) }
		for listed := 1; listed <= 15; listed++ { // which have a sixteenth of the positions
			job.plan = planAfter(listed)
			job.warnOfDisk(job.plan.outlook(), 0)
		}
		if len(warnings) != want || want > 0 && !strings.Contains(warnings[0], "has room for 100 MiB") {
			t.Errorf("with %d bytes, got %q", free, warnings)
		}
	}
}

// hugeScores is a game whose scores do not fit a word.
type hugeScores struct{ successors }

func (hugeScores) Traits() game.Traits { return game.Traits{Scoring: true} }

func TestHugeScoresStayInOneProcess(t *testing.T) {
	prize := new(big.Int).Lsh(big.NewInt(1), 70)
	g := hugeScores{func(p game.Position) []game.Move {
		moves := clearABit(p)
		for i := range moves {
			moves[i].BigPoints = prize
		}
		return moves
	}}
	root := game.Position{1<<5 - 1}
	job := newJob(t, g, root, 1<<26)
	if err := job.Solve(t.Context(), doNothing); err != nil {
		t.Fatal(err)
	}
	word, _, err := job.Lookup(t.Context(), root)
	if score := job.config.Codec.Unpack(word).Score; err != nil || score.Cmp(prize) != 0 {
		t.Errorf("got %v, %v", score, err)
	}

	shared := newJob(t, g, root, 1<<26)
	shared.config.Cluster = oneWorker{shared.spill, NewWorker(g, shared.spill, 1<<30)}
	if err := shared.Solve(t.Context(), doNothing); err == nil || !strings.Contains(err.Error(), "2^60") {
		t.Errorf("with a cluster, got %v", err)
	}
}

// oneWorker is the least Cluster.
type oneWorker struct {
	Store
	worker *Worker
}

func (oneWorker) Tasks() int          { return 1 }
func (oneWorker) Memory() int64       { return 1 << 26 }
func (oneWorker) Room() (int64, bool) { return 1 << 40, true }

func (c oneWorker) Run(ctx context.Context, round Round) (results [][]byte, err error) {
	results = make([][]byte, round.Steps)
	for step := 0; step < round.Steps && err == nil; step++ {
		results[step], err = c.worker.Do(ctx, round.Data, step)
	}
	return results, err
}
