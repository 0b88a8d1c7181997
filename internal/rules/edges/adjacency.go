package edges

import (
	"slices"
	"strings"
)

const adjacencyForm = "an adjacency list"

// cutAtColon parts a row such as "a: b c" into its node and its successors.
func cutAtColon(text string) (node, successors string, found bool) {
	text = strings.TrimSpace(spaces.withoutComment(text))
	first := -1
	for i := range outsideGroups(text) {
		if text[i] != ':' {
			continue
		}
		if i+1 == len(text) || text[i+1] == ' ' || text[i+1] == '\t' {
			first = i
			break
		}
		if first < 0 && strings.Count(text, ":") == 1 && !strings.Contains(text[:i], " ") {
			first = i // unlike a row of names such as 10:30 11:00
		}
	}
	if first <= 0 || len(splitAny(text[:first])) != 1 {
		return "", "", false
	}
	if start, _ := findArrow(text[:first]); start >= 0 {
		return "", "", false
	}
	return strings.TrimSpace(text[:first]), strings.TrimSpace(text[first+1:]), true
}

// hasColons reports whether rows are written as "a: b c". Such rows may also be edges with
// labels, "a b: up", or have names with colons: then no successor has a row of its own.
func hasColons(sample []row) bool {
	nodes := map[string]bool{}
	var lists []string
	plain, others := true, 0
	for _, r := range sample {
		node, successors, found := cutAtColon(r.text)
		if !found {
			others += min(len(listItems(r.text))-1, 1)
			continue
		}
		nodes[unquoted(node)] = true
		lists = append(lists, successors)
		plain = plain && !strings.Contains(node, " ") && (successors == "" || strings.Contains(r.text, ": "))
	}
	if len(nodes) <= others || len(nodes) == 0 {
		return false
	}
	isNode := func(name string) bool { return nodes[name] }
	for _, list := range lists {
		for _, style := range []nameStyle{{}, {spaced: true}, {brackets: "([{"}} {
			if slices.ContainsFunc(style.successorsIn(list), isNode) {
				return true
			}
		}
	}
	return plain
}

// readColonLists reads rows such as "a: b c" and "a: [b, c]".
func (b *builder) readColonLists(rows *rows) error {
	b.form = adjacencyForm
	leading := -1
	var style nameStyle
	for i, r := range rows.sample {
		node, _, found := cutAtColon(r.text)
		if !found {
			continue
		}
		// The first may be a title, such as "My graph:", unless another row names it.
		namesIt := func(other row) bool { return strings.Contains(other.text, node) }
		if leading >= 0 || isBracketed(node) || slices.ContainsFunc(rows.sample[i+1:], namesIt) {
			style.learn(node)
		}
		if leading < 0 {
			leading = i
		}
	}
	if leading > 0 && !all(rows.sample[:leading], func(r row) bool { return len(spaces.split(r.text, nil)) > 1 }) {
		leading = 0 // a name alone is a node with no successors
	}
	b.obey(headerOption)
	if header := b.options.Header; header != nil {
		leading = 0
		if *header {
			leading = 1
		}
	}
	return rows.each(leading, func(r row) error {
		node, successors, found := cutAtColon(r.text)
		if found {
			return b.linkAll(r, b.node(unquoted(node)), style.successorsIn(successors), Forward)
		}
		fields := spaces.split(r.text, nil)
		if len(fields) != 1 {
			return b.refuseRow(r, "this row has no colon after its node, as the others have").
				Fixf("write it as NODE: SUCCESSORS")
		}
		b.node(fields[0])
		return nil
	})
}

func isBracketed(text string) bool {
	return text != "" && strings.IndexByte("([{", text[0]) >= 0 && groupEnd(text, 0) == len(text)
}

// unquoted gives a name without the space and the quotes around it.
func unquoted(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	return text
}

// listItems cuts a text at commas, semicolons, bars and spaces.
func listItems(text string) []string {
	var items []string
	start := 0
	for i := range outsideGroups(text + " ") {
		if i < len(text) && strings.IndexByte(",;|\t ", text[i]) < 0 {
			continue
		}
		if i > start {
			items = append(items, text[start:i])
		}
		start = i + 1
	}
	return items
}

// nameStyle is what the names that start rows show about those in lists.
type nameStyle struct {
	spaced   bool   // names hold spaces, so only commas part them
	brackets string // names may start with these, so they open no list
}

// learn takes note of a name as it is written.
func (s *nameStyle) learn(name string) {
	name = strings.TrimSpace(name)
	s.spaced = s.spaced || len(spaces.split(name, nil)) > 1
	if isBracketed(name) && !strings.Contains(s.brackets, name[:1]) {
		s.brackets += name[:1]
	}
}

// isList reports whether a text is a list in brackets, and not one name.
func (s nameStyle) isList(text string) bool {
	if !isBracketed(text) {
		return false
	}
	return !strings.Contains(s.brackets, text[:1]) || strings.IndexByte(s.brackets, text[1]) >= 0
}

// successorsIn gives the names in a list.
func (s nameStyle) successorsIn(text string) []string {
	text = strings.TrimRight(text, ",; ")
	if s.isList(text) {
		text = text[1 : len(text)-1]
	}
	items := splitAny(text)
	if !s.spaced && len(items) == 1 {
		items = listItems(text)
	}
	for i := range items {
		items[i] = unquoted(items[i])
	}
	return items
}

// linkAll adds an edge to each successor.
func (b *builder) linkAll(r row, from int32, successors []string, direction Direction) error {
	node := b.names[from]
	for i, name := range successors {
		if name == "" || b.isMissing(name) {
			continue
		}
		const weightMarks = "(:="
		hasWeight := strings.ContainsAny(name, weightMarks) && !strings.ContainsAny(node, weightMarks) && !b.has(name)
		hasWeight = hasWeight && !slices.Contains(emptyListWords, name)
		isWeight := i > 0 && isNumber(name) && !isNumber(node) && !isNumber(successors[i-1])
		if _, isArrow := arrows[name]; isArrow && len(successors) > 1 {
			return b.refuseRow(r, "arrows in a list of successors could make a path, or only part the names").
				Fixf("part the successors with spaces or commas")
		}
		if (hasWeight || isWeight) && b.options.Format != Adjacency {
			return b.refuseRow(r, "%s could be a node, or give a weight", quote(name)).
				Fixf("remove the weights; or if it is a node, give %s adjacency", formatOption)
		}
		b.link(from, b.node(name), "", direction)
	}
	return b.stopped
}

// isCompleteAdjacency reports whether a short file can only be an adjacency list: some row is too
// long for an edge, some node has no successor, and every name starts exactly one row.
func isCompleteAdjacency(rows *rows) bool {
	starts := map[string]bool{}
	for _, r := range rows.sample {
		starts[field(r.fields, 0)] = true
	}
	return rows.whole && len(starts) == len(rows.sample) &&
		slices.ContainsFunc(rows.sample, func(r row) bool { return len(r.fields) > widestEdge }) &&
		slices.ContainsFunc(rows.sample, func(r row) bool { return len(r.fields) == 1 }) &&
		all(rows.sample, func(r row) bool { return all(r.fields, func(name string) bool { return starts[name] }) })
}

// hasCountedLists reports whether each row is a count and then that many numbers, perhaps
// after a row with the number of nodes. Some judges give a graph so.
func hasCountedLists(sample []row) bool {
	if n, ok := asInt(field(sample[0].fields, 0)); ok && n > 0 && len(sample[0].fields) == 1 {
		sample = sample[1:min(int64(len(sample)), min(n, sampledRows)+1)]
	}
	isCounted := func(r row) bool {
		n, ok := asInt(field(r.fields, 0))
		return ok && n == int64(len(r.fields)-1) && all(r.fields, isInt)
	}
	return all(sample, isCounted) && slices.ContainsFunc(sample, func(r row) bool { return len(r.fields) == 1 }) &&
		len(sample) > 2
}

// readPlainLists reads rows such as "a b c", each a node and its successors.
func (b *builder) readPlainLists(rows *rows) error {
	return b.readListsFrom(rows, b.countLeading(rows.sample), 0)
}

// readListsFrom reads rows that have a node in one column, and successors in all that follow.
func (b *builder) readListsFrom(rows *rows, leading, column int) error {
	b.form = adjacencyForm
	var style nameStyle
	starts := map[string]bool{}
	for _, r := range rows.sample[leading:] {
		starts[field(r.fields, column)] = true
		style.learn(field(r.fields, column))
	}
	err := rows.eachSplit(leading, func(r row) error {
		node := field(r.fields, column)
		if node == "" {
			return b.refuseRow(r, "this row names no node").
				Fixf("start it with a node, and give its successors after that")
		}
		from := b.node(node)
		for _, cell := range r.fields[column+1:] {
			successors := []string{cell}
			mayBeList := rows.separator != ' ' && !strings.ContainsAny(node, ",;|") || style.isList(cell)
			if mayBeList && !starts[cell] {
				successors = style.successorsIn(cell)
			}
			if err := b.linkAll(r, from, successors, Forward); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return b.mergeNumerals()
}
