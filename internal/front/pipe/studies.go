package pipe

import (
	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// certifying is the part of a request that asks for its proof to be saved.
type certifying struct {
	Certificate string `json:"certificate"` // the path of the file to write, or ""
}

func (r certifying) save(c *call, file *certificate.File) error {
	switch {
	case r.Certificate == "":
		return nil
	case file == nil:
		c.tell("note")("nothing was proved in a form that can be saved, so " + r.Certificate + " was not written")
		return nil
	}
	return file.Save(r.Certificate)
}

type patternRequest struct {
	api.PatternRequest
	certifying
	Main bool `json:"main"`
}

// patternResponse has the code in every language, so that the client need not search again for another.
type patternResponse struct {
	*api.PatternResponse
	Emitted []api.Solution `json:"emitted"`
}

func pattern(c *call, g *api.Game, request patternRequest) (reply, error) {
	request.PatternRequest.Main = request.Main
	found, err := g.Pattern(c.ctx, request.PatternRequest)
	if err != nil {
		return reply{}, err
	}
	response := patternResponse{found, []api.Solution{}}
	if found.Program != nil || found.Functions != nil {
		for _, language := range []formula.Language{formula.Python, formula.CPP, formula.Go} {
			solution := api.Solution{Language: language}
			solution.Source, solution.Caveats, err = found.CodeIn(language)
			if err != nil {
				solution.Obstacle = new(api.ErrorOf(err))
			}
			response.Emitted = append(response.Emitted, solution)
		}
	}
	answer := described(g, response, func(text render.Text) { text.Pattern(found.Report) })
	return answer, request.save(c, found.Certificate)
}

type checkRequest struct {
	api.CheckRequest
	certifying
}

func check(c *call, g *api.Game, request checkRequest) (reply, error) {
	response, err := g.Check(c.ctx, request.CheckRequest)
	if err != nil {
		return reply{}, err
	}
	answer := described(g, response, func(text render.Text) { text.Check(response.Verdict) })
	return answer, request.save(c, response.Certificate)
}

type verifyRequest struct {
	Certificate string `json:"certificate"` // its path; the game must have been opened with the same
	At          bool   `json:"at"`
}

func verify(c *call, g *api.Game, request verifyRequest) (reply, error) {
	file, err := certificate.Load(request.Certificate)
	if err != nil {
		return reply{}, err
	}
	return plain(g.Verify(c.ctx, api.VerifyRequest{Certificate: file, At: request.At}))
}

type periodRequest struct {
	api.PeriodRequest
	certifying
	drawing
}

type periodResponse struct {
	*api.PeriodResponse
	Values []uint16 `json:"sequence"` // the first mostValues
}

const mostValues = 1_000_000

func period(c *call, g *api.Game, request periodRequest) (reply, error) {
	request.Certify = request.Certificate != ""
	found, err := g.Period(c.ctx, request.PeriodRequest)
	if err != nil {
		return reply{}, err
	}
	values := found.Sequence.Values
	response := periodResponse{found, values[:min(len(values), mostValues)]}
	answer := described(g, response, func(text render.Text) { text.Period(found.Sequence) })
	if request.Draw != "" {
		if err := request.addTo(&answer, render.PeriodPlot(found.Sequence)); err != nil {
			return reply{}, err
		}
	}
	return answer, request.save(c, found.Certificate)
}

func quotient(c *call, g *api.Game, request api.QuotientRequest) (reply, error) {
	response, err := g.Quotient(c.ctx, request)
	if err != nil {
		return reply{}, err
	}
	return described(g, response, func(text render.Text) { text.Quotient(response.Quotient) }), nil
}
