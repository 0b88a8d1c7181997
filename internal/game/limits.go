package game

import (
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
)

// Limits bound the resources of a piece of work. Its total time is bounded by
// its context. A field that is 0 takes its default.
type Limits struct {
	Threads     int           // goroutines at work; by default, one a core
	Memory      int64         // bytes; by default, half of what the machine or its container has
	MaxDepth    int64         // moves in one line of play
	MaxCalls    int           // nested calls within the rules
	CallTimeout time.Duration // for one call into the rules
}

// The default limits.
const (
	DefaultMaxDepth    = 20_000_000
	DefaultMaxCalls    = 10_000
	DefaultCallTimeout = 10 * time.Second
)

// MostWordsShown is the length of the longest position that a message shows.
// To write a huge number in decimal can take far longer than any time limit.
const MostWordsShown = 1 << 13

// MemoryReached is the error of work that has no more room within a limit.
func MemoryReached(limit int64) *diag.Error {
	return diag.Limitf("the memory limit of %s was reached", diag.Bytes(limit)).
		Fixf("allow more with %v, or take a smaller position", diag.Option("memory"))
}
