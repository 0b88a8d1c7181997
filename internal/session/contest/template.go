package contest

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Template is text with fields, which are Python expressions in braces.
// In the text, \n and \t are a new line and a tab, and a doubled brace is a brace.
type Template struct {
	texts   []string // one before each field, and one after the last
	fields  []eval.Value
	sources []string // of the fields

	// TextGrids names the lists whose strings each have a line of their own.
	TextGrids []string
}

// UsualTemplate gives the template that most contests would use for some named values. Its first line has the numbers
// and the lengths of the lists. Then each list or string has a line of its own. The first few values may have kinds:
// a tree's size is its count of vertices, and a grid has two sizes.
func UsualTemplate(names []string, values []eval.Value, kinds ...input.Kind) string {
	var firstLine, lines []string
	for i, name := range names {
		field := "{" + name + "}"
		switch values[i].Kind() {
		case eval.KindTuple, eval.KindList:
			firstLine = append(firstLine, sizeFields(name, i, kinds))
			lines = append(lines, field)
		case eval.KindStr:
			lines = append(lines, field)
		default:
			firstLine = append(firstLine, field)
		}
	}
	if firstLine != nil {
		lines = append([]string{strings.Join(firstLine, " ")}, lines...)
	}
	return strings.Join(lines, "\n")
}

func sizeFields(name string, i int, kinds []input.Kind) string {
	length := "len(" + name + ")"
	switch {
	case i >= len(kinds):
	case kinds[i] == input.Tree:
		return "{" + length + " + 1}"
	case kinds[i] == input.Grid || kinds[i] == input.TextGrid:
		return "{" + length + "} {len(" + name + "[0])}"
	}
	return "{" + length + "}"
}

var escapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\\`, `\`, "{{", "{", "}}", "}")

// ParseTemplate compiles each field to a function. The template always ends in a new line.
func ParseTemplate(text string, compile func(field string) (eval.Value, error)) (*Template, error) {
	t := &Template{}
	start := 0 // of the present text or field
	depth := 0 // of the braces, since a field may hold a set or a dict
	for i := 0; i < len(text); i++ {
		isDoubled := strings.HasPrefix(text[i:], "{{") || strings.HasPrefix(text[i:], "}}")
		switch {
		case depth == 0 && isDoubled:
			i++
		case text[i] == '{':
			depth++
			if depth == 1 {
				t.texts = append(t.texts, escapes.Replace(text[start:i]))
				start = i + 1
			}
		case text[i] == '}' && depth > 0:
			depth--
			if depth == 0 {
				field, err := compile(text[start:i])
				if err != nil {
					return nil, err
				}
				t.fields = append(t.fields, field)
				t.sources = append(t.sources, strings.TrimSpace(text[start:i]))
				start = i + 1
			}
		}
	}
	if depth > 0 || t.fields == nil {
		const option = diag.Option("input")
		return nil, diag.Inputf("%v needs the position's parameters, each between a { and a }", option).
			Fixf(`write it as in: %v '{len(a)} {k}\n{a}'`, option)
	}
	last := escapes.Replace(text[start:])
	t.texts = append(t.texts, strings.TrimSuffix(last, "\n")+"\n")
	return t, nil
}

// Fill writes the template for the arguments of its fields.
func (t *Template) Fill(module *eval.Module, args []eval.Value) (text string, err error) {
	err = module.Try(func(thread *eval.Thread) {
		for i, field := range t.fields {
			value := plainText(thread, thread.Call(field, args...))
			if slices.Contains(t.TextGrids, t.sources[i]) {
				value = strings.ReplaceAll(value, " ", "\n")
			}
			text += t.texts[i] + value
		}
	})
	return text + t.texts[len(t.fields)], err
}

// Values gives that of each field, for their arguments.
func (t *Template) Values(module *eval.Module, args []eval.Value) (values []eval.Value, err error) {
	err = module.Try(func(thread *eval.Thread) {
		for _, field := range t.fields {
			values = append(values, thread.Call(field, args...))
		}
	})
	return values, err
}

// plainText writes a value without Python's brackets and quotes. It puts spaces between the items of a list,
// and the lists of a list on lines of their own.
func plainText(t *eval.Thread, v eval.Value) string {
	if v.IsNumber() || v.IsNone() || v.Kind() == eval.KindStr {
		return t.Str(v)
	}
	separator := " "
	var words []string
	t.Nested(func() {
		for _, item := range t.Collect(v) {
			words = append(words, plainText(t, item))
			if item.Kind() == eval.KindTuple || item.Kind() == eval.KindList {
				separator = "\n"
			}
		}
	})
	return strings.Join(words, separator)
}
