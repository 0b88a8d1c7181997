package partizan

import (
	"cmp"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// Make gives the value of the game {left | right}.
func (s *Store) Make(left, right []*Value) *Value {
	return s.simplify(slices.Clone(left), slices.Clone(right))
}

// simplify is Make, but overwrites the lists.
func (s *Store) simplify(left, right []*Value) *Value {
	s.step()
	left = s.undominated(game.Left, left)
	right = s.undominated(game.Right, right)
	if v := s.forms[string(s.formKey(left, right))]; v != nil {
		return v
	}
	key := string(s.key)
	v := s.asNumber(left, right)
	if v == nil {
		v = s.asNimber(left, right)
	}
	if v == nil {
		v = s.intern(s.irreversible(left, right))
	}
	s.forms[key] = v
	return v
}

// stopOrders has for each player the order that puts the values with the best stops first.
var stopOrders = [...]func(g, h *Value) int{
	game.Left:  func(g, h *Value) int { return byStops(h, g) },
	game.Right: byStops,
}

// roughStops is the sum of the stops, where those are small. Only the speed depends on it.
func (v *Value) roughStops() int64 { return v.leftStop.fixed + v.rightStop.fixed }

func byStops(g, h *Value) int {
	if order := cmp.Compare(g.roughStops(), h.roughStops()); order != 0 {
		return order
	}
	return cmp.Compare(g.id, h.id)
}

// undominated drops each of a player's options that is no better than another. It overwrites the list.
func (s *Store) undominated(side game.Side, options []*Value) []*Value {
	// With the best stops first, most options are dropped at once, and two poor ones are never compared.
	slices.SortFunc(options, stopOrders[side])
	options = slices.Compact(options)
	kept := options[:0]
nextOption:
	for _, option := range options {
		for _, other := range kept {
			if s.AsGood(side, other, option) {
				continue nextOption
			}
		}
		count := 0
		for _, other := range kept {
			if !s.AsGood(side, option, other) {
				kept[count] = other
				count++
			}
		}
		kept = append(kept[:count], option)
	}
	return kept
}

// asNumber gives the value of a game if that is a number, and otherwise nil. By the simplicity theorem it is the
// simplest number x, if there is any, such that Left has no move to x or more, and Right none to x or less.
func (s *Store) asNumber(left, right []*Value) *Value {
	var low, high limit
	if len(left) > 0 {
		low = limit{at: bestForLeft(left), exists: true}
	}
	if len(right) > 0 {
		high = limit{at: bestForRight(right), exists: true}
	}
	hasBoth := low.exists && high.exists
	if hasBoth && high.at.less(low.at) {
		return nil
	}
	// Every number strictly between the two is such an x. The ends take a closer look.
	low.included = low.exists && !s.canReach(game.Left, left, s.Number(low.at))
	high.included = high.exists && !s.canReach(game.Right, right, s.Number(high.at))
	if hasBoth && low.at.equals(high.at) && !(low.included && high.included) {
		return nil
	}
	return s.Number(simplest(low, high))
}

// canReach reports whether one of a player's options is at least as good as a target.
func (s *Store) canReach(side game.Side, options []*Value, target *Value) bool {
	return slices.ContainsFunc(options, func(option *Value) bool { return s.AsGood(side, option, target) })
}

// asNimber applies the mex rule, if both players have the same moves and those are to nimbers. Otherwise it gives nil.
// The general way would give the same, but lists the options of each nimber. The lists must be sorted.
func (s *Store) asNimber(left, right []*Value) *Value {
	if !slices.Equal(left, right) {
		return nil
	}
	isTaken := make([]bool, len(left)+1)
	for _, option := range left {
		if !option.isSimple || option.ups != 0 || !option.leftStop.isZero() {
			return nil
		}
		if option.star < int64(len(isTaken)) {
			isTaken[option.star] = true
		}
	}
	return s.Star(int64(slices.Index(isTaken, false)))
}

// irreversible gives the canonical options of a game that is not a number, from options of which none is dominated.
func (s *Store) irreversible(left, right []*Value) (newLeft, newRight []*Value) {
	s.drafts++
	s.draft = Value{left: left, right: right, leftStop: bestForLeft(left), rightStop: bestForRight(right)}
	return s.bypassed(game.Left, left), s.bypassed(game.Right, right)
}

// bypassed replaces each of a player's options in the draft that is reversible, until none is left.
func (s *Store) bypassed(side game.Side, options []*Value) []*Value {
	isReversible := func(option *Value) bool { return s.reversingReply(side, option, &s.draft) != nil }
	for slices.ContainsFunc(options, isReversible) {
		var next []*Value
		for _, option := range options {
			if reply := s.reversingReply(side, option, &s.draft); reply != nil {
				next = append(next, s.optionsOf(side, reply)...)
			} else {
				next = append(next, option)
			}
		}
		options = s.undominated(side, next)
	}
	return options
}

// reversingReply gives an answer to a player's option that leaves the opponent at least as well off as in the whole
// game, or nil if there is none.
func (s *Store) reversingReply(side game.Side, option, whole *Value) *Value {
	for _, reply := range s.optionsOf(side.Other(), option) {
		if s.AsGood(side.Other(), reply, whole) {
			return reply
		}
	}
	return nil
}

// optionsOf gives one player's part of Options.
func (s *Store) optionsOf(side game.Side, v *Value) []*Value {
	left, right := s.Options(v)
	if side == game.Left {
		return left
	}
	return right
}
