package web

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
	"github.com/grundy-dev/grundy/internal/view/explain"
	"github.com/grundy-dev/grundy/internal/view/plot"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// request is the body of every operation. docs/workbench.md explains its fields.
type request struct {
	Game, Rules string
	Set         []string
	Misere      bool

	Position string
	At       bool

	Ranges, Alphabet, Where string
	Len                     []string
	Of                      game.Measure
	Losing                  string

	Moves       []string
	Reply, Hint bool
	Lapse       float64
}

// call is a request at work on its game.
type call struct {
	request
	*session.Session
	ctx    context.Context
	budget time.Duration
}

var operations = map[string]func(*call) (*render.Object, error){"solve": (*call).solve, "table": (*call).table, "pattern": (*call).pattern, "check": (*call).check, "play": (*call).play}

func (s *Server) open(c *call) (err error) {
	options := session.Options{Set: c.Set, Misere: c.Misere, Limits: game.Limits{Memory: s.Memory, CallTimeout: min(s.Timeout, 3*time.Second)}}
	switch {
	case c.request.Rules != "":
		c.Session, err = session.OpenSource(c.ctx, "rules.py", []byte(c.request.Rules), options)
	case c.Game == "" && s.Game != "":
		c.Session, err = session.Open(c.ctx, s.Game, options)
	default:
		c.Session, err = session.OpenBuiltIn(c.ctx, c.Game, options)
		if c.Session == nil && err == nil {
			err = diag.Inputf("there are no rules, and no built-in game %q", diag.Clip(c.Game, 40)).Fixf("write some rules, or choose a game")
		}
	}
	return err
}

func gallery(ctx context.Context) *render.Object {
	return new(render.Object).Add("games", render.Stream(func(add func(render.JSON)) {
		for _, name := range games.Names() {
			if s, err := session.OpenBuiltIn(ctx, name, session.Options{}); err == nil {
				add(render.GameObject(s, true).Write)
			}
		}
	}))
}

// mostMoves is how many moves an answer lists, and mostRows how many rows a table may have.
const (
	mostMoves = 300
	mostRows  = 40_000
)

// bestMoves is how many of the best moves an answer has, when it cannot have every move.
const bestMoves = 10

// The typed numbers that may be too large for their moves to be counted.
var (
	power      = regexp.MustCompile(`\*|\^|<<|\d[eE]`)
	longNumber = regexp.MustCompile(`[\d_]{6}`)
)

// isLarge reports whether a typed position has a power in it, or a long number and is long itself.
func isLarge(position string) bool {
	const longPosition = 12 // characters
	return power.MatchString(position) || len(position) >= longPosition && longNumber.MatchString(position)
}

// hasFewMoves reports whether an answer can list every move of a position. A theory solves positions whose moves
// could not even be counted.
func (c *call) hasFewMoves(p session.Position) bool {
	if c.Theory(p.State) != nil && isLarge(c.request.Position) {
		return false
	}
	count, err := c.Session.Rules.CountMoves(c.ctx, p.State, mostMoves+1)
	return err == nil && count <= mostMoves
}

func (c *call) solve() (*render.Object, error) {
	p, err := c.Session.Position(c.ctx, input.Fields(c.request.Position), c.At)
	if err != nil {
		return nil, err
	}
	a, err := c.Solve(c.ctx, p, session.Query{Best: bestMoves, All: c.hasFewMoves(p)})
	if err != nil {
		return nil, err
	}
	reasons, err := explain.Lines(c.ctx, c.Session, a)
	if err != nil {
		return nil, err
	}
	picture, err := c.Show(c.ctx, p)
	if err != nil {
		return nil, err
	}
	partial := a.Partial || len(a.Choices) > mostMoves
	a.Choices = a.Choices[:min(len(a.Choices), mostMoves)]
	a.Best = min(a.Best, mostMoves)

	o := render.AnswerObject(a, render.Detail{Best: bestMoves, Moves: true})
	o.Add("text", c.Session.Rules.Text(p.State))
	o.Add("verdict", render.Verdict(a.Value))
	o.Add("picture", picture)
	o.Add("explanation", render.List(reasons, render.StringJSON))
	o.Add("choices", render.List(a.Choices, func(choice session.Choice) render.JSON {
		text := c.Session.Rules.Text(a.To(choice))
		return new(render.Object).Add("text", text).Add("verdict", render.Verdict(choice.Worth)).Write
	}))
	o.Add("partial", partial)
	return o, nil
}

func (c *call) study() (*study.Study, error) {
	c.Wanted = c.Of
	if c.Of != "" && !slices.Contains(c.Session.Rules.Traits.Measures(), c.Of) {
		return nil, diag.Inputf("this game has no such value as %q", diag.Clip(string(c.Of), 20)).Fixf("choose from %v", c.Session.Rules.Traits.Measures())
	}
	return study.New(c.ctx, c.Session, input.Ranges{Words: input.Fields(c.Ranges), Lengths: c.Len, Alphabet: c.Alphabet, Where: c.Where}, c.At, true, c.budget)
}

func (c *call) table() (*render.Object, error) {
	st, err := c.study()
	if err != nil {
		return nil, err
	}
	var svg strings.Builder
	var rows []session.Row
	picture, _ := render.NewPlot(c.Name, render.TableOptions{Domain: st.Domain, Of: c.Of, Memory: 32 * mostRows}, func(p *plot.Picture) error { return p.SVG(&svg) })
	tooMany := diag.Inputf("a table here has at most %s", diag.Count(mostRows, "position")).Fixf("narrow the ranges, or use the command grundy table")
	if st.Domain.Size() > mostRows {
		return nil, tooMany
	}
	err = c.Table(c.ctx, st.Domain, func(row *session.Row) error {
		rows = append(rows, *row)
		if len(rows) > mostRows {
			return tooMany
		}
		if picture != nil {
			return picture.Row(row)
		}
		return nil
	})
	if err == nil && picture != nil {
		err = picture.End()
	}
	return render.TableObject(st.Domain, rows, c.Session.Rules.Text).Add("plot", svg.String()), err
}

func (c *call) pattern() (*render.Object, error) {
	st, err := c.study()
	if err != nil {
		return nil, err
	}
	if c.Of == game.RemotenessMeasure {
		c.Of = ""
	}
	report, err := st.Pattern(c.ctx, c.Of)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	render.Text{Out: &text, State: c.Session.Rules.Text}.Pattern(report)
	return render.PatternObject(report).Add("text", text.String()), nil
}

func (c *call) check() (*render.Object, error) {
	st, err := c.study()
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(c.Losing) == "" {
		return nil, diag.Inputf("there is nothing to check").Fixf("give a Python expression that is true where the player to move loses")
	}
	verdict, err := st.Check(c.ctx, []*study.Guess{{Subject: study.Losing, Expression: c.Losing}})
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	render.Text{Out: &text, State: c.Session.Rules.Text}.Check(verdict)
	return render.CheckObject(verdict).Add("text", text.String()), nil
}
