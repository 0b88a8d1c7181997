package eval

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
)

// textual makes a method of strs. It costs work in proportion to the text.
func textual(name, signature string, fn func(t *Thread, s string, args []Value) Value) *Builtin {
	return Define(name, signature, func(t *Thread, a []Value) Value {
		t.Reserve(a[0].length(), 2)
		return fn(t, a[0].Str(), a[1:])
	})
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }

func recasing(name string, change func(string) string) *Builtin {
	return textual(name, "", func(_ *Thread, s string, _ []Value) Value { return Str(change(s)) })
}

func predicate(name string, test func(string) bool) *Builtin {
	return textual(name, "", func(_ *Thread, s string, _ []Value) Value { return Bool(test(s)) })
}

func every(class func(rune) bool) func(string) bool {
	return func(s string) bool { return s != "" && strings.TrimLeftFunc(s, class) == "" }
}

func stripping(name string, trim func(string, func(rune) bool) string) *Builtin {
	return textual(name, "characters=, /", func(_ *Thread, s string, a []Value) Value {
		if !a[0].Given() {
			return Str(trim(s, isSpace))
		}
		characters := ToStr(a[0])
		return Str(trim(s, func(r rune) bool { return strings.ContainsRune(characters, r) }))
	})
}

func justifying(name string, before func(room, width int) int) *Builtin {
	return textual(name, "width, fill=, /", func(t *Thread, s string, a []Value) Value {
		width, fill := max(ToInt(a[0]), 0), ToStr(a[1].Or(Str(" ")))
		if utf8.RuneCountInString(fill) != 1 {
			panic(Raise(TypeError, "The fill character must be exactly one character long"))
		}
		t.Reserve(width, len(fill))
		room := max(0, width-utf8.RuneCountInString(s))
		return Str(strings.Repeat(fill, before(room, width)) + s + strings.Repeat(fill, room-before(room, width)))
	})
}

// searching makes a method that looks within the stretch between two optional indices.
func searching(name string, none Value, look func(part string, skipped int, sought Value) Value) *Builtin {
	return Define(name, "sought, start=, end=, /", func(t *Thread, a []Value) Value {
		t.Work(a[0].length() >> 5)
		if !a[2].Given() && !a[3].Given() {
			return look(a[0].Str(), 0, a[1])
		}
		bounds, length := slice{a[2], a[3], None}, t.Len(a[0])
		start, _, _ := bounds.over(length)
		if _, _, end := (slice{None, a[3], None}).over(length); start <= end && (!a[2].Given() || clampedInt(a[2]) <= length) {
			return look(t.getSlice(a[0], bounds).Str(), start, a[1])
		}
		look("", 0, a[1]) // which raises if what is sought is of the wrong type
		if none.IsAbsent() {
			panic(Raise(ValueError, "substring not found"))
		}
		return none
	})
}

func finding(name string, none Value, index func(string, string) int) *Builtin {
	return searching(name, none, func(part string, skipped int, sought Value) Value {
		if i := index(part, ToStr(sought)); i >= 0 {
			return Int(int64(skipped + utf8.RuneCountInString(part[:i])))
		}
		if none.IsAbsent() {
			panic(Raise(ValueError, "substring not found"))
		}
		return none
	})
}

func affixed(name string, has func(string, string) bool) *Builtin {
	return searching(name, False, func(part string, _ int, sought Value) Value {
		if sought.Kind() != KindTuple {
			return Bool(has(part, ToStr(sought)))
		}
		return Bool(slices.ContainsFunc(sought.tuple(), func(affix Value) bool { return has(part, ToStr(affix)) }))
	})
}

func separator(v Value) string {
	if ToStr(v) == "" {
		panic(Raise(ValueError, "empty separator").Fixf("for the characters, write list(text)"))
	}
	return v.Str()
}

func reverse(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

func (t *Thread) split(s string, sep, most Value) (parts []Value) {
	for left := ToInt(most.Or(Int(-1))); ; left-- {
		end, width := 0, 0
		if sep.Given() {
			end, width = strings.Index(s, separator(sep)), sep.length()
		} else if s = strings.TrimLeftFunc(s, isSpace); s == "" {
			return parts
		} else {
			end = strings.IndexFunc(s, isSpace)
		}
		if end < 0 || left == 0 {
			return append(parts, Str(s))
		}
		parts, s = t.Append(parts, Str(s[:end])), s[end+width:]
	}
}

func (t *Thread) splitLines(s string, keepEnds bool) (lines []Value) {
	for s != "" {
		end, next := len(s), len(s)
		if i := strings.IndexAny(s, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"); i >= 0 {
			_, size := utf8.DecodeRuneInString(s[i:])
			end, next = i, i+size
			if strings.HasPrefix(s[i:], "\r\n") {
				next++
			}
		}
		if keepEnds {
			end = next
		}
		lines, s = t.Append(lines, Str(s[:end])), s[next:]
	}
	return lines
}

func (t *Thread) expandTabs(s string, size int) string {
	var b strings.Builder
	column := 0
	for _, r := range s {
		switch r {
		case '\t':
			if size > 0 {
				t.Reserve(size, 1)
				t.write(&b, strings.Repeat(" ", size-column%size))
			}
			column = 0 // as any multiple of size would do
		case '\n', '\r':
			b.WriteRune(r)
			column = 0
		default:
			b.WriteRune(r)
			column++
		}
	}
	return b.String()
}

// lookUp is table[key], where a LookupError means that there is none.
func (t *Thread) lookUp(table, key Value) (v Value, found bool) {
	if table.Type() == DictType {
		return table.Dict().Get(t, key)
	}
	_, raised := attempt(t, t.top, func(*frame) flow {
		v = t.GetItem(table, key)
		return onward
	})
	if raised != nil && !raised.Type.IsSubtype(lookupError) {
		panic(raised)
	}
	return v, raised == nil
}

func (t *Thread) translate(s string, table Value) Value {
	var b strings.Builder
	for _, r := range s {
		switch to, found := t.lookUp(table, Int(int64(r))); {
		case !found:
			b.WriteRune(r)
		case to.IsInteger():
			b.WriteString(character(to))
		case !to.IsNone():
			t.write(&b, ToStr(to))
		}
	}
	return Str(b.String())
}

func makeTranslation(t *Thread, a []Value) Value {
	table := new(Dict)
	if a[1].IsAbsent() {
		if a[0].Type() != DictType {
			panic(Raise(TypeError, "if you give only one argument to maketrans it must be a dict"))
		}
		for from, to := range a[0].Dict().All() {
			if !from.IsInteger() {
				if utf8.RuneCountInString(ToStr(from)) != 1 {
					panic(Raise(ValueError, "string keys in translate table must be of length 1"))
				}
				from = ordinal(from)
			}
			table.Set(t, from, to)
		}
		return table.Value()
	}
	from, to, dropped := []rune(ToStr(a[0])), []rune(ToStr(a[1])), ToStr(a[2].Or(Str("")))
	if len(from) != len(to) {
		panic(Raise(ValueError, "the first two maketrans arguments must have equal length"))
	}
	for i := range from {
		table.Set(t, Int(int64(from[i])), Int(int64(to[i])))
	}
	for _, r := range dropped {
		table.Set(t, Int(int64(r)), None)
	}
	return table.Value()
}

func ordinal(v Value) Value {
	r, size := utf8.DecodeRuneInString(ToStr(v))
	if size == 0 || size != v.length() {
		panic(Raise(TypeError, "ord() expected a character, but got %s", Describe(v)))
	}
	return Int(int64(r))
}

func init() {
	StrType.New = Define("str", "object=, encoding=, errors=", func(t *Thread, a []Value) Value {
		if !a[1].Or(a[2]).IsAbsent() {
			panic(Refuse("str cannot be given an encoding in rules").Fixf("give it one argument"))
		}
		return Str(t.Str(a[0].Or(Str(""))))
	})
	StrType.Statics = []*Builtin{Define("maketrans", "from, to=, dropped=, /", makeTranslation)}
	StrType.Methods = []*Builtin{
		textual("join", "iterable, /", func(t *Thread, s string, a []Value) Value {
			var b strings.Builder
			for i, item := range t.view(a[0]) {
				if i > 0 {
					t.write(&b, s)
				}
				t.write(&b, ToStr(item))
			}
			return Str(b.String())
		}),
		searching("count", Int(0), func(part string, _ int, sought Value) Value { return Int(int64(strings.Count(part, ToStr(sought)))) }),
		finding("find", Int(-1), strings.Index), finding("rfind", Int(-1), strings.LastIndex),
		finding("index", Value{}, strings.Index), finding("rindex", Value{}, strings.LastIndex),
		affixed("startswith", strings.HasPrefix), affixed("endswith", strings.HasSuffix),
		textual("replace", "old, new, count=, /", func(t *Thread, s string, a []Value) Value {
			t.Reserve(strings.Count(s, ToStr(a[0])), len(ToStr(a[1])))
			return Str(strings.Replace(s, a[0].Str(), a[1].Str(), ToInt(a[2].Or(Int(-1)))))
		}),
		textual("split", "sep=, maxsplit=", func(t *Thread, s string, a []Value) Value { return List(t.split(s, a[0], a[1])...) }),
		textual("rsplit", "sep=, maxsplit=", func(t *Thread, s string, a []Value) Value {
			ToInt(a[1].Or(Int(-1))) // a fault here comes before one in the separator
			if a[0].Given() {
				a[0] = Str(reverse(separator(a[0])))
			}
			parts := t.split(reverse(s), a[0], a[1])
			for i, part := range parts {
				parts[i] = Str(reverse(part.Str()))
			}
			slices.Reverse(parts)
			return List(parts...)
		}),
		textual("splitlines", "keepends=", func(t *Thread, s string, a []Value) Value {
			return List(t.splitLines(s, toFlag(a[0]))...)
		}),
		textual("partition", "sep, /", func(_ *Thread, s string, a []Value) Value {
			if before, after, found := strings.Cut(s, separator(a[0])); found {
				return Tuple(Str(before), a[0], Str(after))
			}
			return Tuple(Str(s), Str(""), Str(""))
		}),
		textual("rpartition", "sep, /", func(_ *Thread, s string, a []Value) Value {
			if i := strings.LastIndex(s, separator(a[0])); i >= 0 {
				return Tuple(Str(s[:i]), a[0], Str(s[i+a[0].length():]))
			}
			return Tuple(Str(""), Str(""), Str(s))
		}),
		stripping("strip", strings.TrimFunc), stripping("lstrip", strings.TrimLeftFunc), stripping("rstrip", strings.TrimRightFunc),
		textual("removeprefix", "prefix, /", func(_ *Thread, s string, a []Value) Value { return Str(strings.TrimPrefix(s, ToStr(a[0]))) }),
		textual("removesuffix", "suffix, /", func(_ *Thread, s string, a []Value) Value { return Str(strings.TrimSuffix(s, ToStr(a[0]))) }),
		justifying("ljust", func(int, int) int { return 0 }),
		justifying("rjust", func(room, _ int) int { return room }),
		justifying("center", func(room, width int) int { return room/2 + room&width&1 }),
		textual("zfill", "width, /", func(t *Thread, s string, a []Value) Value {
			spec, digits := formatSpec{zero: true, width: max(ToInt(a[0]), 0)}, scanner{s}
			t.Reserve(spec.width, 1)
			digits.one("+-")
			return Str(spec.pad(s[:len(s)-len(digits.rest)], digits.rest, '='))
		}),
		recasing("upper", upper), recasing("lower", lower), recasing("title", title),
		recasing("casefold", func(s string) string { return cases.Fold().String(s) }),
		recasing("capitalize", capitalize), recasing("swapcase", swapCase),
		textual("expandtabs", "tabsize=", func(t *Thread, s string, a []Value) Value {
			return Str(t.expandTabs(s, toInt32(a[0].Or(Int(8)))))
		}),
		predicate("isdigit", every(isDigit)), predicate("isdecimal", every(unicode.IsDigit)),
		predicate("isnumeric", every(isNumeric)), predicate("isidentifier", isIdentifier),
		predicate("isprintable", func(s string) bool { return s == "" || every(unicode.IsPrint)(s) }),
		predicate("isalpha", every(unicode.IsLetter)), predicate("isspace", every(isSpace)),
		predicate("isalnum", every(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })),
		predicate("isupper", onlyCase(isUpper)), predicate("islower", onlyCase(isLower)), predicate("istitle", isTitle),
		predicate("isascii", func(s string) bool { return Str(s).isASCII() }),
		textual("translate", "table, /", func(t *Thread, s string, a []Value) Value { return t.translate(s, a[0]) }),
		textual("format", "*args, **named", func(t *Thread, s string, a []Value) Value {
			return Str((&template{t: t, args: a[0].tuple(), named: a[1]}).expand(s))
		}),
		textual("format_map", "named, /", func(t *Thread, s string, a []Value) Value {
			return Str((&template{t: t, named: a[0], onlyNamed: true}).expand(s))
		}),
	}
}
