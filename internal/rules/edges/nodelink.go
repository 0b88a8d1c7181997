package edges

import (
	"slices"
	"strconv"
	"strings"
)

// edgeListKeys name the edges in an object that may list the nodes too.
var edgeListKeys = []string{"links", "edges", "arcs", "transitions"}

// isNodeLink recognises what networkx, d3, Cytoscape and grundy graph write. A map
// of successors may have a node called "edges", but its list then holds plain names.
func isNodeLink(v value) bool {
	holdsRecords := func(list value) bool {
		return list.isList() && !slices.ContainsFunc(list.items, value.isScalar)
	}
	nodes, links := v.get("nodes", "vertices"), v.get(edgeListKeys...)
	hasNodeObjects := nodes.isList() && len(nodes.items) > 0 && all(nodes.items, value.isObject)
	return hasNodeObjects || holdsRecords(links) && (len(links.items) > 0 || nodes.kind != nullKind)
}

// directionOf gives the direction that a graph or an edge states, or else the usual one.
func directionOf(v value, usual Direction) Direction {
	directed, undirected := strings.ToLower(v.get("directed").text), v.get("undirected").text
	switch {
	case directed == "false", directed == "0", undirected == "true":
		return Both
	case directed == "true":
		return Forward
	}
	if direction, stated := directionWord(v.get("type").text + v.get("options").get("type").text); stated {
		return direction
	}
	return usual
}

// unwrapped gives the object in which Cytoscape keeps the fields of a node or an edge.
func unwrapped(v value) value {
	if data := v.get("data"); data.isObject() && v.get("id", "source", "from").kind == nullKind {
		return data
	}
	return v
}

// idOf gives what names a node, which may be an object.
func idOf(v value) value {
	if !v.isObject() {
		return v
	}
	return unwrapped(v).get("id", "key", "node", "name", "state", "label")
}

// labelOf gives the label in what is said about an edge.
func labelOf(v value) string {
	if v.isObject() {
		return v.get(labelWords...).text
	}
	return v.text
}

// successorsOf gives the list of successors in an object that describes a node, or null.
func successorsOf(v value) value {
	for key, member := range v.members {
		if member.isList() && (slices.Contains(listWords, strings.ToLower(key.text)) || roleOf(key.text).target > 0) {
			return member
		}
	}
	return value{}
}

func (b *builder) readNodeLink(v value) error {
	direction := directionOf(v, Forward)
	nodes, links := v.get("nodes", "vertices"), v.get(edgeListKeys...)
	lists := v.get("adjacency")
	if matrix := v.get("matrix"); !links.isList() && matrix.isList() {
		return b.readNamedMatrix(nodes.items, matrix.items)
	}
	if !links.isList() && !lists.isList() {
		return b.readObjects(nodes.items, direction)
	}
	if err := b.listNodes(nodes); err != nil {
		return err
	}
	listed := slices.Clone(b.names)
	b.form = "nodes and links"
	if !links.isList() {
		return b.readAdjacencyData(lists.items, direction)
	}
	name, err := b.namerOfEnds(links.items, listed)
	if err != nil {
		return err
	}
	for _, link := range links.items {
		if link.isList() {
			err = b.readPair(link, name, direction)
		} else {
			err = b.readEdgeObject(link, name, direction)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// listNodes adds the nodes of a list, or the keys of an object. A node with no name is known by its place.
func (b *builder) listNodes(nodes value) error {
	for key := range nodes.members {
		b.node(key.name())
	}
	if !nodes.isList() {
		return nil
	}
	for i, node := range nodes.items {
		name := idOf(node).name()
		if name == "" {
			name = strconv.Itoa(i)
		}
		if b.has(name) {
			return b.refuse("two nodes are called %s", quote(name)).Fixf("give each an id of its own")
		}
		b.node(name)
	}
	return b.stopped
}

// readAdjacencyData reads a list of successors for each node that is listed, as networkx writes them.
func (b *builder) readAdjacencyData(lists []value, direction Direction) error {
	// Bare numbers could be names, places or the cells of a matrix.
	holdsNumbers := func(list value) bool { return len(list.items) > 0 && list.items[0].kind == numberKind }
	if len(lists) != len(b.names) || !all(lists, value.isList) || slices.ContainsFunc(lists, holdsNumbers) {
		return b.unknownShape(`"adjacency" does not hold a list of successors for each node`)
	}
	for from, list := range lists {
		if err := b.readSuccessors(int32(from), list.items, value.name, direction); err != nil {
			return err
		}
	}
	return nil
}

// namerOfEnds decides whether links give their ends by name or, as d3 may, by place in the list of nodes.
func (b *builder) namerOfEnds(links []value, listed []string) (func(value) string, error) {
	byName := func(end value) string { return idOf(end).name() }
	allNamed, allPlaces := true, true
	anyNumber := false
	for _, link := range links {
		if !b.charge(0) {
			return nil, b.stopped
		}
		for _, end := range endsOf(link) {
			place, isWhole := asInt(end.text)
			allNamed = allNamed && b.has(byName(end))
			allPlaces = allPlaces && end.kind == numberKind && isWhole && place >= 0 && place < int64(len(listed))
			anyNumber = anyNumber || end.kind == numberKind && !b.has(end.text)
		}
	}
	if !allNamed && allPlaces {
		return func(end value) string {
			place, _ := asInt(end.text)
			return listed[place]
		}, nil
	}
	if anyNumber && !all(listed, isNumber) {
		return nil, b.refuse("the links give numbers that are neither the names of nodes nor their places from 0").
			Fixf("give the ends of each link by their ids")
	}
	return byName, nil
}

// endsOf gives the two ends of a link. They are null if it has none.
func endsOf(link value) [2]value {
	if link.isList() && len(link.items) >= 2 {
		return [2]value{link.items[0], link.items[1]}
	}
	link = unwrapped(link)
	// The usual keys spare a large file the study of each object's keys.
	for _, usual := range [][2]string{{"source", "target"}, {"from", "to"}} {
		if from, to := link.get(usual[0]), link.get(usual[1]); from.kind != nullKind && to.kind != nullKind {
			return [2]value{from, to}
		}
	}
	var keys []string
	for key := range link.members {
		keys = append(keys, key.text)
	}
	from, to, found := findEnds(keys)
	if !found {
		return [2]value{}
	}
	return [2]value{link.items[2*from+1], link.items[2*to+1]}
}

func (b *builder) readEdgeObject(link value, name func(value) string, direction Direction) error {
	ends := endsOf(link)
	link = unwrapped(link)
	if b.options.Columns != nil {
		b.obey(columnsOption)
		ends = [2]value{link.get(b.options.Columns[0]), link.get(b.options.Columns[1])}
		if ends[1].kind == nullKind {
			ends[0] = value{}
		}
	}
	if ends[0].kind == nullKind {
		return b.refuse("an object here has no source and target").
			Fixf("call its keys so, or name them with %s FROM,TO", columnsOption)
	}
	label := link.get(labelWords...)
	if len(b.options.Columns) == widestEdge {
		label = link.get(b.options.Columns[2])
	}
	pair := value{kind: listKind, items: []value{ends[0], ends[1], label}}
	return b.readPair(pair, name, directionOf(link, direction))
}

// readObjects reads a list of objects, each an edge or a node. A node may list its successors.
func (b *builder) readObjects(objects []value, direction Direction) error {
	b.form = "a list of objects"
	byName := func(end value) string { return idOf(end).name() }
	for i, object := range objects {
		if object.get("cut").text == "true" {
			return b.cutDrawing()
		}
		id, successors := idOf(object).name(), successorsOf(unwrapped(object))
		if id == "" && object.get("position").kind != nullKind { // grundy graph gives moves by their places
			id = strconv.Itoa(i)
		}
		mayBeNode := b.options.Columns == nil && id != ""
		var err error
		switch {
		case mayBeNode && successors.isList() && object.get("source", "from").kind == nullKind:
			err = b.readSuccessors(b.node(id), successors.items, byName, direction)
		case mayBeNode && endsOf(object)[0].kind == nullKind:
			b.node(id)
		default:
			err = b.readEdgeObject(object, byName, direction)
		}
		if err != nil {
			return err
		}
	}
	if len(b.edges) == 0 && b.stopped == nil {
		return b.refuse("no object here is an edge").
			Fixf("call its keys source and target, or name them with %s FROM,TO", columnsOption)
	}
	return nil
}

// asRecords turns a table into an object for each row. pandas writes a table as its
// columns, each a list or an object, or as "columns" and "data". One edge alone is a table too.
func asRecords(v value) ([]value, bool) {
	if names, rows := v.get("columns"), v.get("data"); names.isList() && rows.isList() {
		records := make([]value, len(rows.items))
		for i, cells := range rows.items {
			records[i].kind = objectKind
			for k := range min(len(names.items), len(cells.items)) {
				records[i].items = append(records[i].items, names.items[k], cells.items[k])
			}
		}
		return records, true
	}
	from, to := v.get("source", "from", "src"), v.get("target", "to", "dst")
	if from.kind == nullKind || to.kind == nullKind || from.kind != to.kind || len(from.items) != len(to.items) {
		return nil, false
	}
	if from.isScalar() {
		return []value{v}, true
	}
	keys := map[string]bool{}
	for key := range v.members {
		keys[key.text] = key.text != ""
	}
	records := make([]value, len(cellsOfColumn(from)))
	for key, column := range v.members {
		cells := cellsOfColumn(column)
		for i := range min(len(cells), len(records)) {
			if keys[cells[i].text] {
				return nil, false // a map of successors, with nodes called source and target
			}
			records[i].kind = objectKind
			records[i].items = append(records[i].items, key, cells[i])
		}
	}
	return records, true
}

func cellsOfColumn(column value) []value {
	if column.isList() {
		return column.items
	}
	var cells []value
	for _, cell := range column.members {
		cells = append(cells, cell)
	}
	return cells
}
