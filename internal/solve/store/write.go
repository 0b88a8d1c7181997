package store

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/grundy-dev/grundy/internal/game"
)

// Writer writes a table. It packs blocks on other cores while it gathers the next. It writes them in their order, so
// the file does not depend on the threads.
type Writer struct {
	contents
	to      io.Writer
	written int64 // bytes
	err     error // the first that writing gave; nothing is written after it

	current *blockEncoder // the last block of the last run, or nil once that has ended
	packer  *zstd.Encoder
	packing []packingBlock // the oldest first
	threads int            // bounds packing
}

// packingBlock is a block that has ended, and is not yet written.
type packingBlock struct {
	run, index int // its place in the contents
	packed     chan []byte
}

// packWindow is how far back the packer looks for a repeat, in bytes.
const packWindow = 1 << 20

// NewWriter starts a table.
func NewWriter(to io.Writer, about About, threads int) *Writer {
	packer, _ := zstd.NewWriter(nil, // this fails only on a bad option
		zstd.WithEncoderLevel(zstd.SpeedBetterCompression),
		zstd.WithEncoderCRC(false), // the contents hold each block's checksum
		zstd.WithEncoderConcurrency(threads),
		zstd.WithWindowSize(packWindow),
	)
	w := &Writer{contents: contents{About: about}, to: to, packer: packer, threads: threads}
	w.write(binary.LittleEndian.AppendUint32([]byte(Magic), version))
	return w
}

// Add takes the next position of a run or, with first, begins a run. Within a run, positions must rise in game.Order.
func (w *Writer) Add(p game.Position, v game.Value, first bool) error {
	if w.current != nil && (first || w.current.isFull()) {
		w.endBlock()
	}
	count := bitsSet(p)
	if first {
		w.Runs = append(w.Runs, run{Low: count, High: count})
	}
	r := &w.Runs[len(w.Runs)-1]
	if w.current == nil {
		w.current = newBlockEncoder()
		r.Blocks = append(r.Blocks, block{First: slices.Clone(p)})
	}
	w.current.add(p, v)
	r.Low = min(r.Low, count)
	r.High = max(r.High, count)
	w.Positions++
	return w.err
}

// Finish writes what is left, and gives the count of positions and of bytes.
func (w *Writer) Finish() (positions, size int64, err error) {
	if w.current != nil {
		w.endBlock()
	}
	for len(w.packing) > 0 {
		w.writeOldest()
	}
	text, _ := json.Marshal(w.contents) // it holds nothing that JSON cannot
	where := w.write(w.packer.EncodeAll(text, nil))
	w.write(encodeTrailer(where))
	return w.Positions, w.written, w.err
}

// endBlock starts to pack the current block. If too many are then being packed, it waits for the oldest.
func (w *Writer) endBlock() {
	streams := w.current.streams
	w.current = nil
	lastRun := len(w.Runs) - 1
	b := packingBlock{run: lastRun, index: len(w.Runs[lastRun].Blocks) - 1, packed: make(chan []byte, 1)}
	go func() { b.packed <- pack(w.packer, streams) }()

	w.packing = append(w.packing, b)
	if len(w.packing) > w.threads {
		w.writeOldest()
	}
}

// pack makes each stream a Zstandard frame of its own, so that each gets a code that fits its own numbers.
// The frames unpack as one text.
func pack(packer *zstd.Encoder, streams [streamCount][]byte) []byte {
	var packed []byte
	for _, data := range streams {
		length := binary.AppendUvarint(nil, uint64(len(data)))
		packed = packer.EncodeAll(append(length, data...), packed)
	}
	return packed
}

func (w *Writer) writeOldest() {
	oldest := w.packing[0]
	w.packing = w.packing[1:]
	w.Runs[oldest.run].Blocks[oldest.index].extent = w.write(<-oldest.packed)
}

// write adds bytes to the file, and says where they are.
func (w *Writer) write(data []byte) extent {
	where := extent{Offset: w.written, Size: len(data), Checksum: checksum(data)}
	w.written += int64(len(data))
	if w.err == nil {
		_, w.err = w.to.Write(data)
	}
	return where
}
