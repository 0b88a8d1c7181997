package session

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/grundy-dev/grundy/internal/game"
)

// randomGames gives how many games a test tries, which GRUNDY_PROGRAMS can raise.
func randomGames(usual int) int {
	count, _ := strconv.Atoi(os.Getenv("GRUNDY_PROGRAMS"))
	return max(count, usual)
}

// pieceGame is a random game on sums of pieces, which are numbered from 0.
type pieceGame struct {
	moves   [][]pieceMove
	over    []int // the pieces that have a verdict
	verdict game.Outcome
	mark    string // the decorator of result, or ""
	misere  bool
}

type pieceMove struct {
	to    []int
	again bool
}

const pieceCount = 10

func newPieceGame(seed uint64) *pieceGame {
	chance := rand.New(rand.NewPCG(seed, 1))
	g := &pieceGame{moves: make([][]pieceMove, pieceCount), verdict: game.Loss, misere: chance.IntN(5) == 0}
	g.mark = []string{"", "@ends_part", "@ends_game", "@ends_game"}[seed%4]
	g.over = []int{chance.IntN(2), chance.IntN(pieceCount)}
	if g.mark == "" {
		g.over = []int{0}
	}
	if g.mark == "@ends_game" && chance.IntN(3) == 0 {
		g.verdict = game.Win
	}
	hasCycles, hasExtraTurns := chance.IntN(4) == 0, chance.IntN(5) == 0
	// A piece weighs half its number. A move lightens the sum, or swaps pieces of one weight, so the sums are few.
	for piece := 1; piece < pieceCount; piece++ {
		for range chance.IntN(4) {
			move := pieceMove{to: []int{chance.IntN(piece)}, again: hasExtraTurns && chance.IntN(5) == 0}
			room := piece/2 - move.to[0]/2
			switch {
			case hasCycles && chance.IntN(4) == 0:
				move.to[0] = piece ^ 1
			case room > 0 && chance.IntN(3) > 0:
				move.to = append(move.to, chance.IntN(2*room))
			case chance.IntN(12) == 0:
				move.to = nil
			}
			g.moves[piece] = append(g.moves[piece], move)
		}
	}
	return g
}

func commaList(numbers []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

func (g *pieceGame) source() string {
	test := "n in (" + commaList(g.over) + ")"
	if g.mark == "" {
		test = "n == 0"
	}
	text := fmt.Sprintf("from grundy import *\n%s\ndef result(n):\n    if %s:\n        return %s\ndef moves(n):\n",
		g.mark, test, strings.ToUpper(g.verdict.String()))
	for piece, moves := range g.moves {
		for _, move := range moves {
			text += fmt.Sprintf("    if n == %d: yield Move(Sum(%s), again=%s)\n",
				piece, commaList(move.to), map[bool]string{true: "True", false: "False"}[move.again])
		}
	}
	return text + "    return\n"
}

// plainNode is a position of a game as minimax takes it. If it has no move, its outcome is given.
type plainNode struct {
	next    []string
	again   []bool
	outcome game.Outcome
}

// minimax gives the outcome of each node, by going over them until nothing changes. Endless play is a draw.
func minimax(nodes map[string]*plainNode) {
	for range len(nodes) {
		changed := false
		for _, node := range nodes {
			if node.next == nil {
				continue
			}
			best := game.Loss
			for i, key := range node.next {
				worth := -nodes[key].outcome
				if node.again[i] {
					worth = -worth
				}
				best = max(best, worth)
			}
			changed = changed || best != node.outcome
			node.outcome = best
		}
		if !changed {
			return
		}
	}
}

// list adds the node of a sum, and those after it.
func (g *pieceGame) list(nodes map[string]*plainNode, pieces []int) (key string) {
	slices.Sort(pieces)
	key = commaList(pieces)
	if nodes[key] != nil {
		return key
	}
	node := &plainNode{}
	nodes[key] = node
	isOver := func(piece int) bool { return slices.Contains(g.over, piece) }
	ending := game.Loss
	if g.mark == "@ends_game" && slices.ContainsFunc(pieces, isOver) {
		ending, pieces = g.verdict, nil
	}
	for i, piece := range pieces {
		for _, move := range g.moves[piece] {
			if !isOver(piece) {
				node.next = append(node.next, g.list(nodes, slices.Concat(pieces[:i], move.to, pieces[i+1:])))
				node.again = append(node.again, move.again)
			}
		}
	}
	if g.misere {
		ending = -ending
	}
	if node.next == nil {
		node.outcome = ending
	}
	return key
}

// checkAnswer holds a position's outcome against the right one, and plays the line of best play to its end.
func checkAnswer(t *testing.T, s *Session, text string, query Query, want game.Outcome) *Answer {
	t.Helper()
	a, err := s.Solve(ctx, position(t, s, text), query)
	if err != nil || a.Outcome != want {
		t.Fatalf("%s (%+v) gives %+v, %v; want %v, in\n%s", text, query, a, err, want, s.Source)
	}
	last, sign := Step{To: a.State}, game.Outcome(1)
	err = s.Line(ctx, a, func(step Step) error {
		last = step
		if !step.Again {
			sign = -sign
		}
		return nil
	})
	if err != nil {
		t.Fatalf("%s: %v, in\n%s", text, err, s.Source)
	}
	end, over, err := s.Rules.Ending(ctx, last.To)
	if last.Repeat {
		end.Outcome, err = s.Rules.InsteadOfDraw(ctx, last.To)
	}
	if err != nil || over == last.Repeat || end.Outcome*sign != want {
		t.Fatalf("the line from %s (%+v) ends in %v, %v; want %v, in\n%s",
			text, query, end.Outcome*sign, err, want, s.Source)
	}
	return a
}

// savedAndOpened gives a session on the saved table of a position.
func savedAndOpened(t *testing.T, s *Session, text string) *Session {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.grundy")
	if _, err := s.Build(ctx, strings.Fields(text), false, path, time.Hour); err != nil {
		t.Fatal(err)
	}
	saved, err := Open(ctx, path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(saved.Close)
	return saved
}

func TestRandomResultsInSums(t *testing.T) {
	methods := map[string]bool{}
	for seed := range uint64(randomGames(48)) {
		g := newPieceGame(seed)
		nodes := map[string]*plainNode{}
		var keys []string
		for piece := range pieceCount {
			keys = append(keys, g.list(nodes, []int{piece}), g.list(nodes, []int{piece, 5}))
		}
		minimax(nodes)
		s := openRules(t, g.source(), Options{Misere: g.misere, Evaluate: seed%3 == 0})
		for i, key := range keys {
			query := Query{Best: 1, Quick: i%3 == 0}
			a := checkAnswer(t, s, strings.ReplaceAll(key, ",", " +"), query, nodes[key].outcome)
			methods[a.Method] = true
		}
		saved := savedAndOpened(t, s, "9 + 5")
		checkAnswer(t, saved, "9 + 5", Query{Best: 1}, nodes["5, 9"].outcome)
	}
	for _, method := range []string{suddenDeathMethod, sumsMethod, retrogradeMethod, pruningMethod} {
		if !methods[method] {
			t.Errorf("no game was solved by %s", method)
		}
	}
}

func TestRandomDrawsGivenToOneSide(t *testing.T) {
	const size, seeds = 7, 24
	awarded := 0
	for seed := range uint64(randomGames(seeds)) {
		chance := rand.New(rand.NewPCG(seed, 2))
		// The player to move at an even number wins every draw.
		favoured := func(n int) game.Outcome { return game.Outcome(1 - 2*(n%2)) }
		source := "from grundy import *\n@instead_of_draw\ndef award(n): return LOSS if n % 2 else WIN\n"
		drawn := 2 + chance.IntN(size)
		source += fmt.Sprintf("def result(n): return DRAW if n == %d else None\ndef moves(n):\n", drawn)
		nodes := map[string]*plainNode{}
		for n := range size {
			node := &plainNode{outcome: game.Loss}
			nodes[strconv.Itoa(n)] = node
			for range chance.IntN(4) {
				to := chance.IntN(size)
				again := to%2 == n%2
				source += fmt.Sprintf("    if n == %d: yield Move(%d, again=%d == %d)\n", n, to, to%2, n%2)
				node.next, node.again = append(node.next, strconv.Itoa(to)), append(node.again, again)
			}
			// Each node starts as the favoured side's. Minimax then takes those where the other forces a win.
			if n == drawn {
				node.next = nil
			}
			if n == drawn || node.next != nil {
				node.outcome = favoured(n)
			}
		}
		minimax(nodes)
		s := openRules(t, source+"    return\n", Options{Evaluate: seed%2 == 0})
		for n := range size {
			text := strconv.Itoa(n)
			want := nodes[text].outcome
			checkAnswer(t, s, text, Query{Best: 1, Quick: true}, want)
			a := checkAnswer(t, s, text, Query{All: true}, want)
			if a.WasDraw {
				awarded++
			}
			for i, choice := range a.Choices {
				isBest := i < a.Best
				if choice.Next.Outcome != nodes[s.Rules.Text(choice.To)].outcome ||
					want == game.Win && isBest != (choice.Worth.Outcome == game.Win) {
					t.Fatalf("move %d from %d is %+v, in\n%s", i, n, choice, source)
				}
			}
		}
		checkAnswer(t, savedAndOpened(t, s, "1"), "1", Query{Best: 1}, nodes["1"].outcome)
	}
	if awarded == 0 {
		t.Error("no position was a draw")
	}
}

// The rewording that the error suggests must rank first by the win, and then by the lead in points.
func TestRandomWinThenPoints(t *testing.T) {
	const size, big = 12, 1_000_000_000_000
	for seed := range uint64(randomGames(6)) {
		chance := rand.New(rand.NewPCG(seed, 3))
		source := "from grundy import Move\nscoring = True\nBIG = 10**12\n" +
			"def result(n): return -BIG if n == 0 else None\ndef moves(n):\n"
		values := [][]int64{{int64(game.Loss), 0}} // the outcome and the lead
		for n := 1; n < size; n++ {
			var worths [][]int64
			for range 1 + chance.IntN(3) {
				to, points := chance.IntN(n), chance.Int64N(50)
				source += fmt.Sprintf("    if n == %d: yield Move(%d, points=%d)\n", n, to, points)
				worths = append(worths, []int64{-values[to][0], points - values[to][1]})
			}
			values = append(values, slices.MaxFunc(worths, slices.Compare))
		}
		s := openRules(t, source, Options{})
		for n, want := range values {
			a := solved(t, s, position(t, s, strconv.Itoa(n)))
			if got := []int64{int64(a.Outcome), a.Score.Int64() - int64(a.Outcome)*big}; !slices.Equal(got, want) {
				t.Fatalf("%d gives %v; want %v, in\n%s", n, got, want, source)
			}
		}
	}
}

// A game this large is swept, and so takes its verdicts from other machine code.
func TestPlainResultInASweep(t *testing.T) {
	const moves = "def moves(n):\n    return [n - k for k in (2, 5, 7) if k <= n%s]\n"
	with := openRules(t, "from grundy import LOSS\ndef result(n): return LOSS if n < 4 else None\n"+
		fmt.Sprintf(moves, ""), Options{})
	without := openRules(t, fmt.Sprintf(moves, " and n >= 4"), Options{})
	for _, text := range []string{"300003", "300001", "300000 + 77"} {
		got, want := solved(t, with, position(t, with, text)), solved(t, without, position(t, without, text))
		if got.Value != want.Value || got.Grundy == game.None {
			t.Errorf("%s has %+v; want %+v", text, got.Value, want.Value)
		}
	}
	if !with.solver.Load().Swept() {
		t.Error("the game was not swept")
	}
}

func TestWhichResultsKeepGrundyValues(t *testing.T) {
	const alone, inSums = "def moves(n): return []\n", "def moves(n): return [Sum(0, 0)]\n"
	for _, c := range []struct {
		result        string
		alone, inSums bool
	}{
		{"def result(n):\n    'Over?'\n    if n == 0:\n        return LOSS\n    return None", true, true},
		{"import grundy\nresult = lambda n: grundy.LOSS if not n else None", true, true},
		{"def result(n): return Outcome.LOSS if len(n) < 1 or all(x == 0 for x in n) else None", true, true},
		{"def result(n): return LOSS if len(list(moves(n))) == 0 else None", true, true},
		{"def result(n): return LOSS if n == 1 else None", true, false},
		{"def result(n): return LOSS if min(n) == 0 else None", true, false},
		{"def result(n): return LOSS if 'XXX' in n else None", false, false},
		{"def result(n): return LOSS if n & n >> 1 else None", false, false},
		{"@ends_part\ndef result(n):\n    for k in n:\n        if k: return LOSS", true, true},
		{"def result(n): return WIN if n == 0 else None", false, false},
		{"def result(n): return {0: LOSS}.get(n)", false, false},
		{"LOSS = WIN\ndef result(n): return LOSS if n == 0 else None", false, false},
		{"def result(n, LOSS=WIN): return LOSS if n == 0 else None", false, false},
		{"def flip():\n    global LOSS\n    LOSS = WIN\ndef result(n): return LOSS if n == 0 else None", false, false},
		{"import functools\ndef flip(f): return functools.wraps(f)(lambda n: f(n) and WIN)\n" +
			"@flip\ndef result(n): return LOSS if n == 0 else None", false, false},
	} {
		for moves, want := range map[string]bool{alone: c.alone, inSums: c.inSums} {
			s := openRules(t, "from grundy import *\n"+moves+c.result+"\n", Options{})
			if keeps := !s.Rules.Traits.Judged; keeps != want {
				t.Errorf("Grundy values are kept: %v; want %v, in\n%s", keeps, want, s.Source)
			}
		}
	}
}
