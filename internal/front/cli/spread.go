package cli

import (
	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/diag"
)

// spreadFlags are those of a command whose work can be spread over many processes.
type spreadFlags struct{ request api.Spread }

var spreadFlagNames = []string{"work", "cluster", "tasks", "slurm-option"}

func (s *spreadFlags) declare(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&s.request.Work, "work", "", "spread the work over tasks, which share the folder `DIR`")
	f.Var(oneOf(&s.request.Cluster, launch.Local, launch.Slurm), "cluster", "where the tasks run (default local)")
	f.Var(count[int]{&s.request.Tasks, 1}, "tasks",
		"how many tasks run (default: one a core; on Slurm 4, or one a node of an allocation)")
	f.StringArrayVar(&s.request.SlurmOptions, "slurm-option", nil,
		"pass an `OPTION` such as --partition=long to sbatch or srun")
}

// read gives what the flags ask for. With --work, it refuses some others that the command has.
func (s *spreadFlags) read(g *gameFlags, notWithWork ...string) (api.Spread, error) {
	if !g.given("work") {
		const fix = "add --work DIR, with a folder that every machine sees"
		return api.Spread{}, g.refuse("needs a work folder", fix, spreadFlagNames...)
	}
	if s.request.Work == "" {
		return api.Spread{}, diag.Inputf("--work names no folder").Fixf("give one that every machine sees")
	}
	request := s.request
	request.Threads = g.open.Limits.Threads
	request.Memory = g.open.Limits.Memory
	return request, g.refuse("does not go with --work", "drop one", notWithWork...)
}

// apply has a job's position solved by tasks, if the flags ask for that. They then refuse some others.
func (s *spreadFlags) apply(g *gameFlags, j *job, notWithWork ...string) error {
	spread, err := s.read(g, notWithWork...)
	if err != nil {
		return err
	}
	return j.game.Spread(j.ctx, j.words, g.at, spread)
}
