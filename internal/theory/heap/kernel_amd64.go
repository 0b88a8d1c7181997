//go:build !purego

package heap

import "golang.org/x/sys/cpu"

// Each kernel here does what its twin in kernel.go does. It uses the assembly where the processor and the input allow.

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

const (
	valuesPerVector  = 16
	pairsPerMarkStep = 2 * valuesPerVector
)

// findPairAVX2 takes valuesPerVector pairs or more.
//
//go:noescape
func findPairAVX2(x, y *uint16, count int, v uint16) int

// markPairsAVX2 takes a positive multiple of pairsPerMarkStep pairs.
//
//go:noescape
func markPairsAVX2(x, y *uint16, count int, f *filter, seen *valueMarks)

// orRunsAVX2 takes one run or more.
//
//go:noescape
func orRunsAVX2(base *byte, runs *run, count int, to *row) bool

// orOptionsAVX2 takes one offset or more.
//
//go:noescape
func orOptionsAVX2(base *uint32, offsets *int32, count int, to *options)

func findPair(x, y []uint16, v uint16) int {
	if !hasAVX2 || len(x) < valuesPerVector {
		return findPairGo(x, y, v)
	}
	y = y[:len(x)] // the assembly checks no bounds
	return findPairAVX2(&x[0], &y[0], len(x), v)
}

func markPairs(x, y []uint16, f *filter, seen *valueMarks) {
	y = y[:len(x)] // the assembly checks no bounds
	if whole := len(x) &^ (pairsPerMarkStep - 1); hasAVX2 && whole > 0 {
		markPairsAVX2(&x[0], &y[0], whole, f, seen)
		x, y = x[whole:], y[whole:]
	}
	markPairsGo(x, y, f, seen)
}

func orRuns(bitmaps []byte, at int, runs []run, to *row) (full bool) {
	if !hasAVX2 || len(runs) == 0 {
		return orRunsGo(bitmaps, at, runs, to)
	}
	return orRunsAVX2(&bitmaps[at], &runs[0], len(runs), to)
}

func orOptions(table []uint32, at int, offsets []int32, to *options) {
	if !hasAVX2 || len(offsets) == 0 {
		orOptionsGo(table, at, offsets, to)
		return
	}
	orOptionsAVX2(&table[at], &offsets[0], len(offsets), to)
}
