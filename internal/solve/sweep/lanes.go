package sweep

import "github.com/grundy-dev/grundy/internal/game"

// The cells of a run lie on a line: they all leave one remainder when they are divided by its step. A cell's place on
// its line is the quotient. A lane keeps a record for each line of one step, of what the last run on that line covered.

const (
	// leastLongRun is the shortest run for which a record is quicker than going through its cells.
	leastLongRun = 12
	mostLanes    = 32
)

// laneKind is what the runs of a lane have in common.
type laneKind struct {
	step, pointsStep int64
	again            bool
}

type lane[Record any] struct {
	laneKind
	usedBy int64 // the last cell that had a run in it
	lines  []Record
}

type lanes[Record any] struct {
	all  []*lane[Record]
	room int64 // for more records
}

// newLanes gives lanes whose records are few beside the cells of a box. Long runs need no more.
func newLanes[Record any](box game.Box) lanes[Record] {
	const leastRoom, cellsPerRecord = 1 << 12, 16
	return lanes[Record]{room: leastRoom + box.Volume()/cellsPerRecord}
}

// find gives the record for a long, rising run of a cell, and the place at which the run starts. It gives nil if
// there is no room. Two runs of one cell never share a lane, so that each can follow its like at the next cell.
func (l *lanes[Record]) find(cell int64, run *game.Run) (record *Record, place int64) {
	kind := laneKind{run.CellStep, run.PointsStep, run.Again}
	var found *lane[Record]
	for _, lane := range l.all {
		if lane.laneKind == kind && lane.usedBy != cell {
			found = lane
			break
		}
	}
	if found == nil {
		if len(l.all) == mostLanes || kind.step > l.room {
			return nil, 0
		}
		l.room -= kind.step
		found = &lane[Record]{laneKind: kind, lines: make([]Record, kind.step)}
		l.all = append(l.all, found)
	}
	found.usedBy = cell
	// A cell has 31 bits, and a short division is quicker.
	first, step := uint32(run.Cell), uint32(kind.step)
	return &found.lines[first%step], int64(first / step)
}

// readRising reads a move that has a prize, as a run whose cells rise. Of several moves to one cell, it keeps the best.
func readRising(run *game.Run, words []int64, width int) {
	// This does not use game.RunAt, since to copy a whole Run that has just been built stalls the processor.
	cell, prize := words[game.MoveCell], words[game.MovePrize]
	points := prize >> 1
	var count, step, pointsStep int64
	if width == game.RunWidth {
		count, step, pointsStep = words[game.MoveCount], words[game.MoveCellStep], words[game.MovePointsStep]
	}
	if step < 0 || step == 0 && pointsStep > 0 {
		cell += (count - 1) * step
		points += (count - 1) * pointsStep
		step, pointsStep = -step, -pointsStep
	}
	if step == 0 || count == 1 {
		count, step = 1, 1
	}
	run.Count, run.Cell, run.CellStep = count, cell, step
	run.Points, run.PointsStep, run.Again = points, pointsStep, prize&1 != 0
}
