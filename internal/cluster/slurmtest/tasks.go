package slurmtest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/cluster/launch"
)

// Task is a process that runs the steps of a work folder.
type Task struct {
	*os.Process
	Node string // "" if Slurm did not start it
}

// Tasks finds those of the work folder at an absolute path, on Linux. Both nodes are this machine, so it finds all.
func Tasks(folder string) []Task {
	var tasks []Task
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range processes {
		const wordsOfTask = 5 // grundy task RUN NAME THREADS
		words := stringsOf(filepath.Join(path, "cmdline"))
		if len(words) != wordsOfTask || words[1] != launch.TaskCommand || !strings.HasPrefix(words[2], folder+"/") {
			continue
		}
		id, _ := strconv.Atoi(filepath.Base(path))
		process, err := os.FindProcess(id)
		if err != nil {
			continue
		}
		task := Task{Process: process}
		for _, variable := range stringsOf(filepath.Join(path, "environ")) {
			if node, isNode := strings.CutPrefix(variable, "SLURMD_NODENAME="); isNode {
				task.Node = node
			}
		}
		tasks = append(tasks, task)
	}
	slices.SortFunc(tasks, func(a, b Task) int { return strings.Compare(a.Node, b.Node) })
	return tasks
}

// stringsOf reads a file of strings that each end in a zero byte. A process that has ended has none.
func stringsOf(path string) []string {
	text, _ := os.ReadFile(path)
	return strings.Split(strings.TrimSuffix(string(text), "\x00"), "\x00")
}

// Queued gives the names of the steps in a work folder's queue that are in a state, such as "taken".
// A name starts with the number of the step's round.
func Queued(folder, state string) []string {
	// The folder's own name must not be read as a pattern.
	paths, _ := fs.Glob(os.DirFS(folder), "grundy-work/run-*/queue/*."+state+".*")
	for i, path := range paths {
		paths[i] = filepath.Base(path)
	}
	return paths
}
