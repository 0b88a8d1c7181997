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

	whole := Span{0, len(text)}
	p := &parser{file: file, tokens: lexLines(file, whole)}
	file.Module = &Module{Span: whole}
	for p.peek().kind != endToken {
		file.Module.Body = p.appendStatements(file.Module.Body)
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
	function = &Lambda{Span: whole, Args: namedParameters(parameters), Body: enclosedExpr(file, whole, 0)}
	statement := &ExprStmt{Span: whole, Value: function}
	analyse(file, &Module{Span: whole, Body: []Stmt{statement}})
	return file, function, nil
}

// namedParameters makes parameters without defaults. Those after a starred name are keyword-only.
func namedParameters(names []string) *Arguments {
	args := &Arguments{}
	for _, name := range names {
		bare, starred := strings.CutPrefix(name, "*")
		arg := &Arg{Arg: bare}
		switch {
		case starred:
			args.VarArg = arg
		case args.VarArg != nil:
			args.KwOnlyArgs = append(args.KwOnlyArgs, arg)
			args.KwDefaults = append(args.KwDefaults, nil)
		default:
			args.Args = append(args.Args, arg)
		}
	}
	return args
}

// enclosedExpr reads a stretch of text as if it stood in parentheses, within depth levels of nesting.
func enclosedExpr(file *File, span Span, depth int) Expr {
	p := &parser{file: file, tokens: lexEnclosed(file, span), depth: depth}
	e := p.yieldOrItems(p.namedOrStarred)
	if p.peek().kind != endToken {
		panic(p.unexpected("the end of the expression"))
	}
	return e
}

// catch, when deferred, turns a panic with a *diag.Error into a result. Any other panic is a bug, and goes on.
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
func dedent(text string) (dedented, margin string) {
	margin = commonIndent(text)
	if margin == "" {
		return text, ""
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimPrefix(line, margin))
	}
	return b.String(), margin
}

// commonIndent gives the longest run of spaces and tabs that begins every line that is not blank.
func commonIndent(text string) string {
	common := ""
	first := true
	for line := range strings.Lines(text) {
		code := strings.TrimLeft(line, " \t")
		if code == "" || code == "\n" {
			continue
		}
		if first {
			common = strings.TrimSuffix(line, code)
			first = false
		}
		for !strings.HasPrefix(line, common) {
			common = common[:len(common)-1]
		}
	}
	return common
}
