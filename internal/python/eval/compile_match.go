package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// matcher tests a value against a pattern, and pushes what it captures on to
// Thread.args as pairs of a store's number and a value. They are stored only
// once the whole pattern has matched.
type matcher func(*frame, Value) bool

// patternCompiler compiles the patterns of one match statement.
type patternCompiler struct {
	*compiler
	stores []setter // of the names that the patterns capture
}

// matchCase is a compiled case clause.
type matchCase struct {
	matches matcher
	guard   expr
	body    stmt
}

func (c *compiler) match(n *syntax.Match) stmt {
	p := &patternCompiler{compiler: c}
	subject := c.expr(n.Subject)
	cases := make([]matchCase, len(n.Cases))
	for i, clause := range n.Cases {
		cases[i] = matchCase{p.pattern(clause.Pattern), c.optional(clause.Guard, True), c.block(clause.Body)}
	}
	suspends := c.suspends(n)
	chosen := c.temporary() // the index of the case to resume
	at := c.site(n)
	return func(f *frame) flow {
		if suspends && f.gen.resuming {
			return cases[f.mark(chosen)].body(f)
		}
		v := subject(f)
		base := len(f.t.args)
		for i, clause := range cases {
			f.at = at
			matched := clause.matches(f, v)
			if matched {
				p.storeCaptures(f, f.t.args[base:])
			}
			f.t.args = f.t.args[:base]
			if matched && clause.guard(f).Truth() {
				f.setMark(chosen, i)
				return clause.body(f)
			}
		}
		return onward
	}
}

// storeCaptures assigns what a matcher has pushed.
func (p *patternCompiler) storeCaptures(f *frame, pairs []Value) {
	for i := 0; i < len(pairs); i += 2 {
		number := pairs[i]
		captured := pairs[i+1]
		p.stores[number.Int()](f, captured)
	}
}

// capture compiles a pattern that matches anything, and gives it a name unless that is "".
func (p *patternCompiler) capture(name string) matcher {
	number := Int(int64(len(p.stores)))
	p.stores = append(p.stores, p.capturing(name))
	return func(f *frame, v Value) bool {
		f.t.args = append(f.t.args, number, v)
		return true
	}
}

func (p *patternCompiler) patterns(nodes []syntax.Pattern) []matcher {
	matchers := make([]matcher, len(nodes))
	for i, node := range nodes {
		matchers[i] = p.pattern(node)
	}
	return matchers
}

// matchAll matches each item against its pattern. An absent item is a key or an attribute that the subject lacks.
func matchAll(f *frame, matchers []matcher, items []Value) bool {
	for i, matches := range matchers {
		if items[i].IsAbsent() || !matches(f, items[i]) {
			return false
		}
	}
	return true
}

func (p *patternCompiler) pattern(node syntax.Pattern) matcher {
	switch n := node.(type) {
	case *syntax.MatchValue:
		value := p.expr(n.Value)
		return func(f *frame, v Value) bool { return f.t.Compare(Eq, v, value(f)) }
	case *syntax.MatchSingleton:
		value, _ := constantValue(n.Value)
		return func(_ *frame, v Value) bool { return v == value }
	case *syntax.MatchStar:
		return p.capture(n.Name)
	case *syntax.MatchAs:
		capture := p.capture(n.Name)
		if n.Pattern == nil {
			return capture
		}
		inner := p.pattern(n.Pattern)
		return func(f *frame, v Value) bool { return inner(f, v) && capture(f, v) }
	case *syntax.MatchOr:
		choices := p.patterns(n.Patterns)
		return func(f *frame, v Value) bool {
			base := len(f.t.args)
			return slices.ContainsFunc(choices, func(matches matcher) bool {
				f.t.args = f.t.args[:base] // drop what the last choice captured before it failed
				return matches(f, v)
			})
		}
	case *syntax.MatchSequence:
		return p.sequence(n)
	case *syntax.MatchMapping:
		return p.mapping(n)
	}
	return p.class(node.(*syntax.MatchClass))
}

func (p *patternCompiler) sequence(n *syntax.MatchSequence) matcher {
	matchers := p.patterns(n.Patterns)
	star := slices.IndexFunc(n.Patterns, func(item syntax.Pattern) bool {
		_, starred := item.(*syntax.MatchStar)
		return starred
	})
	return func(f *frame, v Value) bool {
		if !v.isSequence() && !v.Type().Sequence {
			checkMatchable(v, "Sequence")
			return false
		}
		items := f.t.view(v)
		if star >= 0 && len(items) >= len(matchers)-1 {
			items = gatherStarred(slices.Clone(items), star, len(matchers))
		}
		return len(items) == len(matchers) && matchAll(f, matchers, items)
	}
}

func (p *patternCompiler) mapping(n *syntax.MatchMapping) matcher {
	keys := p.exprs(n.Keys)
	matchers := p.patterns(n.Patterns)
	rest := p.capture(n.Rest)
	return func(f *frame, v Value) bool {
		if v.Kind() != KindDict || v.Dict().Len() < len(keys) {
			checkMatchable(v, "Mapping")
			return false
		}
		items := make([]Value, len(keys))
		others := new(Dict) // the entries that no key has taken
		others.Update(f.t, v)
		for i, key := range keys {
			k := key(f)
			item, found := others.Delete(f.t, k)
			if !found && f.t.Contains(v, k) {
				panic(Raise(ValueError, "mapping pattern checks duplicate key (%s)", f.t.Repr(k)))
			}
			items[i] = item
		}
		return matchAll(f, matchers, items) && rest(f, others.Value())
	}
}

func (p *patternCompiler) class(n *syntax.MatchClass) matcher {
	class := p.expr(n.Cls)
	matchers := p.patterns(slices.Concat(n.Patterns, n.KwdPatterns))
	return func(f *frame, v Value) bool {
		typ := class(f)
		if typ.Kind() != KindType && typ.Type().refuse == nil {
			panic(Raise(TypeError, "called match pattern must be a type"))
		}
		if !isSubclass(v.Type(), typ) {
			return false
		}
		items := positionalParts(f.t, typ.AsType(), v, len(n.Patterns))
		for _, name := range n.KwdAttrs {
			items = append(items, f.t.optionalAttr(v, name))
		}
		return matchAll(f, matchers, items)
	}
}

// positionalParts gives what the positional patterns of a class pattern are held against.
func positionalParts(t *Thread, class *Type, v Value, count int) (parts []Value) {
	names := class.AttrNames
	if class.User != nil && class.User.defined("__match_args__") != nil {
		names = nil
		for _, name := range t.Collect(class.User.Lookup("__match_args__").Value) {
			names = append(names, ToStr(name))
		}
	}
	switch {
	case count <= len(names) && class != &sliceClass.Type:
		for _, name := range names[:count] {
			parts = append(parts, t.optionalAttr(v, name))
		}
		return parts
	case count == 0:
		return nil
	case count == 1 && class.isAmong(selfMatchingTypes...):
		return []Value{v}
	}
	panic(Raise(TypeError, "%s() accepts too few positional sub-patterns", class.Name))
}

// selfMatchingTypes match their one positional pattern against the whole value, as in `case int(n)`.
var selfMatchingTypes = []*Type{IntType, FloatType, StrType, TupleType, ListType, SetType, FrozenSetType, DictType}
