package study

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// The same seed must always give the same sample. So a change to the order or the number of the random draws in this
// file changes what users see.

// drawMany gives at most so many distinct points. The first few axes are settings. A change of settings loads the
// rules again, so those are drawn only a few times, each for a run of points.
func (b box) drawMany(chance *rand.Rand, count, settings int) (points []point) {
	const mostRuns = 16
	runLength := count/mostRuns + 1
	seen := map[string]bool{}
	firstOfRun := b.draw(chance, anyLength)
	for i := range count {
		p := b.draw(chance, anyLength)
		if i%runLength == 0 {
			firstOfRun = p
		}
		copy(p, firstOfRun[:settings])
		if key := keyOf(p); !seen[key] {
			seen[key] = true
			points = append(points, p)
		}
	}
	return points
}

// lengthChoice says how long a list or a string is drawn.
type lengthChoice int

const (
	anyLength lengthChoice = iota
	greatestLength
)

// draw gives a point at random.
func (b box) draw(chance *rand.Rand, lengths lengthChoice) point {
	p := make(point, len(b))
	for i, axis := range b {
		switch {
		case axis.IsInts():
			p[i] = drawInt(chance, axis.Items)
		case axis.Lengths == nil:
			p[i] = axis.Fixed
		default:
			length := axis.Lengths.At(axis.Lengths.Count - 1)
			if lengths == anyLength {
				length = drawInt(chance, axis.Lengths)
			}
			p[i] = drawSequence(chance, axis, length.Int())
			if countsVertices := axis.Kind == input.Graph && i > 0 && b[i-1].IsInts(); countsVertices {
				p[i-1] = length
			}
		}
	}
	return p
}

func drawInt(chance *rand.Rand, r *input.Range) eval.Value { return r.At(chance.Int64N(r.Count)) }

// The styles of a sequence. Formulas often turn on these, and plain chance would seldom give them.
const (
	fewValues    = iota // the items repeat the first few
	paired              // each item has an equal partner
	mirrored            // the second half is the first, backwards
	commonFactor        // the items are multiples of one number
	mostlyLowest        // most items are the lowest that there is
	leaningLow          // small items are likelier than large ones

	// styleDraws is how many values the draw of a style has. Those that are not named above give a plain sequence.
	styleDraws = 14
)

// drawSequence gives a list or a string of some length, in a style that it draws too.
func drawSequence(chance *rand.Rand, axis input.Axis, length int64) eval.Value {
	if axis.Kind != "" {
		return drawOfKind(chance, axis, length)
	}
	return axis.Sequence(drawIndices(chance, axis, length))
}

// drawIndices draws the items of a list, a string or a grid, as indices among the axis's choices.
func drawIndices(chance *rand.Rand, axis input.Axis, length int64) []int64 {
	choices := int64(len(axis.Alphabet))
	lowest := int64(0)
	if axis.Items != nil {
		choices = axis.Items.Count
		lowest = axis.Items.Low.Int64()
	}
	style := chance.IntN(styleDraws)
	// factor, from 2 to 5, is the common factor. It also sets how few values there are, and how many are lowest.
	factor := 2 + chance.Int64N(4)
	distinct := int(factor) - 1

	indices := make([]int64, length) // of the items, among their choices
	for i := range indices {
		index := chance.Int64N(choices)
		multiple := index - (index+lowest)%factor
		switch {
		case style == fewValues && i >= distinct:
			index = indices[chance.IntN(distinct)]
		case style == paired && i%2 == 1:
			index = indices[i-1]
		case style == mirrored && 2*i >= len(indices):
			index = indices[len(indices)-1-i]
		case style == commonFactor && multiple >= 0 && multiple < choices:
			index = multiple
		case style == mostlyLowest && chance.Int64N(factor) > 0:
			index = 0
		case style == leaningLow:
			index = chance.Int64N(index + 1)
		}
		indices[i] = index
	}
	if style == fewValues || style == paired {
		chance.Shuffle(len(indices), func(i, j int) { indices[i], indices[j] = indices[j], indices[i] })
	}
	return indices
}

// A line has at most longestLine points, and about mostLineItems items in all their lists.
const (
	longestLine   = 2000
	mostLineItems = 200_000
)

// drawLine picks one number or letter of a point, outside the settings, and gives the points that differ in it alone.
// Lost positions may be rare, yet in many games most lines have one.
func (b box) drawLine(chance *rand.Rand, through point, settings int) (points []point) {
	if settings == len(b) {
		return nil
	}
	at := settings + chance.IntN(len(b)-settings)
	axis := b[at]
	length := lengthOf(through[at])
	isFixed := axis.Items == nil && axis.Alphabet == nil
	isEmpty := axis.Lengths != nil && length == 0
	if isFixed || isEmpty || axis.Kind != "" {
		return nil
	}
	place := chance.IntN(max(length, 1)) // within the list or the string
	first, count := int64(0), int64(len(axis.Alphabet))
	if axis.Items != nil {
		count = min(axis.Items.Count, longestLine, int64(mostLineItems/max(length, 1))+1)
		first = chance.Int64N(axis.Items.Count - count + 1)
	}
	for i := range count {
		p := slices.Clone(through)
		p[at] = withChoice(axis, through[at], place, first+i)
		points = append(points, p)
	}
	return points
}

// withChoice gives a value of an axis whose int, or whose item or letter at some place, is the axis's choice of
// some index.
func withChoice(axis input.Axis, v eval.Value, place int, index int64) eval.Value {
	if axis.IsInts() {
		return axis.Items.At(index)
	}
	if axis.Items != nil {
		items := slices.Clone(v.Items())
		items[place] = axis.Items.At(index)
		return eval.Tuple(items...)
	}
	letters := []rune(v.Str())
	letters[place] = axis.Alphabet[index]
	return eval.Str(string(letters))
}
