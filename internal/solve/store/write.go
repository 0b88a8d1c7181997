package store

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/grundy-dev/grundy/internal/game"
)

// Writer writes a table. It packs blocks on other cores while it gathers the next.
type Writer struct {
	contents
	to      io.Writer
	packer  *zstd.Encoder
	block   *encoder
	offset  int64
	pending []chan []byte // blocks that are being packed, in order
	places  [][2]int      // each one's run, and its index there
	threads int
	err     error
}

// NewWriter starts a table.
func NewWriter(to io.Writer, about About, threads int) *Writer {
	w := &Writer{contents: contents{About: about}, to: to, threads: threads}
	w.packer, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(threads), zstd.WithWindowSize(1<<20))
	w.write(binary.LittleEndian.AppendUint32([]byte(Magic), version))
	return w
}

func (w *Writer) write(data []byte) block {
	b := block{Offset: w.offset, Size: len(data), Checksum: checksum(data)}
	if w.offset += int64(len(data)); w.err == nil {
		_, w.err = w.to.Write(data)
	}
	return b
}

// Add takes the next position of a run, or with first begins a run. Within one, positions rise in game.Order.
func (w *Writer) Add(p game.Position, v game.Value, first bool) error {
	if w.block != nil && (first || w.block.count == blockPositions || w.block.words >= blockWords) {
		w.endBlock()
	}
	ones := onesOf(p)
	if first {
		w.Runs = append(w.Runs, run{Low: ones, High: ones})
	}
	r := &w.Runs[len(w.Runs)-1]
	if w.block == nil {
		w.places = append(w.places, [2]int{len(w.Runs) - 1, len(r.Blocks)})
		w.block, r.Blocks = &encoder{known: map[valueKey]uint64{}}, append(r.Blocks, block{First: slices.Clone(p)})
	}
	w.block.add(p, v)
	r.Low, r.High, w.Positions = min(r.Low, ones), max(r.High, ones), w.Positions+1
	return w.err
}

func (w *Writer) endBlock() {
	streams, done := w.block.streams, make(chan []byte, 1)
	go func() {
		// Each stream is a frame of its own, so that it gets its own code.
		var packed []byte
		for _, data := range streams {
			packed = w.packer.EncodeAll(append(binary.AppendUvarint(nil, uint64(len(data))), data...), packed)
		}
		done <- packed
	}()
	if w.block, w.pending = nil, append(w.pending, done); len(w.pending) > w.threads {
		w.writeOldest()
	}
}

func (w *Writer) writeOldest() {
	at, written := &w.Runs[w.places[0][0]].Blocks[w.places[0][1]], w.write(<-w.pending[0])
	written.First = at.First
	*at, w.pending, w.places = written, w.pending[1:], w.places[1:]
}

// Finish writes the contents, and gives the count of positions and of bytes.
func (w *Writer) Finish() (positions, size int64, err error) {
	if w.block != nil {
		w.endBlock()
	}
	for len(w.pending) > 0 {
		w.writeOldest()
	}
	text, _ := json.Marshal(w.contents)
	b := w.write(w.packer.EncodeAll(text, nil))
	w.write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(b.Offset)), uint64(b.Size)), b.Checksum))
	return w.Positions, w.offset, w.err
}
