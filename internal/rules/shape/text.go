package shape

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Text writes a value as a Python literal, with a set's members in the order of Compare.
func Text(v eval.Value) string {
	var b strings.Builder
	writeLiteral(&b, v)
	return b.String()
}

func writeLiteral(b *strings.Builder, v eval.Value) {
	switch kind := v.Kind(); {
	case kind == eval.KindInt || kind == eval.KindBig:
		b.WriteString(v.BigInt().String())
	case kind == eval.KindStr:
		b.WriteString(eval.Quote(v.Str()))
	case kind == eval.KindTuple && len(v.Items()) == 1:
		writeBracketed(b, "(", v.Items(), ",)")
	case kind == eval.KindTuple:
		writeBracketed(b, "(", v.Items(), ")")
	case kind == eval.KindList:
		writeBracketed(b, "[", v.Items(), "]")
	case (kind == eval.KindFrozenSet || kind == eval.KindSet) && v.Set().Len() > 0: // {} would be a dict
		writeBracketed(b, "{", Members(v), "}")
	case v == eval.None:
		b.WriteString("None")
	case v == eval.True:
		b.WriteString("True")
	case v == eval.False:
		b.WriteString("False")
	default:
		b.WriteString(eval.Describe(v))
	}
}

func writeBracketed(b *strings.Builder, opening string, items []eval.Value, closing string) {
	b.WriteString(opening)
	for i, item := range items {
		if i > 0 {
			b.WriteString(", ")
		}
		writeLiteral(b, item)
	}
	b.WriteString(closing)
}
