package grundy

// Game is a game over positions of type P. Equal values of P are one position.
// A game may also be a [Judge], a [Scorer], a [Splitter] or [Symmetric]. Its
// methods must depend on the position alone.
type Game[P comparable] interface {
	// Moves returns the moves of the player to move.
	Moves(position P) []Move[P]
}

// Move is a move of a [Game].
type Move[P comparable] struct {
	To     P
	Label  string
	Points int64 // for the mover, in a game that is a [Scorer]
	Again  bool  // the same player moves next
}

// Judge is a game that can end other than by running out of moves.
type Judge[P comparable] interface {
	// Result says whether play has ended, and if so how it went for the player
	// to move. Moves is not asked about such a position.
	Result(position P) (outcome Outcome, ended bool)
}

// Scorer is a game that is played for points. It must have no cycle.
type Scorer[P comparable] interface {
	// FinalPoints says whether play has ended, and if so the points still due to
	// the player to move, less those due to the opponent. A position with no
	// move is worth 0.
	FinalPoints(position P) (points int64, ended bool)
}

// Splitter is a game whose positions fall into independent parts, which are
// solved apart and joined by their Grundy values. Both players must have the
// same moves in a part. It cannot also be a [Judge] or a [Scorer].
type Splitter[P comparable] interface {
	// Split returns the parts of a position: just the position, if it is whole.
	Split(position P) []P
}

// Symmetric is a game with equivalent positions, of which only one is solved.
type Symmetric[P comparable] interface {
	// Canonical returns the one representative of a position and its equivalents.
	Canonical(position P) P
}
