package layers

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// A grading is sought among a few simple measures, such as the count of stones or of empty cells, and then among
// weighted pairs of them, such as the stones and the passes in a row. The best is the one with the fewest grades.

// candidate is a grading, and the grade that it gives each position of a sample.
type candidate struct {
	grading grading
	grades  []int64 // each is yet to be multiplied by the sign
	sign    int64
}

// guess is a grading that rises with every move of a sample. Its zero value is none.
type guess struct {
	grading grading
	layers  float64 // about how many it gives the game
	isEven  bool    // every move raises it by the same amount
}

func (g guess) isBetterThan(other guess) bool { return other.grading == nil || g.layers < other.layers }

// isUsable reports whether a game can be cut into layers by the grading.
func (g guess) isUsable() bool { return g.grading != nil && g.layers <= MostLayers }

// findGrading gives the best grading for some moves between some positions.
func findGrading(positions []game.Position, moves []move) (best guess) {
	var candidates []candidate
	for _, measure := range measuresFor(positions, moves) {
		grades := make([]int64, len(positions))
		for i, p := range positions {
			grades[i] = measure.of(p)
		}
		isAlike := func(c candidate) bool { return slices.Equal(c.grades, grades) }
		if slices.Min(grades) != slices.Max(grades) && !slices.ContainsFunc(candidates, isAlike) {
			candidates = append(candidates, candidate{measure, grades, 1}, candidate{measure.times(-1), grades, -1})
		}
	}
	none := candidate{grades: make([]int64, len(positions))}
	for _, c := range candidates {
		if g, rises := combine(&c, &none, moves); rises && g.isBetterThan(best) {
			best = g
		}
	}
	if best.isEven {
		return best
	}
	for _, major := range candidates {
		for _, minor := range candidates {
			if g, rises := combine(&major, &minor, moves); rises && g.isBetterThan(best) {
				best = g
			}
		}
	}
	return best
}

// combine adds one candidate to the least multiple of another with which every move rises, if there is one.
func combine(major, minor *candidate, moves []move) (g guess, rises bool) {
	const mostRise = 1 << 30 // so that nothing here overflows
	weight := int64(1)
	for _, m := range moves {
		majorRise, minorRise := m.rise(major), m.rise(minor)
		tooSteep := max(majorRise, minorRise) > mostRise || min(majorRise, minorRise) < -mostRise
		if tooSteep || majorRise <= 0 && majorRise+minorRise <= 0 {
			return g, false
		}
		if majorRise*weight+minorRise <= 0 && majorRise > 0 {
			weight = -minorRise/majorRise + 1
		}
	}
	var stride, steepest int64 // the stride divides every rise
	low, high := math.Inf(1), math.Inf(-1)
	for _, m := range moves {
		rise := weight*m.rise(major) + m.rise(minor)
		if rise <= 0 {
			return g, false
		}
		if stride != 1 && rise != stride {
			stride = gcd(stride, rise)
		}
		steepest = max(steepest, rise)
		grade := float64(weight)*float64(major.gradeOf(m.to)) + float64(minor.gradeOf(m.to))
		low, high = min(low, grade), max(high, grade)
	}
	g.grading = append(major.grading.times(weight), minor.grading...)
	g.layers = (high-low)/float64(stride) + 2 // with the first, to which no move leads
	g.isEven = steepest == stride
	return g, true
}

func (c *candidate) gradeOf(position int) int64 { return c.sign * c.grades[position] }

func (m move) rise(c *candidate) int64 { return c.gradeOf(m.to) - c.gradeOf(m.from) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// measuresFor lists the measures that are worth trying.
func measuresFor(positions []game.Position, moves []move) []grading {
	const (
		allBits   = -1
		edgeWords = 4 // so many at each end of a position are tried by themselves, as a turn or a count may be
	)
	measure := func(kind termKind, from, to int, operand int64) grading {
		return grading{{Kind: kind, From: from, To: to, Operand: operand, Weight: 1}}
	}
	measures := []grading{measure(countOfWords, 0, 0, 0)}
	common := commonWords(positions)
	// The board is all the words, or all but one or two at an end.
	for _, board := range [][2]int{{0, 0}, {0, -1}, {0, -2}, {1, 0}, {2, 0}} {
		from, to := board[0], board[1]
		measures = append(measures, measure(countOfBits, from, to, allBits), measure(sumOfWords, from, to, 0))
		for _, word := range common {
			measures = append(measures, measure(countOfEqual, from, to, word))
		}
	}
	length := len(slices.MaxFunc(positions, func(a, b game.Position) int { return len(a) - len(b) }))
	for i := range length {
		if i < edgeWords || i >= length-edgeWords {
			measures = append(measures, measure(sumOfWords, i, i+1, 0), measure(countOfBits, i, i+1, allBits))
		}
	}
	return append(measures, bitMeasures(positions, moves, length)...)
}

// commonWords gives the few words that occur most often, as those for an empty cell and for each player's stones do.
func commonWords(positions []game.Position) []int64 {
	const (
		mostPositions = 500
		mostWords     = 4
	)
	counts := map[int64]int{}
	for _, p := range thinned(positions, mostPositions) {
		for _, word := range p {
			counts[word]++
		}
	}
	words := slices.SortedFunc(maps.Keys(counts), func(a, b int64) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	return words[:min(len(words), mostWords)]
}

// bitMeasures gives two counts of bits for positions whose words hold several things each, as packed ones do.
// One is of the bits that moves only set, less those that they only clear. The other leaves out the bits that most
// moves flip, as they do one for the turn.
func bitMeasures(positions []game.Position, moves []move, length int) []grading {
	const mostWords = 16
	if length > mostWords {
		return nil
	}
	var oneWay, steady grading
	for word := range length {
		var set, cleared int64
		var flips [64]int
		for _, m := range moves {
			from, to := positions[m.from], positions[m.to]
			if word >= min(len(from), len(to)) {
				continue
			}
			set |= to[word] &^ from[word]
			cleared |= from[word] &^ to[word]
			for bit := range flips {
				flips[bit] += int((from[word] ^ to[word]) >> bit & 1)
			}
		}
		var restless int64
		for bit, count := range flips {
			if count > len(moves)-len(moves)/8 {
				restless |= 1 << bit
			}
		}
		oneWay = append(oneWay,
			term{Kind: countOfBits, From: word, To: word + 1, Operand: set &^ cleared, Weight: 1},
			term{Kind: countOfBits, From: word, To: word + 1, Operand: cleared &^ set, Weight: -1},
		)
		steady = append(steady, term{Kind: countOfBits, From: word, To: word + 1, Operand: ^restless, Weight: 1})
	}
	return []grading{slices.DeleteFunc(oneWay, func(t term) bool { return t.Operand == 0 }), steady}
}

// thinned gives at most so many items, evenly spaced.
func thinned[T any](items []T, most int) (some []T) {
	for i := 0; i < len(items); i += len(items)/most + 1 {
		some = append(some, items[i])
	}
	return some
}
