package launch

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// allocation is the nodes that Slurm has given to the job in which the driver runs.
type allocation struct {
	cores      []int // of each node; none if the driver is in no job
	coreMemory int64 // the bytes for each core, or 0 if that is not known
}

// alikeNodes matches an item of SLURM_JOB_CPUS_PER_NODE: 72(x2),36 says that two nodes give 72 cores, and a third 36.
var alikeNodes = regexp.MustCompile(`^([1-9]\d{0,5})(?:\(x([1-9]\d{0,5})\))?$`)

// ownAllocation reads the variables that sbatch and salloc set.
func ownAllocation() (allocation, error) {
	var a allocation
	job := os.Getenv("SLURM_JOB_ID")
	if job == "" {
		return a, nil
	}
	for item := range strings.SplitSeq(os.Getenv("SLURM_JOB_CPUS_PER_NODE"), ",") {
		match := alikeNodes.FindStringSubmatch(item)
		if match == nil {
			return a, diag.Inputf("SLURM_JOB_ID is %s, but SLURM_JOB_CPUS_PER_NODE does not give its cores", job).
				Fixf("run this within sbatch or salloc; or unset SLURM_JOB_ID, to submit jobs of its own")
		}
		cores, _ := strconv.Atoi(match[1])
		nodes, _ := strconv.Atoi(match[2])
		a.cores = append(a.cores, slices.Repeat([]int{cores}, max(nodes, 1))...)
	}
	a.coreMemory = mebibytesIn("SLURM_MEM_PER_CPU")
	if perNode := mebibytesIn("SLURM_MEM_PER_NODE"); perNode > 0 {
		a.coreMemory = perNode / int64(slices.Max(a.cores))
	}
	// The driver and the cache of files count against the job's memory too.
	a.coreMemory -= a.coreMemory / 4
	return a, nil
}

// mebibytesIn gives the bytes that a variable says, or 0.
func mebibytesIn(variable string) int64 {
	mebibytes, _ := strconv.ParseUint(os.Getenv(variable), 10, 32)
	return int64(mebibytes) << 20
}

// shareCores gives the threads of each task. The tasks are dealt to the nodes in turn, and share the cores there.
func (a allocation) shareCores(tasks int) []int {
	threads := make([]int, tasks)
	nodes := len(a.cores)
	for node := range min(nodes, tasks) {
		tasksHere := (tasks - node + nodes - 1) / nodes
		for turn, share := range shares(a.cores[node], tasksHere) {
			threads[node+turn*nodes] = share
		}
	}
	return threads
}
