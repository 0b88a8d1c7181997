package eval

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// replacedByStar gives, for the modules known to have them, the names that would mean something else after
// `from module import *`. "math" stands for all the names of that module.
var replacedByStar = map[string]string{
	"cmath":  "math",
	"gmpy2":  "math",
	"mpmath": "math",
	"sympy":  "math",
	"numpy":  numpyNames,
	"pylab":  numpyNames,
	"re":     "sub",
}

const numpyNames = "math abs all any bool copy divmod max min pow product repeat round sum"

// missingModule describes a module that is not offered. A script that is ready for an ImportError gets one, as
// where the module is not installed, unless every Python has the module.
func (m *Module) missingModule(name string, optional bool) lacked {
	top, _, _ := strings.Cut(name, ".")
	if optional && !slices.Contains(standardModules, top) {
		panic(Raise(moduleNotFoundError, "No module named '%s'", top))
	}
	var offered []string
	for _, l := range m.config.Libraries {
		if !strings.ContainsAny(l.Name, "_.") && l.Instead == "" {
			offered = append(offered, l.Name)
		}
	}
	refusal := Refuse("the module %s is not available", name).Fixf("rules may import %s", strings.Join(offered, ", "))
	if fix := fixForMissing(top); fix != "" {
		return lacked{name, refusal.Fixf("%s", fix)}
	}
	if !slices.Contains(standardModules, top) {
		refusal.suggest(name, offered)
	}
	return lacked{name, refusal}
}

// catchesImportError reports whether a handler of a try is written to take the failure of an import.
func catchesImportError(handler *syntax.ExceptHandler) (found bool) {
	if handler.Type == nil {
		return true
	}
	syntax.Inspect(handler.Type, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok {
			found = found || slices.Contains(importErrorNames, name.ID)
		}
		return true
	})
	return found
}

var importErrorNames = []string{"ModuleNotFoundError", "ImportError", "Exception", "BaseException"}

// importModules compiles `import a, b.c as d`.
func (c *compiler) importModules(n *syntax.Import) stmt {
	var steps []stmt
	for _, alias := range n.Names {
		steps = append(steps, c.importModule(alias))
	}
	return sequence(steps)
}

func (c *compiler) importModule(alias *syntax.Alias) stmt {
	m := c.module
	optional := c.importMayFail
	store := c.store(alias.Binds())
	lack := c.lack(alias.Binds())
	at := c.site(alias)
	module := alias.Name
	if alias.AsName == "" {
		module = alias.Binds() // import os.path binds os
	}
	m.noteImport(module, alias.Binds())
	return func(f *frame) flow {
		f.at = at
		if library := f.t.imported(module, c.file); library != nil {
			store(f, library.Value())
		} else {
			lack(f, m.missingModule(module, optional))
		}
		return onward
	}
}

// noteImport adds a name that is imported from a module to mayLack, if it may lead to something that can be left out.
func (m *Module) noteImport(module, name string) {
	if library := m.library(module); library == nil || library.Partial {
		m.mayLack[name] = true
	}
}

// importFrom compiles `from module import a, b as c`.
func (c *compiler) importFrom(n *syntax.ImportFrom) stmt {
	from := strings.Repeat(".", n.Level) + n.Module
	var steps []stmt
	for _, alias := range n.Names {
		if alias.Name == "*" {
			return c.importAll(from, c.site(n))
		}
		steps = append(steps, c.importMember(from, alias))
	}
	return sequence(steps)
}

func (c *compiler) importMember(from string, alias *syntax.Alias) stmt {
	m := c.module
	optional := c.importMayFail
	store := c.store(alias.Binds())
	lack := c.lack(alias.Binds())
	at := c.site(alias)
	path := from + "." + alias.Name
	m.noteImport(from, alias.Binds())
	return func(f *frame) flow {
		f.at = at
		library := f.t.imported(from, c.file)
		if library == nil {
			lack(f, lacked{path, m.missingModule(from, optional).refusal})
			return onward
		}
		switch v, found := library.Members()[alias.Name]; {
		case found:
			store(f, v)
		case optional && library.Complete, from == "__future__": // CPython lacks it too
			panic(Raise(importError, "cannot import name '%s' from '%s'", alias.Name, from))
		default:
			lack(f, lacked{path, library.lacks(alias.Name)})
		}
		return onward
	}
}

// importAll compiles `from module import *`. If the module is not offered, the names that it is known to replace are
// unbound, so that the rules cannot take a builtin for the module's function of the same name.
func (c *compiler) importAll(from string, at site) stmt {
	m := c.module
	optional := c.importMayFail
	top := c.scope
	return func(f *frame) flow {
		f.at = at
		library := f.t.imported(from, c.file)
		if library == nil || !library.Complete {
			m.starred = append(m.starred, from)
		}
		if library != nil {
			for name, v := range library.Members() {
				replaces := library.StarReplaces == nil || slices.Contains(library.StarReplaces, name)
				if replaces || m.global(name).IsAbsent() {
					*m.global(name) = v
				}
			}
			return onward
		}
		module := m.missingModule(from, optional)
		for _, name := range m.replacedBy(from) {
			*m.global(name) = Value{}
			m.noteLacking(variable{top, name}, lacked{from + "." + name, module.refusal})
		}
		return onward
	}
}

// replacedBy lists the names in the module's row of replacedByStar.
func (m *Module) replacedBy(from string) (names []string) {
	for name := range strings.FieldsSeq(replacedByStar[from]) {
		if library := m.library(name); library != nil && name == "math" {
			names = append(names, library.names()...)
		} else {
			names = append(names, name)
		}
	}
	return names
}
