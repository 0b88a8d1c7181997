package regex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// literal writes a character so that it is only itself, within a set or outside one.
func (t *translator) literal(r rune) string {
	if t.flags&IgnoreCase != 0 {
		checkFolding(r, t.flags&ASCII != 0)
	}
	if r < utf8.RuneSelf && !isASCIILetter(r) || !utf8.ValidRune(r) {
		return fmt.Sprintf(`\u%04x`, r)
	}
	return string(r)
}

// checkFolding refuses a letter whose cases Python and regexp2 may pair differently.
func checkFolding(r rune, onlyASCII bool) {
	if r < utf8.RuneSelf {
		return
	}
	other := unicode.SimpleFold(r)
	hasThreeCases := unicode.SimpleFold(other) != r
	if hasThreeCases || r == 'İ' || r == 'ı' || onlyASCII && other != r {
		panic(unsupported(fmt.Sprintf("IGNORECASE with the letter %c", r), "match text.lower() instead"))
	}
}

// category gives the characters of \d, \s or \w, as they are written within a set.
func (t *translator) category(letter rune) string {
	inASCII, inUnicode := "0-9", `\p{Nd}`
	switch unicode.ToLower(letter) {
	case 's':
		inASCII = `\t-\r\x20`
		inUnicode = `\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`
	case 'w':
		inASCII = "0-9A-Za-z_"
		inUnicode = `\p{L}\p{N}_`
	}
	if t.flags&ASCII != 0 {
		return inASCII
	}
	return inUnicode
}

// categorySet gives the set for a letter of categoryLetters. A capital stands for all other characters.
func (t *translator) categorySet(letter rune) string {
	if unicode.IsUpper(letter) {
		return "[^" + t.category(letter) + "]"
	}
	return "[" + t.category(letter) + "]"
}

const categoryLetters = "dDsSwW"

// escape reads on from a backslash that is not in a set.
func (t *translator) escape() piece {
	if number, found := t.groupNumber(); found {
		return t.reference(number)
	}
	if letter := t.takeWhile(categoryLetters, 1); letter != "" {
		return piece{text: t.categorySet(rune(letter[0])), width: oneCharacter}
	}
	word := t.categorySet('w')
	switch {
	case t.skip("A"):
		return anchor(`\A`)
	case t.skip("Z"):
		return anchor(`\z`)
	case t.skip("b"):
		return anchor(fmt.Sprintf(`(?:(?<=%s)(?!%[1]s)|(?<!%[1]s)(?=%[1]s))`, word))
	case t.skip("B"): // in Python it does not match in an empty string
		return anchor(fmt.Sprintf(`(?:(?<=%s)(?=%[1]s)|(?<!%[1]s)(?!%[1]s)(?!\A\z))`, word))
	}
	return piece{text: t.cased(t.literal(t.escapedCharacter())), width: oneCharacter}
}

// escapedCharacter reads on from the backslash of an escape that stands for one character.
func (t *translator) escapedCharacter() rune {
	if '0' <= t.peek() && t.peek() <= '7' {
		return t.octal()
	}
	letter := t.next(endsInBackslash)
	if r, found := control(letter); found {
		return r
	}
	switch {
	case letter == 'x':
		return t.hexadecimal(2)
	case letter == 'u':
		return t.hexadecimal(4)
	case letter == 'U':
		return t.hexadecimal(8)
	case letter == 'N':
		panic(unsupported(`\N{...} in a pattern`, "write the character itself"))
	case isASCIILetter(letter) || strings.ContainsRune(decimalDigits, letter):
		panic(t.fail(`bad escape \%c`, letter))
	}
	return letter
}

func (t *translator) hexadecimal(length int) rune {
	digits := t.takeWhile(hexDigits, length)
	code, _ := strconv.ParseUint(digits, 16, 32)
	if len(digits) < length || code > unicode.MaxRune {
		panic(t.fail("bad or incomplete escape"))
	}
	return rune(code)
}

// set reads on from the [ of a set.
func (t *translator) set() piece {
	negated := t.skip("^")
	var characters strings.Builder
	var sets []string // of which a character must be in one
	for isFirst := true; isFirst || !t.skip("]"); isFirst = false {
		low, category := t.setMember()
		isRange := !t.endsSet() && t.skip("-")
		switch {
		case isRange:
			high, highCategory := t.setMember()
			if category != "" || highCategory != "" || high < low {
				panic(t.fail("bad character range"))
			}
			characters.WriteString(t.literal(low) + "-" + t.literal(high))
		case category != "":
			sets = append(sets, category)
		default:
			characters.WriteString(t.literal(low))
		}
	}
	if sets == nil && negated {
		return piece{text: t.cased("[^" + characters.String() + "]"), width: oneCharacter}
	}
	if characters.Len() > 0 {
		sets = append(sets, t.cased("["+characters.String()+"]"))
	}
	// The group is atomic, or else a character that is in two of the sets would double the time of a failing match.
	text := "(?>" + strings.Join(sets, "|") + ")"
	switch {
	case negated:
		text = "(?:(?!" + text + ")" + anyCharacter + ")"
	case len(sets) == 1:
		text = sets[0]
	}
	return piece{text: text, width: oneCharacter}
}

// endsSet reports whether a - comes next that is the last member of its set, and so is only itself.
func (t *translator) endsSet() bool {
	start := t.at
	found := t.skip("-]")
	t.at = start
	return found
}

// setMember reads a character, or else a category such as \d.
func (t *translator) setMember() (r rune, category string) {
	r = t.next("unterminated character set")
	if r != '\\' {
		return r, ""
	}
	if letter := t.takeWhile(categoryLetters, 1); letter != "" {
		return 0, t.categorySet(rune(letter[0]))
	}
	return t.escapedCharacter(), ""
}
