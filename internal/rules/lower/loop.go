package lower

import (
	"github.com/grundy-dev/grundy/internal/rules/ir"
)

// plainLoop lowers a loop that changes no variable, though it may update registers. The body leaves it by a jump.
func (l *lowering) plainLoop(body func(exit *label)) {
	l.block(func(exit *label) {
		top := new(ir.Code)
		l.emit(ir.Instr{Op: ir.Loop, Body: top})
		l.within(top, func() {
			l.loop = top
			body(exit)
			l.leaveIf(alwaysHolds, top)
		})
		panic(unreachable{})
	})
}

// eachIndex lowers a loop over the numbers below a count, which changes no variable.
func (l *lowering) eachIndex(count *value, body func(index *value)) {
	const mostTurnsUnrolled = 4
	if n, known := count.known(); known && n <= mostTurnsUnrolled {
		for i := range n {
			body(integer(i))
		}
		return
	}
	l.spendFuel(count.word)
	counter := l.copied(zero)
	l.plainLoop(func(exit *label) {
		l.jumpIf(ir.Compare(ir.NotLess, counter, count.word), exit)
		body(number(l.copied(counter), bounds{0, max(count.high-1, 0)}))
		l.increment(counter)
	})
}

// spendFuel counts some steps, and gives up if they are too many. Machine code cannot be interrupted, so this is what
// bounds the time of a call.
func (l *lowering) spendFuel(steps ir.Operand) {
	l.update(l.fuel, ir.Sub, l.fuel, steps)
	l.giveUpIf(isNegative(l.fuel))
}

// carrier holds a variable from one turn of a loop to the next.
type carrier struct {
	typ       *typ
	registers []ir.Operand
}

// rulesLoop lowers a loop whose body runs some of the rules, and so may change variables.
//
// Those are carried round in registers. Which they are, and their types, is known only at the end of the body, but
// is needed at its start. So it is guessed, and the first guess is that none changes.
func (l *lowering) rulesLoop(loop site, body func(exit *label)) {
	carriers := l.startCarrying(loop)
	l.plainLoop(func(exit *label) {
		before := l.values
		body(exit)
		l.carryRound(loop, carriers, before)
	})
}

// startCarrying moves into registers each variable that a loop is guessed to change. It returns those by number.
func (l *lowering) startCarrying(loop site) map[int]carrier {
	carriers := map[int]carrier{}
	for number, v := range l.values {
		guess, changes := l.guesses.carried[loopVariable{loop, l.variables[number]}]
		if v == nil || !changes {
			continue
		}
		t := l.join(l.upToDate(guess), l.typeOf(v))
		if t == nil {
			l.put(variable{number: number}, nil) // which is refused only if it is read before it is assigned again
			continue
		}
		registers := l.registers(t.width())
		l.assign(registers, l.words(v, t))
		l.put(variable{number: number}, fromWords(t, registers))
		carriers[number] = carrier{t, registers}
	}
	return carriers
}

// carryRound ends a turn of a loop, by putting each variable that has changed back in its carrier.
// If one has no carrier, or does not fit it, the guess is widened.
func (l *lowering) carryRound(loop site, carriers map[int]carrier, before []*value) {
	var to, from []ir.Operand
	wrong := false
	for number, old := range before {
		now := valueAt(l.values, number)
		if old == nil || now == old {
			continue
		}
		var t *typ
		if now != nil {
			t = l.join(l.typeOf(old), l.typeOf(now))
		}
		c, isCarried := carriers[number]
		if isCarried && t != nil && l.join(t, c.typ).equal(c.typ) {
			to = append(to, c.registers...)
			from = append(from, l.words(now, c.typ)...)
			continue
		}
		if t != nil {
			t = l.checkItemType(t.loosened(keepSign))
		}
		l.guesses.carried[loopVariable{loop, l.variables[number]}] = t
		wrong = true
	}
	if wrong {
		startAgain()
	}
	l.assign(to, from)
}
