//go:build !amd64 || purego

package heap

// With no assembly, each kernel is its twin in kernel.go.

func findPair(x, y []uint16, v uint16) int {
	return findPairGo(x, y, v)
}

func markPairs(x, y []uint16, f *filter, seen *valueMarks) {
	markPairsGo(x, y, f, seen)
}

func orRuns(bitmaps []byte, at int, runs []run, to *row) (full bool) {
	return orRunsGo(bitmaps, at, runs, to)
}

func orOptions(table []uint32, at int, offsets []int32, to *options) {
	orOptionsGo(table, at, offsets, to)
}
