package game

import "slices"

// Rank sorts moves from best to worst, keeping the order of equals, and returns
// how many of them are best: those that keep the win, the draw or the score,
// or, in a lost position, those that hold out longest.
func Rank[M any](moves []M, worth func(*M) Value) (best int) {
	// Indices are sorted in place of the moves, so that worth can be given a pointer without a copy.
	order := make([]int, len(moves))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return Compare(worth(&moves[b]), worth(&moves[a])) })
	unsorted := slices.Clone(moves)
	for to, from := range order {
		moves[to] = unsorted[from]
	}
	for ; best < len(moves); best++ {
		top, other := worth(&moves[0]), worth(&moves[best])
		keepsWin := other.Score == nil && other.Outcome == Win
		if !keepsWin && Compare(top, other) != 0 {
			break
		}
	}
	return best
}
