package syntax

import "github.com/grundy-dev/grundy/internal/diag"

// parser walks the tokens of a file. Most of its methods are named for the part of the grammar that they read.
type parser struct {
	file   *File
	tokens []token // the last is an endToken
	at     int     // the index of the next token
	end    int     // the offset at which the last token of code that was taken ends
	depth  int     // of nesting: see nest
}

// peek gives the next token without taking it.
func (p *parser) peek() token { return p.tokens[p.at] }

// ahead gives the token that is n after the next one, or else the endToken.
func (p *parser) ahead(n int) token { return p.tokens[min(p.at+n, len(p.tokens)-1)] }

// next takes a token. It never moves past the endToken.
func (p *parser) next() token {
	t := p.peek()
	if t.kind != endToken {
		p.at++
	}
	if t.isCode() {
		p.end = t.End
	}
	return t
}

// is reports whether the next token is the given operator, bracket or keyword.
func (p *parser) is(symbol string) bool { return p.peek().is(symbol) }

// symbol gives the text of the next token if that is an operator, a bracket or a keyword, and otherwise "".
func (p *parser) symbol() string {
	if t := p.peek(); t.kind == symbolToken {
		return t.text
	}
	return ""
}

// accept takes a symbol if it comes next, and reports whether it did.
func (p *parser) accept(symbol string) bool {
	if !p.is(symbol) {
		return false
	}
	p.next()
	return true
}

// expect takes a symbol that must come next.
func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		panic(p.unexpected("'" + symbol + "'"))
	}
}

func (p *parser) expectLineEnd() {
	if p.peek().kind != newlineToken {
		panic(p.unexpected("the end of the line"))
	}
	p.next()
}

// name takes an identifier that must come next.
func (p *parser) name() string {
	t := p.peek()
	if keywords[p.symbol()] {
		panic(p.file.fail(t, "%s is a keyword, so it cannot be a name", t.text).
			Fixf("choose another, such as %s_", t.text))
	}
	if t.kind != nameToken {
		panic(p.unexpected("a name"))
	}
	return p.next().text
}

// from gives the span from an offset to the end of what has been taken. So a
// node's span is asked for only after all its parts have been read.
func (p *parser) from(start int) Span { return Span{start, p.end} }

// nest counts a level of nesting, which keeps the parser's recursion from
// overflowing the stack. Each call is paired with a deferred unnest.
func (p *parser) nest() {
	p.depth++
	if p.depth > MaxNesting {
		panic(tooDeep(p.file, p.peek()))
	}
}

func (p *parser) unnest() { p.depth-- }

func tooDeep(file *File, node Node) *diag.Error {
	return diag.Limitf("this is nested too deeply").At(file.Place(node)).
		Fixf("give its parts names, and keep within %d levels", MaxNesting)
}
