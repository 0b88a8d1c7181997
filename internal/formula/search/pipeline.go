package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// pipeline is a list of the catalog: a base, and some steps from it.
type pipeline struct {
	*formula.Term
	steps      []stepKind
	isBag      bool // the order of its items means nothing
	mayBeEmpty bool
}

// stepKind says what a step does to a list.
type stepKind uint8

const (
	sorting  stepKind = iota // gives an order to a list that has none
	tallying                 // makes a bag of any list
	mapping                  // changes each item
	choosing                 // keeps some items, whatever their places
	slicing                  // keeps some places
	scanning                 // goes along the items in their order
)

// step makes one list of another.
type step struct {
	kind stepKind
	// repeats says that the step names its list twice, so that has to be short.
	repeats bool
	apply   func(list *formula.Term) *formula.Term
}

// summary makes an Int of a list. It may give nil.
type summary func(list pipeline) *formula.Term

// plainSummaryCost is that of len, sum, xor, min and max.
const plainSummaryCost = 1

// grammar has the steps and the summaries of a problem, each by what it adds to the cost of its list.
type grammar struct {
	item       *formula.Term
	plainTests []*formula.Term
	steps      map[int][]step
	summaries  map[int][]summary
}

func (p *Problem) newGrammar() *grammar {
	x := formula.Element(p.unusedName("x", "v"))
	g := &grammar{item: x, plainTests: p.plainTests(x), steps: map[int][]step{}, summaries: map[int][]summary{}}
	g.addReworkings(p)
	g.addPairings(p)
	g.addBodies(p)
	g.addSummaries(p)
	for _, test := range slices.Concat(g.plainTests, p.testsAgainstItems(x), p.rarerItemTests(x)) {
		g.addTest(false, test.Cost, func(*formula.Term) *formula.Term { return test })
	}
	for _, extreme := range []*formula.Op{formula.MostOrZero, formula.LeastOrZero} {
		g.addTest(true, 3, func(list *formula.Term) *formula.Term { return formula.Equal.Of(x, extreme.Of(list)) })
	}
	return g
}

// stepsFrom gives the pipelines that are one step longer than a list, and cost so much more.
func (g *grammar) stepsFrom(list pipeline, cost int) (next []pipeline) {
	const mostSteps = 4
	if len(list.steps) == mostSteps {
		return nil
	}
	for _, s := range g.steps[cost] {
		if !list.allows(s) {
			continue
		}
		next = append(next, pipeline{
			Term:       s.apply(list.Term).Costing(list.Cost + cost),
			steps:      append(slices.Clip(list.steps), s.kind),
			isBag:      s.kind == tallying || list.isBag && s.kind != sorting,
			mayBeEmpty: list.mayBeEmpty || s.kind >= choosing,
		})
	}
	return next
}

// allows reports whether a step means something for a list, and keeps it one that a person might write.
func (list pipeline) allows(s step) bool {
	if list.isBag && s.kind >= slicing || s.repeats && !list.isShort() {
		return false
	}
	// A scan of a scan is common, as in the runs of the gaps. Any other kind of step comes once.
	if s.kind == scanning {
		return len(list.steps) < 2 || !slices.Contains(list.steps, scanning)
	}
	return !slices.Contains(list.steps, s.kind)
}

func (list pipeline) isShort() bool { return list.Cost <= plainViewCost+1 }

// summariesOf gives those of a list that cost so much more than it does.
func (g *grammar) summariesOf(list pipeline, cost int) (terms []*formula.Term) {
	for _, summarize := range g.summaries[cost] {
		if t := summarize(list); t != nil {
			terms = append(terms, t.Costing(list.Cost+cost))
		}
	}
	return terms
}

func (g *grammar) addStep(kind stepKind, cost int, apply func(list *formula.Term) *formula.Term) {
	g.steps[cost] = append(g.steps[cost], step{kind: kind, apply: apply})
}

func (g *grammar) addRepeatingStep(kind stepKind, cost int, apply func(list *formula.Term) *formula.Term) {
	g.steps[cost] = append(g.steps[cost], step{kind: kind, repeats: true, apply: apply})
}

// addOps adds steps that are operations on a list and perhaps on more operands. Each costs extra more than it says.
func (g *grammar) addOps(kind stepKind, extra int, ops []*formula.Op, operands ...*formula.Term) {
	for _, op := range ops {
		g.addStep(kind, op.Cost+extra, func(list *formula.Term) *formula.Term {
			return op.Of(append([]*formula.Term{list}, operands...)...)
		})
	}
}

// addReworkings adds the steps that say nothing of single items.
func (g *grammar) addReworkings(p *Problem) {
	g.addOps(sorting, 0, []*formula.Op{formula.Sorted})
	g.addOps(sorting, 1, []*formula.Op{formula.SortedSet})
	g.addOps(tallying, 0, []*formula.Op{formula.Set, formula.Counts})
	g.addOps(scanning, 0, []*formula.Op{formula.Gaps, formula.Steps, formula.Runs})
	g.addOps(scanning, -1, []*formula.Op{formula.Accumulate})
	g.addOps(scanning, 1, []*formula.Op{formula.RunningMost, formula.RunningLeast, formula.Cancelled})
	g.addStep(scanning, 1, formula.Reversed)
	g.addStep(slicing, 2, formula.Inner)
	parts := formula.Slices(formula.List)
	const namesListTwice = 2 // the halves, which come last
	g.addOps(slicing, 0, parts[:len(parts)-namesListTwice])
	for _, half := range parts[len(parts)-namesListTwice:] {
		g.addRepeatingStep(slicing, half.Cost, func(list *formula.Term) *formula.Term { return half.Of(list) })
	}
	cuts := []*formula.Op{formula.Before(formula.List), formula.From(formula.List)}
	for _, k := range p.settings() {
		g.addOps(slicing, 1, cuts, k)
		g.addOps(slicing, 1, cuts, formula.Negate.Of(k))
		g.addOps(slicing, 2, cuts, formula.Plus(k, -1))
		g.addOps(slicing, 2, cuts, formula.Plus(k, 1))
	}
}

// addPairings adds the steps that pair a list's items with each other, and make a number of each pair.
func (g *grammar) addPairings(p *Problem) {
	const cost = 3
	x, y := formula.Field(p.unusedName("x", "u"), 0), formula.Field(p.unusedName("y", "w"), 1)
	alternate := formula.Halves()[0]
	partners := []func(list *formula.Term) *formula.Term{
		func(list *formula.Term) *formula.Term { return formula.Zip.Of(list, formula.Reversed(list)) },
		func(list *formula.Term) *formula.Term {
			return formula.Zip.Of(alternate[0].Of(list), alternate[1].Of(list))
		},
	}
	for _, k := range p.settings() {
		partners = append(partners, func(list *formula.Term) *formula.Term {
			return formula.Zip.Of(list, formula.From(formula.List).Of(list, k))
		})
	}
	for _, body := range append(p.pairBodies(x, y), formula.Xor.Of(x, y)) {
		g.addStep(scanning, cost, func(list *formula.Term) *formula.Term {
			return formula.MapRows(formula.Neighbours.Of(list), body, x, y)
		})
		for _, pairsOf := range partners {
			g.addRepeatingStep(scanning, cost, func(list *formula.Term) *formula.Term {
				return formula.MapRows(pairsOf(list), body, x, y)
			})
		}
	}
}

// addBodies adds the steps that change each item, or pick items by their places.
func (g *grammar) addBodies(p *Problem) {
	const byPlaceCost = 3
	x, i := g.item, p.placeLeaf()
	bodies := append(p.itemBodies(x), parityOf(x))
	bodies = append(bodies, costing(3, formula.Min.By(x, 2), formula.Remainder.By(x, 4))...)
	for _, body := range bodies {
		g.addOps(mapping, body.Cost, []*formula.Op{formula.Map}, body, x)
	}
	g.addRepeatingStep(mapping, 3, func(list *formula.Term) *formula.Term {
		return formula.Map.Of(list, formula.Subtract.Of(x, formula.LeastOrZero.Of(list)), x)
	})
	for _, body := range []*formula.Term{
		formula.Subtract.Of(x, i), formula.Add.Of(x, i), formula.Multiply.Of(x, i),
		formula.Multiply.Of(x, formula.Plus(i, 1)), formula.Subtract.Of(formula.Multiply.By(x, 2), i),
	} {
		g.addOps(scanning, byPlaceCost, []*formula.Op{formula.Map}, body, x)
	}
	for _, m := range append(p.moduli(), formula.Number(3)) {
		for _, place := range []*formula.Term{i, formula.Plus(i, 1), formula.Plus(i, 2)} {
			g.addOps(slicing, byPlaceCost, []*formula.Op{formula.Filter}, equalTo(formula.Remainder.Of(place, m), 0), x)
		}
	}
}

// addTest adds what can be made of a test of an item. With repeats, the test names the list.
func (g *grammar) addTest(repeats bool, cost int, testOn func(list *formula.Term) *formula.Term) {
	add := func(kind stepKind, op *formula.Op, negated bool) {
		apply := func(list *formula.Term) *formula.Term {
			if negated {
				return op.Of(list, formula.Not(testOn(list)), g.item)
			}
			return op.Of(list, testOn(list), g.item)
		}
		g.steps[cost+1] = append(g.steps[cost+1], step{kind: kind, repeats: repeats, apply: apply})
	}
	for _, negated := range []bool{false, true} {
		add(choosing, formula.Filter, negated)
		add(scanning, formula.Places, negated)
		add(scanning, formula.Stretches, negated)
		g.addSummary(cost+1, func(list pipeline) *formula.Term {
			if list.isBag || repeats && !list.isShort() {
				return nil
			}
			test := testOn(list.Term)
			if negated {
				test = formula.Not(test)
			}
			return formula.Length.Of(formula.TakeWhile.Of(list.Term, test, g.item))
		})
	}
	g.addSummary(cost, func(list pipeline) *formula.Term {
		if repeats && !list.isShort() {
			return nil
		}
		return countOf(view{Term: list.Term, item: g.item}, testOn(list.Term))
	})
}

func (g *grammar) addSummary(cost int, s summary) { g.summaries[cost] = append(g.summaries[cost], s) }

// addSummaries adds those that need no test of an item.
func (g *grammar) addSummaries(p *Problem) {
	ofAny := func(cost int, ops ...*formula.Op) {
		for _, op := range ops {
			g.addSummary(cost, func(list pipeline) *formula.Term { return op.Of(list.Term) })
		}
	}
	ofOrdered := func(cost int, summarize func(list *formula.Term) *formula.Term) {
		g.addSummary(cost, func(list pipeline) *formula.Term {
			if list.isBag {
				return nil
			}
			return summarize(list.Term)
		})
	}
	ofAny(plainSummaryCost, formula.Length, formula.Sum, formula.NimSum)
	for _, ops := range [][2]*formula.Op{{formula.Most, formula.MostOrZero}, {formula.Least, formula.LeastOrZero}} {
		g.addSummary(plainSummaryCost, func(list pipeline) *formula.Term {
			if list.mayBeEmpty {
				return ops[1].Of(list.Term)
			}
			return ops[0].Of(list.Term)
		})
	}
	ofAny(3, formula.Mex, formula.CommonGcd)
	ofAny(4, formula.Columns(3))
	for _, index := range []int64{0, -1, 1, -2} {
		ofOrdered(2+int(max(index, -1-index)), func(list *formula.Term) *formula.Term { return itemAt(list, index) })
	}
	isEvenPlace := equalTo(parityOf(p.placeLeaf()), 0)
	signed := formula.If(isEvenPlace, g.item, formula.Negate.Of(g.item))
	ofOrdered(2, func(list *formula.Term) *formula.Term { return formula.Sum.Of(formula.Map.Of(list, signed, g.item)) })
	for _, op := range []*formula.Op{formula.Inversions, formula.LongestRise} {
		ofOrdered(2, func(list *formula.Term) *formula.Term { return op.Of(list) })
	}
	r, x := p.foldFields()
	for start, op := range map[int64]*formula.Op{0: formula.BitOr, -1: formula.BitAnd} {
		g.addSummary(4-int(start), func(list pipeline) *formula.Term {
			return formula.Fold(list.Term, op.Of(r, x), r, x, start)
		})
	}
	for _, body := range foldBodies(r, x) {
		ofOrdered(5, func(list *formula.Term) *formula.Term { return formula.Fold(list, body, r, x, 0) })
	}
}
