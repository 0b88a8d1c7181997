package machine

import (
	"math"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// A command does one piece of work, so its memory limit is that of the whole process: the program's own code,
// the Go heap with its garbage, and what is held outside that heap. This file keeps that one account.
// A server, or a program that uses the library, sets no such limit, and then everything here has room.

// These are in percent of the limit. Each line of defence acts before the next is needed.
const (
	largeAllocationsUpTo = 97  // what is asked for beforehand leaves room for what is not
	garbageUpTo          = 100 // the collector's goal
	smallAllocationsUpTo = 104 // work stops at its next check
	residentUpTo         = 108 // the process must end
)

// leastProcessMemory is the lowest limit that a process can keep, since its code takes half of that.
const leastProcessMemory = 32 << 20

var process struct {
	limit   atomic.Int64 // 0 if there is none
	code    atomic.Int64 // the pages of the program's file that are in memory
	outside atomic.Int64 // what is held outside the Go heap

	mu          sync.Mutex
	granted     int64 // since the last collection; it may not have been allocated yet
	heapGoal    int64
	ownHeapGoal int64 // the user's, from GOMEMLIMIT
}

// LimitProcess makes a limit hold for the whole process. It is called once.
func LimitProcess(bytes int64) {
	process.ownHeapGoal = debug.SetMemoryLimit(-1)
	_, code := residentMemory()
	process.code.Store(code)
	process.limit.Store(max(bytes, leastProcessMemory))
	CountOutsideHeap(0) // sets the collector's goal
}

// percentOfLimit does not overflow, for any of the percentages above.
func percentOfLimit(percent int64) int64 {
	return min(process.limit.Load()/100, math.MaxInt64/residentUpTo) * percent
}

// Usable gives how much of a limit is left for work, beside what the process needs to run at all.
func Usable(limit int64) int64 {
	const runtimeBytes = 6 << 20
	if process.limit.Load() == 0 {
		return limit
	}
	return min(limit, percentOfLimit(largeAllocationsUpTo)-process.code.Load()-runtimeBytes)
}

// CountOutsideHeap records memory that was taken outside the Go heap or, if bytes is negative, given back.
func CountOutsideHeap(bytes int64) {
	process.outside.Add(bytes)
	if process.limit.Load() == 0 {
		return
	}
	process.mu.Lock()
	defer process.mu.Unlock()
	goal := max(percentOfLimit(garbageUpTo)-process.code.Load()-process.outside.Load(), 0)
	// A new goal stops every goroutine for a moment, so a small change is not worth it.
	if change := goal - process.heapGoal; max(change, -change) > percentOfLimit(1) {
		process.heapGoal = goal
		debug.SetMemoryLimit(min(goal, process.ownHeapGoal))
	}
}

// footprint is the most that the process would have in memory, if it touched all that it has taken.
func footprint() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	held := int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
	return held + process.code.Load() + process.outside.Load()
}

// ProcessHasRoom reports whether so many more bytes may be taken. With 0 it reports whether work may go on.
// Before it says no, it gives garbage back to the system.
func ProcessHasRoom(wanted int64) bool {
	if process.limit.Load() == 0 {
		return true
	}
	most := percentOfLimit(largeAllocationsUpTo) - wanted
	if wanted == 0 {
		most = percentOfLimit(smallAllocationsUpTo)
		if footprint() <= most {
			return true
		}
	}
	process.mu.Lock()
	defer process.mu.Unlock()
	// Earlier grants count, or two goroutines could each be given the same room.
	// By the end of a collection they have been allocated, and so are in the footprint.
	if footprint()+process.granted > most {
		debug.FreeOSMemory()
		process.granted = 0
		if footprint() > most {
			return false
		}
	}
	process.granted += wanted
	return true
}

// RoomBeforeOverrun measures how far the process is from breaking its limit. Below 0, only its end can keep that.
func RoomBeforeOverrun() int64 {
	all, code := residentMemory()
	if process.code.Swap(code) != code {
		CountOutsideHeap(0) // moves the collector's goal
	}
	return percentOfLimit(residentUpTo) - all
}
