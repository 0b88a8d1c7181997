package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// layeredSolves are boards of Connect Four, each a draw over a known count of positions.
var layeredSolves = []struct{ name, words, positions string }{
	{"5x5", "--set=height=5 --memory=256MiB", "69763700"},
	{"5x5 of 82 bits", "--set=height=5 --set=STRIDE=9 --memory=256MiB", "69763700"},
	{"6x5", "--set=width=6 --set=height=5 --memory=4GiB", "2818972642"},
}

// solvesInLayers times each once, and reports its peak memory and the peak size of its temporary file.
// The last takes minutes, and about 20 GB of disk.
func solvesInLayers(b *bench) error {
	for _, s := range layeredSolves {
		if !b.takes(s.name) {
			continue
		}
		ours, disk, err := measureWithDisk(b.command("solve", workload("connect_four.py"), "--json").withWords(s.words))
		if err != nil {
			return err
		}
		answer := ours.fields()
		if answer["outcome"] != "draw" || fmt.Sprint(answer["positions"]) != s.positions {
			return fmt.Errorf("%s: %s", s.name, ours.output)
		}
		fmt.Printf("%-15s %v %6d MiB of disk  %s\n", s.name, ours, disk>>20, costOfAPosition(ours))
	}
	return nil
}

// measureWithDisk is measure, and also gives the most bytes that the process was seen to have in a file of layers.
func measureWithDisk(c command) (s sample, disk int64, err error) {
	const lookEvery = 100 * time.Millisecond
	var output strings.Builder
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Stdout = &output
	cmd.Stderr = os.Stderr // a warning that the disk seems too small should be seen at once
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return sample{}, 0, err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case <-time.After(lookEvery):
			disk = max(disk, spillSize(cmd.Process.Pid))
		case err := <-ended:
			if err != nil {
				return sample{}, 0, fmt.Errorf("%s: %w\n%s", strings.Join(c.args, " "), err, &output)
			}
			s.seconds = time.Since(began).Seconds()
			s.bytes = peakMemory(cmd.ProcessState)
			s.output = []byte(output.String())
			return s, disk, nil
		}
	}
}

// spillSize gives the size of a process's file of layers. That has no name, so it is seen only on Linux.
func spillSize(pid int) (bytes int64) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	for _, file := range files {
		name, _ := os.Readlink(file)
		if info, err := os.Stat(file); err == nil && strings.Contains(name, "grundy-layers") {
			bytes += info.Size()
		}
	}
	return bytes
}
