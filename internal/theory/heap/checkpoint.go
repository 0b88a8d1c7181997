package heap

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/sys/atomicfile"
)

// A checkpoint has this layout, which docs/formats.md promises. Its numbers are little-endian.
//
//	checkpointHead | the game's name | the values | the CRC-32C of all that
const (
	checkpointMagic   = "GRUNDYCK"
	checkpointVersion = 1
	valueBytes        = 2
	// chunkValues is how many go to package binary at a time, since it makes a copy of them.
	chunkValues = 1 << 15
)

type checkpointHead struct {
	Magic     [8]byte
	Version   uint32
	NameBytes uint32
	Count     uint64 // of the values
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Save replaces a checkpoint by the values so far, or leaves it as it was.
func (s *Sequence) Save(path string) error { return atomicfile.Write(path, s.writeCheckpoint) }

func (s *Sequence) writeCheckpoint(w io.Writer) error {
	name := s.Game.String()
	head := checkpointHead{
		Magic:     [8]byte([]byte(checkpointMagic)),
		Version:   checkpointVersion,
		NameBytes: uint32(len(name)),
		Count:     uint64(len(s.Values)),
	}
	sum := crc32.New(castagnoli)
	summed := io.MultiWriter(w, sum)
	if err := binary.Write(summed, binary.LittleEndian, head); err != nil {
		return err
	}
	if _, err := io.WriteString(summed, name); err != nil {
		return err
	}
	for chunk := range slices.Chunk(s.Values, chunkValues) {
		if err := binary.Write(summed, binary.LittleEndian, chunk); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

// Restore gives an empty sequence the values of a checkpoint, if the file exists.
func (s *Sequence) Restore(path string) error {
	const mostNameShown = 80
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return badCheckpoint(path, "the checkpoint cannot be read: %v", errors.Unwrap(err))
	}
	defer file.Close()
	// What cannot seek has the size 0, and so is refused.
	size, _ := file.Seek(0, io.SeekEnd)
	file.Seek(0, io.SeekStart)

	sum := crc32.New(castagnoli)
	buffered := bufio.NewReader(file)
	summed := io.TeeReader(buffered, sum)
	head, err := readHead(summed, path, size)
	if err != nil {
		return err
	}
	if err := s.Fits(int64(head.Count)); err != nil {
		return err
	}
	name, values, bodyErr := readBody(summed, head)
	var storedSum uint32
	sumErr := binary.Read(buffered, binary.LittleEndian, &storedSum)
	if bodyErr != nil || sumErr != nil || storedSum != sum.Sum32() {
		return badCheckpoint(path, "the checkpoint is damaged: its checksum is wrong")
	}
	if name != s.Game.String() {
		return badCheckpoint(path, "the checkpoint is of %s, not of %v", diag.Clip(name, mostNameShown), s.Game)
	}
	s.Values = values
	s.done.Store(int64(len(values)))
	return nil
}

// readHead holds the head against the file's size, so that a damaged count cannot ask for much memory.
func readHead(r io.Reader, path string, size int64) (head checkpointHead, err error) {
	err = binary.Read(r, binary.LittleEndian, &head)
	if err != nil || string(head.Magic[:]) != checkpointMagic {
		return head, badCheckpoint(path, "this is not a checkpoint")
	}
	if head.Version != checkpointVersion {
		const otherFormat = "the checkpoint is of format %d, and this Grundy reads format %d"
		return head, badCheckpoint(path, otherFormat, head.Version, checkpointVersion).
			Fixf("use a newer Grundy, or name another file")
	}
	wanted := int64(binary.Size(head)) + int64(head.NameBytes) + valueBytes*int64(head.Count) + crc32.Size
	mayHaveOverflowed := head.Count > uint64(size)
	if mayHaveOverflowed || wanted != size {
		return head, badCheckpoint(path, "the checkpoint is damaged: it has the wrong length")
	}
	return head, nil
}

func readBody(r io.Reader, head checkpointHead) (name string, values []uint16, err error) {
	text := make([]byte, head.NameBytes)
	if _, err := io.ReadFull(r, text); err != nil {
		return "", nil, err
	}
	values = make([]uint16, head.Count)
	for chunk := range slices.Chunk(values, chunkValues) {
		if err := binary.Read(r, binary.LittleEndian, chunk); err != nil {
			return "", nil, err
		}
	}
	return string(text), values, nil
}

func badCheckpoint(path, format string, args ...any) *diag.Error {
	return diag.Inputf(format, args...).At(diag.Place{File: path}).
		Fixf("it has been left as it is: name another file, or delete this one to start afresh")
}
