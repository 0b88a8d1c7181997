package formula

import (
	"embed"
	"fmt"
	"go/format"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Each file has the helpers of one language, with an empty line between two.
//
//go:embed helpers
var helperFiles embed.FS

type helper struct{ name, text string }

var helpers = sync.OnceValue(func() map[Language][]helper {
	all, name := map[Language][]helper{}, regexp.MustCompile(`(\w+)\(|import (?:"(?:\w+/)?)?(\w+)|using (\w+)`)
	for _, language := range []Language{Python, CPP, Go} {
		file, _ := helperFiles.ReadFile("helpers/" + string(language) + ".txt")
		for text := range strings.SplitSeq(strings.TrimSpace(string(file)), "\n\n") {
			all[language] = append(all[language], helper{strings.Join(name.FindStringSubmatch(text)[1:], ""), text})
		}
	}
	return all
})

// needed gives the helpers that some code uses, and those that they use, in the order of their file.
func needed(language Language, code string) (texts []string) {
	for _, h := range slices.Backward(helpers()[language]) {
		if regexp.MustCompile(`(^|[^.\w])` + h.name + `\b`).MatchString(code) {
			code, texts = code+"\n"+h.text, append(texts, h.text)
		}
	}
	slices.Reverse(texts)
	return texts
}

const reservedNames = `auto bool case char const default delete do double enum explicit export extern false float friend func go goto inline
int64 int interface long map namespace new operator package private protected public range register select short signed sizeof static string
struct switch template this throw true type typedef union unsigned using var virtual void volatile chan defer xor compl losing grundy score drawn`

// safeName changes a name that C++ or Go has another use for.
func safeName(name string) string {
	isIt := func(h helper) bool { return h.name == name }
	if slices.Contains(strings.Fields(reservedNames), name) || slices.ContainsFunc(helpers()[CPP], isIt) || slices.ContainsFunc(helpers()[Go], isIt) {
		return name + "_"
	}
	return name
}

// Parameter is one of a function's.
type Parameter struct {
	Name    string
	Sort    Sort
	Starred bool   // Python's *name
	Default string // in Python, or ""
}

// Function is a formula as code to paste.
type Function struct {
	Name       string
	Comment    string // one line
	Parameters []Parameter
	Body       *Term
}

// Source writes some functions, with all that they need.
func Source(language Language, functions ...Function) string {
	var texts []string
	for _, f := range functions {
		texts = append(texts, map[Language]func() string{Python: f.python, CPP: f.cpp, Go: f.golang}[language]())
	}
	var code []string
	for _, f := range functions {
		if code = append(code, f.Body.in(language)); language != Python {
			code = append(code, "ll List"+map[bool]string{true: " codes"}[slices.ContainsFunc(f.Parameters, func(p Parameter) bool { return p.Sort == Text })])
		}
	}
	var imports, definitions []string
	for _, text := range needed(language, strings.Join(code, "\n")) {
		if strings.HasPrefix(text, "import") || strings.HasPrefix(text, "from") {
			imports = append(imports, text)
		} else {
			definitions = append(definitions, text)
		}
	}
	if definitions = append(definitions, texts...); imports != nil {
		definitions = slices.Insert(definitions, 0, strings.Join(imports, "\n"))
	}
	source := strings.Join(definitions, "\n\n") + "\n"
	switch language {
	case CPP:
		source = "#include <algorithm>\n#include <string>\n#include <string_view>\n#include <vector>\n\nnamespace formula {\n" + source + "}\n"
		for _, f := range functions {
			source += "using formula::" + f.Name + ";\n"
		}
	case Go:
		if tidy, err := format.Source([]byte(source)); err == nil {
			return string(tidy)
		}
	}
	return source
}

func (f Function) python() string {
	var names []string
	for i, p := range f.Parameters {
		switch {
		case p.Starred && i < len(f.Parameters)-1: // swept settings follow, by position too
			var after []string
			for _, later := range f.Parameters[i+1:] {
				after = append(after, later.Name)
			}
			rest := strings.Join(after, ", ")
			return fmt.Sprintf("def %s(%s):\n    # %s\n    *%s, %s = %[4]s\n    return %[6]s", f.Name, strings.Join(append(names, "*"+p.Name), ", "), f.Comment, p.Name, rest, f.Body)
		case p.Starred:
			names = append(names, "*"+p.Name)
		case p.Default != "" && !slices.ContainsFunc(f.Parameters[i:], func(p Parameter) bool { return p.Default == "" && !p.Starred }):
			names = append(names, p.Name+"="+p.Default)
		default:
			names = append(names, p.Name)
		}
	}
	return fmt.Sprintf("def %s(%s):\n    # %s\n    return %s", f.Name, strings.Join(names, ", "), f.Comment, f.Body)
}

func (f Function) cpp() string {
	var names []string
	var decode string
	for _, p := range f.Parameters {
		name := safeName(p.Name)
		if p.Sort == Text {
			decode, name = decode+fmt.Sprintf("    List %s = codes(%[1]s_text);\n", name), name+"_text"
		}
		names = append(names, [...]string{"ll ", "ll ", "const List& ", "const std::string& "}[p.Sort]+name)
	}
	result := [...]string{"ll", "bool"}[f.Body.Sort()]
	return fmt.Sprintf("// %s\n%s %s(%s) {\n%s    return %s;\n}", f.Comment, result, f.Name, strings.Join(names, ", "), decode, f.Body.in(CPP))
}

func (f Function) golang() string {
	var names []string
	var decode string
	body := f.Body.in(Go)
	for _, p := range f.Parameters {
		name := safeName(p.Name)
		if p.Sort == Text && slices.Contains(strings.FieldsFunc(body, func(r rune) bool { return strings.ContainsRune("(), ", r) }), name) {
			decode, name = decode+fmt.Sprintf("%s := codes(%[1]sText)\n", name), name+"Text"
		}
		names = append(names, name+[...]string{" int64", " int64", " []int64", " string"}[p.Sort])
	}
	result := [...]string{"int64", "bool"}[f.Body.Sort()]
	return fmt.Sprintf("// %s\nfunc %s(%s) %s {\n%sreturn %s\n}", f.Comment, f.Name, strings.Join(names, ", "), result, decode, body)
}
