package launch

import (
	"context"
	"os"
	"strconv"
)

// TaskCommand is the word after "grundy" in the command of a task: grundy task RUN NAME THREADS.
const TaskCommand = "task"

// Launcher runs the tasks of one driver. It is for one goroutine.
type Launcher interface {
	// Start begins a task in each of some slots, which are places in the Plan's list of tasks. It gives their names.
	// If it fails, it gives those of the tasks that did begin.
	Start(slots []int) ([]string, error)
	// Ended gives the tasks that have ended since it was last asked, each with a few words on how.
	// A launcher that must ask Slurm does so only if allowed to.
	Ended(ctx context.Context, mayAskSlurm bool) map[string]string
	// Delay says why tasks have not begun, as far as Ended has learned that. It may give "".
	Delay() string
	// Cancel ends all of its tasks, and no others. Start may be called again afterwards.
	Cancel()
}

// Site is where the tasks of one driver find their work, and leave their output.
type Site struct {
	Run   string // the absolute path of the run's folder
	Logs  string // that of the folder for a file of each task's name
	Token string // sets the driver apart from every other
}

// New gives the launcher of a plan.
func New(plan Plan, site Site) (Launcher, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if plan.Cluster == Slurm && plan.nodes == 0 {
		return &batchJobs{plan: plan, site: site, program: program, tasks: map[string]string{}}, needSlurm("sbatch")
	}
	children := &processes{plan: plan, site: site, program: program, running: map[string]*child{}}
	if plan.Cluster == Slurm {
		return children, needSlurm("srun")
	}
	return children, nil
}

// CancelAbandoned cancels the jobs of a driver that has died. Its other tasks stop by themselves.
func CancelAbandoned(cluster, token string) {
	if cluster == Slurm {
		cancelJobs(token)
	}
}

// taskName gives that of the task at an index of the n-th launch. The script of a batch job makes the same.
func taskName(launch, index int) string { return strconv.Itoa(launch) + "-" + strconv.Itoa(index) }
