package eval

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
)

// ParameterKind is how a parameter takes its argument.
type ParameterKind uint8

// The kinds, as in Python's inspect.
const (
	PositionalOnly ParameterKind = iota
	Positional
	VarPositional
	KeywordOnly
	VarKeyword
)

// Parameter is one parameter of a function.
type Parameter struct {
	Name       string
	Kind       ParameterKind
	Default    Value  // absent if there is none
	Annotation string // source text
}

// signature matches arguments with parameters, for Python functions and builtins alike.
type signature struct {
	name       string
	parameters []Parameter
	positional int
	required   int  // of the positional ones
	plain      bool // there is no *args or **kwargs, and no keyword-only parameter without a default
	self       int  // 1 for a method, whose first parameter its callers do not count
}

func newSignature(name string, parameters []Parameter) *signature {
	s := &signature{name: name, parameters: parameters, plain: true}
	for _, p := range parameters {
		switch {
		case p.Kind <= Positional:
			s.positional++
			if p.Default.IsAbsent() {
				s.required++
			}
		case p.Default.IsAbsent():
			s.plain = false
		}
	}
	return s
}

// parseSignature reads that of a Builtin. Optional parameters get None as a mark.
func parseSignature(b *Builtin, self int) *signature {
	parameters, kind := make([]Parameter, self), Positional
	for word := range strings.FieldsSeq(strings.ReplaceAll(b.Signature, ",", " ")) {
		p := Parameter{Name: strings.Trim(word, "*="), Kind: kind}
		switch {
		case word == "/":
			for i := range parameters {
				parameters[i].Kind = PositionalOnly
			}
			continue
		case strings.HasPrefix(word, "**"):
			p.Kind = VarKeyword
		case strings.HasPrefix(word, "*"):
			p.Kind, kind = VarPositional, KeywordOnly
		case strings.HasSuffix(word, "="):
			p.Default = None
		}
		if p.Name != "" {
			parameters = append(parameters, p)
		}
	}
	s := newSignature(b.Name, parameters)
	s.self = self
	return s
}

// bind fills slots, which are absent, with the arguments. It leaves an omitted
// parameter absent, and **kwargs too if it would be empty.
func (s *signature) bind(t *Thread, slots, args []Value, names []string) {
	given, count := args[:len(args)-len(names)], len(s.parameters)
	taken := copy(slots[:s.positional], given)
	if s.positional < count && s.parameters[s.positional].Kind == VarPositional {
		slots[s.positional] = Tuple(slices.Clone(given[taken:])...)
	} else if taken < len(given) {
		panic(Raise(TypeError, "%s() takes at most %s, but was given %d", s.name, diag.Count(int64(s.positional-s.self), "positional argument"), len(given)-s.self))
	}
	for k, name := range names {
		i := slices.IndexFunc(s.parameters, func(p Parameter) bool { return p.Name == name && (p.Kind == Positional || p.Kind == KeywordOnly) })
		switch value := args[len(given)+k]; {
		case i >= 0 && slots[i].IsAbsent():
			slots[i] = value
		case i >= 0:
			panic(Raise(TypeError, "%s() got two values for the argument '%s'", s.name, name))
		case count > 0 && s.parameters[count-1].Kind == VarKeyword:
			if slots[count-1].IsAbsent() {
				slots[count-1] = new(Dict).Value()
			}
			slots[count-1].Dict().Set(t, Str(name), value)
		default:
			var known []string
			for _, p := range s.parameters {
				known = append(known, p.Name)
			}
			panic(Raise(TypeError, "%s() got an unexpected keyword argument '%s'", s.name, name).suggest(name, known))
		}
	}
	for i := taken; i < count; i++ {
		if p := &s.parameters[i]; slots[i].IsAbsent() && p.Default.IsAbsent() && p.Kind != VarKeyword {
			panic(Raise(TypeError, "%s() is missing its argument '%s'", s.name, p.Name))
		}
	}
}

// Takes reports whether positional parameters, with any *args last, can take so many arguments.
func Takes(parameters []Parameter, count int) bool {
	if count < len(parameters) {
		return !parameters[count].Default.IsAbsent() || parameters[count].Kind == VarPositional
	}
	return count == len(parameters) || len(parameters) > 0 && parameters[len(parameters)-1].Kind == VarPositional
}
