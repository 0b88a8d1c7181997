package rules

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
)

// Drawer calls the function that a file marks with @draws_board. Nothing else looks at that
// function, so it costs a solve nothing, and may use any Python.
type Drawer struct {
	in *instance
	fn *function
}

// NewDrawer gives nil if the file marks no function.
func (f *File) NewDrawer(ctx context.Context) (*Drawer, error) {
	drawer, err := f.main.drawer()
	if drawer == nil || f.main.changeBy(drawer.fn) == nil {
		return drawer, err
	}
	// It must not disturb the moves, so it gets globals of its own.
	in, err := f.newInstance(ctx, nil)
	if err != nil {
		return nil, err
	}
	return in.drawer()
}

func (in *instance) drawer() (*Drawer, error) {
	marked := grundymod.DrawsBoard.In(in.module)
	if marked.IsAbsent() {
		return nil, nil
	}
	definition := in.module.Unwrap(marked)
	if definition == nil {
		return nil, diag.Inputf("draws_board must mark a function").At(diag.Place{File: in.file.Name}).
			Fixf("write @draws_board above a def")
	}
	return &Drawer{in, in.newFunction(string(grundymod.DrawsBoard), marked, definition)}, nil
}

// Draw gives the drawing of a part, or nil if the function gives None. inputs are those of start, or nil.
// turn is 0 if the player who moved first is to move, and otherwise 1.
func (d *Drawer) Draw(ctx context.Context, part Part, inputs []eval.Value, turn int) (*grundymod.Drawing, error) {
	values, keywords := d.in.inputsFor(d.fn, inputs)
	for _, p := range d.fn.definition.Parameters() {
		if p.Kind == eval.KeywordOnly && p.Name == "turn" && !slices.Contains(keywords, p.Name) {
			values = append(values, eval.Int(int64(turn)))
			keywords = append(keywords, p.Name)
		}
	}
	var drawing *grundymod.Drawing
	err := d.in.depict(ctx, d.fn, part, values, keywords, func(_ *eval.Thread, v eval.Value) {
		drawing = grundymod.DrawingClass.Of(v)
		if drawing == nil && !v.IsNone() {
			const longestQuote = 40
			panic(d.in.fail(diag.Inputf("%s is not a board", diag.Clip(eval.Describe(v), longestQuote)).
				Fixf("return Squares, Hexagons, Heaps, Row, Pits or Network from grundy, or None")))
		}
	})
	return drawing, err
}
