package edges

import (
	"slices"
	"strings"
)

// tally records what tells edges with labels from rows that have a third node.
type tally struct {
	first    edge
	firstRow row
	edges    int64
	counted  bool // a first row gave the number of edges, and it was right

	triples   int64
	triple    row      // the first row with a third field
	thirds    []triple // the first of those rows
	isStart   []bool   // by node: a row starts with it
	isSecond  []bool   // by node: it is the second field of a row
	repeats   bool     // two rows start with one node
	shortRows bool     // some row has no third field
}

type triple struct {
	edge
	third string
}

func mark(flags []bool, node int32) []bool {
	for int(node) >= len(flags) {
		flags = append(flags, false)
	}
	flags[node] = true
	return flags
}

func marked(flags []bool, node int32) bool { return int(node) < len(flags) && flags[node] }

func (t *tally) addStart(node int32) {
	t.repeats = t.repeats || marked(t.isStart, node)
	t.isStart = mark(t.isStart, node)
}

func (t *tally) addLone(node int32) {
	t.addStart(node)
	t.shortRows = true
}

func (t *tally) add(r row, e edge, third string) {
	t.addStart(e.from)
	t.isSecond = mark(t.isSecond, e.to)
	if t.edges == 0 {
		t.first, t.firstRow = e, r
	}
	t.edges++
	if third == "" {
		t.shortRows = true
		return
	}
	if t.triples == 0 {
		t.triple = r
	}
	t.triples++
	if len(t.thirds) < sampledRows {
		t.thirds = append(t.thirds, triple{e, third})
	}
}

// doubtLabels refuses rows whose third fields were read as labels, but look like nodes.
func (b *builder) doubtLabels(t *tally) error {
	if b.options.Format != "" || b.options.Columns != nil || t.triples == 0 || t.counted {
		return nil
	}
	if b.thirdsCouldBeSuccessors(t) {
		return b.refuseRow(t.triple, "the third field could be the label of an edge, or another node").
			Fixf("give %s edges for FROM TO LABEL, %[1]s adjacency for a node and its successors, "+
				"or the columns of the ends, as in %s 2,3", formatOption, columnsOption)
	}
	if b.thirdsCouldBeEnds(t) {
		return b.refuseRow(t.triple, "the first two fields may not be the ends of an edge").
			Fixf("say which are, with %s 1,2 or %[1]s 1,3 or %[1]s 2,3", columnsOption)
	}
	return nil
}

// thirdsCouldBeSuccessors reports whether the rows make sense as an adjacency list. Small weights
// are often the names of nodes too, so one that is does not decide it.
func (b *builder) thirdsCouldBeSuccessors(t *tally) bool {
	if t.repeats {
		return false
	}
	var nodes, loops, orphans int
	for _, row := range t.thirds {
		node, isNode := b.numbers[row.third]
		switch {
		case !isNode:
		case node == row.to:
			return false // no list names a successor twice
		case node == row.from:
			loops++
		default:
			nodes++
			if node != t.first.from && !marked(t.isSecond, node) {
				orphans++ // no edge would lead to it
			}
		}
	}
	if !t.shortRows {
		return loops == 0 && (orphans > 0 || 2*nodes > len(t.thirds))
	}
	// Weights are given for every edge or for none, and labels seldom look just like the names.
	hasBareEdge := t.triples < t.edges
	likeNames := func(holds func(string) bool) bool {
		return all(b.names, holds) && all(t.thirds, func(row triple) bool { return holds(row.third) })
	}
	sameLength := func(name string) bool { return len(name) == len(b.names[0]) && !isInt(name) }
	return nodes+loops > 0 || hasBareEdge && (likeNames(isInt) || likeNames(sameLength))
}

// thirdsCouldBeEnds reports whether the rows make sense as FROM LABEL TO, or as ID FROM TO.
func (b *builder) thirdsCouldBeEnds(t *tally) bool {
	if !t.shortRows && b.countsRows(t) {
		return true
	}
	for node, isSecond := range t.isSecond {
		if isSecond && marked(t.isStart, int32(node)) {
			return false // the first two fields join into paths
		}
	}
	isNode := func(row triple) bool { return b.has(row.third) }
	return slices.ContainsFunc(t.thirds, isNode) && !all(b.names, isInt)
}

// countsRows reports whether the first fields count the rows from 0 or 1. They do in
// a path or a ring of nodes too, but there most rows lead to the next.
func (b *builder) countsRows(t *tally) bool {
	first, _ := asInt(b.names[t.first.from])
	onward := 0
	for i, row := range t.thirds {
		from, isCount := asInt(b.names[row.from])
		if !isCount || first > 1 || from != first+int64(i) {
			return false
		}
		if to, _ := asInt(b.names[row.to]); to == from+1 {
			onward++
		}
		if isNumber(row.third) != isNumber(b.names[row.to]) {
			return false
		}
	}
	allInts := all(b.names, isInt)
	return 2*onward < len(t.thirds) && (len(t.thirds) > 2 || len(t.thirds) == 2 && !allInts)
}

// missingWords are what programs write in an empty cell. People write emptyListWords for no successors.
var (
	missingWords   = []string{"NA", "NaN", "nan", "NULL", "null", "None", "N/A", "n/a", "#N/A", "<NA>", `\N`}
	emptyListWords = []string{"-", "—", "none", "(none)", "nil", "∅"}
)

// doubtNames refuses a graph that has a node whose name seems to be something else.
func (b *builder) doubtNames(rows *rows) error {
	for word := range rows.commented {
		if b.has(word) {
			return b.refuse("lines that start with %s could be comments, or edges from that node", quote(word)).
				Fixf("quote a name that starts with #")
		}
	}
	isSource := b.sources()
	if err := b.doubtMissing(isSource); err != nil {
		return err
	}
	if b.options.Format != "" || b.options.Columns != nil || b.form == matrixForm {
		return nil
	}
	return b.doubtLists(isSource)
}

// doubtMissing refuses a word such as NA where a node with no moves would be.
func (b *builder) doubtMissing(isSource []bool) error {
	if b.options.Missing != nil || b.form == matrixForm {
		return nil
	}
	words := missingWords
	if b.form == adjacencyForm {
		words = slices.Concat(words, emptyListWords)
	}
	for _, word := range words {
		if node, isNode := b.numbers[word]; isNode && (!isSource[node] || b.twoWay) {
			return b.refuse("%s could be a node, or stand for none", quote(word)).
				Fixf("give %s=%s if it stands for none, or %[1]s= if it is a node", missingOption, "'"+word+"'")
		}
	}
	return nil
}

// doubtLists refuses a node with no moves whose name is made of other nodes, or of one and a comment.
// It comes of a row with another separator, or of several successors in one field.
func (b *builder) doubtLists(isSource []bool) error {
	const separators = ",;|\t "
	var inSources string // the separators that names may really hold
	if !slices.ContainsFunc(b.names, setOf(separators).anyIn) {
		return nil
	}
	for node, name := range b.names {
		i := strings.IndexAny(name, separators)
		if isSource[node] && i >= 0 && !strings.Contains(inSources, name[i:i+1]) {
			inSources += name[i : i+1]
		}
	}
	for node, name := range b.names {
		i := strings.IndexAny(name, separators)
		if isSource[node] || i < 0 || strings.Contains(inSources, name[i:i+1]) {
			continue
		}
		parts := listItems(name)
		isList := all(parts, b.has) || name[i] != ' ' && slices.ContainsFunc(parts, b.has)
		hasComment := strings.HasPrefix(name[i:], " #") && b.has(name[:i])
		if len(parts) > 1 && isList || hasComment {
			return b.refuse("%s could be one node, or hold several", quote(name)).
				Fixf("use one separator throughout; or give %s edges if it is a name, "+
					"or %[1]s adjacency if it is a list", formatOption)
		}
	}
	return nil
}

// undirectedComment matches the comments by which the collections SNAP and KONECT mark an undirected graph.
var undirectedComment = pattern(`(?im)^(#[ \t]*undirected|% sym)\b`)

// doubtDirection refuses rows that were read as one-way edges, if a comment in the file's head says otherwise.
func (b *builder) doubtDirection(head string) error {
	if b.options.Direction != "" || b.twoWay || !undirectedComment().MatchString(head) {
		return nil
	}
	return b.refuse("a comment calls this graph undirected, but its rows could be one-way edges").
		Fixf("give %v both, or %v forward", directionOption, directionOption)
}
