package cli

import (
	"encoding/csv"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

const answerUsage = "a Python `EXPR` for what the judge prints, such as '(sum(a) + score) // 2'"

// writeAnswers lists each position of a table beside what --answer gives for it, as text or CSV.
func (t *tableFlags) writeAnswers(j *job, response *api.TableResponse) error {
	if t.format == "bfile" {
		return diag.Inputf("a b-file holds the game's own values, and not those of --answer").Fixf("use --format csv")
	}
	if err := t.refuse("shows the game's own values", "drop it, or --answer", "plot", "width"); err != nil {
		return err
	}
	const gap = 2
	columns := tabwriter.NewWriter(j.out, 0, 0, gap, ' ', 0)
	write := func(cells []string) error {
		_, err := fmt.Fprintln(columns, diag.Printable(strings.Join(cells[:len(cells)-1], "  "))+"\t"+
			diag.Printable(cells[len(cells)-1]))
		return err
	}
	flush := columns.Flush
	if t.format == "csv" {
		records := csv.NewWriter(j.out)
		write = records.Write
		flush = func() error { return records.WriteAll(nil) }
	}
	var heading []string
	for _, axis := range response.Layout.Domain.Axes {
		heading = append(heading, axis.Name)
	}
	if err := write(append(heading, "answer")); err != nil {
		return err
	}
	err := response.Rows(func(row *api.TableRow) error {
		var cells []string
		for _, value := range row.Row.Point {
			cells = append(cells, shape.Text(value))
		}
		return write(append(cells, row.Printed.Line))
	})
	if err != nil {
		return err
	}
	return flush()
}
