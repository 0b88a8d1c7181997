package edges

import (
	"slices"
	"strconv"
	"strings"
)

// The words that head the column of sources and that of targets, from the surest to the least sure.
// A file from Gephi may have start and end beside source and target.
var (
	sourceWords = [][]string{
		{"from", "source", "src", "sources"},
		{"origin", "start", "parent", "before", "u", "1", "current", "predecessor", "prev", "old"},
		{"node", "position", "state", "vertex"},
		{"id", "name"},
	}
	targetWords = [][]string{
		{"to", "target", "dst", "dest", "destination", "tgt", "targets"},
		{"end", "child", "after", "v", "2", "next", "successor", "neighbor", "neighbour", "new"},
	}
	// fillerWords say nothing about a column's role, as in "next_state" and "node2".
	fillerWords = []string{"node", "vertex", "state", "position", "pos", "id", "name"}
	// vagueWords make a header, but leave its columns in the order FROM TO.
	vagueWords = []string{"head", "tail", "in", "out"}
	// listWords head a column that holds all the successors of a node.
	listWords = []string{
		"successors", "children", "neighbors", "neighbours", "targets", "moves", "adjacent", "adj", "edges", "options",
	}
	labelWords = []string{"label", "move", "action"}
	// indexWords head a column that numbers the rows.
	indexWords = []string{"", "index", "unnamed: 0", "row"}
)

// mostLeading is how many rows at the top may be titles and a header.
const mostLeading = 10

// widestEdge is the number of fields in FROM TO LABEL.
const widestEdge = 3

// role says how surely a column's name marks it as the source or the target. More is surer, and 0 is not at all.
type role struct{ source, target int }

// headerWord matches the words of "SourceID", "from_node" and "node1".
var headerWord = pattern(`\p{Lu}?\p{Ll}+|\p{L}+|\d+`)

func roleOf(name string) role {
	words := headerWord().FindAllString(name, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	if len(words) == 0 || all(words, isInt) {
		return role{}
	}
	isFiller := func(word string) bool { return slices.Contains(fillerWords, word) }
	telling := slices.DeleteFunc(slices.Clone(words), isFiller)
	if len(telling) == 0 {
		telling = words[:1]
	}
	rank := func(tiers [][]string) int {
		// Each tier has three ranks: the word alone, with fillers, and with one other word.
		const ranks = 3
		for i, tier := range tiers {
			top := ranks * (len(sourceWords) - i)
			inTier := slices.ContainsFunc(telling, func(word string) bool { return slices.Contains(tier, word) })
			switch {
			case inTier && len(words) == 1:
				return top
			case inTier && len(telling) == 1:
				return top - 1
			case inTier && len(telling) == 2 && i == 0:
				return top - 2
			}
		}
		return 0
	}
	if slices.Contains(listWords, strings.ToLower(name)) {
		return role{target: max(rank(targetWords), 1)}
	}
	return role{rank(sourceWords), rank(targetWords)}
}

// findEnds gives the columns of the source and the target, if one of each is surer than the rest.
func findEnds(names []string) (from, to int, found bool) {
	sources, targets := make([]int, len(names)), make([]int, len(names))
	for i, name := range names {
		r := roleOf(name)
		sources[i], targets[i] = r.source, r.target
	}
	from, to = surest(sources), surest(targets)
	return from, to, from >= 0 && to >= 0 && from != to
}

// surest gives the place of the one highest rank above 0, or -1.
func surest(ranks []int) int {
	if len(ranks) == 0 {
		return -1
	}
	highest := slices.Max(ranks)
	if highest == 0 || count(ranks, func(rank int) bool { return rank == highest }) > 1 {
		return -1
	}
	return slices.Index(ranks, highest)
}

// endWords gives the words by which a row could be a header, or nil.
func endWords(fields []string) []string {
	// A row with a number in it is data. So is "u v", as likely as not, and "start v" surely.
	if len(fields) < 2 || slices.ContainsFunc(fields, isNumber) {
		return nil
	}
	if from, to, found := findEnds(fields); found {
		letters := count([]string{fields[from], fields[to]}, func(word string) bool { return len(word) == 1 })
		if letters == 1 || letters == len(fields) {
			return nil
		}
		others := slices.DeleteFunc(slices.Clone(fields[:2]), func(name string) bool { return roleOf(name) == role{} })
		return append(others, fields[from], fields[to])
	}
	var sources, targets, words []string
	for _, name := range fields {
		r := roleOf(name)
		if len(name) == 1 || r == (role{}) && !slices.Contains(vagueWords, strings.ToLower(name)) {
			continue
		}
		words = append(words, name)
		if r.source > 0 {
			sources = append(sources, name)
		}
		if r.target > 0 {
			targets = append(targets, name)
		}
	}
	if sources != nil && targets != nil || len(words) >= 2 && slices.Equal(words[:2], fields[:2]) {
		return words
	}
	return nil
}

// findHeader gives the row whose fields name the ends of edges.
func findHeader(sample []row) (header int, found bool) {
	for i := range min(len(sample)-1, mostLeading) {
		fields := sample[i].fields
		words := endWords(fields)
		if words == nil && !recurs(sample, i, fields[:min(len(fields), 2)]) {
			continue
		}
		if words == nil || recurs(sample, i, words) {
			break
		}
		// A title may look like a header, but the real one comes after it, and is as wide as the data.
		if found && len(fields) < len(sample[i+1].fields) {
			continue
		}
		header, found = i, true
		if len(fields) == len(sample[i+1].fields) {
			break
		}
	}
	return header, found
}

// isPlainHeader reports whether a row has the words that head most edge lists.
func isPlainHeader(fields []string) bool {
	has := func(word string) bool { return columnNamed(fields, word) >= 0 }
	return has("from") && has("to") || has("source") && has("target")
}

// recurs reports whether a later row has one of some names as a node, so that row i is data.
// A copy of the row does not count: files that were joined have the header again.
func recurs(sample []row, i int, names []string) bool {
	return slices.ContainsFunc(sample[i+1:], func(r row) bool {
		nodes := r.fields[:min(len(r.fields), 2)]
		isNamed := func(node string) bool { return node != "" && slices.Contains(names, node) }
		return slices.ContainsFunc(nodes, isNamed) && !slices.Equal(r.fields, sample[i].fields)
	})
}

// countLeading gives the number of title and header rows, the last of which is the header.
func (b *builder) countLeading(sample []row) int {
	b.obey(headerOption)
	header := b.options.Header
	if header != nil && !*header {
		return 0
	}
	if columns := b.options.Columns; !all(columns, isInt) {
		for i, r := range sample[:min(len(sample), mostLeading)] {
			if all(columns, func(name string) bool { return isInt(name) || columnNamed(r.fields, name) >= 0 }) {
				return i + 1
			}
		}
	}
	if i, found := findHeader(sample); found {
		return i + 1
	}
	numeric := func(r row) bool { return all(r.fields[:min(len(r.fields), 2)], isNumber) }
	for i := range min(len(sample)-1, mostLeading) {
		fields := sample[i].fields
		if isIndexed(sample[i:]) {
			return i + 1
		}
		if recurs(sample, i, fields) {
			break
		}
		if !numeric(sample[i]) && all(sample[i+1:], numeric) {
			return i + 1
		}
	}
	if header == nil {
		return 0
	}
	if len(sample) > 2 && slices.Equal(sample[0].fields, []string{"1"}) && len(sample[1].fields) == 2 {
		return 2 // a judge's count of tests, and then the counts of nodes and edges
	}
	return 1
}

// isIndexed reports whether the first row is a header over a column that numbers the rest, as pandas writes.
func isIndexed(sample []row) bool {
	header := sample[0].fields
	startsWithInt := func(r row) bool { return len(r.fields) > 0 && isInt(r.fields[0]) }
	return len(header) >= widestEdge && slices.Contains(indexWords, strings.ToLower(header[0])) &&
		all(sample[1:], startsWithInt)
}

func columnNamed(header []string, name string) int {
	return slices.IndexFunc(header, func(field string) bool { return strings.EqualFold(field, name) })
}

// columns say where in a row each part of an edge is. A part that the file lacks is at -1.
type columns struct {
	from, to, label int
	kind, directed  int  // "Undirected" or "false" here makes an edge two-way
	width           int  // the most fields in a row
	named           bool // a header or the user has said which column is which
}

// findColumns reads a header, which is an empty row if there is none.
func (b *builder) findColumns(header row, sample []row) (columns, error) {
	names := header.fields
	c := columns{from: 0, to: 1, label: -1, width: max(len(names), widestEdge)}
	c.kind, c.directed = columnNamed(names, "type"), columnNamed(names, "directed")
	if b.options.Columns != nil {
		return b.givenColumns(c, names)
	}
	from, to, found := findEnds(names)
	switch {
	case found:
		c.from, c.to = from, to
		c.named = true
	case len(names) >= widestEdge && isIndexed(append([]row{header}, sample...)):
		c.from, c.to = 1, 2
		c.named = len(names) == widestEdge
	}
	isRival := func(name string) bool { return roleOf(name) != role{} }
	hasMore := len(names) > widestEdge
	if len(names) == widestEdge {
		hasMore = isRival(names[2]) || strings.EqualFold(names[0], "id")
	}
	isTitle := all(sample, func(r row) bool { return len(r.fields) < len(names) })
	if !c.named && hasMore && !isTitle {
		return c, b.refuseRow(header, "the header does not show which columns are the ends of an edge").
			Fixf("name them with %s FROM,TO; or if a row lists a node's successors, give %s adjacency",
				columnsOption, formatOption)
	}
	if !c.named && isTitle {
		c.width = widestEdge
	}
	c.label = labelColumn(c, names)
	return c, nil
}

// labelColumn gives the column that is called a label, or else the third of three.
func labelColumn(c columns, names []string) int {
	for _, word := range labelWords {
		if i := columnNamed(names, word); i >= 0 && i != c.from && i != c.to {
			return i
		}
	}
	const third = 2
	if len(names) <= widestEdge && !slices.Contains([]int{c.from, c.to, c.kind, c.directed}, third) {
		return third
	}
	return -1
}

func (b *builder) givenColumns(c columns, names []string) (columns, error) {
	b.obey(columnsOption)
	places := []*int{&c.from, &c.to, &c.label}
	for i, name := range b.options.Columns {
		place := columnNamed(names, name)
		if number, err := strconv.Atoi(name); err == nil {
			place = number - 1
		}
		if place < 0 {
			return c, b.refuse("there is no column %s", quote(name)).
				Fixf("give %s the names in the header, or the columns' numbers from 1", columnsOption)
		}
		*places[i] = place
	}
	if c.from == c.to {
		return c, b.refuse("%s names one column twice", columnsOption).Fixf("give it as FROM,TO")
	}
	c.width, c.named = longestLine, true
	return c, nil
}

// directionWord reads the type of an edge, as Gephi writes it.
func directionWord(word string) (Direction, bool) {
	switch strings.ToLower(word) {
	case "undirected", "mutual":
		return Both, true
	case "directed":
		return Forward, true
	}
	return "", false
}
