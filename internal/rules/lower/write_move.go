package lower

import (
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// writeMove writes an item of what moves returned. The layouts are described at game.Expansion.
func (s *scope) writeMove(move *value, width int64) {
	if isVariant(move) {
		s.eachAlternative(move, func(move *value) { s.writeMove(move, width) })
		return
	}
	to := s.open(s.notNone(move))
	points, again := integer(0), truth(false)
	if to.kind == moveKind {
		to, points, again = to.moveParts()
		to = s.open(s.notNone(to))
	}
	if !s.Traits.Scoring {
		s.giveUpIf(relate(ir.NotEqual, points, integer(0)))
		points = integer(0)
	}
	if s.boxing != nil {
		s.listMove(to, points, again)
		return
	}
	if width == generalWidth {
		s.writeGeneralMove(to, points, again)
		return
	}
	if !points.is(0) || !again.is(0) || to.kind == sumKind {
		requireFlag(&s.guesses.generalMoves)
	}
	if width == game.Varied {
		s.writeWithLength(to)
		return
	}
	s.writeCanonical(to)
}

// writeGeneralMove writes a header, any points, and each part of the new state behind its length.
// The header holds the number of parts, so it is stored last.
func (s *scope) writeGeneralMove(to, points, again *value) {
	header := s.copied(s.output)
	parts := s.copied(zero)
	flags := again.word // game.FlagAgain is 1
	if s.sideFlag != 0 {
		flags = s.op(ir.Or, flags, ir.Constant(s.sideFlag))
	}
	if !points.is(0) {
		s.store(header, ir.WordBytes, points.word)
		flags = s.op(ir.Or, flags, ir.Constant(game.FlagPoints))
		s.advance(ir.WordBytes)
	}
	s.advance(ir.WordBytes)
	s.writeParts(to, parts)
	s.store(header, 0, s.op(ir.Or, parts, flags))
}

// writeParts writes a position, or each in a Sum. It counts them in a register, shifted as a move's header has it.
func (s *scope) writeParts(position *value, parts ir.Operand) {
	position = s.open(s.notNone(position))
	if position.kind != sumKind {
		s.writeWithLength(position)
		s.addTo(parts, ir.Constant(1<<game.PartsShift))
		return
	}
	if s.Traits.Scoring || s.Traits.Judged {
		s.giveUp() // the evaluator says why these games can have no Sum
	}
	s.each(position.inner(), func(part *value) { s.writeParts(part, parts) })
}

// writeWithLength writes a position behind its length in words.
func (s *scope) writeWithLength(position *value) {
	start := s.op(ir.Add, s.output, wordSize)
	s.set(s.output, start)
	s.writeCanonical(position)
	lengthAddress := s.op(ir.Sub, start, wordSize)
	length := s.toWords(s.op(ir.Sub, s.output, start))
	s.store(lengthAddress, 0, length)
}

// writeCanonical writes a position, in its canonical form if the rules give one.
func (s *scope) writeCanonical(position *value) {
	args := s.step(callbackStep).withoutVariants(s.asArguments(position), s.program.Shape)
	if s.Canonical.IsAbsent() {
		s.writePosition(args)
		return
	}
	args = s.freeze(args)
	if args.flavour != tupleFlavour {
		s.giveUp()
	}
	args = s.step(gatherStep).asGiven(args, s.Form)
	s.callThen(lift(s.Canonical), starred(args), func(canonical *value) { s.writePosition(s.asArguments(canonical)) })
}

// asArguments gives the arguments of moves for a position.
func (l *lowering) asArguments(position *value) *value {
	if l.Single {
		return tuple(position)
	}
	if present := l.notNone(position); present.hasClass() {
		return l.argumentsOfInstance(present)
	}
	return position
}
