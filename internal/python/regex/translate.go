package regex

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// translator writes a Python pattern in the dialect of regexp2.
type translator struct {
	scanner
	flags Flags // in force at this point
	depth int   // of the open brackets

	groups     []*width // by number, from 1; nil while a group is open
	names      map[string]int
	conditions []int // the groups that conditions ask about, which may come later in the pattern

	// lookbehindFrom is how many groups came before the outermost lookbehind that is open, or noLookbehind.
	lookbehindFrom int
	foldsCase      bool // some part of the pattern ignores case
	foldsASCII     bool // and does so only for ASCII
}

const noLookbehind = math.MaxInt

// unbounded is the count of a repeat that has no limit, and the greatest width.
const unbounded = math.MaxInt32

// width bounds the number of characters that something matches.
type width struct{ least, most int }

var oneCharacter = width{1, 1}

// piece is a translated part of a pattern.
type piece struct {
	text string // a repeat may follow it with no more brackets, unless it is a sequence or some alternatives
	width
	isAnchor, isRepeat bool // Python lets neither be repeated
}

// alternatives reads up to a closing bracket, or to the end.
func (t *translator) alternatives() piece {
	whole := t.sequence()
	texts := []string{whole.text}
	for t.skip("|") {
		other := t.sequence()
		texts = append(texts, other.text)
		whole.width = whole.or(other.width)
	}
	whole.text = strings.Join(texts, "|")
	return whole
}

func (w width) or(other width) width {
	return width{min(w.least, other.least), max(w.most, other.most)}
}

// sequence reads one alternative.
func (t *translator) sequence() piece {
	var items []piece
	for {
		t.skipComments()
		if next := t.peek(); next == end || next == '|' || next == ')' {
			break
		}
		count, isRepeat := t.count()
		if !isRepeat {
			items = append(items, t.item())
			continue
		}
		last := len(items) - 1
		if last < 0 || items[last].isAnchor {
			panic(t.fail("nothing to repeat"))
		}
		items[last] = t.repeat(items[last], count)
	}
	var text strings.Builder
	var total width
	for _, item := range items {
		text.WriteString(item.text)
		total = width{min(total.least+item.least, unbounded), min(total.most+item.most, unbounded)}
	}
	return piece{text: text.String(), width: total}
}

// skipComments passes over those in brackets and, in a verbose pattern, over spaces and those that start with #.
func (t *translator) skipComments() {
	for {
		verbose := t.flags&Verbose != 0
		switch {
		case t.skip("(?#"):
			t.skipThrough(')', "missing ), unterminated comment")
		case verbose && t.skip("#"):
			t.skipThrough('\n', "")
		case verbose && t.takeWhile(" \t\n\r\v\f", unbounded) != "":
		default:
			return
		}
	}
}

// skipThrough passes the first character of some kind that has no backslash before it. With no fault given, the end of
// the pattern will do as well.
func (t *translator) skipThrough(closing rune, fault string) {
	for t.peek() != end || fault != "" {
		switch t.next(fault) {
		case closing:
			return
		case '\\':
			t.next(endsInBackslash)
		}
	}
}

const endsInBackslash = "bad escape (end of pattern)"

// count reads *, +, ? or {m,n}, and gives the least and the most turns. A brace of any other form is a literal.
func (t *translator) count() (turns width, found bool) {
	start := t.at
	switch {
	case t.skip("*"):
		return width{0, unbounded}, true
	case t.skip("+"):
		return width{1, unbounded}, true
	case t.skip("?"):
		return width{0, 1}, true
	case t.skip("{}") || !t.skip("{"):
		t.at = start
		return turns, false
	}
	least := t.takeWhile(decimalDigits, unbounded)
	most := least
	if t.skip(",") {
		most = t.takeWhile(decimalDigits, unbounded)
	}
	if !t.skip("}") {
		t.at = start
		return turns, false
	}
	turns = width{parseCount(least, 0), parseCount(most, unbounded)}
	if turns.most < turns.least {
		panic(t.fail("min repeat greater than max repeat"))
	}
	return turns, true
}

func parseCount(digits string, fallback int) int {
	const mostTurns = 1_000_000
	if digits == "" {
		return fallback
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n > mostTurns {
		panic(unsupported("a repeat of more than a million", "write + or *, and test the length of the match"))
	}
	return n
}

// repeat applies a count to an item, with the ? or the + that may follow the count.
func (t *translator) repeat(item piece, turns width) piece {
	if item.isRepeat {
		panic(t.fail("multiple repeat"))
	}
	// The two dialects end a loop in different ways once a turn has matched nothing.
	if item.least == 0 && turns.most > 1 {
		panic(unsupported("a repeat of what may match nothing, as in (a*)*,", "make each turn match something: (a+)*"))
	}
	text := fmt.Sprintf("%s{%d,%d}", item.text, turns.least, turns.most)
	if turns.most == unbounded {
		text = fmt.Sprintf("%s{%d,}", item.text, turns.least)
	}
	switch {
	case t.skip("?"):
		text += "?"
	case t.skip("+"):
		text = "(?>" + text + ")"
	}
	total := width{min(item.least*turns.least, unbounded), min(item.most*turns.most, unbounded)}
	return piece{text: text, width: total, isRepeat: true}
}

// anyCharacter matches a line end too.
const anyCharacter = `[\s\S]`

// item reads what a repeat may follow.
func (t *translator) item() piece {
	multiline := t.flags&Multiline != 0
	switch r := t.next(""); {
	case r == '(':
		return t.group()
	case r == '[':
		return t.set()
	case r == '\\':
		return t.escape()
	case r == '.' && t.flags&DotAll != 0:
		return piece{text: anyCharacter, width: oneCharacter}
	case r == '.':
		return piece{text: `[^\n]`, width: oneCharacter}
	case r == '^' && multiline:
		return anchor(`(?<![^\n])`)
	case r == '^':
		return anchor(`\A`)
	case r == '$' && multiline:
		return anchor(`(?![^\n])`)
	case r == '$':
		return anchor(`(?=\n?\z)`)
	default:
		return piece{text: t.cased(t.literal(r)), width: oneCharacter}
	}
}

func anchor(text string) piece { return piece{text: text, isAnchor: true} }

// cased makes some text ignore case, if the flags say so.
func (t *translator) cased(text string) string {
	if t.flags&IgnoreCase == 0 {
		return text
	}
	t.foldsCase = true
	t.foldsASCII = t.foldsASCII || t.flags&ASCII != 0
	return "(?i:" + text + ")"
}
