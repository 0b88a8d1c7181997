package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/board"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// BoardRequest asks for a match as someone who sees its board would know it.
type BoardRequest struct {
	You    int `json:"you"`    // the player who looks at it; the other is the machine
	Across int `json:"across"` // the most stones in a line, or 0
}

// BoardView is what a PlayResponse has when a board is asked for.
type BoardView struct {
	Board *board.Board  `json:"board,omitzero"` // nil if the position is too large to draw
	Sides [2]board.Side `json:"sides"`          // of each player
	Rules string        `json:"rules"`          // in words
	First string        `json:"first,omitzero"` // "left" or "right", in a partizan game
	Slips []Slip        `json:"slips,omitempty"`
}

// Slip is a move that gave something away.
type Slip struct {
	Number int    `json:"number"` // of the turn, from 1
	Player int    `json:"player"`
	Made   string `json:"made"`
	Better string `json:"better,omitzero"` // "" if a better move is only known to exist
	// Left and Had say what the two moves bring their player, as the end of a sentence.
	Left string `json:"left"`
	Had  string `json:"had"`
	// Board has the position before the move. Its ways are those of the move made, and of the better one.
	Board *board.Board `json:"board,omitzero"`
}

// mostSlipsDrawn is how many of a review's moves get a board.
const mostSlipsDrawn = 20

func (r BoardRequest) options() (board.Options, error) {
	const fewestAcross, mostAcross = 5, 100
	if r.You != 0 && r.You != 1 {
		return board.Options{}, diag.Inputf("there is no player %d", r.You).Fixf("give 0 or 1 for you")
	}
	if r.Across != 0 && (r.Across < fewestAcross || r.Across > mostAcross) {
		return board.Options{}, diag.Inputf("a line cannot have %d stones", r.Across).
			Fixf("give %d to %d for across", fewestAcross, mostAcross)
	}
	options := board.Options{Viewer: r.You, Across: r.Across}
	options.Names[r.You], options.Names[1-r.You] = "You", "Machine"
	return options, nil
}

// NeedsTurn reports whether the game is partizan, and was opened with nobody to move first.
func (g *Game) NeedsTurn() bool { return g.session.Rules.NeedsTurn() != nil }

// addBoard draws the match, and names its moves as the board does.
func (r *replay) addBoard(ctx context.Context, response *PlayResponse, request BoardRequest) error {
	options, err := request.options()
	if err != nil {
		return err
	}
	menu := r.menu
	if r.ending != nil {
		menu = &match.Menu{} // a game that has ended by repetition still has moves
	}
	r.artist, err = board.New(ctx, r.match, menu.Moves, options)
	if err != nil {
		return err
	}
	drawn, err := drawWithWays(ctx, r.artist, len(r.turns), menu)
	if err != nil {
		return err
	}
	response.BoardView = &BoardView{Board: drawn, Sides: r.artist.Sides(), Rules: r.match.About().Rules}
	start, _ := r.match.At(0)
	response.First = start.State.Turn().String()
	if drawn != nil {
		for i, name := range firstOf(drawn.MoveNames(len(menu.Moves)), MostOptions) {
			response.Options[i].Name = name
		}
	}
	for i, turn := range r.match.Turns {
		response.Turns[i].Name, err = r.artist.Name(ctx, i, turn.Move)
		if err != nil {
			return err
		}
	}
	for i, slip := range r.slips {
		described, err := r.describeSlip(ctx, slip, i < mostSlipsDrawn)
		if err != nil {
			return err
		}
		response.Slips = append(response.Slips, described)
	}
	return nil
}

func (r *replay) describeSlip(ctx context.Context, slip match.Slip, withBoard bool) (s Slip, err error) {
	turns := slip.Number - 1
	s = Slip{Number: slip.Number, Player: slip.Turn.Player, Made: r.turns[turns].Name}
	s.Left, s.Had = render.Result(slip.Left), render.Result(slip.Had)
	moves := []rules.Move{slip.Turn.Move}
	if slip.Better != nil {
		moves = append(moves, *slip.Better)
		s.Better, err = r.artist.Name(ctx, turns, *slip.Better)
	}
	if err == nil && withBoard {
		s.Board, err = r.artist.Draw(ctx, turns, moves)
	}
	return s, err
}

// addHint advises the player to move, in the board's words if there is a board.
func (r *replay) addHint(ctx context.Context, response *PlayResponse) error {
	hint, err := r.match.Hint(ctx)
	if err != nil {
		return err
	}
	name := r.describe(hint.Move)
	if r.artist != nil {
		name, err = r.artist.Name(ctx, len(r.turns), hint.Move)
	}
	index := r.indexOf(hint.Move)
	if index >= 0 {
		response.HintOption = &index
	}
	if 0 <= index && index < len(response.Options) {
		name = cmp.Or(response.Options[index].Name, name)
	}
	response.Hint = render.HintText(hint, func(rules.Move) string { return name })
	return err
}

// addValues says what each listed move brings, unless that takes too long.
func (r *replay) addValues(ctx context.Context, response *PlayResponse) error {
	values, err := r.match.Values(ctx, r.menu.Moves[:len(response.Options)])
	for i, value := range values {
		response.Options[i].Value = &MoveValue{valueOf(value), render.Verdict(value)}
	}
	return err
}

// indexOf finds a move in the menu, or gives -1.
func (r *replay) indexOf(move rules.Move) int {
	key := move.To.Key()
	return slices.IndexFunc(r.menu.Moves, func(other rules.Move) bool {
		samePoints := other.Points.String() == move.Points.String()
		return other.Label == move.Label && other.Again == move.Again && samePoints && other.To.Key() == key
	})
}
