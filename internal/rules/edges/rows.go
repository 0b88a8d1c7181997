package edges

import (
	"bufio"
	"io"
	"regexp"
	"strings"
	"sync"
)

const (
	longestLine = 16 << 20
	// The first rows of a file decide how all are read. There are no more of them than this, nor more text.
	sampledRows  = 200
	sampledBytes = 1 << 20
	// mostQuotedLines is how many lines one quoted field may run over.
	mostQuotedLines = 100
	fence           = "```"
)

var (
	fenceLine = pattern("(?m)^" + fence + ".*$")
	// openQuote matches a row that ends within a quoted field.
	openQuote = pattern(`(^|[,;\t]) *"([^"]|"")*$`)
	// tableRule matches the line under the header of a table in Markdown.
	tableRule = pattern(`^[-:+ ]*\|[-:|+ ]*---[-:|+ ]*$`)
)

// row is a line that is neither blank nor a comment.
type row struct {
	line   int
	text   string
	fields []string
}

// rows reads a text row by row, after a look at its first rows.
type rows struct {
	splitter
	builder *builder
	lines   *bufio.Scanner
	line    int
	sample  []row
	whole   bool // the sample is the whole file
	err     error
	// commented holds the first word of comments such as "#a,b", which may be rows about a node "#a".
	commented map[string]bool
}

func (b *builder) sampleRows(text io.Reader) *rows {
	r := &rows{builder: b, lines: bufio.NewScanner(text), commented: map[string]bool{}}
	r.lines.Buffer(nil, int(min(longestLine, max(b.memory/bytesPerField, bufio.MaxScanTokenSize))))
	for size := 0; len(r.sample) < sampledRows && size < sampledBytes; {
		next, more := r.next()
		if !more {
			r.whole = true
			break
		}
		r.sample = append(r.sample, next)
		size += len(next.text)
	}
	return r
}

func (r *rows) next() (row, bool) {
	for r.err == nil && r.lines.Scan() {
		r.line++
		if !r.builder.charge(0) {
			r.err = r.builder.stopped
			break
		}
		next := row{line: r.line, text: strings.TrimRight(r.lines.Text(), " \t")}
		if r.skips(strings.TrimSpace(next.text)) {
			continue
		}
		if strings.IndexByte(next.text, 0) >= 0 {
			r.err = r.builder.refuse("this is not a text file").Fixf(saveAsText)
			break
		}
		if strings.Count(next.text, `"`)%2 == 1 && openQuote().MatchString(next.text) {
			next.text = r.closeQuote(next)
		}
		return next, r.err == nil
	}
	if err := r.lines.Err(); err != nil && r.err == nil {
		r.err = r.builder.unreadable(err)
	}
	return row{}, false
}

// skips reports whether a line is blank, a comment or a decoration.
func (r *rows) skips(text string) bool {
	if text == "" {
		return true
	}
	switch text[0] {
	case '#':
		if end := strings.IndexAny(text, " \t,;"); end > 1 && len(r.commented) < sampledRows {
			r.commented[strings.Clone(text[:end])] = true
		}
		return true
	case ',', ';', '"':
		return strings.Trim(text, ",;\t\" ") == "" || strings.HasPrefix(text, `"sep=`) || strings.HasPrefix(text, `"# `)
	case '/', '%':
		return strings.HasPrefix(text, "// ") || strings.HasPrefix(text, "% ")
	case '|', '-', ':':
		return tableRule().MatchString(text)
	}
	return strings.HasPrefix(text, "sep=") || strings.HasPrefix(text, fence)
}

// closeQuote adds the lines over which a quoted field runs.
func (r *rows) closeQuote(start row) string {
	text := start.text
	for i := 0; i < mostQuotedLines && len(text) < sampledBytes && r.lines.Scan(); i++ {
		r.line++
		text += "\n" + r.lines.Text()
		if strings.Count(text, `"`)%2 == 0 {
			return text
		}
	}
	r.err = r.builder.refuseRow(start, "a quote is opened here and never closed").Fixf("close it, or remove it")
	return text
}

// each visits the rows after the first few, without their fields.
func (r *rows) each(skip int, visit func(row) error) error {
	for i := skip; ; i++ {
		next, more := row{}, i < len(r.sample)
		if more {
			next = r.sample[i]
		} else {
			next, more = r.next()
		}
		if !more {
			return r.err
		}
		if err := visit(next); err != nil {
			return err
		}
	}
}

// eachSplit visits the rows after the first few with their fields, which last until the next row.
func (r *rows) eachSplit(skip int, visit func(row) error) error {
	var fields []string
	return r.each(skip, func(next row) error {
		fields = r.split(next.text, fields[:0])
		next.fields = fields
		return visit(next)
	})
}

// most reports whether something holds of more than half of the rows.
func most(sample []row, holds func(row) bool) bool {
	return 2*count(sample, holds) > len(sample)
}

func count[T any](items []T, holds func(T) bool) int {
	n := 0
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

// pattern compiles a regular expression when it is first used, so that a run with no graph file does not wait for it.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
