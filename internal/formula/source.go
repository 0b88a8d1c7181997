package formula

import (
	"fmt"
	"go/format"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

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
	// Prelude has the Python that the user's own expressions in the body need: imports, and definitions from the rules.
	Prelude []string
}

// Parts gives the function's body as some named parts, and a last line that uses them.
func (f Function) Parts() (parts []Part, last *Term) {
	var taken []string
	for _, p := range f.Parameters {
		taken = append(taken, p.Name)
	}
	return NameParts(f.Body, taken...)
}

// CheckLanguage fails if a function cannot be written in a language. It must pass before Source is called.
func (f Function) CheckLanguage(language Language) error {
	names := f.Body.Definitions()
	if language == Python || names == nil {
		return nil
	}
	return diag.Inputf("the formula uses %s, which %v or the rules give in Python, so it cannot be written in %s",
		strings.Join(names, " and "), diag.Option("using"), language).Fixf("emit python, and translate that")
}

// Source writes some functions, with all that they need.
func Source(language Language, functions ...Function) string {
	var imports, blocks []string
	for _, h := range helpersFor(language, usedWords(language, functions)) {
		if h.isImport() {
			imports = append(imports, h.text)
		} else {
			blocks = append(blocks, h.text)
		}
	}
	if imports != nil {
		blocks = slices.Insert(blocks, 0, strings.Join(imports, "\n"))
	}
	for _, f := range functions {
		for _, block := range f.Prelude {
			if !slices.Contains(blocks, block) {
				blocks = append(blocks, block)
			}
		}
		blocks = append(blocks, f.writtenIn(language))
	}
	source := strings.Join(blocks, "\n\n") + "\n"

	switch language {
	case CPP:
		return inNamespace(source, functions)
	case Go:
		if tidy, err := format.Source([]byte(source)); err == nil {
			return string(tidy)
		}
	}
	return source
}

// usedWords gives a text that has the name of every helper that some functions use directly. It leaves out their
// comments, whose words would be taken for helpers.
func usedWords(language Language, functions []Function) string {
	var code []string
	for _, f := range functions {
		code = append(code, f.Body.writtenIn(language))
		if language == Python {
			continue
		}
		code = append(code, "ll", "List") // the types of C++
		for _, p := range f.Parameters {
			code = append(code, map[Sort]string{Text: "codes", Table: "Table", TextTable: "codeRows"}[p.Sort])
		}
	}
	return strings.Join(code, "\n")
}

const cppIncludes = `#include <algorithm>
#include <string>
#include <string_view>
#include <vector>
`

// inNamespace keeps the helpers of some C++ source apart from the user's own names, and lets only the functions out.
func inNamespace(source string, functions []Function) string {
	source = cppIncludes + "\nnamespace formula {\n" + source + "}\n"
	for _, f := range functions {
		source += "using formula::" + f.Name + ";\n"
	}
	return source
}

func (f Function) writtenIn(language Language) string {
	switch language {
	case CPP:
		return f.inCPP()
	case Go:
		return f.inGo()
	}
	return f.inPython()
}

func (f Function) inPython() string {
	parameters, unpacking := f.pythonParameters()
	lines := []string{
		fmt.Sprintf("def %s(%s):", f.Name, strings.Join(parameters, ", ")),
		"# " + f.Comment,
	}
	if unpacking != "" {
		lines = append(lines, unpacking)
	}
	parts, last := f.Parts()
	for _, part := range parts {
		lines = append(lines, part.Name+" = "+part.String())
	}
	lines = append(lines, "return "+last.String())
	return strings.Join(lines, "\n    ")
}

// pythonParameters writes the parameters, all of which are passed by position.
//
// Python would let those after a starred one be passed only by keyword. So the starred one takes them too, and a
// statement such as "*heaps, k = heaps" unpacks them. If there is no need for that, unpacking is "".
func (f Function) pythonParameters() (parameters []string, unpacking string) {
	isRequired := func(p Parameter) bool { return p.Default == "" && !p.Starred }
	for i, p := range f.Parameters {
		later := f.Parameters[i+1:]
		switch {
		case p.Starred && len(later) > 0:
			targets := []string{"*" + p.Name}
			for _, after := range later {
				targets = append(targets, after.Name)
			}
			return append(parameters, "*"+p.Name), strings.Join(targets, ", ") + " = " + p.Name
		case p.Starred:
			parameters = append(parameters, "*"+p.Name)
		case p.Default != "" && !slices.ContainsFunc(later, isRequired): // no required one may follow a default
			parameters = append(parameters, p.Name+"="+p.Default)
		default:
			parameters = append(parameters, p.Name)
		}
	}
	return parameters, ""
}

// inCPP writes the function in C++. A Text comes as a string, and is first turned into a list of codes.
func (f Function) inCPP() string {
	var parameters []string
	var statements string
	for _, p := range f.Parameters {
		name := safeName(p.Name)
		switch p.Sort {
		case Text:
			parameters = append(parameters, "const std::string& "+name+"_text")
			statements += fmt.Sprintf("    List %s = codes(%s_text);\n", name, name)
		case TextTable:
			parameters = append(parameters, "const std::vector<std::string>& "+name+"_text")
			statements += fmt.Sprintf("    Table %s = codeRows(%s_text);\n", name, name)
		case List:
			parameters = append(parameters, "const List& "+name)
		case Table:
			parameters = append(parameters, "const Table& "+name)
		default:
			parameters = append(parameters, "ll "+name)
		}
	}
	parts, last := f.Parts()
	for _, part := range parts {
		kind := map[Sort]string{Int: "ll", List: "List"}[part.Term.Sort()]
		statements += fmt.Sprintf("    %s %s = %s;\n", kind, safeName(part.Name), part.Term.writtenIn(CPP))
	}
	statements += "    return " + last.writtenIn(CPP) + ";\n"
	result := "ll"
	if f.Body.Sort() == Bool {
		result = "bool"
	}
	return fmt.Sprintf("// %s\n%s %s(%s) {\n%s}", f.Comment, result, f.Name, strings.Join(parameters, ", "), statements)
}

// inGo writes the function in Go, without indentation. A Text comes as a string, and is first turned into a list of
// codes, but only if the body uses it: Go refuses a variable that is not used.
func (f Function) inGo() string {
	body := f.Body.writtenIn(Go)
	// A Text is only ever an argument of a call, so it stands between these.
	arguments := strings.FieldsFunc(body, func(r rune) bool { return strings.ContainsRune("(), ", r) })

	var parameters []string
	var statements string
	for _, p := range f.Parameters {
		name := safeName(p.Name)
		switch {
		case p.Sort == Text && slices.Contains(arguments, name):
			parameters = append(parameters, name+"Text string")
			statements += fmt.Sprintf("%s := codes(%sText)\n", name, name)
		case p.Sort == Text:
			parameters = append(parameters, name+" string")
		case p.Sort == TextTable && slices.Contains(arguments, name):
			parameters = append(parameters, name+"Text []string")
			statements += fmt.Sprintf("%s := codeRows(%sText)\n", name, name)
		case p.Sort == TextTable:
			parameters = append(parameters, name+" []string")
		case p.Sort == Table:
			parameters = append(parameters, name+" [][]int64")
		case p.Sort == List:
			parameters = append(parameters, name+" []int64")
		default:
			parameters = append(parameters, name+" int64")
		}
	}
	parts, last := f.Parts()
	for _, part := range parts {
		kind := map[Sort]string{Int: "int64", List: "[]int64"}[part.Term.Sort()]
		statements += fmt.Sprintf("var %s %s = %s\n", safeName(part.Name), kind, part.Term.writtenIn(Go))
	}
	statements += "return " + last.writtenIn(Go) + "\n"
	result := "int64"
	if f.Body.Sort() == Bool {
		result = "bool"
	}
	signature := fmt.Sprintf("func %s(%s) %s", f.Name, strings.Join(parameters, ", "), result)
	return fmt.Sprintf("// %s\n%s {\n%s}", f.Comment, signature, statements)
}
