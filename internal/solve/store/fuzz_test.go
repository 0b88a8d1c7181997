package store

import (
	"math/big"
	"math/rand/v2"
	"slices"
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
		useBlock(data, s)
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

// useBlock reads some bytes as a block of each version, and looks things up in it. It reports whether it could.
func useBlock(data []byte, like source) (wasRead bool) {
	for v := uint32(firstVersion); v <= version; v++ {
		decoded, ok := decode(data, v)
		if !ok {
			continue
		}
		wasRead = true
		for _, run := range like.runs {
			decoded.find(run[0])
			decoded.find(run[len(run)-1])
		}
		for place := range decoded.positions.count() {
			decoded.valueAt(place)
		}
	}
	return wasRead
}

func TestChangedBlocksCauseNoPanic(t *testing.T) {
	const planBytes = 64 // the start of a block, where a change does most harm
	s := sample()
	chance := rand.New(rand.NewPCG(1, 2))
	for i, block := range unpackedBlocks(t, mustRead(t, writeTable(t, 1, s.valueOf, s.runs...))) {
		if !useBlock(block, s) || useBlock(block[:len(block)-1], s) {
			t.Errorf("block %d is not read just when it is whole", i)
		}
		for range 500 {
			changed := slices.Clone(block)
			changed[chance.IntN(planBytes)] = byte(chance.Uint32())
			changed[chance.IntN(len(changed))] = byte(chance.Uint32())
			useBlock(changed, s)
		}
	}
}
