package web

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/explain"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/input"
	"github.com/grundy-dev/grundy/internal/ops"
	"github.com/grundy-dev/grundy/internal/plot"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/render"
	"github.com/grundy-dev/grundy/internal/study"
	"github.com/grundy-dev/grundy/internal/textfile"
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
	*ops.Session
	ctx    context.Context
	budget time.Duration
}

var operations = map[string]func(*call) (*render.Object, error){"solve": (*call).solve, "table": (*call).table, "pattern": (*call).pattern, "check": (*call).check, "play": (*call).play}

func (s *Server) open(c *call) (err error) {
	options := ops.Options{Set: c.Set, Misere: c.Misere, Limits: game.Limits{Memory: s.Memory, CallTimeout: min(s.Timeout, 3*time.Second)}}
	switch {
	case c.request.Rules != "":
		c.Session, err = ops.OpenSource(c.ctx, "rules.py", []byte(c.request.Rules), options)
	case c.Game == "" && s.Game != "":
		c.Session, err = ops.Open(c.ctx, s.Game, options)
	default:
		if c.Session, err = ops.OpenBuiltIn(c.ctx, c.Game, options); c.Session == nil && err == nil {
			err = diag.Inputf("there are no rules, and no built-in game %q", diag.Clip(c.Game, 40)).Fixf("write some rules, or choose a game")
		}
	}
	return err
}

func gallery(ctx context.Context) *render.Object {
	return new(render.Object).Add("games", render.Stream(func(add func(render.JSON)) {
		for _, name := range games.Names() {
			if s, err := ops.OpenBuiltIn(ctx, name, ops.Options{}); err == nil {
				add(render.GameObject(s, true).Write)
			}
		}
	}))
}

// givenRules reads the given game, if it is a rule file.
func (s *Server) givenRules() (string, bool) {
	file, err := os.Open(s.Game)
	if err != nil || games.Source(s.Game) != nil {
		return "", false
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, syntax.MaxSize))
	return textfile.Decode(head), err == nil && ops.IsRuleFile(s.Game, head)
}

func (s *Server) given() *render.Object {
	o := new(render.Object)
	if s.Game != "" {
		o.Add("name", filepath.Base(s.Game))
	}
	if source, isRules := s.givenRules(); isRules {
		o.Add("source", strings.ReplaceAll(source, "\r\n", "\n"))
	}
	return o
}

// mostMoves is how many moves an answer lists, and mostRows how many rows a table may have.
const (
	mostMoves = 300
	mostRows  = 40_000
)

func (c *call) solve() (*render.Object, error) {
	p, err := c.Session.Position(c.ctx, input.Fields(c.request.Position), c.At)
	if err != nil {
		return nil, err
	}
	query := ops.Query{Best: 10}
	if c.Theory(p.State) == nil || len(c.request.Position) < 12 && !strings.ContainsAny(c.request.Position, "*e") {
		count, _ := c.Session.Rules.CountMoves(c.ctx, p.State, mostMoves)
		query.All = count < mostMoves
	}
	a, err := c.Solve(c.ctx, p, query)
	if err != nil {
		return nil, err
	}
	reasons, err := explain.Lines(c.ctx, c.Session, a)
	picture, failed := c.Show(c.ctx, p)
	a.Choices = a.Choices[:min(len(a.Choices), mostMoves)]
	a.Best = min(a.Best, mostMoves)
	o := render.AnswerObject(a, render.Detail{Best: 10, Moves: true}).Add("text", c.Session.Rules.Text(p.State)).Add("verdict", render.Verdict(a.Value)).Add("picture", picture)
	return o.Add("explanation", render.List(reasons, render.StringJSON)).Add("choices", render.List(a.Choices, func(choice ops.Choice) render.JSON {
		return new(render.Object).Add("text", c.Session.Rules.Text(a.To(choice))).Add("verdict", render.Verdict(choice.Worth)).Write
	})), cmp.Or(err, failed)
}

func (c *call) study() (*study.Study, error) {
	if c.Wanted = c.Of; c.Of != "" && !slices.Contains(c.Session.Rules.Traits.Measures(), c.Of) {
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
	var rows []ops.Row
	picture, _ := render.NewPlot(c.Name, render.TableOptions{Domain: st.Domain, Of: c.Of, Memory: 32 * mostRows}, func(p *plot.Picture) error { return p.SVG(&svg) })
	tooMany := diag.Inputf("a table here has at most %s", diag.Count(mostRows, "position")).Fixf("narrow the ranges, or use the command grundy table")
	if st.Domain.Size() > mostRows {
		return nil, tooMany
	}
	err = c.Table(c.ctx, st.Domain, func(row *ops.Row) error {
		if rows = append(rows, *row); len(rows) > mostRows {
			return tooMany
		} else if picture != nil {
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
	} else if c.Of == game.RemotenessMeasure {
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
	} else if strings.TrimSpace(c.Losing) == "" {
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
