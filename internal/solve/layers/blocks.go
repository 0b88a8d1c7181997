package layers

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
)

// A piece is some blocks of bytes, and then a directory with an entry for each:
//
//	| offset, 8 bytes | size, 4 | the block's checksum, 4 | its label, 8 a word | the entry's checksum, 4 |
//
// A label is what blocks are searched by: the first key of a block of keys. A step reads only the few entries and
// blocks that it needs, so each has a checksum of its own. That of an entry starts from the piece's seal, which sums up
// all of the piece, and which the plan holds. So a sound piece that is not the one which the plan means is refused too.
const (
	entrySizeAt  = 8
	entrySumAt   = 12
	entryLabelAt = 16
)

func entryBytes(labelWords int) int { return entryLabelAt + wordBytes*labelWords + crc32.Size }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// ref is what a plan knows of a piece that has been written.
type ref struct {
	Name       string
	Size       int64
	Blocks     int
	LabelWords int
	Seal       uint32
}

// damagedError says that a piece is missing, or is not as it was written.
type damagedError struct{ name string }

func (e *damagedError) Error() string { return fmt.Sprintf("the piece %s is damaged", e.name) }

// blockWriter writes pieces, one at a time.
type blockWriter struct {
	to        *bufio.Writer
	directory []byte // with room for the checksums of its entries
	piece     ref    // so far
}

// write makes a piece of the blocks that fill adds.
func (w *blockWriter) write(store Store, name string, labelWords int, fill func() error) (*ref, error) {
	const bufferBytes = 128 << 10
	if w.to == nil {
		w.to = bufio.NewWriterSize(nil, bufferBytes)
	}
	err := store.Write(name, func(to io.Writer) error {
		w.to.Reset(to)
		w.directory = w.directory[:0]
		w.piece = ref{Name: name, LabelWords: labelWords}
		if err := fill(); err != nil {
			return err
		}
		return w.finish()
	})
	if err != nil {
		return nil, err
	}
	written := w.piece
	return &written, nil
}

// add writes a block. A label of nil stands for zeros.
func (w *blockWriter) add(label []uint64, block []byte) error {
	end := len(w.directory) + entryBytes(w.piece.LabelWords)
	w.directory = binary.LittleEndian.AppendUint64(w.directory, uint64(w.piece.Size))
	w.directory = binary.LittleEndian.AppendUint32(w.directory, uint32(len(block)))
	w.directory = binary.LittleEndian.AppendUint32(w.directory, crc32.Checksum(block, castagnoli))
	for _, word := range label {
		w.directory = binary.LittleEndian.AppendUint64(w.directory, word)
	}
	w.directory = append(w.directory, make([]byte, end-len(w.directory))...)
	w.piece.Size += int64(len(block))
	w.piece.Blocks++
	_, err := w.to.Write(block)
	return err
}

func (w *blockWriter) finish() error {
	w.piece.Seal = crc32.Checksum(w.directory, castagnoli)
	size := entryBytes(w.piece.LabelWords)
	for index := range w.piece.Blocks {
		entry := w.directory[index*size:][:size]
		binary.LittleEndian.PutUint32(entry[size-crc32.Size:], w.piece.entrySum(index, entry))
	}
	w.piece.Size += int64(len(w.directory))
	w.to.Write(w.directory) // Flush reports its error
	return w.to.Flush()
}

// entrySum gives the checksum that should end an entry.
func (r *ref) entrySum(index int, entry []byte) uint32 {
	return crc32.Update(r.Seal+uint32(index), castagnoli, entry[:len(entry)-crc32.Size])
}

// pageEntries is how many entries of a directory are read at a time.
const pageEntries = 64

// blockReader reads pieces, one at a time. What it gives holds until its next call.
type blockReader struct {
	piece *ref
	from  Piece

	page      []byte // of the directory
	pageFirst int    // the index of its first entry
	bytes     []byte
}

// entry is one of a directory.
type entry struct {
	offset, end int64
	sum         uint32
}

// read opens a piece for the length of a call.
func (r *blockReader) read(store Store, piece *ref, use func() error) (err error) {
	r.from, err = store.Open(piece.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return &damagedError{piece.Name}
	}
	if err != nil {
		return err
	}
	defer r.from.Close()
	r.piece = piece
	r.page = r.page[:0]
	return use()
}

// readAt fills a buffer with so many bytes from an offset.
func (r *blockReader) readAt(buffer *[]byte, size int, offset int64) error {
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	// Whatever the cause, as when another machine has replaced the file, to make the piece again is the cure.
	if count, _ := r.from.ReadAt(*buffer, offset); count < size {
		return &damagedError{r.piece.Name}
	}
	return nil
}

// entry reads the entry of a block, and puts its label in a slice, unless that is nil.
func (r *blockReader) entry(index int, label []uint64) (entry, error) {
	size := entryBytes(r.piece.LabelWords)
	if first := index - index%pageEntries; len(r.page) == 0 || first != r.pageFirst {
		left := r.piece.Blocks - first
		r.pageFirst = first
		if err := r.readAt(&r.page, size*min(left, pageEntries), r.piece.Size-int64(size)*int64(left)); err != nil {
			return entry{}, err
		}
	}
	bytes := r.page[(index-r.pageFirst)*size:][:size]
	if binary.LittleEndian.Uint32(bytes[size-crc32.Size:]) != r.piece.entrySum(index, bytes) {
		return entry{}, &damagedError{r.piece.Name}
	}
	for i := range label {
		label[i] = binary.LittleEndian.Uint64(bytes[entryLabelAt+wordBytes*i:])
	}
	offset := int64(binary.LittleEndian.Uint64(bytes))
	end := offset + int64(binary.LittleEndian.Uint32(bytes[entrySizeAt:]))
	return entry{offset: offset, end: end, sum: binary.LittleEndian.Uint32(bytes[entrySumAt:])}, nil
}

// blockRange is the blocks of a piece from one index, and up to another.
type blockRange struct{ From, To int }

func (r *ref) allBlocks() blockRange { return blockRange{To: r.Blocks} }

// search gives the first of some blocks whose label is above a key, or the end of the range. Their labels are in order.
func (r *blockReader) search(blocks blockRange, key []uint64) (int, error) {
	label := make([]uint64, len(key))
	low, high := blocks.From, blocks.To
	for low < high {
		middle := (low + high) / 2
		if _, err := r.entry(middle, label); err != nil {
			return 0, err
		}
		if slices.Compare(label, key) > 0 {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low, nil
}

// each visits some blocks in order, until a visit fails. It reads neighbouring blocks together.
func (r *blockReader) each(blocks blockRange, visit func(label []uint64, block []byte) error) error {
	const mostBytes = 128 << 10 // of one read, unless a block is larger
	label := make([]uint64, r.piece.LabelWords)
	var start, end int64 // of what r.bytes holds
	for index := blocks.From; index < blocks.To; index++ {
		e, err := r.entry(index, label)
		if err != nil {
			return err
		}
		if e.end > end {
			lastOfPage := min(blocks.To, r.pageFirst+pageEntries) - 1
			last, err := r.entry(lastOfPage, nil)
			if err != nil {
				return err
			}
			start = e.offset
			end = max(e.end, min(last.end, start+mostBytes))
			if err := r.readAt(&r.bytes, int(end-start), start); err != nil {
				return err
			}
		}
		block := r.bytes[e.offset-start : e.end-start]
		if crc32.Checksum(block, castagnoli) != e.sum {
			return &damagedError{r.piece.Name}
		}
		if err := visit(label, block); err != nil {
			return err
		}
	}
	return nil
}
