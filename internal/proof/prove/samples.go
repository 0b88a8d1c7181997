package prove

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/maths/automaton"
	"github.com/grundy-dev/grundy/internal/proof/symbolic"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// sample is a small position, in its canonical form, from which a hypothesis is guessed.
type sample struct {
	part  rules.Part
	cells []int64 // that of a list of any length is its sum
	items []int64 // of that list

	isSolved bool
	value    int64     // its Grundy value if it has one, and otherwise 0 if it is lost and 1 if it is won
	next     []*sample // the parts of all that its moves lead to
}

// sampler solves small positions by plain recursion.
type sampler struct {
	file  *rules.File
	start *symbolic.Start
	names []string // of the cells

	key    func(*sample) string // positions with the same key are taken to have the same value
	byKey  map[string]*sample   // those that are solved, or are being solved
	solved []*sample

	movesLeft int
	hasSums   bool
	stopped   error // what shows that there is no proof
}

const (
	sampledMoves = 6000 // from all the samples of a scope
	sampledDepth = 500
)

func newSampler(file *rules.File, start *symbolic.Start) *sampler {
	s := &sampler{file: file, start: start, names: start.CellNames(), byKey: map[string]*sample{}}
	s.key = func(p *sample) string { return shape.Key(p.part.Rep) }
	s.movesLeft = sampledMoves
	return s
}

// newSample gives nil for a position that has not the layout, or whose ints are not small.
func (s *sampler) newSample(part rules.Part) *sample {
	const mostBits = 40
	ints, fits := s.start.Ints(part.Rep)
	if !fits || slices.ContainsFunc(ints, func(n *big.Int) bool { return n.BitLen() > mostBits }) {
		return nil
	}
	p := &sample{part: rules.Part{Args: part.Rep, Rep: part.Rep}}
	for _, n := range ints {
		p.cells = append(p.cells, n.Int64())
	}
	if list, hasList := s.start.HeapCell(); hasList {
		end := list + len(ints) - s.start.Size + 1
		p.items = slices.Clone(p.cells[list:end])
		var total int64
		for _, item := range p.items {
			total += item
		}
		p.cells = slices.Replace(p.cells, list, end, total)
	}
	return p
}

// solve gives the solved sample of a position. It gives nil if it has to stop, and nothing more may then be solved.
func (s *sampler) solve(ctx context.Context, part rules.Part, depth int) *sample {
	p := s.newSample(part)
	if p == nil || depth > sampledDepth {
		return nil
	}
	key := s.key(p)
	if earlier := s.byKey[key]; earlier != nil {
		if !earlier.isSolved {
			s.stopped = diag.Inputf("a proof cannot follow play that may go on for ever")
			return nil
		}
		return earlier
	}
	s.byKey[key] = p

	var moves []rules.State
	state := rules.State{p.part}
	s.stopped = s.file.FirstMoves(ctx, state, s.movesLeft+1, func(m rules.Move) bool {
		moves = append(moves, slices.Clone(m.To))
		return true
	})
	s.movesLeft -= len(moves)
	if s.stopped != nil || s.movesLeft <= 0 {
		return nil
	}
	var values []int64
	for _, to := range moves {
		parts, value := s.solveState(ctx, to, depth+1)
		if len(parts) != len(to) {
			return nil
		}
		p.next = append(p.next, parts...)
		values = append(values, value)
	}
	if !s.setValue(ctx, p, values) {
		return nil
	}
	s.solved = append(s.solved, p)
	return p
}

// solveState gives fewer parts than the state has if it has to stop.
func (s *sampler) solveState(ctx context.Context, state rules.State, depth int) (parts []*sample, value int64) {
	s.hasSums = s.hasSums || len(state) != 1
	for _, part := range state {
		p := s.solve(ctx, part, depth)
		if p == nil {
			break
		}
		parts = append(parts, p)
		value ^= p.value
	}
	return parts, value
}

// setValue gives a sample the value that follows from those of its moves, and reports whether it has one.
func (s *sampler) setValue(ctx context.Context, p *sample, ofMoves []int64) bool {
	traits := s.file.Traits
	switch {
	case !traits.Misere && !traits.Judged:
		for slices.Contains(ofMoves, p.value) {
			p.value++
		}
	case slices.Contains(ofMoves, 0):
		p.value = 1
	case len(ofMoves) == 0:
		ending, isOver, err := s.file.Ending(ctx, rules.State{p.part})
		if err != nil || !isOver {
			return false
		}
		if ending.Outcome == game.Draw {
			s.stopped = diag.Inputf("a proof cannot follow draws in this game")
			return false
		}
		if ending.Outcome == game.Win {
			p.value = 1
		}
	}
	p.isSolved = true
	return true
}

// firstPosition is some inputs in the scope, and the parts of the state that they give, which may not be solved.
type firstPosition struct {
	inputs []eval.Value
	parts  []*sample
}

// sampleScope draws ever larger inputs, and solves their positions for as long as the sampler's moves last.
// The larger ones still show what first positions have in common.
func (o *outline) sampleScope(ctx context.Context) {
	const mostSpread, drawsPerSpread = 24, 12
	random := rand.New(rand.NewPCG(1, 1))
	isSolving := true
	for draw := range mostSpread * drawsPerSpread {
		inputs := o.drawInputs(random, int64(draw/drawsPerSpread))
		state := o.firstState(ctx, inputs)
		first := firstPosition{inputs: inputs}
		for _, part := range state {
			first.parts = append(first.parts, o.newSample(part))
		}
		if len(state) == 0 || slices.Contains(first.parts, nil) {
			continue
		}
		o.firsts = append(o.firsts, first)
		if isSolving {
			parts, _ := o.solveState(ctx, state, 0)
			isSolving = len(parts) == len(state)
		}
	}
	if err := ctx.Err(); err != nil {
		automaton.Fail(err)
	}
	if len(o.firsts) == 0 {
		automaton.Fail(diag.Inputf("a proof is guessed from small positions, and none was found in these ranges"))
	}
}

// drawInputs gives a value for each parameter, whose ints lie at most some spread above their bounds.
func (o *outline) drawInputs(random *rand.Rand, spread int64) (inputs []eval.Value) {
	const mostExtraItems, spreadPerItem = 4, 2
	for _, in := range o.scope.Inputs {
		bounds := in.Ints
		if in.AnyLength {
			length := in.Shortest + random.Int64N(min(spread/spreadPerItem+1, mostExtraItems)+1)
			bounds = slices.Repeat(bounds, int(length))
		}
		var ints []eval.Value
		for _, b := range bounds {
			if !b.Fixed {
				b.Low += random.Int64N(spread + 1)
			}
			ints = append(ints, eval.Int(b.Low))
		}
		switch {
		case in.Literal != "":
			literal, _ := o.evaluate(in.Literal, nil, nil)
			inputs = append(inputs, literal)
		case in.List:
			inputs = append(inputs, eval.Tuple(ints...))
		default:
			inputs = append(inputs, ints[0])
		}
	}
	return inputs
}

// firstState gives nil for inputs that are not in the scope.
func (o *outline) firstState(ctx context.Context, inputs []eval.Value) rules.State {
	_, parameters := o.file.Entry(o.scope.At)
	if o.scope.Where != "" {
		if passes, err := o.evaluate(o.scope.Where, parameters, inputs); err != nil || !passes.Truth() {
			return nil
		}
	}
	var args []eval.Value
	for i, parameter := range parameters {
		if parameter.Kind == eval.VarPositional && inputs[i].Kind() == eval.KindTuple {
			args = append(args, inputs[i].Items()...)
		} else {
			args = append(args, inputs[i])
		}
	}
	if o.scope.At {
		state, _ := o.file.At(ctx, args)
		return state
	}
	_, state, _ := o.file.Start(ctx, args)
	return state
}

// evaluate gives the value of an expression over some parameters.
func (s *sampler) evaluate(expression string, parameters []eval.Parameter, values []eval.Value) (eval.Value, error) {
	function, err := input.Formula(s.file.Module(), s.file.Parameters(), "a value", expression, namesOf(parameters))
	if err != nil {
		return eval.None, err
	}
	return s.file.Module().Call(function, values...)
}

func namesOf(parameters []eval.Parameter) (names []string) {
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	return names
}

// valuesOf gives those of an expression over the parameters of moves, at each solved sample. One is absent where the
// expression raises an error.
func (s *sampler) valuesOf(ctx context.Context, expression string) []eval.Value {
	values := make([]eval.Value, len(s.solved))
	_, parameters := s.file.Entry(true)
	function, err := input.Formula(s.file.Module(), s.file.Parameters(), "a value", expression, namesOf(parameters))
	if err != nil {
		return values
	}
	s.file.Module().SetContext(ctx)
	for i, p := range s.solved {
		if value, err := callAt(s.file, function, p.part.Rep); err == nil {
			values[i] = value
		}
	}
	if err := ctx.Err(); err != nil {
		automaton.Fail(err)
	}
	return values
}
