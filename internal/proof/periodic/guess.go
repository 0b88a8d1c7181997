package periodic

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// This file guesses the kinds and their rules from the moves of a few heaps. Nothing rests on a guess: check 2 then
// holds it against the file for all sizes.

// The ways in which a guess fails.
var (
	errNoSuchMove = errors.New("a rule gives a move that the file has not")
	errNoRules    = errors.New("no few rules give the moves")
)

const (
	mostRules = 1200 // of one kind
	// A part counts as a heap if it has at least this share of the tokens. Every split in three has such parts.
	leastShare = 5
)

// guess is one try. It fills in the kinds and rules of the finder's proof, whose modulus is set.
type guess struct {
	*finder
	size   int // of the heaps that are looked at
	margin int // the int that heap 0 of each kind has
}

// sample is the states that the moves of a position lead to, by their keys.
type sample map[string][]eval.Value

func sumKey(parts []eval.Value) string {
	keys := make([]string, len(parts))
	for i, part := range parts {
		keys[i] = shape.Key(part)
	}
	slices.Sort(keys)
	return strings.Join(keys, "+")
}

func repsOf(state rules.State) (reps []eval.Value) {
	for _, part := range state {
		reps = append(reps, part.Rep)
	}
	return reps
}

func sampleOf(states ...rules.State) sample {
	s := sample{}
	for _, state := range states {
		parts := repsOf(state)
		s[sumKey(parts)] = parts
	}
	return s
}

// sampleAt lists the moves of a position, just once for all guesses.
func (f *finder) sampleAt(args eval.Value) sample {
	key := shape.Key(args)
	if f.samples[key] == nil {
		f.samples[key] = sampleOf(f.boundedMovesFrom(args)...)
	}
	return f.samples[key]
}

// run makes the guess. New kinds turn up as it goes.
func (g guess) run() {
	g.Kinds = nil
	g.First.Rules = g.rulesOf(func(n int) sample { return sampleOf(g.firstState(n)) })
	slices.SortFunc(g.First.Rules, func(a, b Rule) int { return a.Residue - b.Residue })
	for k := 0; k < len(g.Kinds); k++ {
		family := g.Kinds[k].Family()
		rules := g.rulesOf(func(n int) sample { return g.sampleAt(family.Member(int64(n))) })
		g.Kinds[k].Rules = rules
	}
	if len(g.Kinds) == 0 {
		automaton.Fail(errNoRules)
	}
}

// rulesOf guesses rules from one heap of each residue, and tries them on the next few.
func (g guess) rulesOf(movesAt func(n int) sample) (rules []Rule) {
	for n := g.size; n < g.size+g.Modulus; n++ {
		rules = append(rules, g.rulesAt(n, movesAt(n))...)
		if len(rules) > mostRules {
			automaton.Fail(errNoRules)
		}
	}
	for n := g.size + g.Modulus; n <= g.size+g.Modulus+mostModulus; n++ {
		moves, covered := movesAt(n), map[string]bool{}
		for _, rule := range rules {
			if !g.cover(rule, n, moves, covered) {
				automaton.Fail(errNoRules)
			}
		}
		if len(covered) < len(moves) {
			automaton.Fail(errNoRules)
		}
	}
	return rules
}

// rulesAt gives rules that have just the moves of heap n. It starts with the moves that leave the most large parts,
// since the rule of such a move also covers those in which a part is small.
func (g guess) rulesAt(n int, moves sample) (rules []Rule) {
	type candidate struct {
		key  string
		rule Rule
	}
	var candidates []candidate
	for _, key := range slices.Sorted(maps.Keys(moves)) {
		candidates = append(candidates, candidate{key, g.ruleOf(n, moves[key])})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(len(b.rule.Heaps)-len(a.rule.Heaps), a.rule.Take-b.rule.Take)
	})
	covered := map[string]bool{}
	for _, c := range candidates {
		if covered[c.key] {
			continue
		}
		if !g.cover(c.rule, n, moves, covered) {
			automaton.Fail(errNoSuchMove)
		}
		rules = append(rules, c.rule)
	}
	return rules
}

// ruleOf gives the rule of which a move from heap n is one.
func (g guess) ruleOf(n int, parts []eval.Value) Rule {
	g.spend(1)
	rule := Rule{Residue: n % g.Modulus, Heaps: []int{}}
	left := 0
	for _, part := range parts {
		kind, size, isHeap := g.heapOf(part)
		if !isHeap {
			rule.Fixed = append(rule.Fixed, Position{part})
			continue
		}
		rule.Heaps = append(rule.Heaps, kind)
		rule.Residues = append(rule.Residues, size%g.Modulus)
		left += size
	}
	if len(rule.Heaps) > 0 {
		rule.Take = n - left
		rule.Residues = rule.Residues[:len(rule.Heaps)-1]
	}
	if len(rule.Heaps) > mostHeaps || len(rule.Fixed) > mostFixed || !isBetween(-mostTake, rule.Take, mostTake) {
		automaton.Fail(errNoRules)
	}
	return rule
}

// heapOf reads a position as a heap, if it has one int that is large and is not a fixed parameter of the game.
func (g guess) heapOf(args eval.Value) (kind, size int, isHeap bool) {
	ints := plainInts(args)
	cell := -1
	for i, n := range ints {
		if n < int64(g.size/leastShare) || g.parameters[parameter{i, n}] {
			continue
		}
		if cell >= 0 {
			automaton.Fail(errNoRules)
		}
		cell = i
	}
	if cell < 0 {
		return 0, 0, false
	}
	size = int(ints[cell]) - g.margin
	first := symbolic.Family{Args: args, Cell: cell}.Member(int64(-size))
	kind = slices.IndexFunc(g.Kinds, func(k Kind) bool {
		return k.Cell == cell && shape.Compare(k.Position.Args, first) == 0
	})
	if kind >= 0 {
		return kind, size, true
	}
	if len(g.Kinds) == mostKinds {
		automaton.Fail(g.obstacle("there are more than %d kinds of heap", mostKinds))
	}
	g.Kinds = append(g.Kinds, Kind{Position: Position{first}, Cell: cell})
	return len(g.Kinds) - 1, size, true
}

// cover notes the moves that a rule gives heap n. It reports whether they are all among some.
func (g guess) cover(rule Rule, n int, moves sample, covered map[string]bool) bool {
	if rule.Residue != n%g.Modulus {
		return true
	}
	return g.eachSharing(rule, n, func(sizes []int) bool {
		g.spend(1)
		parts := rule.fixedArguments()
		for i, size := range sizes {
			parts = append(parts, g.Kinds[rule.Heaps[i]].Family().Member(int64(size)))
		}
		key := sumKey(parts)
		covered[key] = true
		_, isMove := moves[key]
		return isMove
	})
}

func (r Rule) fixedArguments() (parts []eval.Value) {
	for _, fixed := range r.Fixed {
		parts = append(parts, fixed.Args)
	}
	return parts
}

// eachSharing visits the sizes of the heaps of each move that a rule gives heap n, until visit returns false.
// It reports whether it came to the end.
func (p *Proof) eachSharing(rule Rule, n int, visit func(sizes []int) bool) bool {
	if len(rule.Heaps) == 0 {
		return visit(nil)
	}
	var share func(sizes []int, tokens int) bool
	share = func(sizes []int, tokens int) bool {
		if len(sizes) == len(rule.Residues) {
			return tokens < 0 || visit(append(sizes, tokens))
		}
		for size := rule.Residues[len(sizes)]; size <= tokens; size += p.Modulus {
			if !share(append(sizes, size), tokens-size) {
				return false
			}
		}
		return true
	}
	return share(make([]int, 0, mostHeaps), n-rule.Take)
}
