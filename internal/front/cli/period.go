package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type periodFlags struct {
	gameFlags
	plot plotFile
	session.PeriodQuery
	format string
	batch  bool
}

func periodCommand(c *console) *cobra.Command {
	p := &periodFlags{}
	cmd := &cobra.Command{
		Use:   "period GAME",
		Short: "Compute a heap game's sequence, and prove its period",
		Long: `Compute the Grundy values of single heaps until their period is proved, or --max is reached.

GAME is an octal or hexadecimal code, a built-in heap game, or a rule file whose
position is one number. The period of a rule file is observed, not proved.`,
		Example: `  grundy period 0.77
  grundy period 0.6 --max 2^24 --checkpoint officers.checkpoint
  grundy period subtraction --set takes=1,4,13,17 --of outcome
  grundy period grundys-game --max 10000 --format bfile
  printf '0.07\n0.137\n' | grundy period --batch`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if p.batch {
				return p.survey(c, cmd, args)
			}
			return p.run(c, p.obeying(p.period))(cmd, args)
		},
	}
	f := cmd.Flags()
	f.Var(count[int64]{&p.Max, 1}, "max", "the largest heap (default 2^25; 2^13 with splits in three; 2^12 for a rule file)")
	f.BoolVar(&p.KeepGoing, "keep-going", false, "go on to --max even once the period is proved")
	f.StringVar(&p.Checkpoint, "checkpoint", "", "resume from a `FILE` if it exists, and save to it as the run goes")
	declareMeasure(cmd, &p.Of, "the value whose period is sought")
	f.Var(choice[string]{&p.format, []string{"text", "csv", "json", "bfile"}}, "format", "csv and bfile write every value (default text)")
	f.BoolVar(&p.batch, "batch", false, "read a game from each line of standard input, and write a line of JSON for it")
	f.Var(&p.plot, "plot", "draw the sequence too, to a .png or a .svg file")
	p.declare(cmd)
	return cmd
}

func (p *periodFlags) period(j *job) error {
	if len(j.words) > 0 {
		return diag.Inputf("period takes no position").Fixf("drop %s; --max says how far to go", strings.Join(j.words, " "))
	}
	if err := checkMeasure(p.Of, j.Rules.Traits); err != nil {
		return err
	}
	if err := p.refuseTwoFormats(p.format); err != nil {
		return err
	}
	p.At = p.at
	exports := p.format == "csv" || p.format == "bfile"
	p.KeepGoing = p.KeepGoing || (exports || p.plot != "") && p.Max > 0
	sequence, err := j.Period(j.ctx, p.PeriodQuery)
	if err == nil && p.plot != "" {
		err = p.plot.save(render.PeriodPlot(sequence))
	}
	switch {
	case err != nil:
		return err
	case p.json || p.format == "json":
		return render.PeriodObject(sequence).Add("name", j.Name).Line(j.out)
	case exports:
		fmt.Fprintln(j.err, render.PeriodHeadline(sequence))
		return render.SequenceValues(j.out, sequence, p.format == "csv")
	}
	j.text().Period(sequence)
	return nil
}

// survey answers a game on each line, which may have settings after its name.
func (p *periodFlags) survey(c *console, cmd *cobra.Command, args []string) error {
	if len(args) > 0 || p.Checkpoint != "" || p.plot != "" || p.format != "" && p.format != "json" {
		return diag.Inputf("--batch reads its games from standard input and writes JSON, so it takes no game, --checkpoint, --plot or --format").Fixf("drop those")
	}
	if err := p.refuseTwoSettings(); err != nil {
		return err
	}
	shared := p.Set
	p.json, p.inherited = true, len(shared) // a line may overrule the command's settings
	return c.eachLine(cmd.Context(), true, false, func(line string) error {
		words := slices.DeleteFunc(input.Fields(line), func(word string) bool { return word == "--set" })
		p.Set = slices.Concat(shared, words[min(1, len(words)):])
		return p.run(c, p.obeying(p.period))(cmd, words[:min(1, len(words))])
	})
}
