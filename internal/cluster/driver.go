package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/cluster/work"
	"github.com/grundy-dev/grundy/internal/diag"
)

// Config says what a driver is to do, and where.
type Config struct {
	Folder   string
	Identity work.Identity
	Plan     launch.Plan
	// Job is what every task is told, as JSON, before its first step.
	Job any
	// Note is told of what a user may want to know, such as a task that was lost.
	Note func(text string)
}

// Driver has steps run by tasks. It is for one goroutine, but any may call Status, or use the pieces of its Folder.
type Driver struct {
	run     *work.Run
	roster  *roster
	threads int // of all the tasks
	rounds  int // how many have begun
	status  atomic.Pointer[Status]

	stopBeating  func()
	stopWatching func() bool // the context of Open
}

// Status is how far the round in hand has come.
type Status struct {
	Steps, Finished int
	Tasks, AtWork   int // a task that is not at work is waiting in Slurm's queue, or has been lost
}

// String says it in words.
func (s Status) String() string {
	return fmt.Sprintf("%d/%d steps, %d/%d tasks at work", s.Finished, s.Steps, s.AtWork, s.Tasks)
}

// brief is what a driver tells its tasks.
type brief struct {
	ThreadMemory int64           `json:"thread_memory"`
	Job          json.RawMessage `json:"job"`
}

// Open takes a folder for some work. It starts no task before a round needs one. Close the driver to end those.
// The context must last as long as the driver is used.
func Open(ctx context.Context, config Config) (*Driver, error) { return open(ctx, config, launch.New) }

func open(
	ctx context.Context, config Config, newLauncher func(launch.Plan, launch.Site) (launch.Launcher, error),
) (*Driver, error) {
	job, err := json.Marshal(config.Job)
	if err != nil {
		return nil, err
	}
	folder, err := work.Open(config.Folder, config.Identity)
	if err != nil {
		return nil, err
	}
	token := strings.ToLower(rand.Text())
	run, err := folder.Claim(ctx, work.Claim{
		Cluster: config.Plan.Cluster,
		Token:   token,
		Waiting: func(earlier work.Holder) {
			const text = "%s was in use by process %d on %s; waiting a few seconds for a sign of that"
			config.Note(fmt.Sprintf(text, config.Folder, earlier.Process, earlier.Host))
		},
		Abandoned: func(earlier work.Holder) { launch.CancelAbandoned(earlier.Cluster, earlier.Token) },
	})
	if err != nil {
		return nil, err
	}
	launcher, err := newLauncher(config.Plan, launch.Site{Run: run.Path(), Logs: run.Logs(), Token: token})
	if err == nil {
		err = run.SaveJob(brief{config.Plan.ThreadMemory, job})
	}
	if err != nil {
		run.End()
		return nil, err
	}
	d := &Driver{run: run, threads: config.Plan.AllThreads()}
	d.roster = newRoster(run, launcher, len(config.Plan.Threads), config.Note)
	// A command that is blocked, as on its output, is ended before it can call Close. Its jobs must not outlive it.
	d.stopWatching = context.AfterFunc(ctx, func() { launch.CancelAbandoned(config.Plan.Cluster, token) })
	d.startBeating()
	return d, nil
}

// startBeating shows that the driver is alive, also while it does work of its own between rounds.
func (d *Driver) startBeating() {
	ctx, cancel := context.WithCancel(context.Background())
	var beater sync.WaitGroup
	d.run.Beat() // a folder that cannot be written shows in the rounds too
	beater.Go(func() {
		for sleep(ctx, work.BeatEvery) == nil {
			d.run.Beat()
		}
	})
	d.stopBeating = func() {
		cancel()
		beater.Wait()
	}
}

// Folder gives the driver's own access to that.
func (d *Driver) Folder() *work.Run { return d.run }

// Status gives that of the round in hand, or nil between rounds.
func (d *Driver) Status() *Status { return d.status.Load() }

// Dismiss cancels the tasks, so that they hold no node while the driver works alone. Another round starts new ones.
func (d *Driver) Dismiss() { d.roster.dismiss() }

// Close cancels the tasks, and lets go of the folder. All that was finished stays there.
func (d *Driver) Close() {
	d.stopWatching()
	d.Dismiss()
	d.stopBeating()
	d.run.End()
}

// Discard is Close for work that has turned out to be wrong. It leaves the folder with none of that.
func (d *Driver) Discard() error {
	d.Dismiss()
	defer d.Close()
	return d.run.RemoveWork()
}

// Explain gives the true cause of an error, if that is the loss of the folder, whose files have then vanished.
func (d *Driver) Explain(err error) error {
	if err == nil || !d.run.IsOver() {
		return err
	}
	return diag.Inputf("the work folder %s has been removed, or another driver has taken it over", d.run.Name()).
		Fixf("if no other driver is at work there, run the same command again")
}
