package lower

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file has the methods and the operators of dicts, and their views. An argument that is left out is nil.

// asDict gives a value of a dict's flavour as one of dictKind.
func (l *lowering) asDict(v *value) *value {
	dict := l.open(v)
	if dict.kind != dictKind {
		l.refuseTypes("the keys or the values of a dict have no one type")
	}
	return dict
}

func (s *scope) dictGet(dict, key, fallback *value) *value {
	absent := func() *value { return cmp.Or(fallback, none) }
	if dict.kind == constantKind {
		return s.lookUp(dict, key, absent)
	}
	return s.valueOr(dict, s.asKey(key), absent)
}

func (s *scope) dictSetDefault(dict, key, fallback *value) *value {
	key = s.asKey(key)
	fallback = s.materialize(cmp.Or(fallback, none))
	dict = s.changeableDict(dict, s.typeOf(tuple(key, fallback)))
	return s.valueOr(dict, key, func() *value {
		s.addEntry(dict, key, fallback)
		return fallback
	})
}

func (s *scope) dictPop(dict, key, fallback *value) *value {
	key = s.asKey(key)
	if fallback != nil {
		fallback = s.materialize(fallback)
	}
	dict = s.changeableDict(dict, never)
	return s.choose(func(give func(*value)) {
		remove := func(entry ir.Operand) {
			v := s.entryValue(dict, entry)
			s.removeEntry(dict, entry)
			give(v)
		}
		s.ifFound(dict, key, remove, func() { give(s.orGiveUp(fallback)) })
	})
}

func (s *scope) dictPopItem(dict *value) *value {
	dict = s.changeableDict(dict, never)
	entries := s.entries(dict)
	last := s.checkedIndex(integer(-1), entries.length)
	s.shorten(dict, last)
	return s.rawItem(entries, last)
}

func (s *scope) dictClear(dict *value) *value {
	s.shorten(s.changeableDict(dict, never), integer(0))
	return none
}

// combineDicts is a binary operator on two dicts.
func (s *scope) combineDicts(op eval.Op, a, b *value) *value {
	if a.flavour == counterFlavour && b.flavour == counterFlavour {
		return s.combineCounters(op, s.asDict(a), s.asDict(b))
	}
	if op != eval.Or || a.flavour != dictFlavour || b.flavour != dictFlavour {
		s.refuse("%v is used on %s and %s", op, describe(a), describe(b))
	}
	union := s.newDict(a)
	s.dictUpdate(union, b)
	return union
}

// updateDict is an operator such as |= on a dict.
func (s *scope) updateDict(op eval.Op, dict, other *value) {
	switch {
	case dict.flavour == counterFlavour:
		s.updateCounter(op, dict, other)
	case op == eval.Or:
		s.dictUpdate(dict, other)
	default:
		s.giveUp()
	}
}

// jumpIfDictsDiffer is jumpIfUnequal for two dicts.
func (l *lowering) jumpIfDictsDiffer(a, b *value, to *label) {
	if a.flavour == counterFlavour && b.flavour == counterFlavour {
		l.eachPairOfCounts(a, b, func(_, x, y *value) { l.jumpIfUnequal(x, y, to) })
		return
	}
	l.jumpIf(relate(ir.NotEqual, l.length(a), l.length(b)), to)
	l.eachEntry(a, func(key, v *value) { l.jumpIfUnequal(v, l.entryValue(b, l.findEntry(b, key, to)), to) })
}

// eachEntry lowers a loop over a dict, which runs none of the rules. It may change the values, but not the keys.
func (l *lowering) eachEntry(dict *value, visit func(key, v *value)) {
	entries := l.entries(dict)
	l.eachIndex(entries.length, func(i *value) {
		entry := l.rawItem(entries, i)
		visit(entry.items[0], entry.items[1])
	})
}

// view makes what the method keys, values or items gives.
func view(f flavour, dict *value) *value {
	return &value{kind: viewKind, flavour: f, items: []*value{dict}}
}

// viewing gives the method that makes a view.
func viewing(f flavour) func(s *scope, dict *value) *value {
	return func(s *scope, dict *value) *value { return view(f, s.asDict(dict)) }
}

// viewsAsSets gives two operands as sets, if one is the keys or the items of a dict, and the other is so too or is a
// set. It gives any others as they are.
func (s *scope) viewsAsSets(a, b *value) (x, y *value) {
	isView := func(v *value) bool {
		return v.flavour == keysView || v.flavour == itemsView || s.guesses.setLike[v.constant]
	}
	isSetLike := func(v *value) bool { return v.flavour.isSet() || isView(v) }
	if !isView(a) && !isView(b) || !isSetLike(a) || !isSetLike(b) {
		return a, b
	}
	x = s.materialize(s.step(leftViewStep).newSet(setFlavour, a))
	y = s.materialize(s.step(rightViewStep).newSet(setFlavour, b))
	return x, y
}

// isConstantView reports whether some operand stands for the keys or the items of a constant dict. An operator must not
// take that for the list that it is.
func (l *lowering) isConstantView(operands ...*value) bool {
	return slices.ContainsFunc(operands, func(v *value) bool { return l.guesses.setLike[v.constant] })
}

// dictStream goes through a dict or a view of one.
func (s *scope) dictStream(v *value) *stream {
	if v.kind == dictKind {
		v = view(keysView, v)
	}
	dict := v.inner()
	return s.watchedStream(dict, s.entries(dict), func(entry *value) *value {
		switch v.flavour {
		case keysView:
			return entry.items[0]
		case valuesView:
			return entry.items[1]
		}
		return entry
	})
}

// watchedStream goes through the array of a dict or a deque, and gives what part makes of each item. It gives up if
// the container gains or loses an item meanwhile, for which Python raises at the next step.
func (s *scope) watchedStream(container, array *value, part func(item *value) *value) *stream {
	count := s.load(container.word, changeCount)
	check := func() { s.giveUpIf(ir.Compare(ir.NotEqual, s.load(container.word, changeCount), count)) }
	at := func(i *value) *value {
		check()
		return part(s.rawItem(array, i))
	}
	return &stream{count: array.length, at: at, atEnd: []func(){check}}
}
