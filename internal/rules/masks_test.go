package rules

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// maskPrelude is snippetPrelude for snippets on sets in positions: two of a small board's cells, and one of ints that
// takes two words.
const maskPrelude = `
CORNERS = frozenset({(0, 0), (3, 3)})
NEAR = [{n, n + 1, 65 - n} for n in range(4)]

def moves(cells, other, nums, a, b, out):
    if out is not None:
        return
    for value in snippet(cells, other, nums, a, b):
        yield other, cells, nums, 0, 0, value

def snippet(cells, other, nums, a, b):
`

func randomSet(t *eval.Thread, chance *rand.Rand, member func() eval.Value) eval.Value {
	members := make([]eval.Value, pick(chance, []int{0, 1, 2, 6, 20}))
	for i := range members {
		members[i] = member()
	}
	return t.NewSet(eval.Tuple(members...)).Frozen()
}

func maskStates(f *File, chance *rand.Rand) (states []State) {
	small := func() eval.Value { return eval.Int(chance.Int64N(4)) }
	cell := func() eval.Value { return eval.Tuple(small(), small()) }
	number := func() eval.Value { return eval.Int(chance.Int64N(70)) }
	for range 60 {
		var args []eval.Value
		f.Module().Try(func(t *eval.Thread) {
			cells, other, nums := randomSet(t, chance, cell), randomSet(t, chance, cell), randomSet(t, chance, number)
			args = []eval.Value{cells, other, nums, small(), small(), eval.None}
		})
		state, _ := f.At(ctx, args)
		states = append(states, state)
	}
	return states
}

func TestKeysAgreeOnMaskSnippets(t *testing.T) {
	var tally keyedTally
	bodies := readSnippets(t, "testdata/masks.txt")
	for i, body := range bodies {
		f, err := Load(ctx, "f.py", []byte(maskPrelude+body), Options{})
		if err != nil {
			t.Fatal(err)
		}
		states := maskStates(f, rand.New(rand.NewPCG(uint64(i), snippetStream)))
		g, err := f.Game(ctx, states, nil)
		if err != nil {
			t.Fatal(err)
		}
		var positions []game.Position
		for _, state := range states {
			positions = append(positions, g.Encode(state)[0])
		}
		before := tally
		if err := compareKeyed(g, withTheirMoves(g, positions), positions, &tally); err != nil {
			t.Errorf("%s\n%v", body, err)
		}
		if tally.native == before.native {
			t.Logf("not on keys: %s %v", strings.TrimSpace(body), g.refusal)
			tally.unpacked++
		}
		g.Close()
	}
	if tally.unpacked > len(bodies)/10 {
		t.Errorf("%d of %d snippets did not run on keys", tally.unpacked, len(bodies))
	}
}
