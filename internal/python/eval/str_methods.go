package eval

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// noLimit is the default of a count of splits or of replacements.
const noLimit = -1

func init() {
	StrType.New = Define("str", "object=, encoding=, errors=", strNew)
	StrType.Statics = []*Builtin{Define("maketrans", "from, to=, dropped=, /", strMaketrans)}
	StrType.Methods = []*Builtin{
		Define("encode", "encoding=, errors=", strEncode),
		strMethod("join", "iterable, /", strJoin),
		searchMethod("count", Int(0), countOccurrences),
		findMethod("find", Int(-1), strings.Index),
		findMethod("rfind", Int(-1), strings.LastIndex),
		findMethod("index", Value{}, strings.Index),
		findMethod("rindex", Value{}, strings.LastIndex),
		affixMethod("startswith", strings.HasPrefix),
		affixMethod("endswith", strings.HasSuffix),
		strMethod("replace", "old, new, count=, /", strReplace),

		strMethod("split", "sep=, maxsplit=", strSplit),
		strMethod("rsplit", "sep=, maxsplit=", strRsplit),
		strMethod("splitlines", "keepends=", strSplitlines),
		strMethod("partition", "sep, /", strPartition),
		strMethod("rpartition", "sep, /", strRpartition),

		stripMethod("strip", strings.TrimFunc),
		stripMethod("lstrip", strings.TrimLeftFunc),
		stripMethod("rstrip", strings.TrimRightFunc),
		strMethod("removeprefix", "prefix, /", strRemoveprefix),
		strMethod("removesuffix", "suffix, /", strRemovesuffix),
		padMethod("ljust", func(_, _ int) int { return 0 }),
		padMethod("rjust", func(room, _ int) int { return room }),
		padMethod("center", paddingBeforeCentred),
		strMethod("zfill", "width, /", strZfill),

		caseMethod("upper", upper),
		caseMethod("lower", lower),
		caseMethod("title", title),
		caseMethod("casefold", caseFold),
		caseMethod("capitalize", capitalize),
		caseMethod("swapcase", swapCase),
		strMethod("expandtabs", "tabsize=", strExpandtabs),

		testMethod("isdigit", allOf(isDigit)),
		testMethod("isdecimal", allOf(unicode.IsDigit)),
		testMethod("isnumeric", allOf(isNumeric)),
		testMethod("isidentifier", isIdentifier),
		testMethod("isprintable", isPrintable),
		testMethod("isalpha", allOf(unicode.IsLetter)),
		testMethod("isspace", allOf(isSpace)),
		testMethod("isalnum", allOf(isAlphanumeric)),
		testMethod("isupper", onlyCase(isUpper)),
		testMethod("islower", onlyCase(isLower)),
		testMethod("istitle", isTitle),
		testMethod("isascii", isASCII),

		strMethod("translate", "table, /", strTranslate),
		strMethod("format", "*args, **named", strFormat),
		strMethod("format_map", "named, /", strFormatMap),
	}
}

// strMethod makes a method whose body gets the text, and the arguments after it. It reserves room for a result of
// twice the text's size, so a body need reserve only what may be larger.
func strMethod(name, signature string, body func(t *Thread, s string, args []Value) Value) *Builtin {
	return Define(name, signature, func(t *Thread, args []Value) Value {
		t.Reserve(args[0].length(), 2)
		return body(t, args[0].Str(), args[1:])
	})
}

// caseMethod makes a method that takes no arguments and gives a str.
func caseMethod(name string, change func(string) string) *Builtin {
	return strMethod(name, "", func(_ *Thread, s string, _ []Value) Value { return Str(change(s)) })
}

// testMethod makes a method that takes no arguments and gives a bool.
func testMethod(name string, test func(string) bool) *Builtin {
	return strMethod(name, "", func(_ *Thread, s string, _ []Value) Value { return Bool(test(s)) })
}

// stripMethod makes a method that trims the given characters, or else white space.
func stripMethod(name string, trim func(string, func(rune) bool) string) *Builtin {
	return strMethod(name, "characters=, /", func(_ *Thread, s string, args []Value) Value {
		if !args[0].Given() {
			return Str(trim(s, isSpace))
		}
		characters := ToStr(args[0])
		return Str(trim(s, func(r rune) bool { return strings.ContainsRune(characters, r) }))
	})
}

// padMethod makes a method that pads to a width. paddingBefore says how much of the room goes before the text.
func padMethod(name string, paddingBefore func(room, width int) int) *Builtin {
	return strMethod(name, "width, fill=, /", func(t *Thread, s string, args []Value) Value {
		width := max(ToInt(args[0]), 0)
		fill := ToStr(args[1].Or(Str(" ")))
		if utf8.RuneCountInString(fill) != 1 {
			panic(Raise(TypeError, "The fill character must be exactly one character long"))
		}
		t.Reserve(width, len(fill))
		room := max(0, width-utf8.RuneCountInString(s))
		before := paddingBefore(room, width)
		return Str(strings.Repeat(fill, before) + s + strings.Repeat(fill, room-before))
	})
}

// paddingBeforeCentred gives half the room. As in CPython, an odd character goes before the text if the width is odd.
func paddingBeforeCentred(room, width int) int {
	if room%2 == 1 && width%2 == 1 {
		return room/2 + 1
	}
	return room / 2
}

func strNew(t *Thread, args []Value) Value {
	object := args[0]
	encoding := args[1]
	onError := args[2]
	if !encoding.IsAbsent() || !onError.IsAbsent() {
		panic(Refuse("str cannot be given an encoding in rules").Fixf("give it one argument"))
	}
	return Str(t.Str(object.Or(Str(""))))
}

func strJoin(t *Thread, between string, args []Value) Value { return t.join(between, t.view(args[0])) }

func (t *Thread) join(between string, items []Value) Value {
	var b strings.Builder
	for i, item := range items {
		if i > 0 {
			t.write(&b, between)
		}
		t.write(&b, ToStr(item))
	}
	return Str(b.String())
}

func strReplace(t *Thread, s string, args []Value) Value {
	old, replacement := ToStr(args[0]), ToStr(args[1])
	t.Reserve(strings.Count(s, old), len(replacement))
	most := ToInt(args[2].Or(Int(noLimit)))
	return Str(strings.Replace(s, old, replacement, most))
}

func strRemoveprefix(_ *Thread, s string, args []Value) Value {
	return Str(strings.TrimPrefix(s, ToStr(args[0])))
}

func strRemovesuffix(_ *Thread, s string, args []Value) Value {
	return Str(strings.TrimSuffix(s, ToStr(args[0])))
}

// strZfill pads with zeros, which go after any sign.
func strZfill(t *Thread, s string, args []Value) Value {
	spec := formatSpec{zero: true, width: max(ToInt(args[0]), 0)}
	t.Reserve(spec.width, 1)
	sign, digits := cutSign(s)
	return Str(spec.pad(sign, digits, '='))
}

func strExpandtabs(t *Thread, s string, args []Value) Value {
	const usualTabSize = 8
	size := toInt32(args[0].Or(Int(usualTabSize)))
	var b strings.Builder
	column := 0
	for _, r := range s {
		switch r {
		case '\t':
			if size > 0 {
				t.Reserve(size, 1)
				t.write(&b, strings.Repeat(" ", size-column%size))
			}
			column = 0 // it is now a multiple of size, and only the remainder matters
		case '\n', '\r':
			b.WriteRune(r)
			column = 0
		default:
			b.WriteRune(r)
			column++
		}
	}
	return Str(b.String())
}

func strFormat(t *Thread, s string, args []Value) Value {
	tp := template{t: t, args: args[0].tuple(), named: args[1]}
	return Str(tp.expand(s))
}

func strFormatMap(t *Thread, s string, args []Value) Value {
	tp := template{t: t, named: args[0], onlyNamed: true}
	return Str(tp.expand(s))
}
