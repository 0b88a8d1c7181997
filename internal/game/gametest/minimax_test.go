package gametest

import (
	"reflect"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

func TestMinimaxOfAGameSolvedByHand(t *testing.T) {
	// Nodes 0 to 2 are Nim heaps. Node 3 can only move to itself.
	g := &Graph{
		moves:  [][]move{{}, {{to: []int{0}}}, {{to: []int{0}}, {to: []int{1}}}, {{to: []int{3}}}},
		finals: make([]game.Node, 4),
	}
	cases := []struct {
		state game.State
		want  game.Value
	}{
		{game.State{{0}}, game.Value{Outcome: game.Loss}},
		{game.State{{2}}, game.Value{Outcome: game.Win, Grundy: 2, Remoteness: 1}},
		{game.State{{1}, {2}}, game.OfGrundy(3)},
		{game.State{{3}}, game.Value{Outcome: game.Draw, Grundy: game.None, Remoteness: game.None}},
	}
	for _, c := range cases {
		if got := Minimax(g, c.state); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.state, got, c.want)
		}
	}
}
