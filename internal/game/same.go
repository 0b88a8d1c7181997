package game

import (
	"math/big"
	"slices"
)

// SameNode reports whether node i says of its position what a node of another expansion says. Neither the order
// of the moves matters, nor that of a sum's parts, nor whether a move is listed twice.
func (e *Expansion) SameNode(i int, other *Expansion, k int) bool {
	mine, theirs := e.Nodes[i], other.Nodes[k]
	if mine.Final != NotFinal || theirs.Final != NotFinal {
		return mine.Final == theirs.Final && e.pointsDue(i).Cmp(other.pointsDue(k)) == 0
	}
	// Most often the words are the same, which is quick to see.
	noBigPoints := len(e.Big) == 0 && len(other.Big) == 0
	if noBigPoints && mine.Width == theirs.Width && slices.Equal(e.NodeWords(i), other.NodeWords(k)) {
		return true
	}
	return slices.EqualFunc(e.distinctMoves(i), other.distinctMoves(k), sameMove)
}

func (e *Expansion) pointsDue(i int) *big.Int {
	if e.Nodes[i].Final == FinalBigPoints {
		return e.Big[e.Nodes[i].Points]
	}
	return big.NewInt(e.Nodes[i].Points)
}

// distinctMoves gives the moves of node i in a fixed order, each once.
func (e *Expansion) distinctMoves(i int) []Move {
	moves := e.Moves(i)
	for _, move := range moves {
		slices.SortFunc(move.To, Order)
	}
	slices.SortFunc(moves, compareMoves)
	return slices.CompactFunc(moves, sameMove)
}

func sameMove(a, b Move) bool { return compareMoves(a, b) == 0 }

func compareMoves(a, b Move) int {
	if order := slices.CompareFunc(a.To, b.To, Order); order != 0 {
		return order
	}
	if order := a.flags() - b.flags(); order != 0 {
		return int(order)
	}
	return a.AllPoints().Cmp(b.AllPoints())
}
