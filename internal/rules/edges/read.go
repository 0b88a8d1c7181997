// Package edges makes a game of a graph file: a token stands on a node, and a
// move takes it along an edge.
//
// A file that is misread gives wrong answers and no error. So a file with two
// readings is refused, and the error names the option that chooses one.
//
//	read.go       the options, and the choice of a reader from the file's start
//	foreign.go    formats that are known only so that they can be refused
//	dot.go        Graphviz's DOT
//	document.go   JSON and Python literals, as one kind of tree
//	shapes.go     the graphs that such a tree can hold; nodelink.go has those made of objects
//	rows.go       the lines of any other text; fields.go cuts them up
//	header.go     title rows, headers, and which column holds what
//	edgelist.go   an edge on each row; arrows.go reads rows such as a -> b
//	adjacency.go  a node and its successors on each row
//	matrix.go     adjacency matrices
//	doubts.go     second readings that show only when the whole file is read
//	build.go      collecting nodes and edges within the limits; numerals.go has names that are numbers
//	graph.go      the finished graph, as a game
package edges

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

// Format says what the rows of a text, or the lists of a JSON document, stand for.
type Format string

// The formats.
const (
	EdgeList  Format = "edges"     // each is an edge
	Adjacency Format = "adjacency" // each gives the successors of a node
	Matrix    Format = "matrix"    // each is a row of an adjacency matrix
)

// Direction says which way an edge is played.
type Direction string

// The directions.
const (
	Forward  Direction = "forward"
	Backward Direction = "backward"
	Both     Direction = "both"
)

// Options settle how a file is read. What is not set is seen from the file.
type Options struct {
	Format    Format
	Header    *bool     // whether the rows start with a header, or with the counts of nodes and edges
	Columns   []string  // from, to and perhaps a label: each a name in the header, or a number from 1
	Direction Direction // of every edge as it is written
	FirstNode *int      // the number of the first node, where nodes are known by their places
	Missing   *string   // the word that stands for no node; "" says that there is none
}

// The names of the options.
const (
	formatOption    = diag.Option("graph-format")
	headerOption    = diag.Option("header")
	columnsOption   = diag.Option("columns")
	directionOption = diag.Option("direction")
	firstNodeOption = diag.Option("first-node")
	missingOption   = diag.Option("missing")
)

// Given names the options that are set.
func (o Options) Given() (given []diag.Option) {
	add := func(option diag.Option, isSet bool) {
		if isSet {
			given = append(given, option)
		}
	}
	add(formatOption, o.Format != "")
	add(headerOption, o.Header != nil)
	add(columnsOption, o.Columns != nil)
	add(directionOption, o.Direction != "")
	add(firstNodeOption, o.FirstNode != nil)
	add(missingOption, o.Missing != nil)
	return given
}

// headSize is how many bytes are looked at to tell what kind of file this is.
const headSize = 64 << 10

// Read reads a graph file, in no more than the given bytes of memory. The name is for messages.
func Read(ctx context.Context, name string, source io.Reader, options Options, memory int64) (*Graph, error) {
	b := newBuilder(ctx, name, options, memory)
	if err := b.read(source); err != nil {
		return nil, err
	}
	if err := b.checkLimits(); err != nil {
		return nil, err
	}
	if len(b.names) == 0 {
		return nil, b.noEdge()
	}
	for _, option := range options.Given() {
		if !b.obeyed[option] {
			return nil, b.refuse("%s means nothing for this file, which is read as %s", option, b.form).
				Fixf("drop %s", option)
		}
	}
	b.finish()
	b.summary = b.summarize()
	return b.Graph, nil
}

func (b *builder) read(source io.Reader) error {
	raw := bufio.NewReader(source)
	start, _ := raw.Peek(longestSignature) // a failure to read comes again below
	if err := b.refuseBinary(string(start)); err != nil {
		return err
	}
	text := bufio.NewReaderSize(textfile.NewReader(raw), headSize)
	peeked, err := text.Peek(headSize)
	if err != nil && err != io.EOF {
		return b.unreadable(err)
	}
	head := string(peeked)
	if dotStart().MatchString(head) {
		return b.readDOT(text)
	}
	if isDocument(head) {
		return b.readDocument(text)
	}
	if err := b.refuseForeignText(head); err != nil {
		return err
	}
	if err := b.readRows(text); err != nil {
		return err
	}
	return b.doubtDirection(head)
}

// readRows reads any of the forms that have a record on each line.
func (b *builder) readRows(text io.Reader) error {
	b.obey(formatOption, missingOption)
	rows := b.sampleRows(text)
	if rows.err != nil {
		return rows.err
	}
	if len(rows.sample) == 0 {
		return b.noEdge()
	}
	if err := b.readSampled(rows); err != nil {
		return err
	}
	if rows.err != nil {
		return rows.err
	}
	if len(b.edges) == 0 && b.form == edgeListForm {
		return b.noEdge()
	}
	return b.doubtNames(rows)
}

func (b *builder) readSampled(rows *rows) error {
	format := b.options.Format
	if b.options.Columns != nil {
		if format != "" && format != EdgeList {
			return b.refuse("%s is for an edge list", columnsOption).Fixf("drop it, or %s", formatOption)
		}
		format = EdgeList
	}
	if format == "" || format == Adjacency {
		if hasColons(rows.sample) {
			return b.readColonLists(rows)
		}
	}
	if b.options.Columns == nil && format != Matrix && hasArrows(rows.sample) {
		return b.readArrows(rows)
	}
	rows.chooseSeparator()
	if format == "" || format == Matrix {
		if layout, found := b.findMatrix(rows); found {
			return b.readMatrix(rows, layout)
		}
	}
	if format == Matrix {
		return b.refuse("this is not a square matrix of numbers").
			Fixf("give it as many rows as columns, or drop %s", formatOption)
	}
	if format == "" && hasCountedLists(rows.sample) {
		return b.refuse("each row here could start with the count of a node's successors, which is not read").
			Fixf("start each row with its node, as in 0: 1 2; or if the rows are edges, give %s edges", formatOption)
	}
	if format == Adjacency || format == "" && isCompleteAdjacency(rows) {
		return b.readPlainLists(rows)
	}
	return b.readEdgeList(rows)
}

// readAll gives a whole text without the lines that fence code in Markdown. It
// charges the memory that a parser will take for each byte.
func (b *builder) readAll(text io.Reader, memoryPerByte int64) (string, error) {
	var all strings.Builder
	size, err := io.Copy(&all, io.LimitReader(text, b.memory/memoryPerByte+1))
	if err != nil {
		return "", b.unreadable(err)
	}
	b.charge(size * memoryPerByte)
	if err := b.checkLimits(); err != nil {
		return "", err
	}
	if !strings.Contains(all.String(), fence) {
		return all.String(), nil
	}
	return fenceLine().ReplaceAllString(all.String(), ""), nil
}

func (b *builder) summarize() string {
	text := fmt.Sprintf("read %s as %s: %s, %s", b.file, b.form,
		diag.Count(int64(len(b.names)), "node"), diag.Count(int64(len(b.successors)), "edge"))
	if len(b.edges) > 0 {
		first := b.edges[0]
		text += fmt.Sprintf(", the first %s -> %s", b.quote(first.from), b.quote(first.to))
		if label := b.labels[first]; label != "" {
			text += " with the label " + quote(label)
		}
	}
	if b.twoWay {
		b.notes = append(b.notes, "an undirected edge counts as one each way")
	}
	return strings.Join(append([]string{text}, b.notes...), "; ")
}

// quote gives a node's name as a message shows it.
func (b *builder) quote(node int32) string {
	if b.numeric {
		return b.names[node]
	}
	return quote(b.names[node])
}

func quote(text string) string {
	const longest = 60
	return eval.Quote(diag.Clip(text, longest))
}

// refuse reports a fault of the file as a whole.
func (b *builder) refuse(format string, args ...any) *diag.Error {
	return diag.Inputf(format, args...).At(diag.Place{File: b.file})
}

// refuseRow reports a fault in one row.
func (b *builder) refuseRow(r row, format string, args ...any) *diag.Error {
	return diag.Inputf(format, args...).At(diag.Place{File: b.file, Line: r.line, Source: r.text})
}

func (b *builder) noEdge() error {
	return b.refuse("there is no edge here, and no function moves").Fixf("write FROM TO on each line, or define moves")
}

func (b *builder) unreadable(err error) error {
	if stopped := b.checkLimits(); stopped != nil {
		return stopped
	}
	return b.refuse("this cannot be read as a graph: %v", err)
}
