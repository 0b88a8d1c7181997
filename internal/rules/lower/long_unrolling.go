package lower

// Two kinds of loop gain much from being unrolled, though they are not short: one over the cells of a small board, and
// one over a constant table of short rows, such as the board's winning lines. Each index is then a constant, and each
// cell a register. That is worth the larger program once a game has proved large enough to be keyed.

const (
	mostCells       = 25
	mostTableRows   = 80
	mostSizeOfTurn  = 250  // instructions
	mostSizeOfTurns = 6000 // for all such loops of a program
)

func (s *scope) mayUnrollLong() bool {
	return s.keys.plan != nil && !s.guesses.rolled && !s.guesses.rolledLoops[s.site] && s.copies == 1
}

// isRowOfCells reports whether a loop over a stream is of the first kind.
func (s *scope) isRowOfCells(st *stream) bool {
	if st.each != nil || !s.mayUnrollLong() {
		return false
	}
	count, known := st.count.known()
	return known && mostUnrolled < count && count <= mostCells
}

// unrolledTable gives the stream for a loop of the second kind, or nil.
func (s *scope) unrolledTable(v *value) *stream {
	if !s.mayUnrollLong() || !isTableOfRows(v) {
		return nil
	}
	rows := constantItems(v.constant)
	st := s.sequenceStream(s.open(v))
	st.each = func(body func(*value)) { s.unrollLong(st.count, func(i int64) { body(rows[i]) }) }
	return st
}

// unrollLong lowers each turn of such a loop. Their code has an allowance of its own, and if it is too large for that,
// the next pass has a loop.
func (s *scope) unrollLong(count *value, turn func(i int64)) {
	copies := s.copies
	s.copies *= 2 // so that no long loop within it is unrolled too, though a short one still is
	for i := range count.low {
		start := s.size
		s.mostSize += mostSizeOfTurn
		turn(i)
		size := s.size - start
		s.mostSize += size - mostSizeOfTurn
		s.sizeOfTurns += size
		if size > mostSizeOfTurn || s.sizeOfTurns > mostSizeOfTurns {
			s.guesses.rolledLoops[s.site] = true
			startAgain()
		}
	}
	s.copies = copies
}

func isTableOfRows(v *value) bool {
	isSequence := func(v *value) bool {
		return v.kind == constantKind && (v.flavour == tupleFlavour || v.flavour == listFlavour)
	}
	if !isSequence(v) || len(v.constant.Items()) <= mostUnrolled || len(v.constant.Items()) > mostTableRows {
		return false
	}
	for _, row := range v.constant.Items() {
		if !isSequence(lift(row)) || len(row.Items()) > mostUnrolled {
			return false
		}
	}
	return true
}
