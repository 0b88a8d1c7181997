package misere

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/grundy-dev/grundy/internal/solve/listing"
)

// Genus is Conway's summary of a position in both kinds of play.
type Genus struct {
	Grundy int // its value in normal play
	// Exponents[i] is the misère Grundy value of the position with i Nim heaps of 2 added: the size of the Nim heap
	// that makes that a loss. The last two then alternate for ever.
	Exponents []int
}

// String writes a genus as 2^1420. If an exponent has two digits, they are written as in 11^(6,10,8).
func (g Genus) String() string {
	const largestDigit = 9
	exponents := make([]string, len(g.Exponents))
	for i, exponent := range g.Exponents {
		exponents[i] = strconv.Itoa(exponent)
	}
	if slices.Max(g.Exponents) > largestDigit {
		return fmt.Sprintf("%d^(%s)", g.Grundy, strings.Join(exponents, ","))
	}
	return fmt.Sprintf("%d^%s", g.Grundy, strings.Join(exponents, ""))
}

func (g Genus) exponent(i int) int {
	if last := len(g.Exponents) - 1; i > last {
		i = last - (i-last)%2
	}
	return g.Exponents[i]
}

// trimmed drops the exponents that only go on alternating.
func trimmed(exponents []int) []int {
	for last := len(exponents) - 1; last >= 2 && exponents[last] == exponents[last-2]; last-- {
		exponents = exponents[:last]
	}
	return exponents
}

// mex gives the least number that is not in a set, and empties that.
func mex(seen *bitset.BitSet) int {
	least := 0
	for seen.Test(uint(least)) {
		least++
	}
	seen.ClearAll()
	return least
}

// genusOf gives that of a position from those of its options.
func genusOf(options []*Genus) Genus {
	var seen bitset.BitSet
	longest := 0
	for _, option := range options {
		seen.Set(uint(option.Grundy))
		longest = max(longest, len(option.Exponents))
	}
	genus := Genus{Grundy: mex(&seen)}
	for i := 0; ; i++ {
		for _, option := range options {
			seen.Set(uint(option.exponent(i)))
		}
		if i > 0 { // a heap of 2 can be taken, or left as a heap of 1
			before := uint(genus.Exponents[i-1])
			seen.Set(before).Set(before ^ 1)
		}
		if i == 0 && len(options) == 0 { // whoever cannot move wins
			seen.Set(0)
		}
		genus.Exponents = append(genus.Exponents, mex(&seen))
		// The options' exponents alternate by now, so once one of these repeats, all do.
		if i >= max(longest, 2) && genus.Exponents[i] == genus.Exponents[i-2] {
			genus.Exponents = trimmed(genus.Exponents)
			return genus
		}
	}
}

// ErrCycle says that a position has no genus, since play from it need not end.
var ErrCycle = errors.New("play can go round a cycle")

// Genera holds those of a graph's nodes. Its zero value is ready for use. After an error it is of no further use.
type Genera struct {
	ofNode   []*Genus // nil if it is not known
	distinct map[string]*Genus
}

// inHand marks a node whose options are being solved.
var inHand = new(Genus)

// Of finds the genus of a node, by a search. The graph may have grown since the last call.
func (g *Genera) Of(ctx context.Context, moves [][]listing.Node, root listing.Node) (Genus, error) {
	g.ofNode = append(g.ofNode, make([]*Genus, len(moves)-len(g.ofNode))...)
	// A line of play may be millions of moves long, so the search has a stack of its own.
	type frame struct {
		node listing.Node
		left []listing.Node // the options that are yet to be looked at
	}
	stack := []frame{{root, moves[root]}}
	g.ofNode[root] = inHand
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if len(top.left) == 0 {
			if err := ctx.Err(); err != nil {
				return Genus{}, err
			}
			g.ofNode[top.node] = g.combine(moves[top.node])
			stack = stack[:len(stack)-1]
			continue
		}
		next := top.left[0]
		top.left = top.left[1:]
		switch g.ofNode[next] {
		case inHand:
			return Genus{}, ErrCycle
		case nil:
			g.ofNode[next] = inHand
			stack = append(stack, frame{next, moves[next]})
		}
	}
	return *g.ofNode[root], nil
}

// combine gives the genus of a node whose options are solved. Few genera are distinct, so each is held once.
func (g *Genera) combine(options []listing.Node) *Genus {
	var genera []*Genus
	for _, option := range options {
		if !slices.Contains(genera, g.ofNode[option]) {
			genera = append(genera, g.ofNode[option])
		}
	}
	genus := genusOf(genera)
	key := genus.String()
	if g.distinct == nil {
		g.distinct = map[string]*Genus{}
	}
	if g.distinct[key] == nil {
		g.distinct[key] = &genus
	}
	return g.distinct[key]
}
