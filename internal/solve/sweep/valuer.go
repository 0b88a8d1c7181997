package sweep

import (
	"math"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// anyValuer is a valuer of any size.
type anyValuer interface {
	// valueFrom solves the listed cells of a batch from an index on, and gives the index at which it stopped.
	valueFrom(b *batch, from int) (stopped int, err error)
	// misfit gives what the next value needs, after errMisfit.
	misfit() needs
	mostGrundy() int64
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

	effort int64 // the cells of runs that have been read lately
	needed needs
}

// newValuer gives one for the present form, given the greatest Grundy value so far.
func (j *Job) newValuer(most int64) anyValuer {
	switch j.cells.Bits {
	case 16:
		return newValuerOf(j, most, j.cells.narrow)
	case 32:
		return newValuerOf(j, most, j.cells.medium)
	}
	return newValuerOf(j, most, j.cells.wide)
}

func newValuerOf[Word word](j *Job, most int64, words []Word) *valuer[Word] {
	v := &valuer[Word]{form: j.cells.form, traits: j.traits, words: words, base: j.cells.base}
	v.windows = newLanes[window](j.box)
	v.stamps = make([]uint32, most+1)
	return v
}

func (v *valuer[Word]) misfit() needs { return v.needed }

func (v *valuer[Word]) mostGrundy() int64 { return int64(len(v.stamps) - 1) }

func (v *valuer[Word]) valueFrom(b *batch, from int) (stopped int, err error) {
	width := b.listing.Width
	for i := from; ; i++ {
		switch {
		case v.Scoring && width == game.PrizeWidth:
			i = v.valueScores(b, i)
		case !v.Scoring && width == game.CellWidth && len(v.stamps) < wordBits:
			i = v.valueRanks(b, i)
		}
		if i == len(b.listing.Nodes) {
			return i, nil
		}
		if v.effort > mostEffort {
			v.effort = 0
			return i, errTired
		}
		final, moves := b.listing.Node(i)
		if err := v.valueOne(b.cells[i], final, moves, width); err != nil {
			return i, err
		}
	}
}

// valueOne solves a cell of any kind.
func (v *valuer[Word]) valueOne(cell int64, final game.Final, moves []int64, width int) error {
	if final == game.Stuck {
		return ErrUnsuited
	}
	top := v.top()
	var rank, grundy int64
	if final != game.NotFinal || len(moves) == 0 {
		rank = v.rankAtEnd(final, moves)
	} else {
		var suits bool
		rank, grundy, suits = v.weigh(cell, moves, width)
		switch {
		case !suits:
			return ErrUnsuited
		case v.Scoring:
		case rank == 1 || rank == -1: // one move further from the end, it would be taken for a draw
			v.needed = needs{size: top + 1, grundy: grundy}
			return errMisfit
		default:
			rank -= signOf(rank)
		}
	}
	size := max(rank, -rank)
	if size > top { // only a score can be
		v.needed = needs{size: size}
		return errMisfit
	}
	if grundy > v.grundyMask() {
		v.needed = needs{size: top - size + 1, grundy: grundy}
		return errMisfit
	}
	if grundy == int64(len(v.stamps)) {
		v.stamps = append(v.stamps, 0)
	}
	v.words[cell-v.base] = Word(rank<<v.GrundyBits | grundy)
	return nil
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
		v.effort += run.Count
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
