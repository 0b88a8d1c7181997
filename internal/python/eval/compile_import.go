package eval

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A pasted script imports much that its rules never use, so importing what is not offered is no fault. The
// name is left unbound, and Module.lacking notes what it stood for. Reading it takes the path of any unbound
// name, which refuses there. So no stand-in value can reach the rules, and bound names cost no more to read.

// lacked is a module, or something in one, that is not offered.
type lacked struct {
	path    string     // as in os.path.join
	refusal *Exception // to copy
}

func (l lacked) refuse() *Exception {
	return Refuse("%s", l.refusal.fatal.Message).Fixf("%s", l.refusal.fix)
}

// settings are the functions that only tune the interpreter, or a module that is not offered. A statement that
// calls one is skipped.
var settings = strings.Fields(`faulthandler.enable gc.collect gc.disable gc.enable gc.freeze gc.set_threshold
	numpy.random.seed numpy.set_printoptions numpy.seterr pypyjit.set_param random.seed resource.setrlimit
	sys.path.append sys.path.insert sys.setswitchinterval threading.stack_size warnings.filterwarnings
	warnings.simplefilter`)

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

// lack compiles the unbinding of a name that is to stand for something not offered.
func (c *compiler) lack(name string) func(*frame, lacked) {
	v, store := variable{c.scope.Owner(name), name}, c.store(name)
	return func(f *frame, l lacked) {
		store(f, Value{})
		c.module.noteLacking(v, l)
	}
}

func (m *Module) noteLacking(v variable, l lacked) {
	if v.owner.Parent == nil {
		v.owner = nil // expressions compiled later have their own top scope, and the same globals
		*m.builtin(v.name) = Value{}
	}
	m.lacking[v] = l
}

func (m *Module) lacks(v variable) (lacked, bool) {
	if v.owner.Parent == nil {
		v.owner = nil
	}
	l, found := m.lacking[v]
	return l, found
}

// missingModule describes a module that is not offered. A script that is ready for an ImportError gets one, as
// where the module is not installed, unless every Python has the module.
func (m *Module) missingModule(name string, optional bool) lacked {
	top, _, _ := strings.Cut(name, ".")
	if optional && !slices.Contains(standardModules, top) {
		panic(Raise(moduleNotFoundError, "No module named '%s'", top))
	}
	var offered []string
	for _, l := range m.config.Libraries {
		if !strings.ContainsAny(l.Name, "_.") {
			offered = append(offered, l.Name)
		}
	}
	refusal := Refuse("the module %s is not available", name).Fixf("rules may import %s", strings.Join(offered, ", "))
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

func (c *compiler) importModules(n *syntax.Import) stmt {
	var steps []stmt
	m, optional := c.module, c.importMayFail
	for _, alias := range n.Names {
		store, lack, at := c.store(alias.Binds()), c.lack(alias.Binds()), c.site(alias)
		bound := alias.Name
		if alias.AsName == "" {
			bound = alias.Binds() // import os.path binds os
		}
		if m.library(bound) == nil || bound == "sys" { // of the modules offered, only sys has settings
			m.mayLack[alias.Binds()] = true
		}
		steps = append(steps, func(f *frame) flow {
			f.at = at
			if library := m.library(bound); library != nil {
				store(f, library.Value())
			} else {
				lack(f, m.missingModule(bound, optional))
			}
			return onward
		})
	}
	return sequence(steps)
}

func (c *compiler) importFrom(n *syntax.ImportFrom) stmt {
	var steps []stmt
	m, optional, from := c.module, c.importMayFail, strings.Repeat(".", n.Level)+n.Module
	for _, alias := range n.Names {
		if alias.Name == "*" {
			return c.importAll(from, c.site(n))
		}
		store, lack, at := c.store(alias.Binds()), c.lack(alias.Binds()), c.site(alias)
		if m.library(from) == nil || from == "sys" {
			m.mayLack[alias.Binds()] = true
		}
		steps = append(steps, func(f *frame) flow {
			f.at = at
			library, path := m.library(from), from+"."+alias.Name
			if library == nil {
				lack(f, lacked{path, m.missingModule(from, optional).refusal})
				return onward
			}
			switch v, found := library.Members()[alias.Name]; {
			case found:
				store(f, v)
			case optional && library.Complete || from == "__future__":
				panic(Raise(importError, "cannot import name '%s' from '%s'", alias.Name, from))
			default:
				lack(f, lacked{path, library.lacks(alias.Name)})
			}
			return onward
		})
	}
	return sequence(steps)
}

func (c *compiler) importAll(from string, at site) stmt {
	m, optional, top := c.module, c.importMayFail, c.scope
	return func(f *frame) flow {
		f.at = at
		library := m.library(from)
		if library == nil || !library.Complete {
			m.starred = append(m.starred, from)
		}
		if library != nil {
			for name, v := range library.Members() {
				*m.global(name) = v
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

// rootOf gives the name that a chain of attributes and calls starts from, and the attributes, as in ".path.join".
func rootOf(node syntax.Expr) (root *syntax.Name, attributes string) {
	switch n := node.(type) {
	case *syntax.Name:
		return n, ""
	case *syntax.Attribute:
		root, attributes = rootOf(n.Value)
		return root, attributes + "." + n.Attr
	case *syntax.Call:
		root, attributes = rootOf(n.Func)
		return root, attributes + "()"
	}
	return nil, ""
}

// unoffered compiles a test of whether an expression is made only of what is not offered and of constants, as are
// os.path.join and time.time(). Such an expression can be left out, since it cannot reach a value of the rules.
// The result is nil for an expression that could never pass.
func (c *compiler) unoffered(node syntax.Expr) func(*frame) (lacked, bool) {
	root, attributes := rootOf(node)
	if root == nil || !c.module.mayLack[root.ID] {
		return nil
	}
	var paths []func(*frame) (lacked, bool)
	plain := true
	syntax.Inspect(node, func(inner syntax.Node) bool {
		switch n := inner.(type) {
		case *syntax.Name:
			paths = append(paths, c.lackingPath(n, ""))
		case *syntax.Attribute:
			if name, ok := n.Value.(*syntax.Name); ok {
				paths = append(paths, c.lackingPath(name, n.Attr))
				return false
			}
		case *syntax.Call, *syntax.Keyword, *syntax.Constant, *syntax.Tuple, *syntax.BinOp, *syntax.UnaryOp:
		default:
			plain = false
		}
		return plain
	})
	if !plain {
		return nil
	}
	return func(f *frame) (l lacked, all bool) {
		for _, path := range slices.Backward(paths) { // which ends with the root
			l, all = path(f)
			if !all {
				return l, false
			}
		}
		l.path += attributes
		return l, true
	}
}

// lackingPath compiles a test of whether a name, or else the attribute of the module that it holds, is not offered.
func (c *compiler) lackingPath(node *syntax.Name, attribute string) func(*frame) (lacked, bool) {
	v, peek := variable{c.scope.Owner(node.ID), node.ID}, c.peek(node.ID)
	return func(f *frame) (lacked, bool) {
		value := peek(f)
		if value.IsAbsent() {
			return c.module.lacks(v)
		}
		library := value.AsLibrary()
		if library == nil || attribute == "" {
			return lacked{}, false
		}
		if _, found := library.Members()[attribute]; found {
			return lacked{}, false
		}
		return lacked{library.Name, library.lacks(attribute)}, true
	}
}

// deferring wraps an assignment, so that `join = os.path.join` or `began, rng = time.time(), random.Random()` only
// passes on the refusal to the names. Within a try it does not, since what is left out might have raised.
func (c *compiler) deferring(target, value syntax.Expr, assign stmt) stmt {
	targets, values := elements(target), elements(value)
	if c.guarded || len(targets) != len(values) {
		return assign
	}
	var names []string
	var tests []func(*frame) (lacked, bool)
	for i, element := range targets {
		name, isName := element.(*syntax.Name)
		if !isName {
			return assign
		}
		test := c.unoffered(values[i])
		if test == nil {
			return assign
		}
		names, tests = append(names, name.ID), append(tests, test)
	}
	var lacks []func(*frame, lacked)
	for _, name := range names {
		c.module.mayLack[name] = true
		lacks = append(lacks, c.lack(name))
	}
	return func(f *frame) flow {
		var found []lacked
		for _, test := range tests {
			l, all := test(f)
			if !all {
				return assign(f)
			}
			found = append(found, l)
		}
		for i, lack := range lacks {
			lack(f, found[i])
		}
		return onward
	}
}

// elements gives those of a tuple of two or more, or else the expression itself.
func elements(node syntax.Expr) []syntax.Expr {
	if tuple, ok := node.(*syntax.Tuple); ok && len(tuple.Elts) > 1 {
		return tuple.Elts
	}
	return []syntax.Expr{node}
}

// skippingSettings wraps a statement that is an expression, so that a call of one of the settings is left out.
func (c *compiler) skippingSettings(node syntax.Expr, run stmt) stmt {
	call, ok := node.(*syntax.Call)
	if !ok {
		return run
	}
	callee := c.unoffered(call.Func)
	if callee == nil {
		return run
	}
	whole, arguments := c.unoffered(call), c.arguments(call)
	return func(f *frame) flow {
		if l, all := callee(f); !all || !slices.Contains(settings, l.path) {
			return run(f)
		}
		if whole != nil {
			if _, all := whole(f); all {
				return onward
			}
		}
		base := len(f.t.args)
		arguments(f)
		f.t.args = f.t.args[:base]
		return onward
	}
}
