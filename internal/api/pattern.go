package api

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// PatternRequest asks for a game's formulas. With no ranges, Grundy picks its own.
type PatternRequest struct {
	Ranges
	Budget   time.Duration `json:"budget"`   // the time to plan for; 0 for study.DefaultBudget
	Describe bool          `json:"describe"` // give the response in words too
	// Using has features of the user's own, each as NAME=EXPRESSION.
	Using []string `json:"using,omitzero"`
	// Judge's Answer asks for the formula of what a judge prints. The rest of it is for the Program.
	Judge JudgeFormat `json:"judge,omitzero"`
	Main  bool        `json:"-"` // give a Program
}

// PatternResponse has what was found about each subject that was studied.
type PatternResponse struct {
	Losing *Formula `json:"losing,omitzero"`
	Drawn  *Formula `json:"drawn,omitzero"`
	Grundy *Formula `json:"grundy,omitzero"`
	Score  *Formula `json:"score,omitzero"`
	Answer *Formula `json:"answer,omitzero"`
	// Chosen has the kind and the range of each parameter, if Grundy has picked those.
	Chosen []ChosenRange `json:"chosen,omitzero"`
	// LeftOut counts the positions of those ranges on which the rules fail.
	LeftOut int      `json:"left_out,omitzero"`
	Text    string   `json:"text,omitzero"`
	Doubts  []string `json:"doubts,omitempty"`

	Report      *study.Report      `json:"-"`
	Functions   []formula.Function `json:"-"` // the formulas that were found
	Program     *formula.Program   `json:"-"` // nil unless it was asked for, and its formulas were found
	Used        []*study.Formula   `json:"-"` // those that Answer or Program rests on
	Certificate *certificate.File  `json:"-"` // nil if nothing was proved with automata
}

// ChosenRange is the values that Grundy has picked for one parameter. Each pair is a lower end and an upper one.
type ChosenRange struct {
	Name     string     `json:"name"`
	Kind     input.Kind `json:"kind"`           // int, list, string, or the kind that it is annotated with
	Range    []int64    `json:"range,omitzero"` // of an int, or of the items of a list or a grid
	Len      []int64    `json:"len,omitzero"`
	Alphabet string     `json:"alphabet,omitzero"`
}

func chosenRangeOf(axis input.Axis) ChosenRange {
	ends := func(r *input.Range) []int64 {
		if r == nil {
			return nil
		}
		return []int64{r.Low.Int64(), r.At(r.Count - 1).Int()}
	}
	return ChosenRange{axis.Name, study.KindOf(axis), ends(axis.Items), ends(axis.Lengths), string(axis.Alphabet)}
}

// Formula is what was found about one subject.
type Formula struct {
	Status  string `json:"status"`
	Formula string `json:"formula,omitzero"` // may be absent where an automaton stands in its place
	// FormulaStatus is that of Formula, if Status and Code are an automaton's.
	FormulaStatus string `json:"formula_status,omitzero"`
	// FormulaFailsBeyond says that such a Formula holds only within the ranges.
	FormulaFailsBeyond bool   `json:"formula_fails_beyond,omitzero"`
	Code               string `json:"code,omitzero"` // a Python function
	Scope              string `json:"scope"`
	Checked            int    `json:"checked"` // positions in all
	Larger             int    `json:"larger"`  // those of them beyond the ranges
	Sampled            bool   `json:"sampled,omitzero"`
	ProofResult
	Beyond *Counterexample `json:"beyond,omitzero"`
	// Below is a position on which the formula fails, that has a lower number than the chosen ranges have.
	Below *Counterexample `json:"below,omitzero"`
	// Plainer is a formula that is enough where no number is 0 or negative.
	Plainer string `json:"plainer,omitzero"`

	// Where no formula was found, these help a person to go on.
	Positions [][]Literal `json:"positions,omitzero"`
	Near      []NearMiss  `json:"near,omitzero"`
	Sequence  []Literal   `json:"sequence,omitempty"`
	Learned   []string    `json:"learned,omitempty"`
	Reduced   *Reduced    `json:"reduced,omitzero"`
}

// Reduced is a small table that says as much as the positions do.
type Reduced struct {
	Names   []string  `json:"names"`             // of its features
	Rows    [][]int64 `json:"rows"`              // the first few: each has the features, and then the value
	OfParts bool      `json:"of_parts,omitzero"` // the values are those of one part of a sum
}

// NearMiss is a formula that fits all but a few positions.
type NearMiss struct {
	Formula        string      `json:"formula"`
	ExceptionCount int         `json:"exception_count"`
	Exceptions     [][]Literal `json:"exceptions"` // the first few
}

// ProofResult says how something was proved, or what kept a proof out of reach.
type ProofResult struct {
	Obstacle *ErrorResponse `json:"obstacle,omitzero"`
	Proof    string         `json:"proof,omitzero"`
	States   int            `json:"states,omitzero"` // of an automaton that stands in place of a formula
}

// Pattern finds formulas, and proves those that it can.
func (g *Game) Pattern(ctx context.Context, request PatternRequest) (*PatternResponse, error) {
	st, doubts, err := g.study(ctx, request.Ranges, request.Budget)
	if err != nil {
		return nil, err
	}
	if err := st.Use(request.Using...); err != nil {
		return nil, err
	}
	of := request.Of
	if of == game.RemotenessMeasure { // no formula is sought for that
		of = ""
	}
	format, err := g.format(request.Judge, of)
	if err != nil {
		return nil, err
	}
	isForJudge := request.Main || format.Answer != nil
	if isForJudge {
		of, err = measureFor(format)
		if err != nil {
			return nil, err
		}
		// Who wins on points is often plain only from a formula for the score, so both are sought.
		if of == game.OutcomeMeasure && request.Of == "" && g.session.Rules.Traits.Scoring {
			of = ""
		}
	}
	report, err := st.Pattern(ctx, of)
	if err != nil {
		return nil, err
	}
	response := &PatternResponse{Doubts: doubts, Report: report, LeftOut: report.Faults}
	if report.Chosen != nil {
		response.Chosen = listOf(report.Chosen, chosenRangeOf)
	}
	fields := map[study.Subject]**Formula{
		study.Losing: &response.Losing,
		study.Drawn:  &response.Drawn,
		study.Grundy: &response.Grundy,
		study.Score:  &response.Score,
	}
	var proofs []*study.Proof
	for _, found := range report.Formulas {
		found.Obstacle = g.respellObstacle(found.Obstacle)
		*fields[found.Subject] = formulaOf(report, found)
		proofs = append(proofs, found.Proof)
		if found.Status != session.NotFound {
			response.Functions = append(response.Functions, found.Function)
		}
	}
	if isForJudge {
		if err := addAnswer(ctx, response, st, format, request.Main); err != nil {
			return nil, err
		}
	}
	response.Certificate = g.certificateOf(proofs)
	if request.Describe {
		var text strings.Builder
		g.Text(&text).Pattern(report)
		response.Text = text.String()
	}
	return response, nil
}

func formulaOf(report *study.Report, found *study.Formula) *Formula {
	f := &Formula{
		Status:      found.Status,
		Scope:       found.Scope,
		Checked:     found.Checked + found.Larger,
		Larger:      found.Larger,
		Sampled:     report.Sampled,
		ProofResult: proofResultOf(found.Proof, found.Obstacle),
		Beyond:      counterexampleOf(found.FailureBeyond()),
		Below:       counterexampleOf(found.Below),
	}
	if found.Body != nil && !found.IsAutomaton() {
		f.Formula = found.Body.Expression()
	}
	if found.Readable != nil {
		f.Formula = found.Readable.Expression()
		f.FormulaStatus = session.Checked
		f.FormulaFailsBeyond = found.ReadableFails
	}
	if found.Plainer != nil {
		f.Plainer = found.Plainer.Expression()
	}
	if found.Status != session.NotFound {
		f.Code = formula.Source(formula.Python, found.Function)
		return f
	}
	f.Learned = found.Lessons.Facts
	f.Reduced = reducedOf(found.Lessons.Reduced)
	clues := render.CluesOf(report, found.Subject)
	f.Sequence = listOf(clues.Sequence, literalOf)
	if found.Subject.IsCondition() {
		f.Positions = listOf(clues.Rows, pointOf)
		f.Near = listOf(found.Near, nearMissOf)
	}
	return f
}

func reducedOf(table *search.Reduced) *Reduced {
	const mostRows = 1000
	if table == nil {
		return nil
	}
	flatten := func(row search.Row) []int64 { return append(slices.Concat(row.Cells...), row.Value) }
	return &Reduced{Names: table.Names, Rows: listOf(firstOf(table.Rows, mostRows), flatten), OfParts: table.OfParts}
}

func nearMissOf(miss study.Miss) NearMiss {
	return NearMiss{miss.Formula, len(miss.Exceptions), listOf(firstOf(miss.Exceptions, render.MostClues), pointOf)}
}

// pointOf gives a row's value on each axis.
func pointOf(row session.Row) []Literal { return listOf(row.Point, literalOf) }

func proofResultOf(proof *study.Proof, obstacle error) ProofResult {
	switch {
	case obstacle != nil:
		return ProofResult{Obstacle: new(ErrorOf(obstacle))}
	case proof != nil:
		return ProofResult{Proof: proof.Method, States: proof.States}
	}
	return ProofResult{}
}

func (g *Game) respellObstacle(obstacle error) error {
	if obstacle == nil {
		return nil
	}
	return Respell(obstacle, g.front.Spelling)
}

// certificateOf gathers those proofs that can be saved, or gives nil if there are none.
func (g *Game) certificateOf(proofs []*study.Proof) *certificate.File {
	file := &certificate.File{Set: g.settings, Misere: g.misere}
	for _, proof := range proofs {
		if proof != nil && proof.Certificate != nil && !slices.Contains(file.Proofs, proof.Certificate) {
			file.Proofs = append(file.Proofs, proof.Certificate)
		}
		if proof != nil && proof.Period != nil && !slices.Contains(file.Periods, proof.Period) {
			file.Periods = append(file.Periods, proof.Period)
		}
	}
	if file.Proofs == nil && file.Periods == nil {
		return nil
	}
	return file
}
