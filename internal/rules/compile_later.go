package rules

import (
	"context"
	"sync"

	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/native"
)

// laterCompiler lowers the rules again during a solve, for the programs that few solves need.
type laterCompiler struct {
	mu sync.Mutex
	// in works out the programs' constants, since the file's own instance may be in use. It is made when first needed.
	in *instance

	longOnce sync.Once
	long     *native.Module // see lower.LowerLong; nil if there is none
}

// lowerLater gives the program that lowerRules makes, or nil if there is none.
func (g *Game) lowerLater(ctx context.Context, lowerRules func(lower.Rules) (*lower.Program, error)) *lower.Program {
	g.later.mu.Lock()
	defer g.later.mu.Unlock()
	if g.later.in == nil {
		quiet, err := g.quietEvaluator(ctx)
		if err != nil {
			return nil
		}
		g.later.in = quiet.in
	}
	rules := g.forLowering(g.later.in)
	rules.Module.SetContext(ctx)
	program, _ := lowerRules(rules)
	return program
}

// compileLater is lowerLater, but gives machine code.
func (g *Game) compileLater(ctx context.Context, lowerRules func(lower.Rules) (*lower.Program, error)) *native.Module {
	program := g.lowerLater(ctx, lowerRules)
	if program == nil {
		return nil
	}
	module, _ := native.Compile(&program.Program)
	return module
}

// longModule gives the program whose sums and products may take two words, or nil.
func (g *Game) longModule(ctx context.Context) *native.Module {
	g.later.longOnce.Do(func() {
		g.later.long = g.compileLater(ctx, func(rules lower.Rules) (*lower.Program, error) {
			return lower.LowerLong(rules, g.wideProgram)
		})
	})
	return g.later.long
}
