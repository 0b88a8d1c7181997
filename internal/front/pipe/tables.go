package pipe

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/view/canvas"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type tableRequest struct {
	api.TableRequest
	drawing
	// Format is "text", "csv" or "bfile". Without that or a drawing, the rows are sent.
	Format string `json:"format"`
	Width  int    `json:"width"`
}

// tableHead is the response to a request for rows, which have been sent before it.
type tableHead struct {
	Axes []string `json:"axes"`
}

type tableRow struct {
	*api.TableRow
	Point []api.Literal `json:"point"` // its value on each axis
}

const (
	rowsInLine = 1000
	mostRows   = 10_000_000 // the client holds them all, at some hundreds of bytes each
)

func table(c *call, g *api.Game, request tableRequest) (reply, error) {
	response, err := g.Table(c.ctx, request.TableRequest)
	if err != nil {
		return reply{}, err
	}
	if response.Layout.Domain.Size() > mostRows && request.Only == "" && request.Where == "" {
		return reply{}, diag.Limitf("a table here has at most %s", diag.Count(mostRows, "row")).
			Fixf("narrow the ranges, or use count, or the command grundy table")
	}
	if request.Draw == "" && request.Format == "" {
		return sendRows(c, response)
	}
	var answer reply
	var text strings.Builder
	layout := response.Layout
	layout.Width = request.Width
	var rendered render.Table
	switch {
	case request.Draw != "":
		draw := func(picture *canvas.Picture) error { return request.addTo(&answer, picture) }
		rendered, err = render.NewPlot(response.Title, layout, draw)
	case request.Format == "csv":
		rendered = render.CSVTable(&text, layout)
	case request.Format == "bfile":
		rendered, err = render.BFile(&text, layout)
	default:
		rendered, err = g.Text(&text).Table(layout)
	}
	if err != nil {
		return reply{}, err
	}
	if err := response.Rows(func(row *api.TableRow) error { return rendered.Row(row.Row) }); err != nil {
		return reply{}, err
	}
	err = rendered.End()
	answer.Text = text.String()
	return answer, err
}

func sendRows(c *call, response *api.TableResponse) (reply, error) {
	rows := []json.RawMessage{}
	err := response.Rows(func(row *api.TableRow) error {
		encoded, err := json.Marshal(tableRow{row, row.Point()}) // a row holds only until the next is read
		if err != nil {
			return err
		}
		rows = append(rows, encoded)
		if len(rows) < rowsInLine {
			return nil
		}
		err = c.out.send(c.ID, "rows", rows)
		rows = rows[:0]
		return cmp.Or(err, c.ctx.Err())
	})
	if err != nil {
		return reply{}, err
	}
	head := tableHead{Axes: []string{}}
	for _, axis := range response.Layout.Domain.Axes {
		head.Axes = append(head.Axes, axis.Name)
	}
	return reply{Response: head}, c.out.send(c.ID, "rows", rows)
}

func count(c *call, g *api.Game, request api.CountRequest) (reply, error) {
	response, err := g.Count(c.ctx, request)
	if err != nil {
		return reply{}, err
	}
	n := response.Count
	return described(g, response, func(text render.Text) { text.Counts(n.Win, n.Loss, n.Draw, response.Method) }), nil
}
