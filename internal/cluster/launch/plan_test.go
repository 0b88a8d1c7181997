package launch

import (
	"slices"
	"strings"
	"testing"
)

const gibibyte = 1 << 30

func TestThreadsOfEachTask(t *testing.T) {
	for _, c := range []struct {
		cores   string // of the allocation, if there is one
		options Options
		want    []int
	}{
		{"", Options{Threads: 3, Memory: gibibyte}, []int{1, 1, 1}},
		{"", Options{Threads: 5, Tasks: 2}, []int{3, 2}},
		{"", Options{Threads: 1, Tasks: 2}, []int{1, 1}},
		{"", Options{Threads: 8, Memory: gibibyte / 4}, []int{4, 4}},
		{"", Options{Cluster: Slurm}, []int{1, 1, 1, 1}},
		{"", Options{Cluster: Slurm, Tasks: 2, Threads: 16}, []int{16, 16}},
		{"72(x2),36", Options{Cluster: Slurm}, []int{72, 72, 36}},
		{"72(x2),36", Options{Cluster: Slurm, Tasks: 1}, []int{72}},
		{"5,2", Options{Cluster: Slurm, Tasks: 3}, []int{3, 2, 2}},
		{"8(x2)", Options{Cluster: Slurm, Threads: 2}, []int{2, 2}},
	} {
		t.Setenv("SLURM_JOB_ID", map[bool]string{true: "12"}[c.cores != ""])
		t.Setenv("SLURM_JOB_CPUS_PER_NODE", c.cores)
		if plan, err := NewPlan(c.options); err != nil || !slices.Equal(plan.Threads, c.want) {
			t.Errorf("%+v on %q: got %v, %v", c.options, c.cores, plan.Threads, err)
		}
	}
}

func TestTasksKeepWithinTheirMemory(t *testing.T) {
	taskMemory := func(o Options) int64 {
		plan, err := NewPlan(o)
		if err != nil {
			t.Fatal(err)
		}
		return int64(plan.Threads[0])*plan.ThreadMemory + ProcessMemory
	}
	t.Setenv("SLURM_JOB_ID", "12")
	t.Setenv("SLURM_JOB_CPUS_PER_NODE", "4")
	t.Setenv("SLURM_MEM_PER_NODE", "2048")
	got := []int64{
		taskMemory(Options{Threads: 3, Memory: gibibyte}), // the driver has a share too
		taskMemory(Options{Cluster: Slurm, Memory: gibibyte}),
		taskMemory(Options{Cluster: Slurm}),
	}
	if want := []int64{gibibyte / 4, gibibyte, 3 * gibibyte / 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRefusedOptions(t *testing.T) {
	t.Setenv("SLURM_JOB_ID", "12")
	t.Setenv("SLURM_JOB_CPUS_PER_NODE", "")
	for complaint, options := range map[string]Options{
		"no cluster pbs":          {Cluster: "pbs"},
		"is for Slurm":            {SlurmOptions: []string{"--time=5"}},
		"at most 256":             {Tasks: 1000},
		`"-p long" is not one`:    {Cluster: Slurm, SlurmOptions: []string{"-p long"}},
		`"--time 5" is not one`:   {Cluster: Slurm, SlurmOptions: []string{"--time 5"}},
		"cannot pass on --array":  {Cluster: Slurm, SlurmOptions: []string{"--array=0-9"}},
		"pass on --clusters":      {Cluster: Slurm, SlurmOptions: []string{"--cluster=other"}},
		"pass on --quiet":         {Cluster: Slurm, SlurmOptions: []string{"--quiet"}},
		"--time needs a value":    {Cluster: Slurm, SlurmOptions: []string{"--time"}},
		"SLURM_JOB_CPUS_PER_NODE": {Cluster: Slurm},
	} {
		if _, err := NewPlan(options); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%+v: got %v, want %q", options, err, complaint)
		}
	}
}
