package main

import (
	"fmt"
	"math/bits"
)

// families generates the games of the literature on automatic proofs of winning strategies.
func families() []*family {
	return []*family{
		subtractionGames(), takeOrDivide(), slowNim(), monotonicNim(), greedyNim(), endNim(),
		staircaseNim(), circularNim(), weltersGame(), wythoffVariants(), narrowChomp(),
	}
}

// subtractionGames has a game for every set of up to four takes, each of at most ten.
func subtractionGames() *family {
	const mostTakes, largestTake = 4, 10
	f := &family{name: "subtraction"}
	for set := uint(1); set < 1<<largestTake; set++ { // bit k stands for the take k + 1
		if bits.OnesCount(set) > mostTakes {
			continue
		}
		takes := ""
		for k := range largestTake {
			if set&(1<<k) != 0 {
				takes += fmt.Sprintf("%d,", k+1)
			}
		}
		rules := fmt.Sprintf("def moves(n):\n    return [n - k for k in (%s) if k <= n]", takes)
		f.add(sampleGame{name: takes, rules: rules, words: "0..200"})
	}
	return f
}

// takeOrDivide lets a move take a few counters, or divide the heap: at any time, or only with no remainder.
func takeOrDivide() *family {
	const rules = `def moves(n):
    yield from range(max(n - %d, 0), n)
    if %s:
        yield n // %d`
	f := &family{name: "take or divide"}
	for most := 1; most <= 3; most++ {
		for divisor := 2; divisor <= 5; divisor++ {
			for _, when := range []string{"n", fmt.Sprintf("n and n %% %d == 0", divisor)} {
				f.addWithMisere(sampleGame{
					name:  fmt.Sprintf("1..%d, or by %d if %s", most, divisor, when),
					rules: fmt.Sprintf(rules, most, when, divisor),
					words: "0..200",
				})
			}
		}
	}
	return f
}

// slowNim limits how many counters a move takes.
func slowNim() *family {
	f := &family{name: "slow Nim"}
	for count := 2; count <= 3; count++ {
		for most := takeLimit(1); most <= 5; most++ {
			moves := lowerOneHeap("True", most.leastLeft("0"))
			f.addWithMisere(heapRules{count: count, variant: most.variant(), moves: moves}.game())
		}
	}
	return f
}

var usualLimits = []takeLimit{1, 2, noLimit}

// monotonicNim keeps the heaps in rising order.
func monotonicNim() *family {
	f := &family{name: "monotonic Nim"}
	for count := 2; count <= 4; count++ {
		for _, most := range usualLimits {
			moves := lowerOneHeap("True", most.leastLeft("h[i - 1] if i else 0"))
			rules := heapRules{count: count, variant: most.variant(), where: "h == sorted(h)", moves: moves}
			f.addWithMisere(rules.game())
		}
	}
	return f
}

// greedyNim takes only from a largest heap.
func greedyNim() *family {
	f := &family{name: "greedy Nim"}
	for count := 2; count <= 4; count++ {
		for _, most := range usualLimits {
			moves := lowerOneHeap("h[i] == max(h)", most.leastLeft("0"))
			f.addWithMisere(heapRules{count: count, variant: most.variant(), moves: moves}.game())
		}
	}
	return f
}

// endNim takes only from the first or the last heap that is not empty.
func endNim() *family {
	f := &family{name: "end Nim"}
	for count := 2; count <= 4; count++ {
		for _, most := range usualLimits {
			if count == 4 && most != noLimit {
				continue
			}
			moves := lowerOneHeap("not any(h[:i]) or not any(h[i + 1:])", most.leastLeft("0"))
			f.addWithMisere(heapRules{count: count, variant: most.variant(), moves: moves}.game())
		}
	}
	return f
}

// staircaseNim moves counters from a heap to the one before it, or from the first heap out of the game.
func staircaseNim() *family {
	const moves = `
    for i in range(len(h)):
        for k in range(1, h[i] + 1):
            yield [x - k * (j == i) + k * (j == i - 1) for j, x in enumerate(h)]`
	f := &family{name: "staircase Nim"}
	for count := 2; count <= 5; count++ {
		f.addWithMisere(heapRules{count: count, moves: moves}.game())
	}
	return f
}

// circularNim has its heaps in a circle, and takes from some neighbours at once.
func circularNim() *family {
	const moves = `
    for i in range(len(h)):
        for g in product(*[range(x + 1) if (j - i) %% len(h) < %d else [x] for j, x in enumerate(h)]):
            if sum(g) < sum(h):
                yield g`
	f := &family{name: "circular Nim"}
	for count := 3; count <= 5; count++ {
		for span := 1; span < count; span++ {
			variant := fmt.Sprintf("%d at a time", span)
			f.add(heapRules{count: count, variant: variant, moves: fmt.Sprintf(moves, span)}.game())
		}
	}
	return f
}

// weltersGame is Nim in which no two heaps may be equal.
func weltersGame() *family {
	const moves = `
    for i in range(len(h)):
        for k in range(h[i]):
            if k not in h:
                yield sorted(h[:i] + [k] + h[i + 1:])`
	f := &family{name: "Welter's game"}
	for count := 2; count <= 4; count++ {
		f.addWithMisere(heapRules{count: count, where: "all(p < q for p, q in pairwise(h))", moves: moves}.game())
	}
	return f
}

// wythoffVariant gives a game of two heaps. A move takes k from one heap, if the condition mayTakeOne holds.
// Or it takes k from the first, and from the second any number that the expression secondTakes lists.
func wythoffVariant(name, mayTakeOne, secondTakes string) sampleGame {
	const rules = `def moves(x, y):
    for k in range(1, max(x, y) + 1):
        if k <= x and %[1]s:
            yield x - k, y
        if k <= y and %[1]s:
            yield x, y - k
    for k in range(1, x + 1):
        for m in %[2]s:
            if 0 < m <= y:
                yield x - k, y - m`
	return sampleGame{name: name, rules: fmt.Sprintf(rules, mayTakeOne, secondTakes), words: "0..25 0..25"}
}

func wythoffVariants() *family {
	f := &family{name: "Wythoff variants"}
	differingByUnder := func(gap int) sampleGame {
		secondTakes := fmt.Sprintf("range(k - %d, k + %d)", gap-1, gap)
		return wythoffVariant(fmt.Sprint("differing by under ", gap), "True", secondTakes)
	}
	f.addWithMisere(differingByUnder(1)) // Wythoff's own game
	f.addWithMisere(differingByUnder(2))
	f.add(differingByUnder(3))

	sameIf := func(condition string) string { return "[k] if " + condition + " else []" }
	for most := 1; most <= 4; most++ {
		few := fmt.Sprint("k <= ", most)
		f.add(wythoffVariant(fmt.Sprintf("up to %d from both", most), "True", sameIf(few)))
		f.add(wythoffVariant(fmt.Sprintf("up to %d from one", most), few, "[k]"))
	}

	const odd, even = "k % 2 == 1", "k % 2 == 0"
	for _, fromOne := range []string{odd, even, "True"} {
		for _, fromBoth := range []string{odd, even} {
			f.add(wythoffVariant(fromOne+" from one, "+fromBoth+" from both", fromOne, sameIf(fromBoth)))
		}
	}
	return f
}

// narrowChomp has two long rows above a few short ones, and a board of two thin arms. The heaps are the lengths of
// the rows, and the first square of the first row may not be taken.
func narrowChomp() *family {
	const moves = `
    for i in range(len(h)):
        for k in range(i == 0, h[i]):
            yield h[:i] + [min(x, k) for x in h[i:]]`
	f := &family{name: "narrow Chomp"}
	f.addWithMisere(heapRules{count: 2, where: "a >= b and a > 0", moves: moves}.game())

	addShortThirdRows := func(rows int, falling string, longest int) {
		for most := 1; most <= longest; most++ {
			variant := fmt.Sprint("the third up to ", most)
			where := fmt.Sprintf("%s and a > 0 and c <= %d", falling, most)
			f.add(heapRules{count: rows, variant: variant, where: where, moves: moves}.game())
		}
	}
	addShortThirdRows(3, "a >= b >= c", 4)
	addShortThirdRows(4, "a >= b >= c >= d", 2)

	f.addWithMisere(sampleGame{
		name:  "two arms",
		rules: "def moves(x, y):\n    return [(k, y) for k in range(1, x)] + [(x, k) for k in range(1, y)]",
		words: "1..25 1..25",
	})
	return f
}
