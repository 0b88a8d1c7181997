package game

import (
	"math/big"
	"reflect"
	"testing"
)

func TestMovesSurviveAnExpansion(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 100)
	moves := []Move{
		{To: State{{1, 2}}},
		{To: State{}, Again: true},
		{To: State{{}, {7}}, Points: -3},
		{To: State{{4}}, BigPoints: huge},
	}
	var e Expansion
	e.AddFinal(FinalDraw, 0)
	for _, m := range moves {
		e.AddMove(m)
	}
	e.EndNode()
	if got := e.Moves(1); !reflect.DeepEqual(got, moves) || len(e.Moves(0)) != 0 {
		t.Errorf("got %v, want %v", got, moves)
	}
	plain := Expansion{Nodes: []Node{{End: 4, Width: 2}}, Words: []int64{1, 2, 3, 4}}
	if got, want := plain.Moves(0), []Move{{To: State{{1, 2}}}, {To: State{{3, 4}}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRank(t *testing.T) {
	ends := func(o Outcome, moves int64) Value { return Value{Outcome: o, Grundy: None, Remoteness: moves} }
	scores := func(n int64) Value {
		return Worth(Value{Remoteness: None, Score: big.NewInt(1)}, big.NewInt(n+1), false)
	}
	cases := []struct {
		worths, want []Value
		best         int
	}{
		{
			worths: []Value{ends(Loss, 2), ends(Win, 5), ends(Draw, None), ends(Win, 1)},
			want:   []Value{ends(Win, 1), ends(Win, 5), ends(Draw, None), ends(Loss, 2)},
			best:   2,
		},
		{
			worths: []Value{ends(Loss, 2), ends(Loss, 6), ends(Loss, 6)},
			want:   []Value{ends(Loss, 6), ends(Loss, 6), ends(Loss, 2)},
			best:   2,
		},
		{[]Value{ends(Loss, 8), ends(Draw, None)}, []Value{ends(Draw, None), ends(Loss, 8)}, 1},
		{[]Value{scores(2), scores(5)}, []Value{scores(5), scores(2)}, 1},
	}
	for _, c := range cases {
		best := Rank(c.worths, func(v *Value) Value { return *v })
		if best != c.best || !reflect.DeepEqual(c.worths, c.want) {
			t.Errorf("got %d of %v, want %d of %v", best, c.worths, c.best, c.want)
		}
	}
}

func TestSimplifyKeepsTheMoves(t *testing.T) {
	cases := []struct {
		moves []Move
		width int64
	}{
		{[]Move{{To: State{{1, 2}}}, {To: State{{3, 4}}}}, 2},
		{[]Move{{To: State{{1, 2}}}, {To: State{{3}}}, {To: State{{4}}}}, Varied},
		{[]Move{{To: State{{}}}}, Varied},
		{[]Move{{To: State{{1}}}, {To: State{{2}}, Again: true}}, General},
		{[]Move{{To: State{{1}}}, {To: State{{2}}, Points: 5}}, General},
		{[]Move{{To: State{{1}, {2}}}}, General},
		{nil, General},
	}
	for _, c := range cases {
		var e Expansion
		for node := range 2 { // the second does not start at word 0
			for _, move := range c.moves {
				e.AddMove(move)
			}
			e.EndNode()
			e.Simplify()
			if got := e.Moves(node); !reflect.DeepEqual(got, c.moves) || e.Nodes[node].Width != c.width {
				t.Errorf("got %v of width %d, want %v of width %d", got, e.Nodes[node].Width, c.moves, c.width)
			}
		}
	}
}
