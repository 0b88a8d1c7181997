package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// command is a process to run.
type command struct {
	args  []string // the program first
	input string
}

func newCommand(args ...string) command { return command{args: args} }

// command gives one that runs Grundy.
func (b *bench) command(args ...string) command { return newCommand(b.grundy).with(args...) }

// with gives a copy that has more arguments.
func (c command) with(args ...string) command {
	c.args = slices.Concat(c.args, args)
	return c
}

// withWords gives a copy that has the words of a text as more arguments.
func (c command) withWords(text string) command { return c.with(strings.Fields(text)...) }

// sample is one whole process: its wall time, its peak memory and what it printed.
type sample struct {
	seconds float64
	bytes   int64
	output  []byte
}

func (s sample) String() string { return fmt.Sprintf("%7.3f s %5d MiB", s.seconds, s.bytes>>20) }

// fields reads the output as a JSON object, with its numbers exact. Any other output has no fields.
func (s sample) fields() map[string]any {
	decoder := json.NewDecoder(bytes.NewReader(s.output))
	decoder.UseNumber()
	var fields map[string]any
	if decoder.Decode(&fields) != nil {
		return nil
	}
	return fields
}

// measure runs a command once. It is an error if the command fails.
func measure(c command) (sample, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Stderr = &stderr
	if c.input != "" {
		cmd.Stdin = strings.NewReader(c.input)
	}
	began := time.Now()
	output, err := cmd.Output()
	if err != nil {
		return sample{}, fmt.Errorf("%.200s: %w\n%s", strings.Join(c.args, " "), err, &stderr)
	}
	return sample{seconds: time.Since(began).Seconds(), bytes: peakMemory(cmd.ProcessState), output: output}, nil
}

// best runs some commands again and again, and keeps the quickest run of each. They take turns, so that a slow spell
// of the machine falls on all alike.
func (b *bench) best(commands ...command) ([]sample, error) { return b.bestBy(measure, commands...) }

// bestBy is best, with another way to run a command once.
func (b *bench) bestBy(once func(command) (sample, error), commands ...command) ([]sample, error) {
	best := make([]sample, len(commands))
	for run := range b.runs {
		for i, c := range commands {
			s, err := once(c)
			if err != nil {
				return nil, err
			}
			if run == 0 || s.seconds < best[i].seconds {
				best[i] = s
			}
		}
	}
	return best, nil
}

// bestOf is best for one command.
func (b *bench) bestOf(c command) (sample, error) {
	best, err := b.best(c)
	if err != nil {
		return sample{}, err
	}
	return best[0], nil
}

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}
