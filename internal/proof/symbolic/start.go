package symbolic

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Scope is the positions that a claim is about: a value for each parameter of start, or of moves.
type Scope struct {
	Inputs []Input `json:"inputs"`
	Where  string  `json:"where,omitempty"`
	At     bool    `json:"at,omitempty"` // the parameters are those of moves, even if there is a start
}

// Input is the values of one parameter: one int, a list of them, or what a literal gives.
type Input struct {
	Ints      []Bound `json:"ints,omitempty"`
	List      bool    `json:"list,omitempty"`
	AnyLength bool    `json:"any_length,omitempty"` // the one bound holds for every item
	Literal   string  `json:"literal,omitempty"`
}

// Bound is the ints from Low up, or with Fixed that one alone.
type Bound struct {
	Low   int64 `json:"low"`
	Fixed bool  `json:"fixed,omitempty"`
}

// Unknowns gives a term for each bound, the terms that are not fixed, and what the bounds say.
// Each of those is the number on the next track, less what it takes to reach a negative Low.
func Unknowns(bounds []Bound) (all, free []arith.Term, within *arith.Cond) {
	within = arith.True
	for _, b := range bounds {
		t := arith.Number(b.Low)
		if !b.Fixed {
			t = arith.Variable(len(free)).Shift(min(b.Low, 0))
			free, within = append(free, t), arith.And(within, arith.AtMost(arith.Number(b.Low), t))
		}
		all = append(all, t)
	}
	return all, free, within
}

// Start is the first positions of a scope.
type Start struct {
	Free   []arith.Term // the inputs' unknowns
	Bounds []Bound      // of those
	Holds  *arith.Cond  // where the inputs are in scope, and start takes them
	Fault  *arith.Cond
	Parts  []Part
	// OverHeaps says that there is a list of unknown length, and that Parts are those of each of its items.
	OverHeaps bool
	Size      int // cells in a position

	file    *rules.File
	scope   Scope
	entry   input.Entry
	layout  *layout
	refuses bool // an assert in start may fail within the bounds
}

// Begin runs start on the unknowns of a scope.
func Begin(ctx context.Context, file *rules.File, scope Scope) *Start {
	s := &Start{file: file, scope: scope}
	s.entry.Name, s.entry.Parameters = file.Entry(scope.At)
	var bounds []Bound
	lists := 0
	for _, in := range scope.Inputs {
		if bounds = append(bounds, in.Ints...); in.AnyLength {
			lists++
		}
		if in.Literal == "" && (!in.List || in.AnyLength) && len(in.Ints) != 1 || in.Literal != "" && len(in.Ints) > 0 {
			automaton.Fail(diag.Inputf("the scope does not fit the rules"))
		}
	}
	switch {
	case len(scope.Inputs) != len(s.entry.Parameters):
		automaton.Fail(diag.Inputf("the scope does not fit the rules"))
	case file.Traits.Scoring:
		automaton.Fail(diag.Inputf("a proof cannot follow a game that is played for points"))
	case file.StartChangesGlobals || lists > 1:
		automaton.Fail(diag.Inputf("a proof cannot follow a start that changes globals, or two lists of any length"))
	case file.ChangeInPlay() != nil:
		change := file.ChangeInPlay()
		automaton.Fail(diag.Inputf("a proof cannot follow code that %s", change.What).At(change.Place))
	}
	_, s.Free, s.Holds = Unknowns(bounds)
	s.Bounds = slices.DeleteFunc(bounds, func(b Bound) bool { return b.Fixed })
	run(ctx, file, func(m *machine) {
		values := s.values(m, s.Free)
		if scope.Where != "" {
			if lists > 0 {
				m.refuse("--where, on a list of any length")
			}
			s.Holds = arith.And(s.Holds, m.truth(m.apply(s.expression("--where", scope.Where), values...)))
		}
		m.path = m.path.and(s.Holds)
		args, f := m.newSequence(eval.TupleType), file.Functions()
		for i, v := range values {
			if s.entry.Parameters[i].Kind == eval.VarPositional {
				m.extend(args, v)
			} else {
				m.add(args, v)
			}
		}
		var position value = args
		if m.inStart = true; s.entry.Name == "start" {
			position = m.call(f.Start, args, nil)
		} else if f.Single {
			position = values[0]
		}
		m.inStart = false
		s.refuses = true // unless that can be ruled out
		automaton.Try(func() { s.refuses = arith.NewCompiler(ctx, automaton.Binary).Possible(arith.Or(m.excluded...)) })
		s.Holds = arith.And(s.Holds, arith.Not(arith.Or(m.excluded...)))
		if s.Parts, s.OverHeaps = m.parts(f, &s.layout, position, m.path); s.layout == nil || !f.Single && !s.layout.tuple && !s.layout.heaps {
			m.refuse("a start that gives no position")
		} else if s.OverHeaps != (lists > 0) || s.OverHeaps && len(s.Parts) != 1 {
			m.refuse("a list of any length whose items are not each a game")
		}
		s.Fault = arith.Or(m.faults...)
		_, s.Size = s.layout.heapAt()
	})
	return s
}

func (s *Start) names() (names []string) {
	for _, p := range s.entry.Parameters {
		names = append(names, p.Name)
	}
	return names
}

func (s *Start) expression(name, text string) eval.Value {
	function, err := input.Formula(s.file.Module(), s.file.Parameters(), name, text, s.names())
	if err != nil {
		automaton.Fail(err)
	}
	return function
}

// values gives each parameter's, with these terms for the unknowns.
func (s *Start) values(m *machine, free []arith.Term) (values []value) {
	for i, in := range s.scope.Inputs {
		var items []value
		for _, b := range in.Ints {
			if items = append(items, arith.Number(b.Low)); !b.Fixed {
				items[len(items)-1], free = free[0], free[1:]
			}
		}
		switch {
		case in.Literal != "":
			values = append(values, m.shared(m.thread.Call(s.expression("a value", in.Literal), slices.Repeat([]eval.Value{eval.None}, len(s.scope.Inputs))...)))
		case in.AnyLength:
			heaps, _ := m.build(layout{heaps: true}, []arith.Term{m.term(items[0])})
			values = append(values, heaps)
		case in.List:
			values = append(values, m.newSequence(eval.TupleType, items...))
		default:
			values = append(values, items[0])
		}
		if list, is := values[i].(*sequence); is && input.WantsList(s.entry.Parameters[i]) {
			list.class = eval.ListType
		}
	}
	return values
}

// Formula is what an expression says.
type Formula struct {
	Holds *arith.Cond // nil if it was read as a number, or is about a nim-sum
	Value arith.Term  // for a list of unknown length, what each item adds to the nim-sum
	Fault *arith.Cond
}

// Read evaluates an expression over the parameters, with these terms for the unknowns. Over a list of
// unknown length a number must be a nim-sum, and a condition must be that one is 0.
func (s *Start) Read(ctx context.Context, text string, free []arith.Term, isCondition bool) (f Formula) {
	run(ctx, s.file, func(m *machine) {
		v := m.apply(s.expression("the formula", text), s.values(m, free)...)
		switch total, is := v.(nimSum); {
		case s.OverHeaps && (!is || total.isZero != isCondition || total.negated):
			m.refuse("a formula over a list of any length that is not the xor of a value of each item")
		case s.OverHeaps:
			f.Value = total.of
		case isCondition:
			f.Holds = m.truth(v)
		default:
			f.Value = m.term(v)
		}
		f.Fault = arith.Or(m.faults...)
	})
	return f
}

// Position gives the arguments of moves for some cells. A list of unknown length has one item.
func (s *Start) Position(cells []int64) []eval.Value {
	var build func(l layout) eval.Value
	build = func(l layout) eval.Value {
		var items []eval.Value
		for _, item := range l.items {
			items = append(items, build(item))
		}
		if l.tuple {
			return eval.Tuple(items...)
		}
		cell := eval.Int(cells[0])
		if cells = cells[1:]; l.heaps {
			return eval.Tuple(cell)
		}
		return cell
	}
	if s.file.Functions().Single {
		return []eval.Value{build(*s.layout)}
	}
	return build(*s.layout).Items()
}

// String writes the scope as a Python condition.
func (s *Start) String() string {
	var parts []string
	bound := func(name string, b Bound) string {
		return fmt.Sprint(name, map[bool]string{true: " == ", false: " >= "}[b.Fixed], b.Low)
	}
	for i, name := range s.names() {
		in, item := s.scope.Inputs[i], map[bool]string{false: "x", true: "v"}[name == "x"]
		switch {
		case in.Literal != "":
			parts = append(parts, name+" == "+in.Literal)
		case !in.List:
			parts = append(parts, bound(name, in.Ints[0]))
		default:
			if !in.AnyLength {
				parts = append(parts, fmt.Sprintf("len(%s) == %d", name, len(in.Ints)))
			}
			if len(slices.Compact(slices.Clone(in.Ints))) == 1 {
				parts = append(parts, fmt.Sprintf("all(%s for %s in %s)", bound(item, in.Ints[0]), item, name))
				continue
			}
			for k, b := range in.Ints {
				parts = append(parts, bound(fmt.Sprintf("%s[%d]", name, k), b))
			}
		}
	}
	if s.scope.Where != "" {
		parts = append(parts, "("+s.scope.Where+")")
	}
	if s.refuses {
		parts = append(parts, "start accepts the position")
	}
	return strings.Join(parts, " and ")
}
