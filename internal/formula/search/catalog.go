package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// No list of features that is written out covers what problems ask for. But most features are a few steps from a list
// to a list, and then a summary: sum(sorted(x // 2 for x in a if x % 3)[::-2]). The catalog has all of those up to some
// cost, tens of thousands, with their values on one page. pipeline.go has the steps, and consult.go puts it to use.

// catalog is a pool whose rows are those of a fit's sample.
type catalog struct {
	*pool
	lists []pipeline // from the cheapest
}

// cataloguer lists pipelines and their summaries from the cheapest. Of those that agree on the sample, it keeps one.
type cataloguer struct {
	*fit
	*poolBuilder
	grammar *grammar
	byCost  [mostCost][]pipeline
	seen    map[listIdentity]bool
}

type listIdentity struct {
	hash  uint64
	isBag bool
}

// newCatalog lists about so many features. The core ones and the others of a deep pool come first.
func (f *fit) newCatalog(size int) *catalog {
	const mostFeatureCost = 14
	sample := f.sample()
	frame := f.frame(sample.rows)
	c := &cataloguer{
		fit:         f,
		poolBuilder: newPoolBuilder(sample.rows[:sample.distinct.count()], frame, size),
		grammar:     f.newGrammar(),
		seen:        map[listIdentity]bool{},
	}
	bases := f.readSources(frame).bases(c.grammar)
	for _, base := range bases {
		frame.Keep(base.Term)
	}
	c.addRanks(f, true)
	for _, base := range bases {
		c.addList(base)
	}
	for cost := 2; cost <= mostFeatureCost; cost++ {
		for listCost := 1; listCost < cost; listCost++ {
			for _, list := range c.byCost[listCost] {
				if c.isFull() || f.ctx.Err() != nil {
					break
				}
				c.extend(list, cost-listCost)
			}
		}
	}
	return &catalog{pool: c.pool, lists: slices.Concat(c.byCost[:]...)}
}

// extend adds the summaries of a list, and the lists that are one step from it, that cost so much more than it does.
func (c *cataloguer) extend(list pipeline, added int) {
	c.poolBuilder.frame.Forget()
	defer c.poolBuilder.frame.Keep(list.Term)()
	if added > plainSummaryCost { // addList has added those
		c.addSummaries(list, added)
	}
	for _, next := range c.grammar.stepsFrom(list, added) {
		c.addList(next)
	}
}

func (c *cataloguer) addSummaries(list pipeline, added int) {
	for _, t := range c.grammar.summariesOf(list, added) {
		c.add(t)
	}
}

// addList keeps a list and its plainest summaries, unless it is known, or has nothing to tell but its length.
func (c *cataloguer) addList(list pipeline) {
	const fewestItems = pageRows / 4
	lists, ok := c.poolBuilder.frame.List(list.Term)
	if !ok || len(lists.Items) < fewestItems || slices.Min(lists.Items) == slices.Max(lists.Items) {
		return
	}
	id := listIdentity{hash: hashOfLists(lists), isBag: list.isBag}
	if c.seen[id] {
		return
	}
	c.seen[id] = true
	c.byCost[list.Cost] = append(c.byCost[list.Cost], list)
	c.addSummaries(list, plainSummaryCost)
}

// bases gives the lists that pipelines start from.
func (s *sources) bases(g *grammar) (bases []pipeline) {
	all := slices.Concat(s.lists, s.others, s.listsOfTexts(), s.listsOfTwo(g), s.listsOfPairs(), s.frequencies())
	slices.SortStableFunc(all, func(a, b view) int { return byCost(a.Term, b.Term) })
	for _, v := range all {
		isBag := v.isBag || !v.Ordered()
		for i, variable := range s.Variables {
			isBag = isBag || s.orderless[i] && v.Uses(variable.Leaf) && v.Op != formula.Frequencies
		}
		mayBeEmpty := !s.always(above(formula.Length.Of(v.Term), 0))
		bases = append(bases, pipeline{Term: v.Term, isBag: isBag, mayBeEmpty: mayBeEmpty})
	}
	return bases
}

// frequencies counts each small number in the position's lists, as games about a mex ask for.
func (s *sources) frequencies() (lists []view) {
	for _, v := range s.variableViews() {
		if v.Sort() == formula.List {
			lists = append(lists, view{Term: formula.Frequencies.Of(v.Term)})
		}
	}
	return lists
}

// listsOfTexts reads each string as lists of numbers.
func (s *sources) listsOfTexts() (lists []view) {
	const cost = 2
	for _, text := range s.variableViews() {
		if text.Sort() != formula.Text {
			continue
		}
		ops := listsOfText(text)
		for _, letter := range text.letters {
			ops = append(ops, formula.Marks(letter), formula.Pieces(letter))
		}
		if s.Mentions.Words == nil { // the rules can only compare letters
			ops = append(ops, formula.AlphabetPlaces)
		}
		for _, op := range ops {
			lists = append(lists, view{Term: op.Of(text.Term).Costing(cost)})
		}
	}
	return lists
}

// listsOfTwo joins each two of the position's lists. Where lists have one length, it also picks the items of one by a
// test of the other's, as the depths of a tree's leaves are picked by the degrees.
func (s *sources) listsOfTwo(g *grammar) (lists []view) {
	const mostLists, mostPicked = 4, 12
	own := firstOf(s.lists, mostLists)
	for i, a := range own {
		for _, b := range own[i+1:] {
			if !a.isBag && !b.isBag {
				lists = append(lists, view{Term: formula.Joined.Of(a.Term, b.Term)})
			}
		}
	}
	for _, picked := range firstOf(slices.Concat(s.lists, s.others), mostPicked) {
		for _, by := range own {
			if picked.Term == by.Term || !picked.Ordered() || !s.haveOneLength(picked.Term, by.Term) {
				continue
			}
			for _, test := range g.plainTests {
				flags := formula.Map.Of(by.Term, test, g.item)
				list := formula.Compressed.Of(picked.Term, flags).Costing(picked.Cost + test.Cost + 1)
				lists = append(lists, view{Term: list, isBag: picked.isBag || by.isBag})
			}
		}
	}
	return lists
}

// listsOfPairs makes a number of each of the position's pairs, or of those that pass a test.
func (s *sources) listsOfPairs() (lists []view) {
	const bodyCost, testCost = 3, 2
	for _, table := range s.tables {
		if !table.isPosition {
			continue
		}
		x, y := table.fields[0], table.fields[1]
		for _, body := range s.rarerPairBodies(x, y) {
			lists = append(lists, view{Term: table.mapped(body).Costing(table.Cost + bodyCost)})
		}
		for _, body := range append(s.pairBodies(x, y), x, y) {
			for _, test := range s.pairTests(x, y) {
				picked := formula.Compressed.Of(table.mapped(body), table.mapped(test))
				lists = append(lists, view{Term: picked.Costing(table.Cost + body.Cost + test.Cost + testCost)})
			}
		}
	}
	return lists
}
