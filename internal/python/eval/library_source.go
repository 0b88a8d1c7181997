package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Source is a part of a library that is written in Python. A module compiles it only if its own text has one of the
// names, so that `from collections import *` stays cheap.
//
// The text runs as the body of a function. So it shares no variable with the rules, and they cannot hide its builtins.
// It may also call sourceHelpers.
type Source struct {
	Names string // those that it exports, with spaces between them
	Text  string
}

// sourceHelpers are what a Source needs beyond Python. Rules cannot import them.
var sourceHelpers = &Library{Name: "_helpers"}

func init() {
	sourceHelpers.Functions = []*Builtin{
		Define("_refuse", "what, fix, /", func(_ *Thread, args []Value) Value {
			panic(Refuse("%s cannot be used in rules", ToStr(args[0])).Fixf("%s", ToStr(args[1])))
		}),
		Define("_throw", "generator, exception, /", throwInto),
		Define("_attributes", "instance, /", attributesAsDict),
		Define("_bases", "class, /", basesInOrder),
		Define("_classes_in", "hint, /", classesIn),
		Define("_first_annotation", "function, /", firstAnnotation),
	}
}

// imported gives a library as some file sees it, which is with the parts in Python that the file names.
// It gives nil for one that is not offered.
func (t *Thread) imported(name string, by *syntax.File) *Library {
	library := t.module.library(name)
	if library == nil || library.Sources == nil {
		return library
	}
	isNamed := func(name string) bool { return strings.Contains(by.Text, name) }
	added := map[string]Value{}
	for _, source := range library.Sources {
		if slices.ContainsFunc(strings.Fields(source.Names), isNamed) {
			maps.Copy(added, t.exportsOf(library.Name, source))
		}
	}
	if len(added) == 0 {
		return library
	}
	values := maps.Clone(library.Members())
	maps.Copy(values, added)
	return &Library{Name: name, Values: values, Partial: library.Partial, Instead: library.Instead}
}

// exportsOf runs a source, once in each module.
func (t *Thread) exportsOf(library string, source *Source) map[string]Value {
	m := t.module
	if exports, hasRun := m.exports[source]; hasRun {
		return exports
	}
	if m.exports == nil {
		m.exports = map[*Source]map[string]Value{}
	}
	m.exports[source] = nil // while it runs, as it may import the rest of its own library
	names := strings.Fields(source.Names)
	ownClasses := len(m.classes)
	values := t.Call(m.compileSource(library, source.Text, names)).tuple()
	m.classes = m.classes[:ownClasses]
	exports := map[string]Value{}
	for i, v := range values {
		exports[names[i]] = v
		if v.Kind() == KindType && v.AsType().User != nil {
			v.AsType().Module = library
			v.AsType().User.qualifiedName = v.AsType().Name
		}
	}
	m.exports[source] = exports
	return exports
}

// compileSource gives a function that runs a text, and returns the values of some names.
func (m *Module) compileSource(library, text string, names []string) Value {
	indented := strings.ReplaceAll(text, "\n", "\n ")
	whole := fmt.Sprintf("def run():\n %s\n return %s,\n", indented, strings.Join(names, ", "))
	file, err := syntax.Parse("<"+library+">", []byte(whole))
	if err != nil {
		panic(err) // a fault in Grundy, not in the rules
	}
	m.sourceFiles = append(m.sourceFiles, file)
	visible := maps.Clone(builtins.Members())
	maps.Copy(visible, sourceHelpers.Members())
	c := newCompiler(m, file, file.Scope(file.Module), library, visible)
	def := file.Module.Body[0].(*syntax.FunctionDef)
	return c.functionCode(def, library, def.Args).function().Value()
}

// IsOfLibrary reports whether a function is part of a library, and not of the rules.
func (f *Function) IsOfLibrary() bool { return slices.Contains(f.code.module.sourceFiles, f.code.file) }

// ownCalls leaves out of a trace the calls within libraries, whose text the user cannot see.
func (m *Module) ownCalls(trace []call) []call {
	isHidden := func(c call) bool { return slices.Contains(m.sourceFiles, m.sites[c.at].file) }
	return slices.DeleteFunc(slices.Clone(trace), isHidden)
}

// throwInto raises an exception at the yield where a generator is paused, and reports whether it then yields again.
func throwInto(_ *Thread, args []Value) Value {
	if args[0].Kind() != KindGenerator || args[0].generator().state != paused {
		panic(Refuse("this context manager cannot be used in rules").Fixf("write it as a function with one yield"))
	}
	g := args[0].generator()
	g.thrown = asException(args[1])
	return Bool(g.resume(nil))
}

// raiseThrown raises what throwInto has left for a generator.
func (g *generator) raiseThrown() {
	thrown := g.thrown
	g.thrown = nil
	g.resuming = false
	panic(thrown)
}

// attributesAsDict gives what an instance holds, in no particular order.
func attributesAsDict(t *Thread, args []Value) Value {
	d := &Dict{}
	names, values := args[0].Attributes()
	for i, name := range names {
		d.Set(t, Str(name), values[i])
	}
	return d.Value()
}

func basesInOrder(_ *Thread, args []Value) Value {
	var bases []Value
	for _, base := range args[0].AsType().order() {
		bases = append(bases, base.Value())
	}
	return Tuple(bases...)
}

// classesIn gives the classes that a class or a union stands for, and None for what is no hint at all.
func classesIn(_ *Thread, args []Value) Value {
	classes := args[:1]
	if members := unionClass.Of(args[0]); members != nil {
		classes = *members
	}
	for _, class := range classes {
		if class.Type().refuse != nil || class == ProtocolType.Value() {
			panic(RefuseHint(class))
		}
		if class.Kind() != KindType {
			return None
		}
		isSubclass(objectType, class) // which refuses a Protocol
	}
	return Tuple(slices.Clone(classes)...)
}

// firstAnnotation evaluates the first annotation among the parameters of a function.
func firstAnnotation(t *Thread, args []Value) Value {
	if args[0].Kind() == KindFunction && isTopLevel(args[0].Function().Scope().Parent) {
		for _, parameter := range args[0].Function().Parameters() {
			if hint, err := t.module.Lambda("annotation", parameter.Annotation, nil, nil); err == nil {
				return t.Call(hint)
			}
		}
	}
	panic(Refuse("this function cannot be registered by its annotation in rules").Fixf("write register(TheClass)"))
}
