// Package params matches the arguments of a call to the parameters of a function, by Python's rules.
//
// The evaluator, the native tier and the prover each have values of their own, and all bind them here.
// A Signature lists the parameters, Parse reads one from text, and Bind does the matching.
package params

import (
	"slices"
	"strings"
)

// Kind is how a parameter takes its argument.
type Kind uint8

// The kinds, as in Python's inspect, in the order in which parameters have them.
const (
	PositionalOnly Kind = iota
	Positional
	VarPositional // *args
	KeywordOnly
	VarKeyword // **kwargs
)

// Parameter is one parameter of a function.
type Parameter struct {
	Name     string
	Kind     Kind
	Optional bool // it has a default
}

// Signature is the parameters of a function.
type Signature struct {
	Parameters []Parameter
	Positional int // how many of the first can be filled by place
}

// New makes a signature.
func New(parameters ...Parameter) Signature {
	s := Signature{Parameters: parameters}
	for _, p := range parameters {
		if p.Kind <= Positional {
			s.Positional++
		}
	}
	return s
}

// Parse reads a signature that is written as in Python, but with nothing after the = of
// an optional parameter: "iterable, /, *, key=, reverse=". The commas may be left out.
func Parse(text string) Signature {
	var parameters []Parameter
	kind := Positional
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		name := strings.Trim(word, "*=")
		switch {
		case word == "/":
			for i := range parameters {
				parameters[i].Kind = PositionalOnly
			}
		case word == "*":
			kind = KeywordOnly
		case strings.HasPrefix(word, "**"):
			parameters = append(parameters, Parameter{Name: name, Kind: VarKeyword})
		case strings.HasPrefix(word, "*"):
			parameters = append(parameters, Parameter{Name: name, Kind: VarPositional})
			kind = KeywordOnly
		default:
			parameters = append(parameters, Parameter{Name: name, Kind: kind, Optional: strings.HasSuffix(word, "=")})
		}
	}
	return New(parameters...)
}

// HasVarPositional reports whether there is a *args. Its index is then s.Positional.
func (s *Signature) HasVarPositional() bool {
	return s.Positional < len(s.Parameters) && s.Parameters[s.Positional].Kind == VarPositional
}

// HasVarKeyword reports whether there is a **kwargs. It is then the last parameter.
func (s *Signature) HasVarKeyword() bool {
	return len(s.Parameters) > 0 && s.Parameters[len(s.Parameters)-1].Kind == VarKeyword
}

// Fault is a way in which arguments fail to match.
type Fault uint8

// The faults.
const (
	TooMany        Fault = iota // positional arguments
	GivenTwice                  // by place and by keyword
	UnknownKeyword              // no parameter has that name
	Missing                     // a parameter with no default
)

// Mismatch is a call for which Python raises a TypeError.
type Mismatch struct {
	Fault Fault
	Name  string // of the parameter or the keyword; "" for TooMany
}

// Surplus is the arguments that go to *args and **kwargs. Each reader of Python makes its own tuple and dict of them.
type Surplus[V any] struct {
	Positional []V   // a part of the arguments, not a copy
	Keywords   []int // indices among the keywords
}

// Bind puts each argument in the slot of its parameter. The last len(keywords) arguments are keyword arguments.
// There is a slot for each parameter at least, and each starts as the zero V, which no argument may be.
// That of an omitted parameter stays so, as do those of *args and **kwargs.
func Bind[V comparable](s *Signature, slots, args []V, keywords []string) (surplus Surplus[V], _ *Mismatch) {
	var empty V
	byPlace, byKeyword := args[:len(args)-len(keywords)], args[len(args)-len(keywords):]

	placed := copy(slots[:s.Positional], byPlace)
	surplus.Positional = byPlace[placed:]
	if len(surplus.Positional) > 0 && !s.HasVarPositional() {
		return surplus, &Mismatch{Fault: TooMany}
	}

	for k, keyword := range keywords {
		i := s.indexOfKeyword(keyword)
		switch {
		case i >= 0 && slots[i] == empty:
			slots[i] = byKeyword[k]
		case i >= 0:
			return surplus, &Mismatch{GivenTwice, keyword}
		case s.HasVarKeyword():
			surplus.Keywords = append(surplus.Keywords, k)
		default:
			return surplus, &Mismatch{UnknownKeyword, keyword}
		}
	}

	for i := placed; i < len(s.Parameters); i++ {
		p := &s.Parameters[i]
		required := !p.Optional && p.Kind != VarPositional && p.Kind != VarKeyword
		if required && slots[i] == empty {
			return surplus, &Mismatch{Missing, p.Name}
		}
	}
	return surplus, nil
}

// indexOfKeyword gives the index of the parameter that a keyword names, or -1.
func (s *Signature) indexOfKeyword(keyword string) int {
	return slices.IndexFunc(s.Parameters, func(p Parameter) bool {
		return p.Name == keyword && (p.Kind == Positional || p.Kind == KeywordOnly)
	})
}
