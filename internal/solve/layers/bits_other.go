//go:build !amd64 || purego || race

package layers

func gatherBits(keys strided[uint64], numbers strided[int64], count int, low int64, f field) (union uint64) {
	return gatherPlainly(keys, numbers, count, low, f)
}

func scatterBits(numbers strided[int64], keys strided[uint64], count int, f field) {
	scatterPlainly(numbers, keys, count, f)
}
