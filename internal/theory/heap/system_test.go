package heap

import (
	"context"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// Two kinds that pass the same moves to and fro have the values of one, but take the other kernel.
// These games are long enough for it to use rare values, or to look for values many splits at a time.
func TestSystemKernelAgreesWithSequence(t *testing.T) {
	const count = 9000
	for code, isSparse := range map[string]bool{"0.16": true, "0.007": false} {
		g, _ := Parse(code)
		want := New(g, nil, game.Limits{})
		if err := want.Extend(context.Background(), count+1); err != nil {
			t.Fatal(err)
		}
		system := &System{Modulus: 1}
		for kind := range 2 {
			own := SystemKind{Values: slices.Clone(want.Values[1 : 1+g.mostTaken()])}
			for _, take := range g.Leaves[1] {
				own.Moves = append(own.Moves, SystemMove{Take: take, Parts: []int{1 - kind}})
			}
			for _, take := range g.Leaves[2] {
				own.Moves = append(own.Moves, SystemMove{Take: take + 1, Parts: []int{kind, 1 - kind}})
			}
			system.Kinds = append(system.Kinds, own)
		}
		if err := system.Extend(context.Background(), count); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(system.Kinds[1].Values[:count], want.Values[1:]) || system.IsLinear() != isSparse {
			t.Errorf("%s: the values differ, or the method is not the one that is meant", code)
		}
	}
}
