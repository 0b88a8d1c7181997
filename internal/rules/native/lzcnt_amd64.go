//go:build !purego

package native

// hasLZCNT tries the instruction, which package cpu does not report. That is safe: a processor without it runs it
// as BSR, which gives the index of the highest one.
func hasLZCNT() bool { return lzcnt(1) == 63 }

func lzcnt(word uint64) uint64
