package search

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The features of a position are the leaves of the bank: its Ints, and the
// summaries of each view of its lists and strings.

// view is a list that is made from the variables.
type view struct {
	*formula.Term
	item  *formula.Term   // stands for its items
	parts []*formula.Term // the Ints that it is a tuple of, if it is
	of    *Variable
}

// fresh gives the first of some names that no variable has.
func (p *Problem) fresh(names ...string) string {
	for ; ; names[0] += "_" {
		for _, name := range names {
			if !slices.ContainsFunc(p.Variables, func(v Variable) bool { return v.Name == name || strings.HasPrefix(v.Name, name+"[") }) {
				return name
			}
		}
	}
}

func (p *Problem) place() *formula.Term { return formula.Index(p.fresh("i", "j")) }

// views lists those that differ on the sample, from the shortest.
func (f *fit) views() (views []view) {
	seen := map[[2]uint64]bool{}
	add := func(v view) {
		column, ok := f.pages[0].List(v.Term)
		key := [2]uint64{uint64(v.Sort())}
		for row := 0; row < pageRows && ok; row++ {
			for _, n := range append(slices.Clip(column.Row(row)), -1<<60) {
				key[1] = (key[1] ^ key[1]>>31 + uint64(n)) * weights[0]
			}
		}
		if !v.Ordered() {
			key[0] = 9
		}
		if ok && len(column.Items) > 0 && !seen[key] {
			views, seen[key] = append(views, v), true
		}
	}
	var queue []view
	for i := range f.Variables {
		if v := &f.Variables[i]; v.Leaf.Sort() != formula.Int {
			names := []string{"x", "v"}
			if len(v.Name) > 2 && v.Name[0] != '_' && v.Name[0] < 0x80 && v.Name[0] != 'i' {
				names = []string{v.Name[:1], "x"}
			}
			queue = append(queue, view{Term: v.Leaf, item: formula.Element(f.fresh(names...)), of: v})
		}
	}
	ints := f.ints()
	for count := len(ints); count >= max(len(ints)-1, 2); count-- {
		queue = append(queue, view{Term: formula.Tuple(ints[:count]...), item: formula.Element(f.fresh("h", "v")), parts: ints[:count]})
	}
	for _, v := range queue {
		queue = append(queue, v.derived()...)
	}
	slices.SortStableFunc(queue, func(a, b view) int { return a.Cost - b.Cost })
	for _, v := range queue {
		if !f.Linear || v.IsLinear() {
			add(v)
		}
	}
	return views
}

// derived puts a variable in order, reworks that, and takes a part: each step may be left out.
func (v view) derived() (views []view) {
	apply := func(to []*formula.Term, ops ...*formula.Op) []*formula.Term {
		for _, t := range to {
			for i := 0; i < len(ops) && t.Ordered(); i++ {
				to = append(to, ops[i].Of(t))
			}
		}
		return to
	}
	var terms []*formula.Term
	switch own := []*formula.Term{v.Term}; {
	case v.Sort() == formula.Text:
		ops := []*formula.Op{formula.Counts, formula.Runs}
		for _, letter := range v.of.letters() {
			ops = append(ops, formula.WithLetter(letter)[5:]...)
		}
		if strings.Trim(string(v.of.Alphabet), "0123456789") == "" {
			ops = append(ops, formula.Digits)
		}
		terms = slices.Concat(apply(own, formula.Slices(formula.Text)...), apply(apply(apply(own, ops...)[1:], formula.Sorted), formula.Slices(formula.List)...))
	case v.parts != nil && len(v.parts) < 3:
	case v.parts != nil:
		terms = apply(apply(own, formula.Sorted), formula.Counts, formula.Steps)
	default:
		terms = apply(own, formula.Sorted, formula.Set, formula.SortedSet)
		terms = apply(apply(terms, formula.Counts, formula.Gaps, formula.Steps, formula.Runs, formula.Accumulate), formula.Slices(formula.List)...)
	}
	for _, t := range terms[min(1, len(terms)):] {
		views = append(views, view{Term: t, item: v.item, of: v.of})
	}
	return views
}

func (v *Variable) letters() []rune { return v.Alphabet[:min(len(v.Alphabet), 6)] }

// featureSet gathers features up to a cost.
type featureSet struct {
	*fit
	terms []*formula.Term
	most  int
}

func (s *featureSet) add(terms ...*formula.Term) {
	for _, t := range terms {
		if t.Sort() == formula.Bool {
			t = formula.Count.Of(t).Costing(t.Cost)
		}
		if t.Cost <= s.most {
			s.terms = append(s.terms, t)
		}
	}
}

// compare adds the comparisons of features of one kind, which a reader takes in at once.
func (s *featureSet) compare(kin ...*formula.Term) {
	for i, a := range kin {
		for _, b := range kin[i+1:] {
			cost := max(a.Cost, b.Cost) + 2
			if cost <= s.most+1 {
				s.terms = append(s.terms, formula.Subtract.Of(a, b).Costing(cost), formula.Min.Of(a, b).Costing(cost), formula.Distance.Of(a, b).Costing(cost))
			}
		}
	}
}

func (f *fit) features(views []view) []*formula.Term {
	s := &featureSet{fit: f, terms: f.ints(), most: 5 + f.level}
	bodies := f.bodies(len(views) > 0)
	for _, v := range views {
		if v.Sort() == formula.Text {
			s.ofText(v)
		} else if len(v.parts) != 2 {
			s.ofList(v)
			s.ofItems(v, bodies)
		}
	}
	if ints := f.ints(); len(ints) >= 2 {
		// Games like Wythoff's are lost at the multiples of a root that depends on the pairs' differences.
		for step := int64(1); step <= 5; step++ {
			turn := formula.Divide.By(formula.Distance.Of(ints[0], ints[1]), step)
			s.terms = append(s.terms, formula.Beatty(2-step, step*step+4, 2).Of(turn).Costing(5+int(min(step-1, 1))))
		}
	}
	return s.terms
}

func (s *featureSet) ofText(v view) {
	t := v.Term
	s.add(formula.Length.Of(t), formula.Length.Of(formula.Set.Of(t)), formula.Palindrome.Of(t), formula.Misses.Of(t), formula.SameEnds.Of(t))
	var counts, pairs, triples []*formula.Term
	for _, letter := range v.of.letters() {
		for _, op := range formula.WithLetter(letter)[:5] {
			s.add(op.Of(t))
		}
		counts = append(counts, formula.WithLetter(letter)[0].Of(t))
		for _, second := range v.of.letters() {
			s.add(formula.CountWord([]rune{letter, second}).Of(t))
		}
		pairs, triples = append(pairs, formula.CountRun(letter, 2).Of(t)), append(triples, formula.CountRun(letter, 3).Of(t))
	}
	for _, kin := range [][]*formula.Term{counts, pairs, triples} {
		s.add(kin...)
		s.compare(kin...)
	}
}

func (s *featureSet) ofList(v view) {
	t := v.Term
	for _, op := range []*formula.Op{formula.Length, formula.Sum, formula.NimSum, formula.Least, formula.Most, formula.LeastOrZero, formula.MostOrZero, formula.CommonGcd, formula.Mex} {
		s.add(op.Of(t))
	}
	if s.add(formula.Columns(3).Of(t), formula.Columns(4).Of(t)); !t.Ordered() {
		return
	}
	for _, i := range []int64{0, -1, 1, -2, 2, 3} {
		s.add(formula.At.Of(t, formula.Number(i)).Costing(t.Cost + 1 + int(max(i, -i-1)+1)/2))
	}
	s.add(formula.At.Of(t, formula.Divide.By(formula.Length.Of(t), 2)).Costing(t.Cost + 3))
	for n := range int64(4) {
		s.add(formula.CountOf.Of(t, formula.Number(n)).Costing(t.Cost + 2 + int(n)/2))
	}
	for _, op := range []*formula.Op{formula.Least, formula.Most} {
		s.add(formula.CountOf.Of(t, op.Of(t)).Costing(t.Cost+2), formula.IndexOf.Of(t, op.Of(t)).Costing(t.Cost+3))
	}
	if t.Cost <= 2 {
		s.add(formula.Palindrome.Of(t), formula.Misses.Of(t), formula.IsSorted.Of(t), formula.Holds.Of(t, formula.NimSum.Of(t)))
	}
	s.add(formula.Mex.Of(formula.Map.Of(t, formula.Plus(v.item, -1), v.item)).Costing(t.Cost + 3))
	if cut := formula.Slices(formula.List); t.Cost <= 4 {
		for _, pair := range [][2]int{{0, 1}, {2, 3}, {7, 8}} {
			s.compare(formula.Sum.Of(cut[pair[0]].Of(t)), formula.Sum.Of(cut[pair[1]].Of(t)).Costing(t.Cost+2))
		}
	}
}

// ofItems adds the summaries of something about each item.
func (s *featureSet) ofItems(v view, b *bodies) {
	names := b.names(v, s.place())
	each := func(op *formula.Op, body *formula.Term, extra int, summaries ...*formula.Op) {
		if 2*v.Cost+body.Cost+extra > 6+s.level+min(len(v.parts), 1) || body.Uses(b.place) && (!v.Ordered() || op == formula.TakeWhile) {
			return
		}
		list := op.Of(v.Term, body.Replace(names), v.item)
		for _, summary := range summaries {
			s.add(summary.Of(list).Costing(v.Cost + body.Cost + extra))
		}
	}
	for _, body := range b.ints {
		each(formula.Map, body, 0, formula.Sum, formula.NimSum)
		each(formula.Map, body, 2, formula.Least, formula.Most)
	}
	for _, test := range b.tests {
		each(formula.Map, test, 0, formula.All, formula.Any, formula.Sum)
		each(formula.Filter, test, 2, formula.Sum, formula.NimSum, formula.LeastOrZero, formula.MostOrZero)
		if v.Ordered() {
			each(formula.TakeWhile, test, 1, formula.Length)
		}
	}
	for modulus := int64(2); modulus <= 4 && v.Cost <= 2; modulus++ {
		var counts []*formula.Term
		for residue := range modulus {
			test := formula.Compare(formula.Equal, formula.Remainder.By(v.item, modulus), residue)
			counts = append(counts, formula.Sum.Of(formula.Map.Of(v.Term, test, v.item)).Costing(v.Cost+int(modulus)))
		}
		s.add(counts...)
		s.compare(counts...)
	}
}

// bodies are the short things that can be said of an item. They are over stand-ins, which names replaces.
type bodies struct {
	ints, tests       []*formula.Term
	item, place       *formula.Term
	least, most, size *formula.Term
	others            map[*formula.Term]*formula.Term
}

func (b *bodies) names(v view, place *formula.Term) map[*formula.Term]*formula.Term {
	names := map[*formula.Term]*formula.Term{b.item: v.item, b.place: place, b.least: formula.Least.Of(v.Term), b.most: formula.Most.Of(v.Term), b.size: formula.Length.Of(v.Term)}
	for stand, real := range b.others {
		names[stand] = real
	}
	return names
}

func (f *fit) bodies(needed bool) *bodies {
	b, frame, chance := &bodies{others: map[*formula.Term]*formula.Term{}}, &formula.Frame{Rows: pageRows}, rand.New(rand.NewPCG(4, 5))
	var leaves []*formula.Term
	stand := func(cost int) *formula.Term {
		var column formula.Column
		for i := range pageRows {
			column.Items = append(column.Items, 1+chance.Int64N(4<<(i%6)))
		}
		leaves, frame.Columns = append(leaves, formula.Variable("", formula.Int, len(leaves), true).Costing(cost)), append(frame.Columns, column)
		return leaves[len(leaves)-1]
	}
	b.item, b.place, b.least, b.most, b.size = stand(1), stand(2), stand(3), stand(3), stand(3)
	for _, other := range f.ints() {
		if len(f.ints()) < len(f.Variables) {
			b.others[stand(1)] = other
		}
	}
	if !needed {
		return b
	}
	newBank(frame, leaves, f.Constants).grow(f.ctx, 2000, 5, func(e *entry, values []int64) {
		t := e.term
		if !t.Uses(b.item) {
			return
		} else if t != b.item {
			b.ints = append(b.ints, t)
		}
		for _, n := range []int64{0, 1, 2} {
			if cost := max(t.Cost, 2) + int(n)/2; cost <= 4 || t.Op == formula.Subtract && n == 0 {
				b.tests = append(b.tests, formula.Compare(formula.Equal, t, n).Costing(cost))
				if t.Op != formula.Remainder || n == 1 {
					b.tests = append(b.tests, formula.Compare(formula.AtMost, t, n).Costing(cost), formula.Not(formula.Compare(formula.AtMost, t, n)).Costing(cost))
				}
			}
		}
	})
	for _, test := range formula.Tests {
		b.tests = append(b.tests, test.Of(b.item))
	}
	return b
}
