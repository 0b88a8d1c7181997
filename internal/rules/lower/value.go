package lower

import (
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/ir"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// value is what an expression is known to be. Its registers never change while it is in use.
type value struct {
	kind    kind
	flavour flavour
	word    ir.Operand // a number, an address or a flag
	bounds             // of an int
	test    *ir.Test   // the condition that a bool stands for
	items   []*value
	item    *typ   // of an array or a vector
	length  *value // of an array
	makers  []site

	constant   eval.Value
	stream     *stream
	definition *definition
	maker      site // of a rope
	borrowed   int  // for a rope with pieces of lists, 1 more than lowering.changes when it took them
}

var (
	none  = &value{kind: noneKind}
	unset = &value{kind: unsetKind}
)

func integer(n int64) *value {
	return &value{kind: intKind, word: ir.Constant(n), bounds: bounds{n, n}}
}

func truth(b bool) *value {
	v := integer(eval.Bool(b).Int())
	v.flavour = boolean
	return v
}

func number(word ir.Operand, b bounds) *value {
	if word.Reg == 0 {
		return integer(word.Const)
	} else if b.fixed() {
		return integer(b.low)
	}
	return &value{kind: intKind, word: word, bounds: b}
}

func tuple(items ...*value) *value {
	return &value{kind: tupleKind, flavour: tupleFlavour, items: items}
}

func character(code *value) *value {
	return &value{kind: tupleKind, flavour: textFlavour, items: []*value{code}}
}

// known returns an int that is a constant.
func (v *value) known() (int64, bool) { return v.word.Const, v.kind == intKind && v.word.Reg == 0 }

func (v *value) isSequence() bool {
	return tupleKind <= v.kind && v.kind <= vectorKind || v.kind == ropeKind
}

var flavours = map[eval.Kind]flavour{
	eval.KindTuple: tupleFlavour, eval.KindList: listFlavour, eval.KindStr: textFlavour, eval.KindSet: setFlavour, eval.KindFrozenSet: frozenFlavour,
}

// lift makes a value of a Python constant.
func lift(v eval.Value) *value {
	switch outcome := grundymod.OutcomeClass.Of(v); {
	case v.IsNone():
		return none
	case v.IsInt():
		return integer(v.Int())
	case v.Kind() == eval.KindBool:
		return truth(v.Truth())
	case v.Kind() == eval.KindFloat:
		return &value{kind: floatKind, word: ir.Constant(int64(math.Float64bits(v.Float())))}
	case outcome != nil:
		return &value{kind: outcomeKind, word: ir.Constant(int64(game.FinalOf(*outcome)))}
	}
	return &value{kind: constantKind, flavour: flavours[v.Kind()], constant: v}
}

// python returns the Python value that v is certain to be.
func (v *value) python() (eval.Value, bool) {
	switch {
	case v.kind == constantKind:
		return v.constant, true
	case v.kind == noneKind:
		return eval.None, true
	case v.word.Reg != 0:
	case v.kind == intKind && v.flavour == boolean:
		return eval.Bool(v.word.Const != 0), true
	case v.kind == intKind && v.flavour == plainInt:
		return eval.Int(v.word.Const), true
	case v.kind == floatKind:
		return eval.Float(math.Float64frombits(uint64(v.word.Const))), true
	case v.kind == tupleKind && (v.flavour == tupleFlavour || v.flavour == textFlavour):
		items, ok := pythons(v.items)
		if !ok || v.flavour == tupleFlavour {
			return eval.Tuple(items...), ok
		}
		var text []rune
		for _, code := range items {
			text = append(text, rune(code.Int()))
		}
		return eval.Str(string(text)), true
	}
	return eval.None, false
}

func pythons(values []*value) ([]eval.Value, bool) {
	constants := make([]eval.Value, len(values))
	for i, v := range values {
		var ok bool
		if constants[i], ok = v.python(); !ok {
			return nil, false
		}
	}
	return constants, true
}

// constantItems lists what a constant sequence holds: for a string its code points, and for a set its members in order.
func constantItems(v eval.Value) (items []*value) {
	switch v.Kind() {
	case eval.KindStr:
		for _, r := range v.Str() {
			items = append(items, integer(int64(r)))
		}
		return items
	case eval.KindSet, eval.KindFrozenSet:
		v = eval.Tuple(shape.Members(v)...)
	}
	for _, item := range v.Items() {
		items = append(items, lift(item))
	}
	return items
}

// mostRegisters is the longest sequence that is held in registers.
const mostRegisters = 16

// open turns a constant into the kind of value that code can work on, if there is one.
func (l *lowering) open(v *value) *value {
	if v.kind != constantKind {
		return v
	}
	c := v.constant
	if move := grundymod.MoveClass.Of(c); move != nil && move.Points.IsInt() {
		return &value{kind: moveKind, items: []*value{lift(move.To), lift(move.Points), truth(move.Again.Truth())}}
	} else if parts := grundymod.SumClass.Of(c); parts != nil {
		return &value{kind: sumKind, items: []*value{lift(eval.Tuple(*parts...))}}
	} else if c.Kind() == eval.KindRange {
		return &value{kind: rangeKind, items: []*value{integer(c.Range().Start), integer(c.Range().Stop), integer(c.Range().Step)}}
	} else if v.flavour == 0 || c.Kind() == eval.KindTuple && c.Type() != eval.TupleType {
		return v
	} else if table := l.tables[c]; table != nil {
		return table
	}
	defer l.nest()()
	opened := &value{kind: tupleKind, flavour: v.flavour, items: constantItems(c)}
	if size := len(opened.items); v.flavour == tupleFlavour && size <= mostRegisters || v.flavour == textFlavour && size <= 1 {
		return opened
	}
	l.tables[c] = l.array(opened)
	return l.tables[c]
}

// typeOf gives nil for what cannot be held in words. Ropes must have been settled.
func (l *lowering) typeOf(v *value) *typ {
	t := &typ{kind: v.kind, flavour: v.flavour, bounds: v.bounds, makers: v.makers}
	switch v.kind {
	case constantKind:
		if opened := l.open(v); opened != v {
			return l.typeOf(opened)
		}
		return nil
	case ropeKind, streamKind, functionKind:
		return nil
	case arrayKind:
		t.bounds, t.items = v.length.bounds, []*typ{v.item}
	case vectorKind:
		t.bounds, t.items = anyLength, []*typ{v.item}
	}
	for _, item := range v.items {
		inner := codePoint
		if v.flavour != textFlavour {
			if inner = l.typeOf(item); inner == nil {
				return nil
			}
		}
		t.items = append(t.items, inner)
	}
	return t
}

// words gives those of a value as a type that holds it, converting if need be.
func (l *lowering) words(v *value, t *typ) (words []ir.Operand) {
	switch v = l.open(v); {
	case v.kind == neverKind:
		return make([]ir.Operand, t.width())
	case t.kind == maybeKind:
		if v.kind == unsetKind || v.kind == noneKind && t.flavour == orNone {
			return make([]ir.Operand, t.width())
		} else if v.flavour != t.flavour {
			return append([]ir.Operand{ir.Constant(1)}, l.words(v, t.item())...)
		} else if inner := v.items[0]; inner.kind == neverKind || l.typeOf(inner).storedAs(t.item()) {
			return append([]ir.Operand{v.word}, l.words(inner, t.item())...)
		}
		converted := l.registers(t.width())
		l.assign(converted, make([]ir.Operand, t.width()))
		l.when(ir.Compare(ir.NotEqual, v.word, ir.Constant(0)), func() { l.assign(converted, l.words(v.items[0], t)) })
		return converted
	case t.kind == moveKind && v.kind != moveKind:
		v = &value{kind: moveKind, items: []*value{v, integer(0), truth(false)}}
	case t.kind == sumKind && v.kind != sumKind:
		v = &value{kind: sumKind, items: []*value{tuple(v)}}
	case t.kind == arrayKind:
		if v.kind == tupleKind || !v.item.storedAs(t.item()) {
			v = l.build(v.flavour, []*value{v}, t.item())
		}
		return []ir.Operand{v.word, v.length.word}[:t.width()]
	case t.width() == 1 && len(t.items) == 0 || t.kind == vectorKind:
		return []ir.Operand{v.word}
	}
	for i, item := range v.items {
		words = append(words, l.words(item, t.items[i])...)
	}
	return words
}

// fromWords is the inverse of words.
func fromWords(t *typ, words []ir.Operand) *value {
	v := &value{kind: t.kind, flavour: t.flavour, makers: t.makers}
	switch t.kind {
	case intKind:
		v = number(words[0], t.bounds)
		v.flavour = t.flavour
		return v
	case floatKind, outcomeKind:
		v.word = words[0]
		return v
	case arrayKind, vectorKind:
		if v.word, v.item = words[0], t.item(); t.kind == arrayKind && t.fixed() {
			v.length = integer(t.low)
		} else if t.kind == arrayKind {
			v.length = number(words[1], t.bounds)
		}
		return v
	case maybeKind:
		v.word, words = words[0], words[1:]
	}
	for _, item := range t.items {
		v.items, words = append(v.items, fromWords(item, words)), words[item.width():]
	}
	return v
}

// some gives a value that must not be None.
func (l *lowering) some(v *value) *value {
	if v.kind == maybeKind {
		l.giveUpIf(ir.Compare(ir.Equal, v.word, ir.Constant(0)))
		v = v.items[0]
	}
	if v.kind <= unsetKind {
		l.giveUp()
	}
	return v
}

// settle builds the ropes in a value, which can then be kept and shared.
func (l *lowering) settle(v *value) *value {
	if v.kind == ropeKind {
		return l.settleRope(v)
	}
	settled := v
	for i, item := range v.items {
		if inner := l.settle(item); inner != item {
			if settled == v {
				clone := *v
				clone.items, settled = slices.Clone(v.items), &clone
			}
			settled.items[i] = inner
		}
	}
	return settled
}
