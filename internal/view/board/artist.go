package board

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/session/match"
)

// Options say whom boards are drawn for.
type Options struct {
	Viewer int       // the player whose side is at the bottom
	Names  [2]string // of the players, such as "You"
	Across int       // the most stones in a line
}

// Artist draws the positions of one match. It may be kept while moves are made and taken back.
type Artist struct {
	Options
	match  *match.Match
	inputs []eval.Value // of start, or nil

	// One of these makes the scenes.
	drawer *rules.Drawer
	plan   *plan

	frames []*frame // for the first position, and for that after each turn so far
	sides  [2]Side  // for each player
	owners map[string]int
}

// The most that a board may have.
const (
	mostCells   = 1800
	mostFigures = 40 // or heaps
)

// New gives the artist of a match. moves are some of those that can now be made, or nil if they are too many to list.
func New(ctx context.Context, m *match.Match, moves []rules.Move, options Options) (*Artist, error) {
	const usualAcross = 20
	if options.Across <= 0 {
		options.Across = usualAcross
	}
	a := &Artist{Options: options, match: m}
	if start, _ := m.At(0); len(start.Inputs) == 1 {
		a.inputs = start.Inputs[0]
	}
	drawer, err := m.Rules.NewDrawer(ctx)
	if err != nil {
		return nil, err
	}
	a.drawer = drawer
	if drawer == nil {
		a.plan = newPlan(ctx, a, takeSurvey(ctx, m, moves))
	}
	first, err := a.frameAt(ctx, 0)
	if err != nil {
		return nil, err
	}
	a.findSides(first)
	return a, ctx.Err()
}

// IsDeclared reports whether the rules draw their own board.
func (a *Artist) IsDeclared() bool { return a.drawer != nil }

// HidesPosition reports whether a position, as it is typed, may mean nothing to someone who sees the board.
func (a *Artist) HidesPosition() bool {
	if a.plan != nil {
		return a.plan.hidesPosition
	}
	return slices.ContainsFunc(a.frames[0].figures, func(f *figure) bool {
		_, isGrid := f.regions[0].(*grid)
		_, isNetwork := f.regions[0].(*network)
		return isGrid || isNetwork
	})
}

// Codes reports whether a state holds the board as a bit mask, or in some such code: it has a number that is too
// large to count or to name the board's cells.
func (a *Artist) Codes(state rules.State) bool {
	cells := 0
	for _, f := range a.frames[0].figures {
		for _, r := range f.regions {
			cells += r.size()
		}
	}
	isCode := func(v eval.Value) bool { return isNumber(v) && (!v.IsInt() || v.Int() > int64(cells)) }
	hasCode := func(part rules.Part) bool { return slices.ContainsFunc(part.Args.Items(), isCode) }
	return a.HidesPosition() && slices.ContainsFunc(state, hasCode)
}

// Draw gives the board after so many turns, with the ways to make some moves there.
// It gives nil for a position that is too large, or that the rules do not draw.
func (a *Artist) Draw(ctx context.Context, turns int, moves []rules.Move) (*Board, error) {
	f, err := a.frameAt(ctx, turns)
	if err != nil || !f.isDrawn {
		return nil, err
	}
	sheet := a.assemble(f, turns)
	sheet.Ways, err = a.waysOf(ctx, f, sheet, moves)
	if err != nil {
		return nil, err
	}
	isWon := false
	if turns == len(a.match.Turns) && len(moves) == 0 && a.plan != nil {
		ending, err := a.match.Ended(ctx)
		if err != nil {
			return nil, err
		}
		isWon = ending != nil && ending.Winner != game.None
	}
	sheet.Line = a.winningLine(f, sheet, isWon)
	return sheet.rounded(), nil
}

// Name gives that of a move from the position after so many turns.
func (a *Artist) Name(ctx context.Context, turns int, move rules.Move) (string, error) {
	f, err := a.frameAt(ctx, turns)
	if err != nil {
		return "", err
	}
	found, err := a.attemptsAt(ctx, f, move)
	if err != nil {
		return "", err
	}
	return a.nameOf(f, found[0], false), nil
}
