package rules

import (
	"context"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/native"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// compiled is the game.Expander that runs machine code. It leaves to the evaluator the positions that this gives up on.
type compiled struct {
	*Game
	instances [widths]*native.Instance // nil where there is none
	tried     [widths]bool             // to make the instance
	givenUp   int                      // the positions that those have given up on
	withLongs *native.Instance         // nil until it is needed
	check     *spotCheck

	expanded, unfitting int // the positions that machine code has taken, and those that it could not

	evaluator game.Expander
	// evaluatorOut is for the evaluator, which must not append to slices that lie in an instance's memory.
	evaluatorOut game.Expansion
}

func (g *Game) newCompiled() *compiled {
	return &compiled{Game: g, evaluator: g.newTimedEvaluator(), check: newSpotCheck(g)}
}

// unsuited is the width of a position that no program takes.
const unsuited = -1

// widthOf says which program takes a position.
func (c *compiled) widthOf(p game.Position) int {
	var allBits int64
	for _, word := range p {
		allBits |= word
	}
	// Escape is negative, so the first word need only be looked at if some word is.
	if c.codec.IsIrregular(p) || allBits < 0 && p[0] == shape.Escape {
		return unsuited
	}
	if uint64(allBits)>>lower.NarrowBits != 0 {
		return wide
	}
	return narrow
}

func (c *compiled) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	width := c.widthOf(positions[0])
	if width == unsuited {
		if err := c.noteUnfitting(ctx, positions[0]); err != nil {
			return err
		}
		return c.evaluate(ctx, positions, out)
	}
	if !c.tried[width] {
		c.makeInstance(width)
	}
	sameWidth := 1
	for sameWidth < len(positions) && c.widthOf(positions[sameWidth]) == width {
		sameWidth++
	}
	in := c.instances[width]
	expanded := in != nil && in.Expand(positions[:sameWidth], out)
	if !expanded && !c.expandWithLongs(ctx, positions[:sameWidth], out) {
		return c.evaluate(ctx, positions, out)
	}
	c.expanded += len(out.Nodes)
	return c.check.after(ctx, positions, out)
}

// expandWithLongs tries once more, in case a sum or a product overflowed. The program for that is made only where
// machine code has given up often.
func (c *compiled) expandWithLongs(ctx context.Context, positions []game.Position, out *game.Expansion) bool {
	c.givenUp++
	if c.givenUp == leastGivenUpForLongs {
		if module := c.longModule(ctx); module != nil {
			c.withLongs = c.newInstanceOf(module)
		}
	}
	return c.withLongs != nil && c.withLongs.Expand(positions, out)
}

const leastGivenUpForLongs = 32

// makeInstance leaves the instance nil if it cannot be made. The evaluator then takes its positions.
func (c *compiled) makeInstance(width int) {
	c.tried[width] = true
	if module := c.modules[width](); module != nil {
		c.instances[width] = c.newInstanceOf(module)
	}
}

// newInstanceOf gives nil if the instance cannot be made.
func (g *Game) newInstanceOf(module *native.Module) *native.Instance {
	// The workers' instances together may take an eighth of the memory.
	const share = 8
	limits := machine.WithDefaults(g.file.options.Limits)
	in, _ := module.NewInstance(limits.Memory / int64(share*limits.Threads))
	return in
}

func (c *compiled) evaluate(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	c.evaluated.Add(1)
	c.evaluatorOut.Enough = out.Enough
	c.evaluatorOut.Cut = out.Cut
	err := c.evaluator.Expand(ctx, positions, &c.evaluatorOut)
	*out = c.evaluatorOut
	return err
}

func (c *compiled) Close() {
	for _, in := range append(c.instances[:], c.withLongs) {
		if in != nil {
			in.Close()
		}
	}
}
