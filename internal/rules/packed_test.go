package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// keyedTally counts what compareKeyed has seen.
type keyedTally struct{ packed, native, widened, unpacked int }

// compareKeyed holds keyed programs against the evaluator at some positions. The plan is learned from a sample, and
// widened as a solver would. It stops, with no error, once the rules can no longer be packed.
func compareKeyed(g *Game, sample, positions []game.Position, tally *keyedTally) error {
	var form game.Packed
	var k *keyedExpander
	closeForm := func() {
		if form != nil {
			k.Close()
			form.Close()
		}
	}
	defer closeForm()
	var known []game.Position // those that have had a key
	widen := func(misfits []game.Position) (bool, error) {
		wider := g.Pack(ctx, misfits, form)
		if wider == nil {
			return false, nil
		}
		closeForm()
		form = wider
		k = newKeyedExpander(ctx, wider.(*packed))
		tally.widened++
		known = append(known, misfits...)
		return true, checkKeys(g, form, known)
	}

	reference := &evaluator{Game: g}
	packs, err := widen(sample)
	for i := 0; i < len(positions) && packs && err == nil; {
		p := positions[i]
		key, fits := form.Key(nil, p)
		if !fits {
			packs, err = widen([]game.Position{p})
			continue
		}
		var out game.Expansion
		var misfit *game.Misfit
		if errors.As(k.Expand(ctx, []game.Position{key}, &out), &misfit) {
			packs, err = widen(misfit.Positions)
			continue
		}
		want, next := expansionText(reference, p)
		if got, _ := expansionText(unpackingExpander{k}, key); got != want {
			return fmt.Errorf("%w on the key of %s:\n got %s\nwant %s", errTiersDisagree, g.Describe(p), got, want)
		}
		known = append(append(known, p), next...)
		tally.packed++
		if k.instance.Expand([]game.Position{key}, &out) {
			tally.native++
		}
		i++
	}
	return err
}

// checkKeys checks that some positions have keys, within their bits, and that those give the positions back.
func checkKeys(g *Game, form game.Packed, positions []game.Position) error {
	for _, p := range positions {
		key, fits := form.Key(nil, p)
		if !fits || !slices.Equal(form.Position(nil, key), p) {
			return fmt.Errorf("%w: %s has the key %v, which does not give it back", errTiersDisagree, g.Describe(p), key)
		}
		for i, bits := range form.KeyBits() {
			if key[i]>>bits != 0 {
				return fmt.Errorf("%w: the key %v is not within %v bits", errTiersDisagree, key, form.KeyBits())
			}
		}
	}
	return nil
}

// unpackingExpander takes a key, and gives positions. Each must have just the key that the machine code gave.
type unpackingExpander struct{ *keyedExpander }

func (u unpackingExpander) Expand(ctx context.Context, keys []game.Position, out *game.Expansion) (err error) {
	var keyed game.Expansion
	if err := u.keyedExpander.Expand(ctx, keys, &keyed); err != nil {
		return err
	}
	spelling := keyedExpander{}
	spelling.convert(&keyed, 0, func(key game.Position) game.Position {
		p := u.unpack(key)
		if again, _ := u.packed.Key(nil, p); !slices.Equal(again, key) {
			err = fmt.Errorf("one position has the keys %v and %v", key, again)
		}
		return p
	})
	*out = spelling.converted
	return err
}

// positionsInPlay goes depth first from the start, and gives the first positions that it meets.
func positionsInPlay(g *Game, start State, most int) (met []game.Position) {
	reference := &evaluator{Game: g}
	seen := map[string]bool{}
	stack := g.Encode(start)
	for len(stack) > 0 && len(met) < most {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if key := fmt.Sprint(p); !seen[key] {
			seen[key] = true
			met = append(met, p)
			_, next := expansionText(reference, p)
			stack = append(stack, next...)
		}
	}
	return met
}

// withTheirMoves gives some positions, and those that their moves lead to.
func withTheirMoves(g *Game, positions []game.Position) []game.Position {
	reference := &evaluator{Game: g}
	all := slices.Clone(positions)
	for _, p := range positions {
		_, next := expansionText(reference, p)
		all = append(all, next...)
	}
	return all
}

func TestKeysAgreeOnEveryGame(t *testing.T) {
	var tally keyedTally
	eachCase(t, func(t *testing.T, c solvedCase, g *Game, start State) {
		positions := positionsInPlay(g, start, 100)
		sample := positions[:min(len(positions), 8)] // so few that most plans must be widened
		if err := compareKeyed(g, sample, positions, &tally); err != nil {
			t.Fatal(err)
		}
	})
	if tally.packed == 0 || tally.native < tally.packed*9/10 {
		t.Errorf("too little ran on keys: %+v", tally)
	}
	t.Logf("%+v", tally)
}
