package shape

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

func randomValue(t *eval.Thread, chance *rand.Rand, depth int) eval.Value {
	var items []eval.Value
	for range chance.IntN(3) * min(depth, 1) {
		items = append(items, randomValue(t, chance, depth-1))
	}
	choices := []eval.Value{
		eval.Int(chance.Int64N(3) - 1), eval.Int(chance.Int64N(2)), eval.Bool(chance.IntN(2) == 0), eval.None,
		eval.BigInt(new(big.Int).Lsh(big.NewInt(chance.Int64N(3)-1), uint(59+chance.IntN(7)))),
		eval.Str("aé"[chance.IntN(2):]), eval.Tuple(items...), eval.Tuple(items...), t.NewSet(eval.Tuple(items...)).Frozen(),
	}
	return choices[chance.IntN(len(choices))]
}

func TestWordsAreEqualExactlyWhenValuesAre(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	err := eval.NewModule(context.Background(), eval.Config{}).Try(func(thread *eval.Thread) {
		for range 20_000 {
			a, b, other := randomValue(thread, chance, 3), randomValue(thread, chance, 3), randomValue(thread, chance, 2)
			codec := &Codec{Shape: Join(Of(a), Of(other))}
			words := codec.Append(nil, a)
			if got := codec.Read(thread, words); Text(got) != Text(a) {
				t.Fatalf("%s as %v came back as %s", Text(a), codec.Shape, Text(got))
			}
			if equal := thread.Equal(a, b); slices.Equal(words, codec.Append(nil, b)) != equal || (Compare(a, b) == 0) != equal {
				t.Fatalf("%s and %s as %v", Text(a), Text(b), codec.Shape)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
