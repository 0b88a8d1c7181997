package solve

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// shownEnds is how many positions a message shows from each end of a long line of play.
const shownEnds = 4

func tooLong(most int64) *diag.Error {
	return diag.Limitf("a line of play is longer than %s", diag.Count(most, "move")).
		Fixf("check that every line of play ends, or allow more with %v", diag.Option("max-depth"))
}

// cycleError reports that a position on the stack has been reached again.
// Endless play is a draw, but it has no score, so in a scoring game the cycle is a fault of the rules.
func (w *worker) cycleError(again uint64) error {
	if !w.traits.Scoring {
		return errCycle
	}
	loop := []uint64{again}
	for reference := range w.line {
		loop = append(loop, reference)
		if reference == again {
			break
		}
	}
	slices.Reverse(loop)
	return diag.Inputf("a scoring game must end, but this one has a cycle").
		Notef("%s", w.describeLine(loop, len(loop))).
		Fixf("put a count of the moves left in the position, or forbid one of these moves")
}

// noteHeading adds to a limit's error where the search was going.
func (w *worker) noteHeading(err error) error {
	fault := diag.From(err)
	if fault.Kind != diag.Limit || w.depth < 2*shownEnds {
		return err
	}
	var ends []uint64
	length := 0
	for reference := range w.line {
		length++
		if len(ends) == 2*shownEnds { // the first few stay, and the rest slide along
			ends = slices.Delete(ends, shownEnds, shownEnds+1)
		}
		ends = append(ends, reference)
	}
	slices.Reverse(ends)
	return fault.Notef("play was heading: %s (%s)", w.describeLine(ends, length), diag.Count(int64(length-1), "move"))
}

// describe writes a position briefly.
func (s *Solver) describe(reference uint64) string {
	const mostCharacters = 60
	if s.table.IsHuge(reference) {
		return "(too large to show)"
	}
	return diag.Clip(s.game.Describe(s.positionAt(game.Position{}, reference)), mostCharacters)
}

// describeLine writes a line of some length, of which at least the ends are given.
func (s *Solver) describeLine(references []uint64, length int) string {
	var names []string
	for i, reference := range references {
		if length > 2*shownEnds && i == shownEnds {
			names = append(names, "...")
		}
		if i < shownEnds || i >= len(references)-shownEnds {
			names = append(names, s.describe(reference))
		}
	}
	return strings.Join(names, " -> ")
}
