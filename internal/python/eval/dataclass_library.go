package eval

import "slices"

// DataclassesLibrary is the module dataclasses.
var DataclassesLibrary = &Library{Name: "dataclasses", Types: []*Type{frozenInstanceError}}

var (
	fieldClass   = &Class[*Field]{Type{Name: "Field", Module: "dataclasses"}}
	missingClass = &Class[struct{}]{Type{Name: "_MISSING_TYPE", Module: "dataclasses"}}
	missing      = missingClass.Make(struct{}{})
)

func init() {
	const fieldSignature = "*, default=, default_factory=, init=, repr=, hash=, compare=, metadata=, kw_only="
	DataclassesLibrary.Functions = []*Builtin{
		Define("dataclass", dataclassSignature, dataclassDecorator),
		Define("field", fieldSignature, newField),
		Define("fields", "class_or_instance", dataclassFields),
		Define("is_dataclass", "obj", func(_ *Thread, args []Value) Value { return Bool(dataclassOf(args[0]) != nil) }),
		Define("asdict", "obj", func(t *Thread, args []Value) Value { return t.unpackRecord(args[0], true) }),
		Define("astuple", "obj", func(t *Thread, args []Value) Value { return t.unpackRecord(args[0], false) }),
		{Name: "replace", Signature: "obj, /, **changes", unbound: dataclassReplace},
	}
	// InitVar and KW_ONLY matter only in annotations, which are read as text.
	DataclassesLibrary.Values = map[string]Value{"MISSING": missing, "InitVar": missing, "KW_ONLY": missing}

	fieldClass.Attr = fieldAttr
	fieldClass.Repr = func(*Thread, Value) string {
		panic(Refuse("a Field cannot be written as text in rules").Fixf("write its name"))
	}
	setExceptionSlots(frozenInstanceError)
}

func newField(_ *Thread, args []Value) Value {
	unlessMissing := func(v Value) Value {
		if v == missing {
			return Value{}
		}
		return v
	}
	f := &Field{
		Default:     unlessMissing(args[0]),
		Factory:     unlessMissing(args[1]),
		Init:        args[2].Or(True).Truth(),
		repr:        args[3].Or(True).Truth(),
		hash:        args[4],
		Compare:     args[5].Or(True).Truth(),
		keywordOnly: unlessMissing(args[7]),
	}
	if !f.Default.IsAbsent() && !f.Factory.IsAbsent() {
		panic(Raise(ValueError, "cannot specify both default and default_factory"))
	}
	return fieldClass.Make(f)
}

func fieldAttr(_ *Thread, self Value, name string) Value {
	f := *fieldClass.Of(self)
	switch name {
	case "name":
		return Str(f.Name)
	case "default":
		return f.Default.Or(missing)
	case "default_factory":
		return f.Factory.Or(missing)
	case "init":
		return Bool(f.Init)
	case "repr":
		return Bool(f.repr)
	case "compare":
		return Bool(f.Compare)
	case "kw_only":
		return Bool(f.KeywordOnly)
	}
	return Value{}
}

// dataclassOf gives that of a class or of an instance, or nil.
func dataclassOf(v Value) *Dataclass {
	typ := v.Type()
	if v.Kind() == KindType {
		typ = v.AsType()
	}
	if typ.User == nil {
		return nil
	}
	return typ.User.dataclass
}

// mustBeRecord gives the dataclass of an instance.
func mustBeRecord(v Value) *Dataclass {
	d := dataclassOf(v)
	if d == nil || v.Kind() == KindType {
		panic(Raise(TypeError, "expected an instance of a dataclass, not %s", v.TypeName()))
	}
	return d
}

func dataclassFields(_ *Thread, args []Value) Value {
	d := dataclassOf(args[0])
	if d == nil {
		panic(Raise(TypeError, "must be called with a dataclass type or instance"))
	}
	var fields []Value
	for _, f := range d.Fields {
		fields = append(fields, fieldClass.Make(f))
	}
	return Tuple(fields...)
}

// unpackRecord is asdict or astuple.
func (t *Thread) unpackRecord(v Value, asDict bool) Value {
	mustBeRecord(v)
	var unpack func(Value) Value
	unpack = func(v Value) (result Value) {
		t.Nested(func() { result = t.unpackLevel(v, asDict, unpack) })
		return result
	}
	return unpack(v)
}

// unpackLevel copies a value, with a dict or a tuple in place of a dataclass. unpack does the same for what it holds.
func (t *Thread) unpackLevel(v Value, asDict bool, unpack func(Value) Value) Value {
	d := dataclassOf(v)
	switch {
	case v.Kind() == KindDict && v.Type() != DictType:
		panic(Refuse("asdict and astuple cannot copy a %s in rules", v.TypeName()).Fixf("read the fields one by one"))
	case v.isSequence() || v.Kind() == KindDict:
		return t.Copy(v, unpack)
	case d == nil || v.Kind() == KindType:
		return t.DeepCopy(v)
	}
	entries := new(Dict)
	var items []Value
	for _, name := range d.names {
		item := unpack(t.GetAttr(v, name))
		entries.Set(t, Str(name), item)
		items = append(items, item)
	}
	if asDict {
		return entries.Value()
	}
	return Tuple(items...)
}

// dataclassReplace is replace(obj, **changes), which calls the class again.
func dataclassReplace(t *Thread, args []Value, changed []string) Value {
	if len(args)-len(changed) != 1 {
		panic(Raise(TypeError, "replace() takes 1 positional argument"))
	}
	self, changes := args[0], args[1:]
	d := mustBeRecord(self)
	base := len(t.args)
	if t.pushReplaced(self, changes, changed) {
		return t.callPushed(self.Type().Value(), base, nil)
	}
	t.args = append(t.args[:base], changes...)
	names := append(make([]string, 0, len(d.all)), changed...)
	for _, f := range d.all {
		isChanged := slices.Contains(changed, f.Name)
		switch {
		case f.kind == classVariable:
		case isChanged && !f.Init:
			panic(Raise(ValueError, "field %s is declared with init=False, so replace() cannot set it", f.Name))
		case isChanged || !f.Init:
		case f.kind == initVariable && f.Default.IsAbsent():
			panic(Raise(ValueError, "InitVar '%s' must be specified with replace()", f.Name))
		default:
			kept := t.GetAttr(self, f.Name)
			t.args = append(t.args, kept)
			names = append(names, f.Name)
		}
	}
	return t.callPushed(self.Type().Value(), base, names)
}

// pushReplaced pushes the arguments of a replace by place, which is quicker than by name. It reports false unless the
// class has its generated __init__, that takes each field by place, and the instance holds each field itself.
func (t *Thread) pushReplaced(self Value, changes []Value, changed []string) bool {
	c := self.Type().User
	d := c.dataclass
	init := &c.initialise.Member
	if !d.takesFieldsInOrder || init.Value != d.init || c.construct.isDefined() || c.typ.Base != nil {
		return false
	}
	unused := len(changed)
	for _, a := range c.fieldAttributes(d) {
		v := self.object().get(a)
		if i := slices.Index(changed, a.name); i >= 0 {
			v = changes[i]
			unused--
		}
		if v.IsAbsent() || a.Kind == PropertyMember {
			return false
		}
		t.args = append(t.args, v)
	}
	return unused == 0
}
