package store

import (
	"math/big"

	"github.com/grundy-dev/grundy/internal/game"
)

// A block ends when it has so many positions, or so many words.
const (
	blockPositions = 1 << 16
	blockWords     = 1 << 18
	// It also ends where the length of positions changes, since only those of one length can be keys.
	// But a block of fewer positions than this is not worth its place in the contents.
	fewestBeforeNewLength = 256
)

// gatheredBlock is the positions of a block, in game.Order, and their values. The Writer gathers on one core and
// encodes on several, so as little as can be is done here.
type gatheredBlock struct {
	positions positionList
	indices   []int32      // by position, into values
	values    []game.Value // each distinct one, in the order in which they came

	indexOf map[valueKey]int32
	recent  [recentValues]recentValue // a quicker way to most of indexOf
}

// valueKey is what is stored of a game.Value, in a form that can be the key of a map.
type valueKey struct {
	outcome                   game.Outcome
	hasScore                  bool
	grundy, remoteness, score int64
	largeScore                string // in decimal, if it does not fit score
}

type recentValue struct {
	key   valueKey
	index int32
	isSet bool
}

const recentValues = 256

// reset empties the block, and keeps its memory.
func (g *gatheredBlock) reset() {
	*g = gatheredBlock{
		positions: positionList{words: g.positions.words[:0], ends: g.positions.ends[:0]},
		indices:   g.indices[:0],
		values:    g.values[:0],
		indexOf:   map[valueKey]int32{},
	}
}

// endsBefore reports whether a position belongs in the next block. The block must not be empty.
func (g *gatheredBlock) endsBefore(p game.Position) bool {
	count := g.positions.count()
	if count == blockPositions || len(g.positions.words) >= blockWords {
		return true
	}
	return count >= fewestBeforeNewLength && len(p) != len(g.positions.at(count-1))
}

// add takes a position that comes after the previous one in game.Order.
func (g *gatheredBlock) add(p game.Position, v game.Value) {
	g.positions.words = append(g.positions.words, p...)
	g.positions.endPosition()

	key := valueKey{outcome: v.Outcome, grundy: v.Grundy, remoteness: v.Remoteness, hasScore: v.Score != nil}
	if key.hasScore && v.Score.IsInt64() {
		key.score = v.Score.Int64()
	} else if key.hasScore {
		key.largeScore = v.Score.String()
	}
	const outcomes, spread = 3, 17 // so that the small values of most games have places of their own
	place := int64(key.outcome) + outcomes*(key.remoteness+spread*key.grundy+key.score)
	recent := &g.recent[uint64(place)%recentValues]
	if !recent.isSet || recent.key != key {
		*recent = recentValue{key: key, index: g.indexFor(key, v), isSet: true}
	}
	g.indices = append(g.indices, recent.index)
}

// indexFor gives the index of a value, which it adds if the block has not had it.
func (g *gatheredBlock) indexFor(key valueKey, v game.Value) int32 {
	index, found := g.indexOf[key]
	if found {
		return index
	}
	if v.Score != nil {
		v.Score = new(big.Int).Set(v.Score) // the caller may use its own again
	}
	index = int32(len(g.values))
	g.indexOf[key] = index
	g.values = append(g.values, v)
	return index
}

// positionList is some positions, one after another.
type positionList struct {
	words []int64
	ends  []int32 // where each position ends in words
}

func (l *positionList) count() int { return len(l.ends) }

func (l *positionList) at(i int) game.Position {
	if i == 0 {
		return l.words[:l.ends[0]]
	}
	return l.words[l.ends[i-1]:l.ends[i]]
}

// endPosition makes a position of the words that have been added since the last.
func (l *positionList) endPosition() { l.ends = append(l.ends, int32(len(l.words))) }
