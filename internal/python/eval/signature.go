package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/params"
)

// ParameterKind is how a parameter takes its argument.
type ParameterKind = params.Kind

// The kinds, as in Python's inspect.
const (
	PositionalOnly = params.PositionalOnly
	Positional     = params.Positional
	VarPositional  = params.VarPositional
	KeywordOnly    = params.KeywordOnly
	VarKeyword     = params.VarKeyword
)

// Parameter is one parameter of a function.
type Parameter struct {
	Name       string
	Kind       ParameterKind
	Default    Value  // absent if there is none
	Annotation string // source text
	// HasOwnType is for a host to set. It says that the annotation is a name which the file itself defines.
	HasOwnType bool
}

// Takes reports whether positional parameters, with any *args last, can take so many arguments.
func Takes(parameters []Parameter, count int) bool {
	if count < len(parameters) {
		firstUnfilled := parameters[count]
		return !firstUnfilled.Default.IsAbsent() || firstUnfilled.Kind == VarPositional
	}
	endsInVarPositional := len(parameters) > 0 && parameters[len(parameters)-1].Kind == VarPositional
	return count == len(parameters) || endsInVarPositional
}

// signature is what a call needs to know of a Python function or a builtin. Package params matches the arguments.
// This adds the tuple of *args, the dict of **kwargs and the messages.
type signature struct {
	shape      params.Signature
	name       string
	parameters []Parameter // of a Python function, with their defaults; nil for a builtin
	required   int         // how many of the positional parameters have no default
	plain      bool        // there is no *args or **kwargs, and no keyword-only parameter without a default
	self       int         // 1 for a method, whose first parameter its callers do not count, and otherwise 0
}

func newSignature(name string, parameters []params.Parameter) *signature {
	s := &signature{shape: params.New(parameters...), name: name, plain: true}
	for _, p := range parameters {
		switch {
		case p.Optional:
		case p.Kind <= Positional:
			s.required++
		default:
			s.plain = false
		}
	}
	return s
}

// builtinSignature reads the signature of a Builtin. A method gets a nameless first parameter for its instance.
func builtinSignature(b *Builtin, self int) *signature {
	var parameters []params.Parameter
	if self == withInstance {
		parameters = append(parameters, params.Parameter{Kind: PositionalOnly})
	}
	parameters = append(parameters, params.Parse(b.Signature).Parameters...)
	s := newSignature(b.Name, parameters)
	s.self = self
	return s
}

// functionSignature makes the signature of a def or a lambda. defaults has the code of each default, by the index of
// its parameter. Their values are not known until the definition is run: see withDefaults.
func functionSignature(c *code, defaults map[int]expr) *signature {
	parameters := make([]params.Parameter, len(c.parameters))
	for i, p := range c.parameters {
		parameters[i] = params.Parameter{Name: p.Name, Kind: p.Kind, Optional: defaults[i] != nil}
	}
	s := newSignature(c.name, parameters)
	s.parameters = c.parameters
	return s
}

// withDefaults evaluates the defaults, from left to right, and returns a copy of the signature that has them.
func (s *signature) withDefaults(f *frame, defaults map[int]expr) *signature {
	clone := *s
	clone.parameters = slices.Clone(s.parameters)
	for i := range clone.parameters {
		if fallback := defaults[i]; fallback != nil {
			clone.parameters[i].Default = fallback(f)
		}
	}
	return &clone
}

// fillsExactly reports whether so many positional arguments fill every parameter, so that they need no matching.
func (s *signature) fillsExactly(count int) bool {
	return s.shape.Positional == count && len(s.shape.Parameters) == count
}

// bind puts the arguments in slots, which must be absent to begin with. The last len(names) arguments are keyword
// arguments. An omitted parameter is left absent, and so is **kwargs if it would be empty.
func (s *signature) bind(t *Thread, slots, args []Value, names []string) {
	surplus, mismatch := params.Bind(&s.shape, slots, args, names)
	byPlace := len(args) - len(names)
	if mismatch != nil {
		panic(s.typeError(mismatch, byPlace))
	}
	if s.shape.HasVarPositional() {
		slots[s.shape.Positional] = Tuple(t.cloneItems(surplus.Positional)...)
	}
	if len(surplus.Keywords) > 0 {
		keywords := new(Dict)
		for _, k := range surplus.Keywords {
			keywords.Set(t, Str(names[k]), args[byPlace+k])
		}
		slots[len(s.shape.Parameters)-1] = keywords.Value()
	}
}

// typeError puts a mismatch into words. byPlace is how many positional arguments the call had.
func (s *signature) typeError(mismatch *params.Mismatch, byPlace int) *Exception {
	switch mismatch.Fault {
	case params.TooMany:
		most := diag.Count(int64(s.shape.Positional-s.self), "positional argument")
		return Raise(TypeError, "%s() takes at most %s, but was given %d", s.name, most, byPlace-s.self)
	case params.GivenTwice:
		return Raise(TypeError, "%s() got two values for the argument '%s'", s.name, mismatch.Name)
	case params.Missing:
		return Raise(TypeError, "%s() is missing its argument '%s'", s.name, mismatch.Name)
	}
	var known []string
	for _, p := range s.shape.Parameters {
		known = append(known, p.Name)
	}
	e := Raise(TypeError, "%s() got an unexpected keyword argument '%s'", s.name, mismatch.Name)
	return e.suggest(mismatch.Name, known)
}
