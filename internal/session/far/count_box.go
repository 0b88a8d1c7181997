package far

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// The ranges are a box of inputs. The symbolic start turns inputs into positions, and a law's automata give the values
// of those. Together they make an automaton of the lost inputs, whose words within the box can be counted.

// mostLawsPerBox bounds the pieces that a box is counted in, such as one for each value of a parameter.
const mostLawsPerBox = 100

var errNotABox = diag.Inputf("an automaton counts plain ranges of at most %d ints, in one position", mostInts)

// box is a domain whose lists each have one length.
type box struct {
	domain      *session.Domain
	length      int // of the list, if there is one
	scope       symbolic.Scope
	lows, highs []*big.Int // of the numbers on the tracks of the scope's unknowns
	start       *symbolic.Start
}

// countByAutomata fails with what stands in the way.
func (a *answerer) countByAutomata(ctx context.Context, d *session.Domain) (*Counts, error) {
	lists := slices.DeleteFunc(slices.Clone(d.Axes), func(axis input.Axis) bool { return axis.Lengths == nil })
	isRedefined := len(input.Redefined(a.Rules.Module(), a.Rules.Parameters(), d.Ranges().Where)) > 0
	if d.IsSum() || d.Sweeps > 0 || d.Ranges().Over != "" || len(lists) > 1 || isRedefined {
		return nil, errNotABox
	}
	lengths := &input.Range{Low: new(big.Int), Count: 1}
	if len(lists) == 1 {
		lengths = lists[0].Lengths
	}
	counts := newCounts()
	for i := lengths.Count - 1; i >= 0; i-- { // the longest is the likeliest to fail
		b, err := newBox(d, int(lengths.At(i).Int()))
		if err != nil {
			return nil, err
		}
		if err := automaton.Try(func() { a.countBox(ctx, b, counts) }); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

func newBox(d *session.Domain, length int) (*box, error) {
	b := &box{domain: d, length: length, scope: symbolic.Scope{Where: d.Ranges().Where, At: d.At()}}
	for _, p := range d.Entry().Parameters {
		in := symbolic.Input{List: p.Kind == eval.VarPositional}
		if !p.Default.IsAbsent() {
			in.Literal = shape.Text(p.Default)
		}
		for _, axis := range d.Axes {
			isItem := strings.HasPrefix(axis.Name, p.Name+"[")
			if axis.Name != p.Name && !isItem {
				continue
			}
			in.Literal = ""
			in.List = isItem || axis.Lengths != nil
			if !axis.Fixed.IsAbsent() && !isItem {
				in.Literal = shape.Text(axis.Fixed)
			}
			if in.Literal == "" || axis.Fixed.IsInteger() && !isSmall(axis.Fixed.BigInt()) {
				in.Literal = ""
				if !b.addAxis(&in, axis) {
					return nil, errNotABox
				}
			}
		}
		b.scope.Inputs = append(b.scope.Inputs, in)
	}
	return b, nil
}

// isSmall reports whether a fixed int is better a constant of the rules than a number on a track.
func isSmall(n *big.Int) bool { return n.CmpAbs(big.NewInt(automaton.MostCoefficient)) < 0 }

// addAxis adds an unknown for each int of an axis. It reports false if it cannot.
func (b *box) addAxis(in *symbolic.Input, axis input.Axis) bool {
	span := axis.Items
	if axis.Fixed.IsInteger() {
		span = &input.Range{Low: axis.Fixed.BigInt(), Count: 1}
	}
	if span == nil || axis.Kind != "" || span.Low.Cmp(big.NewInt(lowestLow)) < 0 {
		return false
	}
	origin := clamped(span.Low, lowestLow, 0)
	for range b.intsOf(axis) {
		in.Ints = append(in.Ints, symbolic.Bound{Low: origin})
		low := new(big.Int).Sub(span.Low, big.NewInt(origin))
		b.lows = append(b.lows, low)
		b.highs = append(b.highs, new(big.Int).Add(low, big.NewInt(span.Count-1)))
	}
	return len(b.lows) <= mostInts
}

func (b *box) intsOf(axis input.Axis) int {
	if axis.Lengths != nil {
		return b.length
	}
	return 1
}

// count gives how many inputs of the box make a statement true, and the greatest of them.
func (b *box) count(c *arith.Compiler, cond *arith.Cond) (count *big.Int, greatest []*big.Int) {
	return c.CountWithin(c.Widen(c.Compile(cond), automaton.Numbered(len(b.lows))), b.lows, b.highs)
}

// countBox takes the greatest input that is still uncounted, finds a law for it, and counts all that the law covers.
func (a *answerer) countBox(ctx context.Context, b *box, counts *Counts) {
	b.start = symbolic.Begin(ctx, a.Rules, b.scope)
	compiler := arith.NewCompiler(ctx, automaton.Binary)
	if faults, _ := b.count(compiler, b.start.Fault); faults.Sign() > 0 {
		automaton.Fail(diag.Inputf("start may raise an error"))
	}
	uncounted := b.start.Holds
	for laws := range mostLawsPerBox {
		left, example := b.count(compiler, uncounted)
		if left.Sign() == 0 {
			return
		}
		by := a.automataFor(ctx, b, example)
		if laws > 0 && by.checker.System != compiler.System {
			automaton.Fail(arith.WrongDigits{Needs: by.checker.System})
		}
		compiler = arith.NewCompiler(ctx, by.checker.System)
		parts := by.subgamesOfParts(b.start.Parts)
		covered := arith.And(uncounted, by.covers(parts))
		all, _ := b.count(compiler, covered)
		if all.Sign() == 0 {
			break
		}
		lost, _ := b.count(compiler, arith.And(covered, by.hasOutcome(parts, game.Loss)))
		drawn, _ := b.count(compiler, arith.And(covered, by.hasOutcome(parts, game.Draw)))
		counts.Loss.Add(counts.Loss, lost)
		counts.Draw.Add(counts.Draw, drawn)
		counts.Win.Add(counts.Win, all.Sub(all, lost).Sub(all, drawn))
		counts.noteMethod("a proved automaton")
		uncounted = arith.And(uncounted, arith.Not(covered))
	}
	automaton.Fail(diag.Inputf("each proof covers too little of the ranges"))
}

// automataFor finds a law that is held as automata, and that covers the first state for some inputs.
func (a *answerer) automataFor(ctx context.Context, b *box, tracks []*big.Int) *automata {
	state := a.stateAt(ctx, b, tracks)
	isSum := len(b.start.Parts) != 1 || b.start.Parts[0].There != arith.True
	if len(state) == 0 || isSum && !a.hasSums() {
		automaton.Fail(errSumNeedsParts)
	}
	atHand := func() *automata {
		for _, l := range a.laws {
			by, isAutomata := l.provedValues.(*automata)
			isOutside := func(part rules.Part) bool {
				_, isCovered := l.value(ctx, part.Rep)
				return !isCovered
			}
			if isAutomata && (l.hasGrundy || !isSum) && !slices.ContainsFunc(state, isOutside) {
				return by
			}
		}
		return nil
	}
	part, reach := a.largestPart(ctx, state)
	budget := proofBudget
	if b.domain.Size() <= mostRowsSoon && a.Proofs != session.ProofsAlways {
		budget = briefBudget
	}
	var obstacle error
	for _, f := range a.familiesOf(ctx, part, reach) {
		if atHand() != nil {
			break
		}
		tried, err := a.try(ctx, f, isSum, budget)
		if err != nil {
			automaton.Fail(err)
		}
		obstacle = moreTelling(obstacle, tried.obstacle)
	}
	by := atHand()
	if by == nil {
		automaton.Fail(cmp.Or(obstacle, error(diag.Inputf("no automaton was found"))))
	}
	return by
}

// stateAt gives the first state for some numbers on the tracks.
func (a *answerer) stateAt(ctx context.Context, b *box, tracks []*big.Int) rules.State {
	var ints []eval.Value
	for i, bound := range b.start.Bounds {
		ints = append(ints, eval.BigInt(new(big.Int).Add(tracks[i], big.NewInt(bound.Low))))
	}
	var point []eval.Value
	for _, axis := range b.domain.Axes {
		isConstant := !axis.Fixed.IsInteger() || isSmall(axis.Fixed.BigInt())
		if !axis.Fixed.IsAbsent() && isConstant && !strings.HasSuffix(axis.Name, "]") {
			point = append(point, axis.Fixed)
			continue
		}
		own := ints[:b.intsOf(axis)]
		ints = ints[len(own):]
		if axis.Lengths != nil {
			own = []eval.Value{eval.Tuple(own...)}
		}
		point = append(point, own...)
	}
	args, err := b.domain.Arguments(point)
	if err != nil {
		automaton.Fail(err)
	}
	position, err := a.PositionOf(ctx, [][]eval.Value{args}, b.domain.At())
	if err != nil {
		automaton.Fail(err)
	}
	return position.State
}

// subgamesOfParts gives the parts of a first state as the law has them: with a list of any length, one for each heap.
// It takes their canonical forms, since those are what the law was found for.
func (a *automata) subgamesOfParts(parts []symbolic.Part) (subgames []symbolic.Part) {
	for _, part := range parts {
		for _, cells := range cellsOfSubgames(a.start, part.Rep) {
			subgames = append(subgames, symbolic.Part{There: part.There, Cells: cells})
		}
	}
	return subgames
}

// covers says that each of some subgames is in the region.
func (a *automata) covers(subgames []symbolic.Part) *arith.Cond {
	all := arith.True
	for _, g := range subgames {
		inRegion := a.checker.In(a.checker.Region, g.Cells)
		for i, bound := range a.bounds {
			if bound.Fixed {
				inRegion = arith.And(inRegion, arith.Equal(g.Cells[i], arith.Number(bound.Low)))
			}
		}
		all = arith.And(all, arith.Or(arith.Not(g.There), inRegion))
	}
	return all
}
