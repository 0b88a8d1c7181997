package session

import (
	"context"
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// IsGraphFile reports whether the game was read from a graph, and not from rules.
func (s *Session) IsGraphFile() bool { return s.isGraph }

// PlayNormally turns misère play off, whether the rules or a saved table turned it on.
// It returns the settings that this took, as --set writes them.
func (s *Session) PlayNormally(ctx context.Context) (settings []string, err error) {
	options := s.options
	options.Misere, options.Set = false, maps.Clone(options.Set)
	if slices.Contains(s.Rules.Parameters(), "misere") {
		options.Set["misere"], settings = eval.False, []string{"misere=False"}
	}
	next, err := s.Rules.With(ctx, options)
	if err != nil {
		return nil, err
	}
	if next.Traits.Misere {
		return nil, diag.Inputf("the rules turn misere on in a way that --misere=false cannot undo").
			At(diag.Place{File: s.Name}).Fixf("assign misere once, at the top level")
	}
	s.forget()
	if s.saved != nil {
		s.saved.stale = true
	}
	s.options, s.typed = options, slices.Concat(s.typed, settings)
	s.use(next)
	return settings, nil
}

// CheckSettings makes sure that the named settings have their effect. It fails if the rules discard one.
func (s *Session) CheckSettings(names []string) error {
	for _, name := range names {
		if again := discarding(s.Rules.Syntax(), name); again != nil {
			return diag.Inputf("--set %s would do nothing, since the rules assign it again here", name).
				At(s.Rules.Syntax().Place(again)).Fixf("assign it once")
		}
	}
	return nil
}

// theoryMissesSetting reports whether the rules follow a setting that the theory does not read.
// The theory of an octal game reads its code, and the rules the DIGITS that they make of that.
func (s *Session) theoryMissesSetting() bool {
	_, set := s.options.Set["DIGITS"]
	return set && s.builtIn == "octal"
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
