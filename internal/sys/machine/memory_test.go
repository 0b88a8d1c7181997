package machine

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestThrottlingLimit(t *testing.T) {
	for groups, want := range map[string]int64{
		"0::/a/b\n":            1000,
		"0::/a/c\n":            700,
		"4:memory:/a\n0::/d\n": 5000,
		"0::/\n":               5000,
		"4:memory:/a\n":        math.MaxInt64,
		"":                     math.MaxInt64,
	} {
		root := fstest.MapFS{
			"proc/self/cgroup":              {Data: []byte(groups)},
			"sys/fs/cgroup/memory.high":     {Data: []byte("5000\n")},
			"sys/fs/cgroup/a/memory.high":   {Data: []byte("1000\n")},
			"sys/fs/cgroup/a/b/memory.high": {Data: []byte("max\n")},
			"sys/fs/cgroup/a/c/memory.high": {Data: []byte("700\n")},
		}
		if got := throttlingLimit(root); got != want {
			t.Errorf("%q: got %d, want %d", groups, got, want)
		}
	}
}
