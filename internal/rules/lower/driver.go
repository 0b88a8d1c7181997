package lower

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// pauseBytes is the output after which a call returns, so that it is read while it is in the cache.
const pauseBytes = 64 << 10

// driver lowers the whole program: the loop over the positions of a call.
func (l *lowering) driver() {
	header := func(at int64) Operand { return l.load(literal(0), at) }
	l.output, l.heapEnd, l.heap, l.fuel = header(OutputAt), header(HeapEndAt), l.register(), l.register()
	input, nodes, paused := header(InputAt), header(NodesAt), new(Code)
	l.gaveUp, l.needsRoom = new(Code), new(Code)
	l.set(l.fuel, literal(fuelLoad))
	done := l.code
	ending := func(code *Code, status int64, body func()) {
		l.emit(Instr{Op: Block, Body: code})
		l.within(code, body)
		l.store(literal(0), StatusAt, literal(status))
		l.emit(Instr{Op: Jump, Label: done})
	}
	top := new(Code)
	positions := func() {
		l.set(l.heap, header(HeapAt))
		l.expand(input, nodes)
		left := l.op(Sub, header(CountAt), literal(1))
		l.store(literal(0), CountAt, left)
		l.leaveIf(Test{Equal, left, literal(0)}, done)
		l.update(input, Add, input, l.op(Add, l.op(Shl, l.load(input, 0), literal(3)), literal(8)))
		l.update(nodes, Add, nodes, literal(32))
		l.leaveIf(Test{Less, l.fuel, literal(fuelLoad - fuelLoad/16)}, paused)
		l.leaveIf(Test{Less, l.op(Sub, l.output, header(OutputAt)), literal(pauseBytes)}, top)
	}
	ending(l.gaveUp, GaveUp, func() {
		ending(l.needsRoom, NeedsRoom, func() {
			ending(paused, Paused, func() {
				l.emit(Instr{Op: Loop, Body: top})
				l.within(top, positions)
			})
		})
	})
}

// expand lowers the work on one position: its verdict or its moves, and its game.Node.
func (l *lowering) expand(input, node Operand) {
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
	l.store(node, finalAt, literal(int64(game.NotFinal)))
	l.store(node, pointsAt, literal(0))
	l.block(func(end *label) {
		if !l.Result.IsAbsent() {
			from(0).callThen(lift(l.Result), args, func(verdict *value) {
				l.ifSome(verdict, func(verdict *value) {
					if l.Traits.Scoring && verdict.kind == intKind && verdict.flavour == plainInt {
						l.store(node, pointsAt, verdict.word)
						l.store(node, finalAt, literal(int64(game.FinalPoints)))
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
	l.store(node, endAt, l.op(Shr, l.op(Sub, l.output, l.load(literal(0), OutputAt)), literal(3)))
	l.store(node, widthAt, literal(width))
}

var callPlaces [4]syntax.Pass

// ifSome lowers code for a value, unless it is None.
func (l *lowering) ifSome(v *value, then func(*value)) {
	if v.kind == maybeKind {
		l.when(Test{NotEqual, v.word, literal(0)}, func() { then(l.some(v.items[0])) })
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
		s.giveUpIf(relate(NotEqual, points, integer(0)))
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
	flags, header, parts := again.word, s.copied(s.output), s.copied(literal(0))
	if points.bounds != (bounds{}) {
		s.store(header, 8, points.word)
		flags = s.op(Or, flags, literal(game.FlagPoints))
		s.advance(8)
	}
	s.advance(8)
	s.writeParts(move, parts)
	s.store(header, 0, s.op(Or, parts, flags))
}

func (s *scope) writeParts(position *value, parts Operand) {
	if position = s.open(s.some(position)); position.kind == sumKind {
		if s.Traits.Scoring || s.Traits.Judged {
			s.giveUp()
		}
		s.each(position.items[0], func(part *value) { s.writeParts(part, parts) })
		return
	}
	s.writeCounted(position)
	s.update(parts, Add, parts, literal(1<<game.PartsShift))
}

// writeCounted writes a position behind its length.
func (s *scope) writeCounted(position *value) {
	start := s.op(Add, s.output, literal(8))
	s.set(s.output, start)
	s.representative(position, s.writePosition)
	s.store(s.op(Sub, start, literal(8)), 0, s.op(Shr, s.op(Sub, s.output, start), literal(3)))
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
