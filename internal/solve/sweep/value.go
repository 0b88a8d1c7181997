package sweep

import (
	"context"
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// value is the second loop.
func (j *Job) value(ctx context.Context) error {
	valuer := j.newValuer(j.next)
	use := func(b *batch) error {
		for done := 0; done < len(b.listing.Nodes); {
			var misfit needs
			done, misfit = valuer.valueFrom(b, done)
			if done == len(b.listing.Nodes) {
				break
			}
			if misfit == (needs{}) {
				return ErrUnsuited
			}
			if err := j.cells.widen(j.Budget, misfit, b.cells[done]); err != nil {
				return err
			}
			valuer = j.newValuer(b.cells[done])
		}
		j.next = b.cells[len(b.listing.Nodes)-1] + 1
		j.solved += int64(len(b.listing.Nodes))
		j.Positions.Store(j.solved)
		if b.listing.Width == game.RunWidth && j.Budget.Check(0) != nil { // windows are on the heap, which that counts
			return ErrUnsuited
		}
		return nil
	}
	if j.kept.isOn {
		return j.valueKept(use)
	}
	return j.valueListed(ctx, use)
}

// valueListed lists the cells that are left, and hands them to use.
func (j *Job) valueListed(ctx context.Context, use func(*batch) error) error {
	planned := j.next
	fill := func(b *batch) bool {
		b.cells = j.marks.appendFrom(b.cells[:0], planned, j.team.size)
		if len(b.cells) == 0 {
			planned = j.box.Volume()
			return false
		}
		planned = b.cells[len(b.cells)-1] + 1
		return true
	}
	return j.team.run(fill, func(b *batch) error {
		for len(b.listing.Nodes) > 0 {
			if err := j.spotCheck(ctx, b); err != nil {
				return err
			}
			if err := use(b); err != nil {
				return err
			}
			b.cells = append(b.cells[:0], b.cells[len(b.listing.Nodes):]...)
			if len(b.cells) == 0 {
				return nil
			}
			if err := j.team.attend(); err != nil {
				return err
			}
			j.team.list(b)
		}
		return ErrUnsuited
	})
}

// valueKept is valueListed where the first loop has kept the moves.
func (j *Job) valueKept(use func(*batch) error) error {
	const size = 1024
	var b batch
	for j.solved < j.reached {
		b.cells = j.marks.appendFrom(b.cells[:0], j.next, size)
		j.kept.pop(len(b.cells), &b.listing)
		if err := use(&b); err != nil {
			return err
		}
		if err := j.team.attend(); err != nil {
			return err
		}
	}
	j.kept.stop(j.Budget)
	return nil
}

// anyValuer is a valuer of any size.
type anyValuer interface {
	// valueFrom solves the listed cells of a batch from an index on, and gives the index at which it stopped. If that
	// is not the end, it gives what the next value needs, or no needs if a sweep cannot find that value.
	valueFrom(b *batch, from int) (stopped int, misfit needs)
}

// word is what holds the value of a cell.
type word interface{ int16 | int32 | int64 }

// valuer finds values in one form.
type valuer[Word word] struct {
	form
	traits game.Traits
	words  []Word
	base   int64

	// stamps[g] is one more than the last cell that had a move, outside any window, to the Grundy value g.
	// It is longer than any Grundy value so far.
	stamps  []uint32
	windows lanes[window]
	open    []*window // those of the cell in hand
}

// newValuer gives one for the present form, which goes on from the cell end.
func (j *Job) newValuer(end int64) anyValuer {
	switch j.cells.Bits {
	case 16:
		return newValuerOf(j, end, j.cells.narrow)
	case 32:
		return newValuerOf(j, end, j.cells.medium)
	}
	return newValuerOf(j, end, j.cells.wide)
}

func newValuerOf[Word word](j *Job, end int64, words []Word) *valuer[Word] {
	v := &valuer[Word]{form: j.cells.form, traits: j.traits, words: words, base: j.cells.base}
	v.windows = newLanes[window](j.box)
	var most int64
	if v.HasGrundy {
		most = j.cells.needsBelow(end).grundy
	}
	v.stamps = make([]uint32, most+1)
	return v
}

func (v *valuer[Word]) valueFrom(b *batch, from int) (stopped int, misfit needs) {
	words, base, listing := v.words, v.base, &b.listing
	shift, mask, top := uint(v.GrundyBits)&bitMask, v.grundyMask(), v.top()
	var start int64
	if from > 0 {
		start = listing.Nodes[from-1] >> game.NodeEndAt
	}
	for i := from; i < len(listing.Nodes); i++ {
		node, cell := listing.Nodes[i], b.cells[i]
		moves := listing.Words[start : node>>game.NodeEndAt]
		start = node >> game.NodeEndAt

		// The two commonest kinds of moves have loops of their own.
		best, grundy := int64(math.MinInt64), int64(0)
		final := game.Final(node & game.NodeFinalMask)
		hasEnded := final != game.NotFinal || len(moves) == 0
		switch {
		case final == game.Stuck:
			return i, needs{}
		case hasEnded:
			best = v.rankAtEnd(final, moves)
		case listing.Width == game.CellWidth && len(v.stamps) < wordBits:
			var seen uint64
			for _, to := range moves {
				next := int64(words[to-base])
				best = max(best, -(next >> shift))
				seen |= 1 << (next & mask & bitMask)
			}
			if v.HasGrundy {
				grundy = int64(bits.TrailingZeros64(^seen))
			}
		case listing.Width == game.PrizeWidth && !v.HasGrundy:
			for at := 1; at < len(moves); at += game.PrizeWidth {
				prize := moves[at]
				sign := prize&1*2 - 1 // 1 if the same player moves next, and otherwise -1
				best = max(best, prize>>1+sign*int64(words[moves[at-1]-base]))
			}
		default:
			var suits bool
			best, grundy, suits = v.weigh(cell, moves, listing.Width)
			if !suits {
				return i, needs{}
			}
		}

		rank := best
		switch {
		case v.Scoring:
			if best > top || best < -top {
				return i, needs{size: max(best, -best)}
			}
		case !hasEnded:
			rank -= signOf(best) // it is one move further from the end
			if rank == 0 && best != 0 {
				return i, needs{size: top + 1, grundy: grundy}
			}
			if grundy > mask {
				return i, needs{size: top - max(rank, -rank) + 1, grundy: grundy}
			}
			if grundy == int64(len(v.stamps)) {
				v.stamps = append(v.stamps, 0)
			}
		}
		words[cell-base] = Word(rank<<shift | grundy)
	}
	return len(listing.Nodes), needs{}
}

// rankAtEnd gives the rank of a node that has no moves.
func (v *valuer[Word]) rankAtEnd(final game.Final, words []int64) int64 {
	switch {
	case final == game.FinalPoints:
		return words[0]
	case v.Scoring:
		return 0
	}
	return int64(final.Outcome(v.traits)) * v.top()
}

// weigh gives the worth of the best of some moves of any kind, and the least Grundy value that none leads to.
// It reports false for an extra turn in a game with Grundy values.
func (v *valuer[Word]) weigh(cell int64, moves []int64, width int) (best, grundy int64, suits bool) {
	best = math.MinInt64
	stamp := uint32(cell + 1)
	v.open = v.open[:0]
	words, base, stamps := v.words, v.base, v.stamps
	shift, mask := uint(v.GrundyBits)&bitMask, v.grundyMask()
	if width == game.CellWidth {
		for _, to := range moves {
			next := int64(words[to-base])
			best = max(best, -(next >> shift))
			stamps[next&mask] = stamp
		}
		return best, v.mex(stamp), true
	}

	var run game.Run
	for ; len(moves) > 0; moves = moves[width:] {
		readRising(&run, moves, width)
		if run.Again && v.HasGrundy {
			return 0, 0, false
		}
		if worth, found := v.throughWindow(cell, &run); found {
			best = max(best, worth)
			continue
		}
		sign, at, points := signOfTurn(run.Again), run.Cell-base, run.Points
		for range run.Count {
			next := int64(words[at])
			best = max(best, points+sign*(next>>shift))
			stamps[next&mask] = stamp
			at += run.CellStep
			points += run.PointsStep
		}
	}
	return best, v.mex(stamp), true
}

// signOfTurn gives the factor that turns the rank after a move into its worth to the mover.
func signOfTurn(again bool) int64 {
	if again {
		return 1
	}
	return -1
}

// mex gives the least Grundy value that is in no open window and does not have a stamp, or 0 if the game has none.
func (v *valuer[Word]) mex(stamp uint32) int64 {
	if !v.HasGrundy {
		return 0
	}
	first := 0
	for _, w := range v.open {
		first = max(first, w.fullWords())
	}
	for at := first; ; at++ {
		var present uint64
		for _, w := range v.open {
			if at < len(w.present) {
				present |= w.present[at]
			}
		}
		for absent := ^present; absent != 0; absent &= absent - 1 {
			grundy := at<<wordShift + bits.TrailingZeros64(absent)
			if grundy >= len(v.stamps) || v.stamps[grundy] != stamp {
				return int64(grundy)
			}
		}
	}
}
