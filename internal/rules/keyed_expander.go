package rules

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/native"
)

// keyedExpander is the game.Expander that runs a keyed program. Where that gives up, it unpacks the key, has the
// position expanded as any other is, and packs the moves.
type keyedExpander struct {
	packed   *packed
	instance *native.Instance // nil if it could not be made
	unpacked *compiled
	check    *spotCheck

	// The memory of these is used again at each call.
	position  [1]game.Position
	spelled   game.Expansion // the moves of position, not packed
	converted game.Expansion // those of one node, packed or unpacked
}

func newKeyedExpander(p *packed) *keyedExpander {
	k := &keyedExpander{packed: p, instance: p.game.newInstanceOf(p.module), unpacked: p.game.newCompiled()}
	k.check = newSpotCheck(p.game)
	k.check.unpack = k.unpackNode
	return k
}

func (k *keyedExpander) Expand(ctx context.Context, keys []game.Position, out *game.Expansion) error {
	runnable := k.regularCount(keys)
	if k.instance == nil || runnable == 0 || !k.instance.Expand(keys[:runnable], out) {
		return k.expandUnpacked(ctx, keys[0], out)
	}
	return k.check.after(ctx, keys, out)
}

// unpackNode spells out a key and the moves of its node, for the spot check.
func (k *keyedExpander) unpackNode(key game.Position, of *game.Expansion, node int) (game.Position, *game.Expansion) {
	k.convert(of, node, k.unpack)
	return k.unpack(key), &k.converted
}

// regularCount gives how many of the first keys are of positions that machine code may take (see shape.Codec).
func (k *keyedExpander) regularCount(keys []game.Position) int {
	codec := k.packed.game.codec
	if !codec.HasIrregular() {
		return len(keys)
	}
	for i, key := range keys {
		k.position[0] = k.packed.Position(k.position[0], key)
		if codec.IsIrregular(k.position[0]) {
			return i
		}
	}
	return len(keys)
}

func (k *keyedExpander) expandUnpacked(ctx context.Context, key game.Position, out *game.Expansion) error {
	k.position[0] = k.packed.Position(k.position[0], key)
	k.spelled.Enough = out.Enough
	k.spelled.Cut = out.Cut
	if err := k.unpacked.Expand(ctx, k.position[:], &k.spelled); err != nil {
		return err
	}
	var misfit game.Misfit
	k.convert(&k.spelled, 0, func(p game.Position) game.Position {
		key, fits := k.packed.Key(nil, p)
		if !fits {
			misfit.Positions = append(misfit.Positions, slices.Clone(p))
		}
		return key
	})
	if misfit.Positions != nil {
		return &misfit
	}
	k.converted.Enough = out.Enough
	k.converted.Cut = k.spelled.Cut
	*out = k.converted
	return nil
}

func (k *keyedExpander) unpack(key game.Position) game.Position { return k.packed.Position(nil, key) }

// convert makes k.converted one node of an expansion, with each position changed.
func (k *keyedExpander) convert(from *game.Expansion, node int, change func(game.Position) game.Position) {
	to := &k.converted
	to.Reset()
	if n := from.Nodes[node]; n.Final != game.NotFinal {
		to.Big = append(to.Big, from.Big...) // the node's points may be an index in these
		to.AddFinal(n.Final, n.Points)
		return
	}
	for _, move := range from.Moves(node) {
		for i, part := range move.To {
			move.To[i] = change(part)
		}
		to.AddMove(move)
	}
	to.EndNode()
	to.Simplify()
}

func (k *keyedExpander) Close() {
	if k.instance != nil {
		k.instance.Close()
	}
	k.unpacked.Close()
}
