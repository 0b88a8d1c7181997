package board

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/games"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules"
	"github.com/grundy-dev/grundy/internal/rules/input"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/session/match"
)

// table is a match that is drawn afresh at each turn, as the server does.
type table struct {
	*testing.T
	match *match.Match
}

// open starts a built-in game, or else the rules that are given. In a partizan game, Right moves first.
func open(t *testing.T, nameOrRules, position string) table {
	t.Helper()
	source := games.Source(nameOrRules)
	if source == nil {
		source = []byte(nameOrRules)
	}
	s, err := session.OpenSource(t.Context(), "game.py", source, session.Options{})
	if err == nil && s.Rules.Traits.Partizan {
		s.Close()
		s, err = session.OpenSource(t.Context(), "game.py", source, session.Options{Turn: game.Right})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	start, err := s.Position(t.Context(), input.Fields(position), false)
	if err != nil {
		t.Fatal(err)
	}
	return table{t, match.New(s, start, 1)}
}

func (t table) try() (*Artist, *Board, *match.Menu, error) {
	menu, err := t.match.Menu(t.Context())
	if err != nil {
		return nil, nil, nil, err
	}
	artist, err := New(t.Context(), t.match, menu.Moves, Options{Names: [2]string{"You", "Machine"}})
	if err != nil {
		return nil, nil, nil, err
	}
	drawn, err := artist.Draw(t.Context(), len(t.match.Turns), menu.Moves)
	return artist, drawn, menu, err
}

func (t table) draw() (*Board, *match.Menu) {
	t.Helper()
	_, drawn, menu, err := t.try()
	if err != nil || drawn == nil {
		t.Fatalf("%s has no board: %v", t.match.Rules.Text(t.match.Now.State), err)
	}
	return drawn, menu
}

func (t table) moveOf(way Way, menu *match.Menu) rules.Move {
	t.Helper()
	move, err := t.match.Read(t.Context(), menu.ExactVariant(way.Move, way.Part, way.Mirrored), menu)
	if err != nil {
		t.Fatal(err)
	}
	return move
}

// click makes the only move that has some clicks, and gives its name. Semicolons part the names of the cells.
func (t table) click(cells string) string {
	t.Helper()
	drawn, menu := t.draw()
	hasName := func(click []int, name string) bool {
		return slices.ContainsFunc(click, func(cell int) bool { return drawn.Cells[cell].Name == name })
	}
	var found []Way
	for _, way := range drawn.Ways {
		if slices.EqualFunc(way.Clicks, strings.Split(cells, "; "), hasName) {
			found = append(found, way)
		}
	}
	if len(found) != 1 {
		t.Fatalf("%q makes %d moves, of %+v, on\n%s", cells, len(found), drawn.Ways, drawn.Text())
	}
	t.match.Play(t.moveOf(found[0], menu))
	return found[0].Name
}

// example is a game, some moves by clicks, the name of the last of those, and the board that they leave.
type example struct {
	name, game, position string
	clicks               []string
	lastMove, board      string
}

const lineOfThree = `
from grundy import LOSS
def start(): return (".",) * 9, "x"
def result(cells, turn):
    if cells[0] == cells[4] == cells[8] != ".": return LOSS
def moves(cells, turn):
    return [(cells[:i] + (turn,) + cells[i + 1:], "o" if turn == "x" else "x") for i in range(9) if cells[i] == "."]
`

var examples = []example{
	{"a parameter that never changes is no heap",
		"def moves(n, m): return [(n - k, m) for k in range(1, min(n, m) + 1)]",
		"5 3", []string{"heap, stone 4"}, "take 2 from the heap", "heap (3) o o o / m = 3"},
	{"a limit is no heap either", "def moves(n, most): return [(n - k, 2 * k) for k in range(1, min(n, most) + 1)]",
		"6 2", []string{"heap, stone 5"}, "take 2 from the heap", "heap (4) o o o o / 4 / most"},
	{"heaps that the rules sort",
		"def moves(*h): return [sorted(h[:i] + (k,) + h[i + 1:]) for i in range(len(h)) for k in range(h[i])]",
		"2 3 3", []string{"heap 3, stone 2"}, "take 2 from heap 3", "heap 1 (1) o / heap 2 (2) o o / heap 3 (3) o o o"},
	{"stones that go from heap to heap", "staircase-nim",
		"1 2", []string{"step 2, stone 2"}, "move 1 from step 2", "step 1 (2) o o / step 2 (1) o"},
	{"the second of two equal heaps", "def moves(n): return range(n)",
		"2 + 2", []string{"heap 2, stone 2"}, "take 1 from heap 2", "heap 1 (2) o o / heap 2 (1) o"},
	{"a row, from the end that the rules do not list", "dawsons-chess",
		"7", []string{"row, square 5"}, "take 3 from the row, leaving 3 + 1", "row 1 (3) . . . / row 2 (1) ."},
	{"a split, from the end that the rules do not list", "grundys-game", "5", []string{"heap, stone 4"},
		"split the heap into 3 + 2", "heap 1 (3) o o o / heap 2 (2) o o"},
	{"cards from either end", "def moves(*row): return [row[1:], row[:-1]] if row else []",
		"4 9 2", []string{"place 3"}, "take 2 (place 3)", "4 9 / 1 2"},
	{"a string", `def moves(s: str): return [s[:i] + "--" + s[i + 2:] for i in range(len(s)) if s[i:i + 2] == "++"]`,
		"++++", []string{"place 2; place 3"}, "place 2 and place 3", "+ - - + / 1 2 3 4"},
	{"a flat list that is a square, and its winning line", lineOfThree, "", []string{"a1", "b1", "b2", "c1", "c3"},
		"c3", "a b c / 1 x o o / 2 . x . / 3 . . x / turn = 'o' / the winning line: a1, b2, c3"},
	{"sides that the rules exchange keep their places",
		"def moves(mine, theirs): return [(theirs, mine - k) for k in (1, 2) if k <= mine]",
		"4 7", []string{"You, stone 4"}, "take 1 from You", "You (3) o o o / Machine (7) o o o o o o o"},
	{"marks that the rules exchange keep their owners", `
def moves(s: str):
    flip = str.maketrans("xo", "ox")
    return [(s[:i] + ".x" + s[i + 2:]).translate(flip) for i in range(len(s)) if s[i:i + 2] == "x."]`,
		"x..o..x.o.", []string{"place 1; place 2"}, "place 1 to place 2", ". x . o . . x . o . / 1 2 3 4 5 6 7 8 9 10"},
	{"a set of cells that falls into regions, and its dominoes", `
from grundy import Sum
def start(): return frozenset((r, c) for r in range(2) for c in range(4))
def moves(cells):
    for r, c in sorted(cells):
        if (r + 1, c) in cells:
            rest = cells - {(r, c), (r + 1, c)}
            yield Sum(frozenset(p for p in rest if p[1] < c), frozenset(p for p in rest if p[1] > c))`,
		"", []string{"row 0 column 1; row 1 column 1", "row 0 column 3; row 1 column 3"},
		"row 0 column 3 and row 1 column 3", "0 1 2 3 / 0 . ^ . ^ / 1 . v . v"},
	{"a show that draws a grid of bits", `
def moves(mask): return [mask | 1 << i for i in range(4) if not mask >> i & 1]
def show(mask):
    rows = [" | ".join("Z" if mask >> 2 * r + c & 1 else " " for c in range(2)) for r in range(2)]
    return "\n--+---\n".join(rows) + "\nany square will do"`,
		"0", []string{"b1"}, "b1", "a b / 1 . Z / 2 . . / any square will do"},
	{"a token on a graph", "def moves(edges, at): return [(edges, v) for u, v in edges if u == at]",
		"((1,2),(1,3),(3,4)) 1", []string{"vertex 3"}, "move to vertex 3",
		"vertices: 1 2 3 (●) 4 / edges: 1-2 1-3 3-4"},
	{"edges that are cut", "def moves(edges): return [edges - {e} for e in edges]",
		"{(1,2),(2,3),(1,3)}", []string{"edge 1-3"}, "edge 1-3", "edges: 1-2 2-3"},
	{"edges that the players add, whatever their name", `
def start(): return frozenset(), frozenset()
def moves(mine, theirs):
    return [(theirs, mine | {(a, b)}) for b in range(4) for a in range(b) if (a, b) not in mine | theirs]`,
		"", []string{"vertex 0; vertex 2", "vertex 1; vertex 3"}, "join 1 and 3",
		"vertices: 0 1 2 3 / edges: 0-2 (A) 1-3 (B)"},
	{"a total on a track", "def moves(total): return [total + k for k in (1, 2) if total + k < 5]",
		"0", []string{"total 2"}, "move to total 2", ". . ● . . / 0 1 2 3 4"},
	{"coins on a strip", `
def moves(a: list):
    return [a[:i] + (to,) + a[i + 1:] for i in range(len(a)) for to in range(a[i - 1] + 1 if i else 0, a[i])]`,
		"1 4", []string{"place 4; place 2"}, "place 4 to place 2", ". ● ● . . / 0 1 2 3 4"},
	{"cards that two players pick", `
def start(): return (), ()
def moves(me, you): return [(you, tuple(sorted(me + (c,)))) for c in (2, 4, 6, 8) if c not in me + you]`,
		"", []string{"6", "2"}, "2", "B . A . / 2 4 6 8"},
	{"a token and its trail", `
def start(): return 0, 0, {(0, 0)}
def moves(x, y, seen): return [(a, b, seen | {(a, b)}) for a, b in {(1 - x, y), (x, 1 - y)} - seen]`,
		"", []string{"row 0 column 1"}, "move to row 0 column 1", "0 1 / 0 # ● / 1 . ."},
	{"a bar", "def moves(w, h): return [(i, h) for i in range(1, w)] + [(w, i) for i in range(1, h)]",
		"4 2", []string{"row 1 column 3"}, "cut after column 2", "1 2 / 1 . . / 2 . ."},
	{"rows in one string", `def moves(s: str): return [s[:i] + "x" + s[i + 1:] for i in range(len(s)) if s[i] == "."]`,
		"..../....", []string{"b2"}, "b2", "a b c d / 1 . . . . / 2 . x . ."},
	{"rows that the rules crop to what is left", `
from grundy import Sum
def moves(s: str):
    width = len(s) // 2
    for c in range(width):
        yield Sum(*["." * w + "|" + "." * w for w in (c, width - 1 - c) if w])`,
		".....|.....", []string{"c1; c2"}, "c1 and c2", "part 1 part 2 / a b a b / 1 . . 1 . . / 2 . . 2 . ."},
	{"a corner takes all beyond it", "chomp",
		"3 3", []string{"row 2 column 2"}, "eat row 2 column 2", "1 2 3 / 1 X # # / 2 # / 3 # / X is the poison."},
	{"stalks stand on one ground", "hackenbush", "LRL RL", []string{"edge 1-2"}, "cut 1R2",
		"edges: 0-1 (L) 0-4 (R) 4-5 (L)"},
	{"a cut from the side that the rules do not list", "cutcake", "3 1", []string{"row 3 column 1"},
		"cut after row 2", "part 1 part 2 / 1 1 / 1 . 1 . / 2 ."},
	{"three clicks, the last on the first one's square", "amazons", "L. .R",
		[]string{"b2; b1; b2"}, "b2-b1/b2", "a b / 1 L R / 2 . #"},
	{"anywhere in a column", "connect-four", "2 2", []string{"column 2", "column 2"}, "column 2", "1 2 / . O / . X"},
	{"a chain between two edges", "hex",
		"2", []string{"b1", "a1", "a2"}, "a2", "a b / 1 O X / 2 X . / the winning line: b1, a2"},
	{"pits do not change sides, and stores hold the points", "kalah", "2 2",
		[]string{"You: pit 2"}, "sow pit 2, scoring 1", "Machine / 2 1 / (2) (3) / (0) (1) / (2) (0) / 1 2 / You"},
}

// oneLine writes a board's text with single spaces, and a slash between its lines.
func oneLine(b *Board) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(b.Text(), "\n", " / ")), " ")
}

func TestExamples(t *testing.T) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			table, name := open(t, e.game, e.position), ""
			for _, cells := range e.clicks {
				name = table.click(cells)
			}
			if name != e.lastMove {
				t.Errorf("the move is %q, want %q", name, e.lastMove)
			}
			if drawn, _ := table.draw(); oneLine(drawn) != e.board {
				t.Errorf("got  %s\nwant %s", oneLine(drawn), e.board)
			}
		})
	}
}

// walk plays at random, and checks at each turn that every move has a way which makes that move and no other.
func (t table) walk(chance *rand.Rand) {
	const mostTurns = 3
	for range mostTurns {
		drawn, menu := t.draw()
		hasWay := map[int]bool{}
		for _, way := range drawn.Ways {
			hasWay[way.Move] = true
			if got, want := t.moveOf(way, menu).To.Key(), menu.Moves[way.Move].To.Key(); got != want {
				t.Fatalf("%+v makes another move", way)
			}
			for _, cells := range way.Clicks {
				isGone := func(cell int) bool { return drawn.Cells[cell].Gone }
				if len(cells) == 0 || slices.ContainsFunc(cells, isGone) {
					t.Fatalf("%+v cannot be clicked on\n%s", way, drawn.Text())
				}
			}
		}
		names := slices.Sorted(slices.Values(drawn.MoveNames(len(menu.Moves))))
		if len(hasWay) != len(menu.Moves) || len(slices.Compact(names)) != len(menu.Moves) {
			t.Fatalf("the %d moves have the ways %+v", len(menu.Moves), drawn.Ways)
		}
		if len(menu.Moves) == 0 {
			return
		}
		t.match.Play(t.moveOf(drawn.Ways[chance.IntN(len(drawn.Ways))], menu))
	}
}

func TestEveryMoveHasAWayAndANameOfItsOwn(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) { open(t, e.game, e.position).walk(chance) })
	}
	for _, name := range games.Names() {
		_, line, _ := strings.Cut(string(games.Source(name)), "\nExample: grundy solve ")
		line, _, _ = strings.Cut(line, "\n")
		_, position, _ := strings.Cut(line, " ")
		t.Run(name, func(t *testing.T) { open(t, name, position).walk(chance) })
		// What a student's copy gets, once its drawing is deleted.
		undeclared := strings.Replace(string(games.Source(name)), "@draws_board", "", 1)
		t.Run(name+" undeclared", func(t *testing.T) { open(t, undeclared, position).walk(chance) })
	}
}

func TestSidesGoByWhoIsToMove(t *testing.T) {
	artist, _, _, err := open(t, "tictactoe", "X........").try()
	if err != nil {
		t.Fatal(err)
	}
	want := Side{Number: 2, Name: "O", Goal: "make three in a row", Piece: "O", Look: Ring}
	if got := artist.Sides(); got[0] != want || got[1].Name != "X" {
		t.Errorf("got %+v", got)
	}
	artist, _, _, _ = open(t, "clobber", "XO").try()
	if got := artist.Sides()[0]; got.Name != "Right" || got.Piece != "O" || got.Number != 2 {
		t.Errorf("in a partizan game, got %+v", got)
	}
	const cutOwn = `
def left(*edges): return [edges[:i] + edges[i + 1:] for i in range(len(edges)) if edges[i][2] == "L"]
def right(*edges): return [edges[:i] + edges[i + 1:] for i in range(len(edges)) if edges[i][2] == "R"]`
	artist, _, _, _ = open(t, cutOwn, "(0,1,'L') (1,2,'R')").try()
	if got := artist.Sides(); got[0].Piece != "R" || got[1].Piece != "L" {
		t.Errorf("with the sides' initials, got %+v", got)
	}
	artist, _, _, _ = open(t, lineOfThree, "").try()
	if got := artist.Sides(); got[0].Piece != "x" || got[1].Piece != "o" {
		t.Errorf("without a drawing, got %+v", got)
	}
}

func TestAFaultyDrawingIsExplained(t *testing.T) {
	for drawing, want := range map[string]string{
		`"a picture"`:                 "is not a board",
		`Heaps([-1])`:                 "cannot hold -1",
		`Row("ab", players=["only"])`: "two players",
		`Row("ab", turn=2)`:           "turn cannot be 2",
		`Network([(1,)])`:             "(1,) is not an edge",
		`Row("ab", players=[Player("X", joins="up"), "O"])`: `cannot join "up"`,
	} {
		source := "from grundy import *\ndef moves(n): return []\n@draws_board\ndef draw(n): return " + drawing
		if _, _, _, err := open(t, source, "1").try(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", drawing, err, want)
		}
	}
}

func TestEmptyDrawingsDoNoHarm(t *testing.T) {
	for _, drawing := range []string{
		`Squares([])`, `Squares([[]], line=3)`, `Hexagons([[]], players=[Player("X", joins="left-right"), "O"])`,
		`Heaps([])`, `Row([], line=[5, "z9"])`, `Pits([], [])`, `Pits([n], [1, 2, 3])`,
		`Network([])`, `Network([(n, n)])`,
		`Squares(["."] * n) if n > 1 else Row("a")`,
	} {
		source := "from grundy import *\ndef moves(n): return range(n)\n@draws_board\ndef draw(n): return " + drawing
		t.Run(drawing, func(t *testing.T) { open(t, source, "3").walk(rand.New(rand.NewPCG(1, 2))) })
	}
}

func TestADrawingCannotDisturbTheMoves(t *testing.T) {
	const source = `
from grundy import Heaps, draws_board
takes = [1]
def moves(n): return [n - k for k in takes if k <= n]
@draws_board
def draw(n):
    takes.append(2)
    return Heaps(n)`
	table := open(t, source, "5")
	table.draw()
	if _, menu := table.draw(); len(menu.Moves) != 1 {
		t.Errorf("there are now %d moves", len(menu.Moves))
	}
}
