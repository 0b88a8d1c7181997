package cli

import (
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/solve/layers"
)

func TestTheStatusOfLayersStartsWithWhatMattersMost(t *testing.T) {
	inLayers := &layers.Progress{Stage: "valuing layer 21 of 31", Rate: 9_100_000, Disk: 12 << 30}
	inLayers.Left = 190 * time.Second
	progress := session.Progress{Count: 2_818_972_642, Unit: "position", Memory: 1 << 30, Layers: inLayers}
	got := statusLine(progress, time.Hour)
	const want = "valuing layer 21 of 31; about 3m10s left; 12 GiB disk; 9,100,000 a second; " +
		"2,818,972,642 positions; 1,024 MiB memory"
	if got != want {
		t.Errorf("got %q", got)
	}
}
