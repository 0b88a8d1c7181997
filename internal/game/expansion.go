package game

import "math/big"

// Expansion holds the moves of a run of positions, flat and free of pointers so
// that compiled rules can write it directly.
//
// A node whose Width is above 0 has only plain moves (one part, no points, no
// extra turn), and each is just the Width words of the position it leads to.
// One whose Width is Varied has only plain moves too, each a length and then
// that many words. In any other node a move is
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

// Varied is the Width of a node whose plain moves differ in length.
const Varied = -1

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

// The bits of a move's header.
const (
	FlagAgain  = 1 << iota // the same player moves next
	FlagPoints             // a word of points follows
	FlagBig                // that word is an index in Big

	PartsShift = 3
)

// Move is one move, unpacked.
type Move struct {
	To        State
	Again     bool
	Points    int64
	BigPoints *big.Int // in place of Points, where they do not fit
}

// Reset empties an expansion that owns its slices, keeping their memory.
func (e *Expansion) Reset() {
	e.Nodes, e.Words, e.Big = e.Nodes[:0], e.Words[:0], e.Big[:0]
}

// AddMove adds a move to the node being written.
func (e *Expansion) AddMove(m Move) {
	header := int64(len(m.To)) << PartsShift
	if m.Again {
		header |= FlagAgain
	}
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
		e.Words = append(append(e.Words, int64(len(part))), part...)
	}
}

// EndNode ends the node whose moves AddMove has written.
func (e *Expansion) EndNode() {
	e.Nodes = append(e.Nodes, Node{End: int64(len(e.Words))})
}

// AddFinal adds a node at which play has ended.
func (e *Expansion) AddFinal(final Final, points int64) {
	e.Nodes = append(e.Nodes, Node{End: int64(len(e.Words)), Final: final, Points: points})
}

// NodeWords returns the words of node i's moves.
func (e *Expansion) NodeWords(i int) []int64 {
	if i == 0 {
		return e.Words[:e.Nodes[0].End]
	}
	return e.Words[e.Nodes[i-1].End:e.Nodes[i].End]
}

// Moves unpacks the moves of node i. Their positions point into Words. It
// allocates, so a solver's inner loop reads the words instead.
func (e *Expansion) Moves(i int) []Move {
	var moves []Move
	words, width := e.NodeWords(i), e.Nodes[i].Width
	for len(words) > 0 {
		if size := width; size != 0 {
			if width == Varied {
				size, words = words[0], words[1:]
			}
			moves, words = append(moves, Move{To: State{words[:size:size]}}), words[size:]
			continue
		}
		header := words[0]
		words = words[1:]
		m := Move{Again: header&FlagAgain != 0, To: make(State, header>>PartsShift)}
		if header&FlagBig != 0 {
			m.BigPoints, words = e.Big[words[0]], words[1:]
		} else if header&FlagPoints != 0 {
			m.Points, words = words[0], words[1:]
		}
		for p := range m.To {
			end := 1 + words[0]
			m.To[p], words = words[1:end:end], words[end:]
		}
		moves = append(moves, m)
	}
	return moves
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
	words := e.NodeWords(last)
	if len(words) == 0 || e.Nodes[last].Width != 0 {
		return
	}
	var width, size int64
	for rest := words; len(rest) > 0; rest = rest[2+rest[1]:] {
		if rest[0] != 1<<PartsShift {
			return
		}
		if rest[1] == 0 || width != 0 && rest[1] != width {
			width = Varied
		} else {
			width = rest[1]
		}
	}
	for rest := words; len(rest) > 0; {
		move := rest[1 : 2+rest[1]]
		rest = rest[1+len(move):]
		if width != Varied {
			move = move[1:]
		}
		size += int64(copy(words[size:], move))
	}
	e.Words = e.Words[:len(e.Words)-len(words)+int(size)]
	e.Nodes[last].End, e.Nodes[last].Width = int64(len(e.Words)), width
}
