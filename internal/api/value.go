package api

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// ValueRequest asks for the value of an expression, over values and the positions of any games.
type ValueRequest struct {
	Expression string `json:"expression"`
	Compare    string `json:"compare"` // another expression, or ""

	// Games has each game that the expressions may call by a name of the user's, as NAME=GAME. Built-in ones need none.
	Games []string `json:"games"`
	// Opened says in full how to open more such games, by their names.
	Opened map[string]OpenRequest `json:"opened"`
	Set    []string               `json:"set"`  // each GAME.NAME=VALUE
	Plot   bool                   `json:"plot"` // draw the thermographs

	NoFiles bool        `json:"-"` // as in OpenRequest
	Limits  game.Limits `json:"limits"`
	Front   Front       `json:"-"`
}

// ValueResponse is the value of an expression.
type ValueResponse struct {
	*Partizan
	// Compare is how the value stands to the other expression's, Other: <, =, > or ||.
	Compare string `json:"compare,omitzero"`
	Other   string `json:"other,omitzero"`

	OtherShown *render.Form `json:"-"`
}

const gameOption = diag.Option("game")

// calculator is one ValueRequest at work.
type calculator struct {
	ValueRequest
	forms    *partizan.Store
	requests map[string]OpenRequest // by the name in the expression
	open     map[string]*Game
}

// Calculate gives the value of an expression. It opens the games that this names, and so is no method of Game.
func Calculate(ctx context.Context, request ValueRequest) (*ValueResponse, error) {
	c := &calculator{
		ValueRequest: request,
		forms:        partizan.NewStore(machine.WithDefaults(request.Limits).Memory),
		requests:     map[string]OpenRequest{},
		open:         map[string]*Game{},
	}
	defer c.close()
	if err := c.nameGames(); err != nil {
		return nil, err
	}
	v, err := c.evaluate(ctx, "the expression", request.Expression)
	if err != nil {
		return nil, err
	}
	var other *partizan.Value
	if request.Compare != "" {
		other, err = c.evaluate(ctx, diag.Option("compare").String(), request.Compare)
		if err != nil {
			return nil, err
		}
	}
	if err := c.openTheRest(ctx); err != nil {
		return nil, err
	}
	return c.response(ctx, v, other)
}

func (c *calculator) response(ctx context.Context, v, other *partizan.Value) (*ValueResponse, error) {
	response := &ValueResponse{}
	err := c.forms.Try(ctx, func() {
		response.Partizan = partizanOf(c.forms, v)
		if other != nil {
			described := partizanOf(c.forms, other)
			response.Compare = string(c.forms.Compare(v, other))
			response.Other, response.OtherShown = described.Form, described.Shown
		}
	})
	if err != nil || !c.Plot {
		return response, err
	}
	response.Plot, err = thermographSVG(c.Expression, response.Shown, response.OtherShown)
	return response, err
}

func thermographSVG(title string, forms ...*render.Form) (string, error) {
	var svg strings.Builder
	err := render.FormPlot(title, forms...).SVG(&svg)
	return svg.String(), err
}

// nameGames fills in c.requests.
func (c *calculator) nameGames() error {
	maps.Copy(c.requests, c.Opened)
	for _, given := range c.Games {
		name, path := splitSetting(given)
		if !partizan.IsGameName(name) || path == "" {
			return diag.Inputf("%v %s does not give a game a name", gameOption, diag.Clip(given, longestGiven)).
				Fixf("write a name that is not a value, and then the game, as in: %v toads=toads.py", gameOption)
		}
		if earlier, taken := c.requests[name]; taken && earlier.Game != path {
			return diag.Inputf("%v gives the name %s to two games", gameOption, name).Fixf("rename one")
		}
		c.requests[name] = OpenRequest{Game: path, NoFiles: c.NoFiles}
	}
	for _, given := range c.Set {
		name, setting, _ := strings.Cut(given, ".")
		request, known := c.request(name)
		if !known {
			return diag.Inputf("%v %s does not start with a game", setOption, diag.Clip(given, longestGiven)).
				Fixf("put that first, as in: %v subtraction.takes=1,3,4", setOption)
		}
		request.Set = append(request.Set, setting)
		c.requests[name] = request
	}
	return nil
}

const longestGiven = 60

// request says how to open the game of some name.
func (c *calculator) request(name string) (_ OpenRequest, known bool) {
	if request, isNamed := c.requests[name]; isNamed {
		return request, true
	}
	return OpenRequest{Game: name}, games.Source(strings.ToLower(name)) != nil
}

func (c *calculator) game(ctx context.Context, name string) (*Game, error) {
	if g := c.open[name]; g != nil {
		return g, nil
	}
	request, known := c.request(name)
	if !known {
		fault := diag.Inputf("there is no game %s", diag.Clip(name, longestGiven))
		if near := diag.Nearest(name, slices.Concat(slices.Sorted(maps.Keys(c.requests)), games.Names())); near != "" {
			return nil, fault.Fixf("did you mean %s?", near)
		}
		return nil, fault.Fixf("use a built-in game, or name a rule file, as in: %v toads=toads.py", gameOption)
	}
	request.Limits = c.Limits
	request.Front = c.Front
	request.forms = c.forms
	g, err := Open(ctx, request)
	if err == nil {
		c.open[name] = g
	}
	return g, err
}

// openTheRest opens each game that was named but not called, so that a mistake in it is not passed over.
func (c *calculator) openTheRest(ctx context.Context) error {
	for _, name := range slices.Sorted(maps.Keys(c.requests)) {
		if _, err := c.game(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func (c *calculator) evaluate(ctx context.Context, name, text string) (*partizan.Value, error) {
	position := func(name string, words []string) (*partizan.Value, error) { return c.position(ctx, name, words) }
	expression := partizan.Expression{Name: name, Source: text, Position: position, Doubt: c.Front.Doubt}
	return c.forms.Evaluate(ctx, expression)
}

// position reads its arguments as solve reads its words.
func (c *calculator) position(ctx context.Context, name string, words []string) (*partizan.Value, error) {
	g, err := c.game(ctx, name)
	if err != nil {
		return nil, err
	}
	s, err := g.session.PartizanTwin(ctx)
	if err != nil {
		return nil, err
	}
	if s == nil {
		s = g.session
	}
	position, doubts, err := s.ReadPosition(ctx, words, false)
	if err != nil {
		return nil, err
	}
	g.raise(doubts)
	return s.FormOf(ctx, position)
}

func (c *calculator) close() {
	for _, g := range c.open {
		g.Close()
	}
}
