package symbolic

import (
	"fmt"
	"testing"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

func TestBitwiseOnEachPairOfSigns(t *testing.T) {
	numbers := []int64{-6, -1, 0, 5, 12}
	for _, a := range numbers {
		for _, b := range numbers {
			wanted := map[syntax.Operator]int64{syntax.BitAnd: a & b, syntax.BitOr: a | b, syntax.BitXor: a ^ b}
			for op, want := range wanted {
				got := signedBitwise(truthTables[op], arith.Number(a), arith.Number(b))
				isWanted := arith.Equal(got, arith.Number(want))
				checkEquivalent(t, fmt.Sprint(a, " ", op, " ", b), isWanted, arith.True)
			}
		}
	}
}
