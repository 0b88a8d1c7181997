//go:build !linux

package machine

import (
	"math"
	"runtime/metrics"
)

func processRoom() int64 { return math.MaxInt64 }

// residentMemory can only guess here. It leaves out the Go heap's garbage, so as not to guess too high.
func residentMemory() (all, code int64) {
	const usualCode = 16 << 20
	return usualCode + process.outside.Load() + liveHeap(), usualCode
}

func liveHeap() int64 {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64())
}
