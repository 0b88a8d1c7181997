package session

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/theory/partizan"
)

// formsMethod is that by which a value is found.
const formsMethod = "canonical forms"

// Valued is a position of a partizan game, with its canonical form. It has no player to move.
type Valued struct {
	Position
	Form  *partizan.Value
	Parts []*partizan.Value // the value of each
	// Moves has those that were asked for, of both players. Each player's winning moves come before their others.
	Moves     []ValuedMove
	Method    string
	Positions int64
}

// ValuedMove is a move from a Valued position.
type ValuedMove struct {
	rules.Move
	Wins bool            // for the player who makes it, if the other must move next
	Part *partizan.Value // of what takes the place of the part moved in
}

// MovesOf gives those of one player.
func (v *Valued) MovesOf(side game.Side) []ValuedMove {
	return slices.DeleteFunc(slices.Clone(v.Moves), func(move ValuedMove) bool { return move.Side != side })
}

// WinningMovesOf gives those of MovesOf that win.
func (v *Valued) WinningMovesOf(side game.Side) []ValuedMove {
	return slices.DeleteFunc(v.MovesOf(side), func(move ValuedMove) bool { return !move.Wins })
}

// Forms gives the store that holds the session's values.
func (s *Session) Forms() *partizan.Store {
	if s.forms == nil {
		s.forms = partizan.NewStore(s.options.Limits.Memory)
	}
	return s.forms
}

// obstacleToValues fails if the rules show that positions have no canonical form. A cycle shows only in a search.
func (s *Session) obstacleToValues() *diag.Error {
	switch traits := s.Rules.Traits; {
	case traits.Scoring:
		return partizan.NoValue("it is played for points")
	case traits.Misere:
		return partizan.NoValue("values belong to normal play, and this is misère play")
	case traits.Judged:
		return partizan.NoValue("its result function can end it while there are still moves")
	}
	return nil
}

// Evaluate finds the value of a position of a partizan game and, with withMoves, weighs each player's moves.
func (s *Session) Evaluate(ctx context.Context, p Position, withMoves bool) (*Valued, error) {
	if err := s.enterSetup(ctx, p.State); err != nil {
		return nil, err
	}
	if obstacle := s.obstacleToValues(); obstacle != nil {
		return nil, obstacle
	}
	p.State = p.State.WithTurn(game.Neither)
	var v *Valued
	err := s.answering(ctx, func() (err error) {
		v, err = s.evaluate(ctx, p)
		if err != nil || !withMoves {
			return err
		}
		return s.weighByForms(ctx, v)
	})
	return v, err
}

func (s *Session) evaluate(ctx context.Context, p Position) (*Valued, error) {
	if _, err := s.prepare(ctx, []rules.State{p.State}); err != nil {
		return nil, err
	}
	if s.formSearch.Load() == nil {
		s.formSearch.Store(partizan.NewSearch(s.Forms(), s.game.BothSides(), s.options.Limits))
	}
	form, parts, err := s.formOf(ctx, p.State)
	if err != nil {
		return nil, err
	}
	positions := s.formSearch.Load().Positions()
	return &Valued{Position: p, Form: form, Parts: parts, Method: formsMethod, Positions: positions}, nil
}

// formOf gives the value of a state, and of each of its parts. It needs the search that evaluate makes.
func (s *Session) formOf(
	ctx context.Context, state rules.State,
) (sum *partizan.Value, parts []*partizan.Value, err error) {
	for _, words := range s.game.EncodeParts(state) {
		part, err := s.formSearch.Load().Value(ctx, words)
		if err != nil {
			return nil, nil, err
		}
		parts = append(parts, part)
	}
	err = s.forms.Try(ctx, func() { sum = s.forms.Sum(parts...) })
	return sum, parts, err
}

// weighByForms lists the moves of a position that evaluate has just given: of both players, or of the one to move.
func (s *Session) weighByForms(ctx context.Context, v *Valued) error {
	err := s.Rules.EachMove(ctx, v.State, func(move rules.Move) bool {
		v.Moves = append(v.Moves, ValuedMove{Move: move})
		return true
	})
	if err != nil {
		return err
	}
	for i := range v.Moves {
		move := &v.Moves[i]
		move.Part, _, err = s.formOf(ctx, move.To)
		if err != nil {
			return err
		}
	}
	forms := s.forms
	return forms.Try(ctx, func() {
		class := forms.Class(v.Form)
		var winning, losing []ValuedMove
		for _, move := range v.Moves {
			// A move wins if the new part makes up for all the other parts. That takes one sum for each part, which
			// the store remembers, where the value of the whole would take one for each move.
			move.Wins = class.WinsFirst(move.Side) &&
				forms.AsGood(move.Side, move.Part, forms.Add(v.Parts[move.From], forms.Neg(v.Form)))
			if move.Wins {
				winning = append(winning, move)
			} else {
				losing = append(losing, move)
			}
		}
		v.Moves = append(winning, losing...)
	})
}

func (s *Session) closeFormSearch() {
	if search := s.formSearch.Swap(nil); search != nil {
		s.solvedEarlier.Add(search.Positions())
		search.Close()
	}
}

// FormOf gives the value of a position of any game. That of an impartial one is the nimber of its Grundy value.
func (s *Session) FormOf(ctx context.Context, p Position) (form *partizan.Value, err error) {
	if s.Rules.Traits.Partizan {
		v, err := s.Evaluate(ctx, p, false)
		if err != nil {
			return nil, err
		}
		return v.Form, nil
	}
	const fix = "grundy solve says who wins it"
	if obstacle := s.obstacleToValues(); obstacle != nil {
		return nil, obstacle.Fixf(fix)
	}
	s.Wanted = game.GrundyMeasure
	s.Proofs = ProofsBeyondSearch
	findings, err := s.Values(ctx, []rules.State{p.State})
	if err != nil {
		return nil, err
	}
	heap := findings[0].Number(game.GrundyMeasure)
	switch {
	case heap == nil || findings[0].Method == retrogradeMethod:
		return nil, partizan.NoValue("play can go round for ever, or a move gives another turn").Fixf(fix)
	case !heap.IsInt64() || heap.Int64() > partizan.MostStar:
		return nil, diag.Limitf("a nimber in an expression must be below 2^62").
			Fixf("grundy solve gives any Grundy value")
	}
	err = s.Forms().Try(ctx, func() { form = s.forms.Star(heap.Int64()) })
	return form, err
}

// ValueTable is Table for the values of a partizan game. Each row has a Valued, and no game.Value.
func (s *Session) ValueTable(ctx context.Context, d *Domain, withMoves bool, visit func(*Row) error) error {
	t := s.newTabulation(d, firstBatch, func(row *Row) (err error) {
		row.Valued, err = s.Evaluate(ctx, row.Position, withMoves)
		if err != nil {
			return err
		}
		return visit(row)
	})
	// The rows are valued one at a time, but in a game whose shape suits the whole batch.
	t.values = func(ctx context.Context, states []rules.State) (_ []Finding, err error) {
		if len(states) > 0 {
			_, err = s.prepare(ctx, states)
		}
		return make([]Finding, len(states)), err
	}
	return t.run(ctx)
}
