package effects

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// form is what kind of thing a value is, as far as effects go.
type form int

const (
	inert          form = iota // it cannot change, and holds nothing that can: a number, a type, a builtin
	tuple                      // it cannot change, but has items
	container                  // it can change, and has items
	pythonFunction             // its items are its attributes
	cache                      // its one item is the function behind it
	object                     // an instance of a user class, or a method bound to one; its items are its attributes
	userClass                  // its items are its members, if it is an enum
	opaque                     // it has state or code that cannot be seen, as an iterator or a partial has
)

// mostNesting bounds the recursion into a value. What lies deeper counts as opaque.
const mostNesting = 100

// takeApart gives a value's form and its items. Those of a dict are its keys and values in turn.
func takeApart(module *eval.Module, v eval.Value) (form, []eval.Value) {
	switch v.Kind() {
	case eval.KindTuple:
		return tuple, v.Items()
	case eval.KindList:
		return container, v.Items()
	case eval.KindFrozenSet:
		return tuple, itemsOf(module, v)
	case eval.KindSet:
		return container, itemsOf(module, v)
	case eval.KindDict:
		var items []eval.Value
		for key, item := range v.Dict().All() {
			items = append(items, key, item)
		}
		return container, items
	case eval.KindFunction:
		_, attributes := v.Function().Attributes()
		return pythonFunction, attributes
	case eval.KindGenerator:
		return opaque, nil
	case eval.KindType:
		if isUserClass(v) {
			return userClass, v.AsType().EnumMembers()
		}
	case eval.KindBuiltin, eval.KindObject:
		return takeObjectApart(module, v)
	}
	return inert, nil
}

func takeObjectApart(module *eval.Module, v eval.Value) (form, []eval.Value) {
	if library := v.AsLibrary(); library != nil && library.Name == randomLibrary {
		return opaque, nil
	}
	if v.Type().User != nil {
		_, attributes := v.Attributes()
		if v.Type().Base != nil { // an exception
			attributes = append(attributes, attribute(module, v, "args"))
		}
		return object, attributes
	}
	if function, self, isBound := v.BoundMethod(); isBound {
		return object, []eval.Value{function, self}
	}
	if _, _, offered := module.Offered(v); offered || v.AsLibrary() != nil {
		return inert, nil
	}
	if v.Kind() == eval.KindBuiltin {
		return opaque, nil // another builtin made it, as cmp_to_key does, and it may call Python
	}
	if IsCache(v) {
		return cache, []eval.Value{attribute(module, v, "__wrapped__")}
	}
	class := v.Type()
	if class.Call != nil || class.SetAttr != nil || class.Iter != nil && class.Len == nil {
		return opaque, nil
	}
	if class.SetItem != nil && class.Iter != nil { // a deque
		return container, itemsOf(module, v)
	}
	// By Python's custom, a value that is hashed by its contents holds nothing that can change.
	if class.Hash != nil && module.Try(func(t *eval.Thread) { t.Hash(v) }) == nil {
		return inert, nil
	}
	return opaque, nil
}

func isUserClass(v eval.Value) bool { return v.Kind() == eval.KindType && v.AsType().User != nil }

// IsCache reports whether a value is a function behind functools.cache or lru_cache.
func IsCache(v eval.Value) bool {
	return v.Kind() == eval.KindObject && v.TypeName() == "_lru_cache_wrapper"
}

// IsIterator reports whether going through a value uses it up.
func IsIterator(v eval.Value) bool {
	if class := v.Type().User; class != nil {
		return class.Lookup("__next__").Kind != eval.NoMember
	}
	return v.Kind() == eval.KindGenerator || v.Kind() == eval.KindObject && v.Type().Iter != nil && v.Type().Len == nil
}

// GrowsWhenRead reports whether looking up a missing key adds it.
func GrowsWhenRead(v eval.Value) bool {
	return v.Kind() == eval.KindDict && v.Type().Missing != nil && v.TypeName() != "Counter"
}

func itemsOf(module *eval.Module, v eval.Value) (items []eval.Value) {
	// This fails only at a limit, which ends the work that asked.
	_ = module.Try(func(t *eval.Thread) { items = t.Collect(v) })
	return items
}

// attribute gives the zero Value for one that is missing.
func attribute(module *eval.Module, v eval.Value, name string) (found eval.Value) {
	_ = module.Try(func(t *eval.Thread) { found = t.GetAttr(v, name) })
	return found
}

// contents is all that a kept value holds.
type contents struct {
	reach
	functions map[eval.Value]bool // those in Python, caches, and builtins that change something
	classes   map[*eval.Type]bool // the user classes, and those of the instances
	hidden    string              // the type of something that may change whenever it is used, or ""
}

func (c *contents) add(item *contents) {
	c.reach = c.or(item.inTuple())
	for function := range item.functions {
		c.addFunction(function)
	}
	for class := range item.classes {
		c.addClass(class)
	}
	if item.hidden != "" {
		c.hidden = item.hidden
	}
}

func (c *contents) addFunction(function eval.Value) {
	if c.functions == nil {
		c.functions = map[eval.Value]bool{}
	}
	c.functions[function] = true
}

func (c *contents) addClass(class *eval.Type) {
	if c.classes == nil {
		c.classes = map[*eval.Type]bool{}
	}
	c.classes[class] = true
}

var nothing = &contents{}

func (a *Account) contentsOf(v eval.Value, depth int) *contents {
	if v.Kind() <= eval.KindStr {
		return nothing
	}
	if known := a.contents[v]; known != nil {
		return known
	}
	// This stands until the items are done, so a value that holds itself counts as opaque.
	a.contents[v] = &contents{reach: keptData, hidden: v.TypeName()}
	kind, items := takeApart(a.module, v)
	if IsIterator(v) && kind != object {
		a.contents[v].iterator = atTop
	}
	if kind == opaque || depth > mostNesting || GrowsWhenRead(v) {
		return a.contents[v]
	}
	c := &contents{}
	switch {
	case kind == container:
		c.reach = reach{kept: atTop, changeable: atTop}
	case kind == userClass:
		c.reach = classReach
		c.addClass(v.AsType())
		c.addFunction(v)
	case v.Type().User != nil:
		c.reach = keptInstance(v)
		c.addClass(v.Type())
	case kind == cache:
		items = nil // its function is read when the cache is called
		fallthrough
	case eval.Callable(v):
		c.reach = aFunction
		c.addFunction(v)
		if kind == pythonFunction || kind == cache {
			c.shared = atTop
		}
	}
	for _, item := range items {
		c.add(a.contentsOf(item, depth+1))
	}
	a.contents[v] = c
	return c
}

// keptInstance gives the reach of one, without what it holds.
func keptInstance(v eval.Value) reach {
	kept := instanceOf(v.Type())
	if v.Kind() == eval.KindObject {
		kept.kept = atTop
	}
	if len(v.Type().EnumMembers()) > 0 {
		kept.shared = atTop
	}
	if IsIterator(v) {
		kept.iterator = atTop
	}
	return kept
}

// HoldsUserClass reports whether a value is a user class or an instance of one, or has either within it.
func (a *Account) HoldsUserClass(v eval.Value) bool { return a.contentsOf(v, 0).classes != nil }

// HoldsIterator reports whether a kept value is an iterator, or has one within it.
func (a *Account) HoldsIterator(v eval.Value) bool { return a.contentsOf(v, 0).iterator != 0 }

// mention gives the reach of a kept value that the code uses, other than by calling it.
func (r *reading) mention(v eval.Value) reach {
	c := r.contentsOf(v, 0)
	if c.hidden != "" {
		r.report("uses a " + c.hidden + " that outlasts the call, and may change as it is used")
	}
	for class := range c.classes {
		r.meet(class)
	}
	for function := range c.functions {
		if r.escapedKept[function] { // a class may lead back to itself
			continue
		}
		r.escapedKept[function] = true
		result := r.callKept(function, arguments{spread: r.passed})
		r.widen(&r.returned, result)
	}
	return r.see(c.reach)
}
