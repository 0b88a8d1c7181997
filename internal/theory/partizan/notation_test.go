package partizan

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
)

func factsOf(text string, longest int) (facts Facts, err error) {
	s, ctx := NewStore(1<<30), context.Background()
	// A position is worth its count of arguments.
	count := func(_ string, arguments []string) (*Value, error) {
		return s.Number(Integer(int64(len(arguments)))), nil
	}
	v, err := s.Evaluate(ctx, Expression{Name: "test", Source: text, Position: count})
	if err != nil {
		return facts, err
	}
	err = s.Try(ctx, func() { facts = s.Facts(v, longest) })
	return facts, err
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"{|}": "0", "{0|}": "1", "{0|1}": "1/2", "{-5|7/2}": "0", "{*|*}": "0", "{1/4|1}": "1/2", "0.75": "3/4",
		"{0|0}": "*", "{0,*|0,*}": "*2", "*5+*3": "*6", "{0|*}": "^", "{0,*|0}": "^*", "{0|^}": "^^*", "^+^+^": "^3",
		"↑+↓+⇑": "^^", "-1^": "-1^", "-(1^)": "-1v", "2-1^": "1v", "1+-1": "{2|0}", "1 + -1": "0", "±1": "+-1",
		"{1*|-1*}": "+-(1*)", "{*,^|*,v}": "+-{*,^}", "{3|{2|1}}": "{3||2|1}", "3||2|1": "{3||2|1}",
		"{0||0|-2}": "Tiny(2)", "1-Tiny": "1Miny(1)", "{^|*}": "^[2]", "^[3]-^[2]": "^<3>", "2+v<2>+*2": "2v<2>*2",
		"*1000000+*1": "*1000001", "^1000000+v": "^999999",
		"1/1267650600228229401496703205376+1": "1267650600228229401496703205377/1267650600228229401496703205376",
		`toads-and-frogs("a,)", (1, 2))`:      "2", "v-nim(1)": "-1v", "vines()": "0",
	} {
		if facts, err := factsOf(text, LongestText); err != nil || facts.Text != want {
			t.Errorf("%s gave %s, %v; want %s", text, facts.Text, err, want)
		}
	}
}

func TestFacts(t *testing.T) {
	for text, want := range map[string]string{
		"3":        "L 3 3 mean 3 at -1 weight ",
		"3/8":      "L 3/8 3/8 mean 3/8 at -1/8 weight ",
		"{2|-1}":   "N 2 -1 mean 1/2 at 3/2 weight ",
		"{3||2|1}": "L 3 2 mean 9/4 at 3/4 weight ",
		"^*":       "N 0 0 mean 0 at 0 weight 1",
		"{^^|vv}":  "N 0 0 mean 0 at 0 weight *",
		"^<2>":     "L 0 0 mean 0 at 0 weight 0",
		"v[3]":     "R 0 0 mean 0 at 0 weight -1",
	} {
		f, err := factsOf(text, LongestText)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(f.Class, " ", f.LeftStop, f.RightStop, " mean ", f.Mean, " at ", f.Temperature, " weight ")
		if got+f.AtomicWeight != want {
			t.Errorf("%s: got %s, want %s", text, got+f.AtomicWeight, want)
		}
	}
}

func TestAMalformedExpressionGetsItsColumn(t *testing.T) {
	for text, column := range map[string]int{
		"": 1, "1 +": 4, "{1|0": 1, "{1|0}}": 6, "{1,2}": 2, "{1|2|3}": 5, "1/3": 1, "↑ + 1/0": 5, "1 2": 3, "^^3": 1,
		"{1,|0}": 4, "up": 1, "nim(3": 4, "nim(,3)": 5, "(1|0}": 5, "1 < 2": 3, "1,2": 1, "Tiny()": 6, "\xff": 1,
	} {
		_, err := factsOf(text, LongestText)
		fault, isOurs := errors.AsType[*diag.Error](err)
		if !isOurs || fault.Kind != diag.Input || fault.Place.Column != column || fault.Fix == "" {
			t.Errorf("%q: got %v, want column %d", text, err, column)
		}
	}
}

func TestLimitsAreStated(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("{", 100_000):       "nested more than 1,000",
		strings.Repeat("-", 100_000):       "nested more than 1,000",
		strings.Repeat("+-", 100_000):      "nested more than 1,000",
		"*99999999999999999999":            "at most 4,611,686,018,427,387,903",
		"+-1 + *5000":                      "only up to *2048",
		"+-1 + ^1000000":                   "more than 50,000 ups",
		"^<5000>":                          "at most 1,000",
		"^2305843009213693952 + ^^ + ^123": "at most 2^61",
	} {
		_, err := factsOf(text, LongestText)
		if err == nil || diag.From(err).Kind != diag.Limit || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %.200v, want %s", text, err, want)
		}
	}
}

func TestAHugeFormIsAbridged(t *testing.T) {
	const longest = 200
	var switches []string
	for size := 1; size < 1<<12; size *= 2 { // the text of their sum has 2^12 numbers
		switches = append(switches, fmt.Sprint("+-", size))
	}
	facts, err := factsOf(strings.Join(switches, " "), longest)
	if err != nil || !facts.IsAbridged() || len(facts.Text) > longest || !strings.Contains(facts.Text, "|") {
		t.Errorf("got %s, %v", facts.Text, err)
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, seed := range []string{"{3||2|1}", "+-{*,^} - 1Tiny(1/2)", `nim(3, "a")`, "v<2>*3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const longestText = 30
		if len(text) > longestText {
			return
		}
		facts, err := factsOf(text, LongestText)
		if err != nil || facts.IsAbridged() {
			return
		}
		if again, err := factsOf(facts.Text, LongestText); err != nil || again.Text != facts.Text {
			t.Errorf("%s reads back as %s, %v", facts.Text, again.Text, err)
		}
	})
}
