package smith

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// randomGraph has cycles. Its nodes come in two batches, and no move leads from the first to the second.
func randomGraph(random *rand.Rand) (moves [][]node, firstBatch int) {
	size := 2 + random.IntN(11)
	firstBatch = random.IntN(size)
	moves = make([][]node, size)
	for n := range moves {
		for range random.IntN(min(n+1, 5)) {
			moves[n] = append(moves[n], node(random.IntN(n)))
		}
		end := size
		if n < firstBatch {
			end = firstBatch
		}
		if random.IntN(3) == 0 {
			moves[n] = append(moves[n], node(random.IntN(end)))
		}
	}
	return moves, firstBatch
}

type sum = [3]node

func optionsOf(moves [][]node, s sum) (options []sum) {
	for i, part := range s {
		for _, next := range moves[part] {
			option := s
			option[i] = next
			options = append(options, option)
		}
	}
	return options
}

// plainOutcomes settles sums until no more can be. The others are draws, which is the zero Outcome.
func plainOutcomes(moves [][]node, sums []sum) map[sum]game.Outcome {
	outcomes := map[sum]game.Outcome{}
	for before := -1; before < len(outcomes); {
		before = len(outcomes)
		for _, s := range sums {
			best := game.Loss
			for _, option := range optionsOf(moves, s) {
				best = max(best, -outcomes[option])
			}
			if best != game.Draw {
				outcomes[s] = best
			}
		}
	}
	return outcomes
}

func valuesOf(t *testing.T, batches ...[][]node) *Values {
	t.Helper()
	v := new(Values)
	for _, moves := range batches {
		if err := v.Update(context.Background(), moves); err != nil {
			t.Fatal(err)
		}
	}
	return v
}

func TestRandomSumsAgreeWithSearch(t *testing.T) {
	seen := map[game.Outcome]int{}
	for seed := range uint64(80) {
		moves, firstBatch := randomGraph(rand.New(rand.NewPCG(seed, 0)))
		v := valuesOf(t, moves)
		if inTwo := valuesOf(t, moves[:firstBatch], moves); !slices.Equal(inTwo.finite, v.finite) ||
			!slices.Equal(inTwo.depth, v.depth) {
			t.Fatalf("seed %d: in two batches %v, and in one %v", seed, inTwo, v)
		}
		var sums []sum
		size := node(len(moves))
		for i := range size * size * size {
			sums = append(sums, sum{i % size, i / size % size, i / size / size})
		}
		outcomes := plainOutcomes(moves, sums)
		for _, s := range sums {
			if value := v.Of(s[:]...); value.Outcome() != outcomes[s] {
				t.Fatalf("seed %d: %v has the value %v, and is a %v", seed, s, value, outcomes[s])
			}
			seen[outcomes[s]]++
			if outcomes[s] == game.Loss {
				checkProgress(t, v, outcomes, s)
			}
		}
	}
	if len(seen) < 3 {
		t.Errorf("the outcomes were only %v", seen)
	}
}

// checkProgress makes sure that every move from a lost sum has a reply that leaves a lost one at a smaller distance.
func checkProgress(t *testing.T, v *Values, outcomes map[sum]game.Outcome, lost sum) {
	t.Helper()
	isNearer := func(reply sum) bool {
		return outcomes[reply] == game.Loss && v.Distance(reply[:]...).Compare(v.Distance(lost[:]...)) < 0
	}
	for _, option := range optionsOf(v.moves, lost) {
		if !slices.ContainsFunc(optionsOf(v.moves, option), isNearer) {
			t.Fatalf("in %v, no reply to %v is nearer the end than %v", v.moves, option, lost)
		}
	}
}
