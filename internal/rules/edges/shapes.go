package edges

import (
	"slices"
	"strings"
)

// wrapperKeys name the graph within a document that holds other things too.
var wrapperKeys = []string{
	"graph", "elements", "adjacency", "adjacency_list", "adjacencyList", "adj", "successors", "moves", "matrix",
	"adjacency_matrix",
}

// readShape reads the graph in a document.
func (b *builder) readShape(v value) error {
	if v.isList() {
		return b.readList(v.items)
	}
	if isNodeLink(v) {
		return b.readNodeLink(v)
	}
	if records, isTable := asRecords(v); isTable {
		return b.readObjects(records, Forward)
	}
	for _, key := range wrapperKeys {
		inner := v.get(key)
		holdsLists := inner.isList() && !all(inner.items, value.isScalar)
		if !holdsLists && !(inner.isObject() && len(inner.items) > 0) {
			continue
		}
		if directionOf(v, Forward) == Both && b.options.Direction == "" {
			b.options.Direction = Both
		}
		if names := v.get("nodes", "labels", "names"); holdsLists && len(names.items) > 0 {
			return b.readNamedMatrix(names.items, inner.items)
		}
		return b.readShape(inner)
	}
	return b.readSuccessorMap(v)
}

func (b *builder) unknownShape(format string, args ...any) error {
	return b.refuse(format, args...).
		Fixf(`write the graph as {"a": ["b", "c"]}, as [["a", "b"]], or as [{"source": "a", "target": "b"}]`)
}

func (b *builder) readList(items []value) error {
	if len(items) == 0 {
		return b.noEdge()
	}
	if all(items, value.isObject) {
		return b.readObjects(items, Forward)
	}
	if !all(items, value.isList) {
		return b.unknownShape("this list holds neither edges nor lists of successors")
	}
	b.obey(formatOption)
	format := b.options.Format
	if format == "" {
		var err error
		format, err = b.formatOfLists(items)
		if err != nil {
			return err
		}
	}
	switch format {
	case Matrix:
		return b.readNamedMatrix(nil, items)
	case Adjacency:
		return b.readIndexedLists(items)
	}
	b.form = "a list of edges"
	for _, pair := range items {
		if err := b.readPair(pair, value.name, Forward); err != nil {
			return err
		}
	}
	return nil
}

// formatOfLists tells what a list of lists stands for.
func (b *builder) formatOfLists(lists []value) (Format, error) {
	cells := cellsOf(lists)
	width := len(cells[0])
	even := all(cells, func(row []string) bool { return len(row) == width })
	fitsEdges := all(cells, func(row []string) bool { return len(row) == 2 || len(row) == widestEdge })
	allInts := all(cells, func(row []string) bool { return all(row, isInt) })
	switch {
	case even && width == len(cells) && looksLikeMatrix(cells) && !isOneEdgeEachWay(cells):
		if fitsEdges {
			return "", b.matrixOrEdges()
		}
		return Matrix, nil
	case slices.ContainsFunc(cells, func(row []string) bool { return len(row) == 0 }):
		return Adjacency, nil
	case fitsEdges && (!allInts || even && !couldBeIndexed(cells, 0) && !couldBeIndexed(cells, 1)):
		return EdgeList, nil
	}
	return "", b.refuse("these lists could be edges, or the successors of each node in turn").
		Fixf("say which, with %s edges or %[1]s adjacency", formatOption)
}

func cellsOf(lists []value) [][]string {
	cells := make([][]string, len(lists))
	for i, list := range lists {
		for _, item := range list.items {
			cells[i] = append(cells[i], item.name())
		}
	}
	return cells
}

// couldBeIndexed reports whether rows of ints make sense as the successors of
// nodes numbered from first: all in range, with no loop and no move twice.
func couldBeIndexed(cells [][]string, first int64) bool {
	for i, row := range cells {
		for k, cell := range row {
			n, _ := asInt(cell)
			if n < first || n-first >= int64(len(cells)) || n-first == int64(i) || slices.Contains(row[:k], cell) {
				return false
			}
		}
	}
	return true
}

// readPair reads [from, to], which may have a label or an object of data after them.
func (b *builder) readPair(pair value, name func(value) string, direction Direction) error {
	items := pair.items
	if len(items) < 2 || len(items) > widestEdge || name(items[0]) == "" {
		return b.unknownShape("%s is not an edge", quote(pair.name()))
	}
	from := b.node(name(items[0]))
	if items[0].isScalar() && items[1].isList() {
		return b.readSuccessors(from, items[1].items, name, direction)
	}
	if items[1].kind == nullKind {
		return nil
	}
	if name(items[1]) == "" {
		return b.unknownShape("the edge from %s leads to no node", quote(name(items[0])))
	}
	label := ""
	if len(items) == widestEdge {
		label = labelOf(items[2])
	}
	b.link(from, b.node(name(items[1])), label, direction)
	return b.stopped
}

// readIndexedLists reads lists that give the successors of each node in turn.
func (b *builder) readIndexedLists(lists []value) error {
	b.form = "lists of successors"
	nodes := b.numberedNodes(b.firstNode(0), len(lists))
	for i, from := range nodes {
		if err := b.readSuccessors(from, lists[i].items, value.name, Forward); err != nil {
			return err
		}
		if len(b.names) > len(nodes) {
			return b.refuse("these lists give the successors of nodes %s to %s in turn, but name a node %s",
				b.names[0], b.names[len(nodes)-1], quote(b.names[len(nodes)])).
				Fixf(`if the first node is 1, give %s 1; or name each list's node, as in {"1": [2, 3]}`, firstNodeOption)
		}
	}
	return nil
}

// readSuccessors adds the edges from a node. The nodes that have lists of their own are added already.
func (b *builder) readSuccessors(from int32, successors []value, name func(value) string, direction Direction) error {
	for _, successor := range successors {
		to, label := name(successor), ""
		switch {
		case successor.isObject():
			to, label = name(successor.get("target", "to", "node", "id", "name")), labelOf(successor)
		case successor.isList() && !b.has(to) && !strings.HasPrefix(b.names[from], "("):
			if !b.isWeighted(successor.items) {
				return b.unknownShape("%s is not a node, nor a node and a weight", quote(to))
			}
			to, label = successor.items[0].text, successor.items[1].text
		}
		if to == "" {
			return b.unknownShape("a successor of %s is not a node", quote(b.names[from]))
		}
		b.link(from, b.node(to), label, direction)
	}
	return b.stopped
}

// isWeighted reports whether a successor is given as a node and a weight.
func (b *builder) isWeighted(pair []value) bool {
	return len(pair) == 2 && pair[1].kind == numberKind && (pair[0].kind == stringKind || b.has(pair[0].text))
}

// readSuccessorMap reads an object whose keys are nodes.
func (b *builder) readSuccessorMap(v value) error {
	b.form = "a map of successors"
	for key := range v.members {
		if key.name() == "" || b.has(key.name()) {
			return b.refuse("the key %s is empty or is given twice", quote(key.name())).
				Fixf("give each node a name, and one list of successors")
		}
		b.node(key.name())
	}
	keys := int32(len(b.names))
	byLabel, err := b.mapsLabelsToNodes(v)
	if err != nil {
		return err
	}
	for key, member := range v.members {
		if err := b.readMember(b.node(key.name()), member, byLabel); err != nil {
			return err
		}
	}
	if b.options.Format == Adjacency {
		b.obey(formatOption)
		return nil
	}
	isKey := func(node int32) bool {
		whole, known := b.numbers[wholeName(b.names[node])]
		return node < keys || known && whole < keys
	}
	leadsToKey := func(e edge) bool { return isKey(e.from) && isKey(e.to) }
	if keys > 1 && len(b.edges) > 0 && !slices.ContainsFunc(b.edges, leadsToKey) {
		return b.refuse("no value here is also a key, so this may not be a map from nodes to their successors").
			Fixf("if it is one, give %s adjacency", formatOption)
	}
	return nil
}

// mapsLabelsToNodes tells {"a": {"left": "b"}} from {"a": {"b": 1}}, by which side names the nodes.
func (b *builder) mapsLabelsToNodes(v value) (bool, error) {
	var inner, keysAreNodes, valuesAreNodes, hasOtherKeys bool
	for _, member := range v.members {
		if successorsOf(member).isList() {
			continue
		}
		for key, data := range member.members {
			inner = true
			keysAreNodes = keysAreNodes || b.has(key.name())
			valuesAreNodes = valuesAreNodes || data.kind == stringKind && b.has(data.text)
			hasOtherKeys = hasOtherKeys || data.isList()
			if data.kind == numberKind && key.name() != "" && isZero(data.text) && b.options.Format != Adjacency {
				return false, b.refuse("the 0 for %s could be a weight, or mean no edge", quote(key.name())).
					Fixf("leave out what is no edge; if it is a weight, give %s adjacency", formatOption)
			}
		}
	}
	keysAreNodes = keysAreNodes || b.options.Format == Adjacency && !valuesAreNodes
	if hasOtherKeys || inner && keysAreNodes == valuesAreNodes {
		return false, b.unknownShape("it is not clear which parts of this object are nodes")
	}
	return valuesAreNodes, nil
}

func isZero(text string) bool {
	x, ok := asNumber(text)
	return ok && x == 0
}

// readMember reads what a map of successors gives for one node.
func (b *builder) readMember(from int32, member value, byLabel bool) error {
	if list := successorsOf(member); list.isList() {
		member = list
	}
	switch {
	case member.isList():
		return b.readSuccessors(from, member.items, value.name, Forward)
	case member.isObject():
		for key, data := range member.members {
			if byLabel {
				key, data = data, key
			}
			if key.name() != "" && !(data.kind == boolKind && data.text == "false") {
				b.link(from, b.node(key.name()), labelOf(data), Forward)
			}
		}
	case member.kind == boolKind, strings.ContainsAny(member.text, ", ") && !b.has(member.text):
		return b.unknownShape("%s is not a list of successors", quote(member.text))
	case member.text != "":
		b.link(from, b.node(member.text), "", Forward)
	}
	return b.stopped
}

// readNamedMatrix reads lists as the rows of a matrix. Without names, the nodes are numbered.
func (b *builder) readNamedMatrix(names, lists []value) error {
	b.form = matrixForm
	cells := cellsOf(lists)
	square := all(cells, func(row []string) bool { return len(row) == len(cells) })
	if !square || names != nil && (len(names) != len(cells) || !looksLikeMatrix(cells) && b.options.Format != Matrix) {
		return b.unknownShape("this is not a square matrix with a row for each node")
	}
	if b.options.Format == Matrix {
		b.obey(formatOption)
	}
	var nodes []int32
	if names == nil {
		nodes = b.numberedNodes(b.firstNode(0), len(cells))
	}
	for _, name := range names {
		nodes = append(nodes, b.node(idOf(name).name()))
	}
	for i, from := range nodes {
		if err := b.readMatrixRow(row{}, from, nodes, cells[i]); err != nil {
			return err
		}
	}
	return nil
}
