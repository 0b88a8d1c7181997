package sweep

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

const (
	// mostAxes is the most words that a position may have.
	mostAxes = 8
	// A word is at most mostWord in size, so that no sum or difference of the sides of a box overflows.
	mostWord = 1 << 40

	// A survey plays so many lines, each for at most so many moves, or until it has seen so many successors.
	surveyLines      = 6
	surveyLength     = 256
	surveySuccessors = 1 << 13
)

// coordinates has all that may be a coordinate of a position: each of its words, and at totalAt their sum.
type coordinates [mostAxes + 1]int64

const totalAt = mostAxes

func coordinatesOf(p game.Position) (c coordinates) {
	copy(c[:], p)
	c[totalAt] = game.Total(p)
	return c
}

// indexOf gives the index among coordinates of that of an axis.
func indexOf(axis game.Axis) int {
	if axis.IsTotal {
		return totalAt
	}
	return axis.Word
}

// trend says which way a move takes each coordinate. Each mask has a bit for each.
type trend struct{ rises, falls uint16 }

func trendOf(from, to coordinates) (t trend) {
	for i := range from {
		if to[i] > from[i] {
			t.rises |= 1 << i
		}
		if to[i] < from[i] {
			t.falls |= 1 << i
		}
	}
	return t
}

// extent has the least and the greatest of each coordinate of some positions.
type extent struct {
	words     int // of each position; 0 if there are none yet
	low, high coordinates
}

func (e *extent) add(p game.Position) {
	c := coordinatesOf(p)
	if e.words == 0 {
		*e = extent{len(p), c, c}
	}
	for i := range c {
		e.low[i] = min(e.low[i], c[i])
		e.high[i] = max(e.high[i], c[i])
	}
}

// survey is what has been seen of a game.
type survey struct {
	scout game.Scout
	out   game.Expansion
	// hasGrundy says that the game has Grundy values. An extra turn would take them from some positions only.
	hasGrundy bool

	roots, seen extent
	trends      []trend
	// exceeded has, for each word, a bit for each other word that it has been greater than.
	exceeded         [mostAxes]uint8
	positions, moves int64
	unended          []game.Position // a line that was left before its end, if there was one
}

// include adds a position, and reports whether a box could hold it with the others.
func (s *survey) include(p game.Position) bool {
	if len(p) == 0 || len(p) > mostAxes || s.seen.words != 0 && len(p) != s.seen.words {
		return false
	}
	for i, word := range p {
		if word < -mostWord || word > mostWord {
			return false
		}
		for k, other := range p {
			if word > other {
				s.exceeded[i] |= 1 << k
			}
		}
	}
	s.seen.add(p)
	return true
}

// expand adds the moves of a position, and gives where they lead. It reports false if the game cannot be swept.
func (s *survey) expand(p game.Position) (successors []game.Position, suits bool) {
	if !s.scout.Expand(p, &s.out) {
		return nil, false
	}
	from := coordinatesOf(p)
	width := int(s.out.Nodes[0].Width)
	for words := s.out.NodeWords(0); len(words) > 0; {
		var header game.Header
		header, words = game.CutHeader(words, width)
		if header.Parts() != 1 || header.Again() && s.hasGrundy {
			return nil, false
		}
		var to game.Position
		to, words = game.CutPart(words, width)
		if !s.include(to) {
			return nil, false
		}
		if t := trendOf(from, coordinatesOf(to)); !slices.Contains(s.trends, t) {
			s.trends = append(s.trends, t)
		}
		successors = append(successors, to)
	}
	s.positions++
	s.moves += int64(len(successors))
	return successors, true
}

// play follows some lines from the roots. It reports false if the game cannot be swept.
func (s *survey) play(roots []game.Position) bool {
	random := rand.New(rand.NewPCG(1, 1)) // a fixed seed, so that a solve can be repeated exactly
	always := []func(count int) int{
		func(int) int { return 0 },
		func(count int) int { return count - 1 },
	}
	for i := range surveyLines {
		choose := random.IntN
		if i < len(always) {
			choose = always[i]
		}
		if !s.playLine(roots[choose(len(roots))], choose) {
			return false
		}
	}
	return true
}

func (s *survey) playLine(p game.Position, choose func(count int) int) bool {
	var line []game.Position
	for before := s.moves; len(line) < surveyLength && s.moves-before < surveySuccessors; {
		line = append(line, p)
		successors, suits := s.expand(p)
		if len(successors) == 0 {
			return suits
		}
		p = slices.Clone(successors[choose(len(successors))])
	}
	if len(line) > len(s.unended) {
		s.unended = line
	}
	return true
}

// isMostlyEmpty reports whether few of the cells of a box have their words in an order that has been seen.
// That is so where a position is many sorted numbers.
func (s *survey) isMostlyEmpty(box game.Box) bool {
	const samples, leastPlausible = 512, 10
	random := rand.New(rand.NewPCG(1, 1))
	plausible := 0
	var p game.Position
	for range samples {
		p = box.Position(p, random.Int64N(box.Volume()))
		if s.isInKnownOrder(p) {
			plausible++
		}
	}
	return plausible < leastPlausible
}

func (s *survey) isInKnownOrder(p game.Position) bool {
	for i, word := range p {
		for k, other := range p {
			// Words whose ranges do not overlap may only have been seen too early in play.
			if word > other && s.exceeded[i]&(1<<k) == 0 && s.seen.high[i] > s.seen.low[k] {
				return false
			}
		}
	}
	return true
}
