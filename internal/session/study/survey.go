// Package study holds the operations on a game's formula: finding it, proving it, and testing a guess.
//
// survey.go solves the positions of some ranges within a time, beyond.go larger
// ones, and draw.go picks them. pattern.go finds formulas over the variables that
// problem.go makes. check.go tests a guess, and contest.go a program.
package study

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/session"
)

// DefaultBudget is the time that a study plans for.
const DefaultBudget = 10 * time.Second

// Study is a game and some ranges of its positions.
type Study struct {
	Session *session.Session
	Domain  *session.Domain
	Budget  time.Duration
}

// New reads the ranges. If there are none and choose is set, it picks its own.
func New(ctx context.Context, s *session.Session, spec input.Ranges, at, choose bool, budget time.Duration) (_ *Study, err error) {
	choose = choose && !s.IsGraphFile() // the ranges of a graph are its nodes
	if choose && len(spec.Words) == 0 && spec.Over == "" && (spec.Alphabet == "" || len(spec.Lengths) == 0) {
		spec, err = ownRanges(ctx, s, spec, at)
		if err != nil {
			return nil, err
		}
	}
	d, err := s.Domain(ctx, spec, at)
	if err != nil {
		return nil, err
	}
	if d.IsSum() {
		return nil, diag.Inputf("these ranges are a sum, whose parts have the same names").Fixf("give one part: a sum's Grundy value is the xor of its parts'")
	}
	budget = cmp.Or(budget, DefaultBudget)
	if ctx.Err() == nil {
		if deadline, limited := ctx.Deadline(); limited {
			budget = min(budget, time.Until(deadline)*3/4)
		}
	}
	return &Study{s, d, budget}, nil
}

// point is a value of each axis.
type point = []eval.Value

// size orders positions: the shortest first, then the least in sum, then the first in order.
type size struct {
	length int
	sum    float64
	point  point
}

func sizeOf(p point) (s size) {
	for _, v := range p {
		switch kind := v.Kind(); {
		case v.IsInteger():
			if kind == eval.KindBig {
				f, _ := v.BigInt().Float64()
				s.sum += f
			} else {
				s.sum += float64(eval.ToInteger(v).Int())
			}
		case kind == eval.KindStr:
			s.length += len([]rune(v.Str()))
		case kind == eval.KindTuple || kind == eval.KindList:
			inner := sizeOf(v.Items())
			s.length, s.sum = s.length+len(v.Items())+inner.length, s.sum+inner.sum
		}
	}
	s.point = p
	return s
}

func (s size) compare(o size) int {
	if order := cmp.Or(cmp.Compare(s.length, o.length), cmp.Compare(s.sum, o.sum)); order != 0 {
		return order
	}
	return slices.CompareFunc(s.point, o.point, shape.Compare)
}

// record is a solved position.
type record struct {
	session.Row
	size size
}

func keep(to *[]record) func(*session.Row) error {
	return func(row *session.Row) error {
		*to = append(*to, record{*row, sizeOf(row.Point)})
		return nil
	}
}

func sortBySize(records []record) {
	slices.SortFunc(records, func(a, b record) int { return a.size.compare(b.size) })
}

// outOfMeans reports whether an error is a limit that only ends the work early.
func outOfMeans(whole context.Context, err error) bool {
	return whole.Err() == nil && (errors.Is(err, context.DeadlineExceeded) || diag.From(err).Kind == diag.Limit)
}

// solve takes points in batches that grow while they are quick, so that little is lost when time runs out.
func (st *Study) solve(ctx context.Context, points iter.Seq[point], solveBatch func([]point) error) error {
	var batch []point
	most, sweeps := 4, st.Domain.Sweeps
	flush := func() (err error) {
		began := time.Now()
		err = ctx.Err()
		if err == nil && len(batch) > 0 {
			err = solveBatch(batch)
		}
		batch = batch[:0]
		if time.Since(began) < 10*time.Millisecond {
			most = min(2*most, 1<<12)
		} else {
			most = max(most/2, 4)
		}
		return err
	}
	for p := range points {
		if len(batch) >= most || len(batch) > 0 && !slices.Equal(p[:sweeps], batch[0][:sweeps]) {
			if err := flush(); err != nil {
				return err
			}
		}
		batch = append(batch, p)
	}
	return flush()
}

// survey solves the ranges from their small corner outwards, skipping points that wanted refuses.
// Past so many positions it draws them at random, and when time is up it stops: it has then sampled.
func (st *Study) survey(whole context.Context, budget time.Duration, most float64, wanted func(point) bool, visit func(*session.Row) error) (sampled bool, err error) {
	ctx, cancel := context.WithTimeout(whole, budget)
	defer cancel()
	var fault error // visit's own, which always counts
	visited := 0
	counting := func(row *session.Row) error {
		visited++
		if st.Domain.Ranges().Over != "" && float64(visited) > most {
			return context.DeadlineExceeded
		}
		st.Session.Rules.Module().SetContext(whole)
		fault = visit(row)
		return fault
	}
	if st.Domain.Ranges().Over != "" {
		err = st.Session.Table(ctx, st.Domain, counting)
	} else {
		err = st.solve(ctx, st.shells(ctx, most, wanted, &sampled), func(batch []point) error { return st.Session.Rows(ctx, st.Domain, batch, counting) })
	}
	switch {
	case err == nil && visited == 0 && !sampled:
		return false, st.Session.Table(whole, st.Domain, visit) // says why there is no position
	case fault == nil && visited > 0 && err != nil && outOfMeans(whole, err):
		return true, nil
	case visited == 0 && whole.Err() == nil && (err == nil || ctx.Err() != nil):
		return true, diag.Limitf("no position of the ranges was solved in %v", budget.Round(time.Millisecond)).Fixf("start them lower, loosen --where, or allow more with --budget")
	}
	return sampled, err
}

// shells goes through boxes that double, each without the last.
func (st *Study) shells(ctx context.Context, most float64, wanted func(point) bool, sampled *bool) iter.Seq[point] {
	return func(yield func(point) bool) {
		all, chance := box(st.Domain.Axes), rand.New(rand.NewPCG(6, 7))
		var inner box
		for step := 0; inner == nil || !inner.covers(all); step++ {
			outer := all.corner(step)
			if outer.size() < 2048 && !outer.covers(all) {
				continue
			}
			points := input.Product(outer)
			if outer.size() > most {
				points, *sampled = slices.Values(outer.drawn(chance, int(most)/24, st.Domain.Sweeps)), true
			}
			for p := range points {
				if ctx.Err() != nil {
					return
				}
				if !inner.holds(p) && (wanted == nil || wanted(p)) && !yield(slices.Clone(p)) {
					return
				}
			}
			inner = outer
		}
	}
}
