package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
)

// Domain is the positions of a table. A point of it has a value of each axis.
type Domain struct {
	// Axes are the swept settings, and then the words of the ranges.
	Axes   []input.Axis
	Sweeps int // how many of the axes are settings

	ranges input.Ranges
	at     bool
	entry  input.Entry
	terms  []input.Term // the axes of each position of a sum
}

// Size counts the points, or gives 0 if that is not known.
func (d *Domain) Size() float64 {
	if d.ranges.Over != "" {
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
func (d *Domain) Ranges() input.Ranges { return d.ranges }

// At reports whether the ranges fill the parameters of moves even if there is a start.
func (d *Domain) At() bool { return d.at }

// IsSum reports whether the ranges have a + in them.
func (d *Domain) IsSum() bool { return len(d.terms) > 1 }

// Arguments gives the entry's at a point, for the first position of a sum.
func (d *Domain) Arguments(point []eval.Value) ([]eval.Value, error) {
	first := d.terms[0]
	return first.Arguments(d.entry, point[d.Sweeps:d.Sweeps+len(first)])
}

// inputs gives the entry's arguments at a point, for each position of a sum.
func (d *Domain) inputs(point []eval.Value) ([][]eval.Value, error) {
	inputs := make([][]eval.Value, len(d.terms))
	values := point[d.Sweeps:]
	for i, term := range d.terms {
		args, err := term.Arguments(d.entry, values[:len(term)])
		if err != nil {
			return nil, err
		}
		inputs[i] = args
		values = values[len(term):]
	}
	return inputs, nil
}

// Domain reads a table's ranges.
func (s *Session) Domain(ctx context.Context, ranges input.Ranges, at bool) (*Domain, error) {
	if s.isGraph && ranges.Over == "" && len(ranges.Words) == 0 {
		ranges.Over = "graph.nodes()"
	}
	d := &Domain{Axes: slices.Clone(s.Sweeps), Sweeps: len(s.Sweeps), ranges: ranges, at: at, entry: s.Entry(at)}
	if ranges.Over == "" {
		if err := s.readAxes(ctx, d); err != nil {
			return nil, err
		}
		return d, nil
	}
	if len(ranges.Words) > 0 || len(ranges.Lengths) > 0 || ranges.Alphabet != "" {
		return nil, diag.Inputf("%v gives the positions, so there can be no ranges beside it", diag.Option("over")).
			Fixf("drop one or the other")
	}
	for _, p := range d.entry.Parameters {
		d.Axes = append(d.Axes, input.Axis{Name: p.Name})
	}
	return d, nil
}

// readAxes adds those of the typed words.
func (s *Session) readAxes(ctx context.Context, d *Domain) error {
	terms, err := input.Terms(d.ranges.Words)
	if err != nil {
		return err
	}
	// Where the words can be read in two ways, the rules decide.
	rulesTake := func(args []eval.Value) bool {
		p, err := s.PositionOf(ctx, [][]eval.Value{args}, d.at)
		if err == nil {
			const mostMoves = 2000 // the wrong reading fails early, and the right one may have any number of moves
			_, err = s.Rules.CountMoves(ctx, p.State, mostMoves)
		}
		return err == nil || errors.Is(err, rules.ErrExcluded)
	}
	for i, words := range terms {
		term, err := s.reader(ctx).Term(d.entry, words, d.ranges, rulesTake)
		if err != nil {
			return err
		}
		if len(term) == 0 && !eval.Takes(d.entry.Parameters, 0) {
			return diag.Inputf("the ranges are missing").
				Fixf("after the game, give a value or LOW..HIGH for each of: %v", d.entry.Names())
		}
		for _, axis := range term {
			if len(terms) > 1 {
				axis.Name += fmt.Sprint("_", i+1)
			}
			d.Axes = append(d.Axes, axis)
		}
		d.terms = append(d.terms, term)
	}
	return nil
}
