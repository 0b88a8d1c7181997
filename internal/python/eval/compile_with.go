package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// with compiles a with statement. One of several items is the same as one statement within another.
func (c *compiler) with(n *syntax.With) stmt {
	if n.IsAsync {
		return discard(c.refused(n, "async", "write a plain with"))
	}
	if slices.ContainsFunc(n.Items, c.opensFile) {
		const fix = "rules open no files: put the data in the rule file, or pass it with %v"
		return discard(c.refused(n, "a file", fix, diag.Option("set")))
	}
	wasInTry, importMayFail := c.inTry, c.importMayFail
	c.inTry = true
	c.importMayFail = importMayFail || slices.ContainsFunc(n.Items, namesImportError)
	compiled := c.withItems(n, n.Items)
	c.inTry, c.importMayFail = wasInTry, importMayFail
	return compiled
}

// opensFile reports whether an item is a call of the builtin open.
func (c *compiler) opensFile(item *syntax.WithItem) bool {
	root, attributes := rootOf(item.ContextExpr)
	if root == nil || root.ID != "open" || attributes != "()" {
		return false
	}
	return !slices.Contains(c.scope.Owner(root.ID).Locals, root.ID)
}

// namesImportError reports whether an item is like suppress(ImportError).
func namesImportError(item *syntax.WithItem) bool {
	return catchesImportError(&syntax.ExceptHandler{Type: item.ContextExpr})
}

func (c *compiler) withItems(n *syntax.With, items []*syntax.WithItem) stmt {
	if len(items) == 0 {
		return c.block(n.Body)
	}
	manager := c.expr(items[0].ContextExpr)
	at := c.site(items[0].ContextExpr)
	bind := setter(ignore)
	if items[0].OptionalVars != nil {
		bind = c.target(items[0].OptionalVars)
	}
	body := c.withItems(n, items[1:])
	suspends := c.suspends(n)
	exitSlot := c.temporary() // the bound __exit__, which must outlast a yield
	return func(f *frame) flow {
		var entered Value // absent on resuming
		if !suspends || !f.gen.resuming {
			v := manager(f)
			f.at = at
			enter := f.t.contextMethod(v, "__enter__")
			f.slots[exitSlot] = f.t.contextMethod(v, "__exit__")
			entered = f.t.Call(enter)
		}
		how, raised := attempt(f.t, f, func(f *frame) flow {
			if !entered.IsAbsent() {
				bind(f, entered)
			}
			return body(f)
		})
		if how == suspended {
			return how
		}
		f.at = at
		if raised != nil {
			f.t.exitAfter(f.slots[exitSlot], raised)
			return onward
		}
		f.t.Call(f.slots[exitSlot], None, None, None)
		return how
	}
}

// contextMethod gives the bound __enter__ or __exit__ of a value. Python looks for these only in its type.
func (t *Thread) contextMethod(v Value, name string) Value {
	typ := v.Type()
	switch {
	case typ.refuse != nil:
		panic(typ.refuse(v))
	case typ.User != nil && typ.User.attribute(name).isDefined():
		return t.bindMember(&typ.User.attribute(name).Member, v, typ)
	case typ.method(name) != nil:
		return t.builtinAttr(v, name)
	}
	panic(Raise(TypeError, "'%s' object does not support the context manager protocol", typ.Name).
		Fixf("give its class the methods __enter__ and __exit__"))
}

// exitAfter tells __exit__ of an exception, and raises that again unless the answer is true.
func (t *Thread) exitAfter(exit Value, raised *Exception) {
	traceback := refusedClass.Make(refusal{"a traceback", "use the exception itself"})
	outer := t.handling
	t.handling = raised
	isSuppressed := t.Call(exit, raised.Type.Value(), raised.value(), traceback).Truth()
	t.handling = outer
	if !isSuppressed {
		panic(raised)
	}
}
