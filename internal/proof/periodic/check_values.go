package periodic

import "math/bits"

// This file has checks 3 and 4: play ends, and the supposed values follow from the rules.

// checkRanks establishes that each heap which a rule leaves has a lower n * len(Kinds) + Rank than the heap that it
// came from. None has more than n - Take tokens. Play from the fixed positions ends, since they are small.
func (c *checker) checkRanks() {
	for _, kind := range c.Kinds {
		for _, rule := range kind.Rules {
			for _, part := range rule.Heaps {
				falls := c.Kinds[part].Rank-rule.Take*len(c.Kinds) < kind.Rank
				require(falls, "a move does not lower the rank, so play may not end")
			}
		}
	}
}

// checkValues establishes that each heap below the reach has the supposed value, if all the others have.
func (c *checker) checkValues() {
	reach := c.reach()
	v := c.newValueCheck(reach)
	for k, kind := range c.Kinds {
		pluses := make([]uint16, len(kind.Rules))
		for i, rule := range kind.Rules {
			pluses[i] = c.valueOfFixed(rule)
		}
		for n := range reach {
			must(c.ctx.Err())
			value := v.values[k][n]
			var follows bool
			if n < c.Regular {
				follows = value == c.listedValue(kind.Family().Member(int64(n)))
			} else {
				follows = v.follows(kind.Rules, pluses, n, value)
			}
			require(follows, "the values do not follow from those of the moves")
		}
	}
}

// valueCheck tells whether the value of a heap is the mex of its options, without going through all its splits.
//
// Call a value rare if it has an even count of ones under the mask, and common otherwise. The nim-sum of two common
// values is rare. So to see that no split has a common value, it is enough to look at those that have a rare part.
type valueCheck struct {
	*checker
	values [][]uint16 // the supposed ones, by kind and heap
	rare   [][]int    // the heaps of each kind whose values are rare

	// Of the heap in hand: its supposed value, the options seen up to that, and how many below it are not seen.
	value   uint16
	seen    [1 << 16]bool
	missing int
}

func (c *checker) newValueCheck(reach int) *valueCheck {
	_, added, _ := c.extremes()
	v := &valueCheck{checker: c, values: make([][]uint16, len(c.Kinds)), rare: make([][]int, len(c.Kinds))}
	for kind := range c.Kinds {
		for n := range reach + added {
			value := c.supposed(kind, n)
			v.values[kind] = append(v.values[kind], value)
			if v.isRare(value) {
				v.rare[kind] = append(v.rare[kind], n)
			}
		}
	}
	return v
}

func (v *valueCheck) isRare(value uint16) bool { return bits.OnesCount16(value&v.Mask)%2 == 0 }

// follows reports whether some rules give heap n a value. The pluses are the values of their fixed positions.
func (v *valueCheck) follows(rules []Rule, pluses []uint16, n int, value uint16) bool {
	if v.Outcomes {
		return value == v.outcome(rules, pluses, n)
	}
	v.value, v.missing = value, int(value)
	clear(v.seen[:int(value)+1])

	// First see each move that might have the value itself.
	var unfinished []int
	for i := range rules {
		rule := &rules[i]
		switch {
		case rule.Residue != n%v.Modulus:
		case len(rule.Heaps) == 2 && !v.isRare(value^pluses[i]):
			v.seeRareSplits(rule, n-rule.Take, pluses[i])
			unfinished = append(unfinished, i)
		default:
			v.seeAll(rule.Heaps, rule.Residues, n-rule.Take, pluses[i])
		}
	}
	// Then see the other splits, until each lower value has turned up.
	for first := 0; v.missing > 0 && first < len(v.values[0]); first++ {
		for _, i := range unfinished {
			v.seeSplit(&rules[i], first, n-rules[i].Take-first, pluses[i])
		}
	}
	return v.missing == 0 && !v.seen[value]
}

// see notes an option.
func (v *valueCheck) see(option uint16) {
	if option > v.value || v.seen[option] {
		return
	}
	v.seen[option] = true
	if option < v.value {
		v.missing--
	}
}

// seeAll sees each way to share some tokens among heaps of some kinds.
func (v *valueCheck) seeAll(kinds, residues []int, tokens int, plus uint16) {
	switch {
	case len(kinds) == 0:
		v.see(plus)
	case tokens < 0:
	case len(kinds) == 1:
		v.see(plus ^ v.values[kinds[0]][tokens])
	case len(kinds) == 2: // the last case would do, but this one takes most of the time
		firsts, seconds := v.values[kinds[0]], v.values[kinds[1]]
		for size := residues[0]; size <= tokens; size += v.Modulus {
			v.see(plus ^ firsts[size] ^ seconds[tokens-size])
		}
	default:
		for size := residues[0]; size <= tokens; size += v.Modulus {
			v.seeAll(kinds[1:], residues[1:], tokens-size, plus^v.values[kinds[0]][size])
		}
	}
}

// seeRareSplits sees each split of some tokens in two that has a rare part.
func (v *valueCheck) seeRareSplits(rule *Rule, tokens int, plus uint16) {
	for _, first := range v.rare[rule.Heaps[0]] {
		v.seeSplit(rule, first, tokens-first, plus)
	}
	for _, second := range v.rare[rule.Heaps[1]] {
		v.seeSplit(rule, tokens-second, second, plus)
	}
}

// seeSplit sees the split into heaps of two sizes, if the rule has it.
func (v *valueCheck) seeSplit(rule *Rule, first, second int, plus uint16) {
	if first >= 0 && second >= 0 && (v.Modulus == 1 || first%v.Modulus == rule.Residues[0]) {
		v.see(plus ^ v.values[rule.Heaps[0]][first] ^ v.values[rule.Heaps[1]][second])
	}
}

// outcome gives that of heap n, where each rule leaves one heap or one fixed position.
func (v *valueCheck) outcome(rules []Rule, pluses []uint16, n int) uint16 {
	canMove, canWin := false, false
	for i, rule := range rules {
		leavesHeap := len(rule.Heaps) == 1
		if rule.Residue != n%v.Modulus || leavesHeap && rule.Take > n {
			continue
		}
		next := pluses[i]
		if leavesHeap {
			next = v.values[rule.Heaps[0]][n-rule.Take]
		}
		canMove = true
		canWin = canWin || next == 0
	}
	return outcomeValue(canWin || !canMove && v.file.Traits.Misere)
}
