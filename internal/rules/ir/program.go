package ir

// Program expands positions: it finds the verdict or the moves of each.
//
// It is called through its memory, which has these parts, in this order:
//
//	header   the words from CountAt up to DataAt
//	data     Program.Data, from DataAt
//	nodes    a game.Node for each position, which the program writes
//	input    the positions, each behind its length in words
//	heap     scratch space, which is left as it is between calls unless HeapAt or HeapEndAt changes
//	output   the words of the moves, as in game.Expansion, which the program writes
//
// The output is last so that it needs no check: to run past its end is a trap.
//
// The optimiser relies on these rules. A program never changes its data, and changes its header only at constant
// addresses. A Load's or a Store's address is within the memory both with and without its Offset. And the distance
// from one part to another is never stored, or passed to a function, to be added to an address later.
type Program struct {
	Code      *Code
	Registers int     // they are numbered from 1 to this
	Data      []int64 // constant tables
	Functions []*Function
}

// Function is code that can be called. Each call has registers of its own, and shares the memory.
// It returns at the end of its Code, or by a jump to that.
type Function struct {
	Code      *Code
	Registers int   // they are numbered from 1 to this
	Params    int   // the first so many registers start as the arguments
	Results   []Reg // what these hold when it returns goes to the caller
}

// MostDepth is the most calls that may be under way at once. A program must count them itself: more may be a trap.
const MostDepth = 1000

// Main returns the program's own code as a function, which has no parameter and no result.
func (p *Program) Main() *Function { return &Function{Code: p.Code, Registers: p.Registers} }

// An address counts bytes, and is always that of a whole word.
const (
	WordShift = 3
	WordBytes = 1 << WordShift
)

// The addresses of the header's words, and of the data.
const (
	CountAt   = WordBytes * iota // the number of positions left, which falls as each is done
	InputAt                      // the address of the input
	NodesAt                      // the address of the nodes
	HeapAt                       // the address of the scratch space
	HeapEndAt                    // the address just past the scratch space
	OutputAt                     // the address of the output
	StatusAt                     // why the program returned with positions left
	SpareAt                      // the first of some words that nothing reads, where the optimiser may send a store

	SpareBytes = 8 * WordBytes
	KeptAt     = SpareAt + SpareBytes // the first of some words that start as 0, and last from call to call
	KeptBytes  = 6 * WordBytes
	DataAt     = KeptAt + KeptBytes // where Program.Data starts
)

// The statuses.
const (
	GaveUp    = 1 // the evaluator must expand the next position
	NeedsRoom = 2 // the scratch space is too small for the next position
	Paused    = 3 // the call has made enough output, or run for long enough
)

// The offsets of the fields of a game.Node, and its size.
const (
	NodeEnd = WordBytes * iota
	NodeWidth
	NodeFinal
	NodePoints
	NodeBytes
)
