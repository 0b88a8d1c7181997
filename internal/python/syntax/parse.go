// Package syntax parses Python 3.11 into a tree that mirrors CPython's ast module.
//
// The lex files cut text into tokens, the parse files build the tree by
// recursive descent, and scope.go finds what each name refers to. Within the
// package an error is a panic, which Parse and ParseExpr return.
package syntax

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

const (
	// MaxSize is the most bytes in a source text.
	MaxSize = 1 << 20
	// MaxNesting is the deepest nest of brackets and blocks.
	MaxNesting = 200
	// maxHeight bounds the tree, in which a + b + c and elif nest too.
	maxHeight = 3000
)

// Parse reads a whole file, in any encoding that editors save. Its errors are
// *diag.Error. It makes CPython's static checks too, so a reader of the tree
// may assume valid targets, a loop around each break, a binding for each
// nonlocal, and a depth that is safe to recurse over.
func Parse(name string, source []byte) (file *File, err error) {
	if len(source) > MaxSize {
		return nil, diag.Limitf("a rule file may have 1 MiB at most").At(diag.Place{File: name}).
			Fixf("compute large tables in the file rather than listing them")
	}
	text, margin := dedent(textfile.Decode(source))
	file = newFile(name, text)
	file.margin = margin
	defer catch(&err)
	p := &parser{file: file, tokens: lex(file, Span{0, len(text)}, false)}
	file.Module = &Module{Span: Span{0, len(text)}}
	for p.peek().kind != endToken {
		file.Module.Body = p.statement(file.Module.Body)
	}
	analyse(file, file.Module)
	return file, nil
}

// ParseExpr reads one expression, or several with commas between as a tuple,
// as Python's eval does. The name stands for the file in messages.
func ParseExpr(name, source string) (*File, Expr, error) {
	file, function, err := ParseLambda(name, source, nil)
	if err != nil {
		return nil, nil, err
	}
	return file, function.Body, nil
}

// ParseLambda reads an expression as the body of a function of the given
// parameters, which may include one with a star.
func ParseLambda(name, source string, parameters []string) (file *File, function *Lambda, err error) {
	file = newFile(name, textfile.Decode([]byte(source)))
	defer catch(&err)
	whole := Span{0, len(file.Text)}
	function = &Lambda{Span: whole, Args: &Arguments{}, Body: enclosedExpr(file, whole, 0)}
	for _, parameter := range parameters {
		switch bare, starred := strings.CutPrefix(parameter, "*"); {
		case starred:
			function.Args.VarArg = &Arg{Arg: bare}
		case function.Args.VarArg != nil:
			function.Args.KwOnlyArgs = append(function.Args.KwOnlyArgs, &Arg{Arg: bare})
			function.Args.KwDefaults = append(function.Args.KwDefaults, nil)
		default:
			function.Args.Args = append(function.Args.Args, &Arg{Arg: bare})
		}
	}
	analyse(file, &Module{Span: whole, Body: []Stmt{&ExprStmt{whole, function}}})
	return file, function, nil
}

// enclosedExpr reads a stretch of text as if it stood in parentheses.
func enclosedExpr(file *File, span Span, depth int) Expr {
	p := &parser{file: file, tokens: lex(file, span, true), depth: depth}
	e := p.yieldOrList(p.namedOrStarred)
	if p.peek().kind != endToken {
		panic(p.unexpected("the end of the expression"))
	}
	return e
}

func catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *diag.Error:
		*err = fault
	default:
		panic(fault)
	}
}

// dedent removes the indent that all lines share, as when code is copied out of a page.
func dedent(text string) (string, string) {
	margin, found := "", false
	for line := range strings.Lines(text) {
		code := strings.TrimLeft(line, " \t")
		if code == "" || code == "\n" {
			continue
		}
		if !found {
			margin, found = line[:len(line)-len(code)], true
		}
		for !strings.HasPrefix(line, margin) {
			margin = margin[:len(margin)-1]
		}
	}
	if margin == "" {
		return text, ""
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimPrefix(line, margin))
	}
	return b.String(), margin
}

// parser walks the tokens of a file.
type parser struct {
	file   *File
	tokens []token
	at     int
	end    int // of the last token of code that was taken
	depth  int
}

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) ahead(n int) token { return p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) next() token {
	t := p.peek()
	if t.kind != endToken {
		p.at++
	}
	if t.kind <= stringToken {
		p.end = t.End
	}
	return t
}

func (p *parser) is(symbol string) bool { return p.peek().is(symbol) }

func (p *parser) accept(symbol string) bool {
	if !p.is(symbol) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		panic(p.unexpected("'" + symbol + "'"))
	}
}

func (p *parser) name() string {
	if t := p.peek(); t.kind == symbolToken && keywords[t.text] {
		panic(p.file.fail(t, "%s is a keyword, so it cannot be a name", t.text).Fixf("choose another, such as %s_", t.text))
	} else if t.kind != nameToken {
		panic(p.unexpected("a name"))
	}
	return p.next().text
}

// from gives the span from an offset to the end of what has been taken.
func (p *parser) from(start int) Span { return Span{start, p.end} }

// nest guards the parser's recursion. It is used as defer p.nest()().
func (p *parser) nest() func() {
	p.depth++
	if p.depth > MaxNesting {
		panic(tooDeep(p.file, p.peek()))
	}
	return func() { p.depth-- }
}

func tooDeep(file *File, node Node) *diag.Error {
	return diag.Limitf("this is nested too deeply").At(file.Place(node)).
		Fixf("give its parts names, and keep within %d levels", MaxNesting)
}

// unexpected reports the next token, with a fix for the common slips.
func (p *parser) unexpected(wanted string) *diag.Error {
	t, before := p.peek(), p.tokens[max(p.at-1, 0)]
	found := "'" + diag.Clip(p.file.Source(t), 24) + "'"
	switch t.kind {
	case newlineToken:
		found = "the end of the line"
	case endToken, dedentToken:
		found = "the end"
	case indentToken:
		return p.file.fail(t, "this line is indented, but no block begins before it").Fixf("line it up with the line above")
	}
	err := p.file.fail(t, "syntax error: expected %s, found %s", wanted, found)
	switch {
	case t.is("="):
		return err.Fixf("to compare, write ==")
	case t.is("&") && before.is("&"):
		return err.Fixf("write and in place of &&")
	case t.is("|") && before.is("|"):
		return err.Fixf("write or in place of ||")
	case t.is("//") && wanted == "an expression":
		return err.Fixf("a comment starts with #")
	case p.at >= 2 && (before.is("+") || before.is("-")) && p.tokens[p.at-2].is(before.text):
		return err.Fixf("write %s= 1", before.text)
	case before.is("else") && t.is("if"):
		return err.Fixf("write elif")
	case before.kind == nameToken && before.text == "print" && p.startsExpr():
		return err.Fixf("write print(...), with parentheses")
	case before.kind == nameToken && p.at > 0 && nearKeyword(before.text) != "" && p.startsExpr():
		return err.Fixf("did you mean %s in place of %s?", nearKeyword(before.text), before.text)
	case wanted == "':'":
		return err.Fixf("put a colon here")
	case p.at > 0 && p.startsExpr():
		return err.Fixf("a comma or an operator may be missing before this")
	}
	return err
}

func nearKeyword(name string) string {
	return diag.Nearest(name, strings.Fields("def return yield import from for while elif else assert lambda"))
}
