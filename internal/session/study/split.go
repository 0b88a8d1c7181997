package study

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/formula"
	"github.com/grundy-dev/grundy/internal/formula/search"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// splitAt mends a formula whose first failure is far off, where some rule's constant changes the game. It works
// out the positions from there on, taking the formula's word for those before, and fits a second case on them.
func (s *formulaSearch) splitAt(ctx context.Context, subject Subject, t *formula.Term, c *Counterexample) *formula.Term {
	ints := !slices.ContainsFunc(s.variables, func(v search.Variable) bool { return v.Leaf.Sort() != formula.Int })
	if !ints || len(s.variables) != len(c.State[0].Args.Items()) || len(s.variables) != len(c.Point) || len(s.variables) > 3 {
		return nil
	}
	w := &window{formulaSearch: s, ctx: ctx, subject: subject, before: t, known: map[string]int64{}}
	origin := make([]int64, len(c.Point))
	for i, v := range c.Point {
		origin[i] = s.Domain.Axes[i].Items.Low.Int64()
		if v.BigInt().Cmp(big.NewInt(w.from)) > 0 {
			w.axis, w.from = i, v.Int()
		}
	}
	origin[w.axis] = w.from
	p, side := &search.Problem{Variables: s.variables, Constants: s.constants(), Linear: true, Effort: 1}, []int64{0, 600, 30, 12}[len(origin)]
	if subject.IsCondition() {
		p.Sort = formula.Bool
	}
	for index := int64(0); ; index++ {
		at, rest := slices.Clone(origin), index
		row := search.Row{ID: int(index)}
		for i := range at {
			at[i], rest = at[i]+rest%side, rest/side
			row.Cells = append(row.Cells, at[i:i+1])
		}
		var ok bool
		if rest > 0 {
			break
		}
		row.Value, ok = w.value(at)
		if !ok {
			return nil
		}
		p.Within = append(p.Within, row)
	}
	after := search.Find(ctx, *p).Formula
	if after == nil {
		return nil
	}
	return formula.If(formula.Compare(formula.AtMost, s.variables[w.axis].Leaf, w.from-1), t, after)
}

// window solves positions just past a number on one axis.
type window struct {
	*formulaSearch
	ctx     context.Context
	subject Subject
	before  *formula.Term // right below that number
	axis    int
	from    int64
	known   map[string]int64
}

// value reports false where there are too many moves to go through, or sums. It is a guess, which a proof must bear out.
func (w *window) value(at []int64) (int64, bool) {
	name := fmt.Sprint(at)
	if value, found := w.known[name]; found {
		return value, value >= 0
	}
	if at[w.axis] < w.from {
		frame := &formula.Frame{Rows: 1}
		for i := range at {
			frame.Columns = append(frame.Columns, formula.Column{Items: at[i : i+1]})
		}
		values := append(frame.Ints(w.before), -1)
		return values[0], values[0] >= 0
	}
	w.known[name] = -1
	const mostMoves = 1000
	file := w.Session.Rules
	state, err := file.At(w.ctx, input.Ints(at, eval.Tuple).Items())
	if count, _ := file.CountMoves(w.ctx, state, mostMoves); err != nil || count == mostMoves || len(w.known) > 20_000 {
		return 0, false
	}
	moves, err := file.Moves(w.ctx, state)
	reached := map[int64]bool{}
	for _, move := range moves {
		if len(move.To) != 1 {
			return 0, false
		}
		to, _, _ := cell(move.To[0].Args)
		value, ok := int64(0), len(to) == len(at)
		if ok {
			value, ok = w.value(to)
		}
		reached[value] = true
		if !ok {
			return 0, false
		}
	}
	value := int64(0)
	for w.subject == Grundy && reached[value] {
		value++
	}
	if w.subject == Losing && !reached[1] {
		value = 1
	}
	w.known[name] = value
	return value, err == nil
}
