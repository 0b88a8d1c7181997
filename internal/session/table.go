package session

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
)

// Row is one position of a table.
type Row struct {
	Position
	game.Value
	Point     []eval.Value // a value of each axis
	Arguments []eval.Value // of the entry, for the first position of a sum
	Method    string
	Positions int64

	// These are for a table of canonical forms. Its maker fills in the last two.
	Valued *Valued
	Facts  *partizan.Facts
	Cell   string // the measure that is asked for, or "" if the position has none
}

// Expression compiles Python over some parameters. It sees the helpers too, and the rules' globals.
// The name stands for the text in errors.
func (s *Session) Expression(name, text string, parameters []string) (eval.Value, error) {
	return input.Expression(s.Rules.Module(), s.Rules.Parameters(), name, text, parameters)
}

// A table is solved in batches that grow, so that its first rows come soon.
const (
	firstBatch = 1 << 10
	lastBatch  = 1 << 14
)

// tabulation is one pass over a domain.
type tabulation struct {
	*Session
	domain *Domain
	visit  func(*Row) error
	values func(context.Context, []rules.State) ([]Finding, error) // solves a batch

	where eval.Value // the function that keeps a position; absent if all are kept
	// whereModule is the one that where was compiled in. A start that changes globals gives the rules another.
	whereModule  *eval.Module
	whereClasses *shape.Classes // of whereModule

	batch     []Row
	batchSize int
	tried     int64   // points
	kept      int64   // rows
	refusal   error   // the first from an assert in start
	total     float64 // of points, for the share that is done; 0 if none is reported
}

func (s *Session) newTabulation(d *Domain, batchSize int, visit func(*Row) error) *tabulation {
	if s.Rules.StartChangesGlobals {
		batchSize = 1 // so that visit sees the globals that the row's own start left
	}
	return &tabulation{Session: s, domain: d, visit: visit, values: s.Values, batchSize: batchSize}
}

// Table solves every position of a domain, and hands them over in order.
func (s *Session) Table(ctx context.Context, d *Domain, visit func(*Row) error) error {
	return s.newTabulation(d, firstBatch, visit).run(ctx)
}

func (t *tabulation) run(ctx context.Context) error {
	d := t.domain
	t.total = d.Size()
	for settings := range input.Product(d.Axes[:d.Sweeps]) {
		if err := t.solveAll(ctx, settings); err != nil {
			return err
		}
	}
	switch {
	case t.kept > 0:
		return nil
	case t.refusal != nil:
		return diag.From(t.refusal).Notef("and start refuses every other position in the ranges")
	}
	return diag.Inputf("there is no position in the ranges").Fixf("widen them, or loosen %v", diag.Option("where"))
}

// Rows solves some points, which may lie outside their domain's ranges but have the
// same settings. It leaves out those that start or the domain's condition refuses.
func (s *Session) Rows(ctx context.Context, d *Domain, points [][]eval.Value, visit func(*Row) error) error {
	t := s.newTabulation(d, lastBatch, visit)
	if err := t.useSettings(ctx, points[0][:d.Sweeps]); err != nil {
		return err
	}
	for _, point := range points {
		if err := t.addPoint(ctx, point); err != nil {
			return err
		}
	}
	return t.solveBatch(ctx)
}

// useSettings gives each swept setting a value.
func (t *tabulation) useSettings(ctx context.Context, settings []eval.Value) (err error) {
	if err := t.Sweep(ctx, settings); err != nil {
		return err
	}
	if condition := t.domain.ranges.Where; condition != "" {
		t.whereModule = t.Rules.Module()
		t.whereClasses = t.Rules.Classes()
		t.where, err = t.Expression(diag.Option("where").String(), condition, t.domain.entry.Names())
	}
	return err
}

// solveAll solves the points that have some settings.
func (t *tabulation) solveAll(ctx context.Context, settings []eval.Value) error {
	if err := t.useSettings(ctx, settings); err != nil {
		return err
	}
	addAll := t.addRanges
	if t.domain.ranges.Over != "" {
		addAll = t.addIterable
	}
	if err := addAll(ctx, settings); err != nil {
		return err
	}
	return t.solveBatch(ctx)
}

func (t *tabulation) addRanges(ctx context.Context, settings []eval.Value) error {
	for values := range input.Product(t.domain.Axes[t.domain.Sweeps:]) {
		if err := t.addPoint(ctx, slices.Concat(settings, values)); err != nil {
			return err
		}
	}
	return nil
}

func (t *tabulation) addPoint(ctx context.Context, point []eval.Value) error {
	inputs, err := t.domain.inputs(point)
	if err != nil || !input.Term(t.domain.Axes).Admits(point) {
		return err
	}
	return t.add(ctx, point, inputs)
}

// addIterable takes the positions from a Python iterable, one at a time, since it may be endless.
func (t *tabulation) addIterable(ctx context.Context, settings []eval.Value) error {
	iterable, err := t.Expression(diag.Option("over").String(), t.domain.ranges.Over, nil)
	if err != nil {
		return err
	}
	module, classes := t.Rules.Module(), t.Rules.Classes()
	module.SetContext(ctx)
	var next eval.Next
	if err := module.Try(func(thread *eval.Thread) { next = thread.Iter(thread.Call(iterable)) }); err != nil {
		return err
	}
	for {
		var item eval.Value
		var more bool
		if err := module.Try(func(*eval.Thread) { item, more = next() }); err != nil || !more {
			return err
		}
		args, err := t.domain.entry.Assemble([]eval.Value{item})
		if err != nil {
			return err
		}
		// The rules may be loaded again for the row, and then have other types.
		err = module.Try(func(thread *eval.Thread) { args = classes.Detach(thread, eval.Tuple(args...)).Items() })
		if err != nil {
			return err
		}
		point := slices.Concat(settings, t.domain.entry.Grouped(args))
		if err := t.add(ctx, point, [][]eval.Value{args}); err != nil {
			return err
		}
	}
}

// add puts a position in the batch, unless it is left out, and solves the batch once that is full.
func (t *tabulation) add(ctx context.Context, point []eval.Value, inputs [][]eval.Value) error {
	t.tried++
	// Where few points are kept, it may be long until a solve looks at the context.
	if t.tried%firstBatch == 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	if keep, err := t.meetsCondition(ctx, inputs); err != nil || !keep {
		return err
	}
	p, err := t.PositionOf(ctx, inputs, t.domain.at)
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
	if len(t.batch) < t.batchSize {
		return nil
	}
	if t.batchSize > 1 {
		t.batchSize = min(2*t.batchSize, lastBatch)
	}
	return t.solveBatch(ctx)
}

// meetsCondition reports whether each position of a sum meets the domain's condition.
func (t *tabulation) meetsCondition(ctx context.Context, inputs [][]eval.Value) (bool, error) {
	if t.where.IsAbsent() {
		return true, nil
	}
	t.whereModule.SetContext(ctx)
	for _, args := range inputs {
		keep := false
		err := t.whereModule.Try(func(thread *eval.Thread) {
			thawed := t.whereClasses.Thaw(thread, eval.Tuple(t.domain.entry.Completed(args)...))
			keep = thread.Call(t.where, thawed.Items()...).Truth()
		})
		if err != nil || !keep {
			return false, err
		}
	}
	return true, nil
}

// solveBatch solves the rows that are waiting, and hands them over.
func (t *tabulation) solveBatch(ctx context.Context) error {
	states := make([]rules.State, len(t.batch))
	for i := range t.batch {
		states[i] = t.batch[i].State
	}
	findings, err := t.values(ctx, states)
	if err != nil {
		return err
	}
	if err := t.addSmithValuesToRows(ctx, states, findings); err != nil {
		return err
	}
	for i, finding := range findings {
		row := &t.batch[i]
		row.Value = finding.Value
		row.Method = finding.Method
		row.Positions = t.Positions()
		if err := t.visit(row); err != nil {
			return err
		}
	}
	if t.total > 0 {
		t.setShareDone(float64(t.tried) / t.total)
	}
	t.kept += int64(len(t.batch))
	t.batch = t.batch[:0]
	return nil
}
