package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/session/contest"
	"github.com/grundy-dev/grundy/internal/session/study"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
)

// sampleFlags are those of table --sample.
type sampleFlags struct {
	study.Format
	count   int
	seed    int64
	answers string
}

// words is the value of --words.
type words struct{ to *contest.Words }

func (w words) Type() string   { return "WIN,LOSS[,DRAW]" }
func (w words) String() string { return strings.Join(*w.to, ",") }

func (w words) Set(text string) (err error) {
	*w.to, err = contest.ParseWords(text)
	return err
}

func declareFormat(cmd *cobra.Command, format *study.Format) {
	f := cmd.Flags()
	f.StringVar(&format.Template, "input", "", "the `TEMPLATE` of the judge's input for a position, such as '{len(a)}\\n{a}'")
	f.BoolVar(&format.Counted, "counted", false, "one input holds many positions, after their count")
	f.Var(words{&format.Words}, "words", "the judge's words for the first player's result (default First,Second,Draw)")
}

func (s *sampleFlags) declareSample(cmd *cobra.Command) {
	f := cmd.Flags()
	f.Var(count[int]{&s.count, 1}, "sample", "draw so many tests, as many won as lost")
	f.Var(count[int64]{&s.seed, 0}, "seed", "the same seed draws the same tests")
	declareFormat(cmd, &s.Format)
	f.StringVar(&s.answers, "answers", "", "write the tests' answers to a `FILE`")
}

// mostSampled bounds a sample, which is held in memory.
const mostSampled = 1_000_000

// refuseIdleInSample fails if a flag has nothing to do in the sample that the others ask for.
func (t *tableFlags) refuseIdleInSample() error {
	listed := t.json || t.format != "" // as a table, and not as a judge's input
	switch {
	case t.only != "":
		return diag.Inputf("a sample has every outcome").Fixf("drop --only")
	case t.format == "bfile":
		return diag.Inputf("a b-file holds a sequence, and a sample is in no order").Fixf("use --format csv")
	case t.given("words") && t.showsNumber():
		return diag.Inputf("--words names outcomes, and --of makes the answers numbers").Fixf("drop one")
	case t.answers == "" && t.given("words"):
		return diag.Inputf("--words names the answers, which only --answers writes").Fixf("add, say: --answers 1.out")
	case t.answers == "" && t.showsNumber() && !listed:
		return diag.Inputf("--of chooses the answers, which only --answers writes").Fixf("add, say: --answers 1.out")
	}
	if err := t.refuse("takes whole ranges, not a sample", "drop it, or --sample", "plot", "width"); err != nil {
		return err
	}
	if listed {
		const reason = "shapes a judge's input, and the sample is written as a table"
		return t.refuse(reason, "drop it, or the format", "input", "counted")
	}
	return nil
}

func (t *tableFlags) sample(j *job) error {
	if t.count > mostSampled {
		return diag.Inputf("a sample has at most %s", diag.Count(mostSampled, "test")).Fixf("lower --sample")
	}
	st, err := study.New(j.ctx, j.Session, t.ranges, t.at, false, 0)
	if err != nil {
		return err
	}
	t.Format.Of = t.TableOptions.Of
	tests, err := st.Sample(j.ctx, t.Format, t.count, uint64(t.seed))
	if err != nil {
		return err
	}
	var answers strings.Builder
	outcomes := map[game.Outcome]int{}
	for _, test := range tests {
		outcomes[test.Outcome]++
		answers.WriteString(test.Answer + "\n")
	}
	if won, lost := outcomes[game.Win], outcomes[game.Loss]; len(tests) < t.count || max(won-lost, lost-won) > 1 {
		fmt.Fprintf(j.err, "grundy: the ranges gave %s, %d won and %d lost: widen them for more, or for a better balance\n", diag.Count(int64(len(tests)), "test"), won, lost)
	}
	if t.answers != "" {
		if err := atomicfile.Write(t.answers, func(w io.Writer) error { _, err := io.WriteString(w, answers.String()); return err }); err != nil {
			return err
		}
	}
	if !t.json && t.format == "" {
		_, err := j.out.WriteString(t.Input(tests))
		return err
	}
	t.Filtered = true
	table, err := t.writer(j)
	for i := 0; i < len(tests) && err == nil; i++ {
		err = table.Row(&tests[i].Row)
	}
	if err != nil {
		return err
	}
	return table.End()
}
