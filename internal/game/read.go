package game

import "slices"

// The words of a node's moves are read from the front, in any of the three forms that Expansion describes:
//
//	for len(words) > 0 {
//		header, words = CutHeader(words, width)
//		for range header.Parts() {
//			part, words = CutPart(words, width)
//		}
//	}
//
// Nothing is allocated, and each function is small enough to be inlined, so a solver's inner loop can use them.

// Header is what a move says before its parts.
type Header struct {
	bits int64
	// Points is the move's points or, if HasBigPoints, their index in Expansion.Big.
	Points int64
}

// plainHeader is the header word of a move that has one part, no points and no extra turn.
const plainHeader = 1 << PartsShift

// Parts counts the positions in the state that the move leads to.
func (h Header) Parts() int { return int(h.bits >> PartsShift) }

// Again reports whether the same player moves next.
func (h Header) Again() bool { return h.bits&FlagAgain != 0 }

// Side says whose move it is, where a partizan game gives both players' moves.
func (h Header) Side() Side {
	if h.bits&FlagRight != 0 {
		return Right
	}
	return Left
}

// HasBigPoints reports whether the move's points are too large for a word.
func (h Header) HasBigPoints() bool { return h.bits&FlagBig != 0 }

// CutHeader reads the header of the first move in some words of a node of that width.
// Plain moves are written without one, so for them it reads nothing.
func CutHeader(words []int64, width int) (header Header, rest []int64) {
	if width != General {
		return Header{bits: plainHeader}, words
	}
	if words[0]&FlagPoints == 0 {
		return Header{bits: words[0]}, words[1:]
	}
	return Header{bits: words[0], Points: words[1]}, words[2:]
}

// CutPart reads the position at the front of some words of a node of that width. The position points into them.
func CutPart(words []int64, width int) (part Position, rest []int64) {
	if width <= 0 { // Varied and General nodes put a length before each position
		width = int(words[0])
		words = words[1:]
	}
	return words[:width], words[width:]
}

// NodeWords returns the words of node i's moves.
func (e *Expansion) NodeWords(i int) []int64 {
	if i == 0 {
		return e.Words[:e.Nodes[0].End]
	}
	return e.Words[e.Nodes[i-1].End:e.Nodes[i].End]
}

// Moves unpacks the moves of node i. Their positions point into Words. It
// allocates, so a solver's inner loop uses CutHeader and CutPart instead.
func (e *Expansion) Moves(i int) []Move {
	var moves []Move
	words := e.NodeWords(i)
	width := int(e.Nodes[i].Width)
	for len(words) > 0 {
		var header Header
		header, words = CutHeader(words, width)
		move := Move{Again: header.Again(), Right: header.Side() == Right, To: make(State, header.Parts())}
		if header.HasBigPoints() {
			move.BigPoints = e.Big[header.Points]
		} else {
			move.Points = header.Points
		}
		for k := range move.To {
			var part Position
			part, words = CutPart(words, width)
			move.To[k] = slices.Clip(part) // so that an append cannot overwrite the next move
		}
		moves = append(moves, move)
	}
	return moves
}
