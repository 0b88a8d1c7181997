package board

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// This file has the boards that a position only hints at: a bar, a track, a pool of cards, and a grid in one string.

var (
	barHeightName = regexp.MustCompile(`(?i)^(rows|h|height)$`)
	barWidthName  = regexp.MustCompile(`(?i)^(cols|columns|w|width)$`)
)

// barMaker draws a position that is only a height and a width as a bar, if each move shortens one of them.
func barMaker(rest []*series) (m maker, drawn []*series) {
	const longestSide = 40
	isSide := func(v eval.Value) bool { return v.IsInt() && 1 <= v.Int() && v.Int() <= longestSide }
	sideNamed := func(name *regexp.Regexp) int {
		return slices.IndexFunc(rest, func(s *series) bool {
			return name.MatchString(s.name) && s.all(isSide) && !s.ever(rises)
		})
	}
	down, across := sideNamed(barHeightName), sideNamed(barWidthName)
	if len(rest) != 2 || down < 0 || across < 0 {
		return m, nil
	}
	height, width := rest[down], rest[across]
	for k, c := range height.changes {
		if falls(c[0], c[1]) == falls(width.changes[k][0], width.changes[k][1]) {
			return m, nil
		}
	}
	return maker{rank: boardRank, make: func(fields []field) region {
		rows, columns := fields[height.index].value, fields[width.index].value
		if !isSide(rows) || !isSide(columns) {
			return tooLarge()
		}
		var labels []string
		for column := range int(columns.Int()) {
			labels = append(labels, strconv.Itoa(column+1))
		}
		g := newGrid(slices.Repeat([][]string{make([]string, len(labels))}, int(rows.Int())), labels, nil)
		g.isBar = true
		return g
	}}, []*series{height, width}
}

// tooLarge gives a region that is not drawn.
func tooLarge() region { return &row{items: make([]string, mostCells+1)} }

// trackMaker draws a lone int that is no heap, such as a running total, as a counter on a track of numbers.
func trackMaker(rest []*series) (m maker, drawn []*series) {
	const longestTrack = 100
	isSmall := func(v eval.Value) bool { return v.IsInt() && -mostCells <= v.Int() && v.Int() <= mostCells }
	if len(rest) != 1 || !rest[0].all(isSmall) || len(rest[0].changes) == 0 {
		return m, nil
	}
	s := rest[0]
	low, high := int(slices.MinFunc(s.values, shape.Compare).Int()), int(slices.MaxFunc(s.values, shape.Compare).Int())
	if high-low > longestTrack {
		return m, nil
	}
	return maker{rank: rowRank, make: func(fields []field) region {
		v := fields[s.index].value
		if !isSmall(v) {
			return tooLarge()
		}
		at := int(v.Int()) // which the survey may not have seen
		first, last := min(low, at), max(high, at)
		r := &row{items: make([]string, last-first+1), noun: s.name, offset: first - 1}
		r.items[at-first] = counter
		return r
	}}, []*series{s}
}

// isPicked reports whether a field is a set of single values, or a sorted tuple that stands for one, which only gains.
func (s *series) isPicked() bool {
	isLikeSet := func(v eval.Value) bool {
		return isSet(v) || isTuple(v) && slices.EqualFunc(v.Items(), distinct(v.Items()), isSame)
	}
	loses := func(before, after eval.Value) bool {
		return len(lacking(textsOf(itemsIn(before)), textsOf(itemsIn(after)))) > 0
	}
	return s.all(isLikeSet) && s.allItems(isScalar) && s.ever(grows) && !s.ever(loses)
}

// poolMaker draws two fields that pick from one pool as a row of cards, each with the mark of the one that has it.
func poolMaker(rest []*series) (m maker, drawn []*series) {
	picked := slices.DeleteFunc(slices.Clone(rest), func(s *series) bool { return !s.isPicked() })
	if len(picked) != 2 {
		return m, nil
	}
	for k, v := range picked[0].values {
		first, second := textsOf(itemsIn(v)), textsOf(itemsIn(picked[1].values[k]))
		if len(lacking(first, second)) < len(first) { // they share a member
			return m, nil
		}
	}
	pool := distinct(slices.Concat(picked[0].distinctItems(), picked[1].distinctItems()))
	if len(pool) > mostPlaces {
		return m, nil
	}
	marks := marksFor(picked)
	return maker{rank: rowRank, make: func(fields []field) region {
		cards, markOn := slices.Clone(pool), map[string]string{}
		for i, s := range picked {
			for _, card := range itemsIn(fields[s.index].value) {
				cards = append(cards, card)
				markOn[textOf(card)] = marks[i]
			}
		}
		r := &row{names: textsOf(distinct(cards))}
		for _, name := range r.names {
			r.items = append(r.items, markOn[name])
		}
		return r
	}}, picked
}

// marksFor gives a mark for each of some fields: the initials of their names, if those tell them apart.
func marksFor(fields []*series) []string {
	var initials, letters []string
	for i, s := range fields {
		initials = append(initials, strings.ToUpper(string([]rune(s.name)[:1])))
		letters = append(letters, string(rune('A'+i)))
	}
	// What is the mover's at the start stays with that player, so an initial such as that of "mine" would mislead.
	isMovers := func(s *series) bool { return moversName.MatchString(s.name) }
	repeats := len(slices.Compact(slices.Sorted(slices.Values(initials)))) < len(initials)
	if repeats || slices.ContainsFunc(fields, isMovers) {
		return letters
	}
	return initials
}

// rowBreak gives the character that parts a field of strings into rows of one length, or "".
func (s *series) rowBreak() string {
	for _, separator := range []string{"\n", "|", "/"} {
		isEven := func(v eval.Value) bool {
			rows := strings.Split(v.Str(), separator)
			differs := func(row string) bool { return len([]rune(row)) != len([]rune(rows[0])) }
			return rows[0] != "" && !slices.ContainsFunc(rows, differs)
		}
		if s.all(isText) && strings.Contains(s.values[0].Str(), separator) && s.all(isEven) {
			return separator
		}
	}
	return ""
}

// textGridMaker draws a string of rows.
func textGridMaker(s *series, separator string) maker {
	read := markReader(s)
	return maker{rank: boardRank, make: func(fields []field) region {
		var marks [][]string
		for line := range strings.SplitSeq(textOf(fields[s.index].value), separator) {
			marks = append(marks, marksOf(itemsIn(eval.Str(line)), read))
		}
		g := newGrid(marks, nil, nil)
		g.isCropped = true
		return g
	}}
}
