package heap

import (
	"math/rand/v2"
	"testing"
)

// These hold each kernel in assembly against its twin in Go.

const kernelTrials = 3000

// randomPairs gives some values below a random power of 2, and one more to look for.
func randomPairs(chance *rand.Rand) (x, y []uint16, v uint16, bound int) {
	bound = 1 << (1 + chance.IntN(15))
	for range chance.IntN(300) {
		x = append(x, uint16(chance.IntN(bound)))
		y = append(y, uint16(chance.IntN(bound)))
	}
	return x, y, uint16(chance.IntN(bound)), bound
}

func TestFindPairAgainstItsTwin(t *testing.T) {
	chance := rand.New(rand.NewPCG(2, 2))
	for range kernelTrials {
		x, y, v, _ := randomPairs(chance)
		if got, want := findPair(x, y, v), findPairGo(x, y, v); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}

func TestMarkPairsAgainstItsTwin(t *testing.T) {
	chance := rand.New(rand.NewPCG(2, 2))
	for range kernelTrials {
		x, y, v, bound := randomPairs(chance)
		var f filter
		f.add(v, chance.IntN(filterBuckets))
		var got, all valueMarks
		markPairs(x, y, &f, &got)
		markPairsGo(x, y, &f, &all)
		if got[v] != all[v] {
			t.Fatalf("%d is in the filter, and its mark is %d, not %d", v, got[v], all[v])
		}
		for u := range bound {
			if got[u] > all[u] {
				t.Fatalf("%d is marked, but no pair has it", u)
			}
		}
	}
}

func TestOrRunsAgainstItsTwin(t *testing.T) {
	const middle = 2000 // offsets go both ways from here
	chance := rand.New(rand.NewPCG(2, 2))
	for range kernelTrials {
		// Some bitmaps are nearly empty, and some are full enough to fill the row.
		bitmaps := make([]byte, 4096)
		for range chance.IntN(1 << chance.IntN(15)) {
			bitmaps[chance.IntN(len(bitmaps))] |= 1 << chance.IntN(8)
		}
		runs := make([]run, chance.IntN(6))
		for r := range runs {
			for i := range runs[r] {
				runs[r][i] = int32(chance.IntN(2*middle) - middle)
			}
			runs[r][0] = int32(chance.IntN(8))
		}
		got, want := emptyRow(), emptyRow()
		gotFull := orRuns(bitmaps, middle, runs, &got)
		wantFull := orRunsGo(bitmaps, middle, runs, &want)
		if got != want || gotFull != wantFull {
			t.Fatalf("got %x and %v, want %x and %v", got, gotFull, want, wantFull)
		}
	}
}

func TestOrOptionsAgainstItsTwin(t *testing.T) {
	const middle = 80 // offsets go both ways from here
	chance := rand.New(rand.NewPCG(2, 2))
	for range kernelTrials {
		table := make([]uint32, 200)
		for i := range table {
			table[i] = 1 << chance.IntN(nearValues)
		}
		offsets := make([]int32, chance.IntN(5))
		for i := range offsets {
			offsets[i] = int32(chance.IntN(2*middle) - middle)
		}
		got := options{3: 5} // what is there already must stay
		want := got
		orOptions(table, middle, offsets, &got)
		orOptionsGo(table, middle, offsets, &want)
		if got != want {
			t.Fatalf("got %x, want %x", got, want)
		}
	}
}
