package compat

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"testing"
	"time"

	"github.com/grundy-dev/grundy"
)

// describe writes a value as the tests below expect it.
func describe(v grundy.Value) string {
	return fmt.Sprintf("%v grundy=%d remoteness=%d score=%v", v.Outcome, v.Grundy, v.Remoteness, v.Score)
}

func wantValue(t *testing.T, got grundy.Value, want string) {
	t.Helper()
	if describe(got) != want {
		t.Errorf("got %s, want %s", describe(got), want)
	}
}

// takeAway is a game in which a move takes one or two.
type takeAway struct{}

func (takeAway) Moves(n int) (moves []grundy.Move[int]) {
	for k := 1; k <= min(n, 2); k++ {
		moves = append(moves, grundy.Move[int]{To: n - k, Label: fmt.Sprint("take ", k)})
	}
	return moves
}

// drawAtOne is a Judge.
type drawAtOne struct{ takeAway }

func (drawAtOne) Result(n int) (grundy.Outcome, bool) { return grundy.Draw, n == 1 }

// points is a Scorer. Taking one scores 1. Taking two costs 1 and earns another move. Facing 0 costs 10.
type points struct{}

func (points) FinalPoints(n int) (int64, bool) { return -10, n <= 0 }

func (points) Moves(n int) []grundy.Move[int] {
	return []grundy.Move[int]{{To: n - 1, Points: 1}, {To: n - 2, Points: -1, Again: true}}
}

// twoHeaps is Nim, and counts the positions that it is asked about with the larger heap first.
type twoHeaps struct{ unsorted *int }

func (g twoHeaps) Moves(p [2]int) (moves []grundy.Move[[2]int]) {
	if p[0] > p[1] {
		*g.unsorted++
	}
	for i, heap := range p {
		for left := range heap {
			to := p
			to[i] = left
			moves = append(moves, grundy.Move[[2]int]{To: to})
		}
	}
	return moves
}

type symmetricHeaps struct{ twoHeaps }

func (symmetricHeaps) Canonical(p [2]int) [2]int { return [2]int{min(p[0], p[1]), max(p[0], p[1])} }

type splitHeaps struct{ twoHeaps }

func (splitHeaps) Split(p [2]int) [][2]int {
	if p[0] == 0 || p[1] == 0 {
		return [][2]int{p}
	}
	return [][2]int{{p[0], 0}, {0, p[1]}}
}

func solveGame[P comparable](t *testing.T, game grundy.Game[P], options grundy.Options, position P) grundy.Answer[P] {
	t.Helper()
	solver, err := grundy.NewSolver(game, options)
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	answer, err := solver.Solve(t.Context(), position)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestOutcomes(t *testing.T) {
	const want = "loss draw win: -1 0 1"
	got := fmt.Sprintf("%[1]v %[2]v %[3]v: %[1]d %[2]d %[3]d", grundy.Loss, grundy.Draw, grundy.Win)
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGame(t *testing.T) {
	answer := solveGame(t, takeAway{}, grundy.Options{Limits: grundy.Limits{Threads: 2, Memory: 1 << 28}}, 5)
	wantValue(t, answer.Value, "win grundy=2 remoteness=3 score=<nil>")
	want := []grundy.Choice[int]{
		{To: 3, Label: "take 2", Worth: grundy.Value{Outcome: grundy.Win, Grundy: -1, Remoteness: 3}},
		{To: 4, Label: "take 1", Worth: grundy.Value{Outcome: grundy.Loss, Grundy: -1, Remoteness: 4}},
	}
	if len(answer.Choices) != len(want) || len(answer.Best) != 1 || answer.Best[0].To != 3 || answer.Positions != 6 {
		t.Fatalf("got %+v", answer)
	}
	for i, choice := range answer.Choices {
		wantValue(t, choice.Worth, describe(want[i].Worth))
		if choice.To != want[i].To || choice.Label != want[i].Label || choice.Again {
			t.Errorf("choice %d is %+v, want %+v", i, choice, want[i])
		}
	}
	misere := solveGame(t, takeAway{}, grundy.Options{Misere: true}, 4)
	wantValue(t, misere.Value, "loss grundy=-1 remoteness=3 score=<nil>")
}

func TestJudge(t *testing.T) {
	wantValue(t, solveGame(t, drawAtOne{}, grundy.Options{}, 3).Value, "draw grundy=-1 remoteness=-1 score=<nil>")
	if ended := solveGame(t, drawAtOne{}, grundy.Options{}, 1); len(ended.Choices) != 0 {
		t.Errorf("play has ended, but there are choices: %v", ended.Choices)
	}
}

func TestScorer(t *testing.T) {
	// From 1, taking one scores 1 + 10. So from 3, taking two scores -1 + 11, and taking one 1 + 10 as well,
	// since from 2 the best is 1 - 11.
	answer := solveGame(t, points{}, grundy.Options{}, 3)
	wantValue(t, answer.Value, "win grundy=-1 remoteness=-1 score=11")
	if len(answer.Choices) != 2 || len(answer.Best) != 1 || !answer.Choices[1].Again {
		t.Fatalf("got %+v", answer)
	}
	wantValue(t, answer.Choices[1].Worth, "win grundy=-1 remoteness=-1 score=10")
	wantValue(t, solveGame(t, points{}, grundy.Options{}, 2).Value, "loss grundy=-1 remoteness=-1 score=-10")
	if _, err := grundy.NewSolver(points{}, grundy.Options{Misere: true}); err == nil {
		t.Error("a scoring game was accepted in misère play")
	}
}

func TestSymmetric(t *testing.T) {
	unsorted := 0
	answer := solveGame(t, symmetricHeaps{twoHeaps{&unsorted}}, grundy.Options{}, [2]int{3, 4})
	wantValue(t, answer.Value, "win grundy=7 remoteness=7 score=<nil>")
	const sortedPairs = 14 // up to (3, 4), of 20 pairs in all
	if answer.Positions != sortedPairs || unsorted != 0 {
		t.Errorf("%d positions were solved, and %d that are not canonical were expanded", answer.Positions, unsorted)
	}

	// Moves are those of the position as it was given.
	answer = solveGame(t, symmetricHeaps{twoHeaps{&unsorted}}, grundy.Options{}, [2]int{4, 0})
	if len(answer.Choices) != 4 || answer.Best[0].To != [2]int{0, 0} || answer.Choices[1].To[1] != 0 {
		t.Errorf("got %+v", answer)
	}
}

func TestSplitter(t *testing.T) {
	answer := solveGame(t, splitHeaps{twoHeaps{new(int)}}, grundy.Options{}, [2]int{20, 9})
	wantValue(t, answer.Value, "win grundy=29 remoteness=-1 score=<nil>")
	const parts = 20 + 9 + 1
	if len(answer.Best) != 1 || answer.Best[0].To != [2]int{9, 9} || answer.Positions != parts {
		t.Errorf("the best moves are %v, after %d positions", answer.Best, answer.Positions)
	}
}

func TestSolverErrors(t *testing.T) {
	solver, err := grundy.NewSolver(takeAway{}, grundy.Options{Limits: grundy.Limits{MaxDepth: 100}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := solver.Solve(t.Context(), 1000); !errors.Is(err, grundy.ErrLimit) {
		t.Errorf("a long line of play gives %v", err)
	}
	solver.Close()
	if _, err := solver.Solve(t.Context(), 1); err == nil {
		t.Error("a closed solver answered")
	}

	solver, err = grundy.NewSolver(takeAway{}, grundy.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Solve(ctx, 1_000_000); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled solve gives %v", err)
	}
}

func loadRules(t *testing.T, name string, options grundy.RuleOptions) *grundy.Rules {
	t.Helper()
	rules, err := grundy.LoadRules(t.Context(), name, []byte(readFile(t, "rules/"+name)), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rules.Close)
	return rules
}

func start(t *testing.T, rules *grundy.Rules, args ...any) grundy.Position {
	t.Helper()
	position, err := rules.Start(t.Context(), args...)
	if err != nil {
		t.Fatal(err)
	}
	return position
}

func parse(t *testing.T, rules *grundy.Rules, text string) grundy.Position {
	t.Helper()
	position, err := rules.Parse(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return position
}

func solve(t *testing.T, rules *grundy.Rules, position grundy.Position) answer {
	t.Helper()
	solved, err := rules.Solve(t.Context(), position)
	if err != nil {
		t.Fatal(err)
	}
	return solved
}

func wantParts(t *testing.T, position grundy.Position, want ...[]any) {
	t.Helper()
	if got := position.Parts(); !reflect.DeepEqual(got, want) {
		t.Errorf("the parts are %#v, want %#v", got, want)
	}
}

func TestRules(t *testing.T) {
	marbles := loadRules(t, "marbles.py", grundy.RuleOptions{Set: map[string]any{"takes": []int{1, 2}}, Misere: true})
	wantValue(t, solve(t, marbles, start(t, marbles, uint8(4))).Value, "loss grundy=-1 remoteness=3 score=<nil>")

	pins := loadRules(t, "pins.py", grundy.RuleOptions{})
	sum := solve(t, pins, parse(t, pins, "3 + 2"))
	wantValue(t, sum.Value, "win grundy=1 remoteness=-1 score=<nil>")
	if len(sum.Choices) != 5 || len(sum.Best) != 1 || sum.Best[0].Label != "knock down 1" {
		t.Fatalf("got %+v", sum)
	}
	wantParts(t, sum.Best[0].To, []any{int64(0)}, []any{int64(2)}, []any{int64(2)})

	ends := loadRules(t, "ends.py", grundy.RuleOptions{})
	scored := solve(t, ends, start(t, ends, 0, 5, 2))
	wantValue(t, scored.Value, "win grundy=-1 remoteness=-1 score=3")
	if !scored.Best[0].Again {
		t.Errorf("got %+v", scored.Best[0])
	}
}

func TestPositions(t *testing.T) {
	mixed := loadRules(t, "mixed.py", grundy.RuleOptions{})
	huge := new(big.Int).Lsh(big.NewInt(1), 100)
	want := []any{huge, true, nil, "é", []any{[]any{int64(1), int64(2)}, []any{}}, []any{int64(1), int64(3)}}
	position := start(t, mixed, huge)
	wantParts(t, position, want)
	wantParts(t, parse(t, mixed, position.String()), want)

	heaps := loadRules(t, "heaps.py", grundy.RuleOptions{})
	position = start(t, heaps, nil, false, "a", [1]int{7}, []string{"b"})
	wantParts(t, position, []any{nil, false, "a", []any{int64(7)}, []any{"b"}})
}

func TestRulesErrors(t *testing.T) {
	ctx := t.Context()
	_, err := grundy.LoadRules(ctx, "unfinished.py", []byte("def moves(n:"), grundy.RuleOptions{})
	if err == nil || errors.Is(err, grundy.ErrLimit) {
		t.Errorf("a syntax error gives %v", err)
	}
	if _, err := grundy.OpenTable(ctx, release1+"/rules/marbles.py", grundy.Limits{}); err == nil {
		t.Error("a rule file was opened as a table")
	}

	limits := grundy.Limits{MaxCalls: 50, CallTimeout: time.Minute}
	walk := loadRules(t, "walk.py", grundy.RuleOptions{Limits: limits})
	corner := start(t, walk, 0, 0, 0)
	if _, err := walk.Solve(ctx, corner); !errors.Is(err, grundy.ErrLimit) {
		t.Errorf("too many nested calls give %v", err)
	}

	marbles := loadRules(t, "marbles.py", grundy.RuleOptions{})
	if _, err := marbles.Solve(ctx, corner); err == nil {
		t.Error("a position of other rules was solved")
	}
	if _, err := marbles.Start(ctx, 1.5); err == nil {
		t.Error("a float made a position")
	}
	marbles.Close()
	if _, err := marbles.Start(ctx, 1); err == nil {
		t.Error("closed rules made a position")
	}
}
