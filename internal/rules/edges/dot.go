package edges

import (
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/grundy-dev/grundy/internal/diag"
)

// dotStart matches comments, and then what opens a graph.
var dotStart = pattern(`(?i)\A(\s|(#|//|` + fence + `).*\n|/\*(?s:.*?)\*/)*` +
	`(strict\s+)?(digraph\b[^{=]{0,200}|graph\b\s*("[^"]*"|[^\s{,;=]*)(\s|//.*\n)*)\{`)

// dotMemoryPerByte bounds what the parser's tokens and tree take for a byte of text.
const dotMemoryPerByte = 40

// dotReader walks the tree of a DOT graph.
type dotReader struct {
	*builder
	subgraphs map[string][]int32 // the nodes of each that has a name
	drawnByUs bool               // grundy graph wrote this
	invisible int64
	err       error
}

func (b *builder) readDOT(text io.Reader) error {
	b.form = "DOT"
	source, err := b.readAll(text, dotMemoryPerByte)
	if err != nil {
		return err
	}
	file, err := b.parseDOT(source)
	if err != nil {
		return err
	}
	if len(file.Graphs) != 1 {
		return b.refuse("this file holds %d graphs", len(file.Graphs)).Fixf("keep one")
	}
	graph := file.Graphs[0]
	b.unique = graph.Strict
	d := &dotReader{builder: b, subgraphs: map[string][]int32{}}
	d.statements(graph.Stmts, attributes{})
	if d.invisible > 0 {
		b.notes = append(b.notes, "left out "+diag.Count(d.invisible, "invisible edge"))
	}
	return d.err
}

// parseDOT runs the parser, which cannot be stopped, beside the caller, which can.
func (b *builder) parseDOT(source string) (*ast.File, error) {
	var file *ast.File
	done := make(chan error, 1)
	go func() {
		var err error
		file, err = dot.ParseString(source + "\n") // a comment must end its line
		done <- err
	}()
	select {
	case <-b.ctx.Done():
		return nil, b.ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, b.dotFault(source, err)
		}
		return file, nil
	}
}

// dotFault places the parser's error, whose type is not exported, by its text.
func (b *builder) dotFault(source string, err error) error {
	const longest = 200
	message, place := err.Error(), diag.Place{File: b.file}
	if parts := regexp.MustCompile(`(?s)^(\d+):\d+: error: (.*)`).FindStringSubmatch(message); parts != nil {
		lines := strings.Split(strings.TrimRight(source, "\n"), "\n")
		line, _ := strconv.Atoi(parts[1])
		place.Line = max(1, min(line, len(lines)))
		place.Source = lines[place.Line-1]
		message = parts[2]
	}
	return diag.Inputf("this DOT cannot be read: %s", diag.Clip(message, longest)).At(place).
		Fixf("quote names that are not plain words, write several nodes as {a b}, and use -> only in a digraph")
}

// attributes are those of a node or an edge, by their keys.
type attributes map[string]string

func (a attributes) with(list []*ast.Attr) attributes {
	if len(list) == 0 {
		return a
	}
	all := maps.Clone(a)
	for _, attr := range list {
		all[dotID(attr.Key)] = dotID(attr.Val)
	}
	return all
}

// dotID gives the text of an id, which is the same with its quotes or without.
func dotID(id string) string {
	if strings.HasPrefix(id, `"`) {
		return strings.ReplaceAll(id[1:len(id)-1], `\"`, `"`)
	}
	if strings.HasPrefix(id, "<") {
		return id[1 : len(id)-1]
	}
	return id
}

// statements reads the body of a graph or subgraph, and gives the nodes that it names.
// The defaults of edges hold from where they are set to the end of the body.
func (d *dotReader) statements(list []ast.Stmt, defaults attributes) []int32 {
	var nodes []int32
	for _, statement := range list {
		if d.err != nil || !d.charge(0) {
			break
		}
		switch s := statement.(type) {
		case *ast.NodeStmt:
			nodes = append(nodes, d.vertex(s.Node, defaults)...)
			if d.drawnByUs && strings.Contains(attributes{}.with(s.Attrs)["style"], "dashed") {
				d.err = d.cutDrawing()
			}
		case *ast.EdgeStmt:
			nodes = append(nodes, d.chain(s, defaults)...)
		case *ast.Subgraph:
			nodes = append(nodes, d.vertex(s, defaults)...)
		case *ast.AttrStmt:
			if s.Kind == ast.EdgeKind {
				defaults = defaults.with(s.Attrs)
			}
		case *ast.Attr:
			if s.Key == "label" && strings.Contains(s.Val, "Dashed border: some moves are left out") {
				d.drawnByUs = true
			}
		}
	}
	return nodes
}

func (b *builder) cutDrawing() error {
	return b.refuse("grundy graph left some moves out of this graph, so it is another game").
		Fixf("write it again with a greater %v", diag.Option("depth"))
}

// vertex gives the nodes at one end of an edge. A port is only a place on its node.
func (d *dotReader) vertex(v ast.Vertex, defaults attributes) []int32 {
	subgraph, isSubgraph := v.(*ast.Subgraph)
	if !isSubgraph {
		return []int32{d.node(dotID(v.(*ast.Node).ID))}
	}
	name := dotID(subgraph.ID)
	nodes := append(d.statements(subgraph.Stmts, defaults), d.subgraphs[name]...)
	slices.Sort(nodes)
	nodes = slices.Compact(nodes)
	d.charge(int64(len(nodes)) * bytesPerField)
	if name != "" {
		d.subgraphs[name] = nodes
	}
	return nodes
}

// chain reads a statement such as a -> {b c} -> d, and gives the nodes that it names.
func (d *dotReader) chain(s *ast.EdgeStmt, defaults attributes) []int32 {
	attrs := defaults.with(s.Attrs)
	tails := d.vertex(s.From, defaults)
	nodes := slices.Clone(tails)
	for step := s.To; step != nil; step = step.To {
		heads := d.vertex(step.Vertex, defaults)
		d.join(tails, heads, step.Directed, attrs)
		nodes = append(nodes, heads...)
		tails = heads
	}
	return nodes
}

// join adds the edges from each tail to each head, as Graphviz draws them.
func (d *dotReader) join(tails, heads []int32, directed bool, attrs attributes) {
	if strings.Contains(attrs["style"], "invis") {
		d.invisible += int64(len(tails)) * int64(len(heads))
		return
	}
	direction := Both
	switch dir := attrs["dir"]; {
	case dir == "back":
		direction = Backward
	case dir == "none" && directed && d.options.Direction == "":
		d.err = d.refuse("an edge with dir=none is written one way and drawn with no direction").
			Fixf("say which way edges are played, with %s forward or %[1]s both", directionOption)
	case dir == "forward", directed && dir != "both":
		direction = Forward
	}
	for _, from := range tails {
		if !d.charge(0) {
			return
		}
		for _, to := range heads {
			d.link(from, to, attrs["label"], direction)
		}
	}
}
