package sweep

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/grundy-dev/grundy/internal/game"
)

// reacher is the first loop.
//
// Whether play reaches a cell is known only once all the higher cells are done, which is too late to list its moves
// in a batch. So the batches hold the cells that are likely to be reached. Any other that turns out to be is listed
// when it is met, with a few of those below it.
type reacher struct {
	*Job
	planned int64 // the highest cell that no batch answers for yet
	period  int64 // a distance between cells that are likely to be alike
	spans   lanes[span]
	guessed int64 // the cells to list when a reached one is missing
	effort  int64 // the cells of runs that have been marked lately

	// These tell when a sweep is not worth going on with.
	first, reachedBefore int64 // the cell at which this loop began, and the count then
	moves, calls, stalls int64
}

// reach marks every cell that play reaches, and makes room for their values.
func (j *Job) reach(ctx context.Context) error {
	r := &reacher{Job: j, planned: j.next, first: j.next, reachedBefore: j.reached, guessed: 1}
	r.spans = newLanes[span](j.box)
	// An even count of steps along the first axis keeps any rule of parity.
	for axis := range j.box {
		if r.period == 0 && j.box[axis].Size() > 1 {
			r.period = 2 * j.box.Stride(axis)
		}
	}
	r.period = max(r.period, 1)

	err := j.team.run(r.predict, func(b *batch) error {
		before := j.reached
		if err := r.follow(b); err != nil {
			return err
		}
		if err := r.catchUp(b.floor); err != nil {
			return err
		}
		if j.reached == before {
			r.skipEmptyCells()
		} else if r.isFutile() {
			return ErrUnsuited
		}
		return j.spotCheck(ctx, b)
	})
	if err != nil {
		return err
	}
	return r.makeCells()
}

// predict fills a batch with the next cells that are marked already, or whose like among the finished cells is.
func (r *reacher) predict(b *batch) bool {
	const (
		cellsPerListed = 32 // that a batch may answer for
		mostlyFull     = 48 // marks in a word, from which the gaps are taken to be chance
	)
	if r.planned < 0 {
		return false
	}
	size := r.team.size
	distance := r.next - r.planned + int64(size)
	distance += r.period - distance%r.period
	floor := max(r.planned-int64(size)*cellsPerListed, 0)
	cells := b.cells[:0]
	for r.planned >= floor && len(cells) < size {
		base := r.planned &^ bitMask
		likely := r.marks.wordFrom(base + distance)
		if bits.OnesCount64(likely) >= mostlyFull {
			likely = allOnes
		}
		likely = (likely | r.marks[base>>wordShift]) & upTo(r.planned)
		r.planned = base - 1
		cells = appendCells(cells, bits.Reverse64(likely), base+bitMask, -1)
	}
	b.cells = cells
	b.floor = r.planned + 1
	return true
}

// skipEmptyCells keeps new batches from going through a long stretch with no marks, such as the end of the box.
func (r *reacher) skipEmptyCells() {
	if r.marks.highest(r.planned+1, r.next) == noCell { // or else the batches under way may yet mark some
		r.planned = r.marks.highest(0, r.planned)
	}
}

// follow marks where the moves of a batch lead, for those of its cells that are reached.
func (r *reacher) follow(b *batch) error {
	for i := 0; ; i++ {
		if b.listing.Width != game.RunWidth && !r.kept.isOn {
			i = r.followPlain(b, i)
		}
		if i == len(b.listing.Nodes) {
			return r.account(&b.listing)
		}
		cell := b.cells[i]
		if cell != r.next {
			if err := r.catchUp(cell + 1); err != nil {
				return err
			}
		}
		if r.marks.has(cell) {
			final, moves := b.listing.Node(i)
			if final == game.Stuck {
				return errStuck
			}
			r.followOne(final, moves, b.listing.Width)
		}
		r.next--
		if r.effort > mostEffort {
			r.effort = 0
			if err := r.team.attend(); err != nil {
				return err
			}
		}
	}
}

// followOne marks where the moves of the next cell lead.
func (r *reacher) followOne(final game.Final, moves []int64, width int) {
	switch {
	case final != game.NotFinal:
	case width == game.RunWidth:
		r.markRuns(r.next, moves)
	default:
		for at := 0; at < len(moves); at += width {
			r.marks.set(moves[at])
		}
	}
	if r.kept.isOn {
		r.kept.push(r.Budget, final, moves, width)
	}
	r.reached++
}

// account notes the work that went into a listing.
func (r *reacher) account(listing *game.Listing) error {
	// Rules that loop for ever at cells that play never reaches would waste a whole call at each.
	const stallSteps, mostStalls = 1 << 23, 4
	if listing.Steps > stallSteps {
		r.stalls++
	}
	if r.stalls > mostStalls {
		return ErrUnsuited
	}
	r.kept.review(r.Budget, listing.Steps)
	return nil
}

// catchUp finishes the cells down to a floor, which no batch has listed.
func (r *reacher) catchUp(floor int64) error {
	b := &r.team.spare
	for {
		cell := r.marks.highest(floor, r.next)
		if cell == noCell {
			r.next = floor - 1
			return nil
		}
		r.next = cell
		b.cells = b.cells[:0]
		for last := max(cell-r.guessed+1, floor); cell >= last; cell-- {
			b.cells = append(b.cells, cell)
		}
		r.team.list(b)
		r.calls++
		listed, before := int64(len(b.listing.Nodes)), r.reached
		if listed == 0 {
			return ErrUnsuited
		}
		if err := r.follow(b); err != nil { // the cells have no gaps, so that does not come back here
			return err
		}
		const leastShare = 3 // one in so many of the cells must be reached, for more to be guessed next time
		if (r.reached-before)*leastShare >= listed {
			r.guessed = min(2*listed, mostBatch)
		} else {
			r.guessed = listed / 2
		}
		if listed < int64(len(b.cells)) { // the rules are slow, so this may go on for long
			if err := r.team.attend(); err != nil {
				return err
			}
		}
	}
}

// isFutile reports whether a search would do better, or must be the judge of a limit.
func (r *reacher) isFutile() bool {
	const (
		cellsPerPosition, freeCells = 64, 1 << 22 // play often starts in a narrow corner of its box
		positionsPerCall, freeCalls = 4, 1 << 12
	)
	reached := r.reached - r.reachedBefore
	isSparse := r.first-r.next > cellsPerPosition*reached+r.moves+freeCells
	isScattered := r.calls > (reached+r.moves)/positionsPerCall+freeCalls
	// The sides of the box are within the limit, which is enough to keep play from running away. But whoever has
	// lowered it may rely on it, and a line can be as long as there are positions.
	mayBeTooDeep := r.MaxDepth < game.DefaultMaxDepth && r.reached > r.MaxDepth
	return isSparse || isScattered || mayBeTooDeep
}

// makeCells ends the first loop, unless the values would take more memory than a search.
func (r *reacher) makeCells() error {
	const cellsPerPosition, freeCells = 16, 1 << 20
	lowest := r.marks.appendFrom(nil, 0, 1)[0]
	count := r.marks.highest(0, r.box.Volume()-1) - lowest + 1
	if count > cellsPerPosition*r.reached+r.moves+freeCells {
		return ErrUnsuited
	}
	r.cells = cells{form: firstForm(r.traits), base: lowest, count: count}
	if r.cells.allocate(r.Budget) != nil {
		return ErrUnsuited
	}
	const mostPopulated = 1 << 27 // so that a job that is stopped need not wait long for that
	if r.Workers > 1 && count <= mostPopulated {
		r.cells.populate()
	}
	r.isReached = true
	r.next = lowest
	return nil
}

// spotCheck lets the game check one of the cells of a batch, if play reaches that.
func (j *Job) spotCheck(ctx context.Context, b *batch) error {
	if len(b.listing.Nodes) == 0 {
		return nil
	}
	node := rand.IntN(len(b.listing.Nodes))
	if !j.marks.has(b.cells[node]) {
		return nil
	}
	return j.team.game.Check(ctx, b.cells[node], &b.listing, node)
}
