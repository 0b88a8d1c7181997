package board

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// listMaker draws a field that is a region by itself: a string, a tuple, a set, a dict, or the bits of an int.
func (p *plan) listMaker(s *series, all []*series) (m maker, found bool) {
	itemsOf := func(fields []field) []eval.Value { return itemsIn(fields[s.index].value) }
	if m, found := trackMaker(s, "place"); found && s.isCounters() {
		return m, true
	}
	switch {
	case s.isBits():
		p.hidesPosition = true
		return p.bitsMaker(s, all), true
	case s.all(isDict):
		return dictMaker(s), true
	case s.all(isSet) || s.isPicked():
		return setMaker(s), true
	case !s.all(isText) && !s.all(isTuple):
		return m, false
	case s.rowBreak() != "":
		return textGridMaker(s, s.rowBreak()), true
	case s.isGrid():
		read := markReader(s.cellValues())
		return maker{rank: boardRank, make: func(fields []field) region {
			return newGrid(gridMarks(fields[s.index].value, read), nil, nil)
		}}, true
	case s.isHeaps():
		isSorted := s.isKeptSorted()
		return maker{rank: heapsRank, make: func(fields []field) region {
			return &heaps{sizes: textsOf(itemsOf(fields)), isSorted: isSorted}
		}}, true
	}
	read := textOf
	if s.keepsLength() || s.all(isText) {
		read = markReader(s)
	}
	if width := p.listWidth(s, all); width > 0 {
		return maker{rank: boardRank, make: func(fields []field) region {
			return newGrid(slices.Collect(slices.Chunk(marksOf(itemsOf(fields), read), width)), nil, nil)
		}}, true
	}
	return maker{rank: rowRank, make: func(fields []field) region {
		return &row{items: marksOf(itemsOf(fields), read)}
	}}, true
}

func marksOf(items []eval.Value, read func(eval.Value) string) []string {
	marks := make([]string, len(items))
	for i, item := range items {
		marks[i] = read(item)
	}
	return marks
}

// markReader gives the function that tells which items of a series of lists stand for an empty cell.
func markReader(s *series) func(eval.Value) string {
	const mostCodes = 3
	items := s.distinctItems()
	isCode := func(v eval.Value) bool { return v.IsInt() && -1 <= v.Int() && v.Int() <= 2 }
	zeroIsEmpty := len(items) <= mostCodes && !slices.ContainsFunc(items, func(v eval.Value) bool { return !isCode(v) })
	return func(v eval.Value) string {
		text := textOf(v)
		switch {
		case v.IsNone() || v == eval.False || zeroIsEmpty && text == "0" || isEmptyMark(text):
			return blank
		case v == eval.True:
			return counter
		}
		return text
	}
}

// counter is the mark of a piece that has none of its own.
const counter = "●"

func isEmptyMark(text string) bool {
	return slices.Contains([]string{"", ".", " ", "_", "·", "empty"}, strings.ToLower(text))
}

var cardsName = regexp.MustCompile(`(?i)card|hand$|digit|perm`)

// isHeaps reports whether a field is a tuple of counts, which play makes smaller, splits or joins.
func (s *series) isHeaps() bool {
	isCount := func(v eval.Value) bool { return isNumber(v) && v.BigInt().Sign() >= 0 }
	const mostHeaps = 12
	isCounts := s.all(isTuple) && s.allItems(isCount)
	if !isCounts || cardsName.MatchString(s.name) || len(itemsIn(s.values[0])) > mostHeaps {
		return false
	}
	makesNewSize := func(before, after eval.Value) bool {
		return len(lacking(textsOf(itemsIn(after)), textsOf(itemsIn(before)))) > 0
	}
	gains := func(before, after eval.Value) bool {
		return sumOf(textsOf(itemsIn(after))).Cmp(sumOf(textsOf(itemsIn(before)))) > 0
	}
	const mostCodes = 3
	isCodes := s.keepsLength() && len(s.distinctItems()) <= mostCodes && s.ever(gains)
	return len(s.changes) == 0 || s.ever(makesNewSize) && !isCodes
}

// isKeptSorted reports whether every move leaves a tuple in order, and some move has had to reorder it for that.
func (s *series) isKeptSorted() bool {
	backwards := func(a, b eval.Value) int { return shape.Compare(b, a) }
	isUnsortedBy := func(compare func(a, b eval.Value) int) func(_, after eval.Value) bool {
		return func(_, after eval.Value) bool { return !slices.IsSortedFunc(itemsIn(after), compare) }
	}
	reorders := func(before, after eval.Value) bool {
		x, y := textsOf(itemsIn(before)), textsOf(itemsIn(after))
		return len(x) == len(y) && len(differing(x, y)) > len(lacking(x, y))
	}
	return (!s.ever(isUnsortedBy(shape.Compare)) || !s.ever(isUnsortedBy(backwards))) && s.ever(reorders)
}

var widthName = regexp.MustCompile(`(?i)^(w|width|cols|columns|m|n|size|side)$`)

// widthOf gives that of the grid which so many cells in a flat list may stand for, or 0.
// It is a field that never changes, or a setting, with a name that suits.
func (p *plan) widthOf(cells int, all []*series) int {
	file := p.artist.match.Rules
	var candidates []field
	for _, name := range file.Parameters() {
		value, _ := file.Module().Global(name)
		candidates = append(candidates, field{name: name, value: value})
	}
	for _, other := range all {
		if other.isConstant() {
			candidates = append(candidates, field{name: other.name, value: other.values[0]})
		}
	}
	for _, c := range slices.Backward(candidates) { // rows are usually named before columns
		if widthName.MatchString(c.name) && c.value.IsInt() {
			if width := c.value.Int(); 1 < width && width < int64(cells) && int64(cells)%width == 0 {
				return int(width)
			}
		}
	}
	return 0
}

var boardName = regexp.MustCompile(`(?i)board|grid|cells|squares|^b$`)

// listWidth is widthOf for a string or a tuple, which may also be a square.
func (p *plan) listWidth(s *series, all []*series) int {
	length := len(itemsIn(s.values[0]))
	if !s.keepsLength() || !boardName.MatchString(s.name) && len(s.name) > 1 {
		return 0
	}
	side := int(math.Sqrt(float64(length)))
	width := p.widthOf(length, all)
	switch {
	case !boardName.MatchString(s.name) && width*width != length: // beside a row, m may mean anything
		return 0
	case width == 0 && side > 2 && side*side == length:
		return side
	}
	return width
}

var bitsName = regexp.MustCompile(`(?i)mask|bits|used|free|taken|board|alive|occupied`)

// isBits reports whether a field is an int of which moves only set bits, or only clear them.
func (s *series) isBits() bool {
	const mostBits, fewestBits = 62, 4
	isSmall := func(v eval.Value) bool { return v.IsInt() && 0 <= v.Int() && v.Int() < 1<<mostBits }
	if !s.all(isSmall) || s.isConstant() || len(s.changes) == 0 {
		return false
	}
	sets := func(before, after eval.Value) bool { return after.Int()&^before.Int() != 0 }
	clears := func(before, after eval.Value) bool { return sets(after, before) }
	isWide := slices.MaxFunc(s.values, shape.Compare).Int() >= 1<<fewestBits-1 && len(distinct(s.values)) > 2*fewestBits
	return s.ever(sets) != s.ever(clears) && (isWide || bitsName.MatchString(s.name))
}

// bitsMaker gives a cell to each bit. Bits that play clears are free cells, and those that it sets are pieces.
func (p *plan) bitsMaker(s *series, all []*series) maker {
	count := slices.MaxFunc(s.values, shape.Compare).BigInt().BitLen()
	width := p.widthOf(count, all)
	marks := [2]string{blank, counter}
	if s.ever(falls) {
		marks = [2]string{blocked, blank}
	}
	return maker{rank: rowRank, make: func(fields []field) region {
		var items []string
		bits := sumOf([]string{textOf(fields[s.index].value)})
		for bit := range max(count, bits.BitLen()) {
			items = append(items, marks[bits.Bit(bit)])
		}
		if width > 0 {
			return newGrid(slices.Collect(slices.Chunk(items, width)), nil, nil)
		}
		return &row{items: items}
	}}
}

// mostPlaces is the most values that each get a card, whether or not a set has them.
const mostPlaces = 60

// setMaker gives a place to each value that the set may hold, if those are few.
func setMaker(s *series) maker {
	places := s.distinctItems()
	return maker{rank: rowRank, make: func(fields []field) region {
		members := itemsIn(fields[s.index].value)
		if len(places) > mostPlaces {
			return &row{items: textsOf(members)}
		}
		r := &row{}
		for _, place := range distinct(slices.Concat(places, members)) {
			item := blank
			if slices.ContainsFunc(members, func(member eval.Value) bool { return isSame(member, place) }) {
				item = textOf(place)
			}
			r.items, r.names = append(r.items, item), append(r.names, textOf(place))
		}
		return r
	}}
}

// dictMaker gives a card to each key.
func dictMaker(s *series) maker {
	var keys []eval.Value
	for _, pair := range s.distinctItems() {
		keys = append(keys, pair.Items()[0])
	}
	return maker{rank: rowRank, make: func(fields []field) region {
		values, all := map[string]string{}, slices.Clone(keys)
		for _, pair := range itemsIn(fields[s.index].value) {
			if isDict(fields[s.index].value) {
				all = append(all, pair.Items()[0])
				values[textOf(pair.Items()[0])] = textOf(pair.Items()[1])
			}
		}
		r := &row{names: textsOf(distinct(all))}
		for _, name := range r.names {
			r.items = append(r.items, values[name])
		}
		return r
	}}
}
