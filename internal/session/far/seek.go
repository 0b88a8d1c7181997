package far

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
)

// The most time for a proof about one family. Most take a tenth of a second, and most failures less.
const (
	proofBudget = 5 * time.Second
	// briefBudget is for a position that a search may well finish.
	briefBudget = 1500 * time.Millisecond
)

// attempt is a try at a proof about one family.
type attempt struct {
	forGrundy bool
	budget    time.Duration
	law       *law           // nil if there is none
	obstacle  error          // why not, or why it has no Grundy values
	guess     *study.Formula // for the losing positions, if one was only checked
	guessed   bool           // a guess has been looked for
}

var errSumNeedsParts = diag.Inputf("the outcome of this sum does not follow from the values of its parts")

// seekFor looks for laws about those parts of a state that pass a test. It gives what keeps one out of reach.
func (a *answerer) seekFor(
	ctx context.Context, state rules.State, needsLaw func(rules.Part) bool,
) (obstacle, err error) {
	if len(state) > 1 && !a.hasSums() {
		return errSumNeedsParts, nil
	}
	forGrundy := len(state) > 1 || a.Wanted == game.GrundyMeasure
	for _, part := range state {
		if !needsLaw(part) {
			continue
		}
		if obstacle, err := a.seek(ctx, part, forGrundy); obstacle != nil || err != nil {
			return obstacle, err
		}
	}
	return nil, nil
}

// seek tries one family after another, until a law covers a position.
func (a *answerer) seek(ctx context.Context, part rules.Part, forGrundy bool) (obstacle, err error) {
	isCovered := func() bool {
		by, _ := a.lawFor(ctx, part)
		return by != nil && (by.hasGrundy || !forGrundy)
	}
	if isCovered() {
		return nil, nil
	}
	reach := a.Reach(ctx, part)
	for _, f := range a.familiesOf(ctx, part, reach) {
		tried, err := a.try(ctx, f, forGrundy, a.budgetFor(reach))
		if err != nil || isCovered() {
			return nil, err
		}
		obstacle = moreTelling(obstacle, tried.obstacle)
	}
	return cmp.Or(obstacle, error(errNoFamily)), nil
}

func (a *answerer) budgetFor(reach session.Reach) time.Duration {
	isDoubtful := !reach.Measured || a.Proofs == session.ProofsInPlay && !isHopeless(reach) || a.isQuick
	if isDoubtful && a.Proofs != session.ProofsAlways {
		return briefBudget
	}
	return proofBudget
}

// moreTelling picks one of two obstacles: the later, which is about the likelier family, unless only the earlier one
// has a line.
func moreTelling(earlier, later error) error {
	hasLine := func(err error) bool { return err != nil && diag.From(err).Place.Line > 0 }
	if later == nil || hasLine(earlier) && !hasLine(later) && !isAboutAnyLength(earlier) {
		return earlier
	}
	return later
}

// anyLengthObstacle marks what stood in the way of a proof for lists of any length. The user may never have meant a
// list, so that is told only if there is nothing else to tell.
type anyLengthObstacle struct{ error }

func (o anyLengthObstacle) Unwrap() error { return o.error }

func isAboutAnyLength(err error) bool {
	_, is := errors.AsType[anyLengthObstacle](err)
	return is
}

// try makes an attempt, unless one as thorough has been made. It fails only if the context ends.
func (a *answerer) try(ctx context.Context, f family, forGrundy bool, budget time.Duration) (*attempt, error) {
	earlier := a.attempts[f.key()]
	if earlier != nil && earlier.budget >= budget && (earlier.forGrundy || !forGrundy) {
		return earlier, nil
	}
	tried := &attempt{forGrundy: forGrundy, budget: budget}
	var formulas []*study.Formula
	tried.obstacle = a.inStudy(ctx, f, budget, func(st *study.Study) (err error) {
		formulas, err = st.Prove(ctx, study.ProofNeeds{Grundy: forGrundy, Induction: f.anyLength || f.variesParameter})
		return err
	})
	for _, formula := range formulas {
		if formula.Proof == nil {
			tried.obstacle = cmp.Or(tried.obstacle, formula.Obstacle)
		}
		tried.noteGuess(formula)
	}
	l, err := a.newLaw(ctx, f, formulas)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	tried.obstacle = cmp.Or(err, tried.obstacle)
	if f.anyLength && tried.obstacle != nil {
		tried.obstacle = anyLengthObstacle{tried.obstacle}
	}
	if l != nil && err == nil {
		tried.law = l
		a.laws = append(a.laws, l)
	}
	a.attempts[f.key()] = tried
	return tried, nil
}

// inStudy does some work on a family, in a session of its own, whose searches leave this one's as they were.
func (a *answerer) inStudy(ctx context.Context, f family, budget time.Duration, work func(*study.Study) error) error {
	twin, err := a.Twin(ctx)
	if err != nil {
		return err
	}
	defer twin.Close()
	const chooseRanges = false
	st, err := study.New(ctx, twin, f.ranges, atMoves, chooseRanges, budget)
	if err != nil {
		return err
	}
	return work(st)
}
