package board

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// sheet is a board that is being put together.
type sheet struct {
	Board
	// cells gives, for each cell of a region, its index on the board, or -1 if it is not drawn.
	cells map[region][]int
	keys  map[*figure]map[string][]int // the cells that a name stands for
}

// finish numbers the heaps of a frame, and sees whether all its figures together are too large.
func (f *frame) finish() {
	shown := f.shown()
	var all []*heaps
	cells := 0
	for _, figure := range shown {
		for _, r := range figure.regions {
			cells += r.size()
		}
		if h := figure.onlyHeaps(); h != nil {
			all = append(all, h)
		}
	}
	f.isDrawn = f.isDrawn && cells <= mostCells && len(shown) <= mostFigures
	count := 0
	for _, h := range all {
		h.first = count
		count += len(h.sizes)
	}
	if count == 1 {
		all[0].first = -1
	}
}

// onlyHeaps gives the first region of a figure if that is of numbered heaps, and has no title. Else it gives nil.
func (f *figure) onlyHeaps() *heaps {
	if len(f.regions) == 0 || len(f.titles) > 0 {
		return nil
	}
	if h, isHeaps := f.regions[0].(*heaps); isHeaps && len(h.names) == 0 {
		return h
	}
	return nil
}

// shown leaves out the empty parts that splits have made.
func (f *frame) shown() []*figure {
	isSpent := func(figure *figure) bool {
		if !figure.isSplitOff || len(figure.regions) != 1 {
			return false
		}
		h, isHeaps := figure.regions[0].(*heaps)
		return figure.regions[0].size() == 0 || isHeaps && slices.Equal(h.sizes, []string{"0"})
	}
	return slices.DeleteFunc(slices.Clone(f.figures), isSpent)
}

// titleOf gives the name of a figure among several, or "" if it needs none.
func (f *frame) titleOf(figure *figure) string {
	shown := f.shown()
	if len(shown) < 2 || figure.onlyHeaps() != nil {
		return ""
	}
	return "part " + strconv.Itoa(slices.Index(shown, figure)+1)
}

// nameOf gives the title of a figure, or else the name of its first heap.
func (f *frame) nameOf(figure *figure) string {
	if h := figure.onlyHeaps(); h != nil {
		return h.name(0)
	}
	return f.titleOf(figure)
}

// allNote reports whether every figure has some note.
func (f *frame) allNote(note string) bool {
	return !slices.ContainsFunc(f.shown(), func(figure *figure) bool { return !slices.Contains(figure.notes, note) })
}

// gap is the room between two regions, or two figures.
const gap = 0.3

// isCramped reports whether the lines are short, as on a phone, and some heap of the match has filled most of one.
func (a *Artist) isCramped() bool {
	const shortLine, mostBesideName = 10, 6
	isLong := func(size string) bool { return stonesIn(size) > mostBesideName }
	for _, f := range a.frames {
		for _, figure := range f.figures {
			for _, r := range figure.regions {
				if h, isHeaps := r.(*heaps); isHeaps && slices.ContainsFunc(h.sizes, isLong) {
					return a.Across <= shortLine
				}
			}
		}
	}
	return false
}

// assemble lays out the figures of a frame, side by side where they fit. Heaps are always one below another.
func (a *Artist) assemble(f *frame, turns int) *sheet {
	look := &style{Options: a.Options, owners: a.owners, isCramped: a.isCramped()}
	for player, side := range a.sides {
		look.sides[player] = side.Number
		look.points[player] = a.match.PointsAt(turns, player)
	}
	s := &sheet{cells: map[region][]int{}, keys: map[*figure]map[string][]int{}}
	s.Cells = []Cell{}
	s.Partial = a.plan != nil && !a.plan.readsShow
	var x, top float64
	for _, figure := range f.shown() {
		boards, width := make([]*Board, len(figure.regions)), 0.0
		for i, r := range figure.regions {
			boards[i] = r.lay(look)
			a.addBorders(boards[i], r)
			width = max(width, boards[i].Width)
		}
		if x > 0 && (figure.onlyHeaps() != nil || x+width > float64(a.Across+2)) {
			x, top = 0, s.Height+gap
		}
		title := f.titleOf(figure)
		s.addFigure(figure, boards, title, Point{x, top})
		x += max(width, labelWidth(title)) + 2*gap
		for _, note := range figure.notes {
			if !f.allNote(note) {
				note = joinWith(": ", f.nameOf(figure), note)
			}
			if !slices.Contains(s.Notes, note) {
				s.Notes = append(s.Notes, note)
			}
		}
	}
	if len(s.cells) > 1 {
		for i := range s.Labels {
			s.Labels[i].Axis = ""
		}
	}
	if len(f.shown()) == 0 {
		s.Notes = []string{"Nothing is left."}
	}
	return s
}

func (s *sheet) addFigure(f *figure, boards []*Board, title string, at Point) {
	s.keys[f] = map[string][]int{}
	addTitle := func(text string) {
		if text != "" {
			s.Labels = append(s.Labels, Label{X: at[0], Y: at[1] + labelRoom/2, Text: text, Starts: true})
			s.Width = max(s.Width, at[0]+labelWidth(text))
			at[1] += labelRoom
		}
	}
	addTitle(title)
	for i, b := range boards {
		addTitle(f.titleAt(i))
		prefix := joinWith(", ", title, f.titleAt(i))
		b.transform(func(p Point) Point { return Point{p[0] + at[0], p[1] + at[1]} })
		indices := slices.Repeat([]int{-1}, len(b.Cells))
		for local, cell := range b.Cells {
			if cell.Shape == "" {
				continue
			}
			indices[local] = len(s.Cells)
			if key := strings.Join(wordsIn(cell.key), " "); key != "" {
				s.keys[f][key] = append(s.keys[f][key], len(s.Cells))
			}
			cell.Name = joinWith(", ", prefix, cell.Name)
			s.Cells = append(s.Cells, cell)
		}
		s.cells[f.regions[i]] = indices
		s.Tiles = append(s.Tiles, b.Tiles...)
		s.Strokes = append(s.Strokes, b.Strokes...)
		s.Labels = append(s.Labels, b.Labels...)
		s.Width, s.Height = max(s.Width, at[0]+b.Width), max(s.Height, at[1]+b.Height)
		at[1] += b.Height + gap
	}
}

func (s *scene) titleAt(region int) string {
	if region < len(s.titles) {
		return s.titles[region]
	}
	return ""
}

// joinWith joins those of some texts that are not empty.
func joinWith(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// onBoard turns the indices of a region's cells into the board's, and drops those that are not drawn.
func (s *sheet) onBoard(r region, cells []int) []int {
	indices := []int{}
	for _, cell := range cells {
		if all := s.cells[r]; cell < len(all) && all[cell] >= 0 {
			indices = append(indices, all[cell])
		}
	}
	return indices
}

// transform moves every point of a board.
func (b *Board) transform(move func(Point) Point) {
	moveAll := func(points []Point) {
		for i, p := range points {
			points[i] = move(p)
		}
	}
	moveOne := func(x, y *float64) {
		p := move(Point{*x, *y})
		*x, *y = p[0], p[1]
	}
	for i := range b.Cells {
		moveOne(&b.Cells[i].X, &b.Cells[i].Y)
		moveAll(b.Cells[i].Path)
		moveAll(b.Cells[i].Seeds)
	}
	for i := range b.Tiles {
		moveOne(&b.Tiles[i].X, &b.Tiles[i].Y)
	}
	for i := range b.Labels {
		moveOne(&b.Labels[i].X, &b.Labels[i].Y)
	}
	for _, stroke := range b.Strokes {
		moveAll(stroke.Path)
	}
}

// rounded gives the board with no more digits than can be seen.
func (s *sheet) rounded() *Board {
	const steps = 1000 // in a square
	round := func(length float64) float64 { return math.Round(length*steps) / steps }
	s.transform(func(p Point) Point { return Point{round(p[0]), round(p[1])} })
	for i, cell := range s.Cells {
		s.Cells[i].Width, s.Cells[i].Height = round(cell.Width), round(cell.Height)
	}
	for i, tile := range s.Tiles {
		s.Tiles[i].Width, s.Tiles[i].Height = round(tile.Width), round(tile.Height)
	}
	s.Width, s.Height = round(s.Width), round(s.Height)
	return &s.Board
}
