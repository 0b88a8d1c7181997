package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/diag"
)

// lookalikes are what word processors, web pages and input methods put in place of ASCII.
var lookalikes = []struct{ characters, name, plain string }{
	{"“”„″«»", "a curly quote", `"`},
	{"‘’‚′´`", "a curly or slanted quote", "'"},
	{"−–—‐‑", "a dash", "-"},
	{"×∗", "a multiplication sign", "*"},
	{"÷", "a division sign", "//"},
	{"≤⩽", "a mathematical sign", "<="},
	{"≥⩾", "a mathematical sign", ">="},
	{"≠", "a mathematical sign", "!="},
	{"⊕", "a mathematical sign", "^"},
	{"²", "a superscript", "**2"},
	{"…", "an ellipsis", "..."},
	{"【「", "a full-width bracket", "["},
	{"】」", "a full-width bracket", "]"},
	{"、", "an ideographic comma", ","},
	{"。", "an ideographic full stop", "."},
	{"!", "not Python", "not"},
}

// Unicode has a full-width form of each ASCII character from ! to ~, in the same order.
const (
	firstFullWidth = '！'
	lastFullWidth  = '～'
)

// strangeCharacter reports the character at an offset, which has no place in Python code.
func (l *lexer) strangeCharacter(offset int) *diag.Error {
	r, size := utf8.DecodeRuneInString(l.text[offset:])
	return explainCharacter(r).At(l.file.Place(Span{offset, offset + size}))
}

// explainCharacter says what a strange character is, and what to type instead.
func explainCharacter(r rune) *diag.Error {
	shown := fmt.Sprintf("%c (U+%04X)", r, r)
	for _, row := range lookalikes {
		if strings.ContainsRune(row.characters, r) {
			return diag.Inputf("%s is %s", shown, row.name).Fixf("type %s in its place", row.plain)
		}
	}
	switch {
	case firstFullWidth <= r && r <= lastFullWidth:
		plain := r - firstFullWidth + '!'
		kind := "character"
		if strings.ContainsRune("()[]{}", plain) {
			kind = "bracket"
		}
		return diag.Inputf("%s is a full-width %s", shown, kind).Fixf("type %c in its place", plain)
	case r == 0 || r == utf8.RuneError:
		return diag.Inputf("this is not text").Fixf("save the rules as plain text, in UTF-8")
	case unicode.IsSpace(r):
		return diag.Inputf("U+%04X is a special space, such as a web page leaves", r).
			Fixf("type an ordinary space in its place")
	case !unicode.IsGraphic(r):
		return diag.Inputf("U+%04X is an invisible character", r).Fixf("delete it")
	case r == '?':
		return diag.Inputf("Python has no ? operator").Fixf("write A if CONDITION else B")
	}
	return diag.Inputf("%s cannot stand outside a string or a comment", shown).Fixf("remove it")
}
