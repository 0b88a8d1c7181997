package launch

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// The kinds of cluster.
const (
	Local = "local"
	Slurm = "slurm"
)

// Options are what a user says of the tasks. A field that is zero takes its default.
type Options struct {
	Cluster string // Local or Slurm
	Tasks   int
	// Threads and Memory are shared by the tasks of a local cluster. On Slurm, each task has them.
	Threads      int
	Memory       int64
	SlurmOptions []string // for sbatch or srun, such as --partition=long
}

// Plan is Options with nothing left open.
type Plan struct {
	Cluster      string
	Threads      []int // of each task
	ThreadMemory int64 // the bytes that each thread may use for its steps
	slurmOptions []string
	nodes        int // of the allocation that the driver is in, or 0
}

const (
	// ProcessMemory is what a task needs beside the memory of its threads.
	ProcessMemory = 48 << 20
	// leastThreadMemory is what a thread gets however many tasks share a limit.
	leastThreadMemory = 16 << 20
	// slurmThreadMemory is the default on Slurm, where the driver cannot see the nodes. Few sites give a core less.
	slurmThreadMemory = 1 << 30
	// defaultJobs is how many tasks are submitted from a login node.
	defaultJobs = 4
	// mostTasks is far more than one folder can serve. It keeps a slip of the hand from flooding a machine or a queue.
	mostTasks      = 10_000
	mostLocalTasks = 256
)

// NewPlan checks some options, and fills in their defaults.
func NewPlan(o Options) (Plan, error) {
	plan := Plan{Cluster: cmp.Or(o.Cluster, Local), slurmOptions: o.SlurmOptions}
	if err := o.check(plan.Cluster); err != nil {
		return Plan{}, err
	}
	if plan.Cluster == Local {
		plan.shareMachine(o)
		return plan, nil
	}
	allocated, err := ownAllocation()
	if err != nil {
		return Plan{}, err
	}
	plan.nodes = len(allocated.cores)
	plan.Threads = slices.Repeat([]int{max(o.Threads, 1)}, cmp.Or(o.Tasks, plan.nodes, defaultJobs))
	if plan.nodes > 0 && o.Threads == 0 {
		plan.Threads = allocated.shareCores(len(plan.Threads))
	}
	mostThreads := int64(slices.Max(plan.Threads))
	taskMemory := cmp.Or(o.Memory, mostThreads*min(slurmThreadMemory, cmp.Or(allocated.coreMemory, slurmThreadMemory)))
	plan.ThreadMemory = max((taskMemory-ProcessMemory)/mostThreads, leastThreadMemory)
	return plan, nil
}

func (o Options) check(cluster string) error {
	if cluster != Local && cluster != Slurm {
		return diag.Inputf("there is no cluster %s", cluster).
			Fixf("give %v %s or %s", diag.Option("cluster"), Local, Slurm)
	}
	if cluster == Local && len(o.SlurmOptions) > 0 {
		return diag.Inputf("%v is for Slurm, and these tasks would run on this machine", slurmOption).
			Fixf("add %v slurm, or drop it", diag.Option("cluster"))
	}
	most := map[string]int{Local: mostLocalTasks, Slurm: mostTasks}[cluster]
	if o.Tasks > most {
		return diag.Inputf("%v is at most %d on a %s cluster", diag.Option("tasks"), most, cluster).
			Fixf("take fewer tasks, and give each more %v", diag.Option("threads"))
	}
	return checkSlurmOptions(o.SlurmOptions)
}

// shareMachine shares out the threads and the memory of this machine. By default each task has one thread.
func (p *Plan) shareMachine(o Options) {
	const leastDefaultShare = 128 << 20
	limits := machine.WithDefaults(game.Limits{Threads: o.Threads, Memory: o.Memory})
	affordable := int(min(limits.Memory/leastDefaultShare, mostLocalTasks))
	tasks := cmp.Or(o.Tasks, max(min(limits.Threads, affordable), 1))
	p.Threads = shares(limits.Threads, tasks)
	// The driver counts as one more process, with one thread.
	forThreads := limits.Memory - int64(tasks+1)*ProcessMemory
	p.ThreadMemory = max(forThreads/int64(p.AllThreads()+1), leastThreadMemory)
}

// shares divides some threads among tasks, as evenly as it can. Each has at least one.
func shares(threads, tasks int) []int {
	shared := make([]int, tasks)
	for task := range shared {
		shared[task] = max((threads+tasks-1-task)/tasks, 1)
	}
	return shared
}

// AllThreads counts the threads of all the tasks.
func (p Plan) AllThreads() int {
	all := 0
	for _, threads := range p.Threads {
		all += threads
	}
	return all
}
