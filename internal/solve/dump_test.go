package solve

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/game/gametest"
)

// errKilled stands for the death of a process, just after a checkpoint.
var errKilled = errors.New("killed")

// restored gives a solver that has read a dump, which may be empty.
func restored(t *testing.T, g game.Game, threads int, dump *bytes.Buffer) *Solver {
	t.Helper()
	s := New(g, game.Limits{Threads: threads})
	if err := s.Restore(dump); err != nil {
		t.Fatal(err)
	}
	return s
}

// account solves the roots, and writes out their values and then all that the solver knows.
func account(t *testing.T, s *Solver, roots []game.State) (string, error) {
	t.Helper()
	values, err := s.Solve(t.Context(), roots)
	if err != nil {
		return "", err
	}
	all := map[string]string{}
	var last game.Position
	err = s.Each(t.Context(), func(p game.Position, v game.Value, first bool) error {
		if !first && game.Order(last, p) >= 0 {
			return fmt.Errorf("%v follows %v", p, last)
		}
		all[fmt.Sprint(p)] = fmt.Sprint(v)
		last = slices.Clone(p)
		return nil
	})
	return fmt.Sprint(values, all), err
}

func killAtSecondCheckpoint(s *Solver, dump *bytes.Buffer) {
	saves := 0
	s.Checkpoint = &Checkpoint{Save: func() error {
		// The parts of a sum are solved again before its whole goes on.
		if s.Wholes() && s.graph != nil {
			return nil
		}
		saves++
		if saves < 2 {
			return nil
		}
		return cmp.Or(s.Dump(dump), errKilled)
	}}
}

// Each solver is killed at its second checkpoint, and the next takes over.
func TestGraphsAndWholeSumsResume(t *testing.T) {
	inGraphs, inWholes := 0, 0
	for seed := range uint64(1500) {
		chance := rand.New(rand.NewPCG(seed, 4))
		sizes := 8
		if seed%3 == 2 {
			sizes = 200
		}
		g := gametest.Random(chance, 4+chance.IntN(sizes))
		root := []game.State{g.RandomState(chance)}
		steady := New(g, game.Limits{})
		want, err := account(t, steady, root)
		steady.Close()
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}

		var dump bytes.Buffer
		var got string
		for err = errKilled; errors.Is(err, errKilled); {
			s := restored(t, g, 1+int(seed%2), &dump)
			if s.graph != nil {
				inGraphs++
			} else if s.Wholes() {
				inWholes++
			}
			killAtSecondCheckpoint(s, &dump)
			got, err = account(t, s, root)
			s.Close()
		}
		if err != nil || got != want {
			t.Fatalf("seed %d: got %.200s, %v; want %.200s", seed, got, err, want)
		}
	}
	if inGraphs < 100 || inWholes < 5 {
		t.Errorf("only %d resumed in a graph, and %d in whole sums", inGraphs, inWholes)
	}
}
