package web

import (
	"strings"
	"testing"
	"time"
)

func TestPartizanRoutes(t *testing.T) {
	const rules = `"rules": "def left(n): return range(n)\ndef right(n): return []"`
	s := serve(t, "", time.Minute)
	for _, c := range []struct{ route, body, want string }{
		{"value", `{"expression": "{1|-1} + nim(1)", "compare": "0"}`, `"compare": "||"`},
		{"value", `{"expression": "game(3) - 1", ` + rules + `}`, `"value": "2"`},
		{"value", `{"expression": "*"}`, `"plot": "<svg`},
		{"value", `{"expression": "1 + }"}`, `"column": 5`},
		{"value", `{"expression": "game(3)", "game": "../../../games/nim.py"}`, "no built-in game"},
		{"solve", `{"position": "3", ` + rules + `}`, `"left_moves": [{"to": [0], "value": "0", "wins": true}`},
		{"solve", `{"position": "3", "turn": "right", ` + rules + `}`, `"outcome": "loss"`},
		{"solve", `{"position": "3", "turn": "up", ` + rules + `}`, "choose left or right"},
		{"table", `{"ranges": "0..3", "of": "mean", ` + rules + `}`, `"cell": "3"`},
		{"play", `{"game": "cutcake", "position": "2 4", "turn": "left", "reply": true}`, "cut after column 2"},
		{"play", `{"game": "cutcake", "position": "2 4"}`, `"option": "turn"`},
	} {
		if w := post(s, "http://localhost/api/"+c.route, "", c.body); !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s %s gives %.300s", c.route, c.body, w.Body)
		}
	}
}
