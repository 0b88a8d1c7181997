package lower

import (
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// This file has the uses of a variant that need more than across.

// lazyBuiltins give an iterator, as those of itertools do. The iterators for two alternatives cannot be joined.
var lazyBuiltins = []string{"enumerate", "filter", "iter", "map", "reversed", "zip"}

// values lists the positional arguments, and then the keywords.
func (args arguments) values() (values []*value) {
	for _, arg := range args.positional {
		values = append(values, arg.value)
	}
	return append(values, args.keywords...)
}

// splitsOnVariant reports whether a builtin or a method is to be lowered for each alternative of an argument.
func splitsOnVariant(name string, args arguments) bool {
	values := args.values()
	isIterator := func(v *value) bool { return v.kind == streamKind } // which can be lowered only once
	isLazy := slices.Contains(lazyBuiltins, name) || strings.HasPrefix(name, "itertools.")
	return slices.ContainsFunc(values, isVariant) && !slices.ContainsFunc(values, isIterator) && !isLazy
}

// callAcross is across for the arguments of a call.
func (s *scope) callAcross(args arguments, call func(arguments) *value) *value {
	return s.across(func(values []*value) *value {
		chosen := args
		chosen.positional = slices.Clone(args.positional)
		for i := range chosen.positional {
			chosen.positional[i].value = values[i]
		}
		chosen.keywords = values[len(chosen.positional):]
		return call(chosen)
	}, args.values()...)
}

// variantStream goes through a variant, with a loop for each alternative.
func (s *scope) variantStream(v *value) *stream {
	return &stream{each: func(body func(*value)) {
		s.eachAlternative(v, func(v *value) { s.stepFor(v).each(v, body) })
	}}
}

// stepFor gives each alternative a scope of its own.
func (s *scope) stepFor(alternative *value) *scope {
	return s.itemStep(s.familyNumber(s.typeOf(alternative)))
}

// indexedVariant is indexedStream for a variant of tuples, lists and strings.
func (s *scope) indexedVariant(v *value) *stream {
	if slices.ContainsFunc(v.items, func(other *value) bool { return !isPlainSequence(other) }) {
		s.refuse("what is taken in step with something else may be of several types")
	}
	count := s.length(v)
	check := func() { s.giveUpIf(relate(ir.NotEqual, s.length(v), count)) }
	itemAt := func(i *value) *value {
		check()
		return s.getItem(v, i)
	}
	return &stream{count: count, at: itemAt, atEnd: []func(){check}}
}

// withoutVariants prepares a value to be written in a position of some shape. Of each variant it keeps the
// alternatives that suit the shape, frozen, so that they join. The code gives up on the others.
func (s *scope) withoutVariants(v *value, as *shape.Shape) *value {
	if !v.holdsVariant() || as.Kind == shape.Any {
		return v
	}
	if as.Kind == shape.Optional {
		as = as.Items[0]
	}
	part := func(s *scope, item *value) *value { return s.withoutVariants(item, itemShape(as, 0)) }
	v = s.inRegisters(v)
	switch {
	case v.kind == maybeKind:
		return s.choose(func(give func(*value)) {
			s.unlessNone(v, func(v *value) { give(s.withoutVariants(v, as)) })
			give(none)
		})
	case v.kind == variantKind:
		return s.across(func(v []*value) *value {
			if !suitsShape(v[0], as) {
				s.giveUp()
			}
			inner := s.stepFor(v[0])
			return inner.freeze(inner.withoutVariants(v[0], as))
		}, v)
	case v.kind == dictKind:
		if v.flavour == defaultFlavour {
			s.useFactory(s.factoryOf(v))
		}
		return s.dictOfEntries(v.flavour, s.changedItems(s.entries(v), part))
	case v.flavour.isSet():
		return s.newSet(frozenFlavour, s.step(callbackStep).changedItems(v, part))
	case v.kind == tupleKind || v.kind == recordKind:
	case as.Kind == shape.Tuple && v.isSequence():
		v = s.withLength(v, len(as.Items))
	case v.isSequence():
		return s.changedItems(v, part)
	default:
		return v
	}
	count := len(v.items)
	if v.kind == arrayKind {
		count = len(as.Items)
	}
	kept := tuple()
	for i := range count {
		kept.items = append(kept.items, s.itemStep(i).withoutVariants(s.fieldAt(v, i), itemShape(as, i)))
	}
	if v.class != nil {
		return v.class.record(kept.items)
	}
	return kept
}

// fieldAt gives an item of a tuple, a record or an array.
func (l *lowering) fieldAt(v *value, index int) *value {
	if v.kind == arrayKind {
		return l.rawItem(v, integer(int64(index)))
	}
	return v.items[index]
}

// suitsShape reports whether a value is of the kind of a shape, whatever it holds.
func suitsShape(v *value, as *shape.Shape) bool {
	switch as.Kind {
	case shape.Int, shape.Bool:
		return v.kind == intKind
	case shape.Str:
		return v.flavour == textFlavour
	case shape.Tuple, shape.Seq:
		return !v.hasClass() && (v.flavour == tupleFlavour || v.flavour == listFlavour)
	case shape.Set:
		return v.flavour.isSet()
	case shape.Dict:
		return v.kind == dictKind
	case shape.Record, shape.Enum:
		return v.hasClass()
	}
	return true
}

// onlyChangeable gives the one alternative of a variant that the rules can change, and any other value as it is.
func (l *lowering) onlyChangeable(v *value) *value {
	isChangeable := func(v *value) bool { return v.makers != nil }
	if v.kind != variantKind {
		return v
	}
	if first := slices.IndexFunc(v.items, isChangeable); slices.ContainsFunc(v.items[first+1:], isChangeable) {
		l.refuse("what is changed here may be of several types")
	}
	return l.onlyIf(v, isChangeable)
}

// callMethodAcross lowers a call of a method of a variant.
func (s *scope) callMethodAcross(self *value, name string, args arguments) *value {
	return s.across(func(v []*value) *value {
		self := s.notNone(v[0])
		if self.hasClass() {
			return s.stepFor(self).call(s.attribute(self, name), args)
		}
		return s.stepFor(self).callMethod(self, name, args)
	}, self)
}
