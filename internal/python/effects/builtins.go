package effects

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// A builtin or a method that changes an argument must be in changingFunctions or changingMethods;
// TestChangingTablesAreWhole holds them against the evaluator. The other tables only spare false alarms.

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

var (
	// changingMethods are those, of any type, that change their instance.
	changingMethods = setOf(`append appendleft extend extendleft insert pop popleft popitem remove clear sort reverse
		rotate add discard update subtract setdefault move_to_end difference_update intersection_update
		symmetric_difference_update __setitem__ __delitem__ __iadd__ __isub__ __imul__ __iand__ __ior__ __ixor__
		__next__ __init__ __missing__ __setattr__ __delattr__`)

	// changingFunctions change their first argument.
	changingFunctions = setOf(`heappush heappop heapify heapreplace heappushpop insort insort_left insort_right
		iadd iconcat isub imul iand ior ixor setitem delitem update_wrapper`)

	// reflectingFunctions get at an attribute whose name the code does not show, or make a part of a class.
	reflectingFunctions = setOf(`getattr setattr delattr attrgetter methodcaller vars fields super
		dataclass total_ordering abstractmethod property cached_property staticmethod classmethod`)

	// propertyParts are the attributes that give the functions of a property.
	propertyParts = setOf(`fget fset fdel`)

	// operatorFunctions give whatever a special method gives.
	operatorFunctions = setOf(`abs divmod pow round sum copy deepcopy prod`)

	// scalarFunctions give a number, a string or the like, and call nothing.
	scalarFunctions = setOf(`abs all any ascii bin bool callable chr divmod float format hasattr hash hex id int
		isinstance issubclass len oct ord pow print range repr round str type`)

	// pickingFunctions give an item of their one argument, or else one of their arguments.
	pickingFunctions = setOf(`min max next sum`)

	// iteratingFunctions give an iterator over what they make of their arguments' items, as most of itertools do.
	iteratingFunctions = setOf(`iter enumerate zip reversed map filter merge`)
)

// randomLibrary is the one library that has a state, which each of its functions may change.
const randomLibrary = "random"

// IsChangingMethod reports whether some type has a method of this name that changes its instance.
func IsChangingMethod(name string) bool { return changingMethods[name] }

// builtin names a function or a type that is written in Go.
type builtin struct{ library, name string }

// builtinOf gives the zero builtin for anything else.
func (a *Account) builtinOf(v eval.Value) builtin {
	found, asked := a.builtins[v]
	if !asked {
		found.library, found.name, _ = a.module.Offered(v)
		a.builtins[v] = found
	}
	return found
}

// callBuiltin reads a call of a function or a type that is written in Go.
func (r *reading) callBuiltin(library, name string, args arguments) reach {
	result := r.callPlainBuiltin(library, name, args)
	given := r.see(args.all())
	switch {
	case given.instance == 0:
		return result
	case name == "type":
		return r.anyClass()
	case changingFunctions[name]:
		r.changeItem(args.at(0), given)
		return result.or(r.changeInPlace(args.at(0), given))
	case library == "operator":
		return result.or(r.specials.comparison).or(r.specials.arithmetic)
	case name == "iter" || name == "reversed": // which may give the instance itself
		return result.or(given)
	case name == "asdict" || name == "astuple":
		return result.or(r.anyPartOf(r.specials.property))
	case operatorFunctions[name]:
		return result.or(r.specials.arithmetic)
	}
	return result
}

// callPlainBuiltin is callBuiltin, apart from what special methods do.
func (r *reading) callPlainBuiltin(library, name string, args arguments) reach {
	first := args.at(0)
	switch {
	case library == randomLibrary:
		r.report("draws random numbers")
		return reach{}
	case name == "_first_annotation" || name == "_bases": // which give classes that the code does not show
		r.report("uses singledispatch, whose effects are not known")
		return reach{}
	case library == "dataclasses" && name == "replace":
		return r.replaceRecord(args)
	case reflectingFunctions[name] || library == "enum":
		r.report("calls " + name + ", whose effects are not known")
		return reach{}
	case changingFunctions[name]:
		r.modify(first.or(args.named()), r.anyPartOf(args.all()))
		return r.callUnmodelled(args)
	case library == "math" || scalarFunctions[name] && library != "operator":
		return reach{}
	case name == "tuple" || name == "frozenset":
		return r.itemOf(first).inTuple()
	case name == "list" || name == "set" || name == "deque" || name == "sorted":
		r.callBack(args.named().or(args.spread), r.itemOf(first))
		return r.itemOf(first).inContainer()
	case name == "dict" || name == "Counter" || name == "OrderedDict" || name == "defaultdict":
		return r.madeOfItems(args).inContainer()
	case name == "copy":
		return args.all().copied()
	case name == "deepcopy":
		copied := r.anyPartOf(args.all())
		copied.kept = 0
		return copied
	case pickingFunctions[name]:
		return r.pick(args)
	case iteratingFunctions[name] || library == "itertools" && name != "repeat":
		return r.madeOfItems(args).inTuple().or(newIterator)
	case name == "Move" || name == "Sum":
		return r.anyPartOf(args.all()).inTuple()
	}
	result := r.callUnmodelled(args)
	if library == "itertools" || name == "finditer" {
		return result.or(newIterator)
	}
	return result
}

// callBack reads a builtin's calls of a function that it may have been given, and gives the reach of their results.
func (r *reading) callBack(given, argument reach) reach {
	if given.function == 0 {
		return reach{}
	}
	return r.callEscaped(given, arguments{spread: argument})
}

func (r *reading) pick(args arguments) reach {
	picked := r.itemOf(args.at(0)).or(args.spread)
	if len(args.positional) > 1 {
		picked = picked.or(args.unnamed())
	}
	r.callBack(args.keywords["key"].or(args.spread), picked)
	return picked.or(args.keywords["default"]).or(args.keywords["start"])
}

// madeOfItems gives the reach of whatever a builtin makes of its arguments' items and of its keyword arguments.
func (r *reading) madeOfItems(args arguments) reach {
	items := r.anyPartOf(r.itemOf(args.unnamed()).or(args.named()))
	if args.all().function != 0 {
		// accumulate hands a function's result back to it.
		items = items.or(r.anyPartOf(r.callBack(args.all(), items.or(r.returned))))
	}
	return items
}

// callUnmodelled reads a call that changes nothing itself, but may call, take apart and put together all that it is
// given.
func (r *reading) callUnmodelled(args arguments) reach {
	parts := r.anyPartOf(args.all())
	results := r.callBack(args.all(), parts.or(r.returned))
	return parts.or(r.anyPartOf(results)).or(reach{changeable: everywhere})
}

// callMethod reads a call of a method, on an instance of any type.
func (r *reading) callMethod(instance reach, name string, args arguments) reach {
	item := r.itemOf(instance)
	switch {
	case changingFunctions[name] || reflectingFunctions[name]: // the instance is a module
		return r.callBuiltin("", name, args)
	case name == "append" || name == "appendleft" || name == "add" || name == "insert":
		r.modify(instance, args.all())
		return reach{}
	case name == "pop" || name == "popleft" || name == "setdefault":
		r.modify(instance, args.all())
		return item.or(args.all())
	case changingMethods[name]:
		r.callBack(args.all(), item) // the key of sort
		r.modify(instance, r.anyPartOf(r.itemOf(args.unnamed()).or(args.named())))
		return r.anyPartOf(item)
	case name == "get":
		return item.or(args.all())
	case name == "copy":
		return instance.copied()
	case name == "sub" || name == "subn": // of a pattern, which may call a function for each match
		return r.callUnmodelled(args)
	case name == "finditer":
		return newIterator
	case givesScalar(name):
		return reach{}
	}
	if item.function.itself() { // a field of a named tuple, or an attribute of a function
		item = item.or(r.callEscaped(item, args))
	}
	// What is left gives a view or a new container, as items, union, split and _replace do.
	return r.anyPartOf(item.or(args.all())).inContainer()
}

// givesScalar reports whether every method of this name gives a number, a string, or a tuple of those.
func givesScalar(name string) bool {
	if strings.Contains(name, "split") || strings.HasPrefix(name, "__") {
		return false
	}
	named := func(method *eval.Builtin) bool { return method.Name == name }
	return slices.ContainsFunc(eval.StrType.Methods, named) || slices.ContainsFunc(eval.IntType.Methods, named)
}
