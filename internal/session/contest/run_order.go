package contest

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// runOrder gives the indices of some tests, which run from the smallest to the largest. Time may end at any point of
// it, so each start of it is spread out. It takes the smallest test that is left, since most faults show on those,
// and then one of each outcome, however rare that is: first the largest, and later any.
func runOrder(tests []Test) (order []int) {
	bySize := make([]int, len(tests))
	byOutcome := map[game.Outcome][]int{}
	for i, test := range tests {
		bySize[i] = i
		byOutcome[test.Outcome] = append(byOutcome[test.Outcome], i)
	}
	queues := [][]int{bySize}
	chance := rand.New(rand.NewPCG(10, 11)) // any fixed seed
	for _, outcome := range wordOrder {
		queue := byOutcome[outcome]
		if queue == nil {
			continue
		}
		slices.Reverse(queue)
		rest := queue[1:]
		chance.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		queues = append(queues, queue)
	}

	taken := make([]bool, len(tests))
	for turn := range tests {
		for _, queue := range queues {
			if turn < len(queue) && !taken[queue[turn]] {
				taken[queue[turn]] = true
				order = append(order, queue[turn])
			}
		}
	}
	return order
}
