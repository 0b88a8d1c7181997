package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"os"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
)

// Table is an open table. It is for one goroutine at a time.
type Table struct {
	contents
	Close func() error

	name     string // for messages
	file     io.ReaderAt
	size     int64
	version  uint32
	unpacker *zstd.Decoder
	blocks   cache[*decodedBlock]
	pages    cache[[]block]
}

const (
	mostUnpacked = 1 << 28 // bytes, of a block, a page or the contents
	mostCached   = 32      // blocks, and as many pages
)

// Open reads a table's contents, and no block yet.
func Open(path string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	size, _ := file.Seek(0, io.SeekEnd) // a wrong size is found out by the trailer
	t, err := Read(path, file, size)
	if err != nil {
		file.Close()
		return nil, err
	}
	t.Close = file.Close
	return t, nil
}

// Read is Open, for bytes from anywhere.
func Read(name string, file io.ReaderAt, size int64) (*Table, error) {
	t := &Table{name: name, file: file, size: size, Close: func() error { return nil }}
	if err := t.checkHead(); err != nil {
		return nil, err
	}
	// This fails only on a bad option.
	t.unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(mostUnpacked))
	if err := t.readContents(); err != nil {
		return nil, err
	}
	return t, nil
}

// peek gives so many bytes from an offset. Those that cannot be read are 0, which no check of them accepts.
func (t *Table) peek(offset int64, count int) []byte {
	data := make([]byte, count)
	t.file.ReadAt(data, offset)
	return data
}

func (t *Table) checkHead() error {
	head := t.peek(0, headSize)
	hasMagic := bytes.HasPrefix(head, []byte(Magic))
	t.version = binary.LittleEndian.Uint32(head[len(Magic):])
	if hasMagic && t.version > version {
		const tooNew = "%s has version %d of the format, and this Grundy reads up to %d"
		return diag.Inputf(tooNew, t.name, t.version, version).Fixf("use a newer Grundy")
	}
	if !hasMagic || t.version < firstVersion {
		return t.damaged("its first bytes have changed, as they do when it is copied as text")
	}
	return nil
}

func (t *Table) readContents() error {
	where := decodeTrailer(t.peek(max(t.size-trailerSize, 0), trailerSize))
	if where.Offset+int64(where.Size)+trailerSize != t.size {
		return t.damaged("its end is missing, or has changed")
	}
	text, err := t.unpack(where)
	if err != nil {
		return err
	}
	if json.Unmarshal(text, &t.contents) != nil || !t.Shape.IsWellFormed() {
		return t.damaged("its contents cannot be read")
	}
	return nil
}

func (t *Table) damaged(how string) error {
	return diag.Inputf("%s is damaged: %s", t.name, how).Fixf("copy it again, or make it again with grundy build")
}

// unpack reads some packed bytes, checks them and unpacks them.
func (t *Table) unpack(e extent) ([]byte, error) {
	if e.Offset < 0 || e.Size < 0 || int64(e.Size) > t.size-e.Offset {
		return nil, t.damaged("a block is outside it")
	}
	packed := make([]byte, e.Size)
	if _, err := t.file.ReadAt(packed, e.Offset); err != nil || checksum(packed) != e.Checksum {
		return nil, t.damaged("a block does not match its checksum")
	}
	data, err := t.unpacker.DecodeAll(packed, nil)
	if err != nil {
		return nil, t.damaged("a block cannot be unpacked")
	}
	return data, nil
}

// LookUp gives a position's value, and reports whether the table has it.
func (t *Table) LookUp(p game.Position) (value game.Value, found bool, err error) {
	count := bitsSet(p)
	for _, r := range t.Runs {
		if count < r.Low || count > r.High {
			continue
		}
		b, err := t.blockFor(r, p)
		if err != nil {
			return game.Value{}, false, err
		}
		if b == nil {
			continue
		}
		decoded, err := t.blocks.get(b.extent, t.readBlock)
		if err != nil {
			return game.Value{}, false, err
		}
		if value, found := decoded.find(p); found {
			return value, true, nil
		}
	}
	return game.Value{}, false, nil
}

// blockFor gives the only block of a run that may hold a position, or nil.
func (t *Table) blockFor(r run, p game.Position) (*block, error) {
	if b := lastUpTo(r.Blocks, p); b != nil {
		return b, nil
	}
	page := lastUpTo(r.Pages, p)
	if page == nil {
		return nil, nil
	}
	blocks, err := t.pages.get(page.extent, t.readPage)
	return lastUpTo(blocks, p), err
}

// lastUpTo gives the last of some blocks that does not start after a position. It gives nil if they all do.
func lastUpTo(blocks []block, p game.Position) *block {
	compare := func(b block, p game.Position) int { return game.Order(b.First, p) }
	at, startsThere := slices.BinarySearchFunc(blocks, p, compare)
	switch {
	case startsThere:
		return &blocks[at]
	case at > 0:
		return &blocks[at-1]
	}
	return nil
}

func (t *Table) readPage(e extent) (blocks []block, err error) {
	text, err := t.unpack(e)
	if err != nil {
		return nil, err
	}
	if json.Unmarshal(text, &blocks) != nil {
		return nil, t.damaged("a list of its blocks cannot be read")
	}
	return blocks, nil
}

func (t *Table) readBlock(e extent) (*decodedBlock, error) {
	data, err := t.unpack(e)
	if err != nil {
		return nil, err
	}
	decoded, ok := decode(data, t.version)
	if !ok {
		return nil, t.damaged("a block cannot be read")
	}
	return decoded, nil
}

// cache keeps what has been read from some extents. The one that was last used comes first.
type cache[T any] []cached[T]

type cached[T any] struct {
	source  extent
	content T
}

// get gives what an extent holds, and reads that if need be. A full cache drops its last entry.
func (c *cache[T]) get(e extent, read func(extent) (T, error)) (T, error) {
	entries := *c
	if at := slices.IndexFunc(entries, func(entry cached[T]) bool { return entry.source == e }); at >= 0 {
		entries[0], entries[at] = entries[at], entries[0]
		return entries[0].content, nil
	}
	content, err := read(e)
	if err == nil {
		kept := entries[:min(len(entries), mostCached-1)]
		*c = slices.Insert(kept, 0, cached[T]{e, content})
	}
	return content, err
}
