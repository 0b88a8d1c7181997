package diag

import "strings"

// Nearest returns the candidate that name is most likely a slip for, or "" if
// none is close. Of equally close ones it takes the first in alphabetical order.
func Nearest(name string, candidates []string) string {
	typed := []rune(strings.ToLower(name))
	best := ""
	bestDistance := mostSlips(len(typed))
	for _, candidate := range candidates {
		other := []rune(strings.ToLower(candidate))
		lengthGap := max(len(other)-len(typed), len(typed)-len(other)) // the distance is at least this
		if candidate == name || lengthGap > bestDistance {
			continue
		}
		d := distance(typed, other)
		winsTie := d == bestDistance && (best == "" || candidate < best)
		if d < bestDistance || winsTie {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// mostSlips gives how far a name may be from the one that was meant: about one
// slip in three letters, and never so many that none of its letters is left.
func mostSlips(letters int) int {
	const lettersPerSlip = 3
	allowed := max(1, (letters+1)/lettersPerSlip)
	return min(allowed, letters-1)
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	// Entry j of a row is the distance from a prefix of a to b[:j]. Each row is
	// for a prefix one letter longer, and needs only the two rows before it.
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	oneBack := make([]int, len(b)+1)
	twoBack := make([]int, len(b)+1)
	for i := range a {
		spare := twoBack
		twoBack = oneBack
		oneBack = row
		row = spare

		row[0] = i + 1
		for j := range b {
			replaced := oneBack[j]
			if a[i] != b[j] {
				replaced++
			}
			deleted := oneBack[j+1] + 1
			inserted := row[j] + 1
			row[j+1] = min(replaced, deleted, inserted)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				swapped := twoBack[j-1] + 1
				row[j+1] = min(row[j+1], swapped)
			}
		}
	}
	return row[len(b)]
}
