package lower

import (
	"math"
	"slices"
	"unicode"
)

// kind is how a value is held. The order matters to join, which puts the lesser kind first.
type kind uint8

// The kinds, with the words of each.
const (
	neverKind   kind = iota // no words, and no values: the item of a list that is always empty
	noneKind                // no words
	unsetKind               // no words: a variable that has not been assigned
	intKind                 // the number
	longKind                // an int of two words (see long.go): the high one, and the low
	floatKind               // its bits
	outcomeKind             // a game.Final
	tupleKind               // a sequence in registers: the words of each item
	arrayKind               // a sequence in memory: its address and, unless that is fixed, its length
	vectorKind              // a sequence whose length can change: the address of its header (see vector.go)
	maybeKind               // a flag, then the words of an item, which is there if that is 1; else None, or unset
	variantKind             // a tag, then the words of each type that the value may have (see variant.go)
	moveKind                // the words of to, points and again
	sumKind                 // the words of a sequence of parts
	rangeKind               // start, stop and step
	dictKind                // the address of its header (see dict.go)
	viewKind                // the keys, the values or the items of a dict: the words of the dict
	recordKind              // a frozen dataclass: the words of each field
	memberKind              // one of some constants: its number (see member.go)
	objectKind              // an instance that can change: its address (see object.go)
	maskKind                // a set as bits (see mask.go): their words or, if it can be changed, the address of those

	// The rest exist only while lowering, and have no type.
	constantKind // any other Python value that is known
	ropeKind     // a sequence that is not built yet (see rope.go)
	streamKind   // an iterator (see stream.go)
	functionKind // a def or a lambda within a function
	keywordsKind // what a **parameter takes (see keywords.go)
	boundKind    // a builtin that holds some values (see bound.go)
)

// flavour is which Python type a value is, where its kind allows several.
type flavour uint8

const (
	noFlavour flavour = iota

	// Of ints, beside plainInt.
	boolFlavour
	intOrBool

	// Of sequences, however they are held.
	tupleFlavour
	listFlavour
	textFlavour   // a str, whose items are code points
	setFlavour    // the items are sorted and distinct
	frozenFlavour // a frozenset, likewise
	dequeFlavour
	taggedFlavour // the words of a place in a position of the kind Any (see tagged.go)

	// Of dicts.
	dictFlavour
	counterFlavour
	defaultFlavour // a defaultdict

	// Of viewKind.
	keysView
	valuesView
	itemsView

	// Of maybeKind.
	orNone
	orUnset

	plainInt = noFlavour // an int that is not a bool
)

func (f flavour) isSet() bool  { return f == setFlavour || f == frozenFlavour }
func (f flavour) isDict() bool { return f == dictFlavour || f == counterFlavour || f == defaultFlavour }

func (f flavour) isMutable() bool {
	return f == setFlavour || f == listFlavour || f == dequeFlavour || f.isDict()
}

// frozen gives the flavour that holds the same, and cannot be changed.
func (f flavour) frozen() flavour {
	switch f {
	case listFlavour:
		return tupleFlavour
	case setFlavour:
		return frozenFlavour
	}
	return f
}

// bounds are the least and the greatest that an int can be.
type bounds struct{ low, high int64 }

var (
	anyInt     = bounds{math.MinInt64, math.MaxInt64}
	anyNatural = bounds{0, math.MaxInt64}
	anyBool    = bounds{0, 1}
	anyLength  = bounds{0, 1 << 29} // an address has 32 bits, so memory holds no more words than this
)

func (b bounds) within(other bounds) bool { return other.low <= b.low && b.high <= other.high }

// fixed reports whether the bounds allow just one number.
func (b bounds) fixed() bool { return b.low == b.high }

// is reports whether the bounds allow just n.
func (b bounds) is(n int64) bool { return b.low == n && b.high == n }

func (b bounds) union(other bounds) bounds {
	return bounds{min(b.low, other.low), max(b.high, other.high)}
}

func (b bounds) intersection(other bounds) bounds {
	return bounds{max(b.low, other.low), min(b.high, other.high)}
}

// typ says how a value is held in words.
type typ struct {
	kind    kind
	flavour flavour
	bounds         // of an int, or of a sequence's length
	items   []*typ // of each item in registers, or the one type of those in memory
	// makers are the sites that may have made a list or a set. Their guesses decide its type.
	// A constant table has none, and cannot be changed.
	makers   []site
	universe *universe // of a mask
	class    *class    // of an instance
}

var (
	never      = &typ{kind: neverKind}
	codePoint  = &typ{kind: intKind, bounds: bounds{0, unicode.MaxRune}}
	lengthType = &typ{kind: intKind, bounds: anyLength}
)

// compound makes a type of some others. It is nil if any of them is.
func compound(k kind, f flavour, items ...*typ) *typ {
	if slices.Contains(items, nil) {
		return nil
	}
	return &typ{kind: k, flavour: f, items: items}
}

func arrayType(f flavour, length bounds, item *typ) *typ {
	return &typ{kind: arrayKind, flavour: f, bounds: length, items: []*typ{item}}
}

// item gives the one inner type of an array, a vector or a maybe.
func (t *typ) item() *typ { return t.items[0] }

// width gives the number of words of a value.
func (t *typ) width() (words int) {
	switch t.kind {
	case intKind, floatKind, outcomeKind, memberKind, objectKind, dictKind, vectorKind:
		return 1
	case arrayKind:
		if t.fixed() {
			return 1
		}
		return 2
	case maskKind:
		if t.flavour == setFlavour {
			return 1
		}
		return t.universe.words()
	case maybeKind, variantKind:
		words = 1 // the flag or the tag
	}
	for _, item := range t.items {
		words += item.width()
	}
	return words
}

// depth gives how deeply types are nested in this one.
func (t *typ) depth() (depth int) {
	for _, item := range t.items {
		depth = max(depth, item.depth())
	}
	if len(t.items) == 0 || t.kind == maybeKind || t.kind == variantKind { // these cannot nest in themselves
		return depth
	}
	return depth + 1
}

func (t *typ) equal(other *typ) bool {
	return t.kind == other.kind &&
		t.flavour == other.flavour &&
		t.class == other.class &&
		t.bounds == other.bounds &&
		t.universe == other.universe &&
		slices.EqualFunc(t.items, other.items, (*typ).equal) &&
		sameSites(t.makers, other.makers)
}

// sameSites reports whether two lists, each with no site twice, have the same sites in any order.
func sameSites(a, b []site) bool {
	for _, s := range a {
		if !slices.Contains(b, s) {
			return false
		}
	}
	return len(a) == len(b)
}

// storedAs reports whether the words of a value of this type, unconverted, stand for the same value as another type.
func (t *typ) storedAs(other *typ) bool {
	switch {
	case t.kind == neverKind:
		return true
	case t.kind != other.kind:
		return false
	case t.kind == maskKind:
		return t.universe == other.universe
	case t.kind == arrayKind:
		return t.fixed() == other.fixed() && t.item().storedAs(other.item())
	}
	return slices.EqualFunc(t.items, other.items, func(a, b *typ) bool {
		return a.storedAs(b) && a.width() == b.width()
	})
}

// The arguments of loosened.
const (
	keepSign = true // an int that is never negative stays so
	dropSign = false
)

// loosened gives up the bounds of a type's ints and lengths, so that a guess settles in a few passes.
func (t *typ) loosened(keepsSign bool) *typ {
	varyingLength := t.kind == arrayKind && !t.fixed()
	if t.flavour == textFlavour { // its code points keep their bounds
		if varyingLength {
			return arrayType(textFlavour, anyLength, t.item())
		}
		return t
	}
	loose := *t
	switch {
	case t.kind == memberKind:
		loose.bounds = t.class.bounds()
	case t.kind == intKind && t.flavour == boolFlavour:
		loose.bounds = anyBool
	case t.kind == intKind && keepsSign && t.low >= 0:
		loose.bounds = anyNatural
	case t.kind == intKind:
		loose.bounds = anyInt
	case varyingLength:
		loose.bounds = anyLength
	}
	loose.items = make([]*typ, len(t.items))
	for i, item := range t.items {
		loose.items[i] = item.loosened(keepsSign)
	}
	return &loose
}
