package web

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/view/board"
)

func TestAnswersInThePagesWords(t *testing.T) {
	const named = `"board_words": true`
	loneSquares := strings.Repeat(".#.#.#.#|#.#.#.#.|", 4) // too many for a value, but no domino fits
	s := serve(t, "", time.Minute)
	for _, c := range []struct{ route, body, want, unwanted string }{
		{"solve", `{"game": "hex", "position": "2", ` + named + `}`, `"name": "b1"`, "to (2, 2, 0)"},
		{"solve", `{"game": "hex", "position": "2"}`, "b1, to (2, 2, 0)", `"coded"`},
		{"solve", `{"game": "wythoff", "position": "3 2", ` + named + `}`, "to (1, 2)", `"coded"`},
		{"solve", `{"game": "domineering", "position": "2 2"}`, `"readable": "'#.|#.' flat"`, `"coded"`},
		{"solve", `{"game": "domineering", "position": "` + loneSquares + `"}`, "“Calculator”", "grundy value"},
		{"graph", `{"game": "hex", "position": "2"}`, `"coded": true`, `"error"`},
		{"table", `{"game": "nim", "ranges": "0..40000"}`, "“Count only”", "grundy table"},
		{"count", `{"game": "nim", "ranges": "0..3 0..3", "of": "grundy"}`, `"win": 12, "loss": 4`, `"error"`},
	} {
		got := post(s, "http://localhost/api/"+c.route, "", c.body).Body.String()
		if !strings.Contains(got, c.want) || strings.Contains(got, c.unwanted) {
			t.Errorf("%s %s gives %.600s", c.route, c.body, got)
		}
	}
}

func TestMoreMovesAreClickedThanListed(t *testing.T) {
	const rules = "def moves(a, b): return [(i, j) for i in range(a) for j in range(b)]"
	const side = 55
	body := fmt.Sprintf(`{"rules": %q, "position": "%d %[2]d", "board": {"you": 0}}`, rules, side)
	var got struct {
		Options []struct{}
		Board   board.Board
	}
	w := post(serve(t, "", time.Hour), "http://localhost/api/play", "", body)
	if err := json.Unmarshal(w.Body.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Options) != api.MostOptions || len(got.Board.Ways) != side*side {
		t.Errorf("there are %d options and %d ways", len(got.Options), len(got.Board.Ways))
	}
}
