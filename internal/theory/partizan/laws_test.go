package partizan

import (
	"context"
	"math/big"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

func TestACanonicalFormEqualsItsGameByPlainPlay(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		play := plainPlay{}
		for _, g := range tr.pool {
			if relation := play.compare(g, tr.treeOf(tr.valueOf(g))); relation != Equal {
				t.Errorf("the game is %s its form %s", relation, tr.text(tr.valueOf(g)))
			}
		}
	})
}

// Since Compare takes only one pointer as equal, this also shows that each value has one form.
func TestComparisonsAgreeWithPlainPlay(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		play := plainPlay{}
		for _, g := range tr.pool {
			for _, h := range tr.pool {
				a, b := tr.valueOf(g), tr.valueOf(h)
				if got, want := tr.Compare(a, b), play.compare(g, h); got != want {
					t.Errorf("%s %s %s, want %s", tr.text(a), got, tr.text(b), want)
				}
			}
		}
	})
}

func TestASumIsTheGameOfBothPlayedTogether(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		g, h := tr.tree(), tr.tree()
		whole := plainSums{}.add(g, h)
		sum := tr.Add(tr.valueOf(g), tr.valueOf(h))
		if sum != tr.valueOf(whole) || (plainPlay{}).compare(whole, tr.treeOf(sum)) != Equal {
			t.Errorf("%s + %s is not %s", tr.text(tr.valueOf(g)), tr.text(tr.valueOf(h)), tr.text(sum))
		}
	})
}

func TestAGameLessItselfIsZero(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		g := tr.value()
		// Add knows an opposite when it sees one, so the difference is also made from its options.
		whole := plainSums{}.add(tr.treeOf(g), tr.treeOf(tr.Neg(g)))
		if tr.Add(g, tr.Neg(g)) != tr.zero || tr.valueOf(whole) != tr.zero {
			t.Errorf("%s less itself is not 0", tr.text(g))
		}
	})
}

func TestSumsCommuteAndAssociate(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		a, b, c := tr.value(), tr.value(), tr.value()
		sum := tr.Add(tr.Add(a, b), c)
		if sum != tr.Add(a, tr.Add(b, c)) || sum != tr.Add(tr.Add(c, a), b) || sum != tr.Sum(c, b, a) {
			t.Errorf("the sums of %s, %s and %s differ", tr.text(a), tr.text(b), tr.text(c))
		}
	})
}

func TestWhatIsPrintedReadsBack(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		for _, g := range tr.pool {
			v := tr.Add(tr.valueOf(g), tr.valueOf(tr.pool[tr.IntN(len(tr.pool)/2)]))
			read, err := tr.Evaluate(context.Background(), Expression{Source: tr.text(v)})
			if err != nil || read != v {
				t.Errorf("%s does not read back: %v", tr.text(v), err)
			}
		}
	})
}

func TestMeansAndAtomicWeightsAdd(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		a, b := tr.value(), tr.value()
		sum := tr.Add(a, b)
		if !tr.Thermograph(sum).Mean.equals(tr.Thermograph(a).Mean.Add(tr.Thermograph(b).Mean)) {
			t.Errorf("the means of %s and %s do not add", tr.text(a), tr.text(b))
		}
		if a.isAllSmall && b.isAllSmall && tr.AtomicWeight(sum) != tr.Add(tr.AtomicWeight(a), tr.AtomicWeight(b)) {
			t.Errorf("the weights of %s and %s do not add", tr.text(a), tr.text(b))
		}
	})
}

// taxedStop is a wall of a thermograph at one temperature, straight from the definition. It takes the game's own
// temperature and mean on trust, and TestThermographsFollowTheirDefinition checks those apart.
func (tr *trial) taxedStop(v *Value, side game.Side, temperature Number) Number {
	if own := tr.Thermograph(v); own.Temperature.less(temperature) || v.IsNumber() && v.leftStop.IsInteger() {
		return own.Mean
	}
	stops := mapped(tr.optionsOf(side, v), func(option *Value) Number {
		return tr.taxedStop(option, side.Other(), temperature)
	})
	if side == game.Left {
		return slices.MaxFunc(stops, Number.Cmp).Sub(temperature)
	}
	return slices.MinFunc(stops, Number.Cmp).Add(temperature)
}

func (w wall) valueAt(temperature Number) Number {
	for len(w) > 1 && !temperature.less(w[1].Temperature) {
		w = w[1:]
	}
	return w[0].at(temperature).Value
}

func TestThermographsFollowTheirDefinition(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		const sixteenths = 4
		v := tr.Add(tr.value(), tr.Number(Fraction(big.NewInt(tr.Int64N(32)), sixteenths)))
		graph := tr.Thermograph(v)
		temperatures := []Number{graph.Temperature}
		for n := int64(-16); n < 48; n++ {
			temperatures = append(temperatures, Fraction(big.NewInt(n), sixteenths))
		}
		for _, at := range temperatures {
			left, right := tr.taxedStop(v, game.Left, at), tr.taxedStop(v, game.Right, at)
			haveMet := !at.less(graph.Temperature)
			if !left.equals(graph.left.valueAt(at)) || !right.equals(graph.right.valueAt(at)) ||
				left.equals(right) != haveMet {
				t.Errorf("%s at %v: the walls should be %v and %v", tr.text(v), at, left, right)
			}
		}
	})
}

func TestTheFateOfEachOptionHoldsInPlainPlay(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		g := tr.tree()
		whole := tr.valueOf(g)
		for _, side := range game.Sides {
			options := mapped(g.options(side), tr.valueOf)
			for i, fate := range tr.Fates(side, options, whole) {
				// A player who does well by moving second in a - b finds a at least as good as b.
				asGood := func(side game.Side, a, b *Value) bool {
					return !(plainPlay{}).wins(difference{tr.treeOf(a), tr.treeOf(b), side.Other()})
				}
				holds := slices.Contains(tr.optionsOf(side, whole), options[i])
				if better := fate.DominatedBy; better != nil {
					holds = better != options[i] && asGood(side, better, options[i])
				}
				if reply := fate.ReversedBy; reply != nil {
					isReply := slices.Contains(tr.optionsOf(side.Other(), options[i]), reply)
					holds = isReply && asGood(side.Other(), reply, whole)
				}
				if !holds {
					t.Errorf("%s in %s has the wrong fate", tr.text(options[i]), tr.text(whole))
				}
			}
		}
	})
}

func TestNumbersAgreeWithRationals(t *testing.T) {
	eachTrial(t, func(tr *trial) {
		number := func() Number { // on either side of what fits a word
			numerator := new(big.Int).Lsh(big.NewInt(tr.Int64N(200)-100), uint(tr.IntN(70)))
			return Fraction(numerator, tr.IntN(70))
		}
		for range 20 {
			x, y := number(), number()
			want := new(big.Rat).Add(x.Rat(), y.Rat())
			if x.Add(y).String() != want.RatString() || x.Cmp(y) != x.Rat().Cmp(y.Rat()) {
				t.Errorf("%v and %v: the sum is %v, and the order %d", x, y, x.Add(y), x.Cmp(y))
			}
			v := tr.Number(x)
			if tr.Number(x.Add(y).Sub(y)) != v || tr.Make(tr.Options(v)) != v {
				t.Errorf("%v has two forms", x)
			}
		}
	})
}
