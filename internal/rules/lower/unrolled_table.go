package lower

// A loop over a constant table of short rows, such as the winning lines of a board, mostly uses them as indices. If it
// is unrolled, each of those is a constant, and each cell a register. That is worth the larger program once a game has
// proved large enough to be keyed.

const (
	mostTableRows   = 80
	mostSizeOfRow   = 100  // instructions, for one turn of such a loop
	mostSizeOfTable = 4000 // for all such loops of a program
)

// unrolledTable gives the stream of such a table, or nil.
func (s *scope) unrolledTable(v *value) *stream {
	if s.keys.plan == nil || s.guesses.rolled || s.guesses.rolledTables[s.site] || s.copies > 1 || !isTableOfRows(v) {
		return nil
	}
	rows := constantItems(v.constant)
	st := s.sequenceStream(s.open(v))
	st.each = func(body func(*value)) {
		for _, row := range rows {
			s.tableTurn(func() { body(row) })
		}
	}
	return st
}

// tableTurn lowers one turn, whose code has an allowance of its own. If it is too large, the next pass has a loop.
func (s *scope) tableTurn(turn func()) {
	start, copies := s.size, s.copies
	s.copies *= 2 // so that no table within it is unrolled too, though a short row still is
	s.mostSize += mostSizeOfRow
	turn()
	s.copies = copies
	s.mostSize += s.size - start - mostSizeOfRow
	s.sizeOfTables += s.size - start
	if s.size-start > mostSizeOfRow || s.sizeOfTables > mostSizeOfTable {
		s.guesses.rolledTables[s.site] = true
		startAgain()
	}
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
