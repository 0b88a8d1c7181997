package machine

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
)

// assumedMemory stands in on a system that will not say how much it has.
const assumedMemory = 4 << 30

// totalMemory is the memory of the machine, or what its container or ulimit allows if that is less.
var totalMemory = sync.OnceValue(func() int64 {
	total := int64(memory.TotalMemory())
	if total <= 0 {
		total = assumedMemory
	}
	if limit, err := memlimit.FromCgroup(); err == nil && limit > 0 && limit < uint64(total) {
		total = int64(limit)
	}
	return min(total, processRoom(), throttlingLimit(os.DirFS("/")))
})

// throttlingLimit finds the least memory.high of the process's control group and its ancestors.
// Past that the kernel slows a process to a crawl. Package memlimit reads only the limit at which it kills.
func throttlingLimit(root fs.FS) int64 {
	limit := int64(math.MaxInt64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // absent off Linux, where there is no such limit
	for line := range strings.Lines(string(groups)) {
		own, isVersion2 := strings.CutPrefix(strings.TrimSpace(line), "0::")
		if !isVersion2 {
			continue
		}
		for group := path.Join("/", own); ; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", group, "memory.high"))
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
