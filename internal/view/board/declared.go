package board

import (
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// declaredScene makes a scene of the rules' own drawing. mover is the player to move.
func declaredScene(d *grundymod.Drawing, mover int) *scene {
	s := &scene{drawing: d, regions: []region{declaredRegion(d, mover)}}
	if d.Note != "" {
		s.notes = strings.Split(d.Note, "\n")
	}
	return s
}

func declaredRegion(d *grundymod.Drawing, mover int) region {
	switch d.Layout {
	case grundymod.Heaps:
		return &heaps{sizes: d.Cells[0], names: d.Names, noun: d.Noun, item: d.Item}
	case grundymod.Row:
		return &row{items: declaredMarks(d.Cells[0], blank), names: d.Names, noun: d.Noun}
	case grundymod.Pits:
		p := &pits{mover: mover, noun: d.Noun, names: d.Names, hasStores: d.Stores}
		p.seeds[mover], p.seeds[1-mover] = d.Cells[0], d.Cells[1]
		return p
	case grundymod.Network:
		n := newNetwork(d.Nodes, d.Edges, d.Ground)
		n.pieces = declaredMarks(n.pieces, blank)
		return n
	}
	cells := make([][]string, len(d.Cells))
	for i, line := range d.Cells {
		cells[i] = declaredMarks(line, hole)
	}
	g := newGrid(cells, d.Columns, d.Rows)
	g.isHexagonal, g.drops = d.Layout == grundymod.Hexagons, d.Drop
	return g
}

// declaredMarks reads a dot as an empty cell, and a space as some other mark.
func declaredMarks(texts []string, forSpace string) []string {
	marks := slices.Clone(texts)
	for i, text := range texts {
		switch text {
		case ".":
			marks[i] = blank
		case " ":
			marks[i] = forSpace
		}
	}
	return marks
}

// onOneGround gives a figure of all the edges of some graphs that stand on a ground, or nil for any other figures.
func onOneGround(figures []*figure) *figure {
	var edges []grundymod.Edge
	for _, f := range figures {
		if f.drawing == nil || len(f.drawing.Ground) == 0 || f.drawing.Nodes != nil {
			return nil
		}
		edges = append(edges, f.drawing.Edges...)
	}
	return &figure{scene: &scene{regions: []region{newNetwork(nil, edges, figures[0].drawing.Ground)}}}
}

// withAllClicks gives the drawing of the first of some figures, which are to be joined, with the clicks of them all.
func withAllClicks(figures []*figure) *grundymod.Drawing {
	first := figures[0].drawing
	if first == nil || first.Clicks == nil || len(figures) == 1 {
		return first
	}
	joined := *first
	joined.Clicks = map[string][]grundymod.Cell{}
	for _, f := range figures {
		maps.Copy(joined.Clicks, f.drawing.Clicks)
	}
	return &joined
}
