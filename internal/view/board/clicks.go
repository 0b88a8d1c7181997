package board

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
)

// attempt is one way to make a move, before the other moves have been taken into account.
type attempt struct {
	change
	index  int // of the move
	move   rules.Move
	figure *figure // nil if the move could not be drawn
	region int
	// others has what the move does to the figure's later regions.
	others  map[int]change
	cells   []int // those that it touches, as its region numbers them
	isNamed bool  // its label names the cells to click
}

// attemptsAt gives at least one for a move: that for the first region which has clicks for it, or else one with none.
func (a *Artist) attemptsAt(ctx context.Context, f *frame, move rules.Move) ([]attempt, error) {
	plain := []attempt{{move: move}}
	if !f.isDrawn || !match.HasParts(f.state, move) {
		return plain, nil
	}
	old := f.figures[slices.IndexFunc(f.figures, func(figure *figure) bool { return figure.holds(move.From) })]
	plain[0].figure = old
	left, isDrawn, err := a.leftOf(ctx, old, move, playerAfter(f.player, move))
	if !isDrawn {
		return plain, err
	}
	var found []attempt
	others := map[int]change{}
	for i, r := range old.regions {
		regions, isAlike := regionsAt(r, i, scenesOf(left))
		if !isAlike {
			continue
		}
		changes := r.changes(regions)
		switch {
		case len(changes) == 0:
		case len(found) == 0 || len(found[0].clicks) == 0 && len(changes[0].clicks) > 0:
			found = nil
			for _, c := range changes {
				t := attempt{change: c, move: move, figure: old, region: i, others: others, cells: c.touched}
				found = append(found, t)
			}
		default:
			others[i] = changes[0]
		}
	}
	if len(found) == 0 {
		return plain, nil
	}
	return found, nil
}

// waysOf gives the ways to make some moves. Each has at least one.
func (a *Artist) waysOf(ctx context.Context, f *frame, s *sheet, moves []rules.Move) ([]Way, error) {
	var attempts []attempt
	for index, move := range moves {
		variants := []rules.Move{move}
		if len(f.state) > 1 && match.HasParts(f.state, move) {
			for _, part := range match.EqualParts(f.state, move)[1:] {
				variants = append(variants, match.Variant(move, part, false))
			}
		}
		for _, variant := range variants {
			found, err := a.attemptsAt(ctx, f, variant)
			if err != nil {
				return nil, err
			}
			for _, t := range found {
				t.index = index
				attempts = append(attempts, s.placed(t))
			}
		}
	}
	preferLabels(attempts)
	settlePatches(attempts)
	s.spare(attempts, a.sides[1-f.player].Number)
	attempts = withoutRepeats(attempts)
	tellApart(attempts)

	names := a.namesOf(f, attempts)
	ways := make([]Way, len(attempts))
	for i, t := range attempts {
		ways[i] = Way{
			Move: t.index, Name: names[i], Changes: t.touched, Part: t.move.From, Mirrored: t.mirror != nil,
			Clicks: append([][]int{}, t.clicks...), AnyOrder: t.anyOrder && len(t.clicks) > 1, Asks: t.allAsks(),
		}
	}
	return ways, nil
}

// allAsks gives a sentence for each click: the rules' own, or else the region's.
func (t *attempt) allAsks() []string {
	asks := make([]string, len(t.clicks))
	for i := range asks {
		switch {
		case t.figure.drawing != nil && i < len(t.figure.drawing.Asks):
			asks[i] = t.figure.drawing.Asks[i]
		case i < len(t.asks):
			asks[i] = t.asks[i]
		case len(asks) == 1:
			asks[i] = askCell
		case i == 0:
			asks[i] = askFirst
		default:
			asks[i] = askAnother
		}
	}
	return asks
}

// placed turns the cells of an attempt into those of the board, and takes its clicks from its label if that names any.
func (s *sheet) placed(t attempt) attempt {
	if t.figure == nil || len(t.figure.regions) == 0 {
		return t
	}
	r := t.figure.regions[t.region]
	placeAll := func(r region, clicks [][]int) (placed [][]int) {
		for _, cells := range clicks {
			placed = append(placed, s.onBoard(r, cells))
		}
		return placed
	}
	t.clicks, t.further = placeAll(r, t.clicks), placeAll(r, t.further)
	t.touched, t.inner = s.onBoard(r, t.touched), s.onBoard(r, t.inner)
	for i, other := range t.figure.regions {
		t.further = append(t.further, placeAll(other, t.others[i].clicks)...)
	}
	s.takeNamedClicks(&t)
	if t.mirror != nil && len(s.cells[r]) > 0 {
		// The cells of heaps are all drawn, so their indices differ from the board's by a constant.
		offset := s.cells[r][0]
		reflect := func(cells []int) (images []int) {
			for _, cell := range cells {
				images = append(images, t.mirror(cell-offset)+offset)
			}
			return images
		}
		t.touched = reflect(t.touched)
		for i, cells := range t.clicks {
			t.clicks[i] = reflect(cells)
		}
	}
	isLost := func(cells []int) bool { return len(cells) == 0 }
	if slices.ContainsFunc(t.clicks, isLost) {
		t.clicks, t.isPatch = nil, false
	}
	t.further = slices.DeleteFunc(t.further, isLost)
	return t
}

// signature is equal for attempts that have the same clicks.
func (t *attempt) signature() string {
	clicks := slices.Clone(t.clicks)
	if t.anyOrder {
		slices.SortFunc(clicks, slices.Compare)
	}
	return fmt.Sprint(clicks)
}

// withoutRepeats keeps one of a move's attempts that have the same clicks, and drops mirror images that the rules list.
func withoutRepeats(attempts []attempt) []attempt {
	isListed, isSeen := map[string]bool{}, map[string]bool{}
	for _, t := range attempts {
		if t.mirror == nil {
			isListed[t.signature()] = true
		}
	}
	return slices.DeleteFunc(attempts, func(t attempt) bool {
		key := fmt.Sprint(t.index, t.signature())
		isRepeat := isSeen[key] || t.mirror != nil && isListed[t.signature()]
		isSeen[key] = true
		return isRepeat
	})
}

// tellApart adds the further clicks of moves that start alike. If every move has the same clicks, it drops them.
func tellApart(attempts []attempt) {
	furthers := map[string]map[string]bool{}
	for _, t := range attempts {
		key := t.signature()
		if furthers[key] == nil {
			furthers[key] = map[string]bool{}
		}
		furthers[key][fmt.Sprint(t.further)] = true
	}
	for i, t := range attempts {
		differ := len(furthers[t.signature()]) > 1
		switch {
		case differ && len(t.clicks) > 0:
			attempts[i].clicks = slices.Concat(t.clicks, t.further)
			attempts[i].asks = slices.Clone(t.asks)
			for len(attempts[i].asks) < len(attempts[i].clicks) {
				attempts[i].asks = append(attempts[i].asks, "Click what else the move changes.")
			}
		case len(furthers) == 1 && len(attempts) > 1:
			attempts[i].clicks = nil
		}
	}
}
