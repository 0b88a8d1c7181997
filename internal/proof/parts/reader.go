package parts

import (
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// reader is one reading of moves or of canonical. It gives up by automaton.Fail.
type reader struct {
	*Sum
	code   *syntax.File
	module *eval.Module

	variables state // nil where the code is not reached
	frame     *frame
	turn      *turn // nil outside the loop over the items
	work      int   // counts towards mostWork

	// inCanonical says that the code only makes the lists anew, and has no turns.
	inCanonical bool
	// sharesVariable says that a turn has assigned a variable which later turns assign too, and which a generator or a
	// function reads. If that runs after the turn, it sees what another has left.
	sharesVariable bool
	// followed holds the calls and the changes in place that have been followed. purity.go need not look at those.
	followed map[syntax.Node]bool
}

// These bounds keep a reading short. To pass one is a refusal.
const (
	mostWork   = 100_000 // expressions
	mostDepth  = 12      // frames within one another
	mostPasses = 8       // over the body of a loop
)

// frame is one call of a function, or one comprehension.
type frame struct {
	scope  *syntax.Scope
	outer  *frame // in whose code it was written
	depth  int
	turn   *turn // in which it began
	loop   *loop // the innermost that is open
	isRule bool  // it is that of moves itself

	returned value // nil until there is a return
	yielded  many
	exits    state // at its returns
}

// turn is the run of a loop's body for the singled-out item.
type turn struct {
	// knowsIndex says that the loop gives the index. If it gives only the item, equal items may share one turn.
	knowsIndex bool
}

type variable struct {
	frame *frame
	name  string
}

// binding is what a variable holds, and whether it got that within the present turn.
type binding struct {
	value  value
	inTurn bool
}

// state is all the variables.
type state map[variable]binding

// joinStates describes the variables after either of two ways through the code.
func joinStates(a, b state) state {
	if a == nil || b == nil {
		if a == nil {
			return maps.Clone(b)
		}
		return maps.Clone(a)
	}
	// To read a variable that is not bound is an error, so one that is bound on one way alone has that value.
	joined := maps.Clone(a)
	for v, second := range b {
		if first, isBound := a[v]; isBound {
			second = binding{join(first.value, second.value), first.inTurn && second.inTurn}
		}
		joined[v] = second
	}
	return joined
}

// refuse ends the reading. The cause completes "the list is not shown to be a sum, because of".
func (r *reader) refuse(at syntax.Node, cause string) {
	err := diag.Inputf("the list is not shown to be a sum of its items, because of %s", cause)
	if at != nil {
		err.At(r.code.Place(at))
	}
	automaton.Fail(err)
}

// refuseUse is refuse, for a value that cannot be followed. It points at what made the value foreign, if it can.
func (r *reader) refuseUse(at syntax.Node, v value, cause string) {
	if f, isForeign := v.(foreign); isForeign && f.from != nil {
		r.refuse(f.from, "this, which may depend on more than one item")
	}
	r.refuse(at, cause)
}

// requireOwn refuses a value that decides which moves there are, unless it is own.
func (r *reader) requireOwn(at syntax.Node, v value) {
	if !isOwn(v) {
		r.refuseUse(at, v, "this, which may depend on more than one item")
	}
}

// local gives the variable that a name means in a frame, and reports false for a global.
func (f *frame) local(name string) (variable, bool) {
	for ; f != nil; f = f.outer {
		if slices.Contains(f.scope.Locals, name) {
			return variable{f, name}, true
		}
	}
	return variable{}, false
}

// global gives what an expression means, if it is the name of a global or of a builtin.
func (r *reader) global(node syntax.Expr) (eval.Value, bool) {
	name, isName := node.(*syntax.Name)
	if !isName {
		return eval.Value{}, false
	}
	if _, isLocal := r.frame.local(name.ID); isLocal {
		return eval.Value{}, false
	}
	if v, isDefined := r.module.Global(name.ID); isDefined {
		return v, true
	}
	return eval.LookupBuiltin(name.ID)
}

// builtin gives the name of the builtin that an expression calls, or "".
func (r *reader) builtin(node syntax.Expr) string {
	call, isCall := node.(*syntax.Call)
	if !isCall {
		return ""
	}
	called, isGlobal := r.global(call.Func)
	if !isGlobal {
		return ""
	}
	name := call.Func.(*syntax.Name).ID
	if builtin, exists := eval.LookupBuiltin(name); !exists || builtin != called {
		return ""
	}
	return name
}

// peek is expr, for a use that keeps no hold on the value.
func (r *reader) peek(node syntax.Expr) value {
	name, isName := node.(*syntax.Name)
	if !isName {
		return r.expr(node)
	}
	v, isLocal := r.frame.local(name.ID)
	if !isLocal {
		return own{}
	}
	bound, isBound := r.variables[v]
	if !isBound {
		return foreign{name}
	}
	if f, isForeign := bound.value.(foreign); isForeign && f.from == nil {
		return foreign{name}
	}
	return asHeld(bound.value)
}

// read gives the value of a name, which something else may then hold too.
func (r *reader) read(name *syntax.Name) value {
	switch v := r.peek(name).(type) {
	case list:
		v.aliased = true
		return r.update(name, v)
	case many:
		v.aliased = true
		return r.update(name, v)
	default:
		return v
	}
}

// update changes what is known of the value that a variable holds.
func (r *reader) update(name *syntax.Name, v value) value {
	local, _ := r.frame.local(name.ID)
	r.variables[local] = binding{v, r.variables[local].inTurn}
	return v
}

const changesCaptured = "a new value for a variable that a generator or a function reads"

// bind gives a variable of the present frame a value.
func (r *reader) bind(at syntax.Node, name string, v value) {
	local := variable{r.frame, name}
	old, wasBound := r.variables[local]
	// A generator is read where it is made, but runs later. So what it reads must keep its description.
	changes := wasBound && !is[foreign](old.value) && !(isOwn(old.value) && isOwn(v)) && !same(old.value, v)
	if r.frame.scope.Captured(name) {
		if changes {
			r.refuse(at, changesCaptured)
		}
		r.sharesVariable = r.sharesVariable || r.turn != r.frame.turn
	}
	r.variables[local] = binding{v, r.turn != nil}
	// A change of a list's item is undone by the same amount, which this may no longer be.
	for other, bound := range r.variables {
		if l, isList := bound.value.(list); isList && l.undo.amount == name {
			r.variables[other] = binding{l.withOwn(l.count), bound.inTurn}
		}
	}
}

// within does some work in a new frame, and then forgets its variables.
func (r *reader) within(node syntax.Node, outer *frame, work func(*frame)) {
	caller := r.frame
	f := &frame{scope: r.code.Scope(node), outer: outer, turn: r.turn}
	if caller != nil {
		f.depth = caller.depth + 1
	}
	if f.depth > mostDepth {
		r.refuse(node, "a recursion")
	}
	r.frame = f
	work(f)
	r.frame = caller
	maps.DeleteFunc(r.variables, func(v variable, _ binding) bool { return v.frame == f })
}

// isClosed reports whether some code, written in a frame, reads no variable that is not own. It errs towards false.
func (r *reader) isClosed(node syntax.Node, in *frame, seen map[syntax.Node]bool) bool {
	closed := true
	seen[node] = true
	syntax.Inspect(node, func(inner syntax.Node) bool {
		name, isName := inner.(*syntax.Name)
		if !isName || slices.Contains(r.code.Scope(node).Locals, name.ID) {
			return closed
		}
		v, isLocal := in.local(name.ID)
		if !isLocal {
			return closed
		}
		held := r.variables[v].value
		if f, isFunction := held.(function); isFunction {
			closed = closed && (seen[f.node] || r.isClosed(f.node, f.outer, seen))
		} else {
			closed = closed && isOwn(held) && !is[many](held)
		}
		return closed
	})
	return closed
}
