package formula

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
)

// This file has the terms and the rows that the other tests work on.

// The columns of a test's frame.
const (
	naturalColumn = iota
	signedColumn
	listColumn
	textColumn
	treeColumn
	boardColumn
	columnCount
)

var (
	natural = Variable("n", Int, naturalColumn, true)
	signed  = Variable("new", Int, signedColumn, false) // a name that C++ reserves
	list    = Variable("a", List, listColumn, true)
	text    = Variable("s", Text, textColumn, true)
	tree    = Variable("edges", Table, treeColumn, true)
	board   = Variable("g", TextTable, boardColumn, true)

	parameters = []Parameter{
		{Name: "n"}, {Name: "new"}, {Name: "a", Sort: List}, {Name: "s", Sort: Text},
		{Name: "edges", Sort: Table}, {Name: "g", Sort: TextTable},
	}

	item      = Element("x")
	place     = Index("i")
	positive  = Plus(natural, 1)
	itemIsOdd = Compare(Equal, Remainder.By(item, 2), 1)

	binaryOps = []*Op{Add, Subtract, Xor, Min, Max, Distance, Between, Multiply, Divide, Remainder, BitAnd, BitOr, Gcd}
)

// automatonCost marks the terms that run an automaton, and keeps them out of the random nestings.
const automatonCost = 99

// everyOp gives a term for each operation, and then random nestings of them.
func everyOp(random *rand.Rand) []*Term {
	terms := slices.Concat(intTerms(), textTerms(), listTerms(), tableTerms(), automatonTerms(), scanTerms(), rowTerms())
	return withNestings(terms, random)
}

func intTerms() (terms []*Term) {
	for _, op := range binaryOps {
		terms = append(terms, op.Of(signed, positive), op.Of(natural, Number(3)))
	}
	others := []*Op{Negate, Beatty(-1, 13, 2), Beatty(-2, 20, 2), Beatty(2, 3, 1)}
	for _, op := range slices.Concat(Functions, Tests, OfExponents, others) {
		terms = append(terms, op.Of(positive))
	}
	// The first is 151 * 751 * 28351 for n = 0, which passes for a prime in four bases. The second has square factors.
	large := Plus(Multiply.By(Divide.By(natural, 4), 1<<31), 3_215_031_751)
	squareful := Multiply.By(Multiply.Of(Plus(natural, 100), Plus(natural, 100)), 10_007)
	for _, n := range []*Term{large, squareful} {
		terms = append(terms, Tests[0].Of(n), primeFunctions[0].Of(n), LargestPrimeFactor.Of(n))
	}
	return terms
}

func textTerms() (terms []*Term) {
	others := []*Op{CountWord([]rune("11")), CountRun('1', 2), SameEnds, Palindrome, Misses}
	for _, op := range slices.Concat(LetterSummaries('1'), others) {
		terms = append(terms, op.Of(text))
	}
	return terms
}

// everyList gives a term for each operation that makes a List.
func everyList() []*Term {
	lists := []*Term{
		list,
		Digits.Of(text),
		Runs.Of(text),
		Counts.Of(text),
		Tuple(natural, signed, positive),
		Map.Of(list, Subtract.Of(Remainder.By(item, 3), place), item),
		Map.Of(list, Subtract.Of(item, Least.Of(list)), item),
		Filter.Of(list, itemIsOdd, item),
		TakeWhile.Of(list, itemIsOdd, item),
	}
	for _, op := range append(Slices(List), Sorted, Set, SortedSet, Counts, Runs, Gaps, Steps, Accumulate) {
		lists = append(lists, op.Of(list))
	}
	for _, op := range LetterLists('1') {
		lists = append(lists, op.Of(text))
	}
	return lists
}

func listTerms() (terms []*Term) {
	for _, made := range everyList() {
		for _, op := range []*Op{Length, Sum, NimSum, LeastOrZero, MostOrZero, CommonGcd, Mex} {
			terms = append(terms, op.Of(made))
		}
		if made.Ordered() {
			terms = append(terms,
				Sum.Of(Map.Of(made, Multiply.Of(item, place), item)),
				IsSorted.Of(made),
				CountOf.Of(made, Number(2)),
				Holds.Of(made, natural))
		}
	}
	return append(terms,
		Least.Of(list),
		Most.Of(list),
		Columns(3).Of(list),
		IndexOf.Of(list, Most.Of(list)),
		At.Of(list, Number(-1)),
		Any.Of(Map.Of(list, itemIsOdd, item)),
		All.Of(Map.Of(list, itemIsOdd, item)),
		Length.Of(oddPlaces.op(Text).Of(text)))
}

// signature sums a List up in a way that depends on each item and its place.
func signature(made *Term) *Term {
	return Sum.Of(Map.Of(made, Multiply.Of(Plus(item, 2), Plus(place, 1)), item))
}

func scanTerms() []*Term {
	sofar, next := Field("r", 0), Field("x", 1)
	rotated := Map.Of(list, Plus(Remainder.Of(Add.Of(place, natural), Length.Of(list)), 1), item)
	larger, heap := Field("y", 2), Element("h")
	ofHeap := Fold(Quotients.Of(heap, Number(2)), Add.Of(Xor.Of(next, sofar), natural), sofar, next, 1)
	terms := []*Term{
		signature(Map.Of(list, ofHeap, heap)),
		signature(Quotients.Of(signed, Plus(natural, 2))),
		signature(WindowSums.Of(list, Divide.By(signed, 3))),
		signature(SumsBefore.Of(list)),
		signature(SumsAfter.Of(list)),
		signature(Map.Of(Filter.Of(list, itemIsOdd, item), Plus(heap, 1), heap)),
		Sum.Of(Map.Of(Filter.Of(list, Or(itemIsOdd, Equal.Of(item, natural)), item), Plus(heap, 1), heap)),
		signature(Frequencies.Of(Gaps.Of(list))),
		FoldPairs(EuclidPairs.Of(natural, signed), Subtract.Of(Divide.Of(larger, next), sofar), sofar, next, larger, 1),
		Fold(list, Max.Of(Subtract.Of(next, sofar), signed), sofar, next, -1),
		LongestRise.Of(list),
		Inversions.Of(list),
		ReachableSum.Of(list, Divide.By(natural, 4)),
		Multiplicity(3).Of(natural),
		DigitsIn(3).Of(natural),
		LargestPrimeFactor.Of(natural),
		Passed([]int64{-3, 4, 9}).Of(signed),
		Length.Of(Cancelled.Of(text)),
		Sum.Of(Shared.Of(list, Digits.Of(text))),
		CountLetter('1').Of(From(Text).Of(text, Number(-2))),
	}
	for _, made := range []*Term{
		Before(List).Of(list, Divide.By(signed, 3)), From(List).Of(list, Divide.By(signed, 3)),
		RunningMost.Of(list), RunningLeast.Of(list), Cancelled.Of(list), Cycles.Of(rotated),
		Marks('1').Of(text), Marks('0', '2').Of(text), PlacesAmong('2', '1').Of(text),
		AlphabetPlaces.Of(text), DigitsAmong.Of(text), Pieces('1').Of(text), Inner(list),
		Places.Of(list, itemIsOdd, item), Stretches.Of(list, itemIsOdd, item),
		Joined.Of(list, Digits.Of(text)), Compressed.Of(list, Digits.Of(text)),
	} {
		terms = append(terms, signature(made))
	}
	return terms
}

func rowTerms() []*Term {
	x, y, z := Field("u", 0), Field("v", 1), Field("w", 2)
	mixed := Subtract.Of(Multiply.By(x, 3), y)
	grid := GridMarks('1').Of(board)
	vertex := Plus(Remainder.Of(natural, Plus(Height.Of(tree), 1)), 1)
	lists := []*Term{
		MapRows(Zip.Of(list, Digits.Of(text)), Add.Of(mixed, Index("j")), x, y),
		MapRows(Neighbours.Of(list), mixed, x, y),
		Sorted.Of(MapRows(Tallies.Of(list), mixed, x, y)),
		MapRows(Segments('0').Of(text), Add.Of(mixed, Multiply.By(z, 7)), x, y, z),
		MapRows(Cells.Of(grid), Add.Of(mixed, Multiply.By(z, 7)), x, y, z),
		MapRows(tree, mixed, x, y),
		Compressed.Of(MapRows(tree, mixed, x, y), MapRows(tree, Compare(AtMost, mixed, 2), x, y)),
		RowAt.Of(grid, Number(-1)), Flattened.Of(Transposed.Of(grid)), DiagonalXors.Of(grid),
		Degrees.Of(tree, positive), Components.Of(tree, positive), Depths.Of(tree, vertex),
		ComponentSizes.Of(tree, positive),
	}
	for _, op := range RowSummaries {
		lists = append(lists, op.Of(tree))
	}
	for _, op := range TreeFolds {
		lists = append(lists, op.Of(tree, vertex))
	}
	differences := MapRows(Zip.Of(text, Reversed(text)), Not(Equal.Of(x, y)), x, y)
	terms := []*Term{Sum.Of(differences), Height.Of(board), Width.Of(board), Diameter.Of(tree), Matching.Of(tree)}
	for _, made := range lists {
		terms = append(terms, signature(made))
	}
	return terms
}

func tableTerms() []*Term {
	return []*Term{
		Lookup([]int64{4, -1, 0}).Of(Remainder.By(signed, 3)),
		Except(natural, []int64{1, 4}, []int64{7, -2}, signed),
		In(natural, []int64{2, 3, 9}),
		In(natural, []int64{0, 1}),
		InZones(natural, Zone{2, 1}, Zone{3, 0}, 4, 1),
		InZones(natural, Zone{5, -2}, Zone{8, -5}, 4, 3),
		InZones(natural, Zone{1, -1}, Zone{1, -1}, 2, 1),
	}
}

func automatonTerms() (terms []*Term) {
	for _, system := range []automaton.System{automaton.Binary, {Radix: 3}, automaton.Fibonacci, automaton.Pell} {
		set := automaton.NewEngine(context.Background(), system).Linear([]int64{3, -7}, 40, false)
		terms = append(terms, Accepts(system, set, natural, Plus(signed, -leastSigned)).Costing(automatonCost))
	}
	return terms
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// withNestings adds terms whose operands are earlier terms, picked at random.
func withNestings(terms []*Term, random *rand.Rand) []*Term {
	const (
		rounds          = 60
		mostOperandCost = 13
	)
	pick := func(sort Sort) *Term {
		for {
			if t := oneOf(random, terms...); t.Sort() == sort && t.Cost <= mostOperandCost {
				return t
			}
		}
	}
	for range rounds {
		terms = append(terms,
			oneOf(random, binaryOps...).Of(pick(Int), pick(Int)),
			Compare(oneOf(random, Equal, AtMost), pick(Int), random.Int64N(4)-1),
			Not(pick(Bool)),
			And(pick(Bool), Or(pick(Bool), pick(Bool))),
			Same.Of(pick(Bool), pick(Bool)),
			If(pick(Bool), pick(Bool), pick(Bool)),
			If(pick(Bool), pick(Int), Count.Of(pick(Bool))))
	}
	return terms
}

// leastSigned is the least value of the variable signed.
const leastSigned = -20

// testRow is a value for each variable.
type testRow struct {
	natural, signed int64
	list            []int64
	text            string
	edges           [][]int64
	board           []string
}

func randomRows(random *rand.Rand, count int) []testRow {
	const longestList = 6
	between := func(low, high int64) int64 { return low + random.Int64N(high-low+1) }
	rows := make([]testRow, count)
	for i := range rows {
		row := &rows[i]
		row.natural = between(0, 49)
		row.signed = between(leastSigned, -leastSigned)
		for range 1 + random.IntN(longestList) {
			row.list = append(row.list, between(0, 5))
		}
		for range 1 + random.IntN(longestList) {
			row.text += string(rune(between('0', '2')))
		}
		for v := range between(0, 8) {
			row.edges = append(row.edges, []int64{between(1, v+1), v + 2})
		}
		row.board = make([]string, between(1, 3))
		for cell := range len(row.board) * int(between(1, 3)) {
			row.board[cell%len(row.board)] += string(rune(between('0', '1')))
		}
	}
	return rows
}

func frameOf(rows []testRow) *Frame {
	columns := make([]Column, columnCount)
	for _, row := range rows {
		columns[naturalColumn].Items = append(columns[naturalColumn].Items, row.natural)
		columns[signedColumn].Items = append(columns[signedColumn].Items, row.signed)
		columns[listColumn].Add(row.list)
		var codes []int64
		for _, letter := range row.text {
			codes = append(codes, int64(letter))
		}
		columns[textColumn].Add(codes)
		columns[treeColumn].Add(append([]int64{2}, slices.Concat(row.edges...)...))
		cells := []int64{0}
		for _, line := range row.board {
			cells[0] = int64(len(line))
			for _, letter := range line {
				cells = append(cells, int64(letter))
			}
		}
		columns[boardColumn].Add(cells)
	}
	return &Frame{Rows: len(rows), Columns: columns}
}

// evaluated is a term, and its values on some rows as a Frame gives them.
type evaluated struct {
	term   *Term
	values []int64
}

// evaluateEveryOp makes random rows, and gives those terms of everyOp that have a value on all of them.
func evaluateEveryOp(t *testing.T, seed uint64, rowCount int) (rows []testRow, terms []evaluated) {
	t.Helper()
	const fewestTerms = 600
	random := rand.New(rand.NewPCG(seed, seed))
	rows = randomRows(random, rowCount)
	frame := frameOf(rows)
	for _, term := range everyOp(random) {
		if values := frame.Ints(term); values != nil {
			terms = append(terms, evaluated{term, values})
		}
	}
	for _, term := range slices.Concat(scanTerms(), rowTerms()) {
		if frame.Ints(term) == nil {
			t.Errorf("%v has no value", term)
		}
	}
	if len(terms) < fewestTerms {
		t.Fatalf("only %d terms have values", len(terms))
	}
	return rows, terms
}
