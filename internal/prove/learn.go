package prove

import (
	"context"
	"errors"
	"math"
	"slices"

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
const mostTabled = 1 << 22

// Learn finds automata for the lost and the drawn positions, and proves them. It
// solves ever larger boxes of positions, and reads each in several systems of digits.
func (p *Prover) Learn(ctx context.Context, solve Oracle) (*certificate.Proof, error) {
	p.ctx = ctx
	type attempt struct {
		proof   *certificate.Proof
		checker *certificate.Checker
		digits  int
	}
	attempts := map[automaton.System]*attempt{p.system: {}}
	first := attempts[p.system]
	if err := automaton.Try(func() {
		first.proof, first.checker = p.begin(p.system)
		first.checker.Step(first.checker.Adopt(certificate.Values{Losing: first.checker.Without(first.checker.Whole, first.checker.Whole)})) // fails early on sums
	}); err != nil {
		return nil, err
	}
	width, systems := first.checker.Free, p.systems()
	for side := 4; width > 0 && math.Pow(float64(side), float64(width)) <= mostTabled; side *= 2 {
		if math.Pow(float64(side), float64(width)) < 256 {
			continue
		}
		t, err := p.tabulate(solve, first.checker, side)
		if err != nil {
			return nil, err
		}
		for _, system := range systems {
			if attempts[system] == nil {
				attempts[system] = new(attempt)
			}
			a, digits := attempts[system], 0
			for system.Place(digits+1) <= int64(side) {
				digits++
			}
			if digits == a.digits {
				continue
			}
			a.digits = digits
			err := automaton.Try(func() {
				e := automaton.NewEngine(ctx, system)
				values := certificate.Values{Losing: t.guess(e, digits, game.Loss), Drawn: t.guess(e, digits, game.Draw)}
				if a.checker == nil {
					a.proof, a.checker = p.begin(system)
				}
				if _, wrong := a.checker.Step(values); !wrong.IsEmpty() {
					automaton.Fail(ErrNoAutomaton)
				}
				p.conclude(a.proof, a.checker, values, p.automata(a.checker, values))
			})
			if err == nil {
				return a.proof, nil
			} else if ctx.Err() != nil {
				return nil, ctx.Err()
			} else if !errors.Is(err, ErrNoAutomaton) && !errors.Is(err, automaton.ErrTooLarge) {
				systems = slices.DeleteFunc(slices.Clone(systems), func(s automaton.System) bool { return s == system })
			}
		}
	}
	return nil, ErrNoAutomaton
}

// systems lists the bases that the rules divide or multiply by, and then the usual ones.
func (p *Prover) systems() (systems []automaton.System) {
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
	for radix := 1; radix <= 4; radix++ {
		add(automaton.System{Radix: radix, Recurrent: true})
	}
	add(automaton.System{Radix: 3})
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

// table is the outcomes of a box of positions. Those outside the region count as won.
type table struct {
	side, width int
	outcomes    []game.Outcome // the first track changes fastest
}

func (p *Prover) tabulate(solve Oracle, c *certificate.Checker, side int) (*table, error) {
	t := &table{side, c.Free, slices.Repeat([]game.Outcome{game.Win}, int(math.Round(math.Pow(float64(side), float64(c.Free)))))}
	var positions [][]eval.Value
	var indices []int
	tracks, cells := make([]int64, t.width), make([]int64, len(p.cells))
	for index := range t.outcomes {
		for i, k, rest := 0, 0, index; i < len(cells); i++ {
			if cells[i] = p.cells[i].Low; !p.cells[i].Fixed {
				tracks[k], rest = int64(rest%side), rest/side
				cells[i], k = tracks[k]+min(cells[i], 0), k+1
			}
		}
		if c.Whole.States() == 1 || c.Whole.Accepts(c.Word(tracks...)) {
			positions, indices = append(positions, p.start.Position(cells)), append(indices, index)
		}
		if len(positions) == 1<<13 || index == len(t.outcomes)-1 && len(positions) > 0 {
			values, err := solve(p.ctx, positions)
			if err != nil {
				return nil, err
			}
			for i, v := range values {
				t.outcomes[indices[i]] = v.Outcome
			}
			positions, indices = positions[:0], indices[:0]
		}
	}
	return t, p.ctx.Err()
}

// prefix is the leading digits of a position.
type prefix struct {
	length int
	// origins gives, by the count of digits to come, the index of the position in which they are all 0.
	origins []int
	barred  int // a bit for each track whose next digit must be 0
	word    []int
}

// guess makes an automaton whose states are the prefixes that the table tells apart, as Trakhtenbrot
// and Barzdin do. It fails if the table is too small to show them all.
func (t *table) guess(e *automaton.Engine, digits int, outcome game.Outcome) *automaton.DFA {
	if !slices.Contains(t.outcomes, outcome) {
		return automaton.Constant(false)
	}
	places := make([]int, digits+1)
	for i := range places {
		places[i] = int(e.Place(i))
	}
	states, symbols := []prefix{t.prefix(e, nil, places)}, e.Symbols(t.width)
	next := []int{}
	for i := 0; i < len(states); i++ {
		if states[i].length >= digits-1 || len(states) > 4000 {
			automaton.Fail(ErrNoAutomaton)
		}
		for symbol := range symbols {
			to := 0
			if t.bars(e, states[i].barred, symbol) {
				to = -1
			} else if i > 0 || symbol > 0 {
				longer := t.prefix(e, append(slices.Clip(states[i].word), symbol), places)
				if to = slices.IndexFunc(states, func(s prefix) bool { return t.alike(e, s, longer, places, outcome) }); to < 0 {
					to, states = len(states), append(states, longer)
				}
			}
			next = append(next, to)
		}
	}
	return automaton.Explore(e, t.width, 0, func(state, symbol int) int {
		if state < 0 {
			return state
		}
		return next[state*symbols+symbol]
	}, func(state int) bool { return state >= 0 && t.outcomes[states[state].origins[0]] == outcome })
}

func (t *table) bars(e *automaton.Engine, barred, symbol int) bool {
	for i := 0; barred>>i != 0; i++ {
		if barred>>i&1 == 1 && e.Digit(symbol, i) != 0 {
			return true
		}
	}
	return false
}

func (t *table) prefix(e *automaton.Engine, word, places []int) prefix {
	p := prefix{length: len(word), word: word, origins: make([]int, len(places)-len(word))}
	for track, stride := 0, 1; track < t.width; track, stride = track+1, stride*t.side {
		for i, symbol := range word {
			digit := e.Digit(symbol, track)
			for rest := range p.origins {
				p.origins[rest] += stride * digit * places[len(word)-1-i+rest]
			}
			if e.Recurrent && digit == e.Radix && i == len(word)-1 {
				p.barred |= 1 << track
			}
		}
	}
	return p
}

// alike reports whether two prefixes have the same outcome after any digits that the table has room for.
func (t *table) alike(e *automaton.Engine, a, b prefix, places []int, outcome game.Outcome) bool {
	if a.barred != b.barred {
		return false
	}
	var same func(track, stride, x, y, rest int) bool
	same = func(track, stride, x, y, rest int) bool {
		if track == t.width {
			return (t.outcomes[x] == outcome) == (t.outcomes[y] == outcome)
		}
		count := places[rest]
		if a.barred>>track&1 == 1 && rest > 0 {
			count = places[rest-1]
		} else if a.barred>>track&1 == 1 && e.System != automaton.Fibonacci {
			count = 0
		}
		for i := range count {
			if !same(track+1, stride*t.side, x+i*stride, y+i*stride, rest) {
				return false
			}
		}
		return true
	}
	for rest := range min(len(a.origins), len(b.origins)) {
		if !same(0, 1, a.origins[rest], b.origins[rest], rest) {
			return false
		}
	}
	return true
}
