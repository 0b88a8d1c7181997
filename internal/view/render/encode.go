package render

import (
	"bufio"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// JSON writes a JSON value. Nothing is built before that, so a huge answer takes no memory.
type JSON func(*bufio.Writer)

// Object is a JSON object, with its fields in the order in which they are added.
type Object struct {
	names  []string
	values []any
}

// Add adds a field. Its value is a JSON, an *Object, a string, a bool, an int, a float64 or a *big.Int.
func (o *Object) Add(name string, value any) *Object {
	o.names, o.values = append(o.names, name), append(o.values, value)
	return o
}

// Write is the object as a JSON.
func (o *Object) Write(w *bufio.Writer) {
	w.WriteByte('{')
	for i, name := range o.names {
		if i > 0 {
			w.WriteString(", ")
		}
		writeString(w, name)
		w.WriteString(": ")
		switch v := o.values[i].(type) {
		case JSON:
			v(w)
		case *Object:
			v.Write(w)
		case string:
			writeString(w, v)
		case bool, int, int64, float64, *big.Int:
			fmt.Fprint(w, v)
		default:
			panic(fmt.Sprintf("render: a %T in JSON", v))
		}
	}
	w.WriteByte('}')
}

// Line writes the object on a line of its own.
func (o *Object) Line(w *bufio.Writer) error {
	o.Write(w)
	return w.WriteByte('\n')
}

func writeString(w *bufio.Writer, s string) {
	w.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			w.Write([]byte{'\\', byte(r)})
		case r == '\n':
			w.WriteString(`\n`)
		case r < ' ' || 0x7f <= r && r < 0xa0 || 0x2028 <= r && r <= 0x202e:
			fmt.Fprintf(w, `\u%04x`, r)
		default:
			w.WriteRune(r)
		}
	}
	w.WriteByte('"')
}

// Stream makes a JSON array of the items that produce hands to add.
func Stream(produce func(add func(JSON))) JSON {
	return func(w *bufio.Writer) {
		separator := ""
		w.WriteByte('[')
		produce(func(item JSON) {
			w.WriteString(separator)
			item(w)
			separator = ", "
		})
		w.WriteByte(']')
	}
}

// List makes a JSON array of what write gives for each item.
func List[T any](items []T, write func(T) JSON) JSON {
	return Stream(func(add func(JSON)) {
		for _, item := range items {
			add(write(item))
		}
	})
}

// StringJSON quotes a string.
func StringJSON(s string) JSON { return func(w *bufio.Writer) { writeString(w, s) } }

// ValueJSON writes a Python value: a sequence as an array, and a set as {"set": [...]}.
func ValueJSON(v eval.Value) JSON { return func(w *bufio.Writer) { writeValue(w, v) } }

func writeValue(w *bufio.Writer, v eval.Value) {
	switch kind := v.Kind(); {
	case kind == eval.KindNone:
		w.WriteString("null")
	case kind == eval.KindBool:
		w.WriteString(strconv.FormatBool(v.Truth()))
	case kind == eval.KindInt:
		w.Write(strconv.AppendInt(w.AvailableBuffer(), v.Int(), 10))
	case kind == eval.KindBig:
		w.WriteString(v.BigInt().String())
	case kind == eval.KindStr:
		writeString(w, v.Str())
	case kind == eval.KindTuple || kind == eval.KindList:
		w.WriteByte('[')
		for i, item := range v.Items() {
			if i > 0 {
				w.WriteString(", ")
			}
			writeValue(w, item)
		}
		w.WriteByte(']')
	case kind == eval.KindSet || kind == eval.KindFrozenSet:
		new(Object).Add("set", List(shape.Members(v), ValueJSON)).Write(w)
	case kind == eval.KindFloat && !strings.Contains(eval.Describe(v), "n"): // not inf or nan
		w.WriteString(eval.Describe(v))
	default:
		writeString(w, eval.Describe(v))
	}
}
