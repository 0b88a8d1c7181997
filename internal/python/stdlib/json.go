package stdlib

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

var jsonLibrary = &eval.Library{
	Name:    "json",
	Partial: true,
	Functions: []*eval.Builtin{
		define("loads", "s, **options", jsonLoads),
		define("dumps", "obj, *, indent=, separators=, sort_keys=, ensure_ascii=, **options", jsonDumps),
	},
}

func refuseJSONOptions(options value) {
	if options.IsAbsent() {
		return
	}
	panic(eval.Refuse("json has no option %s here", options.Dict().EndKey(false).Str()).
		Fixf("leave it out, and convert the values yourself"))
}

// jsonLoads refuses what is not strict JSON, some of which CPython reads, such as NaN.
func jsonLoads(t *thread, args []value) value {
	refuseJSONOptions(args[1])
	text := eval.ToStr(args[0])
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		panic(eval.Refuse("this is not valid JSON: %v", err).Fixf("mend the text, or write the value in Python"))
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return readJSON(t, decoder)
}

// readJSON reads one value of a text that is known to be valid. It goes by tokens, to keep the order of the keys.
func readJSON(t *thread, decoder *json.Decoder) (v value) {
	token, _ := decoder.Token()
	switch token := token.(type) {
	case bool:
		return eval.Bool(token)
	case string:
		return eval.Str(token)
	case json.Number:
		if strings.ContainsAny(token.String(), ".eE") {
			return t.Call(eval.FloatType.Value(), eval.Str(token.String()))
		}
		return t.Call(eval.IntType.Value(), eval.Str(token.String()))
	case json.Delim:
		var items []value // of an object, its keys and values by turns
		t.Nested(func() {
			for decoder.More() {
				items = t.Append(items, readJSON(t, decoder))
			}
		})
		_, _ = decoder.Token() // the closing bracket
		if token == '[' {
			return eval.List(items...)
		}
		d := new(eval.Dict)
		for i := 0; i < len(items); i += 2 {
			d.Set(t, items[i], items[i+1])
		}
		return d.Value()
	}
	return eval.None
}

// jsonWriter is one call of dumps.
type jsonWriter struct {
	strings.Builder
	t                     *thread
	afterItem, afterKey   string
	indents               bool
	indent                string
	sortsKeys, keepsASCII bool
}

func jsonDumps(t *thread, args []value) value {
	indent, separators := args[1], args[2]
	refuseJSONOptions(args[5])
	w := &jsonWriter{t: t, afterItem: ", ", afterKey: ": ", indents: indent.Given()}
	w.sortsKeys = args[3].Truth()
	w.keepsASCII = args[4].Or(eval.True).Truth()
	if w.indents {
		if indent.IsInteger() {
			indent = t.Binary(eval.Mul, eval.Str(" "), indent)
		}
		w.afterItem, w.indent = ",", eval.ToStr(indent)
	}
	if separators.Given() {
		pair := t.Collect(separators)
		if len(pair) != 2 {
			panic(eval.Raise(eval.ValueError, "there must be two separators"))
		}
		w.afterItem, w.afterKey = eval.ToStr(pair[0]), eval.ToStr(pair[1])
	}
	w.write(args[0], 0)
	return eval.Str(w.String())
}

func (w *jsonWriter) write(v value, depth int) {
	v = v.Plain()
	switch v.Kind() {
	case eval.KindStr:
		w.writeText(v.Str())
	case eval.KindTuple, eval.KindList:
		w.writeItems("[", "]", v.Items(), depth, func(item value) { w.write(item, depth+1) })
	case eval.KindDict:
		keys := w.t.Collect(v)
		if w.sortsKeys {
			w.t.Sort(keys, value{}, false)
		}
		w.writeItems("{", "}", keys, depth, func(key value) {
			w.writeText(w.scalar(key.Plain()))
			w.WriteString(w.afterKey)
			w.write(w.t.GetItem(v, key), depth+1)
		})
	default:
		w.WriteString(w.scalar(v))
	}
}

// scalar gives the text of a key, or of a value that is no container and no string.
func (w *jsonWriter) scalar(v value) string {
	switch {
	case v.Kind() == eval.KindStr:
		return v.Str()
	case v.IsNone():
		return "null"
	case v.Kind() == eval.KindBool:
		return strings.ToLower(w.t.Repr(v))
	case v.Kind() == eval.KindFloat && math.IsNaN(v.Float()):
		return "NaN"
	case v.IsNumber():
		return strings.Replace(w.t.Repr(v), "inf", "Infinity", 1)
	}
	panic(eval.Raise(eval.TypeError, "Object of type %s is not JSON serializable", v.TypeName()))
}

func (w *jsonWriter) writeItems(opening, closing string, items []value, depth int, writeItem func(value)) {
	w.WriteString(opening)
	for i, item := range items {
		if i > 0 {
			w.WriteString(w.afterItem)
		}
		w.startLine(depth + 1)
		w.t.Nested(func() { writeItem(item) })
	}
	if len(items) > 0 {
		w.startLine(depth)
	}
	w.WriteString(closing)
}

func (w *jsonWriter) startLine(depth int) {
	if w.indents {
		w.t.Reserve(depth, len(w.indent))
		w.WriteString("\n" + strings.Repeat(w.indent, depth))
	}
}

func (w *jsonWriter) writeText(text string) {
	const escaped, escapes = "\"\\\b\f\n\r\t", `"\bfnrt`
	w.t.Reserve(len(text), len(`\u0000`))
	w.WriteByte('"')
	for _, r := range text {
		switch at := strings.IndexRune(escaped, r); {
		case at >= 0:
			w.WriteString(`\` + escapes[at:at+1])
		case r < ' ' || r >= unicode.MaxASCII && w.keepsASCII:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(w, `\u%04x`, unit)
			}
		default:
			w.WriteRune(r)
		}
	}
	w.WriteByte('"')
}
