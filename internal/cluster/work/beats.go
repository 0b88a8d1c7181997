package work

import (
	"os"
	"strconv"
	"strings"
	"time"
)

// Each process of a run shows that it is alive by renaming an empty file, NAME.COUNT, about once a second. Clocks
// differ, so others go only by whether the count rises. A rename needs no room on the disk, and one listing of the
// folder shows every process.

// BeatEvery is the time between two signs of life.
const BeatEvery = time.Second

// DriverName is the driver's name among the processes of a run.
const DriverName = "driver"

// Beat shows that this process is alive. It is for one goroutine.
func (r *Run) Beat() error {
	pathAt := func(count int) string { return r.path(beatsFolder, r.self+"."+strconv.Itoa(count)) }
	r.beats++
	if r.beats > 1 && renameOnce(pathAt(r.beats-1), pathAt(r.beats)) == nil {
		return nil
	}
	// If a rename has failed, the old file may still be there. The new one has a higher count, which alone is read.
	return r.explain(os.WriteFile(pathAt(r.beats), nil, 0o666))
}

// readBeats gives the highest count of each process.
func (r *Run) readBeats() (map[string]int, error) {
	names, err := list(r.path(beatsFolder))
	counts := map[string]int{}
	for _, name := range names {
		process, number, _ := strings.Cut(name, ".")
		if count, err := strconv.Atoi(number); err == nil {
			counts[process] = max(counts[process], count)
		}
	}
	return counts, r.explain(err)
}

// Pulse follows the signs of life of a run's processes.
type Pulse struct {
	run    *Run
	counts map[string]int // the highest that was seen of each process
	missed map[string]int
}

// NewPulse gives one that has seen nothing yet.
func (r *Run) NewPulse() *Pulse {
	return &Pulse{run: r, counts: map[string]int{}, missed: map[string]int{}}
}

// Look reads the signs once. It is meant to be called every BeatEvery.
// Silence is counted in looks, not in seconds, so that a watcher that was itself suspended blames nobody for that time.
func (p *Pulse) Look() error {
	for process := range p.missed {
		p.missed[process]++
	}
	counts, err := p.run.readBeats()
	for process, count := range counts {
		if count > p.counts[process] {
			p.counts[process] = count
			p.missed[process] = 0
		}
	}
	return err
}

// Silence gives how many looks in a row have found no new sign of a process, and whether it has ever given one.
func (p *Pulse) Silence(process string) (looks int, hasBegun bool) {
	looks, hasBegun = p.missed[process]
	return looks, hasBegun
}

// GiveUp counts a process as silent for so many looks, until it gives a sign that is newer than this call.
func (p *Pulse) GiveUp(process string, looks int) {
	counts, _ := p.run.readBeats() // Look reports that error
	p.counts[process] = max(p.counts[process], counts[process])
	p.missed[process] = looks
}
