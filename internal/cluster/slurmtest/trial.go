package slurmtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// trial is a driver with two tasks, which goes on only as far as it is let.
//
// A round ends only once the tasks have run its steps, and the driver has then seen that. A trial never lets both run
// at once, and keeps the partition closed to any other task. So the work cannot end before a fault strikes, however
// fast or slow the machine is.
type trial struct {
	*Cluster
	folder string
	driver *exec.Cmd
	tasks  []Task // one for each node that has one, in order
}

// longestAdvance bounds a hang.
const longestAdvance = 5 * time.Minute

// Trial runs a command that spreads its work over two Slurm tasks, in the folder at an absolute path. On the way it
// kills a task, a node's daemon with its task, and the driver, each after so many more rounds. Then it runs the command
// again, while a task of the first is still there, and gives the output of that.
func (c *Cluster) Trial(folder string, rounds int, program string, args ...string) (string, error) {
	t := &trial{Cluster: c, folder: folder, driver: c.Command(program, args...)}
	t.driver.Stderr = os.Stderr
	if err := t.setPartition("DOWN"); err != nil {
		return "", err
	}
	if err := t.driver.Start(); err != nil {
		return "", err
	}
	err := inTurn(
		t.admitTasks,
		func() error { return t.advanceTo(rounds) },
		t.killTask,
		t.admitTasks,
		func() error { return t.advanceTo(2 * rounds) },
		t.killNode,
		func() error { return t.advanceTo(3 * rounds) },
	)
	t.driver.Process.Kill()
	t.driver.Wait()
	if err := errors.Join(err, t.mendCluster()); err != nil {
		return "", err
	}
	return c.Run(program, args...)
}

// inTurn does some things, up to the first that fails.
func inTurn(things ...func() error) error {
	for _, thing := range things {
		if err := thing(); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) setPartition(state string) error {
	_, err := t.Run("scontrol", "update", "PartitionName=all", "State="+state)
	return err
}

// AwaitPending waits until so many jobs are in the queue for a node.
func (c *Cluster) AwaitPending(jobs int) error {
	return Await(fmt.Sprint(jobs, " pending jobs"), func() bool {
		listed, _ := c.Run("squeue", "--noheader", "--array", "--states=PENDING", "--format=%i")
		return len(strings.Fields(listed)) == jobs
	})
}

// turnToTasks and turnToDriver let one side run, and hold the other still.
func (t *trial) turnToTasks() {
	t.driver.Process.Signal(pause)
	for _, task := range t.tasks {
		task.Signal(resume)
	}
}

func (t *trial) turnToDriver() {
	for _, task := range t.tasks {
		task.Signal(pause)
	}
	t.driver.Process.Signal(resume)
}

// admitTasks waits for the driver to ask for the tasks that it lacks, and lets those begin.
func (t *trial) admitTasks() error {
	if err := t.AwaitPending(len(Nodes) - len(t.tasks)); err != nil {
		return err
	}
	t.turnToTasks()
	defer t.turnToDriver()
	hasAll := func() bool {
		t.tasks = Tasks(t.folder)
		return len(t.tasks) == len(Nodes)
	}
	return inTurn(
		func() error { return t.setPartition("UP") },
		func() error { return Await("a task on each node", hasAll) },
		func() error { return t.setPartition("DOWN") },
	)
}

// advanceTo lets the work go on until some round. It leaves the tasks in the midst of that, if its steps are long.
func (t *trial) advanceTo(round int) error {
	isOfRound := func(step string) bool {
		number, _ := strconv.Atoi(strings.Split(step, ".")[0])
		return number >= round
	}
	// Each side has a short turn, again and again. One that is too slow for its turn has the next.
	const turn = 20 * time.Millisecond
	for began := time.Now(); time.Since(began) < longestAdvance; {
		time.Sleep(turn)
		hasArrived := slices.ContainsFunc(Queued(t.folder, "ready"), isOfRound)
		t.turnToTasks()
		time.Sleep(turn)
		t.turnToDriver()
		if hasArrived {
			return nil
		}
	}
	return fmt.Errorf("the work never came to round %d", round)
}

func (t *trial) killTask() error {
	task := t.tasks[0]
	t.tasks = t.tasks[1:]
	return task.Kill()
}

// killNode ends all that runs on one. It then tells Slurm, which would take five minutes to decide that for itself.
func (t *trial) killNode() error {
	node := t.tasks[0].Node
	t.KillDaemon(node)
	if err := t.killTask(); err != nil {
		return err
	}
	if _, err := t.Run("scontrol", "update", "NodeName="+node, "State=DOWN", "Reason=trial"); err != nil {
		return err
	}
	return t.AwaitPending(1)
}

// mendCluster brings back any node that is down, and opens the partition.
func (t *trial) mendCluster() error {
	for _, node := range Nodes {
		if t.daemons[node] != nil {
			continue
		}
		if err := t.StartNode(node); err != nil {
			return err
		}
		t.Run("scontrol", "update", "NodeName="+node, "State=RESUME") // it fails if the node is back by itself
	}
	return t.setPartition("UP")
}
