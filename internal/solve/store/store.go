// Package store saves the values of a game's positions in one file, and looks them up. docs/formats.md has the layout.
package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"io"
	"math/bits"
	"os"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Magic starts every table. The version follows it.
const Magic = "\x89grundy table\r\n\x1a"

const (
	version     = 1
	headSize    = len(Magic) + 4
	trailerSize = 8 + 8 + 4
)

// About says which game a table is of.
type About struct {
	Name      string       `json:"name"`
	BuiltIn   string       `json:"built_in,omitempty"`
	Rules     string       `json:"rules"`
	Set       []string     `json:"set,omitempty"`
	Misere    bool         `json:"misere,omitempty"`
	Position  []string     `json:"position"` // as it was typed
	At        bool         `json:"at,omitempty"`
	Shape     *shape.Shape `json:"shape"`
	Wholes    bool         `json:"wholes,omitempty"`
	Positions int64        `json:"positions"`
}

// contents ends a table.
type contents struct {
	About
	Runs []run `json:"runs"`
}

// run is blocks whose positions are in order. Each position has from Low to High bits set.
type run struct {
	Low    int     `json:"low"`
	High   int     `json:"high"`
	Blocks []block `json:"blocks"`
}

type block struct {
	First    game.Position `json:"first"`
	Offset   int64         `json:"offset"`
	Size     int           `json:"size"`
	Checksum uint32        `json:"checksum"`
}

func onesOf(p game.Position) (ones int) {
	for _, word := range p {
		ones += bits.OnesCount64(uint64(word))
	}
	return ones
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// Table is an open table. It is for one goroutine at a time.
type Table struct {
	contents
	name     string
	file     io.ReaderAt
	size     int64
	unpacker *zstd.Decoder
	recent   []*loaded // the latest first
	Close    func() error
}

// The most bytes that a block or the contents may unpack to, and how many blocks are kept.
const (
	mostUnpacked = 1 << 28
	mostRecent   = 32
)

// Open reads a table's contents, and no block yet.
func Open(path string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	size, _ := file.Seek(0, io.SeekEnd)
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
	head, trailer := make([]byte, headSize), make([]byte, trailerSize)
	file.ReadAt(head, 0)
	file.ReadAt(trailer, max(size-trailerSize, 0))
	offset, length := int64(binary.LittleEndian.Uint64(trailer)), int64(binary.LittleEndian.Uint64(trailer[8:]))
	if found := binary.LittleEndian.Uint32(head[len(Magic):]); bytes.HasPrefix(head, []byte(Magic)) && found > version {
		return nil, diag.Inputf("%s has version %d of the format, and this Grundy reads up to %d", name, found, version).Fixf("use a newer Grundy")
	} else if !bytes.HasPrefix(head, []byte(Magic)) || found != version {
		return nil, t.damaged("its first bytes have changed, as they do when it is copied as text")
	} else if offset+length+trailerSize != size {
		return nil, t.damaged("its end is missing, or has changed")
	}
	t.unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(mostUnpacked))
	text, err := t.unpack(block{Offset: offset, Size: int(length), Checksum: binary.LittleEndian.Uint32(trailer[16:])})
	if err == nil && (json.Unmarshal(text, &t.contents) != nil || !t.Shape.IsWellFormed()) {
		err = t.damaged("its contents cannot be read")
	}
	return t, err
}

func (t *Table) damaged(how string) error {
	return diag.Inputf("%s is damaged: %s", t.name, how).Fixf("copy it again, or make it again with grundy build")
}

func (t *Table) unpack(b block) ([]byte, error) {
	if b.Offset < 0 || b.Size < 0 || int64(b.Size) > t.size-b.Offset {
		return nil, t.damaged("a block is outside it")
	}
	packed := make([]byte, b.Size)
	if _, err := t.file.ReadAt(packed, b.Offset); err != nil || checksum(packed) != b.Checksum {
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
	ones := onesOf(p)
	for _, r := range t.Runs {
		at, exact := slices.BinarySearchFunc(r.Blocks, p, func(b block, p game.Position) int { return game.Order(b.First, p) })
		if !exact {
			at--
		}
		if ones < r.Low || ones > r.High || at < 0 {
			continue
		}
		b, err := t.load(&r.Blocks[at])
		if err != nil {
			return value, false, err
		} else if value, found = b.find(p); found {
			break
		}
	}
	return value, found, nil
}

func (t *Table) load(b *block) (*loaded, error) {
	if at := slices.IndexFunc(t.recent, func(l *loaded) bool { return l.block == b }); at >= 0 {
		t.recent[0], t.recent[at] = t.recent[at], t.recent[0]
		return t.recent[0], nil
	}
	data, err := t.unpack(*b)
	if err != nil {
		return nil, err
	}
	l, ok := decode(data)
	if !ok {
		return nil, t.damaged("a block cannot be read")
	}
	l.block, t.recent = b, slices.Insert(t.recent[:min(len(t.recent), mostRecent-1)], 0, l)
	return l, nil
}
