package game

import (
	"os"
	"path"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync"

	"github.com/pbnjay/memory"
)

// assumedMemory stands in on a system that will not say how much it has.
const assumedMemory = 4 << 30

// machineMemory is the memory of the machine, or what its container or ulimit allows if that is less.
var machineMemory = sync.OnceValue(func() int64 {
	total := int64(memory.TotalMemory())
	if total <= 0 {
		total = assumedMemory
	}
	groups, _ := os.ReadFile("/proc/self/cgroup") // absent off Linux, where there is no such limit
	return min(total, processRoom(), controlGroupLimit(string(groups), os.ReadFile))
})

// controlGroupLimit finds the tightest memory limit on the listed control
// groups and their ancestors, under either version of the interface.
func controlGroupLimit(groups string, read func(string) ([]byte, error)) int64 {
	limit := int64(1<<63 - 1)
	for line := range strings.Lines(groups) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}
		root, file := "/sys/fs/cgroup", "memory.max"
		if strings.Contains(fields[1], "memory") {
			root, file = "/sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if fields[1] != "" {
			continue
		}
		for group := path.Join("/", fields[2]); ; group = path.Dir(group) {
			text, _ := read(path.Join(root, group, file))
			if bytes, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil && bytes > 0 {
				limit = min(limit, bytes)
			}
			if group == "/" {
				break
			}
		}
	}
	return limit
}

// GoMemory returns the bytes of the process's Go objects, dead ones that have
// not yet been collected included, and of its stacks.
func GoMemory() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
