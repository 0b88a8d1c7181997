package study

import (
	"context"
	"slices"
	"time"
)

// Where nearly all positions have one value, a large position that is drawn at random has it too, and tests nothing.
// But a position of a rare value often has another an edit or two away. So rare ones are bred from known ones.

// breed solves positions that are near those whose value is not the commonest, for some generations.
func (s *formulaSearch) breed(ctx context.Context, subject Subject, limit time.Duration) (records []record) {
	const generations, children = 4, 160
	if s.isListed() || len(s.Domain.Axes) == s.Domain.Sweeps {
		return nil
	}
	e := s.explorer
	parents := s.uncommon(subject, s.table.records)
	for generation := 0; generation < generations && parents != nil; generation++ {
		var points []point
		for range children {
			p := pickFrom(e.chance, parents).Point
			points = append(points, e.childOf(ctx, p))
		}
		solved := s.solveEach(ctx, sortedBySize(points), limit/generations)
		records = append(records, solved...)
		if rare := s.uncommon(subject, solved); rare != nil {
			parents = rare
		}
	}
	return records
}

// childOf gives a point that is an edit or two from another, and that start is likely to take.
func (e *explorer) childOf(ctx context.Context, parent point) (child point) {
	const tries = 8
	edits := editor{e.chance}
	endless := e.box().endless()
	for range tries {
		child = slices.Clone(parent)
		if e.Domain.Sweeps == 0 && edits.oneIn(3) {
			edits.lengthenAll(e.box(), child)
		} else {
			edits.changeAxes(e.box(), child, e.Domain.Sweeps)
		}
		if endless.contains(child) && (e.pool == nil || e.accepts(ctx, child)) {
			return child
		}
		child = edits.repaired(e.box(), parent, child)
		if e.pool != nil && endless.contains(child) && e.accepts(ctx, child) {
			return child
		}
	}
	return parent
}

// uncommon gives those of some records whose value is not the one that is commonest in the table.
func (s *formulaSearch) uncommon(subject Subject, records []record) (rare []record) {
	valueOf := func(r record) int64 {
		if cell, _, ok := cellOf(subject.of(r.Value)); ok {
			return cell[0]
		}
		return 0
	}
	counts := map[int64]int{}
	commonest := int64(0)
	for _, r := range s.table.records {
		value := valueOf(r)
		counts[value]++
		if counts[value] > counts[commonest] {
			commonest = value
		}
	}
	for _, r := range records {
		if valueOf(r) != commonest {
			rare = append(rare, r)
		}
	}
	return rare
}

// hasRareValues reports whether few of the positions beyond the ranges have another value than the commonest.
func (s *formulaSearch) hasRareValues(subject Subject) bool {
	const rarity = 8
	larger := s.table.records[s.table.beyondFrom:]
	return rarity*len(s.uncommon(subject, larger)) < len(larger)
}
