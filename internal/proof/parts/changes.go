package parts

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// This file follows changes in place: of a list, of a collection of moves, and of what is own.
// Each must be a statement of its own, and so no other expression has any effect.

// changeList gives a variable's list a new description, after a change in place.
func (r *reader) changeList(at syntax.Node, receiver syntax.Expr, changed list) {
	name, isName := receiver.(*syntax.Name)
	if !isName {
		r.refuse(at, "this change to a list")
	}
	v, _ := r.frame.local(name.ID)
	old := r.peek(name).(list)
	isShared := old.aliased || v.frame.scope.Captured(name.ID)
	// Of a list that is older than the turn only the item may change, since that alone can be seen to be put back.
	outlastsTurn := r.turn != nil && !r.variables[v].inTurn && !(old.isAligned() && changed.isAligned())
	if isShared || outlastsTurn || changed.lead > 0 || r.turn == nil && !r.inCanonical {
		r.refuse(at, "this change to a list")
	}
	r.WantsLists = r.WantsLists || changed.class == givenClass && !is[*syntax.AugAssign](at)
	r.update(name, changed)
	r.follow(at)
}

// follow notes that a change has been followed. That counts only in the rule's own body, since a helper may also be
// called where it is not read.
func (r *reader) follow(change syntax.Node) {
	if r.frame.depth == 0 {
		r.followed[change] = true
	}
}

// changeOwn reads a change in place of something own, by some values. The variable stays own if they are.
func (r *reader) changeOwn(at syntax.Node, receiver syntax.Expr, by ...value) {
	for _, v := range append(by, r.peek(receiver)) {
		r.requireOwn(at, v)
	}
	name, isName := receiver.(*syntax.Name)
	if !isName {
		r.refuse(at, "this change in place")
	}
	v, isLocal := r.frame.local(name.ID)
	if !isLocal || r.turn != nil && !r.variables[v].inTurn {
		r.refuse(at, "a change to something that is older than the turn")
	}
	if r.turn == nil { // it may now hold an iterator
		r.update(name, foreign{at})
		return
	}
	r.update(name, own{})
}

// addTo reads the addition of some items to a collection.
func (r *reader) addTo(at syntax.Node, receiver syntax.Expr, more value) {
	name, isName := receiver.(*syntax.Name)
	if !isName {
		r.refuse(at, "this change in place")
	}
	v, _ := r.frame.local(name.ID)
	collection := r.extended(at, r.peek(name).(many), r.turn != nil && !r.variables[v].inTurn, more)
	if collection.aliased && !isOwn(collection) {
		r.refuse(at, "a collection that is both read and added to")
	}
	if r.turn == nil && isOwn(collection) { // it may now hold an iterator
		r.update(name, foreign{at})
		return
	}
	r.update(name, collection)
	if !isOwn(collection) {
		r.follow(at)
	}
}

// setItem reads target = v, where the target is a subscript.
func (r *reader) setItem(target *syntax.Subscript, v value) {
	l, isList := r.peek(target.Value).(list)
	if !isList {
		r.changeOwn(target, target.Value, r.expr(target.Slice), v)
		return
	}
	r.requireOwn(target, v)
	switch {
	case l.isAligned() && r.isSliceOfItem(target.Slice):
		l = l.withOwn(ownCount(v))
	case l.isAligned() && same(r.expr(target.Slice), index{}):
		l = l.withOwn(1)
		if item, isItem := v.(own); isItem && item.field == l.field+1 && r.turn.knowsIndex {
			l.ownItem = item.field
		}
	default:
		r.refuse(target, "a change to another item than that of the turn")
	}
	l.added = true
	r.changeList(target, target.Value, l)
}

// isSliceOfItem reports whether a subscript is i:i+1.
func (r *reader) isSliceOfItem(node syntax.Expr) bool {
	s, isSlice := node.(*syntax.Slice)
	if !isSlice || s.Step != nil || s.Lower == nil || s.Upper == nil {
		return false
	}
	return same(r.expr(s.Lower), index{}) && same(r.expr(s.Upper), index{plus: 1})
}

// ownCount gives how many items an own value has.
func ownCount(v value) int {
	if display, isDisplay := v.(tuple); isDisplay {
		return len(display.items)
	}
	return unknownCount
}

func (r *reader) deleteItem(s *syntax.Delete) {
	for _, target := range s.Targets {
		item, isItem := target.(*syntax.Subscript)
		if !isItem {
			r.refuse(s, "this statement")
		}
		l, isList := r.peek(item.Value).(list)
		if !isList {
			r.changeOwn(item, item.Value, r.expr(item.Slice))
			continue
		}
		if !l.isAligned() || !same(r.expr(item.Slice), index{}) {
			r.refuse(item, "a change to another item than that of the turn")
		}
		r.changeList(item, item.Value, l.withOwn(0))
	}
}

func (r *reader) augmentedAssign(s *syntax.AugAssign) {
	amount := r.expr(s.Value)
	if item, isItem := s.Target.(*syntax.Subscript); isItem {
		r.changeItem(s, item, amount)
		return
	}
	name, isName := s.Target.(*syntax.Name)
	if !isName {
		r.refuse(s, "this assignment")
	}
	switch old := r.peek(name).(type) {
	case list:
		longer, isList := r.concatenate(s, old, amount).(list)
		if s.Op != syntax.Add || !isList {
			r.refuse(s, "this change to a list")
		}
		r.changeList(s, name, longer)
	case many:
		if s.Op != syntax.Add && s.Op != syntax.BitOr {
			r.refuse(s, "this change in place")
		}
		r.addTo(s, name, amount)
	default:
		r.requireOwn(s, old)
		r.requireOwn(s.Value, amount)
		if field, isField := old.(own); isField && r.isList(field.field-1) {
			r.followAsInt(s, field.field-1)
		}
		var changed value = own{}
		if r.turn == nil && !r.isPlain(s.Value) {
			changed = foreign{s}
		}
		r.bind(name, name.ID, changed)
	}
}

// followAsInt takes the item of a field to be an int, which "op=" cannot change in place.
// The rules of one item see to it that it is.
func (r *reader) followAsInt(s *syntax.AugAssign, field int) {
	if !slices.Contains(r.intFields, field) {
		r.intFields = append(r.intFields, field)
	}
	r.follow(s)
}

// changeItem reads "target op= amount", where the target is a subscript.
func (r *reader) changeItem(s *syntax.AugAssign, target *syntax.Subscript, amount value) {
	l, isList := r.peek(target.Value).(list)
	if !isList {
		r.changeOwn(s, target.Value, r.expr(target.Slice), amount)
		return
	}
	r.requireOwn(s.Value, amount)
	if !l.isAligned() || !same(r.expr(target.Slice), index{}) {
		r.refuse(target, "a change to another item than that of the turn")
	}
	made := change{s.Op, r.code.Source(s.Value)}
	if !l.isWhole() && l.undo != made {
		r.refuse(s, "a second change to one item")
	}
	changed := l.withOwn(1)
	opposites := map[syntax.Operator]syntax.Operator{syntax.Add: syntax.Sub, syntax.Sub: syntax.Add}
	opposite, canBeUndone := opposites[s.Op]
	switch {
	case l.undo == made:
		changed.ownItem = l.field + 1
	case canBeUndone && (is[*syntax.Name](s.Value) || is[*syntax.Constant](s.Value)):
		changed.undo = change{opposite, made.amount}
	}
	changed.added = true
	r.followAsInt(s, l.field)
	r.changeList(target, target.Value, changed)
}

// method reads a call of one that changes its receiver. What it gives is own.
func (r *reader) method(call *syntax.Call, called *syntax.Attribute) {
	args := r.values(call.Args)
	switch receiver := r.peek(called.Value).(type) {
	case list:
		r.changeList(called, called.Value, r.afterMethod(call, receiver, called.Attr, args))
	case many:
		switch {
		case len(args) == 1 && (called.Attr == "append" || called.Attr == "add"):
			r.addTo(called, called.Value, many{}.with(args[0]))
		case len(args) == 1 && (called.Attr == "extend" || called.Attr == "update"):
			r.addTo(called, called.Value, args[0])
		default:
			r.changeOwn(called, called.Value, append(args, r.keywordValues(call)...)...)
		}
	default:
		r.changeOwn(called, called.Value, append(args, r.keywordValues(call)...)...)
	}
}

// afterMethod describes a list after a method has changed it.
func (r *reader) afterMethod(call *syntax.Call, l list, method string, args []value) list {
	isAtItem := len(args) > 0 && same(args[0], index{})
	isAfterItem := len(args) > 0 && same(args[0], index{plus: 1})
	hasBoth := l.before && l.after
	var changed value
	switch {
	case method == "sort" && len(args) == 0:
		changed = r.sorted(call, l)
	case method == "append" && len(args) == 1:
		changed = r.appended(l, tuple{items: args})
	case method == "extend" && len(args) == 1:
		changed = r.appended(l, args[0])
	case method == "pop" && len(args) == 1 && isAtItem && l.isAligned():
		changed = l.withOwn(0)
	case method == "remove" && len(args) == 1 && same(args[0], own{l.field + 1}) && l.isWhole():
		// This takes out the first item that is equal, which leaves the same ones, but not at the same indices.
		l.order = AtEnd
		changed = l.withOwn(0)
	case method == "insert" && len(args) == 2 && isOwn(args[1]) && hasBoth && l.order == InPlace:
		if isAtItem || isAfterItem && l.count > 0 {
			l.added = true
			changed = l.withOwn(addCounts(l.count, 1))
		}
	}
	if !is[list](changed) {
		r.refuseUse(call, changed, "this change to a list")
	}
	return changed.(list)
}
