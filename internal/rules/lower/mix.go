package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Where one place in a position holds values of several types, its shape is Any, and says no more. So which types
// those are is a guess. It starts from the first positions, and is widened by what the code writes there.

// mix is the types that such a place may hold. The code gives up on any other.
type mix struct {
	hasNone, hasInt, hasText bool
	items, members           *mix // of its tuples and its sets; nil if it has none
	objects                  []*objectMix
}

// objectMix is an enum or a kind of dict in a mix.
type objectMix struct {
	class        *shape.Class
	keys, values mix // of a dict
}

// allow makes sure that a flag of a mix is set.
func (l *lowering) allow(flag *bool) {
	l.guesses.mixGrew = l.guesses.mixGrew || !*flag
	*flag = true
}

// allowInner makes sure that a mix has tuples or sets, and gives the mix of what they hold.
func (l *lowering) allowInner(inner **mix) *mix {
	if *inner == nil {
		*inner = new(mix)
		l.guesses.mixGrew = true
	}
	return *inner
}

// allowObject makes sure that a mix has a class.
func (l *lowering) allowObject(m *mix, class *shape.Class) *objectMix {
	if class.Kind == shape.Record {
		l.refuse("the positions have no one type, and a record is among those that they have")
	}
	i := slices.IndexFunc(m.objects, func(o *objectMix) bool { return o.class.Same(class) })
	if i >= 0 {
		return m.objects[i]
	}
	m.objects = append(m.objects, &objectMix{class: class})
	l.guesses.mixGrew = true
	return m.objects[len(m.objects)-1]
}

// learnMix widens the guess to hold the first positions.
func (l *lowering) learnMix() {
	for _, start := range l.Starts {
		l.learnWithin(start, l.program.Shape)
	}
}

// learnWithin looks for the places of the kind Any in a frozen value. It may not fit the shape.
func (l *lowering) learnWithin(v eval.Value, as *shape.Shape) {
	object := shape.ObjectOf(v)
	switch {
	case !as.HoldsAny():
	case as.Kind == shape.Any:
		l.learnValue(&l.guesses.mix, v)
	case as.Kind == shape.Optional:
		l.learnWithin(v, as.Items[0])
	case object != nil:
		l.learnKeys(object)
		l.learnWithin(object.Plain, as)
	case v.Kind() == eval.KindFrozenSet:
		l.learnWithin(eval.Tuple(shape.Members(v)...), as)
	case v.Kind() == eval.KindTuple:
		for i, item := range v.Items() {
			l.learnWithin(item, itemShape(as, i))
		}
	}
}

func (l *lowering) learnValue(m *mix, v eval.Value) {
	switch v.Kind() {
	case eval.KindNone:
		l.allow(&m.hasNone)
	case eval.KindBool:
		l.refuseBoolInMix()
	case eval.KindInt:
		l.allow(&m.hasInt)
	case eval.KindStr:
		l.allow(&m.hasText)
	case eval.KindTuple:
		l.learnValues(l.allowInner(&m.items), v.Items())
	case eval.KindFrozenSet:
		l.learnValues(l.allowInner(&m.members), shape.Members(v))
	case eval.KindObject:
		object := shape.ObjectOf(v)
		inner := l.allowObject(m, object.Class)
		if object.Class.Kind != shape.Dict {
			return
		}
		l.learnKeys(object)
		for _, pair := range object.Plain.Items() {
			l.learnValue(&inner.keys, pair.Items()[0])
			l.learnValue(&inner.values, pair.Items()[1])
		}
	}
}

func (l *lowering) learnValues(m *mix, values []eval.Value) {
	for _, v := range values {
		l.learnValue(m, v)
	}
}

// refuseBoolInMix does not return. Such a bool has the words of an int, and only the evaluator can tell them apart.
func (l *lowering) refuseBoolInMix() {
	l.refuse("the positions have no one type, and a bool is among those that they have")
}

// A dict such as {"board": ..., "turn": ...} has values of several types, but of just one under each key. To spare
// the code for the others, that is guessed from the first positions too.

// learnKeys notes the kind of value under each key of a frozen dict that is a string.
func (l *lowering) learnKeys(object *shape.Object) {
	if object.Class.Kind != shape.Dict {
		return
	}
	for _, pair := range object.Plain.Items() {
		key, v := pair.Items()[0], pair.Items()[1]
		if key.Kind() != eval.KindStr || v.IsNone() {
			continue
		}
		seen := shape.Of(v)
		if usual, isKnown := l.guesses.underKey[key.Str()]; isKnown && (usual == nil || usual.Kind != seen.Kind) {
			seen = nil
		}
		l.guesses.underKey[key.Str()] = seen
	}
}

// usualUnder gives the shape of what dicts have been seen to hold under a key, or nil.
func (l *lowering) usualUnder(key *value) (name string, usual *shape.Shape) {
	constant, known := key.asConstant()
	if !known || constant.Kind() != eval.KindStr {
		return "", nil
	}
	return constant.Str(), l.guesses.underKey[constant.Str()]
}

// asUsual gives the value that a dict has under a key. Of a variant it keeps only the alternative that is usual there.
func (l *lowering) asUsual(key, v *value) *value {
	_, usual := l.usualUnder(key)
	if usual == nil || !isVariant(v) {
		return v
	}
	if v.kind == maybeKind {
		return l.choose(func(give func(*value)) {
			l.unlessNone(v, func(v *value) { give(l.asUsual(key, v)) })
			give(none)
		})
	}
	isUsual := func(alternative *value) bool { return suitsShape(alternative, usual) }
	if first := slices.IndexFunc(v.items, isUsual); first < 0 || slices.ContainsFunc(v.items[first+1:], isUsual) {
		return v
	}
	return l.onlyIf(v, isUsual)
}

// checkUsual drops the guess for a key, if a value that is put under it is of another kind.
func (l *lowering) checkUsual(key, v *value) {
	name, usual := l.usualUnder(key)
	if usual == nil || v.kind == noneKind || v.kind == maybeKind || suitsShape(l.open(v), usual) {
		return
	}
	l.guesses.underKey[name] = nil
	startAgain()
}
