package rules

import (
	"context"
	"slices"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/lower"
	"github.com/grundy-dev/grundy/internal/rules/native"
)

// keyedExpander is the game.Expander that runs a keyed program. Where that gives up, it unpacks the key, has the
// position expanded as any other is, and packs the moves.
type keyedExpander struct {
	packed   *packed
	instance *native.Instance // nil if it could not be made
	unpacked *compiled
	check    *spotCheck

	sets              lower.Sets // how the instance holds them
	expanded, givenUp int        // positions, by the instance

	// The memory of these is used again at each call.
	position  [1]game.Position
	spelled   game.Expansion // the moves of position, not packed
	converted game.Expansion // those of one node, packed or unpacked
}

func newKeyedExpander(ctx context.Context, p *packed) *keyedExpander {
	k := &keyedExpander{packed: p, unpacked: p.game.newCompiled(), check: newSpotCheck(p.game)}
	k.check.unpack = k.unpackNode
	k.use(ctx, lower.SetsAsMasks)
	if k.instance == nil {
		k.use(ctx, lower.SetsAsArrays)
	}
	return k
}

// use changes to the program that holds sets in some way, if there is one.
func (k *keyedExpander) use(ctx context.Context, sets lower.Sets) {
	k.sets = sets
	module := k.packed.module(ctx, sets)
	if module == nil {
		return
	}
	if k.instance != nil {
		k.instance.Close()
	}
	k.instance = k.packed.game.newInstanceOf(module)
}

// noteGivingUp counts a position that the keyed program gave up on, though its moves have keys. That is slow, and where
// it is common, the likely cause is a set that has members outside its universe.
func (k *keyedExpander) noteGivingUp(ctx context.Context) {
	const leastGivenUp, mostShare = 32, 64
	k.givenUp++
	if k.sets == lower.SetsAsMasks && k.givenUp > leastGivenUp+k.expanded/mostShare {
		k.use(ctx, lower.SetsAsArrays)
	}
}

func (k *keyedExpander) Expand(ctx context.Context, keys []game.Position, out *game.Expansion) error {
	runnable := k.regularCount(keys)
	if k.instance == nil || runnable == 0 || !k.instance.Expand(keys[:runnable], out) {
		return k.expandUnpacked(ctx, keys[0], out)
	}
	k.expanded += len(out.Nodes)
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
	k.noteGivingUp(ctx)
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
