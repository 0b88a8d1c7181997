package rules

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
)

// longPrelude is snippetPrelude for snippets on two ints of up to two words, and a count of bits.
const longPrelude = `
MASKS = [1, 3 << 62, 2**64, 5 << 100]

def moves(x, y, a, out):
    if out is not None:
        return
    for value in snippet(x, y, a):
        yield 0, 0, 0, value

def snippet(x, y, a):
`

// randomLong favours the sizes at which an int spills from one word into the next.
func randomLong(chance *rand.Rand) eval.Value {
	bits := pick(chance, []uint{0, 3, 30, 61, 62, 63, 64, 65, 81, 100, 124, 125, 126})
	n := new(big.Int).Lsh(big.NewInt(1), bits)
	if chance.IntN(2) == 0 {
		noise := new(big.Int).SetUint64(chance.Uint64())
		n.Mod(noise.Mul(noise, new(big.Int).SetUint64(chance.Uint64())), n)
	}
	n.Add(n, big.NewInt(chance.Int64N(3)-1))
	if chance.IntN(4) == 0 {
		n.Neg(n)
	}
	return eval.BigInt(n)
}

func TestTiersAgreeOnLongs(t *testing.T) {
	for i, body := range readSnippets(t, "testdata/longs.txt") {
		f, err := Load(ctx, "f.py", []byte(longPrelude+body), Options{})
		if err != nil {
			t.Fatal(err)
		}
		chance := rand.New(rand.NewPCG(uint64(i), snippetStream))
		first := eval.BigInt(new(big.Int).Lsh(big.NewInt(5), 64))
		plain, _ := f.At(ctx, []eval.Value{first, first, eval.Int(3), eval.None})
		states := []State{plain}
		for range 300 {
			bits := pick(chance, []int64{0, 1, 2, 7, 62, 63, 64, 70, 125, 126, 127, -1})
			state, _ := f.At(ctx, []eval.Value{randomLong(chance), randomLong(chance), eval.Int(bits), eval.None})
			states = append(states, state)
		}
		if err := compareTiersAt(f, states); err != nil {
			t.Errorf("%s\n%v", body, err)
		}
	}
}

// A product that overflows on the way to a small result must not leave a solve to the evaluator.
func TestOverflowStaysNative(t *testing.T) {
	source := "def moves(n, k):\n    if k:\n        yield n * n % (10**18 + 9), k - 1\n"
	f, err := Load(ctx, "f.py", []byte(source), Options{})
	if err != nil {
		t.Fatal(err)
	}
	const length = 500
	start, _ := f.At(ctx, []eval.Value{eval.Int(1 << 40), eval.Int(length)})
	g, err := f.Game(ctx, []State{start}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	expander := g.newCompiled()
	defer expander.Close()
	p := g.Encode(start)[0]
	want := big.NewInt(1 << 40)
	for range length {
		var out game.Expansion
		if err := expander.Expand(ctx, []game.Position{p}, &out); err != nil {
			t.Fatal(err)
		}
		p = append(game.Position{}, out.Words...)
		want.Exp(want, big.NewInt(2), big.NewInt(1e18+9))
	}
	if p[0] != want.Int64() || g.evaluated.Load() >= leastGivenUpForLongs {
		t.Errorf("got %d, want %v; the evaluator took %d positions", p[0], want, g.evaluated.Load())
	}
}
