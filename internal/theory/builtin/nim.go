package builtin

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

func nimSum(heaps []*big.Int) *big.Int {
	total := new(big.Int)
	for _, heap := range heaps {
		total.Xor(total, heap)
	}
	return total
}

func firstPositive(p Position) int {
	return slices.IndexFunc(p, func(v eval.Value) bool { return eval.Sign(v) > 0 })
}

func takeOne(p Position) Choice { return when(firstPositive(p) >= 0, choice(1, firstPositive(p)+1)) }

func boxWork(sizes []float64) float64 {
	positions, total := box(sizes)
	return positions * (total/2 + positionWork) * float64(len(sizes))
}

func nim(s setting) *Theory {
	t := &Theory{
		Name:      "Bouton's theorem",
		Statement: "The player to move loses exactly when the nim-sum of the heaps, their binary sum with no carries, is 0.",
		Work:      overNaturals(0, boxWork), Any: takeOne, Complete: true, Heaps: numbersOf,
		Value: always(func(p Position) game.Value { return game.OfBigGrundy(nimSum(numbersOf(p))) }),
		Best: func(p Position, target *big.Int) iter.Seq[Choice] {
			return func(yield func(Choice) bool) {
				heaps := numbersOf(p)
				change := xor(nimSum(heaps), target)
				for i, heap := range heaps {
					if left := xor(heap, change); less(left, heap) && !yield(choice(sub(heap, left), i+1)) {
						return
					}
				}
			}
		},
	}
	if !s.misere {
		return t
	}
	large := func(p Position) (indices []int) {
		for i, heap := range p {
			if less(one, heap.BigInt()) {
				indices = append(indices, i)
			}
		}
		return indices
	}
	t.Name, t.Heaps = "Bouton's theorem for misère play", nil
	t.Statement = "While some heap has 2 or more, the player to move loses exactly when the nim-sum is 0. After that, exactly when it is 1."
	t.Reason = func(p Position) string {
		return fmt.Sprintf("Here the nim-sum is %v, and the heaps of 2 or more number %d.", nimSum(numbersOf(p)), len(large(p)))
	}
	t.Value = always(func(p Position) game.Value { return winsIf((nimSum(numbersOf(p)).Sign() != 0) == (large(p) != nil)) })
	asNormal := t.Best
	t.Best = func(p Position, _ *big.Int) iter.Seq[Choice] {
		// Only the move that takes the last large heap differs, or one made after it. Both aim for 1.
		if len(large(p)) < 2 {
			return func(yield func(Choice) bool) {
				for c := range asNormal(p, one) {
					if last := large(p); (last == nil || last[0]+1 == int(c[1].Int())) && !yield(c) {
						return
					}
				}
			}
		}
		return asNormal(p, zero)
	}
	return t
}

func bash(s setting) *Theory {
	// rest is 0 in a lost position.
	rest := func(p Position, target *big.Int) *big.Int {
		if s.misere {
			target = one
		}
		return s.mod(sub(p[0].BigInt(), target), add(p[1].BigInt(), one))
	}
	t := &Theory{
		Name:      "Bachet's rule",
		Statement: "Any move can be answered so that the two take m + 1 together. So the player to move loses exactly when m + 1 divides the heap.",
		Complete:  true,
		Work: overNaturals(2, func(sizes []float64) float64 {
			if sizes[1] == 0 {
				return Outside
			}
			return sizes[0] * (min(sizes[0], sizes[1]) + positionWork)
		}),
		Value: always(func(p Position) game.Value {
			if s.misere {
				return winsIf(rest(p, zero).Sign() != 0)
			}
			return game.OfBigGrundy(rest(p, zero))
		}),
		Best: only(func(p Position, target *big.Int) Choice {
			take := rest(p, target)
			return when(take.Sign() > 0 && !less(p[0].BigInt(), take) && !less(p[1].BigInt(), target), choice(take))
		}),
		Any: func(p Position) Choice { return when(eval.Sign(p[0]) > 0, choice(1)) },
		Reason: func(p Position) string {
			size := add(p[1].BigInt(), one)
			return fmt.Sprintf("Here %v leaves %v on division by %v.", p[0].BigInt(), s.mod(p[0].BigInt(), size), size)
		},
	}
	if s.misere {
		t.Statement = strings.Replace(t.Statement, "m + 1 divides the heap", "the heap leaves 1 on division by m + 1", 1)
	}
	return t
}

func staircase(setting) *Theory {
	odd := func(p Position) (heaps []*big.Int) {
		for i := 0; i < len(p); i += 2 {
			heaps = append(heaps, p[i].BigInt())
		}
		return heaps
	}
	return &Theory{
		Name:      "the staircase rule",
		Statement: "Coins that are moved on to an odd step can be moved straight on. So the game is Nim with the odd steps as its heaps.",
		Any:       takeOne, Complete: true, Heaps: odd,
		Value: always(func(p Position) game.Value { return game.OfBigGrundy(nimSum(odd(p))) }),
		Work: overNaturals(0, func(sizes []float64) float64 {
			for i := len(sizes) - 2; i >= 0; i-- {
				sizes[i] += sizes[i+1] / 2
			}
			return boxWork(sizes)
		}),
		Best: func(p Position, target *big.Int) iter.Seq[Choice] {
			return func(yield func(Choice) bool) {
				change, more := xor(nimSum(odd(p)), target), true
				for i := 0; i < len(p) && more; i += 2 {
					if gain := sub(xor(p[i].BigInt(), change), p[i].BigInt()); gain.Sign() < 0 {
						more = yield(choice(gain.Neg(gain), i+1))
					} else if gain.Sign() > 0 && i+1 < len(p) && !less(p[i+1].BigInt(), gain) {
						more = yield(choice(gain, i+2))
					}
				}
			}
		},
	}
}

func moore(s setting) *Theory {
	if k := s.parameter("k"); !k.IsInt() || k.Int() < 1 || k.Int() > 1<<30 {
		return nil
	}
	k := int(s.parameter("k").Int())
	// balanced lowers at most k heaps so that every binary column adds up to a multiple of k + 1.
	balanced := func(p Position) (after []*big.Int, changed bool) {
		var lowered []int
		free, top := make([]bool, len(p)), 0
		for _, heap := range numbersOf(p) {
			after, top = append(after, new(big.Int).Set(heap)), max(top, heap.BitLen())
		}
		for bit := top - 1; bit >= 0; bit-- {
			s.check()
			var holders []int
			for i, heap := range after {
				if free[i] {
					heap.SetBit(heap, bit, 0)
				} else if heap.Bit(bit) == 1 {
					holders = append(holders, i)
				}
			}
			if extra := len(holders) % (k + 1); extra > 0 && k+1-extra <= len(lowered) {
				for _, i := range lowered[:k+1-extra] {
					after[i].SetBit(after[i], bit, 1)
				}
			} else {
				for _, i := range holders[:extra] {
					after[i].SetBit(after[i], bit, 0)
					lowered, free[i] = append(lowered, i), true
				}
			}
		}
		return after, lowered != nil
	}
	return &Theory{
		Name:      "Moore's theorem",
		Statement: "Write the heaps in binary. The player to move loses exactly when the ones in every column number a multiple of k + 1.",
		Work: overNaturals(0, func(sizes []float64) float64 {
			positions, _ := box(sizes)
			return positions * positions * 50
		}),
		Value: always(func(p Position) game.Value {
			_, wins := balanced(p)
			return winsIf(wins)
		}),
		Best: only(func(p Position, _ *big.Int) Choice {
			after, wins := balanced(p)
			return when(wins, choice(after))
		}),
		Any: lowerOne,
	}
}

func lasker(setting) *Theory {
	// swapped exchanges 4k + 3 and 4k + 4, so it is its own inverse.
	swapped := func(n *big.Int) *big.Int {
		if low := n.Bit(0) + 2*n.Bit(1); low == 3 {
			return add(n, one)
		} else if low == 0 && n.Sign() > 0 {
			return sub(n, one)
		}
		return n
	}
	return &Theory{
		Name:      "Lasker's rule",
		Statement: "A heap's Grundy value is its size, except that the values of 4k + 3 and 4k + 4 are exchanged.",
		Work:      overNaturals(1, func(sizes []float64) float64 { return 4 * sizes[0] * sizes[0] }),
		Value:     always(func(p Position) game.Value { return game.OfBigGrundy(swapped(p[0].BigInt())) }),
		Any:       func(p Position) Choice { return when(eval.Sign(p[0]) > 0, choice(1, 0)) },
		Best: only(func(p Position, target *big.Int) Choice {
			n := p[0].BigInt()
			if less(swapped(target), n) {
				return choice(sub(n, swapped(target)), 0)
			}
			return when(less(target, swapped(n)), choice(0, 1)) // 1 + (4k + 2) has the value 4k + 3
		}),
	}
}

func turtles(setting) *Theory {
	heads := func(p Position) (places []*big.Int) {
		for i, coin := range []byte(p[0].Str()) {
			if coin == 'H' {
				places = append(places, big.NewInt(int64(i+1)))
			}
		}
		return places
	}
	return &Theory{
		Name:      "the turning rule",
		Statement: "A head in place n plays as a Nim heap of n stones.",
		Heaps:     heads, Complete: true,
		Work:  overText("HT", func(s string) float64 { return exponential(2, len(s)) * float64(len(s)*len(s)*5) }),
		Value: always(func(p Position) game.Value { return game.OfBigGrundy(nimSum(heads(p))) }),
		Any:   func(p Position) Choice { return when(heads(p) != nil, choice(strings.IndexByte(p[0].Str(), 'H')+1, 0)) },
		Best: func(p Position, target *big.Int) iter.Seq[Choice] {
			return func(yield func(Choice) bool) {
				change := xor(nimSum(heads(p)), target)
				for _, head := range heads(p) {
					if other := xor(head, change); less(other, head) && !yield(choice(head, other)) {
						return
					}
				}
			}
		},
	}
}

func redistribute(setting) *Theory {
	// leveled has the largest pile pair off the others, and then keep what pairs it too, if it can.
	leveled := func(p Position) (after []*big.Int, changed bool) {
		after = numbersOf(p)
		var live []int
		for i, pile := range after {
			if pile.Sign() > 0 {
				live = append(live, i)
			}
		}
		slices.SortStableFunc(live, func(a, b int) int { return after[a].Cmp(after[b]) })
		for i := 0; i < len(live); i += 2 {
			changed = changed || i+1 == len(live) || after[live[i]].Cmp(after[live[i+1]]) != 0
		}
		if !changed {
			return after, false
		}
		largest, rest := live[len(live)-1], live[:len(live)-1]
		after[largest] = zero
		if len(rest)%2 == 1 {
			after[largest], rest = after[rest[0]], rest[1:]
		}
		for i := 0; i < len(rest); i += 2 {
			after[rest[i]] = after[rest[i+1]]
		}
		return after, true
	}
	return &Theory{
		Name:      "the pairing rule",
		Statement: "The player to move loses exactly when the piles pair off equally. Otherwise the largest pile has enough stones to level the rest.",
		Work: overNaturals(0, func(sizes []float64) float64 {
			sizes = slices.DeleteFunc(sizes, func(size float64) bool { return size == 0 })
			_, total := box(sizes)
			ways := 1.0 // to share out the stones, among piles in no order
			for i := range sizes {
				ways *= (total/2 + float64(i) + 1) / float64(i+1)
			}
			return ways * ways * 30
		}),
		Value: always(func(p Position) game.Value {
			_, wins := leveled(p)
			return winsIf(wins)
		}),
		Best: only(func(p Position, _ *big.Int) Choice {
			after, wins := leveled(p)
			return when(wins, choice(after))
		}),
		Any: lowerOne,
	}
}

// lowerOne takes one stone, in a game whose choice is the heaps after the move.
func lowerOne(p Position) Choice {
	after, i := numbersOf(p), firstPositive(p)
	if i >= 0 {
		after[i] = sub(after[i], one)
	}
	return when(i >= 0, choice(after))
}
