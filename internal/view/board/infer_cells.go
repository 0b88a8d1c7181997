package board

import (
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// isGrid reports whether a field is rows of cells: strings, or tuples of single values.
func (s *series) isGrid() bool {
	isRow := func(v eval.Value) bool {
		isNested := func(item eval.Value) bool { return !isScalar(item) }
		return isText(v) || isTuple(v) && !slices.ContainsFunc(v.Items(), isNested)
	}
	if !s.all(isTuple) || !s.allItems(isRow) || !s.keepsLength() {
		return false
	}
	rows := itemsIn(s.values[0])
	isWide := func(v eval.Value) bool { return isTuple(v) || len(itemsIn(v)) > 1 }
	isAsLong := func(v eval.Value) bool { return len(itemsIn(v)) == len(itemsIn(rows[0])) }
	return len(rows) > 0 && isWide(rows[0]) && (isTuple(rows[0]) || s.allItems(isAsLong))
}

// cellValues gives a series whose values are the rows of a grid's.
func (s *series) cellValues() *series {
	return &series{values: s.distinctItems()}
}

func gridMarks(rows eval.Value, read func(eval.Value) string) (marks [][]string) {
	for _, line := range itemsIn(rows) {
		marks = append(marks, marksOf(itemsIn(line), read))
	}
	return marks
}

// layer is one or two fields that name cells of a grid by their coordinates.
type layer struct {
	fields []*series
	mark   string // of those cells, unless the field is a dict, which gives each its own
	isFree bool   // the cells are those that are still free, and the others are blocked
}

// cells gives the marks of a layer, by row (X) and column (Y).
func (l layer) cells(values ...eval.Value) map[image.Point]string {
	marks := map[image.Point]string{}
	put := func(pair eval.Value, mark string) {
		if isPair(pair) {
			marks[image.Pt(int(itemsIn(pair)[0].Int()), int(itemsIn(pair)[1].Int()))] = mark
		}
	}
	switch v := values[0]; {
	case len(values) == 2:
		put(eval.Tuple(values...), l.mark)
	case isPair(v) && !isSet(v):
		put(v, l.mark)
	case isDict(v):
		for _, entry := range itemsIn(v) {
			put(entry.Items()[0], textOf(entry.Items()[1]))
		}
	default:
		for _, pair := range itemsIn(v) {
			put(pair, l.mark)
		}
	}
	return marks
}

func (l layer) cellsIn(fields []field) map[image.Point]string {
	var values []eval.Value
	for _, s := range l.fields {
		values = append(values, fields[s.index].value)
	}
	return l.cells(values...)
}

// seen gives every cell that the layer has had.
func (l layer) seen() map[image.Point]bool {
	seen := map[image.Point]bool{}
	for k := range l.fields[0].values {
		var values []eval.Value
		for _, s := range l.fields {
			values = append(values, s.values[k])
		}
		for cell := range l.cells(values...) {
			seen[cell] = true
		}
	}
	return seen
}

var (
	cellsName  = regexp.MustCompile(`(?i)cell|square|piece|token|pawn|pos|chip|coin|peg|rook|queen|king|knight`)
	piecesName = regexp.MustCompile(`(?i)piece|stone|token|pawn|chip|coin|peg|black|white|left|right|mine|theirs`)
	goalsName  = regexp.MustCompile(`(?i)goal|target|exit|home|win|end`)
	colourName = regexp.MustCompile(`(?i)black|white`)
	rowName    = regexp.MustCompile(`^(\w*_|[a-z])?(r|row|x|i)(_?\w)?$`)
	columnFor  = map[string][]string{"r": {"c"}, "row": {"col", "column"}, "x": {"y"}, "i": {"j"}}
)

// layersAmong finds the sets of cells, and the pairs of coordinates. isSure says that those must be on a grid.
func layersAmong(rest []*series) (layers []layer, isSure bool) {
	hasPairKeys := func(entry eval.Value) bool { return isPair(entry.Items()[0]) }
	for i, s := range rest {
		isNamed := cellsName.MatchString(s.name) || colourName.MatchString(s.name)
		switch {
		case s.all(isDict) && s.allItems(hasPairKeys),
			s.allItems(isPair) && (s.all(isSet) || s.all(isTuple) && isNamed):
			layers, isSure = append(layers, layer{fields: []*series{s}}), true
		case s.all(isPair) && s.all(isTuple) && !s.isConstant():
			layers, isSure = append(layers, layer{fields: []*series{s}}), isSure || isNamed && s.name != "position"
		case i+1 < len(rest) && areCoordinates(s, rest[i+1]):
			if !s.isConstant() || !rest[i+1].isConstant() {
				layers = append(layers, layer{fields: []*series{s, rest[i+1]}})
				isSure = isSure || strings.HasPrefix(s.name, "r") || len(layers) > 1
			}
		}
	}
	return layers, isSure
}

// areCoordinates reports whether two fields are ints with names such as r and c, or x1 and y1.
func areCoordinates(first, second *series) bool {
	parts := rowName.FindStringSubmatch(first.name)
	if parts == nil || !first.all(eval.Value.IsInt) || !second.all(eval.Value.IsInt) {
		return false
	}
	prefix, row, suffix := parts[1], parts[2], parts[3]
	return slices.ContainsFunc(columnFor[row], func(column string) bool { return second.name == prefix+column+suffix })
}

// cellsMaker draws all the fields that name cells on one grid. That may be a field too.
func cellsMaker(rest []*series) (m maker, drawn []*series) {
	const longestSide = 40
	layers, isSure := layersAmong(rest)
	var bounds image.Rectangle
	exists := map[image.Point]bool{}
	for i, l := range layers {
		s := l.fields[0]
		drawn = append(drawn, l.fields...)
		onlyShrinks := s.all(isSet) && s.ever(shrinks) && !s.ever(grows)
		layers[i].isFree = i == 0 && onlyShrinks && !piecesName.MatchString(s.name)
		for cell := range l.seen() {
			bounds = bounds.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
			exists[cell] = exists[cell] || layers[i].isFree
		}
	}
	markLayers(layers)
	ground, origin := groundAmong(rest, drawn, bounds)
	if len(layers) == 0 || !isSure && ground == nil || bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > longestSide {
		return m, nil
	}
	read := textOf
	if ground != nil {
		drawn, read = append(drawn, ground), markReader(ground.cellValues())
	}
	return maker{rank: boardRank, make: func(fields []field) region {
		marks := map[image.Point]string{}
		if ground != nil {
			for r, line := range gridMarks(fields[ground.index].value, read) {
				for c, mark := range line {
					marks[origin.Add(image.Pt(r, c))] = mark
				}
			}
		}
		for _, isToken := range []bool{false, true} { // a token stands on top
			for _, l := range layers {
				if l.isToken() == isToken {
					l.paint(marks, fields, exists)
				}
			}
		}
		unmarked := blank
		if layers[0].isFree {
			unmarked = hole
		}
		return gridOver(bounds, marks, unmarked)
	}}, drawn
}

// isToken reports whether a layer is always one cell.
func (l layer) isToken() bool {
	return len(l.fields) == 2 || l.fields[0].all(isPair) && l.fields[0].all(isTuple)
}

// markLayers gives each layer its mark. Beside a token, a set that only grows is its trail, and a wall is one that
// never changes: those cells are blocked.
func markLayers(layers []layer) {
	hasToken := slices.ContainsFunc(layers, layer.isToken)
	var pieces []*layer
	var fields []*series
	for i, l := range layers {
		s := l.fields[0]
		isTrail := hasToken && !l.isToken() && !s.all(isDict) && !s.ever(shrinks) && (s.ever(grows) || s.isConstant())
		if l.isFree || isTrail && !piecesName.MatchString(s.name) && !goalsName.MatchString(s.name) {
			layers[i].mark = blocked
			continue
		}
		pieces, fields = append(pieces, &layers[i]), append(fields, s)
	}
	for i, mark := range marksFor(fields) {
		pieces[i].mark = mark
	}
	if len(pieces) == 1 {
		pieces[0].mark = counter
	}
}

func (l layer) paint(marks map[image.Point]string, fields []field, exists map[image.Point]bool) {
	for cell, does := range exists {
		if l.isFree && does {
			marks[cell] = blocked
		}
	}
	for cell, mark := range l.cellsIn(fields) {
		if l.isFree {
			mark = blank
		}
		marks[cell] = mark
	}
}

// groundAmong finds a grid within which some cells lie, and the coordinates of its first cell: both 0, or both 1.
func groundAmong(rest, taken []*series, bounds image.Rectangle) (ground *series, origin image.Point) {
	for _, s := range rest {
		if slices.Contains(taken, s) || !s.isGrid() {
			continue
		}
		rows := itemsIn(s.values[0])
		whole := image.Rect(0, 0, len(rows), len(itemsIn(rows[0])))
		for _, origin := range []image.Point{{}, {1, 1}} {
			if bounds.In(whole.Add(origin)) {
				return s, origin
			}
		}
	}
	return nil, origin
}

// gridOver gives a grid that has some bounds and all the marks, and whose axes are the coordinates.
func gridOver(bounds image.Rectangle, marks map[image.Point]string, unmarked string) region {
	for cell := range marks {
		bounds = bounds.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
	}
	if max(bounds.Dx(), bounds.Dy()) > mostCells || bounds.Dx()*bounds.Dy() > mostCells {
		return tooLarge()
	}
	g := &grid{}
	for c := bounds.Min.Y; c < bounds.Max.Y; c++ {
		g.columns = append(g.columns, strconv.Itoa(c))
	}
	for r := bounds.Min.X; r < bounds.Max.X; r++ {
		g.rows = append(g.rows, strconv.Itoa(r))
		for c := bounds.Min.Y; c < bounds.Max.Y; c++ {
			mark, isMarked := marks[image.Pt(r, c)]
			if !isMarked {
				mark = unmarked
			}
			g.marks = append(g.marks, mark)
		}
	}
	return g
}
