package sweep

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
)

// kept holds the moves that the first loop has listed, for rules that take many steps to find each, such as those
// that look for divisors. The second loop goes the other way, so it is a stack. For each position it has the cells
// of the moves, and then their count, shifted as in a node of a game.Listing, with the Final.
type kept struct {
	isOn             bool
	stack            []int32
	positions, steps int64
}

func (k *kept) start(budget *offheap.Budget) {
	k.stop(budget)
	k.isOn = true
}

func (k *kept) stop(budget *offheap.Budget) {
	offheap.Free(budget, k.stack)
	*k = kept{}
}

// push adds the moves of a position. It stops unless those are just cells.
func (k *kept) push(budget *offheap.Budget, final game.Final, moves []int64, width int) {
	stack, err := offheap.Grow(budget, k.stack, len(moves)+1)
	k.stack = stack
	if err != nil || width != game.CellWidth || final == game.FinalPoints {
		k.stop(budget)
		return
	}
	for _, cell := range moves {
		stack = append(stack, int32(cell))
	}
	k.stack = append(stack, int32(len(moves))<<game.NodeEndAt|int32(final))
	k.positions++
}

// review is told of more steps of the rules. It stops if the moves are quick to find again, or take much memory.
func (k *kept) review(budget *offheap.Budget, steps int64) {
	const (
		freeWords        = 1 << 14
		stepsPerWord     = 8
		wordsPerPosition = 32
		bytesPerWord     = 4
		share            = 4 // of the room that is left
	)
	k.steps += steps
	words := int64(len(k.stack))
	if words <= freeWords {
		return
	}
	isQuick := k.steps < stepsPerWord*words
	if isQuick || words > wordsPerPosition*k.positions+freeWords || words*bytesPerWord > budget.Room()/share {
		k.stop(budget)
	}
}

// pop overwrites a listing with the moves of the last so many positions, the last first.
func (k *kept) pop(count int, out *game.Listing) {
	*out = game.Listing{Nodes: out.Nodes[:0], Words: out.Words[:0], Width: game.CellWidth}
	for range count {
		end := len(k.stack) - 1
		node := int64(k.stack[end])
		start := end - int(node>>game.NodeEndAt)
		for _, cell := range k.stack[start:end] {
			out.Words = append(out.Words, int64(cell))
		}
		out.Nodes = append(out.Nodes, int64(len(out.Words))<<game.NodeEndAt|node&game.NodeFinalMask)
		k.stack = k.stack[:start]
	}
}
