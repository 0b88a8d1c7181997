package rules

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy-dev/grundy/internal/game"
)

// To a solver, a partizan game is an ordinary one whose positions say who is to move. A sum of such games is no sum of
// impartial ones, so a position is the whole state:
//
//	turn   length, words...   length, words...        with the parts in order
//
// While every state has just one part, the game can be packed. A key is then that of the part, and a word for the turn.

// BothSides gives a partizan game with no player to move. A position is one part, and has the moves of both players.
func (g *Game) BothSides() game.Packable { return bothSides{g} }

type bothSides struct{ game *Game }

func (b bothSides) Traits() game.Traits { return b.game.file.Traits }

func (b bothSides) Describe(p game.Position) string { return b.game.describePart(p) }

func (b bothSides) NewExpander(ctx context.Context) (game.Expander, error) {
	return b.game.newPartExpander(ctx)
}

func (b bothSides) Pack(ctx context.Context, positions []game.Position, earlier game.Packed) game.Packed {
	return b.game.packParts(ctx, positions, earlier)
}

// Turned writes some parts and the player to move as one position. It sorts the parts.
func Turned(turn game.Side, parts game.State) game.Position { return appendTurned(nil, turn, parts) }

func appendTurned(p game.Position, turn game.Side, parts game.State) game.Position {
	if len(parts) == 0 { // it is lost for either player
		turn = game.Neither
	}
	slices.SortFunc(parts, slices.Compare)
	p = append(p, int64(turn))
	for _, part := range parts {
		p = append(p, int64(len(part)))
		p = append(p, part...)
	}
	return p
}

// unturned undoes Turned, in the memory of into.
func unturned(into game.State, p game.Position) (turn game.Side, parts game.State) {
	parts = into[:0]
	for rest := []int64(p[1:]); len(rest) > 0; {
		var part game.Position
		part, rest = game.CutPart(rest, game.Varied)
		parts = append(parts, part)
	}
	return game.Side(p[0]), parts
}

func (g *Game) describeTurned(p game.Position) string {
	turn, parts := unturned(nil, p)
	if len(parts) == 0 {
		return "Sum()"
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = g.describePart(part)
	}
	return strings.Join(texts, " + ") + " with " + turn.Name() + " to move"
}

// turnExpander gives the moves of the player to move, from an expander of both players' moves.
type turnExpander struct {
	game.Expander
	endsAtAnyPart bool
	packed        *packedTurns // nil unless the positions are keys

	// The memory of these is used again.
	parts, next game.State
	both        game.Expansion
	to          [1]game.Position
}

// Expand takes only the first position, as game.Expander allows.
func (e *turnExpander) Expand(ctx context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	turn := e.read(positions[0])
	for i, part := range e.parts {
		if i > 0 && slices.Equal(part, e.parts[i-1]) { // a part like the last gives the same sums
			continue
		}
		if err := e.Expander.Expand(ctx, e.parts[i:i+1], &e.both); err != nil {
			return turnMisfits(err, turn)
		}
		// Any other verdict on one of several parts only says that it has no move.
		if node := e.both.Nodes[0]; node.Final != game.NotFinal && (len(e.parts) == 1 || e.endsAtAnyPart) {
			out.Reset()
			out.Big = append(out.Big, e.both.Big...)
			out.AddFinal(node.Final, node.Points)
			return nil
		}
		if err := e.addMoves(turn, i, out); err != nil {
			return err
		}
	}
	out.EndNode()
	out.Simplify()
	return nil
}

// read fills in e.parts.
func (e *turnExpander) read(p game.Position) (turn game.Side) {
	if e.packed == nil {
		turn, e.parts = unturned(e.parts, p)
		return turn
	}
	key, turn := cutTurn(p)
	e.parts = append(e.parts[:0], key)
	return turn
}

// addMoves adds one player's moves in a part, which has just been expanded.
func (e *turnExpander) addMoves(turn game.Side, index int, out *game.Expansion) error {
	words, width := e.both.NodeWords(0), int(e.both.Nodes[0].Width)
	for len(words) > 0 {
		var header game.Header
		header, words = game.CutHeader(words, width)
		e.next = append(e.next[:0], e.parts[:index]...)
		e.next = append(e.next, e.parts[index+1:]...)
		for range header.Parts() {
			var part game.Position
			part, words = game.CutPart(words, width)
			e.next = append(e.next, part)
		}
		if header.Side() != turn {
			continue
		}
		move := game.Move{To: e.to[:], Again: header.Again(), Points: header.Points}
		if header.HasBigPoints() {
			move.BigPoints = e.both.Big[header.Points]
		}
		next := turn.Other()
		if move.Again {
			next = turn
		}
		if err := e.writeNext(next); err != nil {
			return err
		}
		out.AddMove(move)
	}
	return nil
}

// writeNext makes e.to the position of e.next.
func (e *turnExpander) writeNext(turn game.Side) error {
	switch {
	case e.packed == nil:
		e.to[0] = appendTurned(e.to[0][:0], turn, e.next)
	case len(e.next) == 1:
		e.to[0] = appendTurn(append(e.to[0][:0], e.next[0]...), turn)
	default:
		for i, key := range e.next {
			e.next[i] = e.packed.Packed.Position(nil, key)
		}
		return &game.Misfit{Positions: []game.Position{Turned(turn, e.next)}}
	}
	return nil
}
