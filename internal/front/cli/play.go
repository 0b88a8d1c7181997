package cli

import (
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/front/play"
	"github.com/grundy-dev/grundy/internal/session/match"
)

type playFlags struct {
	gameFlags
	first, level string
	humans       int
	seed         int64
	plain        bool
}

func playCommand(c *console) *cobra.Command {
	p := &playFlags{first: "you", level: "perfect", humans: 1}
	cmd := &cobra.Command{
		Use:   "play GAME [POSITION]",
		Short: "Play in the terminal",
		Long: `Play a game against the machine, or against another person.

Pick a move with the arrow keys, by its number or by its name, or type "to" and
the new position. A number is the one that the list shows beside the move: the
board's own, as for the columns of Connect Four, or else the move's place.
You can also type hint, undo, swap, moves, rules and quit.`,
		Example: `  grundy play wythoff 20 13
  grundy play nim 3 4 5 --first machine --level easy --seed 7
  grundy play tictactoe --humans 2
  grundy play marbles.py 30 --humans 0`,
		Annotations: map[string]string{"interactive": "yes"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := p.check(cmd); err != nil {
				return err
			}
			return p.run(c, p.play)(cmd, args)
		},
	}
	f := cmd.Flags()
	f.Var(choice[string]{&p.first, []string{"you", "machine"}}, "first", "who starts")
	f.Var(count[int]{&p.humans, 0}, "humans", "how many people play: 0, 1 or 2")
	levels := []string{"perfect", "hard", "medium", "easy", "random"}
	f.Var(choice[string]{&p.level, levels}, "level", "how well the machine plays")
	f.Var(count[int64]{&p.seed, 1}, "seed", "makes a weaker level play the same way again")
	f.BoolVar(&p.plain, "plain", false, "play by lines of text, even on a terminal")
	p.declare(cmd)
	f.MarkHidden("json")
	return cmd
}

// check refuses a flag that could not be obeyed.
func (p *playFlags) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, flag := range []string{"first", "level", "seed"} {
		if p.humans == 2 && given(flag) {
			return diag.Inputf("--%s is for a game with the machine, and --humans 2 has none", flag).
				Fixf("drop one of them")
		}
	}
	switch {
	case p.humans > 2:
		return diag.Inputf("--humans cannot be %d", p.humans).Fixf("give 0, 1 or 2")
	case p.json:
		return diag.Inputf("play has no JSON form").Fixf("for a game of best play, use solve --line --json")
	case p.humans == 0 && given("first") && p.first == "you":
		return diag.Inputf("--first you needs a person, and --humans 0 has none").Fixf("drop one of them")
	case given("seed") && play.Levels[p.level] == 0:
		return diag.Inputf("--seed does nothing at the level perfect, which leaves nothing to chance").
			Fixf("drop it, or add a weaker --level, such as easy")
	}
	return nil
}

func (p *playFlags) play(j *job) error {
	start, err := j.Position(j.ctx, j.words, p.at)
	if err != nil {
		return err
	}
	seed := uint64(p.seed)
	if seed == 0 {
		seed = rand.Uint64()
	}
	table := &play.Table{Match: match.New(j.Session, start, seed), Lapse: play.Levels[p.level], Text: j.text()}
	switch p.humans {
	case 0:
		table.Machine = [2]bool{true, true}
	case 1:
		table.Machine = [2]bool{p.first == "machine", p.first == "you"}
	}
	if j.terminal != nil && !p.plain && p.humans > 0 {
		return table.Screen(j.ctx, j.in, j.terminal)
	}
	return table.Dialogue(j.ctx, j.in, j.out.Flush)
}
