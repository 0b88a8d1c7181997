package store

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

var update = flag.Bool("update", false, "write the stored table of this version, if there is none")

// source is what a table is written from.
type source struct {
	runs    [][]game.Position
	valueOf func(game.Position) game.Value
}

func asRun(positions []game.Position) []game.Position {
	slices.SortFunc(positions, game.Order)
	return slices.CompactFunc(positions, slices.Equal)
}

// sample has blocks of every form, and a page. testdata/version2.grundy was written from it, so it must not change.
func sample() source {
	var growing, boards, far, scored []game.Position
	for n := range int64(300) {
		growing = append(growing, game.Position{n * n}, game.Position{n%7 - 3, n / 7}, game.Position{n, 5, n * 1000})
		boards = append(boards, game.Position{4, n * 37 & 0x5555, n * 91 & 0xaaaa, n % 3})
		far = append(far, game.Position{n * 0x0123456789abcdef, -n, n * n * n, 0, 0})
		scored = append(scored, game.Position{n, 1, 1, 1, 1, 1})
	}
	valueOf := func(p game.Position) game.Value {
		switch len(p) {
		case 3:
			return game.Value{Outcome: game.Win, Grundy: p[0] + 1, Remoteness: 2 * p[0]}
		case 5:
			return game.Value{Grundy: game.None, Remoteness: 1, Score: new(big.Int).Lsh(big.NewInt(p[1]), 70)}
		case 6:
			return game.Value{Outcome: game.Loss, Grundy: game.None, Remoteness: game.None, Score: big.NewInt(-p[0])}
		}
		return game.Value{Outcome: game.Outcome(p[0]&1 - 1), Grundy: p[0] & 3, Remoteness: game.None}
	}
	return source{[][]game.Position{asRun(growing), asRun(boards), asRun(far), asRun(scored)}, valueOf}
}

// check holds a table against its source, at each position and at those that differ from one by a bit or in length.
func (s source) check(t *testing.T, table *Table) {
	t.Helper()
	all := asRun(slices.Concat(s.runs...))
	lookUp := func(p game.Position) {
		_, want := slices.BinarySearchFunc(all, p, game.Order)
		got, found, err := table.LookUp(p)
		if err != nil || found != want || found && !isSameValue(got, s.valueOf(p)) {
			t.Fatalf("%v gives %v, %v, %v", p, got, found, err)
		}
	}
	for i, p := range all {
		lookUp(p)
		lookUp(append(slices.Clone(p), 0))
		for at := range p {
			near := slices.Clone(p)
			near[at] ^= 1 << (i % 64)
			lookUp(near)
		}
	}
}

func isSameValue(a, b game.Value) bool {
	haveSameScore := a.Score == b.Score || a.Score != nil && b.Score != nil && a.Score.Cmp(b.Score) == 0
	return a.Outcome == b.Outcome && a.Grundy == b.Grundy && a.Remoteness == b.Remoteness && haveSameScore
}

// unpackedBlocks gives every block of a table.
func unpackedBlocks(t testing.TB, table *Table) (all [][]byte) {
	for _, r := range table.Runs {
		blocks := slices.Clone(r.Blocks)
		for _, page := range r.Pages {
			listed, err := table.readPage(page.extent)
			if err != nil {
				t.Fatal(err)
			}
			blocks = append(blocks, listed...)
		}
		for _, b := range blocks {
			data, err := table.unpack(b.extent)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, data)
		}
	}
	return all
}

func TestStoredTableOfVersion2(t *testing.T) {
	const path = "testdata/version2.grundy"
	s := sample()
	if _, err := os.Stat(path); err != nil && *update {
		if err := os.WriteFile(path, writeTable(t, 1, s.valueOf, s.runs...), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	table, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	s.check(t, table)

	var forms []string
	for _, data := range unpackedBlocks(t, table) {
		decoded, _ := decode(data, table.version)
		keys, hasKeys := decoded.positions.(*keyList)
		forms = append(forms, fmt.Sprint(data[1:3], hasKeys && keys.plan.isWoven))
	}
	slices.Sort(forms)
	want := []string{"[0 0] false", "[1 0] false", "[1 0] true", "[1 1] false"}
	if forms = slices.Compact(forms); !slices.Equal(forms, want) || len(table.Runs[0].Pages) == 0 {
		t.Errorf("its blocks have the forms %q, and its first run has %d pages", forms, len(table.Runs[0].Pages))
	}
}

// randomWords gives a source of one word of a position, which may depend on the word before it.
func randomWords(r *rand.Rand) func(before int64) int64 {
	bases := []int64{0, -100, 'a', math.MinInt64, math.MaxInt64 - listedRange + 1, r.Int64()}
	base := bases[r.IntN(len(bases))]
	mask := int64(r.Uint64() & r.Uint64() & r.Uint64())
	kinds := []func(before int64) int64{
		func(int64) int64 { return base },
		func(int64) int64 { return base + 7*r.Int64N(3) },
		func(int64) int64 { return base + r.Int64N(listedRange) },
		func(int64) int64 { return base + r.Int64N(listedRange+1) },
		func(int64) int64 { return base ^ int64(r.Uint64())&mask },
		func(int64) int64 { return r.Int64N(1 << 12) },
		func(before int64) int64 { return r.Int64N(1<<12) &^ before },
		func(before int64) int64 { return int64(r.Uint64()) & before },
		func(int64) int64 { return int64(r.Uint64()) },
	}
	return kinds[r.IntN(len(kinds))]
}

func TestRandomTables(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 0))
		words := make([]func(int64) int64, 1+r.IntN(5))
		for i := range words {
			words[i] = randomWords(r)
		}
		positions := make([]game.Position, 1+r.IntN(1000))
		for i := range positions {
			var word int64
			for _, next := range words {
				word = next(word)
				positions[i] = append(positions[i], word)
			}
			if seed%4 == 0 {
				positions[i] = positions[i][:1+r.IntN(len(words))]
			}
		}
		spread := uint64(1) << r.IntN(12)
		valueOf := func(p game.Position) game.Value {
			n := int64(uint64(p[len(p)-1]) % spread)
			v := game.Value{Outcome: game.Outcome(n%3 - 1), Grundy: n - 1, Remoteness: n / 2}
			if seed%3 == 0 {
				v.Score = big.NewInt(p[0])
			}
			return v
		}
		s := source{[][]game.Position{asRun(positions)}, valueOf}
		s.check(t, mustRead(t, writeTable(t, 1, valueOf, s.runs...)))
	}
}

// Two sets of cells that share none are as regular as a count in base 3, but only once they are woven.
func TestBitboardsTakeLittleRoom(t *testing.T) {
	const cells = 10
	var positions []game.Position
	for theirs := range int64(1 << cells) {
		for mine := range int64(1 << cells) {
			if mine&theirs == 0 {
				positions = append(positions, game.Position{mine, theirs})
			}
		}
	}
	file := writeTable(t, 1, func(game.Position) game.Value { return game.Value{} }, positions)
	if len(file) > len(positions)/100 {
		t.Errorf("%d positions take %d bytes", len(positions), len(file))
	}
}
