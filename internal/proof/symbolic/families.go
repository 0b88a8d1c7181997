package symbolic

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// This file is the way in for proofs of periods. It runs the rules on a position in which just one int is unknown.
// All else in it is known, and so it may hold strings and None, and a move may lead to a position of another form.

// Family is the tuples of arguments that are the same but for one int. Member n has that int greater by n than Args.
type Family struct {
	Args eval.Value
	Cell int // which of the ints of Args it is, counting from 0 in the order in which they are written
}

// Summand is one position of a sum, as the arguments of moves, and where it is there.
// Two positions are equal just if their skeletons and their ints are.
type Summand struct {
	There    *arith.Cond
	Skeleton string // the position as text, with a mark in place of each int or bool
	Ints     []arith.Term
}

// Option is a set of moves: one for each choice of numbers on the tracks of Loops for which it holds.
// Its summands are in their canonical form.
type Option struct {
	Holds    *arith.Cond
	Loops    []int
	Summands []Summand
}

// FamilyReading is what the rules do at a member of a family. Nothing is claimed where Fault holds.
type FamilyReading struct {
	Options []Option
	Fault   *arith.Cond // where the rules may raise an error, start refuses its inputs, or result ends the game
}

const intMark = "_"

// Skeleton gives that of a position, and its ints.
// It reports false unless the position is made of tuples, strings, None and ints that a proof can hold.
func Skeleton(v eval.Value) (skeleton string, ints []int64, ok bool) {
	switch v.Kind() {
	case eval.KindInt, eval.KindBool:
		return intMark, []int64{v.Int()}, -arith.Largest < v.Int() && v.Int() < arith.Largest
	case eval.KindStr, eval.KindNone:
		return shape.Text(v), nil, true
	case eval.KindTuple:
		var skeletons []string
		for _, item := range v.Items() {
			inner, more, isPlain := Skeleton(item)
			if !isPlain {
				return "", nil, false
			}
			skeletons = append(skeletons, inner)
			ints = append(ints, more...)
		}
		return tupleSkeleton(skeletons), ints, v.Type() == eval.TupleType
	}
	return "", nil, false
}

func tupleSkeleton(items []string) string { return "(" + strings.Join(items, ", ") + ")" }

// KnownSummand gives the summand of a position for which Skeleton reports true.
func KnownSummand(v eval.Value) Summand {
	skeleton, ints, _ := Skeleton(v)
	summand := Summand{There: arith.True, Skeleton: skeleton}
	for _, n := range ints {
		summand.Ints = append(summand.Ints, arith.Number(n))
	}
	return summand
}

// IsValid reports whether a family is one that the methods below can take.
func (f Family) IsValid() bool {
	_, ints, ok := Skeleton(f.Args)
	return ok && f.Args.Kind() == eval.KindTuple && 0 <= f.Cell && f.Cell < len(ints)
}

// Summand gives member n.
func (f Family) Summand(n arith.Term) Summand {
	summand := KnownSummand(f.Args)
	summand.Ints[f.Cell] = summand.Ints[f.Cell].Plus(n)
	return summand
}

// Member gives member n.
func (f Family) Member(n int64) eval.Value {
	return WithInt(f.Args, f.Cell, func(old eval.Value) eval.Value { return eval.Int(old.Int() + n) })
}

// Text writes a member as a Python tuple, with a name in place of the int that varies.
func (f Family) Text(name string) string {
	mark := eval.Int(arith.Largest) // no int of a valid family is as large
	marked := WithInt(f.Args, f.Cell, func(eval.Value) eval.Value { return mark })
	return strings.Replace(shape.Text(marked), shape.Text(mark), name, 1)
}

// WithInt gives a copy of some nested tuples in which one of the ints is changed.
func WithInt(tuples eval.Value, cell int, change func(eval.Value) eval.Value) eval.Value {
	intsPassed := 0
	var changed func(v eval.Value) eval.Value
	changed = func(v eval.Value) eval.Value {
		if v.Kind() == eval.KindTuple {
			items := slices.Clone(v.Items())
			for i, item := range items {
				items[i] = changed(item)
			}
			return eval.Tuple(items...)
		}
		if !v.IsInteger() {
			return v
		}
		intsPassed++
		if intsPassed-1 == cell {
			return change(v)
		}
		return v
	}
	return changed(tuples)
}

// Moves runs result and moves on member n, which is taken to be in its canonical form. It gives up by automaton.Fail.
func (f Family) Moves(ctx context.Context, file *rules.File, n arith.Term) FamilyReading {
	return f.read(ctx, file, n, func(m *familyRun, args *sequence) {
		functions := file.Functions()
		if !functions.Result.IsAbsent() {
			m.eachSide(m.callOnPosition(functions.Result, args), func(verdict value) {
				m.failIf(arith.Truth(!isNone(verdict)))
			})
		}
		m.eachTarget(m.callOnPosition(functions.Moves, args), m.addOption)
	})
}

// Start runs start on member n, and gives the first state as an option. With at, or if there is no start, the member
// is itself the first position. It gives up by automaton.Fail.
func (f Family) Start(ctx context.Context, file *rules.File, n arith.Term, at bool) FamilyReading {
	return f.read(ctx, file, n, func(m *familyRun, args *sequence) {
		name, parameters := file.Entry(at)
		if i := slices.IndexFunc(parameters, file.MayConvert); i >= 0 {
			m.refuse("a parameter that is a %s", parameters[i].Annotation)
		}
		var state value = args
		switch {
		case name == "start":
			state = m.call(file.Functions().Start, args, nil)
		case file.Functions().Single:
			state = args.items[0].value
		}
		m.eachSide(state, m.addOption)
	})
}

// familyRun is a machine that fills in a FamilyReading.
type familyRun struct {
	*machine
	file    *rules.File
	options []Option
}

func (f Family) read(
	ctx context.Context, file *rules.File, n arith.Term, work func(*familyRun, *sequence),
) FamilyReading {
	if file.Traits.Partizan {
		automaton.Fail(cannotFollow("a game with left and right"))
	}
	if file.EndsAtAnyPart || file.AwardsDraws() {
		automaton.Fail(cannotFollow("rules with @ends_game or @instead_of_draw"))
	}
	if file.Traits.Scoring || file.StartChangesGlobals {
		automaton.Fail(cannotFollow("a game that is played for points, or a start that changes globals"))
	}
	if change := file.ChangeInPlay(); change != nil {
		automaton.Fail(cannotFollow("code that %s", change.What).At(change.Place))
	}
	var reading FamilyReading
	run(ctx, file, func(m *machine) {
		r := &familyRun{machine: m, file: file}
		ints := f.Summand(n).Ints
		work(r, r.withInts(f.Args, &ints).(*sequence))
		reading = FamilyReading{Options: r.options, Fault: arith.Or(m.faults...)}
	})
	return reading
}

// withInts gives a position as the machine holds it, with its ints taken from the front of a list.
func (m *familyRun) withInts(v eval.Value, ints *[]arith.Term) value {
	if v.Kind() == eval.KindTuple {
		tuple := m.newTuple()
		for _, item := range v.Items() {
			tuple.appendAlways(m.withInts(item, ints))
		}
		return tuple
	}
	if !v.IsInteger() {
		return v
	}
	term := (*ints)[0]
	*ints = (*ints)[1:]
	if _, isConstant := term.Constant(); isConstant {
		return m.lift(v) // a bool stays one
	}
	return term
}

// callOnPosition calls moves, result or canonical on some arguments, in the form in which the rules take them.
func (m *familyRun) callOnPosition(rule eval.Value, args *sequence) value {
	if form := m.file.Form(); form != nil {
		for i, item := range args.items {
			makeLists(item.value, form.Item(i, len(args.items)))
		}
		freeze(args) // several calls share it, where each should have a copy of its own
	}
	return m.call(rule, args, nil)
}

// addOption notes the moves that lead to a state on the present path.
func (m *familyRun) addOption(state value) {
	// The call of moves has ended. A refusal points at its definition.
	m.frame = &frame{file: m.file.Syntax()}
	m.at = m.module.Unwrap(m.file.Functions().Moves).Scope().Node
	defer func() { m.frame = nil }()

	var option Option
	option.Holds, option.Loops = condition(m.path.beyond(nil))
	base := m.path
	m.eachCanonicalPart(state, func(args *sequence) {
		there, loops := condition(m.path.beyond(base))
		if loops != nil {
			m.refuse("a Sum whose count of parts has no bound")
		}
		skeleton, ints := m.skeleton(args)
		option.Summands = append(option.Summands, Summand{There: there, Skeleton: skeleton, Ints: ints})
	})
	m.options = append(m.options, option)
}

// eachCanonicalPart visits the canonical form of each position of a state, on the path on which it is there.
func (m *familyRun) eachCanonicalPart(state value, visit func(args *sequence)) {
	m.eachSide(state, func(side value) {
		if total, isSum := side.(sum); isSum {
			m.each(total.parts, func(part value) { m.eachCanonicalPart(part, visit) })
			return
		}
		canonical := m.file.Functions().Canonical
		m.eachFormOfArguments(side, func(args *sequence) {
			if canonical.IsAbsent() {
				visit(args)
				return
			}
			m.eachFormOfArguments(m.callOnPosition(canonical, args), visit)
		})
	})
}

// eachFormOfArguments is eachForm, for the arguments of moves that a position stands for.
func (m *familyRun) eachFormOfArguments(position value, visit func(args *sequence)) {
	m.eachForm(position, func(plain value) {
		if m.file.Functions().Single {
			plain = m.newTuple(plain)
		}
		args, isTuple := plain.(*sequence)
		if !isTuple {
			m.failIf(arith.True)
			return
		}
		visit(args)
	})
}

// eachForm visits each form that a value may have, as new tuples with no either in them, on the path on which it does.
func (m *familyRun) eachForm(v value, visit func(plain value)) {
	m.eachSide(v, func(side value) {
		s, isSequence := side.(*sequence)
		if !isSequence || s.isGenerator {
			visit(side)
			return
		}
		m.eachFormOfItems(nil, m.fixedItems(s), visit)
	})
}

func (m *familyRun) eachFormOfItems(done, rest []value, visit func(plain value)) {
	if len(rest) == 0 {
		visit(m.newTuple(done...))
		return
	}
	m.eachForm(rest[0], func(item value) { m.eachFormOfItems(append(slices.Clip(done), item), rest[1:], visit) })
}

// skeleton is Skeleton, for what eachForm gives.
func (m *familyRun) skeleton(plain value) (skeleton string, ints []arith.Term) {
	if isNumber(plain) {
		return intMark, []arith.Term{m.term(plain)}
	}
	if isNone(plain) || isKnownOfKind(plain, eval.KindStr) {
		return shape.Text(plain.(eval.Value)), nil
	}
	s, isSequence := plain.(*sequence)
	if !isSequence || s.isGenerator {
		m.refuse("a position that is not made of ints and of fixed words")
	}
	var skeletons []string
	for _, item := range s.items {
		inner, more := m.skeleton(item.value)
		skeletons = append(skeletons, inner)
		ints = append(ints, more...)
	}
	return tupleSkeleton(skeletons), ints
}
