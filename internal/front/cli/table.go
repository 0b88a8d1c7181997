package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type tableFlags struct {
	gameFlags
	request api.TableRequest
	format  string
	width   int
	count   bool
	plot    plotFile
	sample  sampleFlags
}

func tableCommand(c *console) *cobra.Command {
	t := &tableFlags{gameFlags: gameFlags{patient: true}}
	cmd := &cobra.Command{
		Use:   "table GAME RANGES",
		Short: "Give the values of many positions",
		Long: `Give the values of many positions.

RANGES has a word wherever a position would: a value, or LOW..HIGH with both
ends included. One range is shown as a sequence, and two as a grid.`,
		Example: `  grundy table marbles.py 0..30
  grundy table marbles.py 0..69 --width 7 --of grundy
  grundy table wythoff.py 0..20 0..20 --only losing --where 'x <= y'
  grundy table wythoff 0..100 0..100 --plot wythoff.png
  grundy table heaps.py 1..7 --len 1..3 --format csv
  grundy table digits.py --alphabet 01 --len 1..8
  grundy table marbles.py '1..10**18' --count
  grundy table take.py 0..30 --set most=1..9
  grundy table marbles.py 1..100000 --sample 20 --seed 1 --counted --answers 1.out`,
		RunE: t.run(c, t.table),
	}
	f := cmd.Flags()
	declareMeasure(cmd, &t.request.Of, "the value to show", game.FormMeasures...)
	f.Var(oneOf(&t.format, "text", "csv", "json", "bfile"), "format",
		"the form of the output; bfile is the OEIS's (default text)")
	f.Var(oneOf(&t.request.Only, "losing", "winning", "drawn"), "only", "keep the positions of one outcome")
	f.Var(count[int]{&t.width, 1}, "width", "fold a sequence into rows of so many")
	f.BoolVar(&t.count, "count", false, "give only how many positions have each outcome")
	f.Var(&t.plot, "plot", "draw one or two ranges, or the thermographs of a few values, to a .png or a .svg file")
	declareRanges(cmd, &t.request.Ranges)
	t.sample.declare(cmd)
	t.declare(cmd)
	return cmd
}

func (t *tableFlags) table(j *job) error {
	if t.plot != "" && t.namesFormat() {
		return diag.Inputf("--plot draws the table in place of writing it").Fixf("drop --plot, or the other format")
	}
	if err := t.refuseTwoFormats(t.format); err != nil {
		return err
	}
	t.request.Words = j.words
	t.request.At = t.at
	t.request.Answer = t.sample.judge.Answer
	if t.count {
		return t.writeCounts(j)
	}
	if t.sample.count > 0 {
		return t.drawSample(j)
	}
	if err := t.refuseIdleFlags(); err != nil {
		return err
	}
	response, err := j.game.Table(j.ctx, t.request)
	if err != nil {
		return err
	}
	return t.write(j, response)
}

// writeCounts gives how many positions have each outcome, in place of the rows.
func (t *tableFlags) writeCounts(j *job) error {
	rowFlags := []string{"only", "width", "plot", "answer", "sample", "input", "counted", "answers", "seed", "words"}
	if t.format == "csv" || t.format == "bfile" {
		rowFlags = append(rowFlags, "format")
	}
	if err := t.refuse("shapes the rows, and --count gives none", "drop it, or --count", rowFlags...); err != nil {
		return err
	}
	response, err := j.game.Count(j.ctx, api.CountRequest{Ranges: t.request.Ranges})
	if err != nil {
		return err
	}
	if t.json || t.format == "json" {
		return j.encode(response)
	}
	j.text().Counts(response.Count.Win, response.Count.Loss, response.Count.Draw, response.Method)
	return nil
}

func (t *tableFlags) namesFormat() bool { return t.json || t.format != "" }

// showsNumber reports whether --of asks for more than the outcome.
func (t *tableFlags) showsNumber() bool {
	return t.request.Of != "" && t.request.Of != game.OutcomeMeasure
}

// refuseIdleFlags fails if a flag has nothing to do in the table that the others ask for.
func (t *tableFlags) refuseIdleFlags() error {
	err := t.refuse("shapes a sample", "add, say: --sample 20", "input", "counted", "answers", "seed", "words")
	if err != nil {
		return err
	}
	if t.format == "bfile" && t.request.Only != "" && t.showsNumber() {
		return diag.Inputf("--of does nothing here: with --only, a b-file lists the positions and not their values").
			Fixf("drop --of or --only, or use --format csv")
	}
	isText := !t.json && t.plot == "" && (t.format == "" || t.format == "text")
	if !isText {
		return t.refuse("folds a sequence that is written as text", "drop it, or the other format", "width")
	}
	return nil
}

// write puts out a table's rows as they are solved.
func (t *tableFlags) write(j *job, response *api.TableResponse) error {
	if t.json || t.format == "json" {
		return response.Rows(func(row *api.TableRow) error { return j.encode(row) })
	}
	if t.request.Answer != "" {
		return t.writeAnswers(j, response)
	}
	table, err := t.renderer(j, response)
	if err != nil {
		return err
	}
	var withoutGrundy int64
	err = response.Rows(func(row *api.TableRow) error {
		if row.Row.Grundy == game.None {
			withoutGrundy++
		}
		return table.Row(row.Row)
	})
	if err != nil {
		return err
	}
	if err := table.End(); err != nil {
		return err
	}
	hasEveryMeasure := t.format == "csv" && response.Layout.Of == ""
	if hasEveryMeasure && withoutGrundy > 0 && slices.Contains(response.Layout.Traits.Measures(), game.GrundyMeasure) {
		j.note("the column grundy is empty in " + diag.Count(withoutGrundy, "row") +
			"; --of grundy gives every value that there is, and Smith's where play can go round a cycle")
	}
	return nil
}

func (t *tableFlags) renderer(j *job, response *api.TableResponse) (render.Table, error) {
	layout := response.Layout
	layout.Width = t.width
	switch {
	case t.plot != "":
		return render.NewPlot(response.Title, layout, t.plot.save)
	case t.format == "csv":
		return render.CSVTable(j.out, layout), nil
	case t.format == "bfile":
		return render.BFile(j.out, layout)
	}
	return j.text().Table(layout)
}
