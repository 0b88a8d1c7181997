package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/formula"
)

// view is a list or a string that is made from the variables: one of them, a tuple of the Ints, or a reworking of
// those, such as sorted(heaps)[::2].
type view struct {
	*formula.Term
	item     *formula.Term   // the leaf that stands for its items in a comprehension
	parts    []*formula.Term // the Ints that it is a tuple of, or nil
	alphabet []rune          // of a Text
	letters  []rune          // those of them that formulas may name
	isBag    bool            // its order is only that of some labels, such as a tree's vertices have
}

// views lists the views from the cheapest. Of those that are the same on the sample, it keeps the first.
func (f *fit) views() (views []view) {
	bases := slices.Concat(f.variableViews(), f.tupleViews())
	all := slices.Clone(bases)
	for _, base := range bases {
		all = append(all, derivedViews(base)...)
	}
	if !f.Linear {
		all = append(all, f.readSources(f.sample().Frame).views()...)
	}
	slices.SortStableFunc(all, func(a, b view) int { return cmp.Compare(a.Cost, b.Cost) })

	type identity struct {
		sort    formula.Sort
		ordered bool
		hash    uint64
	}
	seen := map[identity]bool{}
	for _, v := range all {
		if f.Linear && !v.IsLinear() {
			continue
		}
		lists, ok := f.sample().List(v.Term)
		if !ok || len(lists.Items) == 0 {
			continue
		}
		id := identity{sort: v.Sort(), ordered: v.Ordered(), hash: hashOfLists(lists)}
		if !seen[id] {
			seen[id] = true
			views = append(views, v)
		}
	}
	return views
}

// hashOfLists hashes a page's column of lists.
func hashOfLists(lists formula.Column) (hash uint64) {
	const endOfList = -1 << 60 // no item is so large
	mix := func(n int64) { hash = ((hash ^ hash>>31) + uint64(n)) * hashWeights[0] }
	for row := range pageRows {
		for _, n := range lists.Row(row) {
			mix(n)
		}
		mix(endOfList)
	}
	return hash
}

// variableViews gives the variables that are lists or strings.
func (p *Problem) variableViews() (views []view) {
	for _, v := range p.Variables {
		if sort := v.Leaf.Sort(); sort == formula.List || sort == formula.Text {
			item := formula.Element(p.itemName(v.Name))
			views = append(views, view{Term: v.Leaf, item: item, alphabet: v.Alphabet, letters: v.letters()})
		}
	}
	return views
}

// tupleViews gives the tuple of all Int variables, and that of all but the last, which is often a setting of the game.
func (p *Problem) tupleViews() (views []view) {
	const shortestTuple = 2
	if p.reduced || p.isPart {
		return nil // these Ints are of different kinds
	}
	ints := p.intVariables()
	for _, count := range []int{len(ints), len(ints) - 1} {
		if count >= shortestTuple {
			item := formula.Element(p.unusedName("h", "v"))
			views = append(views, view{Term: formula.Tuple(ints[:count]...), item: item, parts: ints[:count]})
		}
	}
	return views
}

// derivedViews gives the reworkings of a variable or a tuple. Those of a list put it in order, rework that, and take a
// part, and each of those steps may be left out.
func derivedViews(base view) (views []view) {
	const shortestReworkedTuple = 3 // the enumerator finds all that can be said of two Ints
	terms := []*formula.Term{base.Term}
	switch {
	case base.Sort() == formula.Text:
		lists := applyEach(terms, listsOfText(base))
		lists = withEach(lists, formula.Sorted)
		lists = withEach(lists, formula.Slices(formula.List)...)
		terms = withEach(terms, formula.Slices(formula.Text)...)
		terms = append(terms, lists...)
	case base.parts == nil:
		terms = withEach(terms, formula.Sorted, formula.Set, formula.SortedSet)
		terms = withEach(terms, formula.Counts, formula.Gaps, formula.Steps, formula.Runs, formula.Accumulate)
		terms = withEach(terms, formula.Slices(formula.List)...)
	case len(base.parts) >= shortestReworkedTuple:
		terms = withEach(terms, formula.Sorted)
		terms = withEach(terms, formula.Counts, formula.Steps)
	}
	for _, t := range terms[1:] { // the first is the base itself
		views = append(views, view{Term: t, item: base.item, alphabet: base.alphabet, letters: base.letters})
	}
	return views
}

// listsOfText gives the operations that make a list of Ints from a variable that is a Text.
func listsOfText(text view) []*formula.Op {
	ops := []*formula.Op{formula.Counts, formula.Runs}
	for _, letter := range text.letters {
		ops = append(ops, formula.LetterLists(letter)...)
	}
	allDigits := strings.Trim(string(text.alphabet), "0123456789") == ""
	if allDigits {
		ops = append(ops, formula.Digits)
	}
	return ops
}

// applyEach applies each operation to each of some lists. A list that has no order is not reworked any further.
func applyEach(lists []*formula.Term, ops []*formula.Op) (results []*formula.Term) {
	for _, list := range lists {
		if !list.Ordered() {
			continue
		}
		for _, op := range ops {
			results = append(results, op.Of(list))
		}
	}
	return results
}

// withEach gives some lists, and after them what each operation makes of them.
func withEach(lists []*formula.Term, ops ...*formula.Op) []*formula.Term {
	return slices.Concat(lists, applyEach(lists, ops))
}

// itemName names the items of a list by its initial, as in "h in heaps", where that reads well. The name i is kept for
// their places.
func (p *Problem) itemName(list string) string {
	isWord := len(list) > 2
	if isWord && list[0] != '_' && list[0] != 'i' && list[0] < utf8.RuneSelf {
		return p.unusedName(list[:1], "x")
	}
	return p.unusedName("x", "v")
}

// placeLeaf makes the leaf that stands for an item's place in a comprehension.
func (p *Problem) placeLeaf() *formula.Term { return formula.Index(p.unusedName("i", "j")) }

// unusedName gives the first of two names that no variable has, or else the first with underscores after it.
func (p *Problem) unusedName(first, second string) string {
	if p.usesName(first) && !p.usesName(second) {
		return second
	}
	for p.usesName(first) {
		first += "_"
	}
	return first
}

// usesName reports whether a variable has some name, or is an item of something that has, as in a[0].
func (p *Problem) usesName(name string) bool {
	isUse := func(used string) bool { return used == name || strings.HasPrefix(used, name+"[") }
	isVariable := slices.ContainsFunc(p.Variables, func(v Variable) bool { return isUse(v.Name) })
	return isVariable || slices.ContainsFunc(p.outerNames, isUse)
}
