package cluster

// These tests run tasks as goroutines, on a clock that jumps whenever all are waiting. So each fault strikes at a known
// step, and minutes of silence take no time. cmd/grundy tests real processes, and a real Slurm.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/cluster/work"
	"github.com/grundy-dev/grundy/internal/diag"
)

// goroutines is a Launcher, and the Stepper of its tasks. A step's result is its round's data and then its number.
type goroutines struct {
	site launch.Site
	// during, unless it is nil, is called in each run of a step, with how often that has run before.
	during func(ctx context.Context, step, earlierRuns int, kill func()) error

	mu      sync.Mutex
	runs    map[int]int
	started int
	kills   []context.CancelFunc
	ended   map[string]string
	all     sync.WaitGroup
}

type toyStepper struct {
	*goroutines
	kill func()
}

func (g *goroutines) Start(slots []int) (names []string, err error) {
	for range slots {
		g.started++
		name := strconv.Itoa(g.started)
		names = append(names, name)
		ctx, kill := context.WithCancel(context.Background())
		g.kills = append(g.kills, kill)
		g.all.Go(func() {
			task, err := Join(g.site.Run, name, new(string))
			if err == nil {
				err = task.Work(ctx, 1, func(context.Context) (Stepper, error) { return toyStepper{g, kill}, nil })
			}
			os.WriteFile(filepath.Join(g.site.Logs, name), []byte("last words\n"), 0o666)
			g.mu.Lock()
			defer g.mu.Unlock()
			g.ended[name] = fmt.Sprint(err)
		})
	}
	return names, nil
}

func (g *goroutines) Ended(context.Context, bool) map[string]string {
	g.mu.Lock()
	defer g.mu.Unlock()
	ended := g.ended
	g.ended = map[string]string{}
	return ended
}

func (*goroutines) Delay() string { return "the queue is long" }

func (g *goroutines) Cancel() {
	for _, kill := range g.kills {
		kill()
	}
	g.all.Wait()
	clear(g.ended)
}

func (s toyStepper) Do(ctx context.Context, round []byte, step int) ([]byte, error) {
	s.mu.Lock()
	earlierRuns := s.runs[step]
	s.runs[step]++
	s.mu.Unlock()
	if s.during != nil {
		if err := s.during(ctx, step, earlierRuns, s.kill); err != nil {
			return nil, err
		}
	}
	return fmt.Appendf(nil, "%s%d", round, step), nil
}

func (toyStepper) Close() {}

func (g *goroutines) runsOf(step int) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.runs[step]
}

const toyTasks = 2

// toyDriver opens a driver, which is closed when the test ends.
func toyDriver(t *testing.T, folder string, g *goroutines) *Driver {
	t.Helper()
	g.runs = map[int]int{}
	g.ended = map[string]string{}
	config := Config{
		Folder:   folder,
		Identity: work.Identity{Title: "a toy", Facts: []work.Fact{{Name: "kind", Value: "toy"}}},
		Plan:     launch.Plan{Cluster: launch.Local, Threads: slices.Repeat([]int{1}, toyTasks)},
		Job:      "toy",
		Note:     func(string) {},
	}
	d, err := open(t.Context(), config, func(_ launch.Plan, site launch.Site) (launch.Launcher, error) {
		g.site = site
		return g, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

// runRound runs one, and checks that the results are right and in order.
func runRound(ctx context.Context, t *testing.T, d *Driver, id string, steps int) error {
	t.Helper()
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	delivered := 0
	err := d.Run(ctx, Round{ID: id, Data: []byte(id)}, steps, func(step int, result []byte) error {
		if want := id + strconv.Itoa(delivered); step != delivered || string(result) != want {
			t.Errorf("step %d gave %q, want %q", step, result, want)
		}
		delivered++
		return nil
	})
	if err == nil && delivered != steps {
		t.Errorf("%d of %d results were delivered", delivered, steps)
	}
	return err
}

func mustRun(t *testing.T, d *Driver, id string, steps int) {
	t.Helper()
	if err := runRound(t.Context(), t, d, id, steps); err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want an error with %q", err, text)
		}
	}
}

func TestTasksLiveThroughRoundsAndRunEachStepOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &goroutines{}
		d := toyDriver(t, t.TempDir(), g)
		const steps = leastInHand + 6
		mustRun(t, d, "a", steps)
		mustRun(t, d, "b", 0)
		mustRun(t, d, "a", steps) // as when its pieces were damaged
		for step := range steps {
			if g.runsOf(step) != 2 {
				t.Errorf("step %d ran %d times in two rounds", step, g.runsOf(step))
			}
		}
		if g.started != toyTasks {
			t.Errorf("%d tasks were started", g.started)
		}
		d.Dismiss()
		mustRun(t, d, "c", 3)
	})
}

func TestAKilledTaskCostsOnlyItsStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// More tasks die than may do so in a row, but steps are finished in between.
		const steps = 4 * lossesPerSlot * toyTasks
		g := &goroutines{during: func(_ context.Context, step, earlierRuns int, kill func()) error {
			if step%2 == 0 && earlierRuns == 0 {
				kill()
			}
			return nil
		}}
		mustRun(t, toyDriver(t, t.TempDir(), g), "a", steps)
		for step := range steps {
			if want := 2 - step%2; g.runsOf(step) != want {
				t.Errorf("step %d ran %d times, want %d", step, g.runsOf(step), want)
			}
		}
	})
}

func TestTheStepOfASilentTaskGoesToAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		nodeIsBack := make(chan struct{})
		g := &goroutines{during: func(_ context.Context, step, earlierRuns int, kill func()) error {
			if step == 1 && earlierRuns == 0 {
				kill() // it beats no more, but it has not ended
				<-nodeIsBack
			}
			return nil
		}}
		d := toyDriver(t, t.TempDir(), g)
		defer close(nodeIsBack)
		mustRun(t, d, "a", 3)
		if g.runsOf(1) != 2 || g.started != toyTasks {
			t.Errorf("the step ran %d times, on %d tasks", g.runsOf(1), g.started)
		}
	})
}

func TestALongStepIsLeftAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &goroutines{during: func(ctx context.Context, _, _ int, _ func()) error {
			return sleep(ctx, 2*silentLooksOfDeadDriver*work.BeatEvery)
		}}
		mustRun(t, toyDriver(t, t.TempDir(), g), "a", 1)
		if g.runsOf(0) != 1 {
			t.Errorf("it ran %d times", g.runsOf(0))
		}
	})
}

func TestAStepThatKillsEveryTaskIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &goroutines{during: func(_ context.Context, _, _ int, kill func()) error {
			kill()
			return nil
		}}
		err := runRound(t.Context(), t, toyDriver(t, t.TempDir(), g), "a", 1)
		expectError(t, err, "tasks ended in a row", "context canceled", "last words")
	})
}

func TestAStepsErrorReachesTheDriverWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		place := diag.Place{File: "a.py", Line: 3, Column: 2, Source: " x"}
		fault := diag.Limitf("too deep").At(place).Notef("at 5").Fixf("see %v", diag.Option("max-depth"))
		g := &goroutines{during: func(context.Context, int, int, func()) error { return fault }}
		got := diag.From(runRound(t.Context(), t, toyDriver(t, t.TempDir(), g), "a", 1))
		if got.Report() != fault.Report() || got.Kind != diag.Limit || got.Option() != "max-depth" {
			t.Errorf("got %+v", *got)
		}
	})
}

func TestAFullDiskReachesTheDriver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &goroutines{during: func(context.Context, int, int, func()) error { return work.ErrFull }}
		folder := t.TempDir()
		expectError(t, runRound(t.Context(), t, toyDriver(t, folder, g), "a", 1), folder+" is full")
	})
}

// damage changes a byte of the one file that matches a pattern within a work folder.
func damage(t *testing.T, folder, pattern string) {
	paths, _ := filepath.Glob(filepath.Join(folder, "grundy-work", pattern))
	if len(paths) != 1 {
		t.Errorf("%s matches %v", pattern, paths)
		return
	}
	content, err := os.ReadFile(paths[0])
	content[0]++
	if err := errors.Join(err, os.WriteFile(paths[0], content, 0o666)); err != nil {
		t.Error(err)
	}
}

func TestTheNextDriverRunsOnlyWhatIsMissingOrDamaged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const steps, unfinished, damaged = 8, 5, 2
		folder := t.TempDir()
		first := toyDriver(t, folder, &goroutines{during: func(ctx context.Context, step, _ int, _ func()) error {
			if step == unfinished {
				<-ctx.Done()
			}
			return nil
		}})
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		if err := runRound(ctx, t, first, "a", steps); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatal(err)
		}
		first.Close()
		damage(t, folder, "results/a-"+strconv.Itoa(damaged))

		g := &goroutines{}
		mustRun(t, toyDriver(t, folder, g), "a", steps)
		if len(g.runs) != 2 || g.runs[unfinished] != 1 || g.runs[damaged] != 1 {
			t.Errorf("the runs were %v", g.runs)
		}
	})
}

func TestALostStepOrADamagedRoundIsWrittenAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		var once sync.Once
		g := &goroutines{during: func(_ context.Context, _, _ int, kill func()) error {
			// The task that replaces this one has not read the round yet.
			once.Do(func() {
				damage(t, folder, "run-1/rounds/1")
				ready, _ := filepath.Glob(filepath.Join(folder, "grundy-work/run-1/queue/*.ready.*"))
				for _, path := range ready {
					os.Remove(path)
				}
				kill()
			})
			return nil
		}}
		d := toyDriver(t, folder, g)
		d.roster.slots = d.roster.slots[:1]
		mustRun(t, d, "a", 4)
	})
}

func TestADriverWhoseRunIsRemovedStopsAndSoDoItsTasks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &goroutines{}
		d := toyDriver(t, t.TempDir(), g)
		mustRun(t, d, "a", 2)
		synctest.Wait()
		os.RemoveAll(d.Folder().Path())
		expectError(t, runRound(t.Context(), t, d, "b", 1), "another driver has taken it over")
		g.all.Wait()
		for name, how := range g.ended {
			if how != "<nil>" {
				t.Errorf("task %s ended with %s", name, how)
			}
		}
	})
}
