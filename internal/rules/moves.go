package rules

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Move is a move as a person sees it.
type Move struct {
	To     State
	Label  string
	Points *big.Int // nil for none
	Again  bool
	Side   game.Side // whose move it is, in a partizan game
	// In a sum, the move turned part From into Count parts, which stand in its place in To.
	From, Count int

	label, points eval.Value // as the rules gave them; absent for a plain move
	next          game.Side  // who moves after it, in a partizan game with a player to move
}

// Within turns a move from EachMove into a move of the whole state.
func (m Move) Within(state State) Move {
	if len(state) > 1 {
		m.To = slices.Concat(state[:m.From], m.To, state[m.From+1:])
	}
	if m.next != game.Neither {
		m.To = m.To.WithTurn(m.next)
	}
	return m
}

// finished gives a move from instance.eachMove its own memory, its label and its points.
func (m *Move) finished(t *eval.Thread) Move {
	move := Move{To: m.To.WithTurn(m.next), Again: m.Again, Side: m.Side, Count: len(m.To), next: m.next}
	if m.label.Given() {
		move.Label = t.Str(m.label)
	}
	if m.points.Truth() {
		move.Points = m.points.BigInt()
	}
	return move
}

// shownKey is equal for moves that a person could not tell apart.
func (m Move) shownKey() string { return m.To.Key() + m.extrasKey() + "+label " + m.Label }

// effectKey is equal for moves that come to the same.
func (m Move) effectKey() string { return m.To.RepKey() + m.extrasKey() }

func (m Move) extrasKey() (key string) {
	key = m.Side.Name()
	if m.Again {
		key += "+again"
	}
	if m.Points != nil {
		key += "+points " + m.Points.String()
	}
	return key
}

// Moves lists the distinct moves from a state.
func (f *File) Moves(ctx context.Context, state State) (moves []Move, err error) {
	err = f.EachMove(ctx, state, func(move Move) bool {
		moves = append(moves, move.Within(state))
		return true
	})
	return moves, err
}

// EachMove hands over the distinct moves from a state, until visit returns
// false. Each move's To holds only what takes the place of the part moved in.
func (f *File) EachMove(ctx context.Context, state State, visit func(Move) bool) error {
	return f.FirstMoves(ctx, state, math.MaxInt, visit)
}

// FirstMoves is EachMove, but stops the rules at so many moves of each part, repeats included.
func (f *File) FirstMoves(ctx context.Context, state State, most int, visit func(Move) bool) error {
	if final, err := f.verdictOfSum(ctx, state); final != game.NotFinal || err != nil {
		return err
	}
	seen := map[string]bool{} // equal parts have the same moves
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
			move.From = i
			if !visit(move) {
				return nil
			}
		}
	}
	return nil
}

// CountMoves counts a state's moves, repeats included, but no further than most.
func (f *File) CountMoves(ctx context.Context, state State, most int) (count int, err error) {
	if final, err := f.verdictOfSum(ctx, state); final != game.NotFinal || err != nil {
		return 0, err
	}
	for _, part := range state {
		if count >= most || err != nil {
			break
		}
		before := count
		err = f.main.play(ctx, part.Rep, func(t *eval.Thread) {
			count = before
			f.main.eachLegalMove(t, part.Rep, onTurn(part.Turn, func(*Move) bool {
				count++
				return count < most
			}))
		})
	}
	return count, err
}

// partMoves gives a part's moves. They are those of its representative, since that is what is solved.
// But each is shown as a move from the part as the user has it, if one of those comes to the same.
func (f *File) partMoves(ctx context.Context, part Part, most int) ([]Move, error) {
	solved, err := f.listMoves(ctx, part.Rep, part.Turn, f.main.eachLegalMove, most)
	if err != nil || shape.Compare(part.Args, part.Rep) == 0 {
		return solved, err
	}
	isSolved := map[string]bool{}
	for _, move := range solved {
		isSolved[move.effectKey()] = true
	}
	// Rules may take their canonical form for granted, so a fault here only means that nothing matches.
	own, _ := f.listMoves(ctx, part.Args, part.Turn, f.main.eachMove, most)

	var moves []Move
	isShown := map[string]bool{}
	for _, move := range own {
		if key := move.effectKey(); isSolved[key] {
			moves = append(moves, move)
			isShown[key] = true
		}
	}
	for _, move := range solved {
		if key := move.effectKey(); !isShown[key] {
			for i := range move.To {
				move.To[i].Args = move.To[i].Rep
			}
			moves = append(moves, move)
			isShown[key] = true
		}
	}
	return moves, ctx.Err()
}

// moveSource is instance.eachMove or instance.eachLegalMove.
type moveSource func(t *eval.Thread, args eval.Value, visit func(*Move) bool)

// listMoves gives the distinct ones among a position's first few moves.
func (f *File) listMoves(
	ctx context.Context, args eval.Value, turn game.Side, each moveSource, most int,
) (moves []Move, err error) {
	// A listed move takes about so many bytes beside its key, and twice that while the list grows.
	const bytesPerMove, growth = 128, 2
	err = f.main.play(ctx, args, func(t *eval.Thread) {
		moves = nil
		seen := map[string]bool{}
		count := 0
		each(t, args, onTurn(turn, func(given *Move) bool {
			move := given.finished(t)
			if key := move.shownKey(); !seen[key] {
				t.Reserve(len(key)+bytesPerMove, growth)
				seen[key] = true
				moves = append(moves, move)
			}
			count++
			return count < most
		}))
	})
	return moves, err
}
