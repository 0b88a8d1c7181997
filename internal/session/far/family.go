package far

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// The user gave one position, and a proof is about a family. This file guesses families from the position, and from
// what play does on smaller ones. A bad guess can only lose a proof: each law checks that it covers a position.

// family is some small positions for a study to solve. Its proof is about all those above the ranges' lower ends.
type family struct {
	ranges    input.Ranges
	anyLength bool      // of its list
	order     listOrder // into which the rules sort that list after each move
	// variesParameter says that some int which play never changes takes all values.
	variesParameter bool
}

func (f family) key() string { return fmt.Sprint(f.ranges) }

var errNoFamily = diag.Inputf("a proof takes a position of at most %d ints, or a list of heaps", mostInts)

const (
	mostInts = 8
	// mostRelated is the most ints whose order a family may fix.
	mostRelated = 4
	// largestFlag is the most that an int may be, and still be taken for one of a few states.
	largestFlag = 8
	// largestEasy is the largest parameter for which a proof is tried before one for all values.
	largestEasy = 64
	// lowestLow bounds the lower end of a range.
	lowestLow = -64

	anyLengths, largestItem = "1..4", 6
)

// highestByDimensions gives the upper end of a range, for one int that varies, for two, and so on.
// They keep a family to a few thousand positions.
var highestByDimensions = []int64{200, 30, 12, 7, 5, 4, 3, 2}

// cell is one int of a position, and what play does with it.
type cell struct {
	name      string // in Python
	value     *big.Int
	low, high int64 // of the values that it was seen to take, with its own if that is small
	changes   bool
	isFlag    bool
}

// sketch is a position, as far as its families go.
type sketch struct {
	entry     input.Entry
	arguments []eval.Value // one for each parameter
	cells     []cell
	seen      [][]*big.Int // the ints of the smaller positions that have as many
	reach     session.Reach
}

// familiesOf gives those worth trying for a position, the likeliest first.
func (a *answerer) familiesOf(ctx context.Context, part rules.Part, reach session.Reach) (families []family) {
	ints, isFlat := session.IntsOf(part.Rep)
	if !isFlat || len(ints) == 0 {
		return nil
	}
	s := a.sketchOf(part, reach)
	s.observe(ints)

	// Fixed parameters make for the easiest proof. But if they are large, or if the session has met others, then one
	// proof for all their values is the better bet.
	fixings := []bool{true, false}
	isLarge := func(c cell) bool { return !c.changes && c.value.CmpAbs(big.NewInt(largestEasy)) > 0 }
	if slices.ContainsFunc(s.cells, isLarge) || len(a.laws) > 0 {
		slices.Reverse(fixings)
	}
	lists := slices.DeleteFunc(slices.Clone(s.arguments), func(v eval.Value) bool { return !isList(v) })
	// Where automata cannot read the rules, only induction is left. That mends a formula where play has run out, so it
	// is best given the shorter one that leaves those positions out.
	isParameter := func(c cell) bool { return !c.changes }
	mayNeedInduction := len(lists) == 0 && len(ints) <= mostInts && !slices.ContainsFunc(s.cells, isParameter)
	if mayNeedInduction && a.readerFor(ctx, part) == nil {
		const anyLength = false
		families = append(families, s.withoutEnds().family(anyLength, fixings[0]))
	}
	for _, anyLength := range []bool{true, false} {
		if anyLength && len(lists) != 1 || !anyLength && len(ints) > mostInts {
			continue
		}
		for _, fixes := range fixings {
			f := s.family(anyLength, fixes)
			if !slices.ContainsFunc(families, func(other family) bool { return other.key() == f.key() }) {
				families = append(families, f)
			}
		}
	}
	return families
}

func (a *answerer) sketchOf(part rules.Part, reach session.Reach) *sketch {
	entry := a.Entry(atMoves)
	return &sketch{entry: entry, arguments: entry.Grouped(part.Rep.Items()), reach: reach}
}

func isList(v eval.Value) bool { return v.Kind() == eval.KindTuple }

// observe sets the cells.
func (s *sketch) observe(ints []*big.Int) {
	for i, v := range s.arguments {
		name := s.entry.Parameters[i].Name
		if v.IsInteger() {
			s.cells = append(s.cells, cell{name: name})
		}
		for k := 0; isList(v) && k < len(v.Items()); k++ {
			if v.Items()[k].IsInteger() {
				s.cells = append(s.cells, cell{name: fmt.Sprintf("%s[%d]", name, k)})
			}
		}
	}
	for i, n := range ints {
		s.cells[i].value = n
		s.cells[i].low = clamped(n, lowestLow, 1)
		s.cells[i].high = clamped(n, 0, largestFlag+1)
	}
	for _, trial := range s.reach.Trials {
		first, _ := session.IntsOf(trial[0])
		for _, args := range trial {
			reached, _ := session.IntsOf(args)
			if len(reached) != len(ints) || len(first) != len(ints) {
				continue
			}
			s.seen = append(s.seen, reached)
			for i, n := range reached {
				c := &s.cells[i]
				c.low = min(c.low, clamped(n, lowestLow, 1))
				c.high = max(c.high, clamped(n, 0, largestFlag+1))
				c.changes = c.changes || n.Cmp(first[i]) != 0
			}
		}
	}
	for i := range s.cells {
		c := &s.cells[i]
		c.changes = c.changes || len(s.seen) <= len(s.reach.Trials) // nothing was seen of the moves
		c.isFlag = c.changes && c.high <= largestFlag && c.low >= -largestFlag
	}
}

// withoutEnds gives a sketch in which no cell goes below 1, unless the position's own is lower.
func (s *sketch) withoutEnds() *sketch {
	raised := *s
	raised.cells = slices.Clone(s.cells)
	for i, c := range s.cells {
		raised.cells[i].low = clamped(c.value, lowestLow, 1)
	}
	return &raised
}

func clamped(n *big.Int, low, high int64) int64 {
	switch {
	case n.IsInt64():
		return max(low, min(n.Int64(), high))
	case n.Sign() < 0:
		return low
	}
	return high
}

// family makes one in which the ints vary. With fixes, small parameters keep their values, and small ints stay small.
func (s *sketch) family(anyLength, fixes bool) family {
	f := family{anyLength: anyLength}
	if anyLength {
		f.order = s.keptOrder()
	}
	isFixed := func(c cell) bool {
		return fixes && !c.changes && c.value.CmpAbs(big.NewInt(automaton.MostCoefficient)) < 0
	}
	// A state of two values, such as whose turn it is, is one in any family. A scope over any length has no condition.
	isBounded := func(c cell) bool { return c.isFlag && (fixes || c.high <= 1) && !anyLength }
	highest := s.highest(isFixed, isBounded)
	f.variesParameter = slices.ContainsFunc(s.cells, func(c cell) bool { return !c.changes && !isFixed(c) })
	var conditions []string
	var varying []int
	word := func(at int) string {
		c := s.cells[at]
		switch {
		case isFixed(c):
			return c.value.String()
		case isBounded(c):
			conditions = append(conditions, fmt.Sprintf("%s <= %d", c.name, max(c.high, 1)))
			return fmt.Sprintf("%d..%d", min(c.low, 0), max(c.high, 1))
		case anyLength:
			return fmt.Sprintf("%d..%d", c.low, largestItem)
		}
		varying = append(varying, at)
		return fmt.Sprintf("%d..%d", c.low, highest)
	}

	at := 0
	for i, v := range s.arguments {
		p := s.entry.Parameters[i]
		ints, _ := session.IntsOf(eval.Tuple(v))
		takesWordEach := p.Kind == eval.VarPositional || s.entry.Single() && len(ints) > 1
		switch {
		case len(ints) == 0 || isList(v) && len(ints) < len(v.Items()):
			f.ranges.Words = append(f.ranges.Words, shape.Text(v))
		case !isList(v) || takesWordEach && !anyLength:
			for k := range ints {
				f.ranges.Words = append(f.ranges.Words, word(at+k))
			}
		case anyLength:
			f.ranges.Words = append(f.ranges.Words, fmt.Sprintf("%d..%d", s.lowestItem(i), largestItem))
			f.ranges.Lengths = append(f.ranges.Lengths, p.Name+"="+anyLengths)
		default:
			f.ranges.Words = append(f.ranges.Words, fmt.Sprintf("%d..%d", s.lowestItem(i), highest))
			f.ranges.Lengths = append(f.ranges.Lengths, fmt.Sprintf("%s=%d", p.Name, len(ints)))
			for k := range ints {
				varying = append(varying, at+k)
			}
		}
		at += len(ints)
	}
	f.ranges.Where = strings.Join(append(conditions, s.relations(varying)...), " and ")
	return f
}

// highest gives the upper end of the ranges. With one int that varies, they should hold a few multiples of each
// fixed one.
func (s *sketch) highest(isFixed, isBounded func(cell) bool) int64 {
	const multiples = 4
	dimensions, largestFixed := 0, int64(0)
	for _, c := range s.cells {
		if isFixed(c) {
			largestFixed = max(largestFixed, c.value.Int64())
		} else if !isBounded(c) {
			dimensions++
		}
	}
	if dimensions <= 1 {
		return max(highestByDimensions[0], multiples*largestFixed)
	}
	return highestByDimensions[min(dimensions, len(highestByDimensions))-1]
}

// listsSeen gives the values that one parameter has after some moves of the trials.
func (s *sketch) listsSeen(parameter int) (lists [][]*big.Int) {
	for _, trial := range s.reach.Trials {
		for _, args := range trial[1:] {
			items, _ := session.IntsOf(eval.Tuple(s.entry.Grouped(args.Items())[parameter]))
			lists = append(lists, items)
		}
	}
	return lists
}

// lowestItem gives the lower end for the items of a list.
func (s *sketch) lowestItem(parameter int) int64 {
	own, _ := session.IntsOf(eval.Tuple(s.arguments[parameter]))
	low := int64(1)
	for _, n := range slices.Concat(append(s.listsSeen(parameter), own)...) {
		low = min(low, clamped(n, lowestLow, 1))
	}
	return low
}

// keptOrder gives the order that the position's one list had after every move, if that is no accident.
func (s *sketch) keptOrder() listOrder {
	lists := s.listsSeen(slices.IndexFunc(s.arguments, isList))
	if !slices.ContainsFunc(lists, func(items []*big.Int) bool { return len(items) > 1 }) {
		return unsorted
	}
	for _, order := range []listOrder{rising, falling} {
		isOutOfOrder := func(items []*big.Int) bool { return !slices.IsSortedFunc(items, order.compare) }
		if !slices.ContainsFunc(lists, isOutOfOrder) {
			return order
		}
	}
	return unsorted
}

// relations gives the order that pairs of cells have in the position and throughout play. The rules may take it for
// granted. That a heap stays below a parameter is left out, since it says only that heaps shrink.
func (s *sketch) relations(varying []int) (conditions []string) {
	if len(varying) > mostRelated || len(s.seen) <= len(s.reach.Trials) {
		return nil
	}
	for k, i := range varying {
		for _, j := range varying[k+1:] {
			a, b := s.cells[i], s.cells[j]
			signs := map[int]bool{a.value.Cmp(b.value): true}
			for _, ints := range s.seen {
				signs[ints[i].Cmp(ints[j])] = true
			}
			if !a.changes && !b.changes { // parameters may well be equal
				signs[0] = true
			}
			relation := relationBySigns[[3]bool{signs[-1], signs[0], signs[1]}]
			if relation != "" && (a.changes == b.changes || s.rises(i) || s.rises(j)) {
				conditions = append(conditions, a.name+relation+b.name)
			}
		}
	}
	return conditions
}

// relationBySigns names the relation of two ints, by whether the first was ever less, equal and greater.
var relationBySigns = map[[3]bool]string{
	{true, false, false}: " < ",
	{true, true, false}:  " <= ",
	{false, false, true}: " > ",
	{false, true, true}:  " >= ",
	{true, false, true}:  " != ",
}

// rises reports whether play was seen to raise a cell above its first value.
func (s *sketch) rises(at int) bool {
	first := s.seen[0][at]
	inFirstTrial := s.seen[:min(len(s.seen), len(s.reach.Trials[0]))]
	return slices.ContainsFunc(inFirstTrial, func(ints []*big.Int) bool { return ints[at].Cmp(first) > 0 })
}
