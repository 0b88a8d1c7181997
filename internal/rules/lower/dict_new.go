package lower

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file makes dicts. An argument that is left out is nil.

// dictDisplay lowers a dict that is written out, such as {a: 1, **others}.
func (s *scope) dictDisplay(n *syntax.Dict) *value {
	if slices.Contains(n.Keys, nil) {
		return s.dictDisplayWithStars(n)
	}
	pairs := tuple()
	for i, key := range n.Keys {
		pair := tuple(s.materialize(s.expr(key)), s.materialize(s.expr(n.Values[i])))
		pairs.items = append(pairs.items, pair)
	}
	if constant, known := pairs.asConstant(); known {
		return s.foldFresh(func(t *eval.Thread) eval.Value { return t.Call(eval.DictType.Value(), constant) })
	}
	return s.newDict(pairs)
}

func (s *scope) dictDisplayWithStars(n *syntax.Dict) *value {
	dict := s.emptyDict(dictFlavour)
	for i, key := range n.Keys {
		if key != nil {
			s.setEntry(dict, s.materialize(s.expr(key)), s.expr(n.Values[i]))
			continue
		}
		others := s.notNone(s.expr(n.Values[i]))
		if !others.flavour.isDict() {
			s.giveUp()
		}
		s.step(i).dictUpdate(dict, others)
	}
	return dict
}

// dictComprehension lowers {key: value for ...}.
func (s *scope) dictComprehension(n *syntax.DictComp) *value {
	pair := s.guesses.pairs[n]
	if pair == nil {
		pair = &syntax.Tuple{Span: n.Span, Elts: []syntax.Expr{n.Key, n.Value}}
		s.guesses.pairs[n] = pair
	}
	return s.newDict(s.comprehension(n, n.Generators, pair))
}

// newDict is Python's dict(source).
func (s *scope) newDict(source *value) *value { return s.dictFrom(dictFlavour, source) }

// dictFrom makes a dict of any flavour with the entries of a dict, or of an iterable of pairs.
func (s *scope) dictFrom(f flavour, source *value) *value {
	if source == nil {
		return s.emptyDict(f)
	}
	source = s.notNone(source)
	if source.flavour.isDict() {
		return s.dictOfEntries(f, s.entries(s.asDict(source)))
	}
	dict := s.emptyDict(f)
	s.dictUpdate(dict, source)
	return dict
}

// dictUpdate is the method update of a dict that is not a Counter.
func (s *scope) dictUpdate(dict, source *value) *value {
	if source == nil {
		return none
	}
	source = s.notNone(source)
	if source.flavour.isDict() {
		source = view(itemsView, s.asDict(source))
	}
	s.eachRolled(source, func(item *value) {
		pair := s.indexable(s.step(callbackStep).collect(tupleFlavour, item))
		s.giveUpIf(relate(ir.NotEqual, s.length(pair), integer(2)))
		s.setEntry(dict, s.rawItem(pair, integer(0)), s.rawItem(pair, integer(1)))
	})
	return none
}

// withKeywordEntries updates a dict with the keywords of a call, as in dict(a=1), and gives it.
func (s *scope) withKeywordEntries(dict *value, args arguments) *value {
	values := s.materialize(tuple(args.keywords...))
	for i, name := range args.names {
		key, v := lift(eval.Str(name)), values.items[i]
		if dict.flavour != counterFlavour {
			s.setEntry(dict, key, v)
			continue
		}
		s.changeEntry(dict, key, func(count *value) *value { return s.binary(eval.Add, count, s.asCount(v)) })
	}
	return dict
}

// eachRolled is each for a body of much code, which is not worth copying for each of a few items.
func (s *scope) eachRolled(iterable *value, body func(*value)) {
	copies := s.copies
	s.copies = mostCopies
	s.each(iterable, body)
	s.copies = copies
}

// dictFromKeys is dict.fromkeys.
func (s *scope) dictFromKeys(keys, v *value) *value {
	v = s.materialize(cmp.Or(v, none))
	dict := s.emptyDict(dictFlavour)
	s.eachRolled(keys, func(key *value) { s.setEntry(dict, key, v) })
	return dict
}

// dictCopy is the method copy.
func (s *scope) dictCopy(dict *value) *value {
	dict = s.asDict(dict)
	if dict.flavour == defaultFlavour {
		s.useFactory(s.factoryOf(dict))
	}
	return s.dictFrom(dict.flavour, dict)
}

// newDefaultDict is Python's defaultdict(factory, source).
func (s *scope) newDefaultDict(factory, source *value) *value {
	s.useFactory(cmp.Or(factory, none))
	return s.dictFrom(defaultFlavour, source)
}

// useFactory records the factory of the defaultdicts that are made at this site.
func (s *scope) useFactory(factory *value) {
	if factory.kind == functionKind {
		s.useClosure(factory.definition)
	} else if factory.kind != constantKind || !eval.Callable(factory.constant) {
		s.refuse("a defaultdict has %s for its factory", describe(factory))
	}
	if old := s.guesses.factories[s.site]; old != nil && !sameFactory(old, factory) {
		s.refuse("the defaultdicts here have different factories")
	}
	s.guesses.factories[s.site] = factory
}

// useClosure records an inner function that is a factory. If it uses variables, they must be the same wherever this
// pass makes a defaultdict at this site.
func (s *scope) useClosure(d *definition) {
	if isSelfContained(d) {
		return
	}
	old := s.closures[d.syntax]
	if old != nil && old.outer != d.outer || len(d.signature.Parameters) > 0 || len(s.openRoutines) > 0 {
		s.refuse("the defaultdicts here have different factories")
	}
	s.closures[d.syntax] = d
}

// callFactory gives what the factory of a defaultdict makes.
func (s *scope) callFactory(dict *value) *value {
	factory := s.factoryOf(dict)
	if factory.kind == functionKind && !isSelfContained(factory.definition) {
		if s.closures[factory.definition.syntax] == nil || len(s.openRoutines) > 0 {
			s.refuse("the factory of a defaultdict uses a variable that is out of reach here")
		}
		factory = &value{kind: functionKind, definition: s.closures[factory.definition.syntax]}
	}
	return s.materialize(s.step(factoryStep).apply(factory))
}

// isSelfContained reports whether an inner function does the same wherever it is called from, and in every pass.
func isSelfContained(d *definition) bool {
	usesOuter := false
	syntax.Inspect(d.syntax.Node, func(node syntax.Node) bool {
		if name, isName := node.(*syntax.Name); isName {
			owner := d.syntax.Owner(name.ID)
			usesOuter = usesOuter || owner != d.syntax && owner.Parent != nil
		}
		return true
	})
	return !usesOuter && len(d.signature.Parameters) == 0
}

func sameFactory(a, b *value) bool {
	if a.kind == functionKind && b.kind == functionKind {
		return a.definition.syntax == b.definition.syntax && a.definition.function == b.definition.function
	}
	return a.kind == b.kind && a.constant == b.constant
}

// factoryOf gives the factory of a defaultdict.
func (l *lowering) factoryOf(dict *value) *value {
	if dict.makers == nil {
		if !dict.constant.IsAbsent() {
			return lift(dict.constant.Dict().Extra)
		}
		l.refuse("a defaultdict is within a top-level table")
	}
	factory := l.guesses.factories[dict.makers[0]]
	for _, maker := range dict.makers[1:] {
		if !sameFactory(factory, l.guesses.factories[maker]) {
			l.refuse("the defaultdicts here have different factories")
		}
	}
	return factory
}

// addDefault adds a key that a defaultdict lacks, with what its factory makes. It gives the address of the entry.
func (s *scope) addDefault(dict, key *value) ir.Operand {
	countBefore := s.load(dict.word, changeCount)
	changesBefore := s.changes
	v := s.callFactory(dict)
	if s.changes != changesBefore { // the factory may have added the key itself
		s.giveUpIf(ir.Compare(ir.NotEqual, s.load(dict.word, changeCount), countBefore))
	}
	return s.addEntry(s.changeableDict(dict, s.typeOf(tuple(key, v))), key, v)
}
