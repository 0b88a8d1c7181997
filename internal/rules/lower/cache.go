package lower

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// A cache changes no result, as long as its function has no effect, reads nothing that changes between calls, and
// gives nothing that is changed later. This file refuses the rest.

// localCache is one that a function of the rules makes, around an inner function.
type localCache struct {
	memo      variable // holds the address of its memo
	madeAt    change   // the loop around its making
	logLength int      // of lowering.changeLog, when it was made
	firstCall int      // that length at its first call, or -1
}

// pin has the places that a cached function reads, which must not change while it can be called again.
type pin struct {
	places []place
	owner  *locals // that made the function
}

// cachedFunction gives an inner function behind a new cache.
func (s *scope) cachedFunction(fn *value) *value {
	if fn.kind != functionKind || fn.definition.syntax.Yields {
		s.refuse("%s is cached within a function", describe(fn))
	}
	d := *fn.definition
	d.cached = true
	d.cache = &localCache{madeAt: change{loop: s.loop}, logLength: len(s.changeLog), firstCall: -1}
	d.cache.memo = s.newVariable(variableID{site: site{s.pathThroughHere(), d.syntax.Node}, name: "its cache"})
	s.put(d.cache.memo, s.newMemo())
	return &value{kind: functionKind, definition: &d}
}

// cachedMethod takes apart a constant that is a cache around a bound method. It gives nil for any other.
func (s *scope) cachedMethod(fn *value) (method, self *value) {
	if !effects.IsCache(fn.constant) {
		return nil, nil
	}
	wrapped := s.fold(func(t *eval.Thread) eval.Value { return t.GetAttr(fn.constant, "__wrapped__") })
	function, instance, isBound := wrapped.constant.BoundMethod()
	if !isBound || function.Kind() != eval.KindFunction || !s.guesses.effects.IsTransparent(fn.constant) {
		return nil, nil
	}
	d := s.constantDefinition(function.Function())
	if d.syntax.Yields {
		s.refuse("a generator is cached")
	}
	d.cached = true
	return &value{kind: functionKind, definition: d}, s.liftLasting(instance)
}

// checkCachedCall refuses a call through a cache if what it reads may have changed since an earlier one.
// The scope of the call has its parameters bound.
func (s *scope) checkCachedCall(d *definition, call *scope) {
	places := s.placesOfCall(d, call)
	if d.cache == nil {
		// The function is a constant, so only an instance that it is given can change. One with no attributes cannot.
		if slices.ContainsFunc(places, func(p place) bool { return p.class == nil || len(p.class.fields) > 0 }) {
			s.refuse("a cached function is given what may change")
		}
		return
	}
	if d.cache.firstCall < 0 {
		d.cache.firstCall = len(s.changeLog)
	}
	for i := d.cache.logLength; i < len(s.changeLog); i++ {
		c := s.changeLog[i]
		mayFollowCall := i >= d.cache.firstCall || c.loop != d.cache.madeAt.loop
		if mayFollowCall && slices.Contains(places, c.place) {
			s.refuse("what a cached function reads is changed between its calls")
		}
	}
	s.pins = append(s.pins, pin{places, d.outer})
}

// checkCachedResult refuses a result whose changes would not be seen as those of what a cache keeps.
func (s *scope) checkCachedResult(result *value) {
	if result.holdsKind(streamKind) {
		s.refuse("an iterator is cached")
	}
	if result.holdsKind(objectKind) {
		s.refuse("an instance that can be changed is cached")
	}
}

// isTransparentCache reports whether a value is a function behind a cache, which this file makes sure cannot be seen.
func (s *scope) isTransparentCache(fn *value) bool {
	d := s.definitionOf(fn)
	return d != nil && d.cached
}

// dropPins ends those of the functions that some locals made. One that is called later pins its places again.
func (l *lowering) dropPins(owner *locals) {
	l.pins = slices.DeleteFunc(l.pins, func(p pin) bool { return p.owner == owner })
}

// isInCachedCall reports whether what a call of a routine gives here may be kept by a cache.
// The makers of a list do not tell that, since one routine makes lists for many calls.
func (s *scope) isInCachedCall(r *routine) bool {
	for p := s.path; p != nil && p != r.path; p = p.caller {
		if s.guesses.cached[p] {
			return true
		}
	}
	return r.definition.cached
}

// keptMark is the node of a maker that stands for another's lists, once a cache keeps them.
var keptMark syntax.Pass

// keptByCache gives a value whose lists, sets and dicts have makers that refuseIfCached knows.
func (s *scope) keptByCache(v *value) *value {
	s.checkCachedResult(v)
	t := s.typeOf(v)
	return fromWords(s.keptType(t), s.words(v, t))
}

func (s *scope) keptType(t *typ) *typ {
	kept := *t
	kept.items = nil
	for _, item := range t.items {
		kept.items = append(kept.items, s.keptType(item))
	}
	isMark := func(maker site) bool { return maker.node == &keptMark }
	if t.makers != nil && !slices.ContainsFunc(t.makers, isMark) {
		first := &scope{lowering: s.lowering, site: t.makers[0]}
		mark := site{first.pathThroughHere(), &keptMark}
		kept.makers = append(slices.Clone(t.makers), mark)
		s.guesses.factories[mark] = s.guesses.factories[first.site]
	}
	return &kept
}
