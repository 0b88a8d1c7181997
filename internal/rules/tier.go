package rules

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/native"
	"github.com/grundy-dev/grundy/internal/rules/shape"
	"github.com/grundy-dev/grundy/internal/sys/machine"
)

// tier holds the rules' machine code, if they have any. The narrow program is
// for positions of small numbers. The wide one is compiled when it is first needed.
type tier struct {
	modules     [2]func() *native.Module // nil if there is none; each may give nil
	mu          sync.Mutex
	compiled    []*native.Module
	refusal     error // what kept the rules out
	evaluated   atomic.Int64
	spotChecked atomic.Int64
	// wordsToCheck is how many more words of moves are all checked, before the checks become a sample.
	wordsToCheck atomic.Int64
}

const (
	narrow = iota
	wide
)

// Typed gives the rules' functions as package lower takes them.
func (f *File) Typed() lower.Rules {
	in := f.main
	rules := lower.Rules{Module: in.module, Moves: in.moves.value, Single: in.single, Traits: f.Traits}
	if in.result != nil {
		rules.Result = in.result.value
	}
	if in.canonical != nil {
		rules.Canonical = in.canonical.value
	}
	return rules
}

func (g *Game) chooseTier(ctx context.Context) {
	if g.file.options.Evaluate || g.file.options.Direct != nil {
		return
	}
	// The wide program may reach code that the narrow one's bounds rule out, so it decides the shape.
	var programs [2]*lower.Program
	g.file.main.module.SetContext(ctx)
	programs[wide], g.refusal = lower.Lower(g.file.Typed(), g.codec.Shape, false)
	if g.refusal != nil {
		return
	}
	g.codec.Shape = programs[wide].Shape
	if programs[wide].ReadsSetOrder {
		g.wordsToCheck.Store(setOrderWords)
	}
	programs[narrow], _ = lower.Lower(g.file.Typed(), g.codec.Shape, true)
	if programs[narrow] == nil || programs[narrow].Shape != g.codec.Shape {
		programs[narrow] = programs[wide]
	}
	for width, program := range programs {
		g.modules[width] = sync.OnceValue(func() *native.Module {
			module, err := native.Compile(&program.Program)
			g.mu.Lock()
			defer g.mu.Unlock()
			if err != nil {
				g.refusal = err
			} else {
				g.compiled = append(g.compiled, module)
			}
			return module
		})
	}
}

// Tier says how the rules are run: "native" or "evaluator".
func (g *Game) Tier() (name string, details []string) {
	details = []string{fmt.Sprintf("positions are %v", g.codec.Shape)}
	switch count := g.evaluated.Load(); {
	case g.file.options.Direct != nil:
		return "built in", nil
	case g.refusal != nil:
		fault := diag.From(g.refusal)
		return "evaluator", append(details, (&diag.Error{Place: fault.Place, Message: "not native, because " + fault.Message}).Error())
	case g.modules[narrow] == nil:
		return "evaluator", details
	case count > 0:
		details = append(details, fmt.Sprintf("the evaluator took %s, for big ints, errors or very long loops", diag.Count(count, "position")))
	}
	if count := g.spotChecked.Load(); count > 0 {
		details = append(details, fmt.Sprintf("the evaluator checked the moves of %s", diag.Count(count, "position")))
	}
	return "native", details
}

// Close releases the machine code.
func (g *Game) Close() {
	for _, module := range g.compiled {
		module.Close()
	}
}

// NewExpander implements game.Game.
func (g *Game) NewExpander(ctx context.Context) (game.Expander, error) {
	if direct := g.file.options.Direct; direct != nil {
		return direct.NewExpander(ctx)
	}
	if g.modules[narrow] == nil {
		return g.newEvaluator(), nil
	}
	return &compiled{Game: g, evaluator: g.newEvaluator(), check: newSpotCheck(g)}, nil
}

// compiled expands positions by machine code, and leaves to the evaluator those that it gives up on.
type compiled struct {
	*Game
	evaluator game.Expander
	check     *spotCheck
	instances [2]*native.Instance
	tried     [2]bool
	own       game.Expansion // for the evaluator, which must not write in an instance's memory
}

const unsuited = -1

func (c *compiled) widthOf(p game.Position) int {
	var all int64
	for _, word := range p {
		all |= word
	}
	switch {
	case c.codec.IsIrregular(p) || all < 0 && p[0] == shape.Escape:
		return unsuited
	case uint64(all)>>lower.NarrowBits != 0:
		return wide
	}
	return narrow
}

func (c *compiled) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	if width := c.widthOf(positions[0]); width != unsuited {
		if !c.tried[width] {
			c.tried[width] = true
			if c.modules[width]() != nil {
				limits := machine.WithDefaults(c.file.options.Limits)
				c.instances[width], _ = c.modules[width]().NewInstance(limits.Memory / int64(8*limits.Threads))
			}
		}
		run := 1
		for run < len(positions) && c.widthOf(positions[run]) == width {
			run++
		}
		if in := c.instances[width]; in != nil && in.Expand(positions[:run], out) {
			return c.check.after(ctx, positions, out)
		}
	}
	c.evaluated.Add(1)
	c.own.Enough, c.own.Cut = out.Enough, out.Cut
	err := c.evaluator.Expand(ctx, positions, &c.own)
	*out = c.own
	return err
}

func (c *compiled) Close() {
	for _, in := range c.instances {
		if in != nil {
			in.Close()
		}
	}
}
