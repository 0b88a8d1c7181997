package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Some rules get their positions back as the lists and sets that they gave, at the places that a shape.Form has.
// Each call has its own, which it may change. Most never do, so a list is at first only lent: it is the tuple itself,
// where that lies. If the code turns out to change it, the next pass makes a copy.

// asGiven turns the tuples and frozensets of a value into lists and sets, at the places of a form.
func (s *scope) asGiven(v *value, form *shape.Form) *value {
	if !form.HasMutable() {
		return v
	}
	v = s.open(v)
	switch {
	case v.kind == maybeKind:
		return s.choose(func(give func(*value)) {
			s.unlessNone(v, func(v *value) { give(s.asGiven(v, form)) })
			give(none)
		})
	case v.kind == variantKind:
		return s.across(func(v []*value) *value { return s.stepFor(v[0]).asGiven(v[0], form) }, v)
	case v.kind == dictKind:
		return s.dictAsGiven(v, form)
	case v.class != nil && (v.kind == recordKind || v.kind == tupleKind):
		return v.class.record(s.eachAsGiven(tuple(v.items...), form))
	case v.flavour == frozenFlavour && form.Set:
		return s.setAsGiven(v)
	case v.flavour == tupleFlavour && form.List:
		return s.lend(listFlavour, s.itemsAsGiven(v, form))
	case v.flavour == tupleFlavour:
		return s.itemsAsGiven(v, form)
	}
	if t := s.typeOf(v); t == nil || v.flavour != frozenFlavour && t.holdsFrozen() {
		s.refuse("a position holds %s, which may have a list within it", describe(v))
	}
	return v
}

// itemsAsGiven applies asGiven to each item of a tuple.
func (s *scope) itemsAsGiven(v *value, form *shape.Form) *value {
	v = s.indexable(v)
	every, isUniform := form.EveryItem()
	switch {
	case isUniform && !every.HasMutable(), v.kind == arrayKind && !v.item.holdsFrozen():
		return v
	case v.kind == arrayKind && isUniform:
		inner := s.step(callbackStep)
		itemAt := func(i *value) *value { return inner.asGiven(s.itemInPlace(v, i, every), every) }
		return s.gather(&stream{count: v.length, at: itemAt})
	case v.kind == arrayKind && !v.length.fixed():
		s.refuse("a sequence of varying length in a position holds both lists and tuples")
	}
	return tuple(s.eachAsGiven(v, form)...)
}

// eachAsGiven is itemsAsGiven for a sequence whose length is known.
func (s *scope) eachAsGiven(v *value, form *shape.Form) []*value {
	items := make([]*value, s.length(v).low)
	for i := range items {
		inner := s.itemStep(i)
		if form.List { // the items of a list have one type, so they may as well have one site
			inner = s.step(callbackStep)
		}
		items[i] = inner.asGiven(s.rawItem(v, integer(int64(i))), form.Item(i, len(items)))
	}
	return items
}

// holdsFrozen reports whether a value of this type may be a tuple, a frozenset or a dict, or hold one.
func (t *typ) holdsFrozen() bool {
	isContainer := t.flavour == tupleFlavour || t.flavour == frozenFlavour || t.kind == dictKind
	return isContainer || slices.ContainsFunc(t.items, (*typ).holdsFrozen)
}

// itemInPlace is rawItem. But it leaves a row that is to be a list where it lies, instead of loading its items.
func (l *lowering) itemInPlace(array, index *value, form *shape.Form) *value {
	row := array.item
	isRow := row.kind == tupleKind && row.flavour == tupleFlavour && row.class == nil && len(row.items) > 0
	if !form.List || !isRow || slices.ContainsFunc(row.items, func(t *typ) bool { return !t.equal(row.items[0]) }) {
		return l.rawItem(array, index)
	}
	inPlace := &value{kind: arrayKind, flavour: tupleFlavour, item: row.items[0], word: l.address(array, index)}
	inPlace.length = integer(int64(len(row.items)))
	return inPlace
}

func (s *scope) setAsGiven(frozen *value) *value {
	if frozen.kind == maskKind {
		return s.materialize(s.newSet(setFlavour, frozen))
	}
	return s.lend(setFlavour, frozen)
}

func (s *scope) dictAsGiven(dict *value, form *shape.Form) *value {
	every, isUniform := form.EveryItem()
	if !isUniform {
		s.refuse("a dict in a position holds both lists and tuples")
	}
	if dict.flavour == defaultFlavour {
		s.useFactory(s.factoryOf(dict))
	}
	entryAsGiven := func(s *scope, entry *value) *value { return s.asGiven(entry, shape.TupleForm(nil, every)) }
	return s.dictOfEntries(dict.flavour, s.changedItems(s.entries(dict), entryAsGiven))
}

// lend makes a list or a set of a tuple or an array that nothing else changes. It copies only if it must.
func (s *scope) lend(f flavour, items *value) *value {
	makers := []site{s.site}
	s.requireItems(makers, s.itemType(s.pieces(items)), sameLength)
	if s.guesses.lent[s.site] == notLent || s.guesses.resized[s.site] {
		return s.materialize(s.rope(f, items))
	}
	s.guesses.lent[s.site] = isLent
	lent := *s.array(items)
	guessed := s.guessedItems(s.site)
	if !lent.item.storedAs(guessed) || lent.item.width() != guessed.width() {
		return s.materialize(s.rope(f, items))
	}
	// Nothing is put in it, so its ints keep the close bounds that a position has.
	if guessed.holdsMutable() {
		lent.item = guessed
	}
	lent.flavour = f
	lent.makers = makers
	lent.constant = eval.Value{}
	return &lent
}

// loan is what is guessed of a site that makes lists or sets. The zero loan is that of any site that lend has not met.
type loan uint8

const (
	isLent  loan = 1 + iota
	notLent      // the code changes what is made there
)

// requireOwnCopies makes sure that none of the lists and sets made at some sites is lent. It starts again if one was.
func (l *lowering) requireOwnCopies(makers []site) {
	wrong := false
	for _, maker := range makers {
		if l.guesses.lent[maker] == isLent {
			l.guesses.lent[maker] = notLent
			wrong = true
		}
	}
	if wrong {
		startAgain()
	}
}

// watchComparison gives up where a list is compared with a tuple, if the evaluator is to be told of that.
func (l *lowering) watchComparison(a, b *value) {
	isMismatch := a.flavour == listFlavour && b.flavour == tupleFlavour ||
		a.flavour == tupleFlavour && b.flavour == listFlavour
	if l.WatchesForm && isMismatch {
		l.giveUp()
	}
}
