//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/grundy-dev/grundy/internal/cluster/slurmtest"
)

// awkwardName is that of a folder. A shell, or Slurm's patterns of file names, would each make something else of it.
const awkwardName = `a b's "%j" $(touch x) \n*`

// smallBoard is a game with some twenty rounds that are large enough to go to the tasks.
var smallBoard = []string{"connect-four", "4", "4"}

// slurmTest is a test beside a real cluster.
type slurmTest struct {
	*testing.T
	*slurmtest.Cluster
	work  string // the work folder
	table string // a path for a build's output
}

// TestSlurm runs its parts in turn, on one cluster of two nodes.
func TestSlurm(t *testing.T) {
	if missing := slurmtest.Missing(); missing != "" && os.Getenv("CI") == "" {
		skipVisibly(t, missing+" is not installed (Debian: slurmctld slurmd slurm-client munge)")
	}
	t.Parallel()
	cluster, err := slurmtest.Start("MaxArraySize=3")
	must(t, err)
	t.Cleanup(cluster.Stop)
	for _, part := range []struct {
		name string
		run  func(slurmTest)
	}{
		{"a build survives kills", slurmTest.buildSurvivesKills},
		{"a build in an allocation", slurmTest.buildInAllocation},
		{"a survey with more tasks than an array holds", slurmTest.survey},
		{"a cancelled job, and an interrupt", slurmTest.cancelAndInterrupt},
		{"errors", slurmTest.errors},
	} {
		t.Run(part.name, func(t *testing.T) {
			work := filepath.Join(t.TempDir(), awkwardName)
			part.run(slurmTest{t, cluster, work, filepath.Join(t.TempDir(), "table")})
			must(t, cluster.AwaitIdle()) // no job is left behind
		})
	}
}

// skipVisibly also tells the terminal, since go test shows nothing of a package that passes unless it is given -v.
func skipVisibly(t *testing.T, reason string) {
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil && !testing.Verbose() {
		fmt.Fprintf(terminal, "SKIP %s: %s\n", t.Name(), reason)
		terminal.Close()
	}
	t.Skip(reason)
}

func (s slurmTest) flags(more ...string) []string {
	return slices.Concat([]string{"--work", s.work, "--cluster", "slurm"}, more)
}

func (s slurmTest) build(more ...string) []string {
	return slices.Concat([]string{"build", "--json", "-o", s.table}, smallBoard, s.flags(more...))
}

func (s slurmTest) run(program string, args ...string) string {
	s.Helper()
	output, err := s.Cluster.Run(program, args...)
	must(s.T, err)
	return output
}

// expectPlainTable fails unless the table of a game is what a plain build writes.
func expectPlainTable(t *testing.T, path string, game []string) {
	t.Helper()
	plain := filepath.Join(t.TempDir(), "plain")
	runToEnd(t, []string{"build", "-o", plain}, game...)
	if !bytes.Equal(bytesOnDisk(t, path), bytesOnDisk(t, plain)) {
		t.Error("the table differs from that of a plain build")
	}
}

func (s slurmTest) buildSurvivesKills() {
	const roundsBetweenKills = 3
	output, err := s.Trial(s.work, roundsBetweenKills, "grundy", s.build("--tasks", "2")...)
	must(s.T, err)
	if !strings.Contains(output, `"resumed": true`) {
		s.Errorf("the build began again: %s", output)
	}
	expectPlainTable(s.T, s.table, smallBoard)
}

// The driver is itself a step of the allocation, and so holds one of its two cores.
func (s slurmTest) buildInAllocation() {
	grundy, err := exec.LookPath("grundy")
	must(s.T, err)
	s.run("salloc", slices.Concat([]string{"--nodes=2", "srun", "--nodes=1", "--ntasks=1", grundy}, s.build())...)
	expectPlainTable(s.T, s.table, smallBoard)
	logs, err := fs.Glob(os.DirFS(s.work), "grundy-work/run-1/logs/*")
	if err != nil || len(logs) != len(slurmtest.Nodes) {
		s.Errorf("there was not one task for each node: %v, %v", logs, err)
	}
}

func (s slurmTest) survey() {
	const games = "0.07\n0.137\n0.77\nsubtraction takes=1,3,4\n0.6\n"
	const comment = `it's "a" $(test) of %j`
	args := []string{"period", "--batch", "--max", "500"}
	spread := slices.Concat(args, s.flags("--tasks", "4", "--slurm-option", "--comment="+comment))
	var outputs []string
	for _, cmd := range []*exec.Cmd{s.Command("grundy", args...), s.Command("grundy", spread...)} {
		cmd.Stdin = strings.NewReader(games)
		output, err := cmd.Output()
		must(s.T, err)
		outputs = append(outputs, string(output))
	}
	if outputs[0] == "" || outputs[0] != outputs[1] {
		s.Errorf("a plain survey gives\n%sand one on Slurm\n%s", outputs[0], outputs[1])
	}
	if jobs := s.run("squeue", "--noheader", "--states=all", "--format=%k"); !strings.Contains(jobs, comment) {
		s.Errorf("no job has the option that was passed: %s", jobs)
	}
}

// endlessSurvey would take hours over endlessGame.
var endlessSurvey = []string{"period", "--batch", "--max", "16000000", "--tasks", "1"}

const endlessGame = "0.007\n"

// awaitTaken waits until a task has taken a step.
func awaitTaken(t *testing.T, work, task string) {
	t.Helper()
	isOfTask := func(step string) bool { return strings.HasSuffix(step, "."+task) }
	must(t, slurmtest.Await("task "+task+" to take a step", func() bool {
		return slices.ContainsFunc(slurmtest.Queued(work, "taken"), isOfTask)
	}))
}

func (s slurmTest) cancelAndInterrupt() {
	bystander := s.run("sbatch", "--parsable", "--hold", "--job-name=grundy-other", "--output=/dev/null", "--wrap=true")
	defer s.run("scancel", bystander)
	driver := s.Command("grundy", slices.Concat(endlessSurvey, s.flags())...)
	driver.Stdin = strings.NewReader(endlessGame)
	must(s.T, driver.Start())
	defer driver.Process.Kill()
	awaitTaken(s.T, s.work, "1-0")
	s.run("scancel", "--state=RUNNING")
	awaitTaken(s.T, s.work, "2-0")

	// A task that is held still cannot notice that its driver has gone, so only Slurm can end it.
	for _, task := range slurmtest.Tasks(s.work) {
		must(s.T, task.Signal(syscall.SIGSTOP))
	}
	must(s.T, driver.Process.Signal(os.Interrupt))
	driver.Wait()
	const exitInterrupted = 130
	if driver.ProcessState.ExitCode() != exitInterrupted {
		s.Errorf("the driver ended with %v", driver.ProcessState)
	}
	must(s.T, slurmtest.Await("the other job alone to be left", func() bool {
		return s.run("squeue", "--noheader", "--format=%i") == bystander
	}))
}

// lateMistake has an error that only a position of a large layer shows.
const lateMistake = `def start(): return 0, 0
def moves(depth, n):
    if depth < 14:
        yield depth + 1, 2 * n
        yield depth + 1, 2 * n + 1 + 0 // (n - 5003)
`

func (s slurmTest) errors() {
	rules := filepath.Join(s.TempDir(), "late.py")
	must(s.T, os.WriteFile(rules, []byte(lateMistake), 0o666))
	for _, c := range []struct{ flag, complaint string }{
		{"--slurm-option=--partition=absent", "invalid partition"},
		{"--tasks=1", "late.py:5:"},
	} {
		_, err := s.Cluster.Run("grundy", append([]string{"solve", rules}, s.flags(c.flag)...)...)
		said := fmt.Sprint(err)
		if !strings.Contains(said, "exit status 2") || !strings.Contains(said, c.complaint) {
			s.Errorf("got %v, want %q", err, c.complaint)
		}
	}
}
