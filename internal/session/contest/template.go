package contest

import (
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Template is text with Python expressions in braces. \n and \t are a new line and a tab, and a doubled brace is a brace.
type Template struct {
	texts  []string // one before each field, and one after the last
	fields []eval.Value
}

// ParseTemplate compiles each field to a function.
func ParseTemplate(text string, compile func(field string) (eval.Value, error)) (*Template, error) {
	t, escapes := &Template{}, strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\\`, `\`, "{{", "{", "}}", "}")
	start, depth := 0, 0
	for i := 0; i < len(text); i++ {
		switch {
		case depth == 0 && (strings.HasPrefix(text[i:], "{{") || strings.HasPrefix(text[i:], "}}")):
			i++
		case text[i] == '{':
			depth++
			if depth == 1 {
				t.texts, start = append(t.texts, escapes.Replace(text[start:i])), i+1
			}
		case text[i] == '}' && depth > 0:
			depth--
			if depth == 0 {
				field, err := compile(text[start:i])
				if err != nil {
					return nil, err
				}
				t.fields, start = append(t.fields, field), i+1
			}
		}
	}
	if depth > 0 || t.fields == nil {
		return nil, diag.Inputf("--input needs the position's parameters, each between a { and a }").Fixf(`write it as in: --input '{len(a)} {k}\n{a}'`)
	}
	t.texts = append(t.texts, strings.TrimSuffix(escapes.Replace(text[start:]), "\n")+"\n")
	return t, nil
}

// Fill writes the template for the arguments of its fields.
func (t *Template) Fill(module *eval.Module, args []eval.Value) (text string, err error) {
	err = module.Try(func(thread *eval.Thread) {
		for i, field := range t.fields {
			text += t.texts[i] + plain(thread, thread.Call(field, args...))
		}
	})
	return text + t.texts[len(t.fields)], err
}

// plain puts spaces between the items of a list, and the lists of a list on lines of their own.
func plain(t *eval.Thread, v eval.Value) string {
	if v.IsNumber() || v.IsNone() || v.Kind() == eval.KindStr {
		return t.Str(v)
	}
	separator := " "
	var words []string
	t.Nested(func() {
		for _, item := range t.Collect(v) {
			words = append(words, plain(t, item))
			if item.Kind() == eval.KindTuple || item.Kind() == eval.KindList {
				separator = "\n"
			}
		}
	})
	return strings.Join(words, separator)
}
