package solve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/solve/layers"
)

// fakeCluster keeps pieces in a map, and runs each round on one Worker, from the last step to the first.
type fakeCluster struct {
	pieces      map[string][]byte
	worker      *layers.Worker
	rounds      int
	beforeRound func() error
}

func newFakeCluster(t *testing.T, g game.Game) *fakeCluster {
	c := &fakeCluster{pieces: map[string][]byte{}, beforeRound: func() error { return nil }}
	c.worker = layers.NewWorker(g, c, 1<<30)
	t.Cleanup(c.worker.Close)
	return c
}

func (c *fakeCluster) Tasks() int          { return 3 }
func (c *fakeCluster) Memory() int64       { return 0 } // so that parts are tiny
func (c *fakeCluster) Room() (int64, bool) { return 400_000, true }

func (c *fakeCluster) Write(name string, write func(io.Writer) error) error {
	var piece bytes.Buffer
	if err := write(&piece); err != nil {
		return err
	}
	c.pieces[name] = piece.Bytes()
	return nil
}

type openPiece struct{ *bytes.Reader }

func (openPiece) Close() error { return nil }

func (c *fakeCluster) Open(name string) (layers.Piece, error) {
	piece, exists := c.pieces[name]
	if !exists {
		return nil, fs.ErrNotExist
	}
	return openPiece{bytes.NewReader(piece)}, nil
}

func (c *fakeCluster) Remove(name string) error {
	delete(c.pieces, name)
	return nil
}

func (c *fakeCluster) Run(ctx context.Context, round layers.Round) (results [][]byte, err error) {
	c.rounds++
	if err := c.beforeRound(); err != nil {
		return nil, err
	}
	results = make([][]byte, round.Steps)
	for step := round.Steps - 1; step >= 0 && err == nil; step-- {
		results[step], err = c.worker.Do(ctx, round.Data, step)
	}
	return results, err
}

// damage flips a bit of some piece other than the plan, cuts it short, removes it, or puts another in its place.
func (c *fakeCluster) damage(chance *rand.Rand) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(c.pieces)), func(name string) bool { return name == "plan" })
	if len(names) == 0 {
		return
	}
	name := names[chance.IntN(len(names))]
	piece := slices.Clone(c.pieces[name])
	switch kind := chance.IntN(4); {
	case kind == 0 && len(piece) > 0:
		piece[chance.IntN(len(piece))] ^= 1 << chance.IntN(8)
		c.pieces[name] = piece
	case kind == 1:
		c.pieces[name] = piece[:len(piece)/2]
	case kind == 2:
		c.pieces[name] = c.pieces[names[chance.IntN(len(names))]]
	default:
		delete(c.pieces, name)
	}
}

func (c *fakeCluster) account(t *testing.T, g game.Game, roots []game.State) (string, error) {
	s := New(g, game.Limits{})
	defer s.Close()
	s.Cluster = c
	return account(t, s, roots)
}

func TestAClusterOutlivesDamageAndKills(t *testing.T) {
	for seed := range trials(4) {
		g := randomStones(5 * seed)
		t.Run(fmt.Sprintf("%+v", g), func(t *testing.T) {
			want, _ := searched(t, g, g.root())
			chance := rand.New(rand.NewPCG(seed, 8))
			c := newFakeCluster(t, g)
			c.beforeRound = func() error {
				if c.rounds < 40 && chance.IntN(2) == 0 {
					c.damage(chance)
				}
				if chance.IntN(7) == 0 {
					return errKilled
				}
				return nil
			}
			got, err := c.account(t, g, g.root())
			for errors.Is(err, errKilled) {
				got, err = c.account(t, g, g.root())
			}
			if err != nil || got != want {
				t.Fatalf("got %.200s, %v; want %.200s", got, err, want)
			}

			// A finished folder needs no round, until it is damaged.
			c.beforeRound = func() error { return errKilled }
			if got, err := c.account(t, g, g.root()); err != nil || got != want {
				t.Fatalf("once finished, got %.200s, %v", got, err)
			}
			c.beforeRound = func() error { return nil }
			for range 5 {
				c.damage(chance)
			}
			if got, err := c.account(t, g, g.root()); err != nil || got != want {
				t.Fatalf("once damaged, got %.200s, %v", got, err)
			}
			for name := range c.pieces {
				if strings.HasSuffix(name, "moves") || strings.HasSuffix(name, "answers") {
					t.Errorf("%s is left", name)
				}
			}
		})
	}
}

func TestAClusterTakesTwoRoundsALayer(t *testing.T) {
	g := stones{cells: 12}
	c := newFakeCluster(t, g)
	if _, err := c.account(t, g, g.root()); err != nil || c.rounds > 2*(g.cells+1)+2 {
		t.Errorf("got %v after %d rounds", err, c.rounds)
	}
}

func TestAClusterRefusesWhatItCannotShare(t *testing.T) {
	roundAndRound := counter{steps: func(n int64, to []int64) []int64 { return append(to, (n+1)%3, 5) }}
	cyclic := stones{cells: 12, rareCycle: true}
	cases := map[string]struct {
		game game.Game
		root game.State
	}{
		"play goes on too long":       {roundAndRound, game.State{{1}}},
		"its first position is a sum": {roundAndRound, game.State{{1}, {2}}},
		"one way with every move":     {cyclic, cyclic.root()[0]},
	}
	for want, c := range cases {
		_, err := newFakeCluster(t, c.game).account(t, c.game, []game.State{c.root})
		if err == nil || diag.From(err).Fix == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
