package symbolic

import (
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/arith"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Hypothesis is what a proof by induction supposes of every position that play reaches. It is stored in certificates.
// Its expressions are Python, over the parameters of moves.
type Hypothesis struct {
	// The region is the positions that are within Cells, and of which Region holds, unless that is "".
	Cells  []Cell `json:"cells"`
	Region string `json:"region,omitempty"`

	Subject string `json:"of"`    // "grundy" if Value is the Grundy value; otherwise it says who loses
	Value   string `json:"value"` // for a list whose items are each a game, the xor of a value of each

	// Touched is the most items of a list of any length that a move touches.
	// It is 0 if there is no such list, or if its items are each a game.
	Touched int `json:"touched,omitempty"`

	// Digits are those in which the statements are decided. The zero value stands for binary.
	Digits automaton.System `json:"digits,omitzero"`
}

// Cell is the ints from Low up: all of them or, if Count is not 0, just so many. That of a list is for all its items.
type Cell struct {
	Low   int64 `json:"low"`
	Count int64 `json:"count,omitempty"`
}

// IsOfGrundy reports whether Value is a number, and not a condition.
func (h *Hypothesis) IsOfGrundy() bool { return h.Subject == "grundy" }

// Compile makes an expression of a hypothesis into a function of the parameters of moves.
func (s *Start) Compile(expression string) eval.Value {
	_, parameters := s.file.Entry(true)
	var names []string
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	function, err := input.Formula(s.file.Module(), s.file.Parameters(), "the formula", expression, names)
	if err != nil {
		automaton.Fail(err)
	}
	return function
}

// Supposed is what a hypothesis says of one position, which may be a part of a sum.
type Supposed struct {
	There  *arith.Cond // where the state has this part
	Inside *arith.Cond // where it is in the region; the fields below mean nothing elsewhere
	Value  arith.Term  // its Grundy value, or else 0 if it is lost and 1 if it is won
	// Measures are its cells. That of a list which is read by folds is its sum, and its length then comes last.
	Measures []arith.Term
}

// suppose reads a hypothesis at a position that has the layout, and is no either.
func (s *Start) suppose(m *machine, h *Hypothesis, position value) Supposed {
	p := Supposed{There: arith.True, Inside: arith.True}
	var length []arith.Term
	for i, cell := range cellsOf(*s.layout, position) {
		bound := h.Cells[i]
		isOutside := func(v value) *arith.Cond {
			t := m.term(v).Shift(-bound.Low)
			isAbove := arith.And(arith.Truth(bound.Count != 0), arith.AtMost(arith.Number(bound.Count), t))
			return arith.Or(arith.Less(t, arith.Number(0)), isAbove)
		}
		if i != s.layout.heapCell() {
			cell = m.cellOf(cell)
		}
		if isNumber(cell) {
			p.Inside = arith.And(p.Inside, arith.Not(isOutside(cell)))
			p.Measures = append(p.Measures, m.term(cell))
			continue
		}
		hasOutside := m.mapSides(cell, func(list value) value { return m.someItem(list, isOutside) })
		p.Inside = arith.And(p.Inside, arith.Not(m.truth(hasOutside)))
		total := m.mapSides(cell, func(list value) value { return m.total(list, m.term) })
		p.Measures = append(p.Measures, m.term(total))
		length = append(length, m.term(m.mapSides(cell, m.length)))
	}
	p.Measures = append(p.Measures, length...)

	arguments := s.parameterValues(m, position)
	if h.Region != "" {
		inRegion := m.valueUnder(p.Inside, func() value { return m.truth(m.apply(s.Compile(h.Region), arguments...)) })
		p.Inside = arith.And(p.Inside, m.truth(inRegion))
	}
	m.under(p.Inside, func() {
		v := m.apply(s.Compile(h.Value), arguments...)
		p.Value = m.asValue(v, !h.IsOfGrundy(), s.layout.heapCell() != noHeap && !m.readsBlocks())
		m.failIf(arith.Less(p.Value, arith.Number(0)))
	})
	return p
}

// asValue gives the result of a formula as Supposed.Value has it. For a list of games it gives what each adds.
func (m *machine) asValue(v value, isCondition, isOverHeaps bool) arith.Term {
	switch {
	case isOverHeaps:
		return m.shareOfNimSum(v, isCondition)
	case isCondition:
		return m.term(arith.Not(m.truth(v)))
	}
	return m.term(v)
}

// cellsOf gives the ints of a position that has a layout, and in its place any list that is read by folds.
func cellsOf(l layout, position value) []value {
	s, isSequence := position.(*sequence)
	switch {
	case l.kind == heapsLayout && isSequence && s.isHeaps():
		return []value{s.items[heapItem].value}
	case l.kind != tupleLayout:
		return []value{position}
	}
	var cells []value
	for i, item := range l.items {
		cells = append(cells, cellsOf(item, s.items[i].value)...)
	}
	return cells
}

// parameterValues gives what each parameter of moves is, at a position.
func (s *Start) parameterValues(m *machine, position value) []value {
	_, parameters := s.file.Entry(true)
	last := len(parameters) - 1
	isVariadic := last >= 0 && parameters[last].Kind == eval.VarPositional
	if s.file.Functions().Single || isVariadic && last == 0 {
		return []value{position}
	}
	values := m.fixedItems(position)
	if isVariadic && len(values) >= last {
		return append(values[:last:last], m.newTuple(values[last:]...))
	}
	return values
}

// layoutWithBlocks gives the layout of a first position, in which a sequence with blocks is a list of any length.
func (m *machine) layoutWithBlocks(position value) (l layout, lists int) {
	if isNumber(position) {
		return layout{kind: intLayout}, 0
	}
	if isNone(position) {
		return layout{kind: optionalLayout}, 0
	}
	if isSet(position) && isDistinct(position) {
		return layout{kind: heapsLayout, isSet: true}, 1
	}
	if m.hasBlocks(m.positionSequence(position)) {
		return layout{kind: heapsLayout}, 1
	}
	l.kind = tupleLayout
	for _, item := range m.fixedItems(position) {
		itemLayout, more := m.layoutWithBlocks(item)
		l.items = append(l.items, itemLayout)
		lists += more
	}
	return l, lists
}

// conform copies a position as tuples and ints, and refuses one that has not the layout.
func (m *machine) conform(l layout, position value) value {
	return m.mapSides(position, func(side value) value {
		switch {
		case l.kind == intLayout && isNumber(side):
			return m.term(side)
		case l.kind == optionalLayout && isNumber(side):
			m.putInOptionalCell(m.term(side))
			return m.term(side)
		case l.kind == optionalLayout && isNone(side):
			return side
		case l.isSet:
			if !isSet(side) || !isDistinct(side) {
				m.refuseChangeOfSet()
			}
			const isFrozen = true
			return m.setOf(side, isFrozen)
		}
		s := m.positionSequence(side)
		copied := m.newTuple()
		if l.kind == heapsLayout {
			m.each(s, func(item value) { m.add(copied, m.term(item)) })
			return keepingOrder(copied, s)
		}
		items := m.fixedItems(s)
		if l.kind != tupleLayout || len(items) != len(l.items) {
			m.refuse("positions of different forms")
		}
		for i, item := range items {
			copied.appendAlways(m.conform(l.items[i], item))
		}
		return copied
	})
}
