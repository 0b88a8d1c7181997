package session

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Domain is the positions of a table.
type Domain struct {
	// Axes are the swept settings, and then the words of the ranges.
	Axes   []input.Axis
	Sweeps int

	spec  input.Ranges
	at    bool
	entry input.Entry
	terms []input.Term
}

// Size counts the points of the axes, or gives 0 if that is not known.
func (d *Domain) Size() float64 {
	if d.spec.Over != "" {
		return 0
	}
	size := 1.0
	for _, axis := range d.Axes {
		size *= axis.Size()
	}
	return size
}

// Entry is the function whose parameters the ranges fill.
func (d *Domain) Entry() input.Entry { return d.entry }

// Ranges gives what was typed.
func (d *Domain) Ranges() input.Ranges { return d.spec }

// At reports whether the ranges fill the parameters of moves even if there is a start.
func (d *Domain) At() bool { return d.at }

// Arguments gives the entry's at a point, for the first position of a sum.
func (d *Domain) Arguments(point []eval.Value) ([]eval.Value, error) {
	return d.terms[0].Arguments(d.entry, point[d.Sweeps:][:len(d.terms[0])])
}

// IsSum reports whether the ranges have a + in them.
func (d *Domain) IsSum() bool { return len(d.terms) > 1 }

// Row is one position of a table.
type Row struct {
	Position
	game.Value
	Point     []eval.Value // a value of each axis
	Arguments []eval.Value // of the entry, for the first position of a sum
	Method    string
	Positions int64
}

// Domain reads a table's ranges.
func (s *Session) Domain(ctx context.Context, spec input.Ranges, at bool) (*Domain, error) {
	d := &Domain{Axes: slices.Clone(s.Sweeps), Sweeps: len(s.Sweeps), spec: spec, at: at, entry: s.Entry(at)}
	if s.isGraph && spec.Over == "" && len(spec.Words) == 0 {
		spec.Over, d.spec.Over = "graph.nodes()", "graph.nodes()"
	}
	if spec.Over != "" {
		if len(spec.Words) > 0 || len(spec.Lengths) > 0 || spec.Alphabet != "" {
			return nil, diag.Inputf("--over gives the positions, so there can be no ranges beside it").Fixf("drop one or the other")
		}
		for _, p := range d.entry.Parameters {
			d.Axes = append(d.Axes, input.Axis{Name: p.Name})
		}
		return d, nil
	}
	terms, err := input.Terms(spec.Words)
	if err != nil {
		return nil, err
	}
	for i, words := range terms {
		term, err := s.reader(ctx).Term(d.entry, words, spec, func(args []eval.Value) bool {
			p, err := s.PositionOf(ctx, [][]eval.Value{args}, at)
			if err == nil {
				_, err = s.Rules.Moves(ctx, p.State)
			}
			return err == nil || errors.Is(err, rules.ErrExcluded)
		})
		if err != nil {
			return nil, err
		}
		if len(term) == 0 && !eval.Takes(d.entry.Parameters, 0) {
			return nil, diag.Inputf("the ranges are missing").Fixf("after the game, give a value or LOW..HIGH for each of: %v", d.entry.Names())
		}
		for _, axis := range term {
			if len(terms) > 1 {
				axis.Name += fmt.Sprint("_", i+1)
			}
			d.Axes = append(d.Axes, axis)
		}
		d.terms = append(d.terms, term)
	}
	return d, nil
}

// Expression compiles Python over some parameters. It sees the helpers too, and the rules' globals.
func (s *Session) Expression(flag, text string, parameters []string) (eval.Value, error) {
	return input.Expression(s.Rules.Module(), s.Rules.Parameters(), flag, text, parameters)
}

// A table is solved in batches that grow, so that its first rows come soon.
const (
	firstBatch = 1 << 10
	lastBatch  = 1 << 14
)

// tabulation is one pass over a domain.
type tabulation struct {
	*Session
	*Domain
	visit func(*Row) error
	where eval.Value
	// whereModule is the one that where was compiled in. A start that changes globals gives the rules another.
	whereModule *eval.Module
	batch       []Row
	size        int
	tried       float64
	kept        int64
	refusal     error // the first from an assert in start
	quiet       bool  // it is not the whole of the work, so it reports no share
}

// Table solves every position of a domain, and hands them over in order.
func (s *Session) Table(ctx context.Context, d *Domain, visit func(*Row) error) (err error) {
	t := &tabulation{Session: s, Domain: d, visit: visit, size: firstBatch}
	if s.Rules.StartChangesGlobals {
		t.size = 1
	}
	for settings := range input.Product(d.Axes[:d.Sweeps]) {
		if err := t.sweep(ctx, settings); err != nil {
			return err
		}
	}
	if t.kept == 0 && t.refusal != nil {
		return diag.From(t.refusal).Notef("and start refuses every other position in the ranges")
	}
	if t.kept == 0 {
		return diag.Inputf("there is no position in the ranges").Fixf("widen them, or loosen --where")
	}
	return nil
}

// Sweep reloads the rules with a value for each swept setting.
func (s *Session) Sweep(ctx context.Context, settings []eval.Value) (err error) {
	options := s.options
	options.Set = maps.Clone(options.Set)
	for i, v := range settings {
		options.Set[s.Sweeps[i].Name] = v
	}
	if !maps.Equal(options.Set, s.options.Set) {
		next, err := s.Rules.With(ctx, options)
		if err != nil {
			return err
		}
		s.forget()
		if s.saved != nil {
			s.saved.stale = true
		}
		s.options = options
		s.use(next)
	}
	return nil
}

// Rows solves some points, which may lie outside their domain's ranges but have
// the same settings. It leaves out those that start or --where refuses.
func (s *Session) Rows(ctx context.Context, d *Domain, points [][]eval.Value, visit func(*Row) error) error {
	t := &tabulation{Session: s, Domain: d, visit: visit, size: lastBatch, quiet: true}
	if s.Rules.StartChangesGlobals {
		t.size = 1
	}
	if err := t.settle(ctx, points[0][:d.Sweeps]); err != nil {
		return err
	}
	for _, point := range points {
		if err := t.point(ctx, point); err != nil {
			return err
		}
	}
	return t.flush(ctx)
}

func (t *tabulation) settle(ctx context.Context, settings []eval.Value) (err error) {
	err = t.Sweep(ctx, settings)
	if err == nil && t.spec.Where != "" {
		t.whereModule = t.Rules.Module()
		t.where, err = t.Expression("--where", t.spec.Where, t.entry.Names())
	}
	return err
}

func (t *tabulation) sweep(ctx context.Context, settings []eval.Value) (err error) {
	if err := t.settle(ctx, settings); err != nil {
		return err
	}
	if t.spec.Over != "" {
		err = t.over(ctx, settings)
	} else {
		err = t.ranges(ctx, settings)
	}
	if err != nil {
		return err
	}
	return t.flush(ctx)
}

func (t *tabulation) ranges(ctx context.Context, settings []eval.Value) (err error) {
	for values := range input.Product(t.Axes[t.Domain.Sweeps:]) {
		if err := t.point(ctx, slices.Concat(settings, values)); err != nil {
			return err
		}
	}
	return nil
}

func (t *tabulation) point(ctx context.Context, point []eval.Value) (err error) {
	inputs, rest := make([][]eval.Value, len(t.terms)), point[t.Domain.Sweeps:]
	for i, term := range t.terms {
		inputs[i], err = term.Arguments(t.entry, rest[:len(term)])
		if err != nil {
			return err
		}
		rest = rest[len(term):]
	}
	return t.add(ctx, point, inputs)
}

func (t *tabulation) over(ctx context.Context, settings []eval.Value) error {
	source, err := t.Expression("--over", t.spec.Over, nil)
	if err != nil {
		return err
	}
	module := t.Rules.Module()
	module.SetContext(ctx)
	var next eval.Next
	err = module.Try(func(thread *eval.Thread) { next = thread.Iter(thread.Call(source)) })
	for item, more := eval.None, true; err == nil; {
		err = module.Try(func(*eval.Thread) { item, more = next() })
		if err != nil || !more {
			break
		}
		var args []eval.Value
		args, err = t.entry.Assemble([]eval.Value{item})
		if err == nil {
			err = t.add(ctx, slices.Concat(settings, t.entry.Grouped(args)), [][]eval.Value{args})
		}
	}
	return err
}

func (t *tabulation) add(ctx context.Context, point []eval.Value, inputs [][]eval.Value) error {
	t.tried++
	if int64(t.tried)%firstBatch == 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	for i := 0; i < len(inputs) && !t.where.IsAbsent(); i++ {
		t.whereModule.SetContext(ctx)
		if keep, err := t.whereModule.Call(t.where, t.entry.Completed(inputs[i])...); err != nil || !keep.Truth() {
			return err
		}
	}
	p, err := t.PositionOf(ctx, inputs, t.at)
	if errors.Is(err, rules.ErrExcluded) {
		if t.refusal == nil {
			t.refusal = err
		}
		return nil
	}
	if err != nil {
		return err
	}
	t.batch = append(t.batch, Row{Position: p, Point: point, Arguments: inputs[0]})
	if len(t.batch) < t.size {
		return nil
	}
	if t.size > 1 {
		t.size = min(2*t.size, lastBatch)
	}
	return t.flush(ctx)
}

func (t *tabulation) flush(ctx context.Context) error {
	if len(t.batch) == 0 {
		return nil
	}
	states := make([]rules.State, len(t.batch))
	for i := range t.batch {
		states[i] = t.batch[i].State
	}
	values, methods, err := t.Values(ctx, states)
	for i := 0; i < len(values) && err == nil; i++ {
		row := &t.batch[i]
		row.Value, row.Method, row.Positions = values[i], methods[i], t.Positions()
		err = t.visit(row)
	}
	if size := t.Size(); size > 0 && !t.quiet {
		t.done.Store(uint64(t.tried / size * wholeShare))
	}
	t.batch, t.kept = t.batch[:0], t.kept+int64(len(t.batch))
	return err
}
