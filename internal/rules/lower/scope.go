package lower

import (
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// scope is where code is being lowered. To go somewhere else, make a copy with at, step or enter.
type scope struct {
	*lowering
	site
	*locals
	onBreak, onContinue *label    // of the innermost loop
	handlers            *handlers // of the innermost try whose errors are followed
}

// locals are those of one inlined call or comprehension.
type locals struct {
	syntax   *syntax.Scope
	byName   map[string]variable
	outer    *locals        // those around it in the source, for an inner function or a comprehension
	function *eval.Function // in which to look up the names that no locals have
	caller   *locals        // those that it is inlined in

	onReturn   func(*value) // lowers what follows a return, and does not come back
	onYield    func(*value) // lowers the body of the loop that takes a generator's items
	makesLabel bool         // its result is only ever a move's label, or a part of one

	memoStores map[*syntax.Assign]bool // see handMemo
}

// at gives the scope for lowering a node.
func (s *scope) at(node syntax.Node) *scope {
	if node.Range() != (syntax.Span{}) { // a node that is not in the source is no place for a refusal
		s.current = node
	}
	inner := *s
	inner.node = node
	return &inner
}

// One node may need several loops or lists, as a builtin that calls a function does, and those must not share their
// guesses. So each is lowered as a step of the node, which has a site of its own.
const (
	gatherStep    = 0 // the array in which an iteration's items are gathered
	callbackStep  = 1 // what a builtin does with each item
	operandStep   = 2 // the second operand of an operation on sets
	factoryStep   = 3 // the making of a defaultdict's value
	leftViewStep  = 4 // the set that is made of a view of a dict, on the left of an operator
	rightViewStep = 5
	mostSteps     = 8 // the others go by number: one for each argument, or for each nested loop
)

// stepNodes stand for the steps in a site.
var stepNodes [mostSteps]syntax.Pass

// step gives the scope for one step of a node.
func (s *scope) step(number int) *scope {
	inner := *s
	inner.site = site{s.pathThroughHere(), &stepNodes[number%mostSteps]}
	return &inner
}

// pathThroughHere gives the path of what is inlined at this node.
func (s *scope) pathThroughHere() *callPath {
	path := callPath{caller: s.path, call: s.node}
	if s.guesses.paths[path] == nil {
		s.guesses.paths[path] = &path
	}
	return s.guesses.paths[path]
}

// enter opens the scope of a function or a comprehension.
func (s *scope) enter(inner *syntax.Scope, outer *locals, function *eval.Function) *scope {
	entered := &scope{
		lowering: s.lowering,
		site:     site{s.pathThroughHere(), inner.Node},
		locals:   &locals{syntax: inner, byName: map[string]variable{}, outer: outer, function: function},
	}
	entered.caller = s.locals
	if _, isLazy := inner.Node.(*syntax.GeneratorExp); !isLazy && !inner.Yields {
		entered.handlers = s.handlers
	}
	for _, name := range inner.Locals {
		v := s.newVariable(variableID{entered.site, name})
		entered.byName[name] = v
		if s.guesses.maybeUnset[v.id] {
			s.put(v, unset)
		}
	}
	return entered
}

// findLocal gives the variable of a name, if it is in a function that has been inlined.
func (s *scope) findLocal(name string) (variable, bool) {
	owner := s.syntax.Owner(name)
	for in := s.locals; in != nil; in = in.outer {
		if in.syntax == owner {
			return in.byName[name], true
		}
	}
	return variable{}, false
}

// readName gives the value of a name.
func (s *scope) readName(name string) *value {
	v, isLocal := s.findLocal(name)
	if !isLocal {
		return s.readOuterName(name)
	}
	now := s.get(v)
	s.noteRead(v, now)
	switch {
	case now == nil:
		s.refuseUnlessUnset(v)
	case now.kind == unsetKind:
		s.giveUp()
	case now.flavour == orUnset:
		s.giveUpIf(isZero(now.word))
		now = now.inner()
		if now.kind == neverKind {
			s.giveUp()
		}
	}
	return now
}

// refuseUnlessUnset deals with a variable that has no one value. It does not return.
func (l *lowering) refuseUnlessUnset(v variable) {
	if l.guesses.maybeUnset[v.id] {
		l.refuseTypes("%s has values of different types", v.id.name)
	}
	// It may have no value on some path to here. The next pass gives it a flag that says whether it has been assigned.
	l.guesses.maybeUnset[v.id] = true
	startAgain()
}

// readOuterName gives a global, a builtin or a variable of a closure. Each is taken for a constant.
func (s *scope) readOuterName(name string) *value {
	if s.syntax.Owner(name).Rebound(name) {
		s.refuse("%s is changed by a function", name)
	}
	constant, found := s.function.Lookup(name)
	if !found {
		s.giveUp()
	}
	return s.liftLasting(constant)
}

// bind gives a name a value.
func (s *scope) bind(name string, to *value) {
	v, isLocal := s.findLocal(name)
	if !isLocal {
		s.refuse("%s is changed by a function", name)
	}
	if s.syntax.Owner(name).Captured(name) {
		s.noteChange(place{variable: v})
	}
	s.put(v, s.materialize(to))
}
