package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/view/render"
)

type periodFlags struct {
	gameFlags
	request     api.PeriodRequest
	format      string
	plot        plotFile
	batch       bool
	certificate string
	spread      spreadFlags
}

func periodCommand(c *console) *cobra.Command {
	p := &periodFlags{gameFlags: gameFlags{patient: true}}
	cmd := &cobra.Command{
		Use:   "period GAME [POSITION]",
		Short: "Compute a heap game's sequence, and prove its period",
		Long: `Compute the Grundy values of single heaps until their period is proved, or --max is reached.

GAME is an octal or hexadecimal code, a built-in heap game, or a rule file. If its
position has several numbers, give a value for each but one, and 0.. for that one.
The period of a rule file is proved if its moves take a bounded amount.`,
		Example: `  grundy period 0.77
  grundy period 0.6 --max 2^24 --checkpoint officers.checkpoint
  grundy period subtraction --set takes=1,4,13,17 --of outcome
  grundy period kayles.py --certificate kayles.proof
  grundy period star.py 1 1 0..
  grundy period grundys-game --max 10000 --format bfile
  printf '0.07\n0.137\n' | grundy period --batch`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if p.batch {
				return p.runBatch(c, cmd, args)
			}
			const fix = "add --batch; one game keeps its work with --checkpoint"
			if err := p.refuse("is for a survey of many games", fix, spreadFlagNames...); err != nil {
				return err
			}
			return p.runJob(c, cmd, args, p.period)
		},
	}
	f := cmd.Flags()
	f.Var(count[int64]{&p.request.Max, 1}, "max",
		"the largest heap (default 2^25; 2^13 with splits in three; 2^12 to 2^20 for a rule file)")
	f.BoolVar(&p.request.KeepGoing, "keep-going", false, "go on to --max even once the period is proved")
	f.StringVar(&p.request.Checkpoint, "checkpoint", "",
		"resume from a `FILE` if it exists, and save to it as the run goes")
	// A score is a word that the flag knows, so that its refusal can say why no period is sought for it.
	measure := oneOf(&p.request.Of, game.OutcomeMeasure, game.GrundyMeasure, game.RemotenessMeasure, game.ScoreMeasure)
	cmd.Flags().Var(measure, "of", "the value whose period is sought")
	f.Var(oneOf(&p.format, "text", "csv", "json", "bfile"), "format", "csv and bfile write every value (default text)")
	f.BoolVar(&p.batch, "batch", false, "read a game from each line of standard input, and write a line of JSON for it")
	f.StringVar(&p.certificate, "certificate", "", "save the proof to a `FILE`, for grundy verify")
	f.Var(&p.plot, "plot", "draw the sequence too, to a .png or a .svg file")
	p.spread.declare(cmd)
	p.declare(cmd)
	return cmd
}

func (p *periodFlags) period(j *job) error {
	isRange := func(word string) bool { return strings.Contains(word, "..") }
	if len(j.words) > 0 && !slices.ContainsFunc(j.words, isRange) {
		const fix = "drop %s; --max says how far to go. To follow one number of several, write 0.. for it"
		return diag.Inputf("period takes no position").Fixf(fix, strings.Join(j.words, " "))
	}
	if err := p.refuseTwoFormats(p.format); err != nil {
		return err
	}
	request := p.request
	request.At, request.Words, request.Certify = p.at, j.words, p.certificate != ""
	// Whoever asks for the values themselves up to some heap wants them all, even past a proof.
	if request.Max > 0 && (p.writesValues() || p.plot != "") {
		request.KeepGoing = true
	}
	response, err := j.game.Period(j.ctx, request)
	if err != nil {
		return err
	}
	if err := p.saveCertificate(j, response); err != nil {
		return err
	}
	if p.plot != "" {
		if err := p.plot.save(render.PeriodPlot(response.Sequence)); err != nil {
			return err
		}
	}
	switch {
	case p.json || p.format == "json":
		return j.encode(response)
	case p.writesValues():
		fmt.Fprintln(j.err, render.PeriodHeadline(response.Sequence))
		return render.SequenceValues(j.out, response.Sequence, p.format == "csv")
	}
	j.text().Period(response.Sequence)
	return nil
}

// saveCertificate writes that of a response, if one is asked for.
func (p *periodFlags) saveCertificate(j *job, response *api.PeriodResponse) error {
	switch {
	case p.certificate == "":
		return nil
	case response.Certificate == nil:
		j.note("no period was proved from the rules, so " + p.certificate + " was not written")
		return nil
	}
	return response.Certificate.Save(p.certificate)
}

func (p *periodFlags) writesValues() bool { return p.format == "csv" || p.format == "bfile" }

// runBatch answers a game on each line, which may have settings after its name.
func (p *periodFlags) runBatch(c *console, cmd *cobra.Command, args []string) error {
	otherFormat := p.format != "" && p.format != "json"
	if len(args) > 0 || p.request.Checkpoint != "" || p.plot != "" || p.certificate != "" || otherFormat {
		const message = "--batch reads its games from standard input and writes JSON, " +
			"so it takes no game, --checkpoint, --certificate, --plot or --format"
		return diag.Inputf(message).Fixf("drop those")
	}
	p.json = true
	p.open.Defaults.Set = p.open.Set // a line may overrule the command's settings
	if err := p.open.Defaults.Check(); err != nil {
		return err
	}
	spread, err := p.spread.read(&p.gameFlags, "verbose")
	if err != nil {
		return err
	}
	if spread.Work != "" {
		return p.spreadSurvey(cmd.Context(), c, spread)
	}
	answerLine := func(line string) error {
		name, settings := api.GameOfLine(line)
		p.open.Set = settings
		return p.runJob(c, cmd, name, p.period)
	}
	games := &batch{console: c, json: true, answer: answerLine}
	return games.run(cmd.Context())
}
