package api

import (
	"encoding/json"
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/python/eval"
)

// encoded gives a response's line of JSON, without its ending.
func encoded(t *testing.T, response any) string {
	t.Helper()
	var line strings.Builder
	if err := NewEncoder(&line).Encode(response); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(line.String(), "\n")
}

func TestTextIsWrittenAsRelease1WroteIt(t *testing.T) {
	for text, want := range map[string]string{
		`a,b:"c",\`:          `"a,b:\"c\",\\"`,
		`<b> & \t \ufffd`:    `"<b> & \\t \\ufffd"`,
		"\n\t\r\b\f\x1b":     `"\n\u0009\u000d\u0008\u000c\u001b"`,
		"\x7f\u009b\u00a0é😀": `"\u007f\u009b` + "\u00a0é😀\"",
		"\u2028\u202e\u202f": `"\u2028\u202e` + "\u202f\"",
		"\xff\ufffd":         "\"\ufffd\ufffd\"",
	} {
		pair := literalOf(eval.Tuple(eval.Str(text), eval.None))
		if got := encoded(t, pair); got != "["+want+", null]" {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestIntsAreExact(t *testing.T) {
	const digits = "-123456789012345678901234567890123456789"
	huge, _ := new(big.Int).SetString(digits, 10)
	got := encoded(t, State{{Args: eval.Tuple(eval.BigInt(huge), eval.Int(1<<53+1))}})
	if want := "[" + digits + ", 9007199254740993]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAStreamIsWrittenAsItIsRead(t *testing.T) {
	var out strings.Builder
	fault := errors.New("the line is too long")
	response := &SolveResponse{
		Evidence: Evidence{Method: `"line": [`}, // text that looks like the stream's place
		Line: func(visit func(Step) error) error {
			if err := visit(Step{Player: 1}); err != nil {
				return err
			}
			if !strings.HasSuffix(out.String(), `"player": 1}`) {
				t.Errorf("the first step is held back: %s", out.String())
			}
			return fault
		},
		Best: streamOf(nil, func(move Move) Move { return move }),
	}
	if err := NewEncoder(&out).Encode(response); err != fault {
		t.Errorf("got the error %v", err)
	}
	var read struct {
		Method string
		Line   []struct{ Player int }
	}
	err := json.Unmarshal([]byte(out.String()), &read)
	if err != nil || read.Method != response.Method || len(read.Line) != 1 {
		t.Errorf("a stream that fails gives %s: %v", out.String(), err)
	}
}
