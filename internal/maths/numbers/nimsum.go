package numbers

import "math/big"

// NimSum adds heaps in binary with no carries. By the Sprague-Grundy theorem,
// that of the Grundy values of a sum's parts is the Grundy value of the sum.
func NimSum(heaps ...*big.Int) *big.Int {
	total := new(big.Int)
	for _, heap := range heaps {
		total.Xor(total, heap)
	}
	return total
}
