package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/sys/machine"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type tableFlags struct {
	gameFlags
	render.TableOptions
	ranges       input.Ranges
	format, only string
	sampleFlags
	plot plotFile
}

var filters = map[string]game.Outcome{"losing": game.Loss, "winning": game.Win, "drawn": game.Draw}

func tableCommand(c *console) *cobra.Command {
	t := &tableFlags{}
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
  grundy table take.py 0..30 --set most=1..9
  grundy table marbles.py 1..100000 --sample 20 --seed 1 --counted --answers 1.out`,
		RunE: t.run(c, t.obeying(t.table)),
	}
	f := cmd.Flags()
	declareMeasure(cmd, &t.TableOptions.Of, "the value to show")
	f.Var(choice[string]{&t.format, []string{"text", "csv", "json", "bfile"}}, "format", "the form of the output; bfile is the OEIS's (default text)")
	f.Var(choice[string]{&t.only, []string{"losing", "winning", "drawn"}}, "only", "keep the positions of one outcome")
	f.Var(count[int]{&t.Width, 1}, "width", "fold a sequence into rows of so many")
	f.Var(&t.plot, "plot", "draw one or two ranges, to a .png or a .svg file")
	declareRanges(cmd, &t.ranges)
	t.declareSample(cmd)
	t.declare(cmd)
	return cmd
}

// refuseIdle fails if one flag leaves another with nothing to do.
func (t *tableFlags) refuseIdle() error {
	if t.plot != "" && (t.json || t.format != "") {
		return diag.Inputf("--plot draws the table in place of writing it").Fixf("drop --plot, or the other format")
	}
	if err := t.refuseTwoFormats(t.format); err != nil {
		return err
	}
	if t.count > 0 {
		return t.refuseIdleInSample()
	}
	err := t.refuse("shapes a sample", "add, say: --sample 20", "input", "counted", "answers", "seed", "words")
	if err != nil {
		return err
	}
	if t.format == "bfile" && t.only != "" && t.showsNumber() {
		return diag.Inputf("--of does nothing here: with --only, a b-file lists the positions and not their values").
			Fixf("drop --of or --only, or use --format csv")
	}
	if t.json || t.plot != "" || t.format != "" && t.format != "text" {
		return t.refuse("folds a sequence that is written as text", "drop it, or the other format", "width")
	}
	return nil
}

// showsNumber reports whether --of asks for more than the outcome.
func (t *tableFlags) showsNumber() bool {
	return t.TableOptions.Of != "" && t.TableOptions.Of != game.OutcomeMeasure
}

func (t *tableFlags) table(j *job) (err error) {
	if err := t.refuseIdle(); err != nil {
		return err
	}
	t.ranges.Words = j.RangeWords(j.words)
	t.Filtered = t.only != ""
	t.TableOptions.Memory = machine.WithDefaults(t.Limits).Memory
	j.Wanted = t.TableOptions.Of
	if err := checkMeasure(t.TableOptions.Of, j.Rules.Traits); err != nil {
		return err
	}
	t.doubt(j, j.Additions(j.ctx, j.words, t.at))
	t.Domain, err = j.Domain(j.ctx, t.ranges, t.at)
	if err != nil {
		return err
	}
	if t.count > 0 {
		return t.sample(j)
	}
	table, err := t.writer(j)
	if err != nil {
		return err
	}
	err = j.Table(j.ctx, t.Domain, func(row *session.Row) error {
		if t.Filtered && row.Outcome != filters[t.only] {
			return nil
		}
		return table.Row(row)
	})
	if err != nil {
		return err
	}
	return table.End()
}

func (t *tableFlags) writer(j *job) (render.Table, error) {
	switch {
	case t.plot != "":
		return render.NewPlot(strings.Join(append([]string{j.Name}, t.Set...), " ")+map[bool]string{true: ", misère"}[t.Misere], t.TableOptions, t.plot.save)
	case t.json || t.format == "json":
		return render.JSONTable(j.out, t.TableOptions), nil
	case t.format == "csv":
		return render.CSVTable(j.out, t.TableOptions, j.Rules.Traits), nil
	case t.format == "bfile":
		return render.BFile(j.out, t.TableOptions)
	}
	return j.text().Table(t.TableOptions)
}
