package far

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/parts"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/study"
)

const (
	// hopelessDigits is the count of moves, as a power of ten, past which even a poor estimate leaves a search no hope.
	hopelessDigits = 12
	// guessBudget bounds the search for a formula that cannot be proved.
	guessBudget = 1500 * time.Millisecond
	// guessRunTime bounds running it on a position. It may ask for the divisors of a huge number.
	guessRunTime = 300 * time.Millisecond
)

func isHopeless(reach session.Reach) bool { return reach.Measured && reach.Moves > hopelessDigits }

// largestPart gives the part of a state that is hardest to search, and how hard.
func (a *answerer) largestPart(ctx context.Context, state rules.State) (rules.Part, session.Reach) {
	part := a.Largest(slices.Collect(slices.Chunk(state, 1)))[0]
	return part, a.Reach(ctx, part)
}

// unproved is a far state, and what keeps it from having a proof.
type unproved struct {
	state    rules.State
	obstacle error
}

// BeforeSearch implements session.Prover. It warns once in a session.
func (a *answerer) BeforeSearch(ctx context.Context, states []rules.State) {
	a.follow()
	// A pruned search may well finish.
	if a.unproved == nil || a.warned || a.isQuick || !a.WarnsOfSearches() {
		return
	}
	state, obstacle := a.unproved.state, a.unproved.obstacle
	a.unproved = nil
	part, reach := a.largestPart(ctx, state)
	if obstacle == nil || !reach.Measured || a.Largest(states).Key() != state.Key() {
		return
	}
	if a.IsOfItem() && !reach.IsBeyondSearch() { // a proof is tried for an item that is only slow to search
		return
	}
	a.warned = true
	cause := diag.From(obstacle)
	warning := diag.Limitf("this position looks too large to search, and it has no proof: %s", cause.Message).
		At(cause.Place)
	if len(state) > 1 && a.hasSums() {
		warning.Notef("a sum needs the Grundy values of its parts, and not just their outcomes")
	}
	a.addWhyNoSum(warning, part)
	if reach.AtLeast {
		warning.Notef("play soon comes to a position with more than %s moves", roughly(math.Pow(10, reach.Moves/2)))
	} else {
		warning.Notef("a search would make about 10^%.0f moves", math.Floor(reach.Moves))
	}
	if reach.Largest > 1 {
		warning.Notef("it can reach numbers of about %s", roughly(reach.Largest))
	}
	if isHopeless(reach) && len(state) == 1 {
		a.addGuess(ctx, warning, part, reach)
	}
	a.Warn(warning.Fixf("the search goes on; interrupt it, and take a smaller position or try grundy pattern"))
}

// addWhyNoSum adds a note to a message, if a position has a list that is not shown to be a sum of its items.
// Such a list is answered item by item, whatever its arithmetic, so a small change to the rules may well help.
func (a *answerer) addWhyNoSum(message *diag.Error, part rules.Part) {
	if a.IsOfItem() || !a.hasSums() {
		return
	}
	_, err := parts.Find(a.Rules, part.Rep)
	if err == nil || errors.Is(err, parts.ErrNoList) {
		return
	}
	cause := diag.From(err)
	if cause.Place.Line == 0 {
		message.Notef("%s", cause.Message)
		return
	}
	message.Notef("%s (line %d: %s)", cause.Message, cause.Place.Line, strings.TrimSpace(cause.Place.Source))
}

// roughly writes a number with one digit that counts, rounded down.
func roughly(n float64) string {
	unit := math.Pow(10, math.Floor(math.Log10(n)))
	return diag.Grouped(int64(math.Floor(n/unit) * unit))
}

// AfterLimit implements session.Prover. The estimate may have been too hopeful, so it tries for a proof after all.
func (a *answerer) AfterLimit(ctx context.Context, states []rules.State, limit *diag.Error) ([]session.Finding, error) {
	a.follow()
	largest := a.Largest(states)
	if a.IsNear(largest) || !a.mayGiveWanted() {
		return nil, limit
	}
	if ctx.Err() == nil {
		obstacle, err := a.seekFor(ctx, largest, func(part rules.Part) bool { return !a.IsNear(rules.State{part}) })
		findings := make([]session.Finding, len(states))
		if obstacle == nil && err == nil {
			err = a.settle(ctx, states, findings)
		}
		if err == nil && unsettled(states, findings) == nil {
			return findings, nil
		}
	}
	if len(a.attempts) == 0 {
		return nil, limit
	}
	// What has been found out is worth telling even when the time is up. The trials that lead to it are remembered.
	if part, reach := a.largestPart(context.WithoutCancel(ctx), largest); len(largest) == 1 && reach.Measured {
		if !a.warned {
			a.addWhyNoSum(limit, part)
		}
		a.addGuess(ctx, limit, part, reach)
	}
	return nil, limit
}

// noteGuess keeps a formula for the losing positions that is not proved, and has failed nowhere.
func (t *attempt) noteGuess(f *study.Formula) {
	if f.Subject == study.Losing && f.Status == session.Checked && f.Failure == nil {
		t.guess, t.guessed = f, true
	}
}

// addGuess adds a note to a message, if some formula fits the small positions of a family.
func (a *answerer) addGuess(ctx context.Context, message *diag.Error, part rules.Part, reach session.Reach) {
	if a.IsOfItem() { // who loses one item says nothing of the list
		return
	}
	families := a.familiesOf(ctx, part, reach)
	if len(families) == 0 || a.attempts[families[0].key()] == nil {
		return
	}
	// A family of one length that the position has is the likelier to have a formula.
	f := families[max(slices.IndexFunc(families, func(f family) bool { return !f.anyLength }), 0)]
	tried := a.attempts[f.key()]
	if tried == nil {
		return
	}
	if !tried.guessed && ctx.Err() == nil {
		tried.guessed = true
		// A search for a guess that fails leaves nothing to tell.
		_ = a.inStudy(ctx, f, guessBudget, func(st *study.Study) error {
			report, err := st.Pattern(ctx, game.OutcomeMeasure)
			if err == nil {
				tried.noteGuess(report.Formulas[0])
			}
			return err
		})
	}
	if guess := tried.guess; guess != nil {
		const longestFormula = 200
		const lead = "a guess, which fits the small positions and is not proved"
		message.Notef("%s: the player to move loses exactly when %s%s", lead,
			diag.Clip(guess.Body.String(), longestFormula), a.guessAt(ctx, guess, part))
	}
}

// guessAt gives the end of a sentence about what a guess says of a position, or "" if that is not soon found.
func (a *answerer) guessAt(ctx context.Context, guess *study.Formula, part rules.Part) string {
	entry, module := a.Entry(atMoves), a.Rules.Module()
	brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), guessRunTime)
	defer cancel()
	module.SetContext(brief)
	defer module.SetContext(ctx)
	function, err := input.Formula(module, a.Rules.Parameters(), "the guess", guess.Body.String(), namesOf(entry))
	if err != nil {
		return ""
	}
	loses, err := module.Call(function, entry.Grouped(part.Rep.Items())...)
	if err != nil {
		return ""
	}
	if loses.Truth() {
		return ", and so would lose here"
	}
	return ", and so would not lose here"
}

// namesOf gives those of the parameters, without a star.
func namesOf(entry input.Entry) (names []string) {
	for _, p := range entry.Parameters {
		names = append(names, p.Name)
	}
	return names
}
