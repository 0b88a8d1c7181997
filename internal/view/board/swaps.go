package board

import (
	"context"
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// findSwaps finds the pairs of fields that change places at each move, as mine and theirs do.
func (p *plan) findSwaps(s *survey) {
	all := p.seriesOf(s)
	var swaps [][2]int
	isTaken := map[int]bool{}
	for i := range all {
		for j := i + 1; j < len(all); j++ {
			isFree := !isTaken[i] && !isTaken[j] && !areCoordinates(all[i], all[j])
			if isFree && changePlaces(all[i], all[j]) {
				swaps = append(swaps, [2]int{i, j})
				isTaken[i], isTaken[j] = true, true
			}
		}
	}
	p.swaps = swaps
}

// changePlaces reports whether, after most moves, each of two fields is more like what the other was.
func changePlaces(a, b *series) bool {
	const majority = 4 // times as many moves must be for it as against
	crossed, straight := 0, 0
	for k, first := range a.changes {
		second := b.changes[k]
		asBefore := unlike(first[0], first[1]) + unlike(second[0], second[1])
		exchanged := unlike(first[0], second[1]) + unlike(second[0], first[1])
		if exchanged < asBefore {
			crossed++
		}
		if asBefore < exchanged {
			straight++
		}
	}
	return crossed > majority*straight && crossed*majority >= len(a.changes)
}

// unlike counts the differences between two values.
func unlike(a, b eval.Value) int {
	x, y := textsOf(itemsIn(a)), textsOf(itemsIn(b))
	switch {
	case isSame(a, b):
		return 0
	case len(x) == 0 && len(y) == 0:
		return 1
	case len(x) == len(y) && !isSet(a):
		return len(differing(x, y))
	}
	return len(lacking(x, y)) + len(lacking(y, x))
}

// markedStep is the marks of the first region, before and after a move.
type markedStep struct {
	before, after []string
	onNewEdges    []string
	mover         int
}

// markedSteps gives those of the first few moves of a survey that keep the number of cells.
func (p *plan) markedSteps(ctx context.Context, s *survey) (steps []markedStep) {
	const mostTried = 120
	for _, step := range s.steps[:min(len(s.steps), mostTried)] {
		if len(step.after) != 1 {
			continue
		}
		was, is := p.scene(ctx, step.before, step.mover), p.scene(ctx, step.after[0], step.next)
		before, after := was.marks(), is.marks()
		onNewEdges := pick(is.edgeMarks(), lacking(is.edgeMarks(), was.edgeMarks()))
		if len(before) == len(after) && len(before) <= mostCells {
			steps = append(steps, markedStep{before, after, onNewEdges, step.mover})
		}
	}
	return steps
}

// findFlip finds two marks that change places all over the board at each move, so that the mover always has the same.
func (p *plan) findFlip(ctx context.Context, s *survey) {
	const mostPieces = 4
	steps := p.markedSteps(ctx, s)
	isSeen := map[string]bool{}
	for _, step := range steps {
		for _, mark := range step.after {
			isSeen[mark] = true
		}
	}
	pieces := slices.DeleteFunc(slices.Sorted(maps.Keys(isSeen)), func(mark string) bool { return !isPiece(mark) })
	if len(pieces) > mostPieces {
		return
	}
	changesWith := func(pair []string) (count int) {
		for _, step := range steps {
			after := slices.Clone(step.after)
			exchange(after, pair)
			count += len(differing(step.before, after))
		}
		return count
	}
	plain := changesWith([]string{blank, blank})
	for i, first := range pieces {
		for _, second := range pieces[i+1:] {
			if pair := []string{first, second}; 3*changesWith(pair) < 2*plain {
				p.flip = pair
			}
		}
	}
}

func exchange(marks, pair []string) {
	for i, mark := range marks {
		if index := slices.Index(pair, mark); index >= 0 {
			marks[i] = pair[1-index]
		}
	}
}
