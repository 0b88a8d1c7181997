package machine

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// usage is the process's memory, in bytes.
type usage struct {
	mapped   int64 // all of its address space
	resident int64
	code     int64 // the resident pages of its own file
	data     int64
}

// readUsage gives zeros if /proc cannot be read.
func readUsage() usage {
	var mapped, resident, shared, text, library, data int64
	pages, _ := os.ReadFile("/proc/self/statm")
	fmt.Sscan(string(pages), &mapped, &resident, &shared, &text, &library, &data)
	page := int64(os.Getpagesize())
	return usage{mapped: mapped * page, resident: resident * page, code: shared * page, data: data * page}
}

// processRoom is the memory that the process's own limits, those of ulimit -v and -d, still leave it.
func processRoom() int64 {
	used := readUsage()
	return min(roomUnder(syscall.RLIMIT_AS, used.mapped), roomUnder(syscall.RLIMIT_DATA, used.data))
}

// roomUnder gives three quarters of what one limit leaves, since to pass it ends the process with no message of ours.
func roomUnder(resource int, used int64) int64 {
	const (
		reserve   = 64 << 20 // the Go heap grows by so much at a time
		leastRoom = 16 << 20
	)
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil || limit.Cur >= math.MaxInt64 {
		return math.MaxInt64
	}
	left := int64(limit.Cur) - used - reserve
	return max(left/4*3, leastRoom)
}

// residentMemory gives the bytes that the process has in memory, and how many of them are pages of its own file.
func residentMemory() (all, code int64) {
	used := readUsage()
	return used.resident, used.code
}
