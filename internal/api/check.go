package api

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// DefaultTimeLimit is the most time for one run of a program, unless a request says otherwise.
const DefaultTimeLimit = 2 * time.Second

// CheckRequest asks whether some guesses, or else a program, agree with the rules.
type CheckRequest struct {
	Ranges                 // its Of says what a program prints
	Budget   time.Duration `json:"budget"`   // the time to plan for; 0 for study.DefaultBudget
	Describe bool          `json:"describe"` // give the response in words too

	// Guesses has Python expressions for some of the subjects.
	Guesses map[study.Subject][]string `json:"guesses"`
	// With is the path of a Python file whose functions, each named for its subject, are guesses too.
	With string `json:"with"`
	// WithSource, unless it is empty, is the text of that file, and With only names it in errors.
	WithSource string `json:"with_source,omitzero"`

	Program   string        `json:"program"` // a command that reads a position and prints who wins
	Judge     JudgeFormat   `json:"judge"`
	TimeLimit time.Duration `json:"time_limit"` // 0 for DefaultTimeLimit
}

// CheckResponse is the result of a check.
type CheckResponse struct {
	OK      bool   `json:"ok"` // there is no counterexample within the ranges
	Status  string `json:"status"`
	Scope   string `json:"scope"`
	Checked int    `json:"checked"`
	Sampled bool   `json:"sampled,omitzero"`
	Solved  int    `json:"solved,omitzero"` // the positions that were ready for a program, if time kept it from some
	// Outcomes counts the positions on which a program ran, if those were not all of the ranges.
	Outcomes map[string]int `json:"outcomes,omitzero"`
	ProofResult
	Beyond         *Counterexample `json:"beyond,omitzero"` // one that a proof found outside the ranges
	Counterexample *Counterexample `json:"counterexample,omitzero"`
	Text           string          `json:"text,omitzero"`
	Doubts         []string        `json:"doubts,omitempty"`

	Verdict     *study.Verdict    `json:"-"`
	Certificate *certificate.File `json:"-"` // nil if nothing was proved with automata
}

// Counterexample is a position on which a guess, a program or a formula fails.
type Counterexample struct {
	Position
	Point    []Literal     `json:"point"`
	Expected Literal       `json:"expected"`
	Got      Literal       `json:"got,omitzero"`
	Of       study.Subject `json:"of,omitzero"`
	Guess    string        `json:"guess,omitzero"` // the one that failed, if its subject has several
	Stdin    string        `json:"stdin,omitzero"` // what a program was given
	Fault    string        `json:"fault,omitzero"` // what went wrong with it, if anything but the answer did
	*Value
	Best Stream[Move] `json:"best,omitzero"` // one best move, if there is any
}

const (
	programOption = diag.Option("program")
	losingOption  = diag.Option("losing")
	wordsOption   = diag.Option("words")
)

// subjects are those of guesses, in the order in which they are checked.
var subjects = []study.Subject{study.Losing, study.Drawn, study.Grundy, study.Score}

// Check tests guesses or a program against the rules, and finds the smallest counterexample.
func (g *Game) Check(ctx context.Context, request CheckRequest) (*CheckResponse, error) {
	st, doubts, err := g.study(ctx, request.Ranges, request.Budget)
	if err != nil {
		return nil, err
	}
	verdict, err := g.verdict(ctx, st, request)
	if err != nil {
		return nil, err
	}
	verdict.Obstacle = g.respellObstacle(verdict.Obstacle)
	var firstProof *study.Proof
	if len(verdict.Proofs) > 0 {
		firstProof = verdict.Proofs[0]
	}
	response := &CheckResponse{
		OK:             verdict.Counterexample == nil,
		Status:         verdict.Status,
		Scope:          verdict.Scope,
		Checked:        verdict.Checked,
		Sampled:        verdict.Sampled,
		ProofResult:    proofResultOf(firstProof, verdict.Obstacle),
		Beyond:         counterexampleOf(verdict.Beyond),
		Counterexample: counterexampleOf(verdict.Counterexample),
		Doubts:         doubts,
		Verdict:        verdict,
		Certificate:    g.certificateOf(verdict.Proofs),
	}
	if verdict.Coverage != nil && verdict.Coverage.PerRun > 0 {
		response.Solved = verdict.Coverage.Solved
	}
	if verdict.Coverage != nil && verdict.Sampled {
		response.Outcomes = map[string]int{}
		for outcome, count := range verdict.Coverage.Outcomes {
			response.Outcomes[outcome.String()] = count
		}
	}
	if request.Describe {
		var text strings.Builder
		g.Text(&text).Check(verdict)
		response.Text = text.String()
	}
	return response, nil
}

func (g *Game) verdict(ctx context.Context, st *study.Study, request CheckRequest) (*study.Verdict, error) {
	guesses, err := g.guesses(ctx, st, request)
	if err != nil {
		return nil, err
	}
	switch {
	case request.Program == "" && guesses == nil:
		return nil, diag.Inputf("there is nothing to check").
			Fixf("give %v, %v or %v and an expression, or %v FILE, or %v COMMAND",
				losingOption, diag.Option("grundy"), diag.Option("score"), diag.Option("with"), programOption)
	case request.Program == "":
		return g.checkGuesses(ctx, st, guesses, request)
	case guesses != nil:
		return nil, diag.Inputf("a program is checked by itself").Fixf("drop %v, or the other guess", programOption)
	}
	return g.checkProgram(ctx, st, request)
}

// guesses gathers those of the request's file and its expressions.
func (g *Game) guesses(ctx context.Context, st *study.Study, request CheckRequest) (guesses []*study.Guess, err error) {
	switch {
	case request.WithSource != "":
		guesses, err = st.ReadGuesses(ctx, request.With, []byte(request.WithSource), g.front.Print)
	case request.With != "":
		guesses, err = st.LoadGuesses(ctx, request.With, g.front.Print)
	}
	if err != nil {
		return nil, err
	}
	for subject := range request.Guesses {
		if !slices.Contains(subjects, subject) {
			return nil, diag.Inputf("no guess can be about %q", subject).Fixf("choose from %v", subjects)
		}
	}
	for _, subject := range subjects {
		for _, expression := range request.Guesses[subject] {
			if strings.TrimSpace(expression) == "" {
				return nil, diag.Inputf("%v is empty, so it would check nothing", diag.Option(subject)).
					Fixf("give it an expression, or drop it")
			}
			guesses = append(guesses, &study.Guess{Subject: subject, Expression: expression})
		}
	}
	return guesses, nil
}

func (g *Game) checkGuesses(
	ctx context.Context, st *study.Study, guesses []*study.Guess, request CheckRequest,
) (*study.Verdict, error) {
	for _, guess := range guesses {
		if guess.Subject.IsCondition() {
			continue
		}
		if err := g.begin(game.Measure(guess.Subject)); err != nil {
			return nil, diag.Inputf("%s", diag.From(err).Message).Fixf("check the outcome, with %v", losingOption)
		}
	}
	if err := request.refuseProgramOptions(guesses); err != nil {
		return nil, err
	}
	return st.Check(ctx, guesses)
}

// refuseProgramOptions fails if an option is about a program, when guesses are checked in its place.
// An Of that only says what some guess is about passes.
func (r CheckRequest) refuseProgramOptions(guesses []*study.Guess) error {
	const fix = "drop it, or check a program with %v"
	isAboutOf := func(guess *study.Guess) bool {
		return r.Of == game.Measure(guess.Subject) || r.Of == game.OutcomeMeasure && guess.Subject.IsCondition()
	}
	var idle diag.Option
	switch {
	case r.Of != "" && !slices.ContainsFunc(guesses, isAboutOf):
		return diag.Inputf("%v says what a program prints, and no guess here is about the %s", ofOption, r.Of.Noun()).
			Fixf(fix, programOption)
	case r.Judge.Input != "":
		idle = "input"
	case r.Judge.Counted:
		idle = "counted"
	case r.Judge.Words != nil:
		idle = wordsOption
	case r.Judge.Answer != "":
		idle = answerOption
	case r.TimeLimit != 0:
		idle = "time-limit"
	default:
		return nil
	}
	return diag.Inputf("%v is about a program, and none is checked", idle).Fixf(fix, programOption)
}

func (g *Game) checkProgram(ctx context.Context, st *study.Study, request CheckRequest) (*study.Verdict, error) {
	format, err := g.format(request.Judge, request.Of)
	if err != nil {
		return nil, err
	}
	program, err := contest.NewProgram(request.Program, cmp.Or(request.TimeLimit, DefaultTimeLimit))
	if err != nil {
		return nil, err
	}
	return st.CheckProgram(ctx, program, format)
}

func counterexampleOf(found *study.Counterexample) *Counterexample {
	if found == nil {
		return nil
	}
	c := &Counterexample{
		Position: positionOf(found.Position),
		Point:    pointOf(found.Row),
		Expected: literalOf(found.Expected),
		Got:      literalOf(found.Got),
		Of:       found.Subject,
		Guess:    found.Guess,
		Stdin:    found.Input,
		Fault:    found.Fault,
	}
	if found.Answer != nil {
		c.Value = new(valueOf(found.Answer.Value))
		c.Best = bestMoves(found.Answer, 1)
	}
	return c
}
