package launch

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
)

// processes runs each task as a child of the driver. Within an allocation the child is srun, which ends with its task.
type processes struct {
	plan     Plan
	site     Site
	program  string
	launches int
	running  map[string]*child // by the task's name
}

type child struct {
	*exec.Cmd
	ended chan struct{}
}

func (p *processes) Start(slots []int) ([]string, error) {
	p.launches++
	var names []string
	for index, slot := range slots {
		name := taskName(p.launches, index)
		if err := p.start(name, slot); err != nil {
			return names, diag.Limitf("a task cannot be started: %v", err).Fixf("take fewer %v", diag.Option("tasks"))
		}
		names = append(names, name)
	}
	return names, nil
}

func (p *processes) start(name string, slot int) error {
	words := []string{p.program, TaskCommand, p.site.Run, name, strconv.Itoa(p.plan.Threads[slot])}
	if p.plan.Cluster == Slurm {
		words = slices.Concat([]string{"srun"}, p.plan.slurmOptions, p.stepOptions(slot), words)
	}
	c := &child{Cmd: exec.Command(words[0], words[1:]...), ended: make(chan struct{})}
	// A task can do without its log. If the disk is full, the next file that matters will say so.
	if log, err := os.Create(filepath.Join(p.site.Logs, name)); err == nil {
		defer log.Close()
		c.Stdout = log
		c.Stderr = log
	}
	detach(c.Cmd)
	if err := c.Start(); err != nil {
		return err
	}
	go func() {
		c.Wait() // the state is kept in the command
		close(c.ended)
	}()
	p.running[name] = c
	return nil
}

// stepOptions makes srun run one task on the slot's own node. Each has a step to itself, so that its end is seen at
// once, and takes no other with it.
func (p *processes) stepOptions(slot int) []string {
	return []string{
		"--job-name=" + jobName(p.site.Token),
		"--nodes=1", "--ntasks=1", "--ntasks-per-node=1",
		"--relative=" + strconv.Itoa(slot%p.plan.nodes),
		// The driver may itself be a step that holds these cores, and tasks on one node share that node's.
		"--overlap", "--cpu-bind=none",
		"--mpi=none",
	}
}

func (p *processes) Ended(context.Context, bool) map[string]string {
	ended := map[string]string{}
	for name, c := range p.running {
		select {
		case <-c.ended:
			ended[name] = c.ProcessState.String()
			delete(p.running, name)
		default:
		}
	}
	return ended
}

func (*processes) Delay() string { return "" }

func (p *processes) Cancel() {
	// If srun were killed, its step would go on. Told to terminate, it cancels that.
	signal := map[string]os.Signal{Local: os.Kill, Slurm: syscall.SIGTERM}[p.plan.Cluster]
	for _, c := range p.running {
		c.Process.Signal(signal) // it fails only if the process has ended
	}
	// srun waits long for a node that does not answer, and can do that alone.
	const patience = 400 * time.Millisecond
	waiting, stop := context.WithTimeout(context.Background(), patience)
	defer stop()
	for _, c := range p.running {
		select {
		case <-c.ended:
		case <-waiting.Done():
		}
	}
	clear(p.running)
}
