package session

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules"
)

// This file decides whether a position is plainly beyond search. Its ints give a first bound, at no cost. But a game
// that halves its heap is small at 10^18, so past that bound the growth is measured on smaller positions
// (reach_trial.go), and carried on to the real one. It goes by counts, so a busy machine decides as an idle one does.

// searchSize is the size of a search, as powers of ten.
type searchSize struct{ positions, moves float64 }

func (a searchSize) exceeds(b searchSize) bool { return a.positions > b.positions || a.moves > b.moves }

var (
	// largestSearch takes gigabytes, or about a minute.
	largestSearch = searchSize{positions: 8, moves: 10.5}
	// largestSearchInPlay takes about a second.
	largestSearchInPlay = searchSize{positions: 6, moves: 8}
)

func (s *Session) largestSearch() searchSize {
	if s.Proofs == ProofsInPlay {
		return largestSearchInPlay
	}
	return largestSearch
}

// Reach is how a search of one position would go.
type Reach struct {
	// Far says that it is plainly too large. Unless Measured is set, only the size of its ints says so.
	Far, Measured bool
	// Positions and Moves estimate its size, as powers of ten.
	Positions, Moves float64
	// AtLeast says that those come from the moves of one position, and may be far too low.
	AtLeast bool
	// Largest is about how large its ints could be for a search to finish. It is 0 unless the growth was measured.
	Largest float64
	// Trials holds the arguments of moves for the positions that play reaches from smaller ones like it.
	// Each list starts with one of those.
	Trials [][]eval.Value
}

// IsBeyondSearch reports whether the estimate is too large even for someone who will wait.
func (r Reach) IsBeyondSearch() bool { return searchSize{r.Positions, r.Moves}.exceeds(largestSearch) }

// IntsOf lists the ints of a position, from the arguments of moves. It reports false if any is nested in more than one
// list, or if there is anything else but a string or None.
func IntsOf(args eval.Value) (ints []*big.Int, isFlat bool) {
	for _, arg := range args.Items() {
		items := []eval.Value{arg}
		if arg.Kind() == eval.KindTuple {
			items = arg.Items()
		}
		for _, item := range items {
			switch {
			case item.IsInteger():
				ints = append(ints, item.BigInt())
			case item.Kind() != eval.KindStr && !item.IsNone():
				return nil, false
			}
		}
	}
	return ints, true
}

// boxSize is that of a search in which each int takes every value up to its own, and a move may lower any one by any
// amount. It is asked of every position, so it allocates nothing for small ints.
func boxSize(args eval.Value) searchSize {
	volume, total := 1.0, 1.0
	var add func(v eval.Value)
	add = func(v eval.Value) {
		size := 0.0
		switch v.Kind() {
		case eval.KindInt:
			size = math.Abs(float64(v.Int()))
		case eval.KindBig:
			size = magnitude(v.BigInt())
		case eval.KindTuple:
			for _, item := range v.Items() {
				add(item)
			}
		}
		volume = min(volume*(size+1), largestFloat)
		total += size
	}
	add(args)
	return searchSize{positions: math.Log10(volume), moves: math.Log10(volume) + math.Log10(total)}
}

// largestFloat stands for all larger sizes, so that none is infinite.
const largestFloat = 1e300

// magnitude gives the absolute value of an int, roughly.
func magnitude(n *big.Int) float64 {
	nearest, _ := n.Float64()
	return min(math.Abs(nearest), largestFloat)
}

// IsNear reports whether a state's ints are so small that it is left to a search. It takes next to no time.
func (s *Session) IsNear(state rules.State) bool {
	if !s.MayUseProofs() {
		return true
	}
	mayBeFar := func(part rules.Part) bool { return boxSize(part.Rep).exceeds(s.largestSearch()) }
	return s.Proofs != ProofsAlways && !slices.ContainsFunc(state, mayBeFar)
}

// Largest gives the state whose ints allow the largest search. There must be one.
func (s *Session) Largest(states []rules.State) rules.State {
	largest, most := states[0], 0.0
	for _, state := range states {
		for _, part := range state {
			if moves := boxSize(part.Rep).moves; moves > most {
				largest, most = state, moves
			}
		}
	}
	return largest
}

// IsFar reports whether some part of a state is plainly beyond search, in work that may use proofs.
func (s *Session) IsFar(ctx context.Context, state rules.State) bool {
	return slices.ContainsFunc(state, func(part rules.Part) bool {
		return !s.IsNear(rules.State{part}) && s.Reach(ctx, part).Far
	})
}

// Reach estimates the search of one position. That takes a few milliseconds, and less for a second one like it.
func (s *Session) Reach(ctx context.Context, part rules.Part) Reach {
	if s.Proofs != ProofsAlways && shiftsByVariable(s.Rules.Syntax()) {
		return Reach{}
	}
	ints, isFlat := IntsOf(part.Rep)
	trials := s.reachTrials(ctx)
	if !isFlat || len(ints) == 0 || trials == nil {
		return Reach{}
	}
	box := boxSize(part.Rep)
	reach := Reach{Positions: box.positions, Moves: box.moves}
	smaller, larger, last := trials.climb(ctx, part.Rep, ints)
	for _, t := range slices.Compact([]*trial{larger, last}) {
		if t != nil {
			reach.Trials = append(reach.Trials, t.reached)
		}
	}
	switch {
	case larger != nil && last == nil: // the position itself is that small, or the rules refuse larger trials
		reach.Positions, reach.Moves = larger.size().positions, larger.size().moves
		reach.Measured = true
	case smaller != nil:
		size := extrapolate(smaller, larger, magnitudes(ints))
		reach.Positions, reach.Moves = size.positions, size.moves
		reach.Measured = true
		reach.Largest = largestInts(smaller, larger, magnitudes(ints))
	case last == nil: // the rules refuse every trial, so nothing is known
		return Reach{Far: s.Proofs == ProofsAlways}
	}
	reach.Far = searchSize{reach.Positions, reach.Moves}.exceeds(s.largestSearch())
	if !reach.Measured {
		// Even the least ints give a long game, as when play counts up to a constant. Only a vast box says anything then.
		reach.Far = box.positions > largestSearch.positions
	}
	if reach.Far && reach.Measured && trials.isSmallAfterAll(ctx, part.Rep, smaller, larger) {
		reach.Far = false
	} else if !reach.Far && last != nil && len(ints) > 1 {
		s.raiseByOwnTrial(ctx, &reach, part.Rep)
	}
	reach.Far = reach.Far || s.Proofs == ProofsAlways
	return reach
}

// raiseByOwnTrial makes an estimate far if play soon comes to a position with a great many moves. Lowered ints keep
// their order but not their ratios, so the trials of Euclid's game are short even where one quotient is 10^14.
func (s *Session) raiseByOwnTrial(ctx context.Context, reach *Reach, args eval.Value) {
	// A search is too large if so many positions each have so many moves.
	digits := s.largestSearch().moves / 2
	if !s.trials.meetsWidePosition(ctx, args, int(math.Pow(10, digits))) {
		return
	}
	reach.Positions, reach.Moves = max(reach.Positions, digits), 2*digits
	reach.Far, reach.Measured, reach.AtLeast = true, true, true
	reach.Largest = 0
}

// shiftsByVariable reports whether some rules have a shift such as 1 << cell. Their ints are then most often sets of
// cells, whose size says nothing of the search, and which mean something else once they are lowered.
func shiftsByVariable(file *syntax.File) (found bool) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if op, isOp := node.(*syntax.BinOp); isOp && (op.Op == syntax.LShift || op.Op == syntax.RShift) {
			_, isConstant := op.Right.(*syntax.Constant)
			found = found || !isConstant
		}
		return !found
	})
	return found
}

// extrapolate gives the size of a search with some ints, if it goes on growing as it did between two trials.
// The positions are taken to grow as a power of the box of those ints that play changes, and the moves of each
// as a power of the whole box.
func extrapolate(smaller, larger *trial, sizes []float64) searchSize {
	digits := func(sizes []float64, onlyChanging bool) (total float64) {
		for i, size := range sizes {
			if !onlyChanging || larger.changes(i) {
				total += math.Log10(size + 1)
			}
		}
		return total
	}
	// carry takes a quantity on from its values in the two trials.
	carry := func(from, to float64, onlyChanging bool) float64 {
		first, second := digits(smaller.sizes(), onlyChanging), digits(larger.sizes(), onlyChanging)
		if second <= first {
			return to
		}
		return to + max(to-from, 0)*(digits(sizes, onlyChanging)-second)/(second-first)
	}
	from, to := smaller.size(), larger.size()
	// Where play counts up from 0 to a parameter, the ints that it changes tell nothing.
	changingGrew := digits(larger.sizes(), true) > digits(smaller.sizes(), true)
	// Small searches grow unevenly, and the excess is multiplied. But few searches outgrow their box.
	positions := min(carry(from.positions, to.positions, changingGrew), digits(sizes, false))
	return searchSize{positions, positions + carry(from.moves-from.positions, to.moves-to.positions, false)}
}

// largestInts gives the greatest power of two such that a position could be searched if no int were larger.
func largestInts(smaller, larger *trial, sizes []float64) float64 {
	const mostDoublings = 62
	largest := 1.0
	for range mostDoublings {
		var lowered []float64
		for _, size := range sizes {
			lowered = append(lowered, min(size, 2*largest))
		}
		if extrapolate(smaller, larger, lowered).exceeds(largestSearch) {
			break
		}
		largest *= 2
	}
	return largest
}

func magnitudes(ints []*big.Int) (sizes []float64) {
	for _, n := range ints {
		sizes = append(sizes, magnitude(n))
	}
	return sizes
}
