package formula

import (
	"fmt"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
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
	var functions []Function
	for i, e := range terms {
		functions = append(functions, Function{Name: fmt.Sprint("f", i), Parameters: parameters, Body: e.term})
	}
	program, err := eval.Compile("test", []byte(Source(Python, functions...)))
	if err != nil {
		t.Fatal(err)
	}
	module, err := program.Run(t.Context(), eval.Config{Libraries: grundymod.Libraries()})
	if err != nil {
		t.Fatal(err)
	}
	for i, e := range terms {
		got, err := runInEvaluator(module, functions[i].Name, rows)
		if err != nil || !slices.Equal(got, e.values) {
			t.Errorf("%v gives %v, %v; want %v", e.term, got, err, e.values)
		}
	}
}

// runInEvaluator runs a function of a module on some rows.
func runInEvaluator(module *eval.Module, name string, rows []testRow) (values []int64, err error) {
	function, _ := module.Global(name)
	for _, row := range rows {
		var edges, board []eval.Value
		for _, edge := range row.edges {
			edges = append(edges, input.Ints(edge, eval.Tuple))
		}
		for _, line := range row.board {
			board = append(board, eval.Str(line))
		}
		value, err := module.Call(function, eval.Int(row.natural), eval.Int(row.signed),
			input.Ints(row.list, eval.Tuple), eval.Str(row.text), eval.Tuple(edges...), eval.Tuple(board...))
		if err != nil {
			return nil, err
		}
		values = append(values, eval.ToInteger(value).Int())
	}
	return values, nil
}

func TestLongPartsGetNames(t *testing.T) {
	odd := Sum.Of(Map.Of(list, itemIsOdd, item))
	own := Defined("gap", "max(a) - min(a)", Int, 0)
	f := Function{Name: "f", Parameters: []Parameter{{Name: "a", Sort: List}, {Name: "count"}}}
	f.Body = Or(Compare(Equal, odd, 3), Compare(Equal, Remainder.Of(odd, own), 1))
	const want = `def f(a, count):
    # 
    gap = max(a) - min(a)
    count2 = sum(x % 2 == 1 for x in a)
    return count2 == 3 or count2 % gap == 1
`
	if got := Source(Python, f); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if f.CheckLanguage(Python) != nil || f.CheckLanguage(CPP) == nil {
		t.Error("a user's expression must be written in Python, and refused in C++")
	}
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
		if !slices.Equal(frame.Ints(Tidy(e.term)), e.values) {
			t.Errorf("%v is wrong, from %v", Tidy(e.term), e.term)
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
