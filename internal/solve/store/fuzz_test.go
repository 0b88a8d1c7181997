package store

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// FuzzRead takes its bytes both as a whole file, and as a block that has passed its checksum.
// Neither may panic, and a file must give an error or the right values.
func FuzzRead(f *testing.F) {
	positions := []game.Position{{}, {-5}, {1 << 62}, {7, 1}, {2, 9}}
	value := game.Value{Outcome: game.Win, Grundy: game.None, Remoteness: 3, Score: big.NewInt(12)}
	file := writeTable(f, 1, func(game.Position) game.Value { return value }, positions)
	table := mustRead(f, file)
	for _, p := range positions { // below, any error is excused as damage
		if _, _, err := table.LookUp(p); err != nil {
			f.Fatal(p, err)
		}
	}
	block, err := table.unpack(table.Runs[0].Blocks[0].extent)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(file)
	f.Add(block)

	f.Fuzz(func(t *testing.T, data []byte) {
		if decoded, ok := decode(data); ok {
			decoded.find(positions[3])
		}
		table, err := read(data)
		if err != nil {
			return
		}
		for _, p := range positions {
			got, found, err := table.LookUp(p)
			if err == nil && (!found || fmt.Sprint(got) != fmt.Sprint(value)) {
				t.Errorf("%v is %v, %v", p, got, found)
			}
		}
	})
}
