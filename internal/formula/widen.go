package formula

import (
	"math"
	"slices"
	"strings"
)

// A program in C++ or Go must not overflow. So the size of each term is bounded, for inputs of up to mostDigits digits.
// Where 64 bits are too few, C++ takes 128 for every number, and Go takes math/big for those terms alone.

const (
	mostDigits = 18
	// These are a little less than 2^63 and 2^127, to allow for the rounding of floats.
	mostIn64Bits  = 9.2e18
	mostIn128Bits = 1.7e38
)

// fitted gives code that does not overflow on inputs of up to 10^digits, for the most digits that it can, or else 0.
func (c answerCode) fitted(language Language) (fit answerCode, digits int, needs128 bool) {
	for digits = mostDigits; digits > 0; digits-- {
		w := &widener{language: language, input: math.Pow10(digits), names: map[string]bounded{}}
		fit = w.rewriteAll(c)
		if !w.overflows {
			return fit, digits, w.needs128
		}
	}
	return c, 0, language == CPP
}

// bounded is a term, and a bound on its size or on that of its items.
type bounded struct {
	term *Term
	most float64
}

// isWide reports whether the term is a *big.Int in Go, or a list of them.
func (b bounded) isWide() bool {
	if b.term == nil {
		return false
	}
	return b.term.Op.wide || (b.term.Op == Map || b.term.Op == mapRows) && b.term.B.Op.wide
}

type widener struct {
	language Language
	input    float64            // bounds every number that is read
	names    map[string]bounded // the parts, and the items of the loops that are open

	overflows, needs128 bool
}

func (w *widener) rewriteAll(c answerCode) answerCode {
	c = answerCode{parts: slices.Clone(c.parts), cases: slices.Clone(c.cases)}
	for i, part := range c.parts {
		value := w.rewrite(part.Term)
		c.parts[i].Term = value.term
		leaf := Variable(part.Name, part.Term.Sort(), 0, part.Term.isNatural(false))
		leaf.Op.wide = value.isWide()
		w.names[part.Name] = bounded{leaf, value.most}
	}
	for i := range c.cases {
		c.cases[i].When = w.rewrite(c.cases[i].When).term
		c.cases[i].Value = w.rewrite(c.cases[i].Value).term
	}
	return c
}

func (w *widener) rewrite(t *Term) bounded {
	if t == nil {
		return bounded{}
	}
	if t.Op.leaf != notLeaf {
		return w.leaf(t)
	}
	a := w.rewrite(t.A)
	var b, c bounded
	switch {
	case t.Op.folds:
		b, c = w.foldBody(t, a.most), bounded{term: t.C}
	case t.Op.isComprehension():
		b, c = w.body(t, a.most, a.most), bounded{term: t.C}
	default:
		b, c = w.rewrite(t.B), w.rewrite(t.C)
	}
	most, met := growth(t, a.most, b.most, c.most)
	same := bounded{&Term{Op: t.Op, A: a.term, B: b.term, C: c.term, Cost: t.Cost}, most}
	isMapping := t.Op == Map || t.Op == mapRows
	switch {
	case met <= mostIn64Bits && !a.isWide() && !b.isWide() && !c.isWide():
		return same
	case w.language == CPP:
		w.needs128 = true
		w.overflows = w.overflows || !(met <= mostIn128Bits) || needsShortOperands(t.Op) && a.most > mostIn64Bits/4
		return same
	case isMapping && !a.isWide():
		return same // the printer sees that its body is wide
	}
	return w.widened(same, a, b, c)
}

func (w *widener) leaf(t *Term) bounded {
	const mostLetter = 1 << 21
	named, isNamed := w.names[textOf(t.Op.python)]
	switch {
	case isNamed:
		return named
	case t.isConstant():
		return bounded{t, math.Abs(float64(t.Op.number))}
	case t.Op.leaf == indexLeaf:
		return bounded{t, mostItems}
	case t.Sort() == Text || t.Sort() == TextTable:
		return bounded{t, mostLetter}
	}
	return bounded{t, w.input}
}

// body rewrites that of a loop, given a bound for its first parameter, which may be an accumulator, and for the others.
func (w *widener) body(loop *Term, first, others float64) bounded {
	for i, leaf := range loop.bodyParameters() {
		if leaf == nil || leaf.Op.leaf == indexLeaf {
			continue
		}
		name := textOf(leaf.Op.python)
		outer, shadows := w.names[name]
		defer func() {
			delete(w.names, name)
			if shadows {
				w.names[name] = outer
			}
		}()
		w.names[name] = bounded{leaf, others}
		if i == 0 {
			w.names[name] = bounded{leaf, first}
		}
	}
	return w.rewrite(loop.B)
}

// foldBody bounds an accumulator that stays level, or grows by about as much at each item. Any other has no bound.
func (w *widener) foldBody(fold *Term, item float64) bounded {
	const slack = 2 // for the rounding of floats
	start := powerOfTwoAbove(max(item, math.Abs(float64(fold.Op.number)), 2*mostItems))
	body := w.body(fold, start, item)
	if body.most <= start {
		return bounded{body.term, start}
	}
	step := body.most - start
	end := start + step*mostItems
	body = w.body(fold, end, item)
	if body.most-end > slack*step {
		body.most = math.Inf(1)
	}
	return body
}

// wideSpellings has the operations that Go can do with math/big, by their usual spelling. Their operands are all wide,
// but for the condition of a choice.
func wideSpellings() map[string]string {
	spellings := map[string]string{
		Add.spelling():       "wideAdd($a, $b)",
		Subtract.spelling():  "wideSub($a, $b)",
		Multiply.spelling():  "wideMul($a, $b)",
		Divide.spelling():    "wideDiv($a, $b)",
		Remainder.spelling(): "wideMod($a, $b)",
		Min.spelling():       "wideMin($a, $b)",
		Max.spelling():       "wideMax($a, $b)",
		Negate.spelling():    "new(big.Int).Neg($a)",
		Distance.spelling():  "new(big.Int).Abs(wideSub($a, $b))",
		Xor.spelling():       "new(big.Int).Xor($a, $b)",
		Sum.spelling():       "wideTotal($a)",
		chooseInt.spelling(): "widePick($a, $b, $c)",
		"$a7 & $b7":          "new(big.Int).And($a, $b)",
		"$a7 | $b7":          "new(big.Int).Or($a, $b)",
		"gcd($a, $b)":        "new(big.Int).GCD(nil, nil, $a, $b)",
		betweenSpelling:      "wideSub(wideSub($a, $b), wide(1))",
		triangularSpelling:   "wideDiv(wideMul($a, wideAdd($a, wide(1))), wide(2))",
	}
	for _, symbol := range strings.Fields("== != < <= > >=") {
		spellings["$a5 "+symbol+" $b5"] = "$a.Cmp($b) " + symbol + " 0"
	}
	return spellings
}

// widened does an operation with math/big. Its value goes back to 64 bits if it fits there.
func (w *widener) widened(whole, a, b, c bounded) bounded {
	t := whole.term
	text, known := wideSpellings()[t.Op.spelling()]
	if !known {
		w.overflows = true
		return whole
	}
	op := &Op{Sort: t.Sort(), python: "7 " + text, wide: true}
	if t.Sort() == Bool {
		op = &Op{Sort: Bool, python: "4 " + text}
	}
	result := &Term{Op: op, A: a.asWide(), B: b.asWide(), C: c.asWide()}
	if op.wide && whole.most <= mostIn64Bits {
		result = (&Op{python: "7 $a.Int64()"}).Of(result)
	}
	return bounded{result, whole.most}
}

// asWide converts an Int or a list that is not wide yet.
func (b bounded) asWide() *Term {
	switch {
	case b.term == nil || b.isWide() || b.term.Sort() == Bool:
		return b.term
	case b.term.Sort() == Int:
		return (&Op{python: "7 wide($a)", wide: true}).Of(b.term)
	}
	return (&Op{Sort: List, python: "7 wideItems($a)", wide: true}).Of(b.term)
}
