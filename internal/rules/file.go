package rules

import (
	"context"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Options change a rule file's game, and how it is run.
type Options struct {
	Set map[string]eval.Value // stand in for top-level assignments
	// Adapt, unless it is nil, may change a setting to suit the value that it replaces.
	Adapt  func(name string, original, given eval.Value) eval.Value
	Misere bool
	Turn   game.Side // who moves first, in a partizan game
	Limits game.Limits
	Print  io.Writer // for the rules' print; nil discards. It must be safe for concurrent use.
	// Evaluate keeps the rules out of the native tier.
	Evaluate bool
	Slow     *SlowWatch // may be nil
	// Prefix begins the names of moves, start and the other functions, in a text that has the rules of two games.
	Prefix string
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
	// EndsAtAnyPart says that a verdict of result on one part of a sum ends the whole game.
	EndsAtAnyPart bool

	program  *eval.Program
	options  Options
	main     *instance     // that of the File's own goroutine
	loadTime time.Duration // about what another instance costs
	changes  changes
	widening *widening // which copies of the File share
	choice   *formChoice

	// started holds the arguments of a call of start that every instance makes, or is nil.
	started []eval.Value
	setup   *Setup // what that call left for play
}

// Load runs a rule file's top level and checks what it defines.
func Load(ctx context.Context, name string, source []byte, options Options) (*File, error) {
	program, err := eval.Compile(name, source)
	if err != nil {
		return nil, err
	}
	return load(ctx, name, program, options)
}

// With loads the same text with other options.
func (f *File) With(ctx context.Context, options Options) (*File, error) {
	return load(ctx, f.Name, f.program, options)
}

func load(ctx context.Context, name string, program *eval.Program, options Options) (*File, error) {
	known := program.Parameters()
	for _, setting := range slices.Sorted(maps.Keys(options.Set)) {
		if !slices.Contains(known, setting) {
			return nil, unknownParameter(name, setting, known)
		}
	}
	f := &File{Name: name, program: program, options: options, widening: new(widening)}
	f.choice = &formChoice{asksForList: asksForList(program.File)}
	began := time.Now()
	main, err := f.newInstance(ctx, options.Print)
	if err != nil {
		return nil, err
	}
	f.loadTime = time.Since(began)
	f.main = main
	f.chooseNames()
	f.StartChangesGlobals = main.changeBy(main.start) != nil
	f.findChanges()
	f.Traits = game.Traits{
		Misere:   options.Misere || main.isOn("misere"),
		Scoring:  main.isOn("scoring"),
		Partizan: main.right != nil,
	}
	if err := f.checkTurn(); err != nil {
		return nil, err
	}
	if f.Traits.Misere && f.Traits.Scoring {
		return nil, diag.Inputf("a scoring game has no misère form").At(f.assignment("scoring")).
			Fixf("drop misere, and negate the points instead")
	}
	if err := f.findMeaning(); err != nil {
		return nil, err
	}
	return f, nil
}

// Evaluated gives the same file, but kept out of the native tier, and with globals that no move has touched.
func (f *File) Evaluated(ctx context.Context) (*File, error) {
	other := *f
	other.options.Evaluate = true
	main, err := other.newInstance(ctx, nil)
	if err != nil {
		return nil, err
	}
	other.main = main
	return &other, nil
}

// Doc returns the rules in words.
func (f *File) Doc() string { return f.program.Doc() }

// Parameters lists the names that Options.Set may hold.
func (f *File) Parameters() []string { return f.program.Parameters() }

// Syntax returns the file as it was parsed.
func (f *File) Syntax() *syntax.File { return f.program.File }

// Module returns the file's globals, for expressions to see.
func (f *File) Module() *eval.Module { return f.main.module }

// assignment finds where the top level last binds a name.
func (f *File) assignment(name string) diag.Place {
	place := diag.Place{File: f.Name}
	syntax.Inspect(f.Syntax().Module, func(node syntax.Node) bool {
		if n, isName := node.(*syntax.Name); isName && n.ID == name && n.Ctx == syntax.Store {
			place = f.Syntax().Place(n)
		}
		_, isFunction := node.(*syntax.FunctionDef)
		return !isFunction
	})
	return place
}
