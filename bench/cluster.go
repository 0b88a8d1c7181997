package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/cluster/slurmtest"
)

// clusterBench is the suite's work beside a Slurm cluster of two one-core nodes on this machine.
type clusterBench struct {
	*bench
	slurm  *slurmtest.Cluster
	folder string // the work folder
}

// onSlurm times one node against two, and a round. It then builds a table while parts of the cluster are killed.
// The flag -only chooses among "nodes", "round" and "trial".
func onSlurm(b *bench) error {
	slurm, err := slurmtest.Start()
	if err != nil {
		return err
	}
	defer slurm.Stop()
	c := &clusterBench{bench: b, slurm: slurm, folder: filepath.Join(b.scratch, "work")}
	for _, part := range []struct {
		name string
		run  func() error
	}{{"nodes", c.oneNodeAgainstTwo}, {"round", c.costOfRound}, {"trial", c.trial}} {
		if !b.takes(part.name) {
			continue
		}
		if err := part.run(); err != nil {
			return err
		}
	}
	return nil
}

const fiveByFivePositions = 69_763_700

func (c *clusterBench) fiveByFive(verb string) command {
	return c.command(verb, workload("connect_four.py"), "--set=height=5", "--json")
}

func (c *clusterBench) spread(plain command, tasks int) command {
	return plain.with("--work", c.folder, "--cluster=slurm", fmt.Sprint("--tasks=", tasks))
}

// inAllocation gives the same command within an allocation of both nodes.
func inAllocation(inner command) command {
	return newCommand("salloc", "--quiet", "--nodes=2").with(inner.args...)
}

// best is bench.best for commands that each need an idle cluster and an empty work folder.
func (c *clusterBench) best(commands ...command) ([]sample, error) {
	return c.bestBy(c.measureAfresh, commands...)
}

func (c *clusterBench) measureAfresh(next command) (sample, error) {
	if err := c.startAfresh(); err != nil {
		return sample{}, err
	}
	began := time.Now()
	output, err := c.slurm.Run(next.args[0], next.args[1:]...)
	if err != nil {
		return sample{}, err
	}
	return sample{seconds: time.Since(began).Seconds(), output: []byte(output)}, nil
}

func (c *clusterBench) startAfresh() error {
	if err := c.slurm.AwaitIdle(); err != nil {
		return err
	}
	return os.RemoveAll(c.folder)
}

func (c *clusterBench) oneNodeAgainstTwo() error {
	solve := c.fiveByFive("solve")
	build := c.fiveByFive("build").with("-o", filepath.Join(c.scratch, "four.grundy"))
	fmt.Printf("%-28s %9s %9s %7s\n", "Connect Four 5x5", "one node", "two", "ratio")
	for _, row := range []struct {
		name     string
		one, two command
	}{
		{"solve, from a login node", c.spread(solve, 1), c.spread(solve, 2)},
		{"solve, in an allocation", inAllocation(c.spread(solve, 1)), inAllocation(c.spread(solve, 2))},
		{"build, from a login node", c.spread(build, 1), c.spread(build, 2)},
		{"build, in an allocation", inAllocation(c.spread(build, 1)), inAllocation(c.spread(build, 2))},
	} {
		best, err := c.best(row.one, row.two)
		if err != nil {
			return err
		}
		for _, s := range best {
			answer := s.fields()
			if answer["outcome"] != "draw" || fmt.Sprint(answer["positions"]) != fmt.Sprint(fiveByFivePositions) {
				return fmt.Errorf("%s: %s", row.name, s.output)
			}
		}
		one, two := best[0].seconds, best[1].seconds
		const nanosecond = 1e-9
		fmt.Printf("%-28s %7.2f s %7.2f s %6.2fx   %4.0f ns a position on one core\n",
			row.name, one, two, one/two, one/fiveByFivePositions/nanosecond)
	}
	size, err := bytesWithin(c.folder)
	fmt.Printf("the finished work folder has %.2f bytes a position\n", float64(size)/fiveByFivePositions)
	return err
}

func bytesWithin(folder string) (size int64, err error) {
	err = filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	})
	return size, err
}

// costOfRound compares two games that differ only in how many small layers they have. Each layer takes two rounds.
func (c *clusterBench) costOfRound() error {
	const short, long, roundsPerLayer = 20, 220, 2
	corridor := func(length int) command {
		return c.spread(c.command("solve", workload("corridor.py"), fmt.Sprint("--set=length=", length)), 2)
	}
	best, err := c.best(inAllocation(corridor(short)), inAllocation(corridor(long)), corridor(short))
	if err != nil {
		return err
	}
	const millisecond = 1e-3
	round := (best[1].seconds - best[0].seconds) / (roundsPerLayer * (long - short))
	fmt.Printf("a round takes %.1f ms\n", round/millisecond)
	fmt.Printf("a small solve takes %.2f s in an allocation, and %.2f s from a login node\n",
		best[0].seconds, best[2].seconds)
	return nil
}

// trial holds a build on the cluster, in which a task, a node's daemon and the driver are killed, against a plain one.
func (c *clusterBench) trial() error {
	const roundsBetweenKills = 9
	plainPath, spreadPath := filepath.Join(c.scratch, "plain.grundy"), filepath.Join(c.scratch, "spread.grundy")
	if _, err := measure(c.fiveByFive("build").with("-o", plainPath)); err != nil {
		return err
	}
	if err := c.startAfresh(); err != nil {
		return err
	}
	build := c.spread(c.fiveByFive("build").with("-o", spreadPath), 2)
	output, err := c.slurm.Trial(c.folder, roundsBetweenKills, build.args[0], build.args[1:]...)
	if err != nil {
		return err
	}
	plain, _ := os.ReadFile(plainPath)
	spread, _ := os.ReadFile(spreadPath)
	if len(plain) == 0 || !bytes.Equal(plain, spread) || !strings.Contains(output, `"resumed": true`) {
		return fmt.Errorf("the trial gave %s, and a table of %d bytes against %d", output, len(spread), len(plain))
	}
	fmt.Printf("with a task, a node's daemon and the driver killed, the table is the same %d bytes\n", len(plain))
	return nil
}
