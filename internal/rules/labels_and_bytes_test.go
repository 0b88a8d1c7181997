package rules

import (
	"strings"
	"testing"
)

func TestTiersAgreeOnLabelsAndBytes(t *testing.T) {
	const globals = `
def money(cents):
    text = f"{cents / 100:.2f}"
    return "$" + text

class Solution:
    def is_short(self, s):
        return len(s) < 2

    def countdown(self, n):
        return 1 if n < 2 else countdown(n - 1) + countdown(n - 2)

is_short = cache(Solution().is_short)
countdown = cache(Solution().countdown)
`
	testSnippetFile(t, "testdata/labels_and_bytes.txt", globals)
}

// In each of these the text decides a move, so machine code must not put a stand-in for it.
func TestTextThatIsReadIsNoLabel(t *testing.T) {
	const prelude = `
from grundy import Move
def start(): return 20
def moves(n):
    if n <= 0: return
    text = "%.1f" % (n / 2)
    `
	for _, body := range []string{
		"yield Move(n - len(text), label=text)",
		"other = text + 'a'; yield Move(n - len(other), label=other)",
		"yield Move(n - 1 if text else n - 2, label=text)",
		"size = lambda: len(text); yield Move(n - 1 - size(), label=text)",
		"row = [0]; other = row; other += text; yield Move(n - len(row), label=text)",
		"Move = lambda to, label: to - len(label); yield Move(n - 1, label=text)",
	} {
		err := playBothTiers(prelude + body + "\n")
		if err == nil || !strings.Contains(err.Error(), `the format "%.1f" is used`) {
			t.Errorf("%s\ngot %v", body, err)
		}
	}
}
