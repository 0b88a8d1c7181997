package syntax

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// longestQuoted is the most of a token that a message quotes.
const longestQuoted = 24

// unexpected reports that the next token is not what the grammar wants there.
func (p *parser) unexpected(wanted string) *diag.Error {
	t := p.peek()
	var found string
	switch t.kind {
	case indentToken:
		return p.file.fail(t, "this line is indented, but no block begins before it").
			Fixf("line it up with the line above")
	case newlineToken:
		found = "the end of the line"
	case endToken, dedentToken:
		found = "the end"
	default:
		found = "'" + diag.Clip(p.file.Source(t), longestQuoted) + "'"
	}
	err := p.file.fail(t, "syntax error: expected %s, found %s", wanted, found)
	if fix := p.likelyFix(wanted); fix != "" {
		return err.Fixf("%s", fix)
	}
	return err
}

// likelyFix recognises common slips, many of them habits from other languages,
// by the next token and those before it. It gives "" if it sees none.
func (p *parser) likelyFix(wanted string) string {
	t := p.peek()
	before := p.tokens[max(p.at-1, 0)]
	afterSign := before.is("+") || before.is("-")
	afterIncrement := afterSign && p.at >= 2 && p.tokens[p.at-2].is(before.text) // as in i++
	strayExpr := p.at > 0 && p.startsExpr()
	switch {
	case t.is("="):
		return "to compare, write =="
	case before.is("&") && t.is("&"):
		return "write and in place of &&"
	case before.is("|") && t.is("|"):
		return "write or in place of ||"
	case t.is("//") && wanted == "an expression":
		return "a comment starts with #"
	case afterIncrement:
		return "write " + before.text + "= 1"
	case before.is("else") && t.is("if"):
		return "write elif"
	case before.isName("print") && p.startsExpr():
		return "write print(...), with parentheses"
	case strayExpr && intendedKeyword(before) != "":
		return "did you mean " + intendedKeyword(before) + " in place of " + before.text + "?"
	case wanted == "':'":
		return "put a colon here"
	case strayExpr:
		return "a comma or an operator may be missing before this"
	}
	return ""
}

// intendedKeyword gives the keyword of which t may be a misspelling, or "".
func intendedKeyword(t token) string {
	if t.kind != nameToken {
		return ""
	}
	return diag.Nearest(t.text, strings.Fields("def return yield import from for while elif else assert lambda"))
}
