package python_test

import (
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

func TestRunawayMatchEndsAtALimit(t *testing.T) {
	limits := game.Limits{Memory: smallMemory, CallTimeout: 50 * time.Millisecond}
	const slow = "import re\nre.match(r'(a+)+\\1b', 'a' * 99)"
	wantFault(t, slow, limits, diag.Limit, "f.py:2:1: one call into the rules ran for more than")
	limits.CallTimeout = time.Minute
	wantFault(t, "import re\nre.match('(?:(a)|(b)c)*d', 'a' * 10**6)", limits, diag.Limit, "--memory")
	wantFault(t, "import re\nre.sub('a', 'b' * 10**6, 'a' * 10**6)", limits, diag.Limit, "--memory")
}

// CPython allows each of these, so no except may catch the refusal.
func TestPatternsThatMightDifferAreRefused(t *testing.T) {
	for call, want := range map[string]string{
		`re.match("(a*)*", "a")`:        "a repeat of what may match nothing",
		`re.match("i", "İ", re.I)`:      "IGNORECASE with the letter İ",
		`re.match(r"\N{DASH}", "")`:     "write the character itself",
		`re.match("a", "a", 128)`:       "the flags 128",
		`re.match("a", "a").lastindex`:  "Match.lastindex cannot be used",
		`re.match("(" * 300 + "a", "")`: "nested so deeply",
	} {
		wantFault(t, "import re\ntry: "+call+"\nexcept: pass", game.Limits{}, diag.Input, want)
	}
}
