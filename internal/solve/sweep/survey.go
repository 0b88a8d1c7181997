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

// expand adds the moves of a position, and counts them. It reports false if the game cannot be swept.
func (s *survey) expand(p game.Position) (moves int, suits bool) {
	if !s.scout.Expand(p, &s.out) {
		return 0, false
	}
	from := coordinatesOf(p)
	for header, to := range s.lastMoves {
		if header.Parts() != 1 || header.Again() && s.hasGrundy || !s.include(to) {
			return 0, false
		}
		if t := trendOf(from, coordinatesOf(to)); !slices.Contains(s.trends, t) {
			s.trends = append(s.trends, t)
		}
		moves++
	}
	s.positions++
	s.moves += int64(moves)
	return moves, true
}

// lastMoves goes through the moves of the position that was expanded last, up to the first that has not one part.
func (s *survey) lastMoves(yield func(header game.Header, to game.Position) bool) {
	width := int(s.out.Nodes[0].Width)
	for words := s.out.NodeWords(0); len(words) > 0; {
		var header game.Header
		header, words = game.CutHeader(words, width)
		if header.Parts() != 1 {
			yield(header, nil)
			return
		}
		var to game.Position
		to, words = game.CutPart(words, width)
		if !yield(header, to) {
			return
		}
	}
}

// successor gives a copy of where one of those moves leads.
func (s *survey) successor(index int) game.Position {
	for _, to := range s.lastMoves {
		if index == 0 {
			return slices.Clone(to)
		}
		index--
	}
	return nil
}

// play follows some lines from the roots. It reports false if the game cannot be swept.
func (s *survey) play(roots []game.Position) bool {
	random := rand.New(rand.NewPCG(1, 1)) // a fixed seed, so that a solve can be repeated exactly
	always := []func(count int) int{
		func(int) int { return 0 },
		func(count int) int { return count - 1 },
	}
	for i := 0; i < surveyLines && s.moves < 2*surveyLines*surveySuccessors; i++ {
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
		moves, suits := s.expand(p)
		if moves == 0 {
			return suits
		}
		p = s.successor(choose(moves))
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
