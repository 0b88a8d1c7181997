package lower

import (
	"slices"
	"testing"
)

// A network that sorts every row of zeros and ones sorts every row.
func TestNetwork(t *testing.T) {
	for n := range mostNetwork + 1 {
		for bits := range 1 << n {
			row := make([]int, n)
			for i := range row {
				row[i] = bits >> i & 1
			}
			for i, j := range network(n) {
				row[i], row[j] = min(row[i], row[j]), max(row[i], row[j])
			}
			if !slices.IsSorted(row) {
				t.Fatalf("%0*b became %v", n, bits, row)
			}
		}
	}
}
