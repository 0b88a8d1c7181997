package grundy

import (
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// Status says how well a formula, a guess or a period is known.
type Status string

// The statuses.
const (
	Proved   Status = "proved"   // for every position of its scope
	Checked  Status = "checked"  // on the ranges, and perhaps on larger positions
	Guessed  Status = "guess"    // it fits the ranges, and nothing more is known
	Observed Status = "observed" // a period that has held so far
	Partial  Status = "partial"  // a quotient of the heaps so far
	Refuted  Status = "refuted"
	NotFound Status = "none"
)

// Formula is what was found about one subject.
type Formula struct {
	Status Status
	// Expression is Python, over the parameters that a position fills. It is "" if nothing was found, or if what
	// Status speaks of is an automaton, which only [Pattern.Code] can write.
	Expression string
	Scope      string // the positions that were proved, or the ranges that were checked
	Obstacle   string // why there is no proof, or ""
}

// Pattern has a formula for each subject that the game has, and nil for the others.
type Pattern struct {
	Losing, Drawn, Grundy, Score *Formula

	found *api.PatternResponse
}

// Language is one in which formulas can be written.
type Language string

// The languages.
const (
	Python = Language(formula.Python)
	CPP    = Language(formula.CPP)
	Go     = Language(formula.Go)
)

// Code writes the formulas that were found, as functions to paste.
func (p Pattern) Code(language Language) (string, error) {
	if language != Python && language != CPP && language != Go {
		return "", diag.Inputf("formulas cannot be written in %q", language).Fixf("choose Python, CPP or Go")
	}
	if p.found == nil || p.found.Functions == nil {
		return "", diag.Inputf("no formula was found, so there is no code").Fixf("try other ranges")
	}
	source, _, err := p.found.CodeIn(formula.Language(language))
	return source, err
}

// StudyOptions say where a formula is sought, or a guess tested. With no ranges, Grundy picks its own.
type StudyOptions struct {
	Ranges
	Budget time.Duration // the time to plan for; by default 10 seconds
}

// Pattern finds formulas for the losing positions, and for the Grundy value or the score. It proves those that it can.
func (r *Rules) Pattern(ctx context.Context, options StudyOptions) (pattern Pattern, err error) {
	err = r.ask(func(g *api.Game) error {
		found, err := g.Pattern(ctx, api.PatternRequest{Ranges: options.request(), Budget: options.Budget})
		if err != nil {
			return err
		}
		pattern = Pattern{
			Losing: publicFormula(found.Losing),
			Drawn:  publicFormula(found.Drawn),
			Grundy: publicFormula(found.Grundy),
			Score:  publicFormula(found.Score),
			found:  found,
		}
		return nil
	})
	return pattern, err
}

func publicFormula(f *api.Formula) *Formula {
	if f == nil {
		return nil
	}
	public := &Formula{Status: Status(f.Status), Scope: f.Scope, Obstacle: obstacleOf(f.ProofResult)}
	if f.FormulaStatus == "" { // otherwise the expression only agrees with an automaton, as far as it was tried
		public.Expression = f.Formula
	}
	return public
}

func obstacleOf(result api.ProofResult) string {
	if result.Obstacle == nil {
		return ""
	}
	return result.Obstacle.Error
}

// Guess has Python expressions over the parameters that a position fills. Those that are "" are not checked.
type Guess struct {
	Losing, Drawn, Grundy, Score string
}

// Verdict is the result of a check.
type Verdict struct {
	Status  Status // Proved, Checked or Refuted
	Scope   string
	Checked int // positions
	// Counterexample is the smallest in the ranges, or nil. Beyond is one that a proof found outside them, or nil.
	Counterexample, Beyond *Counterexample
	Obstacle               string // why there is no proof, or ""
}

// Counterexample is a position on which a guess is wrong.
type Counterexample struct {
	Position Position
	Point    []any  // the value of each range, as in [Position.Parts]
	Of       string // "losing", "drawn", "grundy" or "score"
	// Expected is the right answer, and Got that of the guess. Each is a bool or an int, as in [Position.Parts].
	Expected, Got any
}

// Check tests a guess against the rules, and proves it if it can. A wrong guess gives a verdict, and not an error.
func (r *Rules) Check(ctx context.Context, guess Guess, options StudyOptions) (verdict Verdict, err error) {
	guesses := map[study.Subject][]string{}
	for subject, expression := range map[study.Subject]string{
		study.Losing: guess.Losing, study.Drawn: guess.Drawn, study.Grundy: guess.Grundy, study.Score: guess.Score,
	} {
		if expression != "" {
			guesses[subject] = []string{expression}
		}
	}
	if len(guesses) == 0 {
		return verdict, diag.Inputf("there is nothing to check").Fixf("give the guess an expression")
	}
	err = r.ask(func(g *api.Game) error {
		found, err := g.Check(ctx, api.CheckRequest{Ranges: options.request(), Budget: options.Budget, Guesses: guesses})
		if err != nil {
			return err
		}
		verdict = Verdict{
			Status:         Status(found.Status),
			Scope:          found.Scope,
			Checked:        found.Checked,
			Counterexample: r.counterexample(found.Verdict.Counterexample),
			Beyond:         r.counterexample(found.Verdict.Beyond),
			Obstacle:       obstacleOf(found.ProofResult),
		}
		return nil
	})
	return verdict, err
}

func (r *Rules) counterexample(c *study.Counterexample) *Counterexample {
	if c == nil {
		return nil
	}
	return &Counterexample{
		Position: r.position(c.Position.State),
		Point:    fromPython(eval.Tuple(c.Point...)).([]any),
		Of:       string(c.Subject),
		Expected: fromPython(c.Expected),
		Got:      fromPython(c.Got),
	}
}
