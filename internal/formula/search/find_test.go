package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/formula"
)

// position is the cells of a row.
type position = [][]int64

func variable(name string, sort formula.Sort, column int) Variable {
	return Variable{Name: name, Leaf: formula.Variable(name, sort, column, true)}
}

// pose makes a problem of some positions, which start with the smallest. It holds the last quarter out.
func pose(variables []Variable, positions []position, sort formula.Sort, value func(position) int64) Problem {
	var rows []Row
	for id, cells := range positions {
		rows = append(rows, Row{Cells: cells, Value: value(cells), ID: id})
	}
	cut := len(rows) * 3 / 4
	return Problem{Variables: variables, Sort: sort, Within: rows[:cut], HeldOut: rows[cut:]}
}

// ofNumber poses a function of n, from 0 to 399.
func ofNumber(sort formula.Sort, value func(n int64) int64) Problem {
	var positions []position
	for n := range int64(400) {
		positions = append(positions, position{{n}})
	}
	variables := []Variable{variable("n", formula.Int, 0)}
	return pose(variables, positions, sort, func(p position) int64 { return value(p[0][0]) })
}

// ofPair poses a function of a and b, whose sum is below 40.
func ofPair(sort formula.Sort, value func(a, b int64) int64) Problem {
	var positions []position
	for sum := range int64(40) {
		for a := range sum + 1 {
			positions = append(positions, position{{a}, {sum - a}})
		}
	}
	variables := []Variable{variable("a", formula.Int, 0), variable("b", formula.Int, 1)}
	return pose(variables, positions, sort, func(p position) int64 { return value(p[0][0], p[1][0]) })
}

// allLists gives every list of some items up to a length, from the shortest.
func allLists(items []int64, longest int) (positions []position) {
	lists := [][]int64{nil}
	for range longest {
		var longer [][]int64
		for _, list := range lists {
			for _, item := range items {
				extended := append(slices.Clone(list), item)
				longer = append(longer, extended)
				positions = append(positions, position{extended})
			}
		}
		lists = longer
	}
	return positions
}

// ofHeaps poses a function of up to three heaps, each below 10.
func ofHeaps(sort formula.Sort, value func(heaps []int64) int64) Problem {
	variables := []Variable{variable("heaps", formula.List, 0)}
	positions := allLists([]int64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, 3)
	return pose(variables, positions, sort, func(p position) int64 { return value(p[0]) })
}

// ofWord poses a function of a string of up to eight letters, each a or b.
func ofWord(sort formula.Sort, value func(word []int64) int64) Problem {
	word := variable("s", formula.Text, 0)
	word.Alphabet = []rune("ab")
	return pose([]Variable{word}, allLists([]int64{'a', 'b'}, 8), sort, func(p position) int64 { return value(p[0]) })
}

// Each case is named after the part of the search that finds its formula.
func TestFindGivesTheFormula(t *testing.T) {
	cases := []struct {
		name    string
		problem Problem
		want    string
	}{
		{
			"period",
			ofNumber(formula.Bool, func(n int64) int64 { return bit(n%7 == 0 || n%7 == 2) }),
			"n % 7 in (0, 2)",
		},
		{
			"exceptions",
			ofNumber(formula.Bool, func(n int64) int64 { return bit(n == 4 || n%5 == 0) }),
			"n == 4 or n % 5 == 0",
		},
		{
			"zones",
			ofNumber(formula.Bool, func(n int64) int64 {
				return bit(n == 2 || (4 <= n && n <= 6) || (10 <= n && n <= 18) || (28 <= n && n <= 54) ||
					(82 <= n && n <= 162) || n >= 244)
			}),
			"any(3 ** k < n <= 2 * 3 ** k for k in range(n.bit_length() + 8))",
		},
		{
			"one atom",
			ofPair(formula.Bool, func(a, b int64) int64 { return bit((a+b)%3 == 0) }),
			"(a + b) % 3 == 0",
		},
		{
			"logic by cases",
			ofPair(formula.Bool, func(a, b int64) int64 { return bit(a%3 == 0 && b > 6) }),
			"b > 6 and a % 3 == 0",
		},
		{
			"numeric by cases",
			ofPair(formula.Int, func(a, b int64) int64 {
				if a > b {
					return a % 3
				}
				return b
			}),
			"b if a <= b else a % 3",
		},
		{
			"sum of heaps",
			ofHeaps(formula.Int, func(heaps []int64) (sum int64) {
				for _, size := range heaps {
					sum ^= size % 3
				}
				return sum
			}),
			"xor(h % 3 for h in heaps)",
		},
		{
			"features of a list",
			ofHeaps(formula.Int, func(heaps []int64) int64 { return slices.Max(heaps) - slices.Min(heaps) }),
			"max(heaps) - min(heaps)",
		},
		{
			"features of a string",
			ofWord(formula.Bool, func(word []int64) int64 { return bit(word[0] == word[len(word)-1]) }),
			"s[0] == s[-1]",
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			found := Find(t.Context(), c.problem)
			if found.Formula == nil || found.Failure != nil {
				t.Fatalf("got %+v, want %s", found, c.want)
			}
			if got := found.Formula.String(); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if !c.problem.Fits(found.Formula) {
				t.Errorf("%v does not fit", found.Formula)
			}
		})
	}
}

func TestFindNamesTheLargerRowOnWhichAFormulaFails(t *testing.T) {
	const odd = 398
	found := Find(t.Context(), ofNumber(formula.Bool, func(n int64) int64 { return bit(n%3 == 0 || n == odd) }))
	if found.Formula == nil || found.Formula.String() != "n % 3 == 0" {
		t.Fatalf("got %+v, want n %% 3 == 0", found)
	}
	if found.Failure == nil || numberOf(*found.Failure) != odd {
		t.Errorf("it fails at %v, want at %d", found.Failure, odd)
	}
}

func TestFindGivesNoFormulaForNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	found := Find(t.Context(), ofNumber(formula.Bool, func(int64) int64 { return random.Int64N(2) }))
	if found.Formula != nil || len(found.Near) > 0 {
		t.Errorf("got %+v, want nothing", found)
	}
}

func TestFindGivesNearMisses(t *testing.T) {
	problem := ofPair(formula.Bool, func(a, b int64) int64 {
		isException := (a*a*31+b*b*b*17)%89 == 5
		return bit((a%2 == 0) != isException)
	})
	found := Find(t.Context(), problem)
	if found.Formula != nil || len(found.Near) == 0 {
		t.Fatalf("got %+v, want only near misses", found)
	}
	if got := found.Near[0].Formula.String(); got != "a % 2 == 0" {
		t.Errorf("the nearest is %s, want a %% 2 == 0", got)
	}
}

func TestLinearKeepsToWhatAProofCanFollow(t *testing.T) {
	problem := ofPair(formula.Int, func(a, b int64) int64 { return a * b })
	if found := Find(t.Context(), problem); found.Formula == nil {
		t.Error("a * b was not found")
	}
	problem.Linear = true
	if found := Find(t.Context(), problem); found.Formula != nil {
		t.Errorf("got %v, but a * b has no linear formula", found.Formula)
	}
}

func TestFindStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if found := Find(ctx, ofNumber(formula.Int, func(n int64) int64 { return n })); found.Formula != nil {
		t.Errorf("got %v from a search that was cancelled before it began", found.Formula)
	}
}
