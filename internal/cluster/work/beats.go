package work

import (
	"os"
	"strconv"
	"strings"
	"time"
)

// Each process of a run shows that it is alive by renaming an empty file, NAME.COUNT, about once a second. Clocks
// differ, so others go only by whether the count changes. A rename needs no room on the disk, and one listing of the
// folder shows every process.

// BeatEvery is the time between two signs of life.
const BeatEvery = time.Second

// DriverName is the driver's name among the processes of a run.
const DriverName = "driver"

// Beat shows that this process is alive. It is for one goroutine.
func (r *Run) Beat() error {
	pathAt := func(count int) string { return r.path(beatsFolder, r.self+"."+strconv.Itoa(count)) }
	var err error
	if r.beats == 0 {
		err = os.WriteFile(pathAt(1), nil, 0o666)
	} else {
		err = renameOnce(pathAt(r.beats), pathAt(r.beats+1))
	}
	if err != nil {
		r.beats = 0 // the file may be gone, so the next beat makes a new one
		return r.explain(err)
	}
	r.beats++
	return nil
}

// Pulse follows the signs of life of a run's processes.
type Pulse struct {
	run    *Run
	counts map[string]string // the last that was seen of each process
	missed map[string]int
}

// NewPulse gives one that has seen nothing yet.
func (r *Run) NewPulse() *Pulse {
	return &Pulse{run: r, counts: map[string]string{}, missed: map[string]int{}}
}

// Look reads the signs once. It is meant to be called every BeatEvery.
// Silence is counted in looks, not in seconds, so that a watcher that was itself suspended blames nobody for that time.
func (p *Pulse) Look() error {
	for process := range p.missed {
		p.missed[process]++
	}
	names, err := list(p.run.path(beatsFolder))
	for _, name := range names {
		process, count, _ := strings.Cut(name, ".")
		if p.counts[process] != count {
			p.counts[process] = count
			p.missed[process] = 0
		}
	}
	return p.run.explain(err)
}

// Silence gives how many looks in a row have found no new sign of a process, and whether it has ever given one.
func (p *Pulse) Silence(process string) (looks int, hasBegun bool) {
	looks, hasBegun = p.missed[process]
	return looks, hasBegun
}

// GiveUp counts a process as silent for so many looks, until it gives a sign that is newer than this call.
func (p *Pulse) GiveUp(process string, looks int) {
	names, _ := list(p.run.path(beatsFolder)) // Look reports that error
	for _, name := range names {
		if count, isOwn := strings.CutPrefix(name, process+"."); isOwn {
			p.counts[process] = count
		}
	}
	p.missed[process] = looks
}
