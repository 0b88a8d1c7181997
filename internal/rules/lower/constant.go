package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// What is constant is worked out by the evaluator, while lowering. This file takes values to it and back.

var flavours = map[eval.Kind]flavour{
	eval.KindTuple:     tupleFlavour,
	eval.KindList:      listFlavour,
	eval.KindStr:       textFlavour,
	eval.KindSet:       setFlavour,
	eval.KindFrozenSet: frozenFlavour,
}

// lift makes a value of a Python constant. What needs more than a word stays of constantKind, until it is opened.
func lift(v eval.Value) *value {
	switch {
	case v.IsNone():
		return none
	case v.IsInt():
		return integer(v.Int())
	case v.Kind() == eval.KindBool:
		return truth(v.Truth())
	case v.Kind() == eval.KindFloat:
		return float(floatConstant(v.Float()))
	}
	if outcome := grundymod.OutcomeClass.Of(v); outcome != nil {
		return &value{kind: outcomeKind, word: ir.Constant(int64(game.FinalOf(*outcome)))}
	}
	if v.Kind() == eval.KindDict {
		return &value{kind: constantKind, flavour: flavourOfDict(v), constant: v}
	}
	return &value{kind: constantKind, flavour: flavours[v.Kind()], constant: v}
}

// asConstant returns the Python value that v is certain to be, if there is one.
func (v *value) asConstant() (eval.Value, bool) {
	switch {
	case v.kind == constantKind:
		return v.constant, true
	case v.kind == noneKind:
		return eval.None, true
	case v.class != nil:
		return v.constantInstance()
	case !v.word.IsConstant():
		return eval.None, false
	case v.kind == intKind && v.flavour == boolFlavour:
		return eval.Bool(v.word.Const != 0), true
	case v.isPlainInt():
		return eval.Int(v.word.Const), true
	case v.kind == floatKind:
		return eval.Float(ir.WordFloat(v.word.Const)), true
	case v.kind == tupleKind && v.flavour == tupleFlavour:
		items, known := asConstants(v.items...)
		return eval.Tuple(items...), known
	case v.kind == tupleKind && v.flavour == textFlavour:
		codes, known := asConstants(v.items...)
		var text []rune
		for _, code := range codes {
			text = append(text, rune(code.Int()))
		}
		return eval.Str(string(text)), known
	}
	return eval.None, false
}

// asConstants returns the Python values of some values, if all are known.
func asConstants(values ...*value) ([]eval.Value, bool) {
	constants := make([]eval.Value, len(values))
	for i, v := range values {
		constant, known := v.asConstant()
		if !known {
			return nil, false
		}
		constants[i] = constant
	}
	return constants, true
}

// constantItems lists what a constant sequence holds: for a string its code points, and for a set its sorted members.
func constantItems(v eval.Value) (items []*value) {
	switch v.Kind() {
	case eval.KindStr:
		for _, r := range v.Str() {
			items = append(items, integer(int64(r)))
		}
		return items
	case eval.KindSet, eval.KindFrozenSet:
		v = eval.Tuple(sortedMembers(v)...)
	}
	for _, item := range v.Items() {
		items = append(items, lift(item))
	}
	return items
}

// open turns a constant into a kind of value that code can work on. It returns any other value as it is, and so too a
// constant that has no such form, such as a function.
func (l *lowering) open(v *value) *value {
	if v.kind != constantKind {
		return v
	}
	c := v.constant
	if c.Kind() == eval.KindBig {
		return l.openIfBig(v)
	}
	if move := grundymod.MoveClass.Of(c); move != nil && move.Points.IsInt() {
		return moveValue(lift(move.To), lift(move.Points), truth(move.Again.Truth()))
	}
	if parts := grundymod.SumClass.Of(c); parts != nil {
		return sumValue(lift(eval.Tuple(*parts...)))
	}
	if v.flavour.isDict() {
		return l.openDict(v)
	}
	if c.Kind() == eval.KindRange {
		r := c.Range()
		return rangeValue(integer(r.Start), integer(r.Stop), integer(r.Step))
	}
	if v.hasClass() {
		return l.openInstance(v)
	}
	if v.flavour == noFlavour {
		return v
	}
	return l.openSequence(v)
}

// openSequence puts a short tuple or a character in registers, and any other sequence in the program's data, once.
func (l *lowering) openSequence(v *value) *value {
	if table := l.tables[v.constant]; table != nil {
		return table
	}
	defer l.nest()() // a list may hold itself
	opened := &value{kind: tupleKind, flavour: v.flavour, items: constantItems(v.constant)}
	size := len(opened.items)
	if v.flavour == tupleFlavour && size <= mostRegisters || v.flavour == textFlavour && size <= 1 {
		return opened
	}
	table := l.array(opened)
	table.constant = v.constant
	l.tables[v.constant] = table
	return table
}

// evaluate runs the evaluator on constants. If it raises, the code gives up, and the evaluator reports the error if
// play ever comes here.
func (l *lowering) evaluate(work func(*eval.Thread) eval.Value) (result eval.Value) {
	// Any operation on an instance may run a method, which must be pure to be run early.
	l.Module.Watch(func(method eval.Value, args []eval.Value, names []string) {
		l.refuseChange(l.guesses.effects.OfCall(method, args, names))
	})
	defer l.Module.Watch(nil)
	if err := l.Module.Try(func(t *eval.Thread) { result = work(t) }); err != nil {
		if diag.From(err).Kind != diag.Input {
			l.refuse("a constant here is too large to work out")
		}
		l.giveUp()
	}
	return result
}

// fold gives the result of evaluate as a value.
func (l *lowering) fold(work func(*eval.Thread) eval.Value) *value { return lift(l.evaluate(work)) }

// foldToTuple gives the items of a constant, in Python's order.
func (l *lowering) foldToTuple(iterable eval.Value) *value {
	return l.fold(func(t *eval.Thread) eval.Value { return eval.Tuple(t.Collect(iterable)...) })
}

// foldFresh is fold for work that may make a list, a set or an iterator. Those have state, so the code must get a new
// one each time that it runs.
func (s *scope) foldFresh(work func(*eval.Thread) eval.Value) *value {
	result := s.evaluate(work)
	switch {
	case result.Kind() == eval.KindList || result.Kind() == eval.KindSet:
		f := flavours[result.Kind()]
		if items := constantItems(result); len(items) <= mostRegisters {
			return s.rope(f, tuple(items...))
		}
		return s.rope(f, lift(result))
	case result.Kind() == eval.KindDict:
		return s.freshDict(result)
	case isDeque(result):
		return s.freshDeque(result)
	case isIteratorOrView(result):
		items := s.drain(result)
		if result.Type().Len != nil { // a view of a dict, which can be gone through many times
			listed := eval.List(items...)
			s.guesses.setLike[listed] = result.TypeName() == "dict_keys" || result.TypeName() == "dict_items"
			return lift(listed)
		}
		return s.iterator(s.iterate(lift(eval.Tuple(items...))))
	}
	return lift(result)
}

// givesContainers reports whether a constant iterator gives any list, set or dict.
func (l *lowering) givesContainers(iterator func(*eval.Thread) eval.Value) bool {
	isContainer := func(v eval.Value) bool { return lift(v).flavour.isMutable() }
	return slices.ContainsFunc(l.drain(l.evaluate(iterator)), isContainer)
}

func isIteratorOrView(v eval.Value) bool {
	isIterableObject := v.Kind() == eval.KindObject && v.Type().Iter != nil && v.Type().User == nil
	return isIterableObject && !isDeque(v) && !v.Type().IsSubtype(eval.RangeType)
}

// drain lists the items of a constant iterator, and refuses one that has very many.
func (l *lowering) drain(iterator eval.Value) (items []eval.Value) {
	const mostItems = 1 << 16
	l.evaluate(func(t *eval.Thread) eval.Value {
		t.Each(iterator, func(item eval.Value) bool {
			items = append(items, item)
			return len(items) <= mostItems
		})
		return eval.None
	})
	if len(items) > mostItems {
		l.refuse("this has too many items to list")
	}
	return items
}
