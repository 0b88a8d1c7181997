package layers

import "errors"

// ErrNotLayered matches every Refusal.
var ErrNotLayered = errors.New("the game has no layers")

// Refusal says that a game has no layers, or that they do not suit it. Another solver must do the work.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Is makes a Refusal match ErrNotLayered.
func (r Refusal) Is(target error) bool { return target == ErrNotLayered }

// MostLayers is the most that a game may have.
const MostLayers = 4096

// After thinLayers, a game that has had under leastMeanCount positions a layer is taken for one long line.
const (
	thinLayers     = 64
	leastMeanCount = 256
)

const (
	errSums      = Refusal("a move makes a sum")
	errTooLong   = Refusal("play goes on too long")
	errTooWide   = Refusal("its positions are too large")
	errOutgrown  = Refusal("its positions keep growing past what was foreseen")
	errTooThin   = Refusal("it has too few positions for the length of its play")
	errNoGrading = Refusal("no simple count, such as that of the stones, was found to go one way with every move")
	// ErrNotByDepth is the Refusal of a job that may only go by depth.
	ErrNotByDepth = Refusal("a position can be reached by lines of different lengths")
)

// checkSuited fails with a Refusal if the layers so far are too many, or too small.
func (j *Job) checkSuited() error {
	if len(j.plan.Layers) > MostLayers || int64(len(j.plan.Layers)) > j.config.MaxDepth {
		return errTooLong
	}
	listed := int64(j.plan.countLayers((*layer).isExpanded))
	if j.config.Cluster == nil && listed > thinLayers && j.plan.positions() < listed*leastMeanCount {
		return errTooThin
	}
	return nil
}
