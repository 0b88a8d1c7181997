package cluster

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/cluster/work"
	"github.com/grundy-dev/grundy/internal/diag"
)

// roster keeps a task in each slot of a driver's plan.
//
// A task is replaced only once its launcher says that it has ended. But Slurm takes minutes to give up on a node, so
// the steps of a task that has long been silent go to others before that.
type roster struct {
	run      *work.Run
	launcher launch.Launcher
	pulse    *work.Pulse
	note     func(string)

	slots []string       // the name of the task in each, or ""
	slot  map[string]int // of each task that has not ended

	losses   int    // of tasks, since a step was last finished
	lastLost string // the name of one of those
	lastEnd  string // how it ended

	lastLook     time.Time
	looks        int // at the pulse
	nextQuestion int // the look at which Slurm may be asked again
	questionGap  int // in looks
	nextStart    int // the look at which tasks that could not be started may be tried again
	lastStart    int // the look at which tasks were last started
	startGap     int // in looks, after a task that ended before it had begun; it doubles each time

	lastWaitNote string // so that the user is not told the same twice
}

// These are counted in looks at the pulse, of which there is one a second.
const (
	quietLooks  = 2  // of a task that Slurm is asked about
	silentLooks = 15 // of one whose steps go to others
	// Slurm's manual asks that squeue be called seldom. The gap doubles while the same doubt lasts.
	longestQuestionGap = 60
	looksOfLongWait    = 10 // for the first task, after which the user is told
)

// lossesPerSlot bounds how many tasks may be lost with no step finished. Past that, none is replaced.
const lossesPerSlot = 3

func newRoster(run *work.Run, launcher launch.Launcher, tasks int, note func(string)) *roster {
	return &roster{
		run: run, launcher: launcher, pulse: run.NewPulse(), note: note,
		slots: make([]string, tasks), slot: map[string]int{},
	}
}

// tend learns which tasks have ended, and starts one in each empty slot. It fails if there is no hope of any.
func (r *roster) tend(ctx context.Context) error {
	if err := r.takePulse(); err != nil {
		return err
	}
	for name, how := range r.launcher.Ended(ctx, r.isTimeToAsk()) {
		r.lose(name, how)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	mustWait := r.looks < r.nextStart && len(r.slot) > 0
	if len(r.slot) == len(r.slots) || mustWait {
		return nil
	}
	if r.losses < lossesPerSlot*len(r.slots) {
		return r.fillSlots()
	}
	if len(r.slot) == 0 {
		return r.hopeless()
	}
	return nil
}

// isTimeToAsk reports whether Slurm should be asked about the tasks. While they all beat, there is no need.
func (r *roster) isTimeToAsk() bool {
	if r.looks < r.nextQuestion || r.atWork() == len(r.slot) {
		return false
	}
	r.questionGap = min(max(2*r.questionGap, 1), longestQuestionGap)
	r.nextQuestion = r.looks + r.questionGap
	return true
}

// askSoon drops the gap between questions to Slurm, since there is a new doubt.
func (r *roster) askSoon(inLooks int) {
	r.questionGap = 0
	r.nextQuestion = r.looks + inLooks
}

func (r *roster) lose(name, how string) {
	r.slots[r.slot[name]] = ""
	delete(r.slot, name)
	// Its node may be down or broken, so that the next would end at once too. Slurm must not be flooded with those.
	if _, hasBegun := r.pulse.Silence(name); !hasBegun && r.nextStart <= r.looks {
		r.startGap = min(max(2*r.startGap, 1), longestQuestionGap)
		r.nextStart = r.looks + r.startGap
	}
	r.pulse.GiveUp(name, silentLooks)
	r.run.RemoveDrafts(name)
	r.losses++
	r.lastLost = name
	r.lastEnd = how
	// If the tasks all fail alike, the error will say how.
	const mostNotes = 2
	if r.losses <= mostNotes {
		r.note(fmt.Sprintf("task %s has ended early (%s); its steps go to other tasks", name, how))
	}
}

func (r *roster) fillSlots() error {
	var empty []int
	for slot, name := range r.slots {
		if name == "" {
			empty = append(empty, slot)
		}
	}
	names, err := r.launcher.Start(empty)
	for i, name := range names {
		r.slots[empty[i]] = name
		r.slot[name] = empty[i]
	}
	r.lastStart = r.looks
	r.askSoon(quietLooks)
	if err == nil || len(r.slot) == 0 {
		return err
	}
	// The site may have a limit on jobs, or its controller may be away. The tasks that there are go on.
	r.note(diag.From(err).Message)
	r.nextStart = r.looks + longestQuestionGap
	return nil
}

// sawProgress says that a step has been finished, so the tasks that were lost before that were not hopeless.
func (r *roster) sawProgress() { r.losses = 0 }

// takePulse reads the tasks' signs of life, if it is time for that.
func (r *roster) takePulse() error {
	if time.Since(r.lastLook) < work.BeatEvery {
		return nil
	}
	r.lastLook = time.Now()
	if err := r.pulse.Look(); err != nil {
		return err
	}
	r.looks++
	for name := range r.slot {
		switch silence, _ := r.pulse.Silence(name); silence {
		case quietLooks:
			r.askSoon(0)
		case silentLooks:
			r.note(fmt.Sprintf("task %s gives no sign of life; its steps go to other tasks", name))
		}
	}
	r.noteLongWait()
	return nil
}

// noteLongWait tells the user if no task has begun long after they were started, and again if the reason changes.
func (r *roster) noteLongWait() {
	if len(r.slot) == 0 || r.looks < r.lastStart+looksOfLongWait {
		return
	}
	for name := range r.slot {
		if _, hasBegun := r.pulse.Silence(name); hasBegun {
			return
		}
	}
	text := "no task has begun yet"
	if delay := r.launcher.Delay(); delay != "" {
		text += "; " + delay
	}
	if text != r.lastWaitNote {
		r.note(text)
	}
	r.lastWaitNote = text
}

// atWork counts the tasks that have begun, and are not quiet.
func (r *roster) atWork() int {
	count := 0
	for name := range r.slot {
		if silence, hasBegun := r.pulse.Silence(name); hasBegun && silence < quietLooks {
			count++
		}
	}
	return count
}

// mayFinish reports whether a task can still be expected to finish a step that it has taken. That goes by its signs
// of life alone: a task outlives its node's Slurm daemon, and its work is then as good as any other's.
func (r *roster) mayFinish(name string) bool {
	silence, _ := r.pulse.Silence(name)
	return silence < silentLooks
}

// hopeless gives the error of tasks that keep ending, with the last words of one.
func (r *roster) hopeless() error {
	fault := diag.Limitf("%s ended in a row, with no step finished", diag.Count(int64(r.losses), "task")).
		Notef("the last was task %s: %s", r.lastLost, r.lastEnd)
	log, err := os.ReadFile(filepath.Join(r.run.Logs(), r.lastLost))
	if err != nil {
		return fault.Notef("it left no log in the work folder").
			Fixf("give %v a folder that every node sees under the same path", diag.Option("work"))
	}
	const mostLines, longestLine = 5, 300
	lines := slices.Collect(strings.Lines(string(log)))
	for _, line := range lines[max(len(lines)-mostLines, 0):] {
		fault.Notef("| %s", diag.Clip(strings.TrimRight(line, "\n"), longestLine))
	}
	return fault.Fixf("see that the nodes can run this program, and that a task has the time and the memory " +
		"for a step; the same command then goes on")
}

// dismiss cancels all the tasks.
func (r *roster) dismiss() {
	r.launcher.Cancel()
	for name := range r.slot {
		r.run.RemoveDrafts(name)
	}
	clear(r.slots)
	clear(r.slot)
}
