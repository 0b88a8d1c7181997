package rules

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
)

// packedTurns is a partizan game with a player to move, on keys. turns.go describes them.
type packedTurns struct {
	game.Packed // of the parts
	game        *Game
}

// packTurns is Pack for a partizan game. It gives nil if some position is a sum.
func (g *Game) packTurns(ctx context.Context, positions []game.Position, earlier game.Packed) game.Packed {
	var all game.State
	for _, p := range positions {
		_, parts := unturned(nil, p)
		if len(parts) != 1 {
			return nil
		}
		all = append(all, parts[0])
	}
	if earlier != nil {
		earlier = earlier.(*packedTurns).Packed
	}
	parts := g.packParts(ctx, all, earlier)
	if parts == nil {
		return nil
	}
	return &packedTurns{parts, g}
}

// appendTurn adds the last word of a key, which is one bit.
func appendTurn(key game.Position, turn game.Side) game.Position {
	return append(key, int64(turn-game.Left))
}

// cutTurn undoes appendTurn.
func cutTurn(key game.Position) (game.Position, game.Side) {
	last := len(key) - 1
	return key[:last], game.Left + game.Side(key[last])
}

func (p *packedTurns) KeyBits() []int { return append(slices.Clip(p.Packed.KeyBits()), 1) }

func (p *packedTurns) Key(into, position game.Position) (game.Position, bool) {
	turn, parts := unturned(nil, position)
	if len(parts) != 1 {
		return into, false
	}
	key, fits := p.Packed.Key(into, parts[0])
	return appendTurn(key, turn), fits
}

func (p *packedTurns) Position(into, key game.Position) game.Position {
	key, turn := cutTurn(key)
	return appendTurned(into[:0], turn, game.State{p.Packed.Position(nil, key)})
}

func (p *packedTurns) Describe(key game.Position) string {
	return p.game.Describe(p.Position(nil, key))
}

func (p *packedTurns) NewExpander(ctx context.Context) (game.Expander, error) {
	parts, err := p.Packed.NewExpander(ctx)
	return &turnExpander{Expander: parts, packed: p}, err
}

// turnMisfits makes whole positions of the parts in a game.Misfit. It leaves any other error as it is.
func turnMisfits(err error, turn game.Side) error {
	if misfit, isMisfit := errors.AsType[*game.Misfit](err); isMisfit {
		for i, part := range misfit.Positions {
			misfit.Positions[i] = Turned(turn, game.State{part})
		}
	}
	return err
}
