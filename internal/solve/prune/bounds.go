package prune

import "github.com/grundy-dev/grundy/internal/game"

// Here a value is a score, or 1, 0 or -1 for a win, a draw or a loss.

// worth turns bounds on a position's value into bounds on that of a move to it.
func (o *option) worth(low, high int64) (int64, int64) {
	if !o.again {
		low, high = -high, -low
	}
	return low + o.points, high + o.points
}

// findScore narrows a score down, by asking whether it reaches thresholds. Most scores are small, so it steps away
// from 0 by strides that double until it has passed the score, and from then on halves what is left.
func findScore(reaches func(threshold int64) bool) int64 {
	const limit = mostScore / 2
	low, high := int64(-limit), int64(limit)
	guess, stride := int64(1), int64(1)
	for low < high {
		if reaches(guess) {
			low = guess
			guess += stride
		} else {
			high = guess - 1
			guess -= stride
		}
		if guess <= low || guess > high {
			guess = low + (high-low+1)/2
			stride = mostScore // so long that every later guess is out of range too
		}
		stride *= 2
	}
	if max(low, -low) == limit { // the score may be beyond it
		panic(failure{ErrNeedsAll})
	}
	return low
}

// ending gives the value of a position that has no move.
func (w *worker) ending(node game.Node) int64 {
	checkPoints(node.Points, node.Final == game.FinalBigPoints)
	if w.traits.Scoring {
		return node.Points
	}
	if node.Final == game.FinalDraw && !w.hasMetDraw.Load() {
		w.hasMetDraw.Store(true)
	}
	return int64(node.Final.Outcome(w.traits))
}

// leastRemembered is the work from which a position that one glance settled is worth a slot.
const leastRemembered = 256

// reaches reports whether the value of a position, to which some move has led, is at least a threshold.
func (w *worker) reaches(p game.Position, hash uint64, move moveKey, threshold int64) bool {
	if max(threshold, -threshold) >= mostScore {
		panic(failure{ErrNeedsAll})
	}
	known := w.facts.get(p, hash)
	low, high := known.bounds()
	if low >= threshold {
		return true
	}
	if high < threshold {
		return false
	}

	enteredBefore, workBefore := w.entered, w.tally.work
	does, isOvertaken := w.search(question{p, hash, threshold}, move, func(node game.Node, base int) bool {
		if len(w.options) == base {
			return w.ending(node) >= threshold
		}
		if w.glance(w.options[base:], threshold) {
			return true
		}
		return w.tryInOrder(p, base, func(o *option) bool { return w.moveReaches(o, w.position(o), threshold) })
	})
	if isOvertaken {
		return w.reaches(p, hash, move, threshold) // which is now remembered
	}

	if does {
		low = threshold
	} else {
		high = threshold - 1
	}
	searched := w.entered - enteredBefore - 1 // beside this position
	if searched > 0 || w.tally.work-workBefore >= leastRemembered {
		w.facts.put(p, hash, boundsFact(low, high).withWorkOf(known), searched)
	}
	return does
}

// moveReaches reports whether a move is worth at least a threshold to its maker. The option has the hash of to.
func (w *worker) moveReaches(o *option, to game.Position, threshold int64) bool {
	if o.again {
		return w.reaches(to, o.hash, o.key(), threshold-o.points)
	}
	// The move is worth its points less the opponent's value, so that value must be points - threshold at most.
	return !w.reaches(to, o.hash, o.key(), o.points-threshold+1)
}
