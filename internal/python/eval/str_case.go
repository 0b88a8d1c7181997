package eval

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// The classes of characters, and the changes of case. What needs a table that Go lacks is refused.

func isUpper(r rune) bool { return unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r) }

func isLower(r rune) bool { return unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r) }

func isCased(r rune) bool { return isUpper(r) || isLower(r) || unicode.IsTitle(r) }

// unclassified is the refusal of a character for which the answer might not be CPython's.
func unclassified(method string, r rune) *Exception {
	return Refuse("str.%s cannot be used on %c in rules", method, r).Fixf("list the characters that you mean")
}

func isDigit(r rune) bool {
	if unicode.Is(unicode.No, r) { // superscripts are digits and fractions are not
		panic(unclassified("isdigit", r))
	}
	return unicode.IsDigit(r)
}

func isNumeric(r rune) bool {
	if !unicode.IsNumber(r) && unicode.Is(unicode.Han, r) { // some are numerals
		panic(unclassified("isnumeric", r))
	}
	return unicode.IsNumber(r)
}

// isSpace also takes the four separators of ASCII, from file to unit, as Python does.
func isSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// allOf makes the test that there are characters, and that all of them are of a class.
func allOf(class func(rune) bool) func(string) bool {
	return func(s string) bool { return s != "" && strings.TrimLeftFunc(s, class) == "" }
}

func isPrintable(s string) bool { return strings.TrimLeftFunc(s, unicode.IsPrint) == "" }

func isASCII(s string) bool { return Str(s).isASCII() }

func isIdentifier(s string) bool {
	for i, r := range s {
		if r > unicode.MaxASCII {
			panic(unclassified("isidentifier", r))
		}
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return s != ""
}

// onlyCase makes the test that there are cased characters, and that all of them are of one case.
func onlyCase(is func(rune) bool) func(string) bool {
	isOther := func(r rune) bool { return isCased(r) && !is(r) }
	return func(s string) bool { return strings.ContainsFunc(s, is) && !strings.ContainsFunc(s, isOther) }
}

// isTitle reports whether there are words, and each has its first letter, and only that, in upper or title case.
func isTitle(s string) bool {
	inWord := false
	for _, r := range s {
		if isCased(r) && isLower(r) != inWord {
			return false
		}
		inWord = isCased(r)
	}
	return strings.ContainsFunc(s, isCased)
}

// A capital sigma has two lower cases, and the letters around it decide which. The library and CPython disagree
// on whether an iota subscript is such a letter.
const capitalSigma, iotaSubscript = 'Σ', '\u0345'

func upper(s string) string {
	if isASCII(s) {
		return strings.ToUpper(s)
	}
	return cases.Upper(language.Und).String(s)
}

func lower(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	if strings.ContainsRune(s, capitalSigma) && strings.ContainsRune(s, iotaSubscript) {
		panic(unclassified("lower", iotaSubscript))
	}
	return cases.Lower(language.Und).String(s)
}

func caseFold(s string) string { return cases.Fold().String(s) }

func titleCase(character string) string {
	if isASCII(character) {
		return strings.ToUpper(character)
	}
	return cases.Title(language.Und).String(character)
}

// recase changes each character by itself, with the function that choose gives for it. It refuses to lower a capital
// sigma after the first place, since the result depends on the letters around it.
func recase(method, s string, choose func(r rune) func(string) string) string {
	var b strings.Builder
	for i, r := range s {
		changed := choose(r)(string(r))
		if r == capitalSigma && i > 0 && changed != string(r) {
			panic(unclassified(method, r))
		}
		b.WriteString(changed)
	}
	return b.String()
}

// capitalizing gives title case to the first character, and to each that follows one for which ends holds.
func capitalizing(method, s string, ends func(rune) bool) string {
	starts := true
	return recase(method, s, func(r rune) func(string) string {
		change := lower
		if starts {
			change = titleCase
		}
		starts = ends(r)
		return change
	})
}

func title(s string) string {
	return capitalizing("title", s, func(r rune) bool { return !isCased(r) })
}

func capitalize(s string) string {
	return capitalizing("capitalize", s, func(rune) bool { return false })
}

func swapCase(s string) string {
	return recase("swapcase", s, func(r rune) func(string) string {
		switch {
		case isUpper(r):
			return lower
		case isLower(r):
			return upper
		}
		return strings.Clone
	})
}
