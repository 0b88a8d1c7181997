package api

import (
	"context"
	"math/big"
	"math/rand/v2"

	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/match"
	"github.com/grundy-dev/grundy/internal/view/board"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// MatchRequest says how a match starts.
type MatchRequest struct {
	Position []string `json:"position"`
	At       bool     `json:"at"`
	After    Played   `json:"after,omitzero"`
	Seed     uint64   `json:"seed"` // decides the machine's lapses; 0 for any
}

// PlayRequest is a whole match so far, so that nothing need be kept between its moves.
type PlayRequest struct {
	MatchRequest
	Moves []string `json:"moves"` // as they are typed
	Reply bool     `json:"reply"` // add the machine's move
	Lapse float64  `json:"lapse"` // the chance, from 0 to 1, that it is any move and not a best one
	Hint  bool     `json:"hint"`

	Values bool          `json:"values"` // give that of each move
	Board  *BoardRequest `json:"board"`  // nil for none
}

// PlayResponse is how a match stands. Player 0 moves first.
type PlayResponse struct {
	Moves       []string    `json:"moves"` // the request's and the machine's, for the next request
	Position    State       `json:"position"`
	Text        string      `json:"text"`
	Picture     string      `json:"picture"`
	Player      int         `json:"player"` // to move
	Turns       []Turn      `json:"turns"`
	Options     []MenuMove  `json:"options"` // the first MostOptions of the moves
	Listed      bool        `json:"listed"`  // false if there are too many to list any
	OptionCount *int        `json:"option_count,omitzero"`
	Points      [2]*big.Int `json:"points,omitzero"` // what each player has scored, in a scoring game
	*Ending
	*BoardView
	Hint       string   `json:"hint,omitzero"`
	HintOption *int     `json:"hint_option,omitzero"` // the index of its move among Options
	Doubts     []string `json:"doubts,omitempty"`
}

// Turn is a move that has been made.
type Turn struct {
	Player int    `json:"player"`
	Text   string `json:"text"`
	Name   string `json:"name,omitzero"` // in the words of the board, if that is asked for
	Note   string `json:"note,omitzero"` // how a typed number was read, if it could mean another move
}

// MenuMove is a move that can be made.
type MenuMove struct {
	To    State  `json:"to"`
	Label string `json:"label"`
	Text  string `json:"text"`
	Key   string `json:"key"`  // what to show beside it
	Move  string `json:"move"` // what picks it with no second reading

	Name  string     `json:"name,omitzero"` // in the words of the board, if that is asked for
	Value *MoveValue `json:"value,omitzero"`
}

// MoveValue is what a move brings the player who makes it, with the points already scored.
type MoveValue struct {
	Value
	Verdict string `json:"verdict"`
}

// Ending is how a match has ended.
type Ending struct {
	Winner     int         `json:"winner"`   // -1 for a draw
	Repeated   bool        `json:"repeated"` // by the same position occurring three times
	Review     []string    `json:"review"`   // a sentence for each move that gave something away
	Unreviewed string      `json:"unreviewed,omitzero"`
	Scores     [2]*big.Int `json:"scores,omitzero"`
}

// MostOptions is how many of a match's moves a response lists.
const MostOptions = 3000

// StartMatch gives a match, for a front that keeps it from move to move. It also gives any unheard doubts.
func (g *Game) StartMatch(ctx context.Context, request MatchRequest) (*match.Match, []string, error) {
	start, doubts, err := g.positionAfter(ctx, request.Position, request.At, request.After)
	if err != nil {
		return nil, nil, err
	}
	g.session.Proofs = session.ProofsInPlay
	seed := request.Seed
	if seed == 0 {
		seed = rand.Uint64()
	}
	return match.New(g.session, start, seed), doubts, nil
}

// Play replays the moves so far, and perhaps adds the machine's.
func (g *Game) Play(ctx context.Context, request PlayRequest) (*PlayResponse, error) {
	started, doubts, err := g.StartMatch(ctx, request.MatchRequest)
	if err != nil {
		return nil, err
	}
	r := &replay{match: started, text: g.Text(nil), typed: []string{}, turns: []Turn{}}
	for _, typed := range request.Moves {
		if err := r.playTyped(ctx, typed); err != nil {
			return nil, err
		}
	}
	if err := r.look(ctx); err != nil {
		return nil, err
	}
	if request.Reply && r.ending == nil {
		if err := r.playMachine(ctx, request.Lapse); err != nil {
			return nil, err
		}
	}
	response, err := r.response(ctx)
	if err != nil {
		return nil, err
	}
	response.Doubts = doubts
	if request.Board != nil {
		err = r.addBoard(ctx, response, *request.Board)
	}
	if err == nil && request.Hint && r.ending == nil {
		err = r.addHint(ctx, response)
	}
	isMachinesTurn := request.Board != nil && request.Board.You != r.match.Player
	if err == nil && request.Values && r.ending == nil && !isMachinesTurn {
		err = r.addValues(ctx, response)
	}
	if err != nil {
		return nil, err
	}
	return response, nil
}

// replay is a match that is made anew for one request.
type replay struct {
	match *match.Match
	text  render.Text
	typed []string // the moves so far, as Match.Read takes them
	turns []Turn

	// What look last found.
	menu   *match.Menu
	ending *match.Ending

	slips  []match.Slip  // of the review
	artist *board.Artist // nil unless a board is asked for
}

func (r *replay) describe(move rules.Move) string { return r.text.Move(move.To, move) }

func (r *replay) play(move rules.Move, typed, note string) {
	r.typed = append(r.typed, typed)
	r.turns = append(r.turns, Turn{Player: r.match.Player, Text: r.describe(move), Note: note})
	r.match.Play(move)
}

func (r *replay) playTyped(ctx context.Context, typed string) error {
	menu, err := r.match.Menu(ctx)
	if err != nil {
		return err
	}
	move, err := r.match.Read(ctx, typed, menu)
	if err != nil {
		return err
	}
	r.play(move, typed, menu.Note(typed))
	return nil
}

// look finds the present moves, and whether play has ended.
func (r *replay) look(ctx context.Context) (err error) {
	r.menu, err = r.match.Menu(ctx)
	if err != nil {
		return err
	}
	r.ending, err = r.match.Ended(ctx)
	return err
}

func (r *replay) playMachine(ctx context.Context, lapse float64) error {
	move, err := r.match.Choose(ctx, lapse)
	if err != nil {
		return err
	}
	r.play(move, r.typedAs(ctx, move), "")
	return r.look(ctx)
}

// typedAs gives a move as Match.Read takes it.
func (r *replay) typedAs(ctx context.Context, move rules.Move) string {
	if index := r.indexOf(move); index >= 0 {
		return r.menu.Keys[index]
	}
	// Where moves are too many to list, not every one can be found from the position that it leads to.
	target := "to " + r.text.State(move.To)
	if _, err := r.match.Read(ctx, target, r.menu); err != nil && move.Label != "" {
		return move.Label
	}
	return target
}

func (r *replay) response(ctx context.Context) (*PlayResponse, error) {
	now := r.match.Now
	picture, err := r.match.Show(ctx, now)
	if err != nil {
		return nil, err
	}
	response := &PlayResponse{
		Moves:    r.typed,
		Position: State(now.State),
		Text:     r.text.State(now.State),
		Picture:  picture,
		Player:   r.match.Player,
		Turns:    r.turns,
		Options:  r.options(),
		Listed:   r.menu.Listed,
	}
	if r.menu.Listed {
		response.OptionCount = new(len(r.menu.Moves))
	}
	if r.match.Rules.Traits.Scoring {
		response.Points = [2]*big.Int{r.match.Points(0), r.match.Points(1)}
	}
	if r.ending != nil {
		response.Ending = r.review(ctx)
	}
	return response, nil
}

func (r *replay) options() []MenuMove {
	options := []MenuMove{}
	for i, move := range firstOf(r.menu.Moves, MostOptions) {
		options = append(options, MenuMove{
			To: State(move.To), Label: move.Label, Text: r.describe(move), Key: r.menu.Keys[i], Move: r.menu.Exact(i),
		})
	}
	return options
}

func (r *replay) review(ctx context.Context) *Ending {
	review := r.match.Review(ctx)
	r.slips = review.Slips
	return &Ending{
		Winner:     r.ending.Winner,
		Repeated:   r.ending.Repeated,
		Review:     listOf(review.Slips, func(slip match.Slip) string { return render.SlipText(slip, r.describe) }),
		Unreviewed: render.Unreviewed(review, len(r.turns)),
		Scores:     r.ending.Scores,
	}
}
