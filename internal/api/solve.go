package api

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/sys/offheap"
	"github.com/grundy-dev/grundy/internal/view/explain"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// DefaultBest is how many of the best moves are listed, unless a request says otherwise.
const DefaultBest = 10

// SolveRequest asks who wins from a position, and how.
type SolveRequest struct {
	Position []string `json:"position"` // its words, as they are typed
	At       bool     `json:"at"`       // the words fill the parameters of moves, even if there is a start
	After    Played   `json:"after,omitzero"`

	Best  *int `json:"best"`  // the most best moves to list; nil for DefaultBest
	Moves bool `json:"moves"` // give the value of every move
	// MostMoves, unless it is 0, bounds the moves that are listed. The response then says whether there may be more.
	MostMoves int  `json:"most_moves"`
	Quick     bool `json:"quick"` // give only the outcome or the score and one best move, by a pruned search
	Line      bool `json:"line"`
	Explain   bool `json:"explain"`
	Genus     bool `json:"genus"`
	Picture   bool `json:"picture"`
	Plot      bool `json:"plot"`     // draw the thermograph, if the answer has a value
	Describe  bool `json:"describe"` // put the position, its value and its moves in words too

	// BoardWords has the moves described and explained as the board names them, if positions hold it in a code.
	BoardWords bool `json:"board_words,omitzero"`

	// Answer is a Python expression for what a judge prints, or "".
	Answer string `json:"answer,omitzero"`
	// Words, unless it is nil, has what a judge prints for the first player's win, loss and draw.
	Words contest.Words `json:"words,omitzero"`
}

// SolveResponse is a solved position. The fields that were not asked for are absent.
type SolveResponse struct {
	Position
	Value
	Best      Stream[Move]       `json:"best,omitzero"`
	BestCount *int64             `json:"best_count,omitzero"` // nil if it is not known
	Moves     Stream[ValuedMove] `json:"moves,omitzero"`
	Genus     *Genus             `json:"genus,omitzero"`
	*Partizan                    // with no player to move it stands alone, and Answer is nil
	Evidence
	*Description
	Printed     Literal       `json:"answer,omitzero"` // what the request's expression gives
	Picture     *string       `json:"picture,omitzero"`
	Explanation []string      `json:"explanation,omitzero"`
	Line        Stream[Step]  `json:"line,omitzero"`
	Choices     []Description `json:"choices,omitzero"` // for Moves, or for LeftMoves and then RightMoves
	Coded       bool          `json:"coded,omitzero"`   // with BoardWords: the positions hold the board in a code
	Partial     *bool         `json:"partial,omitzero"`
	Doubts      []string      `json:"doubts,omitempty"`

	Answer      *session.Answer `json:"-"`
	PrintedLine string          `json:"-"` // Printed, as a judge writes it
}

// ValuedMove is a move with what it brings the player who makes it. The Grundy value is that of what it leaves.
type ValuedMove struct {
	Move
	Value
}

// Description is a position as it is typed, and a value in words.
type Description struct {
	Text     string `json:"text"`
	Verdict  string `json:"verdict"`
	Readable string `json:"readable,omitzero"` // a form of Text that is easier to read, and can be typed too
	Name     string `json:"name,omitzero"`     // of the move that leads there, with BoardWords
}

// Step is one move of a line of best play.
type Step struct {
	Move
	Player  int  `json:"player"`           // 1 is the player to move at the start, and 2 the other
	Repeats bool `json:"repeats,omitzero"` // it leads to a position that has occurred before

	Step session.Step `json:"-"`
}

func (r SolveResponse) detachStreams() (any, []detachedStream) {
	streams := detach(nil, "best", &r.Best)
	streams = detach(streams, "moves", &r.Moves)
	streams = detach(streams, "line", &r.Line)
	return r, streams
}

const quickOption = diag.Option("quick")

// Check fails if the request contradicts itself. Solve does this too: it is for one that many positions will share.
func (r SolveRequest) Check() error {
	if r.Quick && (r.Moves || r.Explain) {
		const message = "%v leaves most moves unsolved, so it goes with neither %v nor %v"
		return diag.Inputf(message, quickOption, diag.Option("moves"), diag.Option("explain")).Fixf("drop one")
	}
	if r.best() < 0 || r.MostMoves < 0 {
		return diag.Inputf("a number of moves cannot be negative").Fixf("give 0 or more")
	}
	return nil
}

func (r SolveRequest) best() int {
	if r.Best == nil {
		return DefaultBest
	}
	return *r.Best
}

// Solve finds the value of a position and of its moves. The line of play is found as it is read, within ctx.
func (g *Game) Solve(ctx context.Context, request SolveRequest) (*SolveResponse, error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	if !request.After.isEmpty() { // moves are made in turn
		return g.solveForMover(ctx, request)
	}
	return g.solveEither(ctx, request)
}

// solveForMover is Solve for a game that has a player to move.
func (g *Game) solveForMover(ctx context.Context, request SolveRequest) (*SolveResponse, error) {
	position, doubts, err := g.positionAfter(ctx, request.Position, request.At, request.After)
	if err != nil {
		return nil, err
	}
	g.session.Proofs = session.ProofsBeyondSearch
	format, err := g.format(JudgeFormat{Answer: request.Answer, Words: request.Words}, "")
	if err != nil {
		return nil, err
	}
	if format.Answer != nil {
		names, _ := g.namedInputs(position, request.At)
		if err := format.Answer.CheckNames(ctx, names); err != nil {
			return nil, err
		}
	}
	answer, err := g.answer(ctx, position, request)
	if err != nil {
		return nil, err
	}
	if err := g.session.AddSmithValues(ctx, answer); err != nil {
		return nil, err
	}
	response := &SolveResponse{
		Position:  positionOf(answer.Position),
		Value:     valueOf(answer.Value),
		Best:      bestMoves(answer, request.best()),
		BestCount: unlessNone(answer.BestCount),
		Evidence:  Evidence{answer.Method, answer.Positions},
		Doubts:    doubts,
		Answer:    answer,
	}
	if format.Answer != nil {
		printed, err := g.printedFor(ctx, format.Answer, answer, request.At)
		if err != nil {
			return nil, err
		}
		response.Printed, response.PrintedLine = printed.Literal, printed.Line
	}
	if format.Words != nil {
		word := format.Words.For(answer.Outcome)
		if word == "" {
			return nil, contest.NoWordForDraw(g.session.Rules.Text(position.State))
		}
		response.Printed, response.PrintedLine = literalOf(eval.Str(word)), word
	}
	if request.Genus {
		genus, err := g.session.Genus(ctx, position.State)
		if err != nil {
			return nil, err
		}
		response.Genus = new(Genus(genus))
	}
	var nameOf func(session.Choice) string
	if request.BoardWords {
		nameOf = g.boardNamer(ctx, answer)
		response.Coded = nameOf != nil
	}
	if request.Explain {
		response.Explanation, err = explain.Lines(ctx, g.session, answer, nameOf)
		if err != nil {
			return nil, err
		}
	}
	if request.Picture {
		picture, err := g.session.Show(ctx, position)
		if err != nil {
			return nil, err
		}
		response.Picture = &picture
	}
	if request.Describe {
		response.Description = new(describe(g.session, position.State, render.Verdict(answer.Value)))
	}
	if request.Moves {
		g.addMoves(response, request, nameOf)
	}
	if request.Line {
		response.Line = g.line(ctx, answer)
	}
	return response, nil
}

func (g *Game) answer(ctx context.Context, position session.Position, request SolveRequest) (*session.Answer, error) {
	query := session.Query{Best: request.best(), All: request.Moves, Quick: request.Quick}
	query.NoMove = query.Best == 0 && !request.Moves && !request.Line && !request.Explain
	if request.Moves && request.MostMoves > 0 {
		query.All = g.hasFewMoves(ctx, position, request)
	}
	answer, err := g.session.Solve(ctx, position, query)
	if errors.Is(err, offheap.ErrFull) && !request.Quick {
		const fix = "allow more with %v, take a smaller position, or ask only who wins, with %v"
		return nil, diag.From(err).Fixf(fix, diag.Option("memory"), quickOption)
	}
	return answer, err
}

// hasFewMoves reports whether every move of a position is within the request's bound.
func (g *Game) hasFewMoves(ctx context.Context, position session.Position, request SolveRequest) bool {
	// A theory solves positions whose moves could not even be counted.
	if g.session.Theory(position.State) != nil && isLarge(strings.Join(request.Position, " ")) {
		return false
	}
	if g.session.HasUnlistedMoves(ctx, position.State) {
		return false
	}
	count, err := g.session.Rules.CountMoves(ctx, position.State, request.MostMoves+1)
	return err == nil && count <= request.MostMoves
}

// The typed numbers that may be too large for their moves to be counted.
var (
	power      = regexp.MustCompile(`\*|\^|<<|\d[eE]`)
	longNumber = regexp.MustCompile(`[\d_]{6}`)
)

// isLarge reports whether a typed position has a power in it, or has a long number and is long itself.
func isLarge(position string) bool {
	const longPosition = 12 // characters
	return power.MatchString(position) || len(position) >= longPosition && longNumber.MatchString(position)
}

// addMoves lists the moves. Unless nameOf is nil, their descriptions have its names.
func (g *Game) addMoves(response *SolveResponse, request SolveRequest, nameOf func(session.Choice) string) {
	answer := response.Answer
	choices := answer.Choices
	if request.MostMoves > 0 {
		response.Partial = new(answer.Partial || len(choices) > request.MostMoves)
		choices = firstOf(choices, request.MostMoves)
	}
	response.Moves = streamOf(choices, func(choice session.Choice) ValuedMove {
		worth := choice.Worth
		worth.Grundy, worth.HugeGrundy = choice.Next.Grundy, choice.Next.HugeGrundy
		worth.Smith = choice.Next.Smith
		return ValuedMove{moveOf(answer.To(choice), choice.Move), valueOf(worth)}
	})
	if request.Describe {
		response.Choices = listOf(choices, func(choice session.Choice) Description {
			words := describe(g.session, answer.To(choice), render.Verdict(choice.Worth))
			if nameOf != nil {
				words.Name = nameOf(choice)
			}
			return words
		})
	}
}

func (g *Game) line(ctx context.Context, answer *session.Answer) Stream[Step] {
	return func(visit func(Step) error) error {
		return g.session.Line(ctx, answer, func(step session.Step) error {
			err := visit(Step{moveOf(step.To, step.Move), step.Player + 1, step.Repeat, step})
			if err != nil {
				return err
			}
			return ctx.Err() // a step that is known already does not look at the context
		})
	}
}
