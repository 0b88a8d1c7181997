package prove

import (
	"cmp"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/automaton"
	"github.com/grundy-dev/grundy/internal/certificate"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// table is the outcomes of a box of positions. Those outside the region count as won.
type table struct {
	side, width int
	highs       []int          // past which each track is outside the region
	outcomes    []game.Outcome // the first track changes fastest
}

func (p *Prover) tabulate(solve Oracle, c *certificate.Checker, side int, highs []int) (*table, error) {
	t := &table{side, c.Free, highs, slices.Repeat([]game.Outcome{game.Win}, int(math.Round(math.Pow(float64(side), float64(c.Free)))))}
	var positions [][]eval.Value
	var indices []int
	tracks, cells := make([]int64, t.width), make([]int64, len(p.cells))
	flush := func() error {
		values, err := solve(p.ctx, positions)
		for i, v := range values {
			t.outcomes[indices[i]] = v.Outcome
		}
		positions, indices = positions[:0], indices[:0]
		return cmp.Or(err, p.ctx.Err())
	}
	for carry := 0; carry < t.width; {
		index := 0
		for i, k := len(cells)-1, t.width-1; i >= 0; i-- {
			if cells[i] = p.cells[i].Low; !p.cells[i].Fixed {
				cells[i], index, k = tracks[k]+min(cells[i], 0), index*side+int(tracks[k]), k-1
			}
		}
		if c.Whole.States() == 1 || c.Whole.Accepts(c.Word(tracks...)) {
			positions, indices = append(positions, p.start.Position(cells)), append(indices, index)
		}
		if len(positions) == 1<<13 {
			if err := flush(); err != nil {
				return nil, err
			}
		}
		for carry = 0; carry < t.width && int(tracks[carry]) == min(side-1, highs[carry]); carry++ {
			tracks[carry] = 0
		}
		if carry < t.width {
			tracks[carry]++
		}
	}
	return t, flush()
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
		for i := range min(count, t.highs[track]+1) {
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
