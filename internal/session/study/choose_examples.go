package study

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Before ranges can be picked, some position must be found that start takes. Its asserts may say anything. So the
// examples that are tried are as varied as the conditions of real problems: their lengths and ints are often tied to
// each other, their lists are often sorted or distinct, and they hold the numbers and the letters that the rules name.

// usualExample gives small values for the parameters, which differ with a positive n. Most rules take those.
func (t trial) usualExample(kinds []kind, n int64) (p point) {
	const usualSize = 3
	// The string has equal neighbours and unequal ones, since a move may need either.
	letters := []rune(t.alphabet)
	first, last := letters[0], letters[len(letters)-1]
	for i, k := range kinds {
		switch {
		case isVertexCount(t.parameters, i):
			p = append(p, eval.Int(usualSize))
		case k == intKind:
			p = append(p, eval.Int(n))
		case k == listKind:
			p = append(p, input.Ints([]int64{1, n, 2}, eval.Tuple))
		case k == annotatedKind:
			axis := t.axisOf(i, k, span(1, largestListItem), span(1, usualSize))
			if axis.Kind == input.Grid {
				axis.Items = span(0, 1)
			}
			p = append(p, drawSequence(rand.New(rand.NewPCG(uint64(n), 0)), axis, usualSize))
		case n%2 == 0:
			p = append(p, eval.Str(string([]rune{first, first, first, last, first})))
		default:
			p = append(p, eval.Str(string([]rune{first, first, first, last, last})))
		}
	}
	return p
}

// span gives the range from low to high, or just low if that is the higher.
func span(low, high int64) *input.Range {
	return &input.Range{Low: big.NewInt(low), Count: max(high-low, 0) + 1}
}

func highOf(r *input.Range) int64 { return r.At(r.Count - 1).Int() }

// axisOf gives a parameter's axis. It takes only those of some numbers and lengths that suit its kind.
func (t trial) axisOf(i int, k kind, numbers, lengths *input.Range) input.Axis {
	axis := input.Axis{Name: t.parameters[i].Name, Kind: input.KindOf(t.parameters[i])}
	if k != intKind {
		axis.Lengths = lengths
	}
	switch {
	case k == textKind || axis.Kind == input.TextGrid:
		axis.Alphabet = []rune(t.alphabet)
	case k != annotatedKind || axis.Kind == input.Grid || axis.Kind == input.Pairs:
		axis.Items = numbers
	}
	return axis
}

// examples draws varied values for the parameters.
type examples struct {
	trial
	editor
	kinds   []kind
	numbers []int64  // that the rules name
	words   []string // likewise
	floor   int64    // no number is lower
}

// These keep examples small, even where the rules name a large bound.
const (
	largestExampleNumber = 2000
	longestExample       = 64
	usualExampleSize     = 6
)

func (t trial) newExamples(kinds []kind) *examples {
	chance := rand.New(rand.NewPCG(14, 15)) // any fixed seed
	e := &examples{trial: t, editor: editor{chance}, kinds: kinds, floor: 1}
	e.numbers, e.words = literalsOf(t.session.Rules.Syntax())
	e.numbers = slices.DeleteFunc(e.numbers, func(n int64) bool { return n > largestExampleNumber })
	return e
}

// literalsOf gives the distinct ints of the rules, and those of their strings that are not sentences.
func literalsOf(file *syntax.File) (numbers []int64, words []string) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		if constant, isConstant := node.(*syntax.Constant); isConstant {
			if n, isInt := constant.Value.(int64); isInt && !slices.Contains(numbers, n) {
				numbers = append(numbers, n)
			}
			word, _ := constant.Value.(string)
			isWord := word != "" && len(word) <= longestExample && !strings.ContainsAny(word, " \n\"'")
			if isWord && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
		return !isShow(node)
	})
	return numbers, words
}

// box gives one from which edits of an example draw their numbers and letters.
func (e *examples) box() (b box) {
	for i, k := range e.kinds {
		axis := e.axisOf(i, k, span(e.floor, 2*usualExampleSize), span(1, longestExample))
		if axis.Alphabet != nil {
			axis.Alphabet = e.letters()
		}
		b = append(b, axis)
	}
	return b
}

// draw gives the lists first, since the ints may be their measures.
func (e *examples) draw() point {
	size := 1 + e.chance.Int64N(usualExampleSize)
	if e.oneIn(4) {
		size = min(max(e.nearNamedNumber(), 1), longestExample)
	}
	p := make(point, len(e.kinds))
	for i, k := range e.kinds {
		if k != intKind {
			p[i] = e.sequence(i, size)
		}
	}
	for _, i := range e.chance.Perm(len(p)) {
		if isVertexCount(e.parameters, i) {
			p[i] = eval.Int(max(size, input.Graph.SizeOf(p[i+1])))
		} else if e.kinds[i] == intKind {
			p[i] = eval.Int(max(e.integer(p, i), e.floor))
		}
	}
	return p
}

// varied gives an example with an edit, or with one parameter drawn anew.
func (e *examples) varied(p point) point {
	b := e.box()
	edited := e.edit(b, p)
	if e.oneIn(2) {
		edited = slices.Clone(p)
		i := e.chance.IntN(len(p))
		edited[i] = e.draw()[i]
	}
	wide := b.resized(func(_ int, old extent) extent { return extent{largestExampleNumber, old.lengths} })
	if !wide.contains(edited) {
		return e.draw()
	}
	return edited
}

// nearNamedNumber gives a number of the rules, or one that is a little more or less.
func (e *examples) nearNamedNumber() int64 {
	if len(e.numbers) == 0 {
		return 1 + e.chance.Int64N(2*usualExampleSize)
	}
	return pickFrom(e.chance, e.numbers) + pickFrom(e.chance, []int64{-1, 0, 0, 0, 1, 2, 3})
}

// integer gives a small int, or one that is near a number of the rules or a measure of the other parameters.
func (e *examples) integer(p point, i int) int64 {
	const small, verySmall, named, ways = 0, 1, 2, 5
	switch e.chance.IntN(ways) {
	case small:
		return e.floor + e.chance.Int64N(2*usualExampleSize)
	case verySmall:
		return e.floor + e.chance.Int64N(3)
	case named:
		return e.nearNamedNumber()
	}
	measure := pickFrom(e.chance, measuresBeside(p, i))
	return min(measure+pickFrom(e.chance, []int64{-1, 0, 0, 0, 1, 2}), largestExampleNumber)
}

// sequence gives a value for a parameter that is not an int. Its size is mostly the one that the others have.
func (e *examples) sequence(i int, size int64) eval.Value {
	if e.oneIn(3) {
		unrelated := 1 + e.chance.Int64N(usualExampleSize)
		size = pickFrom(e.chance, []int64{size - 1, size - 1, size + 1, 2 * size, unrelated})
	}
	low := pickFrom(e.chance, []int64{e.floor, e.floor, min(e.floor+2, 1), max(e.nearNamedNumber(), e.floor)})
	count := pickFrom(e.chance, []int64{1, 2, 3, size, usualExampleSize, 3 * size})
	axis := e.axisOf(i, e.kinds[i], span(low, low+count-1), span(1, size))
	if axis.Alphabet != nil {
		axis.Alphabet = e.letters()
	}
	if isGrid := axis.Kind == input.Grid || axis.Kind == input.TextGrid; isGrid {
		size = min(size, 2*usualExampleSize)
		axis.Lengths = span(pickFrom(e.chance, []int64{1, size}), size) // the shorter side is any, or as long
	}
	if e.kinds[i] == textKind && len(e.words) > 0 && e.oneIn(4) {
		return eval.Str(pickFrom(e.chance, e.words))
	}
	return e.arranged(axis, drawSequence(e.chance, axis, max(size, 1)))
}

// arranged may make the items of a list distinct, sort those of a list or a string, or sort each pair.
func (e *examples) arranged(axis input.Axis, v eval.Value) eval.Value {
	if isPlainList(axis) && e.oneIn(4) {
		v = drawDistinct(e.chance, axis.Items, lengthOf(v))
	}
	if axis.Kind != "" && axis.Kind != input.Pairs || e.oneIn(2) {
		return v
	}
	o := pickFrom(e.chance, []order{rising, rising, falling})
	items := itemsOf(v)
	for i, item := range items {
		if isSequence(item) {
			items[i] = eval.Tuple(slices.SortedFunc(slices.Values(item.Items()), o.compare)...)
		}
	}
	slices.SortFunc(items, o.compare)
	return withItems(v, items)
}

// letters gives the alphabet that was guessed, or the letters of a few words of the rules, or a common alphabet.
func (e *examples) letters() []rune {
	if e.alphabetGiven || e.oneIn(3) {
		return []rune(e.alphabet)
	}
	choices := slices.Concat(e.words, e.words, []string{"01", "1234", "abc", "ABC"})
	letters := pickFrom(e.chance, choices)
	for e.oneIn(2) {
		letters += pickFrom(e.chance, choices)
	}
	return []rune(letters)
}
