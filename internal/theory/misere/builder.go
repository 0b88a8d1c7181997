package misere

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// Builder computes a quotient, a heap at a time. If it is stopped, it keeps all that it has found, and can go on.
// It is for one goroutine at a time, but any may call Progress.
type Builder struct {
	rules Rules
	meter meter
	found Quotient

	verifier *verifier // for the present monoid; nil until it is needed
	top      *level
	levelOf  []int // for each heap that has been given one; 0 if it has no move

	heapsDone, order atomic.Int64
}

// NewBuilder starts with no heap.
func NewBuilder(rules Rules, limits game.Limits) *Builder {
	b := &Builder{rules: rules, meter: meter{mostBytes: machine.WithDefaults(limits).Memory}}
	b.top = newBottomLevel(&b.meter)
	b.found.Monoid = &Monoid{times: [][]Element{{Identity}}, spelling: []lastLetter{{}}}
	b.order.Store(1)
	return b
}

// Quotient gives what has been found so far. Later work does not change it.
func (b *Builder) Quotient() *Quotient { return new(b.found) }

// Progress counts the heaps so far, and the elements of their quotient.
func (b *Builder) Progress() (heaps, order int64) { return b.heapsDone.Load(), b.order.Load() }

// AnyWork lets Extend go on for as long as it takes.
const AnyWork = math.MaxInt64

// Extend goes on to some heap, or until the period is proved. It fails with ErrOutOfWork once the Builder has done
// more than so many steps in all, each of a few nanoseconds.
func (b *Builder) Extend(ctx context.Context, largest int, mostWork int64) error {
	b.meter.start(ctx, mostWork)
	for b.found.Period == nil && len(b.found.Heaps) <= largest {
		if err := b.meter.check(); err != nil {
			return err
		}
		if err := b.addHeap(len(b.found.Heaps)); err != nil {
			return err
		}
		b.provePeriod()
		b.heapsDone.Store(int64(len(b.found.Heaps)))
		b.order.Store(int64(b.found.Order()))
	}
	return nil
}

func (b *Builder) addHeap(n int) error {
	options, err := b.optionsOf(n)
	if err != nil {
		return err
	}
	if options.None() {
		b.found.Heaps = append(b.found.Heaps, Identity)
		return nil
	}
	if err := b.ensureVerifier(); err != nil {
		return err
	}
	element, found, err := b.verifier.place(options)
	if err != nil {
		return err
	}
	if !found {
		return b.grow(n)
	}
	b.found.Heaps = append(b.found.Heaps, element)
	return nil
}

// optionsOf gives the elements of what the moves of a heap leave.
func (b *Builder) optionsOf(n int) (*bitset.BitSet, error) {
	times, heaps := b.found.times, b.found.Heaps
	options := bitset.New(uint(len(times)))
	err := b.rules.Moves(b.meter.ctx, n, func(parts []int) {
		product := Identity
		for _, part := range parts {
			product = times[product][heaps[part]]
		}
		options.Set(uint(product))
		b.meter.work += b.rules.WorkPerMove
	})
	return options, err
}

func (b *Builder) ensureVerifier() error {
	if b.verifier != nil {
		return nil
	}
	v := newVerifier(b.found.Monoid, &b.meter)
	for n, element := range b.found.Heaps {
		options, err := b.optionsOf(n)
		if err != nil {
			return err
		}
		if options.Any() {
			v.admit(v.summaryOf(element, v.winsWith(options)))
		}
	}
	b.verifier = v
	return nil
}

// grow finds the quotient to heap n afresh. The new heap may tell earlier ones apart, so any element may change.
func (b *Builder) grow(n int) error {
	if err := b.addLevels(n); err != nil {
		return err
	}
	lost, _, err := b.top.lost([]setID{emptyPosition})
	if err != nil {
		return err
	}
	monoid, elementOfLevel, err := monoidOf(b.top, lost)
	if err != nil {
		return err
	}
	heaps := make([]Element, n+1)
	for i, level := range b.levelOf {
		heaps[i] = elementOfLevel[level]
	}
	growth := append(slices.Clip(b.found.Growth), Growth{n, monoid.Order(), len(monoid.PPortion())})
	b.meter.bytes += monoid.bytes() - b.found.bytes()
	b.found = Quotient{Monoid: monoid, Heaps: heaps, Growth: growth}
	b.verifier = nil
	return nil
}

// addLevels makes sure that the heaps up to the last have been given their levels.
func (b *Builder) addLevels(last int) error {
	for len(b.levelOf) <= last {
		if err := b.addLevel(); err != nil {
			return err
		}
	}
	return nil
}

// addLevel takes the next heap that has not been given a level. One with no move needs none, since it changes nothing.
func (b *Builder) addLevel() error {
	const bytesPerMove = 64
	if err := b.meter.check(); err != nil {
		return err
	}
	var moves [][]int
	err := b.rules.Moves(b.meter.ctx, len(b.levelOf), func(parts []int) {
		var levels []int
		for _, part := range parts {
			if b.levelOf[part] != 0 {
				levels = append(levels, b.levelOf[part])
			}
		}
		moves = append(moves, levels)
	})
	if err != nil {
		return err
	}
	if len(moves) == 0 {
		b.levelOf = append(b.levelOf, 0)
		return nil
	}
	b.meter.work += int64(len(moves)) * b.rules.WorkPerMove
	b.meter.bytes += int64(len(moves)) * bytesPerMove
	b.top = b.top.above(moves)
	b.levelOf = append(b.levelOf, b.top.number)
	return nil
}

// provePeriod applies Plambeck and Siegel's theorem, which is Guy and Smith's with elements in place of Grundy values.
// Once the elements have repeated for long enough, each further heap has options with the same elements as those of
// the heap one period before it. It then has that heap's element, and the quotient does not change.
func (b *Builder) provePeriod() { b.found.Period = b.rules.periodOf(b.found.Heaps) }
