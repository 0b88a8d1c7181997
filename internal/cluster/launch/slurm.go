package launch

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

const slurmOption = diag.Option("slurm-option")

// jobName gives the name of all the jobs of one driver, and of no others. They are cancelled by it, since a job's
// number may be used again, and a driver may be killed before it has learned the number.
func jobName(token string) string { return "grundy-" + token }

func ownUser() string { return "--user=" + strconv.Itoa(os.Getuid()) }

// cancelJobs cancels those of a driver. If it cannot, each stops by itself when it finds that its run is over.
func cancelJobs(token string) {
	slurmCommand(context.Background(), "scancel", ownUser(), "--name="+jobName(token)).Run()
}

// needSlurm fails if one of Slurm's commands is not there.
func needSlurm(command string) error {
	if _, err := exec.LookPath(command); err != nil {
		return diag.Inputf("Slurm's command %s is not on the PATH", command).
			Fixf("run this on a login node of the cluster, or use %v local", diag.Option("cluster"))
	}
	return nil
}

// hiddenVariables start the names of those that would change what squeue and scancel select, or how sbatch returns.
// A driver that is itself in an array must not pass on its own index either.
var hiddenVariables = []string{"SQUEUE_", "SCANCEL_", "SBATCH_ARRAY_INX=", "SBATCH_WAIT=", "SLURM_ARRAY_"}

func slurmCommand(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		startsIt := func(start string) bool { return strings.HasPrefix(variable, start) }
		return slices.ContainsFunc(hiddenVariables, startsIt)
	})
	// Only sbatch reads the first variable. The jobs must be looked for, and cancelled, in the cluster that has them.
	if clusters := os.Getenv("SBATCH_CLUSTERS"); clusters != "" {
		cmd.Env = append(cmd.Env, "SLURM_CLUSTERS="+clusters)
	}
	detach(cmd)
	return cmd
}

// outputOf runs a command. If that fails, the error is its own complaint.
func outputOf(cmd *exec.Cmd) (string, error) {
	output, err := cmd.Output()
	if failed, is := errors.AsType[*exec.ExitError](err); is && len(failed.Stderr) > 0 {
		err = errors.New(strings.ReplaceAll(strings.TrimSpace(string(failed.Stderr)), "\n", "; "))
	}
	return string(output), err
}

var longOption = regexp.MustCompile(`^--([a-z][a-z-]*)(=|$)`)

// reservedOptions are those that Grundy sets, or that would break its hold on the jobs, each with what to do instead.
var reservedOptions = map[string]string{
	"array":    "give the number of tasks with --tasks",
	"ntasks":   "give the number of tasks with --tasks",
	"nodes":    "give the number of tasks with --tasks",
	"clusters": "name the cluster in the variable SLURM_CLUSTERS",
	"job-name": "drop it: Grundy finds its jobs by their name",
	"requeue":  "drop it: Grundy replaces a task that is lost",
	"quiet":    "drop it: Grundy reads the number of the job from what sbatch prints",
	"wait":     "drop it",
	"wrap":     "drop it",
}

// optionsWithValue are the usual ones that need a value. With none, Slurm would take Grundy's next option for that.
var optionsWithValue = []string{
	"account", "begin", "comment", "constraint", "cpus-per-task", "exclude", "gres", "mail-type", "mail-user", "mem",
	"mem-per-cpu", "nodelist", "partition", "qos", "reservation", "time",
}

// checkSlurmOptions fails unless each is one long option, which Grundy can pass on.
func checkSlurmOptions(options []string) error {
	for _, option := range options {
		match := longOption.FindStringSubmatch(option)
		if match == nil {
			return diag.Inputf("%v takes one of Slurm's long options, and %q is not one", slurmOption, option).
				Fixf("write each as in %v=--partition=long", slurmOption)
		}
		name, hasValue := match[1], match[2] != ""
		for _, reserved := range slices.Sorted(maps.Keys(reservedOptions)) {
			if strings.HasPrefix(reserved, name) { // Slurm takes the start of a name for the whole
				return diag.Inputf("%v cannot pass on --%s", slurmOption, reserved).
					Fixf("%s", reservedOptions[reserved])
			}
		}
		if !hasValue && slices.Contains(optionsWithValue, name) {
			return diag.Inputf("Slurm's option --%s needs a value", name).
				Fixf("write it as %v=--%s=VALUE", slurmOption, name)
		}
	}
	return nil
}
