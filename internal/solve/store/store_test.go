package store

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// writeTable gives the bytes of a table that has some runs of positions.
func writeTable(t testing.TB, threads int, valueOf func(game.Position) game.Value, runs ...[]game.Position) []byte {
	t.Helper()
	var file bytes.Buffer
	w := NewWriter(&file, About{Name: "test", Shape: &shape.Shape{}}, threads)
	w.pageBlocks = 2 // so that small tables have pages
	for _, positions := range runs {
		for i, p := range positions {
			if err := w.Add(p, valueOf(p), i == 0); err != nil {
				t.Fatal(err)
			}
		}
	}
	if _, _, err := w.Finish(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func read(file []byte) (*Table, error) { return Read("table", bytes.NewReader(file), int64(len(file))) }

func mustRead(t testing.TB, file []byte) *Table {
	t.Helper()
	table, err := read(file)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func someValue(p game.Position) game.Value {
	return game.Value{Outcome: game.Outcome(p[0]%3 - 1), Grundy: p[0] % 7, Remoteness: game.None}
}

func TestLookUpFindsJustWhatWasWritten(t *testing.T) {
	// Two runs of several blocks each, whose positions lie between one another. The multiples of 3 are left out.
	const end = 3 * (2*blockPositions + 10)
	var ones, twos []game.Position
	for n := int64(0); n < end; n += 3 {
		ones = append(ones, game.Position{n + 1})
		twos = append(twos, game.Position{n + 2})
	}
	file := writeTable(t, 1, someValue, ones, twos)
	if !bytes.Equal(file, writeTable(t, 4, someValue, ones, twos)) {
		t.Error("the file depends on the threads")
	}
	table := mustRead(t, file)
	if table.Positions != int64(len(ones)+len(twos)) {
		t.Errorf("it counts %d positions", table.Positions)
	}
	for n := range int64(end + 5) {
		p := game.Position{n}
		got, found, err := table.LookUp(p)
		if err != nil || found != (n < end && n%3 != 0) || found && got != someValue(p) {
			t.Fatalf("%d gives %v, %v, %v", n, got, found, err)
		}
	}
}

func TestStoredFormat(t *testing.T) {
	lost := func(game.Position) game.Value { return game.Value{Outcome: game.Loss, Remoteness: game.None} }
	file := writeTable(t, 1, lost, []game.Position{{7, 1, 4}, {9, 1, 4}, {8, 2, 4}})
	table := mustRead(t, file)
	b := table.Runs[0].Blocks[0]

	wantBlock := []byte{
		2, asKeys, asIndices,
		10, 0, 3, 14, 2, 2, 2, 2, 2, 1, 8, // the plan: not woven; 7, 8 or 9; 1 or 2; 4
		3, 0, 2, 2, // the gaps between the keys 0, 2 and 1 + 3
		3, 0, 0, 0, // indices
		4, 0, 1, 0, 0, // values
	}
	if got, _ := table.unpack(b.extent); !bytes.Equal(got, wantBlock) {
		t.Errorf("the block is %v", got)
	}
	wantContents := `{"name":"test","rules":"","position":null,"shape":{"kind":0},"positions":3,"runs":[{"low":3,` +
		fmt.Sprintf(`"high":5,"blocks":[{"first":[7,1,4],"offset":20,"size":%d,"checksum":%d}]}]}`, b.Size, b.Checksum)
	if got, _ := table.unpack(decodeTrailer(file[len(file)-trailerSize:])); string(got) != wantContents {
		t.Errorf("the contents are %s", got)
	}
}

func TestDamageIsNamed(t *testing.T) {
	p := game.Position{5}
	file := writeTable(t, 1, someValue, []game.Position{p})
	changedAt := func(at int) []byte {
		changed := slices.Clone(file)
		changed[at]++
		return changed
	}
	for want, damaged := range map[string][]byte{
		"copied as text":     bytes.Replace(file, []byte("\r\n"), []byte("\n"), 1),
		"use a newer Grundy": changedAt(len(Magic)),
		"its end is missing": file[:len(file)-1],
		"its checksum":       changedAt(headSize),
	} {
		table, err := read(damaged)
		if err == nil {
			_, _, err = table.LookUp(p)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamagedPageIsNamed(t *testing.T) {
	positions := sample().runs[0]
	file := writeTable(t, 1, someValue, positions)
	file[mustRead(t, file).Runs[0].Pages[0].Offset]++
	if _, _, err := mustRead(t, file).LookUp(positions[0]); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("got %v", err)
	}
}

// The positions are those of the example in differences.go.
func TestBlockOfVersion1(t *testing.T) {
	decoded, ok := decode([]byte{
		3, 0, 1, 2, // changes
		2, 2, 1, // rises
		5, 3, 7, 1, 4, 1, // rests
		3, 0, 0, 1, // indices
		8, 0, 1, 0, 0, 2, 4, 6, 0, // values
	}, firstVersion)
	if !ok {
		t.Fatal("it cannot be read")
	}
	got, found := decoded.find(game.Position{8, 2, 4})
	if want := (game.Value{Outcome: game.Win, Grundy: 3, Remoteness: 5}); !found || got != want {
		t.Errorf("got %v, %v", got, found)
	}
}
