package edges

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// arrows give the direction of an edge from the name on their left to that on their right.
// A lone dash has none: people write it for edges of both kinds.
var arrows = map[string]Direction{
	"->": Forward, "-->": Forward, "--->": Forward, "=>": Forward, "==>": Forward, ">": Forward,
	"→": Forward, "⇒": Forward, "⟶": Forward, "–>": Forward, "—>": Forward,
	"<-": Backward, "<--": Backward, "←": Backward,
	"<->": Both, "<-->": Both, "<=>": Both, "↔": Both, "--": Both, "---": Both,
	"-": "", "–": "", "—": "",
}

const arrowRunes = "-=<>→⇒⟶←↔–—"

// findArrow gives the span of the first arrow between two names, or -1. Positions are often
// drawn with dashes and angles, as in x--o, so an arrow must stand apart or be unmistakable.
func findArrow(text string) (start, end int) {
	const firstOfWideArrows = 0xe2 // all that are not ASCII start with this byte
	for i := range outsideGroups(text) {
		c := text[i]
		if i < end || i == 0 || c != '-' && c != '=' && c != '<' && c != '>' && c != firstOfWideArrows {
			continue
		}
		end = len(text) - len(strings.TrimLeft(text[i:], arrowRunes))
		arrow := text[i:end]
		before, after := text[:i], text[end:]
		if strings.HasSuffix(arrow, ">-") && startsAsNumber(after) { // a negative number follows
			end--
			arrow, after = text[i:end], text[end:]
		}
		if _, known := arrows[arrow]; known && strings.TrimSpace(before) != "" && isArrowBetween(before, arrow, after) {
			return i, end
		}
	}
	return -1, -1
}

func isArrowBetween(before, arrow, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	spaceBefore, spaceAfter := last == ' ' || last == '\t', next == ' ' || next == '\t'
	nameBefore := isWordRune(last) || strings.ContainsRune(`")]}'`, last)
	nameAfter := isWordRune(next) || strings.ContainsRune(`"([{'`, next)
	switch arrow {
	case "->", "-->", "→", "=>":
		return nameBefore || spaceBefore
	case "<->", "↔", "<-", "←", "--":
		isOneWord := func(text string) bool {
			const longest = 1 << 10
			return len(text) < longest && !strings.ContainsAny(strings.Trim(text, " \t;"), " \t,;")
		}
		if nameBefore && nameAfter && isOneWord(before) && isOneWord(after) {
			return true
		}
	}
	return spaceBefore && spaceAfter
}

// holdsArrow reports whether a name is an arrow, or has an unmistakable one between two words.
func holdsArrow(name string) bool {
	if strings.IndexByte(name, '>') < 0 && !strings.Contains(name, "→") {
		return false
	}
	if name == "->" || name == "→" {
		return true
	}
	start, end := findArrow(name)
	if start < 0 {
		return false
	}
	arrow := name[start:end]
	return arrows[arrow] == Forward && arrow != ">" && end < len(name)
}

// hasArrows reports whether rows are written as a -> b, and not as fields that may hold arrows.
func hasArrows(sample []row) bool {
	found, others := 0, 0
	drawn := map[string]bool{} // arrows of dashes alone, or a lone angle, which could be positions
	var plain [][]string       // the words of each row, as far as its arrow
	for _, r := range sample {
		text := strings.TrimSpace(spaces.withoutComment(r.text))
		start, end := findArrow(text)
		isParted := len(splitAny(text)) > 1
		if start < 0 {
			plain = append(plain, spaces.split(text, nil))
			if isParted {
				others++
			}
			continue
		}
		arrow := text[start:end]
		isWeak := arrows[arrow] == "" || arrow == ">"
		// In "a,b,a->b" the arrow is in a label, and in "a - b,c" it is in a name.
		if len(splitAny(text[:start])) > 1 || isWeak && isParted {
			others++
			continue
		}
		found++
		plain = append(plain, []string{strings.TrimSpace(text[:start])})
		if isWeak || strings.Trim(arrow, "-") == "" {
			drawn[arrow] = true
		}
	}
	// A drawn arrow is a name if it stands where only a name can, or if other rows have a label in third place.
	showsNames := func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return drawn[word] })
	}
	hasLabels := 2*count(plain, func(words []string) bool { return len(words) == widestEdge }) > found
	if len(drawn) > 0 && (slices.ContainsFunc(plain, showsNames) || hasLabels) {
		return false
	}
	return found > others
}

// splitAny cuts a text at commas, semicolons and tabs.
func splitAny(text string) []string {
	var parts []string
	start := 0
	for i := range outsideGroups(text) {
		if text[i] == ',' || text[i] == ';' || text[i] == '\t' && !besideArrow(text, i) {
			parts = append(parts, strings.TrimSpace(text[start:i]))
			start = i + 1
		}
	}
	parts = append(parts, strings.TrimSpace(text[start:]))
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

func besideArrow(text string, i int) bool {
	last, _ := utf8.DecodeLastRuneInString(text[:i])
	next, _ := utf8.DecodeRuneInString(text[i+1:])
	return strings.ContainsRune(arrowRunes, last) || strings.ContainsRune(arrowRunes, next)
}

// arrowReader reads rows such as "a -> b", "a -> b -> c", "a -> b, c" and "a -> b label".
type arrowReader struct {
	*builder
	style nameStyle
	tally tally
}

func (b *builder) readArrows(rows *rows) error {
	b.form = edgeListForm
	a := &arrowReader{builder: b}
	leading := slices.IndexFunc(rows.sample, func(r row) bool {
		start, _ := findArrow(r.text)
		return start >= 0
	})
	var sample []row
	for _, r := range rows.sample {
		if start, end := findArrow(r.text); start >= 0 {
			a.style.learn(r.text[:start])
			r.text = r.text[:start] + " " + r.text[end:]
		}
		r.fields = spaces.split(r.text, nil)
		sample = append(sample, r)
	}
	header := b.countLeading(sample)
	if header > leading && b.options.Header == nil {
		if _, _, isHeader := findEnds(sample[header-1].fields); !isHeader {
			header = leading // a row with an arrow is no title
		}
	}
	e := &edgeReader{builder: b}
	if header > 0 {
		e.header = sample[header-1]
	}
	// Long rows before the first arrow are titles.
	for header < min(leading, mostLeading) && len(sample[header].fields) > widestEdge {
		header++
	}
	if err := rows.each(header, a.readRow); err != nil {
		return err
	}
	e.tally = a.tally
	if err := e.settleCounts(header); err != nil {
		return err
	}
	if err := b.doubtLabels(&e.tally); err != nil {
		return err
	}
	return b.mergeNumerals()
}

// trailingLabel matches what follows the target in `a -> b: up` and `a -> b [label="up"]`.
var trailingLabel = pattern(`\s*: +(.*)$|\s+\[\s*(?:label\s*=\s*"?([^"\]=]*)"?|\w+\s*=[^\]]*)\]$`)

// drawnOtherwise matches the attributes by which DOT turns an edge round, or hides it.
var drawnOtherwise = pattern(`\bdir\s*=|\bstyle\s*=\s*"?invis`)

// notInPlainNames are the bytes for which a row needs more than a cut at its arrow.
var notInPlainNames = setOf(`#/"'([{,;:` + " \t" + arrowRunes)

func (a *arrowReader) readRow(r row) error {
	// Most rows of a large file are just "a -> b".
	source, target, _ := strings.Cut(r.text, " -> ")
	if source != "" && target != "" && !notInPlainNames.anyIn(source) && !notInPlainNames.anyIn(target) {
		return a.readWords(r, a.node(source), []string{target}, "", Forward)
	}
	text := strings.TrimRight(strings.TrimSpace(spaces.withoutComment(r.text)), ";")
	start, end := findArrow(text)
	if start < 0 {
		return a.readPlainRow(r, text)
	}
	label := ""
	if strings.ContainsAny(text[end:], ":=") && !strings.HasSuffix(text, "}") && !strings.HasSuffix(text, `"`) {
		if found := trailingLabel().FindStringSubmatch(text[end:]); found != nil {
			if drawnOtherwise().MatchString(found[0]) {
				return a.refuseRow(r, "this is a line of DOT").Fixf("put digraph { before the edges, and } after them")
			}
			text, label = text[:len(text)-len(found[0])], found[1]+found[2]
		}
	}
	if len(splitAny(text[:start])) != 1 {
		return a.unclearRow(r)
	}
	from := a.node(unquoted(text[:start]))
	for {
		arrow := text[start:end]
		direction := arrows[arrow]
		if direction == "" && a.options.Direction == "" {
			return a.refuseRow(r, "an edge written with %s could go one way or both", arrow).
				Fixf("say which, with %s forward or %[1]s both", directionOption)
		}
		text = text[end:]
		start, end = findArrow(text)
		if start < 0 {
			return a.readTargets(r, from, strings.TrimSpace(text), label, direction)
		}
		if len(splitAny(text[:start])) != 1 || !a.style.spaced && len(spaces.split(text[:start], nil)) != 1 {
			return a.unclearRow(r)
		}
		to := a.node(unquoted(text[:start]))
		a.link(from, to, label, direction)
		from = to
	}
}

func (a *arrowReader) unclearRow(r row) error {
	return a.refuseRow(r, "it is not clear which nodes the arrow joins").
		Fixf("write one FROM -> TO on each line, and quote names that hold commas or spaces")
}

// readPlainRow reads a row with no arrow: a node alone, or FROM TO.
func (a *arrowReader) readPlainRow(r row, text string) error {
	fields := spaces.split(text, nil)
	if a.style.spaced {
		fields = []string{unquoted(text)}
	}
	if len(fields) == 0 {
		return nil
	}
	if len(splitAny(text)) > 1 || len(fields) > widestEdge {
		return a.unclearRow(r)
	}
	if _, isArrow := arrows[field(fields, 1)]; isArrow {
		return a.unclearRow(r)
	}
	return a.readWords(r, a.node(fields[0]), fields[1:], "", Forward)
}

// readTargets reads what follows the last arrow of a row.
func (a *arrowReader) readTargets(r row, from int32, text, label string, direction Direction) error {
	isSet := a.style.isList(text)
	if isSet || len(splitAny(text)) > 1 || a.options.Format == Adjacency {
		if a.options.Format == EdgeList && !isSet {
			return a.readWords(r, from, splitAny(text), label, direction)
		}
		a.form = adjacencyForm
		return a.linkAll(r, from, a.style.successorsIn(text), direction)
	}
	if a.style.spaced && text != "" {
		return a.readWords(r, from, []string{unquoted(text)}, label, direction)
	}
	return a.readWords(r, from, spaces.split(text, nil), label, direction)
}

// readWords reads a target, and perhaps a label after it.
func (a *arrowReader) readWords(r row, from int32, words []string, label string, direction Direction) error {
	if len(words) == 0 || a.isMissing(words[0]) {
		a.tally.addLone(from)
		return nil
	}
	if len(words) > 2 && a.options.Format == "" {
		return a.refuseRow(r, "the words after the first could be a label, or more nodes").
			Fixf("say which, with %s edges or %[1]s adjacency", formatOption)
	}
	if slices.Contains(emptyListWords, words[0]) {
		a.form = adjacencyForm
	}
	to, third := a.node(words[0]), strings.Join(words[1:], " ")
	a.tally.add(r, edge{from, to}, third)
	a.link(from, to, label+third, direction)
	return nil
}
