package eval

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// write adds text to a builder, within the memory limit.
func (t *Thread) write(b *strings.Builder, text string) {
	if b.Len()+len(text) > b.Cap() {
		t.Reserve(2*b.Cap()+len(text), 1)
		b.Grow(len(text))
	}
	t.Work(1)
	b.WriteString(text)
}

// Str is Python's str(v).
func (t *Thread) Str(v Value) string {
	if v.Kind() == KindStr {
		return v.Str()
	}
	if str := v.Type().Str; str != nil {
		return str(t, v)
	}
	return t.Repr(v)
}

// Repr is Python's repr(v).
func (t *Thread) Repr(v Value) string {
	if repr := v.Type().Repr; repr != nil {
		return repr(t, v)
	}
	switch v.Kind() {
	case KindAbsent, KindNone:
		return "None"
	case KindBool:
		return [...]string{"False", "True"}[v.Int()]
	case KindInt, KindBig:
		return t.digits(v, 10)
	case KindFloat:
		return floatRepr(v.Float())
	case KindStr:
		t.Reserve(v.length(), 4)
		return Quote(v.Str())
	case KindTuple:
		if v.length() == 1 {
			return "(" + t.JoinReprs(v.tuple()) + ",)"
		}
		return "(" + t.JoinReprs(v.tuple()) + ")"
	case KindList:
		return "[" + t.JoinReprs(v.Items()) + "]"
	case KindSet, KindFrozenSet:
		if v.Set().Len() == 0 {
			return v.TypeName() + "()"
		}
		if v.Kind() == KindFrozenSet {
			return "frozenset({" + t.JoinReprs(t.Collect(v)) + "})"
		}
		return "{" + t.JoinReprs(t.Collect(v)) + "}"
	case KindDict:
		return t.DictRepr(v.Dict())
	case KindFunction:
		return "<function " + v.Function().name + ">"
	case KindBuiltin:
		return "<built-in function " + v.Builtin().Name + ">"
	case KindType:
		return "<class '" + strings.TrimPrefix(v.AsType().Module+"."+v.AsType().Name, ".") + "'>"
	}
	return "<" + v.TypeName() + " object>"
}

// JoinReprs writes items with commas between.
func (t *Thread) JoinReprs(items []Value) string {
	var b strings.Builder
	t.Nested(func() {
		for _, item := range items {
			t.write(&b, ", ")
			t.write(&b, t.Repr(item))
		}
	})
	return strings.TrimPrefix(b.String(), ", ")
}

// DictRepr writes entries as a plain dict's.
func (t *Thread) DictRepr(d *Dict) string {
	var b strings.Builder
	t.Nested(func() {
		for key, v := range d.All() {
			t.write(&b, ", "+t.Repr(key)+": "+t.Repr(v))
		}
	})
	return "{" + strings.TrimPrefix(b.String(), ", ") + "}"
}

func (t *Thread) digits(v Value, base int) (text string) {
	if v.Kind() != KindBig {
		return strconv.FormatInt(v.Int(), base)
	}
	t.Heavy(4*v.BigInt().BitLen(), func() { text = v.BigInt().Text(base) })
	return text
}

func floatRepr(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 0):
		return strings.TrimPrefix(strings.ToLower(fmt.Sprint(x)), "+")
	case size >= 1e16 || size != 0 && size < 1e-4:
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Floor(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Quote is the repr of a str.
func Quote(s string) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	var b strings.Builder
	b.WriteRune(mark)
	for _, r := range s {
		switch i := strings.IndexRune("\n\r\t", r); {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case i >= 0:
			b.WriteString(`\` + "nrt"[i:i+1])
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(escape(r))
		}
	}
	b.WriteRune(mark)
	return b.String()
}

func escape(r rune) string {
	switch {
	case r < 0x100:
		return fmt.Sprintf(`\x%02x`, r)
	case r < 0x10000:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

// convert applies the !s, !r or !a of a format field, or, for 0, nothing.
func (t *Thread) convert(v Value, conversion rune) Value {
	switch conversion {
	case 0:
		return v
	case 's':
		return Str(t.Str(v))
	case 'r':
		return Str(t.Repr(v))
	case 'a':
		var b strings.Builder
		for _, r := range t.Repr(v) {
			if r > unicode.MaxASCII {
				t.write(&b, escape(r))
			} else {
				b.WriteRune(r)
			}
		}
		return Str(b.String())
	}
	panic(Raise(ValueError, "Unknown conversion specifier %c", conversion))
}
