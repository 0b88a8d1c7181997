package lower

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// A variant is a value of one of several types, such as an int or infinity, or a list or a tuple. Its words are a tag,
// which is the index of the alternative that it is, and then the words of every alternative.
//
// An operation on a variant is lowered once for each alternative. That makes much code, so a pass has variants only
// after an earlier one has needed them.

// family says which types join without a variant. A variant has one alternative for each of its families.
type family struct {
	kind    kind
	flavour flavour
	isTable bool // it is a list, a set or a dict that cannot be changed
	class   *class
}

// familyNumber gives each family a number, by which alternatives are ordered.
func (l *lowering) familyNumber(t *typ) int {
	f := family{kind: t.kind, flavour: t.flavour, isTable: t.flavour.isMutable() && t.makers == nil, class: t.class}
	switch {
	case t.kind == intKind || t.kind == longKind:
		f.kind, f.flavour = intKind, plainInt
	case t.kind == memberKind && !t.class.isEnum: // any two choices among constants join
		f.class = nil
	case t.flavour != noFlavour: // a sequence joins another however it is held
		f.kind = arrayKind
	}
	if !slices.Contains(l.guesses.families, f) {
		l.guesses.families = append(l.guesses.families, f)
	}
	return slices.Index(l.guesses.families, f)
}

// refuseTypes is refuse for values that have no one type. If this pass has no variants, it starts again with them.
func (l *lowering) refuseTypes(format string, args ...any) {
	for key, guess := range l.guesses.carried {
		if guess == nil && !l.guesses.hasVariants {
			delete(l.guesses.carried, key)
		}
	}
	requireFlag(&l.guesses.hasVariants)
	l.refuse(format, args...)
}

// needsVariant reports whether two types join as a variant.
func (l *lowering) needsVariant(a, b *typ) bool {
	takesAnything := func(t *typ) bool { return t.kind == moveKind || t.kind == sumKind }
	if !l.guesses.hasVariants || takesAnything(a) || takesAnything(b) {
		return false
	}
	return a.kind == variantKind || b.kind == variantKind || l.familyNumber(a) != l.familyNumber(b)
}

// joinVariants is join for such types.
func (l *lowering) joinVariants(a, b *typ) *typ {
	const mostAlternatives = 6
	joined := slices.Clone(alternativesOf(a))
	for _, other := range alternativesOf(b) {
		i := l.alternativeFor(joined, other)
		if i < 0 {
			joined = append(joined, other)
			continue
		}
		joined[i] = l.join(joined[i], other)
		if joined[i] == nil {
			return nil
		}
	}
	if len(joined) > mostAlternatives {
		return nil
	}
	slices.SortFunc(joined, func(x, y *typ) int { return cmp.Compare(l.familyNumber(x), l.familyNumber(y)) })
	return compound(variantKind, noFlavour, joined...)
}

func alternativesOf(t *typ) []*typ {
	if t.kind == variantKind {
		return t.items
	}
	return []*typ{t}
}

// alternativeFor gives the index of the alternative that is of the same family as a type, or -1.
func (l *lowering) alternativeFor(alternatives []*typ, t *typ) int {
	return slices.IndexFunc(alternatives, func(other *typ) bool { return l.familyNumber(other) == l.familyNumber(t) })
}

// variantWords is words for the type of a variant.
func (l *lowering) variantWords(v *value, t *typ) []ir.Operand {
	if v.kind != variantKind {
		chosen := l.alternativeFor(t.items, l.typeOf(v))
		words := []ir.Operand{ir.Constant(int64(chosen))}
		for i, alternative := range t.items {
			if i == chosen {
				words = append(words, l.words(v, alternative)...)
			} else {
				words = append(words, zeros(alternative)...)
			}
		}
		return words
	}
	if l.typeOf(v).storedAs(t) {
		words := []ir.Operand{v.word}
		for i, alternative := range v.items {
			words = append(words, l.words(alternative, t.items[i])...)
		}
		return words
	}
	converted := l.registers(t.width())
	l.assign(converted, zeros(t))
	for i, alternative := range v.items {
		l.when(v.hasTag(i), func() { l.assign(converted, l.variantWords(alternative, t)) })
	}
	return converted
}

// hasTag gives the condition that a variant is the alternative at an index.
func (v *value) hasTag(index int) ir.Test {
	return relate(ir.Equal, number(v.word, bounds{0, int64(len(v.items) - 1)}), integer(int64(index)))
}

// isVariant reports whether a value is a variant, or else None. It may be nil.
func isVariant(v *value) bool {
	return v != nil && (v.kind == variantKind || v.flavour == orNone && v.inner().kind == variantKind)
}

func (v *value) holdsVariant() bool {
	return v.kind == variantKind || v.item != nil && v.item.holdsVariant() ||
		slices.ContainsFunc(v.items, (*value).holdsVariant)
}

func (t *typ) holdsVariant() bool {
	return t.kind == variantKind || slices.ContainsFunc(t.items, (*typ).holdsVariant)
}

// alternativePlace is the code at a node for one alternative, within that for some others.
type alternativePlace struct {
	node     syntax.Node
	families string
}

// eachAlternative lowers code for each type that a value may have.
//
// Many an alternative never comes to an operation that would be refused for it, as a string to a division. So the code
// gives up on such an alternative, and only an operation that no alternative suits is refused.
func (l *lowering) eachAlternative(v *value, then func(*value)) {
	if !isVariant(v) {
		then(v)
		return
	}
	if v.kind == maybeKind {
		l.ifElse(nonZero(v.word), func() { l.eachAlternative(v.inner(), then) }, func() { l.alternative(none, then) })
		return
	}
	refused := 0
	for _, alternative := range v.items {
		fault := l.guesses.unsuited[l.placeOf(alternative)]
		if fault != nil {
			refused++
		}
		if refused == len(v.items) {
			panic(*fault)
		}
	}
	node := l.current
	l.block(func(end *label) {
		for i, alternative := range v.items {
			l.when(v.hasTag(i), func() {
				l.current = node
				l.alternative(alternative, then)
				l.jump(end)
			})
		}
		l.giveUp() // this code never runs
	})
	l.current = node
}

func (l *lowering) placeOf(alternative *value) alternativePlace {
	return alternativePlace{l.current, fmt.Sprint(l.withinFamilies, " ", l.familyNumber(l.typeOf(alternative)))}
}

// alternative lowers the code for one. If that is refused, the next pass gives up there instead.
func (l *lowering) alternative(v *value, then func(*value)) {
	place := l.placeOf(v)
	if l.guesses.unsuited[place] != nil {
		l.giveUp()
	}
	outer := l.withinFamilies
	l.withinFamilies = place.families
	defer func() {
		l.withinFamilies = outer
		switch fault := recover().(type) {
		case nil:
		case refusal:
			l.guesses.unsuited[place] = &fault
			startAgain()
		default:
			panic(fault)
		}
	}()
	then(v)
}

// across gives the result of an operation on some values, of which at least one isVariant. It calls operate with each
// alternative in the place of the first such, so the operation should come back here for any others.
func (l *lowering) across(operate func(v []*value) *value, values ...*value) *value {
	first := slices.IndexFunc(values, isVariant)
	return l.choose(func(give func(*value)) {
		l.eachAlternative(values[first], func(alternative *value) {
			chosen := slices.Clone(values)
			chosen[first] = alternative
			give(operate(chosen))
		})
	})
}

// testAcross is across for a condition.
func (l *lowering) testAcross(test func(v []*value) ir.Test, values ...*value) ir.Test {
	return l.truthOf(l.across(func(v []*value) *value { return l.boolean(test(v)) }, values...))
}

// eachPairOfAlternatives is eachAlternative for the first of two values that isVariant.
func (l *lowering) eachPairOfAlternatives(a, b *value, then func(a, b *value)) {
	if isVariant(a) {
		l.eachAlternative(a, func(a *value) { then(a, b) })
		return
	}
	l.eachAlternative(b, func(b *value) { then(a, b) })
}

// onlyIf gives the first alternative of a variant that is wanted, and gives up where it is another. It gives any other
// value as it is.
func (l *lowering) onlyIf(v *value, isWanted func(*value) bool) *value {
	if v.kind != variantKind {
		return v
	}
	wanted := slices.IndexFunc(v.items, isWanted)
	if wanted < 0 {
		l.giveUp()
	}
	l.giveUpIf(v.hasTag(wanted).Not())
	return v.items[wanted]
}
