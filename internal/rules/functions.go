package rules

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Functions are those that a file defines. All but Moves may be absent. In a partizan file Moves is left.
type Functions struct {
	Moves, Result, Canonical, Start eval.Value
	Single                          bool // a position is the one argument of moves, not a tuple of them
}

// Functions returns those of Module.
func (f *File) Functions() Functions {
	in := f.main
	return Functions{
		Moves:     in.moves.valueOrAbsent(),
		Result:    in.result.valueOrAbsent(),
		Canonical: in.canonical.valueOrAbsent(),
		Start:     in.start.valueOrAbsent(),
		Single:    in.single,
	}
}

// Classes returns those of Module that a position may hold.
func (f *File) Classes() *shape.Classes { return f.main.classes }

// Entry returns the name and the positional parameters of the function that a
// typed position fills: start if there is one and at is false, else moves or left.
func (f *File) Entry(at bool) (string, []eval.Parameter) {
	if f.main.start != nil && !at {
		return "start", f.main.start.parameters
	}
	return f.main.moves.name, f.main.moves.parameters
}

// function is one of the functions that a rule file defines.
type function struct {
	name       string
	value      eval.Value       // to call; it may be a cache or another wrapper
	definition *eval.Function   // within any wrappers
	parameters []eval.Parameter // the positional ones, and *args
	place      diag.Place
}

func (fn *function) valueOrAbsent() eval.Value {
	if fn == nil {
		return eval.Value{}
	}
	return fn.value
}

func (fn *function) variadic() bool {
	return slices.ContainsFunc(fn.parameters, func(p eval.Parameter) bool { return p.Kind == eval.VarPositional })
}

// takes reports whether the function can be called with so many arguments.
func (fn *function) takes(count int) bool {
	return eval.Takes(fn.parameters, count)
}

// parameterList writes the parameters as Python does, in their brackets.
func (fn *function) parameterList() string {
	names := make([]string, len(fn.parameters))
	for i, p := range fn.parameters {
		names[i] = p.Name
		if p.Kind == eval.VarPositional {
			names[i] = "*" + p.Name
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func (fn *function) String() string { return fn.name + fn.parameterList() }

// findFunctions looks up the rules' functions among the globals, and checks that they fit one another.
func (in *instance) findFunctions() error {
	// One of these that is imported from a module which is not there must not count as left out.
	for _, name := range []string{"moves", "result", "canonical", "start", "show", "misere", "scoring"} {
		if err := in.module.Lacking(name); err != nil {
			return err
		}
	}
	in.classes = shape.FindClasses(in.module)
	var firstErr error
	find := func(name string) *function {
		fn, err := in.findFunction(name)
		if firstErr == nil {
			firstErr = err
		}
		return fn
	}
	in.moves = find("moves")
	in.result = find("result")
	in.canonical = find("canonical")
	in.start = find("start")
	in.show = find("show")
	if firstErr != nil {
		return firstErr
	}
	in.insteadOfDraw, firstErr = in.findInsteadOfDraw()
	if firstErr != nil {
		return firstErr
	}
	in.right = nil
	if in.moves == nil {
		if err := in.findSides(); err != nil {
			return err
		}
	}
	in.single = len(in.moves.definition.Parameters()) == 1 && !in.moves.variadic()
	return in.checkParameters()
}

// findFunction gives nil if the name is not defined.
func (in *instance) findFunction(name string) (*function, error) {
	v, defined := in.module.Global(in.file.options.Prefix + name)
	if !defined {
		return nil, nil
	}
	definition := in.module.Unwrap(v)
	if definition == nil {
		return nil, diag.Inputf("%s must be a function, but it is %s", name, diag.Clip(eval.Describe(v), 40)).
			At(in.file.assignment(name)).Fixf("define it with def, or give this variable another name")
	}
	return in.newFunction(name, v, definition), nil
}

func (in *instance) newFunction(name string, v eval.Value, definition *eval.Function) *function {
	takesKeywords := func(p eval.Parameter) bool { return p.Kind > eval.VarPositional }
	positional := slices.DeleteFunc(slices.Clone(definition.Parameters()), takesKeywords)
	in.detachDefaults(positional)
	for i, p := range positional {
		positional[i].HasOwnType = grundymod.IsOwn(in.module, strings.Trim(p.Annotation, `"'`))
	}
	return &function{name: name, value: v, definition: definition, parameters: positional, place: definition.Place()}
}

// detachDefaults freezes the records and enum members in some parameters' defaults. A default stands in for what was
// not typed, and so like that it is printed, and handed to other copies of the rules.
func (in *instance) detachDefaults(parameters []eval.Parameter) {
	if len(in.classes.Names()) == 0 {
		return
	}
	for i, p := range parameters {
		// This fails only for a value that holds itself, or at a limit. The default then stays as it is.
		_ = in.module.Try(func(t *eval.Thread) { parameters[i].Default = in.classes.Detach(t, p.Default) })
	}
}

// checkParameters makes sure that moves takes a position, and that the others take the same.
func (in *instance) checkParameters() error {
	moves := in.moves
	if len(moves.parameters) == 0 {
		return diag.Inputf("%s has no parameter", moves.name).At(moves.place).
			Fixf("its parameters are the position, as in: def %s(n):", moves.name)
	}
	if moves.variadic() { // a position may then have any length
		return nil
	}
	// Either may have parameters with defaults, which the other lacks.
	differs := func(fn *function) bool {
		return fn != nil && !fn.takes(len(moves.parameters)) && !moves.takes(len(fn.parameters))
	}
	if differs(in.show) && callsFunction(in.file.Syntax().Module, "show") { // it is the file's own helper, and not ours
		in.show = nil
	}
	for _, fn := range []*function{in.result, in.canonical, in.show, in.insteadOfDraw} {
		if differs(fn) {
			return diag.Inputf("%v does not take the position of %v", fn, moves).At(fn.place).
				Fixf("give it the same parameters")
		}
	}
	return nil
}

// callsFunction reports whether some code calls a function of some name anywhere.
func callsFunction(code syntax.Node, name string) (found bool) {
	syntax.Inspect(code, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.Call)
		found = found || isCall && isCallOf(call, name)
		return !found
	})
	return found
}
