package session

import (
	"math"

	"github.com/grundy-dev/grundy/internal/cluster"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/solve/layers"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// Progress is how far long work has come.
type Progress struct {
	Count   int64
	Unit    string           // what is counted
	Memory  int64            // bytes
	Done    float64          // the share, or 0 if that is not known
	Current string           // the position in hand
	Steps   *cluster.Status  // nil unless tasks are running a round
	Layers  *layers.Progress // nil unless layers are being solved
}

// Progress may be called while another goroutine works.
func (s *Session) Progress() Progress {
	if run := s.heapRun.Load(); run != nil {
		return run.progress()
	}
	if builder := s.quotientRun.Load(); builder != nil {
		heaps, order := builder.Progress()
		current := "a quotient of " + diag.Count(order, "element")
		return Progress{Count: heaps, Unit: "heap", Memory: machine.GoMemory(), Current: current}
	}
	progress := Progress{
		Count:  s.solvedEarlier.Load(),
		Unit:   "position",
		Memory: machine.GoMemory(),
		Done:   math.Float64frombits(s.shareDone.Load()),
	}
	if solver := s.solver.Load(); solver != nil {
		solving := solver.Progress()
		progress.Count += solving.Positions
		progress.Memory = solving.Memory
		progress.Current = solving.Current
		progress.Layers = solving.Layers
	}
	if driver := s.driver.Load(); driver != nil {
		progress.Steps = driver.Status()
	}
	if pruner := s.pruner.Load(); pruner != nil {
		progress.Count += pruner.Positions()
		progress.Memory = max(progress.Memory, pruner.Memory())
	}
	if solver := s.suddenDeath.Load(); solver != nil {
		solving := solver.Progress()
		progress.Count += solving.Positions
		progress.Memory = max(progress.Memory, solving.Memory)
	}
	if search := s.formSearch.Load(); search != nil {
		progress.Count += search.Positions()
		progress.Memory = max(progress.Memory, search.Memory())
	}
	if twin := s.twin.Load(); twin != nil {
		progress.Count += twin.Progress().Count
	}
	return progress
}

func (s *Session) setShareDone(share float64) { s.shareDone.Store(math.Float64bits(share)) }

// heapRun is a sequence that is being computed, from one count of heaps to another.
type heapRun struct {
	*heap.Sequence
	from, to int64
}

func (r *heapRun) progress() Progress {
	// A heap that can be split anywhere takes work in proportion to its size, so n heaps take n².
	power := 1.0
	if r.Splits() && !r.IsSparse() {
		power = 2
	}
	workUpTo := func(heaps int64) float64 {
		return math.Pow(float64(heaps), power) - math.Pow(float64(r.from), power)
	}
	done := r.Done()
	return Progress{Count: done, Unit: "heap", Memory: machine.GoMemory(), Done: workUpTo(done) / workUpTo(r.to)}
}
