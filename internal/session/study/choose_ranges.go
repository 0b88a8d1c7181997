package study

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// kind is a kind of value that ranges can run through.
type kind int64

const (
	intKind kind = iota
	listKind
	textKind
	kindCount // of those that are found by trial

	annotatedKind = kindCount // a permutation, a tree, a graph or a grid
)

// mostVaried is the most parameters for which ranges are picked.
const mostVaried = 8

// choice is the ranges that Grundy has picked, and what it has learned on the way.
type choice struct {
	ranges input.Ranges
	// taken has some values of the parameters that start takes. It is nil if start has refused none.
	taken []point
	// moreLetters has, by the name of each string, the letters that are tried beyond the ranges.
	moreLetters map[string][]rune
}

// chooseRanges fills in ranges for a user who gave none. Rules do not declare the kinds of their parameters,
// so it finds those by trial. With at, the ranges are for moves even if there is a start.
func chooseRanges(
	ctx context.Context, s *session.Session, spec input.Ranges, at bool, limit time.Duration,
) (choice, error) {
	entry := s.Entry(at)
	swept := len(s.Sweeps) > 0 // a setting varies already, so the position need not
	parameters := parametersToVary(entry, swept)
	if len(parameters) == 0 && swept {
		return choice{ranges: spec}, nil
	}
	if len(parameters) == 0 || len(parameters) > mostVaried {
		return choice{}, missingRanges(entry)
	}
	t := trial{session: s, at: at, parameters: parameters, alphabet: spec.Alphabet, alphabetGiven: spec.Alphabet != ""}
	t.stuckAfter = min(limit/stepsInLimit, longestWaitForMoves)
	if t.alphabet == "" {
		t.alphabet = guessAlphabet(s.Rules.Syntax())
	}
	found, err := t.findKinds(ctx)
	if errors.Is(err, errStuck) { // on every example, so the rules may just be slow
		t.stuckAfter = limit
		found, err = t.findKinds(ctx)
	}
	if err == nil {
		return t.choose(ctx, spec, found, limit/stepsInLimit), nil
	}
	fault := diag.From(err)
	if fault.Kind != diag.Input {
		return choice{}, err
	}
	if missing := t.missingAnnotation(ctx); missing != nil {
		return choice{}, missing
	}
	fault = fault.Notef("this position was tried since no ranges were given")
	return choice{}, fault.Fixf("annotate each parameter as int, str or list[int]; or, after the game, "+
		"give a value or LOW..HIGH for each of: %s", strings.Join(entry.Names(), " "))
}

const (
	// No one step of the choice may take more than this part of its time.
	stepsInLimit = 5
	// longestWaitForMoves is how long the moves of a small position may take, before they are thought never to end.
	longestWaitForMoves = 250 * time.Millisecond
)

// choose learns the numbers and the letters of each parameter. Fitting the ranges to start has a limit of its own.
func (t trial) choose(ctx context.Context, spec input.Ranges, r *reading, forFitting time.Duration) choice {
	t.learnLowerEnds(ctx, r)
	alphabets, moreLetters := t.learnAlphabets(ctx, r)
	b := t.usualBox(r, alphabets)
	c := choice{moreLetters: moreLetters}
	if len(spec.Lengths) == 0 {
		ctx, cancel := context.WithTimeout(ctx, forFitting)
		defer cancel()
		b, c.taken = t.fit(ctx, r, b)
	}
	c.ranges = withBox(spec, b)
	return c
}

// chooseRangesWithin is chooseRanges for rules that may be too slow for a budget.
func chooseRangesWithin(
	ctx context.Context, budget time.Duration, s *session.Session, spec input.Ranges, at bool,
) (choice, error) {
	limit := max(budget/2, leastSetUpTime)
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	c, err := chooseRanges(limited, s, spec, at, limit)
	if err != nil && ctx.Err() == nil && (limited.Err() != nil || errors.Is(err, errStuck)) {
		return c, diag.Limitf("the rules took too long on the small positions that were tried in place of ranges").
			Fixf("give ranges, or allow more with %v", diag.Option("budget"))
	}
	return c, err
}

func missingRanges(entry input.Entry) error {
	if len(entry.Parameters) == 0 {
		return diag.Inputf("start has no parameter, so there is only one position to go through").
			Fixf("use solve; or put %v before ranges for the parameters of moves", diag.Option("at"))
	}
	return diag.Inputf("the ranges are missing").
		Fixf("after the game, give a value or LOW..HIGH for each of: %s", strings.Join(entry.Names(), " "))
}

func hasDefault(p eval.Parameter) bool { return !p.Default.IsAbsent() }

// parametersToVary gives those that get a range. One with a default, such as the last move or a bound, keeps it,
// unless nothing else would vary: a formula for one position says nothing.
func parametersToVary(entry input.Entry, swept bool) []eval.Parameter {
	allHaveDefaults := len(entry.Parameters) > 0 && hasDefault(entry.Parameters[0])
	if swept || !allHaveDefaults {
		return slices.DeleteFunc(slices.Clone(entry.Parameters), hasDefault)
	}
	for i, p := range entry.Parameters {
		if _, known := kindOf(p.Default); !known {
			return entry.Parameters[:i]
		}
	}
	return entry.Parameters
}

// kindOf gives the kind of a default, if it is one that ranges can run through.
func kindOf(v eval.Value) (_ kind, known bool) {
	switch v.Kind() {
	case eval.KindInt, eval.KindBig:
		return intKind, true
	case eval.KindTuple, eval.KindList:
		return listKind, true
	case eval.KindStr:
		return textKind, true
	}
	return 0, false
}
