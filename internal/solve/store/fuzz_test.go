package store

import (
	"math/big"
	"testing"

	"github.com/grundy-dev/grundy/internal/game"
)

// FuzzRead takes its bytes both as a whole file, and as a block of each version that has passed its checksum.
// Neither may panic, and a file must give an error or the right values.
func FuzzRead(f *testing.F) {
	positions := []game.Position{{}, {-5}, {1 << 62}, {7, 1}, {2, 9}}
	value := game.Value{Outcome: game.Win, Grundy: game.None, Remoteness: 3, Score: big.NewInt(12)}
	file := writeTable(f, 1, func(game.Position) game.Value { return value }, positions[:3], positions[3:])
	table := mustRead(f, file)
	for _, p := range positions { // below, any error is excused as damage
		if _, _, err := table.LookUp(p); err != nil {
			f.Fatal(p, err)
		}
	}
	f.Add(file)
	const formsSize = 3 // bytes, without which a block of differences is one of version 1
	f.Add(unpackedBlocks(f, table)[0][formsSize:])

	s := sample()
	for _, block := range unpackedBlocks(f, mustRead(f, writeTable(f, 1, s.valueOf, s.runs...))) {
		f.Add(block)
	}

	f.Fuzz(func(t *testing.T, data []byte) {
		for v := uint32(firstVersion); v <= version; v++ {
			decoded, ok := decode(data, v)
			if !ok {
				continue
			}
			for _, run := range s.runs {
				decoded.find(run[0])
				decoded.find(run[len(run)-1])
			}
			for place := range decoded.positions.count() {
				decoded.valueAt(place)
			}
		}
		table, err := read(data)
		if err != nil {
			return
		}
		for _, p := range positions {
			got, found, err := table.LookUp(p)
			if err == nil && (!found || !isSameValue(got, value)) {
				t.Errorf("%v is %v, %v", p, got, found)
			}
		}
	})
}
