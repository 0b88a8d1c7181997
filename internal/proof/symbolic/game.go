package symbolic

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Game is the rules, at a position whose cells are some terms. Where the position has a list of any length, it is the
// game of one heap.
type Game struct {
	Final map[game.Outcome]*arith.Cond // where result gives each outcome
	Moves []Move                       // none of which holds where the position is final
	Fault *arith.Cond                  // where result, moves, or canonical on a move's end, may raise an error

	Rep      []arith.Term // the cells of the position's canonical form
	RepFault *arith.Cond  // where canonical may raise an error on the position

	Failures []Failure // that make up the two faults
}

// Move is a family of moves: one for each choice of numbers on the tracks of Loops for which it holds.
type Move struct {
	Holds *arith.Cond
	Loops []int
	Parts []Part // of the state that it leads to

	Arrangement Arrangement // of those parts, if they take the place of a heap in a list of any length
}

// Part is one position of a sum. A state that is no sum has just one, which is always there.
type Part struct {
	There *arith.Cond
	Cells []arith.Term // its ints, in order
	Rep   []arith.Term // those of its canonical form
}

// Game runs the rules on the position that has some cells, in the layout that start gives.
// It gives up by automaton.Fail.
func (s *Start) Game(ctx context.Context, cells []arith.Term) *Game {
	g := &Game{}
	run(ctx, s.file, func(m *machine) {
		g.Rep = s.canonicalCells(m, cells)
		g.RepFault = arith.Or(m.faults...)
		m.faults = nil

		position := s.givenPosition(m, cells)
		g.Final = s.finalOutcomes(m, position)
		isFinal := arith.Or(g.Final[game.Win], g.Final[game.Loss], g.Final[game.Draw])
		m.under(arith.Not(isFinal), func() {
			moves := s.callRule(m, s.file.Functions().Moves, position)
			m.eachTarget(moves, func(to value) { g.Moves = append(g.Moves, s.moveTo(m, to, cells)) })
		})
		g.Fault = arith.Or(m.faults...)
		g.Failures = m.failures
	})
	return g
}

// givenPosition gives the position with some cells, in the form in which the rules take it.
func (s *Start) givenPosition(m *machine, cells []arith.Term) value {
	return s.inGivenForm(m.position(*s.layout, cells))
}

// inGivenForm turns a new position, which is made of tuples, into the form in which the rules take it.
func (s *Start) inGivenForm(position value) value {
	form := s.file.Form()
	if form != nil && s.file.Functions().Single {
		form = form.Item(0, 1)
	}
	if form != nil {
		makeLists(position, form)
		freeze(position) // result and moves share it, where each should have a copy of its own
	}
	return position
}

// makeLists turns the tuples of a new position into lists, at the places where a form has them.
func makeLists(v value, form *shape.Form) {
	if e, isEither := v.(either); isEither {
		makeLists(e.then, form)
		makeLists(e.otherwise, form)
	}
	s, isSequence := v.(*sequence)
	if !isSequence || form == nil {
		return
	}
	for i, item := range s.items {
		makeLists(item.value, form.Item(i, len(s.items)))
	}
	if isSet(s) {
		s.isFrozenSet = !form.Set
	} else if form.List {
		s.class = eval.ListType
	}
}

// callRule calls moves, result or canonical on a position.
func (s *Start) callRule(m *machine, rule eval.Value, position value) value {
	if s.file.Functions().Single {
		return m.apply(rule, position)
	}
	return m.call(rule, position.(*sequence), nil)
}

// canonicalCells gives the cells of a position's canonical form.
func (s *Start) canonicalCells(m *machine, cells []arith.Term) []arith.Term {
	canonical := s.file.Functions().Canonical
	if canonical.IsAbsent() {
		return cells
	}
	outerHeap := m.heap // canonical is given a list with a singled-out heap of its own
	defer func() { m.heap = outerHeap }()
	form, rep := m.flatten(s.callRule(m, canonical, s.givenPosition(m, cells)))

	// A list of any length may be put in another order, but nothing in its position may change.
	changesHeaps := s.layout.heapCell() != noHeap && !slices.EqualFunc(rep, cells, arith.Term.Same)
	if !m.fits(*s.layout, form, rep) || changesHeaps {
		m.at = nil
		m.refuse("a canonical that changes the form of a position")
	}
	return rep
}

// finalOutcomes says where result gives each outcome. For it to give anything else but None is an error.
func (s *Start) finalOutcomes(m *machine, position value) map[game.Outcome]*arith.Cond {
	final := map[game.Outcome]*arith.Cond{game.Win: arith.False, game.Loss: arith.False, game.Draw: arith.False}
	result := s.file.Functions().Result
	if result.IsAbsent() {
		return final
	}
	// Its verdict is on the whole list, and not on the one heap that is followed.
	if s.layout.heapCell() != noHeap && !s.byFolds {
		m.refuse("a result on a list of any length")
	}
	m.eachSide(s.callRule(m, result, position), func(side value) {
		known, _ := side.(eval.Value)
		outcome := grundymod.OutcomeClass.Of(known)
		if outcome != nil {
			final[*outcome] = arith.Or(final[*outcome], m.since(nil))
		} else if !isNone(side) {
			m.failIf(arith.True)
		}
	})
	return final
}

// eachTarget visits each state that the value of moves leads to, on the path on which it does. None has no moves.
func (m *machine) eachTarget(moves value, visit func(to value)) {
	m.eachSide(moves, func(side value) {
		if isNone(side) {
			return
		}
		m.itemSite = Site{}
		m.each(side, func(item value) {
			m.moveSite = m.itemSite
			m.eachTargetOfItem(item, visit)
		})
	})
}

// eachTargetOfItem visits each state that one item of moves may be, or may hold in a Move.
func (m *machine) eachTargetOfItem(item value, visit func(to value)) {
	if is[leftOut](item) {
		return
	}
	m.eachSide(item, func(side value) {
		if given, isMove := side.(move); isMove {
			side = given.to
		}
		m.eachSide(side, func(to value) {
			if isNone(to) {
				// This is most often behind a test that rules it out. A proof must show that it does.
				m.failIf(arith.True)
				return
			}
			visit(to)
		})
	})
}

// pointAt makes a refusal point at the definition of a rule, once its call has ended, until restore is called.
func (s *Start) pointAt(m *machine, rule eval.Value) (restore func()) {
	if function := s.file.Module().Unwrap(rule); function != nil {
		m.frame = &frame{file: s.file.Syntax()}
		m.at = function.Scope().Node
	}
	return func() { m.frame = nil }
}

func (s *Start) pointAtMoves(m *machine) (restore func()) {
	return s.pointAt(m, s.file.Functions().Moves)
}

// pointAtEntry points at the function that the inputs are given to.
func (s *Start) pointAtEntry(m *machine) (restore func()) {
	if s.entry.Name == "start" {
		return s.pointAt(m, s.file.Functions().Start)
	}
	return s.pointAtMoves(m)
}

// moveTo makes the family of moves that lead to a state on the present path.
func (s *Start) moveTo(m *machine, to value, from []arith.Term) Move {
	defer s.pointAtMoves(m)()
	holds, loops := condition(m.path.beyond(nil))
	parts, _ := s.parts(m, to, m.path)
	if heapCell := s.layout.heapCell(); heapCell != noHeap {
		if is[sum](to) || !slices.Contains(loops, anyHeap) {
			m.refuse("a move that is not made in one item of a list of any length")
		}
		m.refuseChangeBeside(heapCell, from, parts)
	}
	return Move{Holds: holds, Loops: withoutAnyHeap(loops), Parts: parts, Arrangement: arrangementOf(to)}
}

// refuseChangeBeside refuses a move that changes any cell but that of the singled-out heap.
func (m *machine) refuseChangeBeside(heapCell int, from []arith.Term, parts []Part) {
	for _, part := range parts {
		for i, cell := range part.Cells {
			if i != heapCell && !cell.Same(from[i]) {
				m.refuse("a move that changes more than one item of a list of any length")
			}
		}
	}
}

// parts takes apart a state, which is a position or a Sum that was reached on the path base. It reports whether the
// parts stand for those of each heap of a list of any length. The first position that it meets settles the layout.
func (s *Start) parts(m *machine, state value, base *path) (parts []Part, overHeaps bool) {
	if total, isSum := state.(sum); isSum {
		m.each(total.parts, func(item value) {
			more, moreOverHeaps := s.parts(m, item, base)
			parts = append(parts, more...)
			overHeaps = overHeaps || moreOverHeaps
		})
		return parts, overHeaps
	}
	there, loops := condition(m.path.beyond(base))
	isForEachHeap := slices.Equal(loops, []int{anyHeap})
	if loops != nil && !isForEachHeap {
		m.refuse("a Sum whose count of parts has no bound")
	}

	// Where the position is just a list of any length, a move may leave any number of heaps in place of the one.
	positionIsHeaps := s.layout != nil && s.layout.kind == heapsLayout
	if list, isSequence := state.(*sequence); isSequence && list.hasOtherHeaps() && positionIsHeaps {
		for _, heap := range m.inPlaceOfHeap(list) {
			parts = append(parts, Part{There: there, Cells: []arith.Term{heap}, Rep: []arith.Term{heap}})
		}
		return parts, true
	}

	form, cells := m.flatten(state)
	if s.layout == nil {
		s.layout = &form
	}
	if !m.fits(*s.layout, form, cells) {
		m.refuse("positions of different forms")
	}
	part := Part{There: there, Cells: cells, Rep: s.canonicalCells(m, cells)}
	return []Part{part}, isForEachHeap || form.heapCell() != noHeap
}
