package session

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/periodic"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// byPeriod answers for heaps that are beyond search, in a rule file whose moves take a bounded amount.
// It goes by their proved period or, for want of one, by the sequence itself. period_moves.go finds the moves.
type byPeriod struct {
	*Session
	// isLastResort says that it takes any such game. Otherwise it leaves the simplest to a formula, which says more.
	isLastResort bool
}

// heapGames is what has been established of the heaps of one set of rules.
type heapGames struct {
	of    *rules.File
	games []*heapFamily
	tried map[string]bool // the families that have been read, with or without success
}

// heapFamily is the game that is played from the members of a family.
type heapFamily struct {
	*periodic.Game
	inputs periodic.Inputs
	proof  *periodic.Proof // nil until the period is proved
}

func (s *Session) knownHeaps() *heapGames {
	if s.periods == nil || s.periods.of != s.Rules {
		s.periods = &heapGames{of: s.Rules, tried: map[string]bool{}}
	}
	return s.periods
}

func (s byPeriod) Cost(state rules.State, _ Query) float64 {
	if s.IsNear(state) || s.Wanted == game.RemotenessMeasure || setupOf(state) != nil {
		return Never
	}
	return Always
}

func (s byPeriod) Values(ctx context.Context, states []rules.State) ([]Finding, error) {
	// Once a game is known it is used for each position that is not near, which saves a trial of each.
	for _, part := range s.Largest(states) {
		if !s.isLastResort && s.mayTakeManyAmounts(ctx, part) {
			continue
		}
		if err := s.learn(ctx, part); err != nil {
			return nil, err
		}
	}
	return findEach(ctx, states, func(ctx context.Context, state rules.State) (Finding, error) {
		for _, part := range state {
			family, _ := s.familyOf(part)
			if family == nil || !s.isLastResort && family.isSimple() {
				continue
			}
			value, known, err := s.stateValue(ctx, state)
			if !known {
				return Finding{}, err
			}
			return Finding{Value: value, Method: family.method(), Reasons: s.reasons(family)}, nil
		}
		return Finding{}, nil
	})
}

// mayTakeManyAmounts reports whether a position has a large parameter and many moves, as in "take from 1 to m".
// The proof of a period then takes long, and that of a formula for every m does not.
func (s byPeriod) mayTakeManyAmounts(ctx context.Context, part rules.Part) bool {
	const many = 200
	ints, _ := IntsOf(part.Rep)
	large := slices.DeleteFunc(ints, func(n *big.Int) bool { return n.Cmp(big.NewInt(many)) < 0 })
	if len(large) < 2 || s.prover() == nil {
		return false
	}
	if s.UnlistedMoves(ctx, part) != nil {
		return true
	}
	brief, cancel := context.WithTimeout(ctx, mostTrialTime)
	defer cancel()
	count, err := s.Rules.CountMoves(brief, rules.State{part}, many)
	return err != nil || count == many
}

// isSimple reports whether a short formula is likely to give the values.
func (f *heapFamily) isSimple() bool {
	const short = 64
	return !f.Splits() && f.Kinds() == 1 && f.proof != nil && f.proof.Claim.Preperiod+f.proof.Claim.Length <= short
}

// familyOf gives the one that knows the value of a position, and that value. It gives nil if none does.
func (s byPeriod) familyOf(part rules.Part) (*heapFamily, uint16) {
	for _, family := range s.knownHeaps().games {
		if value, isKnown := family.Value(part.Rep); isKnown {
			return family, value
		}
	}
	return nil, 0
}

// learn does what it can to know the value of a position, if that is beyond search.
func (s byPeriod) learn(ctx context.Context, part rules.Part) error {
	if family, _ := s.familyOf(part); family != nil || !s.IsFar(ctx, rules.State{part}) {
		return nil
	}
	if err := s.read(ctx, part.Rep); err != nil {
		return err
	}
	for _, family := range s.knownHeaps().games {
		if h, isHeap := family.HeapOf(part.Rep); isHeap {
			return family.extend(ctx, h, part.Rep)
		}
	}
	return nil
}

// read establishes the game of the positions that differ from one only in its largest int, if it can.
func (s byPeriod) read(ctx context.Context, args eval.Value) error {
	const firstHeap = 32 // the rules may refuse the very smallest
	ints, _ := IntsOf(args)
	cell, hasHeap := heapCell(ints)
	if !hasHeap || s.IsBuiltIn() { // the built-in heap games have their theories
		return nil
	}
	first := symbolic.WithInt(args, cell, func(eval.Value) eval.Value { return eval.Int(firstHeap) })
	inputs := periodic.Inputs{Family: symbolic.Family{Args: first, Cell: cell}, At: true}
	known := s.knownHeaps()
	key := fmt.Sprint(cell, shape.Key(first))
	if known.tried[key] || !inputs.IsValid() {
		return nil
	}
	twin, err := s.Twin(ctx)
	if err != nil {
		return err
	}
	const outcomesAlone = false
	g, obstacle := periodic.Read(ctx, twin.Rules, inputs, outcomesAlone, s.Limits())
	if obstacle == nil {
		known.games = append(known.games, &heapFamily{Game: g, inputs: inputs})
	}
	known.tried[key] = ctx.Err() == nil
	return ctx.Err()
}

// heapCell gives the index of the int that may be a heap's size. That is far larger than all the others.
// A position with several large ints is most often a board, whose rules would be slow to read, and in vain.
func heapCell(ints []*big.Int) (cell int, exists bool) {
	const timesLarger = 16
	if len(ints) == 0 {
		return 0, false
	}
	cell = slices.Index(ints, slices.MaxFunc(ints, (*big.Int).Cmp))
	most := new(big.Int).Div(ints[cell], big.NewInt(timesLarger))
	for i, n := range ints {
		if i != cell && n.CmpAbs(most) > 0 {
			return 0, false
		}
	}
	return cell, true
}

// extend computes values until the period is proved or that of a heap is known, as long as that takes only seconds.
func (f *heapFamily) extend(ctx context.Context, h periodic.Heap, args eval.Value) error {
	// It is worth going further for a heap that is sure to be reached.
	const timesUsual = 8
	for !f.IsProved() {
		most := f.UsualHeaps()
		if h.Size.Cmp(big.NewInt(int64(timesUsual*most))) < 0 {
			most *= 2 * timesUsual
		}
		if _, isKnown := f.Value(args); isKnown || f.Inputs() >= most {
			return nil
		}
		if err := f.Step(ctx, most); err != nil {
			return ctx.Err() // any other error only leaves the position to another answerer
		}
	}
	var err error
	f.proof, err = f.Proof(ctx)
	return err
}

// stateValue gives that of a state. The other answerers give the values of the parts that are of no family.
func (s byPeriod) stateValue(ctx context.Context, state rules.State) (_ game.Value, known bool, err error) {
	return s.valueByParts(state, func(part rules.Part) (game.Value, bool, error) {
		if err := s.learn(ctx, part); err != nil {
			return game.Value{}, false, err
		}
		if family, value := s.familyOf(part); family != nil {
			return family.gameValue(value), true, nil
		}
		findings, err := s.find(ctx, []rules.State{{part}}, Query{})
		if err != nil {
			return game.Value{}, false, err
		}
		findings[0].Remoteness = game.None
		return findings[0].Value, true, nil
	})
}

func (f *heapFamily) gameValue(value uint16) game.Value {
	switch {
	case !f.Outcomes():
		return game.OfGrundy(int64(value))
	case value == 0:
		return outcomeAlone(game.Loss)
	}
	return outcomeAlone(game.Win)
}

func (f *heapFamily) method() string {
	if f.proof == nil {
		return "the heap's sequence of values"
	}
	return "a proved period"
}

// reasons gives the argument for a family's values.
func (s byPeriod) reasons(f *heapFamily) []string {
	form := "The rules have been read for all sizes at once: a move takes a bounded amount, " +
		"in the same ways from every large heap."
	if f.Kinds() > 1 {
		form += fmt.Sprintf(" There are %d kinds of heap.", f.Kinds())
	}
	if f.proof == nil {
		return []string{form, "The values of all the heaps up to this one were computed from that."}
	}
	values := "Grundy values"
	if f.Outcomes() {
		values = "outcomes"
	}
	claim := f.proof.Claim
	from := s.Rules.PartText(f.inputs.Member(int64(claim.Preperiod)))
	const repeats = "The %s repeat with the period %s, at the latest from the position %s on. " +
		"They do so for long enough that, by a theorem of Guy and Smith, they do for ever."
	return []string{form, fmt.Sprintf(repeats, values, diag.Grouped(int64(claim.Length)), from)}
}
