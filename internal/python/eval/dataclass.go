package eval

import (
	"slices"
	"strings"
)

// Dataclass is what the decorator dataclass knows of a class.
type Dataclass struct {
	Fields []*Field // in order, without ClassVars and InitVars
	Frozen bool
	Order  bool

	names []string // of Fields
	all   []*Field // with the ClassVars and InitVars

	init               Value // the generated __init__, if there is one
	takesFieldsInOrder bool  // that takes just the Fields, each by place
}

// Field is a field of a dataclass.
type Field struct {
	Name        string
	Default     Value // absent if there is none
	Factory     Value // of the default; absent if there is none
	Init        bool  // __init__ takes it
	Compare     bool
	KeywordOnly bool

	kind        fieldKind
	repr        bool
	hash        Value // None or absent to follow Compare
	keywordOnly Value // absent to follow the class
}

type fieldKind uint8

const (
	storedField fieldKind = iota
	classVariable
	initVariable // __init__ takes it only to pass it to __post_init__
	keywordOnlyMark
)

// HasInitVariables reports whether __init__ takes arguments that are not fields.
func (d *Dataclass) HasInitVariables() bool {
	return slices.ContainsFunc(d.all, func(f *Field) bool { return f.kind == initVariable })
}

// dataclassOptions are the arguments of the decorator.
type dataclassOptions struct {
	init, repr, eq, order, unsafeHash, frozen, matchArgs, keywordOnly, slots bool
}

const dataclassSignature = "cls=, /, *, init=, repr=, eq=, order=, unsafe_hash=, frozen=, match_args=, kw_only=, " +
	"slots=, weakref_slot="

// dataclassDecorator is dataclass(cls, ...) or, without a class, the decorator that has those options.
func dataclassDecorator(t *Thread, args []Value) Value {
	options := dataclassOptions{
		init:        args[1].Or(True).Truth(),
		repr:        args[2].Or(True).Truth(),
		eq:          args[3].Or(True).Truth(),
		order:       args[4].Truth(),
		unsafeHash:  args[5].Truth(),
		frozen:      args[6].Truth(),
		matchArgs:   args[7].Or(True).Truth(),
		keywordOnly: args[8].Truth(),
		slots:       args[9].Truth(),
	}
	decorate := func(t *Thread, args []Value) Value {
		t.makeDataclass(mustBeUserClass(args[0], "dataclass"), options)
		return args[0]
	}
	if args[0].Given() {
		return decorate(t, args)
	}
	return Define("dataclass", "cls", decorate).Value()
}

func (t *Thread) makeDataclass(c *UserClass, options dataclassOptions) {
	if c.typ.isAmong(TupleType, EnumType) || len(c.subclasses) > 0 {
		panic(Refuse("%s cannot be made a dataclass in rules", c.typ.Name).Fixf("put @dataclass above a plain class"))
	}
	if options.order && !options.eq {
		panic(Raise(ValueError, "eq must be true if order is true"))
	}
	d := &Dataclass{Frozen: options.frozen, Order: options.order}
	d.inheritFields(c)
	d.addOwnFields(c, options.keywordOnly)
	for _, f := range d.all {
		if f.kind == storedField {
			d.Fields = append(d.Fields, f)
			d.names = append(d.names, f.Name)
		}
	}
	c.dataclass = d
	d.generateMethods(c, options)
	if options.slots {
		d.useSlots(t, c)
	}
	c.findAbstractMethods()
}

// add puts a field last, or in the place of one of the same name.
func (d *Dataclass) add(f *Field) {
	if i := slices.IndexFunc(d.all, func(other *Field) bool { return other.Name == f.Name }); i >= 0 {
		d.all[i] = f
		return
	}
	d.all = append(d.all, f)
}

func (d *Dataclass) inheritFields(c *UserClass) {
	inherits, anyFrozen := false, false
	for _, base := range slices.Backward(c.typ.mro[1:]) {
		if base.User == nil || base.User.dataclass == nil {
			continue
		}
		inherits = true
		anyFrozen = anyFrozen || base.User.dataclass.Frozen
		for _, f := range base.User.dataclass.all {
			d.add(f)
		}
	}
	if inherits && anyFrozen != d.Frozen {
		panic(Raise(TypeError, "a frozen dataclass and one that is not cannot inherit from each other"))
	}
}

func (d *Dataclass) addOwnFields(c *UserClass, keywordOnly bool) {
	for _, annotated := range c.annotations {
		kind := kindOfField(annotated.text)
		if kind == keywordOnlyMark {
			keywordOnly = true
			continue
		}
		f := c.fieldNamed(annotated.name)
		f.kind = kind
		f.KeywordOnly = f.keywordOnly.Or(Bool(keywordOnly)).Truth()
		if kind != storedField && !f.Factory.IsAbsent() {
			panic(Raise(TypeError, "field %s cannot have a default factory", f.Name))
		}
		typ := f.Default.Type()
		if kind == storedField && (typ.Unhashable || typ.isAmong(ListType, SetType, DictType)) {
			panic(Raise(ValueError, "mutable default %s for field %s is not allowed", typ.Name, f.Name).
				Fixf("write field(default_factory=...)"))
		}
		d.add(f)
	}
	for _, name := range c.own.names {
		if fieldClass.Of(c.own.values[name]) != nil {
			panic(Raise(TypeError, "'%s' is a field but has no type annotation", name))
		}
	}
}

// fieldNamed makes a field from what the class holds under its name. The class then holds only the default.
func (c *UserClass) fieldNamed(name string) *Field {
	m := c.Lookup(name)
	given := fieldClass.Of(m.Value)
	if given == nil {
		f := &Field{Name: name, Init: true, Compare: true, repr: true}
		if m.Kind != NoMember && !slices.Contains(c.allowed, name) {
			f.Default = c.thread().bindMember(&m, Value{}, c.typ)
		}
		return f
	}
	f := **given
	f.Name = name
	c.set(name, f.Default)
	return &f
}

// kindOfField reads an annotation, as CPython reads one that is written as a string.
func kindOfField(text string) fieldKind {
	head, _, _ := strings.Cut(strings.Trim(text, `"'`), "[")
	switch strings.TrimSpace(head[strings.LastIndex(head, ".")+1:]) {
	case "ClassVar":
		return classVariable
	case "InitVar":
		return initVariable
	case "KW_ONLY":
		return keywordOnlyMark
	}
	return storedField
}

// useSlots does in place what CPython does by making the class again, with __slots__.
func (d *Dataclass) useSlots(t *Thread, c *UserClass) {
	if c.own.has("__slots__") {
		panic(Raise(TypeError, "%s already specifies __slots__", c.typ.Name))
	}
	var names []Value
	for _, name := range d.names {
		c.set(name, Value{})
		if !slices.Contains(c.allowed, name) {
			names = append(names, Str(name))
		}
	}
	c.set("__slots__", Tuple(names...))
	c.readSlots(t)
	c.remade = true
}

// fieldAttributes gives the attribute of each field of a dataclass, which is this class's or a base's.
func (c *UserClass) fieldAttributes(d *Dataclass) []*attribute {
	if c.fieldsOf != d {
		c.fieldsOf = d
		c.cachedFields = make([]*attribute, len(d.names))
		for i, name := range d.names {
			c.cachedFields[i] = c.attribute(name)
			c.slotFor(c.cachedFields[i])
		}
	}
	return c.cachedFields
}
