package lower

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/params"
)

// This file makes instances, and calls the other things that are neither functions nor builtins.

// callObject calls a class of the rules, an instance, a method that is a constant, or one of several constants.
// It gives nil for anything else.
func (s *scope) callObject(fn *value, args arguments) *value {
	if fn.kind == memberKind {
		args = s.materializedArguments(args)
		return s.forEachMember(fn, func(s *scope, member *value) *value { return s.call(member, args) })
	}
	if fn.hasClass() {
		return s.call(s.bindMember(lookUpMember(fn.instanceType(), "__call__"), fn, "__call__"), args)
	}
	if fn.kind != constantKind {
		return nil
	}
	if function, self, isBound := fn.constant.BoundMethod(); isBound && s.definitionOf(lift(function)) != nil {
		return s.call(lift(function), args.after(s.liftLasting(self)))
	}
	if method, self := s.cachedMethod(fn); method != nil {
		return s.call(method, args.after(self))
	}
	if function, given, isPartial := s.constantPartial(fn.constant); isPartial {
		return s.call(function, s.merged(given, args))
	}
	if fn.constant.Kind() != eval.KindType {
		return nil
	}
	typ := fn.constant.AsType()
	switch {
	case typ.IsNamedTuple():
		return s.newNamedTuple(s.classOf(typ), args)
	case typ.User == nil:
		return nil
	case typ.EnumMembers() != nil:
		return s.callEnum(s.classOf(typ), args)
	}
	return s.newInstance(s.classOf(typ), args)
}

// materializedArguments gives arguments that can be used more than once.
func (s *scope) materializedArguments(args arguments) arguments {
	built := arguments{names: args.names}
	for _, arg := range args.positional {
		built.positional = append(built.positional, argument{s.materialize(arg.value), arg.isStarred})
	}
	for _, keyword := range args.keywords {
		built.keywords = append(built.keywords, s.materialize(keyword))
	}
	return built
}

// matchFields gives the argument for each of some parameters, or nil. It gives up where Python would raise.
func (s *scope) matchFields(parameters []params.Parameter, args arguments) []*value {
	signature := params.New(parameters...)
	first, rest := s.spread(args, signature.Positional)
	if rest != nil && len(first) < signature.Positional {
		s.refuse("the number of arguments is not known")
	}
	if rest != nil {
		s.giveUpIf(s.truthOf(rest))
	}
	matched, fits := match(&signature, first, args)
	if !fits {
		s.giveUp()
	}
	return matched
}

func (s *scope) newNamedTuple(c *class, args arguments) *value {
	defaults := s.evaluate(func(t *eval.Thread) eval.Value { return t.GetAttr(c.typ.Value(), "_field_defaults") })
	fallbacks := map[string]*value{}
	for name, fallback := range defaults.Dict().All() {
		fallbacks[name.Str()] = s.liftLasting(fallback)
	}
	var parameters []params.Parameter
	for _, name := range c.typ.FieldNames() {
		optional := fallbacks[name] != nil
		parameters = append(parameters, params.Parameter{Name: name, Kind: params.Positional, Optional: optional})
	}
	fields := s.matchFields(parameters, args)
	for i, name := range c.typ.FieldNames() {
		fields[i] = cmp.Or(fields[i], fallbacks[name])
	}
	return c.record(fields)
}

// makeTuple is the method _make of a named tuple's class.
func (s *scope) makeTuple(held []*value, args arguments) *value {
	c := s.classOf(held[0].constant.AsType())
	iterable := s.arrange("_make", builtin{signature: "iterable"}, args)[0]
	parameters := make([]params.Parameter, len(c.typ.FieldNames()))
	return c.record(s.matchFields(parameters, starred(iterable)))
}

// replaceInTuple is the method _replace of a named tuple.
func (s *scope) replaceInTuple(held []*value, args arguments) *value {
	old := s.open(held[0])
	fields := slices.Clone(old.items)
	for i, name := range args.names {
		index := slices.Index(old.class.typ.FieldNames(), name)
		if index < 0 {
			s.giveUp()
		}
		fields[index] = args.keywords[i]
	}
	if args.positional != nil {
		s.refuse("_replace is given these arguments")
	}
	return old.class.record(fields)
}

// replaceInDataclass is dataclasses.replace, which calls the class with each field that is not given.
func (s *scope) replaceInDataclass(args arguments) *value {
	if len(args.positional) != 1 || args.positional[0].isStarred {
		s.refuse("replace is given these arguments")
	}
	old := s.notNone(args.positional[0].value)
	typ := old.instanceType()
	if typ == nil || typ.User == nil || typ.User.Dataclass() == nil {
		s.refuse("replace is given %s", describe(old))
	}
	all := arguments{names: slices.Clone(args.names), keywords: slices.Clone(args.keywords)}
	for _, field := range typ.User.Dataclass().Fields {
		if field.Init && !slices.Contains(args.names, field.Name) {
			s.addKeyword(&all, field.Name, s.attribute(old, field.Name))
		}
	}
	return s.newInstance(s.classOf(typ), all)
}

// newInstance calls a class that is neither a named tuple nor an enum.
func (s *scope) newInstance(c *class, args arguments) *value {
	if c.typ.Base != nil || defines(c.typ, "__new__") {
		s.refuse("an instance of %s is made", c.typ.Name)
	}
	if c.typ.User.IsAbstract() {
		s.giveUp()
	}
	init := lookUpMember(c.typ, "__init__")
	isRecord := isRecordType(c.typ)
	if isRecord && !c.builtInMemory && generatedBy(init) == c.typ.User.Dataclass() {
		if fields := s.dataclassFields(generatedBy(init), args); !slices.Contains(fields, nil) {
			return s.afterInit(c.record(fields))
		}
		requireFlag(&c.builtInMemory)
	}
	object := s.newObject(c)
	if result := s.call(s.bindMember(init, object, "__init__"), args); result.kind != noneKind {
		s.giveUp()
	}
	if !isRecord {
		return object
	}
	var fields []*value
	for _, name := range c.typ.FieldNames() {
		fields = append(fields, s.attribute(object, name))
	}
	for _, name := range c.fields {
		if !slices.Contains(c.typ.FieldNames(), name) {
			s.refuse("the frozen dataclass %s has the attribute %s, which is not a field", c.typ.Name, name)
		}
	}
	return c.record(fields)
}

// initialise calls an __init__ that is not written in the rules: that of object, or of a dataclass.
func (s *scope) initialise(init eval.Member, object *value, args arguments) *value {
	dataclass := generatedBy(init)
	if dataclass == nil {
		s.matchFields(nil, args)
		return none
	}
	for i, field := range s.dataclassFields(dataclass, args) {
		name := dataclass.Fields[i].Name
		switch {
		case field == nil:
		case dataclass.Frozen:
			s.itemStep(i).setUsually(object, name, field)
		default:
			s.itemStep(i).setAttribute(object, name, field)
		}
	}
	s.afterInit(object)
	return none
}

// afterInit calls any __post_init__ of a new dataclass, and gives the instance.
func (s *scope) afterInit(instance *value) *value {
	if defines(instance.class.typ, "__post_init__") {
		instance = s.materialize(instance)
		s.call(s.attribute(instance, "__post_init__"), arguments{})
	}
	return instance
}

// dataclassFields gives the value of each field for a call of a generated __init__, or nil if it gets none.
func (s *scope) dataclassFields(d *eval.Dataclass, args arguments) []*value {
	if d.HasInitVariables() {
		s.refuse("a dataclass has an InitVar")
	}
	var parameters []params.Parameter
	for _, kind := range []params.Kind{params.Positional, params.KeywordOnly} {
		for _, f := range d.Fields {
			if f.Init && f.KeywordOnly == (kind == params.KeywordOnly) {
				optional := !f.Default.IsAbsent() || !f.Factory.IsAbsent()
				parameters = append(parameters, params.Parameter{Name: f.Name, Kind: kind, Optional: optional})
			}
		}
	}
	matched := s.matchFields(parameters, args)
	fields := make([]*value, len(d.Fields))
	for i, f := range d.Fields {
		index := slices.IndexFunc(parameters, func(p params.Parameter) bool { return p.Name == f.Name })
		switch {
		case index >= 0 && matched[index] != nil:
			fields[i] = matched[index]
		case !f.Factory.IsAbsent():
			fields[i] = s.materialize(s.itemStep(i).call(lift(f.Factory), arguments{}))
		case !f.Default.IsAbsent():
			fields[i] = s.liftLasting(f.Default)
		}
	}
	return fields
}

// asTupleOfFields is dataclasses.astuple, for fields that need no copy.
func (s *scope) asTupleOfFields(v *value) *value {
	v = s.materialize(s.open(s.notNone(v)))
	if v.kind != recordKind {
		s.refuse("astuple is given %s", describe(v))
	}
	fields := tuple(v.items...)
	if t := s.typeOf(fields); t == nil || t.holdsMutable() || t.holdsKind(recordKind) {
		s.refuse("astuple is given what it must copy")
	}
	return fields
}
