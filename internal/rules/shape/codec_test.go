package shape

import (
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

func withThread(t *testing.T, work func(*eval.Thread)) {
	t.Helper()
	if err := eval.NewModule(t.Context(), eval.Config{}).Try(work); err != nil {
		t.Fatal(err)
	}
}

func ints(numbers ...int64) eval.Value {
	var items []eval.Value
	for _, n := range numbers {
		items = append(items, eval.Int(n))
	}
	return eval.Tuple(items...)
}

// Saved tables hold these words, so none of them may change.
func TestStoredLayout(t *testing.T) {
	withThread(t, func(thread *eval.Thread) {
		tuple := eval.Tuple
		seven, ab := eval.Int(7), eval.Str("ab")
		set := thread.NewSet(ints(5, -2)).Frozen()
		long := eval.BigInt(new(big.Int).Lsh(big.NewInt(-3), 64))
		huge := eval.BigInt(new(big.Int).Lsh(big.NewInt(-3), 128))
		for _, c := range []struct {
			position, other eval.Value // the shape is that of both
			shape           string
			words           []int64
		}{
			{ints(3, 4), tuple(seven, eval.True), "tuple[int, int]", []int64{3, 4}},
			{ints(3, 4), ints(), "tuple[int, ...]", []int64{3, 4}},
			{tuple(seven, ab), tuple(seven, ab), "tuple[int, str]", []int64{7, 'a', 'b'}},
			{tuple(ab, seven), tuple(ab, seven), "tuple[str, int]", []int64{2, 'a', 'b', 7}},
			{tuple(set, seven), tuple(set, seven), "tuple[frozenset[int], int]", []int64{2, -2, 5, 7}},
			{ints(3, 4), eval.None, "tuple[int, int] | None", []int64{1, 3, 4}},
			{eval.None, ints(3, 4), "tuple[int, int] | None", []int64{0, 0, 0}},
			{tuple(seven, eval.None, ab), seven, "object", []int64{3*8 + 3, 7 * 8, 1, 2*8 + 2, 'a', 'b'}},
			{set, seven, "object", []int64{2*8 + 4, -2 * 8, 5 * 8}},
			{long, seven, "long int", []int64{-6, 0}},
			{seven, long, "long int", []int64{0, 7}},
			{huge, seven, "int", []int64{Escape, 11*8 + 5, 3, 0, 0, 0, 0}},
		} {
			codec := &Codec{Shape: Join(Of(c.position), Of(c.other))}
			words := codec.Append(nil, c.position)
			if codec.Shape.String() != c.shape || !slices.Equal(words, c.words) {
				t.Errorf("%s as %v is %v, want %v as %s", Text(c.position), codec.Shape, words, c.words, c.shape)
			}
		}
	})
}

func TestStoredJSON(t *testing.T) {
	const want = `{"kind":5,"items":[{"kind":8,"items":[{"kind":4}]},{"kind":6,"items":[{"kind":1}]}]}`
	s := Join(Of(eval.Tuple(eval.None, ints())), Of(eval.Tuple(eval.Str("a"), ints(1))))
	if got, _ := json.Marshal(s); string(got) != want {
		t.Errorf("%v is %s", s, got)
	}
}

func TestFreeze(t *testing.T) {
	withThread(t, func(thread *eval.Thread) {
		given := eval.Tuple(eval.Int(1), thread.NewSet(ints(3, 2)).Value())
		frozen, bad := Freeze(thread, given)
		if !bad.IsAbsent() || frozen.Items()[1].Kind() != eval.KindFrozenSet || Text(frozen) != "(1, {2, 3})" {
			t.Errorf("got %s", Text(frozen))
		}
		if given.Items()[1].Kind() != eval.KindSet {
			t.Error("the tuple that was given has changed")
		}
		half := eval.Float(0.5)
		if _, bad := Freeze(thread, eval.Tuple(ints(1), eval.Tuple(half))); bad != half {
			t.Error("a float is not found to be bad")
		}
	})
}

// randomValue draws from few values, so that two are often equal. Its large ints lie around the limits of a word.
func randomValue(t *eval.Thread, chance *rand.Rand, depth int) eval.Value {
	var items []eval.Value
	for range chance.IntN(3) * min(depth, 1) {
		items = append(items, randomValue(t, chance, depth-1))
	}
	choices := []eval.Value{
		eval.Int(chance.Int64N(3) - 1),
		eval.Int(chance.Int64N(2)),
		eval.Bool(chance.IntN(2) == 0),
		eval.None,
		eval.BigInt(new(big.Int).Lsh(big.NewInt(chance.Int64N(3)-1), uint(59+chance.IntN(7)))),
		eval.Str("aé"[chance.IntN(2):]),
		eval.Tuple(items...),
		eval.Tuple(items...),
		t.NewSet(eval.Tuple(items...)).Frozen(),
	}
	return choices[chance.IntN(len(choices))]
}

func TestWordsAreEqualExactlyWhenValuesAre(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	withThread(t, func(thread *eval.Thread) {
		for range 20_000 {
			a := randomValue(thread, chance, 3)
			b := randomValue(thread, chance, 3)
			other := randomValue(thread, chance, 2)
			codec := &Codec{Shape: Join(Of(a), Of(other))}
			words := codec.Append(nil, a)
			if got := codec.Read(thread, words); Text(got) != Text(a) {
				t.Fatalf("%s as %v came back as %s", Text(a), codec.Shape, Text(got))
			}
			equal := thread.Equal(a, b)
			if slices.Equal(words, codec.Append(nil, b)) != equal {
				t.Fatalf("the words of %s and %s as %v do not show whether they are equal", Text(a), Text(b), codec.Shape)
			}
			if (Compare(a, b) == 0) != equal {
				t.Fatalf("Compare does not show whether %s and %s are equal", Text(a), Text(b))
			}
		}
	})
}
