package layers

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// mostTaught is the most positions in the lesson of one step.
const mostTaught = 16

// successorKeys gives the key that each move of e.out leads to, and sets e.links.counts. They hold until the next call.
// The nodes are those of the first few of some positions. It fails with a lesson if a move does not suit the scheme.
func (e *expansion) successorKeys(positions []game.Position) ([]uint64, error) {
	r := &e.successors
	r.reset()
	rows := r
	if e.countFullRows() { // the words of the moves are rows as they stand, so they need not be copied
		borrowed := *r
		borrowed.words = e.out.Words
		rows = &borrowed
	} else if err := e.copyRows(); err != nil {
		return nil, err
	}

	if !e.scheme.ByDepth {
		if err := e.gradeRows(rows, positions); err != nil {
			return nil, err
		}
	}
	keys, fit := e.layout.keys(&e.scratch, rows)
	if !fit {
		return nil, e.outgrown(rows)
	}
	return keys, nil
}

// countFullRows reports whether every move is plain, and leads to a position of the greatest length.
// If so, it counts each node's moves, and sets the lengths of the rows.
func (e *expansion) countFullRows() bool {
	width := int64(len(e.layout.words))
	nodes := e.out.Nodes
	total := nodes[len(nodes)-1].End
	// A product with the reciprocal is far quicker than a division, and is exact for multiples below 2^32.
	const fractionBits = 32
	if width == 0 || total >= 1<<(fractionBits-1) {
		return false
	}
	reciprocal := 1<<fractionBits/uint64(width) + 1
	counts := resized(&e.links.counts, len(nodes))
	var start, otherWords int64
	for i := range nodes {
		words := nodes[i].End - start
		start = nodes[i].End
		counts[i] = int(uint64(words) * reciprocal >> fractionBits)
		if nodes[i].Width == width {
			words = 0
		}
		otherWords |= words
	}
	if otherWords != 0 {
		return false
	}
	lengths := resized(&e.successors.lengths, int(total/width))
	for i := range lengths {
		lengths[i] = width
	}
	return true
}

// copyRows makes a row for each move, whatever its form, and counts each node's moves.
func (e *expansion) copyRows() error {
	r := &e.successors
	counts := resized(&e.links.counts, len(e.out.Nodes))
	for i, node := range e.out.Nodes {
		before := len(r.lengths)
		for words := e.out.NodeWords(i); len(words) > 0; {
			var header game.Header
			header, words = game.CutHeader(words, int(node.Width))
			if header.Parts() != 1 {
				return errSums
			}
			var next game.Position
			next, words = game.CutPart(words, int(node.Width))
			if !e.layout.addRow(r, next) {
				return &lessonError{lesson{Outgrown: 1, Positions: []game.Position{e.spelledOut(next)}}}
			}
		}
		counts[i] = len(r.lengths) - before
	}
	return nil
}

// gradeRows fails with a lesson unless every move raises the grade. That is what shows that play has no cycle.
func (e *expansion) gradeRows(r *rows, positions []game.Position) error {
	r.grades = e.scheme.Grading.ofRows(&e.grades, e.layout, r)
	move := slices.IndexFunc(r.grades, func(grade int64) bool { return grade <= e.layer.Grade })
	if move < 0 {
		return nil
	}
	node := 0
	for ; move >= e.links.counts[node]; node++ {
		move -= e.links.counts[node]
	}
	return &lessonError{lesson{Falls: 1, Positions: []game.Position{e.spelledOut(positions[node])}}}
}

// outgrown gives the lesson of some rows that do not all fit the columns.
func (e *expansion) outgrown(r *rows) error {
	var misfits []game.Position
	for i := range r.lengths {
		p := e.spelledOut(e.layout.position(r, i))
		if key, _ := e.keyOf(p); key == nil {
			misfits = append(misfits, p)
		}
	}
	return &lessonError{lesson{Outgrown: 1, Positions: thinned(misfits, mostTaught)}}
}
