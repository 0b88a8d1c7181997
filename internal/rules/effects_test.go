package rules

import (
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/solve"
)

// solveFrom gives the value of a position of one int, and the reasons for the tier.
func solveFrom(t *testing.T, source string, n int64) (game.Value, string, error) {
	t.Helper()
	f, err := Load(ctx, "f.py", []byte("from functools import cache\nfrom grundy import Move\n"+source), Options{})
	if err != nil {
		t.Fatal(err)
	}
	f, start, err := f.Start(ctx, []eval.Value{eval.Int(n)})
	if err != nil {
		return game.Value{}, "", err
	}
	g, err := f.Game(ctx, []State{start}, nil)
	if err != nil {
		return game.Value{}, "", err
	}
	defer g.Close()
	solver := solve.New(g, game.Limits{})
	defer solver.Close()
	values, err := solver.Solve(ctx, []game.State{g.Encode(start)})
	if err != nil {
		return game.Value{}, "", err
	}
	name, details := g.Tier()
	return values[0], name + ": " + strings.Join(details, "; "), nil
}

func TestMovesThatDependOnEarlierCallsAreRefused(t *testing.T) {
	for _, source := range []string{
		"@cache\ndef below(n): return [n - k for k in (1, 2) if k <= n]\ndef moves(n):\n a = below(n)\n if a: a.pop()\n return below(n)",
		"@cache\ndef moves(n): yield from range(n)",
		"@cache\ndef below(n): return (k for k in range(n))\ndef moves(n): return list(below(n))",
		"seen = set()\ndef moves(n):\n new = [k for k in range(n) if k not in seen]\n seen.update(new)\n return new",
		"def below(n, found=[]):\n found.append(n - 2)\n return found\ndef moves(n): return [k for k in below(n) if k >= 0]",
		"takes = map(int, '12')\ndef moves(n): return [n - k for k in takes if k <= n]",
		"takes = iter([1, 2])\ndef moves(n): return [n - 1] if n and 2 in takes else []",
		"takes = [1, 2, 3]\ndef bump(k): return takes.pop() if takes else 1\ndef moves(n): return [n - k for k in map(bump, (1,)) if k <= n]",
		"takes = [1, 2, 3]\ndef bump(k): return takes.pop() if takes else 1\ndef moves(n): return [n - sum(map(bump, (1,)))] * (n > 2)",
	} {
		_, _, err := solveFrom(t, source, 9)
		if err == nil || !strings.Contains(err.Error(), "depend on which calls came before") {
			t.Errorf("%s\ngot the error %v", source, err)
		}
	}
}

func TestHarmlessChangesAreRun(t *testing.T) {
	for _, source := range []string{
		"memo = {}\ndef moves(n):\n if n not in memo: memo[n] = [n - k for k in (1, 2) if k <= n]\n return memo[n]",
		"calls = 0\ndef moves(n):\n global calls\n calls += 1\n return range(max(n - 2, 0), n)",
		"@cache\ndef below(n): return [n - k for k in (1, 2) if k <= n]\ndef moves(n):\n below(n).reverse()\n return below(n)",
		"takes = [1]\ndef moves(n):\n takes.append(2)\n out = [n - k for k in takes if k <= n]\n takes.pop()\n return out",
	} {
		if value, _, err := solveFrom(t, source, 20); err != nil || value.Grundy != 20%3 {
			t.Errorf("%s\ngot %v, %v", source, value, err)
		}
	}
}

func TestLabelsAreRunAsMachineCode(t *testing.T) {
	const source = `
def name(k): return chr(96 + k) + str(k)
def moves(n):
    for k in (1, 2):
        try:
            move = Move(n - k, label=f"{name(k)} {10 // (n - 500):>3}")
        except ZeroDivisionError:
            continue
        if k <= n:
            yield move
`
	// No move can be made from 500, so the pattern starts again there.
	value, tier, err := solveFrom(t, source, 503)
	if err != nil || value.Outcome != game.Loss || !strings.HasPrefix(tier, "native") {
		t.Errorf("got %v, %s, %v", value, tier, err)
	}
	uncaught := "def moves(n): return [Move(n - 1, f'{1 // (n - 500)}')] if n else []"
	if _, _, err := solveFrom(t, uncaught, 1000); err == nil || !strings.Contains(err.Error(), "ZeroDivisionError") {
		t.Errorf("got the error %v", err)
	}
}
