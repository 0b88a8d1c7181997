package periodic

import (
	"context"
	"slices"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// Inputs says which first positions to follow: those of a family of arguments of start or, with At, of moves.
type Inputs struct {
	symbolic.Family
	At bool
}

// Game is a rule file whose kinds and rules are established, and the values that have been computed of it.
type Game struct {
	finder *finder
	system *heap.System
	heaps  int // how many of each kind have been computed
	proved bool
}

// Read establishes the form of a game. Its error says what keeps a proof out of reach.
// With outcomes it follows only who wins, if no move leaves a sum. It always does in a game with no Grundy values.
func Read(ctx context.Context, file *rules.File, inputs Inputs, outcomes bool, limits game.Limits) (*Game, error) {
	g := new(Game)
	err := tryInTime(ctx, func(ctx context.Context) {
		f := readForm(ctx, file, inputs)
		hasGrundyValues := !file.Traits.Misere && !file.Traits.Judged
		f.Outcomes = !hasGrundyValues || outcomes && !f.leavesSums()
		if f.Outcomes && f.leavesSums() {
			automaton.Fail(f.obstacle("a move leaves a sum, and this game has no Grundy values to settle that"))
		}
		f.findRanks()
		f.listSmall()
		g.finder, g.system = f, f.newSystem(limits)
	})
	return g, err
}

// mostReadingTime stops a reading whose automata grow slowly and without end. Most take a tenth of a second.
const mostReadingTime = 20 * time.Second

// tryInTime is automaton.Try, for work that may take only so long.
func tryInTime(ctx context.Context, work func(context.Context)) error {
	limited, cancel := context.WithTimeout(ctx, mostReadingTime)
	defer cancel()
	err := automaton.Try(func() { work(limited) })
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return diag.Limitf("reading the rules took more than %v", mostReadingTime)
	}
	return err
}

func readForm(ctx context.Context, file *rules.File, inputs Inputs) *finder {
	plainInts(inputs.Args)
	p := &Proof{First: Kind{Position: Position{inputs.Args}, Cell: inputs.Cell}, At: inputs.At, Outcomes: true}
	f := newFinder(ctx, file, p)
	f.findForm()
	f.samples = nil
	return f
}

// leavesSums reports whether any rule leaves more than one position, or none.
func (p *Proof) leavesSums() bool {
	isSum := func(rule Rule) bool { return len(rule.Heaps)+len(rule.Fixed) != 1 }
	hasSums := func(kind Kind) bool { return slices.ContainsFunc(kind.Rules, isSum) }
	return hasSums(p.First) || slices.ContainsFunc(p.Kinds, hasSums)
}

// findRanks raises the rank of each kind above those of its parts. If any ranks will do, these settle in as many
// rounds as there are kinds.
func (f *finder) findRanks() {
	for range f.Kinds {
		for k := range f.Kinds {
			kind := &f.Kinds[k]
			for _, rule := range kind.Rules {
				for _, part := range rule.Heaps {
					kind.Rank = max(kind.Rank, f.Kinds[part].Rank-rule.Take*len(f.Kinds)+1)
				}
			}
		}
	}
	f.checkRanks()
}

// newSystem gives the game as package heap takes it.
func (f *finder) newSystem(limits game.Limits) *heap.System {
	system := &heap.System{Modulus: f.Modulus, Outcomes: f.Outcomes, Misere: f.file.Traits.Misere, Limits: limits}
	for _, kind := range f.Kinds {
		own := heap.SystemKind{Rank: kind.Rank}
		for _, rule := range kind.Rules {
			move := heap.SystemMove{Residue: rule.Residue, Take: rule.Take, Parts: rule.Heaps}
			move.Plus = f.valueOfFixed(rule)
			if len(rule.Residues) > 0 {
				move.FirstResidue = rule.Residues[0]
			}
			own.Moves = append(own.Moves, move)
		}
		for n := range f.Regular {
			own.Values = append(own.Values, f.listedValue(kind.Family().Member(int64(n))))
		}
		system.Kinds = append(system.Kinds, own)
	}
	return system
}

// Inputs counts those whose values have been computed.
func (g *Game) Inputs() int { return max(g.heaps+g.lead(), 0) }

// lead gives how many more inputs there are than heaps, up to any size.
func (g *Game) lead() int {
	return slices.MinFunc(g.finder.First.Rules, func(a, b Rule) int { return a.Take - b.Take }).Take
}

// UsualHeaps gives how far it is worth looking for a period unasked, by the method that is now in use.
// Each of these takes a few seconds.
func (g *Game) UsualHeaps() int {
	const (
		linear    = 1 << 20
		quadratic = 100_000
		slowest   = 1 << 12
		// Values that are more than this share of the heaps are most likely growing for ever.
		growingShare = 8
	)
	splits, grows := 0, false
	for _, kind := range g.system.Kinds {
		for _, move := range kind.Moves {
			splits += len(move.Parts) / 2
		}
		grows = grows || g.heaps > 0 && int(kind.Values[g.heaps-1]) > g.heaps/growingShare
	}
	switch {
	case splits > 0 && grows || g.system.MostParts() > 2:
		return slowest
	case g.system.IsLinear():
		return linear
	}
	// The splits of a code's digits share their work. Those of several kinds do not.
	return max(quadratic/len(g.system.Kinds)/g.finder.Modulus, slowest)
}

// Step computes some more heaps, for no more than most inputs in all, and looks for a period among them.
func (g *Game) Step(ctx context.Context, most int) error {
	// The search for a period reads all the values, so it waits until they have grown by a fixed share.
	const share, leastStep = 12, 16
	count := max(min(most-g.lead(), g.heaps+max(g.heaps/share, leastStep)), g.heaps+1)
	if err := g.system.Extend(ctx, count); err != nil {
		return err
	}
	g.heaps = count
	if !g.proved {
		g.proved = g.findPeriod()
	}
	return nil
}

// findPeriod reports whether the values so far repeat up to the reach of some period, and sets that.
func (g *Game) findPeriod() bool {
	p := g.finder.Proof
	kinds := g.system.Kinds
	count := g.heaps - g.heaps%p.Modulus
	taken, _, parts := p.extremes()
	if count <= taken+parts {
		return false
	}
	// The values of all the kinds are taken heap by heap. So a shift by whole groups keeps kinds and residues.
	values := kinds[0].Values[:count]
	if len(kinds) > 1 {
		values = make([]uint16, 0, count*len(kinds))
		for n := range count {
			for _, kind := range kinds {
				values = append(values, kind.Values[n])
			}
		}
	}
	window := count - (count-taken)/parts + 1
	found, repeats := heap.Recurrence(values, window*len(kinds), p.Modulus*len(kinds))
	p.Period = Period{Preperiod: found.Preperiod * p.Modulus, Length: found.Length * p.Modulus}
	if !repeats || p.reach() > count {
		return false
	}
	for k, kind := range kinds {
		p.Kinds[k].Values = slices.Clone(kind.Values[:p.Period.Preperiod+p.Period.Length])
	}
	if mask, rare := heap.Mask(values); rare < len(values)/4 {
		p.Mask = mask
	}
	return true
}

// IsProved reports whether the values so far prove a period.
func (g *Game) IsProved() bool { return g.proved }

// Outcomes reports whether the values are 0 for a loss and 1 for a win, and not Grundy values.
func (g *Game) Outcomes() bool { return g.finder.Outcomes }

// Values gives those of the first positions of so many inputs. Unless the period is proved, those must be computed.
func (g *Game) Values(ctx context.Context, count int) (values []uint16, err error) {
	f := g.finder
	f.ctx = ctx
	err = automaton.Try(func() { values = f.firstValues(count, g.valueOf) })
	return values, err
}

// Proof gives that of a game whose period is proved. It claims the least period of the first positions.
func (g *Game) Proof(ctx context.Context) (*Proof, error) {
	p := g.finder.Proof
	// The period of the kinds holds for ever, so two rounds of it show whatever shorter one does.
	values, err := g.Values(ctx, p.firstIsPeriodicFrom()+2*p.Period.Length)
	if err != nil {
		return nil, err
	}
	least, _ := heap.Recurrence(values, p.Period.Length, 1)
	p.Claim = Period{Preperiod: least.Preperiod, Length: least.Length}
	return p, nil
}
