package eval

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// matcher tests a value against a pattern, and pushes what it captures on to
// Thread.args as pairs of a store's number and a value. They are stored only
// once the whole pattern has matched.
type matcher func(*frame, Value) bool

type patternCompiler struct {
	*compiler
	stores []setter
}

func (c *compiler) match(n *syntax.Match) stmt {
	p, subject := &patternCompiler{compiler: c}, c.expr(n.Subject)
	matchers, guards, bodies := make([]matcher, len(n.Cases)), make([]expr, len(n.Cases)), make([]stmt, len(n.Cases))
	for i, branch := range n.Cases {
		matchers[i], guards[i], bodies[i] = p.pattern(branch.Pattern), c.optional(branch.Guard, True), c.block(branch.Body)
	}
	suspends, chosen, at := c.suspends(n), c.temporary(), c.site(n)
	return func(f *frame) flow {
		if suspends && f.gen.resuming {
			return bodies[f.slots[chosen].n](f)
		}
		v, base := subject(f), len(f.t.args)
		for i, matches := range matchers {
			f.at = at
			matched := matches(f, v)
			for k := base; matched && k < len(f.t.args); k += 2 {
				p.stores[f.t.args[k].n](f, f.t.args[k+1])
			}
			f.t.args = f.t.args[:base]
			if matched && guards[i](f).Truth() {
				f.slots[chosen].n = int64(i)
				return bodies[i](f)
			}
		}
		return onward
	}
}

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
		value, _ := Literal(&syntax.Constant{Value: n.Value})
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
				f.t.args = f.t.args[:base]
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
			return false
		}
		items := f.t.view(v)
		if after := len(items) - (len(matchers) - star - 1); star >= 0 && after >= star {
			items = slices.Concat(items[:star], []Value{List(slices.Clone(items[star:after])...)}, items[after:])
		}
		return len(items) == len(matchers) && matchAll(f, matchers, items)
	}
}

func (p *patternCompiler) mapping(n *syntax.MatchMapping) matcher {
	keys, matchers, rest := p.exprs(n.Keys), p.patterns(n.Patterns), p.capture(n.Rest)
	return func(f *frame, v Value) bool {
		if v.Kind() != KindDict || v.Dict().Len() < len(keys) {
			return false
		}
		others, items := new(Dict), make([]Value, len(keys))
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
	class, matchers := p.expr(n.Cls), p.patterns(slices.Concat(n.Patterns, n.KwdPatterns))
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
			items = append(items, f.t.attr(v, name))
		}
		return matchAll(f, matchers, items)
	}
}

// positionalParts gives what the positional patterns of a class pattern are held against.
func positionalParts(t *Thread, class *Type, v Value, count int) (parts []Value) {
	switch {
	case count <= len(class.AttrNames) && class != &sliceClass.Type:
		for _, name := range class.AttrNames[:count] {
			parts = append(parts, t.attr(v, name))
		}
		return parts
	case count == 0:
		return nil
	case count == 1 && class.isAmong(IntType, FloatType, StrType, TupleType, ListType, SetType, FrozenSetType, DictType):
		return []Value{v}
	}
	panic(Raise(TypeError, "%s() accepts too few positional sub-patterns", class.Name))
}
