// Package rules makes a game of a rule file.
//
// file.go loads and checks the file. instance.go calls its functions and checks
// what they give, with the messages of mistakes.go. moves.go lists moves as a
// person sees them, and game.go as a solver does, by the tier that tier.go picks.
// ending.go says whether play has ended.
//
// Three files keep answers right where rules have effects or machine code has faults. start.go gives a
// start that changes globals a file of its own, repeat.go checks that moves does not depend on earlier
// calls, and spot_check.go holds machine code against the evaluator.
package rules

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// Options change a rule file's game, and how it is run.
type Options struct {
	Set map[string]eval.Value // stand in for top-level assignments
	// Adapt, unless it is nil, may change a setting to suit the value that it replaces.
	Adapt  func(name string, original, given eval.Value) eval.Value
	Misere bool
	Limits game.Limits
	Print  io.Writer // for the rules' print; nil discards. It must be safe for concurrent use.
	// Evaluate keeps the rules out of the native tier.
	Evaluate bool
	// Direct, unless it is nil, is the same game in Go. The rules may import its library.
	Direct Direct
}

// Direct is a game in Go that stands behind a rule file, and is solved in its place.
type Direct interface {
	Library() *eval.Library
	Encode(args eval.Value) game.Position
	Describe(game.Position) string
	NewExpander(context.Context) (game.Expander, error)
}

// File is a loaded rule file. It is for one goroutine at a time.
type File struct {
	Name   string
	Traits game.Traits
	// StartChangesGlobals says that start may leave something behind, in a global or any other value that
	// outlasts the call. Each call of it then has a File of its own.
	StartChangesGlobals bool

	program *eval.Program
	options Options
	main    *instance
	// started holds the arguments of a call of start that every instance makes, or is nil.
	started []eval.Value
	setup   *Setup // what that call left for play
	changes changes
	// loadTime is about what a new instance costs.
	loadTime time.Duration
}

// Load runs a rule file's top level and checks what it defines.
func Load(ctx context.Context, name string, source []byte, options Options) (*File, error) {
	program, err := eval.Compile(name, source)
	if err != nil {
		return nil, err
	}
	return (&File{Name: name, program: program}).With(ctx, options)
}

// With loads the same text with other options.
func (f *File) With(ctx context.Context, options Options) (_ *File, err error) {
	f = &File{Name: f.Name, program: f.program, options: options}
	known := f.program.Parameters()
	for _, name := range slices.Sorted(maps.Keys(options.Set)) {
		if !slices.Contains(known, name) {
			return nil, unknownParameter(f.Name, name, known)
		}
	}
	began := time.Now()
	f.main, err = f.newInstance(ctx, options.Print)
	if err != nil {
		return nil, err
	}
	f.loadTime = time.Since(began)
	f.StartChangesGlobals = f.main.changeBy(f.main.start) != nil
	f.findChanges()
	flag := func(name string) bool {
		v, _ := f.main.module.Global(name)
		return v.Truth()
	}
	f.Traits = game.Traits{Misere: options.Misere || flag("misere"), Scoring: flag("scoring"), Judged: f.main.result != nil}
	if f.Traits.Misere && f.Traits.Scoring {
		return nil, diag.Inputf("a scoring game has no misère form").At(f.assignment("scoring")).Fixf("drop misere, and negate the points instead")
	}
	return f, nil
}

// function is one of the functions that a rule file defines.
type function struct {
	name       string
	value      eval.Value
	parameters []eval.Parameter // the positional ones, and *args
	place      diag.Place
}

func (fn *function) variadic() bool {
	return slices.ContainsFunc(fn.parameters, func(p eval.Parameter) bool { return p.Kind == eval.VarPositional })
}

// takes reports whether the function can be called with so many arguments.
func (fn *function) takes(count int) bool {
	return eval.Takes(fn.parameters, count)
}

func (fn *function) String() string {
	names := make([]string, len(fn.parameters))
	for i, p := range fn.parameters {
		names[i] = p.Name
		if p.Kind == eval.VarPositional {
			names[i] = "*" + p.Name
		}
	}
	return fn.name + "(" + strings.Join(names, ", ") + ")"
}

// newInstance runs the top level, and any setup. What those print goes to print, which may be nil,
// so that it is shown once and not once for each worker.
func (f *File) newInstance(ctx context.Context, print io.Writer) (*instance, error) {
	output := &struct{ io.Writer }{io.Discard}
	if print != nil {
		output.Writer = print
	}
	libraries := grundymod.Libraries()
	if f.options.Direct != nil {
		libraries = append(libraries, f.options.Direct.Library())
	}
	module, err := f.program.Run(ctx, eval.Config{Libraries: libraries, Print: output, Overrides: f.options.Set, Adapt: f.options.Adapt, Limits: f.options.Limits})
	if err != nil {
		return nil, err
	}
	in := &instance{file: f, module: module, output: &output.Writer}
	if err := in.findFunctions(); err != nil {
		return nil, err
	}
	if f.started != nil {
		err = in.try(ctx, eval.Value{}, func(t *eval.Thread) { in.callStart(t, f.started) })
	}
	if f.options.Print != nil {
		output.Writer = f.options.Print
	}
	return in, err
}

func (in *instance) findFunctions() error {
	// One of these that is imported from a module which is not there must not count as left out.
	for _, name := range []string{"moves", "result", "canonical", "start", "show", "misere", "scoring"} {
		if err := in.module.Lacking(name); err != nil {
			return err
		}
	}
	for _, row := range []struct {
		name string
		to   **function
	}{{"moves", &in.moves}, {"result", &in.result}, {"canonical", &in.canonical}, {"start", &in.start}, {"show", &in.show}} {
		v, defined := in.module.Global(row.name)
		if !defined {
			continue
		}
		inner := in.module.Unwrap(v)
		if inner == nil {
			return diag.Inputf("%s must be a function, but it is %s", row.name, diag.Clip(eval.Describe(v), 40)).At(in.file.assignment(row.name)).
				Fixf("define it with def, or give this variable another name")
		}
		fn := &function{name: row.name, value: v, place: inner.Place()}
		fn.parameters = slices.DeleteFunc(slices.Clone(inner.Parameters()), func(p eval.Parameter) bool { return p.Kind > eval.VarPositional })
		*row.to = fn
		if fn == in.moves {
			in.single = len(inner.Parameters()) == 1 && !fn.variadic()
		}
	}
	if in.moves == nil {
		return in.missingMoves()
	}
	if len(in.moves.parameters) == 0 {
		return diag.Inputf("moves has no parameter").At(in.moves.place).Fixf("its parameters are the position, as in: def moves(n):")
	}
	for _, fn := range []*function{in.result, in.canonical, in.show} {
		if fn != nil && !in.moves.variadic() && !fn.takes(len(in.moves.parameters)) && !in.moves.takes(len(fn.parameters)) {
			return diag.Inputf("%v does not take the position of %v", fn, in.moves).At(fn.place).Fixf("give it the same parameters")
		}
	}
	return nil
}

// assignment finds where the top level last binds a name.
func (f *File) assignment(name string) diag.Place {
	place := diag.Place{File: f.Name}
	syntax.Inspect(f.program.File.Module, func(node syntax.Node) bool {
		if n, ok := node.(*syntax.Name); ok && n.ID == name && n.Ctx == syntax.Store {
			place = f.program.File.Place(n)
		}
		_, inner := node.(*syntax.FunctionDef)
		return !inner
	})
	return place
}

// Doc returns the rules in words.
func (f *File) Doc() string { return f.program.Doc() }

// Parameters lists the names that Options.Set may hold.
func (f *File) Parameters() []string { return f.program.Parameters() }

// Functions are those that a file defines. All but Moves may be absent.
type Functions struct {
	Moves, Result, Canonical, Start eval.Value
	Single                          bool // a position is the one argument of moves, not a tuple of them
}

// Functions returns those of Module.
func (f *File) Functions() Functions {
	value := func(fn *function) (v eval.Value) {
		if fn != nil {
			v = fn.value
		}
		return v
	}
	in := f.main
	return Functions{value(in.moves), value(in.result), value(in.canonical), value(in.start), in.single}
}

// Syntax returns the file as it was parsed.
func (f *File) Syntax() *syntax.File { return f.program.File }

// Module returns the file's globals, for expressions to see.
func (f *File) Module() *eval.Module { return f.main.module }

// Entry returns the name and the positional parameters of the function that a
// typed position fills: start if there is one and at is false, else moves.
func (f *File) Entry(at bool) (string, []eval.Parameter) {
	if f.main.start != nil && !at {
		return "start", f.main.start.parameters
	}
	return "moves", f.main.moves.parameters
}
