package store

import (
	"bytes"
	"fmt"
	"math/big"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

var (
	positions = []game.Position{{}, {-5}, {1 << 62}, {7, 1}, {2, 9}}
	value     = game.Value{Outcome: game.Win, Grundy: game.None, Remoteness: 3, Score: big.NewInt(12)}
)

// FuzzRead changes a whole file, and also a block behind its checksum.
func FuzzRead(f *testing.F) {
	var file bytes.Buffer
	w := NewWriter(&file, About{Shape: &shape.Shape{}}, 1)
	for i, p := range positions {
		if err := w.Add(p, value, i == 0); err != nil {
			f.Fatal(err)
		}
	}
	if _, _, err := w.Finish(); err != nil {
		f.Fatal(err)
	}
	table, err := Read("table", bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		f.Fatal(err)
	}
	for _, p := range positions { // below, any error is excused as damage
		if _, _, err := table.LookUp(p); err != nil {
			f.Fatal(p, err)
		}
	}
	block, err := table.unpack(table.Runs[0].Blocks[0])
	if err != nil {
		f.Fatal(err)
	}
	f.Add(file.Bytes())
	f.Add(block)
	f.Fuzz(func(t *testing.T, data []byte) {
		if l, ok := decode(data); ok {
			l.find(positions[3])
		}
		table, err := Read("table", bytes.NewReader(data), int64(len(data)))
		for i := 0; i < len(positions) && err == nil; i++ {
			if got, found, err := table.LookUp(positions[i]); err == nil && (!found || fmt.Sprint(got) != fmt.Sprint(value)) {
				t.Errorf("%v is %v, %v", positions[i], got, found)
			}
		}
	})
}
