package api

import "testing"

func TestAMatchOnABoard(t *testing.T) {
	ctx := t.Context()
	g := open(t, OpenRequest{Game: "tictactoe"})
	request := func(moves ...string) PlayRequest {
		return PlayRequest{Moves: moves, Hint: true, Values: true, Board: &BoardRequest{You: 0}}
	}
	threatened := request("a1", "b2", "a2", "c3")
	const valued = `"name": "a3", "value": {"outcome": "win", "remoteness": 1, "verdict": "wins in 1 move"}`
	wantJSON(t, valued)(g.Play(ctx, threatened))
	wantJSON(t, `Try: a3", "hint_option": 3`)(g.Play(ctx, threatened))

	won := request("a1", "b2", "a2", "c3", "a3")
	wantJSON(t, `"line": [0, 3, 6]`)(g.Play(ctx, won))
	const slip = `{"number": 4, "player": 1, "made": "c3", "better": "a3", "left": "loses", "had": "draws"`
	wantJSON(t, slip)(g.Play(ctx, won))

	if _, err := g.Play(ctx, PlayRequest{Board: &BoardRequest{You: 2}}); err == nil {
		t.Error("a third player may look at the board")
	}
}

func TestAValueCountsThePointsAlreadyScored(t *testing.T) {
	g := open(t, OpenRequest{Game: "game-of-sum"})
	request := PlayRequest{Moves: []string{"take 1 left and 0 right"}, Values: true}
	request.Position = []string{"7", "2"}
	wantJSON(t, `"value": {"outcome": "loss", "score": -5,`)(g.Play(t.Context(), request))
}
