package layers

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// successors is an expander that is given by a function.
type successors func(game.Position) []game.Position

func (s successors) Close() {}

func (s successors) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	for _, next := range s(positions[0]) {
		out.AddMove(game.Move{To: game.State{next}})
	}
	out.EndNode()
	out.Simplify()
	return nil
}

// solveByLayers runs a job with so many bytes of memory. With none, all its layers go to disk.
func solveByLayers(t *testing.T, rules successors, root game.Position, memory int64) (*Job, error) {
	job := NewJob(root, Config{
		Codec:    table.NewCodec(game.Traits{}),
		Budget:   offheap.NewBudget(1 << 30),
		Memory:   memory,
		MaxDepth: 100,
		Workers:  2,
		Expander: func(context.Context, int) (game.Expander, *game.Expansion, error) {
			return rules, new(game.Expansion), nil
		},
		Positions: new(atomic.Int64),
		Expanding: func(game.Position) {},
	})
	t.Cleanup(job.Close)
	return job, job.Solve(t.Context(), func() error { return nil })
}

// clearABit is a game whose remoteness is the count of the bits that are set.
func clearABit(p game.Position) (next []game.Position) {
	for bit := int64(1); bit <= p[0]; bit *= 2 {
		if p[0]&bit != 0 {
			next = append(next, game.Position{p[0] - bit})
		}
	}
	return next
}

func TestLayersInMemoryAndOnDisk(t *testing.T) {
	const positions = 1 << 10
	for _, memory := range []int64{0, 1 << 26} {
		job, err := solveByLayers(t, clearABit, game.Position{positions - 1}, memory)
		if err != nil {
			t.Fatal(err)
		}
		if spilled := job.store.file != nil; spilled != (memory == 0) {
			t.Errorf("with %d bytes, spilled is %v", memory, spilled)
		}
		for n := range int64(positions + 1) {
			word, found, err := job.Lookup(game.Position{n})
			if err != nil || found != (n < positions) {
				t.Fatalf("position %d: found is %v, %v", n, found, err)
			}
			if _, remoteness := table.Unrank(word); found && int(remoteness) != bits.OnesCount64(uint64(n)) {
				t.Fatalf("position %d has remoteness %d", n, remoteness)
			}
		}
	}
}

func TestAPositionAtTwoDepthsIsRefused(t *testing.T) {
	takeOneOrTwo := func(p game.Position) []game.Position {
		next := []game.Position{{p[0] - 1}, {p[0] - 2}}
		return slices.DeleteFunc(next, func(p game.Position) bool { return p[0] < 0 })
	}
	if _, err := solveByLayers(t, takeOneOrTwo, game.Position{9}, 1<<26); !errors.Is(err, ErrNotLayered) {
		t.Errorf("got %v", err)
	}
}
