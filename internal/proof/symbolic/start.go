package symbolic

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Start is the first positions of a scope.
type Start struct {
	Free   []arith.Term // the inputs' unknowns
	Bounds []Bound      // of those
	Holds  *arith.Cond  // where the inputs are in scope, and pass the asserts of start (exclusions.go)
	Fault  *arith.Cond  // where start, or canonical on what it gives, may raise an error
	Parts  []Part       // of the first state
	// Failures are those that make up the fault.
	Failures []Failure
	// OverHeaps says that there is a list of any length, and that Parts are those of each of its items.
	OverHeaps bool
	Size      int // the count of cells in a position

	file          *rules.File
	scope         Scope
	entry         input.Entry // the function that the inputs are given to: start or moves
	layout        *layout     // nil until the first position is known
	assertMayFail bool        // an assert in start may fail within the scope
	byFolds       bool        // its list of any length is read as blocks.go says
	order         sortOrder   // in which canonical leaves that list
}

// whereOption is the option that a scope's Where comes from.
const whereOption = diag.Option("where")

// Begin runs start on the unknowns of a scope. It gives up by automaton.Fail.
func Begin(ctx context.Context, file *rules.File, scope Scope) *Start {
	s := &Start{file: file, scope: scope}
	s.entry.Name, s.entry.Parameters = file.Entry(scope.At)
	if err := s.checkRules(); err != nil {
		automaton.Fail(err)
	}
	_, s.Free, s.Holds = Unknowns(scope.bounds())
	s.Bounds = slices.DeleteFunc(scope.bounds(), func(b Bound) bool { return b.Fixed })
	run(ctx, file, func(m *machine) {
		inputs := s.inputs(m, s.Free)
		passes := s.where(m, inputs)
		s.Holds = arith.And(s.Holds, arith.Or(passes, arith.Or(m.faults...))) // see exclusions.go
		m.path = m.path.and(s.Holds)
		state := s.firstState(m, inputs)

		excluded := m.outOfScope()
		s.assertMayFail = m.skippedAssert || mayHold(ctx, excluded)
		s.Holds = arith.And(s.Holds, arith.Not(excluded))

		defer s.pointAtEntry(m)()
		s.Parts, s.OverHeaps = s.parts(m, state, m.path)
		s.checkParts(m)
		s.Fault = arith.Or(m.faults...)
		s.Failures = m.failures
		s.Size = s.layout.size()
	})
	return s
}

// checkRules refuses what no run could follow. Each run takes the globals as they stand, so nothing may change them.
func (s *Start) checkRules() error {
	isSetUp := s.scope.At && s.file.Setup() != nil // start has run, and is not run again
	switch {
	case !s.scope.fits(s.entry.Parameters):
		return diag.Inputf("the scope does not fit the rules")
	case s.file.Traits.Partizan:
		return cannotFollow("a game with left and right")
	case s.file.Traits.Scoring:
		return cannotFollow("a game that is played for points")
	case s.file.EndsAtAnyPart || s.file.AwardsDraws():
		return cannotFollow("rules with @ends_game or @instead_of_draw")
	case s.file.StartChangesGlobals && !isSetUp || s.scope.listsOfAnyLength() > 1:
		return cannotFollow("a start that changes globals, or two lists of any length")
	}
	if change := s.file.ChangeInPlay(); change != nil {
		return cannotFollow("code that %s", change.What).At(change.Place)
	}
	return nil
}

// where says which inputs pass the scope's own condition.
func (s *Start) where(m *machine, inputs []value) *arith.Cond {
	if s.scope.Where == "" {
		return arith.True
	}
	if s.scope.listsOfAnyLength() > 0 && !s.byFolds {
		m.refuse("%v, on a list of any length", whereOption)
	}
	return m.truth(m.apply(s.compile(whereOption.String(), s.scope.Where), inputs...))
}

// firstState gives what start makes of the inputs. Without a start, the inputs are the position.
func (s *Start) firstState(m *machine, inputs []value) value {
	args := m.newTuple()
	for i, v := range inputs {
		if parameter := s.entry.Parameters[i]; s.file.MayConvert(parameter) {
			m.refuse("a parameter that is a %s", parameter.Annotation)
		}
		if s.entry.Parameters[i].Kind == eval.VarPositional {
			m.extend(args, v)
		} else {
			m.add(args, v)
		}
	}
	functions := s.file.Functions()
	if s.entry.Name == "start" {
		m.inStart = true
		defer func() { m.inStart = false }()
		return m.call(functions.Start, args, nil)
	}
	if functions.Single {
		return inputs[0]
	}
	return args
}

// mayHold reports false only if a condition is shown to hold nowhere.
func mayHold(ctx context.Context, c *arith.Cond) bool {
	var isPossible bool
	err := automaton.Try(func() { isPossible = arith.NewCompiler(ctx, automaton.Binary).Possible(c) })
	return isPossible || err != nil
}

// checkParts refuses a first state that moves cannot be given, or in which each heap is not one game.
func (s *Start) checkParts(m *machine) {
	needsTuple := !s.file.Functions().Single
	if s.layout == nil || s.layout.kind == optionalLayout || needsTuple && s.layout.kind == intLayout {
		m.refuse("a start that gives no position")
	}
	hasList := s.scope.listsOfAnyLength() > 0
	if s.OverHeaps != hasList || s.OverHeaps && len(s.Parts) != 1 {
		m.refuse("a list of any length whose items are not each a game")
	}
}

func (s *Start) parameterNames() []string {
	var names []string
	for _, p := range s.entry.Parameters {
		names = append(names, p.Name)
	}
	return names
}

// compile makes an expression into a function of the parameters. The name is what an error calls it.
func (s *Start) compile(name, expression string) eval.Value {
	function, err := input.Formula(s.file.Module(), s.file.Parameters(), name, expression, s.parameterNames())
	if err != nil {
		automaton.Fail(err)
	}
	return function
}

// inputs gives the value of each parameter, with these terms for the unknowns.
func (s *Start) inputs(m *machine, free []arith.Term) []value {
	var inputs []value
	for i, in := range s.scope.Inputs {
		var ints []value
		for _, b := range in.Ints {
			if b.Fixed {
				ints = append(ints, arith.Number(b.Low))
			} else {
				ints = append(ints, free[0])
				free = free[1:]
			}
		}
		v := s.input(m, in, ints)
		if list, isSequence := v.(*sequence); isSequence && input.WantsList(s.entry.Parameters[i]) {
			list.class = eval.ListType
		}
		inputs = append(inputs, v)
	}
	return inputs
}

// input gives the value of one parameter, which has some ints.
func (s *Start) input(m *machine, in Input, ints []value) value {
	switch {
	case in.Literal != "":
		// A literal reads no parameter, so None will do for each.
		nones := slices.Repeat([]eval.Value{eval.None}, len(s.scope.Inputs))
		return m.liftKept(m.thread.Call(s.compile("a value", in.Literal), nones...))
	case in.AnyLength:
		return m.newHeaps(m.term(ints[0]))
	case in.List:
		return m.newTuple(ints...)
	}
	return ints[0]
}

// Position gives the arguments of moves for some cells. A list of any length has one item.
func (s *Start) Position(cells []int64) []eval.Value {
	position := s.layout.knownPosition(cells)
	if s.file.Functions().Single {
		return []eval.Value{position}
	}
	return position.Items()
}

// String writes the scope as a Python condition.
func (s *Start) String() string {
	var conditions []string
	for i, name := range s.parameterNames() {
		conditions = append(conditions, s.scope.Inputs[i].conditions(name)...)
	}
	if s.scope.Where != "" {
		conditions = append(conditions, "("+s.scope.Where+")")
	}
	if s.assertMayFail {
		conditions = append(conditions, "start accepts the position")
	}
	if s.scope.At && !s.file.Functions().Start.IsAbsent() {
		conditions = append(conditions, "the position is given to moves, not to start")
	}
	return strings.Join(conditions, " and ")
}
