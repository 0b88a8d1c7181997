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
)

// Rules are lowered twice. The narrow program takes only positions of small numbers, and so needs fewer
// checks for overflow. The wide one takes any that fit the shape. Each is compiled when it is first needed.
const (
	narrow = iota
	wide
	widths
)

// tier holds the rules' machine code, if they have any.
type tier struct {
	// modules is nil where the rules were not lowered. Each gives nil if its program cannot be compiled.
	modules     [widths]func() *native.Module
	wideProgram *lower.Program
	later       laterCompiler
	keyBits     atomic.Int64 // of the last plan for packing positions, or 0

	mu       sync.Mutex
	compiled []*native.Module // those that are to be closed
	refusal  error            // what kept the rules out

	evaluated   atomic.Int64 // positions that machine code left to the evaluator
	spotChecked atomic.Int64 // positions that both expanded
	// wordsToCheck is how many more words of moves are all checked, before the checks become a sample.
	wordsToCheck atomic.Int64

	hasWidened bool // the File has taken a wider shape from this game; its widening's lock guards this

	// difference is the first that any check has found. A solver's helper that fails just leaves, so all are told.
	difference atomic.Pointer[error]
}

// ForLowering gives the rules' functions as package lower takes them.
func (f *File) ForLowering() lower.Rules { return f.main.forLowering() }

func (in *instance) forLowering() lower.Rules {
	traits := in.file.Traits
	if in.file.EndsAtAnyPart { // lowering asks whether a game is judged only to keep sums out of it
		traits.Judged = false
	}
	return lower.Rules{
		Module:    in.module,
		Moves:     in.moves.valueOrAbsent(),
		Right:     in.right.valueOrAbsent(),
		Result:    in.result.valueOrAbsent(),
		Canonical: in.canonical.valueOrAbsent(),
		Single:    in.single,
		Traits:    traits,
	}
}

// forLowering gives the functions of one copy of the rules, with the form in which this game has them take positions.
func (g *Game) forLowering(in *instance) lower.Rules {
	rules := in.forLowering()
	rules.Form = g.form
	rules.Starts = g.starts
	rules.DropsNames = g.dropsNames
	// Once a trial has changed nothing, the file is taken to compare lists with tuples as it means to.
	rules.WatchesForm = g.file.choice.fruitless.Load() == 0
	return rules
}

// chooseTier lowers the rules if it can. That may widen the game's shape.
func (g *Game) chooseTier(ctx context.Context) {
	file := g.file
	if file.options.Evaluate || file.options.Direct != nil {
		return
	}
	rules := g.forLowering(file.main)
	rules.Module.SetContext(ctx)

	// The wide program may reach code that the narrow one's bounds rule out, so it decides the shape.
	wideProgram, err := lower.Lower(rules, g.codec.Shape, false)
	if err != nil {
		g.refusal = err
		return
	}
	g.wideProgram = wideProgram
	g.codec.Shape = wideProgram.Shape
	narrowProgram, err := lower.Lower(rules, g.codec.Shape, true)
	if err != nil || narrowProgram.Shape != g.codec.Shape {
		narrowProgram = wideProgram
	}
	g.modules[wide] = sync.OnceValue(func() *native.Module { return g.compile(wideProgram) })
	g.modules[narrow] = sync.OnceValue(func() *native.Module { return g.compile(narrowProgram) })
	if wideProgram.ReadsSetOrder || file.changes.byPlay != nil {
		g.wordsToCheck.Store(suspectWords)
	}
}

// compile gives nil where no machine code can be made, as on another kind of processor.
func (t *tier) compile(program *lower.Program) *native.Module {
	module, err := native.Compile(&program.Program)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err != nil {
		t.refusal = err
		return nil
	}
	t.compiled = append(t.compiled, module)
	return module
}

func (t *tier) isLowered() bool { return t.modules[narrow] != nil }

// Tier says how the rules are run: "native", "evaluator" or, for a game in Go, "built in".
func (g *Game) Tier() (name string, details []string) {
	if g.file.options.Direct != nil {
		return "built in", nil
	}
	details = []string{fmt.Sprintf("positions are %v", g.codec.Shape)}
	if g.refusal != nil {
		fault := diag.From(g.refusal)
		reason := &diag.Error{Place: fault.Place, Message: "not native, because " + fault.Message}
		return "evaluator", append(details, reason.Error())
	}
	if !g.isLowered() {
		return "evaluator", details
	}
	if bits := g.keyBits.Load(); bits > 0 {
		details = append(details, "each was packed into "+diag.Count(bits, "bit"))
	}
	if count := g.evaluated.Load(); count > 0 {
		positions := diag.Count(count, "position")
		details = append(details, "the evaluator took "+positions+", for big ints, errors or very long loops")
	}
	if count := g.spotChecked.Load(); count > 0 {
		details = append(details, "the evaluator checked the moves of "+diag.Count(count, "position"))
	}
	return "native", details
}

// NewExpander implements game.Game.
func (g *Game) NewExpander(ctx context.Context) (game.Expander, error) {
	parts, err := g.newPartExpander(ctx)
	if err != nil || !g.file.Traits.Partizan {
		return parts, err
	}
	return &turnExpander{Expander: parts, endsAtAnyPart: g.file.EndsAtAnyPart}, nil
}

// newPartExpander gives one that takes a part as a position. In a partizan game it gives both players' moves.
func (g *Game) newPartExpander(ctx context.Context) (game.Expander, error) {
	if direct := g.file.options.Direct; direct != nil {
		return direct.NewExpander(ctx)
	}
	if !g.isLowered() {
		return g.newTimedEvaluator(), nil
	}
	return g.newCompiled(), nil
}

// Close releases the machine code.
func (g *Game) Close() {
	for _, module := range g.compiled {
		module.Close()
	}
	if g.later.long != nil {
		g.later.long.Close()
	}
}
