package certificate

import "github.com/grundy-dev/grundy/internal/proof/arith"

// This file has check 3: play ends.

// Floor is how far below 0 a weighted sum of the rank may be when a move lowers it. Any such bound would do.
const Floor = 1 << 40

// checkRankFalls establishes that, wherever a move is made from Cells, the position with the cells after has a lower
// rank. That is: one of the sums is lower, all earlier ones are equal, and that one was at least -Floor before.
//
// No endless line of play has only such moves. Along it the first sum would never rise. It is an int, and falls only
// from -Floor or above, so it would fall only finitely often. From then on the same would go for the second sum, and
// so on. In the end no sum would fall, and yet every move lowers one.
//
// A move to a sum is checked for each part. Play in the sum ends as well, since it replaces one position by finitely
// many of lower rank.
func (c *Checker) checkRankFalls(rank [][]int64, made *arith.Cond, after []arith.Term) {
	fault := rankFault(c.never, rank, made, c.Cells, after, arith.False)
	require(fault == "", fault)
}

// rankFault does the work of checkRankFalls, for any cells before the move. It says what is wrong, or gives "".
// The move may leave all the sums as they were where it ends play in another way, which comes after them.
func rankFault(
	never func(...*arith.Cond) bool, rank [][]int64, made *arith.Cond, before, after []arith.Term,
	endsOtherwise *arith.Cond,
) string {
	tied := made // the move is made, and leaves all the sums so far as they were
	for _, weights := range rank {
		require(len(weights) == len(before), "its rank does not fit the positions")
		from, to := Weigh(weights, before), Weigh(weights, after)
		rises, falls := arith.Less(from, to), arith.Less(to, from)
		belowFloor := arith.Less(from, arith.Number(-Floor))
		if !never(tied, rises) {
			return "a move raises the rank"
		}
		if !never(tied, falls, belowFloor) {
			return "the rank falls without end"
		}
		tied = arith.And(tied, arith.Equal(from, to))
	}
	if !never(tied, arith.Not(endsOtherwise)) {
		return "a move does not lower the rank, so play may not end"
	}
	return ""
}

// Weigh gives the weighted sum of some cells.
func Weigh(weights []int64, cells []arith.Term) arith.Term {
	var sum arith.Term
	for i, cell := range cells {
		sum = sum.Plus(cell.Times(weights[i]))
	}
	return sum
}
