package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Positions are read and written in their plain shape, which has only ints, strings, tuples and sets. This file turns
// such a value into what the rules are given (dress), and what they give into such a value (undress).

// needsDressing reports whether the values of a shape differ anywhere from those that are read and written.
// Beside what has a class, that is a set whose members vary in width: a position has the shorter ones first.
func needsDressing(as *shape.Shape) bool {
	isReordered := as.Kind == shape.Set && as.Items[0].Width() < 0
	isEncoded := as.Class != nil || as.Kind == shape.Long || as.Kind == shape.Any
	return isEncoded || isReordered || slices.ContainsFunc(as.Items, needsDressing)
}

// dress makes a value of a shape from its plain value. Its dicts are new, so each call of a rule needs its own.
func (s *scope) dress(v *value, as *shape.Shape) *value {
	if !needsDressing(as) {
		return v
	}
	if as.Kind == shape.Any {
		return s.dressTagged(v)
	}
	if dressed := s.dressInstances(v, as); dressed != nil {
		return dressed
	}
	switch as.Kind {
	case shape.Set:
		return s.materialize(s.newSet(frozenFlavour, s.step(callbackStep).convertParts(v, as, (*scope).dress)))
	case shape.Long:
		return longValue(s.rawItem(v, integer(0)), s.rawItem(v, integer(1)).word)
	case shape.Dict:
		return s.dressDict(v, as)
	}
	return s.convertParts(v, as, (*scope).dress)
}

// undress is the inverse of dress. The value must fit the shape.
func (s *scope) undress(v *value, as *shape.Shape) *value {
	if !needsDressing(as) {
		return v
	}
	if as.Kind == shape.Any {
		return s.undressTagged(v)
	}
	if plain := s.undressInstances(v, as); plain != nil {
		return plain
	}
	switch as.Kind {
	case shape.Set:
		return s.sortedCopy(s.convertParts(v, as, (*scope).undress), s.wordsLess)
	case shape.Long:
		return s.undressLong(v)
	case shape.Dict:
		return s.convertParts(s.sortedByKey(s.asDict(s.notNone(v))), as, (*scope).undress)
	}
	return s.convertParts(v, as, (*scope).undress)
}

// convertParts applies dress or undress to what an optional value or a sequence holds.
func (s *scope) convertParts(v *value, as *shape.Shape, convert conversion) *value {
	isLongRow := len(as.Items) > mostRegisters && commonItem(as) != nil
	switch {
	case !slices.ContainsFunc(as.Items, needsDressing):
		return v
	case as.Kind == shape.Optional:
		return s.choose(func(give func(*value)) {
			s.unlessNone(v, func(v *value) { give(convert(s, v, as.Items[0])) })
			give(none)
		})
	case as.Kind == shape.Tuple && !isLongRow:
		return tuple(s.convertFields(v, as, convert)...)
	}
	return s.changedItems(v, func(s *scope, item *value) *value { return convert(s, item, as.Items[0]) })
}

// itemStep gives a scope of its own to the item of a tuple at any index.
func (s *scope) itemStep(index int) *scope { return s.step(index / mostSteps).step(index) }

// changedItems gives a tuple or an array, only to be read, of what change makes of each item of a sequence.
func (s *scope) changedItems(v *value, change func(s *scope, item *value) *value) *value {
	v = s.indexable(v)
	changeAt := func(i *value) *value { return change(s.step(callbackStep), s.rawItem(v, i)) }
	if v.kind != tupleKind {
		return s.gather(&stream{count: v.length, at: changeAt})
	}
	changed := tuple()
	for i, item := range v.items {
		changed.items = append(changed.items, s.materialize(change(s.itemStep(i), item)))
	}
	return changed
}

// dressDict makes a dict of a sequence of pairs.
func (s *scope) dressDict(pairs *value, as *shape.Shape) *value {
	f := s.flavourOfClass(as.Class)
	if key := as.Items[0].Items[0]; key.Kind == shape.Nothing {
		return s.emptyDict(f)
	}
	return s.dictOfEntries(f, s.indexable(s.convertParts(pairs, as, (*scope).dress)))
}

// flavourOfClass gives that of the dicts of a class that are about to be made here.
func (s *scope) flavourOfClass(class *shape.Class) flavour {
	switch class.Name {
	case shape.Counter:
		return counterFlavour
	case shape.DefaultDict:
		s.useFactory(lift(class.NewDict().Extra))
		return defaultFlavour
	}
	return dictFlavour
}

// sortedByKey gives the entries of a dict in the order that a position has them, as a new array.
func (l *lowering) sortedByKey(dict *value) *value {
	return l.sortedCopy(l.entries(dict), l.keyLess)
}

// classOfDict gives the class that a dict has in a position.
func (l *lowering) classOfDict(dict *value) *shape.Class {
	class := shape.DictClass(shape.PlainDict, "")
	switch dict.flavour {
	case counterFlavour:
		class = shape.DictClass(shape.Counter, "")
	case defaultFlavour:
		class = nil
		if factory := l.factoryOf(dict); factory.isConstantOf(eval.KindType) {
			class = shape.DictClass(shape.DefaultDict, factory.constant.AsType().Name)
		}
		if class == nil || class.NewDict().Extra != l.factoryOf(dict).constant {
			l.refuse("this gives a defaultdict whose factory a position cannot hold")
		}
	}
	return class
}

// shapeOfDict is shapeOf for a dict.
func (l *lowering) shapeOfDict(dict *value, soFar *shape.Shape) *shape.Shape {
	noPair := newShape(shape.Tuple, newShape(shape.Nothing), newShape(shape.Nothing))
	pair := shape.Join(noPair, l.shapeOf(placeholder(dict.item), itemShape(soFar, 0)))
	return &shape.Shape{Kind: shape.Dict, Class: l.classOfDict(dict), Items: []*shape.Shape{pair}}
}

// freezeDict is freeze for a dict. It gives a new one, with its keys in order.
func (s *scope) freezeDict(dict *value) *value {
	if dict.flavour == defaultFlavour {
		s.useFactory(s.factoryOf(dict))
	}
	entries := s.sortedByKey(dict)
	if entries.item.holdsMutable() {
		entries = s.changedItems(entries, (*scope).freeze)
	}
	return s.dictOfEntries(dict.flavour, entries)
}
