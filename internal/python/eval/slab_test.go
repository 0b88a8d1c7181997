package eval

import (
	"runtime"
	"testing"
)

// These rules keep one small tuple in each call, among much that they drop. Each kept one holds on to its slab.
const keepingRules = `
kept = []
def step(n):
    for i in range(200):
        pair = n, i
    kept.append(pair)
def check():
    return all(pair == (n, 199) for n, pair in enumerate(kept))
`

func TestKeptValuesWasteLittle(t *testing.T) {
	const calls = 40_000 // whose slabs would come to 250 MB
	program, err := Compile("f.py", []byte(keepingRules))
	if err != nil {
		t.Fatal(err)
	}
	module, err := program.Run(t.Context(), Config{})
	if err != nil {
		t.Fatal(err)
	}
	step, _ := module.Global("step")
	for n := range int64(calls) {
		if _, err := module.Call(step, Int(n)); err != nil {
			t.Fatal(err)
		}
	}
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if stats.HeapAlloc > 4*mostLiveWithSlabs {
		t.Errorf("%d bytes are live", stats.HeapAlloc)
	}
	check, _ := module.Global("check")
	if intact, err := module.Call(check); err != nil || !intact.Truth() {
		t.Errorf("the kept values have changed: %v", err)
	}
}
