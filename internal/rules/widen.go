package rules

import (
	"context"
	"errors"
	"sync"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// A shape is learned from the first few moves. Later positions may not fit it, as where a list first shrinks after
// twenty moves, or a mask first passes 63 bits. Each of those is left to the evaluator. If they turn out to be many, it
// is quicker to solve the game again in a shape that they fit.

// ErrShapeWidened matches the error of a Game that should be made again, since its File has learned a wider shape.
// It comes only while File.LetShapeWiden allows it.
var ErrShapeWidened = errors.New("the shape of the positions has widened")

const (
	// A worker asks for a wider shape after this many positions that do not fit, if they are one in mostFitting.
	leastUnfitting = 64
	mostFitting    = 50
	mostWidenings  = 4
)

// widening is what a File has learned from solves about the shape of its positions.
type widening struct {
	mu      sync.Mutex
	allowed bool
	shape   *shape.Shape // nil until it has widened
	count   int
}

// LetShapeWiden says whether the caller is ready for ErrShapeWidened. It returns what was said before.
func (f *File) LetShapeWiden(allowed bool) (before bool) {
	f.widening.mu.Lock()
	defer f.widening.mu.Unlock()
	before = f.widening.allowed
	f.widening.allowed = allowed
	return before
}

// widened gives a shape joined with what solves have learned.
func (w *widening) widened(s *shape.Shape) *shape.Shape {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.shape == nil {
		return s
	}
	return shape.Join(s, w.shape)
}

// noteUnfitting counts a position that does not fit the shape, and gives ErrShapeWidened if it is time for that.
func (c *compiled) noteUnfitting(ctx context.Context, p game.Position) error {
	c.unfitting++
	if c.unfitting%leastUnfitting != 0 || c.unfitting*mostFitting < c.expanded {
		return nil
	}
	wider := c.codec.Shape
	err := eval.NewModule(ctx, eval.Config{}).Try(func(t *eval.Thread) {
		wider = shape.Join(wider, shape.Of(c.codec.Read(t, p)))
	})
	if err != nil || wider.String() == c.codec.Shape.String() || wider.HoldsAny() {
		return ctx.Err()
	}
	if !c.askToWiden(wider) {
		return nil
	}
	fault := diag.Inputf("the positions have turned out to be %v", wider)
	fault.Cause = ErrShapeWidened
	return fault
}

// askToWiden gives the File a wider shape, and reports whether the game should be made again.
// Each worker may ask, since a solver hears only its first. Together they count as one widening.
func (g *Game) askToWiden(wider *shape.Shape) bool {
	w := g.file.widening
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.allowed && !g.hasWidened && w.count < mostWidenings {
		g.hasWidened = true
		w.count++
		w.shape = wider
	}
	return w.allowed && g.hasWidened
}
