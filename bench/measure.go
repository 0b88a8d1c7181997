package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"time"
)

type command struct {
	args  []string
	input string
}

// sample is one whole process: its wall time, its peak memory and what it printed.
type sample struct {
	seconds float64
	bytes   int64
	output  []byte
}

func (s sample) String() string { return fmt.Sprintf("%7.3f s %5d MiB", s.seconds, s.bytes>>20) }

// fields reads the output as a JSON object, with its numbers exact.
func (s sample) fields() (fields map[string]any) {
	decoder := json.NewDecoder(bytes.NewReader(s.output))
	decoder.UseNumber()
	decoder.Decode(&fields)
	return fields
}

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
	return sample{time.Since(began).Seconds(), peakMemory(cmd.ProcessState), output}, nil
}

// best runs some commands in turn, again and again, and keeps the quickest run of each.
func (b *bench) best(commands ...command) ([]sample, error) {
	best := make([]sample, len(commands))
	for run := range b.runs {
		for i, c := range commands {
			s, err := measure(c)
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

func (b *bench) command(args ...string) command {
	return command{args: append([]string{b.grundy}, args...)}
}

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}
