package api

import (
	"context"
	"io"

	"github.com/grundy-dev/grundy/internal/cluster"
	"github.com/grundy-dev/grundy/internal/cluster/launch"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/session"
)

// TaskRequest makes this process one of the tasks of work that is spread.
type TaskRequest struct {
	Run     string // the path of the driver's run, within the work folder
	Name    string
	Threads int
	// Print gets what the rules print.
	Print io.Writer
	// LimitMemory is told how much the process may use, before the first step.
	LimitMemory func(bytes int64)
}

// taskJob is what a driver tells its tasks. One of its fields is set.
type taskJob struct {
	session.TaskJob
	Survey *surveyJob `json:"survey,omitzero"`
}

// RunTask takes steps from a work folder and runs them, until their driver has gone.
func RunTask(ctx context.Context, request TaskRequest) error {
	var job taskJob
	task, err := cluster.Join(request.Run, request.Name, &job)
	if err != nil {
		return err
	}
	memory := int64(request.Threads)*task.ThreadMemory + launch.ProcessMemory
	request.LimitMemory(memory)
	return task.Work(ctx, request.Threads, func(ctx context.Context) (cluster.Stepper, error) {
		switch {
		case job.Layers != nil:
			return job.Layers.NewStepper(ctx, task.Folder(), task.ThreadMemory, memory, request.Print)
		case job.Survey != nil:
			return &surveyor{job.Survey, task.ThreadMemory, request.Print}, nil
		}
		return nil, diag.Inputf("this version of Grundy does not know the work in %s", task.Folder().Name()).
			Fixf("run the same version on every machine")
	})
}
