package prove

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A position may hold more than the claim speaks of, such as whose turn it is and a running total. This file then looks
// for a formula of its own. It supposes that the items of the list matter only by their remainders, and the ints beside
// it likewise, solves that smaller game, and fits a decision tree to it.

const (
	mostModulus   = 4
	mostByCounts  = 4000    // positions of the smaller game
	movesByCounts = 100_000 // from all of them
	mostCount     = 11      // of the items with one remainder
	// longestForPairs bounds a list in which the rules try each two items, since that work grows as its cube.
	longestForPairs = 16
)

// valuesByCounts gives a condition for the losing positions, or "".
func (o *outline) valuesByCounts(ctx context.Context, claim string) string {
	for _, modulus := range o.moduli(claim) {
		c := &counted{outline: o, modulus: modulus}
		if !c.explainsSamples() {
			continue
		}
		if formula := c.fit(ctx); formula != "" {
			return formula
		}
	}
	return ""
}

var remainderByLiteral = regexp.MustCompile(`% *(\d+)`)

// moduli lists 1, 2, and the small numbers by which the rules or a formula take remainders.
func (o *outline) moduli(formula string) []int64 {
	moduli := []int64{1, 2}
	for _, match := range remainderByLiteral.FindAllStringSubmatch(formula, -1) {
		n, _ := strconv.ParseInt(match[1], 10, 64)
		moduli = append(moduli, n)
	}
	syntax.Inspect(o.file.Syntax().Module, func(node syntax.Node) bool {
		if op, isOp := node.(*syntax.BinOp); isOp && op.Op == syntax.Mod {
			if n, isLiteral := eval.Literal(op.Right); isLiteral && n.Kind() == eval.KindInt {
				moduli = append(moduli, n.Int())
			}
		}
		return true
	})
	slices.Sort(moduli)
	return slices.DeleteFunc(slices.Compact(moduli), func(n int64) bool { return n < 1 || n > mostModulus })
}

// counted is the smaller game, for one modulus.
type counted struct {
	*outline
	modulus int64
}

// features gives a position of the smaller game: for each remainder the count of the items that leave it, and then the
// ints. One that has no count and is above its bound is replaced by the least such with the same remainder.
func (c *counted) features(p *sample) []int64 {
	features := make([]int64, c.modulus)
	for _, item := range p.items {
		features[remainder(item, c.modulus)]++
	}
	for _, i := range c.intCells() {
		n, cell := p.cells[i], c.frame.Cells[i]
		if cell.Count == 0 && n > cell.Low {
			n = cell.Low + 1 + (n-cell.Low-1)%c.modulus
		}
		features = append(features, n)
	}
	return features
}

// explainsSamples reports whether the samples that have the same features have the same outcome.
func (c *counted) explainsSamples() bool {
	isLost := map[string]bool{}
	for _, p := range c.solved {
		key := fmt.Sprint(c.features(p))
		if was, isSeen := isLost[key]; isSeen && was != (p.value == 0) {
			return false
		}
		isLost[key] = p.value == 0
	}
	return true
}

// fit solves the smaller game, and gives a formula for its losing positions, or "".
func (c *counted) fit(ctx context.Context) string {
	small := newSampler(c.file, c.start)
	small.key = func(p *sample) string { return fmt.Sprint(c.features(p)) }
	small.movesLeft = movesByCounts
	for _, features := range c.allFeatures() {
		state, err := c.file.At(ctx, c.start.Arguments(c.intsWith(features)))
		if err != nil || len(state) != 1 || small.solve(ctx, state[0], 0) == nil {
			return ""
		}
	}
	var rows featureRows
	var lost []outcome
	for _, p := range small.solved {
		rows = append(rows, c.features(p))
		lost = append(lost, outcomeOf(p.value == 0))
	}
	tree := fitTree(c.cases(rows), c.questions(rows), lost)
	if tree == "" {
		return ""
	}
	list, _ := c.start.HeapCell()
	var names, counts []string
	for r := range c.modulus {
		names = append(names, countName(r))
		counts = append(counts, fmt.Sprintf("sum(x %% %d == %d for x in %s)", c.modulus, r, c.names[list]))
	}
	return fmt.Sprintf("(lambda %s: %s)(%s)", strings.Join(names, ", "), tree, strings.Join(counts, ", "))
}

// countName names the count of the items that leave a remainder.
func countName(r int64) string { return fmt.Sprint("leaving_", r) }

// allFeatures lists the positions of the smaller game, with counts as high as there is room for.
func (c *counted) allFeatures() [][]int64 {
	highest := int64(mostCount)
	if c.frame.Touched > 1 {
		highest = min(highest, longestForPairs/c.modulus)
	}
	for most := highest; most > 1; most-- {
		all := [][]int64{nil}
		extend := func(low, count int64) {
			var longer [][]int64
			for _, features := range all[:min(len(all), mostByCounts+1)] {
				for n := range count {
					longer = append(longer, append(slices.Clip(features), low+n))
				}
			}
			all = longer
		}
		for range c.modulus {
			extend(0, most+1)
		}
		for _, i := range c.intCells() {
			if cell := c.frame.Cells[i]; cell.Count == 0 {
				extend(cell.Low, c.modulus+1)
			} else {
				extend(cell.Low, cell.Count)
			}
		}
		if len(all) <= mostByCounts {
			return all
		}
	}
	return nil
}

// intsWith gives the ints of a position that has some features.
func (c *counted) intsWith(features []int64) []eval.Value {
	list, _ := c.start.HeapCell()
	var items []eval.Value
	var spacing int64 // of the items that have one remainder
	if c.start.HasSet() {
		spacing = c.modulus
	}
	for item := c.frame.Cells[list].Low; item < c.frame.Cells[list].Low+c.modulus; item++ {
		count := features[remainder(item, c.modulus)]
		for k := range count {
			items = append(items, eval.Int(item+k*spacing))
		}
	}
	var ints []eval.Value
	for _, n := range features[c.modulus:] {
		ints = append(ints, eval.Int(n))
	}
	return slices.Insert(ints, list, items...)
}

// featureRows is the features of each sample.
type featureRows [][]int64

// ask gives the tests of a value against each int from low to below high. The format has a verb for that int.
func (rows featureRows) ask(format string, low, high int64, holds func(features []int64, n int64) bool) (q question) {
	for n := low; n < high; n++ {
		t := test{text: fmt.Sprintf(format, n)}
		for _, features := range rows {
			t.outcomes = append(t.outcomes, outcomeOf(holds(features, n)))
		}
		q = append(q, t)
	}
	return q
}

// askRemainder gives the tests that tell the remainder of one feature.
func (rows featureRows) askRemainder(name string, at, by int64) question {
	format := fmt.Sprint(name, " %% ", by, " == %d")
	return rows.ask(format, 0, by-1, func(f []int64, n int64) bool { return remainder(f[at], by) == n })
}

// askValue gives the tests of one feature against each int from low to below high.
func (rows featureRows) askValue(name string, at, low, high int64) question {
	return rows.ask(name+" == %d", low, high, func(f []int64, n int64) bool { return f[at] == n })
}

// cases gives tests that tell all that the smaller game knows of the ints beside the list.
func (c *counted) cases(rows featureRows) (tests []test) {
	for k, i := range c.intCells() {
		at, cell := c.modulus+int64(k), c.frame.Cells[i]
		tests = append(tests, rows.askValue(c.names[i], at, cell.Low, cell.Low+max(cell.Count-1, 1))...)
		if cell.Count == 0 {
			tests = append(tests, rows.askRemainder(c.names[i], at, c.modulus)...)
		}
	}
	return tests
}

// questions lists what a tree may ask of the counts.
func (c *counted) questions(rows featureRows) (questions []question) {
	const mostTold, mostDifference = 3, 4
	for a := range c.modulus {
		name := countName(a)
		questions = append(questions, rows.askValue(name, a, 0, 1), rows.askValue(name, a, 0, mostTold))
		for by := int64(2); by <= mostModulus; by++ {
			questions = append(questions, rows.askRemainder(name, a, by))
		}
		for b := range a {
			isAtMost := func(f []int64, n int64) bool { return f[a]-f[b] <= n }
			format := name + " - " + countName(b) + " <= %d"
			questions = append(questions, rows.ask(format, -mostDifference, mostDifference, isAtMost))
		}
	}
	return questions
}

// remainder is Python's n % by, for a positive by.
func remainder(n, by int64) int64 { return (n%by + by) % by }
