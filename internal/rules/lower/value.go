package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// value is what an expression is known to be. Its kind says which fields it uses.
// Its registers never change while it is in use.
type value struct {
	kind    kind
	flavour flavour

	word   ir.Operand // a number, the address of an array or a vector, or the flag of a maybe
	bounds            // of an int
	test   *ir.Test   // the condition that a bool stands for, if that is known, so that a branch can use it directly

	items  []*value // of a tuple, a maybe, a Move, a Sum or a range; the pieces of a rope
	item   *typ     // of the items of an array or a vector
	length *value   // of an array
	makers []site   // of a list or a set, as in typ
	source *source  // of an array in a keyed program, if that is known

	universe *universe    // of a mask
	mask     []ir.Operand // its words, unless they are in memory

	class      *class // of an instance that is not of constantKind
	constant   eval.Value
	stream     *stream
	definition *definition
	bound      boundCall

	// These are for a rope.
	maker      site // where it was made
	borrows    bool // some of its pieces are those of lists or sets
	borrowedAt int  // lowering.changes, when it took them
}

var (
	none  = &value{kind: noneKind}
	unset = &value{kind: unsetKind}
)

// integer makes a constant int.
func integer(n int64) *value {
	return &value{kind: intKind, word: ir.Constant(n), bounds: bounds{n, n}}
}

// truth makes a constant bool.
func truth(b bool) *value {
	v := integer(eval.Bool(b).Int())
	v.flavour = boolFlavour
	return v
}

// number makes an int of a word that is known to be within bounds.
func number(word ir.Operand, b bounds) *value {
	if word.IsConstant() {
		return integer(word.Const)
	}
	if b.fixed() {
		return integer(b.low)
	}
	return &value{kind: intKind, word: word, bounds: b}
}

// boolean makes a bool of a condition.
func (l *lowering) boolean(test ir.Test) *value {
	if test.IsConstant() {
		return truth(test.Is == ir.Always)
	}
	return &value{kind: intKind, flavour: boolFlavour, word: l.pick(test, one, zero), bounds: anyBool, test: &test}
}

func float(word ir.Operand) *value { return &value{kind: floatKind, word: word} }

func tuple(items ...*value) *value {
	return &value{kind: tupleKind, flavour: tupleFlavour, items: items}
}

// character makes a string of one code point.
func character(code *value) *value {
	return &value{kind: tupleKind, flavour: textFlavour, items: []*value{code}}
}

func moveValue(to, points, again *value) *value {
	return &value{kind: moveKind, items: []*value{to, points, again}}
}

func sumValue(parts *value) *value { return &value{kind: sumKind, items: []*value{parts}} }

func rangeValue(start, stop, step *value) *value {
	return &value{kind: rangeKind, items: []*value{start, stop, step}}
}

func (v *value) moveParts() (to, points, again *value) { return v.items[0], v.items[1], v.items[2] }

func (v *value) rangeParts() (start, stop, step *value) { return v.items[0], v.items[1], v.items[2] }

// inner gives the item of a maybe, or the sequence of the parts of a Sum.
func (v *value) inner() *value { return v.items[0] }

// known returns an int that is a constant.
func (v *value) known() (int64, bool) { return v.word.Const, v.kind == intKind && v.word.IsConstant() }

func (v *value) isPlainInt() bool { return v.kind == intKind && v.flavour == plainInt }

func (v *value) isNumber() bool { return v.kind == intKind || v.kind == floatKind }

// isSequence reports whether a value is a tuple, a list, a string or a set. A constant must be opened first.
func (v *value) isSequence() bool {
	switch v.kind {
	case tupleKind, arrayKind, vectorKind, ropeKind, maskKind:
		return true
	}
	return false
}

// isCharacter reports whether a value is a string of one code point, in a register.
func (v *value) isCharacter() bool {
	return v.kind == tupleKind && v.flavour == textFlavour && len(v.items) == 1
}

// isConstantOf reports whether a value is of constantKind, and of one of the evaluator's kinds.
func (v *value) isConstantOf(k eval.Kind) bool {
	return v.kind == constantKind && v.constant.Kind() == k
}

// notNone gives a value that must not be None, and gives up where it is.
func (l *lowering) notNone(v *value) *value {
	if v.kind == maybeKind {
		l.giveUpIf(isZero(v.word))
		v = v.inner()
	}
	if v.kind == neverKind || v.kind == noneKind || v.kind == unsetKind {
		l.giveUp()
	}
	return v
}

// unlessNone lowers code for a value, which is skipped where that is None.
func (l *lowering) unlessNone(v *value, then func(*value)) {
	switch v.kind {
	case noneKind:
	case maybeKind:
		l.when(nonZero(v.word), func() { then(l.notNone(v.inner())) })
	default:
		then(v)
	}
}

var flavourNames = map[flavour]string{
	tupleFlavour:  "a tuple",
	listFlavour:   "a list",
	textFlavour:   "a string",
	setFlavour:    "a set",
	frozenFlavour: "a set",
	dequeFlavour:  "a deque",
}

var kindNames = map[kind]string{
	noneKind:     "None",
	intKind:      "an int",
	longKind:     "an int of two words",
	floatKind:    "a float",
	outcomeKind:  "an outcome",
	variantKind:  "what may be of several types",
	maybeKind:    "what may be None",
	moveKind:     "a Move",
	sumKind:      "a Sum",
	rangeKind:    "a range",
	streamKind:   "an iterator",
	memberKind:   "one of several constants",
	functionKind: "a function",
	boundKind:    "a function",
	dictKind:     "a dict",
	viewKind:     "a view of a dict",
}

// describe names a value's type, for a refusal.
func describe(v *value) string {
	switch {
	case v.class != nil && v.class.typ != nil:
		return "a " + v.class.typ.Name
	case v.kind == constantKind:
		return "a " + v.constant.TypeName()
	case v.isSequence():
		return flavourNames[v.flavour]
	}
	return kindNames[v.kind]
}
