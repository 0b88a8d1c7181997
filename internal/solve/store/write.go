package store

import (
	"encoding/binary"
	"encoding/json"
	"io"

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
	idle    *blockEncoder // one whose block has been written, or nil
	packer  *zstd.Encoder
	packing []packingBlock // the oldest first
	threads int            // bounds packing

	pageBlocks int // how many blocks a page lists
}

// packingBlock is a block that has ended, and is not yet written.
type packingBlock struct {
	run     int // its index in the contents
	first   game.Position
	encoder *blockEncoder
	packed  chan []byte
}

const (
	// packWindow is how far back the packer looks for a repeat, in bytes.
	packWindow = 1 << 20
	// mostPacking bounds the blocks that are packed at once, and so the memory: each takes some 10 MiB.
	// One core cannot gather blocks for more.
	mostPacking = 4
	// pageBlocks makes both the contents and a page quick to read, in a table of billions of positions.
	pageBlocks = 128
)

// NewWriter starts a table.
func NewWriter(to io.Writer, about About, threads int) *Writer {
	threads = min(threads, mostPacking)
	packer := newPacker(threads)
	w := &Writer{contents: contents{About: about}, to: to, packer: packer, threads: threads, pageBlocks: pageBlocks}
	w.write(binary.LittleEndian.AppendUint32([]byte(Magic), version))
	return w
}

// newPacker gives one that so many goroutines can use at once.
func newPacker(threads int) *zstd.Encoder {
	packer, _ := zstd.NewWriter(nil, // this fails only on a bad option
		zstd.WithEncoderLevel(zstd.SpeedBetterCompression),
		zstd.WithEncoderCRC(false), // the contents hold each block's checksum
		zstd.WithEncoderConcurrency(threads),
		zstd.WithWindowSize(packWindow),
	)
	return packer
}

// Add takes the next position of a run or, with first, begins a run. Within a run, positions must rise in game.Order.
func (w *Writer) Add(p game.Position, v game.Value, first bool) error {
	if w.current != nil && (first || w.current.endsBefore(p)) {
		w.endBlock()
	}
	count := bitsSet(p)
	if first {
		w.Runs = append(w.Runs, run{Low: count, High: count})
	}
	r := &w.Runs[len(w.Runs)-1]
	if w.current == nil {
		w.beginBlock()
	}
	w.current.add(p, v)
	r.Low = min(r.Low, count)
	r.High = max(r.High, count)
	w.Positions++
	return w.err
}

// Finish writes what is left, and gives the count of positions and of bytes.
func (w *Writer) Finish() (positions, size int64, err error) {
	w.writeAllBlocks()
	where := w.writeJSON(w.contents)
	w.write(encodeTrailer(where))
	return w.Positions, w.written, w.err
}

// writeAllBlocks ends the current block, and writes all that are not yet written.
func (w *Writer) writeAllBlocks() {
	if w.current != nil {
		w.endBlock()
	}
	for len(w.packing) > 0 {
		w.writeOldest()
	}
}

func (w *Writer) beginBlock() {
	w.current, w.idle = w.idle, nil
	if w.current == nil {
		w.current = &blockEncoder{packer: w.packer}
	}
	w.current.reset()
}

// endBlock starts to pack the current block. If too many are then being packed, it waits for the oldest.
func (w *Writer) endBlock() {
	b := packingBlock{
		run:     len(w.Runs) - 1,
		first:   append(game.Position{}, w.current.positions.at(0)...),
		encoder: w.current,
		packed:  make(chan []byte, 1),
	}
	w.current = nil
	go func() { b.packed <- b.encoder.encode() }()

	w.packing = append(w.packing, b)
	if len(w.packing) > w.threads {
		w.writeOldest()
	}
}

func (w *Writer) writeOldest() {
	oldest := w.packing[0]
	w.packing = w.packing[1:]
	w.writeBlock(&w.Runs[oldest.run], oldest.first, <-oldest.packed)
	w.idle = oldest.encoder
}

// writeBlock writes the next of a run, and after it the page that it fills, if it does.
func (w *Writer) writeBlock(r *run, first game.Position, data []byte) {
	r.Blocks = append(r.Blocks, block{First: first, extent: w.write(data)})
	if len(r.Blocks) == w.pageBlocks {
		r.Pages = append(r.Pages, block{First: r.Blocks[0].First, extent: w.writeJSON(r.Blocks)})
		r.Blocks = []block{}
	}
}

func (w *Writer) writeJSON(value any) extent {
	text, _ := json.Marshal(value) // the contents hold nothing that JSON cannot
	return w.write(w.packer.EncodeAll(text, nil))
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
