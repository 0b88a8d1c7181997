package edges

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// The memory that each thing takes beside its text, with what its slice or map holds in reserve.
const (
	bytesPerNode  = 128
	bytesPerEdge  = 32
	bytesPerLabel = 64
	bytesPerField = 16
)

// stepsPerCheck is how many steps of reading pass between looks at the clock.
const stepsPerCheck = 1 << 10

// builder collects the nodes and edges of a file.
type builder struct {
	*Graph
	ctx     context.Context
	file    string
	options Options
	memory  int64

	edges   []edge
	twoWay  bool // some edge was added in both directions
	unique  bool // an edge that is given twice is one move
	charged int64
	steps   int
	stopped error // a limit that was reached; nothing is added after it

	form   string               // what the file is read as, such as "an edge list"
	notes  []string             // choices that the summary should mention
	obeyed map[diag.Option]bool // those that the file's reader has taken into account
}

func newBuilder(ctx context.Context, file string, options Options, memory int64) *builder {
	return &builder{
		Graph: &Graph{numbers: map[string]int32{}, labels: map[edge]string{}},
		ctx:   ctx, file: file, options: options, memory: memory,
		obeyed: map[diag.Option]bool{directionOption: true},
	}
}

func (b *builder) obey(options ...diag.Option) {
	for _, option := range options {
		b.obeyed[option] = true
	}
}

// charge counts a step of reading and the memory that it takes. It reports whether reading may go on.
func (b *builder) charge(bytes int64) bool {
	b.charged += bytes
	b.steps++
	if b.steps%stepsPerCheck == 0 || b.charged > b.memory {
		return b.checkLimits() == nil
	}
	return b.stopped == nil
}

func (b *builder) checkLimits() error {
	switch {
	case b.stopped != nil:
	case b.charged > b.memory:
		b.stopped = diag.Limitf("the graph passes the memory limit of %s", diag.Bytes(b.memory)).
			At(diag.Place{File: b.file}).Fixf("allow more with %v", diag.Option("memory"))
	case len(b.names) > math.MaxInt32-stepsPerCheck:
		b.stopped = diag.Limitf("the graph has too many nodes").At(diag.Place{File: b.file})
	default:
		b.stopped = b.ctx.Err()
	}
	return b.stopped
}

// node gives the number of a node, which it adds if it is new.
func (b *builder) node(name string) int32 {
	if n, known := b.numbers[name]; known {
		return n
	}
	n := int32(len(b.names))
	name = strings.Clone(name) // or it would keep its whole line in memory
	b.numbers[name] = n
	b.names = append(b.names, name)
	b.charge(int64(len(name)) + bytesPerNode)
	return n
}

func (b *builder) has(name string) bool {
	_, known := b.numbers[name]
	return known
}

// firstNode gives the number of the first node: the one that the options set, or else the usual one.
func (b *builder) firstNode(usual int) int {
	b.obey(firstNodeOption)
	if b.options.FirstNode != nil {
		return *b.options.FirstNode
	}
	return usual
}

// numberedNodes adds nodes with consecutive numbers for names, and gives them.
func (b *builder) numberedNodes(first, count int) []int32 {
	var nodes []int32
	for i := 0; i < count && b.charge(0); i++ {
		nodes = append(nodes, b.node(strconv.Itoa(first+i)))
	}
	b.notes = append(b.notes, "the nodes are numbered from "+strconv.Itoa(first))
	return nodes
}

// link adds an edge, in the direction that the file gives it unless the options set another.
// An edge that the file gives backwards, as a <- b, is first turned round.
func (b *builder) link(from, to int32, label string, direction Direction) {
	if direction == Backward {
		from, to = to, from
		direction = Forward
	}
	if b.options.Direction != "" {
		direction = b.options.Direction
	}
	if direction != Backward {
		b.addEdge(edge{from, to}, label)
	}
	if direction != Forward {
		b.addEdge(edge{to, from}, label)
	}
	if direction == Both {
		b.twoWay = true
	}
}

func (b *builder) addEdge(e edge, label string) {
	if !b.charge(bytesPerEdge) {
		return
	}
	b.edges = append(b.edges, e)
	if label != "" {
		b.labels[e] = strings.Clone(label)
		b.charge(int64(len(label)) + bytesPerLabel)
	}
}

// sources reports for each node whether an edge leaves it, as the file is written.
func (b *builder) sources() []bool {
	isSource := make([]bool, len(b.names))
	for _, e := range b.edges {
		if b.options.Direction == Backward {
			isSource[e.to] = true
		} else {
			isSource[e.from] = true
		}
	}
	return isSource
}

// finish sorts the edges by the node that they leave, and keeps the file's order within a node.
func (b *builder) finish() {
	b.numeric = !slices.ContainsFunc(b.names, func(name string) bool { return !isInt(name) })
	b.starts = make([]int64, len(b.names)+1)
	b.successors = make([]int64, len(b.edges))
	for _, e := range b.edges {
		b.starts[e.from]++
	}
	for n := range b.names {
		b.starts[n+1] += b.starts[n]
	}
	for _, e := range slices.Backward(b.edges) {
		b.starts[e.from]--
		b.successors[b.starts[e.from]] = int64(e.to)
	}
	if b.unique || b.twoWay {
		b.dropRepeats()
	}
}

// dropRepeats keeps one of each edge. Undirected graphs often list an edge at both its ends.
func (b *builder) dropRepeats() {
	seenFrom := make([]int, len(b.names)) // one more than the last node with a move to this one
	kept := b.successors[:0]
	for from := range b.names {
		moves := b.movesFrom(int64(from))
		b.starts[from] = int64(len(kept))
		for _, to := range moves {
			if seenFrom[to] != from+1 {
				seenFrom[to] = from + 1
				kept = append(kept, to)
			}
		}
	}
	b.starts[len(b.names)] = int64(len(kept))
	b.successors = kept
}
