package edges

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
)

// example is a file, the options that it is read with, and what comes of it: the
// graph as sketch writes it, or "!" and some words of the refusal.
type example struct {
	text, want string
	options    Options
}

const (
	abc      = "a>b b>c"
	abcBoth  = "a>b b>a b>c c>b"
	triangle = "a>b a>c b>c"
	path123  = "1>2 2>3"
)

var (
	asEdges     = Options{Format: EdgeList}
	asAdjacency = Options{Format: Adjacency}
	asMatrix    = Options{Format: Matrix}
	withHeader  = Options{Header: new(true)}
	none        = Options{}
)

func inColumns(names ...string) Options { return Options{Columns: names} }

// sketch lists the edges with their labels, and the nodes that no edge touches, in sorted order.
func sketch(g *Graph) string {
	var parts []string
	touched := make([]bool, len(g.names))
	for from, name := range g.names {
		for _, to := range g.movesFrom(int64(from)) {
			touched[from], touched[to] = true, true
			part := name + ">" + g.names[to]
			if label := g.labels[edge{int32(from), int32(to)}]; label != "" {
				part += ":" + label
			}
			parts = append(parts, part)
		}
	}
	for node, name := range g.names {
		if !touched[node] {
			parts = append(parts, name)
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func read(text string, options Options) (*Graph, error) {
	return Read(context.Background(), "f.txt", strings.NewReader(text), options, 64<<20)
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		g, err := read(e.text, e.options)
		words, refused := strings.CutPrefix(e.want, "!")
		switch {
		case err != nil && !(refused && strings.Contains(err.Error(), words)):
			t.Errorf("%q %v: %v; want %s", e.text, e.options.Given(), err, e.want)
		case err == nil && sketch(g) != e.want:
			t.Errorf("%q %v: got %s; want %s", e.text, e.options.Given(), sketch(g), e.want)
		}
	}
}

func TestEdgeLists(t *testing.T)      { check(t, edgeLists) }
func TestTables(t *testing.T)         { check(t, tables) }
func TestJudgesInputs(t *testing.T)   { check(t, judgesInputs) }
func TestArrows(t *testing.T)         { check(t, arrowLists) }
func TestAdjacencyLists(t *testing.T) { check(t, adjacencyLists) }
func TestMatrices(t *testing.T)       { check(t, matrices) }
func TestDOT(t *testing.T)            { check(t, dotGraphs) }
func TestDocuments(t *testing.T)      { check(t, documents) }
func TestForeignFormats(t *testing.T) { check(t, foreignFiles) }

func TestSummary(t *testing.T) {
	for text, want := range map[string]string{
		"a b up\nb c\nd\n": "an edge list: 4 nodes, 2 edges, the first 'a' -> 'b' with the label 'up'",
		"graph { 1 -- 2 }": "DOT: 2 nodes, 2 edges, the first 1 -> 2; an undirected edge counts as one each way",
		"[[], [0]]":        "lists of successors: 2 nodes, 1 edge, the first 1 -> 0; the nodes are numbered from 0",
	} {
		g, err := read(text, none)
		if err != nil || g.Summary() != "read f.txt as "+want {
			t.Errorf("%q: got %+v, %v; want %s", text, g, err, want)
		}
	}
}

// largeFiles gives a path of n nodes in each form.
func largeFiles(n int) map[string]string {
	lines := func(format string) string {
		var text strings.Builder
		for i := range n - 1 {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	var matrix strings.Builder
	for i := range n {
		cells := slices.Repeat([]string{"0"}, n+1)
		cells[i+1] = "1"
		matrix.WriteString(strings.Join(cells[:n], " ") + "\n")
	}
	return map[string]string{
		"edges": lines("%d,%d\n"), "arrows": lines("%d -> %d\n"), "lists": lines("%d: %d\n"),
		"dot": "digraph {" + lines("%d -> %d\n") + "}", "json": lines("[%d, %d]\n"), "matrix": matrix.String(),
	}
}

func TestFilesLongerThanTheSample(t *testing.T) {
	const nodes = 2 * sampledRows
	for form, text := range largeFiles(nodes) {
		g, err := read(text, none)
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		if len(g.names) != nodes || len(g.successors) != nodes-1 || !strings.Contains(sketch(g), "398>399") {
			t.Errorf("%s: %s", form, g.Summary())
		}
	}
}

func TestLimits(t *testing.T) {
	files := largeFiles(2 * sampledRows)
	files["counts"] = "2000000000 1\n1 2\n"
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for form, text := range files {
		options := none
		if form == "counts" {
			options = withHeader
		}
		_, err := Read(t.Context(), "f.txt", strings.NewReader(text), options, 20_000)
		if err == nil || diag.From(err).Kind != diag.Limit {
			t.Errorf("%s in little memory: %v", form, err)
		}
		_, err = Read(cancelled, "f.txt", strings.NewReader(text), options, 1<<40)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s when cancelled: %v", form, err)
		}
	}
}

// FuzzRead asks that any file gives a diagnostic, or a graph whose names and moves agree.
func FuzzRead(f *testing.F) {
	examples := slices.Concat(edgeLists, tables, judgesInputs, arrowLists, adjacencyLists,
		matrices, dotGraphs, documents)
	choices := []Options{none, asEdges, asAdjacency, asMatrix, withHeader, inColumns("2", "1"), {Direction: Both}}
	for i, e := range examples {
		f.Add(e.text, uint8(i))
		f.Add(e.text, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		g, err := read(text, choices[int(choice)%len(choices)])
		if err != nil {
			if fault := new(diag.Error); !errors.As(err, &fault) {
				t.Fatalf("not a diagnostic: %v", err)
			}
			return
		}
		for node, name := range g.names {
			if g.numbers[name] != int32(node) {
				t.Fatalf("%q does not name node %d", name, node)
			}
			for _, to := range g.movesFrom(int64(node)) {
				if to < 0 || to >= int64(len(g.names)) {
					t.Fatalf("a move from %q leaves the graph", name)
				}
			}
		}
	})
}
