package formula

import (
	"slices"
	"strings"
	"testing"
)

func TestTidyWritesWhatAPersonWould(t *testing.T) {
	isEven := Compare(Equal, Remainder.By(natural, 2), 0)
	x, y := Field("u", 0), Field("v", 1)
	for want, term := range map[string]*Term{
		"(0 if n % 2 == 0 else n) - new": If(isEven, Negate.Of(signed), Subtract.Of(natural, signed)),
		"-min(n, new)":                   Max.Of(Negate.Of(natural), Negate.Of(signed)),
		"len(a)":                         Length.Of(Sorted.Of(list)),
		"len(a) // 2":                    Length.Of(oddPlaces.op(List).Of(list)),
		"n + new":                        Add.Of(Min.Of(natural, signed), Max.Of(natural, signed)),
		"n % 2 == 0":                     and.Of(True.Costing(0), isEven),
		"(n if n % 2 == 0 else new) - sum(a)": If(isEven,
			Subtract.Of(natural, Sum.Of(list)), Subtract.Of(signed, Sum.Of(list))),
		"sum(u + 1 for u, v in edges)":        Sum.Of(Map.Of(MapRows(tree, x, x, y), Plus(item, 1), item)),
		"sum(x + 1 for x in a if x % 2 == 1)": Sum.Of(Map.Of(Filter.Of(list, itemIsOdd, item), Plus(item, 1), item)),
		"len(set(accumulate(a, max)))":        Length.Of(Set.Of(RunningMost.Of(list))),
	} {
		if got := Tidy(term).String(); got != want {
			t.Errorf("got %s; want %s", got, want)
		}
	}
}

func TestTidyKeepsEveryValue(t *testing.T) {
	rows, terms := evaluateEveryOp(t, 3, 40)
	frame := frameOf(rows)
	for _, e := range terms {
		if tidy := Tidy(e.term); !slices.Equal(frame.Ints(tidy), e.values) {
			t.Errorf("%v differs from %v", tidy, e.term)
		}
	}
}

func TestALongExpressionNamesAPartThatUsesAnother(t *testing.T) {
	gaps := Gaps.Of(Sorted.Of(list))
	spread := Subtract.Of(MostOrZero.Of(gaps), LeastOrZero.Of(gaps))
	got := Add.Of(Multiply.Of(spread, spread), Subtract.Of(Sum.Of(gaps), NimSum.Of(gaps))).Expression()
	const want = "(lambda differences: (lambda part: part * part + "
	if !strings.HasPrefix(got, want) || strings.Count(got, "pairwise") != 1 {
		t.Errorf("got %s", got)
	}
}
