package cli

import (
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/play"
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
the new position. You can also type hint, undo, swap, moves, rules and quit.`,
		Example: `  grundy play wythoff 20 13
  grundy play nim 3 4 5 --first machine --level easy --seed 7
  grundy play tictactoe --humans 2
  grundy play marbles.py 30 --humans 0`,
		Annotations: map[string]string{"interactive": "yes"},
		RunE:        p.run(c, p.play),
	}
	f := cmd.Flags()
	f.Var(choice[string]{&p.first, []string{"you", "machine"}}, "first", "who starts")
	f.Var(count[int]{&p.humans, 0}, "humans", "how many people play: 0, 1 or 2")
	f.Var(choice[string]{&p.level, []string{"perfect", "hard", "medium", "easy", "random"}}, "level", "how well the machine plays")
	f.Var(count[int64]{&p.seed, 1}, "seed", "makes a weaker level play the same way again")
	f.BoolVar(&p.plain, "plain", false, "play by lines of text, even on a terminal")
	p.declare(cmd)
	f.MarkHidden("json")
	return cmd
}

func (p *playFlags) play(j *job) error {
	if p.humans > 2 {
		return diag.Inputf("--humans cannot be %d", p.humans).Fixf("give 0, 1 or 2")
	} else if p.json {
		return diag.Inputf("play has no JSON form").Fixf("for a game of best play, use solve --line --json")
	}
	start, err := j.Position(j.ctx, j.words, p.at)
	if err != nil {
		return err
	}
	seed := uint64(p.seed)
	if seed == 0 {
		seed = rand.Uint64()
	}
	table := &play.Table{Match: j.NewMatch(start, seed), Lapse: play.Levels[p.level], Text: j.text()}
	table.Machine = [2]bool{p.humans == 0 || p.humans == 1 && p.first == "machine", p.humans == 0 || p.humans == 1 && p.first == "you"}
	if j.terminal != nil && !p.plain && p.humans > 0 {
		return table.Screen(j.ctx, j.in, j.terminal)
	}
	return table.Dialogue(j.ctx, j.in, j.out.Flush)
}
