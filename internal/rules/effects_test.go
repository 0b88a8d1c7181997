package rules

import (
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/python/eval"
	"github.com/grundy-dev/grundy/internal/solve"
)

// solveFrom gives the value of a position of one int, and the tier that ran the rules, with the reasons.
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

// unrepeatableRules give other moves when they are asked again, each because of what its name says.
var unrepeatableRules = map[string]string{
	"a cached list is changed": `
@cache
def below(n): return [n - k for k in (1, 2) if k <= n]
def moves(n):
    a = below(n)
    if a: a.pop()
    return below(n)`,

	"moves is a cached generator": `
@cache
def moves(n): yield from range(n)`,

	"a cached generator is used up": `
@cache
def below(n): return (k for k in range(n))
def moves(n): return list(below(n))`,

	"a global set grows": `
seen = set()
def moves(n):
    new = [k for k in range(n) if k not in seen]
    seen.update(new)
    return new`,

	"a default argument grows": `
def below(n, found=[]):
    found.append(n - 2)
    return found
def moves(n): return [k for k in below(n) if k >= 0]`,

	"a global map is used up": `
takes = map(int, '12')
def moves(n): return [n - k for k in takes if k <= n]`,

	"a global iterator is searched": `
takes = iter([1, 2])
def moves(n): return [n - 1] if n and 2 in takes else []`,

	"map has an effect, in a comprehension": `
takes = [1, 2, 3]
def bump(k): return takes.pop() if takes else 1
def moves(n): return [n - k for k in map(bump, (1,)) if k <= n]`,

	"map has an effect, in sum": `
takes = [1, 2, 3]
def bump(k): return takes.pop() if takes else 1
def moves(n): return [n - sum(map(bump, (1,)))] * (n > 2)`,
}

func TestMovesThatDependOnEarlierCallsAreRefused(t *testing.T) {
	for name, source := range unrepeatableRules {
		_, _, err := solveFrom(t, source, 9)
		if err == nil || !strings.Contains(err.Error(), "depend on which calls came before") {
			t.Errorf("%s: got the error %v", name, err)
		}
	}
}

// harmlessRules change something as they run, yet always play the game of taking one or two.
var harmlessRules = map[string]string{
	"a memo": `
memo = {}
def moves(n):
    if n not in memo: memo[n] = [n - k for k in (1, 2) if k <= n]
    return memo[n]`,

	"a counter": `
calls = 0
def moves(n):
    global calls
    calls += 1
    return range(max(n - 2, 0), n)`,

	"a cached list is reordered": `
@cache
def below(n): return [n - k for k in (1, 2) if k <= n]
def moves(n):
    below(n).reverse()
    return below(n)`,

	"a change is undone": `
takes = [1]
def moves(n):
    takes.append(2)
    out = [n - k for k in takes if k <= n]
    takes.pop()
    return out`,
}

func TestHarmlessChangesAreRun(t *testing.T) {
	for name, source := range harmlessRules {
		if value, _, err := solveFrom(t, source, 20); err != nil || value.Grundy != 20%3 {
			t.Errorf("%s: got %v, %v", name, value, err)
		}
	}
}

// A solver may go on with an expander that has failed, that was interrupted, or that it told to stop after a few moves.
func TestAChangeThatWasNotUndoneIsForgotten(t *testing.T) {
	const source = `
takes = []
def moves(n):
    takes.append(len(takes) + 1)
    for k in takes:
        yield n - k
        yield n // (n - 5)
    takes.pop()`
	f, err := Load(ctx, "f.py", []byte(source), Options{})
	if err != nil {
		t.Fatal(err)
	}
	f, start, err := f.Start(ctx, []eval.Value{eval.Int(9)})
	if err != nil {
		t.Fatal(err)
	}
	g, err := f.Game(ctx, []State{start}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	expander, err := g.NewExpander(ctx)
	if err != nil {
		t.Fatal(err)
	}
	defer expander.Close()
	stops := []struct {
		at     int64
		enough int
	}{{at: 5}, {at: 9, enough: 1}}
	for _, stop := range stops {
		out := game.Expansion{Enough: stop.enough}
		if err := expander.Expand(ctx, []game.Position{{stop.at}}, &out); err == nil && !out.Cut {
			t.Fatalf("%+v: the rules were not stopped", stop)
		}
		out = game.Expansion{}
		err := expander.Expand(ctx, []game.Position{{9}}, &out)
		if err != nil || !slices.Equal(out.Words, []int64{8, 2}) {
			t.Errorf("after %+v: got %v, %v", stop, out.Words, err)
		}
	}
}

func TestToCountAFewMovesLeavesNoChangeBehind(t *testing.T) {
	const source = `
held = []
def moves(n):
    held.append(n)
    for k in range(len(held), n + 1):
        yield n - k
    held.pop()`
	for _, n := range []int{10, 20_000} { // the rest of the moves are run, or are too many for that
		f, err := Load(ctx, "f.py", []byte(source), Options{})
		if err != nil {
			t.Fatal(err)
		}
		f, start, err := f.Start(ctx, []eval.Value{eval.Int(int64(n))})
		if err != nil {
			t.Fatal(err)
		}
		for _, most := range []int{1, n + 1} {
			if count, err := f.CountMoves(ctx, start, most); err != nil || count != min(most, n) {
				t.Errorf("from %d, up to %d: got %d moves, %v", n, most, count, err)
			}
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
