package periodic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
)

// This file has check 2: the rules of the proof give just the moves that the file does.

// heapSize is the n of its statements. It is the one variable that is free in them.
var heapSize = arith.Variable(0)

func (c *checker) checkRules() {
	isRegular := arith.AtMost(arith.Number(int64(c.Regular)), heapSize)
	require(!c.Possible(arith.And(isRegular, c.irregular())), "its rules are not those of the file")
}

// irregular says that for input n, or at heap n of some kind, the file does not do what the rules say.
func (c *checker) irregular() *arith.Cond {
	_, parameters := c.file.Entry(c.At)
	require(len(c.First.Position.Args.Items()) > 0 && len(parameters) > 0, "its inputs are not those of the rules")
	differs := c.differs(c.First.Family().Start(c.ctx, c.file, heapSize, c.At), c.First.Rules)
	for _, kind := range c.Kinds {
		differs = arith.Or(differs, c.differs(kind.Family().Moves(c.ctx, c.file, heapSize), kind.Rules))
	}
	return differs
}

// differs says that the file has a fault, or a move that the rules have not, or lacks one that they have.
func (c *checker) differs(reading symbolic.FamilyReading, rules []Rule) *arith.Cond {
	var supposed []symbolic.Option
	for _, rule := range rules {
		supposed = append(supposed, c.option(rule))
	}
	return arith.Or(reading.Fault, hasOtherMove(reading.Options, supposed), hasOtherMove(supposed, reading.Options))
}

// option gives the moves of a rule. The size of each heap but the last is a loop's variable.
func (c *checker) option(rule Rule) symbolic.Option {
	option := symbolic.Option{Holds: c.hasResidue(heapSize, rule.Residue)}
	rest := heapSize.Shift(int64(-rule.Take))
	for i, kind := range rule.Heaps {
		size := rest
		if i < len(rule.Residues) {
			track := arith.Fresh()
			size = arith.Variable(track)
			rest = rest.Minus(size)
			option.Loops = append(option.Loops, track)
			option.Holds = arith.And(option.Holds, c.hasResidue(size, rule.Residues[i]))
		}
		option.Holds = arith.And(option.Holds, arith.AtMost(arith.Number(0), size))
		option.Summands = append(option.Summands, c.Kinds[kind].Family().Summand(size))
	}
	for _, fixed := range rule.Fixed {
		option.Summands = append(option.Summands, symbolic.KnownSummand(fixed.Args))
	}
	return option
}

func (c *checker) hasResidue(size arith.Term, residue int) *arith.Cond {
	_, remainder := arith.DivMod(size, int64(c.Modulus))
	return arith.Equal(remainder, arith.Number(int64(residue)))
}

// hasOtherMove says that one of some options has a move which none of the others has.
func hasOtherMove(options, others []symbolic.Option) *arith.Cond {
	var found []*arith.Cond
	for _, option := range options {
		isOwn := []*arith.Cond{option.Holds}
		for _, other := range others {
			isShared := arith.And(other.Holds, sameSum(option.Summands, other.Summands))
			isOwn = append(isOwn, arith.Not(arith.Exists(isShared, other.Loops...)))
		}
		found = append(found, arith.Exists(arith.And(isOwn...), option.Loops...))
	}
	return arith.Or(found...)
}

// sameSum says that two sums have the same positions, in any order, among those that are there.
// Either the first summand of one is not there, or it pairs off with some summand of the other.
func sameSum(summands, others []symbolic.Summand) *arith.Cond {
	if len(summands) == 0 {
		noneIsThere := arith.True
		for _, other := range others {
			noneIsThere = arith.And(noneIsThere, arith.Not(other.There))
		}
		return noneIsThere
	}
	first, rest := summands[0], summands[1:]
	same := arith.False
	if first.There != arith.True {
		same = arith.And(arith.Not(first.There), sameSum(rest, others))
	}
	for i, other := range others {
		if pairsOff := sameSummand(first, other); pairsOff != arith.False {
			unpaired := slices.Delete(slices.Clone(others), i, i+1)
			same = arith.Or(same, arith.And(pairsOff, sameSum(rest, unpaired)))
		}
	}
	return same
}

// sameSummand says that two summands are both there, and are the same position.
func sameSummand(a, b symbolic.Summand) *arith.Cond {
	if a.Skeleton != b.Skeleton {
		return arith.False
	}
	same := []*arith.Cond{a.There, b.There}
	for i := range a.Ints {
		same = append(same, arith.Equal(a.Ints[i], b.Ints[i]))
	}
	return arith.And(same...)
}
