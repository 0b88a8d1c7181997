package diag

import "strings"

// Nearest returns the candidate that name is most likely a slip for, or "" if
// none is close. Of equally close ones it takes the first in alphabetical order.
func Nearest(name string, candidates []string) string {
	typed := []rune(strings.ToLower(name))
	best, least := "", min(len(typed)-1, max(1, (len(typed)+1)/3))
	for _, candidate := range candidates {
		other := []rune(strings.ToLower(candidate))
		if candidate == name || len(other) > len(typed)+least || len(typed) > len(other)+least {
			continue
		}
		if d := distance(typed, other); d < least || d == least && (best == "" || candidate < best) {
			best, least = candidate, d
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			replace := old[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
