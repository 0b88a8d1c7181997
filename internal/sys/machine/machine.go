// Package machine knows the cores and the memory of the machine, and how much of those the process has taken.
//
// WithDefaults gives the limits that suit the machine. memory.go finds how much memory the machine, its container and
// ulimit allow, and process.go keeps a command's whole process within one limit.
package machine

import (
	"runtime"

	"github.com/grundy-dev/grundy/internal/game"
)

// WithDefaults fills in the limits that are 0.
func WithDefaults(l game.Limits) game.Limits {
	if l.Threads <= 0 {
		l.Threads = runtime.GOMAXPROCS(0)
	}
	if l.Memory <= 0 {
		l.Memory = totalMemory() / 2
	}
	if l.MaxDepth <= 0 {
		l.MaxDepth = game.DefaultMaxDepth
	}
	if l.MaxCalls <= 0 {
		l.MaxCalls = game.DefaultMaxCalls
	}
	if l.CallTimeout <= 0 {
		l.CallTimeout = game.DefaultCallTimeout
	}
	return l
}
