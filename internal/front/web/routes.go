package web

import (
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// request is the body of every POST: the page's fields, as they are typed. docs/workbench.md explains them.
type request struct {
	Game, Rules string
	Set         []string
	Misere      bool
	Turn        string

	Position string
	At       bool

	Ranges, Alphabet, Where string
	Len                     []string
	Of                      game.Measure
	Losing                  string

	Input, Words, Answer string
	Counted              bool

	Max        int
	Genus      bool
	BoardWords bool `json:"board_words"`
	Across     int

	Expression, Compare string

	Moves       []string
	Reply, Hint bool
	Lapse       float64
	Values      bool
	Board       *api.BoardRequest
}

// The bounds on what one request may ask.
const (
	mostMoves   = 300    // that an answer lists
	mostRows    = 40_000 // of a table
	longestCall = 3 * time.Second
)

// A route asks an open game what a request means, and gives the response of package api.
type route func(s *Server, ctx context.Context, g *api.Game, r request) (response any, err error)

// routes has each POST, by its name under /api/.
var routes = map[string]route{
	"solve":    (*Server).solve,
	"draw":     (*Server).draw,
	"graph":    (*Server).graph,
	"program":  (*Server).program,
	"table":    (*Server).table,
	"count":    (*Server).count,
	"pattern":  (*Server).pattern,
	"check":    (*Server).check,
	"play":     (*Server).play,
	"quotient": (*Server).quotient,
}

// openRequest says which game a request is about: its own rules, a built-in game, or else the served game.
func (s *Server) openRequest(r request) api.OpenRequest {
	open := api.OpenRequest{
		Game:    r.Game,
		Rules:   r.Rules,
		NoFiles: true,
		Set:     r.Set,
		Turn:    r.Turn,
		Limits:  game.Limits{Memory: s.Memory, CallTimeout: min(s.Timeout, longestCall)},
		Front:   api.Front{Spelling: pageSpelling, Reword: withPageAdvice},
	}
	if r.Misere { // a box that is not ticked leaves it to the rules
		open.Misere = new(true)
	}
	if r.Rules == "" && r.Game == "" && s.Game != "" {
		open.Game = s.Game
		open.NoFiles = false
		open.GraphFile = s.GraphFile
	}
	return open
}

// open opens the game of a request. On a board, Left moves first in a partizan game unless the request says otherwise.
func (s *Server) open(ctx context.Context, r request) (*api.Game, error) {
	g, err := api.Open(ctx, s.openRequest(r))
	if err != nil || r.Board == nil || !g.NeedsTurn() {
		return g, err
	}
	g.Close()
	r.Turn = game.Left.String()
	return api.Open(ctx, s.openRequest(r))
}

func (r request) ranges() api.Ranges {
	return api.Ranges{
		Words:    input.Fields(r.Ranges),
		Lengths:  r.Len,
		Alphabet: r.Alphabet,
		Where:    r.Where,
		At:       r.At,
		Of:       r.Of,
	}
}

// budget is the time that a study plans for, which leaves some of a request's to spare.
func (s *Server) budget() time.Duration { return s.Timeout * 2 / 3 }

func (s *Server) solve(ctx context.Context, g *api.Game, r request) (any, error) {
	return g.Solve(ctx, api.SolveRequest{
		Position:   input.Fields(r.Position),
		At:         r.At,
		Moves:      true,
		MostMoves:  mostMoves,
		Genus:      r.Genus,
		Explain:    true,
		Plot:       true,
		Picture:    true,
		Describe:   true,
		BoardWords: r.BoardWords,
	})
}

func (s *Server) draw(ctx context.Context, g *api.Game, r request) (any, error) {
	return g.Draw(ctx, api.DrawRequest{Position: input.Fields(r.Position), At: r.At, Across: r.Across})
}

func (s *Server) graph(ctx context.Context, g *api.Game, r request) (any, error) {
	return g.GraphView(ctx, api.GraphViewRequest{Position: input.Fields(r.Position), At: r.At, MostMoves: mostMoves})
}

// ownGame is what an expression calls the game that its request is about.
const ownGame = "game"

// value is the one POST that needs no game.
func (s *Server) value(ctx context.Context, r request) reply {
	open := s.openRequest(r)
	value := api.ValueRequest{
		Expression: r.Expression,
		Compare:    r.Compare,
		Plot:       true,
		NoFiles:    true,
		Limits:     open.Limits,
		Front:      open.Front,
	}
	if open.Game != "" || open.Rules != "" {
		value.Opened = map[string]api.OpenRequest{ownGame: open}
	}
	return replyOf(api.Calculate(ctx, value))
}

func (s *Server) table(ctx context.Context, g *api.Game, r request) (any, error) {
	return g.TableView(ctx, api.TableViewRequest{Ranges: r.ranges(), MostRows: mostRows})
}

func (s *Server) count(ctx context.Context, g *api.Game, r request) (any, error) {
	ranges := r.ranges()
	ranges.Of = "" // the page sends what its table shows, but only outcomes are counted
	return g.Count(ctx, api.CountRequest{Ranges: ranges})
}

func (s *Server) pattern(ctx context.Context, g *api.Game, r request) (any, error) {
	return g.Pattern(ctx, api.PatternRequest{Ranges: r.ranges(), Budget: s.budget(), Describe: true})
}

func (s *Server) program(ctx context.Context, g *api.Game, r request) (any, error) {
	judge := api.JudgeFormat{Input: r.Input, Counted: r.Counted, Answer: r.Answer}
	if r.Words != "" {
		words, err := contest.ParseWords(r.Words)
		if err != nil {
			return nil, diag.Inputf("%v cannot be read", diag.Option("words")).Fixf("%s", diag.From(err).Message)
		}
		judge.Words = words
	}
	return g.Programs(ctx, api.PatternRequest{Ranges: r.ranges(), Budget: s.budget(), Judge: judge})
}

func (s *Server) check(ctx context.Context, g *api.Game, r request) (any, error) {
	ranges := r.ranges()
	ranges.Of = "" // the page sends what its table shows, but its guess is always about the outcome
	return g.Check(ctx, api.CheckRequest{
		Ranges:   ranges,
		Budget:   s.budget(),
		Describe: true,
		Guesses:  map[study.Subject][]string{study.Losing: {r.Losing}},
	})
}

// quotient stops in time to send what it has found.
func (s *Server) quotient(ctx context.Context, g *api.Game, r request) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, s.budget())
	defer cancel()
	return g.Quotient(ctx, api.QuotientRequest{Max: r.Max})
}

func (s *Server) play(ctx context.Context, g *api.Game, r request) (any, error) {
	return g.Play(ctx, api.PlayRequest{
		MatchRequest: api.MatchRequest{Position: input.Fields(r.Position), At: r.At},
		Moves:        r.Moves,
		Reply:        r.Reply,
		Lapse:        r.Lapse,
		Hint:         r.Hint,
		Values:       r.Values,
		Board:        r.Board,
	})
}
