package symbolic

import (
	"slices"

	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// An assignment does not replace a variable's value. It adds a layer: the new value, with the path on which it was
// given. After
//
//	y = 1
//	if x > 2:
//	    y = x
//
// y has the layers (always, 1) and (x > 2, x). Layers are added in the order in which Python would run them, so at each
// position the variable's value is that of the last layer whose path holds: here, "x if x > 2 else 1".

// layer is a value that was given on a path.
type layer struct {
	path  *path
	value value
	site  Site // where an item was added to a sequence
}

// frame is the variables of a call or of a comprehension.
type frame struct {
	file      *syntax.File
	scope     *syntax.Scope // nil in a comprehension, and in the outermost frame
	targets   []string      // the names that a comprehension binds
	variables map[string][]layer
	outer     *frame // that in which the code was written
	depth     int    // of calls: 0 for a function that the solver itself would call

	// lookUp is set in the outermost frame. It gives the globals, and what else the evaluator's function can see.
	lookUp func(name string) (eval.Value, bool)

	returns []layer
	yields  *sequence // nil unless the function is a generator
	turn    *turn     // of the innermost loop
}

// owns reports whether a name is local to the frame, whether or not it has a value yet.
func (f *frame) owns(name string) bool {
	if f.scope == nil {
		return slices.Contains(f.targets, name)
	}
	return f.scope.Owner(name) == f.scope
}

func (m *machine) write(name string, v value) {
	m.refuseGenerator(v)
	m.changes = append(m.changes, place{frame: m.frame, name: name})
	m.frame.variables[name] = append(m.frame.variables[name], layer{path: m.path, value: v})
}

// read gives the value of a name, from the innermost frame that has it.
func (m *machine) read(name string) value {
	for f := m.frame; ; f = f.outer {
		if f.variables[name] != nil {
			return m.readVariable(f, name)
		}
		if f.owns(name) {
			m.refuse("%s, which has no value here", name)
		}
		if f.outer == nil {
			return m.readGlobal(f, name)
		}
	}
}

func (m *machine) readGlobal(outermost *frame, name string) value {
	v, found := outermost.lookUp(name)
	if !found {
		m.refuse("%s, which has no value here", name)
	}
	return m.liftKept(v)
}

func (m *machine) readVariable(f *frame, name string) value {
	m.reads = append(m.reads, place{frame: f, name: name})
	v, hasValue := m.latest(f.variables[name])
	if hasValue == arith.False {
		m.refuse("%s, which one turn of a loop leaves for another, or for what comes after", name)
	}
	m.failIf(arith.Not(hasValue))
	return m.sideTaken(v)
}

// latest gives the value of the last layer whose path holds, and the positions at which that value is known.
func (m *machine) latest(layers []layer) (v value, hasValue *arith.Cond) {
	if len(layers) == 0 {
		return nil, arith.False
	}
	last := layers[len(layers)-1]
	holds, loops := condition(last.path.beyond(m.path)) // the steps that both paths share hold already

	// What another turn of a loop left, or a loop that has ended, is not known. It may have replaced any earlier layer.
	_, isCarried := last.value.(carried)
	if isCarried || loops != nil {
		return nil, arith.False
	}
	if holds == arith.True {
		return last.value, arith.True
	}
	earlier, hadValue := m.latest(layers[:len(layers)-1])
	return m.merge(holds, last.value, earlier), arith.Or(holds, hadValue)
}
