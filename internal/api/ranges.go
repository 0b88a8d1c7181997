package api

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// Ranges says which positions a request is about, and which of their values.
type Ranges struct {
	Words    []string `json:"ranges"` // a value or LOW..HIGH, wherever a position has a word
	Lengths  []string `json:"len"`    // of a list or a string, each as [NAME=]LOW..HIGH
	Alphabet string   `json:"alphabet"`
	Where    string   `json:"where"` // a Python condition that keeps some of the positions
	Over     string   `json:"over"`  // a Python iterable that gives the positions, in place of the words
	At       bool     `json:"at"`    // the words fill the parameters of moves, even if there is a start

	Of game.Measure `json:"of"` // "" leaves the choice to the operation
}

const ofOption = diag.Option("of")

// whyNoMeasure says why a game may lack each measure.
var whyNoMeasure = map[game.Measure]string{
	game.GrundyMeasure:     "those belong to normal play, in which whoever cannot move loses, and nothing else counts",
	game.RemotenessMeasure: "a scoring game has none",
	game.ScoreMeasure:      "that takes scoring = True",
}

// checkMeasure fails if no position of the game can have a measure.
func (g *Game) checkMeasure(of game.Measure) error {
	if of == "" {
		return nil
	}
	measures := g.session.Rules.Traits.Measures()
	if slices.Contains(measures, of) {
		return nil
	}
	const longestName = 20
	fault := diag.Inputf("this game has no such value as %q", diag.Clip(string(of), longestName))
	if why, isMeasure := whyNoMeasure[of]; isMeasure {
		if of == game.GrundyMeasure && g.session.Rules.Traits.Partizan {
			why = "its players have different moves"
		}
		fault = diag.Inputf("this game has no %ss: %s", of.Noun(), why)
	}
	names := listOf(measures, func(measure game.Measure) string { return string(measure) })
	return fault.Fixf("drop %v, or choose from %s", ofOption, strings.Join(names, " "))
}

// ranges begins a request about many positions. It returns them as the session takes them, and the response's doubts.
func (g *Game) ranges(ctx context.Context, r Ranges) (input.Ranges, []string, error) {
	if err := g.begin(r.Of); err != nil {
		return input.Ranges{}, nil, err
	}
	ranges := input.Ranges{
		Words:    g.session.RangeWords(r.Words),
		Lengths:  r.Lengths,
		Alphabet: r.Alphabet,
		Where:    r.Where,
		Over:     r.Over,
	}
	return ranges, g.raise(g.session.AdditionDoubts(ctx, r.Words, r.At)), nil
}

// domain is like ranges, for a request that goes through just the positions that it names.
func (g *Game) domain(ctx context.Context, r Ranges) (*session.Domain, []string, error) {
	ranges, doubts, err := g.ranges(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	g.session.Proofs = session.ProofsBeyondSearch
	domain, err := g.session.Domain(ctx, ranges, r.At)
	return domain, doubts, err
}

// study is like ranges, for work that plans for a length of time and picks its own ranges if none are given.
func (g *Game) study(ctx context.Context, r Ranges, budget time.Duration) (*study.Study, []string, error) {
	if err := g.session.Rules.NeedsTurn(); err != nil {
		return nil, nil, err
	}
	ranges, doubts, err := g.ranges(ctx, r)
	if err != nil {
		// The measures that the error offers are a table's, and not all of them have formulas.
		return nil, nil, diag.From(err).Fixf("drop %v", ofOption)
	}
	const chooseRanges = true
	st, err := study.New(ctx, g.session, ranges, r.At, chooseRanges, budget)
	return st, doubts, err
}
