package rules

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/grundymod"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Part is one position: a frozen tuple of the arguments of moves.
type Part struct {
	Args eval.Value // as the user has it
	Rep  eval.Value // its representative, which decides its value
	// Setup is the call of start whose globals the position is played with. It is nil if start changed none that matter.
	Setup *Setup
}

// State is a sum of positions. Most have one part.
type State []Part

// Move is a move as a person sees it.
type Move struct {
	To     State
	Label  string
	Points *big.Int // nil for none
	Again  bool
	// In a sum, the move turned part From into Count parts, which stand in its place in To.
	From, Count int

	label, points eval.Value // as the rules gave them; absent for a plain move
}

// At gives the position with these arguments of moves. One argument that is a Sum is a sum.
func (f *File) At(ctx context.Context, args []eval.Value) (state State, err error) {
	in := f.main
	for _, p := range in.moves.parameters[min(len(args), len(in.moves.parameters)):] {
		if p.Default.IsInteger() || p.Default.IsNone() || p.Default.Kind() == eval.KindStr || p.Default.Kind() == eval.KindTuple || in.single {
			args = append(slices.Clip(args), p.Default)
		} else {
			break
		}
	}
	position := eval.Tuple(args...)
	if in.single || len(args) > 0 && grundymod.SumClass.Of(args[0]) != nil {
		position = args[0]
	}
	err = in.try(ctx, eval.Value{}, func(t *eval.Thread) {
		if _, bad := shape.Freeze(t, position); !bad.IsAbsent() && grundymod.SumClass.Of(position) == nil {
			panic(mistake{diag.Inputf("a position cannot hold the %s %s", bad.TypeName(), eval.Describe(bad)).
				Fixf("give whole numbers; for text, annotate the parameter of moves with : str")})
		}
		state = in.state(t, nil, position)
	})
	return state, err
}

// CanSum fails unless the game's positions can be added.
func (f *File) CanSum() error {
	if f.Traits.Scoring || f.Traits.Judged {
		return sumNotAllowed(f.Traits).At(diag.Place{File: f.Name}).Fixf("solve each position by itself")
	}
	return nil
}

// Moves lists the distinct moves from a state.
func (f *File) Moves(ctx context.Context, state State) (moves []Move, err error) {
	err = f.EachMove(ctx, state, func(move Move) bool {
		moves = append(moves, move.Within(state))
		return true
	})
	return moves, err
}

// Within turns a move from EachMove into a move of the whole state.
func (m Move) Within(state State) Move {
	if len(state) > 1 {
		m.To = slices.Concat(state[:m.From], m.To, state[m.From+1:])
	}
	return m
}

// EachMove hands over the distinct moves from a state, until visit returns
// false. Each move's To holds only what takes the place of the part moved in.
func (f *File) EachMove(ctx context.Context, state State, visit func(Move) bool) error {
	return f.FirstMoves(ctx, state, math.MaxInt, visit)
}

// FirstMoves is EachMove, but stops the rules at so many moves of each part, repeats included.
func (f *File) FirstMoves(ctx context.Context, state State, most int, visit func(Move) bool) error {
	seen := map[string]bool{}
	for i, part := range state {
		key := shape.Key(part.Args)
		if seen[key] {
			continue
		}
		seen[key] = true
		moves, err := f.partMoves(ctx, part, most)
		if err != nil {
			return err
		}
		for _, move := range moves {
			move.From, move.Count = i, len(move.To)
			if !visit(move) {
				return nil
			}
		}
	}
	return nil
}

// partMoves gives the moves of a part as the user has it, where they match
// those of its representative, and the rest of those in canonical form.
func (f *File) partMoves(ctx context.Context, part Part, most int) ([]Move, error) {
	real, err := f.listMoves(ctx, part.Rep, true, most)
	if err != nil || shape.Compare(part.Args, part.Rep) == 0 {
		return real, err
	}
	// Rules may take their canonical form for granted, so a fault here only means that nothing matches.
	own, _ := f.listMoves(ctx, part.Args, false, most)
	matched := map[string]bool{}
	for _, move := range real {
		matched[move.key(true)] = false
	}
	own = slices.DeleteFunc(own, func(move Move) bool {
		key := move.key(true)
		_, known := matched[key]
		if known {
			matched[key] = true
		}
		return !known
	})
	for _, move := range real {
		if key := move.key(true); !matched[key] {
			for i := range move.To {
				move.To[i].Args = move.To[i].Rep
			}
			own, matched[key] = append(own, move), true
		}
	}
	return own, ctx.Err()
}

func (f *File) listMoves(ctx context.Context, args eval.Value, judged bool, most int) (moves []Move, err error) {
	in, seen := f.main, map[string]bool{}
	err = in.try(ctx, args, func(t *eval.Thread) {
		if judged {
			if final, _ := in.verdict(t, args); final != game.NotFinal {
				return
			}
		}
		in.eachMove(t, args, func(m *Move) bool {
			move := m.finished(t)
			if key := move.key(false); !seen[key] {
				t.Reserve(len(key)+128, 2)
				moves, seen[key] = append(moves, move), true
			}
			most--
			return most > 0
		})
	})
	return moves, err
}

// finished gives a move from eachMove its own memory, its label and its points.
func (m *Move) finished(t *eval.Thread) Move {
	move := Move{To: slices.Clone(m.To), Again: m.Again, Count: len(m.To)}
	if m.label.Given() {
		move.Label = t.Str(m.label)
	}
	if m.points.Truth() {
		move.Points = m.points.BigInt()
	}
	return move
}

// CountMoves counts a state's moves, repeats included, but no further than most.
func (f *File) CountMoves(ctx context.Context, state State, most int) (count int, err error) {
	for i := 0; i < len(state) && count < most && err == nil; i++ {
		err = f.main.try(ctx, state[i].Rep, func(t *eval.Thread) {
			if final, _ := f.main.verdict(t, state[i].Rep); final == game.NotFinal {
				f.main.eachMove(t, state[i].Rep, func(*Move) bool {
					count++
					return count < most
				})
			}
		})
	}
	return count, err
}

// ChoiceSize gives how many values a built-in game's function move takes after the position, or 0 if it has none.
func (f *File) ChoiceSize() int {
	v, _ := f.main.module.Global("move")
	if fn := f.main.module.Unwrap(v); fn != nil {
		return len(fn.Parameters()) - len(f.main.moves.parameters)
	}
	return 0
}

// Choose makes a move in one part of a state, by a built-in game's function
// move. The error for an illegal one matches ErrExcluded, and says why.
func (f *File) Choose(ctx context.Context, state State, part int, choice []eval.Value) (move Move, err error) {
	in, args := f.main, state[part].Args.Items()
	if in.moves.variadic() {
		args = []eval.Value{state[part].Args}
	}
	fn, _ := in.module.Global("move")
	err = in.try(ctx, eval.Value{}, func(t *eval.Thread) {
		in.readMove(t, t.Call(fn, slices.Concat(args, choice)...), &move)
		move = move.finished(t)
	})
	var raised *eval.Exception
	move.From = part
	if errors.As(err, &raised) && raised.Type == eval.AssertionError {
		return move, &diag.Error{Message: raised.Message(), Cause: ErrExcluded}
	}
	return move, err
}

// Key is equal for states that are the same as they are shown, in any order of their parts.
func (s State) Key() string { return Move{To: s}.key(false) }

// RepKey is equal for states that are the same in effect.
func (s State) RepKey() string { return Move{To: s}.key(true) }

// key is equal for moves that are the same: as they are shown, or in effect.
func (m Move) key(inEffect bool) string {
	parts := make([]string, len(m.To), len(m.To)+3)
	for i, part := range m.To {
		if inEffect {
			part.Args = part.Rep
		}
		parts[i] = shape.Key(part.Args)
	}
	slices.Sort(parts)
	if m.Again {
		parts = append(parts, "again")
	}
	if m.Points != nil {
		parts = append(parts, "points "+m.Points.String())
	}
	if !inEffect {
		parts = append(parts, "label "+m.Label)
	}
	return strings.Join(parts, "+")
}

// Show gives the rules' picture of a part, or "" if they have none. A
// keyword-only parameter of show gets the input of start that has its name.
func (f *File) Show(ctx context.Context, part Part, inputs []eval.Value) (picture string, err error) {
	in := f.main
	if f.changes.byShow != nil { // it must not disturb the moves
		in, err = f.newInstance(ctx, nil)
		if err != nil {
			return "", err
		}
	}
	if in.show != nil {
		args, names := slices.Clone(part.Args.Items()), []string(nil)
		for _, p := range in.module.Unwrap(in.show.value).Parameters() {
			for i := 0; p.Kind == eval.KeywordOnly && i < len(inputs) && i < len(in.start.parameters); i++ {
				if in.start.parameters[i].Name == p.Name {
					args, names = append(args, inputs[i]), append(names, p.Name)
				}
			}
		}
		err = in.try(ctx, part.Args, func(t *eval.Thread) {
			if v := t.CallNamed(in.show.value, args, names); !v.IsNone() {
				picture = t.Str(v)
			}
		})
	}
	return picture, err
}

// PartText writes the arguments of moves as they can be typed back.
func (f *File) PartText(args eval.Value) string {
	if f.main.single {
		return shape.Text(args.Items()[0])
	}
	return shape.Text(args)
}

// Text writes a state as it can be typed back.
func (f *File) Text(state State) string {
	if len(state) == 0 {
		return "Sum()"
	}
	parts := make([]string, len(state))
	for i, part := range state {
		parts[i] = f.PartText(part.Args)
	}
	return strings.Join(parts, " + ")
}
