package prove

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
)

// Induced is a proof by induction, put to use at positions of any size. A position is the tuple of the arguments of
// moves, in its canonical form. Its value is its Grundy value if the proof has those, and otherwise 0 if it is lost and
// 1 if it is won.
type Induced struct {
	*certificate.Induction
	file          *rules.File
	start         *symbolic.Start
	region, value eval.Value // functions of the parameters of moves
}

// NewInduced takes a proof that has an Induction, and that has been verified.
func NewInduced(ctx context.Context, file *rules.File, proof *certificate.Proof) (*Induced, error) {
	v := &Induced{Induction: proof.Induction, file: file}
	err := automaton.Try(func() {
		v.start = symbolic.Outline(ctx, file, proof.Scope, v.Touched > 0)
		v.value = v.start.Compile(v.Hypothesis.Value)
		if v.Region != "" {
			v.region = v.start.Compile(v.Region)
		}
	})
	return v, err
}

// ValueOf gives that of a position. It reports false if the proof does not cover it.
func (v *Induced) ValueOf(ctx context.Context, position eval.Value) (*big.Int, bool) {
	ints, fits := v.start.Ints(position)
	if !fits || !v.isWithinCells(ints) {
		return nil, false
	}
	v.file.Module().SetContext(ctx)
	if !v.region.IsAbsent() {
		if inside, err := callAt(v.file, v.region, position); err != nil || !inside.Truth() {
			return nil, false
		}
	}
	value, err := callAt(v.file, v.value, position)
	switch {
	case err != nil:
		return nil, false
	case v.IsOfGrundy():
		return eval.ToInteger(value).BigInt(), true
	case value.Truth():
		return big.NewInt(0), true
	}
	return big.NewInt(1), true
}

func (v *Induced) isWithinCells(ints []*big.Int) bool {
	for i, ofCell := range v.byCell(ints) {
		cell := v.Cells[i]
		for _, n := range ofCell {
			if n.Cmp(big.NewInt(cell.Low)) < 0 || cell.Count > 0 && n.Cmp(big.NewInt(cell.Low+cell.Count)) >= 0 {
				return false
			}
		}
	}
	return true
}

// byCell parts the ints of a position: each cell has one, but that of a list of any length has its items.
func (v *Induced) byCell(ints []*big.Int) (cells [][]*big.Int) {
	list, hasList := v.start.HeapCell()
	items := len(ints) - v.start.Size + 1
	for i := range v.start.Size {
		count := 1
		if hasList && i == list {
			count = items
		}
		cells = append(cells, ints[:count])
		ints = ints[count:]
	}
	return cells
}

// callAt calls a function of the parameters of moves at a position.
func callAt(file *rules.File, function, position eval.Value) (eval.Value, error) {
	_, parameters := file.Entry(true)
	args := position.Items()
	if last := len(parameters) - 1; parameters[last].Kind == eval.VarPositional && len(args) >= last {
		args = append(slices.Clip(args[:last]), eval.Tuple(args[last:]...))
	}
	return file.Module().Call(function, args...)
}
