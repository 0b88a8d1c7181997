package session

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// The default of PeriodQuery.Max, and that for a game in which a move can leave three heaps, which is far slower.
const (
	defaultMax       = 1 << 25
	defaultMaxTriple = 1 << 13
)

// sequenceByKernel computes a sequence with package heap, which can also prove its period.
func (s *Session) sequenceByKernel(ctx context.Context, g heap.Game, q PeriodQuery) (*Sequence, error) {
	// The outcome of a sum takes the Grundy values of its parts, so a game that splits cannot do without those.
	wantsOutcomes := q.Of == game.OutcomeMeasure
	g.Outcomes = wantsOutcomes && !g.Splits()

	computed := heap.New(g, nil, s.options.Limits)
	count := heapCount(computed, q.Max)
	if err := computed.Fits(count); err != nil {
		return nil, err
	}
	if q.Checkpoint != "" {
		if err := computed.Restore(q.Checkpoint); err != nil {
			return nil, err
		}
	}
	s.heapRun.Store(&heapRun{Sequence: computed, from: computed.Done(), to: count})
	run := &kernelRun{sequence: computed, checkpoint: q.Checkpoint}
	if err := run.extendToProof(ctx, int(count), q.KeepGoing); err != nil {
		return nil, err
	}
	if int64(len(computed.Values)) > count { // a checkpoint may hold more than was asked for
		computed = heap.New(g, computed.Values[:count], s.options.Limits)
	}

	sequence := &Sequence{Game: g.String(), Values: computed.Values}
	if period, proved := computed.Period(); proved {
		sequence.Status = Proved
		sequence.Period = period
	}
	if wantsOutcomes && g.Splits() {
		sequence.toOutcomes()
	}
	return sequence, nil
}

// heapCount gives how many heaps to compute, from heap 0. With no largest one given, that is as many as fit in memory.
func heapCount(sequence *heap.Sequence, largest int64) int64 {
	if largest != 0 {
		return min(largest, math.MaxInt64-1) + 1
	}
	count := int64(defaultMax + 1)
	if leavesThree := sequence.Leaves[3] != nil; leavesThree {
		count = defaultMaxTriple + 1
	}
	const fewest = 1024
	for count > fewest && sequence.Fits(count) != nil {
		count = count/2 + 1
	}
	return count
}

// Checkpoints are at least leastBetweenSaves apart, and take at most one part in savingShare of the time.
const (
	leastBetweenSaves = time.Second
	savingShare       = 20
)

// kernelRun extends a sequence, and saves it now and then.
type kernelRun struct {
	sequence   *heap.Sequence
	checkpoint string // the path, or "" if nothing is saved
	saved      int    // how many values the file has
	nextSave   time.Time
}

// extendToProof computes values until there are so many or, without keepGoing, until the period is proved.
func (r *kernelRun) extendToProof(ctx context.Context, count int, keepGoing bool) error {
	r.saved = len(r.sequence.Values)
	r.nextSave = time.Now().Add(leastBetweenSaves)
	if r.checkpoint != "" && r.saved == 0 { // a path that cannot be written fails now, and not after hours
		if err := r.sequence.Save(r.checkpoint); err != nil {
			return err
		}
	}
	for len(r.sequence.Values) < count && (keepGoing || !r.isProved()) {
		if err := r.extend(ctx, min(count, r.sequence.NextCheck())); err != nil {
			return err
		}
	}
	return r.save()
}

func (r *kernelRun) isProved() bool {
	_, proved := r.sequence.Period()
	return proved
}

// extend computes values until there are so many. It saves whenever that is due, and before it fails.
func (r *kernelRun) extend(ctx context.Context, count int) error {
	if r.checkpoint == "" {
		return r.sequence.Extend(ctx, count)
	}
	for len(r.sequence.Values) < count {
		untilSave, cancel := context.WithDeadline(ctx, r.nextSave)
		err := r.sequence.Extend(untilSave, count)
		cancel()
		if err == nil {
			break
		}
		if saveIsDue := ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded); !saveIsDue {
			return errors.Join(r.save(), err)
		}
		if err := r.save(); err != nil {
			return err
		}
	}
	return nil
}

// save writes the checkpoint, if there are new values, and sets the time of the next.
func (r *kernelRun) save() error {
	began := time.Now()
	if r.checkpoint != "" && len(r.sequence.Values) > r.saved {
		if err := r.sequence.Save(r.checkpoint); err != nil {
			return err
		}
		r.saved = len(r.sequence.Values)
	}
	r.nextSave = time.Now().Add(max(leastBetweenSaves, savingShare*time.Since(began)))
	return nil
}
