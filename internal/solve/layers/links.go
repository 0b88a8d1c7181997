package layers

import (
	"encoding/binary"

	"github.com/grundy-dev/grundy/internal/game"
)

// A block of links is for some neighbouring positions. It holds all that is needed to value them, without the rules:
//
//	| the size of the shapes, 4 bytes | a shape for each position | a link for each move | a byte of padding |
//
// A link has 3 bytes, or 4 if the run has more keys than those can tell apart. A shape starts with a varint, of the
// position's count of moves above its kind.
const (
	plainShape      = iota // its moves are plain
	headedShape            // a varint follows for each entry of each move's header, as table.Codec writes those
	endingShape            // it has no move, and a varint of its value follows
	sameEndingShape        // it has no move, and the value of the run's last position that had none

	shapeKindBits = 2
	shapeKindMask = 1<<shapeKindBits - 1

	shapesSizeBytes = 4
	longLinkBytes   = 4
	shortLinkBytes  = 3
)

func linkBytes(runKeys int) int {
	if runKeys > 1<<(8*shortLinkBytes) {
		return longLinkBytes
	}
	return shortLinkBytes
}

// linker is what an expansion remembers to write the links of a run.
type linker struct {
	counts []int // of the moves of each node in hand

	lastEnding uint64     // no value is 0
	ends       []blockEnd // of the full blocks
	headers    []uint64   // scratch space
}

// blockEnd says how many bytes of shapes, and how many links, a run has up to the end of a block.
type blockEnd struct{ shapes, links int }

func (l *linker) reset() {
	l.lastEnding = 0
	l.ends = l.ends[:0]
}

func (l *linker) lastEnd() blockEnd {
	if len(l.ends) == 0 {
		return blockEnd{}
	}
	return l.ends[len(l.ends)-1]
}

// addShapes adds those of the nodes of e.out, whose links have been added.
func (e *expansion) addShapes() error {
	const blockLinks = 1 << 13 // about
	shapes := e.block[:0]
	for i, count := range e.links.counts {
		node := &e.out.Nodes[i]
		switch {
		case count == 0:
			shapes = e.links.appendEnding(shapes, e.codec.Ending(*node, &e.out))
		case node.Width == game.General:
			shapes = appendShape(shapes, count, headedShape)
			shapes = e.appendHeaders(shapes, e.out.NodeWords(i))
		default:
			shapes = appendShape(shapes, count, plainShape)
		}
	}
	e.block = shapes
	if err := e.shapes.add(e.budget, shapes); err != nil {
		return err
	}
	last := e.links.lastEnd()
	end := blockEnd{shapes: len(e.shapes.items), links: len(e.indices.items)}
	if end.shapes-last.shapes+end.links-last.links >= blockLinks {
		e.links.ends = append(e.links.ends, end)
	}
	return nil
}

func appendShape(shapes []byte, moves, kind int) []byte {
	return binary.AppendUvarint(shapes, uint64(moves<<shapeKindBits|kind))
}

func (l *linker) appendEnding(shapes []byte, value uint64) []byte {
	if value == l.lastEnding {
		return append(shapes, sameEndingShape)
	}
	l.lastEnding = value
	return binary.AppendVarint(append(shapes, endingShape), int64(value))
}

// appendHeaders adds those of the moves of a General node, each of which has one part.
func (e *expansion) appendHeaders(shapes []byte, words []int64) []byte {
	for len(words) > 0 {
		var header game.Header
		header, words = game.CutHeader(words, game.General)
		_, words = game.CutPart(words, game.General)
		e.links.headers = e.codec.AppendHeader(e.links.headers[:0], header, &e.out)
		for _, entry := range e.links.headers {
			shapes = binary.AppendVarint(shapes, int64(entry))
		}
	}
	return shapes
}

// addLinks writes the blocks of links of a run of so many keys. It is given the rank of each key of the chunk.
func (e *expansion) addLinks(ranks []uint32, runKeys int) (blockRange, error) {
	if end := (blockEnd{shapes: len(e.shapes.items), links: len(e.indices.items)}); end != e.links.lastEnd() {
		e.links.ends = append(e.links.ends, end)
	}
	size := linkBytes(runKeys)
	from := e.writer.piece.Blocks
	var start blockEnd
	for _, end := range e.links.ends {
		shapes, indices := e.shapes.items[start.shapes:end.shapes], e.indices.items[start.links:end.links]
		block := resized(&e.block, shapesSizeBytes+len(shapes)+size*len(indices)+1)
		block[len(block)-1] = 0
		binary.LittleEndian.PutUint32(block, uint32(len(shapes)))
		links := block[shapesSizeBytes+copy(block[shapesSizeBytes:], shapes):]
		for i, index := range indices {
			binary.LittleEndian.PutUint32(links[size*i:], ranks[index])
		}
		if err := e.writer.add(nil, block); err != nil {
			return blockRange{}, err
		}
		start = end
	}
	return blockRange{From: from, To: e.writer.piece.Blocks}, nil
}

// valuer values the positions of one run, a block of links at a time.
type valuer struct {
	*workspace
	ofKeys     []uint64 // the values of the run's keys
	lastEnding uint64
	found      []uint64 // scratch space for the values of a block's positions
	entries    []uint64 // and for the entries of one's moves
}

// valueBlock adds the values of a block's positions to those of the part.
func (v *valuer) valueBlock(_ []uint64, block []byte) (err error) {
	shapesEnd := shapesSizeBytes + int(binary.LittleEndian.Uint32(block))
	shapes := block[shapesSizeBytes:shapesEnd]
	next := v.follow(block[shapesEnd:])
	found := v.found[:0]
	for len(shapes) > 0 {
		shape, size := binary.Uvarint(shapes)
		shapes = shapes[size:]
		count := int(shape >> shapeKindBits)
		value := v.lastEnding
		switch shape & shapeKindMask {
		case plainShape:
			value, err = v.combiner.CombineQuickly(next[:count], true)
		case headedShape:
			shapes = v.readHeaders(shapes, next[:count])
			value, err = v.combiner.CombineQuickly(v.entries, false)
		case endingShape:
			ending, size := binary.Varint(shapes)
			shapes = shapes[size:]
			value = uint64(ending)
			v.lastEnding = value
		}
		if err != nil {
			return err
		}
		found = append(found, value)
		next = next[count:]
	}
	v.found = found
	return v.values.add(v.budget, found)
}

// follow gives the value that each link leads to. It is a loop of its own, so that its waits for memory overlap.
func (v *valuer) follow(links []byte) []uint64 {
	size := linkBytes(len(v.ofKeys))
	mask := uint32(lowBytes[size])
	next := resized(&v.scratch, len(links)/size)
	for i := range next {
		next[i] = v.ofKeys[binary.LittleEndian.Uint32(links[size*i:])&mask]
	}
	return next
}

// readHeaders makes v.entries of some moves' headers and of the values that they lead to, and gives the shapes after.
func (v *valuer) readHeaders(shapes []byte, next []uint64) (rest []byte) {
	v.entries = v.entries[:0]
	for _, value := range next {
		for range v.codec.HeaderSize() {
			entry, size := binary.Varint(shapes)
			shapes = shapes[size:]
			v.entries = append(v.entries, uint64(entry))
		}
		v.entries = append(v.entries, value)
	}
	return shapes
}
