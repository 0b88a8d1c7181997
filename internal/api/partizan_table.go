package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// IsValueTable reports whether a table would be one of canonical forms, and not of outcomes for a player to move.
func (g *Game) IsValueTable(of game.Measure) bool {
	return slices.Contains(game.FormMeasures, of) || of == "" && g.hasValuesAlone()
}

// valueTable is Table for canonical forms. Each row has all their fields, but the winning moves only if Of names them.
func (g *Game) valueTable(ctx context.Context, request TableRequest) (*TableResponse, error) {
	s, err := g.partizanSession(ctx, request.Of)
	if err != nil {
		return nil, err
	}
	if err := g.refuseBesideValues(request); err != nil {
		return nil, err
	}
	r := request.Ranges
	ranges := input.Ranges{Words: r.Words, Lengths: r.Lengths, Alphabet: r.Alphabet, Where: r.Where, Over: r.Over}
	doubts := g.raise(s.AdditionDoubts(ctx, r.Words, r.At))
	domain, err := s.Domain(ctx, ranges, r.At)
	if err != nil {
		return nil, err
	}
	of := cmp.Or(request.Of, game.FormMeasure)
	withMoves := of == game.LeftBestMeasure || of == game.RightBestMeasure
	rows := func(visit func(*TableRow) error) error {
		return s.ValueTable(ctx, domain, withMoves, func(row *session.Row) error {
			shown := tableRowOf(domain, row)
			shown.Value = Value{}
			shown.Evidence = Evidence{row.Valued.Method, row.Valued.Positions}
			err := s.Forms().Try(ctx, func() { shown.Partizan = partizanOf(s.Forms(), row.Valued.Form) })
			if err != nil {
				return err
			}
			if withMoves {
				shown.addBest(row.Valued, DefaultBest)
			}
			row.Facts = &shown.Shown.Facts
			row.Cell = render.FormCell(shown.Shown, of, s.Shown)
			if of == game.FormMeasure {
				row.Cell = shown.Form // which is abridged less
			}
			return visit(shown)
		})
	}
	return &TableResponse{Rows: rows, Doubts: doubts, Layout: g.layout(domain, of), Title: g.title()}, nil
}

// valueTableView is TableView for canonical forms. It takes no ranges of its own choosing, and has no plot.
func (g *Game) valueTableView(ctx context.Context, request TableViewRequest) (*TableViewResponse, error) {
	table, err := g.valueTable(ctx, TableRequest{Ranges: request.Ranges})
	if err != nil {
		return nil, err
	}
	domain, varying := table.Layout.Domain, table.Layout.Varying()
	if domain.Size() > float64(request.MostRows) {
		return nil, tooManyRows(request.MostRows)
	}
	view := &TableViewResponse{
		Axes:   listOf(varying, func(axis int) string { return domain.Axes[axis].Name }),
		Ints:   table.Layout.IntAxes() != nil,
		Doubts: table.Doubts,
	}
	err = table.Rows(func(row *TableRow) error {
		if len(view.Rows) == request.MostRows {
			return tooManyRows(request.MostRows)
		}
		point := listOf(varying, func(axis int) string { return shape.Text(row.Row.Point[axis]) })
		text := g.session.Rules.Text(row.Row.State)
		view.Rows = append(view.Rows, ViewRow{Point: point, Text: text, Partizan: row.Partizan, Cell: row.Row.Cell})
		return nil
	})
	return view, err
}

// partizanSession gives the session that has the game's values.
func (g *Game) partizanSession(ctx context.Context, of game.Measure) (*session.Session, error) {
	if g.session.Rules.Traits.Partizan {
		return g.session, nil
	}
	twin, err := g.session.PartizanTwin(ctx)
	if twin == nil && err == nil {
		return nil, diag.Inputf("%v %s is for rules with left and right, and these have moves", ofOption, of).
			Fixf("use %v grundy: an impartial position of Grundy value n has the value *n", ofOption)
	}
	return twin, err
}

// refuseBesideValues fails if a table of values is asked for something that takes an outcome.
func (g *Game) refuseBesideValues(request TableRequest) error {
	var option diag.Option
	switch {
	case request.Only != "":
		option = "only"
	case request.Answer != "":
		option = "answer"
	default:
		return nil
	}
	if request.Of == "" {
		return needsTurn(option)
	}
	return diag.Inputf("%v takes outcomes, and %v %s gives none", option, ofOption, request.Of).Fixf("drop one")
}
