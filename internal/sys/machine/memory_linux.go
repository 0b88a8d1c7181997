package machine

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// processRoom is the memory that the process's own limits, those of ulimit -v and -d, still leave it.
func processRoom() int64 {
	const reserve = 64 << 20 // the Go heap grows by so much at a time
	var all, data, other int64
	pages, _ := os.ReadFile("/proc/self/statm")
	fmt.Sscan(string(pages), &all, &other, &other, &other, &other, &data)
	room := int64(math.MaxInt64)
	for resource, used := range map[int]int64{syscall.RLIMIT_AS: all, syscall.RLIMIT_DATA: data} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 {
			room = min(room, max((int64(limit.Cur)-used*int64(os.Getpagesize())-reserve)/4*3, 16<<20))
		}
	}
	return room
}

// residentMemory gives the bytes that the process has in memory, and how many of them are pages of its own file.
func residentMemory() (all, code int64) {
	var mapped int64
	pages, _ := os.ReadFile("/proc/self/statm")
	fmt.Sscan(string(pages), &mapped, &all, &code)
	return all * int64(os.Getpagesize()), code * int64(os.Getpagesize())
}
