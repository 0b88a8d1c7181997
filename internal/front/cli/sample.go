package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
)

// sampleFlags are those of table --sample.
type sampleFlags struct {
	count   int
	seed    int64
	judge   api.JudgeFormat
	answers string
}

func (s *sampleFlags) declare(cmd *cobra.Command) {
	f := cmd.Flags()
	f.Var(count[int]{&s.count, 1}, "sample", "draw so many tests, as many won as lost")
	f.Var(count[int64]{&s.seed, 0}, "seed", "the same seed draws the same tests")
	declareJudge(cmd, &s.judge)
	f.StringVar(&s.answers, "answers", "", "write the tests' answers to a `FILE`")
}

// drawSample writes tests as a judge's input or, if a format is named, as a table.
func (t *tableFlags) drawSample(j *job) error {
	if err := t.refuseIdleInSample(); err != nil {
		return err
	}
	tests, err := j.game.Sample(j.ctx, api.SampleRequest{
		Ranges: t.request.Ranges,
		Judge:  t.sample.judge,
		Count:  t.sample.count,
		Seed:   uint64(t.sample.seed),
	})
	if err != nil {
		return err
	}
	imbalance := max(tests.Won-tests.Lost, tests.Lost-tests.Won)
	if tests.Count < t.sample.count || imbalance > 1 {
		const format = "the ranges gave %s, %d won and %d lost: widen them for more, or for a better balance"
		j.note(fmt.Sprintf(format, diag.Count(int64(tests.Count), "test"), tests.Won, tests.Lost))
	}
	if t.sample.answers != "" {
		err := atomicfile.Write(t.sample.answers, func(w io.Writer) error {
			_, err := io.WriteString(w, tests.Answers)
			return err
		})
		if err != nil {
			return err
		}
	}
	if t.namesFormat() {
		return t.write(j, tests.Table)
	}
	_, err = j.out.WriteString(tests.Input)
	return err
}

// refuseIdleInSample fails if a flag has nothing to do in the sample that the others ask for.
func (t *tableFlags) refuseIdleInSample() error {
	const addAnswers = "add, say: --answers 1.out"
	writesAnswers := t.sample.answers != ""
	switch {
	case t.request.Only != "":
		return diag.Inputf("a sample has every outcome").Fixf("drop --only")
	case t.format == "bfile":
		return diag.Inputf("a b-file holds a sequence, and a sample is in no order").Fixf("use --format csv")
	case t.given("words") && t.showsNumber():
		return diag.Inputf("--words names outcomes, and --of makes the answers numbers").Fixf("drop one")
	case !writesAnswers && t.given("words"):
		return diag.Inputf("--words names the answers, which only --answers writes").Fixf(addAnswers)
	case !writesAnswers && t.given("answer") && !t.namesFormat():
		return diag.Inputf("--answer gives the answers, which only --answers writes").Fixf(addAnswers)
	case !writesAnswers && t.showsNumber() && !t.namesFormat():
		return diag.Inputf("--of chooses the answers, which only --answers writes").Fixf(addAnswers)
	}
	if err := t.refuse("takes whole ranges, not a sample", "drop it, or --sample", "plot", "width"); err != nil {
		return err
	}
	if t.namesFormat() {
		const reason = "shapes a judge's input, and the sample is written as a table"
		return t.refuse(reason, "drop it, or the format", "input", "counted")
	}
	return nil
}
