package prune

import (
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// The sooner a good move is tried, the more is pruned. Nothing is known of the game, so the order is learned, as
// a perceptron learns. Each option has a few features, each feature has a weight, and an option's rank is their sum.
// learn.go changes the weights.
// Features share a table of weights by their hashes, and a clash can only make the order worse.

const weightBits = 18

// The kinds of feature.
const (
	changeByPlayer  = iota // the change that the move makes, and whether its depth is odd
	changeAtDepth          // that change, and its depth
	changeAfterMove        // that change, and the move before it
	sizeAndParts           // how much more it leaves than the smallest option does, and in how many parts
	featureKinds
)

// moveKey stands for a move among the features of the replies to it.
type moveKey uint64

const noMove moveKey = 0

func (o *option) key() moveKey { return moveKey(o.features[changeByPlayer]) }

// Odd multipliers with no pattern in their bits, for hashes.
const (
	goldenRatio = 0x9e3779b97f4a7c15
	mixSecond   = 0xc2b2ae3d27d4eb4f
	mixLast     = 0xff51afd7ed558ccd
)

// feature gives the index of the weight of a kind of feature with two numbers.
func feature(kind, a, b uint64) uint32 {
	const kindAt = 60
	hash := (a*goldenRatio ^ b*mixSecond) + kind<<kindAt
	return uint32(hash * mixLast >> (64 - weightBits))
}

// changeOf is the same for moves that make the same change to a position.
func changeOf(from, to game.Position) (change uint64) {
	if len(from) != len(to) {
		return uint64(len(to) - len(from))
	}
	// A few words are taken for bitboards. The bits that flip are the same even if the players' words change places.
	const mostBitboards = 4
	if len(to) <= mostBitboards {
		for i, word := range to {
			change ^= uint64(word ^ from[i])
		}
		return change
	}
	// Many words are taken for cells or heaps, where it matters which has changed, and by how much.
	const turnPerWord = 7 // bits
	for i, word := range to {
		if word != from[i] {
			change += bits.RotateLeft64(uint64(word-from[i]), turnPerWord*i) * goldenRatio
		}
	}
	return change
}

// firstRank is an option's rank before anything is learned. It is preferred for its points, and for leaving little.
func firstRank(points int64, size int) int64 {
	const pointsWeight, sizeWeight = 8, -2
	return pointsWeight*points + sizeWeight*int64(size)
}

// rank gives each unsettled option of the last position on the line its features and its rank.
func (w *worker) rank(p game.Position, options []option) {
	const (
		mostExtra = 12 // sizes further than this from the smallest share a feature
		largeSize = 1 << 30
	)
	smallest := largeSize
	for i := range options {
		if !options[i].settled {
			smallest = min(smallest, options[i].size)
		}
	}
	depth := uint64(len(w.line))
	lastMove := w.line[depth-1].move
	for i := range options {
		o := &options[i]
		if o.settled {
			continue
		}
		change := changeOf(p, w.position(o))
		extra := o.size - smallest
		o.features[changeByPlayer] = feature(changeByPlayer, change, depth&1)
		o.features[changeAtDepth] = feature(changeAtDepth, change, depth)
		o.features[changeAfterMove] = feature(changeAfterMove, change, uint64(lastMove))
		o.features[sizeAndParts] = feature(sizeAndParts, uint64(min(extra, mostExtra)), uint64(o.parts))
		o.rank = firstRank(o.points, extra)
		for _, f := range o.features {
			o.rank += int64(w.weights[f])
		}
	}
}

// tryInOrder goes through a position's options, which are those from base on, the likeliest first, until one works.
// They are sorted only as far as they are tried, since most often the first works.
func (w *worker) tryInOrder(p game.Position, base int, works func(o *option) bool) bool {
	end := len(w.options)
	w.rank(p, w.options[base:])
	for next := base; next < end; next++ {
		untried := w.options[next:end] // cut anew each time, since a deeper search may have moved the stack
		isShared := w.isSharing()
		var best int
		if isShared {
			best = w.claim(untried)
		} else {
			best = likeliest(untried)
		}
		if best < 0 {
			break
		}
		untried[0], untried[best] = untried[best], untried[0]
		enteredBefore := w.entered
		doesWork := works(&untried[0])
		if isShared {
			w.release(w.lastStep())
		}
		searched := w.entered - enteredBefore
		if doesWork {
			w.learn(w.options[base:end], next-base, searched)
			return true
		}
		w.options[next].wasted = uint8(bits.Len64(uint64(searched / 2)))
	}
	return false
}

// window is how many options are compared, once one is unsettled. Very many would otherwise take quadratic time.
const window = 256

// likeliest gives the index of the unsettled option of the highest rank, or -1.
func likeliest(options []option) int {
	best := -1
	for i := 0; i < len(options) && (i < window || best < 0); i++ {
		if !options[i].settled && (best < 0 || options[i].rank > options[best].rank) {
			best = i
		}
	}
	return best
}
