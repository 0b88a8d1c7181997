package search

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
)

// The value of a string, or of a list whose items fall into a few classes, may be that of a small machine which reads
// it from one end. Two beginnings lead to the same state if the table has no ending that tells them apart.

const (
	mostClasses = 5
	mostStates  = 10
)

// learnMachines gives the machines that fit the rows, as folds.
func (s *Search) learnMachines() (machines []*formula.Term) {
	if len(s.Variables) != 1 {
		return nil
	}
	rows := s.wide.fitted
	frame := s.frame(rows)
	for _, classes := range s.classLists() {
		for _, along := range []*formula.Term{classes, formula.Reversed(classes)} {
			words, ok := frame.List(along)
			if !ok || len(words.Items) == 0 || slices.Min(words.Items) < 0 || slices.Max(words.Items) >= mostClasses {
				continue
			}
			root := prefixTree(words, rows)
			if root == nil {
				continue
			}
			if t := s.machineOf(root, along, slices.Max(words.Items)+1); t != nil {
				machines = append(machines, t)
			}
		}
	}
	return machines
}

// classLists gives the ways to read the only variable as a list of classes, from the coarsest.
func (p *Problem) classLists() (lists []*formula.Term) {
	v := p.Variables[0]
	switch v.Leaf.Sort() {
	case formula.Text:
		for _, word := range p.Mentions.Words {
			lists = append(lists, formula.Marks([]rune(word)...).Of(v.Leaf))
		}
		named := v.letters()
		if v.Fillers == nil {
			named = named[1:] // the first is class 0
		}
		if len(named) > 0 {
			lists = append(lists, formula.PlacesAmong(named...).Of(v.Leaf))
		}
	case formula.List:
		x := formula.Element(p.itemName(v.Name))
		for _, class := range classifiers(x) {
			lists = append(lists, formula.Map.Of(v.Leaf, class, x))
		}
	}
	return lists
}

// classifiers gives the commonest ways to sort numbers into a few classes, from the coarsest.
func classifiers(x *formula.Term) []*formula.Term {
	return []*formula.Term{
		parityOf(x), formula.Min.By(x, 1), formula.Min.By(x, 2), formula.Remainder.By(x, 3),
		formula.Min.By(x, 3), formula.Remainder.By(x, 4),
	}
}

// prefix is a node of the tree of all words' beginnings.
type prefix struct {
	next     [mostClasses]*prefix
	value    int64
	hasValue bool
}

// prefixTree gives nil if one word has two values.
func prefixTree(words formula.Column, rows []Row) *prefix {
	root := &prefix{}
	for i, row := range rows {
		node := root
		for _, class := range words.Row(i) {
			if node.next[class] == nil {
				node.next[class] = &prefix{}
			}
			node = node.next[class]
		}
		if node.hasValue && node.value != row.Value {
			return nil
		}
		node.value, node.hasValue = row.Value, true
	}
	return root
}

// isLike reports whether no ending gives two beginnings different values. Either may be nil.
func (p *prefix) isLike(other *prefix) bool {
	if p == nil || other == nil {
		return true
	}
	if p.hasValue && other.hasValue && p.value != other.value {
		return false
	}
	for class := range p.next {
		if !p.next[class].isLike(other.next[class]) {
			return false
		}
	}
	return true
}

// machineOf takes the beginnings from the shortest, and makes a state of each that is like no earlier state. It gives
// nil if that takes too many.
func (p *Problem) machineOf(root *prefix, along *formula.Term, classes int64) *formula.Term {
	states := []*prefix{root}
	var table []int64
	for i := 0; i < len(states); i++ {
		for _, next := range states[i].next[:classes] {
			to := slices.IndexFunc(states, next.isLike)
			if to < 0 {
				to = len(states)
				states = append(states, next)
			}
			if next != nil && !states[to].hasValue {
				states[to].value, states[to].hasValue = next.value, next.hasValue
			}
			table = append(table, int64(to))
		}
		if len(states) > mostStates {
			return nil
		}
	}
	state, item := formula.Field(p.unusedName("state", "q"), 0), formula.Field(p.unusedName("x", "v"), 1)
	step := formula.Lookup(table).Of(formula.Add.Of(formula.Multiply.By(state, classes), item))
	last := formula.Fold(along, step, state, item, 0)
	values := map[int64]int64{}
	for i, s := range states {
		values[int64(i)] = s.value
	}
	return p.writeTable(last, noModulus, values)
}
