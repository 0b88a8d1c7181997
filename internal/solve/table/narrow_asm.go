//go:build amd64 && !purego && !race

package table

import "golang.org/x/sys/cpu"

// lookUpVectors is lookUpNarrow with AVX2. It also counts the slots that it has filled.
//
//go:noescape
func lookUpVectors(
	slots []uint64, cells *[1 << codeBits]uint64, numbers []uint64, unsolved *uint32, first uint32,
) (count int, added int64)

// lookUpNarrowQuickly is lookUpNarrow in the quickest way that the processor has.
func (t *Table) lookUpNarrowQuickly(in *Inserter, numbers []uint64, unsolved []uint32, first uint32) int {
	if !cpu.X86.HasAVX2 || len(numbers) == 0 {
		return t.lookUpNarrow(in, numbers, unsolved, first)
	}
	room := unsolved[:len(numbers)] // the assembly checks no bounds
	count, added := lookUpVectors(t.cells, &t.palette.cells, numbers, &room[0], first)
	in.Added += added
	return count
}
