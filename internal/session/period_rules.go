package session

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/proof/parts"
	"github.com/grundy-dev/grundy/internal/proof/periodic"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/heap"
)

// This file proves the period of a rule file, with package periodic.

// heapRules is a copy of the rules for package periodic to run, and the inputs to follow in it.
type heapRules struct {
	file   *rules.File
	inputs periodic.Inputs
	items  *certificate.Items // nil unless the rules are those of one item of a list
	// skipsEmpty says that start refuses heap 0, so that the inputs begin at 1.
	skipsEmpty bool
}

// heapRules gives those for some inputs, or says why no proof can follow them.
func (s *Session) heapRules(ctx context.Context, in *heapInputs) (*heapRules, error) {
	twin, err := s.Twin(ctx)
	if err != nil {
		return nil, err
	}
	h := &heapRules{file: twin.Rules}
	first := in.first
	if _, err := twin.heapState(ctx, in, first); twin.isNoHeap(first, err) {
		h.skipsEmpty = true
		first++
	}
	h.inputs, err = in.from(first)
	if err != nil {
		return nil, err
	}
	state, err := twin.heapState(ctx, in, first+1)
	if err != nil || len(state) == 0 {
		return h, err
	}
	if h.inputs.At && !s.Entry(true).Variadic() { // the position has the defaults of moves too
		h.inputs.Args = eval.Tuple(s.Entry(true).Completed(h.inputs.Args.Items())...)
	}
	// A list that is not seen to be a sum may still keep its length, and be followed as it is.
	if sum, err := parts.Find(h.file, state[0].Rep); err == nil {
		h.items = &certificate.Items{Claim: sum.Claim, At: in.at}
		h.inputs.At = false
		h.file, err = sum.ItemRules(ctx, twin.options, in.at)
		return h, err
	}
	return h, nil
}

// from gives the inputs from some n on, as a family.
func (in *heapInputs) from(n int64) (periodic.Inputs, error) {
	args, err := in.arguments(n)
	next, nextErr := in.arguments(n + 1)
	if err := errors.Join(err, nextErr); err != nil {
		return periodic.Inputs{}, err
	}
	_, ints, isPlain := symbolic.Skeleton(eval.Tuple(args...))
	_, nextInts, _ := symbolic.Skeleton(eval.Tuple(next...))
	for cell := range min(len(ints), len(nextInts)) {
		if isPlain && ints[cell] == n && nextInts[cell] == n+1 {
			return periodic.Inputs{Family: symbolic.Family{Args: eval.Tuple(args...), Cell: cell}, At: in.at}, nil
		}
	}
	return periodic.Inputs{}, diag.Inputf("a proof cannot follow inputs that are not ints and fixed words")
}

// TakeAndBreak gives the octal or hexadecimal game that has just the moves of the rules at every size, apart from
// parts that have no move. So the two are the same in misère play too. The rules must take one number.
func (s *Session) TakeAndBreak(ctx context.Context, at bool) (heap.Game, error) {
	in, err := s.heapInputs(ctx, PeriodQuery{At: at})
	if err != nil {
		return heap.Game{}, err
	}
	h, err := s.heapRules(ctx, in)
	if err != nil {
		return heap.Game{}, err
	}
	return periodic.Code(ctx, h.file, h.inputs)
}

// sequenceByRules computes a sequence with package periodic. If that cannot follow the rules, it gives only why not.
func (s *Session) sequenceByRules(
	ctx context.Context, in *heapInputs, q PeriodQuery,
) (_ *Sequence, obstacle, err error) {
	h, obstacle := s.heapRules(ctx, in)
	var g *periodic.Game
	if obstacle == nil {
		g, obstacle = periodic.Read(ctx, h.file, h.inputs, q.Of == game.OutcomeMeasure, s.Limits())
	}
	if obstacle != nil {
		return nil, obstacle, ctx.Err()
	}
	sequence := &Sequence{Game: s.Name, First: int(in.first)}
	count := 0 // of the values that are wanted, or 0 for the usual
	if q.Max != 0 {
		count = int(min(q.Max-in.first, math.MaxInt/2)) + 1
		if err := heap.New(heap.Game{}, nil, s.Limits()).Fits(int64(count)); err != nil {
			return nil, nil, err
		}
	}
	if h.skipsEmpty {
		sequence.Values = []uint16{0}
		count = max(count-1, 0)
	}
	if err := s.stepToProof(ctx, g, count); err != nil {
		return nil, nil, err
	}
	switch {
	case q.Max != 0: // all are given, even past a proof, since the period has them at no cost
	case g.IsProved() && q.KeepGoing:
		count = g.UsualHeaps()
	default:
		count = g.Inputs()
	}
	if err := sequence.addProved(ctx, g, h, count); err != nil {
		return nil, nil, err
	}
	if q.Of == game.OutcomeMeasure && !g.Outcomes() {
		sequence.toOutcomes()
	}
	return sequence, nil, nil
}

// stepToProof computes the heaps of so many inputs or, for 0, of the usual count. It stops once the period is proved.
func (s *Session) stepToProof(ctx context.Context, g *periodic.Game, count int) error {
	for !g.IsProved() {
		most := cmp.Or(count, g.UsualHeaps()+1)
		if g.Inputs() >= most {
			break
		}
		if err := g.Step(ctx, most); err != nil {
			return err
		}
		s.setShareDone(float64(g.Inputs()) / float64(most))
	}
	return nil
}

// addProved appends the values of so many inputs, and their period if that is proved.
func (s *Sequence) addProved(ctx context.Context, g *periodic.Game, h *heapRules, count int) error {
	if g.IsProved() {
		proof, err := g.Proof(ctx)
		if err != nil {
			return err
		}
		s.Status, s.Certificate = Proved, &certificate.Period{Proof: *proof, Items: h.items}
		s.Period = heap.Period{Preperiod: proof.Claim.Preperiod + len(s.Values), Length: proof.Claim.Length}
		count = max(count, proof.Claim.Preperiod+2*proof.Claim.Length)
	}
	values, err := g.Values(ctx, count)
	if err != nil {
		return err
	}
	s.Values = slices.Concat(s.Values, values)
	if s.Status == Proved && s.Preperiod == 1 && s.Values[0] == s.Values[s.Length] { // heap 0 may fit all the same
		s.Preperiod = 0
	}
	return nil
}

// VerifyPeriod checks a saved proof. It gives the values of its first positions, up to the end of their first period.
func (s *Session) VerifyPeriod(ctx context.Context, p *certificate.Period) ([]uint16, error) {
	if p == nil {
		return nil, errors.New("it is not well formed")
	}
	twin, err := s.Twin(ctx)
	if err != nil {
		return nil, err
	}
	file := twin.Rules
	if p.Items != nil {
		sum, err := parts.Check(file, p.Items.Claim)
		if err != nil {
			return nil, err
		}
		file, err = sum.ItemRules(ctx, twin.options, p.Items.At)
		if err != nil {
			return nil, err
		}
	}
	return periodic.Verify(ctx, file, &p.Proof)
}
