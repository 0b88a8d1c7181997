package api

import (
	"context"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/session"
)

// ProgramsResponse is a whole contest solution, in each language.
type ProgramsResponse struct {
	Programs []Solution `json:"programs"`
	Doubts   []string   `json:"doubts,omitempty"`
}

// Solution is a whole program in one language.
type Solution struct {
	Language formula.Language `json:"language"`
	Source   string           `json:"source,omitzero"`
	Caveats  []string         `json:"caveats,omitempty"` // what may keep a judge from accepting it
	Obstacle *ErrorResponse   `json:"obstacle,omitzero"` // in place of Source, if the language cannot say it
}

// Programs finds the formulas that a judge's answers need, and writes a program that prints those.
func (g *Game) Programs(ctx context.Context, request PatternRequest) (*ProgramsResponse, error) {
	request.Main = true
	found, err := g.Pattern(ctx, request)
	if err != nil {
		return nil, err
	}
	if found.Program == nil {
		return nil, diag.Inputf("no formula was found for the answer, so there is no program").Fixf("try other ranges")
	}
	response := &ProgramsResponse{Doubts: found.Doubts}
	for _, language := range []formula.Language{formula.CPP, formula.Python, formula.Go} {
		solution := Solution{Language: language}
		solution.Source, solution.Caveats, err = found.ProgramIn(language)
		if err != nil {
			solution.Obstacle = new(ErrorOf(g.respellObstacle(err)))
		}
		response.Programs = append(response.Programs, solution)
	}
	return response, nil
}

// ProgramIn writes the response's Program, and says what may keep a judge from accepting it.
func (r *PatternResponse) ProgramIn(language formula.Language) (source string, caveats []string, err error) {
	source, ofLanguage, err := r.Program.Source(language)
	if err != nil {
		return "", nil, err
	}
	for _, f := range r.Used {
		if f.Failure != nil || f.Status == session.Guessed {
			caveats = append(caveats, f.Comment)
		}
	}
	return source, append(caveats, ofLanguage...), nil
}

// CodeIn writes the response's Program or, if it has none, its Functions.
func (r *PatternResponse) CodeIn(language formula.Language) (source string, caveats []string, err error) {
	if r.Program != nil {
		return r.ProgramIn(language)
	}
	for _, f := range r.Functions {
		if err := f.CheckLanguage(language); err != nil {
			return "", nil, err
		}
	}
	return formula.Source(language, r.Functions...), nil, nil
}
