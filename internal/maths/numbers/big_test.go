package numbers

import (
	"math/big"
	"math/rand"
	"testing"
)

// operands gives numbers on both sides of pieceWords: random ones of each sign, and ones that are all carries.
func operands() (all []*big.Int) {
	chance := rand.New(rand.NewSource(1))
	for _, words := range []uint{1, 1500, pieceWords + 1, 2*pieceWords + 3, 3 * pieceWords} {
		power := new(big.Int).Lsh(big.NewInt(1), 64*words)
		random := new(big.Int).Rand(chance, power)
		if words%2 == 1 {
			random.Neg(random)
		}
		all = append(all, random, new(big.Int).Sub(power, big.NewInt(1)))
	}
	return all
}

func TestBigAgreesWithMathBig(t *testing.T) {
	b := Big{Check: func() {}}
	all := operands()
	for i, x := range all {
		for k, y := range all {
			if k <= i && b.Mul(x, y).Cmp(new(big.Int).Mul(x, y)) != 0 {
				t.Errorf("the product of operands %d and %d is wrong", i, k)
			}
			quotient, rest := b.QuoRem(x, y)
			wantQuotient, wantRest := new(big.Int).QuoRem(x, y, new(big.Int))
			if quotient.Cmp(wantQuotient) != 0 || rest.Cmp(wantRest) != 0 {
				t.Errorf("the quotient of operands %d and %d is wrong", i, k)
			}
		}
		square := new(big.Int).Mul(x, x)
		if b.Sqrt(square).CmpAbs(x) != 0 {
			t.Errorf("the root of the square of operand %d is wrong", i)
		}
		below := b.Sqrt(square.Sub(square, big.NewInt(1)))
		if below.Add(below, big.NewInt(1)).CmpAbs(x) != 0 {
			t.Errorf("the root just below the square of operand %d is wrong", i)
		}
	}
	for i, x := range operands() {
		if x.Cmp(all[i]) != 0 {
			t.Errorf("operand %d was changed", i)
		}
	}
	const power = 1_000_001
	if b.Pow(big.NewInt(-7), power).Cmp(new(big.Int).Exp(big.NewInt(-7), big.NewInt(power), nil)) != 0 {
		t.Error("the power is wrong")
	}
}

func TestBigStopsWhenCheckPanics(t *testing.T) {
	x := new(big.Int).Lsh(big.NewInt(1), 1<<23)
	x.Sub(x, big.NewInt(1))
	y := new(big.Int).Rsh(x, 1<<22)
	for name, work := range map[string]func(Big){
		"Mul":    func(b Big) { b.Mul(x, y) },
		"QuoRem": func(b Big) { b.QuoRem(x, y) },
		"Sqrt":   func(b Big) { b.Sqrt(x) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() != "stop" {
					t.Error("the work ran to its end with few checks")
				}
			}()
			checks := 0
			work(Big{Check: func() {
				checks++
				if checks == 30 {
					panic("stop")
				}
			}})
		})
	}
}
