package launch

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// batchJobs submits each task as a job of its own, in arrays. So work begins as soon as one gets a node, and one that
// fails or runs out of time takes no other with it.
type batchJobs struct {
	plan         Plan
	site         Site
	program      string
	launches     int
	hasSubmitted bool              // since the last Cancel
	largestArray int               // that the site allows; 0 until that is known
	tasks        map[string]string // the name of each that has not ended, by its job as squeue writes that
	reason       string            // for which a job was pending, when Slurm was last asked
}

// taskScript is the whole of a job's script. Its arguments are the program, the run, the launch, the threads and the
// logs. It opens the log itself, because Slurm would read a % or a \ in that path as a pattern.
const taskScript = `#!/bin/sh
name="$3-${SLURM_ARRAY_TASK_ID:-0}"
exec "$1" ` + TaskCommand + ` "$2" "$name" "$4" >"$5/$name" 2>&1
`

func (b *batchJobs) Start(slots []int) ([]string, error) {
	if b.largestArray == 0 {
		b.largestArray = largestArray(len(slots))
	}
	var names []string
	for array := range slices.Chunk(slots, b.largestArray) {
		submitted, err := b.submit(len(array))
		if err != nil {
			return names, err
		}
		names = append(names, submitted...)
	}
	return names, nil
}

// submit submits one array. An array of one is a plain job, which every site allows.
func (b *batchJobs) submit(tasks int) ([]string, error) {
	b.launches++
	b.hasSubmitted = true                      // a job may be in the queue even if sbatch fails
	threads := strconv.Itoa(b.plan.Threads[0]) // they are all alike
	// The user's options follow these, and so overrule them.
	defaults := []string{"--output=/dev/null", "--cpus-per-task=" + threads}
	// The driver replaces a task that is lost. One that Slurm ran again would have the same name twice.
	own := []string{"--parsable", "--job-name=" + jobName(b.site.Token), "--nodes=1", "--ntasks=1", "--no-requeue"}
	if tasks > 1 {
		own = append(own, fmt.Sprintf("--array=0-%d", tasks-1))
	}
	script := []string{"/dev/stdin", b.program, b.site.Run, strconv.Itoa(b.launches), threads, b.site.Logs}
	// This is not interrupted: a job that was submitted unseen could not be cancelled.
	cmd := slurmCommand(context.Background(), "sbatch", slices.Concat(defaults, b.plan.slurmOptions, own, script)...)
	cmd.Stdin = strings.NewReader(taskScript)
	output, err := outputOf(cmd)
	submitted := submittedJob.FindStringSubmatch(output)
	if err == nil && submitted == nil {
		err = fmt.Errorf("sbatch gave no job's number, but %q", output)
	}
	if err != nil {
		return nil, diag.Inputf("Slurm did not take the tasks: %v", err).
			Fixf("give what the site needs with %v, such as --partition=NAME, or take fewer %v",
				slurmOption, diag.Option("tasks"))
	}
	names := make([]string, tasks)
	for index := range names {
		names[index] = taskName(b.launches, index)
		job := submitted[1]
		if tasks > 1 {
			job += "_" + strconv.Itoa(index)
		}
		b.tasks[job] = names[index]
	}
	return names, nil
}

// submittedJob matches what sbatch --parsable prints: the job, and perhaps its cluster. A site may add lines.
var submittedJob = regexp.MustCompile(`(?m)^(\d+)(;.*)?$`)

// arrayLimits matches the two settings that bound an array, in the output of scontrol show config.
var arrayLimits = regexp.MustCompile(`(?:MaxArraySize\s*= *|max_array_tasks=)(\d+)`)

// largestArray gives the most tasks, up to a wanted number, that the site allows in one array.
func largestArray(wanted int) int {
	config, _ := outputOf(slurmCommand(context.Background(), "scontrol", "show", "config")) // sbatch will say why not
	for _, match := range arrayLimits.FindAllStringSubmatch(config, -1) {
		limit, _ := strconv.Atoi(match[1])
		wanted = min(wanted, max(limit, 1))
	}
	return wanted
}

// lastStates are those of a job that will not run again. One that is completing has been told to end, and stays so for
// as long as its node does not answer.
var lastStates = []string{
	"BOOT_FAIL", "CANCELLED", "COMPLETED", "COMPLETING", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY",
	"PREEMPTED", "REVOKED", "SPECIAL_EXIT", "TIMEOUT",
}

func (b *batchJobs) Ended(ctx context.Context, mayAskSlurm bool) map[string]string {
	if !mayAskSlurm {
		return nil
	}
	listing, err := outputOf(slurmCommand(ctx, "squeue", "--noheader", "--all", "--array", "--states=all",
		ownUser(), "--name="+jobName(b.site.Token), "--format=%i %T %r"))
	if err != nil { // the controller is away, which the jobs outlive
		return nil
	}
	return b.readListing(listing)
}

// readListing gives the tasks that have ended, from lines that each have a job, its state and the reason for that.
func (b *batchJobs) readListing(listing string) map[string]string {
	b.reason = ""
	states := map[string]string{}
	for line := range strings.Lines(listing) {
		job, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		state, reason, _ := strings.Cut(rest, " ")
		states[job] = state
		if state == "PENDING" && reason != "None" {
			b.reason = reason
		}
	}
	ended := map[string]string{}
	for job, name := range b.tasks {
		state, isListed := states[job]
		switch {
		case !isListed:
			ended[name] = "Slurm job " + job + " has left the queue"
		case slices.Contains(lastStates, state):
			ended[name] = "Slurm job " + job + " is " + state
		default:
			continue
		}
		delete(b.tasks, job)
	}
	return ended
}

// lastingReason matches the reasons of a job that asks for more than the site allows. Slurm may take such a job, and
// keep it pending in case the limit is changed.
var lastingReason = regexp.MustCompile(
	`^(Partition(Config|NodeLimit|TimeLimit)|BadConstraints|Invalid|DependencyNeverSatisfied)|Max\w*Per(Job|Node)`)

func (b *batchJobs) Delay() string {
	switch {
	case b.reason == "":
		return "squeue says what they wait for"
	case lastingReason.MatchString(b.reason):
		const text = "Slurm's reason is %s, so they may never begin: see that the site allows the %v and each %v"
		return fmt.Sprintf(text, b.reason, diag.Option("threads"), slurmOption)
	}
	return "Slurm's reason is " + b.reason
}

func (b *batchJobs) Cancel() {
	if b.hasSubmitted {
		cancelJobs(b.site.Token)
	}
	b.hasSubmitted = false
	clear(b.tasks)
}
