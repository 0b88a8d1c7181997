package input

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// blanks part the words of a line. The last two come with text that is pasted from a page.
const blanks = " \t\u00a0\u3000"

// Fields splits a line at the spaces that are outside brackets and quotes.
func Fields(line string) (words []string) {
	const betweenWords = -1
	start := betweenWords
	var within nesting
	for i, r := range line {
		if within.isOutside() && strings.ContainsRune(blanks, r) {
			if start != betweenWords {
				words = append(words, line[start:i])
			}
			start = betweenWords
			continue
		}
		within.pass(r)
		if start == betweenWords {
			start = i
		}
	}
	if start != betweenWords {
		words = append(words, line[start:])
	}
	return words
}

// nesting follows the brackets and the quotes of a line.
type nesting struct {
	depth   int
	quote   rune // that opened the present string, or 0
	escaped bool // the last character was a backslash in a string
}

func (n *nesting) isOutside() bool { return n.depth <= 0 && n.quote == 0 }

func (n *nesting) pass(r rune) {
	switch {
	case n.escaped:
		n.escaped = false
	case n.quote != 0 && r == '\\':
		n.escaped = true
	case n.quote != 0 && r == n.quote:
		n.quote = 0
	case n.quote != 0:
	case r == '"' || r == '\'':
		n.quote = r
	case strings.ContainsRune("([{", r):
		n.depth++
	case strings.ContainsRune(")]}", r):
		n.depth--
	}
}

// Terms splits words at each + that stands alone. No words at all are one term, which is empty.
func Terms(words []string) (terms [][]string, _ error) {
	for left := words; ; {
		end := slices.Index(left, "+")
		isLast := end < 0
		if isLast {
			end = len(left)
		}
		if end == 0 && len(words) > 0 {
			return nil, diag.Inputf("a + needs a position on each side").Fixf("write a sum as in: 15 + 8 + 21")
		}
		terms = append(terms, slices.Clip(left[:end]))
		if isLast {
			return terms, nil
		}
		left = left[end+1:]
	}
}

// Arguments reads the words of one position.
func (r *Reader) Arguments(e Entry, words []string) ([]eval.Value, error) {
	words = e.withoutDates(words)
	values := make([]eval.Value, len(words))
	for i, word := range words {
		v, err := r.value(e, word, i, len(words))
		if err != nil {
			return nil, err
		}
		values[i] = v
	}
	return e.Assemble(values)
}

var date = pattern(`^(\d+)-(\d+)-(\d+)$|^(\d+)/(\d+)/(\d+)$`)

func isDate(word string) bool {
	// The first tests spare most words, and so most runs, the compiling of the pattern.
	return word != "" && isDigits(word[:1]) && !isDigits(word) && date().MatchString(word)
}

// withoutDates turns each date into its three numbers, for games such as calendar that take a year, a month and a day.
func (e Entry) withoutDates(words []string) (split []string) {
	for _, word := range words {
		if isDate(word) && !WantsText(e.parameter(len(split))) {
			split = append(split, strings.FieldsFunc(word, func(r rune) bool { return r == '-' || r == '/' })...)
		} else {
			split = append(split, word)
		}
	}
	return split
}

// withoutComma takes the comma off a number or a keyword, as in 3, 4, false.
func withoutComma(word string) string {
	bare := strings.TrimSuffix(word, ",")
	if isDigits(strings.TrimPrefix(bare, "-")) || IsKeyword(bare) {
		return bare
	}
	return word
}

// value reads the word at an index, of so many.
func (r *Reader) value(e Entry, word string, index, count int) (eval.Value, error) {
	p := e.parameter(index)
	// A lone word for several parameters may be a tuple of them all, so it is read as a value first.
	if WantsText(p) && (count > 1 || e.Single()) {
		return text(word), nil
	}
	// A comma between words is dropped, except for a list among several parameters, where "3," is a tuple.
	if count > 1 && (e.Single() || !WantsSequence(p)) {
		word = withoutComma(word)
	}
	v, err := r.Word(word)
	// Where strings are wanted, only a tuple or a list is taken as a value. Any other word stays as it was typed.
	wantsSequenceOfText := WantsSequence(p) && strings.Contains(annotation(p), "[str")
	if (WantsText(p) || wantsSequenceOfText) && (err != nil || !isSequence(v)) {
		return text(word), nil
	}
	return v, err
}
