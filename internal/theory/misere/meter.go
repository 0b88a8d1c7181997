package misere

import (
	"context"
	"errors"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// MostElements is the order of the largest quotient that is computed. It is also how an infinite one is given up.
const MostElements = 10_000

// ErrOutOfWork says that a Builder has done all the work that it was allowed. It can go on if it is allowed more.
var ErrOutOfWork = errors.New("the next heap takes long, and its quotient may be infinite")

func tooManyElements() error {
	return diag.Limitf("the quotient has grown past %s, and may be infinite", diag.Count(MostElements, "element")).
		Fixf("stop before that heap, with %v", diag.Option("max"))
}

// meter holds a Builder to its limits. Work is counted in steps of a few nanoseconds, and not by the clock,
// so that how far it gets does not depend on the machine.
type meter struct {
	ctx       context.Context
	work      int64
	mostWork  int64
	nextLook  int64 // the work at which the context and the memory are next looked at
	bytes     int64 // about how many are held
	mostBytes int64
}

// start begins a piece of work, which may go on until so much has been done in all.
func (m *meter) start(ctx context.Context, mostWork int64) {
	m.ctx = ctx
	m.mostWork = mostWork
	m.nextLook = 0
}

// check fails if a limit has been reached.
func (m *meter) check() error {
	const workBetweenLooks = 1 << 18
	if m.work > m.mostWork {
		return ErrOutOfWork
	}
	if m.work < m.nextLook {
		return nil
	}
	if err := m.ctx.Err(); err != nil {
		return err
	}
	if err := m.checkRoom(0); err != nil {
		return err
	}
	m.nextLook = m.work + workBetweenLooks
	return nil
}

// checkRoom fails unless so many more bytes fit.
func (m *meter) checkRoom(bytes int64) error {
	if m.bytes+bytes > m.mostBytes || !machine.ProcessHasRoom(bytes) {
		const fix = "allow more with %v, or take smaller heaps"
		return game.MemoryReached(m.mostBytes).Fixf(fix, diag.Option("memory"))
	}
	return nil
}
