package partizan

import (
	"context"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Expression is a text to be read, in this grammar:
//
//	form   = list {bars list}                 the longest run of bars parts Left's options from Right's
//	list   = [sum {"," sum}]
//	sum    = signed {("+" | "-") signed | "+-" switch}
//	signed = "-" signed | "+" signed | "+-" switch | "{" form "}" | "(" form ")" | position | atom
//	switch = "{" list "}" | signed            +-{a,b} is {a,b | -a,-b}
//
// parse_atom.go has the positions and the atoms.
type Expression struct {
	Name   string // stands for the text in errors
	Source string
	// Position gives the value of a position of a named game, from its arguments as they were typed. It may be nil.
	Position func(game string, arguments []string) (*Value, error)
	// Doubt, unless it is nil, is told of a part that may have been meant otherwise.
	Doubt func(string)
}

// Evaluate gives the value of an expression. An error in it has its column.
func (s *Store) Evaluate(ctx context.Context, e Expression) (v *Value, err error) {
	// All of it is read before anything is computed, so that a slip at the end is reported at once.
	p := &parser{Store: s, Expression: e}
	err = s.Try(ctx, func() {
		whole := p.form()
		if !p.atEnd() {
			p.unexpected("+, - or the end")
		}
		v = p.oneGame(whole)()
	})
	return v, err
}

// term computes the value of a part of an expression.
type term func() *Value

// parser reads an Expression.
type parser struct {
	*Store
	Expression
	at      int // the offset of what is next, in bytes
	nesting int
}

// form is some lists of games, with a run of bars between each two.
type form struct {
	lists [][]term
	bars  []span
	span  span
}

// span is some bytes of the text.
type span struct{ start, end int }

func (s span) length() int { return s.end - s.start }

func (p *parser) form() form {
	p.skipSpace()
	f := form{span: span{start: p.at}}
	for {
		f.lists = append(f.lists, p.list())
		p.skipSpace()
		start := p.at
		if p.match(barRun) == nil {
			f.span.end = p.at
			return f
		}
		f.bars = append(f.bars, span{start, p.at})
	}
}

var barRun = lazyPattern(`^\|+`)

func (p *parser) list() (games []term) {
	if p.atEnd() || strings.ContainsAny(p.Source[p.at:p.at+1], "|})") {
		return nil
	}
	games = append(games, p.sum())
	for p.take(",") {
		games = append(games, p.sum())
	}
	return games
}

// oneGame gives the game that a form stands for.
func (p *parser) oneGame(f form) term {
	games := p.games(f.lists, f.bars)
	switch {
	case len(games) == 0:
		p.failAt(f.span, diag.Inputf("a value is missing here").Fixf(valueExamples))
	case len(games) > 1:
		p.failAt(f.span, diag.Inputf("this is a list of values, with no bar").
			Fixf("put a bar between Left's options and Right's, as in {0,*|1}, or add the values with +"))
	}
	return games[0]
}

// games gives the one list if there are no bars, and otherwise the one game that they make.
func (p *parser) games(lists [][]term, bars []span) []term {
	if len(bars) == 0 {
		return lists[0]
	}
	longest := 0
	for i, run := range bars {
		if run.length() > bars[longest].length() {
			longest = i
		}
	}
	for _, run := range bars[longest+1:] {
		if run.length() == bars[longest].length() {
			p.failAt(run, diag.Inputf("it is not clear which bar parts Left's options from Right's").
				Fixf("make that one longer, as in {3||2|1}, or use braces, as in {3|{2|1}}"))
		}
	}
	left := p.games(lists[:longest+1], bars[:longest])
	right := p.games(lists[longest+1:], bars[longest+1:])
	return []term{func() *Value { return p.simplify(valuesOf(left), valuesOf(right)) }}
}

func valuesOf(terms []term) []*Value {
	values := make([]*Value, len(terms))
	for i, t := range terms {
		values[i] = t()
	}
	return values
}

func (p *parser) sum() term {
	terms := []term{p.signed()}
	for {
		switch {
		case p.takePlusMinus():
			terms = append(terms, p.switchOf())
		case p.take("+"):
			terms = append(terms, p.signed())
		case p.takeMinus():
			terms = append(terms, p.negated(p.signed()))
		default:
			return func() *Value { return p.Sum(valuesOf(terms)...) }
		}
	}
}

func (p *parser) negated(t term) term { return func() *Value { return p.Neg(t()) } }

func (p *parser) signed() term {
	p.skipSpace()
	switch {
	case negativeNumber().MatchString(p.Source[p.at:]): // the minus of -1^ belongs to the number alone
		return p.atom()
	case p.takePlusMinus():
		return p.switchOf()
	case p.takeMinus():
		defer p.nest()()
		return p.negated(p.signed())
	case p.take("+"):
		defer p.nest()()
		return p.signed()
	case p.take("("):
		return p.oneGame(p.enclosed(")"))
	case p.take("{"):
		f := p.enclosed("}")
		if len(f.bars) == 0 {
			p.failAt(span{f.span.start, p.at}, diag.Inputf("there is no bar in these braces").
				Fixf("write {Left's options|Right's options}, as in {1|0}, {1|} or {|}"))
		}
		return p.oneGame(f)
	}
	if position := p.position(); position != nil {
		return position
	}
	return p.atom()
}

// switchOf reads what follows +-.
func (p *parser) switchOf() term {
	var options []term
	switch {
	case p.take("{"):
		f := p.enclosed("}")
		options = p.games(f.lists, f.bars)
	case p.take("("):
		f := p.enclosed(")")
		options = p.games(f.lists, f.bars)
	default:
		defer p.nest()()
		options = []term{p.signed()}
	}
	return func() *Value {
		left := valuesOf(options)
		return p.Make(left, p.negatives(left))
	}
}

// enclosed reads a form and its closing bracket, just after the opening one.
func (p *parser) enclosed(closing string) form {
	defer p.nest()()
	opening := span{p.at - 1, p.at}
	f := p.form()
	if p.atEnd() {
		p.failAt(opening, diag.Inputf("this bracket is never closed").Fixf("add its %s", closing))
	}
	if !p.take(closing) {
		p.unexpected("+, -, a comma, a bar or " + closing)
	}
	return f
}

// nest counts a level of brackets or signs. It is used as defer p.nest()().
func (p *parser) nest() (leave func()) {
	p.nesting++
	if p.nesting > MostNesting {
		p.failAt(span{p.at - 1, p.at}, diag.Limitf("this is nested more than %s deep", diag.Grouped(MostNesting)).
			Fixf("write the game as a rule file, with left and right"))
	}
	return func() { p.nesting-- }
}

func (p *parser) skipSpace() {
	p.at = len(p.Source) - len(strings.TrimLeftFunc(p.Source[p.at:], unicode.IsSpace))
}

func (p *parser) atEnd() bool {
	p.skipSpace()
	return p.at == len(p.Source)
}

// take passes over a token if it is next, after any space.
func (p *parser) take(token string) bool {
	p.skipSpace()
	found := strings.HasPrefix(p.Source[p.at:], token)
	if found {
		p.at += len(token)
	}
	return found
}

func (p *parser) takePlusMinus() bool { return p.take("+-") || p.take("±") }

func (p *parser) takeMinus() bool { return p.take("-") || p.take("−") }

// lazyPattern compiles one when it is first used, so that no other command pays for it as it starts.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// match passes over what a pattern matches right here, and gives its groups. It gives nil if there is no match.
func (p *parser) match(pattern func() *regexp.Regexp) []string {
	groups := pattern().FindStringSubmatch(p.Source[p.at:])
	if groups != nil {
		p.at += len(groups[0])
	}
	return groups
}

const valueExamples = "write a value, such as 3/4, *2, ^, +-1 or {1|0}, or a position, such as nim(3, 5)"

// unexpected fails at what is next.
func (p *parser) unexpected(wanted string) {
	if p.atEnd() {
		p.failAt(span{p.at, p.at}, diag.Inputf("the expression ends where %s should be", wanted).Fixf(valueExamples))
	}
	found, size := utf8.DecodeRuneInString(p.Source[p.at:])
	fault := diag.Inputf("there is %q where %s should be", string(found), wanted).Fixf(valueExamples)
	if found == '<' || found == '>' || found == '=' {
		fault.Fixf("to compare two values, give the second with %v", diag.Option("compare"))
	}
	p.failAt(span{p.at, p.at + size}, fault)
}

func (p *parser) failAt(where span, fault *diag.Error) { p.fail(fault.At(p.place(where))) }

func (p *parser) place(where span) diag.Place {
	lineStart := strings.LastIndexByte(p.Source[:where.start], '\n') + 1
	line, _, _ := strings.Cut(p.Source[lineStart:], "\n")
	return diag.Place{
		File:   p.Name,
		Line:   strings.Count(p.Source[:lineStart], "\n") + 1,
		Column: utf8.RuneCountInString(p.Source[lineStart:where.start]) + 1,
		Length: utf8.RuneCountInString(p.Source[where.start:min(where.end, lineStart+len(line))]),
		Source: line,
	}
}
