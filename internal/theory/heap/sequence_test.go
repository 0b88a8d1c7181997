package heap

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// plain computes values from the definition.
func plain(g Game, count int) []uint16 {
	values, seen := make([]uint16, count), make([]int, 1<<16)
	for n := range values {
		some := false
		option := func(v uint16) { seen[v], some = n+1, true }
		if g.leavesNone(n) {
			option(map[bool]uint16{true: 1}[g.Misere])
		}
		for _, take := range g.takes(count) {
			if take < n {
				option(values[n-take])
			}
		}
		for _, take := range g.Leaves[2] {
			for a := 1; 2*a < n-take || 2*a == n-take && !g.Unequal; a++ {
				seen[values[a]^values[n-take-a]] = n + 1
			}
		}
		for _, take := range g.Leaves[3] {
			for a := 1; 3*a <= n-take; a++ {
				for b := a; a+2*b <= n-take; b++ {
					option(values[a] ^ values[b] ^ values[n-take-a-b])
				}
			}
		}
		for seen[values[n]] == n+1 {
			values[n]++
		}
		if (g.Outcomes || g.Misere) && values[n] > 0 || g.Misere && !some {
			values[n] = 1
		}
	}
	return values
}

func parse(t *testing.T, code string) Game {
	t.Helper()
	g, err := Parse(code)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func extended(t *testing.T, g Game, count int) *Sequence {
	t.Helper()
	s := New(g, nil, game.Limits{})
	if err := s.Extend(context.Background(), count); err != nil {
		t.Fatal(err)
	}
	return s
}

func firstDifference(a, b []uint16) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return i
		}
	}
	return -1
}

func TestKernelsAgainstTheDefinition(t *testing.T) {
	chance, sparse, periodic := rand.New(rand.NewPCG(4, 4)), 0, 0
	games := []Game{GrundysGame, {Squares: true}, {Squares: true, Outcomes: true}, {Squares: true, Misere: true}, parse(t, "0.6"), parse(t, "0.16"), parse(t, "0.376")}
	for i := range 150 {
		code := fmt.Sprintf("%d.%03o", 4*(chance.IntN(5)/4), chance.IntN(4096))
		if i%5 == 0 {
			code = fmt.Sprintf("%x.%02x", 4*(chance.IntN(8)/5), chance.IntN(256))
		}
		takes := make([]int, 1+chance.IntN(4)+i%3/2*100)
		for k := range takes {
			takes[k] = 1 + chance.IntN(30+i%4/3*5000)
		}
		taking := Subtraction(takes)
		taking.Outcomes, taking.Misere = i%7 == 0, i%7 == 1
		games = append(games, parse(t, code), taking)
	}
	for i, g := range games {
		count := 9000
		if g.Leaves[3] != nil {
			count = 250
		} else if i < 7 {
			count = 40_000
		}
		if testing.Short() && i%10 > 0 {
			continue
		}
		want, s := plain(g, count), New(g, nil, game.Limits{Threads: 1 + chance.IntN(3)})
		for len(s.Values) < count {
			if err := s.Extend(context.Background(), min(count, len(s.Values)+1+chance.IntN(count/2))); err != nil {
				t.Fatal(g, err)
			}
			// A proved period must hold for all that follows.
			for n, p := 0, (Period{}); n+p.Length < count; n++ {
				p, _ = s.Period()
				if p.Length > 0 && n+p.Length < count && (want[n] == want[n+p.Length]) != (n >= p.Preperiod) && n >= p.Preperiod-1 {
					t.Fatalf("%v: %+v is wrong at %d", g, p, n)
				}
			}
		}
		if at := firstDifference(s.Values, want); at >= 0 {
			t.Fatalf("%v: heap %d is %d, not %d", g, at, s.Values[at], want[at])
		}
		if s.IsSparse() {
			sparse++
		}
		if _, proved := s.Period(); proved {
			periodic++
		}
	}
	if min(sparse, periodic) < 10 && !testing.Short() {
		t.Errorf("only %d games were sparse, and %d had a period proved", sparse, periodic)
	}
}

// Past the history, bitmaps slide, and 0.376 has distant rare heaps.
func TestSparseAgainstDense(t *testing.T) {
	if testing.Short() {
		t.Skip("long")
	}
	for _, g := range []Game{parse(t, "0.376"), parse(t, "0.56"), GrundysGame} {
		s, chance := extended(t, g, 700_000), rand.New(rand.NewPCG(1, 1))
		for range 2000 {
			if n := chance.IntN(len(s.Values)); s.scanner(0).mex(s, s.Values, n, n, 0) != int(s.Values[n]) {
				t.Fatalf("%v: heap %d is wrong", g, n)
			}
		}
	}
}

func TestAssemblyAgainstItsTwin(t *testing.T) {
	chance := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		count, most := chance.IntN(300), 1<<(1+chance.IntN(15))
		x, y, v := make([]uint16, count), make([]uint16, count), uint16(chance.IntN(most))
		for i := range x {
			x[i], y[i] = uint16(chance.IntN(most)), uint16(chance.IntN(most))
		}
		if got, want := findPair(x, y, v), findPairGo(x, y, v); got != want {
			t.Fatalf("findPair: got %d, want %d", got, want)
		}
		var f filter
		var got, want [1 << 16]uint8
		f.add(v, chance.IntN(8))
		markPairs(x, y, &f, &got)
		markPairsGo(x, y, &f, &want)
		for u := range most {
			if got[u] > want[u] || u == int(v) && got[u] != want[u] {
				t.Fatalf("markPairs: %d is marked %d", u, got[u])
			}
		}
		bitmaps, runs := make([]byte, 4096), make([]run, chance.IntN(6))
		for range chance.IntN(1 << chance.IntN(15)) {
			bitmaps[chance.IntN(4096)] |= 1 << chance.IntN(8)
		}
		for r := range runs {
			for i := range runs[r] {
				runs[r][i] = int32(chance.IntN(4000) - 2000)
			}
			runs[r][0] = int32(chance.IntN(8))
		}
		table, offsets := make([]uint32, 200), make([]int32, chance.IntN(5))
		for i := range table {
			table[i] = 1 << chance.IntN(32)
		}
		for i := range offsets {
			offsets[i] = int32(chance.IntN(160) - 80)
		}
		to, twin := options{3: 5}, options{3: 5}
		orOptions(table, 80, offsets, &to)
		orOptionsGo(table, 80, offsets, &twin)
		if to != twin {
			t.Fatalf("orOptions: got %x, want %x", to, twin)
		}
		a, b := row{7: 0xff << 56}, row{7: 0xff << 56}
		if orRuns(bitmaps, 2000, runs, &a) != orRunsGo(bitmaps, 2000, runs, &b) || a != b {
			t.Fatalf("orRuns: got %x, want %x", a, b)
		}
	}
}

func TestTraps(t *testing.T) {
	if at := firstDifference(extended(t, parse(t, "0.161"), 600).Values, extended(t, parse(t, "0.36"), 600).Values); at != 519 {
		t.Errorf("0.161 and 0.36 first differ at %d", at)
	}
	s := extended(t, parse(t, "0.f6"), 2100)
	if p, _ := Observe(s.Values[:1929]); p != (Period{604, 43, 32}) {
		t.Errorf("before it breaks, 0.f6 has %+v", p)
	}
	if _, proved := s.Period(); proved || s.Values[1929] == s.Values[1929-43]+32 {
		t.Error("0.f6 does not break at 1929")
	}
}

// Run with GRUNDY_LONG=1. It takes about a minute.
func TestGrundysGameHasLateRareValues(t *testing.T) {
	if os.Getenv("GRUNDY_LONG") == "" {
		t.Skip("set GRUNDY_LONG=1")
	}
	s := extended(t, GrundysGame, 50_000_000)
	mask, _ := Mask(s.Values)
	var late []int
	for n := 82_861; n < len(s.Values); n++ {
		if !isCommon(s.Values[n], mask) {
			late = append(late, n)
		}
	}
	if len(late) != 13 || late[0] < 47_000_000 {
		t.Errorf("the late rare heaps are %v", late)
	}
}

func TestCheckpoints(t *testing.T) {
	g, path := parse(t, "0.6"), filepath.Join(t.TempDir(), "c")
	if err := extended(t, g, 30_001).Save(path); err != nil {
		t.Fatal(err)
	}
	s := New(g, nil, game.Limits{})
	if err := s.Restore(path); err != nil || len(s.Values) != 30_001 {
		t.Fatalf("%d values were restored: %v", len(s.Values), err)
	}
	if err := s.Extend(context.Background(), 60_000); err != nil || !slices.Equal(s.Values, extended(t, g, 60_000).Values) {
		t.Errorf("a resumed run differs: %v", err)
	}
	whole, _ := os.ReadFile(path)
	changed := func(at int) []byte { return slices.Concat(whole[:at], []byte{whole[at] ^ 2}, whole[at+1:]) }
	for want, saved := range map[string][]byte{
		"not a checkpoint": nil, "wrong length": whole[:len(whole)-1], "checksum": changed(5000), "format 3": changed(8), "of 0.6, not of 0.06": whole,
	} {
		os.WriteFile(path, saved, 0o666)
		if err := New(parse(t, ".060"), nil, game.Limits{}).Restore(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	kayles := New(parse(t, "0.77"), nil, game.Limits{})
	err := kayles.Restore("testdata/kayles.v1.checkpoint") // a file that is missing is no error
	if err != nil || len(kayles.Values) == 0 || !slices.Equal(kayles.Values, plain(kayles.Game, len(kayles.Values))) {
		t.Errorf("a checkpoint of format 1 gives %v, %v", kayles.Values, err)
	}
}
