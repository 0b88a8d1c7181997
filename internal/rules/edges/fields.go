package edges

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"
)

// splitter cuts rows into fields.
type splitter struct {
	separator rune // a space stands for any run of white space
	keepsHash bool // names hold " # ", so it starts no comment
}

var spaces = splitter{separator: ' '}

// byteSet does the work of strings.ContainsAny, which would build its set anew for each row of a large file.
type byteSet [256]bool

func setOf(bytes string) *byteSet {
	var set byteSet
	for i := range len(bytes) {
		set[bytes[i]] = true
	}
	return &set
}

func (s *byteSet) anyIn(text string) bool {
	for i := range len(text) {
		if s[text[i]] {
			return true
		}
	}
	return false
}

// marks may open a comment, a quote or a bracket.
var marks = setOf(`#/"([{`)

// split appends the fields of a row, without a comment or empty fields at its end.
func (s splitter) split(text string, fields []string) []string {
	isPlain := !marks.anyIn(text)
	if !isPlain && !s.keepsHash {
		text = s.withoutComment(text)
	}
	switch s.separator {
	case ' ':
		text = strings.TrimRight(strings.TrimSpace(text), ",; ")
	case '|':
		text = strings.TrimPrefix(strings.TrimSpace(text), "|")
	case ',':
		text = strings.TrimSuffix(text, ";")
	}
	switch {
	case !isPlain && strings.ContainsAny(text, "([{"):
		fields = s.splitAroundGroups(text, fields)
	case !isPlain && strings.Contains(text, `"`):
		fields = append(fields, s.splitQuoted(text)...)
	case s.separator == ' ':
		fields = slices.AppendSeq(fields, strings.FieldsSeq(text))
	default:
		fields = slices.AppendSeq(fields, strings.SplitSeq(text, string(s.separator)))
	}
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// paddingAfterQuote is what encoding/csv would take as part of a quoted field.
var paddingAfterQuote = pattern(`([^",;\t ]") +([,;\t|])`)

func (s splitter) splitQuoted(text string) []string {
	if s.separator == ' ' {
		text = strings.ReplaceAll(text, "\t", " ")
	} else if strings.Contains(text, `" `) {
		text = paddingAfterQuote().ReplaceAllString(text, "$1$2")
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = s.separator
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = s.separator != '\t'
	fields, _ := reader.Read() // with lazy quotes, the only error is an empty text
	return fields
}

// splitAroundGroups keeps a name such as (1, 2), or data such as {'weight': 3}, in one field.
func (s splitter) splitAroundGroups(text string, fields []string) []string {
	add := func(field string) {
		field = strings.TrimSpace(field)
		if strings.HasPrefix(field, `"`) {
			field = strings.Join(s.splitQuoted(field), string(s.separator))
		} else if field == "" && s.separator == ' ' {
			return
		}
		fields = append(fields, field)
	}
	start := 0
	for i := range outsideGroups(text) {
		if rune(text[i]) == s.separator || s.separator == ' ' && text[i] == '\t' {
			add(text[start:i])
			start = i + 1
		}
	}
	add(text[start:])
	return fields
}

// outsideGroups yields the offsets of the bytes that are not within quotes or brackets.
func outsideGroups(text string) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		unclosed := false // once a bracket is not closed, a search from each would take quadratic time
		for i := 0; i < len(text); i++ {
			end := -1
			switch text[i] {
			case '"':
				if i == 0 || strings.IndexByte(" \t,;|>-:\"", text[i-1]) >= 0 {
					end = quoteEnd(text, i)
				}
			case '(', '[', '{':
				if !unclosed {
					end = groupEnd(text, i)
					// Brackets around nothing that could be a name are themselves names, as in "(( ))".
					if end < 0 || !strings.ContainsFunc(text[i:end], isWordRune) {
						unclosed = end < 0 || end-i > 2
						end = -1
					}
				}
			}
			if end > 0 {
				i = end - 1
			} else if !yield(i) {
				return
			}
		}
	}
}

func holdsOutsideGroups(text string, c byte) bool {
	for i := range outsideGroups(text) {
		if text[i] == c {
			return true
		}
	}
	return false
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// quoteEnd gives the offset after the quote that closes the one at start, or -1.
func quoteEnd(text string, start int) int {
	length := strings.IndexByte(text[start+1:], '"')
	if length < 0 {
		return -1
	}
	return start + len(`""`) + length
}

// groupEnd gives the offset after the bracket that closes the one at start, or -1.
func groupEnd(text string, start int) int {
	depth := 0
	for i := start; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = max(i, quoteEnd(text, i)-1)
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// withoutComment cuts a row at a # or // that stands between spaces. Where spaces part the
// fields, a # that starts the fourth or a later word is a comment too: no edge has so many.
func (s splitter) withoutComment(text string) string {
	for i := range outsideGroups(text) {
		if i == 0 || text[i-1] != ' ' && text[i-1] != '\t' {
			continue
		}
		rest := text[i:]
		if strings.HasPrefix(rest, "# ") || strings.HasPrefix(rest, "#\t") || strings.HasPrefix(rest, "// ") {
			return text[:i]
		}
		if s.separator == ' ' && rest[0] == '#' {
			before, after := len(strings.Fields(text[:i])), len(strings.Fields(rest))
			if before >= 2 && before+after > widestEdge {
				return text[:i]
			}
		}
	}
	return text
}

// trial is how the sampled rows look when they are cut in one way.
type trial struct {
	splitter
	rows   []row
	parted int  // rows with two fields or more
	widest int  // the most fields in a row
	linked bool // some row starts with the second field of another
}

func try(sample []row, separator rune) trial {
	t := trial{splitter: splitter{separator: separator}, rows: slices.Clone(sample)}
	if separator != ' ' {
		t.keepsHash = hashesInNames(sample, separator)
	}
	firsts := map[string]bool{}
	for i := range t.rows {
		t.rows[i].fields = t.split(t.rows[i].text, nil)
		if fields := t.rows[i].fields; len(fields) > 0 {
			firsts[fields[0]] = true
		}
	}
	for _, r := range t.rows {
		t.widest = max(t.widest, len(r.fields))
		if len(r.fields) >= 2 && (separator == ' ' || holdsOutsideGroups(r.text, byte(separator))) {
			t.parted++
			t.linked = t.linked || firsts[r.fields[1]] && r.fields[1] != r.fields[0]
		}
	}
	return t
}

// hashesInNames reports whether most rows have " # " in their first field, as "Room # 1,Room # 2" has.
func hashesInNames(sample []row, separator rune) bool {
	return most(sample, func(r row) bool {
		first, _, parted := strings.Cut(r.text, string(separator))
		return parted && strings.Contains(first, " # ")
	})
}

// chooseSeparator finds what parts the fields, and cuts the sample by it.
func (r *rows) chooseSeparator() {
	bySpaces := try(r.sample, ' ')
	var trials []trial
	if most(r.sample, func(r row) bool { return strings.Contains(r.text, " | ") }) {
		trials = append(trials, try(r.sample, '|'))
	}
	for _, separator := range "\t;," {
		if t := try(r.sample, separator); t.isPossible(bySpaces) {
			trials = append(trials, t)
		}
	}
	best := bestTrial(append(trials, bySpaces))
	r.splitter, r.sample = best.splitter, best.rows
}

// isPossible reports whether a separator parts most rows, or some and leaves no row that looks like "a b".
func (t trial) isPossible(bySpaces trial) bool {
	if 2*t.parted > len(t.rows) {
		return true
	}
	for i, r := range t.rows {
		namesIt := func(other row) bool { return len(other.fields) > 1 && slices.Contains(other.fields, r.fields[0]) }
		if len(r.fields) == 1 && len(bySpaces.rows[i].fields) == 2 && !slices.ContainsFunc(t.rows, namesIt) {
			return false
		}
	}
	return t.parted > 0
}

// bestTrial gives the first trial, unless its separator seems to come from within labels:
// then another shows a header, or joins rows into paths where the first does not.
func bestTrial(trials []trial) trial {
	first := trials[0]
	for _, t := range trials {
		header, found := findHeader(t.rows)
		// Spaces would find a header in a title such as "Moves from here to there", or in "start, next".
		isParted := first.separator != ' ' && strings.ContainsRune(t.rows[header].text, first.separator)
		if found && (t.separator != ' ' || t.widest <= widestEdge && !isParted) {
			return t
		}
	}
	if first.linked {
		return first
	}
	for _, t := range trials[1:] {
		keepsNamesWhole := all(t.rows, func(r row) bool {
			return !strings.ContainsRune(strings.Join(r.fields[:min(len(r.fields), 2)], ""), first.separator)
		})
		partsMore := t.parted > first.parted && t.separator != ' '
		if keepsNamesWhole && (t.linked && t.parted >= first.parted || partsMore) {
			return t
		}
	}
	return first
}
