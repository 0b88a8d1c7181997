package symbolic

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/effects"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// What is here gives up by automaton.Fail, with the line that it could not follow.

// Part is one position of a sum. Most states have just one, which is always there.
type Part struct {
	There *arith.Cond
	Cells []arith.Term // its ints, in order
	Rep   []arith.Term // those of its canonical form
}

// Move is a family of moves: one for each value of the loops' tracks for which it holds.
type Move struct {
	Holds *arith.Cond
	Loops []int
	Parts []Part
}

// Game is the rules, at a position whose ints are some terms. Where the position
// is a list of unknown length whose items are independent, it is the game of one item.
type Game struct {
	Final map[game.Outcome]*arith.Cond // where result says so
	Moves []Move
	Fault *arith.Cond // where result or moves raises

	Rep      []arith.Term
	RepFault *arith.Cond
}

// layout is the form of a position: an int if it has no items.
type layout struct {
	items []layout
	tuple bool
	heaps bool // a list of unknown length, which stands for one cell
}

// run calls work on a new machine, and turns what the evaluator raises into a refusal.
func run(ctx context.Context, file *rules.File, work func(*machine)) {
	var refusal error
	file.Module().SetContext(ctx)
	m := &machine{module: file.Module(), effects: effects.NewAccount(file.Module()), made: map[string]arith.Term{}}
	raised := file.Module().Try(func(t *eval.Thread) {
		m.thread = t
		refusal = automaton.Try(func() { work(m) })
	})
	if ctx.Err() != nil {
		automaton.Fail(ctx.Err())
	} else if raised != nil {
		m.refuse("code that may raise an error: %s", diag.From(raised).Message)
	} else if refusal != nil {
		automaton.Fail(refusal)
	}
}

// build makes the value that has a layout, and gives the cells that are left.
func (m *machine) build(l layout, cells []arith.Term) (value, []arith.Term) {
	if l.heaps {
		m.heap = &cells[0]
		return m.newSequence(eval.TupleType, others{false}, cells[0], others{true}), cells[1:]
	} else if !l.tuple {
		return cells[0], cells[1:]
	}
	s := m.newSequence(eval.TupleType)
	for _, item := range l.items {
		var v value
		v, cells = m.build(item, cells)
		m.add(s, v)
	}
	return s, cells
}

// flatten gives a position's layout and its cells.
func (m *machine) flatten(v value) (l layout, cells []arith.Term) {
	s, is := v.(*sequence)
	if e, isEither := v.(either); isEither {
		var other layout
		var otherCells []arith.Term
		m.under(e.test, func() value { l, cells = m.flatten(e.a); return nil })
		if m.under(arith.Not(e.test), func() value { other, otherCells = m.flatten(e.b); return nil }); !l.same(other) {
			m.refuse("positions of different forms")
		}
		for i := range cells {
			cells[i] = arith.If(e.test, cells[i], otherCells[i])
		}
		return l, cells
	} else if isNumber(v) {
		return l, []arith.Term{m.term(v)}
	} else if !is || s.lazy || s.class == eval.SetType {
		m.refuse("a position that is not made of ints alone")
	} else if hasOthers(s) {
		if cells = m.inPlaceOfHeap(s); len(cells) != 1 {
			m.refuse("this use of a list of any length")
		}
		return layout{heaps: true}, cells
	}
	l.tuple = true
	for _, item := range m.plain(s) {
		own, more := m.flatten(item)
		l.items, cells = append(l.items, own), append(cells, more...)
	}
	return l, cells
}

// inPlaceOfHeap gives the items of a list that keeps all the other heaps, in any order.
func (m *machine) inPlaceOfHeap(s *sequence) (cells []arith.Term) {
	blocks := map[others]int{}
	for _, item := range m.items(s) {
		if block, is := item.value.(others); m.steps(s, item) != nil {
			m.refuse("this use of a list of any length")
		} else if is {
			blocks[block]++
		} else {
			cells = append(cells, m.term(item.value))
		}
	}
	if blocks[others{false}] != 1 || blocks[others{true}] != 1 {
		m.refuse("a move that changes more than one item of a list of any length")
	}
	return cells
}

func (l layout) same(other layout) bool {
	return l.tuple == other.tuple && l.heaps == other.heaps && slices.EqualFunc(l.items, other.items, layout.same)
}

// heapAt gives the index of the cell that stands for a list of unknown length, or -1, and the count of cells.
func (l layout) heapAt() (at, count int) {
	if !l.tuple {
		return map[bool]int{true: 0, false: -1}[l.heaps], 1
	}
	at = -1
	for _, item := range l.items {
		own, size := item.heapAt()
		if own >= 0 {
			at = count + own
		}
		count += size
	}
	return at, count
}

// on calls one of the rules' functions on a position.
func (m *machine) on(f rules.Functions, fn eval.Value, position value) value {
	if f.Single {
		return m.apply(fn, position)
	}
	return m.call(fn, position.(*sequence), nil)
}

// representative gives the cells of a position's canonical form.
func (m *machine) representative(f rules.Functions, l layout, cells []arith.Term) []arith.Term {
	if f.Canonical.IsAbsent() {
		return cells
	}
	defer func(heap *arith.Term) { m.heap = heap }(m.heap)
	position, _ := m.build(l, cells)
	own, rep := m.flatten(m.on(f, f.Canonical, position))
	if at, _ := l.heapAt(); !own.same(l) || at >= 0 && !slices.EqualFunc(rep, cells, arith.Term.Same) {
		m.at = nil
		m.refuse("a canonical that changes the form of a position")
	}
	return rep
}

// parts takes a position or a sum apart. It settles the layout if that is nil.
func (m *machine) parts(f rules.Functions, l **layout, v value, base *path) (parts []Part, overHeaps bool) {
	there, loops := condition(m.path.beyond(base))
	if total, is := v.(sum); is {
		m.each(total.parts, func(item value) {
			more, over := m.parts(f, l, item, base)
			parts, overHeaps = append(parts, more...), overHeaps || over
		})
		return parts, overHeaps
	} else if loops != nil && !slices.Equal(loops, []int{anyHeap}) {
		m.refuse("a Sum whose count of parts has no bound")
	} else if s, is := v.(*sequence); is && hasOthers(s) && *l != nil && (*l).heaps {
		for _, cell := range m.inPlaceOfHeap(s) {
			parts = append(parts, Part{there, []arith.Term{cell}, []arith.Term{cell}})
		}
		return parts, true
	}
	own, cells := m.flatten(v)
	if *l == nil {
		*l = &own
	} else if !own.same(**l) {
		m.refuse("positions of different forms")
	}
	at, _ := own.heapAt()
	return []Part{{there, cells, m.representative(f, own, cells)}}, loops != nil || at >= 0
}

// Game runs the rules on the position that has some cells, in the form that start gives.
func (s *Start) Game(ctx context.Context, cells []arith.Term) (g *Game) {
	f, g := s.file.Functions(), &Game{Final: map[game.Outcome]*arith.Cond{game.Win: arith.False, game.Loss: arith.False, game.Draw: arith.False}}
	heapAt, _ := s.layout.heapAt()
	run(ctx, s.file, func(m *machine) {
		g.Rep = m.representative(f, *s.layout, cells)
		g.RepFault, m.faults = arith.Or(m.faults...), nil
		position, _ := m.build(*s.layout, cells)
		if !f.Result.IsAbsent() {
			m.across(m.on(f, f.Result, position), func(v value) value {
				known, _ := v.(eval.Value)
				if outcome := grundymod.OutcomeClass.Of(known); outcome != nil {
					g.Final[*outcome] = arith.Or(g.Final[*outcome], m.since(nil))
				} else if !known.IsNone() {
					m.failIf(arith.True)
				}
				return nil
			})
		}
		m.under(arith.Not(arith.Or(g.Final[game.Win], g.Final[game.Loss], g.Final[game.Draw])), func() value {
			return m.across(m.on(f, f.Moves, position), func(moves value) value {
				if known, is := moves.(eval.Value); is && known.IsNone() {
					return nil
				}
				m.each(moves, func(item value) {
					m.eachTarget(item, func(to value) { g.Moves = append(g.Moves, m.moveTo(s, to, cells, heapAt)) })
				})
				return nil
			})
		})
		g.Fault = arith.Or(m.faults...)
	})
	return g
}

// eachTarget visits each position that an item of moves may lead to, on the path on which it does.
func (m *machine) eachTarget(item value, visit func(to value)) {
	m.across(item, func(item value) value {
		if given, isMove := item.(move); isMove {
			item = given.to
		}
		return m.across(item, func(to value) value {
			if known, isKnown := to.(eval.Value); isKnown && known.IsNone() {
				// This is most often behind a test that rules it out. A proof must show that it does.
				m.failIf(arith.True)
			} else {
				visit(to)
			}
			return nil
		})
	})
}

func (m *machine) moveTo(s *Start, to value, from []arith.Term, heapAt int) (move Move) {
	m.frame, m.at = &frame{file: s.file.Syntax()}, s.file.Module().Unwrap(s.file.Functions().Moves).Scope().Node
	defer func() { m.frame = nil }()
	holds, loops := condition(m.path.beyond(nil))
	move = Move{Holds: holds, Loops: slices.DeleteFunc(slices.Clone(loops), func(track int) bool { return track == anyHeap })}
	move.Parts, _ = m.parts(s.file.Functions(), &s.layout, to, m.path)
	if heapAt < 0 {
		return move
	} else if _, isSum := to.(sum); isSum || !slices.Contains(loops, anyHeap) {
		m.refuse("a move that is not made in one item of a list of any length")
	}
	for _, part := range move.Parts {
		for i, cell := range part.Cells {
			if i != heapAt && !cell.Same(from[i]) {
				m.refuse("a move that changes more than one item of a list of any length")
			}
		}
	}
	return move
}
