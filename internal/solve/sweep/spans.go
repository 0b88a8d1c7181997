package sweep

import "github.com/grundy-dev/grundy/internal/game"

// span is some places on a line, from low up to high, exclusive, whose cells are all marked.
type span struct{ low, high int64 }

// markRuns marks where the runs of a cell lead.
func (r *reacher) markRuns(cell int64, words []int64) {
	var run game.Run
	for ; len(words) > 0; words = words[game.RunWidth:] {
		readRising(&run, words, game.RunWidth)
		r.moves += run.Count
		step := run.CellStep
		end := run.Cell + run.Count*step
		var marked *span
		var low int64
		if run.Count >= leastLongRun {
			run.PointsStep, run.Again = 0, false // they make no difference here
			marked, low = r.spans.find(cell, &run)
		}
		if marked == nil {
			r.effort += r.marks.setEvery(run.Cell, end, step)
			continue
		}
		high := low + run.Count
		if high < marked.low || low > marked.high {
			*marked = span{low, low}
		}
		r.effort += r.marks.setEvery(run.Cell, run.Cell+(marked.low-low)*step, step)
		r.effort += r.marks.setEvery(run.Cell+(marked.high-low)*step, end, step)
		*marked = span{min(low, marked.low), max(high, marked.high)}
	}
}
