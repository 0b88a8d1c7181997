package eval

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A pasted script imports much that its rules never use, so importing what is not offered is no fault. The
// name is left unbound, and Module.lacking notes what it stood for. Reading it takes the path of any unbound
// name, which refuses there. So no stand-in value can reach the rules, and bound names cost no more to read.

// settings are the functions that only tune the interpreter, or a module that is not offered. A statement that
// calls one is skipped.
var settings = strings.Fields(`faulthandler.enable gc.collect gc.disable gc.enable gc.freeze gc.set_threshold
	numpy.random.seed numpy.set_printoptions numpy.seterr pypyjit.set_param random.seed resource.setrlimit
	sys.path.append sys.path.insert sys.setswitchinterval threading.stack_size warnings.filterwarnings
	warnings.simplefilter warnings.warn time.sleep`)

// lacked is a module, or something in one, that is not offered.
type lacked struct {
	path    string     // as in os.path.join
	refusal *Exception // to copy
}

// refuse makes a new refusal each time, since an exception is given its place as it is raised.
func (l lacked) refuse() *Exception {
	return Refuse("%s", l.refusal.fatal.Message).Fixf("%s", l.refusal.fix)
}

// lack compiles the unbinding of a name that is to stand for something not offered.
func (c *compiler) lack(name string) func(*frame, lacked) {
	v := variable{c.scope.Owner(name), name}
	store := c.store(name)
	return func(f *frame, l lacked) {
		if v.isMember() { // an attribute cannot stand for what is not offered
			panic(l.refuse())
		}
		store(f, Value{})
		c.module.noteLacking(v, l)
	}
}

// noteLacking records what an unbound variable stands for. A global then hides any builtin of its name.
func (m *Module) noteLacking(v variable, l lacked) {
	if isTopLevel(v.owner) {
		v.owner = nil // expressions compiled later have their own top scope, and the same globals
		*m.builtin(v.name) = Value{}
	}
	m.lacking[v] = l
}

// lacks gives what a variable stands for, if noteLacking was told.
func (m *Module) lacks(v variable) (lacked, bool) {
	if isTopLevel(v.owner) {
		v.owner = nil
	}
	l, found := m.lacking[v]
	return l, found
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
	case *syntax.BinOp:
		root, attributes = rootOf(n.Left)
		return root, attributes + "()" // an operator is a call of a special method
	}
	return nil, ""
}

// lackTest tells whether an expression stands for something that is not offered, and for what.
type lackTest func(*frame) (lacked, bool)

// unoffered compiles a test of whether an expression is made only of what is not offered and of constants, as are
// os.path.join and time.time(). Such an expression can be left out, since it cannot reach a value of the rules.
// The result is nil for an expression that could never pass.
func (c *compiler) unoffered(node syntax.Expr) lackTest {
	root, attributes := rootOf(node)
	if root == nil || !c.module.mayLack[root.ID] {
		return nil
	}
	tests, plain := c.namesLacking(node)
	if !plain {
		return nil
	}
	return func(f *frame) (lacked, bool) {
		var l lacked
		for _, test := range slices.Backward(tests) { // so that l ends as that of the root
			var isLacked bool
			l, isLacked = test(f)
			if !isLacked {
				return lacked{}, false
			}
		}
		l.path += attributes
		return l, true
	}
}

// namesLacking compiles a test for each name in an expression, from left to right. plain is false if the expression
// holds anything but names, attributes, calls, constants, tuples and arithmetic.
func (c *compiler) namesLacking(node syntax.Expr) (tests []lackTest, plain bool) {
	plain = true
	syntax.Inspect(node, func(inner syntax.Node) bool {
		switch n := inner.(type) {
		case *syntax.Name:
			tests = append(tests, c.lackingPath(n, ""))
		case *syntax.Attribute:
			if name, ok := n.Value.(*syntax.Name); ok {
				tests = append(tests, c.lackingPath(name, n.Attr))
				return false
			}
		case *syntax.Call, *syntax.Keyword, *syntax.Constant, *syntax.Tuple, *syntax.BinOp, *syntax.UnaryOp:
		default:
			plain = false
		}
		return plain
	})
	return tests, plain
}

// lackingPath compiles a test of whether a name, or else the attribute of the module that it holds, is not offered.
func (c *compiler) lackingPath(node *syntax.Name, attribute string) lackTest {
	v := variable{c.scope.Owner(node.ID), node.ID}
	peek := c.peek(node.ID)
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
	targets := elements(target)
	values := elements(value)
	if c.inTry || len(targets) != len(values) {
		return assign
	}
	var names []string
	var tests []lackTest
	for i, element := range targets {
		name, isName := element.(*syntax.Name)
		if !isName {
			return assign
		}
		test := c.unoffered(values[i])
		if test == nil {
			return assign
		}
		names = append(names, name.ID)
		tests = append(tests, test)
	}
	var lacks []func(*frame, lacked)
	for _, name := range names {
		c.module.mayLack[name] = true
		lacks = append(lacks, c.lack(name))
	}
	return func(f *frame) flow {
		var found []lacked
		for _, test := range tests {
			l, isLacked := test(f)
			if !isLacked {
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
	whole := c.unoffered(call)
	arguments := c.arguments(call)
	return func(f *frame) flow {
		if l, isLacked := callee(f); !isLacked || !slices.Contains(settings, l.path) {
			return run(f)
		}
		if whole != nil {
			if _, isLacked := whole(f); isLacked {
				return onward
			}
		}
		// The arguments involve the rules' own values, so they are still evaluated, for their effects.
		base := len(f.t.args)
		arguments(f)
		f.t.args = f.t.args[:base]
		return onward
	}
}
