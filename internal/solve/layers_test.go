package solve

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
	"github.com/grundy-dev/grundy/internal/solve/layers"
)

// stones is a random game in which each move puts a stone on a board, so that it has layers.
type stones struct {
	traits   game.Traits
	cells    int
	seed     uint64
	spelling int
	turns    bool // some moves keep the turn
	pairs    bool // some moves put down two stones, and so pass over a layer
	// A rare move puts down two stones too, or else takes one back. Random play is unlikely to meet it.
	rarePair, rareCycle bool
}

// The ways in which a board is written as a position.
const (
	asBits       = iota // one word, beside one that never changes
	asSparseBits        // a bitboard with holes, in two words
	asWideBits          // a word of cells, and two that are all over their range, so that a key has three
	asLetters           // a word for each cell
	asList              // the cells that have a stone
	asOutgrowing        // with a word that is 0 but on a few boards
	spellings
)

func (g stones) spell(board int64) (p game.Position) {
	switch g.spelling {
	case asSparseBits:
		p = game.Position{0, 0}
		for cell := range g.cells {
			p[cell%2] |= board >> cell & 1 << (cell * 3)
		}
	case asWideBits:
		p = game.Position{board * 0x1e3779b97f4a7c15, board, (board % 7) * -0x61c8864680b583eb}
	case asLetters:
		for cell := range g.cells {
			p = append(p, int64(".x"[board>>cell&1]))
		}
	case asList:
		for cell := range g.cells {
			if board>>cell&1 != 0 {
				p = append(p, int64(cell))
			}
		}
	case asOutgrowing:
		p = game.Position{0, board}
		if board%1021 == 1020 {
			p[0] = -board << 20
		}
	default:
		p = game.Position{board, -3}
	}
	return p
}

func (g stones) boardOf(p game.Position) (board int64) {
	switch g.spelling {
	case asSparseBits:
		for cell := range g.cells {
			board |= p[cell%2] >> (cell * 3) & 1 << cell
		}
	case asWideBits, asOutgrowing:
		return p[1]
	case asLetters:
		for cell, letter := range p {
			if letter == 'x' {
				board |= 1 << cell
			}
		}
	case asList:
		for _, cell := range p {
			board |= 1 << cell
		}
	default:
		return p[0]
	}
	return board
}

func (g stones) root() []game.State                                 { return []game.State{{g.spell(0)}} }
func (g stones) Traits() game.Traits                                { return g.traits }
func (g stones) Describe(p game.Position) string                    { return fmt.Sprint(p) }
func (g stones) NewExpander(context.Context) (game.Expander, error) { return g, nil }
func (g stones) Close()                                             {}

// Expand takes several positions, as compiled rules do.
func (g stones) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	for _, p := range positions[:min(len(positions), 50)] {
		g.addNode(g.boardOf(p), out)
	}
	return nil
}

func (g stones) addNode(board int64, out *game.Expansion) {
	chance := rand.New(rand.NewPCG(g.seed, uint64(board))) // the same each time that the position is met
	ends := bits.OnesCount64(uint64(board)) > 2 && chance.IntN(9) == 0
	if ends && g.traits.Judged {
		out.AddFinal(game.FinalOf(game.Outcome(chance.IntN(3)-1)), 0)
		return
	}
	if ends && g.traits.Scoring {
		out.AddFinal(game.FinalPoints, chance.Int64N(9)-4)
		return
	}
	isRare := board%509 == 300
	if isRare && g.rareCycle {
		out.AddMove(game.Move{To: game.State{g.spell(board & (board - 1))}})
	}
	for cell := range g.cells {
		isTaken := board>>cell&1 != 0
		if isTaken || chance.IntN(5) == 0 {
			continue
		}
		next := board | 1<<cell
		if g.pairs && chance.IntN(4) == 0 || g.rarePair && isRare {
			next |= 1 << chance.IntN(g.cells)
		}
		move := game.Move{To: game.State{g.spell(next)}, Again: g.turns && chance.IntN(7) == 0}
		if g.traits.Scoring {
			move.Points = chance.Int64N(1000) - 500
		}
		out.AddMove(move)
	}
	out.EndNode()
	out.Simplify()
}

// randomStones gives each spelling in turn, with the rest by chance.
func randomStones(seed uint64) stones {
	kinds := []game.Traits{{}, {Misere: true}, {Judged: true}, {Scoring: true}}
	chance := rand.New(rand.NewPCG(seed, 7))
	return stones{
		traits: kinds[chance.IntN(len(kinds))], cells: 10 + chance.IntN(3), seed: seed, spelling: int(seed % spellings),
		turns: chance.IntN(3) == 0, pairs: seed/spellings%2 == 1, rarePair: chance.IntN(4) == 0,
	}
}

// trials gives how many random games a test plays. GRUNDY_LONG asks for more.
func trials(usual uint64) uint64 {
	if os.Getenv("GRUNDY_LONG") != "" {
		return 20 * usual
	}
	return usual
}

// searched gives the account of the plain search, and its count of positions.
func searched(t *testing.T, g game.Game, roots []game.State) (string, int64) {
	t.Helper()
	search := New(g, game.Limits{Threads: 1})
	defer search.Close()
	search.notLayered = true
	want, err := account(t, search, roots)
	if err != nil {
		t.Fatal(err)
	}
	return want, search.Positions()
}

// killAtCheckpoint kills a solver at a checkpoint of its layers, after so many others.
func killAtCheckpoint(s *Solver, dump *bytes.Buffer, spared int) {
	saves := 0
	s.Checkpoint = &Checkpoint{Save: func() error {
		saves++
		if s.layered == nil {
			s.Checkpoint.Every = math.MaxInt64 / 2
		} else if saves > spared {
			return cmp.Or(s.Dump(dump), errKilled)
		}
		return nil
	}}
}

// checkLayers holds layers against the search. Each solver of layers is killed after a few rounds,
// and the next takes over. With spill, they have no memory to speak of, so their parts are tiny, and on disk.
func checkLayers(t *testing.T, g game.Game, root game.Position, threads int, spill, isLayered bool) {
	roots := []game.State{{root}}
	want, positions := searched(t, g, roots)

	var dump bytes.Buffer
	s := New(g, game.Limits{Threads: threads})
	defer func() { s.Close() }()
	s.layered = layers.NewJob(root, s.layersConfig())
	solve := func() (string, error) {
		if spill {
			s.layered.SetMemory(0)
		}
		killAtCheckpoint(s, &dump, 4+threads)
		return account(t, s, roots)
	}
	got, err := solve()
	for errors.Is(err, errKilled) {
		s.Close()
		s = restored(t, g, threads, &dump)
		got, err = solve()
	}
	if err != nil || got != want {
		t.Fatalf("got %.200s, %v; want %.200s", got, err, want)
	}
	if s.Positions() != positions || s.Layered() != isLayered {
		t.Errorf("got %d positions of %d, and layered is %v", s.Positions(), positions, s.Layered())
	}
}

func TestLayersAgreeWithTheSearch(t *testing.T) {
	for seed := range trials(2 * spellings) {
		g := randomStones(seed)
		t.Run(fmt.Sprintf("%+v", g), func(t *testing.T) {
			checkLayers(t, g, g.spell(0), 1+int(seed%5)%3, seed%5 != 4, true)
		})
	}
}

func TestLayersOfPackedKeys(t *testing.T) {
	for seed := range trials(4) {
		g := randomStones(seed)
		g.spelling = []int{asLetters, asList, asOutgrowing}[seed%3]
		g.pairs = seed%4 == 0
		t.Run(fmt.Sprintf("%+v", g), func(t *testing.T) {
			packable := &gametest.Packable{Game: g, WordBits: 40}
			s := New(packable, game.Limits{Threads: 2})
			s.layered = layers.NewJob(g.spell(0), s.layersConfig())
			s.layered.SetMemory(0)
			got, err := account(t, s, g.root())
			if want, _ := searched(t, g, g.root()); err != nil || got != want || !s.Layered() {
				t.Errorf("got %.200s, %v; want %.200s", got, err, want)
			}
			s.Close()
			isAlwaysPacked := !g.pairs && !g.rarePair
			if packable.Open.Load() != 0 || isAlwaysPacked && packable.Expanded.Load() == 0 {
				t.Errorf("%d are open, and %d keys were expanded", packable.Open.Load(), packable.Expanded.Load())
			}
		})
	}
}

func TestACycleThatRandomPlayMissesIsLeftToTheGraph(t *testing.T) {
	for seed := range trials(2) {
		g := stones{cells: 12, seed: seed, pairs: seed%2 == 0, rareCycle: true}
		checkLayers(t, g, g.spell(0), 2, true, false)
	}
}

// chain is a game with one line of play, through its positions in order.
type chain []game.Position

func (g chain) Traits() game.Traits                                { return game.Traits{} }
func (g chain) Describe(p game.Position) string                    { return fmt.Sprint(p) }
func (g chain) NewExpander(context.Context) (game.Expander, error) { return g, nil }
func (g chain) Close()                                             {}

func (g chain) Expand(_ context.Context, positions []game.Position, out *game.Expansion) error {
	out.Reset()
	at := slices.IndexFunc(g, func(p game.Position) bool { return slices.Equal(p, positions[0]) })
	if at+1 < len(g) {
		out.AddMove(game.Move{To: game.State{g[at+1]}})
	}
	out.EndNode()
	out.Simplify()
	return nil
}

func TestLayersWithAPositionOfNoWords(t *testing.T) {
	games := map[string]chain{
		"last":   {{3}, {2}, {1}, {}},
		"middle": {{3}, {2}, {}, {1}},
		"first":  {{}, {3}, {2}, {1}},
	}
	for name, g := range games {
		t.Run(name, func(t *testing.T) { checkLayers(t, g, g[0], 1, false, true) })
	}
}

func TestMovesThatPassOverLayersAreSearchedWhileThereIsMemory(t *testing.T) {
	g := stones{cells: 13, pairs: true}
	s := New(g, game.Limits{Threads: 1})
	defer s.Close()
	s.SearchFirst = 100
	s.Checkpoint = &Checkpoint{Every: math.MaxInt64 / 2}
	if _, err := s.Solve(t.Context(), g.root()); err != nil || s.Layered() || !s.notByDepth {
		t.Errorf("layered is %v, and notByDepth is %v: %v", s.Layered(), s.notByDepth, err)
	}
}

func TestFinishedLayersAnswerWithoutTheTable(t *testing.T) {
	g := stones{cells: 8}
	s := New(g, game.Limits{})
	defer s.Close()
	s.layered = layers.NewJob(g.spell(0), s.layersConfig())
	if _, err := s.Solve(t.Context(), g.root()); err != nil {
		t.Fatal(err)
	}
	var states []game.State
	s.Each(t.Context(), func(p game.Position, _ game.Value, _ bool) error {
		states = append(states, game.State{slices.Clone(p)})
		return nil
	})
	table, filled := s.table, s.filledSlots()
	got, err := s.Solve(t.Context(), states)
	if want := solveAll(t, g, game.Limits{}, states...); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if s.table != table || s.filledSlots() != filled {
		t.Error("the table has changed")
	}
}

func TestLayersTakeOverOnlyWhereMemoryIsShort(t *testing.T) {
	g := stones{cells: 15}
	var values []string
	for memory, wantsLayers := range map[int64]bool{1 << 30: false, 1 << 20: true} {
		s := New(g, game.Limits{Threads: 1})
		s.SearchFirst = 1000
		s.limits.Memory = memory // only the choice of method sees this, and not the budget
		s.budget.Take(1 << 19)   // which makes the table seem larger, wherever its memory comes from
		got, err := s.Solve(t.Context(), g.root())
		if err != nil || s.Layered() != wantsLayers {
			t.Errorf("with %d bytes: layered is %v, %v", memory, s.Layered(), err)
		}
		values = append(values, fmt.Sprint(got, s.Positions()))
		s.budget.GiveBack(1 << 19)
		s.Close()
	}
	if values[0] != values[1] {
		t.Errorf("got %s, and %s", values[0], values[1])
	}
}
