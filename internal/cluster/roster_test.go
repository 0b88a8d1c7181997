package cluster

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

// badSlots is a Launcher whose tasks never begin, in the slots from some one on.
type badSlots struct {
	*goroutines
	firstBad  int
	endAtOnce bool // as on a node that is down; if not, they stay in the queue
	tries     int
}

func (b *badSlots) Start(slots []int) (names []string, err error) {
	for _, slot := range slots {
		if slot < b.firstBad {
			started, _ := b.goroutines.Start([]int{slot})
			names = append(names, started...)
			continue
		}
		b.tries++
		name := "bad" + strconv.Itoa(b.tries)
		names = append(names, name)
		if b.endAtOnce {
			b.mu.Lock()
			b.ended[name] = "its node is down"
			b.mu.Unlock()
		}
	}
	return names, nil
}

func TestANodeThatIsDownIsTriedSeldom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const steps, mostTries = 30, 7 // a step takes a second, and the gap between tries doubles
		g := &goroutines{during: func(ctx context.Context, _, _ int, _ func()) error { return sleep(ctx, time.Second) }}
		d := toyDriver(t, t.TempDir(), g)
		launcher := &badSlots{goroutines: g, firstBad: 1, endAtOnce: true}
		d.roster.launcher = launcher
		mustRun(t, d, "a", steps)
		if launcher.tries < 2 || launcher.tries > mostTries {
			t.Errorf("the node was tried %d times", launcher.tries)
		}
	})
}

func TestALongWaitIsToldOnceWithItsReason(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &goroutines{}
		d := toyDriver(t, t.TempDir(), g)
		d.roster.launcher = &badSlots{goroutines: g}
		var notes []string
		d.roster.note = func(text string) { notes = append(notes, text) }
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		expectError(t, runRound(ctx, t, d, "a", 1), "deadline")
		if !slices.Equal(notes, []string{"no task has begun yet; the queue is long"}) {
			t.Errorf("the notes were %q", notes)
		}
	})
}
