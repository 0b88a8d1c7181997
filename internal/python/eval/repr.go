package eval

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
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
		if v == True {
			return "True"
		}
		return "False"
	case KindInt, KindBig:
		return t.digits(v, decimal)
	case KindFloat:
		return floatRepr(v.Float())
	case KindStr:
		t.Reserve(v.length(), len(`\x00`)) // the most that one byte can become
		return Quote(v.Str())
	case KindTuple:
		if v.length() == 1 {
			return "(" + t.JoinReprs(v.tuple()) + ",)"
		}
		return "(" + t.JoinReprs(v.tuple()) + ")"
	case KindList:
		return "[" + t.JoinReprs(v.Items()) + "]"
	case KindSet, KindFrozenSet:
		return t.setRepr(v)
	case KindDict:
		return t.DictRepr(v.Dict())
	case KindFunction:
		return "<function " + v.Function().name + ">"
	case KindBuiltin:
		return "<built-in function " + v.Builtin().Name + ">"
	case KindType:
		if typ := v.AsType(); typ.IsSubtype(flagType) {
			return "<flag '" + typ.Name + "'>"
		}
		if typ := v.AsType(); typ.isEnum() {
			return "<enum '" + typ.Name + "'>"
		}
		return "<class '" + v.AsType().fullName() + "'>"
	}
	return "<" + v.TypeName() + " object>"
}

func (typ *Type) fullName() string {
	if typ.Module == "" {
		return typ.Name
	}
	return typ.Module + "." + typ.QualifiedName()
}

func (t *Thread) setRepr(v Value) string {
	if v.Set().Len() == 0 {
		return v.TypeName() + "()"
	}
	members := "{" + t.JoinReprs(t.Collect(v)) + "}"
	if v.Kind() == KindFrozenSet {
		return "frozenset(" + members + ")"
	}
	return members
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

// digits writes an int in a base, with its sign.
func (t *Thread) digits(v Value, base int) (text string) {
	if v.Kind() != KindBig {
		return strconv.FormatInt(v.Int(), base)
	}
	const costOfWriting = 4 // against that of a product
	t.Heavy(costOfWriting*v.BigInt().BitLen(), func() { text = v.BigInt().Text(base) })
	return text
}

// floatRepr writes the fewest digits that read back as x. As in Python, only a size outside a range has an exponent.
func floatRepr(x float64) string {
	const plainFrom, plainBelow = 1e-4, 1e16
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case size >= plainBelow, size != 0 && size < plainFrom:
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
		switch {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\r':
			b.WriteString(`\r`)
		case r == '\t':
			b.WriteString(`\t`)
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(escape(r))
		}
	}
	b.WriteRune(mark)
	return b.String()
}

// escape writes a character by its code, as a string literal may.
func escape(r rune) string {
	switch {
	case r <= unicode.MaxLatin1:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= math.MaxUint16:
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

// The bounds on a value's text in a message.
const (
	describeDepth  = 500
	describeTime   = 200 * time.Millisecond
	describeLength = 300
)

// Describe is repr for messages: it needs no Thread, never fails, and is cut if long.
func Describe(v Value) string {
	if v.Type().refuse != nil {
		return "<" + v.TypeName() + " object>"
	}
	return describe(func(t *Thread) string { return t.Repr(v) })
}

// describe runs write on a thread of its own, within those bounds.
func describe(write func(*Thread) string) string {
	limits := game.Limits{MaxCalls: describeDepth, CallTimeout: describeTime}
	t := &NewModule(context.Background(), Config{Limits: limits}).thread
	var text string
	raised := t.protect(func() { text = write(t) })
	switch {
	case raised == nil:
		return diag.Clip(text, describeLength)
	case raised.fatal != nil && raised.fatal.Kind == diag.Input:
		return "(a value that cannot be shown)"
	}
	return "(a value too large to show)"
}
