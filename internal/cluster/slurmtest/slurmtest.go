// Package slurmtest starts a real Slurm cluster of two one-core nodes on 127.0.0.1, for the tests and the benchmark.
//
// It needs Debian's slurmctld, slurmd, slurm-client and munge, or the like. The cluster has its own configuration, key
// and ports, so it touches no other Slurm on the machine. tasks.go finds the tasks and the steps of a work folder, and
// trial.go kills some of those. The command in the folder "beside" runs any program beside such a cluster.
package slurmtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"time"
)

// Nodes names those of the cluster.
var Nodes = []string{"node1", "node2"}

// Cluster is one that is running.
type Cluster struct {
	folder  string
	daemons map[string]*exec.Cmd // munge, controller, and each node's under the node's name
}

// patience bounds a hang, on a machine that may be busy.
const patience = time.Minute

// configuration takes the folder, the user, three ports, and further settings.
const configuration = `ClusterName=loopback
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=%[3]d
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=%[2]s
SlurmdUser=%[2]s
AuthInfo=socket=%[1]s/munge.socket
StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/%%n
SlurmctldPidFile=%[1]s/controller.pid
SlurmdPidFile=%[1]s/%%n.pid
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
ReturnToService=2
NodeName=node1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=%[4]d CPUs=1
NodeName=node2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=%[5]d CPUs=1
PartitionName=all Nodes=ALL Default=YES State=UP
%[6]s
`

// Missing gives the first of the programs that it needs which is not installed, or "".
func Missing() string {
	for _, program := range []string{"slurmctld", "slurmd", "sbatch", "munged", "mungekey"} {
		if _, err := exec.LookPath(pathOf(program)); err != nil {
			return program
		}
	}
	return ""
}

// pathOf also finds a daemon that is not on an ordinary user's PATH.
func pathOf(program string) string {
	if path, err := exec.LookPath(program); err == nil {
		return path
	}
	return filepath.Join("/usr/sbin", program)
}

// Start starts a cluster, and waits until both nodes are idle. Each setting is one more line of slurm.conf.
func Start(settings ...string) (*Cluster, error) {
	if program := Missing(); program != "" {
		return nil, fmt.Errorf("%s is not installed (Debian: slurmctld slurmd slurm-client munge)", program)
	}
	folder, err := os.MkdirTemp("", "grundy-slurm")
	if err != nil {
		return nil, err
	}
	c := &Cluster{folder: folder, daemons: map[string]*exec.Cmd{}}
	if err := c.start(settings); err != nil {
		log, _ := os.ReadFile(c.path("log"))
		c.Stop()
		return nil, fmt.Errorf("the cluster did not start: %w\n%s", err, log)
	}
	return c, nil
}

func (c *Cluster) path(name string) string { return filepath.Join(c.folder, name) }

func (c *Cluster) start(settings []string) error {
	if err := c.configure(settings); err != nil {
		return err
	}
	if _, err := c.Run(pathOf("mungekey"), "--create", "--keyfile", c.path("munge.key")); err != nil {
		return err
	}
	err := c.startDaemon("munge", "munged", "--foreground", "--force", "--socket", c.path("munge.socket"),
		"--key-file", c.path("munge.key"), "--pid-file", c.path("munge.pid"), "--seed-file", c.path("munge.seed"))
	if err != nil {
		return err
	}
	err = Await("munge's socket", func() bool {
		_, err := os.Stat(c.path("munge.socket"))
		return err == nil
	})
	if err != nil {
		return err
	}
	if err := c.startDaemon("controller", "slurmctld", "-D"); err != nil {
		return err
	}
	for _, node := range Nodes {
		if err := c.StartNode(node); err != nil {
			return err
		}
	}
	return c.AwaitIdle()
}

func (c *Cluster) configure(settings []string) error {
	self, err := user.Current()
	if err != nil {
		return err
	}
	for _, name := range append([]string{"state"}, Nodes...) {
		if err := os.Mkdir(c.path(name), 0o755); err != nil {
			return err
		}
	}
	// These are below the ports that the system hands out by itself.
	const firstPort, ports = 20_000, 10_000
	port := firstPort + rand.IntN(ports)
	text := fmt.Sprintf(configuration, c.folder, self.Username, port, port+1, port+2, strings.Join(settings, "\n"))
	return errors.Join(os.WriteFile(c.path("slurm.conf"), []byte(text), 0o644), os.Chmod(c.folder, 0o755))
}

// Command gives one that sees this cluster, and nothing of any Slurm job that the caller is in.
func (c *Cluster) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = []string{"SLURM_CONF=" + c.path("slurm.conf")}
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "SLURM_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	return cmd
}

// Run runs a command beside the cluster, and gives its output, trimmed.
func (c *Cluster) Run(program string, args ...string) (string, error) {
	output, err := c.Command(program, args...).Output()
	if failed, is := errors.AsType[*exec.ExitError](err); is {
		err = fmt.Errorf("%s %v: %w: %s", program, args, err, failed.Stderr)
	}
	return strings.TrimSpace(string(output)), err
}

func (c *Cluster) startDaemon(name, program string, args ...string) error {
	log, err := os.OpenFile(c.path("log"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := c.Command(pathOf(program), args...)
	cmd.Stdout = log
	cmd.Stderr = log
	endWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	c.daemons[name] = cmd
	return nil
}

// StartNode starts the daemon of a node.
func (c *Cluster) StartNode(node string) error {
	return c.startDaemon(node, "slurmd", "-D", "-N", node)
}

// KillDaemon kills that of a node. As on a real cluster, the node's tasks go on.
func (c *Cluster) KillDaemon(node string) {
	if cmd := c.daemons[node]; cmd != nil {
		cmd.Process.Kill()
		cmd.Wait()
		delete(c.daemons, node)
	}
}

// AwaitIdle waits until both nodes are up, and have no job.
func (c *Cluster) AwaitIdle() error {
	return Await("two idle nodes", func() bool {
		states, _ := c.Run("sinfo", "--noheader", "--Node", "--format=%t")
		return states == "idle\nidle"
	})
}

// Stop cancels all the jobs, ends the daemons, and removes their files.
func (c *Cluster) Stop() {
	if c.daemons["controller"] != nil {
		// A job whose daemons ended first would try for ever to report to them.
		c.Run("scancel", "--partition=all")
		Await("an empty queue", func() bool {
			jobs, _ := c.Run("squeue", "--noheader")
			return jobs == ""
		})
	}
	for name := range c.daemons {
		c.KillDaemon(name)
	}
	os.RemoveAll(c.folder)
}

// Await waits until something holds. It fails only after so long that this must be a hang.
func Await(what string, holds func() bool) error {
	const between = 20 * time.Millisecond
	for began := time.Now(); !holds(); time.Sleep(between) {
		if time.Since(began) > patience {
			return fmt.Errorf("waited in vain for %s", what)
		}
	}
	return nil
}
