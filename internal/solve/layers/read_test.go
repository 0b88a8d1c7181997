package layers

import (
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
	"github.com/grundy-dev/grundy/internal/solve/table"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// A position is a count of the moves that are left, and one of so many lanes.
const laneLength, lanes = 45, 400

var changeLanes = successors(func(p game.Position) (moves []game.Move) {
	for turn := int64(0); p[0] > 0 && turn < 3; turn++ {
		moves = append(moves, moveTo(p[0]-1, (3*p[1]+turn)%lanes))
	}
	return moves
})

// With no memory, the layers are too many to be merged at once, and so are the lots of the packed game.
func TestManyLayersAreListedInOrderWithoutMemory(t *testing.T) {
	games := map[string]game.Game{"plain": changeLanes, "packed": &gametest.Packable{Game: changeLanes, WordBits: 40}}
	for name, g := range games {
		job := newJob(t, g, game.Position{laneLength, 0}, 0)
		if err := job.Solve(t.Context(), doNothing); err != nil {
			t.Fatal(err)
		}
		if isPacked := job.player.packed != nil; isPacked != (name == "packed") {
			t.Fatalf("%s: packed is %v", name, isPacked)
		}
		var last game.Position
		var count int64
		err := job.Each(t.Context(), func(p game.Position, value uint64, _ bool) error {
			if _, remoteness := table.Unrank(value); game.Order(last, p) >= 0 || int64(remoteness) != p[0] {
				t.Fatalf("%s: after %v comes %v, with remoteness %d", name, last, p, remoteness)
			}
			last = slices.Clone(p)
			count++
			return nil
		})
		if err != nil || count != job.plan.positions() {
			t.Errorf("%s: got %d positions of %d, %v", name, count, job.plan.positions(), err)
		}
	}
}

func TestLotsHoldPositionsThatAreTooLongForLayers(t *testing.T) {
	budget := offheap.NewBudget(1 << 30)
	store := newSpillStore(budget, 1<<20)
	defer store.clear()
	s := &resorter{workspace: newWorkspace(store, budget, table.NewCodec(game.Traits{}))}
	defer s.release()
	s.player = &player{layout: newLayout(columns{})}
	long := slices.Repeat(game.Position{7}, mostColumns+1)
	if err := s.add(long, 1); err != nil {
		t.Fatal(err)
	}
	lots, err := s.takeLots()
	if err != nil {
		t.Fatal(err)
	}
	c := s.newCursor(lots)
	c.blocksAtATime = 1
	if more, err := c.next(t.Context()); !more || !slices.Equal(c.position, long) {
		t.Errorf("got a position of %d words, %v", len(c.position), err)
	}
}
