package shape

import (
	"slices"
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
	case AsObject(v) != nil:
		writeObject(b, AsObject(v))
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

func writeObject(b *strings.Builder, object *Object) {
	class := object.Class
	switch {
	case class.Kind == Enum && strings.Trim(object.Member(), "0123456789") == "": // a union of flags
		b.WriteString(class.Name + "(" + object.Member() + ")")
	case class.Kind == Enum:
		b.WriteString(class.Name + "." + object.Member())
	case class.Kind == Record:
		writeRecord(b, class, object.Plain.Items())
	case class.Name == PlainDict:
		writePairs(b, "", object.Plain.Items(), "")
	case class.Name == DefaultDict: // Python writes the factory as <class 'int'>, which could not be typed back
		writePairs(b, "defaultdict("+class.Factory+", ", object.Plain.Items(), ")")
	case len(object.Plain.Items()) == 0:
		b.WriteString("Counter()")
	default:
		writePairs(b, "Counter(", mostCommonFirst(object.Plain.Items()), ")")
	}
}

func writeRecord(b *strings.Builder, class *Class, fields []eval.Value) {
	b.WriteString(class.Name + "(")
	for i, field := range fields {
		if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(class.Parts[i] + "=")
		writeLiteral(b, field)
	}
	b.WriteString(")")
}

// writePairs writes a dict's entries in braces, between two pieces of text.
func writePairs(b *strings.Builder, before string, pairs []eval.Value, after string) {
	b.WriteString(before + "{")
	for i, pair := range pairs {
		if i > 0 {
			b.WriteString(", ")
		}
		writeLiteral(b, pair.Items()[0])
		b.WriteString(": ")
		writeLiteral(b, pair.Items()[1])
	}
	b.WriteString("}" + after)
}

// mostCommonFirst puts the pairs of a Counter in the order in which Python writes them.
func mostCommonFirst(pairs []eval.Value) []eval.Value {
	byFallingCount := func(a, b eval.Value) int { return Compare(b.Items()[1], a.Items()[1]) }
	return slices.SortedStableFunc(slices.Values(pairs), byFallingCount)
}
