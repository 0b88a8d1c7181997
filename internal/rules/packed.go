package rules

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/native"
	"github.com/grundy-dev/grundy/internal/rules/packing"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// mostUnpackedInts is the most ints of a position that is not worth packing. A solver's table packs those as quickly.
const mostUnpackedInts = 4

// packer has what a Game needs to be packed.
type packer struct {
	sync.Mutex
	// in works out the constants of keyed programs. The file's own instance may be in use during a solve.
	in      *instance
	keyBits atomic.Int64 // of the last plan, or 0
}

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
	g.packer.keyBits.Store(int64(plan.Root.Bits()))
	return p
}

// module gives the keyed program that holds sets in one way, or nil if there is none.
func (p *packed) module(ctx context.Context, sets lower.Sets) *native.Module {
	p.mu.Lock()
	defer p.mu.Unlock()
	module, tried := p.modules[sets]
	if !tried {
		module = p.game.compileKeyed(ctx, p.Plan, sets)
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

// quietRules gives rules that can be lowered during a solve. The packer must be locked.
func (g *Game) quietRules(ctx context.Context) (lower.Rules, error) {
	if g.packer.in == nil {
		quiet, err := g.quietEvaluator(ctx)
		if err != nil {
			return lower.Rules{}, err
		}
		g.packer.in = quiet.in
	}
	rules := g.forLowering(g.packer.in)
	rules.Module.SetContext(ctx)
	return rules, nil
}

// compileKeyed gives nil if the rules cannot be compiled for a plan.
func (g *Game) compileKeyed(ctx context.Context, plan *packing.Plan, sets lower.Sets) *native.Module {
	g.packer.Lock()
	defer g.packer.Unlock()
	rules, err := g.quietRules(ctx)
	if err != nil {
		return nil
	}
	program, err := lower.LowerKeyed(rules, g.wideProgram, plan, sets)
	if err != nil {
		return nil
	}
	module, err := native.Compile(&program.Program)
	if err != nil {
		return nil
	}
	return module
}

func (p *packed) Traits() game.Traits { return p.game.Traits() }

func (p *packed) Describe(key game.Position) string { return p.game.Describe(p.Position(nil, key)) }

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
