package partizan

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// An atom is a sum that is written with no sign and no space. Each part may be left out, but not all:
//
//	a number    3   -3/4
//	arrows      ^   ^^   ^3   ^<2>   ^[2]   and the same with v, ↑, ↓, ⇑ or ⇓
//	a nimber    *   *2
//	a tiny      Tiny(2)   Miny(1/2)
var (
	negativeNumber = lazyPattern(`^[-−]\d`)
	numberPattern  = lazyPattern(`^([-−]?)(\d+)(?:\s*/\s*(\d+)|(\.\d+))?`)
	arrowPattern   = lazyPattern(`^([\^↑⇑]+|[v↓⇓]+)(?:(\d+)|<(\d+)>|\[(\d+)\])?`)
	starPattern    = lazyPattern(`^[*∗](\d*)`)
	tinyPattern    = lazyPattern(`^(Tiny|Miny)(\s*\(|\b)`)

	// likePower matches an atom that a reader of mathematics would take for a number, such as 1/2^10.
	likePower = lazyPattern(`^[-−]?(?:\d+\s*/\s*)?(?:2|10)\^(\d+)$`)

	// A game's name may have hyphens. One that starts as an atom does, such as v-nim, is not a name.
	namePattern = lazyPattern(`^[\pL_][\pL\d_]*(?:-[\pL_][\pL\d_]*)*`)
	notAName    = lazyPattern(`^(v+\d*(Tiny|Miny)?|Tiny|Miny)($|-)`)
)

// mostPower is the greatest n that ^<n> and ^[n] may have.
const mostPower = 1000

// IsGameName reports whether an expression can call a game by this name.
func IsGameName(name string) bool {
	return name != "" && namePattern().FindString(name) == name && !notAName().MatchString(name)
}

func (p *parser) atom() term {
	start := p.at
	x := p.number()
	kind, count := p.arrowCount()
	star := p.nimber()
	tiny := p.tiny()
	if p.at == start {
		p.unexpected("a value")
	}
	if groups := likePower().FindStringSubmatch(p.Source[start:p.at]); groups != nil && p.Doubt != nil {
		p.Doubt(fmt.Sprintf("%s is read as %s plus %s ups; for a power, write out its digits", groups[0], x, groups[1]))
	}
	return func() *Value { return p.Sum(p.simple(x, 0, star), p.arrows(kind, count), tiny()) }
}

func (p *parser) number() Number {
	start := p.at
	groups := p.match(numberPattern)
	if groups == nil {
		return Number{}
	}
	sign, digits, below, decimals := groups[1], groups[2], groups[3], groups[4]
	x, isNumber := new(big.Rat).SetString(digits + decimals)
	// SetString would take a denominator with a leading 0 as octal.
	divisor, _ := new(big.Int).SetString(cmp.Or(below, "1"), 10)
	if !isNumber || divisor.Sign() == 0 {
		p.failAt(span{start, p.at}, diag.Inputf("this is not a number").Fixf("write one such as 2 or -3/4"))
	}
	x.Quo(x, new(big.Rat).SetInt(divisor))
	exponent := int(x.Denom().TrailingZeroBits())
	if x.Denom().BitLen() != exponent+1 {
		p.failAt(span{start, p.at}, diag.Inputf("no finite game has this value: its denominator is not a power of 2").
			Fixf("write a number such as 3/4 or 5/16"))
	}
	if sign != "" {
		x.Neg(x)
	}
	return Fraction(x.Num(), exponent)
}

func (p *parser) arrowCount() (kind arrowKind, count int64) {
	start := p.at
	groups := p.match(arrowPattern)
	if groups == nil {
		return copiesOfUp, 0
	}
	for _, arrow := range groups[1] {
		count += arrowWorth[arrow]
	}
	copies, power, powers := groups[2], groups[3], groups[4]
	if copies+power+powers == "" {
		return copiesOfUp, count
	}
	where := span{start, p.at}
	if max(count, -count) != 1 {
		p.failAt(where, diag.Inputf("a count follows only a single arrow").Fixf("write ^3 for three ups"))
	}
	switch {
	case power != "":
		return powerOfUp, count * p.count(power, mostPower, where)
	case powers != "":
		return sumOfPowers, count * p.count(powers, mostPower, where)
	}
	return copiesOfUp, count * p.count(copies, mostUps, where)
}

var arrowWorth = map[rune]int64{'^': 1, '↑': 1, '⇑': 2, 'v': -1, '↓': -1, '⇓': -2}

func (p *parser) nimber() int64 {
	start := p.at
	groups := p.match(starPattern)
	if groups == nil {
		return 0
	}
	return p.count(cmp.Or(groups[1], "1"), MostStar, span{start, p.at})
}

// MostStar is the largest nimber. The nim-sum of two is no larger, and there is room for a remote star above it.
const MostStar = 1<<62 - 1

func (p *parser) count(digits string, most int64, where span) int64 {
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || n > most {
		p.failAt(where, diag.Limitf("this count can be at most %s", diag.Grouped(most)).Fixf("take a smaller one"))
	}
	return n
}

// tiny reads Tiny(g), which is {0 || 0 | -g}, or Miny(g), its negative. The word alone has g = 1.
func (p *parser) tiny() term {
	groups := p.match(tinyPattern)
	if groups == nil {
		return func() *Value { return p.zero }
	}
	size := term(func() *Value { return p.Number(Integer(1)) })
	if groups[2] != "" {
		size = p.oneGame(p.enclosed(")"))
	}
	tiny := func() *Value {
		zero := []*Value{p.zero}
		return p.Make(zero, []*Value{p.Make(zero, []*Value{p.Neg(size())})})
	}
	if groups[1] == "Miny" {
		return p.negated(tiny)
	}
	return tiny
}

// position reads a game's name and its arguments, as in nim(3, 5). It gives nil if no name is next.
func (p *parser) position() term {
	game := namePattern().FindString(p.Source[p.at:])
	if !IsGameName(game) {
		return nil
	}
	where := span{p.at, p.at + len(game)}
	p.at = where.end
	if !p.take("(") || p.Position == nil {
		p.failAt(where, diag.Inputf("%s is not a value", diag.Clip(game, longestName)).Fixf(valueExamples))
	}
	arguments := p.arguments()
	where.end = p.at
	return func() *Value {
		v, err := p.Position(game, arguments)
		if err == nil {
			return v
		}
		fault := diag.From(err)
		if fault.Place.Line == 0 && fault.Kind == diag.Input { // one in a rule file keeps its own place
			fault.At(p.place(where))
		}
		p.fail(fault)
		return nil
	}
}

const longestName = 40

// arguments reads up to the closing bracket, and cuts at each comma that is within no other bracket and no quotes.
func (p *parser) arguments() (arguments []string) {
	opening := span{p.at - 1, p.at}
	start, depth := p.at, 0
	for p.at < len(p.Source) {
		if p.match(quoted) != nil {
			continue
		}
		letter := p.Source[p.at]
		p.at++
		switch {
		case depth == 0 && (letter == ',' || letter == ')'):
			argument := strings.TrimSpace(p.Source[start : p.at-1])
			if argument != "" {
				arguments = append(arguments, argument)
			} else if letter == ',' {
				p.failAt(span{p.at - 1, p.at}, diag.Inputf("an argument is missing before this comma").Fixf("drop it"))
			}
			if letter == ')' {
				return arguments
			}
			start = p.at
		case strings.IndexByte("([{", letter) >= 0:
			depth++
		case strings.IndexByte(")]}", letter) >= 0:
			depth--
		}
	}
	p.failAt(opening, diag.Inputf("this bracket is never closed").Fixf("add its )"))
	return nil
}

var quoted = lazyPattern(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`)
