package main

import (
	"fmt"
	"math/bits"
	"strings"
)

// sampleGame is a rule file, and the words that follow it on a command line.
type sampleGame struct{ name, rules, words string }

type family struct {
	name  string
	games []sampleGame
}

// add takes a game in normal play and, with both, in misère play too.
func (f *family) add(both bool, name, rules, words string) {
	f.games = append(f.games, sampleGame{name, rules, words})
	if both {
		f.games = append(f.games, sampleGame{name + ", misère", rules, words + " --misere"})
	}
}

// overHeaps adds a game over so many heaps. Its body yields lists made from the list h.
func (f *family) overHeaps(both bool, name string, count int, where, body string) {
	names := strings.Join(strings.Split("abcdef"[:count], ""), ", ")
	rules := fmt.Sprintf("from itertools import *\ndef moves(%s):\n    h = [%[1]s]\n%s\n", names, body)
	if where != "" {
		rules += fmt.Sprintf("def start(%s):\n    h = [%[1]s]\n    assert %s\n    return h\n", names, where)
	}
	f.add(both, fmt.Sprintf("%d heaps%s", count, name), rules, strings.Repeat(fmt.Sprintf("0..%d ", []int{2: 25, 3: 10, 4: 7, 5: 4}[count]), count))
}

// lowering is the body in which heap i, where a test holds, falls to each k of a range.
func lowering(test, to string) string {
	return fmt.Sprintf("    for i in range(len(h)):\n        if %s:\n            for k in %s:\n                yield h[:i] + [k] + h[i + 1:]", test, to)
}

// families generates the games of the literature on automatic proofs of winning strategies.
func families() []*family {
	subtraction, divide := &family{name: "subtraction"}, &family{name: "take or divide"}
	for set := uint(1); set < 1<<10; set++ {
		takes := ""
		for k := range 10 {
			takes += map[bool]string{true: fmt.Sprint(k+1, ",")}[set>>k&1 == 1]
		}
		if bits.OnesCount(set) <= 4 {
			subtraction.add(false, takes, "def moves(n):\n    return [n - k for k in ("+takes+") if k <= n]", "0..200")
		}
	}
	for most := 1; most <= 3; most++ {
		for by := 2; by <= 5; by++ {
			for _, when := range []string{"n", fmt.Sprint("n and n % ", by, " == 0")} {
				divide.add(true, fmt.Sprintf("1..%d, or by %d if %s", most, by, when), fmt.Sprintf("def moves(n):\n    yield from range(max(n - %d, 0), n)\n    if %s:\n        yield n // %d", most, when, by), "0..200")
			}
		}
	}
	slow, monotonic, greedy, end := &family{name: "slow Nim"}, &family{name: "monotonic Nim"}, &family{name: "greedy Nim"}, &family{name: "end Nim"}
	staircase, circular, welter := &family{name: "staircase Nim"}, &family{name: "circular Nim"}, &family{name: "Welter's game"}
	for count := 2; count <= 4; count++ {
		for most := 1; most <= 5 && count < 4; most++ {
			slow.overHeaps(true, fmt.Sprint(", up to ", most), count, "", lowering("True", fmt.Sprintf("range(max(h[i] - %d, 0), h[i])", most)))
		}
		for _, most := range []int{1, 2, 0} {
			name, floor := fmt.Sprint(", up to ", most), fmt.Sprint("h[i] - ", most)
			if most == 0 {
				name, floor = "", "0"
			}
			monotonic.overHeaps(true, name, count, "h == sorted(h)", lowering("True", "range(max("+floor+", h[i - 1] if i else 0), h[i])"))
			greedy.overHeaps(true, name, count, "", lowering("h[i] == max(h)", "range(max("+floor+", 0), h[i])"))
			if count < 4 || most == 0 {
				end.overHeaps(true, name, count, "", lowering("not any(h[:i]) or not any(h[i + 1:])", "range(max("+floor+", 0), h[i])"))
			}
		}
		welter.overHeaps(true, "", count, "all(p < q for p, q in pairwise(h))", "    for i in range(len(h)):\n        for k in range(h[i]):\n            if k not in h:\n                yield sorted(h[:i] + [k] + h[i + 1:])")
	}
	for count := 2; count <= 5; count++ {
		staircase.overHeaps(true, "", count, "", "    for i in range(len(h)):\n        for k in range(1, h[i] + 1):\n            yield [x - k * (j == i) + k * (j == i - 1) for j, x in enumerate(h)]")
		for span := 1; span < count && count > 2; span++ {
			circular.overHeaps(false, fmt.Sprint(", ", span, " at a time"), count, "", fmt.Sprintf(
				"    for i in range(len(h)):\n        for g in product(*[range(x + 1) if (j - i) %% len(h) < %d else [x] for j, x in enumerate(h)]):\n            if sum(g) < sum(h):\n                yield g", span))
		}
	}
	return []*family{subtraction, divide, slow, monotonic, greedy, end, staircase, circular, welter, wythoffs(), chomps()}
}

func wythoffs() *family {
	f := &family{name: "Wythoff variants"}
	add := func(both bool, name, single, double string) {
		f.add(both, name, fmt.Sprintf(`def moves(x, y):
    for k in range(1, max(x, y) + 1):
        if k <= x and %s:
            yield x - k, y
        if k <= y and %[1]s:
            yield x, y - k
    for k in range(1, x + 1):
        for m in %s:
            if 0 < m <= y:
                yield x - k, y - m`, single, double), "0..25 0..25")
	}
	for a := 1; a <= 3; a++ {
		add(a < 3, fmt.Sprint("differing by under ", a), "True", fmt.Sprintf("range(k - %d, k + %d)", a-1, a))
	}
	for most := 1; most <= 4; most++ {
		add(false, fmt.Sprint("up to ", most, " from both"), "True", fmt.Sprintf("[k] if k <= %d else []", most))
		add(false, fmt.Sprint("up to ", most, " from one"), fmt.Sprint("k <= ", most), "[k]")
	}
	for _, single := range []string{"k % 2 == 1", "k % 2 == 0", "True"} {
		for _, double := range []string{"k % 2 == 1", "k % 2 == 0"} {
			add(false, single+" from one, "+double+" from both", single, "[k] if "+double+" else []")
		}
	}
	return f
}

// chomps has two long rows above a few short ones, and thin arms.
func chomps() *family {
	f := &family{name: "narrow Chomp"}
	const body = "    for i in range(len(h)):\n        for k in range(i == 0, h[i]):\n            yield h[:i] + [min(x, k) for x in h[i:]]"
	f.overHeaps(true, "", 2, "a >= b and a > 0", body)
	for most := 1; most <= 4; most++ {
		f.overHeaps(false, fmt.Sprint(", the third up to ", most), 3, fmt.Sprint("a >= b >= c and a > 0 and c <= ", most), body)
	}
	for most := 1; most <= 2; most++ {
		f.overHeaps(false, fmt.Sprint(", the third up to ", most), 4, fmt.Sprint("a >= b >= c >= d and a > 0 and c <= ", most), body)
	}
	f.add(true, "two arms", "def moves(x, y):\n    return [(k, y) for k in range(1, x)] + [(x, k) for k in range(1, y)]", "1..25 1..25")
	return f
}
