package board

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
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

// placesIn gives the places of a track that a value stands for: an int, or each of some ints.
func placesIn(v eval.Value) (places []int, isOnTrack bool) {
	items := []eval.Value{v}
	if !isScalar(v) {
		items = itemsIn(v)
	}
	for _, item := range items {
		if !item.IsInt() || item.Int() < -mostCells || item.Int() > mostCells {
			return nil, false
		}
		places = append(places, int(item.Int()))
	}
	return places, len(places) > 0
}

// isCounters reports whether a field is a few ints that move, but never meet or pass: the places of coins on a strip.
func (s *series) isCounters() bool {
	isSeveral := func(v eval.Value) bool { return isLikeSet(v) && len(itemsIn(v)) > 1 }
	movesMore := func(before, after eval.Value) bool {
		return len(lacking(textsOf(itemsIn(before)), textsOf(itemsIn(after)))) > 1
	}
	return s.all(isSeveral) && s.keepsLength() && !s.isConstant() && !s.ever(movesMore) && !cardsName.MatchString(s.name)
}

// trackMaker draws a field as counters on a track of numbers, if that is short. noun names a place.
func trackMaker(s *series, noun string) (m maker, found bool) {
	const longestTrack = 100
	var seen []int
	for _, v := range s.values {
		places, isOnTrack := placesIn(v)
		if !isOnTrack {
			return m, false
		}
		seen = append(seen, places...)
	}
	low, high := slices.Min(seen), slices.Max(seen)
	if high-low > longestTrack || len(s.changes) == 0 {
		return m, false
	}
	return maker{rank: rowRank, make: func(fields []field) region {
		places, isOnTrack := placesIn(fields[s.index].value)
		if !isOnTrack {
			return tooLarge()
		}
		first, last := min(low, slices.Min(places)), max(high, slices.Max(places)) // the survey has not seen all
		r := &row{items: make([]string, last-first+1), noun: noun, offset: first - 1}
		for _, place := range places {
			r.items[place-first] = counter
		}
		return r
	}}, true
}

// isLikeSet reports whether a value is a set, or a rising tuple that may stand for one.
func isLikeSet(v eval.Value) bool {
	return isSet(v) || isTuple(v) && slices.EqualFunc(v.Items(), distinct(v.Items()), isSame)
}

// isPicked reports whether a field is like a set of single values, which only gains members.
func (s *series) isPicked() bool {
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
