package misere

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/listing"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

var ctx = context.Background()

func rulesOfCode(t *testing.T, code string) Rules {
	t.Helper()
	g, err := heap.Parse(code)
	if err != nil {
		t.Fatal(err)
	}
	return RulesOf(g)
}

func quotientOf(t *testing.T, code string, largest int) *Quotient {
	t.Helper()
	b := NewBuilder(rulesOfCode(t, code), game.Limits{})
	if err := b.Extend(ctx, largest, AnyWork); err != nil {
		t.Fatal(err)
	}
	return b.Quotient()
}

// The figures are those that Aaron Siegel's MisereSolver gives.
func TestKnownQuotients(t *testing.T) {
	const toProof = math.MaxInt
	cases := []struct {
		code                     string
		largest, order, pPortion int
		period                   *heap.Period
	}{
		{"0.33", toProof, 6, 2, &heap.Period{Length: 3}},
		{"0.123", toProof, 20, 5, &heap.Period{Preperiod: 5, Length: 5}},
		{"0.77", toProof, 40, 9, &heap.Period{Preperiod: 71, Length: 12}},
		{"0.15", toProof, 42, 12, &heap.Period{Preperiod: 66, Length: 10}},
		{"0.152", toProof, 34, 6, &heap.Period{Preperiod: 25, Length: 48}},
		{"0.07", 30, 360, 65, nil},
		{"4.7", 21, 138, 31, nil},
		{"0.644", 70, 108, 7, nil},
	}
	for _, c := range cases {
		q := quotientOf(t, c.code, c.largest)
		got, want := fmt.Sprint(q.Order(), len(q.PPortion()), q.Period), fmt.Sprint(c.order, c.pPortion, c.period)
		if got != want {
			t.Errorf("%s: got %s, want %s", c.code, got, want)
		}
	}
}

// games gives how many random ones a test tries. GRUNDY_PROGRAMS asks for more.
func games(usual int) int {
	if count, err := strconv.Atoi(os.Getenv("GRUNDY_PROGRAMS")); err == nil {
		return count
	}
	return usual
}

// table is a game on a few heaps: the parts that each move of each leaves.
type table [][][]int

func randomTable(random *rand.Rand, heaps int) table {
	moves := make(table, heaps)
	for n := 1; n < heaps; n++ {
		for range random.IntN(4) {
			var parts []int
			for range random.IntN(3) {
				parts = append(parts, random.IntN(n))
			}
			moves[n] = append(moves[n], parts)
		}
	}
	return moves
}

func (moves table) rules() Rules {
	return Rules{WorkPerMove: 1, Moves: func(_ context.Context, n int, visit func([]int)) error {
		for _, parts := range moves[n] {
			visit(parts)
		}
		return nil
	}}
}

// plainSearch plays sums out, with Nim heaps beside them. Nim heap n is written as -n.
type plainSearch struct {
	rules Rules
	known map[string]bool
}

func (p plainSearch) options(heaps []int) (options [][]int) {
	for i, n := range heaps {
		leave := func(parts []int) { options = append(options, slices.Concat(heaps[:i], parts, heaps[i+1:])) }
		if n >= 0 {
			p.rules.Moves(ctx, n, leave)
		}
		for smaller := n + 1; smaller <= 0; smaller++ {
			leave([]int{smaller})
		}
	}
	return options
}

func (p plainSearch) loses(heaps []int, misere bool) bool {
	heaps = slices.DeleteFunc(slices.Sorted(slices.Values(heaps)), func(n int) bool { return n == 0 })
	key := fmt.Sprint(heaps, misere)
	loses, found := p.known[key]
	if !found {
		options := p.options(heaps)
		isLost := func(option []int) bool { return p.loses(option, misere) }
		loses = !slices.ContainsFunc(options, isLost) && (len(options) > 0 || !misere)
		p.known[key] = loses
	}
	return loses
}

// nimValue gives the size of the Nim heap that makes a sum a loss.
func (p plainSearch) nimValue(heaps []int, misere bool) (size int) {
	for !p.loses(append(slices.Clip(heaps), -size), misere) {
		size++
	}
	return size
}

func bigs(heaps []int) (sizes []*big.Int) {
	for _, n := range heaps {
		sizes = append(sizes, big.NewInt(int64(n)))
	}
	return sizes
}

func randomSum(random *rand.Rand, mostHeaps, largest int) (heaps []int) {
	for range random.IntN(mostHeaps + 1) {
		heaps = append(heaps, random.IntN(largest+1))
	}
	return heaps
}

// someWork ends the quotients that are infinite. What was found before that is tested all the same.
const someWork = 1_000_000

func TestRandomQuotientsAgreeWithSearch(t *testing.T) {
	const heaps = 8
	largestOrder := 0
	for seed := range games(40) {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		rules := randomTable(random, heaps).rules()
		if seed%2 == 0 {
			rules = rulesOfCode(t, fmt.Sprintf("%d.%x%o", 4*random.IntN(2), random.IntN(16), random.IntN(64)))
		}
		b := NewBuilder(rules, game.Limits{})
		if err := b.Extend(ctx, heaps-1, someWork); err != nil && err != ErrOutOfWork {
			t.Fatal(err)
		}
		q := b.Quotient()
		largestOrder = max(largestOrder, q.Order())
		search := plainSearch{rules, map[string]bool{}}
		for range 30 {
			sum := randomSum(random, 4, q.Largest())
			if got := q.IsP(q.ElementOf(bigs(sum)...)); got != search.loses(sum, true) {
				t.Fatalf("seed %d: the quotient says that %v is lost: %v", seed, sum, got)
			}
		}
		checkReduced(t, q.Monoid)
		checkPresentation(t, q.Monoid)
		checkAgainstGrowing(t, rules, q)
	}
	if largestOrder < 20 {
		t.Errorf("the largest quotient had only %d elements", largestOrder)
	}
}

// checkReduced makes sure that any two elements differ in some sum.
func checkReduced(t *testing.T, m *Monoid) {
	t.Helper()
	seen := map[string]bool{}
	for x, loses := range newVerifier(m, &meter{}).losesWith {
		if seen[loses.String()] {
			t.Fatalf("%s is indistinguishable from an earlier element", m.Word(Element(x)))
		}
		seen[loses.String()] = true
	}
}

// checkAgainstGrowing holds the heaps that were guessed and verified against the way that guesses nothing.
func checkAgainstGrowing(t *testing.T, rules Rules, q *Quotient) {
	t.Helper()
	b := NewBuilder(rules, game.Limits{})
	b.meter.start(ctx, AnyWork)
	if err := b.grow(q.Largest()); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(b.found.Heaps, q.Heaps) || !slices.Equal(b.found.Words(), q.Words()) {
		t.Fatalf("the heaps are %v by guessing, and %v without", q.Heaps, b.found.Heaps)
	}
}

// powersOf reads a word of generators from a to z.
func powersOf(word string) (powers [26]int) {
	for word = strings.TrimPrefix(word, "1"); word != ""; {
		rest := strings.TrimLeft(word[1:], "^0123456789")
		power, _ := strconv.Atoi(strings.TrimPrefix(word[1:len(word)-len(rest)], "^"))
		powers[word[0]-'a'] = max(power, 1)
		word = rest
	}
	return powers
}

// checkPresentation multiplies each element by each generator, by the written relations alone.
func checkPresentation(t *testing.T, m *Monoid) {
	t.Helper()
	var rules [][2][26]int
	for _, relation := range m.Relations() {
		rules = append(rules, [2][26]int{powersOf(relation.Left), powersOf(relation.Right)})
	}
	rewrite := func(word *[26]int) bool {
		for _, rule := range rules {
			next, applies := *word, true
			for g := range next {
				applies = applies && word[g] >= rule[0][g]
				next[g] += rule[1][g] - rule[0][g]
			}
			if applies {
				*word = next
				return true
			}
		}
		return false
	}
	for x := range Element(m.Order()) {
		for g, generator := range m.Generators {
			word := powersOf(m.Word(x))
			word[g]++
			for rewrite(&word) {
			}
			if want := m.Word(m.Times(x, generator)); word != powersOf(want) {
				t.Fatalf("%s times %s is %s, and the relations give %v", m.Word(x), m.Word(generator), want, word)
			}
		}
	}
}

func TestPeriodHoldsBeyondItsProof(t *testing.T) {
	for _, code := range []string{"0.77", "0.123", "0.152", "0.71", "0.1", "0.3033"} {
		proved := quotientOf(t, code, math.MaxInt)
		rules := rulesOfCode(t, code)
		rules.Code = nil
		b := NewBuilder(rules, game.Limits{})
		if err := b.Extend(ctx, 3*proved.Largest(), AnyWork); err != nil {
			t.Fatal(err)
		}
		for n, want := range b.Quotient().Heaps {
			if got := proved.ElementOf(big.NewInt(int64(n))); got != want {
				t.Fatalf("%s: the period gives %d for heap %d, want %d", code, got, n, want)
			}
		}
	}
}

func TestStoppingLosesNothing(t *testing.T) {
	const code, largest = "0.07", 27
	b := NewBuilder(rulesOfCode(t, code), game.Limits{})
	stops := 0
	for work := int64(100); b.Extend(ctx, largest, work) != nil; work += work / 2 {
		stops++
		sofar := b.Quotient()
		if want := quotientOf(t, code, sofar.Largest()); !slices.Equal(sofar.Heaps, want.Heaps) {
			t.Fatalf("stopped at %v, want %v", sofar.Heaps, want.Heaps)
		}
	}
	if stops < 10 || b.Quotient().Order() != 176 {
		t.Errorf("%d stops, and then order %d", stops, b.Quotient().Order())
	}

	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if err := b.Extend(cancelled, 30, AnyWork); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v from a cancelled context", err)
	}
	tight := NewBuilder(rulesOfCode(t, code), game.Limits{Memory: 200_000})
	err := tight.Extend(ctx, 40, AnyWork)
	if err == nil || diag.From(err).Kind != diag.Limit || tight.Quotient().Largest() < 10 {
		t.Errorf("got %v at heap %d, with little memory", err, tight.Quotient().Largest())
	}
}

// graphOf lists the sums that play reaches from one, which is node 0.
func graphOf(search plainSearch, root []int) (moves [][]listing.Node) {
	nodes := map[string]listing.Node{}
	var nodeOf func(heaps []int) listing.Node
	nodeOf = func(heaps []int) listing.Node {
		key := fmt.Sprint(slices.Sorted(slices.Values(heaps)))
		node, found := nodes[key]
		if !found {
			node = listing.Node(len(moves))
			nodes[key] = node
			moves = append(moves, nil)
			for _, option := range search.options(heaps) {
				next := nodeOf(option)
				moves[node] = append(moves[node], next)
			}
		}
		return node
	}
	nodeOf(root)
	return moves
}

func TestRandomGeneraAgreeWithSearch(t *testing.T) {
	const heaps = 7
	bySets := 0
	for seed := range games(40) {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		rules := randomTable(random, heaps).rules()
		search := plainSearch{rules, map[string]bool{}}
		sum := append(randomSum(random, 1, heaps-1), heaps-1)
		genus, err := new(Genera).Of(ctx, graphOf(search, sum), 0)
		if err != nil || genus.Grundy != search.nimValue(sum, false) {
			t.Fatalf("seed %d: %v has the genus %v, with %v", seed, sum, genus, err)
		}
		for twos := range len(genus.Exponents) + 2 {
			want := search.nimValue(append(slices.Repeat([]int{-2}, twos), sum...), true)
			if genus.exponent(twos) != want {
				t.Fatalf("seed %d: %v has the genus %v, and exponent %d is %d", seed, sum, genus, twos, want)
			}
		}
		other, known, _ := NewGenusBuilder(rules, game.Limits{}).Genus(ctx, bigs(sum), heaps-1, someWork)
		if known {
			bySets++
			if other.String() != genus.String() {
				t.Fatalf("seed %d: %v has the genus %v by sets, want %v", seed, sum, other, genus)
			}
		}
	}
	if bySets < games(40)/2 {
		t.Errorf("the sets gave only %d genera", bySets)
	}
}
