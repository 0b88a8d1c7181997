package diag

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestReportPointsAtTheFault(t *testing.T) {
	for _, c := range []struct {
		place Place
		want  string
	}{
		{Place{"a.py", 2, 11, 4, "    yield take"}, "a.py:2:11: bad\n    yield take\n          ^^^^\n"},
		{Place{"a.py", 1, 7, 1, "\t石子 = （1"}, "a.py:1:7: bad\n    石子 = （1\n           ^^\n"},
		{Place{"a.py", 1, 9, 0, "def f(n)"}, "a.py:1:9: bad\n    def f(n)\n            ^\n"},
		{Place{File: "a.py"}, "a.py: bad\n"},
	} {
		if got := Inputf("bad").At(c.place).Report(); got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
	}
}

func TestReportCutsALongLine(t *testing.T) {
	source := strings.Repeat("a", 5000) + "?" + strings.Repeat("b", 5000)
	lines := strings.Split(Inputf("bad").At(Place{"a.py", 1, 5001, 1, source}).Report(), "\n")
	if len(lines[1]) > 200 || lines[1][strings.Index(lines[2], "^")] != '?' {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

func TestPrintable(t *testing.T) {
	if got, want := Printable("a\x1b[2J\u202eb\n\x9b"), `a\x1b[2J\u202eb`+"\n\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFrom(t *testing.T) {
	for err, want := range map[error]Kind{
		context.Canceled: Interrupted,
		fmt.Errorf("solving: %w", context.DeadlineExceeded): Limit,
		errors.New("no such file"):                          Input,
	} {
		if got := From(err); got.Kind != want || !errors.Is(got, err) {
			t.Errorf("From(%v) = %+v", err, got)
		}
	}
	shared := Limitf("deep")
	From(shared).Notef("here")
	if len(shared.Notes) != 0 {
		t.Error("a note on the copy changed the original")
	}
}

func TestNearest(t *testing.T) {
	names := []string{"moves", "result", "takes", "n", "wythoff"}
	for typed, want := range map[string]string{
		"move":   "moves",
		"reslut": "result",
		"Takes":  "takes",
		"withof": "wythoff",
		"x":      "",
		"banana": "",
	} {
		if got := Nearest(typed, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestCount(t *testing.T) {
	for n, want := range map[int64]string{
		1:       "1 move",
		0:       "0 moves",
		999:     "999 moves",
		1234567: "1,234,567 moves",
		-123456: "-123,456 moves",
	} {
		if got := Count(n, "move"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBytes(t *testing.T) {
	for n, want := range map[int64]string{0: "0 MiB", 3 << 19: "2 MiB", 9 << 30: "9,216 MiB", 21 << 29: "11 GiB"} {
		if got := Bytes(n); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{
		"take 3":  6,
		"石子":      4,
		"e\u0301": 1, // a letter and its accent
		"○●→":     3, // wide in some East Asian terminals
		"\U0001f468\u200d\U0001f469\u200d\U0001f467": 2, // three emoji that are joined into one
	} {
		if got := Width(text); got != want {
			t.Errorf("%q takes %d columns, want %d", text, got, want)
		}
	}
}

func TestClip(t *testing.T) {
	if got := Clip("abcdéfghij", 6); got != "abcd ... ij" {
		t.Errorf("got %q", got)
	}
}
