package board

import (
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

var (
	edgesName  = regexp.MustCompile(`(?i)edge|tree|graph|link|arc|road`)
	vertexName = regexp.MustCompile(`(?i)^(u|v|x|at|here|node|vertex|pos|position|token|cur|current)$`)
)

// isEdges reports whether a field lists the edges of a graph. Each has two ends, and perhaps a colour or a weight.
func (s *series) isEdges() bool {
	isEdge := func(v eval.Value) bool {
		return !isText(v) && (len(itemsIn(v)) == 2 || len(itemsIn(v)) == 3 && isTuple(v))
	}
	if s.all(isDict) || !s.allItems(isEdge) {
		return false
	}
	// Whatever its name, a set of many pairs that each have the lesser number first is hardly the cells of a grid.
	const fewestTelling = 6
	isRising := func(v eval.Value) bool { return isPair(v) && itemsIn(v)[0].Int() < itemsIn(v)[1].Int() }
	isTelling := s.all(isSet) && s.allItems(isRising) && len(s.distinctItems()) >= fewestTelling
	return edgesName.MatchString(s.name+" "+s.annotation) || isTelling && !cellsName.MatchString(s.name)
}

// edgesAmong gives the first field of edges. If play adds to that, it also gives any others that play adds to.
func edgesAmong(rest []*series) (found []*series) {
	for _, s := range rest {
		if s.isEdges() && (len(found) == 0 || found[0].ever(grows) && s.ever(grows)) {
			found = append(found, s)
		}
	}
	return found
}

// allEdges gives the edges of some fields. If there are several, each field's have its mark.
func allEdges(lists []*series, fields []field) (all []grundymod.Edge) {
	marks := marksFor(lists)
	for i, list := range lists {
		for _, edge := range edgesOf(fields[list.index].value) {
			if len(lists) > 1 {
				edge.Piece = marks[i]
			}
			all = append(all, edge)
		}
	}
	return all
}

func edgesOf(v eval.Value) (edges []grundymod.Edge) {
	for _, edge := range itemsIn(v) {
		parts := append(textsOf(itemsIn(edge)), blank, blank, blank)
		edges = append(edges, grundymod.Edge{From: parts[0], To: parts[1], Piece: parts[2]})
	}
	return edges
}

// networkMaker draws a field of edges, with the fields that say something of its vertices.
func networkMaker(rest []*series) (m maker, drawn []*series) {
	const mostVertices = 80
	lists := edgesAmong(rest)
	if len(lists) == 0 {
		return m, nil
	}
	edges := lists[0]
	var ends []eval.Value
	for _, list := range lists {
		for _, edge := range list.distinctItems() {
			ends = append(ends, itemsIn(edge)[:2]...)
		}
	}
	for _, s := range rest { // a set of vertices may have some that no edge touches
		if s != edges && s.all(isSet) && s.allItems(isNumber) {
			ends = append(ends, s.distinctItems()...)
		}
	}
	vertices := textsOf(distinct(ends))
	var painters []painter
	drawn = slices.Clone(lists)
	for _, s := range rest {
		if paint := painterOf(s, vertices); paint != nil && !slices.Contains(lists, s) {
			painters, drawn = append(painters, paint), append(drawn, s)
		}
	}
	if len(vertices) > mostVertices || edges.isConstant() && len(painters) == 0 {
		return m, nil
	}
	gainsEdges := edges.ever(grows)
	return maker{rank: boardRank, make: func(fields []field) region {
		pieces := make([]string, len(vertices))
		for _, paint := range painters {
			paint(pieces, fields)
		}
		var nodes []grundymod.Node
		for i, name := range vertices {
			nodes = append(nodes, grundymod.Node{Name: name, Piece: pieces[i]})
		}
		n := newNetwork(nodes, allEdges(lists, fields), nil)
		n.gainsEdges = gainsEdges
		n.isBare = len(painters) == 0 && !gainsEdges
		for i, edge := range n.edges {
			isGone := func(name string) bool { return n.pieces[slices.Index(n.nodes, name)] == hole }
			if isGone(edge.From) || isGone(edge.To) {
				n.isCut[i] = true
			}
		}
		return n
	}}, drawn
}

// painter puts what one field says on the vertices.
type painter func(pieces []string, fields []field)

// painterOf gives nil for a field that says nothing of the vertices.
func painterOf(s *series, vertices []string) painter {
	isVertex := func(v eval.Value) bool { return slices.Contains(vertices, textOf(v)) }
	hasOneEach := func(v eval.Value) bool { return (isTuple(v) || isText(v)) && len(itemsIn(v)) == len(vertices) }
	switch {
	case s.all(isScalar) && s.all(isVertex) && (vertexName.MatchString(s.name) || s.ever(rises) && s.ever(falls)):
		return func(pieces []string, fields []field) {
			if at := slices.Index(vertices, textOf(fields[s.index].value)); at >= 0 {
				pieces[at] = counter
			}
		}
	case s.all(isSet) && s.allItems(isVertex):
		isAlive := s.ever(shrinks) && !s.ever(grows)
		return func(pieces []string, fields []field) {
			members := textsOf(itemsIn(fields[s.index].value))
			for at, name := range vertices {
				isMember := slices.Contains(members, name)
				if isAlive && !isMember {
					pieces[at] = hole
				}
				if !isAlive && isMember {
					pieces[at] = strings.ToUpper(string([]rune(s.name)[:1]))
				}
			}
		}
	case s.all(hasOneEach) && s.allItems(isScalar):
		read := markReader(s)
		return func(pieces []string, fields []field) { copy(pieces, marksOf(itemsIn(fields[s.index].value), read)) }
	}
	return nil
}
