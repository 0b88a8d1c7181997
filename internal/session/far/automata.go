package far

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/maths/numbers"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// automata is the provedValues of a proof by automata. They hold throughout its region, which play never leaves.
type automata struct {
	*reader
	checker *certificate.Checker
	values  certificate.Values
	// leading holds the automata of the turns that lead to a value. Each is made when it is first needed.
	leading map[leadingKey]*automaton.DFA
}

// leadingKey names a family of moves, and an outcome. With Grundy values, the value is on a track instead.
type leadingKey struct {
	family  int
	outcome game.Outcome
}

func newAutomata(ctx context.Context, m mover, proof *certificate.Proof) (*automata, error) {
	a := &automata{leading: map[leadingKey]*automaton.DFA{}}
	err := automaton.Try(func() {
		a.checker = certificate.NewChecker(ctx, m.file, proof)
		a.values = a.checker.AdoptValues(proof.Values)
		a.reader = &reader{mover: m, start: a.checker.Start, bounds: proof.Cells, moves: a.checker.Moves()}
	})
	return a, err
}

func (a *automata) value(_ context.Context, args eval.Value) (game.Value, bool) {
	subgames, fits := a.subgames(args)
	if !fits {
		return game.Value{}, false
	}
	total := new(big.Int)
	for _, g := range subgames {
		word := a.checker.LongWord(g.tracks...)
		switch {
		case !a.checker.Region.Accepts(word):
			return game.Value{}, false
		case a.values.Grundy == nil: // then there is just one subgame
			return outcomeValue(a.outcome(word), a.file.Traits), true
		}
		total = numbers.NimSum(total, a.grundy(g))
	}
	return game.OfBigGrundy(total), true
}

func (a *automata) outcome(word []int) game.Outcome {
	switch {
	case a.values.Losing.Accepts(word):
		return game.Loss
	case !a.values.Drawn.IsEmpty() && a.values.Drawn.Accepts(word):
		return game.Draw
	}
	return game.Win
}

// grundy gives the value of a subgame in the region, each of which is proved to have just one.
func (a *automata) grundy(g subgame) *big.Int {
	return a.checker.Complete(a.values.Grundy, g.tracks...)
}

func (a *automata) movesTo(
	ctx context.Context, part rules.Part, wanted game.Value, most int,
) (moves []rules.Move, areAll bool, err error) {
	value, _ := a.value(ctx, part.Rep)
	subgames, _ := a.subgames(part.Rep)
	a.checker.SetContext(ctx)
	areAll = true
	err = automaton.Try(func() {
		for _, g := range subgames {
			if len(moves) > most {
				areAll = false
				return
			}
			given := g.tracks
			if a.values.Grundy != nil { // the other subgames keep their values
				given = append(slices.Clip(given), numbers.NimSum(grundyOf(wanted), grundyOf(value), a.grundy(g)))
			}
			s := a.at(ctx, a.checker.System, part, g)
			for i, family := range a.moves {
				listing := a.checker.List(a.turnsLeadingTo(leadingKey{i, wanted.Outcome}), given...)
				turns, areAllTurns := fromBothEnds(listing, most)
				areAll = areAll && areAllTurns
				for _, turn := range turns {
					moves = append(moves, s.move(family, turn))
				}
			}
		}
	})
	return moves, areAll, err
}

// turnsLeadingTo accepts a position, the Grundy value if there are such, and a turn whose move leads to that value.
func (a *automata) turnsLeadingTo(key leadingKey) *automaton.DFA {
	c, family := a.checker, a.moves[key.family]
	tracks := automaton.Numbered(c.Width)
	var leads *arith.Cond
	if a.values.Grundy != nil {
		key.outcome = 0
		tracks = append(tracks, c.Width)
		leads = c.HasGrundyValue(a.values.Grundy, family.Parts, arith.Variable(c.Width))
	} else {
		leads = a.hasOutcome(family.Parts, key.outcome)
	}
	if a.leading[key] == nil {
		a.leading[key] = c.Widen(c.Compile(arith.And(family.Holds, leads)), append(tracks, family.Loops...))
	}
	return a.leading[key]
}

// hasOutcome says that a state in the region is lost or drawn. Without Grundy values, it must be one position.
func (a *automata) hasOutcome(parts []symbolic.Part, outcome game.Outcome) *arith.Cond {
	switch {
	case a.values.Grundy != nil && outcome == game.Loss:
		return a.checker.HasGrundyValue(a.values.Grundy, parts, arith.Number(0))
	case a.values.Grundy != nil:
		return arith.False
	case outcome == game.Loss:
		return a.checker.In(a.values.Losing, parts[0].Cells)
	}
	return a.checker.In(a.values.Drawn, parts[0].Cells)
}
