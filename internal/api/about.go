package api

import (
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// GameOf gives the operations on a session that the caller has opened.
func GameOf(opened *session.Session, front Front) *Game { return &Game{session: opened, front: front} }

// AboutResponse is what a front must know to write a game's positions, and to read them.
type AboutResponse struct {
	Name    string     `json:"name"`
	Moves   Signature  `json:"moves"`
	Start   *Signature `json:"start,omitzero"`
	Single  bool       `json:"single"` // a position is the one argument of moves, not a tuple of them
	BuiltIn bool       `json:"built_in"`
	IsGraph bool       `json:"is_graph"`
	// SetsUp says that start may change globals, so that a position means something else after each call of it.
	SetsUp bool   `json:"sets_up"`
	Source string `json:"source"`
}

// Signature is the positional parameters of a function of the rules.
type Signature struct {
	Names       []string `json:"names"`
	Annotations []string `json:"annotations"`
	Required    int      `json:"required"` // how many have no default and no star
	Variadic    bool     `json:"variadic"` // the last has a star
}

func signatureOf(entry input.Entry) Signature {
	signature := Signature{
		Names:       listOf(entry.Parameters, func(p eval.Parameter) string { return p.Name }),
		Annotations: listOf(entry.Parameters, func(p eval.Parameter) string { return p.Annotation }),
		Variadic:    entry.Variadic(),
	}
	for _, p := range entry.Parameters {
		if p.Kind != eval.VarPositional && p.Default.IsAbsent() {
			signature.Required++
		}
	}
	return signature
}

// About describes the game.
func (g *Game) About() *AboutResponse {
	const atMoves, throughStart = true, false
	about := &AboutResponse{
		Name:    g.session.Name,
		Moves:   signatureOf(g.session.Entry(atMoves)),
		Single:  g.session.Rules.Functions().Single,
		BuiltIn: g.session.IsBuiltIn(),
		IsGraph: g.session.IsGraphFile(),
		SetsUp:  g.session.Rules.StartChangesGlobals,
		Source:  string(g.session.Source),
	}
	if entry := g.session.Entry(throughStart); entry.Name == "start" {
		about.Start = new(signatureOf(entry))
	}
	return about
}

// ExamplesResponse is a few points of some ranges, each as the arguments that it fills.
type ExamplesResponse struct {
	Examples []Inputs `json:"examples"`
}

// Examples picks a few small points that are spread over some ranges. With none, Grundy picks its own.
func (g *Game) Examples(ctx context.Context, request Ranges) (*ExamplesResponse, error) {
	const timeToChoose, mostWalked, examples = time.Second, 3000, 7
	st, _, err := g.study(ctx, request, timeToChoose)
	if err != nil {
		return nil, err
	}
	response := &ExamplesResponse{Examples: []Inputs{}}
	if request.Over != "" || g.session.IsGraphFile() { // such positions lie along no axes
		return response, nil
	}
	stride := int(min(st.Domain.Size(), mostWalked))/examples + 1
	walked := 0
	for point := range input.Product(st.Domain.Axes) {
		walked++
		if walked > mostWalked {
			break
		}
		if walked%stride != 0 {
			continue
		}
		arguments, err := st.Domain.Arguments(point)
		if err != nil {
			return nil, err
		}
		response.Examples = append(response.Examples, Inputs{append([]eval.Value{}, arguments...)})
	}
	return response, nil
}
