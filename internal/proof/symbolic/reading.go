package symbolic

import (
	"cmp"
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Reading is one run of the rules together with a Hypothesis: of start, or of one step of play.
//
// It follows more than Begin and Start.Game do, by making new unknowns for what no automaton can work out. What the
// package claims is true of it if those have their true values (divisions.go, folds.go), and as turns.go says.
type Reading struct {
	Compiler *arith.Compiler // for its statements
	Cells    []int           // the tracks of the inputs, or of the position
	Holds    *arith.Cond     // where the position is in the region; in a run of start, True
	Fault    *arith.Cond     // where the rules or a formula may raise an error, for some turns of their loops
	Failures []Failure       // that make up the fault
	Steps    []Step          // to the first state, or the moves

	Claims []arith.Term                 // in a run of start: what each says, as Supposed.Value would
	Here   Supposed                     // in a step of play: the position
	Final  map[game.Outcome]*arith.Cond // in a step of play: where result gives each outcome

	Heap int // in a step of play in a list whose items are each a game: the track of the one heap

	Divisions []*Division
	List      *List // nil unless there is a list that is read by folds
	// ReadsPlaces says that a step of play depends on where the items of that list lie.
	ReadsPlaces bool

	byFolds     bool
	isSet       bool // in a step of play: that list is a set
	singled     int  // how many items of that list are singled out
	mostTurns   int  // how deep turns over it may lie within one another
	atEndOfMove bool // the hypothesis is being read at the end of a step
	inMoves     bool
	picked      *arith.Cond // where the singled-out item is the one that moves has picked, or nil (picks.go)
	pickedEnd   string      // "min" or "max", if that is by its place in a sorted list (ends.go)
}

// Step is a family of steps, one for each choice of numbers on the tracks of Loops for which it holds.
type Step struct {
	Holds *arith.Cond
	Loops []int
	To    []Supposed // the parts of the state that it leads to, each in its canonical form
	// Rewrites are the changes to the singled-out items, in order, if the step leaves the rest of a List as it is.
	Rewrites []Rewrite
	Site     Site // where the rules give it

	// The state as the rules give it, for those who want to make the move: its pieces if there is a List, or its parts.
	Parts       []Part
	Arrangement Arrangement
	Pieces      []Piece
}

// Rewrite is an item, and the one that takes its place.
type Rewrite struct{ Old, New arith.Term }

// Piece is an int of a position, or one for each item of a block, which is then on the track List.Item.
type Piece struct {
	There   *arith.Cond
	Value   arith.Term
	IsBlock bool
	Block   int // its number
}

// Expression is a formula over the inputs.
type Expression struct {
	Text        string
	IsCondition bool
}

// Outline runs start for the layout of positions alone, and gives a Start for ReadStart and ReadStep.
// With byFolds, the position's list of any length is read as blocks.go says. It gives up by automaton.Fail.
func Outline(ctx context.Context, file *rules.File, scope Scope, byFolds bool) *Start {
	s := &Start{file: file, scope: scope, byFolds: byFolds}
	s.entry.Name, s.entry.Parameters = file.Entry(scope.At)
	if err := s.checkRules(); err != nil {
		automaton.Fail(err)
	}
	s.read(ctx, &Hypothesis{}, 0, 0, func(m *machine) {
		_, state := s.runStart(m)
		s.assertMayFail = m.skippedAssert || mayHold(ctx, m.outOfScope())
		defer s.pointAtEntry(m)()
		if byFolds {
			l, lists := m.layoutWithBlocks(state)
			if lists != 1 {
				m.refuse("a start that does not keep its list of any length as one list")
			}
			s.layout = &l
			if !file.Functions().Canonical.IsAbsent() {
				s.eachCanonicalForm(m, m.conform(l, state), func(rep value) { s.order = s.orderOfList(rep) })
			}
		} else {
			s.Parts, s.OverHeaps = s.parts(m, state, m.path)
			s.checkParts(m)
		}
		s.Size = s.layout.size()
	})
	return s
}

// read does the work of a Reading. It refuses the run if turns over a list lie deeper than they may.
func (s *Start) read(ctx context.Context, h *Hypothesis, singled, mostTurns int, work func(*machine)) *Reading {
	r := &Reading{Compiler: arith.NewCompiler(ctx, cmp.Or(h.Digits, automaton.Binary)), Holds: arith.True}
	r.byFolds, r.singled, r.mostTurns = s.byFolds, singled, mostTurns
	run(ctx, s.file, func(m *machine) {
		m.reading = r
		work(m)
		r.Fault = arith.Or(m.faults...)
		r.Failures = m.failures
	})
	return r
}

// newCell gives an unknown int from some bound up.
func (r *Reading) newCell(low int64) arith.Term {
	track := arith.Fresh()
	r.Cells = append(r.Cells, track)
	return arith.Variable(track).Shift(low)
}

// runStart gives the scope's unknowns and the first state. It leaves the machine on the path of the scope.
func (s *Start) runStart(m *machine) (free []arith.Term, state value) {
	for _, b := range s.scope.bounds() {
		if !b.Fixed {
			free = append(free, m.reading.newCell(b.Low))
		}
	}
	inputs := s.inputs(m, free)
	for i, in := range s.scope.Inputs {
		if in.AnyLength && s.byFolds {
			m.path = m.path.and(arith.AtMost(arith.Number(in.Shortest), m.term(m.length(inputs[i]))))
		}
	}
	m.path = m.path.and(s.where(m, inputs))
	state = s.firstState(m, inputs)
	m.path = m.path.and(arith.Not(m.outOfScope()))
	return free, state
}

// ReadStart runs start on the scope, and reads some claims at the inputs and a hypothesis at the first state.
// With a nil hypothesis it gives no steps.
func (s *Start) ReadStart(ctx context.Context, h *Hypothesis, claims []Expression) *Reading {
	return s.read(ctx, cmp.Or(h, &Hypothesis{}), 0, 0, func(m *machine) {
		free, state := s.runStart(m)
		for _, claim := range claims {
			v := m.apply(s.compile("the formula", claim.Text), s.inputs(m, free)...)
			m.reading.Claims = append(m.reading.Claims, m.asValue(v, claim.IsCondition, s.OverHeaps))
		}
		if h == nil {
			return
		}
		if s.byFolds {
			s.stepToList(m, h, state)
			return
		}
		parts, _ := s.parts(m, state, m.path)
		s.stepToParts(m, h, Move{Parts: parts})
	})
}

// ReadStep runs result and moves at any position of the region whose cells are within some narrower bounds, and reads
// the hypothesis there and after each move. A bound that has a count stands for its lowest int alone.
func (s *Start) ReadStep(ctx context.Context, h *Hypothesis, bounds []Cell, singled int) *Reading {
	return s.read(ctx, h, singled, h.Touched, func(m *machine) {
		r := m.reading
		var cells []arith.Term
		for i, b := range bounds {
			if b.Count != 0 && i != s.layout.heapCell() {
				cells = append(cells, arith.Number(b.Low))
			} else {
				cells = append(cells, r.newCell(h.Cells[i].Low))
			}
		}
		if heap, found := s.HeapCell(); found {
			r.Heap = cells[heap].Tracks()[0]
		}
		r.isSet = s.HasSet()
		r.Here = s.suppose(m, h, m.position(*s.layout, cells))
		r.Holds = arith.And(r.Here.Inside, r.membersDiffer())
		m.path = m.path.and(r.Holds)

		position := s.givenPosition(m, cells)
		if s.byFolds { // each step is checked to lead to a list in this order
			cellsOf(*s.layout, position)[s.layout.heapCell()].(*sequence).order = s.order
		}
		r.Final = s.finalOutcomes(m, position)
		m.under(arith.Not(arith.Or(r.Final[game.Win], r.Final[game.Loss], r.Final[game.Draw])), func() {
			r.inMoves = true
			moves := s.callRule(m, s.file.Functions().Moves, position)
			r.inMoves = false
			m.eachTarget(moves, func(to value) {
				if s.byFolds {
					s.stepToList(m, h, to)
				} else {
					s.stepToParts(m, h, s.moveTo(m, to, cells))
				}
			})
		})
		defer s.pointAtMoves(m)()
		m.checkPick()
		r.ReadsPlaces = r.List != nil && r.readsPlaces(arith.False)
	})
}

// stepToParts adds the step that leads to the parts of a move on the present path.
func (s *Start) stepToParts(m *machine, h *Hypothesis, move Move) {
	outerPath, outerHeap := m.path, m.heap
	defer func() { m.path, m.heap = outerPath, outerHeap }()
	// The hypothesis is given a list with a singled-out heap of its own, so it is read outside the turn of this one.
	m.path = nil
	for _, step := range outerPath.beyond(nil) {
		if step.entersLoop && step.track == anyHeap {
			m.path = m.path.and(step.holds)
		} else {
			m.enter(step)
		}
	}
	m.addStep(Step{Parts: move.Parts, Arrangement: move.Arrangement}, func() (to []Supposed) {
		for _, part := range move.Parts {
			m.under(part.There, func() {
				supposed := s.suppose(m, h, m.position(*s.layout, part.Rep))
				supposed.There = part.There
				to = append(to, supposed)
			})
		}
		return to
	})
}

// stepToList adds the steps that lead, on the present path, to a position that has a list which is read by folds.
func (s *Start) stepToList(m *machine, h *Hypothesis, state value) {
	defer s.pointAtMoves(m)()
	if blockOf(m.path.beyond(nil)) != nil {
		m.refuseUseOfHeaps()
	}
	m.eachSide(m.conform(*s.layout, state), func(position value) {
		step := Step{Pieces: m.piecesOf(position, m.path)}
		s.eachCanonicalForm(m, position, func(rep value) {
			if s.order != unsorted && s.orderOfList(rep) != s.order {
				m.refuse("a canonical that sorts only some lists")
			}
			step.Rewrites = m.rewrites(cellsOf(*s.layout, rep)[s.layout.heapCell()])
			m.addStep(step, func() []Supposed { return []Supposed{s.suppose(m, h, rep)} })
		})
	})
}

// eachCanonicalForm visits each side of that of a position which conform has given.
func (s *Start) eachCanonicalForm(m *machine, position value, visit func(rep value)) {
	canonical := s.file.Functions().Canonical
	m.eachSide(position, func(side value) {
		if canonical.IsAbsent() {
			visit(side)
			return
		}
		m.eachSide(m.conform(*s.layout, s.callRule(m, canonical, s.inGivenForm(side))), visit)
	})
}

// piecesOf takes apart a position that conform has given on the path base.
func (m *machine) piecesOf(position value, base *path) (pieces []Piece) {
	m.eachSide(position, func(side value) {
		if is[*sequence](side) {
			m.each(side, func(item value) { pieces = append(pieces, m.piecesOf(item, base)...) })
			return
		}
		piece := Piece{There: m.since(base), Value: m.cellOf(side)}
		if b := blockOf(m.path.beyond(base)); b != nil {
			piece.IsBlock, piece.Block = true, b.number
		}
		pieces = append(pieces, piece)
	})
	return pieces
}

// addStep adds one that is taken on the present path. The divisions that its end takes are its own.
func (m *machine) addStep(step Step, readEnd func() []Supposed) {
	r := m.reading
	holds, loops := condition(m.path.beyond(nil))
	earlier := len(r.Divisions)
	r.atEndOfMove = true
	step.Holds, step.Loops, step.To = holds, withoutAnyHeap(loops), readEnd()
	step.Site = m.moveSite
	r.Steps = append(r.Steps, step)
	r.atEndOfMove = false
	for _, d := range r.Divisions[earlier:] {
		d.finished = true
	}
}
