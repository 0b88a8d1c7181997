package rules

import (
	"context"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/native"
)

// NewScout implements game.Sweepable.
func (g *Game) NewScout() game.Scout {
	if !g.canBeBoxed() {
		return nil
	}
	return scout{g.newCompiled()}
}

// canBeBoxed reports whether the rules run as machine code, on positions of a fixed number of words.
// Rules that may change a global are left to a search, which checks all their moves for a while (see suspectWords).
// So are those whose boxed program goes through a set, and those with positions that only the evaluator may take.
func (g *Game) canBeBoxed() bool {
	if g.wideProgram == nil || g.file.changes.byPlay != nil || g.codec.HasIrregular() {
		return false
	}
	return g.codec.Shape.Plain().Width() > 0 && !g.file.Traits.Partizan
}

// scout runs machine code, and never the evaluator.
type scout struct{ code *compiled }

func (s scout) Expand(p game.Position, out *game.Expansion) bool {
	width := s.code.widthOf(p)
	if width == unsuited {
		return false
	}
	if !s.code.tried[width] {
		s.code.makeInstance(width)
	}
	in := s.code.instances[width]
	return in != nil && in.Expand([]game.Position{p}, out)
}

func (s scout) Close() { s.code.Close() }

// boxed is a Game as it is played on the cells of a box.
type boxed struct {
	game   *Game
	box    game.Box
	module *native.Module
	width  int // of the moves in its listings
	check  *spotCheck
}

// InBox implements game.Sweepable.
func (g *Game) InBox(ctx context.Context, box game.Box) game.Boxed {
	if !g.canBeBoxed() {
		return nil
	}
	var width int
	program := g.lowerLater(ctx, func(rules lower.Rules) (program *lower.Program, err error) {
		program, width, err = lower.LowerBoxed(rules, g.wideProgram, box)
		return program, err
	})
	if program == nil || program.ReadsSetOrder || program.Shape != g.wideProgram.Shape {
		return nil
	}
	module, err := native.Compile(&program.Program)
	if err != nil {
		return nil
	}
	return &boxed{game: g, box: box, module: module, width: width, check: newSpotCheck(g)}
}

func (b *boxed) Close() { b.module.Close() }

func (b *boxed) NewLister() game.Lister {
	// A cell that play never reaches may make moves without end, so the memory is kept small.
	const mostBytes = 16 << 20
	in, err := b.module.NewInstance(mostBytes)
	if err != nil {
		return nil
	}
	return &lister{in: in, width: b.width}
}

// Check spells out the moves of a node for the spot check, if that has the time for them.
func (b *boxed) Check(ctx context.Context, cell int64, listing *game.Listing, node int) error {
	final, words := listing.Node(node)
	var moves int64
	for at := 0; final == game.NotFinal && at < len(words); at += b.width {
		moves += game.RunAt(words[at:], b.width).Count
	}
	began := time.Now()
	if !b.check.canAfford(began, moves*int64(len(b.box))) {
		return nil
	}
	err := b.check.compare(ctx, b.box.Position(nil, cell), b.spellOut(final, words), 0)
	b.check.credit -= time.Since(began)
	return err
}

// spellOut writes a node of a listing as the one node of an expansion.
func (b *boxed) spellOut(final game.Final, words []int64) *game.Expansion {
	out := new(game.Expansion)
	switch final {
	case game.NotFinal:
		to := make(game.State, 1)
		for ; len(words) > 0; words = words[b.width:] {
			run := game.RunAt(words, b.width)
			for i := range run.Count {
				to[0] = b.box.Position(to[0], run.Cell+i*run.CellStep)
				out.AddMove(game.Move{To: to, Points: run.Points + i*run.PointsStep, Again: run.Again})
			}
		}
		out.EndNode()
		out.Simplify()
	case game.FinalPoints:
		out.AddFinal(final, words[0])
	default:
		out.AddFinal(final, 0)
	}
	return out
}

// lister runs a boxed program.
type lister struct {
	in    *native.Instance
	width int
	input [1]game.Position
	out   game.Expansion
}

func (l *lister) List(cells []int64, out *game.Listing) bool {
	l.input[0] = cells
	if !l.in.Expand(l.input[:], &l.out) {
		return false
	}
	words := l.out.Words
	listing := words[lower.ListingAt:]
	*out = game.Listing{
		Nodes: listing[:words[lower.ListedAt]],
		Words: listing[len(cells):],
		Width: l.width,
		Steps: words[lower.StepsAt],
	}
	return true
}

func (l *lister) Close() { l.in.Close() }
