//go:build amd64 && !purego && !race

package layers

import "golang.org/x/sys/cpu"

// gatherBits is gatherPlainly in the quickest way that the processor has. The count is above 0.
func gatherBits(keys strided[uint64], numbers strided[int64], count int, low int64, f field) (union uint64) {
	if !cpu.X86.HasBMI2 {
		return gatherPlainly(keys, numbers, count, low, f)
	}
	firstKey, firstNumber := keys.first(count), numbers.first(count)
	return extractBits(firstKey, keys.stride, firstNumber, numbers.stride, count, low, f.mask, f.shift)
}

// scatterBits is scatterPlainly in the quickest way that the processor has. The count is above 0.
func scatterBits(numbers strided[int64], keys strided[uint64], count int, f field) {
	if !cpu.X86.HasBMI2 {
		scatterPlainly(numbers, keys, count, f)
		return
	}
	depositBits(numbers.first(count), numbers.stride, keys.first(count), keys.stride, count, f.mask, f.shift)
}

// first points to the first of so many items. It panics unless all are there, since the assembly checks no bounds.
func (s strided[T]) first(count int) *T {
	_ = s.items[(count-1)*s.stride]
	return &s.items[0]
}

//go:noescape
func extractBits(
	keys *uint64, keyStride int, numbers *int64, stride, count int, low int64, mask uint64, shift int,
) uint64

//go:noescape
func depositBits(numbers *int64, stride int, keys *uint64, keyStride, count int, mask uint64, shift int)
