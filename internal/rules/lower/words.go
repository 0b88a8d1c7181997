package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A value that is stored in memory, or that meets others in one variable, is taken apart into the words of a type.

// typeOf gives nil for what cannot be held in words. Any ropes in the value must have been materialized.
func (l *lowering) typeOf(v *value) *typ {
	t := &typ{kind: v.kind, flavour: v.flavour, bounds: v.bounds, makers: v.makers, class: v.class}
	switch v.kind {
	case constantKind:
		if opened := l.open(v); opened != v {
			return l.typeOf(opened)
		}
		if member := l.asMember(v); member != nil {
			return l.typeOf(member)
		}
		return nil
	case ropeKind, streamKind, boundKind, functionKind, keywordsKind:
		return nil
	case arrayKind:
		t.bounds = v.length.bounds
		t.items = []*typ{v.item}
	case maskKind:
		if v.isUnbuiltMask() {
			return nil
		}
		return maskType(v.flavour, v.universe, v.makers)
	case vectorKind, dictKind:
		t.bounds = anyLength
		t.items = []*typ{v.item}
	}
	for _, item := range v.items {
		inner := codePoint
		if v.flavour != textFlavour {
			inner = l.typeOf(item)
		}
		if inner == nil {
			return nil
		}
		t.items = append(t.items, inner)
	}
	return t
}

// words gives the words of a value as a type that holds it. It makes the conversions that join allows.
func (l *lowering) words(v *value, t *typ) (words []ir.Operand) {
	v = l.open(v)
	if v.kind == neverKind {
		return zeros(t)
	}
	switch t.kind {
	case intKind, floatKind, outcomeKind, objectKind, vectorKind:
		return []ir.Operand{v.word}
	case memberKind:
		return []ir.Operand{l.asMember(v).word}
	case dictKind:
		return l.dictWords(v, t)
	case longKind:
		return l.longWords(v)
	case maskKind:
		if t.flavour == setFlavour {
			return []ir.Operand{v.word}
		}
		return l.maskOf(v, t.universe, mustBeWithin)
	case variantKind:
		return l.variantWords(v, t)
	case maybeKind:
		return l.maybeWords(v, t)
	case arrayKind:
		return l.arrayWords(v, t)
	case moveKind:
		if v.kind != moveKind {
			v = moveValue(v, integer(0), truth(false))
		}
	case sumKind:
		if v.kind != sumKind {
			v = sumValue(tuple(v))
		}
	}
	for i, item := range v.items {
		words = append(words, l.words(item, t.items[i])...)
	}
	return words
}

// zeros gives a 0 for each word of a type.
func zeros(t *typ) []ir.Operand { return make([]ir.Operand, t.width()) }

func (l *lowering) maybeWords(v *value, t *typ) []ir.Operand {
	isAbsent := v.kind == unsetKind || v.kind == noneKind && t.flavour == orNone
	if isAbsent {
		return zeros(t)
	}
	isPresent := v.flavour != t.flavour
	if isPresent {
		return append([]ir.Operand{one}, l.words(v, t.item())...)
	}
	inner := v.inner()
	if inner.kind == neverKind || l.typeOf(inner).storedAs(t.item()) {
		return append([]ir.Operand{v.word}, l.words(inner, t.item())...)
	}
	// The item must be converted, which may read memory, so that is done only where it is there.
	converted := l.registers(t.width())
	l.assign(converted, zeros(t))
	l.when(nonZero(v.word), func() { l.assign(converted, l.words(inner, t)) })
	return converted
}

func (l *lowering) arrayWords(v *value, t *typ) []ir.Operand {
	if v.kind == maskKind {
		v = l.maskMembers(v)
	}
	if v.kind == tupleKind || !v.item.storedAs(t.item()) {
		if !v.constant.IsAbsent() { // a table is converted now, since one that holds it must be all constants
			v = &value{kind: tupleKind, flavour: v.flavour, items: constantItems(v.constant)}
		}
		v = l.build(v.flavour, []*value{v}, t.item())
	}
	if t.fixed() {
		return []ir.Operand{v.word}
	}
	return []ir.Operand{v.word, v.length.word}
}

// fromWords is the inverse of words.
func fromWords(t *typ, words []ir.Operand) *value {
	v := &value{kind: t.kind, flavour: t.flavour, makers: t.makers, class: t.class}
	switch t.kind {
	case intKind:
		v = number(words[0], t.bounds)
		v.flavour = t.flavour
	case memberKind:
		v = memberFromWord(t, words[0])
	case floatKind, outcomeKind, objectKind:
		v.word = words[0]
	case vectorKind, dictKind:
		v.word = words[0]
		v.item = t.item()
	case maskKind:
		return maskFromWords(t, words)
	case arrayKind:
		v.word = words[0]
		v.item = t.item()
		if t.fixed() {
			v.length = integer(t.low)
		} else {
			v.length = number(words[1], t.bounds)
		}
	case maybeKind:
		v.word = words[0]
		v.items = []*value{fromWords(t.item(), words[1:])}
	case variantKind:
		v.word = words[0]
		v.items = fromWords(compound(tupleKind, tupleFlavour, t.items...), words[1:]).items
	default:
		for _, item := range t.items {
			v.items = append(v.items, fromWords(item, words))
			words = words[item.width():]
		}
	}
	return v
}
