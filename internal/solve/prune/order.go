package prune

import (
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
)

// The sooner a good move is tried, the more is pruned. Nothing is known of the game, so the order is learned, as
// a perceptron learns. Each option has a few features, each feature has a weight, and an option's rank is their sum.
// When one works, its features gain, and those of the options that were tried before it lose.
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

// rank gives each unsettled option of the last position on the line its features and its rank.
func (s *Searcher) rank(p game.Position, options []option) {
	const (
		// Before anything is learned, a move is preferred for its points, and for leaving little.
		pointsWeight = 8
		sizeWeight   = -2
		mostExtra    = 12 // sizes further than this from the smallest share a feature
		largeSize    = 1 << 30
	)
	smallest := largeSize
	for i := range options {
		if !options[i].settled {
			smallest = min(smallest, options[i].size)
		}
	}
	depth := uint64(len(s.line))
	lastMove := s.line[depth-1].move
	for i := range options {
		o := &options[i]
		if o.settled {
			continue
		}
		change := changeOf(p, s.position(o))
		extra := o.size - smallest
		o.features[changeByPlayer] = feature(changeByPlayer, change, depth&1)
		o.features[changeAtDepth] = feature(changeAtDepth, change, depth)
		o.features[changeAfterMove] = feature(changeAfterMove, change, uint64(lastMove))
		o.features[sizeAndParts] = feature(sizeAndParts, uint64(min(extra, mostExtra)), uint64(o.parts))
		o.rank = pointsWeight*o.points + sizeWeight*int64(extra)
		for _, f := range o.features {
			o.rank += int64(s.weights[f])
		}
	}
}

// tryInOrder goes through a position's options, which are those from base on, the likeliest first, until one works.
// They are sorted only as far as they are tried, since most often the first works.
func (s *Searcher) tryInOrder(p game.Position, base int, works func(o *option) bool) bool {
	end := len(s.options)
	s.rank(p, s.options[base:])
	for next := base; next < end; next++ {
		untried := s.options[next:end] // cut anew each time, since a deeper search may have moved the stack
		best := likeliest(untried)
		if best < 0 {
			break
		}
		untried[0], untried[best] = untried[best], untried[0]
		if o := &untried[0]; works(o) {
			s.learn(o, s.options[base:next])
			return true
		}
	}
	return false
}

// likeliest gives the index of the unsettled option of the highest rank, or -1.
// Once it has one, it looks no further than a window, or very many options would take quadratic time.
func likeliest(options []option) int {
	const window = 256
	best := -1
	for i := 0; i < len(options) && (i < window || best < 0); i++ {
		if !options[i].settled && (best < 0 || options[i].rank > options[best].rank) {
			best = i
		}
	}
	return best
}

// learn moves weight to an option that worked, from each of those that were tried before it.
func (s *Searcher) learn(worked *option, failed []option) {
	for i := range failed {
		for kind, f := range failed[i].features {
			s.weights[f]--
			s.weights[worked.features[kind]]++
		}
	}
}
