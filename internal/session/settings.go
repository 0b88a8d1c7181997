package session

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// setOption is the one that gives a parameter of the rules another value.
const setOption = diag.Option("set")

func (s *Session) reader(ctx context.Context) *input.Reader {
	return input.NewReader(ctx, s.options.Limits).WithClasses(s.Rules.Module(), s.Rules.Classes())
}

// readSettings reads those that were typed, each as NAME=VALUE. Of two for one name, the later counts.
func (s *Session) readSettings(ctx context.Context, typed []string) error {
	s.typedSettings = typed
	texts := map[string]string{}
	for _, assignment := range typed {
		setting, err := input.NewReader(ctx, s.options.Limits).Setting(assignment)
		if err != nil {
			return err
		}
		s.Sweeps = slices.DeleteFunc(s.Sweeps, func(a input.Axis) bool { return a.Name == setting.Name })
		if setting.Range != nil {
			s.Sweeps = append(s.Sweeps, input.Axis{Name: setting.Name, Items: setting.Range})
			setting.Value = setting.Range.At(0)
		}
		_, texts[setting.Name], _ = strings.Cut(assignment, "=")
		s.options.Set[setting.Name] = setting.Value
	}
	// How a word is best read depends on the value that it replaces, which is not known until the rules run.
	s.options.Adapt = func(name string, original, given eval.Value) eval.Value {
		if text, wasTyped := texts[name]; wasTyped {
			return input.Like(original, given, text)
		}
		return given
	}
	return nil
}

// Sweep reloads the rules with a value for each swept setting.
func (s *Session) Sweep(ctx context.Context, settings []eval.Value) error {
	options := s.options
	options.Set = maps.Clone(options.Set)
	for i, value := range settings {
		options.Set[s.Sweeps[i].Name] = value
	}
	if maps.Equal(options.Set, s.options.Set) {
		return nil
	}
	file, err := s.Rules.With(ctx, options)
	if err != nil {
		return err
	}
	s.change(options, file)
	return nil
}

// PlayNormally turns misère play off, whether the rules or a saved table turned it on.
// It returns the settings that this took, each as NAME=VALUE.
func (s *Session) PlayNormally(ctx context.Context) (settings []string, err error) {
	options := s.options
	options.Misere = false
	options.Set = maps.Clone(options.Set)
	if slices.Contains(s.Rules.Parameters(), "misere") {
		options.Set["misere"] = eval.False
		settings = []string{"misere=False"}
	}
	next, err := s.Rules.With(ctx, options)
	if err != nil {
		return nil, err
	}
	if next.Traits.Misere {
		return nil, diag.Inputf("the rules turn misere on in a way that %v=false cannot undo", diag.Option("misere")).
			At(diag.Place{File: s.Name}).Fixf("assign misere once, at the top level")
	}
	s.typedSettings = slices.Concat(s.typedSettings, settings)
	s.change(options, next)
	return settings, nil
}

// CheckSettings makes sure that the named settings have their effect. It fails if the rules discard one.
func (s *Session) CheckSettings(names []string) error {
	for _, name := range names {
		if again := discarding(s.Rules.Syntax(), name); again != nil {
			return diag.Inputf("%v %s would do nothing, since the rules assign it again here", setOption, name).
				At(s.Rules.Syntax().Place(again)).Fixf("assign it once")
		}
	}
	return nil
}

// discarding finds where the top level assigns a name afresh, before it has read the first value, for which a
// setting stands in. It gives nil if there is no such place.
func discarding(file *syntax.File, name string) syntax.Node {
	assigned := false
	for _, statement := range file.Module.Body {
		target := assignmentTo(statement, name)
		switch {
		case !assigned:
			assigned = target != nil
		case mayRead(statement, name):
			return nil
		case target != nil:
			return target
		}
	}
	return nil
}

// assignmentTo gives the name's node if a statement is an assignment to it, and otherwise nil.
func assignmentTo(statement syntax.Stmt, name string) syntax.Node {
	var targets []syntax.Expr
	switch statement := statement.(type) {
	case *syntax.Assign:
		targets = statement.Targets
	case *syntax.AnnAssign:
		if statement.Value != nil {
			targets = []syntax.Expr{statement.Target}
		}
	}
	for _, target := range targets {
		if node, is := target.(*syntax.Name); is && node.ID == name {
			return node
		}
	}
	return nil
}

// mayRead reports whether running a statement may read a global. Any call may.
func mayRead(statement syntax.Stmt, name string) (reads bool) {
	syntax.Inspect(statement, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Call, *syntax.AugAssign:
			reads = true
		case *syntax.Name:
			reads = reads || node.ID == name && node.Ctx == syntax.Load
		}
		return !reads
	})
	return reads
}
