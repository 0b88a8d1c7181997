package rules

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// In release 1 a named tuple in a position became a plain one: in what the rules got back, in print, in JSON and in
// saved tables. A file that worked so stays so. It keeps the type of its named tuples only if it has a class statement,
// tests for that type, or shows a mismatch (see lists.go) without it. The type is a part of the position, so the
// mismatch is sought before the first position is made. Once a file keeps the type, it does so for good.

// mostNameTrials is how many of a file's first positions are played from, to look for a mismatch.
const mostNameTrials = 8

// KeepsClasses reports whether the file has classes, and its positions hold their instances as such.
func (f *File) KeepsClasses() bool {
	return len(f.Classes().Names()) > 0 && !f.choice.dropsNames.Load()
}

// chooseNames makes the first choice for a file that has just been loaded.
func (f *File) chooseNames() {
	names := f.Classes().Names()
	asked := typesAskedFor(f.Syntax())
	isAskedFor := slices.ContainsFunc(names, func(name string) bool { return asked[name] })
	if len(names) == 0 || len(f.Module().Classes()) > 0 || isAskedFor {
		return
	}
	fields := []string{"_replace", "_asdict", "_fields"}
	for _, name := range names {
		typ := f.Classes().Named(name)
		if typ.User != nil { // as one that Enum(...) makes
			return
		}
		fields = append(fields, typ.FieldNames()...)
	}
	if probesAttribute(f.Syntax(), fields) {
		return
	}
	f.choice.dropsNames.Store(true)
	if readsAttribute(f.Syntax(), fields) {
		f.choice.nameTrials = mostNameTrials
		f.choice.mayNeedNames = true
	}
}

// readsAttribute reports whether a file has one of some names after a dot, or in quotes as attrgetter takes it.
func readsAttribute(file *syntax.File, names []string) (found bool) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Attribute:
			found = found || slices.Contains(names, n.Attr)
		case *syntax.Name:
			found = found || n.ID == "getattr" || n.ID == "attrgetter"
		}
		return !found
	})
	return found
}

// probesAttribute reports whether a file asks for one of some names in a way that a plain tuple answers with no error:
// by hasattr, or by getattr with a default.
func probesAttribute(file *syntax.File, names []string) (found bool) {
	syntax.Inspect(file.Module, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.Call)
		if !isCall {
			return !found
		}
		if isCallOf(call, "hasattr") && len(call.Args) == 2 || isCallOf(call, "getattr") && len(call.Args) == 3 {
			name, isLiteral := eval.Literal(call.Args[1])
			found = found || !isLiteral || name.Kind() == eval.KindStr && slices.Contains(names, name.Str())
		}
		return !found
	})
	return found
}

// heldClasses gives those whose instances a position holds as such.
func (in *instance) heldClasses() *shape.Classes {
	if in.dropsNames {
		return shape.NoClasses
	}
	return in.classes
}

// firstParts is appendParts for a first position.
func (in *instance) firstParts(ctx context.Context, t *eval.Thread, position eval.Value) State {
	in.dropsNames = in.file.choice.dropsNames.Load()
	state := in.appendParts(t, nil, position)
	if !in.dropsNames || !in.file.needsNames(ctx, state) {
		return state
	}
	in.dropsNames = false
	return in.appendParts(t, nil, position)
}

// needsNames plays from a first state with plain tuples. At a mismatch the file goes over to keeping named tuples.
func (f *File) needsNames(ctx context.Context, state State) bool {
	c := f.choice
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.nameTrials == 0 {
		return false
	}
	c.nameTrials--
	tr := &trial{file: f}
	for _, part := range state {
		tr.roots = append(tr.roots, part.Args)
	}
	if tr.run(ctx, f.Form()).mismatched {
		c.dropsNames.Store(false)
	}
	return !c.dropsNames.Load()
}
