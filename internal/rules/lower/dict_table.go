package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// This file reads dicts that are constants.

// flavourOfDict gives noFlavour for a type of dict that is not modelled.
func flavourOfDict(dict eval.Value) flavour {
	switch dict.Type() {
	case eval.DictType:
		return dictFlavour
	case stdlib.CounterType:
		return counterFlavour
	case stdlib.DefaultDictType:
		return defaultFlavour
	}
	return noFlavour
}

// freshDict stands for a new dict with the entries of a constant. One that is only ever read, as in {"a": 1}[c],
// stays a constant, so that it need not be built each time. That is guessed, and openDict finds where it is wrong.
func (s *scope) freshDict(constant eval.Value) *value {
	v := lift(constant)
	if v.flavour == noFlavour {
		return v
	}
	if constant.Dict().Len() > 0 && v.flavour != defaultFlavour && !s.guesses.builtDicts[s.site] {
		v.maker = s.site
		return v
	}
	if v.flavour == defaultFlavour {
		s.useFactory(lift(constant.Dict().Extra))
	}
	entries := constantEntries(constant)
	for _, entry := range entries.items {
		s.asKey(entry.items[0])
	}
	if len(entries.items) > mostRegisters {
		entries = s.array(entries)
	}
	return s.dictOfEntries(v.flavour, entries)
}

// constantEntries gives those of a constant dict, as a tuple.
func constantEntries(dict eval.Value) *value {
	entries := tuple()
	for key, v := range dict.Dict().All() {
		entries.items = append(entries.items, tuple(lift(key), lift(v)))
	}
	return entries
}

// openDict puts a constant dict in the program's data, once. If its entries have no one type, it stays a constant.
func (l *lowering) openDict(v *value) *value {
	if v.maker != (site{}) {
		l.guesses.builtDicts[v.maker] = true
		startAgain()
	}
	if table := l.tables[v.constant]; table != nil {
		return table
	}
	defer l.nest()() // a dict may hold itself
	entry := never
	for _, other := range constantEntries(v.constant).items {
		entry = l.join(entry, l.typeOf(other))
	}
	if entry == nil || entry.kind != neverKind && entry.items[0].holdsFloat() {
		return v
	}
	l.tables[v.constant] = l.dictTable(v.constant, entry)
	return l.tables[v.constant]
}

// dictTable puts a constant dict in the program's data, with entries of a type.
func (l *lowering) dictTable(dict eval.Value, entry *typ) *value {
	entries := l.build(tupleFlavour, []*value{constantEntries(dict)}, entry)
	header := make([]*value, dictBytes/ir.WordBytes)
	for i := range header {
		header[i] = integer(0)
	}
	header[vectorData/ir.WordBytes] = number(entries.word, anyNatural)
	header[vectorLength/ir.WordBytes] = entries.length
	address := l.buildFromRegisters(tupleFlavour, header, lengthType).word
	return &value{kind: dictKind, flavour: lift(dict).flavour, item: entry, word: address, constant: dict}
}

// dictWords is words for a dict. Only a table can need converting, and since it never changes, a copy will do.
func (l *lowering) dictWords(dict *value, t *typ) []ir.Operand {
	switch {
	case dict.item.storedAs(t.item()):
	case !dict.constant.IsAbsent():
		dict = l.dictTable(dict.constant, t.item())
	default:
		entries := l.build(tupleFlavour, []*value{l.entries(dict)}, t.item())
		dict = l.dictOfArray(dict.flavour, entries, entries.length)
	}
	return []ir.Operand{dict.word}
}

// constantItem is Python's dict[key], for a constant dict.
func (s *scope) constantItem(dict, key *value) *value {
	return s.lookUp(dict, key, func() *value {
		switch {
		case dict.flavour == counterFlavour:
			return integer(0)
		case effects.GrowsWhenRead(dict.constant) && s.changesNothing():
			// Nothing can tell whether the key has been added, and nothing changes its value.
			return s.fold(func(t *eval.Thread) eval.Value { return t.Call(dict.constant.Dict().Extra) })
		}
		return s.orGiveUp(nil)
	})
}

// changesNothing reports whether the rules are shown to make no change that could be seen after a call.
func (l *lowering) changesNothing() bool {
	mayChange := func(rule eval.Value) bool { return !rule.IsAbsent() && l.guesses.effects.OfRule(rule) != nil }
	return !slices.ContainsFunc([]eval.Value{l.Moves, l.Right, l.Result, l.Canonical}, mayChange)
}

// lookUp gives the value of a key in a constant dict, or what absent gives if it lacks that.
func (s *scope) lookUp(dict, key *value, absent func() *value) *value {
	if k, known := key.asConstant(); known {
		found := s.evaluate(func(t *eval.Thread) eval.Value {
			v, _ := dict.constant.Dict().Get(t, k)
			return v
		})
		if found.IsAbsent() {
			return absent()
		}
		return lift(found)
	}
	keys, values := s.sortedEntries(dict.constant)
	return s.choose(func(give func(*value)) {
		s.block(func(lacks *label) {
			index := s.indexOfKey(keys, key, lacks)
			give(s.rawItem(s.array(values), index))
		})
		give(absent())
	})
}

// sortedEntries gives a constant dict as a tuple of its keys, in the order of a set's members, and a list of their
// values.
func (l *lowering) sortedEntries(dict eval.Value) (keys eval.Value, values *value) {
	if l.guesses.sortedDicts[dict] == nil {
		l.guesses.sortedDicts[dict] = l.evaluate(func(t *eval.Thread) eval.Value {
			keys := sortedMembers(t.NewSet(dict).Frozen())
			values := make([]eval.Value, len(keys))
			for i, key := range keys {
				values[i], _ = dict.Dict().Get(t, key)
			}
			return eval.Tuple(eval.Tuple(keys...), eval.List(values...))
		}).Items()
	}
	both := l.guesses.sortedDicts[dict]
	return both[0], lift(both[1])
}

// constantHasKey is Python's key in dict, for a constant dict.
func (s *scope) constantHasKey(dict, key *value) ir.Test {
	keys, _ := s.sortedEntries(dict.constant)
	return s.truthOf(s.decide(func(no *label) { s.indexOfKey(keys, key, no) }))
}

// indexOfKey gives the index of a key in a constant tuple of sorted keys, or jumps.
func (l *lowering) indexOfKey(keys eval.Value, key *value, absent *label) *value {
	if len(keys.Items()) == 0 {
		l.jump(absent)
	}
	key = l.asKey(key)
	if grid := newKeyGrid(keys.Items()); grid != nil {
		if index := l.indexByGrid(grid, key, absent); index != nil {
			return index
		}
	}
	if t := l.typeOf(lift(keys)); t != nil && t.holdsFloat() {
		l.refuse("a key of a dict is a float")
	}
	return l.indexOrJump(l.array(lift(keys)), key, absent)
}
