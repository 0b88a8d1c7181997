//go:build !amd64 || purego || race

package table

func (t *Table) lookUpNarrowQuickly(in *Inserter, numbers []uint64, unsolved []uint32, first uint32) int {
	return t.lookUpNarrow(in, numbers, unsolved, first)
}
