package diag

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Printable escapes the characters of s that a terminal would obey rather than
// show, so that text from a rule file cannot move the cursor or change colours.
// Newlines and tabs stay. Bytes that are not UTF-8 become U+FFFD.
func Printable(s string) string {
	if !strings.ContainsFunc(s, isObeyed) {
		return strings.ToValidUTF8(s, "\ufffd")
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !isObeyed(r):
			b.WriteRune(r)
		case r <= unicode.MaxLatin1:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// isObeyed reports whether a character is a command to a terminal, or turns the direction of the text.
func isObeyed(r rune) bool {
	if r == '\n' || r == '\t' {
		return false
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

// terminal measures text. Unlike the library's default, it does not look at the
// locale, so that output is laid out alike everywhere.
var terminal = &runewidth.Condition{EastAsianWidth: false, StrictEmojiNeutral: true}

// Width returns the number of terminal columns that s takes.
func Width(s string) int { return terminal.StringWidth(s) }

// Clip cuts the middle out of s if it has more than most characters. Of those
// that it keeps, two thirds are from the start.
func Clip(s string, most int) string {
	runes := []rune(s)
	if len(runes) <= most {
		return s
	}
	head := runes[:most*2/3]
	tail := runes[len(runes)-most/3:]
	return string(head) + " ... " + string(tail)
}
