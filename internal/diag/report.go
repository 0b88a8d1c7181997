package diag

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// longestSource is how many characters of a source line a report shows.
const longestSource = 160

// Report writes the diagnostic for a terminal: the cause, the source line with
// a caret under the fault, the notes and the fix. It ends in a newline.
func (e *Error) Report() string {
	var b strings.Builder
	b.WriteString(Printable(e.headline()) + "\n")
	if e.Place.Source != "" {
		line, caret := e.Place.excerpt()
		fmt.Fprintf(&b, "    %s\n", line)
		if e.Place.Column > 0 {
			fmt.Fprintf(&b, "    %s\n", caret)
		}
	}
	for _, note := range e.Notes {
		fmt.Fprintf(&b, "  %s\n", Printable(note))
	}
	if e.Fix != "" {
		fmt.Fprintf(&b, "  fix: %s\n", Printable(e.Fix))
	}
	return b.String()
}

// excerpt gives the source line without its indent, cut around the fault if it
// is long, and a line of carets that stands under the fault.
func (p Place) excerpt() (line, caret string) {
	source := []rune(strings.TrimRight(p.Source, " \t"))
	start := min(max(p.Column-1, 0), len(source))
	first := max(0, min(start-longestSource/2, len(source)-longestSource))
	last := min(len(source), first+longestSource)
	before := strings.TrimLeft(string(source[first:start]), " \t")
	if first > 0 {
		before = "..." + before
	}
	end := min(start+max(p.Length, 1), last)
	span, after := string(source[start:end]), string(source[end:last])
	if last < len(source) {
		after += "..."
	}
	flat := func(s string) string { return Printable(strings.ReplaceAll(s, "\t", " ")) }
	before, span = flat(before), flat(span)
	return before + span + flat(after), strings.Repeat(" ", Width(before)) + strings.Repeat("^", max(1, Width(span)))
}

// Printable escapes the characters of s that a terminal would obey rather than
// show, so that text from a rule file cannot move the cursor or change colours.
// Newlines and tabs stay.
func Printable(s string) string {
	obeyed := func(r rune) bool {
		return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
	}
	if !strings.ContainsFunc(s, obeyed) {
		return strings.ToValidUTF8(s, "\ufffd")
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !obeyed(r):
			b.WriteRune(r)
		case r < 0x100:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// Width returns the number of terminal columns that s takes.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		if r < 0x300 {
			columns++
		} else if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			columns++
		}
	}
	return columns
}

// Count writes n with its noun, as in "1 move" and "12,000 moves".
func Count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Grouped(n) + " " + noun + "s"
}

// Grouped writes n with commas between its thousands.
func Grouped(n int64) string {
	digits := fmt.Sprint(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Clip cuts the middle out of s if it has more than most characters.
func Clip(s string, most int) string {
	runes := []rune(s)
	if len(runes) <= most {
		return s
	}
	return string(runes[:most*2/3]) + " ... " + string(runes[len(runes)-most/3:])
}

// Bytes writes a size in MiB or, from 10 GiB, in GiB.
func Bytes(n int64) string {
	if n >= 10<<30 {
		return Grouped((n+1<<29)>>30) + " GiB"
	}
	return Grouped((n+1<<19)>>20) + " MiB"
}
