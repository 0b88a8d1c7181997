package lower

import (
	"math"
	"slices"
)

type kind uint8

const (
	neverKind kind = iota // has no values
	noneKind
	unsetKind // a variable that has not been assigned
	intKind
	floatKind
	outcomeKind // a game.Final
	tupleKind   // items in registers
	arrayKind   // an address and a length
	vectorKind  // the address of an array's address, length and capacity
	maybeKind   // a flag, and an item if that is 1; otherwise None, or unset
	moveKind    // to, points and again
	sumKind     // a sequence of parts
	rangeKind   // start, stop and step

	// The rest exist only while lowering, and have no type.
	constantKind
	ropeKind // a sequence that is not built yet: its pieces
	streamKind
	functionKind
)

// flavour is which Python type a value is, where its kind allows several.
type flavour uint8

const (
	plainInt flavour = iota
	boolean
	intOrBool
	tupleFlavour
	listFlavour
	textFlavour // the items are code points
	setFlavour  // the items are sorted and distinct
	frozenFlavour
	orNone
	orUnset
)

func (f flavour) isSet() bool     { return f == setFlavour || f == frozenFlavour }
func (f flavour) isMutable() bool { return f == setFlavour || f == listFlavour }

type bounds struct{ low, high int64 }

var (
	anyInt    = bounds{math.MinInt64, math.MaxInt64}
	anyLength = bounds{0, 1 << 29}
	codePoint = &typ{kind: intKind, bounds: bounds{0, 0x10ffff}}
	never     = &typ{}
)

func (b bounds) within(other bounds) bool { return other.low <= b.low && b.high <= other.high }

func (b bounds) fixed() bool { return b.low == b.high }

// typ says how a value is held in words.
type typ struct {
	kind    kind
	flavour flavour
	bounds  // of an int, or of a sequence's length
	items   []*typ
	// makers are the places that may have made a list or a set. Their guesses
	// decide its type. A constant table has none, and cannot be changed.
	makers []site
}

func (t *typ) item() *typ { return t.items[0] }

func (t *typ) width() (words int) {
	switch t.kind {
	case intKind, floatKind, outcomeKind, vectorKind:
		return 1
	case arrayKind:
		if t.fixed() {
			return 1
		}
		return 2
	case maybeKind:
		words = 1
	}
	for _, item := range t.items {
		words += item.width()
	}
	return words
}

func (t *typ) depth() (depth int) {
	for _, item := range t.items {
		depth = max(depth, 1+item.depth())
	}
	return depth
}

func (t *typ) equal(other *typ) bool {
	return t.kind == other.kind && t.flavour == other.flavour && t.bounds == other.bounds &&
		slices.EqualFunc(t.items, other.items, (*typ).equal) && len(t.makers) == len(other.makers) &&
		!slices.ContainsFunc(t.makers, func(maker site) bool { return !slices.Contains(other.makers, maker) })
}

// storedAs reports whether the words of a value of this type are also those of the same value as another.
func (t *typ) storedAs(other *typ) bool {
	return t.kind == neverKind || t.kind == other.kind && (t.kind != arrayKind || t.fixed() == other.fixed()) &&
		slices.EqualFunc(t.items, other.items, func(a, b *typ) bool { return a.storedAs(b) && (t.kind == arrayKind || a.width() == b.width()) })
}

// loosened gives up the bounds of a type's ints, so that a guess settles soon.
func (t *typ) loosened(keepSign bool) *typ {
	if t.flavour == textFlavour {
		if t.kind == arrayKind && !t.fixed() {
			return &typ{kind: arrayKind, flavour: textFlavour, bounds: anyLength, items: t.items}
		}
		return t
	}
	loose := *t
	if t.kind == intKind && t.flavour != boolean {
		if loose.bounds = anyInt; keepSign && t.low >= 0 {
			loose.low = 0
		}
	} else if t.kind == intKind {
		loose.bounds = bounds{0, 1}
	} else if t.kind == arrayKind && !t.fixed() {
		loose.bounds = anyLength
	}
	loose.items = make([]*typ, len(t.items))
	for i, item := range t.items {
		loose.items[i] = item.loosened(keepSign)
	}
	return &loose
}

func (l *lowering) joinAll(types []*typ) *typ {
	all := never
	for _, t := range types {
		all = l.join(all, t)
	}
	return all
}

func (l *lowering) asArrayType(t *typ) *typ {
	if t.kind != tupleKind {
		return t
	}
	item := l.joinAll(t.items)
	if t.flavour == textFlavour {
		item = codePoint
	} else if item == nil {
		return nil
	}
	return &typ{kind: arrayKind, flavour: t.flavour, bounds: bounds{int64(len(t.items)), int64(len(t.items))}, items: []*typ{item}}
}

func wrapped(k kind, f flavour, items ...*typ) *typ {
	if slices.Contains(items, nil) {
		return nil
	}
	return &typ{kind: k, flavour: f, items: items}
}

// join gives a type that holds the values of both, or nil if there is none.
func (l *lowering) join(a, b *typ) *typ {
	switch {
	case a == nil || b == nil:
		return nil
	case a.kind == neverKind || a == b:
		return b
	case b.kind == neverKind:
		return a
	}
	for _, absent := range []struct {
		kind
		flavour
	}{{unsetKind, orUnset}, {noneKind, orNone}} {
		present := func(t *typ) *typ {
			if t.kind == absent.kind {
				return never
			} else if t.flavour == absent.flavour {
				return t.item()
			}
			return t
		}
		if (present(a) != a || present(b) != b) && (a.kind != absent.kind || b.kind != absent.kind) {
			return wrapped(maybeKind, absent.flavour, l.join(present(a), present(b)))
		}
	}
	if a.kind > b.kind {
		a, b = b, a
	}
	switch {
	case a.kind != b.kind && (a.kind == moveKind || b.kind == moveKind):
		return l.join(asMoveType(a), asMoveType(b))
	case a.kind != b.kind && b.kind == sumKind:
		return l.join(wrapped(sumKind, 0, wrapped(tupleKind, tupleFlavour, a)), b)
	case a.kind == tupleKind && (b.kind == arrayKind || b.kind == tupleKind && len(a.items) != len(b.items)):
		return l.join(l.asArrayType(a), l.asArrayType(b))
	case a.flavour.isMutable() && a.flavour == b.flavour && (a.makers != nil || b.makers != nil):
		return l.joinMade(a, b)
	case a.kind != b.kind || a.flavour != b.flavour && a.kind != intKind:
		return nil
	}
	joined := &typ{kind: a.kind, flavour: a.flavour, bounds: bounds{min(a.low, b.low), max(a.high, b.high)}}
	if a.flavour != b.flavour {
		joined.flavour = intOrBool
	}
	for i := range a.items {
		if joined.items = append(joined.items, l.join(a.items[i], b.items[i])); joined.items[i] == nil {
			return nil
		}
	}
	return joined
}

// asMoveType takes a position as a plain move to it. Nothing but the solver can look into a Move.
func asMoveType(t *typ) *typ {
	if t.kind == moveKind {
		return t
	}
	return wrapped(moveKind, 0, t, &typ{kind: intKind}, &typ{kind: intKind, flavour: boolean})
}

// joinMade joins two lists or sets. They may be changed through either name,
// so they cannot be converted: they must be made alike.
func (l *lowering) joinMade(a, b *typ) *typ {
	item := l.join(a.item(), b.item())
	if item == nil || a.makers == nil || b.makers == nil {
		return nil
	}
	joined := &typ{kind: max(a.kind, b.kind), flavour: a.flavour, bounds: bounds{min(a.low, b.low), max(a.high, b.high)}, items: []*typ{item}, makers: slices.Clone(a.makers)}
	for _, maker := range b.makers {
		if !slices.Contains(joined.makers, maker) {
			joined.makers = append(joined.makers, maker)
		}
	}
	if joined.kind == vectorKind {
		joined.bounds = anyLength
	}
	l.require(joined.makers, item, joined.kind == vectorKind)
	return joined
}
