package store

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"

	"github.com/grundy-dev/grundy/internal/game"
	"github.com/grundy-dev/grundy/internal/rules/shape"
)

// Magic starts every table. A copy that is made as text changes its high byte or its line ending, and so shows itself.
const Magic = "\x89grundy table\r\n\x1a"

const (
	firstVersion = 1
	version      = 2
	headSize     = len(Magic) + 4
	trailerSize  = 8 + 8 + 4
)

// About says which game a table is of. Its JSON is stored, and is hashed into resume files, so it must not change.
type About struct {
	Name      string       `json:"name"`
	BuiltIn   string       `json:"built_in,omitempty"`
	Rules     string       `json:"rules"` // the text of the rule file
	Set       []string     `json:"set,omitempty"`
	Misere    bool         `json:"misere,omitempty"`
	Position  []string     `json:"position"`     // the first one, as it was typed
	At        bool         `json:"at,omitempty"` // Position is the arguments of moves, even if there is a start
	Shape     *shape.Shape `json:"shape"`
	Wholes    bool         `json:"wholes,omitempty"` // each stored position is a whole sum
	Positions int64        `json:"positions"`        // how many there are; the Writer counts them
	// HasClasses is set if the rules define a class that positions may hold. Release 1 never set it, and stored each
	// named tuple as a plain one.
	HasClasses bool `json:"has_classes,omitempty"`
}

// contents is the index of a table.
type contents struct {
	About
	Runs []run `json:"runs"`
}

// run is blocks whose positions rise in game.Order. Each of its positions has from Low to High bits set, so that a
// look-up can pass over most runs of a board game, whose layers differ in their count of pieces.
//
// A long run lists its blocks on pages, so that opening a table of billions of positions reads little. Blocks has just
// those that come after the last page.
type run struct {
	Low    int     `json:"low"`
	High   int     `json:"high"`
	Pages  []block `json:"pages,omitempty"` // each unpacks to a list of blocks, in JSON
	Blocks []block `json:"blocks"`
}

// block says where in the file the positions from First on are.
type block struct {
	First game.Position `json:"first"`
	extent
}

// extent is some packed bytes of the file.
type extent struct {
	Offset   int64  `json:"offset"`
	Size     int    `json:"size"`
	Checksum uint32 `json:"checksum"`
}

// encodeTrailer gives the trailer of a table whose contents lie at an extent.
func encodeTrailer(e extent) []byte {
	trailer := binary.LittleEndian.AppendUint64(nil, uint64(e.Offset))
	trailer = binary.LittleEndian.AppendUint64(trailer, uint64(e.Size))
	return binary.LittleEndian.AppendUint32(trailer, e.Checksum)
}

// decodeTrailer is the inverse of encodeTrailer.
func decodeTrailer(trailer []byte) extent {
	const sizeAt, checksumAt = 8, 16
	return extent{
		Offset:   int64(binary.LittleEndian.Uint64(trailer)),
		Size:     int(binary.LittleEndian.Uint64(trailer[sizeAt:])),
		Checksum: binary.LittleEndian.Uint32(trailer[checksumAt:]),
	}
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// bitsSet counts those of all the words of a position.
func bitsSet(p game.Position) int {
	count := 0
	for _, word := range p {
		count += bits.OnesCount64(uint64(word))
	}
	return count
}
