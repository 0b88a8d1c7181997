package api

import (
	"context"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/canvas"
	"github.com/grundy-dev/grundy/internal/view/render"
)

// TableViewRequest asks for a small table, whole and ready to be shown. With no ranges, Grundy picks its own.
type TableViewRequest struct {
	Ranges
	MostRows int `json:"most_rows"` // a larger table is refused
}

// TableViewResponse is a whole table, with its positions as text.
type TableViewResponse struct {
	Axes   []string  `json:"axes"` // the names of those that vary
	Ints   bool      `json:"ints"` // they all run through ints
	Rows   []ViewRow `json:"rows"`
	Plot   string    `json:"plot"` // SVG, or "" if the axes cannot be plotted
	Doubts []string  `json:"doubts,omitempty"`
}

// ViewRow is one position of a table.
type ViewRow struct {
	Point []string `json:"point"` // its value on each of the axes
	Text  string   `json:"text"`  // as it is typed
	Value
	*Partizan        // in a table of canonical forms, in place of Value
	Cell      string `json:"cell,omitzero"` // the measure of that which was asked for, as text
}

// TableView solves a small table, and plots it.
func (g *Game) TableView(ctx context.Context, request TableViewRequest) (*TableViewResponse, error) {
	if g.IsValueTable(request.Of) {
		return g.valueTableView(ctx, request)
	}
	st, doubts, err := g.study(ctx, request.Ranges, 0)
	if err != nil {
		return nil, err
	}
	g.session.Proofs = session.ProofsBeyondSearch
	rows, err := g.allRows(ctx, st.Domain, request.MostRows)
	if err != nil {
		return nil, err
	}
	layout := g.layout(st.Domain, request.Of)
	svg, err := plotRows(g.session.Name, layout, rows)
	if err != nil {
		return nil, err
	}
	varying := layout.Varying()
	viewRow := func(row session.Row) ViewRow {
		point := listOf(varying, func(axis int) string { return shape.Text(row.Point[axis]) })
		return ViewRow{Point: point, Text: g.session.Rules.Text(row.State), Value: valueOf(row.Value)}
	}
	return &TableViewResponse{
		Axes:   listOf(varying, func(axis int) string { return st.Domain.Axes[axis].Name }),
		Ints:   layout.IntAxes() != nil,
		Rows:   listOf(rows, viewRow),
		Plot:   svg,
		Doubts: doubts,
	}, nil
}

func (g *Game) allRows(ctx context.Context, domain *session.Domain, most int) ([]session.Row, error) {
	tooMany := tooManyRows(most)
	if domain.Size() > float64(most) {
		return nil, tooMany
	}
	var rows []session.Row
	err := g.session.Table(ctx, domain, func(row *session.Row) error {
		if len(rows) == most { // not every domain knows its size
			return tooMany
		}
		rows = append(rows, *row)
		return nil
	})
	return rows, err
}

func tooManyRows(most int) error {
	return diag.Inputf("a table here has at most %s", diag.Count(int64(most), "position")).
		Fixf("narrow the ranges, or only count their outcomes, with %v", diag.Option("count"))
}

// plotRows gives a table's picture as SVG, or "" if it can have none.
func plotRows(title string, layout render.TableOptions, rows []session.Row) (string, error) {
	var svg strings.Builder
	layout.CompactPlot = true
	table, err := render.NewPlot(title, layout, func(picture *canvas.Picture) error { return picture.SVG(&svg) })
	if err != nil {
		return "", nil
	}
	for i := range rows {
		if err := table.Row(&rows[i]); err != nil {
			return "", err
		}
	}
	err = table.End()
	return svg.String(), err
}
