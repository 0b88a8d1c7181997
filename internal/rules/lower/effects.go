package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// Machine code takes all that outlasts a call for a constant, and does without caches.
// What is here refuses the rules for which that would be wrong.

// refuseChange refuses code that is worked out early, unless it is shown to be pure.
func (l *lowering) refuseChange(change *effects.Change) {
	if change != nil {
		l.refuse("this %s", change.What)
	}
}

// liftLasting lifts a value that outlasts the call.
func (l *lowering) liftLasting(constant eval.Value) *value {
	if l.guesses.effects.HoldsIterator(constant) {
		l.refuse("an iterator outlasts the call")
	}
	return lift(constant)
}

// refuseIfCached refuses a change to a list or a set that a cached call has made and returned.
func (s *scope) refuseIfCached(makers []site) {
	if slices.ContainsFunc(makers, s.isKeptByCache) {
		s.refuse("a list or a set that a cache keeps is changed")
	}
}

// isKeptByCache reports whether what is made at a site has been returned by a cached call.
func (s *scope) isKeptByCache(maker site) bool {
	for call := maker.path; call != nil; call = call.caller {
		if s.guesses.cached[call] && !s.isWithin(call) {
			return true
		}
	}
	return maker.node == &keptMark
}

// isWithin reports whether this code is inlined by a call, at any depth.
func (s *scope) isWithin(call *callPath) bool {
	for p := s.path; p != nil; p = p.caller {
		if p == call {
			return true
		}
	}
	return false
}

// checkCacheKeys refuses the arguments that a cache cannot hash. Some may be nil.
func (s *scope) checkCacheKeys(args []*value) {
	for _, arg := range args {
		if arg != nil && arg.holdsMutable() {
			s.refuse("a cached function is given a list, a set or a dict")
		}
	}
}

func (v *value) holdsMutable() bool {
	if v.kind == ropeKind && !v.flavour.isMutable() {
		// Its pieces may be those of lists, so only their items count.
		return slices.ContainsFunc(v.items, (*value).itemsHoldMutable)
	}
	isDict := v.isConstantOf(eval.KindDict)
	isUnhashable := v.instanceType() != nil && v.instanceType().Unhashable
	return isDict || isUnhashable || v.flavour.isMutable() || v.itemsHoldMutable()
}

func (v *value) itemsHoldMutable() bool {
	return v.item != nil && v.item.holdsMutable() || slices.ContainsFunc(v.items, (*value).holdsMutable)
}

func (t *typ) holdsMutable() bool {
	return t.flavour.isMutable() || t.kind == objectKind || slices.ContainsFunc(t.items, (*typ).holdsMutable)
}

// holdsKind reports whether a value is of a kind, or has such a value within it.
func (v *value) holdsKind(k kind) bool {
	inItems := slices.ContainsFunc(v.items, func(item *value) bool { return item.holdsKind(k) })
	return v.kind == k || inItems || v.item != nil && v.item.holdsKind(k)
}

func (t *typ) holdsKind(k kind) bool {
	return t.kind == k || slices.ContainsFunc(t.items, func(item *typ) bool { return item.holdsKind(k) })
}
