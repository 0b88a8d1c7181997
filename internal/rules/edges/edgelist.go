package edges

import (
	"slices"
	"strings"
)

const edgeListForm = "an edge list"

// edgeReader reads rows that are one edge each.
type edgeReader struct {
	*builder
	columns
	rows   *rows
	header row
	tally  tally
}

func (b *builder) readEdgeList(rows *rows) error {
	b.form = edgeListForm
	leading := b.countLeading(rows.sample)
	if len(rows.sample) == 1 && b.options.Header == nil && isPlainHeader(rows.sample[0].fields) {
		return b.noEdge()
	}
	if first := rows.sample[0]; leading == 0 && b.options.Header == nil && isPlainHeader(first.fields) {
		return b.refuseRow(first, "this could be a header, or an edge").
			Fixf("say which, with %s or %[1]s=false", headerOption)
	}
	e := &edgeReader{builder: b, rows: rows}
	if leading > 0 {
		e.header = rows.sample[leading-1]
	}
	var err error
	e.columns, err = b.findColumns(e.header, rows.sample[leading:])
	if err != nil {
		return err
	}
	if e.named && rows.separator != ' ' { // the last columns may have no names
		e.width = max(e.width, strings.Count(e.header.text, string(rows.separator))+1)
	}
	if e.headsLists() {
		return b.readListsFrom(rows, leading, e.from)
	}
	if err := rows.eachSplit(leading, e.readRow); err != nil {
		return err
	}
	if err := e.settleCounts(leading); err != nil {
		return err
	}
	if !e.named || len(e.header.fields) < widestEdge && e.tally.triples > 0 {
		if err := b.doubtLabels(&e.tally); err != nil {
			return err
		}
	}
	return b.mergeNumerals()
}

// headsLists reports whether the header ends as "node,successors" does.
func (e *edgeReader) headsLists() bool {
	names := e.header.fields
	if !e.named || e.options.Format != "" || e.options.Columns != nil {
		return false
	}
	return e.to == e.from+1 && e.to == len(names)-1 && slices.Contains(listWords, strings.ToLower(names[e.to]))
}

func field(fields []string, i int) string {
	if i < 0 || i >= len(fields) {
		return ""
	}
	return fields[i]
}

func (e *edgeReader) readRow(r row) error {
	fields := r.fields
	if len(fields) == 0 || e.named && slices.Equal(fields, e.header.fields) {
		return nil
	}
	if fields[0] == "" && e.from == 0 && e.options.Columns == nil {
		fields = e.withoutMargin(fields)
	}
	from, to := field(fields, e.from), field(fields, e.to)
	label := field(fields, e.label)
	alignedByTabs := e.rows.separator == '\t' && to == "" && label != "" && e.label >= len(e.header.fields)
	if len(fields) > e.width || from == "" || alignedByTabs {
		return e.notAnEdge(r)
	}
	if e.options.Columns == nil && (holdsArrow(from) || holdsArrow(to)) {
		return e.refuseRow(r, "an arrow here could join two nodes, or be part of a name").
			Fixf("write every edge as FROM -> TO, and quote names that hold commas; or give %s 1,2", columnsOption)
	}
	source := e.node(from)
	if to == "" || e.isMissing(to) {
		e.tally.addLone(source)
		return nil
	}
	if e.rows.separator == ' ' && to[0] == '#' && len(to) > 1 && !strings.Contains(r.text, `"`+to) && !e.named {
		return e.refuseRow(r, "%s could be a node, or a comment", quote(to)).
			Fixf("quote a name that starts with #, or put a space after the #")
	}
	if strings.HasPrefix(label, "{") && (label == "{}" || strings.Contains(label, ":")) {
		label = labelInData(label)
	}
	target := e.node(to)
	e.tally.add(r, edge{source, target}, label)
	e.link(source, target, label, e.directionOfRow(fields))
	return nil
}

// withoutMargin drops the empty fields before a row that is indented, or that a spreadsheet has put in from its edge.
func (e *edgeReader) withoutMargin(fields []string) []string {
	margin := slices.IndexFunc(fields, func(field string) bool { return field != "" })
	if e.rows.separator == '\t' && (!e.named || len(fields) > len(e.header.fields)) {
		return fields[margin:]
	}
	sample := e.rows.sample
	if !e.named && all(sample, func(r row) bool { return field(r.fields, margin-1) == "" }) {
		return fields[margin:]
	}
	return fields
}

func (e *edgeReader) notAnEdge(r row) error {
	fault := e.refuseRow(r, "this is not an edge")
	if len(r.fields) <= e.width {
		return fault.Fixf("write FROM TO on each line, with no empty field before TO")
	}
	return fault.Notef("it has %d fields; the name of a rule file ends in .py", len(r.fields)).
		Fixf("quote a name that holds the separator; or choose the columns, as in %s 1,2; "+
			"or if a row lists a node's successors, give %s adjacency", columnsOption, formatOption)
}

func (e *edgeReader) directionOfRow(fields []string) Direction {
	if e.kind >= 0 {
		if direction, stated := directionWord(field(fields, e.kind)); stated {
			return direction
		}
	}
	if e.directed >= 0 && slices.Contains([]string{"false", "no", "0"}, strings.ToLower(field(fields, e.directed))) {
		return Both
	}
	return Forward
}

// labelInData gives the label in an edge's data as networkx writes it, such as {'weight': 3, 'label': 'up'}.
func labelInData(data string) string {
	if !strings.Contains(data, "label") {
		return ""
	}
	v, _ := parsePython(data)
	return labelOf(v)
}

func (b *builder) isMissing(name string) bool {
	return b.options.Missing != nil && name == *b.options.Missing
}

// settleCounts deals with a first row that gives the numbers of nodes and of edges, as a judge's input does.
func (e *edgeReader) settleCounts(leading int) error {
	t := &e.tally
	if e.named || t.edges == 0 {
		return nil
	}
	if leading == 0 && e.options.Header == nil && e.startsWithCounts() {
		return e.refuseRow(t.firstRow, "this could be the counts of nodes and edges, or an edge").
			Fixf("say which, with %s or %[1]s=false", headerOption)
	}
	if !all(e.header.fields, isInt) || len(e.header.fields) == 0 {
		return nil
	}
	nodes, _ := asInt(e.header.fields[0])
	edges, hasEdges := asInt(field(e.header.fields, 1))
	if !e.nodesWithin(nodes, e.edges) {
		return nil
	}
	if hasEdges && edges != t.edges {
		if t.edges > 2*edges || edges <= nodes && edges > t.edges {
			return nil // the second number is no count, but perhaps the node to start from
		}
		return e.refuseRow(e.header, "this counts %d edges, but %d follow", edges, t.edges).
			Fixf("keep one graph and nothing else in the file; or if all are edges, add %s 1,2", columnsOption)
	}
	t.counted = true
	return e.addCountedNodes(int(nodes))
}

// startsWithCounts reports whether the row that was read as the first edge could count those that follow.
func (e *edgeReader) startsWithCounts() bool {
	t := &e.tally
	nodes, isCount := asInt(e.names[t.first.from])
	edges, _ := asInt(e.names[t.first.to])
	if start, _ := findArrow(t.firstRow.text); start >= 0 || !isCount || edges <= 0 || edges != t.edges-1 {
		return false
	}
	added := 1
	if e.options.Direction == Both {
		added = 2
	}
	return e.nodesWithin(nodes, e.edges[min(added, len(e.edges)):])
}

// nodesWithin reports whether every end of some edges is a number from 0 to most.
func (b *builder) nodesWithin(most int64, edges []edge) bool {
	within := func(node int32) bool {
		n, ok := asInt(b.names[node])
		return ok && n >= 0 && n <= most
	}
	return all(edges, func(e edge) bool { return within(e.from) && within(e.to) })
}

// addCountedNodes adds those of 1 to n, or of 0 to n-1, that no edge has named.
func (b *builder) addCountedNodes(n int) error {
	usual := 1
	if b.has("0") {
		usual = 0
	}
	first := b.firstNode(usual)
	b.numberedNodes(first, n)
	if b.options.FirstNode != nil && len(b.names) > n {
		return b.refuse("not every node is one of %d to %d", first, first+n-1).Fixf("drop or change %s", firstNodeOption)
	}
	return b.stopped
}
