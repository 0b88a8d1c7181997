package web

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

// playAnswer is what the route play gives.
type playAnswer struct {
	Message, Text, Hint, Unreviewed string
	Moves, Review                   []string
	Points, Scores                  []int
	Listed                          bool
	Winner                          *int
	OptionCount                     int `json:"option_count"`
	Options                         []struct{ Label, Move string }
	Turns                           []struct{ Text, Note string }
}

func postPlay(t *testing.T, status int, request map[string]any) (answer playAnswer) {
	t.Helper()
	body, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	w := post(serve(t, "", time.Minute), "http://localhost/api/play", "", string(body))
	if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil || w.Code != status {
		t.Fatalf("%s gives %d %.300s", body, w.Code, w.Body)
	}
	return answer
}

func TestPlayReadsANumberAsTheBoardDoes(t *testing.T) {
	full := []string{"1", "1", "1", "1"}
	after := func(status int, move string) playAnswer {
		return postPlay(t, status, map[string]any{"game": "connect-four", "position": "4 4", "moves": append(full, move)})
	}
	if got := after(http.StatusBadRequest, "1").Message; got != "column 1 cannot be played now" {
		t.Errorf("a full column gives %q", got)
	}
	for _, option := range after(http.StatusOK, "2").Options {
		request := map[string]any{"game": "connect-four", "position": "4 4", "moves": append(full, "2", option.Move)}
		turns := postPlay(t, http.StatusOK, request).Turns
		if !strings.HasPrefix(turns[4].Text, "column 2") || !strings.HasPrefix(turns[5].Text, option.Label) {
			t.Errorf("2 and then %s play %v", option.Label, turns[4:])
		}
	}
}

func TestPlaySaysHowItReadAMenuNumber(t *testing.T) {
	a := postPlay(t, http.StatusOK, map[string]any{"game": "subtraction", "position": "10", "moves": []string{"2", "#2"}})
	if a.Text != "4" || !strings.Contains(a.Turns[0].Note, `"take 2"`) || a.Turns[1].Note != "" {
		t.Errorf("got %+v", a)
	}
}

func TestPlayRecordsTheVeryMoveOfTheMachine(t *testing.T) {
	const rules = "from grundy import Move\ndef moves(n): return [Move(0, 'a'), Move(0, 'b'), Move(0, 'c')] * n"
	for range 12 {
		a := postPlay(t, http.StatusOK, map[string]any{"rules": rules, "position": "1", "reply": true, "lapse": 1})
		again := postPlay(t, http.StatusOK, map[string]any{"rules": rules, "position": "1", "moves": a.Moves})
		if !slices.Equal(a.Turns, again.Turns) {
			t.Fatalf("%v is replayed as %v", a.Turns, again.Turns)
		}
	}
}

func TestPlayCountsThePointsScored(t *testing.T) {
	request := map[string]any{"game": "game-of-sum", "position": "7 2 -1 4", "hint": true}
	request["moves"] = []string{"take 1 left and 0 right", "take 1 left and 0 right"}
	a := postPlay(t, http.StatusOK, request)
	if !slices.Equal(a.Points, []int{7, 2}) || !strings.Contains(a.Hint, "wins by 10 points") {
		t.Errorf("got the points %v and the hint %q", a.Points, a.Hint)
	}
	request["moves"] = []string{"take 2 left and 0 right", "take 2 left and 0 right"}
	a = postPlay(t, http.StatusOK, request)
	if !slices.Equal(a.Scores, []int{9, 3}) || !strings.Contains(a.Review[1], "loses by 6 points") {
		t.Errorf("got the score %v and the review %q", a.Scores, a.Review)
	}
}

func TestPlayCountsTheMovesThatItLeavesOut(t *testing.T) {
	a := postPlay(t, http.StatusOK, map[string]any{"rules": "def moves(n): return range(n)", "position": "3500"})
	if !a.Listed || a.OptionCount != 3500 || len(a.Options) != 3000 {
		t.Errorf("%d of %d moves are given", len(a.Options), a.OptionCount)
	}
	if a := postPlay(t, http.StatusOK, map[string]any{"game": "nim", "position": "10**9 5"}); a.Listed {
		t.Error("a billion moves are said to be listed")
	}
}

func TestPlayGoesOnInAGameTooLargeToSolve(t *testing.T) {
	request := map[string]any{"game": "connect-four", "position": "7 6", "reply": true, "lapse": 1e-9}
	request["moves"] = strings.Fields("1 2 1 2 1")
	if a := postPlay(t, http.StatusOK, request); !strings.HasPrefix(a.Turns[5].Text, "column 1") {
		t.Errorf("three in column 1 are met by %s", a.Turns[5].Text)
	}
	request["moves"] = strings.Fields("1 2 1 2 1 2 1")
	if a := postPlay(t, http.StatusOK, request); a.Winner == nil || *a.Winner != 0 || a.Unreviewed == "" {
		t.Errorf("got %+v", a)
	}
}
