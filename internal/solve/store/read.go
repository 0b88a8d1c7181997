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
	unpacker *zstd.Decoder
	cache    []*decodedBlock // the one that was last used comes first
}

const (
	mostUnpacked = 1 << 28 // bytes, of a block or the contents
	mostCached   = 32      // blocks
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
	found := binary.LittleEndian.Uint32(head[len(Magic):])
	if hasMagic && found > version {
		const tooNew = "%s has version %d of the format, and this Grundy reads up to %d"
		return diag.Inputf(tooNew, t.name, found, version).Fixf("use a newer Grundy")
	}
	if !hasMagic || found != version {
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
		b := r.blockFor(p)
		if b == nil {
			continue
		}
		decoded, err := t.load(b)
		if err != nil {
			return game.Value{}, false, err
		}
		if value, found := decoded.find(p); found {
			return value, true, nil
		}
	}
	return game.Value{}, false, nil
}

// blockFor gives the only block of a run that may hold a position: the last that does not start after it.
// It gives nil if they all do.
func (r run) blockFor(p game.Position) *block {
	compare := func(b block, p game.Position) int { return game.Order(b.First, p) }
	at, startsThere := slices.BinarySearchFunc(r.Blocks, p, compare)
	switch {
	case startsThere:
		return &r.Blocks[at]
	case at > 0:
		return &r.Blocks[at-1]
	}
	return nil
}

// load gives a block from the cache, or else from the file. A full cache drops its last block.
func (t *Table) load(b *block) (*decodedBlock, error) {
	if at := slices.IndexFunc(t.cache, func(d *decodedBlock) bool { return d.source == b }); at >= 0 {
		t.cache[0], t.cache[at] = t.cache[at], t.cache[0]
		return t.cache[0], nil
	}
	data, err := t.unpack(b.extent)
	if err != nil {
		return nil, err
	}
	decoded, ok := decode(data)
	if !ok {
		return nil, t.damaged("a block cannot be read")
	}
	decoded.source = b
	kept := t.cache[:min(len(t.cache), mostCached-1)]
	t.cache = slices.Insert(kept, 0, decoded)
	return decoded, nil
}
