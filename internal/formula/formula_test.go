package formula

import (
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

func TestTermsAreWrittenAsPeopleWould(t *testing.T) {
	difference := Subtract.Of(natural, signed)
	isEven := Compare(Equal, Remainder.By(natural, 2), 0)
	cases := []struct {
		term *Term
		want string
	}{
		{Subtract.Of(difference, difference), "n - new - (n - new)"},
		{Xor.Of(Xor.Of(natural, signed), positive), "n ^ new ^ (n + 1)"},
		{Multiply.By(natural, 3), "3 * n"},
		{Plus(natural, -2), "n - 2"},
		{Compare(AtMost, difference, -1), "n < new"},
		{Compare(Equal, Between.Of(natural, signed), 1), "n == new + 2"},
		{Not(isEven), "n % 2 == 1"},
		{Not(Any.Of(Map.Of(list, itemIsOdd, item))), "all(x % 2 == 0 for x in a)"},
		{If(isEven, False, In(natural, []int64{3, 7})), "n % 2 == 1 and n in (3, 7)"},
		{Sum.Of(Map.Of(list, Multiply.Of(item, place), item)), "sum(x * i for i, x in enumerate(a))"},
	}
	for _, c := range cases {
		if got := c.term.String(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestOneRowWithoutAValueLeavesTheFrameWithout(t *testing.T) {
	frame := frameOf([]testRow{{natural: 2, signed: -7}, {natural: 0, signed: 5}})
	if got, want := frame.Ints(Divide.Of(signed, positive)), []int64{-3, 5}; !slices.Equal(got, want) {
		t.Errorf("new // (n + 1) gives %v, want %v", got, want)
	}
	for _, term := range []*Term{Divide.Of(signed, natural), Least.Of(list)} {
		if got := frame.Ints(term); got != nil {
			t.Errorf("%v gives %v, want no value", term, got)
		}
	}
}

func TestEvaluatorAgrees(t *testing.T) {
	rows, terms := evaluateEveryOp(t, 1, 80)
	module := eval.NewModule(t.Context(), eval.Config{})
	for _, e := range terms {
		if e.term.Cost == automatonCost {
			continue // an automaton is code, not a formula
		}
		got, err := runInEvaluator(module, e.term, rows)
		if err != nil || !slices.Equal(got, e.values) {
			t.Errorf("%v gives %v, %v; want %v", e.term, got, err, e.values)
		}
	}
}

// runInEvaluator runs a term's Python on some rows, as if a user had typed it.
func runInEvaluator(module *eval.Module, t *Term, rows []testRow) (values []int64, err error) {
	lambda, err := module.Lambda("test", "int("+t.String()+")", []string{"n", "new", "a", "s"}, input.Helpers())
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		items := input.Ints(row.list, eval.Tuple)
		value, err := module.Call(lambda, eval.Int(row.natural), eval.Int(row.signed), items, eval.Str(row.text))
		if err != nil {
			return nil, err
		}
		values = append(values, value.Int())
	}
	return values, nil
}

func TestRewritesKeepTheMeaning(t *testing.T) {
	rows, terms := evaluateEveryOp(t, 3, 80)
	frame := frameOf(rows)
	for _, e := range terms {
		// check holds a condition that was made from the term against what it should say of the term's values.
		check := func(condition *Term, want func(value int64) bool) {
			agrees := func(got, value int64) bool { return got == truth(want(value)) }
			if !slices.EqualFunc(frame.Ints(condition), e.values, agrees) {
				t.Errorf("%v is wrong, from %v", condition, e.term)
			}
		}
		if e.term.Sort() == Bool {
			check(Not(e.term), func(value int64) bool { return value == 0 })
			continue
		}
		for n := int64(-1); n <= 2; n++ {
			check(Compare(Equal, e.term, n), func(value int64) bool { return value == n })
			check(Not(Compare(Equal, e.term, n)), func(value int64) bool { return value != n })
			check(Compare(AtMost, e.term, n), func(value int64) bool { return value <= n })
		}
	}
}
