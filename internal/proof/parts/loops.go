package parts

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// loop is one that is being read.
type loop struct {
	isOverItems       bool
	broken, continued state // at those statements
}

func (r *reader) leaveLoop(s *syntax.Break) {
	l := r.frame.loop
	if l.isOverItems {
		r.refuse(s, "a break from the loop over the items")
	}
	l.broken = joinStates(l.broken, r.variables)
	r.variables = nil
}

func (r *reader) forLoop(s *syntax.For) {
	if len(s.OrElse) > 0 {
		r.refuse(s, "an else in this loop")
	}
	r.each(s, s.Iter, r.iterable(s.Iter), func(item value) {
		r.assign(s.Target, item)
		r.block(s.Body)
	})
}

func (r *reader) whileLoop(s *syntax.While) {
	if len(s.OrElse) > 0 {
		r.refuse(s, "an else in this loop")
	}
	r.repeat(s, &loop{}, func() {
		r.requireOwn(s.Test, r.peek(s.Test))
		r.block(s.Body)
	})
}

// iterable reads what a loop goes through.
func (r *reader) iterable(node syntax.Expr) many {
	v := r.peek(node)
	if is[many](v) { // it must not grow while the loop runs
		v = r.expr(node)
	}
	return r.asMany(node, v)
}

// asMany describes the items of a value.
func (r *reader) asMany(at syntax.Node, v value) many {
	switch v := v.(type) {
	case many:
		return v
	case tuple:
		return many{}.with(v.items...)
	case list:
		if v.isWhole() {
			return many{items: []value{own{v.ownItem}}, perItem: true, inOrder: true}
		}
	case own:
		return many{items: []value{own{}}}
	}
	r.refuseUse(at, v, "a loop over this")
	return many{}
}

// each reads a loop, whose code is that of a statement or of a comprehension.
func (r *reader) each(code syntax.Node, iterable syntax.Expr, items many, body func(item value)) {
	if !items.perItem {
		if isOwn(items) {
			items.items = []value{own{}}
		}
		isShared := r.turn == nil && slices.ContainsFunc(items.items, mayHoldIterator)
		if isShared && !r.isPlain(iterable) && !r.makesPlainItems(iterable) {
			items.items = []value{foreign{iterable}}
		}
		r.repeat(code, &loop{}, func() { r.anyOf(items.items, body) })
		return
	}
	if r.turn != nil || r.inCanonical {
		r.refuse(iterable, "a second loop over the items")
	}
	if r.sharesVariable && !areOfList(items.items) {
		r.refuse(iterable, "a generator or a function that may be kept until after the turn of its item")
	}
	r.takeTurn(code, items, body)
}

// areOfList reports whether some values are only items, fields and indices, and so hold no code that is yet to run.
func areOfList(values []value) bool {
	return !slices.ContainsFunc(values, func(v value) bool {
		switch v := v.(type) {
		case tuple:
			return !areOfList(v.items)
		case own:
			return v.field == 0
		}
		return !is[index](v)
	})
}

// makesPlainItems reports whether an iterable is an enumerate, a zip or a reversed of what is plain.
func (r *reader) makesPlainItems(iterable syntax.Expr) bool {
	if !slices.Contains([]string{"enumerate", "reversed", "zip"}, r.builtin(iterable)) {
		return false
	}
	return !slices.ContainsFunc(iterable.(*syntax.Call).Args, func(arg syntax.Expr) bool { return !r.isPlain(arg) })
}

// anyOf reads some code for an item that is like any one of several.
func (r *reader) anyOf(items []value, body func(item value)) {
	if len(items) == 0 {
		r.variables = nil
		return
	}
	r.either(func() { body(items[0]) }, func() { r.anyOf(items[1:], body) })
}

// repeat reads the body of a loop until the variables at its head describe every time round.
func (r *reader) repeat(at syntax.Node, l *loop, body func()) {
	f := r.frame
	outer := f.loop
	f.loop = l
	defer func() { f.loop = outer }()
	for range mostPasses {
		head := maps.Clone(r.variables)
		body()
		r.variables = joinStates(head, joinStates(r.variables, l.continued))
		if maps.EqualFunc(head, r.variables, func(a, b binding) bool { return same(a, b) }) {
			r.variables = joinStates(r.variables, l.broken)
			return
		}
	}
	r.refuse(at, "this loop")
}

// takeTurn reads a loop over the items.
func (r *reader) takeTurn(code syntax.Node, items many, body func(item value)) {
	r.forgetChangedBy(code)
	before := maps.Clone(r.variables)
	r.turn = &turn{knowsIndex: !areOwn(items.items)}
	r.repeat(code, &loop{isOverItems: true}, func() {
		r.anyOf(items.items, body)
		l := r.frame.loop
		r.variables, l.continued = joinStates(r.variables, l.continued), nil
		for v, bound := range r.variables {
			if bound.inTurn || is[foreign](before[v].value) {
				r.variables[v] = binding{value: foreign{}}
			} else if was, isList := before[v].value.(list); isList {
				r.requirePutBack(code, was, bound.value)
			}
		}
	})
	r.turn = nil
}

// forgetChangedBy makes foreign each variable that some code assigns, and each own one that it changes in place.
// A collection that is only added to, and a list, are left to be followed.
func (r *reader) forgetChangedBy(code syntax.Node) {
	forget := func(node syntax.Expr, unless func(value) bool) {
		name, isName := node.(*syntax.Name)
		if !isName {
			return
		}
		v, isLocal := r.frame.local(name.ID)
		old, wasBound := r.variables[v]
		if !isLocal || unless(old.value) {
			return
		}
		if wasBound && !is[foreign](old.value) && v.frame.scope.Captured(name.ID) { // as in bind
			r.refuse(code, changesCaptured)
		}
		r.variables[v] = binding{value: foreign{}}
	}
	isFollowed := func(v value) bool { return is[list](v) || is[many](v) }
	never := func(value) bool { return false }
	syntax.Inspect(code, func(node syntax.Node) bool {
		if receiver := changedBy(node); receiver != nil {
			forget(receiver, isFollowed)
		}
		for _, target := range boundBy(node) {
			forget(target, never)
		}
		if def, isDef := node.(*syntax.FunctionDef); isDef {
			forget(&syntax.Name{ID: def.Name}, never)
		}
		return true
	})
}

// requirePutBack refuses a turn that leaves a list otherwise than it found it.
func (r *reader) requirePutBack(at syntax.Node, was list, now value) {
	l, isList := now.(list)
	if !isList || !was.isWhole() && !same(l, was) || was.isWhole() && !l.isWhole() {
		r.refuse(at, "a loop that changes the list, and is not seen to put it back")
	}
}
