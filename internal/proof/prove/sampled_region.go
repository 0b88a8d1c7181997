package prove

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// This file guesses the region and the rank of a proof by induction, from what all the samples have in common.

// mostFlagValues is the most values that a cell may have for each to be a case of its own, as those of a turn are.
const mostFlagValues = 3

// guessRegion gives the bounds of the cells, and a Python condition for all else that the samples share.
func (o *outline) guessRegion(ctx context.Context) (cells []symbolic.Cell, condition string) {
	all := slices.Clone(o.solved)
	for _, first := range o.firsts {
		all = append(all, first.parts...)
	}
	list, hasList := o.start.HeapCell()
	var free []int // the ints that have no count
	cases := int64(1)
	for i := range o.names {
		low, high := int64(math.MaxInt32), int64(math.MinInt32)
		for _, p := range all {
			ints := p.cells[i : i+1]
			if hasList && i == list {
				ints = p.items
			}
			for _, n := range ints {
				low, high = min(low, n), max(high, n)
			}
		}
		cell := symbolic.Cell{Low: low}
		switch count := high - low + 1; {
		case hasList && i == list:
		case count <= mostFlagValues && cases*count <= certificate.MostCases:
			cell.Count = count
			cases *= count
		default:
			free = append(free, i)
		}
		cells = append(cells, cell)
	}

	facts := o.sharedFacts(all, free)
	isFalse := func(v eval.Value) bool { return v.IsAbsent() || !v.Truth() }
	if o.scope.Where != "" && !slices.ContainsFunc(o.valuesOf(ctx, o.scope.Where), isFalse) {
		facts = append(facts, "("+o.scope.Where+")")
	}
	return cells, strings.Join(facts, " and ")
}

// sharedFacts lists what some samples have in common: the least length of a list, and the order and parity of ints.
func (o *outline) sharedFacts(samples []*sample, ints []int) (facts []string) {
	// note takes the first of some rivals, which go from the strongest, that all the samples pass.
	note := func(rivals []string, passes func(p *sample, rival int) bool) {
		for rival, text := range rivals {
			if !slices.ContainsFunc(samples, func(p *sample) bool { return !passes(p, rival) }) {
				facts = append(facts, text)
				return
			}
		}
	}
	parities := func(name string) []string { return []string{name + " % 2 == 0", name + " % 2 == 1"} }
	if list, hasList := o.start.HeapCell(); hasList && !o.start.OverHeaps {
		length := "len(" + o.names[list] + ")"
		note([]string{length + " >= 2", length + " >= 1"}, func(p *sample, i int) bool { return len(p.items) >= 2-i })
		note(parities(length), func(p *sample, i int) bool { return len(p.items)%2 == i })
	}
	for _, a := range ints {
		name := o.names[a]
		note(parities(name), func(p *sample, i int) bool { return int(p.cells[a]&1) == i })
		for _, b := range ints {
			if a != b {
				orders := []string{fmt.Sprint(name, " < ", o.names[b]), fmt.Sprint(name, " <= ", o.names[b])}
				note(orders, func(p *sample, i int) bool { return p.cells[a] < p.cells[b]+int64(i) })
			}
		}
	}
	for _, i := range o.indexCells(samples) {
		list, _ := o.start.HeapCell()
		facts = append(facts, fmt.Sprintf("%s < len(%s)", o.names[i], o.names[list]))
	}
	return append(facts, o.sharedOvershoots(samples, ints)...)
}

// indexCells gives the cells that hold a place in the list in all of some samples, or None or -1 for no place.
func (o *outline) indexCells(samples []*sample) (cells []int) {
	if _, hasList := o.start.HeapCell(); !hasList || o.start.OverHeaps {
		return nil
	}
	for _, i := range o.intCells() {
		isNoPlace := func(p *sample) bool { return p.cells[i] < symbolic.NoneCell || p.cells[i] >= int64(len(p.items)) }
		isPastFlags := func(p *sample) bool { return p.cells[i] > 1 }
		if !slices.ContainsFunc(samples, isNoPlace) && slices.ContainsFunc(samples, isPastFlags) {
			cells = append(cells, i)
		}
	}
	return cells
}

// sharedOvershoots lists the ints that pass another, but by less than a third, as a total does that must reach a goal.
func (o *outline) sharedOvershoots(samples []*sample, ints []int) (facts []string) {
	exceeds := func(a int, others ...int) bool {
		return slices.ContainsFunc(samples, func(p *sample) bool {
			var sum int64
			for _, other := range others {
				sum += p.cells[other]
			}
			return p.cells[a] >= sum
		})
	}
	for _, a := range ints {
		for i, b := range ints {
			for _, c := range ints[:i] {
				if a != b && a != c && exceeds(a, b) && exceeds(a, c) && !exceeds(a, b, c) {
					facts = append(facts, fmt.Sprint(o.names[a], " < ", o.names[b], " + ", o.names[c]))
				}
			}
		}
	}
	return facts
}

// guessRank picks weighted sums as findRank does, but by the moves of the samples. With byFolds, the length of the list
// has a weight too. A sum that stays above 0 is taken first, since it is the likelier to have a floor.
// It also gives certificate.Induction.Lowers.
func (o *outline) guessRank(byFolds bool) (rank [][]int64, lowers string) {
	measures := func(p *sample) []int64 {
		if byFolds {
			return append(slices.Clip(p.cells), int64(len(p.items)))
		}
		return p.cells
	}
	var moves []sampledMove
	for _, p := range o.solved {
		for _, next := range p.next {
			moves = append(moves, sampledMove{from: measures(p), to: measures(next), items: p.items, after: next.items})
		}
	}
	rank = [][]int64{}
	for len(moves) > 0 {
		weights := pickWeights(moves, 0)
		if weights == nil {
			weights = pickWeights(moves, -certificate.Floor)
		}
		if weights == nil {
			return rank, loweredItem(moves, byFolds)
		}
		rank = append(rank, weights)
		falls := func(m sampledMove) bool { return weigh(weights, m.to) < weigh(weights, m.from) }
		moves = slices.DeleteFunc(moves, falls)
	}
	return rank, ""
}

// loweredItem says which of the items that they change some moves all lower. It gives up by automaton.Fail.
func loweredItem(moves []sampledMove, byFolds bool) string {
	allLower := func(compare func(after, before []int64) int) bool {
		fails := func(m sampledMove) bool { return len(m.after) != len(m.items) || compare(m.after, m.items) >= 0 }
		return byFolds && !slices.ContainsFunc(moves, fails)
	}
	if allLower(slices.Compare) {
		return certificate.LowersFirst
	}
	if !allLower(compareFromBack) {
		automaton.Fail(errNoRank)
	}
	return certificate.LowersLast
}

func compareFromBack(a, b []int64) int {
	a, b = slices.Clone(a), slices.Clone(b)
	slices.Reverse(a)
	slices.Reverse(b)
	return slices.Compare(a, b)
}

// sampledMove is the measures of a position, and of one that a move leads to.
type sampledMove struct {
	from, to     []int64
	items, after []int64 // of any list of any length
}

// pickWeights gives the sum that the most moves lower, of those that none raises or lowers from below a floor.
// Of equal ones it takes that with the fewest cells. It gives nil if no move lowers any.
func pickWeights(moves []sampledMove, floor int64) (best []int64) {
	mostFalls := 0
	for _, weights := range candidateWeights(len(moves[0].from)) {
		falls := 0
		for _, m := range moves {
			from, to := weigh(weights, m.from), weigh(weights, m.to)
			if to > from || to < from && from < floor {
				falls = 0
				break
			}
			if to < from {
				falls++
			}
		}
		if falls > mostFalls || falls == mostFalls && falls > 0 && cellsWeighed(weights) < cellsWeighed(best) {
			best, mostFalls = weights, falls
		}
	}
	return best
}

func weigh(weights, cells []int64) (sum int64) {
	for i, cell := range cells {
		sum += weights[i] * cell
	}
	return sum
}

func cellsWeighed(weights []int64) int {
	return len(slices.DeleteFunc(slices.Clone(weights), func(weight int64) bool { return weight == 0 }))
}
