package board

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/grundy-dev/grundy/internal/rules"
)

// showDrawsGrid reports whether show draws a grid of one size in the positions of a survey, which their moves change.
func (p *plan) showDrawsGrid(ctx context.Context, s *survey) bool {
	const mostTried, fewestInOneLine = 40, 3
	gridOf := func(part rules.Part) *grid {
		if shown := p.shownScene(ctx, part); shown != nil {
			return shown.regions[0].(*grid)
		}
		return nil
	}
	first := gridOf(s.start[0])
	// A single line tells more than the position itself only if that is numbers, whose bits may be the cells.
	if first == nil || len(first.rows) == 1 && (first.size() < fewestInOneLine || p.hasLists(s)) {
		return false
	}
	tried, changed := s.steps[:min(len(s.steps), mostTried)], 0
	for _, step := range tried {
		before := gridOf(step.before)
		for _, part := range step.after {
			after := gridOf(part)
			if before == nil || after == nil || len(before.rows) == 1 && !before.hasAxesOf(after) {
				return false
			}
			if !slices.Equal(before.marks, after.marks) {
				changed++
			}
		}
	}
	isHeaps := len(p.makers) > 0 && p.makers[0].rank == heapsRank && slices.Contains(first.marks, hole)
	return 2*changed >= len(tried) && !isHeaps
}

func (p *plan) hasLists(s *survey) bool {
	return slices.ContainsFunc(p.fields(s.start[0], 0), func(f field) bool { return len(itemsIn(f.value)) > 0 })
}

// shownScene gives nil unless show draws a grid. A fault in show is reported where its picture is asked for.
func (p *plan) shownScene(ctx context.Context, part rules.Part) *scene {
	picture, _ := p.artist.match.Rules.Show(ctx, part, p.artist.inputs)
	g, notes := readPicture(picture)
	if g == nil {
		return nil
	}
	return &scene{regions: []region{g}, notes: notes}
}

// line is one of a picture, taken apart.
type line struct {
	text   string
	indent int
	cells  []string // nil if it is not a row of cells
}

var (
	ruleLine    = regexp.MustCompile(`^[-+=|_\s\x{2500}-\x{257f}]*$`)
	horizontal  = regexp.MustCompile(`^\s*(-{5,}|(-+[+|])+-*|(\+-+)+\+)\s*$|---[+|]|===|[─═━]`)
	wall        = regexp.MustCompile(`[|│║┃]`)
	bracketed   = regexp.MustCompile(`\[([^\[\]]*)\]`)
	labelledRun = regexp.MustCompile(`^(\d+|[A-Za-z]):?\s+(\S{3,})$`)
	word        = regexp.MustCompile(`\pL{3}`)
)

// cellsOf splits a line at walls, brackets or spaces, or else into its characters.
func cellsOf(text string) []string {
	const longestCell = 4
	trimmed := strings.TrimSpace(text)
	var cells []string
	switch run := labelledRun.FindStringSubmatch(trimmed); {
	case len(wall.FindAllString(trimmed, -1)) > 0:
		cells = betweenWalls(text)
	case bracketed.MatchString(trimmed):
		cells = strings.Fields(bracketed.ReplaceAllStringFunc(trimmed, func(cell string) string {
			return " " + orDot(strings.Trim(cell, "[] ")) + " "
		}))
	case run != nil:
		cells = append(run[1:2], strings.Split(run[2], "")...)
	case strings.ContainsAny(trimmed, " \t"):
		cells = strings.Fields(trimmed)
	default:
		return strings.Split(trimmed, "")
	}
	isProse := func(cell string) bool { return utf8.RuneCountInString(cell) > longestCell || word.MatchString(cell) }
	if slices.ContainsFunc(cells, isProse) {
		return nil
	}
	return cells
}

func orDot(cell string) string {
	if cell == "" {
		return "."
	}
	return cell
}

// betweenWalls splits a line at its walls. If those are only a frame, it splits what is within them.
func betweenWalls(text string) (cells []string) {
	pieces := wall.Split(text, -1)
	widest := 0
	for _, piece := range pieces {
		widest = max(widest, utf8.RuneCountInString(strings.TrimSpace(piece)))
	}
	const longestCell = 2
	if widest > longestCell {
		return cellsOf(wall.ReplaceAllString(text, " "))
	}
	for i, piece := range pieces {
		isOutside := i == 0 || i == len(pieces)-1
		if piece != "" || !isOutside {
			cells = append(cells, orDot(strings.TrimSpace(piece)))
		}
	}
	return cells
}

// readPicture finds the longest run of rows in a picture, with any labels of its axes. The other lines are notes.
func readPicture(picture string) (g *grid, notes []string) {
	var lines []line
	for text := range strings.SplitSeq(strings.TrimRight(picture, "\n"), "\n") {
		isRule := ruleLine.MatchString(text) && horizontal.MatchString(text)
		if strings.TrimSpace(text) != "" && !isRule {
			lines = append(lines, line{text, len(text) - len(strings.TrimLeft(text, " ")), cellsOf(text)})
		}
	}
	first, end := 0, 0
	for start := 0; start < len(lines); start++ {
		stop := start
		for stop < len(lines) && lines[stop].cells != nil {
			stop++
		}
		if stop-start > end-first {
			first, end = start, stop
		}
		start = stop
	}
	if first == end {
		return nil, nil
	}
	for _, other := range slices.Concat(lines[:first], lines[end:]) {
		notes = append(notes, strings.TrimSpace(other.text))
	}
	return gridOfLines(lines[first:end]), notes
}

func gridOfLines(lines []line) *grid {
	var columns, rows []string
	if len(lines) > 1 && countsOff(lines[0].cells) {
		columns, lines = lines[0].cells, lines[1:]
	}
	if last := len(lines) - 1; last > 0 && countsOff(lines[last].cells) {
		columns, lines = lines[last].cells, lines[:last]
	}
	var cells [][]string
	for _, l := range lines {
		rows, cells = append(rows, strings.TrimRight(l.cells[0], ":")), append(cells, slices.Clone(l.cells))
	}
	backwards := slices.Clone(rows)
	slices.Reverse(backwards)
	isLabelled := countsOff(rows) || countsOff(backwards) || columns != nil && len(cells[0]) == len(columns)+1
	isLabelled = isLabelled && len(cells[0]) != len(columns)
	if !isLabelled {
		rows = nil
	}
	isShifted := len(lines) > 1
	for i := range cells {
		if isLabelled {
			cells[i] = cells[i][1:]
		}
		for k, cell := range cells[i] {
			if isEmptyMark(cell) {
				cells[i][k] = blank
			}
		}
		isShifted = isShifted && (i == 0 || lines[i].indent > lines[i-1].indent && len(cells[i]) == len(cells[0]))
	}
	g := newGrid(cells, columns, rows)
	g.isHexagonal = isShifted
	if g.size() == 0 {
		return nil
	}
	return g
}

// countsOff reports whether some cells are the labels of an axis: 0, 1, 2, or 1, 2, 3, or a, b, c.
func countsOff(cells []string) bool {
	const base = 10
	for _, label := range []func(int) string{
		strconv.Itoa,
		func(i int) string { return strconv.Itoa(i + 1) },
		func(i int) string { return strconv.Itoa((i + 1) % base) },
		columnLetters,
		func(i int) string { return strings.ToUpper(columnLetters(i)) },
	} {
		matches := 0
		for matches < len(cells) && cells[matches] == label(matches) {
			matches++
		}
		if matches == len(cells) && matches > 1 {
			return true
		}
	}
	return false
}
