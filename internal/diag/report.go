package diag

import (
	"fmt"
	"strings"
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

	// source[first:last] is shown, and source[start:end] is the fault. What is
	// shown has the fault in its middle, unless the line ends too soon for that.
	start := min(max(p.Column-1, 0), len(source))
	first := max(0, min(start-longestSource/2, len(source)-longestSource))
	last := min(first+longestSource, len(source))
	end := min(start+max(p.Length, 1), last)

	before := strings.TrimLeft(string(source[first:start]), " \t")
	if first > 0 {
		before = "..." + before
	}
	after := string(source[end:last])
	if last < len(source) {
		after += "..."
	}
	before = measurable(before)
	fault := measurable(string(source[start:end]))
	caret = strings.Repeat(" ", Width(before)) + strings.Repeat("^", max(1, Width(fault)))
	return before + fault + measurable(after), caret
}

// measurable is Printable, with a space for each tab, whose width only the terminal knows.
func measurable(s string) string { return Printable(strings.ReplaceAll(s, "\t", " ")) }
