package eval

import "github.com/grundy-dev/grundy/internal/python/syntax"

// A variable lives in one of three places. A global is a *Value that the module keeps. A local is a slot of its
// frame. A local that an inner function uses is a cell, which a slot of each of their frames points to.

// variable is a name and the scope that owns it.
type variable struct {
	owner *syntax.Scope
	name  string
}

// isTopLevel reports whether a scope's variables are globals.
func isTopLevel(scope *syntax.Scope) bool { return scope.Parent == nil }

// declare gives slots to a scope's locals, and returns those that must hold cells.
func (c *compiler) declare(scope *syntax.Scope) (cells []int) {
	for _, name := range scope.Locals {
		slot := c.temporary()
		c.slots[variable{scope, name}] = slot
		if scope.Captured(name) {
			cells = append(cells, slot)
		}
	}
	return cells
}

// slot finds a variable, and adds it to the closure if it belongs to an outer function.
func (c *compiler) slot(v variable) int {
	slot, known := c.slots[v]
	if !known {
		slot = c.temporary()
		c.slots[v] = slot
		c.code.free = append(c.code.free, v)
		c.code.freeSlots = append(c.code.freeSlots, slot)
	}
	return slot
}

// slotsOf finds each of some variables in this function's frame.
func (c *compiler) slotsOf(variables []variable) []int {
	slots := make([]int, len(variables))
	for i, v := range variables {
		slots[i] = c.slot(v)
	}
	return slots
}

// load compiles the reading of a variable.
func (c *compiler) load(node *syntax.Name) expr {
	v := variable{c.scope.Owner(node.ID), node.ID}
	at := c.site(node)
	if isTopLevel(v.owner) {
		return c.loadGlobal(v, at)
	}
	if v.isMember() {
		return c.loadMember(v.name, at)
	}
	slot := c.slot(v)
	isOwn := v.owner == c.scope
	unbound := func(f *frame) *Exception {
		f.at = at
		return c.module.unboundLocal(v, isOwn)
	}
	if v.owner.Captured(v.name) {
		return func(f *frame) Value {
			if value := *f.slots[slot].cell(); !value.IsAbsent() {
				return value
			}
			panic(unbound(f))
		}
	}
	return func(f *frame) Value {
		if value := f.slots[slot]; !value.IsAbsent() {
			return value
		}
		panic(unbound(f))
	}
}

// loadGlobal compiles the reading of a name that no function owns: an extra name, else a global, else a builtin.
func (c *compiler) loadGlobal(v variable, at site) expr {
	if value, found := c.extra[v.name]; found {
		return constant(value)
	}
	global := c.module.global(v.name)
	builtin := c.module.builtin(v.name)
	scope := c.scope
	return func(f *frame) Value {
		if value := *global; !value.IsAbsent() {
			return value
		}
		if value := *builtin; !value.IsAbsent() {
			return value
		}
		f.at = at
		panic(c.unboundGlobal(v, scope))
	}
}

// peek compiles the reading of a variable that may be unbound, which gives the zero Value.
func (c *compiler) peek(name string) expr {
	owner := c.scope.Owner(name)
	if isTopLevel(owner) {
		global := c.module.global(name)
		return func(*frame) Value { return *global }
	}
	if (variable{owner, name}).isMember() {
		return c.peekMember(name)
	}
	slot := c.slot(variable{owner, name})
	if owner.Captured(name) {
		return func(f *frame) Value { return *f.slots[slot].cell() }
	}
	return func(f *frame) Value { return f.slots[slot] }
}

// store compiles the assigning of a variable. Storing the zero Value unbinds it.
func (c *compiler) store(name string) setter {
	owner := c.scope.Owner(name)
	if isTopLevel(owner) {
		global := c.module.global(name)
		return func(_ *frame, v Value) { *global = v }
	}
	if (variable{owner, name}).isMember() {
		return c.storeMember(name)
	}
	slot := c.slot(variable{owner, name})
	if owner.Captured(name) {
		return func(f *frame, v Value) { *f.slots[slot].cell() = v }
	}
	return func(f *frame, v Value) { f.slots[slot] = v }
}

// capturing is store for a name that may be "", as that of `except ValueError:` or of the pattern _ is.
func (c *compiler) capturing(name string) setter {
	if name == "" {
		return ignore
	}
	return c.store(name)
}
