package api

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
	"github.com/grundy-dev/grundy/internal/view/explain"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// Partizan is a canonical form, and what follows from it. Its numbers are strings in JSON, such as "-3/4".
type Partizan struct {
	Form     string `json:"value"`             // in CGSuite's plain notation
	Abridged bool   `json:"abridged,omitzero"` // the form is too large to write whole
	Class    string `json:"class"`

	// Only a position has moves. The winning ones are cut to the request's Best, and their counts are not.
	LeftBest       []Move       `json:"left_best,omitzero"`
	RightBest      []Move       `json:"right_best,omitzero"`
	LeftBestCount  *int         `json:"left_best_count,omitzero"`
	RightBestCount *int         `json:"right_best_count,omitzero"`
	LeftMoves      []OptionMove `json:"left_moves,omitzero"`
	RightMoves     []OptionMove `json:"right_moves,omitzero"`

	Stops        [2]partizan.Number `json:"stops"` // Left's and Right's
	Mean         partizan.Number    `json:"mean"`
	Temperature  partizan.Number    `json:"temperature"`
	Thermograph  Thermograph        `json:"thermograph"`
	AtomicWeight string             `json:"atomic_weight,omitzero"` // only an all-small game has one
	Plot         string             `json:"plot,omitzero"`          // the thermograph as SVG, if it was asked for

	Shown *render.Form `json:"-"`
}

// Thermograph has the corners of each wall, as a temperature and a value, from the temperature -1 up.
type Thermograph struct {
	Left  [][2]partizan.Number `json:"left"`
	Right [][2]partizan.Number `json:"right"`
}

// OptionMove is a move of a partizan game, with the value of the whole position that it leads to.
type OptionMove struct {
	Move
	Form string `json:"value"`
	Wins bool   `json:"wins"`
}

// partizanOf describes a value. It runs within the store's Try.
func partizanOf(forms *partizan.Store, v *partizan.Value) *Partizan {
	facts := forms.Facts(v, partizan.LongestText)
	pair := func(c partizan.Corner) [2]partizan.Number { return [2]partizan.Number{c.Temperature, c.Value} }
	return &Partizan{
		Form:         facts.Text,
		Abridged:     facts.IsAbridged(),
		Class:        string(facts.Class),
		Stops:        [2]partizan.Number{facts.LeftStop, facts.RightStop},
		Mean:         facts.Mean,
		Temperature:  facts.Temperature,
		Thermograph:  Thermograph{listOf(facts.Left(), pair), listOf(facts.Right(), pair)},
		AtomicWeight: facts.AtomicWeight,
		Shown:        &render.Form{Facts: forms.Facts(v, render.LongestForm)},
	}
}

// addBest lists so many of each player's winning moves.
func (p *Partizan) addBest(v *session.Valued, most int) {
	best := func(side game.Side) ([]Move, *int) {
		winning := v.WinningMovesOf(side)
		listed := []Move{}
		for _, move := range firstOf(winning, most) {
			listed = append(listed, moveOf(move.Within(v.State).To, move.Move))
		}
		return listed, new(len(winning))
	}
	p.LeftBest, p.LeftBestCount = best(game.Left)
	p.RightBest, p.RightBestCount = best(game.Right)
	p.Shown.Valued = v
}

// addOptions lists each player's moves with their values, but at most so many unless that is 0.
// It runs within the store's Try.
func (p *Partizan) addOptions(forms *partizan.Store, v *session.Valued, most int) {
	options := func(side game.Side) []OptionMove {
		listed := []OptionMove{}
		for _, move := range v.MovesOf(side) {
			if len(listed) == most && most > 0 {
				break
			}
			whole := forms.Add(forms.Add(v.Form, forms.Neg(v.Parts[move.From])), move.Part)
			text := forms.Text(whole, partizan.LongestText)
			listed = append(listed, OptionMove{moveOf(move.Within(v.State).To, move.Move), text, move.Wins})
			shown := render.Option{ValuedMove: move, Form: forms.Text(whole, render.LongestOption)}
			p.Shown.Options = append(p.Shown.Options, shown)
		}
		return listed
	}
	p.LeftMoves, p.RightMoves = options(game.Left), options(game.Right)
}

// hasValuesAlone reports whether the game is partizan, and has no player to move.
func (g *Game) hasValuesAlone() bool { return g.session.Rules.NeedsTurn() != nil }

// solveEither is Solve for a game that has values, an ordinary game, or a built-in one that has rules of both kinds.
func (g *Game) solveEither(ctx context.Context, request SolveRequest) (*SolveResponse, error) {
	if g.hasValuesAlone() {
		return g.solveByValue(ctx, g.session, request)
	}
	twin, err := g.session.PartizanTwin(ctx)
	if err != nil {
		return nil, err
	}
	if twin == nil {
		return g.solveForMover(ctx, request)
	}
	if g.isForTwin(ctx, twin, request) {
		return g.solveByValue(ctx, twin, request)
	}
	response, err := g.solveForMover(ctx, request)
	if err != nil || request.Quick || request.Answer != "" || request.Words != nil {
		return response, err
	}
	return response, g.addTwinValue(ctx, twin, request, response)
}

// isForTwin reports whether only the twin takes a request's position: a sum, or what one of its own moves leads to.
func (g *Game) isForTwin(ctx context.Context, twin *session.Session, request SolveRequest) bool {
	if _, _, err := g.session.ReadPosition(ctx, request.Position, request.At); err == nil {
		return false
	}
	_, _, err := twin.ReadPosition(ctx, request.Position, request.At)
	return err == nil || slices.Contains(request.Position, "+")
}

// addTwinValue adds the value to an answer for the player to move. That answer stands if there is no value to be had.
func (g *Game) addTwinValue(ctx context.Context, twin *session.Session, r SolveRequest, response *SolveResponse) error {
	if response.Answer.IsFromTable() { // that is at once, and a value is not
		return nil
	}
	position, err := g.session.InTwin(ctx, response.Answer.Position)
	if err == nil {
		_, response.Partizan, err = valueAndMoves(ctx, twin, position, SolveRequest{Best: r.Best, Plot: r.Plot})
	}
	if err == nil || errors.Is(err, partizan.ErrNoValue) {
		return nil
	}
	if ctx.Err() != nil {
		return err
	}
	doubt := "the value is left out, since " + diag.From(err).Message
	response.Doubts = append(response.Doubts, g.raise([]string{doubt})...)
	return nil
}

// solveByValue is Solve for a partizan game with no player to move.
func (g *Game) solveByValue(ctx context.Context, s *session.Session, request SolveRequest) (*SolveResponse, error) {
	if err := request.refuseWithoutTurn(); err != nil {
		return nil, err
	}
	position, doubts, err := s.ReadPosition(ctx, request.Position, request.At)
	if err != nil {
		return nil, err
	}
	response := &SolveResponse{Position: positionOf(position), Doubts: g.raise(doubts)}
	v, described, err := valueAndMoves(ctx, s, position, request)
	if err != nil {
		return nil, err
	}
	response.Partizan = described
	response.Evidence = Evidence{v.Method, v.Positions}
	if request.Explain {
		response.Explanation, err = explain.FormLines(ctx, s, v)
		if err != nil {
			return nil, err
		}
	}
	if request.Picture {
		picture, err := s.Show(ctx, position)
		if err != nil {
			return nil, err
		}
		response.Picture = &picture
	}
	if request.Describe {
		response.Description = new(describe(s, position.State, render.ClassVerdict(described.Shown.Class)))
		response.Choices = listOf(described.Shown.Options, func(option render.Option) Description {
			return describe(s, option.Within(v.State).To, option.Form)
		})
	}
	if request.Moves && request.MostMoves > 0 {
		response.Partial = new(len(described.Shown.Options) < len(v.Moves))
	}
	return response, nil
}

// refuseWithoutTurn fails if the request asks for something that only a player to move has.
func (r SolveRequest) refuseWithoutTurn() error {
	var option diag.Option
	switch {
	case r.Quick:
		option = quickOption
	case r.Line:
		option = "line"
	case r.Answer != "":
		option = "answer"
	case r.Genus:
		return diag.Inputf("only an impartial game has a genus").Fixf("drop %v", diag.Option("genus"))
	case r.Words != nil:
		option = "words"
	default:
		return nil
	}
	return needsTurn(option)
}

func needsTurn(option diag.Option) error {
	return diag.Inputf("%v needs to know who moves first, since the players have different moves", option).
		Fixf("add %v left or %v right", rules.TurnOption, rules.TurnOption)
}

func valueAndMoves(
	ctx context.Context, s *session.Session, position session.Position, request SolveRequest,
) (v *session.Valued, described *Partizan, err error) {
	const withMoves = true
	v, err = s.Evaluate(ctx, position, withMoves)
	if err != nil {
		return nil, nil, err
	}
	err = s.Forms().Try(ctx, func() {
		p := partizanOf(s.Forms(), v.Form)
		p.addBest(v, request.best())
		if request.Moves {
			p.addOptions(s.Forms(), v, request.MostMoves)
		}
		described = p
	})
	if err == nil && request.Plot {
		described.Plot, err = thermographSVG(s.Shown(v.State), described.Shown)
	}
	return v, described, err
}
