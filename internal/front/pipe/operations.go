package pipe

import (
	"bufio"
	"context"
	"strings"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type operation func(*call) (reply, error)

var operations = map[string]operation{
	"stop":  func(*call) (reply, error) { return reply{}, nil },
	"open":  decoded(open),
	"value": decoded(value),
	"games": decoded(func(c *call, r api.GamesRequest) (reply, error) { return plain(api.Games(c.ctx, r)) }),
	"trace": decoded(func(c *call, r api.TraceRequest) (reply, error) { return plain(api.Trace(c.ctx, r)) }),

	"solve":    onGame(solve),
	"draw":     onGame(draw),
	"graph":    onGame(graph),
	"table":    onGame(table),
	"count":    onGame(count),
	"pattern":  onGame(pattern),
	"check":    onGame(check),
	"period":   onGame(period),
	"quotient": onGame(quotient),
	"verify":   onGame(verify),
	"moves":    method((*api.Game).Moves),
	"play":     method((*api.Game).Play),
	"build":    method((*api.Game).Build),
	"sample":   method((*api.Game).Sample),
	"examples": method((*api.Game).Examples),
}

// decoded gives the operation of a function that takes its own type of request.
func decoded[Request any](operate func(*call, Request) (reply, error)) operation {
	return func(c *call) (reply, error) {
		var request Request
		if err := c.decode(&request); err != nil {
			return reply{}, err
		}
		return operate(c, request)
	}
}

// onGame is decoded, for a function that needs an open game.
func onGame[Request any](operate func(*call, *api.Game, Request) (reply, error)) operation {
	return decoded(func(c *call, request Request) (reply, error) {
		g := c.games[c.Game]
		if g == nil {
			return reply{}, diag.Inputf("no game is open as %q", c.Game).Fixf("open it first")
		}
		return operate(c, g, request)
	})
}

// method gives the operation of a method whose response needs no text and no picture.
func method[Request, Response any](ask func(*api.Game, context.Context, Request) (Response, error)) operation {
	return onGame(func(c *call, g *api.Game, request Request) (reply, error) { return plain(ask(g, c.ctx, request)) })
}

func plain(response any, err error) (reply, error) { return reply{Response: response}, err }

type openRequest struct {
	api.OpenRequest
	// Certificate is the path of one whose settings the game takes, or "".
	Certificate string `json:"certificate"`
}

func open(c *call, request openRequest) (reply, error) {
	if request.Certificate != "" {
		file, err := certificate.Load(request.Certificate)
		if err != nil {
			return reply{}, err
		}
		request.Defaults = api.VerifyRequest{Certificate: file}.Defaults()
	}
	request.Front = c.front()
	c.LimitMemory(machine.WithDefaults(request.Limits).Memory)
	g, err := api.Open(c.ctx, request.OpenRequest)
	if err != nil {
		return reply{}, err
	}
	if earlier := c.games[c.Game]; earlier != nil {
		earlier.Close()
	}
	c.games[c.Game] = g
	return reply{Response: g.About()}, nil
}

type solveRequest struct {
	api.SolveRequest
	drawing // of the thermograph
}

func solve(c *call, g *api.Game, request solveRequest) (reply, error) {
	response, err := g.Solve(c.ctx, request.SolveRequest)
	if err != nil {
		return reply{}, err
	}
	detail := render.Detail{Best: api.DefaultBest, BestAsked: request.Best != nil, Moves: request.Moves}
	if request.Best != nil {
		detail.Best = *request.Best
	}
	if response.Genus != nil {
		detail.Genus = response.Genus.String()
	}
	answer := described(g, response, func(text render.Text) {
		if response.Answer == nil {
			text.ValuedPosition(response.Shown, detail)
		} else {
			text.Answer(response.Answer, detail)
		}
		text.Paragraphs(response.Explanation)
	})
	if request.Draw != "" && response.Partizan != nil {
		err = request.addTo(&answer, render.FormPlot(response.Form, response.Shown))
	}
	return answer, err
}

type valueRequest struct {
	api.ValueRequest
	drawing
}

func value(c *call, request valueRequest) (reply, error) {
	request.Front = c.front()
	c.LimitMemory(machine.WithDefaults(request.Limits).Memory)
	response, err := api.Calculate(c.ctx, request.ValueRequest)
	if err != nil {
		return reply{}, err
	}
	var written strings.Builder
	text := render.Text{Out: &written}
	if response.Compare == "" {
		text.Form(response.Shown)
	} else {
		text.Comparison(response.Shown, response.OtherShown, partizan.Relation(response.Compare))
	}
	answer := reply{Response: response, Text: written.String()}
	if request.Draw != "" {
		err = request.addTo(&answer, render.FormPlot(request.Expression, response.Shown, response.OtherShown))
	}
	return answer, err
}

type drawRequest struct {
	api.DrawRequest
	drawing
}

func draw(c *call, g *api.Game, request drawRequest) (reply, error) {
	response, err := g.Draw(c.ctx, request.DrawRequest)
	if err != nil {
		return reply{}, err
	}
	answer := described(g, nil, func(text render.Text) { text.Picture(response.Board.Text()) })
	err = request.addTo(&answer, response.Board.Picture(response.Text))
	return answer, err
}

type graphResponse struct {
	*api.GraphResponse
	Turns []string `json:"turns"` // who is to move at each node; "" unless the game is partizan
}

// graph gives the nodes, the picture, and DOT as the text.
func graph(c *call, g *api.Game, request api.GraphRequest) (reply, error) {
	response, err := g.Graph(c.ctx, request)
	if err != nil {
		return reply{}, err
	}
	var turns []string
	for _, node := range response.Graph {
		turns = append(turns, node.State.Turn().String())
	}
	name := g.Text(nil).State
	return reply{
		Response: graphResponse{response, turns},
		Text:     written(func(w *bufio.Writer) { render.DOT(w, response.Graph, name) }),
		SVG:      written(func(w *bufio.Writer) { render.GraphSVG(w, response.Graph, name) }),
	}, nil
}

func written(write func(*bufio.Writer)) string {
	var text strings.Builder
	buffered := bufio.NewWriter(&text)
	write(buffered)
	buffered.Flush()
	return text.String()
}
