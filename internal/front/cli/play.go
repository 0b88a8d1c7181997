package cli

import (
	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/front/play"
)

type playFlags struct {
	gameFlags
	after        api.Played
	first, level string
	humans       int
	seed         int64
	plain        bool
}

func playCommand(c *console) *cobra.Command {
	p := &playFlags{gameFlags: gameFlags{interactive: true}, first: "you", level: "perfect", humans: 1}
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
		PreRunE: func(*cobra.Command, []string) error { return p.refuseIdleFlags() },
		RunE:    p.run(c, p.play),
	}
	f := cmd.Flags()
	f.Var(oneOf(&p.first, "you", "machine"), "first", "who starts")
	f.Var(count[int]{&p.humans, 0}, "humans", "how many people play: 0, 1 or 2")
	f.Var(oneOf(&p.level, "perfect", "hard", "medium", "easy", "random"), "level", "how well the machine plays")
	f.Var(count[int64]{&p.seed, 1}, "seed", "makes a weaker level play the same way again")
	f.BoolVar(&p.plain, "plain", false, "play by lines of text, even on a terminal")
	declareAfter(cmd, &p.after)
	p.declare(cmd)
	f.MarkHidden("json")
	return cmd
}

// refuseIdleFlags fails if a flag could not be obeyed.
func (p *playFlags) refuseIdleFlags() error {
	for _, flag := range []string{"first", "level", "seed"} {
		if p.humans == 2 && p.given(flag) {
			return diag.Inputf("--%s is for a game with the machine, and --humans 2 has none", flag).
				Fixf("drop one of them")
		}
	}
	switch {
	case p.humans > 2:
		return diag.Inputf("--humans cannot be %d", p.humans).Fixf("give 0, 1 or 2")
	case p.json:
		return diag.Inputf("play has no JSON form").Fixf("for a game of best play, use solve --line --json")
	case p.humans == 0 && p.given("first") && p.first == "you":
		return diag.Inputf("--first you needs a person, and --humans 0 has none").Fixf("drop one of them")
	case p.given("seed") && play.Levels[p.level] == 0:
		return diag.Inputf("--seed does nothing at the level perfect, which leaves nothing to chance").
			Fixf("drop it, or add a weaker --level, such as easy")
	}
	return nil
}

func (p *playFlags) play(j *job) error {
	request := api.MatchRequest{Position: j.words, At: p.at, After: p.after, Seed: uint64(p.seed)}
	started, _, err := j.game.StartMatch(j.ctx, request) // the console has heard the doubts
	if err != nil {
		return err
	}
	terminal := &play.Terminal{Match: started, Lapse: play.Levels[p.level], Text: j.text()}
	switch p.humans {
	case 0:
		terminal.Machine = [2]bool{true, true}
	case 1:
		terminal.Machine = [2]bool{p.first == "machine", p.first == "you"}
	}
	if j.terminal != nil && !p.plain && p.humans > 0 {
		return terminal.Screen(j.ctx, j.in, j.terminal)
	}
	return terminal.Dialogue(j.ctx, j.in, j.out.Flush)
}
