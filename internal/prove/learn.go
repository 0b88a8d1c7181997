package prove

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/arith"
	"github.com/grundy-dev/grundy/internal/automaton"
	"github.com/grundy-dev/grundy/internal/certificate"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/syntax"
)

// Oracle solves positions, each given by the arguments of moves.
type Oracle func(ctx context.Context, positions [][]eval.Value) ([]game.Value, error)

// ErrNoAutomaton is the error of a game for which none was found.
var ErrNoAutomaton = diag.Inputf("no automaton was found for the losing positions")

// mostTabled bounds the table that an automaton is learned from.
const mostTabled = 1 << 25

// attempt is the work in one system of digits.
type attempt struct {
	system  automaton.System
	proof   *certificate.Proof
	checker *certificate.Checker
	digits  int
	last    *automaton.DFA // the guess from the table before
	failed  bool           // the rules cannot be read in it
}

// Learn finds automata for the lost and the drawn positions, and proves them. It
// solves ever larger boxes of positions, and reads each in several systems of digits.
func (p *Prover) Learn(ctx context.Context, solve Oracle) (*certificate.Proof, error) {
	p.ctx = ctx
	var attempts []*attempt
	var c *certificate.Checker
	var highs []int
	if err := automaton.Try(func() {
		_, c = p.begin(p.system)
		c.Step(certificate.Values{Losing: automaton.Constant(false), Drawn: automaton.Constant(false)}) // fails early on sums
		for track := range c.Free {
			high := 0
			for high <= highest && c.Possible(arith.And(c.In(c.Whole, c.Cells), arith.Less(arith.Number(int64(high)), arith.Variable(track)))) {
				high = 2*high + 1
			}
			highs = append(highs, map[bool]int{true: high, false: 1 << 30}[high <= highest])
		}
	}); err != nil {
		return nil, err
	}
	for _, system := range p.systems(c.Free) {
		attempts = append(attempts, &attempt{system: system})
	}
	for side := 4; c.Free > 0 && math.Pow(float64(side), float64(c.Free)) <= mostTabled; side *= max(5-c.Free*c.Free, 2) {
		if math.Pow(float64(side), float64(c.Free)) < 256 {
			continue
		}
		began := time.Now()
		t, err := p.tabulate(solve, c, side, highs)
		if err != nil {
			return nil, err
		}
		patience := time.Since(began) + 10*time.Millisecond
		for _, a := range attempts {
			if err := automaton.Try(func() { p.read(a, t, patience) }); err == nil {
				return a.proof, nil
			} else if ctx.Err() != nil {
				return nil, ctx.Err()
			} else if _, is := errors.AsType[arith.WrongDigits](err); is {
				a.failed = true
			}
		}
	}
	return nil, ErrNoAutomaton
}

// read guesses from a table, and checks the guess. A wrong one can take very long
// to refute, so one gets only so much time, unless the table before gave it too.
func (p *Prover) read(a *attempt, t *table, patience time.Duration) {
	digits := 0
	for a.system.Place(digits+1) <= int64(t.side) {
		digits++
	}
	if digits == a.digits || a.failed {
		automaton.Fail(ErrNoAutomaton)
	}
	a.digits = digits
	e := automaton.NewEngine(p.ctx, a.system)
	values := certificate.Values{Losing: t.guess(e, digits, game.Loss), Drawn: t.guess(e, digits, game.Draw)}
	if a.checker == nil {
		a.proof, a.checker = p.begin(a.system)
	}
	if a.checker.SetContext(p.ctx); !values.Losing.Same(a.last) {
		brief, cancel := context.WithTimeout(p.ctx, patience)
		defer cancel()
		a.checker.SetContext(brief)
	}
	a.last = values.Losing
	if _, wrong := a.checker.Step(values); !wrong.IsEmpty() {
		automaton.Fail(ErrNoAutomaton)
	}
	a.checker.SetContext(p.ctx)
	p.conclude(a.proof, a.checker, values, p.automata(a.checker, values))
}

// systems lists the bases that the rules divide or multiply by, and then the usual ones.
func (p *Prover) systems(width int) (systems []automaton.System) {
	add := func(system automaton.System) {
		if system.IsValid() && !slices.Contains(systems, system) && len(systems) < 12 {
			systems = append(systems, system)
		}
	}
	add(automaton.Binary)
	var note func(v eval.Value)
	note = func(v eval.Value) {
		if v.Kind() == eval.KindInt && v.Int() > 2 && v.Int() <= automaton.MostRadix && v.Int()&(v.Int()-1) != 0 {
			add(automaton.System{Radix: int(v.Int())})
		} else if v.Kind() == eval.KindTuple || v.Kind() == eval.KindList {
			for _, item := range v.Items() {
				note(item)
			}
		}
	}
	scales := false
	syntax.Inspect(p.file.Syntax().Module, func(node syntax.Node) bool {
		if op, is := node.(*syntax.BinOp); is && (op.Op == syntax.FloorDiv || op.Op == syntax.Mult) {
			scales = true
		}
		return true
	})
	syntax.Inspect(p.file.Syntax().Module, func(node syntax.Node) bool {
		if constant, is := node.(*syntax.Constant); is && scales {
			v, _ := eval.Literal(constant)
			note(v)
		}
		return true
	})
	for _, name := range p.file.Parameters() {
		if v, _ := p.file.Module().Global(name); scales {
			note(v)
		}
	}
	for radix := 1; radix <= [...]int{1: 1, 2: 4, 3: 1}[min(width, 3)]; radix++ {
		add(automaton.System{Radix: radix, Recurrent: true})
	}
	if width < 3 {
		add(automaton.System{Radix: 3})
	}
	return systems
}

// automata gives claims that read the inputs themselves.
func (p *Prover) automata(c *certificate.Checker, values certificate.Values) (claims []certificate.Claim) {
	for _, subject := range []string{"losing", "drawn"} {
		set := c.Widen(c.And(c.Compile(c.Truth(values, subject)), c.Compile(p.start.Holds)), automaton.Numbered(len(p.start.Free)))
		if subject == "losing" || !set.IsEmpty() {
			claims = append(claims, certificate.Claim{Subject: subject, Automaton: set})
		}
	}
	return claims
}
