package shape

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/python/stdlib"
)

// objectRules gives values of every kind, drawn from few so that two are often of one shape, or equal.
const objectRules = `
from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass
from enum import Enum

Color = Enum("Color", "RED GREEN")
Pair = namedtuple("Pair", "a b")

@dataclass(frozen=True)
class Box:
    item: object

def draw(pick, depth, hashable=False):
    item = lambda: draw(pick, depth - 1, hashable)
    pairs = lambda: {draw(pick, depth - 1, True): item() for _ in range(pick(3))}
    makers = [lambda: pick(2), lambda: "ab"[pick(2):], lambda: None, lambda: Color(1 + pick(2))]
    if depth:
        makers += [lambda: Box(item()), lambda: Pair(item(), item()), lambda: tuple(item() for _ in range(pick(3))),
                   lambda: frozenset(draw(pick, depth - 1, True) for _ in range(pick(3)))]
    if depth and not hashable:
        makers += [pairs, lambda: Counter(pairs()), lambda: defaultdict(int, pairs())]
    return makers[pick(len(makers))]()
`

func loadObjectRules(t *testing.T) *eval.Module {
	t.Helper()
	program, err := eval.Compile("f.py", []byte(objectRules))
	if err != nil {
		t.Fatal(err)
	}
	module, err := program.Run(t.Context(), eval.Config{Libraries: stdlib.Libraries()})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// plainValue gives a frozen value as the Plain of a shape takes it. What the shape holds as Any stays as it is.
func plainValue(t *eval.Thread, s *Shape, v eval.Value) eval.Value {
	switch {
	case s.Kind == Any || v.Kind() <= eval.KindStr:
		return v
	case s.Kind == Optional:
		return plainValue(t, s.Items[0], v)
	case s.Class != nil:
		outer := s.outerPlain()
		return plainValue(t, &outer, ObjectOf(v).Plain)
	}
	items := t.Collect(v)
	for i, item := range items {
		items[i] = plainValue(t, s.Items[min(i, len(s.Items)-1)], item)
	}
	return containerLike(t, v, items)
}

func TestObjectsHaveTheWordsOfPlainValuesAndComeBackInAnyCopy(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	pick := eval.Define("pick", "n", func(_ *eval.Thread, args []eval.Value) eval.Value {
		return eval.Int(chance.Int64N(args[0].Int()))
	})
	module := loadObjectRules(t)
	classes, otherCopy := FindClasses(module), FindClasses(loadObjectRules(t))
	draw, _ := module.Global("draw")
	check := func(thread *eval.Thread) {
		given := thread.Call(draw, pick.Value(), eval.Int(2))
		a, _ := classes.Freeze(thread, given)
		b, _ := classes.Freeze(thread, thread.Call(draw, pick.Value(), eval.Int(2)))

		// The shape goes through JSON, as that of a saved table does.
		var stored *Shape
		text, _ := json.Marshal(Join(Of(a), Of(b)))
		if json.Unmarshal(text, &stored) != nil || !stored.IsWellFormed() {
			t.Fatalf("%s is not read back", text)
		}
		codec, plain := &Codec{Shape: stored, Classes: otherCopy}, &Codec{Shape: stored.Plain()}
		words := codec.Append(nil, a)
		if !codec.Fits(a) || !slices.Equal(words, plain.Append(nil, plainValue(thread, stored, a))) {
			t.Fatalf("%s as %v does not have the words of its plain value", Text(a), stored)
		}
		same := Text(a) == Text(b)
		if slices.Equal(words, codec.Append(nil, b)) != same || (Compare(a, b) == 0) != same {
			t.Fatalf("%s and %s as %v are not told apart rightly", Text(a), Text(b), stored)
		}
		again, _ := otherCopy.Freeze(thread, otherCopy.Thaw(thread, codec.Read(thread, words)))
		if Text(again) != Text(a) || !thread.Equal(classes.Thaw(thread, again), given) {
			t.Fatalf("%s as %v came back as %s", Text(a), stored, Text(again))
		}
		// It fits few shapes of other values, and is then written behind Escape.
		narrow := &Codec{Shape: Of(b), Classes: otherCopy}
		if got := narrow.Read(thread, narrow.Append(nil, a)); Text(got) != Text(a) {
			t.Fatalf("%s as %v came back as %s", Text(a), narrow.Shape, Text(got))
		}
	}
	for range 5000 {
		if err := module.Try(check); err != nil {
			t.Fatal(err)
		}
	}
}

// Saved tables hold these words and this JSON, so neither may change.
func TestStoredObjects(t *testing.T) {
	color := &Class{Kind: Enum, Name: "Color", Parts: []string{"RED", "GREEN"}}
	green := Object{color, eval.Int(1)}.Value()
	counter := dictObject(DictClass(Counter, ""), []eval.Value{ints(5, 0), ints(-2, 7)})
	position := eval.Tuple(green, counter)

	const want = `{"kind":5,"items":[{"kind":11,"class":{"kind":11,"name":"Color","parts":["RED","GREEN"]}},` +
		`{"kind":12,"items":[{"kind":5,"items":[{"kind":1},{"kind":1}]}],"class":{"kind":12,"name":"Counter"}}]}`
	if got, _ := json.Marshal(Of(position)); string(got) != want {
		t.Errorf("the shape is %s", got)
	}
	if got := (&Codec{Shape: Of(position)}).Append(nil, position); !slices.Equal(got, []int64{1, -2, 7, 5, 0}) {
		t.Errorf("the words are %v", got)
	}
	if got := (&Codec{Shape: anyShape}).Append(nil, green); !slices.Equal(got, []int64{0x57eb43f15aa3ff8*8 + 6, 8}) {
		t.Errorf("as Any, the words of a member are %v", got)
	}
}
