package eval

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The methods of str that take text apart.

func strSplit(t *Thread, s string, args []Value) Value { return List(t.split(s, args[0], args[1])...) }

// strRsplit splits the reversed text, and reverses the parts and their order.
func strRsplit(t *Thread, s string, args []Value) Value {
	sep, most := args[0], args[1]
	ToInt(most.Or(Int(noLimit))) // in CPython a fault here comes before one in the separator
	if sep.Given() {
		sep = Str(reverseText(separator(sep)))
	}
	parts := t.split(reverseText(s), sep, most)
	for i, part := range parts {
		parts[i] = Str(reverseText(part.Str()))
	}
	slices.Reverse(parts)
	return List(parts...)
}

func reverseText(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

// split cuts at a separator or, if none is given, at runs of white space. It makes at most so many cuts.
func (t *Thread) split(s string, sep, most Value) (parts []Value) {
	for cutsLeft := ToInt(most.Or(Int(noLimit))); ; cutsLeft-- {
		var end, sepBytes int
		if sep.Given() {
			end = strings.Index(s, separator(sep))
			sepBytes = len(separator(sep))
		} else {
			s = strings.TrimLeftFunc(s, isSpace)
			if s == "" {
				return parts
			}
			end = strings.IndexFunc(s, isSpace)
		}
		if end < 0 || cutsLeft == 0 {
			return append(parts, Str(s))
		}
		parts = t.Append(parts, Str(s[:end]))
		s = s[end+sepBytes:]
	}
}

func strPartition(_ *Thread, s string, args []Value) Value {
	sep := args[0]
	if before, after, found := strings.Cut(s, separator(sep)); found {
		return Tuple(Str(before), sep, Str(after))
	}
	return Tuple(Str(s), Str(""), Str(""))
}

func strRpartition(_ *Thread, s string, args []Value) Value {
	sep := args[0]
	if i := strings.LastIndex(s, separator(sep)); i >= 0 {
		return Tuple(Str(s[:i]), sep, Str(s[i+len(separator(sep)):]))
	}
	return Tuple(Str(""), Str(""), Str(s))
}

// lineEnds are the characters at which splitlines cuts. It takes \r\n as one.
const lineEnds = "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"

func strSplitlines(t *Thread, s string, args []Value) Value {
	return List(t.splitLines(s, toFlag(args[0]))...)
}

// separator reads an argument that must be a str, and not an empty one.
func separator(v Value) string {
	if ToStr(v) == "" {
		panic(Raise(ValueError, "empty separator").Fixf("for the characters, write list(text)"))
	}
	return ToStr(v)
}

func (t *Thread) splitLines(s string, keepEnds bool) (lines []Value) {
	for s != "" {
		end, next := len(s), len(s)
		if i := strings.IndexAny(s, lineEnds); i >= 0 {
			_, size := utf8.DecodeRuneInString(s[i:])
			end, next = i, i+size
			if strings.HasPrefix(s[i:], "\r\n") {
				next++
			}
		}
		if keepEnds {
			end = next
		}
		lines = t.Append(lines, Str(s[:end]))
		s = s[next:]
	}
	return lines
}
