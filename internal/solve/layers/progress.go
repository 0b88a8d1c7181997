package layers

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Status is where a job tells how far it has come. Any goroutine may read it.
type Status struct {
	positions atomic.Int64
	work      atomic.Int64 // each position counts once when it is listed, and again when it is valued
	round     atomic.Pointer[roundStatus]
}

// roundStatus is what was known when a round began.
type roundStatus struct {
	stage     string
	disk      int64
	allWork   float64 // a guess
	firstWork int64   // what had been done when the job began, or was resumed
	began     time.Time
}

// Progress is how far a job has come.
type Progress struct {
	Stage string        // such as "listing layer 12 of 31"; until all are listed, their count is a guess
	Rate  int64         // the positions that have been listed or valued in a second
	Disk  int64         // bytes
	Left  time.Duration // a guess, or 0 if there is none
}

// Positions counts those that have been listed.
func (s *Status) Positions() int64 { return s.positions.Load() }

// Progress gives nil unless a job is at work.
func (s *Status) Progress() *Progress {
	round := s.round.Load()
	if round == nil {
		return nil
	}
	p := &Progress{Stage: round.stage, Disk: round.disk}
	work := s.work.Load()
	rate := float64(work-round.firstWork) / time.Since(round.began).Seconds()
	if work > round.firstWork && !math.IsInf(rate, 0) {
		const mostSeconds = 1e9 // which a Duration holds
		p.Rate = int64(rate)
		p.Left = time.Duration(min(max(round.allWork-float64(work), 0)/rate, mostSeconds) * float64(time.Second))
	}
	return p
}

func (s *Status) reset() {
	s.positions.Store(0)
	s.round.Store(nil)
}

// watch is what a job remembers to tell its progress.
type watch struct {
	stage     string
	began     time.Time // zero until the first round of a plan
	firstWork int64
	warned    bool
}

func (w *watch) restart() { w.began = time.Time{} }

// report tells of a round that is about to begin or, if it has no steps, that the job is done.
func (j *Job) report(steps []step) {
	status := j.config.Status
	positions := j.plan.positions()
	status.positions.Store(positions)
	if steps == nil {
		status.round.Store(nil)
		return
	}
	work := positions
	for _, l := range j.plan.Layers {
		if l.hasValues() {
			work += l.positions()
		}
	}
	status.work.Store(work)
	if j.began.IsZero() {
		j.began, j.firstWork = time.Now(), work
	}

	outlook := j.plan.outlook()
	listed := j.plan.countLayers((*layer).isExpanded)
	if listed < len(j.plan.Layers) {
		j.stage = fmt.Sprintf("listing layer %d of %d", listed+1, outlook.layers)
	} else {
		j.stage = fmt.Sprintf("valuing layer %d of %d", max(listed-j.plan.countLayers((*layer).hasValues), 1), listed)
	}
	disk := j.diskInUse()
	status.round.Store(&roundStatus{
		stage: j.stage, disk: disk, allWork: 2 * outlook.positions, firstWork: j.firstWork, began: j.began,
	})
	j.warnOfDisk(outlook, disk)
}

// reportStep counts the work of a step before its round has ended. Any worker may call it.
func (j *Job) reportStep(s step, r result) {
	status := j.config.Status
	part := j.plan.Layers[s.Layer].Parts[s.Part]
	if !part.Listed {
		status.positions.Add(r.Count)
		status.work.Add(r.Count)
	}
	if r.Values != nil {
		status.work.Add(part.Count)
	}
}

func (j *Job) diskInUse() int64 {
	if j.spill != nil {
		return j.spill.diskInUse()
	}
	return j.plan.bytesOf(keysPiece, valuesPiece, movesPiece, answersPiece)
}

// outlook is a guess at the size of a game. It is exact once every layer is listed.
type outlook struct {
	positions, largestLayer float64
	layers                  int
}

// outlook takes the logarithm of the ratio of one layer to the next to go on falling as it has done lately.
// In a board game it falls in nearly a straight line, after a steep start. So an early guess is mostly too low.
func (p *plan) outlook() outlook {
	var counts []float64
	o := outlook{layers: len(p.Layers)}
	for _, l := range p.Layers {
		if l.isExpanded() {
			counts = append(counts, float64(l.positions()))
			o.positions += float64(l.positions())
		}
	}
	if counts == nil || len(counts) == len(p.Layers) {
		return o
	}
	o.largestLayer = slices.Max(counts)
	o.layers = max(o.layers, p.Scheme.Layers)

	// Layers are taken some at a time, since those of the two players may differ.
	const windows = 3
	window := 2 * (1 + len(counts)/32)
	if len(counts) < windows*window {
		return o
	}
	var logs [windows]float64 // of the mean count in each, from the last
	for i := range logs {
		sum := 0.0
		for _, count := range counts[len(counts)-(i+1)*window:][:window] {
			sum += count
		}
		logs[i] = math.Log(sum / float64(window))
	}
	growth := (logs[0] - logs[1]) / float64(window)
	earlierGrowth := (logs[1] - logs[2]) / float64(window)
	left := o.layers - len(counts)
	fall := max((earlierGrowth-growth)/float64(window), growth/float64(left+window), 0)
	growth -= fall * float64(window-1) // it was measured that far back
	count := counts[len(counts)-1]
	for range left {
		growth -= fall
		count *= math.Exp(growth)
		o.positions += count
		o.largestLayer = max(o.largestLayer, count)
	}
	return o
}

// warnOfDisk says so, once, if the layers that are still to come seem too large for the disk.
func (j *Job) warnOfDisk(o outlook, inUse int64) {
	const (
		leastPositions = 1 << 20 // before that, a guess is worth little
		valueBytes     = 1.2     // for a position
		movesBytes     = 12      // for a position of the layer that is being valued
	)
	positions := j.plan.positions()
	if j.warned || j.config.Warn == nil || positions < leastPositions || o.largestLayer == 0 {
		return
	}
	keyBytes := float64(j.plan.bytesOf(keysPiece)) / float64(positions)
	needed := o.positions*(keyBytes+valueBytes) + o.largestLayer*movesBytes
	place, fix := "the work folder", "free some disk, or use a folder with more room"
	if j.spill != nil {
		needed -= float64(j.spill.quota)
		place, fix = j.spill.folder, "free some disk, or set TMPDIR to a folder with more room"
	}
	free, known := j.room()
	if !known || needed <= float64(free+inUse) {
		return
	}
	j.warned = true
	const format = "the disk seems too small: some %.1e positions would take about %s, and %s has room for %s"
	const mostBytes = 1 << 62
	fault := diag.Limitf(format, o.positions, diag.Bytes(int64(min(needed, mostBytes))), place, diag.Bytes(free+inUse))
	j.config.Warn(fault.Fixf("%s", fix).Notef("the solve goes on, since that is only a guess"))
}
