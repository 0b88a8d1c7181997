package game

// Side is one of the two players of a partizan game, in which each has moves of their own. The zero Side is neither.
type Side uint8

// The sides.
const (
	Neither Side = iota
	Left
	Right
)

// Sides lists the two players.
var Sides = [...]Side{Left, Right}

// Other gives the opponent. Neither has none, and stays as it is.
func (s Side) Other() Side { return [...]Side{Left: Right, Right: Left}[s] }

// String gives the name as it is typed, or "".
func (s Side) String() string { return [...]string{Left: "left", Right: "right"}[s] }

// Name gives the name for a sentence, or "".
func (s Side) Name() string { return [...]string{Left: "Left", Right: "Right"}[s] }
