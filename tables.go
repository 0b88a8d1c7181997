package grundy

import (
	"context"
	"math/big"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
)

// Ranges describes many positions, as the command grundy table takes them.
type Ranges struct {
	Words    string   // a value or LOW..HIGH for each parameter, as in "0..30 2"
	Lengths  []string // of a list or a string, each as [NAME=]LOW..HIGH
	Alphabet string   // the letters of a string
	Where    string   // a Python condition that keeps some of the positions
	Over     string   // a Python iterable that gives the positions, in place of Words
	At       bool     // they fill the parameters of moves, even if the rules have a start
}

func (r Ranges) request() api.Ranges {
	words := input.Fields(r.Words)
	return api.Ranges{Words: words, Lengths: r.Lengths, Alphabet: r.Alphabet, Where: r.Where, Over: r.Over, At: r.At}
}

// ask is locked, for one of the operations that the commands have.
func (r *Rules) ask(work func(*api.Game) error) error {
	return r.locked(func() error {
		s := r.session
		// Each operation says for itself which values it needs, and when a proof may answer. Solve does not.
		defer func(proofs session.ProofUse) { s.Wanted, s.Proofs = "", proofs }(s.Proofs)
		return work(api.GameOf(s, api.Front{}))
	})
}

// Row is one position of a table.
type Row struct {
	Point    []any // the value of each range, as in [Position.Parts]
	Position Position
	Value
}

// Table solves every position of some ranges.
func (r *Rules) Table(ctx context.Context, ranges Ranges) (rows []Row, err error) {
	err = r.ask(func(g *api.Game) error {
		if err := r.session.Rules.NeedsTurn(); err != nil {
			return err
		}
		table, err := g.Table(ctx, api.TableRequest{Ranges: ranges.request()})
		if err != nil {
			return err
		}
		return table.Rows(func(solved *api.TableRow) error {
			row := solved.Row
			point := fromPython(eval.Tuple(row.Point...)).([]any)
			rows = append(rows, Row{point, r.position(row.State), publicValue(row.Value)})
			return nil
		})
	})
	return rows, err
}

// Counts says how many positions have each outcome.
type Counts struct{ Win, Loss, Draw *big.Int }

// Count goes through some ranges or, if they are too large for that, counts them by a proof.
func (r *Rules) Count(ctx context.Context, ranges Ranges) (counts Counts, err error) {
	err = r.ask(func(g *api.Game) error {
		counted, err := g.Count(ctx, api.CountRequest{Ranges: ranges.request()})
		if err == nil {
			counts = Counts(counted.Count)
		}
		return err
	})
	return counts, err
}
