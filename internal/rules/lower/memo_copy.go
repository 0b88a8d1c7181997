package lower

import "github.com/grundy-dev/grundy/internal/rules/ir"

// What the lasting memo keeps must not point into the scratch space, which is used again at the next position.

// copiedWhole gives a value of the same type that shares no memory with another.
func (l *lowering) copiedWhole(v *value) *value {
	switch v.kind {
	case arrayKind:
		copied := l.allocate(v.flavour, v.item, v.length)
		copied.makers = v.makers
		if v.item.kind != neverKind {
			l.eachIndex(v.length, func(i *value) { l.storeItem(copied, i, l.copiedWhole(l.rawItem(v, i))) })
		}
		return copied
	case vectorKind:
		return l.vector(l.copiedWhole(l.array(v)))
	case dictKind:
		return l.copiedDict(v)
	case maybeKind, variantKind:
		return l.copiedChoice(v)
	case objectKind:
		l.refuse("an instance that can be changed is cached")
	}
	copied := *v
	if v.kind == maskKind && v.makers != nil {
		words := l.maskWords(v)
		copied.word = l.reserve(ir.Constant(bytesOf(len(words))))
		l.storeWords(copied.word, 0, words)
	}
	copied.items = nil
	for _, item := range v.items {
		copied.items = append(copied.items, l.copiedWhole(item))
	}
	return &copied
}

// copiedDict is copiedWhole for a dict. It makes the index at once, since a search would put that in the scratch space.
func (l *lowering) copiedDict(v *value) *value {
	entries := l.copiedWhole(l.entries(v))
	dict := l.dictOfArray(v.flavour, entries, entries.length)
	if dict.makers != nil && dict.item.kind != neverKind {
		l.when(needsIndex(entries), func() { l.updateIndex(dict, entries) })
	}
	return dict
}

// copiedChoice is copiedWhole for a maybe or a variant. The words of what it does not hold are no addresses, so only
// what it holds is read.
func (l *lowering) copiedChoice(v *value) *value {
	t := l.typeOf(v)
	words := l.registers(t.width())
	l.assign(words, zeros(t))
	keep := func(held *value) { l.assign(words, l.words(l.copiedWhole(held), t)) }
	if v.kind == maybeKind {
		l.unlessNone(v, keep)
		return fromWords(t, words)
	}
	for i, alternative := range v.items {
		l.when(v.hasTag(i), func() { keep(alternative) })
	}
	return fromWords(t, words)
}
