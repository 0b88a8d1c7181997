package edges

import (
	"bufio"
	"context"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/textfile"
)

// headerWords are what the first two columns are commonly called.
var headerWords = strings.Fields(`from to source target src dst dest destination origin start end parent child head tail u v
	node next position successor state node1 node2 from_node to_node vertex1 vertex2 in out before after`)

// mostLeading is how many rows at the top may be a title and a header.
const mostLeading = 6

// targetWords name the column that moves lead to. A header may put it first.
var targetWords = []string{"to", "target", "dst", "dest", "destination", "child"}

type row struct {
	line   int
	text   string
	fields []string
}

// Read reads an edge list: on each line a node, and a node that it has a move
// to, and perhaps a label. A nil header leaves it to be seen whether there is one.
func Read(ctx context.Context, name string, source io.Reader, header *bool, memory int64) (*Graph, error) {
	lines := bufio.NewScanner(textfile.NewReader(source))
	lines.Buffer(nil, 1<<20)
	var first []row
	number := 0
	next := func() (row, bool) {
		for lines.Scan() {
			number++
			if text := strings.TrimSpace(lines.Text()); strings.Trim(text, ",;\t\"") != "" && !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "sep=") && !strings.HasPrefix(text, "```") {
				return row{line: number, text: text}, true
			}
		}
		return row{}, false
	}
	for len(first) < 200 {
		r, more := next()
		if !more {
			break
		}
		first = append(first, r)
	}
	separator := separatorOf(first)
	for i := range first {
		first[i].fields = split(first[i].text, separator, nil)
	}
	g, leading := &Graph{numbers: map[string]int32{}}, countLeading(first, header)
	var fields []string
	backward := leading > 0 && len(first[leading-1].fields) > 1 && slices.Contains(targetWords, strings.ToLower(first[leading-1].fields[0]))
	for i := leading; ; i++ {
		r, more := row{}, i < len(first)
		if more {
			r = first[i]
		} else if r, more = next(); !more {
			break
		}
		place := diag.Place{File: name, Line: r.line, Source: r.text}
		if fields = split(r.text, separator, fields[:0]); len(fields) > 3 || len(fields) == 0 || fields[0] == "" || strings.ContainsRune(r.text, 0) {
			return nil, diag.Inputf("this is not an edge").At(place).
				Fixf("write FROM TO on each line, and a label after them if you like; quote a name that holds the separator; the name of a rule file ends in .py")
		}
		if backward && len(fields) > 1 {
			fields[0], fields[1] = fields[1], fields[0]
		}
		if g.add(fields); i%(1<<14) == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			} else if g.bytes > memory {
				return nil, diag.Limitf("the graph passes the memory limit of %s", diag.Bytes(memory)).At(place).Fixf("allow more with --memory")
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, diag.Inputf("this cannot be read as an edge list: %v", err).At(diag.Place{File: name, Line: number + 1})
	} else if len(g.from) == 0 {
		return nil, diag.Inputf("there is no edge here, and no function moves").At(diag.Place{File: name}).Fixf("write FROM TO on each line, or define moves")
	}
	g.finish()
	if header == nil && leading == 0 && g.startsWithCounts() {
		return nil, diag.Inputf("this could be the counts of nodes and edges, or an edge").At(diag.Place{File: name, Line: first[0].line, Source: first[0].text}).
			Fixf("say which, with --header or --header=false")
	}
	return g, nil
}

// separatorOf gives the one that most rows have, or a space.
func separatorOf(rows []row) rune {
	for _, separator := range "\t;," {
		count := 0
		for _, r := range rows {
			if strings.ContainsRune(r.text, separator) && len(split(r.text, separator, nil)) > 1 {
				count++
			}
		}
		if 2*count > len(rows) || count > 0 && !slices.ContainsFunc(rows, func(r row) bool {
			return len(split(r.text, separator, nil)) == 1 && len(split(r.text, ' ', nil)) == 2
		}) {
			return separator
		}
	}
	return ' '
}

// split cuts a row into fields, without empty ones at its end or an arrow between the nodes.
func split(text string, separator rune, fields []string) []string {
	if separator == ' ' && strings.Contains(text, "->") {
		text = strings.Replace(text, "->", " ", 1)
	}
	if strings.Contains(text, `"`) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
		fields, _ = reader.Read()
	} else if separator == ' ' {
		fields = slices.AppendSeq(fields, strings.FieldsSeq(text))
	} else {
		fields = slices.AppendSeq(fields, strings.SplitSeq(text, string(separator)))
	}
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// asInt reads a name that is an int, written in the one usual way.
func asInt(name string) (int64, bool) {
	n, err := strconv.ParseInt(name, 10, 64)
	return n, err == nil && name[0] != '+' && (name == "0" || strings.TrimPrefix(name, "-")[0] != '0')
}

// countLeading gives the number of title and header rows.
func countLeading(rows []row, header *bool) int {
	if header != nil && !*header {
		return 0
	}
	numeric := func(r row) bool {
		return !slices.ContainsFunc(r.fields[:min(len(r.fields), 2)], func(name string) bool { _, ok := asInt(name); return !ok })
	}
	recurs := func(i int) bool {
		return slices.ContainsFunc(rows[i+1:], func(r row) bool {
			return slices.ContainsFunc(r.fields[:min(len(r.fields), 2)], func(name string) bool { return slices.Contains(rows[i].fields, name) })
		})
	}
	known := func(name string) bool {
		return slices.Contains(headerWords, strings.ReplaceAll(strings.ToLower(name), " ", "_"))
	}
	for i := 0; i < min(len(rows)-1, mostLeading) && !recurs(i); i++ {
		r := rows[i]
		if len(r.fields) >= 2 && known(r.fields[0]) && known(r.fields[1]) && (len(r.fields[0]) > 1 || header != nil) ||
			!numeric(r) && !slices.ContainsFunc(rows[i+1:], func(r row) bool { return !numeric(r) }) {
			return i + 1
		}
	}
	if header != nil {
		return 1
	}
	return 0
}
