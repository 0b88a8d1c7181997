package periodic

import (
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// This file reads values and moves from a Game, for heaps of any size.

// Heap is a position that is one of a game's heaps.
type Heap struct {
	kind int
	Size *big.Int // the n of heap n
}

// HeapOf reads a position, in its canonical form, as a heap from which the rules hold. It reports false for any other.
func (g *Game) HeapOf(args eval.Value) (Heap, bool) {
	p := g.finder.Proof
	for k, kind := range p.Kinds {
		low := eval.Int(plainInts(kind.Position.Args)[kind.Cell])
		size := new(big.Int)
		lowered := symbolic.WithInt(args, kind.Cell, func(own eval.Value) eval.Value {
			size.Sub(own.BigInt(), low.BigInt())
			return low
		})
		if size.Cmp(big.NewInt(int64(p.Regular))) >= 0 && shape.Compare(lowered, kind.Position.Args) == 0 {
			return Heap{k, size}, true
		}
	}
	return Heap{}, false
}

// Value gives that of a position in its canonical form, if it is a small one or a heap whose value is known.
func (g *Game) Value(args eval.Value) (value uint16, isKnown bool) {
	h, isHeap := g.HeapOf(args)
	if !isHeap {
		value, isKnown = g.finder.small[shape.Key(args)]
		return value, isKnown
	}
	n, isKnown := g.standIn(h)
	if !isKnown {
		return 0, false
	}
	return g.valueOf(h.kind, n), true
}

// valueOf gives that of heap n of a kind, which must be known.
func (g *Game) valueOf(kind, n int) uint16 {
	if g.proved {
		return g.finder.supposed(kind, n)
	}
	return g.system.Kinds[kind].Values[n]
}

// standIn gives a heap that fits an int, and has the same options as another. It reports false if those are not known.
func (g *Game) standIn(h Heap) (n int, isKnown bool) {
	p := g.finder.Proof
	if !g.proved {
		_, added, _ := p.extremes()
		return int(h.Size.Int64()), h.Size.Cmp(big.NewInt(int64(g.heaps-added))) < 0
	}
	reach := big.NewInt(int64(p.reach()))
	if h.Size.Cmp(reach) < 0 {
		return int(h.Size.Int64()), true
	}
	beyond := new(big.Int).Sub(h.Size, reach)
	return p.reach() + int(beyond.Mod(beyond, big.NewInt(int64(p.Period.Length))).Int64()), true
}

// Splits reports whether a move may leave more than one heap.
func (g *Game) Splits() bool { return g.finder.Splits() }

// Kinds counts the kinds of heap.
func (g *Game) Kinds() int { return len(g.finder.Kinds) }

// EachMove visits moves from a heap whose value is known, until visit returns false. It gives the value that each
// leads to, and a function that makes its positions. Where the heap has too many moves, some are left out, but every
// value that a move leads to is met. It reports whether it has visited them all.
func (g *Game) EachMove(h Heap, visit func(value uint16, parts func() []eval.Value) bool) (areAll bool) {
	f := g.finder
	n, _ := g.standIn(h)
	// Each move from a stand-in leaves a heap that is past the preperiod. The largest one takes the other tokens.
	surplus := new(big.Int).Sub(h.Size, big.NewInt(int64(n)))
	for _, rule := range f.Kinds[h.kind].Rules {
		if rule.Residue != n%f.Modulus {
			continue
		}
		plus := f.valueOfFixed(rule)
		cameToEnd := f.eachSharing(rule, n, func(sizes []int) bool {
			value := plus
			for i, size := range sizes {
				value ^= g.valueOf(rule.Heaps[i], size)
			}
			return visit(value, func() []eval.Value { return f.partsOf(rule, sizes, surplus) })
		})
		if !cameToEnd {
			return false
		}
	}
	return surplus.Sign() == 0 || !g.Splits()
}

// partsOf gives the positions that a rule leaves, with heaps of some sizes and with more tokens in the largest.
func (p *Proof) partsOf(rule Rule, sizes []int, surplus *big.Int) []eval.Value {
	parts := rule.fixedArguments()
	for i, size := range sizes {
		tokens := big.NewInt(int64(size))
		if i == slices.Index(sizes, slices.Max(sizes)) {
			tokens.Add(tokens, surplus)
		}
		kind := p.Kinds[rule.Heaps[i]]
		parts = append(parts, symbolic.WithInt(kind.Position.Args, kind.Cell, func(low eval.Value) eval.Value {
			return eval.BigInt(tokens.Add(tokens, low.BigInt()))
		}))
	}
	return parts
}
