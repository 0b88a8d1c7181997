package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
)

type quotientFlags struct {
	gameFlags
	request api.QuotientRequest
}

func quotientCommand(c *console) *cobra.Command {
	q := &quotientFlags{gameFlags: gameFlags{patient: true}}
	cmd := &cobra.Command{
		Use:   "quotient GAME",
		Short: "Compute a heap game's misère quotient",
		Long: `Compute the monoid that settles every sum of a game's heaps in misère play.

GAME is an octal or hexadecimal code, a built-in heap game, or a rule file whose
position is one number. The heaps are taken in turn until a period is proved, or
--max is reached. If Ctrl-C or a limit stops the work, all that was found is shown.`,
		Example: `  grundy quotient kayles
  grundy quotient 0.07 --max 30 --json
  grundy quotient marbles.py --max 50`,
		RunE: q.run(c, q.quotient),
	}
	cmd.Flags().Var(count[int]{&q.request.Max, 1}, "max",
		"the largest heap (default: until a proof, or some seconds of work; 100 where no proof is possible)")
	q.declare(cmd)
	return cmd
}

func (q *quotientFlags) quotient(j *job) error {
	if len(j.words) > 0 {
		return diag.Inputf("quotient takes no position").
			Fixf("drop %s; --max says how far to go", strings.Join(j.words, " "))
	}
	if q.given("misere") && !q.misere {
		return diag.Inputf("a quotient is of misère play, which --misere=false turns off").
			Fixf("drop it; grundy period gives the values of normal play")
	}
	response, err := j.game.Quotient(j.ctx, q.request)
	if err != nil {
		return err
	}
	if !q.json {
		j.text().Quotient(response.Quotient)
	} else if err := j.encode(response); err != nil {
		return err
	}
	return response.Quotient.Stopped
}
