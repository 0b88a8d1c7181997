package prove

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A proof by induction shows that some move leads to each value that one must. To find it, the numbers of a position
// are put into the statement that the proof has checked, and an automaton solves what is left for the move's loops.

// Target is where a move leads: the arguments of moves for each part of a state, before canonical.
// If the rules sort a list of any length, its items are not in that order.
type Target [][]eval.Value

// MovesTo gives at most so many moves from a covered position that lead to a value. There is at least one if the value
// is below the position's own, unless that has no move at all. They need not be all that there are.
func (v *Induced) MovesTo(ctx context.Context, position eval.Value, value *big.Int, most int) ([]Target, error) {
	var found []Target
	ints, _ := v.start.Ints(position)
	own, isCovered := v.ValueOf(ctx, position)
	if !isCovered {
		return nil, nil
	}
	err := automaton.Try(func() {
		s := v.newMoveSolver(ctx, v.byCell(ints))
		for singled := range s.choices() {
			if err := ctx.Err(); err != nil {
				automaton.Fail(err)
			}
			found = append(found, s.solve(singled, own, value)...)
			if len(found) >= most {
				found = found[:most]
				return
			}
		}
	})
	return found, err
}

// moveSolver is one step of play, read for one position.
type moveSolver struct {
	*Induced
	reading *symbolic.Reading
	cells   [][]*big.Int
	known   *arith.Known // the position's ints, but not its list
	list    int          // the cell of any list of any length
	items   []*big.Int   // the numbers on the tracks for its items
	singled int          // how many of those are singled out at a time

	gives map[*symbolic.Fold][]*big.Int // what each item gives to a fold that counts no ties
}

func (v *Induced) newMoveSolver(ctx context.Context, cells [][]*big.Int) *moveSolver {
	s := &moveSolver{Induced: v, cells: cells, gives: map[*symbolic.Fold][]*big.Int{}}
	list, hasList := v.start.HeapCell()
	s.list = list
	bounds := slices.Clone(v.Cells)
	var numbers []*big.Int
	for i, cell := range v.Cells {
		aboveLow := func(n *big.Int) *big.Int { return new(big.Int).Sub(n, big.NewInt(cell.Low)) }
		switch {
		case hasList && i == list:
			for _, item := range cells[i] {
				s.items = append(s.items, aboveLow(item))
			}
			s.singled = min(max(v.Touched, 1), len(s.items))
			numbers = append(numbers, new(big.Int)) // this is set for each item that is read
		case cell.Count > 0:
			bounds[i].Low = cells[i][0].Int64()
		default:
			numbers = append(numbers, aboveLow(cells[i][0]))
		}
	}
	s.reading = v.start.ReadStep(ctx, &v.Hypothesis, bounds, s.singled)
	s.known = s.reading.Compiler.Knowing(s.reading.Cells, numbers)
	return s
}

// choices gives the indices of the items to single out. Of those that have the same values it gives the first,
// unless their places matter.
func (s *moveSolver) choices() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		var choose func(chosen []int, from int) bool
		choose = func(chosen []int, from int) bool {
			if len(chosen) == s.singled {
				return yield(chosen)
			}
			seen := map[string]bool{}
			for i := from; i < len(s.items); i++ {
				key := fmt.Sprint(s.items[i])
				isNew := !seen[key] || s.reading.ReadsPlaces
				if isNew && !choose(append(slices.Clip(chosen), i), i+1) {
					return false
				}
				seen[key] = true
			}
			return true
		}
		choose(nil, 0)
	}
}

// solve gives a move of each family that has one to a value, with some items singled out.
func (s *moveSolver) solve(singled []int, own, wanted *big.Int) (found []Target) {
	r, known := s.reading, s.known
	isOneHeap := s.Touched == 0 && len(singled) == 1
	switch {
	case r.List != nil:
		known = s.withList(singled)
	case isOneHeap:
		known = known.With([]int{r.Heap}, []*big.Int{s.items[singled[0]]})
	case s.list >= 0: // a list of no heaps
		return nil
	}
	known = withDivisions(known, r.Divisions, nil)
	if isOneHeap { // the other heaps keep their share of the xor
		others := new(big.Int).Xor(own, known.Value(r.Here.Value))
		wanted = others.Xor(others, wanted)
	}
	sure := s.SureSteps(r, arith.Long(wanted))
	// addMove solves a family for those of its loops whose turns are open, and reports whether it has a move.
	addMove := func(family int, known *arith.Known, open []int) bool {
		turns := r.Compiler.Compile(known.Cond(sure[family]))
		if turns.IsEmpty() {
			return false
		}
		step := r.Steps[family]
		open = slices.Sorted(slices.Values(open))
		atTurn := known.With(open, r.Compiler.Witness(r.Compiler.Widen(turns, open)))
		found = append(found, s.target(step, withDivisions(atTurn, r.Divisions, step.Loops), singled))
		return true
	}
	// To try a few strides one by one takes far smaller automata than to solve for them.
	for family, step := range r.Steps {
		track, strides := s.nearStrides(step, known)
		open := slices.DeleteFunc(slices.Clone(step.Loops), func(loop int) bool { return loop == track })
		for _, stride := range strides {
			if addMove(family, known.With([]int{track}, []*big.Int{stride}), open) {
				break
			}
		}
	}
	if len(found) > 0 {
		return found
	}
	for family, step := range r.Steps {
		addMove(family, known, step.Loops)
	}
	return found
}

// nearStrides gives the turns that the checker knows of a step's while loop by an unknown stride, from the last one
// back, and that loop's track. It gives no turns if there is no such loop.
func (s *moveSolver) nearStrides(step symbolic.Step, known *arith.Known) (track int, turns []*big.Int) {
	at := slices.IndexFunc(s.reading.Divisions, func(d *symbolic.Division) bool {
		return d.IsOfStrides && len(d.Loops) == 1 && slices.Contains(step.Loops, d.Loops[0]) && !d.Alike[0].OfMove
	})
	if at < 0 {
		return 0, nil
	}
	d := s.reading.Divisions[at]
	multiple := d.Alike[0].Dividend.Minus(d.Alike[0].Remainder)
	for k := s.Reach; k >= -s.Reach; k-- {
		if turn := known.Value(multiple.Plus(d.Divisor.Times(k))); turn.Sign() >= 0 {
			turns = append(turns, turn)
		}
	}
	return d.Loops[0], turns
}

// withList knows the singled-out items, the lengths of the blocks and the folds of the rest.
func (s *moveSolver) withList(singled []int) *arith.Known {
	list := s.reading.List
	var tracks []int
	var numbers []*big.Int
	blockStart := 0
	for k, index := range singled {
		tracks = append(tracks, list.Singled[k], list.Lengths[k])
		numbers = append(numbers, s.items[index], big.NewInt(int64(index-blockStart)))
		blockStart = index + 1
	}
	for _, fold := range list.Folds {
		tracks = append(tracks, fold.Track)
		numbers = append(numbers, s.foldOfRest(fold, singled))
	}
	return s.known.With(tracks, numbers)
}

func (s *moveSolver) foldOfRest(fold *symbolic.Fold, singled []int) *big.Int {
	total := new(big.Int)
	source, extreme := fold, new(big.Int)
	if fold.TiedAt != nil {
		source, extreme = fold.TiedAt, s.foldOfRest(fold.TiedAt, singled)
	}
	for i, given := range s.givenTo(source) {
		switch {
		case slices.Contains(singled, i) || given.Sign() == 0:
		case fold.TiedAt != nil:
			if given.Cmp(extreme) == 0 {
				total.Add(total, big.NewInt(1))
			}
		case fold.Kind == symbolic.Total:
			total.Add(total, given)
		case fold.Kind == symbolic.Xor:
			total.Xor(total, given)
		case total.Sign() == 0, (given.Cmp(total) > 0) == (fold.Kind == symbolic.Most):
			total.Set(given)
		}
	}
	return total
}

// givenTo gives what each item gives to a fold.
func (s *moveSolver) givenTo(fold *symbolic.Fold) []*big.Int {
	if s.gives[fold] == nil {
		for place := range s.items {
			s.gives[fold] = append(s.gives[fold], s.atItem(s.known, place).Value(fold.Of))
		}
	}
	return s.gives[fold]
}

func (s *moveSolver) atItem(known *arith.Known, place int) *arith.Known {
	list := s.reading.List
	return known.With([]int{list.Item, list.Place}, []*big.Int{s.items[place], big.NewInt(int64(place))})
}

// withDivisions knows the results of the divisions that depend on no loops but some that are known.
func withDivisions(known *arith.Known, divisions []*symbolic.Division, loops []int) *arith.Known {
	for _, d := range divisions {
		if slices.ContainsFunc(d.Loops, func(track int) bool { return !slices.Contains(loops, track) }) {
			continue
		}
		divisor := known.Value(d.Divisor)
		first, second := new(big.Int), new(big.Int)
		switch {
		case divisor.Sign() <= 0: // the rules do not come to it
		case d.IsProduct:
			first.Abs(first.Mul(known.Value(d.Quotient), divisor))
		default:
			second.DivMod(known.Value(d.Dividend), divisor, first)
			second.Abs(second)
		}
		known = known.With(d.Tracks, []*big.Int{first, second})
	}
	return known
}

// target gives where a step leads, once all its numbers are known.
func (s *moveSolver) target(step symbolic.Step, known *arith.Known, singled []int) Target {
	if s.reading.List != nil {
		return Target{s.start.Arguments(s.intsOfPieces(step.Pieces, known, singled))}
	}
	var parts [][]eval.Value
	for _, part := range step.Parts {
		if known.Holds(part.There) {
			var ints []eval.Value
			for _, cell := range part.Cells {
				ints = append(ints, eval.BigInt(known.Value(cell)))
			}
			parts = append(parts, ints)
		}
	}
	if len(singled) == 1 {
		parts = [][]eval.Value{s.start.Arrange(step.Arrangement, slices.Concat(s.cells...), s.list+singled[0], parts)}
	}
	var to Target
	for _, ints := range parts {
		to = append(to, s.start.Arguments(ints))
	}
	return to
}

// intsOfPieces puts the items of each block in its place.
func (s *moveSolver) intsOfPieces(pieces []symbolic.Piece, known *arith.Known, singled []int) (ints []eval.Value) {
	add := func(piece symbolic.Piece, known *arith.Known) {
		if known.Holds(piece.There) {
			ints = append(ints, eval.BigInt(known.Value(piece.Value)))
		}
	}
	edges := slices.Concat([]int{-1}, singled, []int{len(s.items)})
	for _, piece := range pieces {
		if !piece.IsBlock {
			add(piece, known)
			continue
		}
		for place := edges[piece.Block] + 1; place < edges[piece.Block+1]; place++ {
			add(piece, s.atItem(known, place))
		}
	}
	return ints
}
