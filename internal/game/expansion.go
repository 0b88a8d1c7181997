package game

import "math/big"

// Expansion holds the moves of a run of positions, flat and free of pointers so
// that compiled rules can write it directly.
//
// A node whose Width is above 0 has only plain moves (one part, no points, no
// extra turn), and each is just the Width words of the position it leads to.
// One whose Width is Varied has only plain moves too, each a length and then
// that many words. In a node whose Width is General, a move is
//
//	header            parts<<PartsShift | flags
//	points            only with FlagPoints
//	length, words...  for each part
//
// The same move may appear more than once.
type Expansion struct {
	Nodes []Node
	Words []int64
	Big   []*big.Int // points that do not fit a word

	// Enough, if it is above 0, lets an expander stop the rules once a position has that many
	// moves. One that does gives only that position's node, and sets Cut. It never clears that.
	Enough int
	Cut    bool
}

// Node is what was found at one position. Its layout, four words, is shared
// with compiled rules.
type Node struct {
	End    int64 // its moves are Words[End of the node before : End]
	Width  int64
	Final  Final
	Points int64 // for FinalPoints, the points still due; for FinalBigPoints, their index in Big
}

// The Widths that are not a count of words.
const (
	Varied  = -1 // the moves are plain, but differ in length
	General = 0  // each move has a header
)

// Final is the rules' own verdict on a position, before misère play swaps it.
// A position that has one has no moves. A position with neither a verdict nor
// a move is lost, or worth 0 in a scoring game.
type Final int64

// The verdicts.
const (
	NotFinal Final = iota
	FinalWin
	FinalLoss
	FinalDraw
	FinalPoints
	FinalBigPoints
)

// FinalOf returns the verdict that gives an outcome.
func FinalOf(outcome Outcome) Final {
	switch {
	case outcome > Draw:
		return FinalWin
	case outcome < Draw:
		return FinalLoss
	}
	return FinalDraw
}

// Outcome gives the result of a position that has no move, in a game that is not scoring.
func (f Final) Outcome(traits Traits) Outcome {
	outcome := Loss
	if f == FinalWin {
		outcome = Win
	}
	if f == FinalDraw {
		outcome = Draw
	}
	if traits.Misere {
		return -outcome
	}
	return outcome
}

// The bits of a move's header.
const (
	FlagAgain  = 1 << iota // the same player moves next
	FlagPoints             // a word of points follows
	FlagBig                // that word is an index in Big
	FlagRight              // where a partizan game gives both players' moves, this is one of Right's

	PartsShift = 4
)

// Move is one move, unpacked.
type Move struct {
	To        State
	Again     bool
	Right     bool // as FlagRight says
	Points    int64
	BigPoints *big.Int // in place of Points, where they do not fit
}

// Reset empties an expansion that owns its slices, keeping their memory.
func (e *Expansion) Reset() {
	e.Nodes = e.Nodes[:0]
	e.Words = e.Words[:0]
	e.Big = e.Big[:0]
}

// AddMove adds a move to the node being written.
func (e *Expansion) AddMove(m Move) {
	header := int64(len(m.To))<<PartsShift | m.flags()
	switch {
	case m.BigPoints != nil:
		e.Words = append(e.Words, header|FlagPoints|FlagBig, int64(len(e.Big)))
		e.Big = append(e.Big, m.BigPoints)
	case m.Points != 0:
		e.Words = append(e.Words, header|FlagPoints, m.Points)
	default:
		e.Words = append(e.Words, header)
	}
	for _, part := range m.To {
		e.Words = append(e.Words, int64(len(part)))
		e.Words = append(e.Words, part...)
	}
}

// flags gives those of a move's header that are not about its points.
func (m Move) flags() (flags int64) {
	if m.Again {
		flags |= FlagAgain
	}
	if m.Right {
		flags |= FlagRight
	}
	return flags
}

// EndNode ends the node whose moves AddMove has written.
func (e *Expansion) EndNode() {
	e.Nodes = append(e.Nodes, Node{End: int64(len(e.Words))})
}

// AddFinal adds a node at which play has ended.
func (e *Expansion) AddFinal(final Final, points int64) {
	e.Nodes = append(e.Nodes, Node{End: int64(len(e.Words)), Final: final, Points: points})
}

// AllPoints returns the move's points, whatever their size.
func (m Move) AllPoints() *big.Int {
	if m.BigPoints != nil {
		return m.BigPoints
	}
	return big.NewInt(m.Points)
}

// Simplify rewrites the last node in the shortest form that its moves allow.
func (e *Expansion) Simplify() {
	last := len(e.Nodes) - 1
	node, words := &e.Nodes[last], e.NodeWords(last)
	if node.Width != General {
		return
	}
	width := plainWidth(words)
	if width == General {
		return
	}
	// Each move shrinks, so writing in place never overtakes reading.
	kept := words[:0]
	for rest := words; len(rest) > 0; {
		var part Position
		_, rest = CutHeader(rest, General)
		part, rest = CutPart(rest, General)
		if width == Varied {
			kept = append(kept, int64(len(part)))
		}
		kept = append(kept, part...)
	}
	e.Words = e.Words[:len(e.Words)-len(words)+len(kept)]
	node.End = int64(len(e.Words))
	node.Width = int64(width)
}

// plainWidth gives the Width with which the moves of a General node can be written as plain ones.
// It gives General if there are none, or if one is not plain.
func plainWidth(words []int64) int {
	width := General
	for len(words) > 0 {
		var header Header
		header, words = CutHeader(words, General)
		if header.bits != plainHeader {
			return General
		}
		var part Position
		part, words = CutPart(words, General)
		differs := width != General && len(part) != width
		if differs || len(part) == 0 { // a position of no words can be seen only by its length
			width = Varied
		} else {
			width = len(part)
		}
	}
	return width
}
