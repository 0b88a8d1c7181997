package rules

import (
	"context"
	"sync"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/native"
	"github.com/grundy-dev/grundy/internal/rules/packing"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// mostUnpackedInts is the most ints of a position that is not worth packing. A solver's table packs those as quickly.
const mostUnpackedInts = 4

// packed is a Game as it is played on the keys of a plan.
type packed struct {
	*packing.Plan
	game *Game

	mu sync.Mutex
	// modules has the keyed program for each way of holding sets, once it has been asked for. Either may be nil.
	modules map[lower.Sets]*native.Module
}

// Pack implements game.Packable.
func (g *Game) Pack(ctx context.Context, positions []game.Position, earlier game.Packed) game.Packed {
	if g.file.Traits.Partizan {
		return g.packTurns(ctx, positions, earlier)
	}
	return g.packParts(ctx, positions, earlier)
}

// packParts is Pack for the positions that newPartExpander takes.
func (g *Game) packParts(ctx context.Context, positions []game.Position, earlier game.Packed) game.Packed {
	plain := g.codec.Shape.Plain()
	if g.wideProgram == nil || isFewInts(plain) {
		return nil
	}
	var earlierPlan *packing.Plan
	if earlier != nil {
		earlierPlan = earlier.(*packed).Plan
	}
	plan := packing.Learn(plain, positions, earlierPlan)
	if plan == nil {
		return nil
	}
	p := &packed{Plan: plan, game: g, modules: map[lower.Sets]*native.Module{}}
	if p.module(ctx, lower.SetsAsMasks) == nil && p.module(ctx, lower.SetsAsArrays) == nil {
		return nil
	}
	g.keyBits.Store(int64(plan.Root.Bits()))
	return p
}

// module gives the keyed program that holds sets in one way, or nil if there is none.
func (p *packed) module(ctx context.Context, sets lower.Sets) *native.Module {
	p.mu.Lock()
	defer p.mu.Unlock()
	module, tried := p.modules[sets]
	if !tried {
		module = p.game.compileLater(ctx, func(rules lower.Rules) (*lower.Program, error) {
			return lower.LowerKeyed(rules, p.game.wideProgram, p.Plan, sets)
		})
		p.modules[sets] = module
	}
	return module
}

func isFewInts(s *shape.Shape) bool {
	if s.Kind != shape.Tuple {
		return s.Kind == shape.Int || s.Kind == shape.Bool
	}
	for _, item := range s.Items {
		if !isFewInts(item) {
			return false
		}
	}
	return s.Width() <= mostUnpackedInts
}

func (p *packed) Traits() game.Traits { return p.game.Traits() }

func (p *packed) Describe(key game.Position) string { return p.game.describePart(p.Position(nil, key)) }

func (p *packed) Close() {
	for _, module := range p.modules {
		if module != nil {
			module.Close()
		}
	}
}

func (p *packed) NewExpander(ctx context.Context) (game.Expander, error) {
	return newKeyedExpander(ctx, p), nil
}
