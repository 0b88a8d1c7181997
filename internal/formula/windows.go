package formula

// The sums of parts of a list. A player who picks where to cut it takes the best of these.
var (
	// WindowSums adds up each run of so many neighbours. It is empty if there is no such run.
	WindowSums = derived(
		Op{Sort: List, Cost: 2, python: "7 window_sums($a, $b)", c: "7 windowSums($a, $b)", sign: keepsSign},
		func(out, items, width []int64) []int64 {
			for stop := width[0]; width[0] > 0 && stop <= length(items); stop++ {
				out = append(out, sum(items[stop-width[0]:stop]))
			}
			return out
		})

	// SumsBefore adds up, for each place, the items before it.
	SumsBefore = derived(
		Op{Sort: List, Cost: 2, python: "7 sums_before($a)", c: "7 sumsBefore($a)", sign: keepsSign},
		func(out, items, _ []int64) []int64 {
			for i := range items {
				out = append(out, sum(items[:i]))
			}
			return out
		})

	// SumsAfter adds up, for each place, the items after it.
	SumsAfter = derived(
		Op{Sort: List, Cost: 2, python: "7 sums_after($a)", c: "7 sumsAfter($a)", sign: keepsSign},
		func(out, items, _ []int64) []int64 {
			for i := range items {
				out = append(out, sum(items[i+1:]))
			}
			return out
		})
)
