package eval

import (
	"slices"
	"strings"
)

// The methods that the decorator dataclass gives a class.

// frozenInstanceError is raised by an assignment to a frozen dataclass.
var frozenInstanceError = &Type{Name: "FrozenInstanceError", Module: "dataclasses", Base: AttributeError}

func (d *Dataclass) generateMethods(c *UserClass, options dataclassOptions) {
	hasOwnHash := c.own.has("__hash__") && !(c.own.values["__hash__"].IsNone() && c.own.has("__eq__"))
	unlessDefined := func(name, signature string, fn func(*Thread, []Value) Value) {
		if !c.own.has(name) {
			c.generate(name, signature, fn)
		}
	}
	mustGenerate := func(name, signature string, fn func(*Thread, []Value) Value) {
		if c.own.has(name) {
			panic(Raise(TypeError, "Cannot overwrite attribute %s in class %s", name, c.typ.Name))
		}
		c.generate(name, signature, fn)
	}
	if options.init {
		init := d.newInitialiser(c, options)
		signature := init.signature() // which may raise, even if it is not needed
		if !c.own.has("__init__") {
			c.generate("__init__", signature, init.run)
			d.init = c.own.values["__init__"]
			d.takesFieldsInOrder = slices.Equal(d.parameters(false), d.Fields) && len(init.parameters) == len(d.Fields)
		}
	}
	if options.repr {
		unlessDefined("__repr__", "", d.repr)
	}
	if options.eq {
		unlessDefined("__eq__", "other", d.comparison(Eq))
	}
	for op := Lt; op <= Ge && options.order; op++ {
		mustGenerate(operatorSpecials[op].direct, "other", d.comparison(op))
	}
	if options.frozen {
		mustGenerate("__setattr__", "name, value", d.frozenMethod(c, "__setattr__"))
		mustGenerate("__delattr__", "name", d.frozenMethod(c, "__delattr__"))
	}
	switch {
	case options.unsafeHash && hasOwnHash:
		panic(Raise(TypeError, "Cannot overwrite attribute __hash__ in class %s", c.typ.Name))
	case hasOwnHash:
	case options.unsafeHash || options.eq && options.frozen:
		c.generate("__hash__", "", d.hash)
	case options.eq:
		c.set("__hash__", None)
	}
	if options.matchArgs && !c.own.has("__match_args__") {
		var names []Value
		for _, f := range d.parameters(false) {
			names = append(names, Str(f.Name))
		}
		c.set("__match_args__", Tuple(names...))
	}
}

// parameters gives the fields that __init__ takes by keyword only, or those that it also takes by place.
func (d *Dataclass) parameters(keywordOnly bool) (fields []*Field) {
	for _, f := range d.all {
		if f.kind != classVariable && f.Init && f.KeywordOnly == keywordOnly {
			fields = append(fields, f)
		}
	}
	return fields
}

// initialiser is a generated __init__.
type initialiser struct {
	*Dataclass
	parameters  []*Field
	places      []int // the index in parameters of each of Fields, or -1
	slots       bool
	hasPostInit bool
}

func (d *Dataclass) newInitialiser(c *UserClass, options dataclassOptions) *initialiser {
	init := &initialiser{
		Dataclass:   d,
		parameters:  slices.Concat(d.parameters(false), d.parameters(true)),
		slots:       options.slots,
		hasPostInit: c.Lookup("__post_init__").Kind != NoMember,
	}
	for _, f := range d.Fields {
		init.places = append(init.places, slices.Index(init.parameters, f))
	}
	return init
}

func (init *initialiser) signature() string {
	var words []string
	afterOptional, afterStar := false, false
	for _, f := range init.parameters {
		if f.KeywordOnly && !afterStar {
			afterStar = true
			words = append(words, "*")
		}
		switch {
		case !f.Default.IsAbsent() || !f.Factory.IsAbsent():
			afterOptional = true
			words = append(words, f.Name+"=")
		case afterOptional && !afterStar:
			panic(Raise(TypeError, "non-default argument '%s' follows default argument", f.Name).
				Fixf("give it a default, or move it earlier"))
		default:
			words = append(words, f.Name)
		}
	}
	return strings.Join(words, ", ")
}

func (init *initialiser) run(t *Thread, args []Value) Value {
	self, given := args[0], args[1:]
	c := self.Type().User
	for i, a := range c.fieldAttributes(init.Dataclass) {
		var v Value
		if place := init.places[i]; place >= 0 {
			v = given[place]
		}
		if v.IsAbsent() {
			v = init.defaultOf(t, init.Fields[i])
		}
		switch {
		case v.IsAbsent():
		case init.Frozen:
			t.setUsually(self, c, a, v)
		default:
			t.setInstanceAttr(self, c, a, v)
		}
	}
	if init.hasPostInit {
		var passed []Value
		for i, f := range init.parameters {
			if f.kind == initVariable {
				passed = append(passed, given[i].Or(f.Default))
			}
		}
		t.Call(t.GetAttr(self, "__post_init__"), passed...)
	}
	return None
}

// defaultOf gives the value of a field that has no argument. It is absent if the instance is to get none.
func (init *initialiser) defaultOf(t *Thread, f *Field) Value {
	switch {
	case !f.Factory.IsAbsent():
		return t.Call(f.Factory)
	case f.Init || init.slots:
		return f.Default
	}
	return Value{}
}

// pushFields pushes those of an instance's fields that are wanted on to Thread.args, and returns them.
func (d *Dataclass) pushFields(t *Thread, self Value, wanted func(*Field) bool) []Value {
	base := len(t.args)
	c := self.Type().User
	for i, a := range c.fieldAttributes(d) {
		if !wanted(d.Fields[i]) {
			continue
		}
		v := t.instanceAttr(self, c, a)
		if v.IsAbsent() {
			panic(noAttribute(self, a.name))
		}
		t.args = append(t.args, v)
	}
	return t.args[base:] // they are popped with the arguments of the builtin that is at work
}

func (f *Field) isCompared() bool { return f.Compare }

func (f *Field) isHashed() bool {
	if f.hash.Given() {
		return f.hash.Truth()
	}
	return f.Compare
}

func (d *Dataclass) comparison(op Op) func(*Thread, []Value) Value {
	return func(t *Thread, args []Value) Value {
		self, other := args[0], args[1]
		if self.Type() != other.Type() {
			return notImplemented
		}
		left := d.pushFields(t, self, (*Field).isCompared)
		right := d.pushFields(t, other, (*Field).isCompared)
		return Bool(t.CompareItems(op, left, right))
	}
}

func (d *Dataclass) hash(t *Thread, args []Value) Value {
	return Int(t.HashItems(d.pushFields(t, args[0], (*Field).isHashed)))
}

func (d *Dataclass) repr(t *Thread, args []Value) Value {
	self := args[0]
	var parts []string
	for _, f := range d.Fields {
		if f.repr {
			parts = append(parts, f.Name+"="+t.JoinReprs([]Value{t.GetAttr(self, f.Name)}))
		}
	}
	return Str(self.Type().QualifiedName() + "(" + strings.Join(parts, ", ") + ")")
}

// frozenMethod makes the __setattr__ or the __delattr__ of a frozen dataclass. A subclass may still add attributes.
func (d *Dataclass) frozenMethod(c *UserClass, method string) func(*Thread, []Value) Value {
	return func(t *Thread, args []Value) Value {
		self, name := args[0], ToStr(args[1])
		if self.Type() == c.typ || slices.Contains(d.names, name) {
			panic(Raise(frozenInstanceError, "cannot assign to field '%s'", name).
				Fixf("make a changed copy, with dataclasses.replace(..., %s=...)", name))
		}
		next := self.Type().User.LookupAfter(c.typ, method)
		return t.callMember(&next, self, args[1:]...)
	}
}
