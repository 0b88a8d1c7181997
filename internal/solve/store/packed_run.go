package store

import (
	"encoding/gob"
	"io"

	"github.com/grundy-dev/grundy/internal/game"
)

// A run's blocks depend on nothing outside it. So other processes can pack the runs of a table, which is nearly all the
// work, and a Writer then gives the same file as if it had been handed every position.

// PackedRunFormat changes whenever what PackRun writes does.
const PackedRunFormat = version

// packedBlock is one item of the gob stream that holds a packed run.
type packedBlock struct {
	First     game.Position
	Positions int64
	Low, High int // as a run has them
	Data      []byte
}

// PackRun writes one run for AddPackedRun. each must hand over its positions, rising in game.Order. It uses one core.
func PackRun(to io.Writer, each func(add func(game.Position, game.Value) error) error) error {
	stream := gob.NewEncoder(to)
	encoder := &blockEncoder{packer: newPacker(1)}
	var current packedBlock
	endBlock := func() error {
		if current.Positions == 0 {
			return nil
		}
		current.Data = encoder.encode()
		err := stream.Encode(current)
		current = packedBlock{}
		return err
	}
	err := each(func(p game.Position, v game.Value) error {
		if current.Positions > 0 && encoder.endsBefore(p) {
			if err := endBlock(); err != nil {
				return err
			}
		}
		count := bitsSet(p)
		if current.Positions == 0 {
			encoder.reset()
			current = packedBlock{First: append(game.Position{}, p...), Low: count, High: count}
		}
		encoder.add(p, v)
		current.Low = min(current.Low, count)
		current.High = max(current.High, count)
		current.Positions++
		return nil
	})
	if err != nil {
		return err
	}
	return endBlock()
}

// AddPackedRun takes a whole run that PackRun wrote. The caller must have checked those bytes.
func (w *Writer) AddPackedRun(from io.Reader) error {
	w.writeAllBlocks()
	stream := gob.NewDecoder(from)
	for isFirst := true; w.err == nil; isFirst = false {
		var b packedBlock
		err := stream.Decode(&b)
		if err == io.EOF {
			break
		}
		if err != nil {
			return err
		}
		if isFirst {
			w.Runs = append(w.Runs, run{Low: b.Low, High: b.High})
		}
		r := &w.Runs[len(w.Runs)-1]
		r.Low = min(r.Low, b.Low)
		r.High = max(r.High, b.High)
		w.Positions += b.Positions
		w.writeBlock(r, append(game.Position{}, b.First...), b.Data) // gob reads an empty position as nil
	}
	return w.err
}
