package lower

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/syntax"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// pauseBytes is the output after which a call returns, so that it is read while it is in the cache.
const pauseBytes = 64 << 10

// driver lowers the whole program: the loop over the positions of a call.
func (l *lowering) driver() {
	header := func(at int64) ir.Operand { return l.load(ir.Constant(0), at) }
	l.output, l.heapEnd, l.heap, l.fuel = header(ir.OutputAt), header(ir.HeapEndAt), l.register(), l.register()
	input, nodes, paused := header(ir.InputAt), header(ir.NodesAt), new(ir.Code)
	l.gaveUp, l.needsRoom = new(ir.Code), new(ir.Code)
	l.set(l.fuel, ir.Constant(fuelLoad))
	done := l.code
	ending := func(code *ir.Code, status int64, body func()) {
		l.emit(ir.Instr{Op: ir.Block, Body: code})
		l.within(code, body)
		l.store(ir.Constant(0), ir.StatusAt, ir.Constant(status))
		l.emit(ir.Instr{Op: ir.Jump, Label: done})
	}
	top := new(ir.Code)
	positions := func() {
		l.set(l.heap, header(ir.HeapAt))
		l.expand(input, nodes)
		left := l.op(ir.Sub, header(ir.CountAt), ir.Constant(1))
		l.store(ir.Constant(0), ir.CountAt, left)
		l.leaveIf(ir.Compare(ir.Equal, left, ir.Constant(0)), done)
		l.update(input, ir.Add, input, l.op(ir.Add, l.op(ir.Shl, l.load(input, 0), ir.Constant(3)), ir.Constant(8)))
		l.update(nodes, ir.Add, nodes, ir.Constant(32))
		l.leaveIf(ir.Compare(ir.Less, l.fuel, ir.Constant(fuelLoad-fuelLoad/16)), paused)
		l.leaveIf(ir.Compare(ir.Less, l.op(ir.Sub, l.output, header(ir.OutputAt)), ir.Constant(pauseBytes)), top)
	}
	ending(l.gaveUp, ir.GaveUp, func() {
		ending(l.needsRoom, ir.NeedsRoom, func() {
			ending(paused, ir.Paused, func() {
				l.emit(ir.Instr{Op: ir.Loop, Body: top})
				l.within(top, positions)
			})
		})
	})
}

// expand lowers the work on one position: its verdict or its moves, and its game.Node.
func (l *lowering) expand(input, node ir.Operand) {
	const endAt, widthAt, finalAt, pointsAt = 0, 8, 16, 24
	width := int64(l.program.Shape.Width())
	if l.guesses.general {
		width = 0
	} else if width <= 0 {
		width = game.Varied
	}
	s := &scope{lowering: l}
	// Each of the rules' functions is called from a place of its own.
	from := func(place int) *scope { return s.at(&callPlaces[place]) }
	args := arguments{positional: []*value{l.readPosition(input)}, starred: []bool{true}}
	l.store(node, finalAt, ir.Constant(int64(game.NotFinal)))
	l.store(node, pointsAt, ir.Constant(0))
	l.block(func(end *label) {
		if !l.Result.IsAbsent() {
			from(0).callThen(lift(l.Result), args, func(verdict *value) {
				l.ifSome(verdict, func(verdict *value) {
					if l.Traits.Scoring && verdict.kind == intKind && verdict.flavour == plainInt {
						l.store(node, pointsAt, verdict.word)
						l.store(node, finalAt, ir.Constant(int64(game.FinalPoints)))
					} else if !l.Traits.Scoring && verdict.kind == outcomeKind {
						l.store(node, finalAt, verdict.word)
					} else {
						l.giveUp()
					}
					l.jump(end)
				})
			})
		}
		from(1).callThen(lift(l.Moves), args, func(moves *value) {
			l.ifSome(moves, func(moves *value) {
				from(2).each(moves, func(move *value) { from(3).writeMove(move, width) })
			})
		})
	})
	l.store(node, endAt, l.op(ir.Shr, l.op(ir.Sub, l.output, l.load(ir.Constant(0), ir.OutputAt)), ir.Constant(3)))
	l.store(node, widthAt, ir.Constant(width))
}

var callPlaces [4]syntax.Pass

// ifSome lowers code for a value, unless it is None.
func (l *lowering) ifSome(v *value, then func(*value)) {
	if v.kind == maybeKind {
		l.when(ir.Compare(ir.NotEqual, v.word, ir.Constant(0)), func() { then(l.some(v.items[0])) })
	} else if v.kind != noneKind {
		then(v)
	}
}

func (s *scope) writeMove(move *value, width int64) {
	points, again := integer(0), truth(false)
	if move = s.open(s.some(move)); move.kind == moveKind {
		move, points, again = s.open(s.some(move.items[0])), move.items[1], move.items[2]
	}
	if !s.Traits.Scoring {
		s.giveUpIf(relate(ir.NotEqual, points, integer(0)))
		points = integer(0)
	}
	if width != 0 {
		if points.bounds != (bounds{}) || again.bounds != (bounds{}) || move.kind == sumKind {
			expect(&s.guesses.general)
		}
		if width == game.Varied {
			s.writeCounted(move)
		} else {
			s.representative(move, s.writePosition)
		}
		return
	}
	flags, header, parts := again.word, s.copied(s.output), s.copied(ir.Constant(0))
	if points.bounds != (bounds{}) {
		s.store(header, 8, points.word)
		flags = s.op(ir.Or, flags, ir.Constant(game.FlagPoints))
		s.advance(8)
	}
	s.advance(8)
	s.writeParts(move, parts)
	s.store(header, 0, s.op(ir.Or, parts, flags))
}

func (s *scope) writeParts(position *value, parts ir.Operand) {
	if position = s.open(s.some(position)); position.kind == sumKind {
		if s.Traits.Scoring || s.Traits.Judged {
			s.giveUp()
		}
		s.each(position.items[0], func(part *value) { s.writeParts(part, parts) })
		return
	}
	s.writeCounted(position)
	s.update(parts, ir.Add, parts, ir.Constant(1<<game.PartsShift))
}

// writeCounted writes a position behind its length.
func (s *scope) writeCounted(position *value) {
	start := s.op(ir.Add, s.output, ir.Constant(8))
	s.set(s.output, start)
	s.representative(position, s.writePosition)
	s.store(s.op(ir.Sub, start, ir.Constant(8)), 0, s.op(ir.Shr, s.op(ir.Sub, s.output, start), ir.Constant(3)))
}

// representative gives the arguments of moves for a position, in canonical form.
func (s *scope) representative(position *value, then func(*value)) {
	args := func(position *value) *value {
		if s.Single {
			return tuple(position)
		}
		return position
	}
	if s.Canonical.IsAbsent() {
		then(args(position))
		return
	}
	frozen := s.freeze(args(position))
	if frozen.flavour != tupleFlavour {
		s.giveUp()
	}
	s.callThen(lift(s.Canonical), arguments{positional: []*value{frozen}, starred: []bool{true}}, func(v *value) { then(args(v)) })
}
